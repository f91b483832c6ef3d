//! The game as the framework sees it: commands, moves and endings.

use std::time::{Duration, SystemTime};

use teahouse::{
    Error, Lang, Load, Phrase, PlayerId, Refusal,
    command::{Call, Spec},
    game::{Choice, CommandContext, Credit, Flow, Game, Heard, Manifest, PuzzleContext, Setup, Turn, Viewer},
    view::View,
};
use teahouse_dictionary::{Dictionary, Level, Recent, STOP_WORDS, Word, characters_in, command};

use crate::{
    Move, Settings, State,
    input::{
        guess::{self, Meaning},
        moves::Action,
        start,
    },
    options,
    rules::{
        endless::Run,
        round::{Round, distinct},
        state::Mode,
    },
    view::{board, notation::Notation},
};

const ENDLESS: &str = "endless";
/// The leaderboards besides that of wins.
const HELPED: &str = "helped";
const RUN: &str = "run";
const TITLES: &str = "titles";
const TEXTS: [(Lang, &str); 3] = [
    (Lang::En, include_str!("../locales/en.ftl")),
    (Lang::ZhCn, include_str!("../locales/zh-CN.ftl")),
    (Lang::ZhTw, include_str!("../locales/zh-TW.ftl")),
];

/// The idiom game, with the id `idiom`.
#[derive(Debug)]
pub struct Idiom {
    dictionary: Dictionary,
    always_strict: bool,
    timeout: Duration,
    choices: Vec<Choice>,
}

