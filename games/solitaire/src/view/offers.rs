//! Which moves have a button, and in what order.

use crate::{
    input::{move_request::MoveRequest, moves::Action},
    rules::{
        advice::Advice,
        pile::{Kind, Pile},
        state::State,
        step::Step,
        table::{CardMove, Table},
    },
};

/// What a hint has told the player to do. In a lost game that is Undo, while there is a step to undo.
pub fn hinted(state: &State) -> Option<Action> {
    if state.advice == (Advice::Lost { asked: true }) {
        return state.history.last().map(|_| Action::Undo);
    }
    state.advice.marked().map(|step| match step {
        Step::Flip => Action::Flip,
        Step::Next => Action::Next,
        Step::Finish => Action::Finish,
        Step::CardMove(card_move) => action_for(card_move),
    })
}

pub fn action_for(CardMove { card, to, .. }: CardMove) -> Action {
    Action::Cards(MoveRequest::CardTo { card, to })
}

/// The `hinted` action, Finish if the win is certain, and then the legal moves, best first.
pub fn offers(table: &Table, hinted: Option<Action>) -> Vec<Action> {
    let mut card_moves = table.moves();
    card_moves.sort_by_key(|&card_move| -priority(table, card_move));
    let finish = table.finished().map(|_| Action::Finish);
    let others = finish.into_iter().chain(card_moves.into_iter().map(action_for));
    hinted.into_iter().chain(others.filter(|&action| Some(action) != hinted)).collect()
}

/// How good a move looks to someone who cannot see the face-down cards.
fn priority(table: &Table, CardMove { card, from, to }: CardMove) -> i32 {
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
        fixtures::{self, any_step, seeded, variant},
        rules::{card::Card, variant::Rules},
    };

    /// The table after a move, with its columns in no order.
    fn outcome(table: &Table, card_move: Option<CardMove>) -> (usize, Vec<String>) {
        let mut table = table.clone();
        card_move.into_iter().for_each(|card_move| table.move_card(card_move.card, card_move.to).unwrap());
        let mut columns: Vec<_> =
            Pile::all().skip(5).map(|it| format!("{:?}", (table.hidden(it), table.face_up(it)))).collect();
        columns.sort();
        (table.home_count(), columns)
    }

    fn card_moves(table: &Table) -> Vec<CardMove> {
        let card_move = |action| match action {
            Action::Cards(MoveRequest::CardTo { card, to }) => Some(table.check(card, to).unwrap()),
            _ => None,
        };
        offers(table, None).into_iter().filter_map(card_move).collect()
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn the_buttons_are_the_legal_moves_each_once(deal: u32, which: u8, seed: u64) {
            let (mut table, mut rng) = (Table::deal(deal, variant(which)), Rng::seeded(seed));
            for _ in 0..120 {
                let tries = Card::deck().flat_map(|card| Pile::all().map(move |to| (card, to)));
                let legal = tries.filter_map(|(card, to)| table.check(card, to).ok());
                let mut expected: HashSet<_> = legal.map(|card_move| outcome(&table, Some(card_move))).collect();
                expected.remove(&outcome(&table, None));
                for card_move in card_moves(&table) {
                    prop_assert!(expected.remove(&outcome(&table, Some(card_move))), "{card_move:?}");
                }
                prop_assert_eq!(expected.len(), 0);
                let _ = table.take(any_step(&table, &mut rng));
            }
        }
    }

    #[test]
    fn the_hinted_move_comes_first_and_then_the_best() {
        let table = fixtures::table(Rules::Relaxed, "|||| 7d | 8c | 8d | 8h | 8s | 7c | * 7h | * * 7s");
        let all = card_moves(&table);
        assert_eq!((all.len(), all[0].card, all[4].card), (16, fixtures::card("7s"), fixtures::card("7h")));
        let hinted = offers(&table, Some(action_for(all[15])));
        assert_eq!((hinted.len(), &hinted[..2]), (16, &[all[15], all[0]].map(action_for)[..]));
    }
}
