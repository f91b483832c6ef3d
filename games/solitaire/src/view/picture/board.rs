//! The card table as a picture, laid out to be read at the width of a phone.

use teahouse::view::{Color, Label, Rect, Scene};

use super::{
    card::{self, Showing},
    figure::{ARROW, Figure, teacup},
    palette::{FELT, GOLD, PAPER, PRINT, SHADE, SKY},
};
use crate::rules::{
    card::Suit,
    pile::{Kind, Pile},
    step::Step,
    table::Table,
};

const WIDTH: i32 = 1080;
/// The picture has only a few heights, so that the buttons under it seldom move.
const HEIGHTS: [i32; 3] = [900, 1080, TALLEST];
const TALLEST: i32 = 1280;
const MARGIN: i32 = 22;
const COLUMN_WIDTH: i32 = 150;
const HEADING: i32 = 76;
/// Where the cards of the upper row and of the columns start.
const UPPER: i32 = 140;
const LOWER: i32 = 394;
/// How much shows of each covered card in a column, where there is room.
const SPACING: Spacing = Spacing { down: 20, up: card::TOP };
/// The least that shows of a face-down card.
const MIN_FACE_DOWN: i32 = 9;
/// The room for the teacup printed under the first column, which is left out if cards reach it.
const CUP: i32 = card::WIDTH;

/// The picture's words, in the board's language.
pub struct Captions {
    pub owner: String,
    pub status: String,
    pub win: String,
    pub result: String,
}

/// The step that the picture points out.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// The one that was just taken.
    Last(Step),
    /// The one that a hint suggests.
    Hint(Step),
}

impl Mark {
    fn step(self) -> Step {
        let (Self::Last(step) | Self::Hint(step)) = self;
        step
    }

    fn color(self) -> Color {
        if matches!(self, Self::Hint(_)) { SKY } else { GOLD }
    }
}

/// How many face-down and face-up cards lie under a pile's top card.
struct Covered {
    down: i32,
    up: i32,
}

/// How many pixels show of each covered card, face down and face up.
struct Spacing {
    down: i32,
    up: i32,
}

/// Draws the table.
pub fn draw(table: &Table, mark: Option<Mark>, captions: &Captions) -> Scene {
    let reach = |pile| {
        let Covered { down, up } = covered(table, pile);
        down * SPACING.down + up * SPACING.up
    };
    let longest = Pile::all().map(reach).max().unwrap_or_default();
    let height = HEIGHTS.into_iter().find(|&height| longest <= room(height)).unwrap_or(TALLEST);
    let mut scene = Scene::new(WIDTH as u32, height as u32, FELT);
    heading(&mut scene, captions);
    if table.is_won() {
        celebration(&mut scene, table, captions);
        return scene;
    }
    if Pile::all().all(|pile| pile.kind() != Kind::Column(0) || reach(pile) + CUP < room(height)) {
        teacup(&mut scene, left(0) + CUP / 2, height - MARGIN - CUP / 2, CUP - 16, PRINT);
    }
    stock(&mut scene, table, mark);
    for pile in Pile::all() {
        number(&mut scene, pile, mark);
        cards(&mut scene, table, pile, mark, room(height));
    }
    scene
}

/// The left edge of the cards in one of the seven columns.
fn left(column: usize) -> i32 {
    MARGIN + column as i32 * COLUMN_WIDTH
}

fn corner(pile: Pile) -> (i32, i32) {
    match pile.kind() {
        Kind::Foundation(suit) => (left(suit as usize), UPPER),
        Kind::Waste => (left(5), UPPER),
        Kind::Column(index) => (left(index), LOWER),
    }
}

/// How far a column's last card may lie below its first.
fn room(height: i32) -> i32 {
    height - LOWER - card::HEIGHT - MARGIN
}

fn covered(table: &Table, pile: Pile) -> Covered {
    Covered { down: table.face_down(pile) as i32, up: table.playable(pile).len().saturating_sub(1) as i32 }
}

