//! Plays both games on both platforms during locks, store restarts, platform errors and kills. `SEED` picks
//! the order of the faults. Set `FAULTS=200` for a long run.

use std::time::Duration;

use serde_json::json;
use sqlx::Row;
use teahouse::game::Rng;
use tokio::time::{Instant, sleep};

use super::{
    database::Database,
    play::{ANSWER, WRONG_GUESSES, actions, env_number, flip, guesses},
    postgres::Postgres,
    timing::{POLL_INTERVAL, WAIT_LIMIT},
    two_platforms::{SQLITE, TwoPlatforms},
};
use crate::{
    discord::stand_in::{self, ANN, BOB, DM, GENERAL, OTHER_SERVER, Place, THREAD},
    telegram::{Person, Refusal},
};

enum Chat {
    Telegram(Person),
    Discord(stand_in::Person, Place),
}

/// One chat, and all that was played there.
struct Player {
    chat: Chat,
    /// The guesses of each idiom game; none in a chat that plays solitaire.
    rounds: Vec<Vec<&'static str>>,
    flips: usize,
}

impl Player {
    fn id(&self) -> String {
        match &self.chat {
            Chat::Telegram(person) => person.chat.to_string(),
            Chat::Discord(_, place) => place.channel.to_string(),
        }
    }

    /// The bot's messages there, by id.
    fn screen(&self, fixture: &TwoPlatforms) -> Vec<(String, String)> {
        match &self.chat {
            Chat::Telegram(person) => {
                person.posts().into_iter().map(|it| (it.id.to_string(), it.content.text)).collect()
            }
            Chat::Discord(_, place) => fixture
                .discord
                .state()
                .shown(*place)
                .map(|it| (it.id.to_string(), it.content.replace('\\', "")))
                .collect(),
        }
    }

    /// Sends a command: as a slash command in a Discord server, and as text elsewhere.
    fn command(&self, fixture: &TwoPlatforms, name: &str, text: &str) {
        match &self.chat {
            Chat::Telegram(person) => drop(person.say(&format!("/{name} {text}"))),
            Chat::Discord(who, place) if place.guild.is_none() => {
                drop(fixture.discord.state().say(*who, *place, &format!("/{name} {text}")))
            }
            Chat::Discord(who, place) => {
                let values = Some(if text == "daily" { json!({"flag": text}) } else { json!(text) })
                    .filter(|it| it != "");
                fixture.discord.state().slash(*who, *place, name, values.as_slice());
            }
        }
    }

    fn act(&mut self, fixture: &TwoPlatforms, rng: &mut Rng) {
        let Some(round) = self.rounds.last_mut() else {
            self.flips += 1;
            return match &self.chat {
                Chat::Telegram(person) => drop(flip(person)),
                Chat::Discord(who, place) => {
                    let mut discord = fixture.discord.state();
                    let board =
                        discord.shown(*place).rfind(|it| it.button("Flip").is_some()).unwrap().clone();
                    discord.press(*who, *place, &board, "Flip");
                }
            };
        };
        if round.last() == Some(&ANSWER) {
            self.rounds.push(Vec::new());
            return self.command(fixture, "handle", "");
        }
        let fresh: Vec<_> =
            WRONG_GUESSES.into_iter().chain([ANSWER]).filter(|it| !round.contains(it)).collect();
        let guess = fresh[rng.below(fresh.len())];
        round.push(guess);
        self.command(fixture, "guess", guess);
    }

    /// Checks that the stored boards show every move in order. If they do not, returns what is wrong.
    async fn fault(&self, fixture: &TwoPlatforms, db: &mut Database) -> Option<String> {
        let (id, screen) = (self.id(), self.screen(fixture));
        let query = format!(
            "SELECT message FROM boards b JOIN chats c ON c.id = chat_id WHERE chat = '{id}' ORDER BY b.id"
        );
        let text =
            |id: Option<String>| screen.iter().find(|it| Some(&it.0) == id.as_ref()).map_or("", |it| &it.1);
        let boards: Vec<_> = db.rows(&query).await.iter().map(|row| text(row.get(0))).collect();
        let is_right = match self.rounds.is_empty() {
            true => boards.iter().map(|it| actions(it)).eq([Some(self.flips)]),
            false => boards.iter().map(|it| guesses(it)).collect::<Vec<_>>() == self.rounds,
        };
        (!is_right)
            .then(|| format!("{id} played {:?} and {} flips, but shows {boards:#?}", self.rounds, self.flips))
    }
}

