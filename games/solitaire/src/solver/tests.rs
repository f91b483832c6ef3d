use std::collections::HashSet;

use super::*;
use crate::{
    fixtures::{any_step, card, table, variant},
    rules::{
        card::{Card, Suit},
        variant::Rules,
    },
};

/// Checks that the steps win by offered moves alone, never come back to a table, and finish at once.
fn assert_wins(table: &Table, steps: &[Step]) {
    let (mut table, mut seen) = (table.clone(), HashSet::new());
    for &step in steps {
        assert!(seen.insert(table.clone()), "the line loops at {table:?}");
        assert_eq!(step == Step::Finish, table.finished().is_some(), "{step:?} on {table:?}");
        if let Step::CardMove(card_move) = step {
            assert!(table.moves().contains(&card_move), "{card_move:?} is not offered on {table:?}");
        }
        table.take(step).unwrap();
    }
    assert!(table.is_won());
}

fn winning_line(table: &Table) -> Vec<Step> {
    let Verdict::Win(steps) = solve(table) else { panic!("no win for {table:?}") };
    assert_wins(table, &steps);
    steps
}

/// Whether any moves and flips win, unless that takes more than `limit` tables to tell.
fn naive(table: &Table, limit: usize) -> Option<bool> {
    let (mut seen, mut stack) = (HashSet::from([table.clone()]), vec![table.clone()]);
    while let Some(table) = stack.pop() {
        if table.finished().is_some() {
            return Some(true);
        }
        for step in table.moves().into_iter().map(Step::CardMove).chain([Step::Flip]) {
            let mut next = table.clone();
            if next.take(step).is_ok() && seen.insert(next.clone()) {
                stack.push(next);
            }
        }
        (seen.len() <= limit).then_some(())?;
    }
    Some(false)
}

/// The flipped cards and then the columns, parted by `|`, with face-down cards before a `/`. Every card
/// that is not named is home.
fn ending(rules: Rules, piles: &str) -> Table {
    let cards = |names: &str| names.split_whitespace().map(card).collect::<Vec<_>>();
    let away = cards(&piles.replace(['|', '/'], " "));
    let home = |suit| Card::deck().filter(|it| it.suit() == suit && !away.contains(it)).collect();
    let piles = piles.split('|').map(|pile| pile.split_once('/').unwrap_or(("", pile)));
    let foundations = Suit::ALL.into_iter().map(|suit| (vec![], home(suit)));
    Table::laid_out(rules, foundations.chain(piles.map(|(down, up)| (cards(down), cards(up)))))
}

#[test]
fn every_accepted_deal_is_won_in_few_presses() {
    for variant in (0..4).map(variant) {
        let mut rng = Rng::seeded(1);
        let presses = |_| winning_line(&Table::deal(winnable(variant, &mut rng), variant)).len();
        let mut presses: Vec<_> = (0..31).map(presses).collect();
        presses.sort_unstable();
        assert!(presses[15] <= 110, "{variant:?}: {presses:?}");
    }
}

#[test]
fn a_seed_repeats_its_deal_and_its_line() {
    let play = || {
        let number = winnable(variant(3), &mut Rng::seeded(7));
        (number, solve(&Table::deal(number, variant(3))))
    };
    assert_eq!(play(), play());
    assert!(play().0 < DEALS);
}

#[test]
fn verdicts_after_random_presses_agree_with_a_naive_search() {
    let mut confirmed = 0;
    for seed in 0..80 {
        let (mut table, mut rng) = (Table::deal(seed.into(), variant(seed)), Rng::seeded(seed.into()));
        for _ in 0..60 {
            table.take(any_step(&table, &mut rng)).ok();
        }
        let verdict = solve(&table);
        assert!(!is_lost(&table) || verdict == Verdict::Lost, "{table:?}");
        match verdict {
            Verdict::Win(steps) => assert_wins(&table, &steps),
            Verdict::Lost => {
                let wins = naive(&table, 500);
                assert_ne!(wins, Some(true), "{table:?}");
                confirmed += usize::from(wins.is_some());
            }
            Verdict::Unknown => {}
        }
    }
    assert!(confirmed >= 5, "only {confirmed} losses were small enough to confirm");
}

