//! The game as the framework sees it: commands, moves and endings.

use std::time::Duration;

use teahouse::{
    Error, Lang, Load, Refusal,
    command::{Call, Spec},
    game::{Flow, Game, Heard, Manifest, Manner, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    Move, Settings, State, answers_file, board,
    dictionary::{self, Dictionary, Entry},
    picture::Palette,
    round::Round,
    state::Action,
    word::{self, Characters, LENGTH, Malformed, Word},
};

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
    palette: &'static Palette,
}

impl Game for Idiom {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("idiom")
            .start(Spec::new("handle").aliases(&["猜成语", "猜成語"]).flag("strict", &["s", "严格", "嚴格"]))
            .verb(Spec::new("guess").required_text("idiom"))
            .verb(Spec::new("hint").bare_words(&["提示"]))
            .verb(Spec::new("stop").bare_words(STOP_WORDS))
            .overhears_groups();
        TEXTS.into_iter().fold(manifest, |manifest, (lang, source)| manifest.texts(lang, source))
    }

    fn new(settings: Settings, cx: &Load) -> Result<Self, Error> {
        let timeout = settings.timeout()?;
        let dictionary = match settings.answers_file.filter(|path| !path.as_os_str().is_empty()) {
            Some(path) => Dictionary::with_answers(answers_file::load(&path, cx)?),
            None => Dictionary::common(),
        };
        let palette = if settings.color_enhance { &Palette::ENHANCED } else { &Palette::STANDARD };
        Ok(Self { dictionary, always_strict: settings.strict_mode, timeout, palette })
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let answer = self.dictionary.pick(dictionary::Level::Common, cx.rng()).ok_or(Refusal::new("no-answers"))?;
        cx.set_deadline(Some(self.timeout));
        Ok(State {
            strict: self.always_strict || cx.call().flag("strict"),
            timeout: self.timeout,
            round: Round::new(answer),
            stop_vote: None,
            timed_out: false,
        })
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        match mv.0 {
            Action::Guess(text) => {
                let word = self.check(state, &text)?;
                state.round.guess(word, cx.player())?;
                state.stop_vote.take_if(|voter| *voter == cx.player());
            }
            Action::Hint => state.round.hint()?,
        }
        if state.round.is_decided() {
            return Ok(Flow::OVER);
        }
        cx.set_deadline(Some(state.timeout));
        Ok(Flow::CONTINUE)
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        board::view(state, &self.dictionary, self.palette, cx)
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
            let idiom = self.dictionary.find(word::characters(heard.text()).ok()?, answer)?;
            if dictionary::is_everyday(&idiom) && idiom != *answer {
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
        let has_guessed = state.round.first_row(player).is_some();
        let seconds = has_guessed && state.stop_vote.is_some_and(|voter| voter != player);
        if player == cx.starter() || seconds || cx.is_chat_admin() {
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

    fn time_out(&self, state: &mut State, _: &mut Turn) -> Flow {
        state.timed_out = true;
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
            Some(idiom) => Ok(idiom),
            None if state.strict => Err(unknown()),
            None => Entry::new(written)?.word().ok_or_else(unknown),
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_key() {
        let [english, simplified, traditional] = TEXTS.map(|(_, source)| {
            let entries = source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
            entries.filter_map(|line| line.split(' ').next()).collect::<Vec<_>>()
        });
        assert_eq!([&simplified, &traditional], [&english; 2]);
    }
}
