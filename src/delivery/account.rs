//! The budget that all the chats of one account share. Chats that must wait for it take turns.

use super::budget::{Budget, Priority, Request};
use crate::adapter::Limit;
use crate::base::{Millis, SECOND};

/// A chat loses its place if it has not come for its turn this long after it was due.
const PLACE_KEPT: Millis = 2 * SECOND;

/// Times are by the steady clock.
pub(super) struct AccountBudget {
    pub budget: Budget,
    /// The platform has asked for no requests until then.
    pub paused_until: Millis,
    /// The ids of the chats that wait, in order, each with the time until which it keeps its place.
    waiting: Vec<(String, Millis)>,
}

impl AccountBudget {
    pub fn new(limit: Limit) -> Self {
        Self { budget: Budget::new(limit, Request::Send), paused_until: 0, waiting: Vec::new() }
    }

    /// How long until the account has room for any request.
    pub fn until_room(&self, now: Millis) -> Millis {
        self.budget.wait(Priority::Board, 0, now).max(self.paused_until - now)
    }

    /// How long a request must wait behind the chats that came first, and behind `ahead` others of its own chat.
    pub fn wait(&mut self, chat: &str, priority: Priority, ahead: usize, now: Millis) -> Millis {
        self.waiting.retain(|(_, until)| *until > now);
        let chats = self.waiting.iter().take_while(|(other, _)| other != chat).count();
        self.budget.wait(priority, ahead + chats, now).max(self.paused_until - now)
    }

    /// Takes or keeps a chat's place, for a request that it will make at about this time.
    pub fn take_place(&mut self, chat: &str, at: Millis) {
        match self.waiting.iter_mut().find(|(other, _)| other == chat) {
            Some((_, until)) => *until = (at + PLACE_KEPT).max(*until),
            None => self.waiting.push((chat.into(), at + PLACE_KEPT)),
        }
    }

    pub fn leave_place(&mut self, chat: &str) {
        self.waiting.retain(|(other, _)| other != chat);
    }
}
