//! What a move costs in trips to the store, and in round trips to PostgreSQL.
//!
//! Each test takes the fewest over many moves of one kind. Background polling adds to a count at random, and
//! so does preparing a statement, which happens once on each of the bot's eight connections. Nothing takes
//! away from a count, because each move starts and ends with the bot idle.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    time::Duration,
};

use sqlx::Row;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};

use super::{
    database::Database,
    play::{ANSWER, ANSWERS, WRONG_GUESSES, assert_no_violations, config, flip, person},
    postgres::Postgres,
    timing::WAIT_LIMIT,
    two_platforms::SQLITE,
};
use crate::{
    bot::{Bot, until},
    telegram::{Person, Server},
};

const MOST_TRIPS: u64 = 4;
const MOST_ROUND_TRIPS: u64 = 10;
/// The bot is idle once a count has stood still for this long. It is shorter than the pause between polls.
const QUIET: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, Debug)]
enum Move {
    Guess,
    WinningGuess,
    Press,
}

impl Move {
    /// Starts a game for this move. Each move has a chat of its own, so that pacing holds back no board.
    async fn prepare(self, server: &Server, number: i64) -> Person {
        let player = person(server, 1000 * (self as i64 + 1) + number, "Ann");
        match self {
            Self::Guess | Self::WinningGuess => player.starts_idiom().await,
            Self::Press => player.starts_solitaire().await,
        };
        player
    }

    /// Makes the move, and waits for the board that shows it.
    async fn make(self, player: &Person) {
        let (guess, shown) = match self {
            Self::Guess => (WRONG_GUESSES[0], "9 guesses left"),
            Self::WinningGuess => (ANSWER, "Ann got it"),
            Self::Press => {
                let board = player.board("Flip").await;
                flip(player);
                player.finds(|post| post.id == board.id && post.content != board.content).await;
                return;
            }
        };
        player.say(guess);
        player.sees(shown).await;
    }
}

/// Waits until nothing is left to deliver and `count` stands still, and returns that count.
async fn when_idle(db: &mut Database, mut count: impl AsyncFnMut() -> u64) -> u64 {
    db.delivered().await;
    let settle = async {
        loop {
            let before = count().await;
            sleep(QUIET).await;
            if count().await == before {
                return before;
            }
        }
    };
    timeout(WAIT_LIMIT, settle).await.expect("the bot should become idle")
}

async fn trips_so_far(bot: &Bot) -> u64 {
    let metrics = bot.get("/metrics").await;
    metrics.lines().find_map(|it| it.strip_prefix("teahouse_store_trips_total ")).unwrap().parse().unwrap()
}

