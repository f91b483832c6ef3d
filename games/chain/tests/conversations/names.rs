//! Names that the font cannot spell.

use crate::fixtures::{Answers, setup};

#[tokio::test]
async fn the_finished_chain_says_who_its_stand_in_is() {
    let bot = setup("target = 5").start().await;
    let (group, mut answers) = (bot.group(), Answers::default());
    let (ann, crab) = (group.user("Ann"), group.user("🦀"));
    ann.say("/chain").await;
    for player in [&ann, &crab, &crab, &crab, &crab] {
        player.say(answers.next(&group)).await;
    }
    crab.say(answers.next(&group)).await.assert_shows("🎉 🦀 wins!").assert_shows("\nPlayer 2 = 🦀");
}
