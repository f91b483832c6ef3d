//! The hunt for one idiom: its guesses and its hints.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use teahouse::{PlayerId, Refusal, game::Score};

use crate::{hint::Hints, word::Word};

/// How many guesses a chat shares.
pub const GUESSES: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guess {
    pub word: Word,
    pub player: PlayerId,
    /// In seconds since 1970.
    at: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub answer: Word,
    pub guesses: Vec<Guess>,
    pub hints: Hints,
}

impl Round {
    pub fn new(answer: Word) -> Self {
        Self { answer, guesses: Vec::new(), hints: Hints::default() }
    }

    /// Adds a guess, unless it has been made before or comes within `pause` of the player's last.
    pub fn guess(
        &mut self,
        mut word: Word,
        player: PlayerId,
        now: SystemTime,
        pause: Duration,
    ) -> Result<(), Refusal> {
        if let Some(row) = self.guesses.iter().position(|guess| guess.word.key() == word.key()) {
            return Err(Refusal::new("guess-repeated").with("row", row + 1));
        }
        let at = now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        let last = self.guesses.iter().rfind(|guess| guess.player == player);
        let wait = last.map_or(0, |last| pause.as_secs().saturating_sub(at.saturating_sub(last.at)));
        if wait > 0 {
            return Err(Refusal::new("guess-too-soon").with("seconds", wait));
        }
        // A character in place takes the answer's reading and form, so that a solid tile never lies.
        for (tile, right) in word.0.iter_mut().zip(&self.answer.0) {
            if tile.simplified == right.simplified {
                tile.clone_from(right);
            }
        }
        self.hints.note(&word, &self.answer);
        self.guesses.push(Guess { word, player, at });
        Ok(())
    }

    /// Takes a hint, if there is one to give.
    pub fn hint(&mut self, generous: bool) -> Result<(), Refusal> {
        self.hints.take(self.guesses.len(), generous)
    }

    pub fn guesses_left(&self) -> usize {
        GUESSES.saturating_sub(self.guesses.len())
    }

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

/// Each player once, in the order in which they first come.
pub fn distinct(players: impl Iterator<Item = PlayerId>) -> Vec<PlayerId> {
    let mut seen = std::collections::HashSet::new();
    players.filter(|&player| seen.insert(player)).collect()
}
