//! The game as the framework sees it: its commands, options and moves.

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Refusal,
    command::{Call, Spec},
    game::{Choice, Flow, Game, Heard, Manifest, Manner, SecretText, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    input::{
        clue,
        moves::{CLUE, Move},
    },
    rules::{
        rounds,
        state::{Phase, Side, State},
        words,
    },
    view,
};

const BLANK: &str = "blank";
/// With fewer players and a blank, one wrong vote would end the game.
const LEAST_FOR_BLANK: usize = 5;

/// The keys of `[games.undercover]`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether one player gets no word, in chats that have not chosen.
    blank: bool,
}

/// Who is the undercover, with the id `undercover`.
#[derive(Debug)]
pub struct Undercover {
    settings: Settings,
}

impl Game for Undercover {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        Manifest::new("undercover")
            .start(Spec::new("undercover").aliases(&["谁是卧底", "誰是臥底"]))
            .verb(Spec::new(CLUE).required_text("text"))
            .seats(4..=12)
            .teams()
            .deals_secrets()
            .shareable()
            .lobby_option(BLANK)
            .texts(Lang::En, include_str!("../locales/en.ftl"))
            .texts(Lang::ZhCn, include_str!("../locales/zh-CN.ftl"))
            .texts(Lang::ZhTw, include_str!("../locales/zh-TW.ftl"))
    }

    fn new(settings: Settings, _cx: &Load) -> Result<Self, Error> {
        Ok(Self { settings })
    }

    fn options(&self) -> Vec<Choice> {
        vec![Choice::switch(BLANK, self.settings.blank)]
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let (seats, has_blank) = (cx.seats().len(), cx.option(BLANK) == "on");
        if has_blank && seats < LEAST_FOR_BLANK {
            return Err(Refusal::new("too-few-for-blank").with("count", LEAST_FOR_BLANK));
        }
        let (lang, memory) = (cx.lang(), cx.memory().to_owned());
        let (pair, memory) = words::draw(lang, &memory, cx.rng()).ok_or(Refusal::new("apology"))?;
        cx.remember(memory);
        let state = State::deal(pair, lang == Lang::ZhTw, seats, has_blank, cx.rng());
        rounds::set_clock(cx.await_seats([state.first]));
        Ok(state)
    }

    fn read(&self, _state: &State, call: &Call, _cx: &Turn) -> Result<Move, Refusal> {
        Ok(Move::Clue(call.text().into()))
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        heard.manner() != Manner::Aside
    }

    /// During a vote, a reply to the board is part of the discussion.
    fn overhear(&self, state: &State, heard: &Heard) -> Option<Move> {
        (state.phase != Phase::Vote).then(|| Move::Clue(heard.text().into()))
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        let seat = cx.seat();
        match (mv, state.phase) {
            (Move::Clue(text), Phase::Clue { .. }) => {
                let clue = clue::check(&text, state.word_of(seat))?;
                state.give_clue(seat, clue);
            }
            (Move::Vote(target), Phase::Vote) => {
                state.vote(seat, target)?;
                if !cx.awaited().is_empty() {
                    cx.notify("vote-counted");
                }
            }
            (Move::Clue(_), _) => return Err(Refusal::new("time-to-vote")),
            (Move::Vote(_), _) => return Err(Refusal::new("time-for-clues")),
        }
        Ok(Flow::CONTINUE)
    }

    fn end_round(&self, state: &mut State, cx: &mut Turn) -> Flow {
        rounds::advance(state, cx)
    }

    fn forfeit(&self, state: &mut State, cx: &mut Turn) -> Flow {
        rounds::leave(state, cx)
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        view::page(state, cx)
    }

    /// A word stops being a secret when a player who does not have it happens to say it.
    fn secrets(&self, state: &State) -> Vec<SecretText> {
        let counted = state.last_count.iter().flat_map(|count| &count.clues).map(|(_, clue)| clue);
        let clues: Vec<_> = state.players.iter().flat_map(|player| &player.clue).chain(counted).collect();
        let mut secrets = Vec::new();
        for (side, word) in [Side::Civilian, Side::Undercover].into_iter().zip(&state.words) {
            if !matches!(state.phase, Phase::Over { .. }) && !clues.iter().any(|it| clue::says(it, word)) {
                secrets.extend(word.forms().map(|form| SecretText::new(form, state.seats_of(side))));
            }
        }
        secrets
    }
}
