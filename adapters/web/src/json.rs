//! Messages and commands as the page reads them. `page/api.js` declares the same shapes.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use teahouse::{
    Lang,
    adapter::{Key, KeyAction, Message, MessageId, Picture},
    command::{Listing, Parameter, Role, Suggestion, Translated},
    view::{Emphasis, Span, Style},
};

pub(crate) fn message(message: &Message) -> Value {
    json!({
        "spans": message.text.spans().iter().map(span).collect::<Value>(),
        "picture": message.picture.as_ref().map(picture),
        "rows": message.rows.iter().map(|row| row.iter().map(key).collect::<Value>()).collect::<Value>(),
        "replyTo": message.reply_to.as_ref().map(MessageId::as_str),
        "alert": message.alert,
    })
}

fn span(span: &Span) -> Value {
    match &span.style {
        Style::Bold => json!({ "text": span.text, "style": "bold" }),
        Style::Code => json!({ "text": span.text, "style": "code" }),
        Style::Command => json!({ "text": span.text, "style": "command" }),
        Style::Mention(_) => json!({ "text": span.text, "style": "mention" }),
        Style::Link(url) => json!({ "text": span.text, "url": url }),
        _ => json!({ "text": span.text }),
    }
}

/// The file goes inline, so that a page keeps its pictures when the bot restarts.
fn picture(picture: &Picture) -> Value {
    // A PNG's header has its size, with which the page can make room before decoding.
    let number = |at: usize| Some(u32::from_be_bytes(*picture.png.get(at..)?.first_chunk()?));
    json!({
        "png": BASE64_STANDARD.encode(&picture.png),
        "alt": picture.alt,
        "width": number(16),
        "height": number(20),
    })
}

fn key(key: &Key) -> Value {
    let emphasis = match key.emphasis {
        Emphasis::Primary => "primary",
        Emphasis::Danger => "danger",
        _ => "plain",
    };
    let (data, prompt, url) = match &key.action {
        KeyAction::Press(data) => (Some(data), None, None),
        KeyAction::Ask { data, prompt } => (Some(data), Some(prompt), None),
        KeyAction::Link(url) => (None, None, Some(url)),
        _ => (None, None, None),
    };
    json!({ "label": key.label, "emphasis": emphasis, "data": data, "prompt": prompt, "url": url })
}

/// For each language's tag, the commands to offer, with each subcommand as one of its own.
pub(crate) fn commands(commands: &[Listing]) -> Value {
    Lang::ALL.iter().map(|&lang| (lang.tag(), offers(commands, lang, &[String::new()]))).collect()
}

/// `prefixes` are the ways to type what comes before these commands, the declared one first.
fn offers(commands: &[Listing], lang: Lang, prefixes: &[String]) -> Vec<Value> {
    let offer = |command: &Listing| {
        let own = names(command.name, &command.aliases, &command.names);
        let words = prefixes.iter().flat_map(|prefix| own.iter().map(move |word| format!("{prefix}{word}")));
        if !command.subcommands.is_empty() {
            return offers(&command.subcommands, lang, &words.map(|word| word + " ").collect::<Vec<_>>());
        }
        let words: Vec<_> = words.collect();
        let mut values: Vec<_> = command.parameters.iter().flat_map(|it| values(it, lang)).collect();
        // A flag may also be among the suggestions.
        let mut seen = HashSet::new();
        values.retain(|value| seen.insert(value["value"].to_string()));
        vec![
            json!({ "name": words.first(), "words": words, "about": command.about.get(lang), "values": values }),
        ]
    };
    commands.iter().filter(|command| command.role != Role::BotAdmin).flat_map(offer).collect()
}

/// A flag, or the suggestions for a text argument.
fn values(parameter: &Parameter, lang: Lang) -> Vec<Value> {
    let value = |value: &str, label: &Translated, names: Vec<&str>| json!({ "value": value, "label": label.get(lang), "names": names });
    let Parameter { name, aliases, about, suggestions, .. } = parameter;
    if parameter.is_flag {
        return vec![value(name, about, names(name, aliases, &parameter.names))];
    }
    let suggest = |it: &Suggestion| {
        let aliases: Vec<_> = it.aliases.iter().map(String::as_str).collect();
        value(&it.value, &it.label, names(&it.value, &aliases, &it.label))
    };
    suggestions.iter().map(suggest).collect()
}

/// All the words for one thing, the declared one first.
fn names<'a>(name: &'a str, aliases: &[&'a str], translated: &'a Translated) -> Vec<&'a str> {
    let (translated, mut seen) = (Lang::ALL.iter().map(|&lang| translated.get(lang)), HashSet::new());
    [name]
        .into_iter()
        .chain(aliases.iter().copied())
        .chain(translated)
        .filter(|it| seen.insert(*it))
        .collect()
}
