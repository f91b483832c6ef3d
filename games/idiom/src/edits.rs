//! `/idiom`: anyone looks an idiom up, and bot admins change the dictionary.

use teahouse::{
    Lang, Phrase, Refusal,
    command::{Role, Spec},
    game::Inquiry,
    view::{Text, View},
};

use crate::{
    dictionary::{Change, Dictionary, Fault, Level, Record, Standing, reading::Misread},
    word::{Malformed, Word},
};

/// The command's translations, for the manifest.
pub const TEXTS: [(Lang, &str); 3] = [
    (Lang::En, include_str!("../locales/dictionary/en.ftl")),
    (Lang::ZhCn, include_str!("../locales/dictionary/zh-CN.ftl")),
    (Lang::ZhTw, include_str!("../locales/dictionary/zh-TW.ftl")),
];
/// As many entries as a game's stored space [holds](Inquiry::store).
const MAX_CHANGES: usize = 10_000;

/// The command's declaration. `show` comes first, so it needs no naming.
pub fn command() -> Spec {
    let edit = |name, aliases| Spec::new(name).aliases(aliases).required_text("idiom").role(Role::BotAdmin);
    Spec::new("idiom")
        .aliases(&["查成语", "查成語"])
        .subcommand(Spec::new("show").aliases(&["查询", "查詢"]).text("idiom"))
        .subcommand(edit("add", &["添加", "新增"]))
        .subcommand(edit("remove", &["删除", "刪除"]))
        .subcommand(edit("fix", &["更正"]))
}

/// Answers the command. A change applies once the game is built again, [with it](Dictionary::with_changes).
pub fn answer(dictionary: &Dictionary, cx: &mut Inquiry) -> Result<View, Refusal> {
    let record = match Record::from_line(cx.call().text()) {
        // No idiom, or a word such as `help` in its place.
        Err(Fault::Word(Malformed::Length(0))) => return Ok(View::new(cx.say("dictionary-usage"))),
        Err(Fault::Word(Malformed::NotChinese(letter))) if cx.call().text().starts_with(letter) => {
            return Ok(View::new(cx.say("dictionary-usage")));
        }
        record => record?,
    };
    match cx.call().subcommand() {
        Some("add") => add(dictionary, record, cx),
        Some("remove") => remove(dictionary, &record, cx),
        Some("fix") => fix(dictionary, record, cx),
        _ => show(dictionary, &record, cx),
    }
    .map(View::new)
}

fn show(dictionary: &Dictionary, record: &Record, cx: &Inquiry) -> Result<Text, Refusal> {
    let word = known(dictionary, record)?;
    let standing = match dictionary.levels(word.key())[..] {
        [] => "dictionary-guess-only",
        [Level::Standard] => "dictionary-standard",
        [Level::Hard] => "dictionary-hard",
        [_, _] => "dictionary-common",
        _ => "dictionary-every-level",
    };
    Ok(describe(dictionary, &word, None, cx).line(cx.say(standing)))
}

/// Undoes a removal, or else makes the idiom an answer at every level.
fn add(dictionary: &Dictionary, mut record: Record, cx: &mut Inquiry) -> Result<Text, Refusal> {
    let key = record.key();
    if dictionary.levels(key).contains(&Level::Common) {
        return Err(refusal("dictionary-already", &record));
    }
    let (earlier, unchanged) = (dictionary.change(key), dictionary.unchanged(key));
    let restores = earlier.is_some_and(Change::removes) && unchanged.is_some();
    if let Some(earlier) = earlier {
        record.fill_from(&earlier.record);
    }
    let is_guessed = unchanged.is_none() && record.reading().is_none();
    let word = unchanged.or_else(|| record.word()).and_then(|word| record.respell(word));
    let word = word.ok_or_else(|| refusal("dictionary-unknown", &record))?;
    let (standing, heading) = if restores {
        (Standing::Kept, "dictionary-restored")
    } else {
        (Standing::Added, "dictionary-added")
    };
    let mut text = Text::from(cx.say(heading)).line(describe(dictionary, &word, record.meaning(), cx));
    if is_guessed {
        text = text.line(cx.say(Phrase::new("dictionary-check-reading").with("word", record.written())));
    }
    store(dictionary, Change { standing, record }, cx)?;
    Ok(text)
}

