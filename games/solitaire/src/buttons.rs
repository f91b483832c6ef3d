//! The buttons under a game in play: two rows of controls, and below them the moves.

use teahouse::{
    game::Viewer,
    view::{Button, Emphasis},
};

use crate::{
    card::Notation,
    guide::Guide,
    moves::{Action, Move, Page},
    order::Order,
    pile::{Kind, Pile},
    state::State,
    step::Step,
    table::{Shift, Table},
};

const MARK: &str = "👉 ";
/// Any more, and a phone cuts their labels short.
const IN_A_ROW: usize = 4;
/// What is left of five rows.
const ON_A_PAGE: usize = 3 * IN_A_ROW;

type Rows = Vec<Vec<Button<Move>>>;

pub fn rows(state: &State, page: Page, cx: &Viewer) -> Rows {
    let (table, marked) = (state.table(), state.guide.marked());
    let is_lost = state.guide == Guide::Lost { asked: true };
    let can_undo = state.history.last().is_some();
    let control = |key, action, is_marked| mark(cx.say(key), action, is_marked);
    let mut rows = vec![vec![
        control("flip", Action::Flip, marked == Some(Step::Flip)),
        control("next", Action::Next, marked == Some(Step::Next)),
        control("undo", Action::Undo, is_lost && can_undo),
        control("hint", Action::Hint, false),
    ]];
    let question = match page {
        Page::Restart => Some(("confirm-restart", Action::Restart)),
        Page::Replay => Some(("confirm-replay", Action::Replay)),
        Page::Stop => Some(("confirm-stop", Action::Stop)),
        _ => None,
    };
    if let Some((answer, action)) = question {
        // The way back takes the place of the button that asked, so that a double tap throws nothing away.
        rows.push(vec![Button::page(cx.say("keep-playing"), Page::Board(0))]);
        rows.push(vec![Button::play(cx.say(answer), Move(action)).emphasis(Emphasis::Danger)]);
        return rows;
    }
    let careful = |key, action, page| match state.is_begun() || state.daily.is_some() {
        true => Button::page(cx.say(key), page),
        false => control(key, action, is_lost && !can_undo && action == Action::Restart),
    };
    let finish = table
        .finished()
        .map(|_| control("finish", Action::Finish, marked == Some(Step::Finish)).emphasis(Emphasis::Primary));
    let restart =
        careful("restart", Action::Restart, if state.daily.is_some() { Page::Stop } else { Page::Restart });
    rows.push([restart, careful("replay", Action::Replay, Page::Replay)].into_iter().chain(finish).collect());

    let (shifts, more) = match page {
        Page::Places(card) if let places @ [_, ..] = &table.places(card)[..] => (places.to_vec(), None),
        Page::Board(page) => offered(table, marked, page),
        _ => offered(table, marked, 0),
    };
    let button = |shift: Shift| {
        let action = Action::Cards(Order::CardTo { card: shift.card, to: shift.to });
        mark(label(table, shift, cx), action, marked == Some(Step::Shift(shift)))
    };
    let more = more.map(|next| Button::page(cx.say("more"), Page::Board(next)));
    let buttons: Vec<_> = shifts.into_iter().map(button).chain(more).collect();
    rows.extend(buttons.chunks(IN_A_ROW).map(<[_]>::to_vec));
    rows
}

fn mark(label: String, action: Action, is_marked: bool) -> Button<Move> {
    match is_marked {
        true => Button::play(format!("{MARK}{label}"), Move(action)).emphasis(Emphasis::Primary),
        false => Button::play(label, Move(action)),
    }
}

/// `♥7→♠8`.
fn label(table: &Table, Shift { card, to, .. }: Shift, cx: &Viewer) -> String {
    let notation = Notation::of(cx.pictures());
    let target = match (to.kind(), table.top(to)) {
        (Kind::Foundation(_), _) => cx.say("home"),
        (_, Some(top)) => notation.card(top),
        (_, None) => cx.say("gap"),
    };
    format!("{}→{target}", notation.card(card))
}

