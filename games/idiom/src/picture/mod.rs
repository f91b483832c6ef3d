//! The board as a picture: a heading, a row of tiles for each guess, and a key.

mod certificate;
mod legend;
mod palette;
mod sheet;
mod tile;

pub use certificate::draw as certificate;
pub use palette::Palette;
use palette::{EDGE, INK, MUTED, PAPER, SEAL, WHITE};
pub use sheet::draw as sheet;
use teahouse::{
    Phrase, PlayerId,
    game::Viewer,
    view::{Color, Label, Rect, Scene},
};
pub use tile::NO_INITIAL;
use tile::{Face, Frame};

use crate::{
    State,
    round::{GUESSES, Guess, Round},
    score::{Mark, Part},
    state::Mode,
    word::LENGTH,
};

const WIDTH: i32 = 760;
/// Chat apps scale anything taller down. Rows grow lower as they are added, to stay within it.
const MAX_HEIGHT: i32 = 1280;
const MARGIN: i32 = 20;
const GAP: i32 = 6;
const HEADING_HEIGHT: i32 = 92;
const TILES_LEFT: i32 = WIDTH - MARGIN - LENGTH as i32 * (tile::WIDTH + GAP) + GAP;

enum Row {
    Guess {
        name: String,
        faces: [Face; LENGTH],
    },
    Hint([Face; LENGTH]),
    Answer([Face; LENGTH]),
    /// Where the first guess will go.
    Blank,
}

impl Row {
    fn faces(&self) -> &[Face] {
        match self {
            Self::Guess { faces, .. } | Self::Hint(faces) | Self::Answer(faces) => faces,
            Self::Blank => &[],
        }
    }
}

/// Draws `round`, which is the state's own or the one before it.
pub fn board(state: &State, round: &Round, cx: &Viewer) -> Scene {
    let (rows, palette) = (rows(round, cx), Palette::of(cx));
    let count = rows.len() as i32;
    let pitch = ((MAX_HEIGHT - HEADING_HEIGHT - legend::HEIGHT) / count.max(1)).min(tile::MAX_HEIGHT + GAP);
    let foot = HEADING_HEIGHT + count * pitch;
    let mut scene = Scene::new(WIDTH as u32, (foot + legend::HEIGHT) as u32, PAPER);
    heading(&mut scene, state, round, cx);
    for (index, row) in (0..).zip(&rows) {
        let first = Frame { x: TILES_LEFT, y: HEADING_HEIGHT + index * pitch, height: pitch - GAP };
        draw_row(&mut scene, row, index + 1, first, palette, cx);
    }
    legend::draw(&mut scene, foot, &rows.iter().flat_map(Row::faces).collect::<Vec<_>>(), palette, cx);
    scene
}

fn rows(round: &Round, cx: &Viewer) -> Vec<Row> {
    let (answer, players) = (&round.answer, round.players());
    let scored = |guess: &Guess| {
        let marks = Part::ALL.map(|part| part.score(&guess.word, answer));
        let face = |place| Face::new(&guess.word.0[place], marks.map(|row| row[place]), cx);
        Row::Guess { name: legible(guess.player, &players, cx), faces: std::array::from_fn(face) }
    };
    let hinted = |place| Face::hinted(&answer.0[place], cx, |part| round.hints.shows(place, part));
    let last = if cx.is_over() || round.is_decided() {
        let faces = || answer.0.each_ref().map(|tile| Face::new(tile, [Mark::InPlace; 5], cx));
        round.winner().is_none().then(|| Row::Answer(faces()))
    } else if round.hints.taken() > 0 {
        Some(Row::Hint(std::array::from_fn(hinted)))
    } else {
        round.guesses.is_empty().then_some(Row::Blank)
    };
    round.guesses.iter().map(scored).chain(last).collect()
}

