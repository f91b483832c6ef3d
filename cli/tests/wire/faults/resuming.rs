//! A store that fails just as a new process asks it for the Discord session.

use serde_json::json;

use super::{
    play::{WRONG_GUESSES, guesses},
    postgres::Postgres,
    two_platforms::{SQLITE, TwoPlatforms},
};
use crate::{
    bot::until,
    discord::stand_in::{ANN, DM},
};

/// Ann guesses while the bot is down. The next process cannot read its session between the two scripts.
async fn resume_after(store: &str, breaking: &str, mending: &str) {
    let mut both = TwoPlatforms::start_on(store, "", &[]).await;
    let guess = |both: &TwoPlatforms, idiom| drop(both.discord.state().say(ANN, DM, idiom));
    both.start_idiom_on_discord(DM).await;
    let mut db = both.database().await;
    db.delivered().await;
    db.wait_until_no_rows(
        "(SELECT 1) AS one WHERE NOT EXISTS (SELECT 1 FROM key_values WHERE owner = 'discord')",
    )
    .await;
    both.bot.kill();
    guess(&both, WRONG_GUESSES[0]);

    // The bot needs its store to start, so Discord keeps it waiting until the store is broken.
    (0..10).for_each(|_| both.discord.state().fail("GET /gateway/bot", 502, json!("Bad Gateway")));
    both.bot.restart();
    both.logs("Discord answered 502").await;
    db.run(breaking).await;
    both.discord.state().faults.clear();
    both.logs("cannot load the Discord sessions").await;
    guess(&both, WRONG_GUESSES[1]);
    db.run(mending).await;

    let resumes = || both.discord.state().sessions.iter().map(|it| it.resumes).collect::<Vec<_>>();
    until(|| (resumes() != [0]).then_some(())).await;
    guess(&both, WRONG_GUESSES[2]);
    let board = both.on_discord(DM, &format!(". {}", WRONG_GUESSES[2])).await;
    assert_eq!(guesses(&board.content.replace('\\', "")), WRONG_GUESSES[..3]);
    assert_eq!(resumes(), [1]);
}

#[tokio::test]
async fn no_move_is_lost_if_reading_the_session_fails() {
    resume_after(
        SQLITE,
        "ALTER TABLE key_values RENAME TO hidden",
        "ALTER TABLE hidden RENAME TO key_values",
    )
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_move_is_lost_if_reading_the_session_is_slow() {
    let postgres = Postgres::new();
    resume_after(&postgres.url(), "BEGIN; LOCK TABLE key_values", "ROLLBACK").await;
}
