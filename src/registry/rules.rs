//! A game with its types erased: states are JSON, and moves are text.

use crate::{
    Error, PlayerId, Refusal,
    command::Call,
    game::{Almanac, Choice, Flow, Game, Heard, Inquiry, Setup, Turn, Viewer},
    store::Stored,
    view::View,
};

/// The most JSON in one state.
pub(crate) const MAX_STATE_BYTES: usize = 256 << 10;

/// Something that may change a session.
#[derive(Clone, Debug)]
pub(crate) enum Act {
    Read(Call),
    Overhear(Heard),
    /// A move button, drawn at this revision.
    Press(String, i64),
    Stop,
    TimeOut,
    Forfeit,
}

pub(crate) enum Outcome {
    Played(Stored, Flow),
    Refused(Refusal),
    /// The button came from an earlier board, and is not safe on this one.
    Outdated,
    /// The chat was no move.
    Passed,
}

pub(crate) trait Rules: Send + Sync {
    fn start(&self, cx: &mut Setup) -> Result<Result<Stored, Refusal>, Error>;
    fn act(&self, state: &Stored, revision: i64, act: &Act, cx: &mut Turn) -> Result<Outcome, Error>;
    fn view(&self, state: &Stored, cx: &Viewer) -> Result<View<String>, Error>;
    fn may_overhear(&self, heard: &Heard) -> bool;
    fn options(&self) -> Vec<Choice>;
    /// The call that began a seated game.
    fn opening(&self, _state: &Stored) -> Call {
        Call::default()
    }
    fn seats(&self, _state: &Stored) -> Vec<PlayerId> {
        Vec::new()
    }
    fn puzzle(&self, cx: &mut Almanac) -> Result<String, Error>;
    fn answer(&self, cx: &mut Inquiry) -> Result<View, Refusal>;
}

pub(super) struct Erased<G> {
    pub game: G,
    pub version: u32,
}

impl<G: Game> Erased<G> {
    fn load(&self, stored: &Stored) -> Result<G::State, Error> {
        match u32::try_from(stored.version) {
            Ok(version) if version == self.version => serde_json::from_str(&stored.json)
                .map_err(|cause| Error::new(format!("a stored game does not parse: {cause}"))),
            Ok(version) if version < self.version => self.game.migrate(version, &stored.json),
            _ => Err(Error::new(format!("a stored game has version {}; run a newer build", stored.version))),
        }
    }

    fn save(&self, state: &G::State) -> Result<Stored, Error> {
        let json = serde_json::to_string(state)
            .map_err(|cause| Error::new(format!("a game's state cannot be stored: {cause}")))?;
        if json.len() > MAX_STATE_BYTES {
            return Err(Error::new(format!(
                "a game's state has {} bytes, and the limit is {MAX_STATE_BYTES}",
                json.len()
            )));
        }
        Ok(Stored { json, version: self.version.into() })
    }
}

impl<G: Game> Rules for Erased<G> {
    fn start(&self, cx: &mut Setup) -> Result<Result<Stored, Refusal>, Error> {
        match self.game.start(cx) {
            Ok(state) => self.save(&state).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    fn act(&self, stored: &Stored, revision: i64, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let (game, mut state) = (&self.game, self.load(stored)?);
        let flow = match act {
            Act::Read(call) => game.read(&state, call, cx).and_then(|mv| game.play(&mut state, mv, cx)),
            Act::Overhear(heard) => match game.overhear(&state, heard) {
                Some(mv) => game.play(&mut state, mv, cx),
                None => return Ok(Outcome::Passed),
            },
            Act::Press(mv, drawn_at) => match mv.parse() {
                Ok(mv) if *drawn_at == revision || game.is_safe(&mv) => game.play(&mut state, mv, cx),
                _ => return Ok(Outcome::Outdated),
            },
            Act::Stop => game.stop(&mut state, cx),
            Act::Forfeit => Ok(game.forfeit(&mut state, cx)),
            Act::TimeOut => Ok(game.time_out(&mut state, cx)),
        };
        match flow {
            Ok(flow) => Ok(Outcome::Played(self.save(&state)?, flow)),
            Err(refusal) => Ok(Outcome::Refused(refusal)),
        }
    }

    fn view(&self, state: &Stored, cx: &Viewer) -> Result<View<String>, Error> {
        Ok(self.game.view(&self.load(state)?, cx).erase())
    }

    fn options(&self) -> Vec<Choice> {
        self.game.options()
    }

    fn puzzle(&self, cx: &mut Almanac) -> Result<String, Error> {
        self.game.puzzle(cx)
    }

    fn answer(&self, cx: &mut Inquiry) -> Result<View, Refusal> {
        self.game.answer(cx)
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.game.may_overhear(heard)))
            .unwrap_or(false)
    }
}
