//! Nodes that share out Discord's shards, and that take turns to poll Telegram.

use std::time::{Duration, Instant};

use super::{
    database::Database,
    play::{ANSWERS, WRONG_GUESSES, assert_no_violations, config, guesses, person},
    postgres::Postgres,
    timing::WAIT_LIMIT,
};
use crate::{
    bot::{Bot, until},
    discord::stand_in::{ANN, BOT, DM, GENERAL, OTHER_SERVER, Place, StandIn, TOKEN},
    telegram::Server,
};

/// One place on each of two shards.
const PLACES: [Place; 2] = [GENERAL, OTHER_SERVER];

struct Cluster {
    discord: StandIn,
    postgres: Postgres,
    db: Database,
}

impl Cluster {
    async fn new(shards: u64) -> Self {
        let (discord, postgres) = (StandIn::start().await, Postgres::new());
        discord.state().shards = shards;
        // Each node counts a channel's requests by itself.
        discord.state().window = Duration::from_millis(1);
        Self { db: Database::at(&postgres.url()).await, discord, postgres }
    }

    fn launch(&self, more: &str) -> Bot {
        let (address, url) = (self.discord.state().address.clone(), self.postgres.url());
        let config = format!(
            "pictures = false\nstorage.url = '{url}'\nhttp.listen = '127.0.0.1:0'\nlimits.actions_per_minute = 0\n\
             games.idiom.answers_file = 'answers.txt'\ndiscord.token = '{TOKEN}'\n\
             discord.api_url = 'http://{address}'\n{more}"
        );
        Bot::start(&config, ANSWERS)
    }

    async fn node(&self, more: &str) -> Bot {
        let node = self.launch(more);
        logs(&node, "online").await;
        node
    }

    /// Waits until there are so many nodes, each online with as many shards as the others, and every shard is connected.
    async fn settled(&mut self, nodes: u64) {
        let shards = self.discord.state().shards;
        let even = format!("is_online = 1 AND LENGTH(REPLACE(parts, ' ', '')) <= {}", shards.div_ceil(nodes));
        let is_uneven = format!(
            "(SELECT 1) one WHERE (SELECT COUNT(*) FROM nodes WHERE {even}) <> {nodes}
                OR (SELECT SUM(LENGTH(REPLACE(parts, ' ', ''))) FROM nodes) <> {shards}"
        );
        self.db.wait_until_no_rows(&is_uneven).await;
        until(|| (self.connected() as u64 == shards).then_some(())).await;
    }

    fn connected(&self) -> usize {
        self.discord.state().sessions.iter().filter(|session| session.is_connected()).count()
    }

    /// In the order of the shards, which may identify in any order.
    fn resumes(&self) -> Vec<u32> {
        let mut all: Vec<_> =
            self.discord.state().sessions.iter().map(|session| (session.shard, session.resumes)).collect();
        all.sort();
        all.into_iter().map(|(_, resumes)| resumes).collect()
    }

    async fn start_games(&mut self, places: &[Place]) {
        for &place in places {
            self.discord.state().slash(ANN, place, "handle", &[]);
        }
        self.assert_guessed(places, 0).await;
    }

    fn guess(&self, places: &[Place], turn: usize) {
        for &place in places {
            self.discord.state().say(ANN, place, &format!("<@{BOT}> {}", WRONG_GUESSES[turn]));
        }
    }

    /// Waits until each place has one message, which shows the first `count` guesses in order.
    async fn assert_guessed(&mut self, places: &[Place], count: usize) {
        for &place in places {
            let shown = || -> Vec<_> {
                self.discord
                    .state()
                    .shown(place)
                    .map(|post| guesses(&post.content.replace('\\', "")))
                    .collect()
            };
            until(|| (shown() == [&WRONG_GUESSES[..count]]).then_some(())).await;
        }
        self.db.delivered().await;
        assert_eq!(self.discord.state().violations, [""; 0]);
    }
}

#[track_caller]
fn logs(node: &Bot, text: &str) -> impl Future<Output = ()> {
    until(move || node.log().contains(text).then_some(()))
}

