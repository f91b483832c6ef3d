//! Resuming a stored session in a new process.

use sqlx::{Connection, Row};

use super::{
    fixture::{Fixture, TEXT_BOARDS},
    stand_in::{ANN, DM, Post, StandIn, TOKEN},
};

const GUESSES: [&str; 5] = ["举足轻重", "三心二意", "长治久安", "马不停蹄", "千方百计"];

impl Fixture {
    /// Ann starts both games in her DM. Returns the solitaire board.
    async fn start_both_games(&self) -> Post {
        let cards = self.start_game(DM, "solitaire").await;
        self.discord().slash(ANN, DM, "handle", &[]);
        self.post(DM, |post| post.button("Guess").is_some()).await;
        cards
    }

    /// Ann types a guess and flips a card. Returns the press.
    fn guess_and_flip(&self, cards: &Post, guess: &str) -> usize {
        self.discord().say(ANN, DM, guess);
        self.discord().press(ANN, DM, cards, "Flip")
    }

    /// Checks that each of these guesses, and one flip for each, was played once and in order.
    async fn assert_played(&self, guesses: &[&str]) {
        // This guess comes after all the replayed events, so the boards that follow it are final.
        self.discord().say(ANN, DM, "画蛇添足");
        let board = self.showing(DM, "画蛇添足").await.content;
        let rows: Vec<_> = board.lines().filter_map(|line| line.split_once(r"\. ")).collect();
        let played: Vec<String> = rows.iter().map(|row| row.1.chars().take(4).collect()).collect();
        assert_eq!(played, [guesses, &["画蛇添足"]].concat());
        self.showing(DM, &format!("Stock {}", 24 - guesses.len())).await;
        let refusal =
            self.discord().posts.iter().find(|post| post.buttons.is_empty() && !post.deleted).cloned();
        assert!(refusal.is_none(), "{refusal:?}");
    }
}

#[tokio::test]
async fn moves_made_just_before_a_kill_and_after_it_are_each_played_once_in_order() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let cards = fixture.start_both_games().await;
    fixture.guess_and_flip(&cards, GUESSES[0]);
    fixture.showing(DM, "Stock 23").await;

    // The bot receives these and defers the presses, but cannot store them.
    let lock = fixture.lock_store().await;
    fixture.guess_and_flip(&cards, GUESSES[1]);
    let press = fixture.guess_and_flip(&cards, GUESSES[2]);
    assert_eq!(fixture.callback(press).await, 6);
    fixture.bot.kill();
    lock.close().await.unwrap();

    fixture.guess_and_flip(&cards, GUESSES[3]);
    fixture.guess_and_flip(&cards, GUESSES[4]);
    fixture.bot.restart();
    fixture.assert_played(&GUESSES).await;
    assert_eq!(fixture.discord().sessions.iter().map(|session| session.resumes).collect::<Vec<_>>(), [1]);
    fixture.finish().await;
}

#[tokio::test]
async fn an_answer_that_the_killed_process_deferred_is_finished_by_the_next() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(DM, "solitaire").await;
    let lock = fixture.lock_store().await;
    let command = fixture.discord().slash(ANN, DM, "handle", &[]);
    assert_eq!(fixture.callback(command).await, 5);
    let placeholder = fixture.post(DM, Post::is_thinking).await;
    fixture.bot.kill();
    lock.close().await.unwrap();

    fixture.bot.restart();
    assert!(!fixture.post(DM, |post| post.button("Guess").is_some()).await.is_private());
    fixture.until(|discord| discord.post(placeholder.id).deleted).await;
    assert_eq!(fixture.platform_errors().await, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn events_that_were_played_before_the_kill_are_not_played_or_answered_again() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    let cards = fixture.start_both_games().await;
    fixture.guess_and_flip(&cards, GUESSES[0]);
    fixture.showing(DM, "Stock 23").await;
    fixture.until(|discord| discord.is_settled()).await;
    fixture.bot.kill();

    // Imitate a kill that came before any later position was stored.
    let mut store = fixture.store().await;
    let rewind =
        "UPDATE key_values SET value = json_set(value, '$.sequence', 1) WHERE owner = 'discord' RETURNING *";
    let rows = sqlx::query(rewind).fetch_all(&mut store).await.unwrap();
    let [row] = &rows[..] else { panic!("{} sessions are stored", rows.len()) };
    assert!(!row.get::<&str, _>("key").contains(TOKEN) && !row.get::<&str, _>("value").contains(TOKEN));
    store.close().await.unwrap();

    let before = fixture.discord().requests.len();
    fixture.bot.restart();
    fixture.assert_played(&GUESSES[..1]).await;
    let answer =
        fixture.discord().requests[before..].iter().find(|it| it.0.contains("/interactions/")).cloned();
    assert_eq!(answer, None);
    fixture.finish().await;
}

#[tokio::test]
async fn the_stored_position_follows_the_finished_events() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_both_games().await;
    let mut store = fixture.store().await;
    let query = "SELECT json_extract(value, '$.sequence') FROM key_values WHERE owner = 'discord'";
    let reached = async {
        let latest = || u32::try_from(fixture.discord().session(DM).sequence()).ok();
        while sqlx::query_scalar(query).fetch_optional(&mut store).await.unwrap() != latest() {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(45), reached).await.unwrap();
    fixture.finish().await;
}

#[tokio::test]
async fn a_stored_session_that_has_expired_is_replaced_without_a_warning() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(DM, "handle").await;
    fixture.bot.kill();
    fixture.discord().session(DM).expire();
    fixture.bot.restart();
    fixture.until(|discord| discord.sessions.len() == 2).await;
    fixture.discord().say(ANN, DM, GUESSES[0]);
    fixture.showing(DM, GUESSES[0]).await;
    let log = fixture.bot.log();
    assert!(log.contains("has ended the stored session") && !log.contains("reconnecting"));
    fixture.finish().await;
}

#[tokio::test]
async fn a_stored_address_on_another_host_is_not_used() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.start_game(DM, "handle").await;
    fixture.bot.kill();
    let mut store = fixture.store().await;
    let change =
        "UPDATE key_values SET value = replace(value, '127.0.0.1', 'localhost') WHERE owner = 'discord'";
    assert_eq!(sqlx::query(change).execute(&mut store).await.unwrap().rows_affected(), 1);
    store.close().await.unwrap();
    fixture.bot.restart();
    fixture.until(|discord| discord.sessions.len() == 2).await;
    assert_eq!(fixture.discord().sessions[0].resumes, 0);
    fixture.finish().await;
}

#[tokio::test]
async fn a_locked_store_delays_neither_a_new_session_nor_its_heartbeats() {
    let server = StandIn::start().await;
    server.state().heartbeat_ms = 1000;
    let fixture = Fixture::start_on(server, TEXT_BOARDS).await;
    let lock = fixture.lock_store().await;
    fixture.discord().session(DM).dismiss(9, false);
    fixture.until(|discord| discord.sessions.len() == 2).await;
    let command = fixture.discord().slash(ANN, DM, "handle", &[]);
    assert_eq!(fixture.callback(command).await, 5);
    fixture.until(|discord| discord.session(DM).heartbeat == Some(2)).await;
    lock.close().await.unwrap();
    fixture.post(DM, |post| post.button("Guess").is_some()).await;
    assert_eq!(fixture.discord().session(DM).resumes, 0);
    fixture.finish().await;
}
