//! What a game's author implements and receives.

mod command_context;
mod heard;
mod manifest;
mod options;
mod round;
mod score;
mod secret_text;
mod setup;
mod turn;
mod viewer;

use std::fmt::Display;
use std::str::FromStr;

pub use command_context::{CommandContext, CommandContext as Inquiry};
pub use heard::{Heard, Manner};
pub use manifest::Manifest;
pub use options::Choice;
pub use round::{Opening, Round};
pub use score::{Credit, Daily, PuzzleContext, PuzzleContext as Almanac, Score};
pub use secret_text::SecretText;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use setup::Setup;
pub use turn::Turn;
pub use viewer::Viewer;

pub use crate::adapter::Hearing;
pub use crate::base::Rng;

use crate::command::Call;
use crate::view::View;
use crate::{Error, Lang, Load, Phrase, Refusal};

pub(crate) use options::Options;
pub(crate) use turn::{Effects, MoveKind, Ping, StopBy};

/// The rules of a game.
///
/// Apart from [`new`](Self::new), nothing here may use I/O, the clock or global randomness: the
/// contexts supply the time and a seeded generator. Moves are played on a copy of the state, so a
/// refusal or a panic changes nothing. Each call has ten seconds to return.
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
    /// buttons are shown, with "Play again" unless one of them starts the game. That button repeats the command
    /// that started this game, in all its chats.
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

    /// Why [`overhear`](Self::overhear) let some group chat pass, if players may have expected it to count.
    /// Each chat is told the phrase with this key only once.
    fn tip(&self, _state: &Self::State, _heard: &Heard) -> Option<Phrase> {
        None
    }

    /// Whether a move means the same on an outdated board, so that fast taps all count.
    fn is_safe(&self, _mv: &Self::Move) -> bool {
        false
    }

    /// Answers `/stop`. By default the starter or a chat admin ends the game. In a game with seats it
    /// is a forfeit instead. If it would end a daily puzzle, the framework asks the player first.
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

    /// Called when a [`Round`] ends, because every awaited seat has moved or is out, or because its time is up.
    /// [`Turn::awaited`] has the seats that did not move. Open the next round here; otherwise the seats take turns.
    /// By default, a round that anyone has missed is a [time-out](Self::time_out).
    fn end_round(&self, state: &mut Self::State, cx: &mut Turn) -> Flow {
        if cx.awaited().is_empty() { Flow::CONTINUE } else { self.time_out(state, cx) }
    }

    /// The move of a [computer](Manifest::computers) whose seat, [`Turn::seat`], is awaited or has the turn. It
    /// comes about a second later. With `None`, or a move that is refused, the computer forfeits.
    fn computer_move(&self, _state: &Self::State, _cx: &mut Turn) -> Option<Self::Move> {
        None
    }

    /// How a game with [seats](Manifest::seats) begins when it is started like this.
    fn opening(&self, _cx: &Setup) -> Opening {
        Opening::Lobby
    }

    /// Texts that are secret in this state, each with the seats that may see it. Only `testing::conform` asks, and
    /// it fails if anyone else is shown one.
    fn secrets(&self, _state: &Self::State) -> Vec<SecretText> {
        Vec::new()
    }

    /// The options that each chat can set, with the defaults that the config gave. Keep those about
    /// rules in the state, so that a change never alters a game in progress.
    fn options(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// The puzzle of a day, for a game that has a [daily](Manifest::daily), in any form that
    /// [`start`](Self::start) can read back. Asked once a day, and stored. By default, a random number.
    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error> {
        Ok(Rng::seeded(cx.rng().next_u64() ^ cx.day().number().cast_unsigned()).next_u64().to_string())
    }

    /// The answer to a past day's [puzzle](Self::puzzle), for a plug-in to announce.
    fn reveal(&self, _puzzle: &str, _lang: Lang) -> Option<Phrase> {
        None
    }

    /// Answers one of the manifest's [commands](Manifest::command), which need no running game.
    fn answer(&self, _cx: &mut CommandContext) -> Result<View, Refusal> {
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
