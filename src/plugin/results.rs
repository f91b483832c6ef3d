//! Players, games and results, as a plug-in is given them.

use crate::view::Button;
use crate::{Day, PlayerId};

/// A player, with the name that this chat knows them by.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Their id. Store this, and never their name.
    pub id: PlayerId,
    /// One line, of at most 32 characters.
    pub name: String,
}

/// One of the bot's games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameSummary {
    /// Its id.
    pub id: &'static str,
    /// Its name, in the language of the call.
    pub title: String,
    /// The name of the command that starts it.
    pub command: &'static str,
    /// Whether it has a daily puzzle.
    pub has_daily: bool,
}

impl GameSummary {
    /// A button that opens today's puzzle.
    pub fn daily_button<M>(&self, label: impl Into<String>) -> Button<M> {
        Button::command(label, format!("{} {}", self.command, crate::game::Manifest::DAILY))
    }
}

/// How one game went for one player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameResult {
    /// Whose it is.
    pub player: Player,
    /// Whether they won.
    pub won: bool,
    /// Whether it counts on leaderboards.
    pub ranked: bool,
    /// How many guesses or moves it took, if the game counts them.
    pub tries: Option<u32>,
    /// A few characters that spoil nothing, such as `4/10`.
    pub summary: String,
}

/// How far a player has got with a daily puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attempt {
    /// They have not begun it.
    NotBegun,
    /// They have begun it, and have no result yet.
    Begun,
    /// They have their result.
    Finished(GameResult),
    /// It is over for them, but there is no result, as after an erasure.
    EndedWithoutResult,
}

/// One player's totals in one game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// How many games they have finished.
    pub played: u32,
    /// How many they have won.
    pub won: u32,
    /// How many they have now won in a row.
    pub streak: u32,
    /// Their longest streak.
    pub best_streak: u32,
}

/// Ordinary games and daily puzzles have separate records.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RecordKind {
    Games,
    Dailies,
}

/// The time that a leaderboard covers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Period {
    /// The week, from Monday, that has this day.
    Week(Day),
    /// The month that has this day.
    Month(Day),
    /// All time.
    AllTime,
}

/// A line of a leaderboard.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leader {
    /// Whose line it is.
    pub player: Player,
    /// How many games they have won.
    pub wins: u32,
}
