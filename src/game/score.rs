//! Results, and daily puzzles.

use super::Rng;
use crate::{Day, PlayerId};

/// How one game, or one round of it, went for one player. Results feed `/stats` and `/top`.
#[derive(Clone, Debug)]
pub struct Score {
    pub(crate) player: PlayerId,
    /// `None` for a game that was neither won nor lost.
    pub(crate) won: Option<bool>,
    pub(crate) tries: Option<u32>,
    pub(crate) hints: u32,
    pub(crate) ranked: bool,
    pub(crate) summary: String,
}

impl Score {
    /// A win, which lengthens the player's streak and counts on leaderboards.
    pub fn won(player: PlayerId) -> Self {
        Self { won: Some(true), ..Self::played(player) }
    }

    /// A loss, which ends the player's streak.
    pub fn lost(player: PlayerId) -> Self {
        Self { won: Some(false), ..Self::played(player) }
    }

    /// A game that the player took part in, which leaves their streak as it is.
    pub fn played(player: PlayerId) -> Self {
        Self { player, won: None, tries: None, hints: 0, ranked: true, summary: String::new() }
    }

    /// How many guesses or moves it took. `/stats` charts this for wins, under the game's translation
    /// `tries`, and a daily puzzle ranks the fewest first.
    #[must_use]
    pub fn tries(mut self, tries: u32) -> Self {
        self.tries = Some(tries);
        self
    }

    /// How many hints were taken.
    #[must_use]
    pub fn hints(mut self, hints: u32) -> Self {
        self.hints = hints;
        self
    }

    /// Whether it counts on leaderboards, as it does unless this says not. It always counts in `/stats`.
    #[must_use]
    pub fn ranked(mut self, ranked: bool) -> Self {
        self.ranked = ranked;
        self
    }

    /// A few characters that spoil nothing and need no translation, such as `4/10`, to stand by the
    /// player's name among a group's daily results.
    #[must_use]
    pub fn summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = summary.into();
        self
    }
}

/// The context of [`Game::puzzle`](super::Game::puzzle).
#[derive(Debug)]
pub struct Almanac {
    pub(crate) day: Day,
    pub(crate) rng: Rng,
}

impl Almanac {
    /// The day that the puzzle is for.
    pub fn day(&self) -> Day {
        self.day
    }

    /// A generator seeded by a stored secret, the same on every day. Shuffle a pool with it and pick by
    /// the day's number, and no puzzle repeats until all have been used.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
}

/// One player's attempt at a daily puzzle.
#[derive(Clone, Debug)]
pub struct Daily {
    pub(crate) day: Day,
    pub(crate) puzzle: String,
    pub(crate) streak: u32,
}

impl Daily {
    /// The puzzle's day.
    pub fn day(&self) -> Day {
        self.day
    }

    /// What [`Game::puzzle`](super::Game::puzzle) returned at the day's first start.
    pub fn puzzle(&self) -> &str {
        &self.puzzle
    }

    /// How many days in a row the player has won, up to yesterday.
    pub fn streak(&self) -> u32 {
        self.streak
    }
}
