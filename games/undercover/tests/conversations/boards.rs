//! What the boards show, and that it fits.

use teahouse::testing::Trial;
use teahouse_undercover::Undercover;

use crate::table::{Table, bot};

#[test]
fn random_games_break_nothing_and_keep_the_words_secret() {
    let (long, emoji) = ("长".repeat(120), "🙂".repeat(120));
    Trial::<Undercover>::new().answers(&[&long, &emoji]).length(6, 80).run().unwrap();
}

#[tokio::test]
async fn twelve_long_names_and_clues_fit_and_every_clue_can_be_read() {
    let bot = bot("").await;
    let names: Vec<_> = ('a'..='l').map(|letter| format!("{}{letter}", "𝒜".repeat(31))).collect();
    let table = Table::seat(bot.group(), &names).await;
    let clue = |seat: usize| format!("{}{seat:02}", "🙂".repeat(118));
    while let Some(seat) = table.speaker() {
        table.user(seat).say(&format!("/clue {}", clue(seat))).await;
    }
    let board = table.board();
    assert!(
        board.text().ends_with("⏱ 2 min") && board.text().encode_utf16().count() <= 2000,
        "{}",
        board.text()
    );
    assert!(names.iter().all(|name| board.labels().contains(&name.as_str())));
    let mut in_full = String::new();
    for page in ["Clues 1/3", "Clues 2/3", "Clues 3/3"] {
        in_full += &table.user(0).press(&board, page).await.text();
    }
    assert!((0..12).all(|seat| in_full.contains(&clue(seat))));
    table.vote((0..12).map(|seat| (seat, (seat + 1) % 12))).await.assert_shows("It is a tie.");
    assert!(table.chat.messages().iter().all(|it| it.text().encode_utf16().count() <= 2000));
}

#[tokio::test]
async fn the_board_has_a_picture_and_names_that_look_alike_get_numbers() {
    let bot = bot("").await;
    let names = ["Alexander the Great", "Alexander the Greater", "Cai", "Dan"];
    let table = Table::seat(bot.group(), &names).await;
    assert!(table.board().picture().is_some());
    assert_eq!(table.board().labels(), ["My word", "Give clue", "Forfeit"]);
    table.vote_out(1).await.assert_shows("2. Alexander the G… is voted out.");
}
