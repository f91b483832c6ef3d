//! The card table as a picture, laid out to be read at the width of a phone.

mod card;
mod figure;
mod palette;

use teahouse::view::{Label, Rect, Scene};

use self::{
    card::Showing,
    figure::{ARROW, Figure, teacup},
    palette::{FELT, GOLD, PAPER, PRINT, SHADE},
};
use crate::{
    card::Suit,
    pile::{Kind, Pile},
    step::Step,
    table::Table,
};

const WIDTH: i32 = 1080;
/// The table grows in few steps, so that the buttons under it seldom shift.
const HEIGHTS: [i32; 3] = [900, 1080, TALLEST];
const TALLEST: i32 = 1280;
const MARGIN: i32 = 22;
const PITCH: i32 = 150;
const HEADING: i32 = 76;
/// Where the cards of the upper row and of the columns start.
const UPPER: i32 = 140;
const LOWER: i32 = 394;
/// How much shows of each covered card in a column, where there is room.
const FAN: Fan = Fan { down: 20, up: 62 };
/// The least that shows of a face-down card.
const SLIVER: i32 = 9;
/// The room for the teacup printed under the first column, which is left out if cards reach it.
const CUP: i32 = card::WIDTH;

/// The picture's words, in the board's language.
pub struct Captions {
    pub title: String,
    pub owner: String,
    pub status: String,
    pub win: String,
    pub result: String,
}

struct Fan {
    down: i32,
    up: i32,
}

pub fn draw(table: &Table, last: Option<Step>, captions: &Captions) -> Scene {
    let reach = |pile| {
        let (down, up) = covered(table, pile);
        down * FAN.down + up * FAN.up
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
    stock(&mut scene, table, last);
    for pile in Pile::all() {
        number(&mut scene, pile, last);
        cards(&mut scene, table, pile, last, room(height));
    }
    scene
}

/// The left edge of the cards in one of the table's seven slots.
fn left(slot: usize) -> i32 {
    MARGIN + slot as i32 * PITCH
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

/// How many face-down and face-up cards peep out from under a pile's top card.
fn covered(table: &Table, pile: Pile) -> (i32, i32) {
    (table.face_down(pile) as i32, table.playable(pile).len().saturating_sub(1) as i32)
}

/// The fan that fits `room`. Backs give way first, since there is nothing on them to read.
fn fan((down, up): (i32, i32), room: i32) -> Fan {
    let backs = ((room - up * FAN.up) / down.max(1)).clamp(SLIVER, FAN.down);
    Fan { down: backs, up: ((room - down * backs) / up.max(1)).min(FAN.up) }
}

fn heading(scene: &mut Scene, captions: &Captions) {
    scene.fill(Rect::new(0, 0, WIDTH, HEADING), SHADE);
    let status = Label::new(&captions.status, 36, PAPER).right();
    let names = [&captions.owner, &captions.title].map(|name| Label::new(name, 42, GOLD).bold());
    if let Some(name) = names.into_iter().find(|name| !name.is_blank()) {
        scene.text(MARGIN + 4, 53, name.fit(WIDTH - status.width() - 4 * MARGIN));
    }
    scene.text(WIDTH - MARGIN - 4, 52, status);
}

/// A pile's `/move` number: ringed where the last move began, and filled where it ended.
fn number(scene: &mut Scene, pile: Pile, last: Option<Step>) {
    let (x, y) = corner(pile);
    let middle = x + card::WIDTH / 2;
    let tag = Rect::new(middle - 40, y - 55, 80, 45).rounded(22);
    let color = match last {
        Some(Step::Shift(shift)) if shift.to == pile => {
            scene.fill(tag, GOLD);
            SHADE
        }
        Some(Step::Shift(shift)) if shift.from == pile => {
            scene.outline(tag, 3, GOLD);
            GOLD
        }
        _ => PAPER,
    };
    scene.text(middle, y - 18, Label::new(pile.to_string(), 40, color).bold().centered());
}

fn stock(scene: &mut Scene, table: &Table, last: Option<Step>) {
    let (x, y) = (left(6), UPPER);
    let flipped = table.top(Pile::WASTE).is_some();
    if table.stock() > 0 {
        card::hollow(scene, x, y + 5);
        card::stock(scene, x, y, table.stock());
    } else {
        card::hollow(scene, x, y);
        if flipped {
            ARROW.draw(scene, x + card::WIDTH / 2, y + card::HEIGHT / 2, 80, PAPER);
        }
    }
    if last == Some(Step::Flip) && !flipped {
        card::ring(scene, x, y, y);
    }
}

fn cards(scene: &mut Scene, table: &Table, pile: Pile, last: Option<Step>, room: i32) {
    let (x, mut y) = corner(pile);
    let Some((&top, under)) = table.playable(pile).split_last() else {
        card::hollow(scene, x, y);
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
            card::hollow(scene, x - depth * card::SIDE, y + 5);
            card::face(scene, x - depth * card::SIDE, y, before, Showing::Side);
        }
    }
    let moved = match last {
        Some(Step::Shift(shift)) => Some(shift.card),
        Some(Step::Flip | Step::Next) => table.top(Pile::WASTE),
        _ => None,
    };
    let fan = fan(covered(table, pile), room);
    for _ in 0..table.face_down(pile) {
        card::back(scene, x, y);
        y += fan.down;
    }
    let foot = y + under.len() as i32 * fan.up;
    card::hollow(scene, x, foot + 5);
    let mut ringed = None;
    for &each in table.playable(pile) {
        card::face(scene, x, y, each, if each == top { Showing::Whole } else { Showing::Top });
        ringed = ringed.or((moved == Some(each)).then_some(y));
        y += fan.up;
    }
    if let Some(y) = ringed {
        card::ring(scene, x, y, foot);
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
    for (suit, x) in Suit::ALL.into_iter().zip((middle - 2 * PITCH + 7..).step_by(PITCH as usize)) {
        card::hollow(scene, x, 605);
        if let Some(king) = table.top(Pile::foundation(suit)) {
            card::face(scene, x, 600, king, Showing::Whole);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{fixtures, table::Rules};

    const LONGEST: &str = "ac |||| 10h 10d | kh | kd qd | kc qc jc || * jh | * qh 9s | \
        * * * * * * ks qs jd 10s 9h 8c 7d 6s 5h 4c 3d 2s ah";

    fn captions() -> Captions {
        let [title, owner, status, win, result] =
            ["Solitaire", "Ann", "Relaxed · 9 moves", "You win!", "9 moves"].map(String::from);
        Captions { title, owner, status, win, result }
    }

    #[test]
    fn every_possible_column_fits_with_its_indices_showing() {
        for (down, up) in (0..=6).flat_map(|down| (0..=12).map(move |up| (down, up))) {
            let fan = fan((down, up), room(TALLEST));
            assert!(down * fan.down + up * fan.up <= room(TALLEST) && fan.up >= 52, "{down} and {up}");
        }
    }

    #[test]
    fn the_busiest_table_fits_a_palette_and_a_chat_photo() {
        let mut table = fixtures::table(Rules::Relaxed, LONGEST);
        let shift = table.check(fixtures::card("10d"), fixtures::pile(7)).unwrap();
        table.shift(shift.card, shift.to).unwrap();
        let png = draw(&table, Some(Step::Shift(shift)), &captions()).to_png().unwrap();
        // The header holds the width, the height, the bit depth and 3 for indexed colour.
        assert_eq!(png[16..26], [0, 0, 4, 56, 0, 0, 5, 0, 8, 3]);
    }
}