#[tokio::test]
async fn a_move_makes_at_most_four_trips_to_the_store() {
    let server = Server::start().await;
    let bot = Bot::start(&config(&server, SQLITE, ""), ANSWERS);
    until(|| bot.log().contains("online").then_some(())).await;
    let mut db = Database::of(&bot).await;

    // Reading the metrics makes a fixed number of trips, which are left out of the count.
    let mut per_reading = u64::MAX;
    for _ in 0..10 {
        let before = trips_so_far(&bot).await;
        per_reading = per_reading.min(trips_so_far(&bot).await - before);
    }
    let mut readings = 0;
    let mut count = async || {
        readings += 1;
        trips_so_far(&bot).await - readings * per_reading
    };

    for kind in [Move::Guess, Move::Press] {
        let mut counts = Vec::new();
        for number in 0..16 {
            let player = kind.prepare(&server, number).await;
            let before = when_idle(&mut db, &mut count).await;
            kind.make(&player).await;
            counts.push(when_idle(&mut db, &mut count).await - before);
        }
        let fewest = *counts.iter().min().unwrap();
        println!("{kind:?}: {fewest} trips to the store, the fewest of {counts:?}");
        assert!((1..=MOST_TRIPS).contains(&fewest), "{kind:?}: {counts:?}");
    }
    assert_no_violations(&server);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_board_is_sent_after_at_most_ten_round_trips_to_postgresql() {
    let (postgres, server) = (Postgres::new(), Server::start().await);
    let (url, total) = counting_proxy(&postgres.url()).await;
    let _bot = Bot::start(&config(&server, &url, ""), ANSWERS);
    let mut db = Database::at(&postgres.url()).await;

    // The total is read as a message arrives, before the bot has its answer and can record the delivery.
    let ((tell, totals_at_messages), counter) = (mpsc::channel(), total.clone());
    server.lock().rules.push(Box::new(move |call| {
        if matches!(call.method.as_str(), "sendmessage" | "editmessagetext") {
            let _ = tell.send(counter.load(Ordering::SeqCst));
        }
        None
    }));

    let mut fewest = Vec::new();
    for kind in [Move::Guess, Move::WinningGuess, Move::Press] {
        let mut counts = Vec::new();
        for number in 0..40 {
            let player = kind.prepare(&server, number).await;
            let before = when_idle(&mut db, async || total.load(Ordering::SeqCst)).await;
            totals_at_messages.try_iter().for_each(drop);
            kind.make(&player).await;
            counts.push(totals_at_messages.try_iter().last().unwrap() - before);
        }
        let least = *counts.iter().min().unwrap();
        println!("{kind:?}: {least} round trips before the board, the fewest of {counts:?}");
        fewest.push((kind, least));
    }
    assert!(fewest.iter().all(|(_, count)| (1..=MOST_ROUND_TRIPS).contains(count)), "{fewest:?}");
    assert_no_violations(&server);
}

/// A statement is planned while its tables are nearly empty, and keeps that plan until the server analyses them.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_game_on_a_new_postgresql_does_not_read_the_rows_of_all_the_others() {
    const GAMES: i64 = 300;
    let (postgres, server) = (Postgres::new(), Server::start().await);
    let mut bot = Bot::start(&config(&server, &postgres.url(), ""), ANSWERS);
    for number in 0..GAMES {
        let kind = [Move::Guess, Move::WinningGuess, Move::Press][number as usize % 3];
        kind.make(&kind.prepare(&server, number).await).await;
    }
    // A connection reports its counts when it closes.
    bot.kill();
    let mut db = Database::at(&postgres.url()).await;
    db.wait_until_no_rows(
        "pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()",
    )
    .await;
    let reads = format!(
        "SELECT name::text FROM (SELECT relname AS name, seq_tup_read AS count FROM pg_stat_user_tables
            UNION ALL SELECT indexrelname, idx_tup_read FROM pg_stat_user_indexes) reads WHERE count > {GAMES} * {GAMES} / 6"
    );
    let too_many: Vec<String> = db.rows(&reads).await.iter().map(|row| row.get(0)).collect();
    assert_eq!(too_many, [""; 0]);
}

/// Starts a proxy for the server at `url`. Returns the URL that leads through it, and its total of round trips.
async fn counting_proxy(url: &str) -> (String, Arc<AtomicU64>) {
    let upstream = url.split_once('@').unwrap().1.split_once('/').unwrap().0.to_owned();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let proxied = url.replace(&upstream, &listener.local_addr().unwrap().to_string()) + "?sslmode=disable";
    let total = Arc::new(AtomicU64::new(0));
    let counter = total.clone();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(relay(client, upstream.clone(), counter.clone()));
        }
    });
    (proxied, total)
}

async fn relay(mut client: TcpStream, upstream: String, total: Arc<AtomicU64>) -> io::Result<()> {
    let mut server = TcpStream::connect(upstream).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((mut requests, to_client), (answers, mut to_server)) = (client.split(), server.split());
    tokio::select! {
        copied = tokio::io::copy(&mut requests, &mut to_server) => copied.map(drop),
        failed = count_answers(answers, to_client, &total) => failed,
    }
}

/// Passes on the server's messages, and counts each `ReadyForQuery`, which ends a round trip.
async fn count_answers(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    total: &AtomicU64,
) -> io::Result<()> {
    loop {
        // A message is a tag, a length that counts its own four bytes, and a body.
        let (tag, length) = (from.read_u8().await?, from.read_u32().await?);
        let mut body = vec![0; length as usize - 4];
        from.read_exact(&mut body).await?;
        if tag == b'Z' {
            total.fetch_add(1, Ordering::SeqCst);
        }
        to.write_all(&[&[tag][..], &length.to_be_bytes(), &body].concat()).await?;
    }
}
