//! The game as the framework sees it: commands, moves and endings.

use std::time::Duration;

use teahouse::{
    Error, Lang, Load, Refusal,
    command::{Call, Spec},
    game::{Almanac, Choice, Flow, Game, Heard, Inquiry, Manifest, Manner, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    Move, Settings, State, answers_file, board,
    dictionary::{self, Dictionary, Entry, Level},
    edits,
    endless::Run,
    options::{self, Overhear, Terms},
    round::Round,
    state::{Action, Mode},
    word::{self, Characters, LENGTH, Malformed, Word},
};

const ENDLESS: &str = "endless";
const STOP_WORDS: &[&str] = &["结束", "结束游戏", "结束猜成语", "結束", "結束遊戲", "結束游戲", "結束猜成語"];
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
            .flag(options::STRICT, &["s", "严格", "嚴格"])
            .flag(ENDLESS, &["无尽", "無盡"]);
        let manifest = Manifest::new("idiom")
            .start(handle)
            .secret_daily()
            .tables()
            .verb(Spec::new("guess").required_text("idiom"))
            .verb(Spec::new("hint").bare_words(&["提示"]))
            .verb(Spec::new("stop").bare_words(STOP_WORDS))
            .command(edits::command())
            .overhears_groups();
        TEXTS
            .into_iter()
            .chain(edits::TEXTS)
            .fold(manifest, |manifest, (lang, source)| manifest.texts(lang, source))
    }

    fn new(settings: Settings, cx: &Load) -> Result<Self, Error> {
        let (timeout, choices) = (settings.timeout()?, settings.choices()?);
        let dictionary = match settings.answers_file.filter(|path| !path.as_os_str().is_empty()) {
            Some(path) => Dictionary::with_answers(answers_file::load(&path, cx)?),
            None => Dictionary::common(),
        };
        Ok(Self {
            dictionary: dictionary.with_changes(cx)?,
            always_strict: settings.strict_mode,
            timeout,
            choices,
        })
    }

    fn options(&self) -> Vec<Choice> {
        self.choices.clone()
    }

    /// The whole word is stored, so that no change to the dictionary alters the day's puzzle.
    fn puzzle(&self, cx: &mut Almanac) -> Result<String, Error> {
        let mut pool = self.dictionary.pool(Level::Common).to_vec();
        cx.rng().shuffle(&mut pool);
        let place = (cx.day().number().unsigned_abs() as usize).checked_rem(pool.len());
        let word = place.and_then(|place| self.dictionary.word(pool[place]));
        word.map(String::from).ok_or_else(|| Error::new("there are no idioms to choose from"))
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let (level, endless) = (level(cx)?, cx.call().flag(ENDLESS));
        let (mode, answer) = match cx.daily() {
            Some(_) if endless || !cx.call().text().is_empty() => return Err(Refusal::new("daily-is-fixed")),
            Some(daily) => (
                Mode::Daily { day: daily.day(), streak: daily.streak() },
                daily.puzzle().to_owned().try_into().ok(),
            ),
            None if endless => {
                let mut run = Run::new(level, cx.rng().next_u64());
                let first = run.next(None, &self.dictionary, cx.rng());
                (Mode::Endless(run.into()), first)
            }
            None => (Mode::Single, self.dictionary.pick(level, cx.rng())),
        };
        cx.set_deadline(Some(self.timeout));
        Ok(State {
            terms: Terms::new(cx, self.always_strict, self.timeout),
            mode,
            round: Round::new(answer.ok_or(Refusal::new("no-answers"))?),
            stop_vote: None,
            timed_out: false,
        })
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        match mv.0 {
            Action::Guess(text) => {
                let word = self.check(state, &text)?;
                state.round.guess(word, cx.player(), cx.now(), state.terms.pause)?;
                state.stop_vote.take_if(|voter| *voter == cx.player());
            }
            Action::Hint => state.round.hint(state.terms.generous)?,
        }
        cx.set_deadline(Some(state.terms.timeout));
        if !state.round.is_decided() {
            return Ok(Flow::CONTINUE);
        }
        record(state, cx);
        match (&mut state.mode, state.round.winner()) {
            (Mode::Endless(run), Some(finder)) => {
                let next = run.next(Some(state.round.answer.key()), &self.dictionary, cx.rng());
                let Some(next) = next else { return Ok(Flow::OVER) };
                cx.post(board::SOLVED);
                if run.count(std::mem::replace(&mut state.round, Round::new(next)), finder, cx.today()) {
                    cx.post(board::CERTIFICATE);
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
        Ok(Move(if call.name() == "hint" { Action::Hint } else { Action::Guess(call.text().into()) }))
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        let text = heard.text();
        let could_be_idiom = || word::characters(text).is_ok_and(|written| written != [written[0]; LENGTH]);
        match heard.manner() {
            Manner::Direct => text.contains(char::is_alphabetic),
            Manner::Reply => could_be_idiom(),
            // The dictionary cannot settle this: a reload may have dropped a running game's answer.
            _ => text.chars().nth(LENGTH).is_none() && could_be_idiom(),
        }
    }

    fn overhear(&self, state: &State, heard: &Heard) -> Option<Move> {
        if !matches!(heard.manner(), Manner::Direct | Manner::Reply) {
            let answer = &state.round.answer;
            let idiom = self.dictionary.find(word::characters(heard.text()).ok()?, answer);
            let counts = match (state.terms.overhear, &idiom) {
                (Overhear::Nothing, _) => false,
                (_, Some(idiom)) if is_late_copy(state, idiom) => false,
                (Overhear::Any, idiom) => idiom.is_some() || !state.terms.strict,
                (Overhear::Idioms, Some(idiom)) => idiom == answer || !dictionary::is_everyday(idiom),
                (Overhear::Idioms, None) => false,
            };
            if !counts {
                return None;
            }
        }
        self.may_overhear(heard).then(|| Move(Action::Guess(heard.text().into())))
    }

    fn is_safe(&self, _: &Move) -> bool {
        true
    }

    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        let player = cx.player();
        let has_guessed = std::iter::once(&state.round)
            .chain(state.previous())
            .any(|round| round.players().contains(&player));
        let seconds = has_guessed && state.stop_vote.is_some_and(|voter| voter != player);
        if player == cx.starter() || seconds || cx.is_chat_admin() {
            record(state, cx);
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

    fn answer(&self, cx: &mut Inquiry) -> Result<View, Refusal> {
        edits::answer(&self.dictionary, cx)
    }

    fn time_out(&self, state: &mut State, cx: &mut Turn) -> Flow {
        state.timed_out = true;
        record(state, cx);
        Flow::OVER
    }
}

impl Idiom {
    /// The word that `text` guesses, if this game accepts it.
    fn check(&self, state: &State, text: &str) -> Result<Word, Refusal> {
        let written = word::characters(text)?;
        if is_stop_word(written) {
            return Err(Refusal::new("guess-is-stop"));
        }
        let unknown = || Refusal::new("guess-unknown").with("word", String::from_iter(written));
        match self.dictionary.find(written, &state.round.answer) {
            Some(idiom) if is_late_copy(state, &idiom) => Err(Refusal::new("guess-late")),
            Some(idiom) => Ok(idiom),
            None if state.terms.strict => Err(unknown()),
            None => Entry::new(written)?.word().ok_or_else(unknown),
        }
    }
}

/// The level that the command names, or else the chat's.
fn level(cx: &Setup) -> Result<Level, Refusal> {
    const CHINESE: [&str; 3] = ["常用 简单 簡單", "标准 標準", "困难 困難"];
    let typed = cx.call().text().trim_start_matches('-').to_lowercase();
    let name = if typed.is_empty() { cx.option(options::LEVEL) } else { &typed };
    let is_named =
        |level: &Level| level.name() == name || CHINESE[*level as usize].split(' ').any(|it| it == name);
    Level::ALL.into_iter().find(is_named).ok_or(Refusal::new("no-such-level"))
}

/// Whether a guess is the idiom that an endless run has just left behind.
fn is_late_copy(state: &State, guess: &Word) -> bool {
    guess.key() != state.round.answer.key()
        && state.previous().is_some_and(|round| round.answer.key() == guess.key())
}

/// Records the round for everyone who guessed in it. A daily attempt counts even without a guess.
fn record(state: &State, cx: &mut Turn) {
    let is_daily = matches!(state.mode, Mode::Daily { .. });
    for player in if is_daily { vec![cx.starter()] } else { state.round.players() } {
        cx.record(state.round.score(player));
    }
}

/// Whether these characters stop a game, so that they can be neither a guess nor an answer.
pub fn is_stop_word(written: Characters) -> bool {
    STOP_WORDS.iter().any(|word| word.chars().eq(written))
}

impl From<Malformed> for Refusal {
    fn from(malformed: Malformed) -> Self {
        match malformed {
            Malformed::Length(0) => Self::new("guess-empty"),
            Malformed::Length(count) => Self::new("guess-length").with("count", count),
            Malformed::NotChinese(_) => Self::new("guess-not-chinese"),
            Malformed::NoReading(character) => Self::new("guess-no-reading").with("character", character),
        }
    }
}
