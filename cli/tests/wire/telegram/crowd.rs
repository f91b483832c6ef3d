//! Fifty players in one supergroup, who between them guess once a second for two minutes.
//!
//! Run it with `cargo test --workspace --test wire crowd:: -- --ignored --nocapture` to see the figures. Beside
//! the group, Ann plays solitaire in private, where nothing is paced. Her waits show what the machine's load adds.
//! `SEED` picks another evening.

use std::time::{Duration, Instant};

use teahouse::game::Rng;
use tokio::time::{interval, sleep};

use super::{
    Call, Person,
    content::Content,
    fixture::{ANSWER, Fixture, PICTURE_BOARDS, SUPERGROUP},
};
use crate::bot::until;

const SECONDS: usize = 120;
const MOST_STALE: Duration = Duration::from_secs(4);
const WRONG: [&str; 9] = [
    "一心一意",
    "举足轻重",
    "安居乐业",
    "装腔作势",
    "不三不四",
    "足智多谋",
    "走马观花",
    "千方百计",
    "画蛇添足",
];
const MALFORMED: [&str; 3] = ["三个字", "这有五个字", "idea"];

struct Guess {
    name: &'static str,
    message: i64,
    sent: Instant,
    /// The number of its idiom and of its row, both from 1, unless it was refused.
    row: Option<(usize, usize)>,
}

/// A message that the group was sent, or an edit of one.
struct Shown {
    at: Instant,
    text: String,
    reply_to: Option<i64>,
    is_send: bool,
    notifies: bool,
    /// For a live board, the number of its idiom and how many guesses it shows.
    progress: Option<(usize, usize)>,
}

