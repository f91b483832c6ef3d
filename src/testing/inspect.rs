//! What is wrong with a game's translations, or with one of its views.

use std::collections::BTreeSet;

use crate::base::Catalog;
use crate::command::Spec;
use crate::game::{Choice, Manifest, Viewer};
use crate::view::{Action, Shape, View};
use crate::{Error, Phrase};

/// The strictest limits of the platforms that the framework is made for, in UTF-16 units or bytes.
const TEXT: usize = 2000;
const CAPTION: usize = 1024;
const GRID: usize = 5;
/// The rows of a game with seats, which the framework shows a page at a time.
const PAGED_ROWS: usize = 30;
const LABEL: usize = 80;
const PROMPT: usize = 30;
const ACTION_BYTES: usize = 40;
const ABOUT: usize = 100;
const NOTICE: usize = 200;
const LONG_SIDE: u32 = 1280;
const ASPECT: u32 = 20;
/// What the framework adds to a seated game's text, at most.
const SEATS_TEXT: usize = 200;

fn within(what: &str, size: usize, limit: usize) -> Result<(), Error> {
    if size > limit { Err(Error::new(format!("{what} is {size}, and the limit is {limit}"))) } else { Ok(()) }
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Every declared language has every key, and there are keys for all that menus show.
pub(super) fn translations(manifest: &Manifest, options: &[Choice], catalog: &Catalog) -> Result<(), Error> {
    let keys_in = |lang| -> BTreeSet<&str> {
        let sources = manifest.texts.iter().filter(|(has, _)| *has == lang);
        let entries = sources.flat_map(|(_, source)| source.lines()).filter_map(|line| line.split_once('='));
        entries.map(|(key, _)| key.trim_end()).filter(|key| key.starts_with(char::is_alphabetic)).collect()
    };
    let all: BTreeSet<_> = manifest.texts.iter().flat_map(|(lang, _)| keys_in(*lang)).collect();
    let mut listed = vec!["title".to_owned()];
    for spec in [&manifest.start].into_iter().chain(&manifest.verbs).chain(&manifest.commands) {
        command_keys(spec, "cmd", &mut listed);
    }
    for Choice { name, values, .. } in options {
        let named = values.iter().filter(|value| !["on", "off"].contains(value));
        listed.extend(named.map(|value| format!("option-{name}-{value}")).chain([format!("option-{name}")]));
    }
    for &(lang, _) in &manifest.texts {
        if let Some(key) = all.difference(&keys_in(lang)).next() {
            return Err(Error::new(format!("the {} translation lacks `{key}`", lang.tag())));
        }
    }
    for (key, &lang) in listed.iter().flat_map(|key| crate::Lang::ALL.iter().map(move |lang| (key, lang))) {
        let length = units(&catalog.say(lang, &Phrase::new(key.clone())));
        within(&format!("the length of `{key}`"), length, ABOUT)?;
    }
    Ok(())
}

fn command_keys(spec: &Spec, prefix: &str, keys: &mut Vec<String>) {
    let key = format!("{prefix}-{}", spec.name);
    let parameters =
        spec.text.map(|(name, _)| name).into_iter().chain(spec.flags.iter().map(|flag| flag.name));
    keys.extend(parameters.map(|name| format!("{key}-{name}")));
    spec.subcommands.iter().for_each(|sub| command_keys(sub, &key, keys));
    keys.push(key);
}

/// A refusal or a notice fits a toast, in every language.
pub(super) fn notice(phrase: &Phrase, catalog: &Catalog) -> Result<(), Error> {
    let longest = crate::Lang::ALL.iter().map(|&lang| units(&catalog.say(lang, phrase))).max();
    within(&format!("the length of the notice `{}`", phrase.key), longest.unwrap_or(0), NOTICE)
}

/// What a secret button shows fits an alert.
pub(super) fn secret_page(view: &View<String>) -> Result<(), Error> {
    within("the length of a secret button's page", view.text.units(), NOTICE)
}

/// All the text that a view sends to a player's device, one piece to a line.
pub(super) fn all_text(view: &View<String>) -> String {
    let mut lines = vec![view.text.to_string()];
    if let Some((scene, equivalent)) = &view.picture {
        lines.push(equivalent.to_string());
        let label = |shape: &Shape| {
            if let Shape::Text { label, .. } = shape { Some(label.text.clone()) } else { None }
        };
        lines.extend(scene.shapes.iter().filter_map(label));
    }
    for button in view.rows.iter().flatten() {
        lines.push(button.label.clone());
        if let Action::Play(data) | Action::Page(data) | Action::Secret(data) | Action::Link(data) =
            &button.action
        {
            lines.push(data.clone());
        }
    }
    lines.join("\n")
}

/// `text` does not have the secret, in any case. Inside a longer English word, it does not count.
pub(super) fn keeps_secret(text: &str, secret: &str, place: &str) -> Result<(), Error> {
    let (text, wanted, is_word) =
        (text.to_lowercase(), secret.to_lowercase(), |it: char| it.is_ascii_alphanumeric());
    let stands_alone = |(at, _): (usize, &str)| {
        !(wanted.starts_with(is_word) && text[..at].ends_with(is_word)
            || wanted.ends_with(is_word) && text[at + wanted.len()..].starts_with(is_word))
    };
    if !wanted.is_empty() && text.match_indices(&wanted).any(stands_alone) {
        return Err(Error::new(format!("the secret {secret:?} is in {place}")));
    }
    Ok(())
}

/// A view needs no cutting, with its picture or without.
pub(super) fn view(view: &View<String>, manifest: &Manifest, cx: &Viewer) -> Result<(), Error> {
    let seated = usize::from(!cx.seats.is_empty());
    let mut text = view.text.units() + seated * SEATS_TEXT;
    if let Some((scene, equivalent)) = &view.picture {
        if equivalent.to_string().trim().is_empty() {
            return Err(Error::new("a picture has no text equivalent"));
        }
        let (long, short) = (scene.width.max(scene.height), scene.width.min(scene.height));
        within("a picture's long side", long as usize, LONG_SIDE.min(short.saturating_mul(ASPECT)) as usize)?;
        within("the length of a caption", text, CAPTION)?;
        text += equivalent.units() + 1;
    }
    if text == 0 {
        return Err(Error::new("a view has no text"));
    }
    within("the length of a view's text", text, TEXT)?;
    within("the number of rows of buttons", view.rows.len(), if seated > 0 { PAGED_ROWS } else { GRID })?;
    view.rows.iter().try_for_each(|row| within("the number of buttons in a row", row.len(), GRID))?;
    for button in view.rows.iter().flatten() {
        if button.label.trim().is_empty() {
            return Err(Error::new("a button has no label"));
        }
        within("the length of a label", units(&button.label), LABEL)?;
        let action = match &button.action {
            Action::Play(text)
            | Action::Page(text)
            | Action::PageApart(text)
            | Action::Secret(text)
            | Action::Command(text)
            | Action::Menu(text) => text,
            Action::Ask { verb, prompt } => {
                if !manifest.verbs.iter().any(|spec| spec.name == verb && spec.text.is_some()) {
                    return Err(Error::new(format!(
                        "a button asks for `{verb}`, which is no verb that takes text"
                    )));
                }
                within("the length of a prompt", units(prompt), PROMPT).map(|()| verb)?
            }
            Action::Link(_) | Action::Stop | Action::Again(_) => continue,
        };
        within(&format!("the number of bytes in the action {action:?}"), action.len(), ACTION_BYTES)?;
    }
    Ok(())
}
