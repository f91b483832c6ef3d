//! Rounds, and how a game with seats opens.

use std::time::Duration;

/// A stretch of a game in which it waits for some seats. [`Turn::await_seats`](super::Turn::await_seats) opens one.
///
/// Each of those seats makes one move, in any order. A button counts for the whole of the round that it was drawn
/// in, and never in a later one. When all have moved or the time is up,
/// [`Game::end_round`](super::Game::end_round) is called.
#[derive(Clone, Debug, Default)]
pub struct Round {
    pub(crate) seats: Vec<usize>,
    pub(crate) time: Option<Duration>,
    pub(crate) reminder: Option<Duration>,
    pub(crate) is_secret: bool,
    pub(crate) is_changeable: bool,
    pub(crate) is_public: bool,
    pub(crate) lasts_full_time: bool,
    pub(crate) pings: bool,
}

impl Round {
    /// Ends the round after this long. Otherwise it has the manifest's [turn time](super::Manifest::turn_time).
    pub fn within(&mut self, time: Duration) -> &mut Self {
        self.time = Some(time);
        self
    }

    /// Pings those who have not moved when only this much time is left.
    pub fn remind(&mut self, time_left: Duration) -> &mut Self {
        self.reminder = Some(time_left);
        self
    }

    /// Pings the awaited players when the round opens.
    pub fn ping(&mut self) -> &mut Self {
        self.pings = true;
        self
    }

    /// Hides who is awaited. No board names them, they are pinged only in private, and a move leaves a group's
    /// board untouched unless the game draws it differently.
    pub fn secret(&mut self) -> &mut Self {
        self.is_secret = true;
        self
    }

    /// Says that players may see one another's moves. Without buttons, a move is typed for the whole group to read, so
    /// a round that waits for several seats is otherwise played from their private chats.
    pub fn public(&mut self) -> &mut Self {
        self.is_public = true;
        self
    }

    /// Lets a seat move again until the round ends, as when a vote can be changed.
    pub fn changeable(&mut self) -> &mut Self {
        self.is_changeable = true;
        self
    }

    /// Has the round last its whole time even if all have moved, so that its length gives nothing away.
    pub fn full_time(&mut self) -> &mut Self {
        self.lasts_full_time = true;
        self
    }
}

/// How one game of a manifest with [seats](super::Manifest::seats) begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opening {
    /// With a lobby.
    #[default]
    Lobby,
    /// At once, with the starter in the first seat and this many [computers](super::Manifest::computers). A game
    /// with [private posts](super::Manifest::private_posts) still opens a lobby, with those computers in it.
    Computers(usize),
    /// At once and without seats, so that anyone in the chat may move.
    NoSeats,
}
