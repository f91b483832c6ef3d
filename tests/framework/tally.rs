//! A game of adding up to a goal: `tally` for a whole chat, and `solo` for each player.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Phrase, PlayerId, Refusal,
    command::Spec,
    game::{Flow, Game, Heard, Manifest, Manner, Setup, Turn, Viewer},
    view::{Button, Color, Scene, View},
};

pub struct Tally<const SOLO: bool>(Settings);

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    goal: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { goal: 100 }
    }
}

#[derive(Serialize, Deserialize)]
pub struct State {
    total: u32,
    goal: u32,
    last: PlayerId,
    late: bool,
}

/// Adding this number makes the move panic, and reaching it as a total makes the view panic.
pub const PANIC_NUMBER: u32 = 13;
/// Adding this number posts a page.
pub const POST_NUMBER: u32 = 8;

const EN: &str = "rules = Add up to the goal.
cmd-add = Add a number
cmd-add-number = What to add
total = Total { $total } of { $goal }, by { $name }
zero = Zero adds nothing.
digits-only = Write it in digits.";
const ZH: &str = "total = 总数 { $total }\nzero = 不能加零。";

impl<const SOLO: bool> Game for Tally<SOLO> {
    type Settings = Settings;
    type State = State;
    type Move = u32;

    fn manifest() -> Manifest {
        let add = Spec::new("add").aliases(&["加"]).required_text("number");
        let manifest = if SOLO {
            Manifest::new("solo").per_player()
        } else {
            Manifest::new("tally")
                .start(Spec::new("tally").aliases(&["计数"]).flag("timed", &["t"]))
                .verb(Spec::new("stop").bare_words(&["不玩了", "结束"]))
                .overhears_groups()
                .tables()
        };
        manifest.verb(add).texts(Lang::En, EN).texts(Lang::ZhCn, ZH)
    }

    fn new(settings: Settings, _: &Load) -> Result<Self, Error> {
        if settings.goal == 0 { Err(Error::new("goal must be above 0")) } else { Ok(Self(settings)) }
    }

    fn start(&self, cx: &mut Setup) -> Result<State, Refusal> {
        cx.set_deadline(cx.call().flag("timed").then_some(Duration::from_secs(600)));
        Ok(State { total: 0, goal: self.0.goal, last: cx.player(), late: false })
    }

    fn play(&self, state: &mut State, number: u32, cx: &mut Turn) -> Result<Flow, Refusal> {
        (state.total, state.last) = (state.total + number, cx.player());
        match number {
            0 => return Err(Refusal::new("zero")),
            PANIC_NUMBER => panic!("a move that panics"),
            POST_NUMBER => cx.post("lucky"),
            _ => {}
        }
        Ok(if state.total >= state.goal { Flow::OVER } else { Flow::CONTINUE })
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<u32> {
        assert_ne!(state.total, PANIC_NUMBER, "a view that panics");
        if !cx.page().is_empty() {
            return View::new(format!("Page {} at {}", cx.page(), state.total))
                .row([Button::page("Back", "")]);
        }
        let total = Phrase::new("total").with("total", state.total).with("goal", state.goal);
        let kind = if SOLO { "Solo" } else { "Tally" };
        let end = if state.late {
            " timed out"
        } else if cx.is_over() {
            " over"
        } else {
            ""
        };
        View::new(format!("{kind}{end}"))
            .picture(
                Scene::new(8, 8, Color::hex(state.total)),
                cx.say(total.with("name", cx.name(state.last))),
            )
            .row([Button::play("+1", 1), Button::play("+2", 2), Button::ask("Other", "add", "How many?")])
            .row([Button::page("Rules", "rules"), Button::command("Help", "help")])
            .row([Button::page_apart("Sums", "sums")])
    }

    fn may_overhear(&self, heard: &Heard) -> bool {
        !SOLO && (heard.text().starts_with('+') || heard.manner() != Manner::Aside)
    }

    fn overhear(&self, _: &State, heard: &Heard) -> Option<u32> {
        heard.text().parse().ok()
    }

    fn tip(&self, _: &State, heard: &Heard) -> Option<Phrase> {
        (heard.text() == "+one").then(|| "digits-only".into())
    }

    fn is_safe(&self, number: &u32) -> bool {
        *number == 1
    }

    fn time_out(&self, state: &mut State, _: &mut Turn) -> Flow {
        state.late = true;
        Flow::OVER
    }
}
