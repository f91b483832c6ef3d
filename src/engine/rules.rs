//! A game with its types erased: states are JSON, and moves are text.

use crate::command::Call;
use crate::game::{
    Choice, CommandContext, Flow, Game, Heard, Opening, PuzzleContext, Setup, StopBy, Turn, Viewer,
};
use crate::view::View;
use crate::{Error, Lang, Phrase, Refusal};

/// The most JSON in one state.
const MAX_STATE_BYTES: usize = 256 << 10;

/// A game's state as it is stored.
#[derive(Clone, Debug, Default)]
pub(crate) struct StoredState {
    pub json: String,
    pub version: i64,
}

/// Something that may change a session.
#[derive(Clone, Debug)]
pub(crate) enum Act {
    Read(Call),
    Overhear(Heard),
    /// A move button, and whether its board was up to date.
    Press(String, BoardAge),
    Stop(StopBy),
    TimeOut,
    Forfeit,
    /// Only the engine makes these two.
    Computer,
    EndRound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoardAge {
    Current,
    /// With the revision that it was drawn at, if it had one.
    Outdated(Option<i64>),
}

pub(crate) enum Outcome {
    Played(StoredState, Flow),
    Refused(Refusal),
    /// The button came from an earlier board, and is not safe on this one.
    Outdated,
    /// What was overheard is no move.
    NoMove,
}

/// The part of a game that the engine runs.
pub(crate) trait Play {
    fn start(&self, cx: &mut Setup) -> Result<Result<StoredState, Refusal>, Error>;
    fn act(&self, state: &StoredState, act: &Act, cx: &mut Turn) -> Result<Outcome, Error>;
    fn view(&self, state: &StoredState, cx: &Viewer) -> Result<View<String>, Error>;
    fn opening(&self, cx: &Setup) -> Opening;
    fn options(&self) -> Vec<Choice>;
}

/// All of a game.
pub(crate) trait Rules: Play + Send + Sync {
    fn may_overhear(&self, heard: &Heard) -> bool;
    /// Whether chat is a move, without playing it.
    fn is_move(&self, state: &StoredState, heard: &Heard) -> Result<bool, Error>;
    fn tip(&self, state: &StoredState, heard: &Heard) -> Result<Option<Phrase>, Error>;
    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error>;
    fn reveal(&self, puzzle: &str, lang: Lang) -> Option<Phrase>;
    fn answer(&self, cx: &mut CommandContext) -> Result<View, Refusal>;
}

pub(crate) struct Erased<G> {
    pub game: G,
    pub version: u32,
}

impl<G: Game> Erased<G> {
    fn load(&self, stored: &StoredState) -> Result<G::State, Error> {
        match u32::try_from(stored.version) {
            Ok(version) if version == self.version => serde_json::from_str(&stored.json)
                .map_err(|cause| Error::new(format!("a stored game does not parse: {cause}"))),
            Ok(version) if version < self.version => self.game.migrate(version, &stored.json),
            _ => Err(Error::new(format!("a stored game has version {}; run a newer build", stored.version))),
        }
    }

    pub fn save(&self, state: &G::State) -> Result<StoredState, Error> {
        let json = serde_json::to_string(state)
            .map_err(|cause| Error::new(format!("a game's state cannot be stored: {cause}")))?;
        if json.len() > MAX_STATE_BYTES {
            return Err(Error::new(format!(
                "a game's state has {} bytes, and the limit is {MAX_STATE_BYTES}",
                json.len()
            )));
        }
        Ok(StoredState { json, version: self.version.into() })
    }

    /// Does `act` to a state that has been loaded.
    pub fn apply(&self, state: &mut G::State, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let game = &self.game;
        let flow = match act {
            Act::Read(call) => game.read(state, call, cx).and_then(|mv| game.play(state, mv, cx)),
            Act::Overhear(heard) => {
                match game.overhear(state, &Heard { speaker: Some(cx.player), ..heard.clone() }) {
                    Some(mv) => game.play(state, mv, cx),
                    None => return Ok(Outcome::NoMove),
                }
            }
            Act::Press(mv, age) => match mv.parse() {
                Ok(mv) if *age == BoardAge::Current || game.is_safe(&mv) => game.play(state, mv, cx),
                _ => return Ok(Outcome::Outdated),
            },
            Act::Stop(by) => {
                cx.stop_by = *by;
                game.stop(state, cx)
            }
            Act::Forfeit => Ok(game.forfeit(state, cx)),
            Act::Computer => match game.computer_move(state, cx) {
                Some(mv) => game.play(state, mv, cx),
                None => return Ok(Outcome::NoMove),
            },
            Act::EndRound => Ok(game.end_round(state, cx)),
            Act::TimeOut => Ok(game.time_out(state, cx)),
        };
        match flow {
            Ok(flow) => Ok(Outcome::Played(self.save(state)?, flow)),
            Err(refusal) => Ok(Outcome::Refused(refusal)),
        }
    }
}

impl<G: Game> Play for Erased<G> {
    fn start(&self, cx: &mut Setup) -> Result<Result<StoredState, Refusal>, Error> {
        match self.game.start(cx) {
            Ok(state) => self.save(&state).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn act(&self, stored: &StoredState, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        if matches!(act, Act::Overhear(heard) if !self.game.may_overhear(heard)) {
            return Ok(Outcome::NoMove);
        }
        self.apply(&mut self.load(stored)?, act, cx)
    }

    fn view(&self, state: &StoredState, cx: &Viewer) -> Result<View<String>, Error> {
        Ok(cx.with_legend(self.game.view(&self.load(state)?, cx).erase()))
    }

    fn opening(&self, cx: &Setup) -> Opening {
        self.game.opening(cx)
    }

    fn options(&self) -> Vec<Choice> {
        self.game.options()
    }
}

impl<G: Game> Rules for Erased<G> {
    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error> {
        self.game.puzzle(cx)
    }

    fn reveal(&self, puzzle: &str, lang: Lang) -> Option<Phrase> {
        self.game.reveal(puzzle, lang)
    }

    fn answer(&self, cx: &mut CommandContext) -> Result<View, Refusal> {
        self.game.answer(cx)
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        self.game.may_overhear(heard)
    }

    fn is_move(&self, state: &StoredState, heard: &Heard) -> Result<bool, Error> {
        Ok(self.game.may_overhear(heard) && self.game.overhear(&self.load(state)?, heard).is_some())
    }

    fn tip(&self, state: &StoredState, heard: &Heard) -> Result<Option<Phrase>, Error> {
        Ok(if self.game.may_overhear(heard) { self.game.tip(&self.load(state)?, heard) } else { None })
    }
}
