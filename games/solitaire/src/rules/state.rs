//! One player's game, as it is stored.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId, game::Score};

use crate::rules::{
    advice::Advice, history::History, illegal_move::IllegalMove, start_options::StartOptions, step::Step,
    table::Table, variant::Variant,
};

/// The most hints that a ranked win may ask for, and the most marked steps that it may take.
pub(crate) const RANKED_HINTS: u32 = 3;

/// A game of solitaire.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) owner: PlayerId,
    #[serde(rename = "wish")]
    pub(crate) start_options: StartOptions,
    pub(crate) daily: Option<Daily>,
    /// The number that [`Table::deal`] was given.
    pub(crate) deal: u32,
    pub(crate) history: History,
    #[serde(rename = "guide")]
    pub(crate) advice: Advice,
    /// How many steps and undos there have been.
    pub(crate) actions: u32,
    /// How often Hint has been asked.
    pub(crate) hints: u32,
    /// How many steps were taken while a hint marked them.
    #[serde(default)]
    pub(crate) followed: u32,
    replayed: bool,
    /// Whether a card has ever moved. A player cannot avoid a loss by going back to the start.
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
        start_options: StartOptions,
        deal: u32,
        variant: Variant,
        now: SystemTime,
    ) -> Self {
        let history = History::new(Table::deal(deal, variant));
        let (advice, dealt_at) = (Advice::Silent, unix(now));
        Self {
            owner,
            start_options,
            daily: None,
            deal,
            history,
            advice,
            actions: 0,
            hints: 0,
            followed: 0,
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
    pub(crate) fn act(&mut self, step: Option<Step>, now: SystemTime) -> Result<(), IllegalMove> {
        match step {
            Some(step) => self.history.take(step)?,
            None => self.history.undo()?,
        }
        self.touched |= self.history.moves() > 0;
        self.followed = self.followed.saturating_add((step.is_some() && step == self.advice.marked()).into());
        self.advice.follow(step, self.history.table());
        self.actions = self.actions.saturating_add(1);
        self.seconds = unix(now).saturating_sub(self.dealt_at);
        Ok(())
    }

    /// A hint that is already showing is not counted again.
    pub(crate) fn hint(&mut self) {
        if self.advice.marked().is_none()
            && !matches!(self.advice, Advice::Lost { asked: true } | Advice::Unknown)
        {
            self.advice = Advice::hint(self.table());
            self.hints = self.hints.saturating_add(1);
        }
    }

    /// Goes back to the deal. The hints that were taken still count.
    pub(crate) fn replay(&mut self, now: SystemTime) {
        let fresh = Self::deal(self.owner, self.start_options, self.deal, self.table().variant(), now);
        *self = Self {
            daily: self.daily,
            hints: self.hints,
            followed: self.followed,
            touched: self.touched,
            replayed: self.replayed || self.actions > 0,
            ..fresh
        };
    }

    /// Whether giving up would record a loss, so that the player must be asked first.
    pub(crate) fn has_stake(&self) -> bool {
        self.touched || self.daily.is_some()
    }

    /// Whether a win would count on leaderboards. A deal chosen by number does not, because the player may
    /// have memorised it.
    pub(crate) fn is_ranked(&self) -> bool {
        let is_own_work = match self.daily {
            Some(_) => self.hints == 0 && !self.replayed,
            None => self.hints.max(self.followed) <= RANKED_HINTS,
        };
        is_own_work && self.start_options.number.is_none()
    }

    /// The result, if the game were to end here. One that was never begun has none, unless it is the daily.
    pub(crate) fn score(&self) -> Option<Score> {
        let score = if self.table().is_won() { Score::won(self.owner) } else { Score::lost(self.owner) };
        let tries = if self.daily.is_some() { self.actions } else { self.history.moves() };
        let summary = format!("👆{tries}{}", self.hints_mark());
        self.has_stake()
            .then(|| score.tries(tries).hints(self.hints).summary(summary).ranked(self.is_ranked()))
    }

    /// As ` 💡2` for two hints; empty for none.
    pub(crate) fn hints_mark(&self) -> String {
        if self.hints > 0 { format!(" 💡{}", self.hints) } else { String::new() }
    }
}

fn unix(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
}
