//! What a game may know and ask for while it starts.

use std::time::{Duration, SystemTime};

use super::round::Round;
use super::score::Daily;
use super::turn::Turn;
use crate::base::Rng;
use crate::command::Call;
use crate::{Day, Lang, PlayerId, TimeOfDay};

/// The context of [`Game::start`](super::Game::start).
#[derive(Debug)]
pub struct Setup {
    pub(crate) call: Call,
    pub(crate) daily: Option<Daily>,
    pub(crate) turn: Turn,
}

impl Setup {
    pub(crate) fn new(call: Call, turn: Turn) -> Self {
        Self { call, daily: None, turn }
    }

    /// The seated players, in the order of their turns.
    pub fn seats(&self) -> &[PlayerId] {
        &self.turn.seats
    }

    /// The command that started the game, with its argument and flags.
    pub fn call(&self) -> &Call {
        &self.call
    }

    /// The day's puzzle, if that is what is being started.
    pub fn daily(&self) -> Option<&Daily> {
        self.daily.as_ref()
    }

    /// This chat's value of one of the game's [options](super::Game::options); empty for an unknown name.
    pub fn option(&self, name: &str) -> &str {
        self.turn.options.get(name)
    }

    /// Who starts it.
    pub fn player(&self) -> PlayerId {
        self.turn.player
    }

    /// The time.
    pub fn now(&self) -> SystemTime {
        self.turn.now
    }

    /// A freshly seeded generator.
    pub fn rng(&mut self) -> &mut Rng {
        self.turn.rng()
    }

    /// As [`Turn::set_deadline`].
    pub fn set_deadline(&mut self, after: Option<Duration>) {
        self.turn.set_deadline(after);
    }

    /// The date in the bot's time zone.
    pub fn today(&self) -> Day {
        self.turn.today
    }

    /// As [`Turn::time_of_day`].
    pub fn time_of_day(&self) -> TimeOfDay {
        self.turn.time_of_day()
    }

    /// The language of the chat where the game was opened, for what must be the same in every chat, such as words.
    pub fn lang(&self) -> Lang {
        self.turn.lang
    }

    /// Whether the game was opened in a private chat.
    pub fn is_private(&self) -> bool {
        self.turn.private
    }

    /// What this game last asked to [remember](Turn::remember) in the chat where it was opened; at first, nothing.
    pub fn memory(&self) -> &str {
        &self.turn.memory
    }

    /// As [`Turn::remember`].
    pub fn remember(&mut self, memory: impl Into<String>) {
        self.turn.remember(memory);
    }

    /// As [`Turn::await_seats`].
    pub fn await_seats(&mut self, seats: impl IntoIterator<Item = usize>) -> &mut Round {
        self.turn.await_seats(seats)
    }

    /// As [`Turn::post_to`].
    pub fn post_to(&mut self, seat: usize, page: impl Into<String>) {
        self.turn.post_to(seat, page);
    }
}
