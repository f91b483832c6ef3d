use std::collections::BTreeSet;

use teahouse::{Lang, game::Rng};

use super::{
    Characters, Level, built_in::*, characters_in, fixtures::read, forms::usual, script::simplified,
    syllable::Syllable,
};

#[test]
fn every_idiom_is_found_in_both_scripts() {
    assert!(IDIOMS.0.lines().count() > 30_000);
    for line in IDIOMS.0.lines() {
        let forms: Vec<_> = line.split('\t').take(2).collect();
        for form in &forms {
            let word = read(form);
            assert_eq!([word.text(Lang::ZhCn), word.text(Lang::ZhTw)], forms[..]);
        }
    }
}

#[test]
fn idioms_that_defeat_a_per_character_reading_are_read_rightly() {
    let rows: Vec<_> = include_str!("../tests/data/readings.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 150);
    for (idiom, reading) in rows.iter().map(|row| row.split_once('\t').unwrap()) {
        let expected: Vec<_> = reading.split(' ').map(Syllable::new).collect();
        assert_eq!(read(idiom).0.map(|tile| tile.syllable), expected[..], "{idiom}");
    }
}

#[test]
fn mixed_scripts_and_variant_forms_find_the_idiom() {
    for (written, idiom) in [
        ("千方百計", "千方百计"),
        ("舉足轻重", "举足轻重"),
        ("不著边际", "不着边际"),
        ("爲所欲爲", "为所欲为"),
        ("砲火连天", "炮火连天"),
        ("如法砲製", "如法炮制"),
        ("汙言穢語", "污言秽语"),
        ("\u{2f00}\u{2f3c}\u{2f00}意", "一心一意"),
        ("\u{2ee2}到成功", "马到成功"),
        ("源远流\u{2ed3}", "源远流长"),
        ("\u{f967}可思议", "不可思议"),
        ("一心一意<:tea:123><a:tea_2:456>", "一心一意"),
    ] {
        assert_eq!(look_up(characters_in(written).unwrap()), Some(read(idiom)), "{written}");
    }
    assert_eq!(read("大砲很响").key(), read("大炮很响").key());
}

#[test]
fn no_idiom_is_only_a_variant_spelling_of_another() {
    let usual = |key: Characters| simplified(key).map(usual);
    let is_variant = |key: &Characters| usual(*key) != *key && get(usual(*key)).is_some();
    assert_eq!(Vec::from_iter(keys().filter(is_variant).map(String::from_iter)).join(" "), "");
}

#[test]
fn a_character_is_read_as_written_if_its_simplified_form_has_no_reading() {
    assert_eq!(read("目攋耳染").reading(), "mu4 la4 er3 ran3");
}

#[test]
fn the_quick_conversion_agrees_with_the_careful_one() {
    let mut rng = Rng::seeded(1);
    let answers = IDIOMS.0.lines().filter(|line| !line.ends_with("\t0"));
    let in_answers: BTreeSet<_> =
        answers.flat_map(|line| line.split('\t').take(2)).flat_map(str::chars).collect();
    let characters: Vec<_> =
        in_answers.into_iter().chain(SIMPLIFIED_CHARACTERS.iter().map(|pair| pair.0)).collect();
    let words = (0..6000).map(|_| [(); 4].map(|()| characters[rng.below(characters.len())]));
    let quick: Vec<_> = words.filter_map(|word| Some((word, simplified_by_character(word)?))).collect();
    assert!(quick.len() > 2000);
    for (written, key) in quick {
        assert_eq!(key, simplified_by_word(written));
    }
}

#[test]
fn every_answer_has_a_meaning_in_each_language_that_does_not_quote_it() {
    assert_eq!(Level::ALL.map(|level| answers(level).len()), [300, 1500, 3000, 2000]);
    for key in Level::ALL.into_iter().flat_map(answers) {
        let word = get(key).unwrap();
        let [english, chinese @ ..] = [Lang::En, Lang::ZhCn, Lang::ZhTw].map(|lang| {
            let meaning = meaning(key, lang).unwrap_or_else(|| panic!("{word:?} has no meaning"));
            assert!(!meaning.contains(&word.text(lang)), "{meaning}");
            meaning
        });
        assert!(english.is_ascii() && english.ends_with('.') && english.len() <= 120, "{english}");
        assert!(chinese.iter().all(|it| it.ends_with('。') && it.chars().count() <= 40), "{chinese:?}");
    }
}

#[test]
fn beginners_answers_are_common_ones() {
    let (beginner, common) = (answers(Level::Beginner), answers(Level::Common));
    assert!(beginner.is_sorted() && beginner.iter().all(|key| common.contains(key)));
}

#[test]
fn well_known_idioms_are_known_and_only_whole_ones_are_answers() {
    for idiom in ["毋庸置疑", "跌宕起伏", "身陷囹圄", "蓄势待发", "五彩斑斓", "大汗淋漓", "不忘初心"]
    {
        assert!(look_up(characters_in(idiom).unwrap()).is_some(), "{idiom}");
    }
    let all = Vec::from_iter(Level::ALL.into_iter().flat_map(answers));
    assert!(all.contains(&read("郑人买履").key()) && !all.contains(&read("宁为玉碎").key()));
    assert_eq!(read("屯蹶否塞").reading(), "zhun1 jue2 pi3 se4");
}

/// An idiom whose gloss fails here needs a line in `data/meanings.tsv`.
#[test]
fn no_gloss_is_untidy_or_coarse_or_about_a_film() {
    GLOSSES.assert_searchable();
    let unfit = "abbr movie film novel novelist essays comedy shit bullshit crap piss fart bitch damn ass arse bastard";
    for line in GLOSSES.0.lines().chain(MEANINGS.0.lines()) {
        assert!(!line.contains(['[', '|']) && !line.contains("(idiom)") && line.len() < 450, "{line}");
    }
    let is_unfit = |line: &&str| {
        line.split(|it: char| !it.is_alphabetic()).any(|word| unfit.split(' ').any(|it| it == word))
    };
    assert_eq!(Vec::from_iter(GLOSSES.0.lines().filter(is_unfit)), [""; 0]);
}

#[test]
fn readings_are_spelt_as_in_books() {
    assert_eq!(read("学富五车").reading(), "xue2 fu4 wu3 che1");
    assert_eq!(read("绿女鱼略").reading(), "lü4 nü3 yu2 lüe4");
}