struct Soak {
    fixture: TwoPlatforms,
    players: Vec<Player>,
    rng: Rng,
}

impl Soak {
    async fn start(store: &str, seed: u64) -> Self {
        let (fixture, mut players) =
            (TwoPlatforms::start_on(store, "games.idiom.timeout = '1d'", &[]).await, Vec::new());
        let on_telegram = (1001..1005).map(|id| Chat::Telegram(fixture.person(id, "Ann")));
        let on_discord = [(ANN, DM), (ANN, GENERAL), (BOB, THREAD), (BOB, OTHER_SERVER)];
        let chats = on_telegram.chain(on_discord.map(|(who, place)| Chat::Discord(who, place)));
        for (chat, guesses) in chats.zip([true, false].into_iter().cycle()) {
            let player =
                Player { chat, rounds: if guesses { vec![Vec::new()] } else { Vec::new() }, flips: 0 };
            let (game, flag) = if guesses { ("handle", "") } else { ("solitaire", "daily") };
            player.command(&fixture, game, flag);
            players.push(player);
        }
        let soak = Self { fixture, players, rng: Rng::seeded(seed) };
        soak.converge().await;
        soak
    }

    /// Makes some moves, with pauses of up to a fifth of a second.
    async fn play(&mut self) {
        for _ in 0..4 + self.rng.below(16) {
            let next = self.rng.below(self.players.len());
            self.players[next].act(&self.fixture, &mut self.rng);
            sleep(Duration::from_millis(self.rng.below(200) as u64)).await;
        }
    }

    fn break_a_platform(&mut self) {
        let (mut telegram, mut discord) = (self.fixture.telegram.lock(), self.fixture.discord.state());
        let method = ["sendMessage", "editMessageText", "deleteMessage", "getUpdates"][self.rng.below(4)];
        let route = ["POST /channels", "PATCH /channels", "DELETE /channels", "POST /interactions"]
            [self.rng.below(4)];
        match self.rng.below(3) {
            0 => {
                telegram.faults.push((method, Refusal::new(502, "Bad Gateway")));
                discord.fail(route, 502, json!("Bad Gateway"));
            }
            1 => {
                telegram.faults.push((method, Refusal::flood(2)));
                discord.session(DM).cut();
            }
            _ => {
                telegram.cuts.push(method);
                discord.cuts.push(route.into());
            }
        }
    }

    /// Waits until every chat shows all its moves.
    async fn converge(&self) {
        let (mut db, deadline) = (self.fixture.database().await, Instant::now() + WAIT_LIMIT);
        for player in &self.players {
            while let Some(fault) = player.fault(&self.fixture, &mut db).await {
                assert!(Instant::now() < deadline, "{fault}");
                sleep(10 * POLL_INTERVAL).await;
            }
        }
    }
}

async fn soak(postgres: Option<&Postgres>) {
    let (faults, seed) = (env_number("FAULTS", 12), env_number("SEED", 1));
    let mut soak = Soak::start(&postgres.map_or(SQLITE.into(), Postgres::url), seed).await;
    let mut kills = 0;
    for _ in 0..faults {
        let (fault, is_killed) = (soak.rng.below(3), soak.rng.below(3) == 0);
        let mut lock = None;
        match (fault, postgres) {
            (0, _) => soak.break_a_platform(),
            (1, Some(postgres)) => postgres.stop(),
            _ => lock = Some(soak.fixture.database().await.lock().await),
        }
        soak.play().await;
        // The store is down, so the bot is killed with events that it has not stored.
        if is_killed {
            soak.fixture.bot.kill();
            soak.play().await;
            kills += 1;
        }
        match (lock, postgres) {
            (Some(lock), _) => lock.close().await,
            (None, Some(postgres)) if fault == 1 => postgres.start(),
            _ => {}
        }
        if is_killed {
            soak.fixture.bot.restart();
        }
        soak.play().await;
    }
    soak.converge().await;
    let moves: usize = soak.players.iter().map(|it| it.flips + it.rounds.concat().len()).sum();
    println!(
        "seed {seed}: {moves} moves, {faults} faults and {kills} kills, and every move is shown in order"
    );
    assert!(kills > 0 && !soak.fixture.bot.log().contains("panicked"));
}

#[tokio::test]
async fn every_move_is_played_in_order_on_sqlite() {
    soak(None).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn every_move_is_played_in_order_on_postgresql() {
    soak(Some(&Postgres::new())).await;
}
