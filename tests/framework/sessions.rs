//! Moves, ownership, timers, and what survives a restart.

use teahouse::adapter::Input;

use crate::{
    setup::{seconds, tally_bot},
    tally::PANIC_NUMBER,
};

#[tokio::test]
async fn a_game_and_its_buttons_survive_a_restart() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally").await;
    let board = ann.say("5").await.board();
    bot.restart().await.assert_silent();
    ann.press(&board, "+2").await.assert_shows("Total 7 of 100, by Ann");
}

#[tokio::test]
async fn a_refusal_or_a_panic_changes_nothing() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    group.user("Ann").say("/tally").await;
    group.user("Bob").say("+0").await.assert_refused("Zero");
    group.user("Bob").say("/add many").await.assert_refused("isn't a move");
    group.user("Bob").say(&format!("+{PANIC_NUMBER}")).await.assert_refused("Sorry");
    group.user("Bob").say("/board").await.assert_shows("Total 0 of 100, by Ann");
}

#[tokio::test]
async fn an_event_counts_once_however_often_it_comes() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    for (text, shown) in
        [("/tally", "Total 0 "), ("5", "Total 5 "), ("0", "Zero"), ("/id", "test:"), ("95", "over")]
    {
        let reaction = ann.send(Input::Text(text.into()), 3).await;
        assert_eq!(reaction.assert_shows(shown).messages().len(), 1, "{text}");
    }
}

#[tokio::test]
async fn an_outdated_button_counts_only_if_its_move_is_safe() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    let stale = ann.say("/tally").await.board();
    ann.press(&stale, "+2").await.assert_shows("Total 2 ");
    ann.press(&stale, "+2").await.assert_shows("moved on").assert_shows("Total 2 ");
    ann.press(&stale, "+1").await.assert_shows("Total 3 ");
    ann.say("/stop").await;
    ann.press(&stale, "+1").await.assert_refused("over");
}

#[tokio::test]
async fn a_button_works_only_for_its_owner_and_in_its_chat() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let board = group.user("Ann").say("/solo").await.board();
    for label in ["+1", "Rules", "Other"] {
        group.user("Bob").press(&board, label).await.assert_refused("Ann's game");
    }
    bot.group().user("Ann").press(&board, "+1").await.assert_refused("over");
    for forged in ["", "junk", "1:1:0:0:astop", "1:1:0:0:cnothing"] {
        group.user("Ann").send(Input::Press(forged.into()), 1).await.assert_refused("no longer works");
    }
    group.user("Ann").press(&board, "+2").await.assert_shows("Total 2 ");
}

#[tokio::test]
async fn each_topic_has_its_own_game() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    let (one, two) = (group.topic("1").user("Ann"), group.topic("2").user("Ann"));
    one.say("/tally").await;
    one.say("+5").await;
    two.say("/tally").await.assert_shows("Total 0 ");
    one.say("/tally").await.assert_shows("Total 5 ");
}

#[tokio::test]
async fn the_starter_or_an_admin_stops_a_shared_game() {
    let bot = tally_bot().start().await;
    let group = bot.group();
    for stopper in [group.user("Ann"), group.admin("Root")] {
        group.user("Ann").say("/tally").await;
        group.user("Bob").say("/stop").await.assert_refused("Only whoever started");
        let end = stopper.say("/stop").await.assert_shows("over").board();
        assert_eq!(end.labels(), ["Play again", "Help", "Sums"]);
        stopper.press(&end, "Sums").await.assert_shows("Page sums");
    }
}

#[tokio::test]
async fn a_word_is_asked_for_by_form_or_by_prompt() {
    let bot = tally_bot().start().await;
    let ann = bot.group().user("Ann");
    let board = ann.say("/tally").await.board();
    assert_eq!(ann.answer(&board, "Other", "５").await.assert_shows("Total 5 ").board().id(), board.id());
    let prompt = ann.press(&board, "Other").await.assert_shows("What to add").board();
    bot.restart().await;
    ann.reply(&prompt, "x").await.assert_refused("isn't a move");
    ann.reply(&prompt, "6").await.assert_shows("Total 11 ");
}

#[tokio::test]
async fn a_timer_survives_a_restart_and_fires_once() {
    let bot = tally_bot().start().await;
    bot.private("Ann").say("/tally timed").await;
    bot.restart_after(seconds(590)).await.assert_silent();
    bot.advance(seconds(10)).await.assert_shows("timed out");
    bot.advance(seconds(6000)).await.assert_silent();
}

#[tokio::test]
async fn a_timer_that_fell_due_in_downtime_lets_queued_moves_go_first() {
    let bot = tally_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/tally timed").await;
    bot.restart_after(seconds(700)).await.assert_silent();
    ann.say("5").await.assert_shows("Total 5 ");
    bot.advance(seconds(58)).await.assert_silent();
    bot.advance(seconds(2)).await.assert_shows("timed out");
}

#[tokio::test]
async fn an_idle_game_is_kept_for_thirty_days() {
    let bot = tally_bot().start().await;
    let (ann, day) = (bot.private("Ann"), 24 * 3600);
    ann.say("/solo").await;
    bot.advance(seconds(29 * day)).await;
    ann.say("/add 1").await.assert_shows("Total 1 ");
    bot.advance(seconds(31 * day)).await.assert_silent();
    ann.say("/add 1").await.assert_refused("No such game");
}
