//! Playing any game at random, to find what would break it in a chat.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::inspect;
use super::inspected::{Inspected, Secrets};
use super::random_game::RandomGame;
use super::rig::Rig;
use crate::Error;
use crate::engine::Engine;
use crate::game::Game;

/// Runs the default [`Trial`] of a game, and panics at its first fault.
#[track_caller]
pub fn conform<G: Game>() {
    if let Err(fault) = Trial::<G>::new().run() {
        panic!("{fault}");
    }
}

/// Seeded games, played by pressing buttons at random under random options, flags, numbers of seats and
/// computers, and with each choice or suggestion of the start command. Rounds and turns are sometimes left to run out of time.
/// A quarter of the games are then played again as on a platform without buttons or edits.
///
/// It checks that nothing panics; that states and moves survive being stored; that every declared language
/// has every key; that each picture can be drawn and has a text equivalent; and that every view fits the
/// platforms' limits uncut, with the longest names. It also checks that no [secret](Game::secrets) is shown to
/// anyone else, and that a game never waits for a move that nobody can make.
#[must_use]
pub struct Trial<G: Game> {
    settings: G::Settings,
    answers: Vec<String>,
    games: u64,
    presses: usize,
}

impl<G: Game> Default for Trial<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Trial<G> {
    /// Twenty games of up to sixty presses, with the default settings.
    pub fn new() -> Self {
        let answers = ["", "1", "-7", "word", "天地人和", "🙂"].map(String::from).into();
        Self { settings: G::Settings::default(), answers, games: 20, presses: 60 }
    }

    /// Builds the game from these settings.
    pub fn settings(self, settings: G::Settings) -> Self {
        Self { settings, ..self }
    }

    /// Adds words to answer with when a button asks for one.
    pub fn answers(mut self, words: &[&str]) -> Self {
        self.answers.extend(words.iter().map(|&word| word.into()));
        self
    }

    /// Sets how many games are played, and the most presses in each.
    pub fn length(self, games: u64, presses: usize) -> Self {
        Self { games, presses, ..self }
    }

    /// Plays.
    ///
    /// # Errors
    /// With the first fault, and the presses that led to it.
    pub fn run(self) -> Result<(), Error> {
        let rig = Rig::<G>::with_settings(self.settings)?;
        let (id, catalog) = (rig.manifest.id, &rig.catalog);
        let flaw = || catalog.flaw.get().map_or(Ok(()), |flaw| Err(Error::new(flaw)));
        inspect::translations(&rig.manifest, &rig.rules.game.options(), catalog).and_then(|()| flaw())?;
        rig.manifest.check(&rig.rules.game.options())?;
        let (mut started, secrets) = (false, Cell::new(Secrets::None));
        let with_buttons = (0..self.games).map(|seed| (seed, true));
        for (seed, has_buttons) in with_buttons.chain((0..self.games.div_ceil(4)).map(|seed| (seed, false))) {
            let (game, manifest) = (Inspected::new(&rig.rules, &rig.manifest, &secrets), &rig.manifest);
            let run = RandomGame::new(&rig, Engine { game: &game, manifest }, seed);
            let mut run = if has_buttons { run } else { run.without_buttons() };
            let played = catch_unwind(AssertUnwindSafe(|| run.play(self.presses, &self.answers)));
            let played = played.unwrap_or_else(|_| Err(Error::new("the game panicked")));
            started |= played.and_then(|began| flaw().map(|()| began)).map_err(|fault| {
                Error::new(format!("{id}: {fault}, in game {seed} after {:?}", run.pressed))
            })?;
        }
        if secrets.get() == Secrets::Declared {
            return Err(Error::new(format!(
                "{id}: no secret was ever shown to its owner; check how they are spelt"
            )));
        }
        if started { Ok(()) } else { Err(Error::new(format!("{id}: every start was refused"))) }
    }
}
