//! What a platform's lack of buttons, or its own prefix, changes in the text of a message.

use crate::Lang;
use crate::adapter::{Abilities, Key, KeyAction, Message};
use crate::registry::{Entry, Registry};
use crate::view::{Style, Text};

/// The most UTF-16 units that a number with its brackets and spaces takes, and that the line below a list takes.
const NUMBER_UNITS: usize = 8;
const ADVICE_UNITS: usize = 80;

/// How much of a message's text its choices may take.
pub(super) fn room_for_choices(rows: &[Vec<Key>]) -> usize {
    let units = |key: &Key| {
        let url = if let KeyAction::Link(url) = &key.action { url.as_str() } else { "" };
        key.label.encode_utf16().count() + url.encode_utf16().count() + NUMBER_UNITS
    };
    rows.iter().flatten().map(units).reduce(|one, other| one + other).map_or(0, |list| list + ADVICE_UNITS)
}

/// Turns a message's buttons into lines such as `[1] Flip  [2] Undo`. `numbers` has one for each that is no link.
pub(super) fn list_choices(message: &mut Message, numbers: Vec<u32>) {
    let mut numbers = numbers.into_iter();
    message.text = rewritten(&message.text, without_brackets);
    for row in std::mem::take(&mut message.rows) {
        let (mut line, mut links) = (Text::new(), Text::new());
        for mut key in row {
            if let KeyAction::Link(url) = &key.action {
                links =
                    links.line(Text::from(format!("{}: ", key.label)).styled(url, Style::Link(url.clone())));
            } else if let Some(number) = numbers.next() {
                let gap = if line.is_empty() { "" } else { "  " };
                line = line
                    .plain(gap)
                    .bold(format!("[{number}]"))
                    .plain(format!(" {}", without_brackets(&key.label)));
                key.number = Some(number);
            }
            message.choices.push(key);
        }
        message.text = std::mem::take(&mut message.text).line(line).line(links);
    }
}

/// A name or a clue with `[9]` in it could pass for a choice, so that becomes `(9)`.
fn without_brackets(text: &str) -> String {
    let mut parts = text.split('[');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |done, part| match part.split_once(']') {
        Some((number, rest)) if number.trim().parse::<u32>().is_ok() => format!("{done}({number}){rest}"),
        _ => format!("{done}[{part}"),
    })
}

fn rewritten(text: &Text, rewrite: impl Fn(&str) -> String) -> Text {
    text.spans().iter().fold(Text::new(), |done, span| match span.style {
        Style::Link(_) => done.styled(&span.text, span.style.clone()),
        _ => done.styled(rewrite(&span.text), span.style.clone()),
    })
}

/// The line that says how to press a choice.
pub(super) fn advice(registry: &Registry, lang: Lang, is_private: bool) -> String {
    let key = match is_private {
        true => "choose-in-private",
        false if registry.named(Entry::DO[0]).is_empty() => "choose-in-group",
        false => "choose-by-reply",
    };
    registry.catalog.say(lang, &key.into())
}

/// Writes each command in a message with the platform's own prefix.
pub(super) fn use_prefix(message: &mut Message, registry: &Registry, Abilities { prefix, .. }: &Abilities) {
    if *prefix == "/" {
        return;
    }
    let is_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let is_command = |rest: &str| {
        let mut words = registry.entries.iter().flat_map(|entry| entry.spec.words()).chain(Entry::DO);
        words.any(|word| {
            rest.strip_prefix(word).is_some_and(|after| !word.is_ascii() || !after.starts_with(is_word))
        })
    };
    let rewrite = |text: &str| {
        let mut parts = text.split('/');
        let start = parts.next().unwrap_or_default().to_owned();
        parts.fold(start, |done, part| {
            let starts_word = !done.ends_with(|it| is_word(it) || it == '/');
            done + if starts_word && is_command(part) { prefix } else { "/" } + part
        })
    };
    message.text = rewritten(&message.text, rewrite);
    if let Some(picture) = &mut message.picture {
        picture.alt = rewrite(&picture.alt);
    }
}
