//! Playing any game at random, to find what would break it in a chat.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use super::{
    EPOCH,
    inspect::{self, Checked},
};
use crate::{
    Day, Error, Lang, Load, PlayerId, Refusal,
    clock::{DAY, system_time},
    command::Call,
    game::{Almanac, Choice, Daily, Flow, Game, Hearing, Manifest, Options, Rng, Setup, Turn, Viewer},
    i18n::Catalog,
    id::SessionId,
    view::{Action, View},
};

/// Runs the default [`Trial`] of a game, and panics at its first fault.
#[track_caller]
pub fn conform<G: Game>() {
    if let Err(fault) = Trial::<G>::new().run() {
        panic!("{fault}");
    }
}

/// Seeded games, played by pressing buttons at random under random options, flags and numbers of seats.
///
/// It checks that nothing panics; that states and moves survive being stored; that every declared language
/// has every key; that each picture can be drawn and has a text equivalent; and that every view fits the
/// platforms' limits uncut, with the longest names.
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
        let (game, manifest) = (G::new(self.settings, &Load::new("."))?, G::manifest());
        let catalog = Arc::new(Catalog::new(&manifest.texts, Some(Arc::new(Catalog::framework()?)))?);
        let flaw = || catalog.flaw.get().cloned().map_or(Ok(()), Err);
        inspect::translations(&manifest, &game.options(), &catalog)
            .and_then(|()| flaw())
            .map_err(Error::new)?;
        let mut started = false;
        for seed in 0..self.games {
            let mut table = Table::new(&game, &manifest, &catalog, seed);
            let played = catch_unwind(AssertUnwindSafe(|| table.play(self.presses, &self.answers)));
            let played = played.unwrap_or_else(|_| Err("the game panicked".into()));
            started |= played.and_then(|began| flaw().map(|()| began)).map_err(|fault| {
                Error::new(format!("{}: {fault}, in game {seed} after {:?}", manifest.id, table.pressed))
            })?;
        }
        if started { Ok(()) } else { Err(Error::new(format!("{}: every start was refused", manifest.id))) }
    }
}

/// One game of a trial.
pub(super) struct Table<'a, G> {
    game: &'a G,
    manifest: &'a Manifest,
    rng: Rng,
    /// Holds the page, the turn and the options.
    pub viewer: Viewer,
    pressed: Vec<String>,
}

impl<'a, G: Game> Table<'a, G> {
    pub fn new(game: &'a G, manifest: &'a Manifest, catalog: &Arc<Catalog>, seed: u64) -> Self {
        let mut rng = Rng::seeded(seed);
        let seats =
            manifest.seats.clone().map_or(0, |seats| *seats.start() + rng.below(seats.take(16).count()));
        let players = (1..).map(PlayerId).take(if manifest.per_player { 1 } else { seats.max(3) });
        let pick =
            |Choice { name, values, .. }| (name, values.get(rng.below(values.len())).copied().unwrap_or(""));
        let viewer = Viewer {
            session: SessionId(0),
            seats: players.clone().take(seats).collect(),
            out: Vec::new(),
            turn: 0,
            audience: None,
            private_link: None,
            lang: Lang::En,
            page: String::new(),
            pictures: true,
            private: false,
            over: false,
            hearing: Hearing::Everything,
            options: Options(game.options().into_iter().map(pick).collect()),
            names: players.map(|player| (player, format!("{:W<32}", player.0))).collect(),
            catalog: catalog.clone(),
        };
        Self { game, manifest, rng, viewer, pressed: Vec::new() }
    }

    pub fn turn(&mut self) -> Turn {
        let anyone = PlayerId(1 + self.rng.below(self.viewer.names.len()) as i64);
        Turn {
            seats: self.viewer.seats.clone(),
            out: self.viewer.out.clone(),
            player: self.viewer.seats.get(self.viewer.turn).copied().unwrap_or(anyone),
            starter: PlayerId(1),
            now: system_time(EPOCH) + Duration::from_mins(self.pressed.len() as u64),
            today: Day(EPOCH / DAY),
            options: self.viewer.options.clone(),
            rng: Rng::seeded(self.rng.next_u64()),
            pictures: self.viewer.pictures,
            admin: Some(false),
            needs_admin: false.into(),
            effects: Default::default(),
        }
    }

    fn start(&mut self) -> Result<G::State, Refusal> {
        let flags = self.manifest.start.flags.iter().filter(|_| self.rng.below(3) == 0);
        let call =
            flags.fold(Call::new(self.manifest.start.name, ""), |call, flag| call.with_flag(flag.name));
        let mut setup = Setup::new(call, Turn { player: PlayerId(1), ..self.turn() });
        if self.manifest.daily && setup.call.flag(Manifest::DAILY) {
            let day = setup.turn.today;
            let puzzle = self
                .game
                .puzzle(&mut Almanac { day, rng: self.rng.clone() })
                .map_err(|_| Refusal::new("apology"))?;
            setup.daily = Some(Daily { day, puzzle, streak: 0 });
        }
        self.game.start(&mut setup)
    }

