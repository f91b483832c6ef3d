//! Choices, which stand in for buttons on a platform that has none: giving each a number, and finding the one that a
//! player has typed.
//!
//! A choice keeps its number in its chat for as long as it is offered. A number goes to another choice only when all
//! the others have been used since, so one that arrives late never presses something else.

use super::button_data::{Press, Pressed};
use super::clock::{MINUTE, Millis};

/// Numbers are used again once they reach this, unless all of them are in use.
const TWO_DIGITS: u32 = 99;
/// How long a number counts as in use after it was last listed.
const HELD_FOR: Millis = 10 * MINUTE;

/// A button under its number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Listed {
    pub number: u32,
    pub label: String,
    pub press: Press,
    pub listed_at: Millis,
    /// The message that last listed it, once that has been sent.
    pub message: Option<String>,
    /// Whether that message has since been replaced by one without it.
    pub is_withdrawn: bool,
    /// Whether that message is the board of a running game.
    pub is_on_board: bool,
}

impl Listed {
    /// Whether it asks for a word, which may follow its number.
    pub fn takes_text(&self) -> bool {
        matches!(self.press.action, Pressed::Ask(_))
    }

    /// Whether a button is this same choice, drawn again.
    fn is(&self, label: &str, press: &Press) -> bool {
        let meaning = |it: &Press| (it.session, it.revision.is_some(), it.is_private);
        self.label == label && self.press.action == press.action && meaning(&self.press) == meaning(press)
    }
}

/// A number for each of a message's buttons, given what its chat has been shown.
pub(crate) fn number_choices(buttons: &[(String, Press)], known: &[Listed], now: Millis) -> Vec<u32> {
    let mut kept: Vec<Option<u32>> = Vec::new();
    for (label, press) in buttons {
        let same = known.iter().find(|it| it.is(label, press) && !kept.contains(&Some(it.number)));
        kept.push(same.map(|it| it.number));
    }
    let is_unused = |number: &u32| known.iter().all(|it| it.number != *number);
    let is_free = |it: &&Listed| {
        let is_offered = it.is_on_board && !it.is_withdrawn || kept.contains(&Some(it.number));
        !is_offered && it.listed_at + HELD_FOR < now
    };
    let mut old: Vec<_> = known.iter().filter(is_free).collect();
    old.sort_by_key(|it| (it.number > TWO_DIGITS, it.listed_at, it.number));
    let mut free = (1..=TWO_DIGITS)
        .filter(is_unused)
        .chain(old.iter().map(|it| it.number))
        .chain((TWO_DIGITS + 1..).filter(is_unused));
    kept.iter().filter_map(|number| number.or_else(|| free.next())).collect()
}

/// The number that a line starts with, and the text after it. The number may be copied with its brackets.
pub(crate) fn leading_number(line: &str) -> Option<(u32, &str)> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let digits = word.trim_start_matches(['[', '【']).trim_end_matches([']', '】', '.', '。']);
    let number = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some((number, rest.trim()))
}