/// The spacing that fits in `room`. Face-down cards are squeezed first, since they have nothing to read.
fn spacing(Covered { down, up }: Covered, room: i32) -> Spacing {
    let backs = ((room - up * SPACING.up) / down.max(1)).clamp(MIN_FACE_DOWN, SPACING.down);
    Spacing { down: backs, up: ((room - down * backs) / up.max(1)).min(SPACING.up) }
}

fn heading(scene: &mut Scene, captions: &Captions) {
    scene.fill(Rect::new(0, 0, WIDTH, HEADING), SHADE);
    let status = Label::new(&captions.status, 36, PAPER).right();
    let owner = Label::new(&captions.owner, 42, GOLD).bold();
    scene.text(MARGIN + 4, 53, owner.fit(WIDTH - status.width() - 4 * MARGIN));
    scene.text(WIDTH - MARGIN - 4, 52, status);
}

/// A pile's `/move` number: ringed where the marked move begins, and filled where it ends.
fn number(scene: &mut Scene, pile: Pile, mark: Option<Mark>) {
    let (x, y) = corner(pile);
    let middle = x + card::WIDTH / 2;
    let tag = Rect::new(middle - 40, y - 55, 80, 45).rounded(22);
    let color = match mark.map(|mark| (mark.step(), mark.color())) {
        Some((Step::CardMove(card_move), color)) if card_move.to == pile => {
            scene.fill(tag, color);
            SHADE
        }
        Some((Step::CardMove(card_move), color)) if card_move.from == pile => {
            scene.outline(tag, 3, color);
            color
        }
        _ => PAPER,
    };
    scene.text(middle, y - 18, Label::new(pile.to_string(), 40, color).bold().centered());
}

fn stock(scene: &mut Scene, table: &Table, mark: Option<Mark>) {
    let (x, y) = (left(6), UPPER);
    let flipped = table.top(Pile::WASTE).is_some();
    if table.stock() > 0 {
        card::shadow(scene, x, y + 5);
        card::stock(scene, x, y, table.stock());
    } else {
        card::shadow(scene, x, y);
        if flipped {
            ARROW.draw(scene, x + card::WIDTH / 2, y + card::HEIGHT / 2, 80, PAPER);
        }
    }
    match mark {
        Some(mark @ Mark::Last(Step::Flip)) if !flipped => card::ring(scene, x, y, y, mark.color()),
        Some(mark @ Mark::Hint(Step::Flip | Step::Next)) => card::ring(scene, x, y, y, mark.color()),
        _ => {}
    }
}

fn cards(scene: &mut Scene, table: &Table, pile: Pile, mark: Option<Mark>, room: i32) {
    let (x, mut y) = corner(pile);
    let Some((&top, under)) = table.playable(pile).split_last() else {
        card::shadow(scene, x, y);
        let middle = x + card::WIDTH / 2;
        match pile.kind() {
            Kind::Foundation(suit) => Figure::of(suit).draw(scene, middle, y + card::HEIGHT / 2, 84, PRINT),
            Kind::Column(_) => scene.text(middle, y + 122, Label::new("K", 84, PRINT).bold().centered()),
            Kind::Waste => {}
        }
        return;
    };
    if pile == Pile::WASTE {
        let beneath = (table.variant().draw as usize - 1).max(1);
        let cards: Vec<_> = (1..).zip(table.face_up(pile).iter().rev().skip(1).take(beneath)).collect();
        for &(depth, &before) in cards.iter().rev() {
            card::shadow(scene, x - depth * card::SIDE, y + 5);
            card::face(scene, x - depth * card::SIDE, y, before, Showing::Side);
        }
    }
    let marked = match mark {
        Some(Mark::Last(Step::CardMove(it)) | Mark::Hint(Step::CardMove(it))) => Some(it.card),
        Some(Mark::Last(Step::Flip | Step::Next)) => table.top(Pile::WASTE),
        _ => None,
    };
    let spacing = spacing(covered(table, pile), room);
    for _ in 0..table.face_down(pile) {
        card::back(scene, x, y);
        y += spacing.down;
    }
    let foot = y + under.len() as i32 * spacing.up;
    card::shadow(scene, x, foot + 5);
    let mut ringed = None;
    for &each in table.playable(pile) {
        card::face(scene, x, y, each, if each == top { Showing::Whole } else { Showing::Top });
        ringed = ringed.or((marked == Some(each)).then_some(y));
        y += spacing.up;
    }
    if let Some((y, mark)) = ringed.zip(mark) {
        card::ring(scene, x, y, foot, mark.color());
    }
}

