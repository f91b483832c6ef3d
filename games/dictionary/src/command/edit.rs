//! Bot admins' changes to the dictionary, and the list of them.

use teahouse::{
    Phrase, Refusal,
    game::CommandContext,
    view::{Button, Text, View},
};

use super::idiom::{Spell, describe, known, refusal};
use crate::{Change, Dictionary, Level, Record, Status};

/// As many entries as a game's stored space [holds](CommandContext::store).
const MAX_CHANGES: usize = 10_000;
const CHANGES_A_PAGE: usize = 30;

/// Undoes a removal, or else makes the idiom an answer at every level.
pub fn add(
    dictionary: &Dictionary,
    mut record: Record,
    spell: Spell,
    cx: &mut CommandContext,
) -> Result<Text, Refusal> {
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
    let word = unchanged.or_else(|| record.word()).and_then(|word| record.apply_reading(word));
    let word = word.ok_or_else(|| refusal("dictionary-unknown", &record))?;
    let (status, heading) =
        if restores { (Status::Kept, "dictionary-restored") } else { (Status::Added, "dictionary-added") };
    let mut text = Text::from(cx.say(heading)).line(describe(dictionary, &word, record.meaning(), spell, cx));
    if is_guessed {
        text = text.line(cx.say(Phrase::new("dictionary-check-reading").with("word", record.written())));
    }
    store(dictionary, Change { status, record }, cx)?;
    Ok(text)
}

pub fn remove(dictionary: &Dictionary, record: &Record, cx: &mut CommandContext) -> Result<Text, Refusal> {
    let key = known(dictionary, record)?.key();
    // The text after the idiom may be a second idiom, which would not be removed. Refuse, so that the admin
    // knows.
    if record.meaning().is_some() {
        return Err(Refusal::new("dictionary-one-at-a-time"));
    }
    if Level::ALL.iter().any(|&level| dictionary.pool(level) == [key]) {
        return Err(refusal("dictionary-last", record));
    }
    let status = if dictionary.unchanged(key).is_some() { Status::Removed } else { Status::Kept };
    store(dictionary, Change { status, record: record.entry().into() }, cx)?;
    Ok(cx.say(Phrase::new("dictionary-removed").with("word", record.written())).into())
}

pub fn fix(
    dictionary: &Dictionary,
    mut record: Record,
    spell: Spell,
    cx: &mut CommandContext,
) -> Result<Text, Refusal> {
    let word = record.apply_reading(known(dictionary, &record)?);
    let word = word
        .filter(|_| !is_idiom_alone(&record))
        .ok_or_else(|| refusal("dictionary-nothing-to-fix", &record))?;
    let text =
        Text::from(cx.say("dictionary-fixed")).line(describe(dictionary, &word, record.meaning(), spell, cx));
    let earlier = dictionary.change(record.key());
    if let Some(earlier) = earlier {
        record.fill_from(&earlier.record);
    }
    store(dictionary, Change { status: earlier.map_or(Status::Kept, |it| it.status), record }, cx)?;
    Ok(text)
}

/// Stores a change in place of the idiom's earlier one. A change that has no effect is deleted instead.
fn store(dictionary: &Dictionary, change: Change, cx: &mut CommandContext) -> Result<(), Refusal> {
    let key = change.record.key();
    if dictionary.change(key).is_none() && dictionary.changes().len() >= MAX_CHANGES {
        return Err(Refusal::new("dictionary-full").with("count", MAX_CHANGES));
    }
    let json = serde_json::to_string(&change).map_err(|_| Refusal::new("apology"))?;
    let changes_nothing = change.status == Status::Kept && is_idiom_alone(&change.record);
    cx.store(String::from_iter(key), (!changes_nothing).then_some(json));
    Ok(())
}

fn is_idiom_alone(record: &Record) -> bool {
    record.reading().is_none() && record.meaning().is_none()
}

/// A page of the idioms that have been changed, each with what was done to it.
pub fn list(dictionary: &Dictionary, cx: &CommandContext) -> Result<View, Refusal> {
    let count = dictionary.changes().len();
    let pages = count.div_ceil(CHANGES_A_PAGE);
    let page = match cx.call().text() {
        _ if count == 0 => return Ok(View::new(cx.say("dictionary-no-changes"))),
        "" => Some(1),
        text => text.parse().ok().filter(|page| (1..=pages).contains(page)),
    };
    let page: usize = page.ok_or(Refusal::new("dictionary-no-such-page").with("pages", pages))?;
    let line = |Change { status, record }: &Change| {
        let notes = [
            (*status == Status::Added, "dictionary-note-added"),
            (*status == Status::Removed, "dictionary-note-removed"),
            (record.reading().is_some(), "dictionary-note-reading"),
            (record.meaning().is_some(), "dictionary-note-meaning"),
        ];
        let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, key)| cx.say(key));
        format!("{} · {}", record.written(), Vec::from_iter(notes).join(cx.lang().comma()))
    };
    let heading =
        Phrase::new("dictionary-changes").with("count", count).with("page", page).with("pages", pages);
    let lines = dictionary.changes().skip((page - 1) * CHANGES_A_PAGE).take(CHANGES_A_PAGE).map(line);
    let turns = [("‹", page - 1), ("›", page + 1)].into_iter().filter(|(_, to)| (1..=pages).contains(to));
    let buttons = turns.map(|(label, to)| Button::menu(label, format!("idiom changes {to}")));
    Ok(View::new(lines.fold(Text::new().bold(cx.say(heading)), Text::line)).row(buttons))
}