async fn is_ready(node: &Bot) -> bool {
    node.get("/readyz").await.starts_with("HTTP/1.1 200")
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn shards_are_shared_with_a_new_node_and_taken_over_from_a_dead_one() {
    let mut cluster = Cluster::new(2).await;
    let _first = cluster.node("").await;
    cluster.settled(1).await;
    cluster.start_games(&PLACES).await;
    let mut second = cluster.node("").await;
    cluster.guess(&PLACES, 0);
    cluster.settled(2).await;
    cluster.guess(&PLACES, 1);
    cluster.assert_guessed(&PLACES, 2).await;
    assert_eq!(cluster.resumes(), [0, 1]);

    second.kill();
    let killed = Instant::now();
    (2..4).for_each(|turn| cluster.guess(&PLACES, turn));
    until(|| (cluster.resumes() == [0, 2]).then_some(())).await;
    println!("the shard was resumed {:?} after the kill", killed.elapsed());
    cluster.assert_guessed(&PLACES, 4).await;
}

/// The stand-in counts a session that starts too soon after another as a violation.
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_take_turns_to_identify_and_each_timer_fires_once() {
    for settings in [["", ""], ["discord.shards = '0'", "discord.shards = '1'"]] {
        let mut cluster = Cluster::new(2).await;
        cluster.discord.state().recommended_shards = Some(1);
        let _nodes = settings
            .map(|it| cluster.launch(&format!("{it}\ndiscord.shard_count = 2\ngames.idiom.timeout = '3s'")));
        if settings[0].is_empty() {
            until(|| (cluster.connected() > 0).then_some(())).await;
            cluster.settled(2).await;
        }
        until(|| (cluster.connected() == 2 && !cluster.discord.state().commands.is_empty()).then_some(()))
            .await;
        for place in PLACES {
            cluster.discord.state().slash(ANN, place, "handle", &[]);
        }
        let is_unfinished = "(SELECT 1) one WHERE (SELECT COUNT(*) FROM sessions WHERE revision = 1) < 2";
        cluster.db.wait_until_no_rows(is_unfinished).await;
        cluster.db.delivered().await;
        let discord = cluster.discord.state();
        for place in PLACES {
            let shown: Vec<_> =
                discord.shown(place).map(|post| post.content.contains("Time is up")).collect();
            assert_eq!(shown, [true]);
        }
        assert_eq!(discord.violations, [""; 0]);
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_node_without_a_shard_is_ready_delivers_and_takes_over_at_a_shutdown() {
    let mut cluster = Cluster::new(1).await;
    let (mut first, second) = (cluster.node("").await, cluster.node("").await);
    cluster.settled(2).await;
    assert!(second.log().contains("only sends messages") && is_ready(&second).await);
    cluster.start_games(&[DM]).await;

    let board = cluster.discord.state().shown(DM).next().unwrap().id;
    first.signal("STOP");
    cluster.db.run("UPDATE boards SET wanted = wanted + 1, repost = wanted + 1, due_at = 1").await;
    until(|| cluster.discord.state().post(board).deleted.then_some(())).await;
    first.signal("CONT");

    first.signal("TERM");
    assert!(first.exit().await.success());
    assert_eq!(cluster.db.count("nodes").await, 1);
    cluster.guess(&[DM], 0);
    cluster.assert_guessed(&[DM], 1).await;
    assert_eq!(cluster.resumes(), [1]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_restarted_node_does_not_wait_for_its_own_lease() {
    let mut cluster = Cluster::new(1).await;
    let mut node = cluster.node("").await;
    until(|| cluster.discord.state().commands.first().map(drop)).await;
    cluster.start_games(&[DM]).await;
    node.kill();
    // The lease now lasts for longer than the test waits.
    cluster.db.wait_until_no_rows("pg_locks WHERE locktype = 'advisory'").await;
    cluster.db.run("UPDATE nodes SET renewed_at = renewed_at + 3600000").await;
    cluster.guess(&[DM], 0);
    node.restart();
    cluster.assert_guessed(&[DM], 1).await;
    assert_eq!(cluster.resumes(), [1]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn without_the_database_a_node_stops_its_shards_unless_it_is_alone() {
    let (mut lone, mut pair) = (Cluster::new(1).await, Cluster::new(2).await);
    let _nodes = [lone.node("").await, pair.node("").await, pair.node("").await];
    tokio::join!(lone.settled(1), pair.settled(2));
    tokio::join!(lone.start_games(&[DM]), pair.start_games(&PLACES));
    lone.postgres.stop();
    pair.postgres.stop();
    until(|| (pair.connected() == 0).then_some(())).await;
    assert_eq!((lone.connected(), lone.resumes()), (1, vec![0]));

    pair.guess(&PLACES, 0);
    pair.postgres.start();
    pair.db = Database::at(&pair.postgres.url()).await;
    pair.assert_guessed(&PLACES, 1).await;
    assert_eq!(pair.discord.state().sessions.len(), 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn one_node_polls_telegram_while_the_other_stands_by() {
    let (server, postgres) = (Server::start().await, Postgres::new());
    let (config, ann) = (config(&server, &postgres.url(), ""), person(&server, 100, "Ann"));
    let mut first = Bot::start(&config, ANSWERS);
    ann.starts_idiom().await;
    let mut db = Database::at(&postgres.url()).await;
    db.wait_until_no_rows("nodes WHERE is_online = 0").await;
    let second = Bot::start(&config, ANSWERS);
    logs(&second, "standing by").await;
    tokio::time::timeout(WAIT_LIMIT, async { while !is_ready(&second).await {} }).await.unwrap();
    ann.say(WRONG_GUESSES[0]);
    ann.sees("9 guesses left").await;
    db.delivered().await;
    assert!(!second.log().contains("online"));

    first.kill();
    ann.say(WRONG_GUESSES[1]);
    assert_eq!(guesses(&ann.sees("8 guesses left").await.content.text), WRONG_GUESSES[..2]);
    assert_no_violations(&server);
}
