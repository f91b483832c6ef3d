//! The game as the framework sees it: commands, moves and endings.

use teahouse::{
    Error, Lang, Load, Refusal,
    command::{Call, Spec},
    game::{Choice, Flow, Game, Heard, Manifest, Opening, Setup, Turn, Viewer},
    view::View,
};
use teahouse_dictionary::{Dictionary, characters_in};

use crate::{
    Move, Settings, State,
    input::{answer, moves::Action, start},
    rules::{
        computer,
        idioms::Idioms,
        race,
        state::{Ending, Form},
        turns,
    },
    settings,
    view::board,
};

/// The idiom chain game, with the id `chain`.
#[derive(Debug)]
pub struct Chain {
    idioms: Idioms,
    choices: Vec<Choice>,
}

impl Game for Chain {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        let chain = Spec::new("chain").aliases(&["成语接龙", "成語接龍"]);
        Manifest::new("chain")
            .start(chain.text("mode").choices(&start::MODES.map(|(name, _)| name)))
            .verb(Spec::new("guess").required_text("idiom"))
            .moves_look_like(|text| characters_in(text).is_ok())
            .verb(Spec::new("hint").bare_words(&["提示"]))
            .verb(Spec::new("stop").bare_words(&["结束接龙", "結束接龍"]))
            .seats(2..=20)
            .computers()
            .lobby_option(settings::MATCH)
            .lobby_option(settings::TIME)
            .lobby_option(settings::STRENGTH)
            .shareable()
            .overhears_groups()
            .reads_storage_of("idiom")
            .texts(Lang::En, include_str!("../locales/en.ftl"))
            .texts(Lang::ZhCn, include_str!("../locales/zh-CN.ftl"))
            .texts(Lang::ZhTw, include_str!("../locales/zh-TW.ftl"))
    }

    fn new(settings: Settings, cx: &Load) -> Result<Self, Error> {
        Ok(Self { choices: settings.choices()?, idioms: Idioms::new(Dictionary::load(None, cx)?) })
    }

    fn options(&self) -> Vec<Choice> {
        self.choices.clone()
    }

    fn opening(&self, cx: &Setup) -> Opening {
        match start::rules(cx).map(|rules| rules.form) {
            Ok(Form::Turns) => Opening::Lobby,
            Ok(Form::Duel) => Opening::Computers(1),
            // With no lobby, `start` refuses a bad command at once.
            Ok(Form::Race) | Err(_) => Opening::NoSeats,
        }
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let mut state = State::new(start::rules(cx)?, cx.memory());
        state.open(&self.idioms, cx.rng()).ok_or(Refusal::new("no-openers"))?;
        cx.remember(state.memory());
        match state.rules.form {
            Form::Race => cx.set_deadline(Some(state.rules.time)),
            Form::Turns | Form::Duel => turns::set_clock(&state, cx.await_seats([0])),
        }
        Ok(state)
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        let Action::Answer(text) = mv.0 else {
            state.give_hint(&self.idioms, cx.player(), cx.rng())?;
            cx.keep_waiting();
            return Ok(Flow::CONTINUE);
        };
        let word = answer::check(&self.idioms.dictionary, state, &text)?;
        state.add(word, cx.player(), &self.idioms);
        let has_won = state.rules.form == Form::Race && state.points(cx.player()) >= state.rules.target;
        let is_dead_end = state.links.last().is_some_and(|link| link.is_dead_end);
        if has_won {
            return Ok(race::end(state, Ending::Decided, cx));
        }
        if state.is_full() || is_dead_end && state.open(&self.idioms, cx.rng()).is_none() {
            let end = if state.rules.form == Form::Race { race::end } else { turns::end };
            return Ok(end(state, Ending::Full, cx));
        }
        if is_dead_end {
            cx.remember(state.memory());
        }
        if state.rules.form == Form::Race {
            cx.set_deadline(Some(state.rules.time));
        }
        Ok(Flow::CONTINUE)
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        board::view(state, &self.idioms, cx)
    }

    fn read(&self, _: &State, call: &Call, _: &Turn) -> Result<Move, Refusal> {
        Ok(Move(if call.name() == "hint" { Action::Hint } else { Action::Answer(call.text().into()) }))
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        answer::could_be_answer(heard)
    }

    fn overhear(&self, state: &State, heard: &Heard) -> Option<Move> {
        answer::is_answer(&self.idioms.dictionary, state, heard)
            .then(|| Move(Action::Answer(heard.text().into())))
    }

    /// Only a race gets here. With seats, `/stop` is a forfeit.
    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        if cx.player() != cx.starter() && !cx.is_chat_admin() {
            return Err(Refusal::new("not-yours-to-stop"));
        }
        Ok(race::end(state, Ending::Stopped, cx))
    }

    fn time_out(&self, state: &mut State, cx: &mut Turn) -> Flow {
        race::end(state, Ending::TimedOut, cx)
    }

    fn end_round(&self, state: &mut State, cx: &mut Turn) -> Flow {
        turns::next(state, cx)
    }

    fn forfeit(&self, state: &mut State, cx: &mut Turn) -> Flow {
        // A computer forfeits only when it knows no follower.
        if cx.player().is_computer() {
            state.missed = Some(cx.player());
        }
        turns::put_out(state, cx.seat(), cx)
    }

    fn computer_move(&self, state: &State, cx: &mut Turn) -> Option<Move> {
        let (last, used, rules) = (state.last()?, state.used(), &state.rules);
        let key = computer::choose(&self.idioms, last, rules.matching, &used, rules.strength, cx.rng())?;
        Some(Move(Action::Answer(String::from_iter(key))))
    }
}
