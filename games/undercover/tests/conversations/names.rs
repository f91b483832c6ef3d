//! Names that the font cannot spell.

use crate::table::{Table, bot};

#[tokio::test]
async fn a_stand_in_has_the_number_of_its_seat() {
    let bot = bot("").await;
    let text = Table::seat(bot.group(), &["Ann", "สมชาย", "Cai", "🦀"]).await.board().text();
    let mut legend: Vec<_> = text.lines().last().unwrap().split(" · ").collect();
    legend.sort_unstable();
    assert_eq!(legend, ["Player 2 = สมชาย", "Player 4 = 🦀"]);
}
