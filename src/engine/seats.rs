//! Who sits where in a game with seats, and whose turn it is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::round::OpenRound;
use super::rules::StoredState;
use crate::base::Millis;
use crate::command::Call;
use crate::game::{Choice, Manifest, Options};
use crate::{Error, PlayerId};

/// The moves of the framework's own buttons. A game's moves have [`GAME_MOVE`] in front.
pub(crate) const JOIN: &str = "join";
pub(super) const LEAVE: &str = "leave";
pub(crate) const START: &str = "start";
pub(crate) const ADD_COMPUTER: &str = "computer";
pub(super) const REMOVE_COMPUTER: &str = "no-computer";
/// The option's place among the lobby's options follows.
pub(super) const OPTION: &str = "option ";
pub(super) const FORFEIT: &str = "forfeit";
pub(super) const GAME_MOVE: char = '.';

/// A seated session's stored state.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Seating {
    pub players: Vec<PlayerId>,
    /// The seat whose turn it is.
    pub turn: usize,
    /// The seats that play no more, and those among them that forfeited.
    pub out: Vec<usize>,
    pub forfeited: Vec<usize>,
    /// For a rematch: the players who are expected back, in their new order.
    pub awaited: Vec<PlayerId>,
    /// The start command's name, argument and flags, for the start and any rematch.
    pub call: (String, String, Vec<String>),
    /// The game's own state, once it has started.
    pub game: Option<String>,
    /// Whether this game was opened without seats, so that only `game` matters.
    pub is_seatless: bool,
    pub round: Option<OpenRound>,
    /// The game's own deadline. The session's is `wakes_at`, which a reminder or a computer's move can bring forward.
    pub deadline: Option<Millis>,
    pub wakes_at: Option<Millis>,
    /// The players who can get no further result.
    pub scored: Vec<PlayerId>,
    /// The lobby's options, and the language and kind of the chat that opened it.
    pub options: BTreeMap<String, String>,
    pub lang: Option<String>,
    pub is_private: bool,
}

impl Seating {
    pub fn load(stored: &StoredState) -> Result<Self, Error> {
        serde_json::from_str(&stored.json)
            .map_err(|cause| Error::new(format!("stored seats do not parse: {cause}")))
    }

    pub fn save(&self, version: i64) -> Result<StoredState, Error> {
        Ok(StoredState { json: serde_json::to_string(self).map_err(Error::new)?, version })
    }

    pub fn start_call(&self) -> Call {
        let (name, text, flags) = self.call.clone();
        Call { name, text, flags, ..Call::default() }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|&seated| seated == player).filter(|seat| !self.out.contains(seat))
    }

    /// Whether a seat may move now.
    pub fn may_move(&self, seat: usize) -> bool {
        self.round.as_ref().map_or(seat == self.turn, |round| round.admits(seat))
    }

    pub fn has_computers(&self) -> bool {
        self.players.iter().any(|player| player.is_computer())
    }

    pub fn computers(&self) -> usize {
        self.players.iter().filter(|player| player.is_computer()).count()
    }

    /// The seat of a computer that is to move.
    pub fn waiting_computer(&self) -> Option<usize> {
        let awaited = self.round.as_ref().map_or(std::slice::from_ref(&self.turn), |round| &round.awaited);
        awaited
            .iter()
            .copied()
            .find(|&seat| self.players.get(seat).is_some_and(|player| player.is_computer()))
    }

    /// Puts the lobby's options in place of a chat's.
    pub fn apply_options(&self, choices: impl FnOnce() -> Vec<Choice>, options: &mut Options) {
        for choice in if self.options.is_empty() { Vec::new() } else { choices() } {
            let chosen = self.options.get(choice.name).and_then(|value| choice.find(value));
            let option = options.0.iter_mut().find(|(name, _)| *name == choice.name);
            if let (Some(chosen), Some((_, value))) = (chosen, option) {
                *value = chosen;
            }
        }
    }

    /// The seats still playing, in the order of their turns from `seat`.
    pub fn playing_from(&self, seat: usize) -> impl Iterator<Item = usize> {
        let count = self.players.len();
        (0..count).map(move |step| (seat % count + step) % count).filter(|seat| !self.out.contains(seat))
    }
}

/// The fewest and the most players of a game.
pub(super) fn seat_limits(manifest: &Manifest) -> (usize, usize) {
    manifest.seats.clone().map_or((0, 0), |seats| seats.into_inner())
}
