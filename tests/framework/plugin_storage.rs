//! A plug-in's storage.

use futures_util::future::join_all;

use crate::probe::probe_bot;

#[tokio::test]
async fn each_scope_is_apart_and_outlasts_a_restart() {
    let bot = probe_bot().start().await;
    let (one, two) = (bot.group(), bot.group());
    let people = [one.user("Ann"), one.topic("7").user("Bob"), two.user("Ann")];
    for (scope, counts) in
        [("bot", [1, 2, 3]), ("chat", [1, 2, 1]), ("player", [1, 1, 2]), ("member", [1, 1, 1])]
    {
        for (person, count) in people.iter().zip(counts) {
            person.say(&format!("/add {scope}")).await.assert_shows(&format!("count {count}."));
        }
        bot.restart().await;
    }
    people[1].say("/add member").await;
    people[0].say("/members").await.assert_shows(r#"[("Ann", 1), ("Bob", 2)]"#);
}

#[tokio::test]
async fn a_list_is_in_order_and_has_the_calls_own_changes() {
    let bot = probe_bot().start().await;
    let ann = bot.private("Ann");
    for key in ["a%", "a gone", "b", "A", "aB", "a_"] {
        ann.say(&format!("/add chat {key}")).await;
    }
    ann.say("/list chat").await.assert_shows(r#"[("a new", 0), ("a%", 1), ("aB", 1), ("a_", 1)]"#);
}

#[tokio::test(flavor = "multi_thread")]
async fn no_update_is_lost_when_many_chats_race() {
    let bot = probe_bot().start().await;
    let people: Vec<_> = (0..30).map(|it| bot.private(&format!("P{it}"))).collect();
    let text: String =
        join_all(people.iter().map(|it| it.say("/add bot"))).await.iter().map(|it| it.text()).collect();
    assert!((1..=30).all(|count| text.matches(&format!("count {count}.")).count() == 1), "{text}");
}

#[tokio::test]
async fn forgetme_erases_a_players_values_and_their_private_chats() {
    let bot = probe_bot().start().await;
    let group = bot.group();
    let (here, alone) = (group.user("Ann"), bot.private("Ann"));
    for (who, line) in [
        (&here, "/add member"),
        (&here, "/add chat"),
        (&here, "/add player"),
        (&alone, "/add chat"),
        (&alone, "/plan"),
    ] {
        who.say(line).await;
    }
    alone.press(&alone.say("/forgetme").await.board(), "Erase").await;
    group.user("Bob").say("/members").await.assert_shows("[]");
    here.say("/add chat").await.assert_shows("count 2.");
    alone.say("/add chat").await.assert_shows("count 1.");
    alone.say("/cancel").await.assert_shows("Cancelled None");
}