/// This reaches losses far too large for the naive search, and the moves that pruning leaves out.
#[test]
fn no_press_turns_a_lost_table_into_a_win() {
    let mut losses = 0;
    for seed in 0..60 {
        let (mut table, mut rng) = (Table::deal(seed.into(), variant(seed)), Rng::seeded(seed.into()));
        let mut was_lost = false;
        for _ in 0..40 {
            table.take(any_step(&table, &mut rng)).ok();
            let outcome = search(&Layout::of(&table).unwrap(), 100);
            assert!(!(was_lost && matches!(outcome, Outcome::Won(_))), "{table:?}");
            was_lost |= matches!(outcome, Outcome::Lost);
        }
        losses += usize::from(was_lost);
    }
    assert!(losses >= 5, "only {losses} games were lost");
}

#[test]
fn an_open_table_needs_only_finish_and_a_won_one_nothing() {
    assert_eq!(winning_line(&ending(Rules::Classic, "qs kh | ks qh")), [Step::Finish]);
    assert_eq!(winning_line(&ending(Rules::Classic, "")), []);
}

#[test]
fn a_card_comes_back_from_home_to_hold_another() {
    // ♠Q hides ♠J, and the only kings that take it under these rules are home.
    let steps = winning_line(&ending(Rules::Classic, "ks | js / qs"));
    assert!(
        matches!(steps[..], [Step::CardMove(king), Step::CardMove(_), Step::Finish] if king.card.rank() == 13)
    );
}

#[test]
fn a_blocked_table_is_lost() {
    // Each column hides the cards that its face-up one needs, and nothing is a rank above another.
    let blocked = "| ac ad ah as 2c 2d 2h 2s / 3c | 4c 4d 4h 4s 5c 5d 5h 5s / 3d | 6c 6d 6h 6s / 3h \
        | 7c 7d 7h 7s 8c 8d 8h 8s / 3s | 9c 9d 9h 9s 10c 10d 10h 10s / kc | jc jd jh js ks / kd \
        | qc qd qh qs / kh";
    for rules in [Rules::Relaxed, Rules::Classic] {
        let table = ending(rules, blocked);
        assert_eq!((solve(&table), is_lost(&table), naive(&table, 10)), (Verdict::Lost, true, Some(false)));
    }
}

#[test]
fn only_relaxed_rules_let_a_card_from_home_fill_a_gap() {
    // ♠2 hides ♠A and every king, and only ♦3 can hold it.
    let hidden = ["k", "q", "j", "10", "9", "8", "7", "6", "5", "4"]
        .map(|rank| "cdhs".chars().map(move |suit| format!("{rank}{suit} ")));
    let piles = format!("| {} 3c 3h 3s as / 2s", hidden.into_iter().flatten().collect::<String>());
    winning_line(&ending(Rules::Relaxed, &piles));
    assert_eq!(solve(&ending(Rules::Classic, &piles)), Verdict::Lost);
}

#[test]
fn a_table_that_no_deal_leads_to_has_no_verdict() {
    let few = table(Rules::Relaxed, "ac 2c || ah || 5s 7h | 8s | * 8d | * * 9c 8h 7s | * | ks ks");
    let many = table(Rules::Relaxed, &format!("|||| {0} | {0}", "as ".repeat(300)));
    let bad_run = ending(Rules::Classic, "| ks qs");
    let bad_home = ending(Rules::Classic, "| 5s");
    for table in [table(Rules::Classic, ""), few, many, bad_run, bad_home] {
        assert_eq!((solve(&table), is_lost(&table)), (Verdict::Unknown, false));
    }
}
