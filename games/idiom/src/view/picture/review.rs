//! The review as a picture: a bar for each guess, as long as the answers that it left.

use teahouse::{
    Phrase,
    game::Viewer,
    view::{Label, Rect, Scene},
};

use super::{
    heading,
    layout::{GAP, HEADING_HEIGHT, MARGIN, WIDTH},
    palette::{EDGE, INK, MUTED, PAPER, Palette, WHITE},
};
use crate::rules::{review::Review, round::Round};

const ROW_HEIGHT: i32 = 90;
const TITLES_HEIGHT: i32 = 40;
const WORD_LEFT: i32 = MARGIN + 62;
const BAR_LEFT: i32 = 280;
const BAR_WIDTH: i32 = 340;
const COUNT_RIGHT: i32 = WIDTH - MARGIN - 16;

pub fn draw(round: &Round, review: &Review, notes: &str, cx: &Viewer) -> Scene {
    let (palette, top) = (Palette::of(cx), HEADING_HEIGHT + TITLES_HEIGHT);
    let foot = top + review.steps.len() as i32 * ROW_HEIGHT;
    let mut scene = Scene::new(WIDTH as u32, foot as u32 + 58, PAPER);
    heading::title(&mut scene, &cx.say("button-review"), notes, WIDTH - 120);
    scene.text(COUNT_RIGHT, top - 12, Label::new(cx.say("review-column"), 23, MUTED).right());
    for (index, (guess, step)) in round.guesses.iter().zip(&review.steps).enumerate() {
        let (y, is_best) = (top + index as i32 * ROW_HEIGHT, review.best() == Some(index));
        let row = Rect::new(MARGIN, y, WIDTH - 2 * MARGIN, ROW_HEIGHT - GAP).rounded(12);
        scene.fill(row, if is_best { palette.hint_background } else { WHITE });
        scene.outline(row, 2, if is_best { palette.in_place } else { EDGE });
        let number = Label::new((index + 1).to_string(), 28, INK).bold().centered();
        scene.text(MARGIN + 31, y + if is_best { 40 } else { 52 }, number);
        if is_best {
            scene.text(MARGIN + 31, y + 71, Label::new("★", 23, palette.in_place).centered());
        }
        let is_answer = guess.word.key() == round.answer.key();
        let ink = if is_answer { palette.in_place } else { INK };
        scene.text(WORD_LEFT, y + 43, Label::new(guess.word.text(cx.lang()), 38, ink));
        let name = Label::new(cx.drawable_name(guess.player), 23, MUTED);
        scene.text(WORD_LEFT, y + 72, name.fit(BAR_LEFT - WORD_LEFT - 12));

        // The scale is logarithmic, since one guess often leaves a hundredth of the answers.
        let share = (step.left as f32 + 1.0).ln() / (review.answers as f32 + 1.0).ln();
        let bar = |width| Rect::new(BAR_LEFT, y + 20, width, 20).rounded(6);
        scene.fill(bar(BAR_WIDTH), EDGE);
        let color = if step.left == 1 { palette.in_place } else { palette.elsewhere };
        scene.fill(bar((share * BAR_WIDTH as f32) as i32), color);
        scene.text(COUNT_RIGHT, y + 42, Label::new(step.left.to_string(), 34, INK).bold().right());
        let others = Vec::from_iter(step.others.iter().map(|word| word.text(cx.lang())));
        let note = match &others[..] {
            _ if is_answer => Some("review-found".into()),
            _ if review.settled() == Some(index) => Some("review-one-left".into()),
            _ if step.left == review.before(index) => None,
            [] => None,
            _ => Some(Phrase::new("review-others").with("words", others.join(" "))),
        };
        let note = note.map(|note| cx.say(note)).unwrap_or_default();
        scene.text(BAR_LEFT, y + 72, Label::new(note, 23, MUTED).fit(COUNT_RIGHT - BAR_LEFT));
    }
    scene.text(WIDTH / 2, foot + 34, Label::new(cx.say("review-key"), 23, MUTED).centered());
    scene
}
