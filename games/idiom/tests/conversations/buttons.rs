//! The board's buttons: where they are, and what a second tap does.

use std::time::Duration;

use teahouse::{
    adapter::Input,
    testing::{Shown, TestBot},
};
use teahouse_idiom::Idiom;

use crate::fixtures::bot;

fn rows(board: &Shown) -> Vec<Vec<&str>> {
    board.message().rows.iter().map(|row| row.iter().map(|key| key.label.as_str()).collect()).collect()
}

#[tokio::test]
async fn the_buttons_keep_their_places_on_every_board_and_on_the_sheet() {
    let bot = bot("足不出户").await;
    let ann = bot.private("Ann");
    for line in ["/handle endless", "举足轻重", "/hint", "足不出户"] {
        let board = ann.say(line).await.board();
        assert_eq!(rows(&board)[0], ["Guess", "Hint", "Sheet"]);
        assert_eq!(
            rows(&board)[1..].concat(),
            if line == "/handle endless" { vec!["How to play"] } else { vec![] }
        );
        let sheet = ann.press(&board, "Sheet").await.board();
        assert_eq!(rows(&sheet), [["Guess", "Hint", "‹ Board"]]);
    }
}

#[tokio::test]
async fn a_burst_of_taps_on_hint_takes_one_hint() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    ann.say("/handle").await;
    let old = ann.say("举足轻重").await.board();
    let new = ann.press(&old, "Hint").await.assert_shows("Hints taken: 1").board();
    bob.say("一心一意").await;
    for (player, board) in [(&ann, &old), (&ann, &new), (&bob, &old)] {
        bot.advance(Duration::from_secs(1)).await;
        player.press(board, "Hint").await.assert_refused("A hint has just been given");
    }
    bot.advance(Duration::from_secs(2)).await;
    bob.press(&old, "Hint").await.assert_shows("Hints taken: 2");
}

#[tokio::test]
async fn a_groups_sheet_is_shown_apart_and_leaves_the_board() {
    let bot = bot("足不出户").await;
    let group = bot.group();
    group.user("Ann").say("/handle").await;
    let board = group.user("Ann").say("举足轻重").await.board();
    let sheet = group.user("Bob").press(&board, "Sheet").await.assert_shows("Initials\n🟧 z").board();
    assert!(sheet.picture().is_some() && sheet.labels().is_empty(), "{sheet:?}");
    assert!(group.messages().iter().any(|it| it.text() == board.text() && it.labels() == board.labels()));
}

#[tokio::test]
async fn the_first_releases_sheet_button_still_turns_a_groups_board() {
    let bot = bot("足不出户").await;
    let ann = bot.group().user("Ann");
    ann.say("/handle").await;
    let sheet = ann.send(Input::Press("1:1:0:2:psheet".into()), 1).await.assert_shows("Initials").board();
    ann.press(&sheet, "Board").await.assert_shows("Find the four-character idiom");
}

#[tokio::test]
async fn play_again_keeps_the_level_and_the_modes_and_more_taps_change_nothing() {
    let bot = TestBot::new().game::<Idiom>().seed(7).start().await;
    let group = bot.group();
    let (ann, bob) = (group.user("Ann"), group.user("Bob"));
    for (command, notes) in [
        ("/handle", "Common\n"),
        ("/handle hard", "Hard\n"),
        ("/猜成语 标准 严格", "Standard · Known idioms only\n"),
        ("/handle endless hard -s", "Endless · idiom 1 · Hard · Known idioms only\n"),
    ] {
        ann.say(command).await;
        let end = ann.say("/stop").await.board();
        assert_eq!(rows(&end), [["Play again"], ["Look it up"]]);
        let board = bob.press(&end, "Play again").await.assert_shows(&format!("left · {notes}")).board();
        bob.press(&board, "Hint").await.assert_refused("Make a guess first");
        ann.say("一心一意").await;
        bob.press(&end, "Play again").await.assert_shows(&format!("9 guesses left · {notes}"));
        bob.say("/stop").await.assert_shows("Game stopped");
    }
}

#[tokio::test]
async fn play_again_brings_the_other_chats_of_a_shared_run() {
    let bot = bot("足不出户").await;
    let (ann, bob) = (bot.group().admin("Ann"), bot.group().admin("Bob"));
    ann.say("/handle endless hard strict").await;
    let invitation = ann.say("/invite").await.text();
    bob.say(invitation.lines().find(|line| line.starts_with("/join")).unwrap()).await;
    ann.say("/stop").await;
    let newest = |messages: Vec<Shown>| messages.last().unwrap().clone();
    bob.press(&newest(bob.chat().messages()), "Play again").await;
    bob.say("一心一意").await;
    let board = newest(ann.chat().messages()).text();
    assert!(board.contains("9 guesses left · Endless · idiom 1 · Hard · Known idioms only"), "{board}");
}
