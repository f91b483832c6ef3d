//! Klondike solitaire for Teahouse: each player has a table of their own, and plays it with `/move`
//! and buttons.

mod board;
mod card;
#[cfg(test)]
mod fixtures;
mod foul;
mod moves;
mod order;
mod picture;
mod pile;
mod state;
mod table;

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Refusal,
    command::{Call, Spec},
    game::{Flow, Game, Manifest, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    card::Notation,
    foul::Foul,
    moves::{Action, Page},
    order::{Meaning, Order},
    state::Step,
    table::Rules,
};
pub use crate::{moves::Move, state::State};

const TEXTS: [(Lang, &str); 3] = [
    (Lang::En, include_str!("../locales/en.ftl")),
    (Lang::ZhCn, include_str!("../locales/zh-CN.ftl")),
    (Lang::ZhTw, include_str!("../locales/zh-TW.ftl")),
];

/// The game, whose id is `solitaire`.
#[derive(Debug)]
pub struct Solitaire {
    rules: Rules,
}

/// The `[games.solitaire]` table: `rules` is `"relaxed"`, the default, or `"classic"`.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    rules: Rules,
}

impl Game for Solitaire {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("solitaire")
            .start(Spec::new("solitaire").aliases(&["接龙", "接龍"]))
            .verb(Spec::new("move").aliases(&["移动", "移動"]).text("cards"))
            .per_player();
        TEXTS.into_iter().fold(manifest, |manifest, (lang, source)| manifest.texts(lang, source))
    }

    fn new(settings: Settings, _: &Load) -> Result<Self, Error> {
        Ok(Self { rules: settings.rules })
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        Ok(State::deal(cx.player(), self.rules, cx.now(), cx.rng()))
    }

    fn read(&self, _: &State, call: &Call, cx: &Turn) -> Result<Move, Refusal> {
        let order = call.text().parse().map_err(|foul| refuse(foul, cx))?;
        Ok(Move(Action::Cards(order)))
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        match mv.0 {
            Action::Flip => {
                state.table.flip().map_err(|foul| refuse(foul, cx))?;
                state.record(Step::Flip, cx.now());
            }
            Action::Cards(order) => move_cards(state, order, cx).map_err(|foul| refuse(foul, cx))?,
            Action::Restart => *state = State::deal(state.owner, self.rules, cx.now(), cx.rng()),
            Action::Stop => return Ok(Flow::OVER),
        }
        Ok(if state.table.is_won() { Flow::OVER } else { Flow::CONTINUE })
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        board::view(state, cx)
    }

    fn is_safe(&self, mv: &Move) -> bool {
        mv.0 == Action::Flip
    }

    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        if !state.is_begun() {
            return Ok(Flow::OVER);
        }
        cx.show(Page::Stop);
        Ok(Flow::CONTINUE)
    }
}

fn move_cards(state: &mut State, order: Order, cx: &mut Turn) -> Result<(), Foul> {
    match order.resolve(&state.table)? {
        Meaning::Shift(shift) => {
            state.table.shift(shift.card, shift.to)?;
            state.record(Step::Shift(shift), cx.now());
        }
        Meaning::Choice(card) => cx.show(Page::Places(card)),
    }
    Ok(())
}

fn refuse(foul: Foul, cx: &Turn) -> Refusal {
    foul.refusal(Notation::of(cx.pictures()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_key() {
        let keys = TEXTS.map(|(_, source)| {
            let entries = source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
            entries.filter_map(|line| line.split(' ').next()).collect::<Vec<_>>()
        });
        assert!(keys.iter().all(|list| *list == keys[0]), "{keys:?}");
    }
}