/// A name in letters that the font has or, if it has no letters at all, its place among `players`.
fn legible(player: PlayerId, players: &[PlayerId], cx: &Viewer) -> String {
    let mut name = String::new();
    for character in cx.name(player).chars() {
        if character == ' ' || !Label::new(character.to_string(), 1, INK).is_blank() {
            name.push(character);
        } else if character.is_alphanumeric() {
            name += deunicode::deunicode_char(character).unwrap_or_default();
        }
    }
    if !name.trim().is_empty() {
        return name.trim().to_owned();
    }
    let number = players.iter().take_while(|&&other| other != player).count() + 1;
    cx.say(Phrase::new("player-number").with("number", number))
}

/// What sets this game apart from an ordinary one.
pub fn notes(state: &State, round: &Round, cx: &Viewer) -> Vec<String> {
    let mode = match &state.mode {
        Mode::Single => None,
        Mode::Endless(run) => Some(
            Phrase::new("endless-note").with("number", run.solved + usize::from(round.winner().is_none())),
        ),
        Mode::Daily { day, .. } => Some(Phrase::new("daily-note").with("date", day.to_string())),
    };
    mode.into_iter()
        .chain(state.terms.strict.then(|| "strict-note".into()))
        .map(|note| cx.say(note))
        .collect()
}

fn draw_row(scene: &mut Scene, row: &Row, number: i32, first: Frame, palette: &Palette, cx: &Viewer) {
    let (middle, room) = (first.y + first.height / 2, TILES_LEFT - MARGIN - GAP);
    let mut title = |key: &'static str, color: Color, band: Option<Color>| {
        if let Some(band) = band {
            scene.fill(Rect::new(0, first.y - GAP / 2, WIDTH, first.height + GAP), band);
        }
        scene.text(MARGIN, middle + 10, Label::new(cx.say(key), 28, color).bold().fit(room));
    };
    match row {
        Row::Hint(_) => title("row-hint", palette.in_place, Some(palette.wash)),
        Row::Answer(_) => title("row-answer", SEAL, None),
        Row::Blank => title("row-blank", MUTED, None),
        Row::Guess { name, .. } => {
            scene.text(MARGIN, middle - 4, Label::new(number.to_string(), 28, INK).bold());
            scene.text(MARGIN, middle + 25, Label::new(name, 23, MUTED).fit(room));
        }
    }
    let solid = if matches!(row, Row::Answer(_)) { SEAL } else { palette.in_place };
    for place in 0..LENGTH {
        let frame = Frame { x: first.x + place as i32 * (tile::WIDTH + GAP), ..first };
        match row.faces().get(place) {
            Some(face) => frame.draw(scene, face, solid, palette),
            None => frame.blank(scene),
        }
    }
}

/// A seal and the title; opposite them, how the game stands and a dot for each guess.
fn heading(scene: &mut Scene, state: &State, round: &Round, cx: &Viewer) {
    let (notes, palette) = (notes(state, round, cx).join(" · "), Palette::of(cx));
    scene.fill(Rect::new(MARGIN, 16, 60, 60).rounded(10), SEAL);
    scene.outline(Rect::new(MARGIN + 4, 20, 52, 52).rounded(7), 2, WHITE);
    scene.text(MARGIN + 30, 60, Label::new("猜", 38, WHITE).bold().centered());
    let left = MARGIN + 76;
    scene.text(left, if notes.is_empty() { 59 } else { 46 }, Label::new(cx.say("title"), 34, INK).bold());
    scene.text(left, 75, Label::new(notes, 22, MUTED).fit(424));

    let (status, color) = match round.winner() {
        Some(_) => (Phrase::new("status-won").with("count", round.guesses.len()), palette.in_place),
        None if cx.is_over() => (Phrase::new("status-over"), SEAL),
        None => {
            let left = round.guesses_left();
            (Phrase::new("guesses-left").with("count", left), if left > 2 { INK } else { SEAL })
        }
    };
    scene.text(WIDTH - MARGIN, 44, Label::new(cx.say(status), 28, color).right());
    for turn in 0..GUESSES {
        let dot = Rect::new(WIDTH - MARGIN + 5 - 21 * (GUESSES - turn) as i32, 58, 16, 16).rounded(8);
        // The dots that count are lit: the guesses left, or those that a win took.
        let lit = (turn < round.guesses.len()) == round.winner().is_some();
        scene.fill(dot, if lit { color } else { EDGE });
    }
}