impl Game for Idiom {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        let handle = Spec::new("handle")
            .aliases(&["猜成语", "猜成語"])
            .text(options::LEVEL)
            .choices(&Level::ALL.map(Level::name))
            .flag(options::STRICT, &["s", "严格", "嚴格"])
            .flag(ENDLESS, &["无尽", "無盡"]);
        let manifest = Manifest::new("idiom")
            .start(handle)
            .secret_daily()
            .tables()
            .verb(Spec::new("guess").required_text("idiom"))
            .moves_look_like(|text| characters_in(text).is_ok())
            .verb(Spec::new("hint").aliases(&["handle_hint"]).bare_words(&["提示", "猜成语提示"]))
            .verb(Spec::new("stop").aliases(&["handle_stop"]).bare_words(STOP_WORDS))
            .command(command::command())
            .leaderboard(HELPED)
            .leaderboard(RUN)
            .leaderboard(TITLES)
            .overhears_groups();
        TEXTS
            .into_iter()
            .chain(command::TEXTS)
            .fold(manifest, |manifest, (lang, source)| manifest.texts(lang, source))
    }

    fn new(settings: Settings, cx: &Load) -> Result<Self, Error> {
        let (timeout, choices) = (settings.timeout()?, settings.choices()?);
        Ok(Self {
            dictionary: Dictionary::load(settings.word_file(), cx)?,
            always_strict: settings.strict_mode,
            timeout,
            choices,
        })
    }

    fn options(&self) -> Vec<Choice> {
        self.choices.clone()
    }

    /// The whole word is stored, so that no change to the dictionary alters the day's puzzle.
    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error> {
        let mut pool = self.dictionary.pool(Level::Common).to_vec();
        cx.rng().shuffle(&mut pool);
        let place = (cx.day().number().unsigned_abs() as usize).checked_rem(pool.len());
        let word = place.and_then(|place| self.dictionary.word(pool[place]));
        word.map(String::from).ok_or_else(|| Error::new("there are no idioms to choose from"))
    }

    fn reveal(&self, puzzle: &str, lang: Lang) -> Option<Phrase> {
        let word = Word::try_from(puzzle.to_owned()).ok()?;
        Some(Phrase::new("reveal").with("idiom", word.text(lang)).with("reading", word.reading()))
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let (level, endless) = (start::level(cx)?, cx.call().flag(ENDLESS));
        let mut recent = Recent::from(cx.memory().to_owned());
        let (mode, answer) = match cx.daily() {
            Some(_) if endless || !cx.call().text().is_empty() => return Err(Refusal::new("daily-is-fixed")),
            Some(daily) => (
                Mode::Daily { day: daily.day(), streak: daily.streak() },
                Word::try_from(daily.puzzle().to_owned()).ok(),
            ),
            None if endless => {
                let mut run = Run::new(level, recent.clone(), &self.dictionary, cx.rng());
                let first = run.next(None, &self.dictionary, cx.rng());
                (Mode::Endless(run.into()), first)
            }
            None => {
                let key = recent.pick(self.dictionary.pool(level), cx.rng());
                (Mode::Single, key.and_then(|key| self.dictionary.word(key)))
            }
        };
        let answer = answer.ok_or(Refusal::new("no-answers"))?;
        recent.push(answer.key());
        cx.remember(recent);
        let mut rules = start::chat_rules(cx, self.timeout);
        rules.strict |= self.always_strict;
        cx.set_deadline(Some(rules.timeout));
        Ok(State {
            rules,
            mode,
            level: Some(if cx.daily().is_some() { Level::Common } else { level }),
            round: Round::new(answer),
            stop_vote: None,
            timed_out: false,
        })
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        let (player, now) = (cx.player(), cx.now());
        match mv.0 {
            Action::Guess(text) => {
                let word = guess::check(&self.dictionary, state, &text)?;
                let is_late = state.previous().is_some_and(|round| round.may_seem_open(player, now));
                if is_late && word.key() != state.round.answer.key() {
                    return Err(Refusal::new("guess-crossed"));
                }
                state.round.guess(word, player, now, &state.rules)?;
                state.stop_vote.take_if(|voter| *voter == player);
            }
            Action::HintButton => {
                state.round.check_hint_is_seen(now)?;
                self.hint(state, player, now)?;
            }
            Action::TypedHint => self.hint(state, player, now)?,
        }
        cx.set_deadline(Some(state.rules.timeout));
        if !state.round.is_decided() {
            return Ok(Flow::CONTINUE);
        }
        record_scores(state, cx);
        match (&mut state.mode, state.round.winner()) {
            (Mode::Endless(run), Some(finder)) => {
                for player in distinct(state.round.helpers().into_iter().chain([finder])) {
                    cx.credit(Credit::best(player, RUN, run.solved as u32 + 1));
                }
                let next = run.next(Some(state.round.answer.key()), &self.dictionary, cx.rng());
                let Some(next) = next else { return Ok(Flow::OVER) };
                cx.remember(run.recent.clone());
                cx.post(board::SOLVED);
                if run.add_solved(std::mem::replace(&mut state.round, Round::new(next)), finder, cx.today()) {
                    cx.post(board::CERTIFICATE);
                    run.holders().into_iter().for_each(|player| cx.credit(Credit::add(player, TITLES, 1)));
                }
                state.stop_vote = None;
                return Ok(Flow::CONTINUE);
            }
            (Mode::Daily { .. }, _) => cx.post(board::GRID),
            _ => {}
        }
        Ok(Flow::OVER)
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        board::view(state, &self.dictionary, cx)
    }

    fn read(&self, _: &State, call: &Call, _: &Turn) -> Result<Move, Refusal> {
        Ok(Move(if call.name() == "hint" { Action::TypedHint } else { Action::Guess(call.text().into()) }))
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        guess::could_be_guess(&self.dictionary, heard)
    }

    fn overhear(&self, state: &State, heard: &Heard) -> Option<Move> {
        matches!(guess::meaning(&self.dictionary, state, heard), Meaning::Guess)
            .then(|| Move(Action::Guess(heard.text().into())))
    }

    fn tip(&self, state: &State, heard: &Heard) -> Option<Phrase> {
        match guess::meaning(&self.dictionary, state, heard) {
            Meaning::Doubtful(reason) => Some(reason),
            Meaning::Guess | Meaning::Chat => None,
        }
    }

    fn is_safe(&self, _: &Move) -> bool {
        true
    }

    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        let player = cx.player();
        let has_guessed = std::iter::once(&state.round)
            .chain(state.previous())
            .any(|round| round.players().contains(&player));
        let is_second_vote = has_guessed && state.stop_vote.is_some_and(|voter| voter != player);
        if player == cx.starter() || is_second_vote || cx.is_chat_admin() {
            if cx.is_bare_stop() && state.run().is_some() {
                cx.ask_to_stop();
                return Ok(Flow::CONTINUE);
            }
            record_scores(state, cx);
            return Ok(Flow::OVER);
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

    fn answer(&self, cx: &mut CommandContext) -> Result<View, Refusal> {
        let notation = Notation::named(cx.option(options::NOTATION));
        command::answer(&self.dictionary, &|word| notation.reading(word), cx)
    }

    fn time_out(&self, state: &mut State, cx: &mut Turn) -> Flow {
        state.timed_out = true;
        record_scores(state, cx);
        Flow::OVER
    }
}

impl Idiom {
    /// At the beginner level, the first hint is the meaning.
    fn hint(&self, state: &mut State, player: PlayerId, now: SystemTime) -> Result<(), Refusal> {
        let opens_with_meaning = state.level() == Some(Level::Beginner)
            && self.dictionary.meaning(&state.round.answer, Lang::En).is_some();
        if opens_with_meaning && state.round.hints.taken() == 0 {
            state.round.hints.take_meaning();
        } else {
            state.round.hints.take(state.round.guesses.len(), state.rules.hints)?;
        }
        state.round.record_hint(player, now);
        Ok(())
    }
}

/// Records the round for everyone who guessed in it. A daily attempt counts even without a guess.
fn record_scores(state: &State, cx: &mut Turn) {
    let is_daily = matches!(state.mode, Mode::Daily { .. });
    for player in if is_daily { vec![cx.starter()] } else { state.round.players() } {
        cx.record(state.round.score(player));
    }
    state.round.helpers().into_iter().for_each(|player| cx.credit(Credit::add(player, HELPED, 1)));
}
