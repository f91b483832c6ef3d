//! `kill -9` in the middle of play. Set `KILLS=1000` for a long run, and `SEED` for a different one.

use std::{collections::HashMap, time::Duration};

use sqlx::Row;
use teahouse::game::Rng;
use tokio::time::{Instant, sleep};

use super::{
    database::Database,
    play::{
        ANSWER, ANSWERS, WRONG_GUESSES, actions, assert_no_violations, config, env_number, flip, guesses,
        person,
    },
    postgres::Postgres,
    timing::WAIT_LIMIT,
};
use crate::{
    bot::{Bot, until},
    telegram::{Person, Post, Server},
};

/// Half of the chats play solitaire, and half guess idioms.
const CHATS: i64 = 12;
/// The test keeps this many moves waiting, so that the bot is never idle.
const BACKLOG: usize = 16;
/// The longest that a bot plays before it is killed.
const LONGEST_LIFE_MS: usize = 400;

struct Player {
    person: Person,
    /// The id of each update that they have sent. Each starts a game, or is a legal move.
    sent: Vec<i64>,
    /// Their guesses in each game; none if they play solitaire.
    rounds: Vec<Vec<&'static str>>,
}

impl Player {
    async fn start(person: Person) -> Self {
        let flips = person.id % 2 == 0;
        let start = person.say(if flips { "/solitaire daily" } else { "/handle" });
        person.board("Hint").await;
        let rounds = if flips { Vec::new() } else { vec![Vec::new()] };
        Self { person, sent: vec![start["update_id"].as_i64().unwrap()], rounds }
    }

    fn act(&mut self, rng: &mut Rng) {
        let update = match self.rounds.last_mut() {
            None => flip(&self.person),
            Some(round) if round.last() == Some(&ANSWER) => {
                self.rounds.push(Vec::new());
                self.person.say("/handle")
            }
            Some(round) => {
                let fresh: Vec<_> =
                    WRONG_GUESSES.into_iter().chain([ANSWER]).filter(|it| !round.contains(it)).collect();
                let guess = fresh[rng.below(fresh.len())];
                round.push(guess);
                self.person.say(guess)
            }
        };
        self.sent.push(update["update_id"].as_i64().unwrap());
    }

    /// How many of this player's moves the bot has confirmed or shown.
    fn acknowledged(&self) -> usize {
        let waiting = self.person.server.lock().unconfirmed.first().and_then(|it| it["update_id"].as_i64());
        let confirmed = self.sent.partition_point(|&id| waiting.is_none_or(|waiting| id < waiting));
        let flips = self.person.posts().iter().filter_map(|post| actions(&post.content.text)).max();
        confirmed.max(flips.map_or(0, |flips| flips + 1))
    }
}

struct Run {
    server: Server,
    players: Vec<Player>,
    /// Chooses the moves. The kills have their own generator, so that their timing does not depend on how
    /// many moves this machine plays.
    rng: Rng,
}

impl Run {
    fn moves(&self) -> usize {
        self.players.iter().map(|player| player.sent.len()).sum()
    }

    fn waiting(&self) -> usize {
        self.server.lock().unconfirmed.len()
    }

    async fn play_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + WAIT_LIMIT;
        loop {
            while self.waiting() < BACKLOG {
                let next = self.rng.below(self.players.len());
                self.players[next].act(&mut self.rng);
            }
            if done(self) {
                return;
            }
            assert!(Instant::now() < deadline, "the bot takes no moves");
            sleep(Duration::from_millis(1)).await;
        }
    }

    /// How many starts and moves the store holds for each player.
    async fn stored(&self, db: &mut Database) -> Vec<usize> {
        let query = "SELECT chat, CAST(SUM(revision + 1) AS BIGINT) FROM sessions s
            JOIN boards b ON b.session_id = s.id JOIN chats c ON c.id = b.chat_id GROUP BY chat";
        let counts: HashMap<String, i64> =
            db.rows(query).await.iter().map(|it| (it.get(0), it.get(1))).collect();
        self.players.iter().map(|it| counts[&it.person.chat.to_string()].try_into().unwrap()).collect()
    }
}

/// Checks that each of a player's boards shows all their moves. Returns their other messages.
async fn duplicates_beside_the_newest_boards(player: &Player, db: &mut Database) -> Vec<Post> {
    let (chat, posts) = (player.person.chat, player.person.posts());
    let query = format!(
        "SELECT message FROM boards b JOIN chats c ON c.id = chat_id WHERE chat = '{chat}' ORDER BY b.id"
    );
    let ids: Vec<i64> =
        db.rows(&query).await.iter().map(|row| row.get::<String, _>(0).parse().unwrap()).collect();
    let text = |id: &i64| &posts.iter().find(|post| post.id == *id).unwrap().content.text;
    let boards: Vec<_> = ids.iter().map(text).collect();
    if player.rounds.is_empty() {
        assert_eq!(boards.iter().map(|it| actions(it)).collect::<Vec<_>>(), [Some(player.sent.len() - 1)]);
    } else {
        assert_eq!(boards.iter().map(|it| guesses(it)).collect::<Vec<_>>(), player.rounds);
    }
    // A move that was played again would have been refused, in a message with no buttons.
    assert!(posts.iter().all(|post| post.content.buttons().count() > 0), "{posts:#?}");
    posts.into_iter().filter(|post| !ids.contains(&post.id)).collect()
}

