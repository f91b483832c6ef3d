//! Names that the font cannot spell.

use crate::fixtures::bot;

#[tokio::test]
async fn stand_ins_are_numbered_by_first_guess_and_explained_once() {
    let bot = bot("crane").await;
    let board = async |names: [&str; 3]| {
        let group = bot.group();
        group.user(names[0]).say("/word").await;
        for (player, guess) in [(0, "moist"), (1, "clamp"), (2, "react")] {
            group.user(names[player]).say(&format!("/guess {guess}")).await;
        }
        group.user(names[1]).say("/guess eerie").await.board()
    };
    let (odd, plain) = (board(["𝓐𝓷𝓷𝓪", "محمد", "🦀"]).await, board(["Anna", "Player 2", "Player 3"]).await);
    assert!(odd.picture().unwrap() == plain.picture().unwrap());
    assert_eq!(odd.message().text, plain.message().text.clone().line("Player 2 = محمد · Player 3 = 🦀"));
}
