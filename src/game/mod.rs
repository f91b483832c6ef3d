//! What a game's author implements and receives.

mod context;
mod inquiry;
mod manifest;
mod options;

mod score;

use std::{fmt::Display, str::FromStr};

pub(crate) use context::Effects;
pub use context::{Heard, Manner, Setup, Turn, Viewer};
pub use inquiry::Inquiry;
pub use manifest::Manifest;
pub use options::Choice;
pub(crate) use options::Options;

pub use score::{Almanac, Daily, Score};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Load, Refusal, command::Call, view::View};
pub use crate::{adapter::Hearing, rng::Rng};

/// The rules of a game.
///
/// Apart from [`new`](Self::new), nothing here may use I/O, the clock or global randomness: the
/// contexts supply the time and a seeded generator. Moves are played on a copy of the state, so a
/// refusal or a panic changes nothing.
pub trait Game: Sized + Send + Sync + 'static {
    /// The `[games.ID]` table of the config, less `enabled`; `()` for none. Mark it
    /// `#[serde(default)]`. The keys of the serialised default are the ones that the config accepts.
    type Settings: Serialize + DeserializeOwned + Default;
    /// One game in progress, stored as JSON. It should hold its own rules, so that a reload never
    /// alters it, and player ids rather than names.
    type State: Serialize + DeserializeOwned + Send + Sync + 'static;
    /// What a player can do. It travels inside buttons as text, which anyone can forge.
    type Move: Display + FromStr + Send + Sync + 'static;

    /// The game's id, commands and translations.
    fn manifest() -> Manifest;

    /// Builds the game, at start-up and on each reload.
    fn new(settings: Self::Settings, cx: &Load) -> Result<Self, Error>;

    /// The opening state.
    fn start(&self, cx: &mut Setup) -> Result<Self::State, Refusal>;

    /// Makes a move.
    fn play(&self, state: &mut Self::State, mv: Self::Move, cx: &mut Turn) -> Result<Flow, Refusal>;

    /// The board, or the [page](Viewer::page) asked for. Once the game is over, only command, menu and link
    /// buttons are shown, with "Play again" unless one of them starts the game.
    fn view(&self, state: &Self::State, cx: &Viewer) -> View<Self::Move>;

    /// The move that one of the manifest's verbs means. By default, its text parsed as a move.
    fn read(&self, _state: &Self::State, call: &Call, _cx: &Turn) -> Result<Self::Move, Refusal> {
        call.text().parse().map_err(|_| Refusal::new("bad-move"))
    }

    /// Whether chat that is not a command could be a move. This sees every message and must be
    /// quick; when it says no, the message costs no query.
    fn may_overhear(&self, _heard: &Heard) -> bool {
        false
    }

    /// The move that such chat means in this game, or `None` to let it pass in silence.
    fn overhear(&self, _state: &Self::State, _heard: &Heard) -> Option<Self::Move> {
        None
    }

    /// Whether a move means the same on an outdated board, so that fast taps all count.
    fn is_safe(&self, _mv: &Self::Move) -> bool {
        false
    }

    /// Answers `/stop`. By default the starter or a chat admin ends the game. In a game with seats it
    /// is a forfeit instead.
    fn stop(&self, _state: &mut Self::State, cx: &mut Turn) -> Result<Flow, Refusal> {
        if cx.player() == cx.starter() || cx.is_chat_admin() {
            Ok(Flow::OVER)
        } else {
            Err(Refusal::new("not-yours-to-stop"))
        }
    }

    /// Called once when the [deadline](Turn::set_deadline) passes, with the starter as the player or, with
    /// seats, whoever has the turn. A [turn timer](Manifest::turn_time) calls [`forfeit`](Self::forfeit) instead.
    fn time_out(&self, _state: &mut Self::State, _cx: &mut Turn) -> Flow {
        Flow::OVER
    }

    /// Called when a [seated](Manifest::seats) player gives up or runs out of time, with them as the player.
    /// Their seat is already [out](Turn::eliminate), so return [`Flow::OVER`] only to end it for everyone.
    fn forfeit(&self, _state: &mut Self::State, _cx: &mut Turn) -> Flow {
        Flow::CONTINUE
    }

    /// The options that each chat can set, with the defaults that the config gave. Keep those about
    /// rules in the state, so that a change never alters a game in progress.
    fn options(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// The puzzle of a day, for a game that has a [daily](Manifest::daily), in any form that
    /// [`start`](Self::start) can read back. Asked once a day, and stored. By default, a random number.
    fn puzzle(&self, cx: &mut Almanac) -> Result<String, Error> {
        Ok(Rng::seeded(cx.rng().next_u64() ^ cx.day().number().cast_unsigned()).next_u64().to_string())
    }

    /// Answers one of the manifest's [commands](Manifest::command), which need no running game.
    fn answer(&self, _cx: &mut Inquiry) -> Result<View, Refusal> {
        Err(Refusal::new("unknown-command"))
    }

    /// Reads the JSON of a state stored under an earlier [version](Manifest::state_version).
    fn migrate(&self, version: u32, _json: &str) -> Result<Self::State, Error> {
        Err(Error::new(format!("the game cannot read states of version {version}")))
    }
}

/// Whether a game goes on after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flow {
    pub(crate) over: bool,
}

impl Flow {
    /// The game goes on.
    pub const CONTINUE: Self = Self { over: false };
    /// The game has ended, and its board stays in the chat as it is.
    pub const OVER: Self = Self { over: true };
}
