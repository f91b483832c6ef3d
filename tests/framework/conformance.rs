//! The conformance check finds each kind of fault.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use teahouse::{
    Error, Lang, Load, Phrase, Refusal,
    game::{Flow, Game, Manifest, Setup, Turn, Viewer},
    testing::{Trial, conform},
    view::{Button, Color, Scene, View},
};

/// Counts up to 9, with the fault that its settings name. `GAP` leaves a translation out.
struct Flawed<const GAP: bool>(String);

#[derive(Default, Serialize, Deserialize)]
struct State {
    count: u8,
    #[serde(skip)]
    forgotten: u8,
    ratio: f32,
}

/// A move whose text leaves out its second number.
struct Add(u8, u8);

impl fmt::Display for Add {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:0>width$}", self.0, width = if self.0 == 2 { 41 } else { 1 })
    }
}

impl FromStr for Add {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        text.parse().ok().filter(|&step| step < 3).map(|step| Self(step, 0)).ok_or(())
    }
}

impl<const GAP: bool> Game for Flawed<GAP> {
    type Settings = String;
    type State = State;
    type Move = Add;

    fn manifest() -> Manifest {
        let chinese =
            if GAP { "title = 数\ncmd-count = 数" } else { "title = 数\ncmd-count = 数\nat = { $n }" };
        Manifest::new("count")
            .texts(Lang::En, "title = Count\ncmd-count = Count\nat = At { $n }")
            .texts(Lang::ZhCn, chinese)
    }

    fn new(fault: String, _: &Load) -> Result<Self, Error> {
        Ok(Self(fault))
    }

    fn start(&self, _: &mut Setup) -> Result<State, Refusal> {
        Ok(State::default())
    }

    fn play(&self, state: &mut State, Add(step, extra): Add, _: &mut Turn) -> Result<Flow, Refusal> {
        state.count += step + extra;
        match (self.0.as_str(), state.count) {
            ("panic", 5) => panic!("five"),
            ("refusal", 5) => return Err(Refusal::new("no-fives")),
            ("skipped field", 5) => state.forgotten = 1,
            ("not a number", 5) => state.ratio = f32::NAN,
            _ => {}
        }
        Ok(if state.count < 9 { Flow::CONTINUE } else { Flow::OVER })
    }

    fn view(&self, state: &State, cx: &Viewer) -> View<Add> {
        let view = View::new(cx.say(Phrase::new("at").with("n", state.count + state.forgotten)));
        let button = |label: &str| Button::play(label, Add(1, 0));
        let scene = |width| Scene::new(width, 100, Color::hex(0));
        let view = match if state.count == 5 { self.0.as_str() } else { "" } {
            "variable" => View::new(cx.say("at")),
            "unread move" => return view.row([Button::play("3", Add(3, 0))]),
            "lossy move" => return view.row([Button::play("2", Add(1, 1))]),
            "long move" => view.row([Button::play("2", Add(2, 0))]),
            "no equivalent" => view.picture(scene(100), " "),
            "wide picture" => view.picture(scene(1281), "wide"),
            "long caption" => View::new("x".repeat(1025)).picture(scene(100), "small"),
            "long text" => View::new("🙂".repeat(1001)),
            "long label" => view.row([button(&"x".repeat(81))]),
            "six columns" => view.row(["x"; 6].map(button)),
            "six rows" => (0..5).fold(view, |view, _| view.row([button("x")])),
            _ => view,
        };
        view.row([button("One")])
    }
}

#[test]
fn correct_games_pass() {
    conform::<Flawed<false>>();
    conform::<crate::tictactoe::TicTacToe>();
    conform::<crate::turns::Secrets>();
}

#[test]
fn each_fault_is_named() {
    for (fault, report) in [
        ("panic", r#"the game panicked, in game 0 after ["One", "One", "One", "One", "One"]"#),
        ("refusal", "no translation has the key `no-fives`"),
        ("variable", "translation of `at` fails"),
        ("skipped field", "a state looks different after being stored"),
        ("not a number", "a stored state does not parse"),
        ("unread move", r#"the move "3" does not survive"#),
        ("lossy move", r#"the move "1" does not survive"#),
        ("long move", "is 41, and the limit is 40"),
        ("no equivalent", "a picture has no text equivalent"),
        ("wide picture", "long side is 1281"),
        ("long caption", "a caption is 1025"),
        ("long text", "text is 2002"),
        ("long label", "a label is 81"),
        ("six columns", "buttons in a row is 6"),
        ("six rows", "rows of buttons is 6"),
    ] {
        let error = Trial::<Flawed<false>>::new().settings(fault.into()).run().unwrap_err().to_string();
        assert!(error.contains(report), "{fault}: {error}");
    }
}

#[test]
#[should_panic(expected = "the zh-CN translation lacks `at`")]
fn a_missing_translation_fails() {
    conform::<Flawed<true>>();
}

#[test]
fn the_example_game_keeps_to_a_hundred_lines() {
    assert!(include_str!("../../examples/tictactoe.rs").lines().count() <= 100);
}
