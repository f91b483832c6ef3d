//! The board as a picture: a heading, six rows, a keyboard and a key to the colours.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Label, Rect, Scene},
};

use super::palette::{EDGE, INK, MUTED, PAPER, Palette, WHITE};
use crate::{
    State,
    rules::{
        marks::Mark,
        state::{GUESSES, Guess},
        word::LENGTH,
    },
};

const WIDTH: i32 = 760;
const HEIGHT: i32 = 990;
const MARGIN: i32 = 24;
const GAP: i32 = 8;
const TILE: i32 = 90;
const KEY: i32 = 64;
const ROW_WIDTH: i32 = LENGTH as i32 * (TILE + GAP) - GAP;
const ROWS_TOP: i32 = 92;
const KEYBOARD_TOP: i32 = 700;
const LEGEND_TOP: i32 = 936;
const KEYBOARD: [&str; 3] = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"];

pub fn draw(state: &State, cx: &Viewer) -> Scene {
    let mut picture = Picture { scene: Scene::new(WIDTH as u32, HEIGHT as u32, PAPER), state, cx };
    picture.heading();
    picture.rows();
    picture.keyboard();
    picture.legend();
    picture.scene
}

struct Picture<'a> {
    scene: Scene,
    state: &'a State,
    cx: &'a Viewer,
}

impl Picture<'_> {
    fn heading(&mut self) {
        let Self { scene, state, cx } = self;
        scene.text(MARGIN, 62, Label::new(cx.say("title"), 40, INK).bold());
        let status = if cx.is_over() {
            let answer = Phrase::new("answer").with("word", state.answer.to_string());
            Label::new(cx.say(answer), 34, Palette::of(cx).in_place).bold()
        } else {
            let key = if state.rules.hard { "status-hard" } else { "guesses-left" };
            Label::new(cx.say(Phrase::new(key).with("count", state.guesses_left())), 30, MUTED)
        };
        scene.text(WIDTH - MARGIN, 62, status.right());
    }

    fn rows(&mut self) {
        let (state, cx) = (self.state, self.cx);
        // The rows move left to make room for names, unless one player has the game to themselves.
        let has_names = !cx.is_private() || state.players().len() > 1;
        let left = if has_names { MARGIN } else { (WIDTH - ROW_WIDTH) / 2 };
        for row in 0..GUESSES {
            let y = ROWS_TOP + row as i32 * (TILE + GAP);
            let x = |place: usize| left + place as i32 * (TILE + GAP);
            let is_next = row == state.guesses.len() && !cx.is_over();
            let note = if let Some(guess) = state.guesses.get(row) {
                for (place, (letter, mark)) in
                    guess.word.letters().into_iter().zip(state.marks(guess)).enumerate()
                {
                    self.tile(x(place), y, TILE, letter, Some(mark));
                }
                self.name(guess)
            } else {
                for place in 0..LENGTH {
                    let rect = Rect::new(x(place), y, TILE, TILE).rounded(TILE / 8);
                    self.scene.fill(rect, if is_next { WHITE } else { PAPER });
                    self.scene.outline(rect, 3, if is_next { MUTED } else { EDGE });
                }
                Label::new(if is_next { cx.say("row-next") } else { String::new() }, 28, MUTED)
            };
            if has_names {
                let x = left + ROW_WIDTH + 2 * GAP;
                self.scene.text(x, y + TILE / 2 + 11, note.fit(WIDTH - MARGIN - x));
            }
        }
    }

    /// Who made a guess.
    fn name(&self, guess: &Guess) -> Label {
        let name = self.cx.drawable_name(guess.player);
        match guess.word == self.state.answer {
            true => Label::new(format!("★ {name}"), 30, Palette::of(self.cx).in_place).bold(),
            false => Label::new(name, 30, INK),
        }
    }

    fn keyboard(&mut self) {
        for (row, letters) in (0..).zip(KEYBOARD) {
            let left = (WIDTH + GAP - letters.len() as i32 * (KEY + GAP)) / 2;
            for (place, letter) in (0..).zip(letters.chars()) {
                let (x, y) = (left + place * (KEY + GAP), KEYBOARD_TOP + row * (KEY + GAP));
                self.tile(x, y, KEY, letter, self.state.best_mark(letter));
            }
        }
    }

    fn legend(&mut self) {
        const SIDE: i32 = 30;
        const SPACE: i32 = 36;
        let items = [
            (Mark::InPlace, "key-in-place"),
            (Mark::Elsewhere, "key-elsewhere"),
            (Mark::Absent, "key-absent"),
        ]
        .map(|(mark, key)| (mark, Label::new(self.cx.say(key), 26, MUTED)));
        let width = |label: &Label| SIDE + GAP + label.width() + SPACE;
        let mut x = (WIDTH + SPACE - items.iter().map(|(_, label)| width(label)).sum::<i32>()) / 2;
        for (mark, label) in items {
            let next = x + width(&label);
            self.tile(x, LEGEND_TOP, SIDE, ' ', Some(mark));
            self.scene.text(x + SIDE + GAP, LEGEND_TOP + 25, label);
            x = next;
        }
    }

    /// A letter with its mark, or on white if it has not been tried. One that belongs elsewhere is round, so that it
    /// can be told from an absent one without colour.
    fn tile(&mut self, x: i32, y: i32, side: i32, letter: char, mark: Option<Mark>) {
        let radius = if mark == Some(Mark::Elsewhere) { side / 2 } else { side / 8 };
        let rect = Rect::new(x, y, side, side).rounded(radius);
        let (background, ink) = mark.map_or((WHITE, INK), |mark| Palette::of(self.cx).tile(mark));
        self.scene.fill(rect, background);
        if mark.is_none() {
            self.scene.outline(rect, 2, MUTED);
        }
        let size = side * 3 / 5;
        let label = Label::new(letter.to_string(), size as u16, ink).centered();
        let label = if mark == Some(Mark::Absent) { label } else { label.bold() };
        self.scene.text(x + side / 2, y + (side + size * 73 / 100) / 2, label);
    }
}
