//! One game of a trial, played through the engine that the bot uses.

use std::time::{Duration, SystemTime};

use super::bot::EPOCH;
use super::inspect;
use super::inspected::load;
use super::rig::Rig;
use crate::base::{DAY, Rng, system_time};
use crate::command::{Call, Values};
use crate::engine::{ADD_COMPUTER, Act, BoardAge, Engine, Erased, JOIN, Outcome, START, StoredState};
use crate::game::{
    Choice, Daily, Effects, Game, Manifest, Options, PuzzleContext, Setup, StopBy, Turn, Viewer,
};
use crate::view::{Action, Button, View};
use crate::{Day, Error, Lang, Phrase, PlayerId};

/// How many deadlines in a row may pass before a game that nobody plays must have ended.
const MOST_TIME_OUTS: usize = 300;

pub(super) struct RandomGame<'a, G> {
    rules: &'a Erased<G>,
    engine: Engine<'a>,
    rng: Rng,
    seats: usize,
    /// Holds the page, the players and the options.
    viewer: Viewer,
    state: StoredState,
    now: SystemTime,
    deadline: Option<SystemTime>,
    pub pressed: Vec<String>,
}

impl<'a, G: Game> RandomGame<'a, G> {
    pub fn new(rig: &'a Rig<G>, engine: Engine<'a>, seed: u64) -> Self {
        let (Rig { rules, manifest, .. }, mut rng) = (rig, Rng::seeded(seed));
        let seats =
            manifest.seats.clone().map_or(0, |seats| *seats.start() + rng.below(seats.take(20).count()));
        let players = (1..).map(PlayerId).take(if manifest.per_player { 1 } else { seats.max(3) });
        let names = players.map(|player| (player, format!("{:W<32}", player.0))).collect();
        let pick =
            |Choice { name, values, .. }| (name, values.get(rng.below(values.len())).copied().unwrap_or(""));
        let options = Options(rules.game.options().into_iter().map(pick).collect());
        let (viewer, state, now) = (rig.viewer(names, options), StoredState::default(), system_time(EPOCH));
        Self { rules, engine, rng, seats, viewer, state, now, deadline: None, pressed: Vec::new() }
    }

    /// Has the game drawn as on a platform that has neither buttons nor edits.
    pub fn without_buttons(mut self) -> Self {
        (self.viewer.buttons, self.viewer.edits) = (false, false);
        self.pressed.push("(no buttons)".into());
        self
    }

    fn context(&mut self, player: PlayerId) -> Turn {
        let (options, rng) = (self.viewer.options.clone(), Rng::seeded(self.rng.next_u64()));
        let cx = Turn::new(player, self.now, Day(EPOCH / DAY), options, rng);
        Turn { starter: PlayerId(1), pictures: self.viewer.pictures, ..cx }
    }

    /// A random one of the people who may move.
    fn mover(&mut self) -> Option<PlayerId> {
        let may_move =
            |player: &PlayerId| matches!(self.engine.turn_state(&self.state, Some(*player)), Ok(Some(_)));
        let movers: Vec<_> = self.viewer.names.iter().map(|(player, _)| *player).filter(may_move).collect();
        movers.get(self.rng.below(movers.len().max(1))).copied()
    }