fn remove(dictionary: &Dictionary, record: &Record, cx: &mut Inquiry) -> Result<Text, Refusal> {
    let key = known(dictionary, record)?.key();
    // Whatever follows the idiom may be a second one, which would stay without a word.
    if record.meaning().is_some() {
        return Err(Refusal::new("dictionary-one-at-a-time"));
    }
    if Level::ALL.iter().any(|&level| dictionary.pool(level) == [key]) {
        return Err(refusal("dictionary-last", record));
    }
    let standing = if dictionary.unchanged(key).is_some() { Standing::Removed } else { Standing::Kept };
    store(dictionary, Change { standing, record: record.entry().into() }, cx)?;
    Ok(cx.say(Phrase::new("dictionary-removed").with("word", record.written())).into())
}

fn fix(dictionary: &Dictionary, mut record: Record, cx: &mut Inquiry) -> Result<Text, Refusal> {
    let word = record.respell(known(dictionary, &record)?);
    let word =
        word.filter(|_| !is_bare(&record)).ok_or_else(|| refusal("dictionary-nothing-to-fix", &record))?;
    let text = Text::from(cx.say("dictionary-fixed")).line(describe(dictionary, &word, record.meaning(), cx));
    let earlier = dictionary.change(record.key());
    if let Some(earlier) = earlier {
        record.fill_from(&earlier.record);
    }
    store(dictionary, Change { standing: earlier.map_or(Standing::Kept, |it| it.standing), record }, cx)?;
    Ok(text)
}

fn known(dictionary: &Dictionary, record: &Record) -> Result<Word, Refusal> {
    let is_removed = dictionary.change(record.key()).is_some_and(Change::removes);
    let key = if is_removed { "dictionary-was-removed" } else { "dictionary-unknown" };
    dictionary.word(record.key()).ok_or_else(|| refusal(key, record))
}

/// The idiom, its reading, and the meaning that it is being given or else the one that it has.
fn describe(dictionary: &Dictionary, word: &Word, meaning: Option<&str>, cx: &Inquiry) -> Text {
    let meaning = meaning.map(String::from).or_else(|| Some(cx.say(dictionary.meaning(word, cx.lang())?)));
    Text::new()
        .bold(word.text(cx.lang()))
        .plain(format!(" {}", word.reading()))
        .line(meaning.unwrap_or_default())
}

/// Stores a change in place of the idiom's earlier one. One that changes nothing takes no room.
fn store(dictionary: &Dictionary, change: Change, cx: &mut Inquiry) -> Result<(), Refusal> {
    let key = change.record.key();
    if dictionary.change(key).is_none() && dictionary.changed() >= MAX_CHANGES {
        return Err(Refusal::new("dictionary-full").with("count", MAX_CHANGES));
    }
    let json = serde_json::to_string(&change).map_err(|_| Refusal::new("apology"))?;
    let is_idle = change.standing == Standing::Kept && is_bare(&change.record);
    cx.store(String::from_iter(key), (!is_idle).then_some(json));
    Ok(())
}

fn is_bare(record: &Record) -> bool {
    record.reading().is_none() && record.meaning().is_none()
}

fn refusal(key: &'static str, record: &Record) -> Refusal {
    Refusal::new(key).with("word", record.written())
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::StopWord => Self::new("dictionary-stop-word"),
            Fault::Word(Malformed::Length(count)) => Self::new("dictionary-length").with("count", count),
            Fault::Word(Malformed::NotChinese(_)) => Self::new("dictionary-not-chinese"),
            Fault::Word(Malformed::NoReading(character)) => {
                Self::new("dictionary-no-reading").with("character", character)
            }
            Fault::Reading(Misread::Count) => Self::new("dictionary-syllable-count"),
            Fault::Reading(Misread::Syllable { character, syllable, known }) => {
                Self::new("dictionary-syllable")
                    .with("character", character)
                    .with("syllable", syllable)
                    .with("known", known)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_has_every_key() {
        let [english, simplified, traditional] = TEXTS.map(|(_, source)| {
            let entries = source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
            entries.filter_map(|line| line.split(' ').next()).collect::<Vec<_>>()
        });
        assert_eq!([&simplified, &traditional], [&english; 2]);
    }
}
