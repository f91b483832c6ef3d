use std::collections::HashSet;

use proptest::{prop_assert_eq, proptest};

use super::*;
use crate::rules::variant::Draw;
use crate::{
    fixtures::{card, pile, seeded, table, variant},
    input::move_request::{MoveRequest, Resolved},
    rules::step::Step,
};

impl Table {
    /// The table with these face-down and face-up cards on each pile, and no stock.
    pub fn laid_out(rules: Rules, mut piles: impl Iterator<Item = (Vec<Card>, Vec<Card>)>) -> Self {
        let mut next = || piles.next().unwrap_or_default();
        let foundations = std::array::from_fn(|_| next().1);
        let talon = next().1;
        let columns = std::array::from_fn(|_| next()).map(|(down, up)| Column { down, up });
        Self {
            variant: Variant { rules, draw: Draw::One },
            foundations,
            flipped: talon.len(),
            talon,
            columns,
        }
    }
}

const POSITION: &str = "ac 2c || ah || 5s 7h | 8s | * 8d | * * 9c 8h 7s | * ks || 3c 2h | 4d 3d";

fn resolve(rules: Rules, request: &str) -> Result<Resolved, IllegalMove> {
    request.parse::<MoveRequest>()?.resolve(&table(rules, POSITION))
}

#[test]
fn legal_requests_mean_the_right_move() {
    for (request, moved, from, to) in [
        ("4 0 5", "7h", 4, 5),
        ("4 6", "7h", 4, 6),
        ("7 0 5", "7s", 7, 5),
        ("7 6", "7s", 7, 6),
        ("8 9", "ks", 8, 9),
        ("ks", "ks", 8, 9),
        ("10 2", "2h", 10, 2),
        ("2h ah", "2h", 10, 2),
        ("2c 11", "2c", 0, 11),
        ("0 0 9", "2c", 0, 9),
    ] {
        let card_move = CardMove { card: card(moved), from: pile(from), to: pile(to) };
        assert_eq!(resolve(Rules::Relaxed, request), Ok(Resolved::CardMove(card_move)), "{request}");
    }
    assert_eq!(resolve(Rules::Relaxed, "7h"), Ok(Resolved::Choice(card("7h"))));
}

#[test]
fn illegal_requests_say_why() {
    for (request, illegal) in [
        ("5 0 5", IllegalMove::SamePile),
        ("8s 5", IllegalMove::SamePile),
        ("5 0 4", IllegalMove::OntoWaste),
        ("9 0 5", IllegalMove::Empty(pile(9))),
        ("1 5", IllegalMove::Empty(pile(1))),
        ("4 1 5", IllegalMove::TopOnly(pile(4))),
        ("0 1 5", IllegalMove::TopOnly(pile(0))),
        ("7 4 5", IllegalMove::FaceDown(pile(7))),
        ("7 5 5", IllegalMove::PastTheEnd { pile: pile(7), cards: 5 }),
        ("5s", IllegalMove::OutOfReach(card("5s"))),
        ("2d", IllegalMove::OutOfReach(card("2d"))),
        ("7h 8h", IllegalMove::OutOfReach(card("8h"))),
        ("10 0", IllegalMove::WrongSuit(card("2h"))),
        ("4 2", IllegalMove::NotNext { card: card("7h"), next: card("2h") }),
        ("10 1 0", IllegalMove::RunHome(card("3c"))),
        ("5 9", IllegalMove::NotKing(card("8s"))),
        ("8 5", IllegalMove::KingOnCard(card("ks"))),
        ("4 7", IllegalMove::WrongRank(card("7h"))),
        ("7 8", IllegalMove::NoneFits { from: pile(7), to: pile(8) }),
        ("9c", IllegalMove::NoPlace(card("9c"))),
    ] {
        assert_eq!(resolve(Rules::Relaxed, request), Err(illegal), "{request}");
    }
}

#[test]
fn classic_alternates_colours_and_keeps_gaps_for_kings() {
    assert_eq!(resolve(Rules::Classic, "4 6"), Err(IllegalMove::WrongColor(card("7h"))));
    assert_eq!(resolve(Rules::Classic, "0 9"), Err(IllegalMove::NotKing(card("2c"))));
    let only = CardMove { card: card("7h"), from: pile(4), to: pile(5) };
    assert_eq!(resolve(Rules::Classic, "7h"), Ok(Resolved::CardMove(only)));
}

#[test]
fn a_run_moves_whole_and_what_it_uncovers_turns_up_but_stays() {
    let mut now = table(Rules::Relaxed, "| ad |||| 10d | * * 9c 8h");
    now.move_card(card("9c"), pile(5)).unwrap();
    assert_eq!(now, table(Rules::Relaxed, "| ad |||| 10d 9c 8h | * 2d"));
}