    /// False if the game refused to start.
    fn start(&mut self) -> Result<bool, Error> {
        let manifest = self.engine.manifest;
        let flags = manifest.start.flags.iter().filter(|_| self.rng.below(3) == 0);
        let mut call = flags.fold(Call::new(manifest.start.name, ""), |call, flag| call.with_flag(flag.name));
        if let Values::Choices(values) | Values::Suggestions(values) = &manifest.start.values
            && !values.is_empty()
        {
            call.text = values.get(self.rng.below(values.len() + 1)).copied().unwrap_or_default().into();
        }
        let (lang, private) = (Lang::ALL[self.rng.below(Lang::ALL.len())], self.rng.below(4) == 0);
        let mut setup = Setup::new(call, Turn { lang, private, ..self.context(PlayerId(1)) });
        if manifest.daily && setup.call.flag(Manifest::DAILY) {
            let mut cx = PuzzleContext { day: setup.turn.today, rng: self.rng.clone() };
            let Ok(puzzle) = self.rules.game.puzzle(&mut cx) else { return Ok(false) };
            setup.daily = Some(Daily { day: cx.day, puzzle, streak: 0 });
        }
        match self.engine.start(&mut setup)? {
            Ok(state) => self.state = state,
            Err(refusal) => return inspect::notice(&refusal.0, &self.viewer.catalog).map(|()| false),
        }
        self.show(setup.turn.effects)?;
        if self.engine.game_state(&self.state)?.is_some() {
            return Ok(true);
        }
        for player in (2..=self.seats as i64).map(PlayerId) {
            let is_computer = manifest.computers && self.rng.below(3) == 0;
            let (player, word) = if is_computer { (PlayerId(1), ADD_COMPUTER) } else { (player, JOIN) };
            self.act(Act::Press(word.into(), BoardAge::Current), player)?;
        }
        self.act(Act::Press(START.into(), BoardAge::Current), PlayerId(1))
    }

    /// False if the game refused to start.
    pub fn play(&mut self, presses: usize, answers: &[String]) -> Result<bool, Error> {
        if !self.start()? {
            return Ok(false);
        }
        let has_seats = self.engine.has_seats(&self.state);
        for _ in 0..presses {
            self.viewer.lang = Lang::ALL[self.rng.below(Lang::ALL.len())];
            self.viewer.pictures = self.rng.below(2) == 0;
            // Time passes between moves, but never past a deadline that has not fired.
            let left =
                self.deadline.filter(|_| has_seats).map(|it| it.duration_since(self.now).unwrap_or_default());
            self.now += left.map_or(Duration::from_mins(1), |left| left / 8);
            let is_idle = has_seats && self.deadline.is_some() && self.rng.below(20) == 0;
            match self.mover().filter(|_| !is_idle) {
                Some(player) if self.press(player, answers)? => {}
                _ if has_seats && self.deadline.is_some() => self.time_out()?,
                Some(_) => break,
                None => return Err(Error::new("nobody can move, and there is no deadline")),
            }
            if self.viewer.over {
                break;
            }
        }
        self.end(has_seats)?;
        // Drawing is slow in a debug build, so only the last board is drawn.
        self.engine.view(&self.state, &self.viewer)?.picture.map(|(scene, _)| scene.to_png()).transpose()?;
        Ok(true)
    }

    /// Presses one of a player's buttons. False if they have none.
    fn press(&mut self, player: PlayerId, answers: &[String]) -> Result<bool, Error> {
        let mut buttons: Vec<_> = self.view(Some(player))?.rows.into_iter().flatten().collect();
        // The framework's own page offers to forfeit, which is left for the end.
        buttons.retain(|button| match &button.action {
            Action::Page(page) => page != "@forfeit",
            Action::Play(_) | Action::Ask { .. } | Action::PageApart(_) | Action::Secret(_) => true,
            _ => false,
        });
        self.rng.shuffle(&mut buttons);
        let Some(Button { label, action, .. }) = buttons.pop() else { return Ok(false) };
        self.pressed.push(label);
        match action {
            Action::Play(mv) => drop(self.act(Act::Press(mv, BoardAge::Current), player)?),
            Action::Ask { verb, .. } => {
                let call = Call::new(verb, &answers[self.rng.below(answers.len())]);
                self.act(Act::Read(call), player)?;
            }
            Action::Page(page) => self.turn_to(page)?,
            Action::PageApart(ref page) | Action::Secret(ref page) => {
                let board = self.viewer.page.clone();
                self.turn_to(page.clone())?;
                if matches!(action, Action::Secret(_)) {
                    inspect::secret_page(&self.view(Some(player))?)?;
                }
                self.viewer.page = board;
            }
            _ => {}
        }
        Ok(true)
    }