/// One page of the legal moves, best first, and the page that follows if they need several.
fn offered(table: &Table, marked: Option<Step>, page: u8) -> (Vec<Shift>, Option<u8>) {
    let mut shifts = table.moves();
    shifts.sort_by_key(|&shift| (marked != Some(Step::Shift(shift)), -promise(table, shift)));
    if shifts.len() <= ON_A_PAGE {
        return (shifts, None);
    }
    let pages: Vec<_> = shifts.chunks(ON_A_PAGE - 1).collect();
    let page = usize::from(page) % pages.len();
    (pages[page].to_vec(), Some(((page + 1) % pages.len()) as u8))
}

/// How good a move looks to someone who cannot see the face-down cards.
fn promise(table: &Table, Shift { card, from, to }: Shift) -> i32 {
    let run = table.playable(from);
    let (hidden, takes_all) = (table.face_down(from) as i32, run.first() == Some(&card));
    let under = run.iter().take_while(|&&other| other != card).last();
    let goes_home = matches!(to.kind(), Kind::Foundation(_));
    match from.kind() {
        Kind::Foundation(_) => 0,
        _ if goes_home && card.rank() <= 2 => 50,
        Kind::Column(_) if takes_all && hidden > 0 => 30 + hidden + 10 * i32::from(goes_home),
        _ if goes_home => 20,
        Kind::Waste => 10,
        _ if takes_all => 5,
        _ if under.is_some_and(|under| {
            table.face_up(Pile::foundation(under.suit())).len() + 1 == usize::from(under.rank())
        }) =>
        {
            4
        }
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::{prop_assert, prop_assert_eq, proptest};
    use teahouse::game::Rng;

    use super::*;
    use crate::{
        card::Card,
        fixtures::{self, any_step, seeded, variant},
        table::Rules,
    };

    /// The table after a move, with its columns in no order.
    fn outcome(table: &Table, shift: Option<Shift>) -> (usize, Vec<String>) {
        let mut table = table.clone();
        shift.into_iter().for_each(|shift| table.shift(shift.card, shift.to).unwrap());
        let mut columns: Vec<_> =
            Pile::all().skip(5).map(|it| format!("{:?}", (table.hidden(it), table.face_up(it)))).collect();
        columns.sort();
        (table.home(), columns)
    }

    fn every_page(table: &Table) -> Vec<Shift> {
        let (mut all, mut page) = (Vec::new(), 0);
        loop {
            let (shifts, next) = offered(table, None, page);
            assert!(shifts.len() + usize::from(next.is_some()) <= ON_A_PAGE);
            all.extend(shifts);
            match next {
                Some(next @ 1..) => page = next,
                _ => return all,
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn the_buttons_are_the_legal_moves_each_once(deal: u32, which: u8, seed: u64) {
            let (mut table, mut rng) = (Table::deal(deal, variant(which)), Rng::seeded(seed));
            for _ in 0..120 {
                let tries = Card::deck().flat_map(|card| Pile::all().map(move |to| (card, to)));
                let legal = tries.filter_map(|(card, to)| table.check(card, to).ok());
                let mut expected: HashSet<_> = legal.map(|shift| outcome(&table, Some(shift))).collect();
                expected.remove(&outcome(&table, None));
                for shift in every_page(&table) {
                    prop_assert!(expected.remove(&outcome(&table, Some(shift))), "{shift:?}");
                }
                prop_assert_eq!(expected.len(), 0);
                let _ = table.take(any_step(&table, &mut rng));
            }
        }
    }

    #[test]
    fn an_overflow_is_paged_with_the_best_and_the_marked_first() {
        let table = fixtures::table(Rules::Relaxed, "|||| 7d | 8c | 8d | 8h | 8s | 7c | * 7h | * * 7s");
        let all = every_page(&table);
        assert_eq!((all.len(), all[0].card, all[4].card), (16, fixtures::card("7s"), fixtures::card("7h")));
        let (first, next) = offered(&table, Some(Step::Shift(all[15])), 0);
        assert_eq!((first[0], next), (all[15], Some(1)));
    }
}
