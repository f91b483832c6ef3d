//! One player's game, as it is stored.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId, game::Score};

use crate::{
    foul::Foul,
    guide::Guide,
    history::History,
    step::Step,
    table::{Table, Variant},
    wish::Wish,
};

/// A game of solitaire.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) owner: PlayerId,
    pub(crate) wish: Wish,
    pub(crate) daily: Option<Daily>,
    /// The number that [`Table::deal`] was given.
    pub(crate) deal: u32,
    pub(crate) history: History,
    pub(crate) guide: Guide,
    /// Every step and undo.
    pub(crate) actions: u32,
    /// How often Hint has been asked.
    pub(crate) hints: u32,
    replayed: bool,
    /// Whether a card has ever moved, so that going back to the start is no way round a loss.
    touched: bool,
    /// The time of the deal, in Unix seconds.
    dealt_at: u64,
    /// Seconds from the deal to the last step.
    pub(crate) seconds: u64,
}

/// What is known of a daily deal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Daily {
    pub day: Day,
    /// The number of the day before's deal.
    pub yesterday: u32,
    /// Whether its day is over, so that its own number may be shown.
    pub is_past: bool,
}

impl State {
    pub(crate) fn deal(
        owner: PlayerId,
        wish: Wish,
        (deal, variant): (u32, Variant),
        now: SystemTime,
    ) -> Self {
        let history = History::new(Table::deal(deal, variant));
        let (guide, dealt_at) = (Guide::Silent, unix(now));
        Self {
            owner,
            wish,
            daily: None,
            deal,
            history,
            guide,
            actions: 0,
            hints: 0,
            replayed: false,
            touched: false,
            dealt_at,
            seconds: 0,
        }
    }

    pub(crate) fn table(&self) -> &Table {
        self.history.table()
    }

    /// Takes a step or, with `None`, takes one back.
    pub(crate) fn act(&mut self, step: Option<Step>, now: SystemTime) -> Result<(), Foul> {
        match step {
            Some(step) => self.history.take(step)?,
            None => self.history.undo()?,
        }
        self.touched |= self.is_begun();
        self.guide.follow(step, self.history.table());
        self.actions = self.actions.saturating_add(1);
        self.seconds = unix(now).saturating_sub(self.dealt_at);
        Ok(())
    }

    pub(crate) fn hint(&mut self) {
        if self.guide.marked().is_none() {
            self.guide = Guide::hint(self.table());
            self.hints = self.hints.saturating_add(1);
        }
    }

    /// Goes back to the deal. The hints that were taken still count.
    pub(crate) fn replay(&mut self, now: SystemTime) {
        let fresh = Self::deal(self.owner, self.wish, (self.deal, self.table().variant()), now);
        *self = Self {
            daily: self.daily,
            hints: self.hints,
            touched: self.touched,
            replayed: self.replayed || self.actions > 0,
            ..fresh
        };
    }

    /// Whether throwing this game away would lose any work.
    pub(crate) fn is_begun(&self) -> bool {
        self.history.moves() > 0
    }

    /// Whether a win would count on leaderboards. A deal chosen by number may be one learnt by heart.
    pub(crate) fn is_ranked(&self) -> bool {
        self.wish.number.is_none() && (self.daily.is_none() || (self.hints == 0 && !self.replayed))
    }

    /// The result, if the game were to end here. One that was never begun has none, unless it is the daily.
    pub(crate) fn score(&self) -> Option<Score> {
        let score = if self.table().is_won() { Score::won(self.owner) } else { Score::lost(self.owner) };
        let tries = if self.daily.is_some() { self.actions } else { self.history.moves() };
        (self.touched || self.daily.is_some())
            .then(|| score.tries(tries).hints(self.hints).ranked(self.is_ranked()))
    }
}

fn unix(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
