//! The game as the framework sees it: commands, moves and endings.

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Phrase, Refusal,
    command::Call,
    game::{Choice, Flow, Game, Heard, Manifest, PuzzleContext, Rng, Setup, Turn, Viewer},
    view::View,
};

use crate::{
    Move, State,
    input::{
        commands,
        move_request::Resolved,
        moves::{Action, GiveUp},
    },
    rules::{
        advice::Advice,
        card::Notation,
        illegal_move::IllegalMove,
        start_options::{DRAW, RULES, StartOptions},
        state::Daily,
        step::Step,
        variant::{Draw, Rules, Variant},
    },
    solver,
    view::{
        board,
        page::{Page, Pressed},
        share,
    },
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
        let manifest = Manifest::new("solitaire").start(commands::start()).per_player().daily();
        let manifest = commands::verbs().fold(manifest, Manifest::verb);
        TEXTS.into_iter().fold(manifest, |manifest, (lang, source)| manifest.texts(lang, source))
    }

    fn new(Settings { rules, draw }: Settings, _: &Load) -> Result<Self, Error> {
        Ok(Self { variant: Variant { rules, draw } })
    }

    fn options(&self) -> Vec<Choice> {
        vec![
            Choice::new(RULES, &[Rules::Relaxed, Rules::Classic].map(Rules::name))
                .aliases(&["rule", "玩法"])
                .default(self.variant.rules.name()),
            Choice::new(DRAW, &["1", "3"])
                .aliases(&["翻牌"])
                .value_aliases("1", &["one", "draw1", "翻一张", "翻一張"])
                .value_aliases("3", &["three", "draw3", "翻三张", "翻三張"])
                .default(&u8::from(self.variant.draw).to_string()),
        ]
    }

    fn puzzle(&self, cx: &mut PuzzleContext) -> Result<String, Error> {
        let (secret, variant) = (cx.rng().next_u64(), self.variant);
        let deal = |day: i64| solver::winnable(variant, &mut Rng::seeded(secret ^ day.cast_unsigned()));
        let day = cx.day().number();
        serde_json::to_string(&Puzzle { variant, today: deal(day), yesterday: deal(day - 1) })
            .map_err(Error::new)
    }

    fn reveal(&self, puzzle: &str, _: Lang) -> Option<Phrase> {
        let Puzzle { variant, today, .. } = serde_json::from_str(puzzle).ok()?;
        Some(Phrase::new("reveal").with("words", StartOptions::words_for_deal(variant, today)))
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        let start_options: StartOptions = cx.call().text().parse()?;
        if let Some(daily) = cx.daily() {
            if start_options != StartOptions::default() {
                return Err(Refusal::new("daily-is-fixed"));
            }
            let Puzzle { variant, today, yesterday } =
                serde_json::from_str(daily.puzzle()).map_err(|_| Refusal::new("apology"))?;
            let mut state = State::deal(cx.player(), start_options, today, variant, cx.now());
            state.daily = Some(Daily { day: daily.day(), yesterday, is_past: false });
            return Ok(state);
        }
        let variant = start_options.variant(|name| cx.option(name));
        let number = start_options.number.unwrap_or_else(|| solver::winnable(variant, cx.rng()));
        let mut state = State::deal(cx.player(), start_options, number, variant, cx.now());
        // A player can ask for any number, and that deal may be impossible to win.
        if start_options.number.is_some() && matches!(Advice::hint(state.table()), Advice::Lost { .. }) {
            state.advice = Advice::Lost { asked: false };
        }
        Ok(state)
    }

    fn read(&self, _: &State, call: &Call, cx: &Turn) -> Result<Move, Refusal> {
        commands::read(call).map(Move::from).map_err(|illegal| refuse(illegal, cx))
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        commands::overhear(heard).is_some()
    }

    fn overhear(&self, _: &State, heard: &Heard) -> Option<Move> {
        commands::overhear(heard).map(Move::from)
    }

    fn play(&self, state: &mut State, Move { action, row }: Move, cx: &mut Turn) -> Result<Flow, Refusal> {
        if let Some(row) = row {
            cx.show(Page::After(row, Pressed::Action(action)));
        }
        apply(state, action, cx).map_err(|illegal| refuse(illegal, cx))
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Move> {
        share::view(state, cx).unwrap_or_else(|| board::view(state, cx))
    }

    fn is_safe(&self, mv: &Move) -> bool {
        mv.row.is_none() && matches!(mv.action, Action::Flip | Action::Next | Action::Undo | Action::Hint)
    }

    /// The game asks its own question, which keeps the controls in place.
    fn stop(&self, state: &mut State, cx: &mut Turn) -> Result<Flow, Refusal> {
        let action = if cx.is_confirmed_stop() { Action::GiveUp } else { Action::AskTo };
        self.play(state, action(GiveUp::Stop).into(), cx)
    }

    /// Only a daily has a deadline: the end of its day.
    fn time_out(&self, state: &mut State, cx: &mut Turn) -> Flow {
        state.daily.iter_mut().for_each(|daily| daily.is_past = true);
        end(state, cx)
    }
}

fn apply(state: &mut State, action: Action, cx: &mut Turn) -> Result<Flow, IllegalMove> {
    match action {
        Action::Flip => state.act(Some(Step::Flip), cx.now())?,
        Action::Next => state.act(Some(Step::Next), cx.now())?,
        Action::Finish => state.act(Some(Step::Finish), cx.now())?,
        Action::Undo => state.act(None, cx.now())?,
        Action::Cards(request) => match request.resolve(state.table())? {
            Resolved::CardMove(card_move) => state.act(Some(Step::CardMove(card_move)), cx.now())?,
            Resolved::Choice(card) => cx.show(Page::Places(card)),
        },
        Action::Hint => state.hint(),
        Action::AskTo(way) if state.has_stake() => cx.show(Page::Ask(way)),
        Action::AskTo(way) | Action::GiveUp(way) => return Ok(give_up(state, way, cx)),
    }
    Ok(if state.table().is_won() { end(state, cx) } else { Flow::CONTINUE })
}

fn give_up(state: &mut State, way: GiveUp, cx: &mut Turn) -> Flow {
    match way {
        GiveUp::Replay => state.replay(cx.now()),
        GiveUp::Restart if state.daily.is_none() => {
            state.score().into_iter().for_each(|score| cx.record(score));
            let start_options = StartOptions { number: None, ..state.start_options };
            let variant = start_options.variant(|name| cx.option(name));
            let number = solver::winnable(variant, cx.rng());
            *state = State::deal(state.owner, start_options, number, variant, cx.now());
        }
        GiveUp::Restart | GiveUp::Stop => return end(state, cx),
    }
    Flow::CONTINUE
}

fn end(state: &State, cx: &mut Turn) -> Flow {
    state.score().into_iter().for_each(|score| cx.record(score));
    // In a group, everyone has seen the board already.
    if state.daily.is_some_and(|daily| !daily.is_past) && state.actions > 0 && cx.is_private() {
        cx.post(share::PAGE);
    }
    // A finished board has no pages.
    cx.show(Page::Board(0));
    Flow::OVER
}

fn refuse(illegal: IllegalMove, cx: &Turn) -> Refusal {
    illegal.refusal(if cx.pictures() { Notation::Picture } else { Notation::Text })
}
