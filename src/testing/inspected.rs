//! A game's rules, with the checks that need its own types.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::inspect;
use crate::engine::{Act, Erased, Outcome, Play, StoredState};
use crate::game::{Choice, Game, Manifest, Opening, Setup, Turn, Viewer};
use crate::view::{Action, View};
use crate::{Error, Refusal};

pub(super) struct Inspected<'a, G: Game> {
    rules: &'a Erased<G>,
    manifest: &'a Manifest,
    secrets: &'a Cell<Secrets>,
    /// The moves of the buttons that were drawn, by their text.
    moves: RefCell<HashMap<String, G::Move>>,
    /// States that must look like the stored one, each with the fault if it does not.
    expected: RefCell<Vec<(G::State, String)>>,
}

/// How far a trial has got with a game's secrets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Secrets {
    None,
    Declared,
    ShownToOwner,
}

const CHANGED_BY_STORING: &str = "a state looks different after being stored";

impl<'a, G: Game> Inspected<'a, G> {
    pub fn new(rules: &'a Erased<G>, manifest: &'a Manifest, secrets: &'a Cell<Secrets>) -> Self {
        Self { rules, manifest, secrets, moves: RefCell::default(), expected: RefCell::default() }
    }
}

impl<G: Game> Play for Inspected<'_, G> {
    fn start(&self, cx: &mut Setup) -> Result<Result<StoredState, Refusal>, Error> {
        let state = match self.rules.game.start(cx) {
            Ok(state) => state,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let stored = self.rules.save(&state)?;
        self.expected.replace(vec![(state, CHANGED_BY_STORING.into())]);
        Ok(Ok(stored))
    }

    /// A move that comes back from a chat as text must do what the move itself does.
    fn act(&self, stored: &StoredState, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let (mut state, mut twin) = (load::<G>(stored)?, load::<G>(stored)?);
        let text = if let Act::Press(text, _) = act { text.as_str() } else { "" };
        let direct = self.moves.take().remove(text).filter(|_| matches!(act, Act::Press(..)));
        let direct = direct.map(|mv| self.rules.game.play(&mut twin, mv, &mut cx.clone()));
        let outcome = self.rules.apply(&mut state, act, cx)?;
        if cx.effects.whisper.is_some() && !self.rules.game.secrets(&state).is_empty() {
            self.secrets.set(Secrets::ShownToOwner);
        }
        let lost = format!("the move {text:?} does not survive as text");
        match (&outcome, direct) {
            (Outcome::Played(..), None) => {
                drop(self.expected.replace(vec![(state, CHANGED_BY_STORING.into())]))
            }
            (Outcome::Played(_, flow), Some(direct)) if direct == Ok(*flow) => {
                self.expected.replace(vec![(state, CHANGED_BY_STORING.into()), (twin, lost)]);
            }
            (Outcome::Refused(refusal), Some(Err(direct))) if direct == *refusal => {}
            (_, None) => {}
            _ => return Err(Error::new(lost)),
        }
        Ok(outcome)
    }

    fn view(&self, stored: &StoredState, cx: &Viewer) -> Result<View<String>, Error> {
        let (game, state) = (&self.rules.game, load::<G>(stored)?);
        for button in game.view(&state, cx).rows.into_iter().flatten() {
            if let Action::Play(mv) = button.action {
                self.moves.borrow_mut().insert(mv.to_string(), mv);
            }
        }
        let view = game.view(&state, cx).erase();
        if let Some((_, fault)) =
            self.expected.borrow().iter().find(|(it, _)| game.view(it, cx).erase() != view)
        {
            return Err(Error::new(fault));
        }
        for secret in game.secrets(&state) {
            let audience = cx.seat().map_or("the chat".into(), |seat| format!("seat {seat}"));
            let place = format!("the page {:?} for {audience}", cx.page);
            let reached = match inspect::keeps_secret(&inspect::all_text(&view), &secret.text, &place) {
                Err(_) if cx.seat().is_some_and(|seat| secret.seats.contains(&seat)) => Secrets::ShownToOwner,
                kept => kept.map(|()| Secrets::Declared)?,
            };
            self.secrets.set(self.secrets.get().max(reached));
        }
        inspect::view(&view, self.manifest, cx).map(|()| view)
    }

    fn opening(&self, cx: &Setup) -> Opening {
        self.rules.game.opening(cx)
    }

    fn options(&self) -> Vec<Choice> {
        self.rules.game.options()
    }
}

pub(super) fn load<G: Game>(stored: &StoredState) -> Result<G::State, Error> {
    serde_json::from_str(&stored.json)
        .map_err(|it| Error::new(format!("a stored state does not parse: {it}")))
}
