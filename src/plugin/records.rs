//! What a plug-in can read about games and players.

use std::sync::Arc;

use super::backend::Backend;
use super::results::{Attempt, GameResult, GameSummary, Leader, Period, Record, RecordKind};
use crate::{Day, Error, PlayerId};

/// Read access to records and leaderboards, as one chat sees them. Games are named by their ids.
#[derive(Clone)]
pub struct Records(pub(crate) Arc<dyn Backend>);

impl Records {
    /// The games that are switched on in this chat.
    pub fn games(&self) -> Vec<GameSummary> {
        self.0.games()
    }

    /// A player's record in a game's ordinary games, with those of any accounts that they have linked.
    pub async fn record(&self, player: PlayerId, game: &str) -> Result<Record, Error> {
        self.0.record(player, game, RecordKind::Games).await
    }

    /// The same for the game's daily puzzles. The streak counts up to today if they have won today's.
    pub async fn daily_record(&self, player: PlayerId, game: &str) -> Result<Record, Error> {
        self.0.record(player, game, RecordKind::Dailies).await
    }

    /// The ten players with the most wins in this chat. A week's or a month's are kept until the next one ends.
    pub async fn leaders(&self, game: &str, period: Period) -> Result<Vec<Leader>, Error> {
        self.0.leaders(game, period).await
    }

    /// How far a player has got with a day's puzzle.
    pub async fn attempt(&self, player: PlayerId, game: &str, day: Day) -> Result<Attempt, Error> {
        self.0.attempt(player, game, day).await
    }

    /// How this chat's players did at a day's puzzle, wherever they played it: the best first, and 1,000 at most.
    pub async fn daily_results(&self, game: &str, day: Day) -> Result<Vec<GameResult>, Error> {
        self.0.daily_results(game, day).await
    }

    /// The answer to a past day's puzzle, if anyone played it and the game [gives one](crate::game::Game::reveal).
    pub async fn daily_answer(&self, game: &str, day: Day) -> Result<Option<String>, Error> {
        self.0.daily_answer(game, day).await
    }
}
