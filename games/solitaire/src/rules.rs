//! The game as the framework sees it: commands, moves and endings.

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Refusal,
    command::{Call, Spec},
    game::{Almanac, Choice, Flow, Game, Manifest, Rng, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    Move, State, board,
    card::Notation,
    foul::Foul,
    guide::Guide,
    moves::{Action, Page},
    order::Meaning,
    solver,
    state::Daily,
    step::Step,
    table::{Draw, Rules, Variant},
    wish::{DRAW, RULES, Wish},
};

const TEXTS: [(Lang, &str); 3] = [
    (Lang::En, include_str!("../locales/en.ftl")),
    (Lang::ZhCn, include_str!("../locales/zh-CN.ftl")),
    (Lang::ZhTw, include_str!("../locales/zh-TW.ftl")),
];

/// The game, whose id is `solitaire`.
#[derive(Debug)]
pub struct Solitaire {
    /// The default of chats, and the variant of the daily.
    variant: Variant,
}

/// The `[games.solitaire]` table: `rules` is `"relaxed"` or `"classic"`, and `draw` is 1 or 3.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    rules: Rules,
    draw: Draw,
}

/// A daily deal, as it is stored.
#[derive(Serialize, Deserialize)]
struct Puzzle {
    variant: Variant,
    today: u32,
    yesterday: u32,
}

impl Game for Solitaire {
    type Settings = Settings;
    type State = State;
    type Move = Move;

    fn manifest() -> Manifest {
        let manifest = Manifest::new("solitaire")
            .start(Spec::new("solitaire").aliases(&["接龙", "接龍"]).text("deal"))
            .verb(Spec::new("move").aliases(&["移动", "移動"]).text("cards"))
            .verb(Spec::new("hint").bare_words(&["提示"]))
            .per_player()
            .daily();
        TEXTS.into_iter().fold(manifest, |manifest, (lang, source)| manifest.texts(lang, source))
    }

    fn new(Settings { rules, draw }: Settings, _: &Load) -> Result<Self, Error> {
        Ok(Self { variant: Variant { rules, draw } })
    }

    fn options(&self) -> Vec<Choice> {
        vec![
            Choice::new(RULES, &[Rules::Relaxed, Rules::Classic].map(Rules::name))
                .default(self.variant.rules.name()),
            Choice::new(DRAW, &["1", "3"]).default(&u8::from(self.variant.draw).to_string()),
        ]
    }

    fn puzzle(&self, cx: &mut Almanac) -> Result<String, Error> {
        let (secret, variant) = (cx.rng().next_u64(), self.variant);
        let deal = |day: i64| solver::winnable(variant, &mut Rng::seeded(secret ^ day.cast_unsigned()));
        let day = cx.day().number();
        serde_json::to_string(&Puzzle { variant, today: deal(day), yesterday: deal(day - 1) })
            .map_err(Error::new)
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let wish: Wish = cx.call().text().parse()?;
        if let Some(daily) = cx.daily() {
            if wish != Wish::default() {
                return Err(Refusal::new("daily-is-fixed"));
            }
            let Puzzle { variant, today, yesterday } =
                serde_json::from_str(daily.puzzle()).map_err(|_| Refusal::new("apology"))?;
            let mut state = State::deal(cx.player(), wish, (today, variant), cx.now());
            state.daily = Some(Daily { day: daily.day(), yesterday, is_past: false });
            return Ok(state);
        }
        let variant = wish.variant(|name| cx.option(name));
        let number = wish.number.unwrap_or_else(|| solver::winnable(variant, cx.rng()));
        let mut state = State::deal(cx.player(), wish, (number, variant), cx.now());
        // Any number names a shuffle, and one that was never dealt may have no win.
        if wish.number.is_some() && matches!(Guide::hint(state.table()), Guide::Lost { .. }) {
            state.guide = Guide::Lost { asked: false };
        }
        Ok(state)
    }

    fn read(&self, _: &State, call: &Call, cx: &Turn) -> Result<Move, Refusal> {
        if call.name() == "hint" {
            return Ok(Move(Action::Hint));
        }
        Ok(Move(Action::Cards(call.text().parse().map_err(|foul| refuse(foul, cx))?)))
    }

    fn play(&self, state: &mut State, mv: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        apply(state, mv.0, cx).map_err(|foul| refuse(foul, cx))
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        board::view(state, cx)
    }

    fn is_safe(&self, mv: &Move) -> bool {
        matches!(mv.0, Action::Flip | Action::Next | Action::Undo | Action::Hint)
    }

    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        if !state.is_begun() && state.daily.is_none() {
            return Ok(end(state, cx));
        }
        cx.show(Page::Stop);
        Ok(Flow::CONTINUE)
    }

    /// Only a daily has a deadline: the end of its day.
    fn time_out(&self, state: &mut State, cx: &mut Turn) -> Flow {
        state.daily.iter_mut().for_each(|daily| daily.is_past = true);
        end(state, cx)
    }
}

fn apply(state: &mut State, action: Action, cx: &mut Turn) -> Result<Flow, Foul> {
    match action {
        Action::Flip => state.act(Some(Step::Flip), cx.now())?,
        Action::Next => state.act(Some(Step::Next), cx.now())?,
        Action::Finish => state.act(Some(Step::Finish), cx.now())?,
        Action::Undo => state.act(None, cx.now())?,
        Action::Cards(order) => match order.resolve(state.table())? {
            Meaning::Shift(shift) => state.act(Some(Step::Shift(shift)), cx.now())?,
            Meaning::Choice(card) => cx.show(Page::Places(card)),
        },
        Action::Hint => state.hint(),
        Action::Replay => state.replay(cx.now()),
        Action::Restart if state.daily.is_none() => {
            state.score().into_iter().for_each(|score| cx.record(score));
            state.wish.number = None;
            let variant = state.wish.variant(|name| cx.option(name));
            *state = State::deal(
                state.owner,
                state.wish,
                (solver::winnable(variant, cx.rng()), variant),
                cx.now(),
            );
        }
        Action::Restart | Action::Stop => return Ok(end(state, cx)),
    }
    Ok(if state.table().is_won() { end(state, cx) } else { Flow::CONTINUE })
}

fn end(state: &State, cx: &mut Turn) -> Flow {
    state.score().into_iter().for_each(|score| cx.record(score));
    Flow::OVER
}

fn refuse(foul: Foul, cx: &Turn) -> Refusal {
    foul.refusal(Notation::of(cx.pictures()))
}
