//! `kill -9` in the middle of play. Set `KILLS` for a longer run, and `SEED` for a different one.

use std::{
    collections::HashMap,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use teahouse::game::Rng;
use tokio::time::sleep;

use super::{
    Account, Room,
    account::eventually,
    fixture::{ANSWER, Fixture, NEW_BOARD, idioms},
};

/// The longest that a bot plays before it is killed.
const LONGEST_LIFE_MS: usize = 700;
const WRONG_GUESSES: usize = 9;

/// Text boards, in a time zone where it is about noon, so that the daily deal does not end during the test.
fn settings() -> String {
    let hour = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() / 3600 % 24;
    format!("pictures = false\ngames.idiom.timeout = '1d'\ntimezone = 'Etc/GMT{:+}'", hour.cast_signed() - 12)
}

fn env_number(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

/// The count on a daily solitaire board, which each flip raises by one.
fn flips(board: &str) -> Option<usize> {
    board.lines().find(|line| line.starts_with("Stock"))?.rsplit(' ').nth(1)?.parse().ok()
}

/// The guesses on an idiom board.
fn guesses(board: &str) -> Vec<String> {
    let rows = board.lines().filter_map(|line| line.split_once(". "));
    rows.filter(|row| row.0.parse::<u8>().is_ok()).map(|row| row.1.chars().take(4).collect()).collect()
}

/// Ann flips cards in private, where a move that counted twice would show, and guesses idioms in a group, where the
/// order shows. No two guesses are the same, so no two boards with guesses are.
struct Play {
    ann: Account,
    private: Room,
    group: Room,
    flips: usize,
    rounds: Vec<Vec<&'static str>>,
}

impl Play {
    async fn flip(&mut self) {
        self.ann.say(&self.private, "!do flip").await;
        self.flips += 1;
    }

    async fn guess(&mut self) {
        let fresh = idioms().nth(self.rounds.concat().len()).unwrap().0;
        let said = match self.rounds.last_mut().filter(|round| round.len() <= WRONG_GUESSES) {
            Some(round) => {
                round.push(if round.len() == WRONG_GUESSES { ANSWER } else { fresh });
                round[round.len() - 1]
            }
            None => {
                self.rounds.push(Vec::new());
                "!handle"
            }
        };
        self.ann.say(&self.group, said).await;
    }

    /// Waits until the boards show every move. A lost one never shows.
    async fn converge(&self) {
        let newest = async || flips(&self.private.posts().await.pop()?.text);
        assert_eq!(
            eventually(async || newest().await.filter(|shown| *shown >= self.flips)).await,
            self.flips
        );
        for round in &self.rounds {
            eventually(async || {
                self.group.posts().await.into_iter().find(|post| guesses(&post.text) == *round)
            })
            .await;
        }
    }

    /// Checks that the bot sent only boards, and each only once. Returns how many it sent.
    async fn count_boards(&self) -> usize {
        let counts: Vec<_> =
            self.private.posts().await.iter().map(|post| flips(&post.text).unwrap()).collect();
        assert!(counts.is_sorted_by(|one, next| one < next), "{counts:?}");
        let (boards, mut times) = (self.group.posts().await.split_off(1), HashMap::new());
        for board in &boards {
            let shown = guesses(&board.text);
            // A guess that was played again would have been refused, in a message that is no board.
            assert!(!shown.is_empty() || board.text.contains(NEW_BOARD), "{board:?}");
            *times.entry(shown).or_insert(0) += 1;
        }
        for (shown, times) in times {
            assert!(
                times <= if shown.is_empty() { self.rounds.len() } else { 1 },
                "{shown:?} came {times} times"
            );
        }
        counts.len() + boards.len()
    }
}

async fn survive_kills(mut fixture: Fixture) {
    let (kills, seed) = (env_number("KILLS", 50), env_number("SEED", 1));
    let (ann, mut rng) = (fixture.ann.clone(), Rng::seeded(seed));
    let (private, group) = (ann.direct_room(&fixture.tea).await, ann.group(&fixture.tea, &[]).await);
    ann.ask(&private, "!solitaire daily", "Stock").await;
    let mut play = Play { ann, private, group, flips: 0, rounds: Vec::new() };

    let mut connections = 0;
    for _ in 0..kills {
        // One time in eight, the kill may come during start-up.
        if rng.below(8) > 0 {
            fixture.has_connected(connections + 1).await;
        }
        let life = Duration::from_millis(rng.below(LONGEST_LIFE_MS) as u64);
        let kill = async {
            sleep(life).await;
            fixture.bot.kill();
        };
        let moves = async {
            play.flip().await;
            play.guess().await;
            sleep(life / 2).await;
            play.flip().await;
            play.flip().await;
        };
        tokio::join!(kill, moves);
        connections = fixture.connections();
        fixture.bot.restart();
    }
    // The last board has to have a guess, to be told from the others.
    play.guess().await;
    if play.rounds.last().is_some_and(Vec::is_empty) {
        play.guess().await;
    }
    play.flip().await;
    play.converge().await;
    let (moves, boards) =
        (play.flips + play.rounds.len() + play.rounds.concat().len(), play.count_boards().await);
    println!("seed {seed}: {kills} kills, {moves} moves and {boards} boards, none lost, doubled or repeated");
    fixture.finish();
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn nothing_is_lost_doubled_or_repeated_under_the_default_limits() {
    survive_kills(Fixture::start_limited(&settings()).await).await;
}

/// Without limits, many more of the kills fall between a message and the record of it.
#[tokio::test]
#[ignore = "needs Synapse"]
async fn nothing_is_lost_doubled_or_repeated_without_limits() {
    survive_kills(Fixture::start(&settings()).await).await;
}
