//! The word pairs, and drawing one that the chat has not had lately.

use serde::{Deserialize, Serialize};
use teahouse::{Lang, game::Rng};

/// A pair on each line, with a tab between its words.
const ENGLISH: &str = include_str!("../../data/en.tsv");
/// The same, followed by both words in traditional characters.
const CHINESE: &str = include_str!("../../data/zh.tsv");
/// How many games must pass before a chat has a pair again.
const REMEMBERED: usize = 50;

/// A secret word. An English one has the same two forms.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Word {
    pub text: String,
    pub traditional: String,
}

impl Word {
    pub fn new(text: &str, traditional: &str) -> Self {
        Self { text: text.into(), traditional: traditional.into() }
    }

    pub fn forms(&self) -> [&str; 2] {
        [&self.text, &self.traditional]
    }
}

fn pairs(lang: Lang) -> impl Iterator<Item = [Word; 2]> {
    let table = if matches!(lang, Lang::ZhCn | Lang::ZhTw) { CHINESE } else { ENGLISH };
    table.lines().filter_map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
        [one, other] => Some([Word::new(one, one), Word::new(other, other)]),
        [one, other, one_tw, other_tw] => Some([Word::new(one, one_tw), Word::new(other, other_tw)]),
        _ => None,
    })
}

/// A pair, and the chat's new memory, which has the first word of each recent pair on a line.
///
/// The pair is shuffled, so that knowing the list does not tell a player their side.
pub fn draw(lang: Lang, memory: &str, rng: &mut Rng) -> Option<([Word; 2], String)> {
    let recent: Vec<_> = memory.lines().collect();
    let fresh: Vec<_> = pairs(lang).filter(|[first, _]| !recent.contains(&first.text.as_str())).collect();
    let mut pair = fresh.get(rng.below(fresh.len()))?.clone();
    let memory = [pair[0].text.as_str()].into_iter().chain(recent).take(REMEMBERED).collect::<Vec<_>>();
    let memory = memory.join("\n");
    rng.shuffle(&mut pair);
    Some((pair, memory))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use teahouse::view::{Color, Label};

    use super::*;

    #[test]
    fn each_language_has_300_pairs_of_words_that_appear_once() {
        for (lang, table) in [(Lang::En, ENGLISH), (Lang::ZhCn, CHINESE)] {
            assert_eq!((table.lines().count(), pairs(lang).count()), (300, 300));
            for form in 0..2 {
                let words = pairs(lang).flatten().map(|word| word.forms()[form].to_lowercase());
                assert_eq!(words.collect::<HashSet<_>>().len(), 600);
            }
        }
    }

    #[test]
    fn the_words_are_well_formed() {
        for Word { text, .. } in pairs(Lang::En).flatten() {
            let is_plain = |part: &str| !part.is_empty() && part.chars().all(|it| it.is_ascii_alphabetic());
            assert!((3..=18).contains(&text.len()) && text.split([' ', '-']).all(is_plain), "{text}");
        }
        for word in pairs(Lang::ZhCn).flatten() {
            let length = word.text.chars().count();
            for form in word.forms() {
                assert!((2..=5).contains(&length) && form.chars().count() == length, "{form}");
                assert!(form.chars().all(|it| ('一'..='鿿').contains(&it)), "{form}");
                let drawn = Label::new(form, 10, Color::hex(0)).width();
                assert_eq!(drawn, 10 * length as i32, "the font lacks a part of {form}");
            }
        }
    }

    #[test]
    fn no_word_holds_its_partner() {
        for [one, other] in pairs(Lang::En).chain(pairs(Lang::ZhCn)) {
            for (one, other) in one.forms().into_iter().zip(other.forms()) {
                assert!(!one.contains(other) && !other.contains(one), "{one} and {other}");
            }
        }
    }

    #[test]
    fn no_word_is_in_the_games_own_texts() {
        let english = include_str!("../../locales/en.ftl").to_lowercase();
        let english = format!(" {} ", english.replace(|it: char| !it.is_alphabetic(), " "));
        for word in pairs(Lang::En).flatten() {
            assert!(!english.contains(&format!(" {} ", word.text.to_lowercase())), "{word:?}");
        }
        let chinese =
            concat!(include_str!("../../locales/zh-CN.ftl"), include_str!("../../locales/zh-TW.ftl"));
        for word in pairs(Lang::ZhCn).flatten() {
            assert!(word.forms().iter().all(|form| !chinese.contains(form)), "{word:?}");
        }
    }

    #[test]
    fn no_pair_returns_within_50_games_and_either_word_can_be_the_undercovers() {
        let (mut rng, mut memory, mut drawn, mut swaps) = (Rng::seeded(1), String::new(), Vec::new(), 0);
        for game in 0..600 {
            let (pair, next) = draw(Lang::ALL[game / 20 % 3], &memory, &mut rng).unwrap();
            swaps += usize::from(next.lines().next() != Some(&pair[0].text));
            let mut pair = pair.map(|word| word.text);
            pair.sort();
            assert!(!drawn.iter().rev().take(50).any(|earlier| *earlier == pair), "{pair:?}");
            drawn.push(pair);
            memory = next;
        }
        assert!((250..350).contains(&swaps), "{swaps}");
    }
}
