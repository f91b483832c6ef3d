//! A late move, a second `/stop` or a second tap loses nothing.

use teahouse::testing::{Shown, TestBot, TestUser};

use crate::{
    quiz::Quiz,
    setup::{quiz_bot, tally_bot},
    sharing::invitation,
    tally::Tally,
    tictactoe::TicTacToe,
};

#[tokio::test]
async fn what_was_meant_for_an_ended_game_never_reaches_an_open_daily() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/quiz daily").await;
    ann.say("/quiz").await;
    ann.say("/stop").await.assert_shows("Over");
    bot.restart().await;
    for late in ["/stop", "/win 0", "/stop"] {
        ann.say(late).await.assert_refused("You have another open: Quiz. Send /board");
    }
    ann.say("/board").await.assert_shows("puzzle").assert_shows("Playing");
    ann.reply(&ann.chat().messages()[0], "/win 0").await.assert_refused("You have another open");
    ann.say("/stop yes").await.assert_shows("Over");
}

#[tokio::test]
async fn the_refusal_leads_to_the_right_board_among_several() {
    let bot = tally_bot().game::<Quiz>().start().await;
    let ann = bot.private("Ann");
    for line in ["/quiz daily", "/solo", "/quiz", "/win 1"] {
        ann.say(line).await;
    }
    ann.say("/win 2").await.assert_refused("Send /board quiz");
    ann.say("/board tally").await.assert_refused("Start one: tally /tally");
    ann.say("/board quiz").await.assert_shows("puzzle");
    ann.say("/win 2").await.assert_shows("Over");
}

#[tokio::test]
async fn leaving_a_shared_game_ends_it_for_that_chat_at_that_moment() {
    let bot = tally_bot().start().await;
    let (ann, bob) = (bot.group().admin("Ann"), bot.group().admin("Bob"));
    ann.say("/tally").await;
    bob.say("/solo").await;
    bob.say(&invitation(&ann).await).await;
    bob.say("/leave").await;
    bob.say("/add 1").await.assert_refused("You have another open: solo");
    bob.chat().user("Cy").say("/tally").await;
    ann.say("/add 100").await;
    bob.say("+1").await.assert_shows("Total 1 ");
}

#[tokio::test]
async fn only_input_that_the_ended_game_would_take_is_held_back() {
    let bot = tally_bot().game::<Quiz>().start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    let tally = ann.say("/tally").await.board();
    for move_in_tally in ["+1", "press"] {
        ann.say("/solo").await;
        ann.say("/add 100").await.assert_shows("Solo over");
        ann.say("/add 1").await.assert_refused("is over");
        bob.say("/add 1").await.assert_shows("Tally");
        if move_in_tally == "press" { ann.press(&tally, "+1").await } else { ann.say("+1").await }
            .assert_shows("Tally");
        ann.say("/add 1").await.assert_shows("Tally");
    }
    // A game that starts after the ending is no other game.
    ann.say("/solo").await;
    bob.say("/add 100").await.assert_shows("Tally over");
    ann.say("/add 1").await.assert_shows("Solo");
    ann.say("/tally").await;
    bob.say("/add 1").await.assert_shows("Total 1 ");
}

#[tokio::test]
async fn giving_up_a_daily_is_always_asked_first() {
    let bot = quiz_bot().start().await;
    let ann = bot.private("Ann");
    ann.say("/quiz daily").await;
    ann.say("/stop").await;
    let asked = ann.say("/stop").await.assert_shows("End this game for good?").board();
    assert_eq!(ann.press(&asked, "Keep playing").await.board().labels(), ["Win"]);
    let again = ann.say("/stop").await.board();
    ann.press(&asked, "Yes, end it").await.assert_refused("it was not ended");
    ann.press(&again, "Yes, end it").await.assert_shows("Over");
}

/// Taps a spot, which is a row counted from the bottom and a place across it in twelfths, and returns the message.
async fn tap(player: &TestUser<'_>, on: Shown, (row, across): (usize, usize)) -> Shown {
    let Some(keys) = on.message().rows.iter().rev().nth(row) else { return on };
    player.press(&on, &keys[across * keys.len() / 12].label).await;
    player.chat().messages().into_iter().find(|it| it.id() == on.id()).unwrap()
}

fn spots() -> impl Iterator<Item = (usize, usize)> {
    (0..5).flat_map(|row| [0, 5, 6, 11].map(|across| (row, across)))
}

#[tokio::test]
async fn taps_on_one_spot_of_a_menu_change_nothing_that_the_first_did_not() {
    let bot = quiz_bot().game::<Tally<false>>().start().await;
    let group = bot.channel("tea");
    let root = group.admin("Root");
    for name in ["Ann", "Bob", "Cy"] {
        group.user(name).say("/tally").await;
    }
    let state = async || {
        let mut pages = Vec::new();
        for page in ["", "quiz", "tally", "players"] {
            pages.push(format!("{:?}", root.say(&format!("/settings {page}")).await.board()));
        }
        (pages, root.say("/top global").await.text())
    };
    root.say("/settings quiz off").await;
    let before = state().await;
    for (line, spot) in
        ["/settings", "/settings quiz", "/top"].into_iter().flat_map(|it| spots().map(move |spot| (it, spot)))
    {
        let mut menu = root.say(line).await.board();
        for _ in 0..4 {
            menu = tap(&root, menu, spot).await;
        }
        assert_eq!(state().await, before, "{line} {spot:?}");
    }
    let list = root.say("/settings players").await.board();
    let spot = (list.message().rows.len() - 1, 11);
    let list = tap(&root, list, spot).await;
    assert_eq!(list.labels()[..3], ["🔊 Ann", "🔇 Bob", "🔊 Cy"]);
    assert_eq!(tap(&root, list, spot).await.labels()[..3], ["🔊 Ann", "🔇 Bob", "🔊 Cy"]);
    let list = tap(&root, root.say("/settings players").await.board(), spot).await;
    assert_eq!(tap(&root, list, spot).await.labels()[..3], ["🔊 Ann", "🔊 Bob", "🔊 Cy"]);
}

#[tokio::test]
async fn taps_on_one_spot_never_forfeit() {
    let bot = TestBot::new().game::<TicTacToe>().start().await;
    for spot in spots() {
        let group = bot.group();
        let (ann, bob) = (group.user("Ann"), group.user("Bob"));
        let lobby = ann.say("/tictactoe").await.board();
        bob.press(&lobby, "Join").await;
        let mut board = ann.press(&lobby, "Start").await.board();
        for _ in 0..4 {
            board = tap(&ann, board, spot).await;
        }
        assert!(board.text().contains("'s turn"), "{spot:?} {board:?}");
    }
}
