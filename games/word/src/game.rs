//! The game as the framework sees it: commands, moves and endings.

use teahouse::{
    Error, Lang, Load, Phrase, Refusal,
    command::{Call, Spec},
    game::{Choice, Credit, Flow, Game, Heard, Manifest, Manner, PuzzleContext, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    Move, Settings, State,
    dictionary::Dictionary,
    input,
    rules::{state::Daily, word::Word},
    settings,
    view::board,
};

/// The leaderboard of guesses that helped someone else to win.
const HELPED: &str = "helped";

/// Five letters, with the id `word`.
#[derive(Debug)]
pub struct FiveLetters {
    dictionary: Dictionary,
    choices: Vec<Choice>,
}

impl Game for FiveLetters {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        let start = Spec::new("word").aliases(&["猜单词", "猜單字"]).flag(settings::HARD, &["困难", "困難"]);
        Manifest::new("word")
            .start(start)
            .secret_daily()
            .shareable()
            .leaderboard(HELPED)
            .verb(Spec::new("guess").required_text("word"))
            .moves_look_like(|text| text.parse::<Move>().is_ok())
            .texts(Lang::En, include_str!("../locales/en.ftl"))
            .texts(Lang::ZhCn, include_str!("../locales/zh-CN.ftl"))
            .texts(Lang::ZhTw, include_str!("../locales/zh-TW.ftl"))
    }

    fn new(settings: Settings, _: &Load) -> Result<Self, Error> {
        Ok(Self { choices: settings.choices()?, dictionary: Dictionary::new(settings.answers) })
    }

    fn options(&self) -> Vec<Choice> {
        self.choices.clone()
    }

    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error> {
        let place = cx.day().number().unsigned_abs() as usize;
        Ok(self.dictionary.answer(cx.rng(), place).into())
    }

    fn reveal(&self, puzzle: &str, _: Lang) -> Option<Phrase> {
        puzzle.parse::<Word>().ok().map(|word| Phrase::new("reveal").with("word", word.to_string()))
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let rules = settings::rules(cx);
        let (answer, daily) = if let Some(daily) = cx.daily() {
            (daily.puzzle().parse()?, Some(Daily { day: daily.day(), streak: daily.streak() }))
        } else {
            let memory = cx.memory().to_owned();
            let (answer, memory) = self.dictionary.next_answer(&memory, cx.rng());
            cx.remember(memory);
            (answer, None)
        };
        cx.set_deadline(Some(rules.timeout));
        Ok(State { answer, guesses: Vec::new(), rules, daily, stop_vote: None, timed_out: false })
    }

    fn play(&self, state: &mut State, Move(word): Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        if !self.knows(state, word) {
            return Err(Refusal::new("guess-unknown").with("word", word.to_string()));
        }
        state.guess(word, cx.player(), cx.now())?;
        cx.set_deadline(Some(state.rules.timeout));
        if !state.is_decided() {
            return Ok(Flow::CONTINUE);
        }
        if state.daily.is_some() {
            cx.post(board::GRID);
        }
        Ok(end(state, cx))
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        board::view(state, cx)
    }

    fn read(&self, _: &State, call: &Call, _: &Turn) -> Result<Move, Refusal> {
        call.text().parse()
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        heard.text().parse::<Move>().is_ok()
    }

    fn overhear(&self, state: &State, heard: &Heard) -> Option<Move> {
        heard.text().parse().ok().filter(|&Move(word)| input::is_guess(state, heard, self.knows(state, word)))
    }

    fn tip(&self, state: &State, heard: &Heard) -> Option<Phrase> {
        let Move(word) = heard.text().parse().ok()?;
        (heard.manner() == Manner::Aside && !state.rules.overhear && self.knows(state, word))
            .then(|| Phrase::new("tip-chat").with("word", word.to_string()))
    }

    fn is_safe(&self, _: &Move) -> bool {
        true
    }

    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        let player = cx.player();
        let has_guessed = state.players().contains(&player);
        let is_second_vote = has_guessed && state.stop_vote.is_some_and(|voter| voter != player);
        if player == cx.starter() || is_second_vote || cx.is_chat_admin() {
            return Ok(end(state, cx));
        }
        if !has_guessed {
            return Err(Refusal::new("stop-not-playing"));
        }
        if state.stop_vote.replace(player).is_some() {
            return Err(Refusal::new("stop-needs-another"));
        }
        cx.notify("stop-noted");
        Ok(Flow::CONTINUE)
    }

    fn time_out(&self, state: &mut State, cx: &mut Turn) -> Flow {
        state.timed_out = true;
        end(state, cx)
    }
}

impl FiveLetters {
    /// A reload may have taken a running game's answer out of the dictionary.
    fn knows(&self, state: &State, word: Word) -> bool {
        word == state.answer || self.dictionary.has(word)
    }
}

/// Ends the game with a result for everyone who guessed. A daily attempt counts even without a guess.
fn end(state: &State, cx: &mut Turn) -> Flow {
    for player in if state.daily.is_some() { vec![cx.starter()] } else { state.players() } {
        cx.record(state.score(player));
    }
    state.helpers().into_iter().for_each(|player| cx.credit(Credit::add(player, HELPED, 1)));
    Flow::OVER
}
