//! Names that the font cannot spell.

use crate::fixtures::bot;

#[tokio::test]
async fn the_table_has_its_owners_name_or_a_stand_in() {
    let bot = bot("").await;
    let board = async |name| bot.private(name).say("/solitaire 1").await.board();
    assert!(board("𝓐𝓷𝓷𝓪").await.picture().unwrap() == board("Anna").await.picture().unwrap());
    assert!(board("محمد").await.text().ends_with("\nPlayer 1 = محمد"));
}
