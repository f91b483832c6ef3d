//! The hunt for one idiom: its guesses and its hints.

use serde::{Deserialize, Serialize};
use teahouse::{PlayerId, Refusal};

use crate::{hint::Hints, word::Word};

/// How many guesses a chat shares.
pub const GUESSES: usize = 10;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guess {
    pub word: Word,
    pub player: PlayerId,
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

    /// Adds a guess, unless it has been made before.
    pub fn guess(&mut self, mut word: Word, player: PlayerId) -> Result<(), Refusal> {
        if let Some(row) = self.guesses.iter().position(|guess| guess.word.key() == word.key()) {
            return Err(Refusal::new("guess-repeated").with("row", row + 1));
        }
        // A character in place takes the answer's reading and form, so that a solid tile never lies.
        for (tile, right) in word.0.iter_mut().zip(&self.answer.0) {
            if tile.simplified == right.simplified {
                tile.clone_from(right);
            }
        }
        self.hints.note(&word, &self.answer);
        self.guesses.push(Guess { word, player });
        Ok(())
    }

    /// Takes a hint, if there is one to give.
    pub fn hint(&mut self) -> Result<(), Refusal> {
        self.hints.take(self.guesses.len())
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

    /// The row of the player's first guess, if they have made one.
    pub fn first_row(&self, player: PlayerId) -> Option<usize> {
        self.guesses.iter().position(|guess| guess.player == player)
    }
}