    /// False if the game refused to start.
    fn play(&mut self, presses: usize, answers: &[String]) -> Checked<bool> {
        let mut json = match self.start() {
            Ok(state) => self.store(&state)?,
            Err(refusal) => return inspect::notice(&refusal.0, &self.viewer.catalog).map(|()| false),
        };
        for left in (0..=presses).rev() {
            let (mut state, mut turn) = (load::<G>(&json)?, self.turn());
            self.viewer.lang = Lang::ALL[self.rng.below(Lang::ALL.len())];
            self.viewer.pictures = self.rng.below(2) == 0;
            let view = self.game.view(&state, &Viewer { audience: Some(turn.player), ..self.viewer.clone() });
            let mut buttons: Vec<_> = view.rows.into_iter().flatten().collect();
            buttons.retain(|it| matches!(it.action, Action::Play(_) | Action::Page(_) | Action::Ask { .. }));
            self.rng.shuffle(&mut buttons);
            let button = buttons.pop().filter(|_| left > 0);
            self.pressed.push(button.as_ref().map_or("(the end)".into(), |button| button.label.clone()));
            let is_last = button.is_none();
            let outcome = match button.map(|button| button.action) {
                Some(Action::Play(mv)) => self.press(&json, &mut state, mv, &mut turn)?,
                Some(Action::Ask { verb, .. }) => {
                    let call = Call::new(verb, &answers[self.rng.below(answers.len())]);
                    self.game
                        .read(&state, &call, &turn)
                        .and_then(|mv| self.game.play(&mut state, mv, &mut turn))
                }
                Some(Action::Page(page)) => {
                    self.viewer.page = page;
                    self.look(&state)?;
                    continue;
                }
                _ if self.manifest.seats.is_some() => {
                    turn.eliminate(turn.seat());
                    self.game.forfeit(&mut state, &mut turn);
                    Ok(Flow::OVER)
                }
                _ if self.rng.below(2) == 0 => Ok(self.game.time_out(&mut state, &mut turn)),
                _ => self.game.stop(&mut state, &mut turn),
            };
            match outcome {
                Ok(flow) => json = self.commit(&state, flow, turn)?,
                Err(refusal) => inspect::notice(&refusal.0, &self.viewer.catalog)?,
            }
            if is_last || self.viewer.over {
                break;
            }
        }
        // Drawing is slow in a debug build, so only the last board is drawn.
        let picture = self.game.view(&load::<G>(&json)?, &self.viewer).picture;
        picture.map(|(scene, _)| scene.to_png()).transpose().map_err(|error| error.to_string())?;
        Ok(true)
    }

    /// Plays a move as it comes back from a chat, which must do what the move itself does.
    fn press(
        &self,
        json: &str,
        state: &mut G::State,
        mv: G::Move,
        turn: &mut Turn,
    ) -> Checked<Result<Flow, Refusal>> {
        let (text, mut twin) = (mv.to_string(), load::<G>(json)?);
        let lost = || format!("the move {text:?} does not survive as text");
        let expected = self.game.play(&mut twin, mv, &mut turn.clone());
        let outcome = self.game.play(state, text.parse().map_err(|_| lost())?, turn);
        if outcome == expected && self.shown(state) == self.shown(&twin) { Ok(outcome) } else { Err(lost()) }
    }

    fn commit(&mut self, state: &G::State, flow: Flow, Turn { effects, out, .. }: Turn) -> Checked<String> {
        effects.notice.iter().try_for_each(|notice| inspect::notice(notice, &self.viewer.catalog))?;
        let next = effects.next_seat.unwrap_or(self.viewer.turn + 1);
        let count = self.viewer.seats.len();
        let left: Vec<_> =
            (0..count).map(|step| (next % count + step) % count).filter(|seat| !out.contains(seat)).collect();
        self.viewer.over = flow.over || (left.len() < 2 && !out.is_empty());
        (self.viewer.turn, self.viewer.out) = (left.first().copied().unwrap_or(0), out);
        for page in effects.posts {
            self.viewer.page = page;
            self.look(state)?;
        }
        self.viewer.page = effects.page;
        self.store(state)
    }

    /// A state's JSON, once it is seen to come back as the same game.
    fn store(&self, state: &G::State) -> Checked<String> {
        let json =
            serde_json::to_string(state).map_err(|error| format!("a state cannot be stored: {error}"))?;
        inspect::within("the number of bytes in a state", json.len(), crate::registry::MAX_STATE_BYTES)?;
        if self.shown(state) != self.shown(&load::<G>(&json)?) {
            return Err("a state looks different after being stored".into());
        }
        self.look(state).map(|()| json)
    }

    /// The current page, as the chat and as each seat sees it.
    fn shown(&self, state: &G::State) -> Vec<View<String>> {
        let audiences = self.viewer.seats.iter().copied().map(Some).chain([None]);
        audiences
            .map(|audience| self.game.view(state, &Viewer { audience, ..self.viewer.clone() }).erase())
            .collect()
    }

    fn look(&self, state: &G::State) -> Checked {
        self.shown(state).iter().try_for_each(|view| inspect::view(view, self.manifest))
    }
}

fn load<G: Game>(json: &str) -> Checked<G::State> {
    serde_json::from_str(json).map_err(|error| format!("a stored state does not parse: {error}"))
}