    /// Has someone stop the game, or else leaves it to its deadlines.
    fn end(&mut self, has_seats: bool) -> Result<(), Error> {
        if self.viewer.over {
            return Ok(());
        }
        self.pressed.push("(the end)".into());
        match (self.rng.below(2) == 0, self.mover()) {
            (true, Some(player)) => self.act(Act::Stop(StopBy::Command), player).map(drop),
            _ if !has_seats => self.act(Act::TimeOut, PlayerId(1)).map(drop),
            _ => (0..=MOST_TIME_OUTS).try_for_each(|count| match self.deadline {
                _ if self.viewer.over => Ok(()),
                Some(_) if count == MOST_TIME_OUTS => Err(Error::new("a game that nobody plays never ends")),
                Some(_) => self.time_out(),
                None => Ok(()),
            }),
        }
    }

    fn time_out(&mut self) -> Result<(), Error> {
        if self.pressed.last().is_none_or(|last| !last.starts_with('(')) {
            self.pressed.push("(time passes)".into());
        }
        self.now = self.deadline.take().unwrap_or(self.now).max(self.now);
        self.act(Act::TimeOut, PlayerId(1)).map(drop)
    }

    /// Makes a move, and checks all that it shows. False if it was refused.
    fn act(&mut self, act: Act, player: PlayerId) -> Result<bool, Error> {
        let mut cx = self.context(player);
        match self.engine.act(&self.state, &act, &mut cx)? {
            Outcome::Played(state, flow) => (self.state, self.viewer.over) = (state, flow.over),
            Outcome::Refused(refusal) => return self.check_notice(&refusal.0).map(|()| false),
            Outcome::Outdated | Outcome::NoMove => return Ok(false),
        }
        self.show(cx.effects).map(|()| true)
    }

    fn show(&mut self, effects: Effects) -> Result<(), Error> {
        self.deadline = effects.deadline.map_or(self.deadline, |after| after.map(|after| self.now + after));
        effects.notice.iter().try_for_each(|notice| self.check_notice(notice))?;
        effects.whisper.iter().try_for_each(|secret| inspect::notice(secret, &self.viewer.catalog))?;
        for (player, page) in effects.private_posts {
            self.viewer.page = page;
            self.view(Some(player))?;
        }
        effects.posts.into_iter().chain([effects.page]).try_for_each(|page| self.turn_to(page))
    }

    /// A refusal or a notice may be shown to the whole chat.
    fn check_notice(&self, phrase: &Phrase) -> Result<(), Error> {
        let (catalog, place) = (&self.viewer.catalog, format!("the notice `{}`", phrase.key));
        inspect::notice(phrase, catalog)?;
        let Some(state) = self.engine.game_state(&self.state)? else { return Ok(()) };
        let text: Vec<_> = Lang::ALL.iter().map(|&lang| catalog.say(lang, phrase)).collect();
        let secrets = self.rules.game.secrets(&load::<G>(&state)?);
        secrets.iter().try_for_each(|secret| inspect::keeps_secret(&text.join("\n"), &secret.text, &place))
    }

    /// Draws a page as the chat and as each seat sees it, which checks it.
    fn turn_to(&mut self, page: String) -> Result<(), Error> {
        self.viewer.page = page;
        let people = self.engine.players(&self.state).into_iter().filter(|player| !player.is_computer());
        people.map(Some).chain([None]).try_for_each(|audience| self.view(audience).map(drop))
    }

    fn view(&self, audience: Option<PlayerId>) -> Result<View<String>, Error> {
        // Without buttons, a player's own view is in their private chat.
        let private = audience.is_some() && !self.viewer.buttons;
        self.engine.view(&self.state, &Viewer { audience, private, ..self.viewer.clone() })
    }
}