#[derive(Default)]
struct Evening {
    guesses: Vec<Guess>,
    /// Who found each idiom. Nobody finds two, so a name tells the endings apart.
    winners: Vec<&'static str>,
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "takes two minutes"]
async fn fifty_players_play_one_game_after_another() {
    play_and_check("/handle").await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
#[ignore = "takes two minutes"]
async fn fifty_players_play_an_endless_run() {
    play_and_check("/handle endless").await;
}

async fn play_and_check(start: &str) {
    let fixture = Fixture::start(PICTURE_BOARDS).await;
    let (mut unpaced, board) = (Vec::new(), fixture.ann.starts_solitaire().await);
    let evening = tokio::select! {
        evening = play(&fixture, start) => evening,
        () = keep_flipping(&fixture.ann, board, &mut unpaced) => unreachable!(),
    };
    let (played, refused): (Vec<_>, Vec<_>) = evening.guesses.iter().partition(|guess| guess.row.is_some());
    let mut stale = until(|| {
        let history = history(&fixture);
        played.iter().map(|guess| evening.staleness(guess, &history)).collect::<Option<Vec<_>>>()
    })
    .await;
    until(|| {
        let history = history(&fixture);
        refused.iter().all(|guess| is_answered(&fixture, guess, &history)).then_some(())
    })
    .await;

    let (history, reactions) = (history(&fixture), fixture.server.lock().reactions.len());
    let sends = history.iter().filter(|shown| shown.is_send).count();
    let notifying = history.iter().filter(|shown| shown.notifies).count();
    let report = format!(
        "{start}: {} guesses played and {} refused, {} idioms found; {sends} sends of which {notifying} notify, \
         {} edits, {reactions} reactions; boards stale by {}; an unpaced chat waited {}",
        played.len(),
        refused.len(),
        evening.winners.len(),
        history.len() - sends,
        median_and_worst(&mut stale),
        median_and_worst(&mut unpaced),
    );
    println!("{report}");
    assert_eq!(fixture.server.lock().floods, 0, "{report}");
    assert!(played.len() >= SECONDS / 3 && evening.winners.len() >= 5, "{report}");
    assert!(stale.iter().all(|stale| *stale <= MOST_STALE), "{report}");

    let mut newest_started = 0;
    for shown in history.iter().filter(|shown| shown.is_send) {
        let idiom = shown.progress.map_or(0, |(idiom, _)| idiom);
        let is_start = idiom > newest_started && (idiom == 1 || !start.contains("endless"));
        let is_news = is_start || ["got it", "Hanlin"].iter().any(|words| shown.text.contains(words));
        assert_eq!(shown.notifies, is_news, "{}", shown.text);
        newest_started = newest_started.max(idiom);
    }
}

/// Every third guess is malformed. Each idiom is found in the fourth row at the soonest, and the tenth at the latest.
async fn play(fixture: &Fixture, start: &str) -> Evening {
    let (host, mut rng, mut evening) = (
        fixture.group().0,
        Rng::seeded(std::env::var("SEED").map_or(13, |seed| seed.parse().unwrap())),
        Evening::default(),
    );
    let (players, mut rows, mut found_in) = (host.crowd(50), 0, 10);
    host.say(start);
    host.board("Hint").await;
    let mut seconds = interval(Duration::from_secs(1));
    for (second, player) in players.iter().cycle().take(SECONDS).enumerate() {
        let (is_malformed, refused_before) = (second % 3 == 2, refusals(fixture).await);
        let wins = rows + 1 >= found_in && !evening.winners.contains(&player.name);
        let text = match (is_malformed, wins) {
            (true, _) => MALFORMED[rng.below(MALFORMED.len())],
            (_, true) => ANSWER,
            _ => WRONG[rows],
        };
        seconds.tick().await;
        let (sent, update) = (Instant::now(), player.say(&format!("/guess@tea_bot {text}")));
        fixture.handled(&update).await;
        // Just after a win in an endless run, a wrong guess may be refused as late.
        let is_played = refusals(fixture).await == refused_before;
        let may_be_late = start.contains("endless") && rows == 0;
        assert!(is_played != is_malformed || may_be_late && !is_played, "{text} in second {second}");
        rows += usize::from(is_played);
        let (row, message) =
            ((evening.winners.len() + 1, rows), update["message"]["message_id"].as_i64().unwrap());
        evening.guesses.push(Guess { name: player.name, message, sent, row: is_played.then_some(row) });
        if is_played && wins {
            evening.winners.push(player.name);
            (rows, found_in) = (0, 4 + rng.below(6));
            if !start.contains("endless") {
                player.say(start);
            }
        }
    }
    evening
}

async fn refusals(fixture: &Fixture) -> u64 {
    let metrics = fixture.bot.get("/metrics").await;
    let count =
        metrics.lines().find_map(|line| line.strip_prefix("teahouse_refusals_total{platform=\"telegram\"} "));
    count.map_or(0, |count| count.parse().unwrap())
}

async fn keep_flipping(ann: &Person, mut board: super::Post, waits: &mut Vec<Duration>) {
    loop {
        let pressed = Instant::now();
        board = ann.flips(&board).await;
        waits.push(pressed.elapsed());
        sleep(Duration::from_secs(2)).await;
    }
}

fn history(fixture: &Fixture) -> Vec<Shown> {
    let (service, mut sessions) = (fixture.server.lock(), Vec::new());
    let shows = |call: &&Call| ["send", "edit"].iter().any(|kind| call.method.starts_with(kind));
    let read = |call: &Call| {
        let (content, is_send) = (Content::read(call).unwrap(), call.method.starts_with("send"));
        let progress = content.button("Hint").map(|data| {
            assert!(content.photo.is_some());
            let session = data.split(':').nth(1).unwrap().to_owned();
            if !sessions.contains(&session) {
                sessions.push(session.clone());
            }
            let game = sessions.iter().position(|known| *known == session).unwrap() + 1;
            let idiom =
                content.text.split_once("Endless · idiom").map_or(game, |(_, rest)| first_number(rest));
            (idiom, 10 - first_number(&content.text))
        });
        let reply_to = call.params["reply_parameters"]["message_id"].as_i64();
        let notifies = is_send && call.params["disable_notification"] != true;
        Shown { at: call.at, text: content.text, reply_to, is_send, notifies, progress }
    };
    service.calls.iter().filter(|call| call.params["chat_id"] == SUPERGROUP).filter(shows).map(read).collect()
}

impl Evening {
    /// How long a guess waited for a board of its idiom that has it, or for that idiom's ending.
    fn staleness(&self, guess: &Guess, history: &[Shown]) -> Option<Duration> {
        let (idiom, row) = guess.row?;
        let ending = self.winners.get(idiom - 1).map(|name| format!("{name} got it"));
        let has_guess = |shown: &&Shown| {
            shown.progress.is_some_and(|(of, rows)| of == idiom && rows >= row)
                || ending.as_ref().is_some_and(|ending| shown.text.contains(ending))
        };
        Some(history.iter().find(has_guess)?.at - guess.sent)
    }
}

/// Whether a refused guess has a reaction or a reply, or its player is named before their next turn.
fn is_answered(fixture: &Fixture, guess: &Guess, history: &[Shown]) -> bool {
    let names = |shown: &Shown| {
        (guess.sent..guess.sent + Duration::from_secs(45)).contains(&shown.at)
            && shown.text.lines().any(|line| line.contains(guess.name) && line.contains("No turn used"))
    };
    fixture.server.lock().reactions.contains_key(&(SUPERGROUP, guess.message))
        || history.iter().any(|shown| shown.reply_to == Some(guess.message) || names(shown))
}

fn first_number(text: &str) -> usize {
    text.split(|character: char| !character.is_ascii_digit()).find_map(|word| word.parse().ok()).unwrap()
}

fn median_and_worst(waits: &mut [Duration]) -> String {
    waits.sort();
    format!("{:.2?} at the median and {:.2?} at worst", waits[waits.len() / 2], waits[waits.len() - 1])
}
