//! The board as a picture: a heading, a row of tiles for each guess, and a legend.

use teahouse::{
    game::Viewer,
    view::{Label, Rect, Scene},
};
use teahouse_dictionary::LENGTH;

use super::{
    heading,
    layout::{GAP, HEADING_HEIGHT, MARGIN, MAX_HEIGHT, WIDTH},
    legend,
    palette::{INK, MUTED, PAPER, Palette, SEAL},
    tile::{self, Face, Frame},
};
use crate::{
    State,
    rules::{
        round::{Guess, Round},
        score::{Mark, Part},
    },
};

const TILES_LEFT: i32 = WIDTH - MARGIN - LENGTH as i32 * (tile::WIDTH + GAP) + GAP;

enum Row {
    Guess {
        name: String,
        faces: [Face; LENGTH],
    },
    /// With the name of whoever took the last hint.
    Hint {
        name: String,
        faces: [Face; LENGTH],
    },
    Answer([Face; LENGTH]),
    /// Where the first guess will go.
    Blank,
}

impl Row {
    fn faces(&self) -> &[Face] {
        match self {
            Self::Guess { faces, .. } | Self::Hint { faces, .. } | Self::Answer(faces) => faces,
            Self::Blank => &[],
        }
    }
}

/// Draws `round`, which is the state's own or the one before it.
pub fn draw(state: &State, round: &Round, cx: &Viewer) -> Scene {
    let (rows, palette) = (rows(round, cx), Palette::of(cx));
    let count = rows.len() as i32;
    let row_height =
        ((MAX_HEIGHT - HEADING_HEIGHT - legend::HEIGHT) / count.max(1)).min(tile::MAX_HEIGHT + GAP);
    let foot = HEADING_HEIGHT + count * row_height;
    let mut scene = Scene::new(WIDTH as u32, (foot + legend::HEIGHT) as u32, PAPER);
    heading::draw(&mut scene, state, round, cx);
    for (index, row) in (0..).zip(&rows) {
        let first = Frame { x: TILES_LEFT, y: HEADING_HEIGHT + index * row_height, height: row_height - GAP };
        draw_row(&mut scene, row, index + 1, first, palette, cx);
    }
    legend::draw(&mut scene, foot, &rows.iter().flat_map(Row::faces).collect::<Vec<_>>(), palette, cx);
    scene
}

fn rows(round: &Round, cx: &Viewer) -> Vec<Row> {
    let answer = &round.answer;
    let scored = |guess: &Guess| {
        let marks = Part::ALL.map(|part| part.score(&guess.word, answer));
        let face = |place| Face::new(&guess.word.0[place], marks.map(|row| row[place]), cx);
        Row::Guess { name: cx.drawable_name(guess.player), faces: std::array::from_fn(face) }
    };
    let guesses = Vec::from_iter(round.guesses.iter().map(scored));
    let hinted = |place| Face::hinted(&answer.0[place], cx, |part| round.hints.shows(place, part));
    let last = if cx.is_over() || round.is_decided() {
        let faces = || answer.0.each_ref().map(|tile| Face::new(tile, [Mark::InPlace; 5], cx));
        round.winner().is_none().then(|| Row::Answer(faces()))
    } else if round.hints.has_row() {
        let name = round.hint_takers.last().map(|&taker| cx.drawable_name(taker));
        Some(Row::Hint { name: name.unwrap_or_default(), faces: std::array::from_fn(hinted) })
    } else {
        round.guesses.is_empty().then_some(Row::Blank)
    };
    guesses.into_iter().chain(last).collect()
}

fn draw_row(scene: &mut Scene, row: &Row, number: i32, first: Frame, palette: &Palette, cx: &Viewer) {
    let (middle, room) = (first.y + first.height / 2, TILES_LEFT - MARGIN - GAP);
    let (title, color, name) = match row {
        Row::Guess { name, .. } => (number.to_string(), INK, name.as_str()),
        Row::Hint { name, .. } => {
            scene.fill(Rect::new(0, first.y - GAP / 2, WIDTH, first.height + GAP), palette.hint_background);
            (cx.say("row-hint"), palette.in_place, name.as_str())
        }
        Row::Answer(_) => (cx.say("row-answer"), SEAL, ""),
        Row::Blank => (cx.say("row-blank"), MUTED, ""),
    };
    let baseline = if name.is_empty() { middle + 10 } else { middle - 4 };
    scene.text(MARGIN, baseline, Label::new(title, 28, color).bold().fit(room));
    scene.text(MARGIN, middle + 25, Label::new(name, 23, MUTED).fit(room));
    let solid = if matches!(row, Row::Answer(_)) { SEAL } else { palette.in_place };
    for place in 0..LENGTH {
        let frame = Frame { x: first.x + place as i32 * (tile::WIDTH + GAP), ..first };
        match row.faces().get(place) {
            Some(face) => frame.draw(scene, face, solid, palette),
            None => frame.blank(scene),
        }
    }
}