async fn survive_kills(postgres: Option<&Postgres>) {
    let (kills, seed) = (env_number("KILLS", 6), env_number("SEED", 1));
    let (server, mut kill_rng) = (Server::start().await, Rng::seeded(seed));
    let url = postgres.map_or("sqlite://teahouse.db".into(), Postgres::url);
    let mut bot = Bot::start(&config(&server, &url, "games.idiom.timeout = '1d'"), ANSWERS);
    let open = async |bot: &Bot| match postgres {
        Some(_) => Database::at(&url).await,
        None => Database::of(bot).await,
    };
    let mut run = Run { server: server.clone(), players: Vec::new(), rng: Rng::seeded(kill_rng.next_u64()) };
    for id in 100..100 + CHATS {
        run.players.push(Player::start(person(&server, id, "Ann")).await);
    }

    let (mut lost, mut doubled, mut unconfirmed_commits) = (0, 0, 0);
    for _ in 0..kills {
        // One time in eight, do not wait for a move, so that the kill may come during start-up.
        if kill_rng.below(8) > 0 {
            let before = run.moves() - run.waiting();
            run.play_until(|run| run.moves() - run.waiting() > before).await;
        }
        let end = Instant::now() + Duration::from_millis(kill_rng.below(LONGEST_LIFE_MS) as u64);
        run.play_until(|_| Instant::now() >= end).await;
        bot.kill();

        // Check after each kill, so that a lost move and a doubled move cannot hide each other.
        let acknowledged: Vec<_> = run.players.iter().map(Player::acknowledged).collect();
        let mut db = open(&bot).await;
        let stored = run.stored(&mut db).await;
        db.close().await;
        lost = lost.max(acknowledged.iter().zip(&stored).map(|(due, has)| due.saturating_sub(*has)).sum());
        unconfirmed_commits += usize::from(stored.iter().sum::<usize>() > run.moves() - run.waiting());
        // The stand-in searches this list on every call, so keep it short.
        server.lock().calls.clear();
        bot.restart();
    }

    until(|| (run.waiting() == 0).then_some(())).await;
    let mut db = open(&bot).await;
    let mut missing = 0;
    for (player, stored) in run.players.iter().zip(run.stored(&mut db).await) {
        missing += player.sent.len().saturating_sub(stored);
        doubled += stored.saturating_sub(player.sent.len());
    }
    lost = lost.max(missing);
    let moves = run.moves();
    println!("seed {seed}: {moves} moves, {kills} kills, {lost} lost, {doubled} doubled");
    println!("{unconfirmed_commits} kills fell between a move's commit and its confirmation");
    assert_eq!((lost, doubled), (0, 0));

    db.delivered().await;
    let mut duplicates = Vec::new();
    for player in &run.players {
        duplicates.push(duplicates_beside_the_newest_boards(player, &mut db).await);
    }
    let count = duplicates.iter().flatten().count();
    println!("{count} duplicate boards before any is replied to");
    assert!(count as u64 <= kills * CHATS as u64, "a chat has one message on its way at a time");
    let wins = run.players.iter().flat_map(|it| &it.rounds).filter(|round| round.contains(&ANSWER)).count();
    assert_eq!(db.count("results").await, wins as i64);

    let mut left = 0;
    for (Player { person, .. }, duplicates) in run.players.iter().zip(&duplicates) {
        let kept = person.posts().len() - duplicates.len();
        duplicates.iter().for_each(|duplicate| drop(person.reply(duplicate, "hello")));
        until(|| (run.waiting() == 0).then_some(())).await;
        db.wait_until_no_rows("possible_duplicates").await;
        db.delivered().await;
        // The replies are refused, in messages with no buttons.
        let boards = person.posts().iter().filter(|post| post.content.buttons().count() > 0).count();
        left += boards.checked_sub(kept).expect("a board that is no duplicate was deleted");
    }
    println!("{left} duplicate boards left after a reply to each");
    assert_eq!(left, 0);
    assert_no_violations(&server);
    assert!(!bot.log().contains("panicked"));
}

#[tokio::test]
async fn no_move_is_lost_or_doubled_on_sqlite() {
    survive_kills(None).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn no_move_is_lost_or_doubled_on_postgresql() {
    survive_kills(Some(&Postgres::new())).await;
}
