//! The picture: a card for each player. Sides and words are drawn only when the game is over.

use teahouse::{
    game::Viewer,
    view::{Color, Label, Rect, Scene},
};

use super::labels;
use crate::rules::state::{Phase, Side, State};

const WIDTH: i32 = 840;
const MARGIN: i32 = 24;
const GAP: i32 = 12;
const HEADING: i32 = 124;
const CARD: i32 = 104;
const WORD_PANEL: i32 = 140;

const NIGHT: Color = Color::hex(0x1b2233);
const SLATE: Color = Color::hex(0x323d58);
const FADED: Color = Color::hex(0x232b3f);
const WHITE: Color = Color::hex(0xf7f4ec);
const GREY: Color = Color::hex(0xaab4cc);
const GOLD: Color = Color::hex(0xffcb57);
const GREEN: Color = Color::hex(0x7fe0ad);
const BLUE: Color = Color::hex(0x2763a8);
const ORANGE: Color = Color::hex(0xb4441e);

/// How one player's card looks.
struct Card {
    fill: Color,
    ink: Color,
    status: String,
    status_ink: Color,
    has_hat: bool,
}

pub fn draw(state: &State, cx: &Viewer) -> Scene {
    let seats = state.players.len() as i32;
    let columns = if seats <= 8 { 2 } else { 3 };
    let top = HEADING + if cx.is_over() { WORD_PANEL + 2 * GAP } else { 0 };
    let height = top + (seats + columns - 1) / columns * (CARD + GAP) - GAP + MARGIN;
    let mut scene = Scene::new(WIDTH.unsigned_abs(), height.unsigned_abs(), NIGHT);
    let centered = |text, size, color| Label::new(text, size, color).fit(WIDTH - 2 * MARGIN).centered();
    scene.text(WIDTH / 2, 60, centered(labels::heading(state, cx), 44, GOLD).bold());
    scene.text(WIDTH / 2, 102, centered(labels::line_up(state, cx), 27, GREY));
    if cx.is_over() {
        draw_words(&mut scene, state, cx);
    }
    let width = column_width(columns);
    for (place, seat) in (0..).zip(state.order()) {
        let (x, y) = (MARGIN + place % columns * (width + GAP), top + place / columns * (CARD + GAP));
        let card = if cx.is_over() { revealed_card(state, seat, cx) } else { card(state, seat, cx) };
        scene.fill(Rect::new(x, y, width, CARD).rounded(16), card.fill);
        draw_figure(&mut scene, x + 44, y, seat, &card);
        let room = width - 94;
        let name = cx.seats().get(seat).map(|&player| cx.drawable_name(player)).unwrap_or_default();
        scene.text(x + 86, y + 46, Label::new(name, 32, card.ink).bold().fit(room));
        scene.text(x + 86, y + 84, Label::new(&card.status, 26, card.status_ink).fit(room));
    }
    scene
}

fn column_width(columns: i32) -> i32 {
    (WIDTH - 2 * MARGIN + GAP) / columns - GAP
}

fn draw_words(scene: &mut Scene, state: &State, cx: &Viewer) {
    let width = column_width(2);
    let panels = [(MARGIN, Side::Civilian, BLUE), (MARGIN + width + GAP, Side::Undercover, ORANGE)];
    for ((x, side, fill), word) in panels.into_iter().zip(&state.words) {
        scene.fill(Rect::new(x, HEADING, width, WORD_PANEL).rounded(16), fill);
        scene.text(x + width / 2, HEADING + 42, Label::new(labels::side(side, cx), 27, WHITE).centered());
        let sizes = [58, 46, 36].map(|size| Label::new(labels::word(state, word, cx), size, WHITE));
        if let Some(label) = sizes.into_iter().find(|label| label.width() <= width - GAP) {
            scene.text(x + width / 2, HEADING + 110, label.bold().centered());
        }
    }
}

/// A head and shoulders, with the seat's number.
fn draw_figure(scene: &mut Scene, x: i32, y: i32, seat: usize, card: &Card) {
    scene.fill(Rect::new(x - 15, y + 20, 30, 30).rounded(15), card.ink);
    scene.fill(Rect::new(x - 28, y + 54, 56, 36).rounded(14), card.ink);
    scene.text(x, y + 82, Label::new((seat + 1).to_string(), 27, card.fill).bold().centered());
    if card.has_hat {
        scene.fill(Rect::new(x - 15, y + 8, 30, 20).rounded(6), NIGHT);
        scene.fill(Rect::new(x - 27, y + 23, 54, 6).rounded(3), NIGHT);
        scene.fill(Rect::new(x - 13, y + 33, 26, 7).rounded(3), NIGHT);
    }
}

fn card(state: &State, seat: usize, cx: &Viewer) -> Card {
    let player = &state.players[seat];
    let (fill, ink, status, status_ink) = match state.phase {
        _ if player.is_out => (FADED, GREY, "card-out", GREY),
        Phase::Clue { speaker } if speaker == seat => (GOLD, NIGHT, "card-speaking", NIGHT),
        Phase::Vote if player.vote.is_some() => (SLATE, WHITE, "card-voted", GREEN),
        Phase::Vote => (SLATE, WHITE, "card-voting", GOLD),
        _ if player.clue.is_some() => (SLATE, WHITE, "card-spoke", GREEN),
        _ if player.was_skipped => (SLATE, WHITE, "card-skipped", GREY),
        _ => (SLATE, WHITE, "card-waiting", GREY),
    };
    Card { fill, ink, status: cx.say(status), status_ink, has_hat: false }
}

fn revealed_card(state: &State, seat: usize, cx: &Viewer) -> Card {
    let player = &state.players[seat];
    let (fill, ink) = match player.side {
        Side::Civilian => (BLUE, WHITE),
        Side::Undercover => (ORANGE, WHITE),
        Side::Blank => (WHITE, NIGHT),
    };
    let status = format!("{}{}", labels::side(player.side, cx), if player.is_out { " ×" } else { "" });
    Card { fill, ink, status, status_ink: ink, has_hat: player.side == Side::Undercover }
}
