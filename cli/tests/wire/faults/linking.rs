//! One person on Telegram and Discord, with a kill between the steps of their link.

use serde_json::json;

use super::{play::ANSWER, two_platforms::TwoPlatforms};
use crate::{
    bot::until,
    discord::stand_in::{ANN, CAI, DM, GENERAL},
};

#[tokio::test]
async fn a_link_is_confirmed_after_a_kill_and_shares_the_daily() {
    let mut fixture = TwoPlatforms::start("").await;
    let bob = fixture.person(7, "Bob");
    bob.say("/link");
    let code = bob.sees("/link ").await.content.text.rsplit(' ').next().unwrap().to_owned();
    fixture.discord.state().slash(ANN, GENERAL, "link", &[json!(code)]);
    assert!(fixture.on_discord(GENERAL, "linked in private").await.is_private());
    fixture.discord.state().slash(ANN, DM, "link", &[json!(code)]);
    fixture.on_discord(DM, "press Confirm there").await;
    let question = bob.sees("Ann on Discord").await;
    fixture.database().await.wait_until_no_rows("messages WHERE due_at IS NOT NULL").await;
    fixture.bot.kill();
    fixture.discord.state().commands.clear();
    fixture.bot.restart();
    until(|| fixture.discord.state().commands.first().map(drop)).await;
    bob.press(&question, "Confirm").await;
    fixture.on_discord(DM, "now linked to Bob on Telegram").await;

    bob.say("/handle daily");
    bob.say(ANSWER);
    bob.sees("https://t.me/tea_bot?start=p-idiom").await;
    fixture.discord.state().slash(ANN, DM, "daily today", &[]);
    fixture.on_discord(DM, "✅ Idiom Wordle · 1/10 · 🔥 1-day streak").await;
    fixture.discord.state().slash(ANN, DM, "handle", &[json!({ "flag": "daily" })]);
    fixture.on_discord(DM, "had today's puzzle in another chat").await;
    fixture.discord.state().slash(CAI, GENERAL, "daily at", &[json!("9pm")]);
    fixture.on_discord(GENERAL, "21:00").await;
    assert_eq!([&fixture.telegram.lock().violations, &fixture.discord.state().violations], [&[""; 0]; 2]);
}
