//! A plug-in that fails, hangs or floods harms nothing else.

use std::time::Duration;

use crate::probe::probe_bot;
use crate::setup::seconds;

#[tokio::test]
async fn a_call_that_fails_leaves_nothing_behind() {
    let bot = probe_bot().start().await;
    let ann = bot.private("Ann");
    for how in ["error", "panic", "posts", "button", "value", "bulk", "schedules"] {
        ann.say(&format!("/fail {how}")).await.assert_refused("something went wrong");
    }
    bot.advance(seconds(5)).await.assert_silent();
    ann.say("/list chat").await.assert_shows(r#"[("a new", 0)]"#);
}

/// The test's runtime has one thread, so nothing would move if the plug-in blocked that.
#[tokio::test]
async fn a_call_that_hangs_or_blocks_holds_up_no_game() {
    let bot = probe_bot().start().await;
    let (one, two) = (bot.group(), bot.group());
    let (ann, bob, cy) = (one.user("Ann"), two.user("Bob"), one.user("Cy"));
    let first_shown = async {
        while one.messages().is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        one.messages()[0].text()
    };
    let (.., first) =
        tokio::join!(biased; ann.say("/fail block"), bob.say("/fail wait"), cy.say("/quiz"), first_shown);
    assert!(first.contains("Playing"), "{first}");
    for group in [&one, &two] {
        assert!(group.messages().last().unwrap().text().contains("something went wrong"));
    }
    ann.say("/list chat").await.assert_shows(r#"[("a new", 0)]"#);
}

#[tokio::test]
async fn a_flood_of_posts_is_paced_and_capped_and_a_board_goes_first() {
    let bot = probe_bot().config("plugins.probe.word = 'tea'").group_messages_per_minute(20).start().await;
    let group = bot.group();
    let (ann, posts) =
        (group.user("Ann"), || group.messages().iter().filter(|it| it.text().contains("Event")).count());
    for _ in 0..30 {
        ann.say("tea").await;
    }
    assert_eq!(posts(), 3);
    ann.say("/quiz").await.assert_shows("Playing");
    for _ in 0..55 {
        bot.advance(seconds(1)).await;
    }
    assert_eq!(posts(), 10);
    for _ in 0..300 {
        bot.advance(seconds(5)).await;
    }
    assert_eq!(posts(), 30);
}

#[tokio::test]
async fn a_backlog_in_one_chat_holds_up_no_other_and_none_of_it_is_lost() {
    let bot = probe_bot().config("plugins.probe.word = 'flaky'").start().await;
    let (ann, bob) = (bot.private("Ann"), bot.private("Bob"));
    for who in std::iter::repeat_n(&ann, 90).chain([&bob]) {
        who.say("flaky").await;
    }
    for who in [&ann, &bob] {
        who.say("/settings mood wild").await;
    }
    let first = bot.advance(seconds(10)).await;
    assert!(first.messages()[..2].iter().any(|it| it.chat().id == "Bob"), "{first:?}");
    for _ in 0..9 {
        bot.advance(seconds(61)).await;
    }
    assert_eq!(ann.chat().messages().iter().filter(|it| it.text().contains("said flaky")).count(), 90);
}
