//! Results, and daily puzzles.

use crate::base::Rng;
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
    pub(crate) place: Option<u32>,
    pub(crate) points: Option<u32>,
    pub(crate) team: Option<&'static str>,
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
        let (won, tries, summary, place, points, team) = Default::default();
        Self { player, won, tries, hints: 0, ranked: true, summary, place, points, team }
    }

    /// How many guesses or moves it took. `/stats` charts this for wins, under the game's translation
    /// `tries`, and a daily puzzle ranks the fewest first.
    #[must_use]
    pub fn tries(mut self, tries: u32) -> Self {
        self.tries = Some(tries);
        self
    }

    /// The player's place, from 1. `/stats` and `/top` show their average.
    #[must_use]
    pub fn place(mut self, place: u32) -> Self {
        self.place = Some(place.max(1));
        self
    }

    /// The points that the player scored. `/stats` shows their total and their best, and `/top` the total.
    #[must_use]
    pub fn points(mut self, points: u32) -> Self {
        self.points = Some(points);
        self
    }

    /// The player's side. `/stats` counts their wins on each, under the translation `team-NAME`. Names are stored.
    #[must_use]
    pub fn team(mut self, name: &'static str) -> Self {
        self.team = Some(name);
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

/// Something besides a win that a player has achieved, for one of the game's own
/// [leaderboards](super::Manifest::leaderboard).
#[derive(Clone, Debug)]
pub struct Credit {
    pub(crate) player: PlayerId,
    pub(crate) leaderboard: &'static str,
    pub(crate) value: u32,
    pub(crate) is_best: bool,
}

impl Credit {
    pub(crate) const WINS: &str = "wins";

    /// Adds to the player's total.
    pub fn add(player: PlayerId, leaderboard: &'static str, count: u32) -> Self {
        Self { player, leaderboard, value: count, is_best: false }
    }

    /// Becomes the player's best, if it is higher.
    pub fn best(player: PlayerId, leaderboard: &'static str, value: u32) -> Self {
        Self { player, leaderboard, value, is_best: true }
    }
}

/// The context of [`Game::puzzle`](super::Game::puzzle). `Almanac` is another name for it.
#[derive(Debug)]
pub struct PuzzleContext {
    pub(crate) day: Day,
    pub(crate) rng: Rng,
}

impl PuzzleContext {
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
