//! The real binary under load: typed guesses in private chats, each committed, drawn and uploaded.

#[allow(dead_code, unused_imports, reason = "the benchmark uses only part of the tests' stand-in")]
#[path = "../../tests/wire/discord/stand_in/mod.rs"]
mod discord;

use std::{
    collections::{HashMap, VecDeque},
    ops::Range,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    sync::mpsc::UnboundedReceiver,
    time::{sleep, timeout},
};

use crate::{
    idioms::idioms,
    process::Node,
    telegram::{SECRET, Telegram},
};

pub const CHATS: i64 = 1_000;
const WAIT_LIMIT: Duration = Duration::from_secs(60);

/// The running nodes, the two stand-ins, and the state of each chat's game.
pub struct Bench {
    pub nodes: Vec<Node>,
    pub telegram: Arc<Telegram>,
    pub boards: UnboundedReceiver<(i64, bool)>,
    _discord: discord::StandIn,
    pub start_up: Duration,
    /// The guesses that each chat with a running game has yet to make.
    games: HashMap<i64, Vec<&'static str>>,
    dealt: u64,
}

#[derive(Default)]
pub struct Run {
    pub guesses: usize,
    seconds: f64,
    pub cpu_ms: f64,
    pub latencies: Vec<Duration>,
}

impl Bench {
    /// With a PostgreSQL `store` and a number of nodes, updates come by webhook.
    pub async fn start(folder: &Path, store: Option<(&str, usize)>) -> Self {
        let port = |_| std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let ports: Vec<_> = (0..store.map_or(1, |(_, nodes)| nodes)).map(port).collect();
        let hook = |port: &String| format!("http://{port}/telegram/webhook");
        let (telegram, boards) =
            Telegram::start(ports.iter().filter(|_| store.is_some()).map(hook).collect()).await;
        let discord = discord::StandIn::start().await;
        let start = |port: &String| {
            let mut settings = vec![
                ("TELEGRAM__TOKEN", "1:stand-in".into()),
                ("TELEGRAM__API_URL", telegram.url.clone()),
                ("DISCORD__TOKEN", discord::TOKEN.into()),
                ("DISCORD__API_URL", format!("http://{}", discord.state().address)),
                ("HTTP__LISTEN", port.clone()),
                ("GAMES__IDIOM__TIMEOUT", "1d".into()),
            ];
            if let Some((url, _)) = store {
                let webhook =
                    [("TELEGRAM__WEBHOOK_URL", hook(&ports[0])), ("TELEGRAM__WEBHOOK_SECRET", SECRET.into())];
                settings.extend(webhook.into_iter().chain([("STORAGE__URL", url.into())]));
            }
            Node::start(folder, &settings)
        };
        let (began, nodes) = (Instant::now(), ports.iter().map(start).collect());
        while telegram.first_call.get().is_none() || discord.state().commands.is_empty() {
            assert!(began.elapsed() < WAIT_LIMIT, "the bot did not start");
            sleep(Duration::from_millis(5)).await;
        }
        let start_up = *telegram.first_call.get().unwrap() - began;
        Self { nodes, telegram, boards, _discord: discord, start_up, games: HashMap::new(), dealt: 0 }
    }

    /// Makes a chat's next guess, or starts its next game. True if it was a guess.
    fn act(&mut self, chat: i64) -> bool {
        let guess = self.games.get_mut(&chat).and_then(Vec::pop);
        if guess.is_none() {
            self.dealt += 1;
            self.games.insert(chat, idioms(self.dealt).take(10).collect());
        }
        self.telegram.say(chat, guess.unwrap_or("/handle"));
        guess.is_some()
    }

    /// Makes `count` moves in total. With a `rate`, that many are sent each second. Without one, each chat
    /// moves as soon as it has its board.
    pub async fn run(&mut self, chats: Range<i64>, count: usize, rate: Option<f64>) -> Run {
        let cpu = |nodes: &[Node]| nodes.iter().map(Node::cpu_ms).sum::<f64>();
        let (mut run, began, cpu_before) = (Run::default(), Instant::now(), cpu(&self.nodes));
        let (mut idle, mut waiting, mut sent) = (VecDeque::from_iter(chats), HashMap::new(), 0);
        while run.latencies.len() < count {
            let due = rate.map(|rate| began + Duration::from_secs_f64(sent as f64 / rate));
            let can_send = sent < count && !idle.is_empty() && waiting.len() < CHATS as usize;
            if can_send && due.is_none_or(|due| due <= Instant::now()) {
                let chat = idle.pop_front().unwrap();
                (run.guesses, sent) = (run.guesses + usize::from(self.act(chat)), sent + 1);
                // Measure from when the move was due, so that a pause counts against every move that it
                // delays.
                waiting.insert(chat, due.unwrap_or_else(Instant::now));
                continue;
            }
            let wait = due.filter(|_| can_send).map(|due| due.saturating_duration_since(Instant::now()));
            match timeout(wait.unwrap_or(WAIT_LIMIT), self.boards.recv()).await {
                Ok(Some((chat, is_over))) => {
                    run.latencies.push(waiting.remove(&chat).unwrap().elapsed());
                    idle.push_back(chat);
                    is_over.then(|| self.games.remove(&chat));
                }
                _ => assert!(wait.is_some(), "a board never came"),
            }
        }
        run.seconds = began.elapsed().as_secs_f64();
        // The last replaced boards are still being deleted.
        sleep(Duration::from_millis(300)).await;
        run.latencies.sort();
        Run { cpu_ms: cpu(&self.nodes) - cpu_before, ..run }
    }

    /// Plays two whole games in each chat at full speed. Then plays one more at half that rate, but at most
    /// 500 moves a second. Returns the CPU time for each guess, including its share of starting games.
    pub async fn report(&mut self, what: &str) -> f64 {
        let moves = 11 * CHATS as usize;
        let full = self.run(1..1 + CHATS, 2 * moves, None).await;
        let (rate, each) = (full.guesses as f64 / full.seconds, full.cpu_ms / full.guesses as f64);
        println!(
            "{what}: {rate:.0} guesses a second, {each:.2} ms of the bot's CPU each, {:.0} MiB",
            self.nodes[0].peak_mib()
        );
        let half = (rate / 2.0).min(500.0);
        let paced = self.run(1..1 + CHATS, moves, Some(half)).await;
        let [p50, p99] = [50, 99].map(|rank| paced.latencies[moves * rank / 100].as_secs_f64() * 1000.0);
        println!(
            "{what}, at {half:.0} a second: p50 {p50:.1} ms, p99 {p99:.1} ms, {:.2} ms of CPU each",
            paced.cpu_ms / moves as f64
        );
        each
    }
}
