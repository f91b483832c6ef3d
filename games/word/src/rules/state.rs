//! What is stored of a game, and when it accepts a guess.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId, Refusal, game::Score};

use super::{
    hard,
    marks::{Mark, marks},
    word::{LENGTH, Word},
};

/// How many guesses a chat shares.
pub const GUESSES: usize = 6;

/// One game, with the rules that it started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) answer: Word,
    pub(crate) guesses: Vec<Guess>,
    pub(crate) rules: Rules,
    pub(crate) daily: Option<Daily>,
    /// A player who has asked to stop. The game stops when a second player agrees.
    pub(crate) stop_vote: Option<PlayerId>,
    pub(crate) timed_out: bool,
}

/// One row of the board.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Guess {
    pub word: Word,
    pub player: PlayerId,
    at: SystemTime,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub hard: bool,
    /// Whether plain chat in a group can be a guess.
    pub overhear: bool,
    /// The least time between one player's guesses.
    pub pause: Duration,
    /// The least time between any two guesses.
    pub gap: Duration,
    /// How long the game lasts without a guess.
    pub timeout: Duration,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Daily {
    pub day: Day,
    /// The player's streak up to the day before.
    pub streak: u32,
}

impl State {
    /// Adds a guess, unless it is a repeat, breaks hard mode or comes too soon. A right guess must wait too, or
    /// else the wrong ones could be tried for free.
    pub(crate) fn guess(&mut self, word: Word, player: PlayerId, now: SystemTime) -> Result<(), Refusal> {
        if let Some(row) = self.guesses.iter().position(|guess| guess.word == word) {
            return Err(Refusal::new("guess-repeated").with("word", word.to_string()).with("row", row + 1));
        }
        if self.rules.hard {
            self.guesses.iter().rev().try_for_each(|earlier| hard::check(word, earlier.word, self.answer))?;
        }
        let own = self.guesses.iter().rfind(|guess| guess.player == player);
        let waits = [
            (own, self.rules.pause, "guess-too-soon"),
            (self.guesses.last(), self.rules.gap, "guess-in-gap"),
        ];
        for (last, wait, key) in waits {
            // A clock that is set back must not make the wait last until it has caught up.
            let passed = last.and_then(|last| now.duration_since(last.at).ok()).unwrap_or(wait);
            if passed < wait {
                return Err(Refusal::new(key).with("seconds", wait.as_secs() - passed.as_secs()));
            }
        }
        self.guesses.push(Guess { word, player, at: now });
        self.stop_vote.take_if(|voter| *voter == player);
        Ok(())
    }

    pub(crate) fn marks(&self, guess: &Guess) -> [Mark; LENGTH] {
        marks(guess.word, self.answer)
    }

    /// The best mark that a letter has had, unless it has not been tried.
    pub(crate) fn best_mark(&self, letter: char) -> Option<Mark> {
        let marked = self.guesses.iter().flat_map(|it| it.word.letters().into_iter().zip(self.marks(it)));
        marked.filter(|&(it, _)| it == letter).map(|(_, mark)| mark).max()
    }

    pub(crate) fn guesses_left(&self) -> usize {
        GUESSES.saturating_sub(self.guesses.len())
    }

    pub(crate) fn winner(&self) -> Option<PlayerId> {
        self.guesses.last().filter(|guess| guess.word == self.answer).map(|guess| guess.player)
    }

    /// Whether the word is found or the guesses are spent.
    pub(crate) fn is_decided(&self) -> bool {
        self.winner().is_some() || self.guesses_left() == 0
    }

    /// Those who have guessed, in the order of their first guesses.
    pub(crate) fn players(&self) -> Vec<PlayerId> {
        let mut seen = HashSet::new();
        self.guesses.iter().map(|guess| guess.player).filter(|&player| seen.insert(player)).collect()
    }

    /// The author of each guess that helped someone else to find the word. A guess helps if it is the first to have
    /// one of the answer's letters, or to have one in its place.
    pub(crate) fn helpers(&self) -> Vec<PlayerId> {
        let mut found = HashSet::new();
        let is_news = |guess: &&Guess| {
            let known = found.len();
            for (place, (letter, mark)) in guess.word.letters().into_iter().zip(self.marks(guess)).enumerate()
            {
                found.extend((mark != Mark::Absent).then_some((letter, None)));
                found.extend((mark == Mark::InPlace).then_some((letter, Some(place))));
            }
            found.len() > known
        };
        let authors = self.guesses.iter().filter(is_news).map(|guess| guess.player);
        authors.filter(|&author| self.winner().is_some_and(|winner| winner != author)).collect()
    }

    /// As `4/6`, or `X/6` if it is not solved, with `*` for hard mode.
    pub(crate) fn summary(&self) -> String {
        let tries = self.winner().map_or("X".into(), |_| self.guesses.len().to_string());
        format!("{tries}/{GUESSES}{}", if self.rules.hard { "*" } else { "" })
    }

    /// How the game ended for a player. One that someone else solved is no loss.
    pub(crate) fn score(&self, player: PlayerId) -> Score {
        let score = match self.winner() {
            Some(winner) if winner == player => Score::won(player),
            Some(_) => Score::played(player),
            None => Score::lost(player),
        };
        score.tries(self.guesses.len() as u32).summary(self.summary())
    }
}