/// The choices that a typed label fits best, all from one message, and the text after the label. `offered` has the
/// likeliest messages first.
pub(crate) fn find_label<'a, 't>(line: &'t str, offered: &[&'a Listed]) -> (Vec<&'a Listed>, &'t str) {
    let symbols = |text: &str| text.to_lowercase().replace([' ', '\u{fe0f}'], "").replace('−', "-");
    let words = |text: &str| -> Vec<String> {
        text.split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.is_empty())
            .map(str::to_lowercase)
            .collect()
    };
    // A symbol that was typed must be the label's own: -1 is not +1.
    let is_plain = |typed: &str| {
        !words(typed).is_empty() && typed.chars().all(|it| it.is_alphanumeric() || " ,.!。".contains(it))
    };
    type Test<'a> = &'a dyn Fn(&str, &str) -> bool;
    let tests: [Test; 4] = [
        &|typed, label| symbols(typed) == symbols(label),
        &|typed, label| is_plain(typed) && words(typed) == words(label),
        &|typed, label| is_plain(typed) && words(label).starts_with(&words(typed)),
        // Chinese has no spaces between its words.
        &|typed, label| {
            is_plain(typed) && !typed.is_ascii() && typed.chars().count() > 1 && label.contains(typed)
        },
    ];
    let ends = line.match_indices(' ').map(|(at, _)| at).take(8).chain([line.len()]);
    for (typed, rest) in ends.collect::<Vec<_>>().into_iter().rev().map(|at| line.split_at(at)) {
        for test in tests {
            let fits = |it: &&Listed| (rest.is_empty() || it.takes_text()) && test(typed, &it.label);
            if let Some(first) = offered.iter().copied().find(fits) {
                let beside = offered.iter().copied().filter(|it| it.message == first.message);
                return (beside.filter(fits).collect(), rest.trim());
            }
        }
    }
    (Vec::new(), "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rng, SECOND};

    fn button(label: &str, action: Pressed) -> (String, Press) {
        (label.into(), Press { session: None, revision: Some(0), position: 0, is_private: false, action })
    }

    fn listed(number: u32, (label, press): (String, Press), listed_at: Millis) -> Listed {
        Listed { number, label, press, listed_at, message: None, is_withdrawn: false, is_on_board: false }
    }

    #[test]
    fn a_number_keeps_its_meaning_for_ten_minutes_and_stays_short_in_a_calm_chat() {
        for (pause, highest) in [(SECOND, 999), (MINUTE, 99)] {
            let (mut rng, mut known) = (Rng::seeded(1), Vec::<Listed>::new());
            for now in (0..1500).map(|step| step * pause) {
                let mut labels = vec!["Flip".to_owned(), "Flip".to_owned()];
                labels.extend((0..3).map(|_| rng.below(900).to_string()));
                let buttons: Vec<_> = labels.iter().map(|it| button(it, Pressed::Play(it.clone()))).collect();
                let numbers = number_choices(&buttons, &known, now);
                assert_eq!(numbers[..2].iter().sum::<u32>(), 3);
                assert_eq!(std::collections::HashSet::<&u32>::from_iter(&numbers).len(), 5);
                for (number, button) in numbers.into_iter().zip(buttons) {
                    let old = known.extract_if(.., |it| it.number == number).next();
                    assert!(old.is_none_or(|old| old.label == button.0 || old.listed_at + HELD_FOR < now));
                    assert!(number <= highest);
                    known.push(listed(number, button, now));
                }
            }
        }
    }

    #[test]
    fn the_numbers_on_an_idle_board_go_to_nothing_else() {
        let old = |number| listed(number, button("Old", Pressed::Page(format!("{number}"))), number.into());
        let mut known: Vec<_> = (1..=99).map(old).collect();
        known[0].is_on_board = true;
        assert_eq!(number_choices(&[button("New", Pressed::Stop)], &known, 60 * MINUTE), [2]);
    }

    #[test]
    fn a_label_is_found_without_its_case_and_symbols() {
        let labels = ["💡 Hint (2)", "+ Computer", "− Computer", "✊", "Yes, end it", "Yes", "打开私聊"];
        let mut all: Vec<_> =
            (1..).zip(labels).map(|(n, it)| listed(n, button(it, Pressed::Stop), 0)).collect();
        all.push(listed(8, button("Give clue", Pressed::Ask("clue".into())), 0));
        let find = |line| {
            let (found, rest) = find_label(line, &all.iter().collect::<Vec<_>>());
            (found.iter().map(|it| it.number).collect::<Vec<_>>(), rest)
        };
        for (line, numbers) in [
            ("HINT", &[1][..]),
            ("computer", &[2, 3]),
            ("-computer", &[3]),
            ("✊", &[4]),
            ("yes end", &[5]),
            ("yes", &[6]),
            ("私聊", &[7]),
            ("hint me", &[]),
            ("hi", &[]),
            ("?", &[]),
            ("+hint", &[]),
        ] {
            assert_eq!(find(line), (numbers.to_vec(), ""), "{line}");
        }
        assert_eq!(find("give clue it is hot"), (vec![8], "it is hot"));
    }

    #[test]
    fn only_digits_are_a_number() {
        assert_eq!(["[12] a b", "3."].map(leading_number), [Some((12, "a b")), Some((3, ""))]);
        assert_eq!(["+1", "1st", "", "99999999999"].map(leading_number), [None; 4]);
    }
}