/// The four kings under a wreath of suits.
fn celebration(scene: &mut Scene, table: &Table, captions: &Captions) {
    let middle = WIDTH / 2;
    for (suit, step) in Suit::ALL.into_iter().cycle().zip(0..16u8) {
        let angle = (f32::from(step % 8) - 3.5) * 0.27;
        let side = if step < 8 { -1.0 } else { 1.0 };
        let (x, y) = (side * 470.0 * angle.cos(), 440.0 * angle.sin());
        let color = if suit.is_red() { GOLD } else { PAPER };
        Figure::of(suit).draw(scene, middle + x as i32, 488 + y as i32, 46, color);
    }
    teacup(scene, middle, 210, 170, GOLD);
    scene.text(middle, 450, Label::new(&captions.win, 140, GOLD).centered());
    scene.text(middle, 540, Label::new(&captions.result, 48, PAPER).centered().fit(820));
    for (suit, x) in
        Suit::ALL.into_iter().zip((middle - 2 * COLUMN_WIDTH + 7..).step_by(COLUMN_WIDTH as usize))
    {
        card::shadow(scene, x, 605);
        if let Some(king) = table.top(Pile::foundation(suit)) {
            card::face(scene, x, 600, king, Showing::Whole);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fixtures, rules::variant::Rules};

    const LONGEST: &str = "ac |||| 10h 10d | kh | kd qd | kc qc jc || * jh | * qh 9s | \
        * * * * * * ks qs jd 10s 9h 8c 7d 6s 5h 4c 3d 2s ah";

    fn captions() -> Captions {
        let [owner, status, win, result] =
            ["Ann", "Relaxed · 9 moves", "You win!", "9 moves"].map(String::from);
        Captions { owner, status, win, result }
    }

    #[test]
    fn every_possible_column_fits_with_its_indices_showing() {
        for (down, up) in (0..=6).flat_map(|down| (0..=12).map(move |up| (down, up))) {
            let spacing = spacing(Covered { down, up }, room(TALLEST));
            assert!(
                down * spacing.down + up * spacing.up <= room(TALLEST) && spacing.up >= 52,
                "{down} and {up}"
            );
        }
    }

    #[test]
    fn the_busiest_table_fits_a_palette_and_a_chat_photo() {
        let mut table = fixtures::table(Rules::Relaxed, LONGEST);
        let card_move = table.check(fixtures::card("10d"), fixtures::pile(7)).unwrap();
        table.move_card(card_move.card, card_move.to).unwrap();
        for mark in [Mark::Last, Mark::Hint].map(|mark| mark(Step::CardMove(card_move))) {
            let png = draw(&table, Some(mark), &captions()).to_png().unwrap();
            // The header holds the width, the height, the bit depth and 3 for indexed colour.
            assert_eq!(png[16..26], [0, 0, 4, 56, 0, 0, 5, 0, 8, 3]);
        }
    }

    #[test]
    fn each_hint_has_a_picture_of_its_own() {
        let table = fixtures::table(Rules::Relaxed, "|||| 7d | 8c | 8d | 7c");
        let steps = table.moves().into_iter().map(Step::CardMove).chain([Step::Flip]);
        let marks: Vec<_> = steps.map(|step| Some(Mark::Hint(step))).chain([None]).collect();
        let pictures: std::collections::HashSet<_> =
            marks.iter().map(|&mark| draw(&table, mark, &captions()).to_png().unwrap()).collect();
        assert_eq!((marks.len(), pictures.len()), (6, 6));
    }
}
