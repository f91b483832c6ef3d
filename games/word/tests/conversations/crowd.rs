//! A game that a group shares.

use std::time::Duration;

use teahouse::game::Hearing;

use crate::fixtures::{bot, setup};

#[tokio::test]
async fn every_route_is_a_guess_and_the_finder_wins() {
    let bot = bot("crane").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let first = ann.say("/word").await.board();
    ann.say("/guess moist").await.assert_shows("1. MOIST ⬜⬜⬜⬜⬜ · Ann");
    bob.reply(&first, "clamp").await.assert_shows("2. CLAMP 🟩⬜🟩⬜⬜ · Bob");
    bob.reply(&first, "so close!").await.assert_silent();
    bob.reply(&first, "cranz").await.assert_refused("CRANZ is not a word");
    ann.say("@testbot react").await.assert_shows("3 guesses left");
    bob.answer(&first, "Guess", "crane").await.assert_shows("Bob got it on guess 4");
    bob.say("/stats").await.assert_shows("Won (100%): 1");
    ann.say("/stats").await.assert_shows("Played: 1");
    ann.say("/top").await.assert_shows("Bob");
}

#[tokio::test]
async fn plain_chat_counts_only_where_the_chat_has_asked() {
    let bot = bot("crane").await;
    let group = bot.group();
    let (ann, bob) = (group.admin("Ann"), group.user("Bob"));
    ann.say("/word").await;
    bob.say("hello").await.assert_shows("I took that as chat");
    bob.say("crane").await.assert_silent();
    ann.say("/stop").await;
    ann.say("/settings word overhear on").await;
    ann.say("/word").await.assert_shows("say a five-letter word");
    for chat in ["hahah", "is it crane", "@crane", ":smile:", "cat"] {
        bob.say(chat).await.assert_silent();
    }
    bob.say("Crane?").await.assert_shows("Bob got it on the first guess");
}

#[tokio::test]
async fn a_board_offers_only_the_routes_that_work() {
    let bot = setup("overhear = true").start().await;
    for (hearing, route) in [
        (Hearing::Everything, "say a five-letter"),
        (Hearing::Replies, "reply with"),
        (Hearing::Commands, "use /guess"),
    ] {
        bot.set_hearing(hearing);
        bot.group().user("Ann").say("/word").await.assert_shows(route);
    }
}

#[tokio::test]
async fn a_guess_that_comes_after_the_win_changes_nothing() {
    let bot = bot("crane").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let board = ann.say("/word").await.board();
    ann.say("/guess crane").await;
    bob.say("/guess crane").await.assert_refused("No such game is running");
    ann.say("/word").await;
    bob.answer(&board, "Guess", "moist").await.assert_refused("That game is over");
    bob.say("/board").await.assert_shows("6 guesses left");
}

#[tokio::test]
async fn two_players_who_have_guessed_can_stop_it() {
    let bot = bot("crane").await;
    let group = bot.group();
    let (bob, cy) = (group.user("Bob"), group.user("Cy"));
    group.user("Ann").say("/word").await;
    bob.say("/stop").await.assert_refused("two players who have guessed");
    bob.say("/guess moist").await;
    cy.say("/guess clamp").await;
    bob.say("/stop").await.assert_shows("Bob wants to stop");
    bob.say("/stop").await.assert_refused("You have already asked");
    assert!(!bob.say("/guess react").await.text().contains("wants to stop"));
    cy.say("/stop").await.assert_shows("Cy wants to stop");
    bob.say("/stop").await.assert_shows("The word was CRANE");
    group.user("Ann").say("/word").await;
    group.admin("Di").say("/stop").await.assert_shows("Game stopped");
}

#[tokio::test]
async fn waits_hold_back_right_and_wrong_guesses_alike() {
    let bot = setup("answers = ['crane']\npause = '30s'\ngap = '5s'").start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/word").await;
    ann.say("/guess moist").await;
    bot.advance(Duration::from_millis(2500)).await;
    for guess in ["/guess clamp", "/guess crane"] {
        ann.say(guess).await.assert_refused("you can guess again in 28 s");
        bob.say(guess).await.assert_refused("Try again in 3 s");
    }
    bot.advance(Duration::from_millis(2500)).await;
    bob.say("/guess crane").await.assert_shows("Bob got it");
}

#[tokio::test]
async fn two_chats_share_a_game_that_outlasts_an_erased_player() {
    let bot = bot("crane").await;
    let (here, there) = (bot.group(), bot.group());
    let (ann, bob) = (here.admin("Ann"), there.admin("Bob"));
    ann.say("/word").await;
    let invitation = ann.say("/invite").await.text();
    let join = invitation.lines().find(|line| line.starts_with("/join")).unwrap();
    bob.say(join).await;
    here.user("Cy").say("/guess moist").await;
    let cy = bot.private("Cy");
    let question = cy.say("/forgetme").await.board();
    cy.press(&question, "Erase").await;
    bob.say("/guess crane").await;
    let ending = here.messages().last().unwrap().text();
    assert!(ending.contains("· Someone") && ending.contains("Bob got it on guess 2"), "{ending}");
}

#[tokio::test]
async fn a_guess_that_found_something_new_is_credited_when_someone_else_wins() {
    let bot = bot("crane").await;
    let group = bot.group();
    group.user("Ann").say("/word").await;
    for (name, guess) in
        [("Ann", "clamp"), ("Bob", "class"), ("Di", "moist"), ("Cy", "react"), ("Di", "crate")]
    {
        group.user(name).say(&format!("/guess {guess}")).await;
    }
    group.user("Di").say("/guess crane").await.assert_shows("Helped by Ann, Cy");
    group.user("Di").say("/top word helped").await.assert_shows("Assists\n🥇 Ann · 1\n🥈 Cy · 1\nFive");
}
