//! Beside the idiom game, and across chats.

use crate::fixtures::{Answers, board, followers, setup, stranger};

#[tokio::test]
async fn chat_that_does_not_follow_reaches_the_idiom_game_and_a_reply_picks_the_game() {
    let bot = setup("").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    let ann = group.user("Ann");
    ann.say("/handle").await;
    ann.say("/chain").await;
    ann.say(answers.next(&group)).await.assert_shows("🏅 Ann (1)");
    let puzzle = ann.say(stranger(&group)).await.assert_shows("9 guesses left").board();
    ann.reply(&board(&group), &format!("/guess {}", answers.next(&group))).await.assert_shows("🏅 Ann (2)");
    ann.reply(&board(&group), "/hint").await.assert_shows("□□");
    ann.reply(&puzzle, "/hint").await.assert_shows("Hints taken: 1");
}

#[tokio::test]
async fn changes_to_the_dictionary_count_in_a_running_chain() {
    let bot = setup("").start().await;
    let (group, root) = (bot.group(), bot.private("Root"));
    let ann = group.user("Ann");
    ann.say("/chain").await;
    let removed = followers(&group).next().unwrap();
    let added = format!("{}茶馆人", crate::fixtures::last(&group).character(3));
    root.say(&format!("/idiom remove {}", removed.word)).await;
    root.say(&format!("/idiom add {added}")).await;
    ann.say(&format!("/guess {}", removed.word)).await.assert_refused("not in my dictionary");
    ann.say(&added).await.assert_shows(&format!("➡️ {added} → ren"));
}

#[tokio::test]
async fn two_groups_run_one_race() {
    let bot = setup("").start().await;
    let (here, there) = (bot.group(), bot.group());
    here.user("Ann").say("/chain").await;
    let invitation = here.admin("Ann").say("/invite").await.text();
    let join = invitation[invitation.find("/join").unwrap()..].lines().next().unwrap();
    there.admin("Bob").say(join).await.assert_shows("➡️");
    there.user("Bob").say(Answers::default().next(&there)).await;
    assert!(board(&here).text().contains("🏅 Bob (1)"));
}
