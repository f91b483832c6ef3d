//! The bot that the tests share.

use std::time::Duration;

use teahouse::testing::TestBot;
use teahouse_solitaire::Solitaire;

pub const TEXT: &str = "pictures = false";
pub const DAY: Duration = Duration::from_secs(86_400);

/// Its first deal shows ♥J ♠5 ♣5 ♣4 ♦7 ♣7 ♠Q on piles 5-11, and flips ♥5 first.
pub async fn bot(config: &str) -> TestBot {
    TestBot::new().game::<Solitaire>().seed(1).config(config).start().await
}
