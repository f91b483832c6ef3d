//! The bot that the tests share, and a player's own knowledge of idioms.

use teahouse::testing::{Shown, TestBot, TestChat, TestSetup};
use teahouse_chain::Chain;
use teahouse_idiom::Idiom;

pub fn setup(settings: &str) -> TestSetup {
    TestBot::new()
        .game::<Idiom>()
        .game::<Chain>()
        .config(&format!("admins = ['test:Root']\n[games.chain]\n{settings}"))
}

/// A row of the dictionary's table.
#[derive(Clone, Copy)]
pub struct Row {
    pub word: &'static str,
    pub traditional: &'static str,
    reading: &'static str,
    pub level: &'static str,
}

impl Row {
    pub fn sound(&self, place: usize) -> &'static str {
        self.reading.split(' ').nth(place).unwrap().trim_end_matches(char::is_numeric)
    }

    pub fn character(&self, place: usize) -> char {
        self.word.chars().nth(place).unwrap()
    }
}

pub fn rows() -> &'static [Row] {
    static ROWS: std::sync::LazyLock<Vec<Row>> = std::sync::LazyLock::new(|| {
        let row = |line: &'static str| {
            let [word, traditional, reading, level] = Vec::from_iter(line.split('\t')).try_into().unwrap();
            Row { word, traditional, reading, level }
        };
        include_str!("../../../dictionary/data/idioms.tsv").lines().map(row).collect()
    });
    &ROWS
}

/// The latest live board.
pub fn board(chat: &TestChat) -> Shown {
    chat.messages().into_iter().rfind(|message| message.text().contains("➡️")).unwrap()
}

/// The idiom to follow.
pub fn last(chat: &TestChat) -> Row {
    let word: String = board(chat).text().split_once("➡️ ").unwrap().1.chars().take(4).collect();
    *rows().iter().find(|row| row.word == word || row.traditional == word).unwrap()
}

/// Every idiom that starts with the wanted syllable.
pub fn followers(chat: &TestChat) -> impl Iterator<Item = Row> + use<> {
    let last = last(chat);
    rows().iter().copied().filter(move |row| row.sound(0) == last.sound(3) && row.word != last.word)
}

/// A common idiom that does not follow.
pub fn stranger(chat: &TestChat) -> &'static str {
    let last = last(chat);
    let differs = |row: &&Row| row.sound(0) != last.sound(3) && row.character(0) != last.character(3);
    rows().iter().filter(differs).find(|row| row.level == "1" && row.word != last.word).unwrap().word
}

/// Remembers the idioms of one game, so as to give none twice.
#[derive(Default)]
pub struct Answers(Vec<&'static str>);

impl Answers {
    /// A follower that many common idioms can follow in turn.
    pub fn next(&mut self, chat: &TestChat) -> &'static str {
        self.0.push(last(chat).word);
        let is_easy =
            |row: &Row| ["yi", "shi", "wu", "ren", "zhi", "xin", "li", "bu", "ji"].contains(&row.sound(3));
        let unused = followers(chat).filter(|row| !self.0.contains(&row.word));
        let word = unused.min_by_key(|row| (!is_easy(row), row.level != "1")).unwrap().word;
        self.0.push(word);
        word
    }
}
