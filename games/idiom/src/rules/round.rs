//! One round: the guesses and hints for one idiom.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use teahouse::{PlayerId, Refusal, game::Score};
use teahouse_dictionary::Word;

use super::chat_rules::ChatRules;
use crate::rules::{hint::Hints, score::Part};

/// How many guesses a chat shares.
pub const GUESSES: usize = 10;
/// How long after a move players may still act on the board as it was. A busy group's board is up to 4 s late.
const BOARD_DELAY: Duration = Duration::from_secs(5);

/// One row of the board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guess {
    pub word: Word,
    pub player: PlayerId,
    /// In seconds since 1970.
    at: u64,
}

/// One idiom to find, with the guesses and hints so far.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub answer: Word,
    pub guesses: Vec<Guess>,
    pub hints: Hints,
    /// Who took each hint. The first release did not store this.
    #[serde(default)]
    pub hint_takers: Vec<PlayerId>,
    #[serde(default)]
    guessed_at: Option<SystemTime>,
    /// When the last hint was taken, until its taker guesses.
    #[serde(default)]
    hinted_at: Option<SystemTime>,
}

impl Round {
    pub fn new(answer: Word) -> Self {
        let (guesses, hints, hint_takers) = Default::default();
        Self { answer, guesses, hints, hint_takers, guessed_at: None, hinted_at: None }
    }

    /// Adds a guess, unless it has been made before or comes too soon. A right guess must wait too, or
    /// else the wrong ones could be tried for free.
    pub fn guess(
        &mut self,
        mut word: Word,
        player: PlayerId,
        now: SystemTime,
        rules: &ChatRules,
    ) -> Result<(), Refusal> {
        if let Some(row) = self.guesses.iter().position(|guess| guess.word.key() == word.key()) {
            return Err(Refusal::new("guess-repeated").with("row", row + 1));
        }
        let at = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        let last = self.guesses.iter().rfind(|guess| guess.player == player);
        let wait = last.map_or(0, |last| rules.pause.as_secs().saturating_sub(at.saturating_sub(last.at)));
        if wait > 0 {
            return Err(Refusal::new("guess-too-soon").with("seconds", wait));
        }
        if let Some(seconds) = seconds_left(self.guessed_at, rules.gap, now) {
            return Err(Refusal::new("guess-in-gap").with("seconds", seconds));
        }
        // A character in the right place takes the answer's reading and form, so that all the parts of its
        // tile are right.
        for (tile, right) in word.0.iter_mut().zip(&self.answer.0) {
            if tile.simplified == right.simplified {
                tile.clone_from(right);
            }
        }
        self.hints.add_guess(&word, &self.answer);
        self.guesses.push(Guess { word, player, at });
        self.guessed_at = Some(now);
        self.hinted_at.take_if(|_| self.hint_takers.last() == Some(&player));
        Ok(())
    }

    /// Notes who has just taken a hint.
    pub fn record_hint(&mut self, player: PlayerId, now: SystemTime) {
        self.hint_takers.push(player);
        self.hinted_at = Some(now);
    }

    /// Refuses a press of Hint that was probably meant for the hint that has just been given.
    pub fn check_hint_is_seen(&self, now: SystemTime) -> Result<(), Refusal> {
        let wait = seconds_left(self.hinted_at, BOARD_DELAY, now);
        wait.map_or(Ok(()), |seconds| Err(Refusal::new("hint-just-given").with("seconds", seconds)))
    }

    /// Whether `player` may not know yet that this round has been solved. One who played it alone does.
    pub fn may_seem_open(&self, player: PlayerId, now: SystemTime) -> bool {
        self.players() != [player] && seconds_left(self.guessed_at, BOARD_DELAY, now).is_some()
    }

    pub fn guesses_left(&self) -> usize {
        GUESSES.saturating_sub(self.guesses.len())
    }

    /// The player who found the idiom, if anyone has.
    pub fn winner(&self) -> Option<PlayerId> {
        self.guesses.last().filter(|guess| guess.word.key() == self.answer.key()).map(|guess| guess.player)
    }

    /// Whether the idiom is found or the guesses are spent.
    pub fn is_decided(&self) -> bool {
        self.winner().is_some() || self.guesses_left() == 0
    }

    /// Those who have guessed, in the order of their first guesses.
    pub fn players(&self) -> Vec<PlayerId> {
        distinct(self.guesses.iter().map(|guess| guess.player))
    }

    /// The author of each guess that helped someone else to find the idiom. A guess helps if it is the first to have
    /// one of the answer's characters, or to have an initial or a final in its place.
    pub fn helpers(&self) -> Vec<PlayerId> {
        let mut found = HashSet::new();
        let is_news = |guess: &&Guess| {
            let known = found.len();
            for (place, right) in self.answer.0.iter().enumerate() {
                let has_character = guess.word.0.iter().any(|tile| Part::Character.matches(tile, right));
                let sounds = [Part::Initial, Part::Final]
                    .into_iter()
                    .filter(|part| part.matches(&guess.word.0[place], right));
                found.extend(
                    sounds.chain(has_character.then_some(Part::Character)).map(|part| (place, part as usize)),
                );
            }
            found.len() > known
        };
        let authors = self.guesses.iter().filter(is_news).map(|guess| guess.player);
        authors.filter(|&author| self.winner().is_some_and(|winner| winner != author)).collect()
    }

    /// As `4/10`, or `X/10` if it is not solved, with `💡2` for two hints.
    pub fn summary(&self) -> String {
        let tries = self.winner().map_or("X".into(), |_| self.guesses.len().to_string());
        let hints =
            if self.hints.taken() > 0 { format!(" 💡{}", self.hints.taken()) } else { String::new() };
        format!("{tries}/{GUESSES}{hints}")
    }

    /// How the round ended for a player. One that someone else solved is no loss.
    pub fn score(&self, player: PlayerId) -> Score {
        let score = match self.winner() {
            Some(winner) if winner == player => Score::won(player),
            Some(_) => Score::played(player),
            None => Score::lost(player),
        };
        score.tries(self.guesses.len() as u32).hints(self.hints.taken() as u32).summary(self.summary())
    }
}

/// What is left of a wait that began at `start`, in seconds and rounded up.
fn seconds_left(start: Option<SystemTime>, wait: Duration, now: SystemTime) -> Option<u64> {
    // A clock that is set back must not make the wait last until it has caught up.
    let passed = now.duration_since(start?).unwrap_or_else(|behind| behind.duration());
    let left = wait.saturating_sub(passed);
    (!left.is_zero()).then(|| left.as_secs() + u64::from(left.subsec_nanos() > 0))
}

/// Each player once, in the order in which they first come.
pub fn distinct(players: impl Iterator<Item = PlayerId>) -> Vec<PlayerId> {
    let mut seen = HashSet::new();
    players.filter(|&player| seen.insert(player)).collect()
}