#[test]
fn empty_columns_count_as_one_place() {
    let table = table(Rules::Relaxed, "||||| kh | * ks");
    assert_eq!(table.places(card("ks")), [CardMove { card: card("ks"), from: pile(6), to: pile(7) }]);
    assert_eq!(table.places(card("kh")), []);
    assert!(table.check(card("kh"), pile(11)).is_ok());
}

#[test]
fn the_stock_comes_round_in_order_less_what_was_played() {
    let mut table = table(Rules::Relaxed, "|||| 5s ah 9d");
    let mut flip = |played: Option<&str>| {
        table.flip().unwrap();
        played.into_iter().for_each(|name| table.move_card(card(name), pile(2)).unwrap());
        table.top(Pile::WASTE)
    };
    let tops = [None, None, Some("ah"), None, None, None, None].map(&mut flip);
    let (five, nine) = (Some(card("5s")), Some(card("9d")));
    assert_eq!(tops, [None, five, five, nine, None, five, nine]);
    assert_eq!(crate::fixtures::table(Rules::Relaxed, "").flip(), Err(IllegalMove::NothingToFlip));
}

#[test]
fn draw_three_turns_three_and_then_what_is_left() {
    let mut table = table(Rules::Relaxed, "|||| 2s 3s ah 5s 6s");
    table.variant.draw = Draw::Three;
    let tops = [(); 4].map(|()| table.flip().ok().and(table.top(Pile::WASTE)));
    assert_eq!(tops, [None, Some(card("ah")), Some(card("6s")), None]);
}

#[test]
fn next_skips_what_cannot_be_played_and_never_comes_round_to_the_same_card() {
    let mut table = table(Rules::Relaxed, "|||| 5s 7h 2d ah 9d | 8s");
    let tops = [(); 3].map(|()| table.take(Step::Next).ok().and(table.top(Pile::WASTE)));
    assert_eq!(tops, ["7h", "ah", "7h"].map(|name| Some(card(name))));
    assert_eq!(
        crate::fixtures::table(Rules::Relaxed, "|||| 5s ah").take(Step::Next),
        Err(IllegalMove::NothingNext)
    );
}

#[test]
fn a_number_always_names_the_same_deal() {
    let table = Table::deal(1, Variant::default());
    let tops: Vec<_> = Pile::all().filter_map(|pile| table.top(pile)).collect();
    assert_eq!(tops, ["9s", "12h", "8h", "5h", "12c", "5s", "9c"].map(card));
    assert_eq!(
        Pile::all().skip(5).map(|pile| table.face_down(pile)).collect::<Vec<_>>(),
        [0, 1, 2, 3, 4, 5, 6]
    );
    assert_eq!(table.stock(), 24);
}

fn assert_sound(table: &Table) {
    let columns = table.columns.iter().flat_map(|column| [&column.down, &column.up]);
    let cards: Vec<_> = columns.chain(&table.foundations).chain([&table.talon]).flatten().collect();
    assert_eq!((cards.len(), cards.iter().collect::<HashSet<_>>().len()), (52, 52));
    for (suit, home) in Suit::ALL.into_iter().zip(&table.foundations) {
        assert!(home.iter().zip(1..).all(|(&card, rank)| Some(card) == Card::new(suit, rank)));
    }
    for Column { down, up } in &table.columns {
        assert!(down.is_empty() || !up.is_empty());
        for [under, over] in up.array_windows() {
            assert_eq!(under.rank(), over.rank() + 1);
            assert!(table.variant.rules == Rules::Relaxed || under.suit().is_red() != over.suit().is_red());
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_moves_leave_52_cards_in_good_order(deal: u32, which: u8, seed: u64) {
        let mut table = Table::deal(deal, variant(which));
        let mut rng = Rng::seeded(seed);
        for _ in 0..200 {
            let before = table.clone();
            let wild = Card::try_from(rng.below(52) as u8).unwrap();
            if table.move_card(wild, pile(rng.below(12) as u8)).is_err() {
                prop_assert_eq!(&table, &before);
            }
            let playable = Pile::all().flat_map(|pile| table.playable(pile));
            let legal: Vec<_> = playable.flat_map(|&card| table.places(card)).collect();
            if let Some(&card_move @ CardMove { card, from, to }) = legal.get(rng.below(legal.len() + 2)) {
                prop_assert_eq!(MoveRequest::Between { from, to }.resolve(&table), Ok(Resolved::CardMove(card_move)));
                table.move_card(card, to).unwrap();
                prop_assert_eq!(table.find(card), Ok(to));
            } else {
                prop_assert_eq!(table.flip().is_ok(), !table.talon.is_empty());
            }
            assert_sound(&table);
        }
    }
}
