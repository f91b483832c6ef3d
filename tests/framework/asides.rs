//! Greetings, prompts, tips, and pages that are shown apart from the board.

use teahouse::{
    Lang,
    adapter::{Hearing, Input},
};

use crate::setup::{seconds, tally_bot};

#[tokio::test]
async fn a_group_that_adds_the_bot_is_greeted_once_with_the_games_and_what_it_hears() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    let greeting = ann.send(Input::Added, 2).await;
    assert_eq!(
        greeting.assert_shows("tally /tally").assert_shows("I can see every message").messages().len(),
        1
    );
    ann.send(Input::Added, 1).await.assert_silent();
    ann.press(&greeting.board(), "▶ solo").await.assert_shows("Solo");

    bot.set_hearing(Hearing::Replies);
    let ming = bot.group().user("Ming").speaking(Lang::ZhCn);
    ming.send(Input::Added, 1).await.assert_shows("大家好").assert_shows("Let the bot hear everything.");
    assert_eq!(ming.say("/tally").await.messages().len(), 1, "the advice is not repeated");
    bot.private("Bob").send(Input::Added, 1).await.assert_silent();
}

#[tokio::test]
async fn start_with_an_unknown_word_says_so() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/start chess")
        .await
        .assert_refused("No game is called “chess”. You can play: tally /tally · solo /solo");
    ann.say("/start Solo").await.assert_shows("Solo");
}

#[tokio::test]
async fn a_prompt_is_deleted_once_it_is_answered_or_stale() {
    let bot = tally_bot().start().await;
    for ann in [bot.group().user("Ann"), bot.private("Ann")] {
        let prompts = || ann.chat().messages().iter().filter(|it| it.message().asks.is_some()).count();
        let board = ann.say("/tally").await.board();
        let prompt = ann.press(&board, "Other").await.board();
        ann.reply(&prompt, "0").await.assert_refused("Zero");
        assert_eq!(prompts(), 1);
        ann.reply(&prompt, "2").await;
        assert_eq!(prompts(), 0);

        ann.press(&board, "Other").await;
        bot.advance(seconds(120)).await;
        assert_eq!(prompts(), 0);
        ann.press(&board, "Other").await;
        ann.say("/add 100").await;
        bot.advance(seconds(1)).await;
        assert_eq!(prompts(), 0);
    }
}

#[tokio::test]
async fn each_chat_is_given_a_tip_once() {
    let bot = tally_bot().start().await;
    for group in [bot.group(), bot.group()] {
        group.user("Ann").say("+one").await.assert_silent();
        group.user("Ann").say("/tally").await;
        group.user("Bob").say("+one").await.assert_shows("Write it in digits.");
        bot.restart().await;
        group.user("Ann").say("+one").await.assert_silent();
        group.admin("Ann").say("/settings ignore Bob").await.assert_refused("Nobody with that id");
    }
}

#[tokio::test]
async fn a_page_apart_leaves_the_board_and_is_private_where_it_can_be() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let texts = || group.messages().iter().map(|it| it.message().text.to_string()).collect::<Vec<_>>();
    let board = group.user("Ann").say("/tally").await.board();
    assert!(group.user("Bob").press(&board, "Sums").await.board().labels().is_empty());
    group.user("Cy").press(&board, "Sums").await.assert_refused("just asked");
    assert_eq!(texts(), ["Tally", "Page sums at 0"]);
    bot.advance(seconds(60)).await;
    bot.allow_whispers();
    for name in ["Bob", "Cy"] {
        assert!(
            group.user(name).press(&board, "Sums").await.assert_shows("Page sums").messages()[0].is_private()
        );
    }
    assert_eq!(texts(), ["Tally"]);
}

#[tokio::test]
async fn a_private_board_follows_its_players_language() {
    let bot = tally_bot().start().await;
    bot.private("Ann").say("/tally").await.assert_shows("Total 0");
    bot.private("Ann").speaking(Lang::ZhCn).say("2").await.assert_shows("总数 2");
}

#[tokio::test]
async fn a_mention_of_the_bot_can_come_last() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    ann.say("/tally @TestBot").await.assert_shows("Total 0");
    ann.say("2 @testbot").await.assert_shows("Total 2");
    ann.say("2 @otherbot").await.assert_silent();
}

#[tokio::test]
async fn a_bare_word_takes_punctuation_and_in_private_serves_every_game() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    ann.say("/tally").await;
    ann.say("不玩了？").await.assert_silent();
    ann.say("不玩了！").await.assert_shows("Tally over");
    ann.say("/solo").await;
    ann.say("结束").await.assert_silent();
    bot.private("Ann").say("/solo").await;
    bot.private("Ann").say("结束。").await.assert_shows("Solo over");
}

#[tokio::test]
async fn a_group_hears_of_an_ending_that_a_press_brings() {
    let bot = tally_bot().config("games.tally.goal = 1").start().await;
    let ann = bot.group().user("Ann");
    let board = ann.say("/tally").await.board();
    let ending = ann.press(&board, "+1").await.board();
    assert!(ending.id() != board.id() && !ending.message().silent);
}
