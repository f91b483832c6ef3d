//! A view as it is stored until it has been sent. Its picture is already drawn.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::compose::{Origin, compose, fit, render};
use crate::adapter::{Abilities, Message};
use crate::view::{Action, Button, Emphasis, Scene, Style, Text, View};
use crate::{Error, Lang};

/// More than any platform shows.
const MAX_TEXT: usize = 8192;

#[derive(Serialize, Deserialize)]
struct StoredView {
    text: Spans,
    /// The PNG file in Base64, and its text equivalent.
    picture: Option<(String, Spans)>,
    rows: Vec<Vec<StoredButton>>,
    /// The tag of its language.
    lang: String,
}

type Spans = Vec<(String, StoredStyle)>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredStyle {
    Plain,
    Bold,
    Code,
    Command,
    Link(String),
}

#[derive(Serialize, Deserialize)]
struct StoredButton {
    label: String,
    is_primary: bool,
    is_danger: bool,
    action: StoredAction,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredAction {
    Command(String),
    Menu(String),
    Link(String),
    Ask { line: String, prompt: String },
}

fn store_text(text: Text) -> Spans {
    let style = |style: &Style| match style {
        Style::Bold => StoredStyle::Bold,
        Style::Code => StoredStyle::Code,
        Style::Command => StoredStyle::Command,
        Style::Link(url) => StoredStyle::Link(url.clone()),
        Style::Plain | Style::Tint(_) | Style::Mention(_) => StoredStyle::Plain,
    };
    text.truncated(MAX_TEXT).spans().iter().map(|span| (span.text.clone(), style(&span.style))).collect()
}

fn load_text(spans: Spans) -> Text {
    spans.into_iter().fold(Text::new(), |text, (words, style)| match style {
        StoredStyle::Plain => text.plain(words),
        StoredStyle::Bold => text.bold(words),
        StoredStyle::Code => text.code(words),
        StoredStyle::Command => text.styled(words, Style::Command),
        StoredStyle::Link(url) => text.styled(words, Style::Link(url)),
    })
}

/// `None` for a button that needs a game.
fn store_button(Button { label, emphasis, action }: Button<String>) -> Option<StoredButton> {
    let action = match action {
        Action::Command(line) => StoredAction::Command(line),
        Action::Menu(line) => StoredAction::Menu(line),
        Action::Link(url) => StoredAction::Link(url),
        Action::Ask { verb, prompt } => StoredAction::Ask { line: verb, prompt },
        _ => return None,
    };
    Some(StoredButton {
        label,
        is_primary: emphasis == Emphasis::Primary,
        is_danger: emphasis == Emphasis::Danger,
        action,
    })
}

fn load_button(StoredButton { label, is_primary, is_danger, action }: StoredButton) -> Button<String> {
    let button = match action {
        StoredAction::Command(line) => Button::command(label, line),
        StoredAction::Menu(line) => Button::menu(label, line),
        StoredAction::Link(url) => Button::link(label, url),
        StoredAction::Ask { line, prompt } => Button::ask(label, line, prompt),
    };
    match (is_primary, is_danger) {
        (true, _) => button.emphasis(Emphasis::Primary),
        (_, true) => button.emphasis(Emphasis::Danger),
        _ => button,
    }
}

/// Fails for a view that could never be sent.
pub(crate) async fn store_view(view: View, lang: Lang) -> Result<String, Error> {
    if view.picture.is_some() { render(move || serialise(view, lang)).await } else { serialise(view, lang) }
}

fn serialise(view: View, lang: Lang) -> Result<String, Error> {
    let View { text, picture, rows } = view.erase();
    if text.is_empty() && picture.is_none() {
        return Err(Error::new("a post needs some text or a picture"));
    }
    compose(View { rows: rows.clone(), ..View::new("") }, Origin::NOTICE, &Abilities::default())?;
    let draw = |(scene, alt): (Scene, Text)| {
        Ok::<_, Error>((BASE64_STANDARD.encode(scene.to_png()?), store_text(alt)))
    };
    let rows = rows.into_iter().map(|row| row.into_iter().filter_map(store_button).collect()).collect();
    let picture = picture.map(draw).transpose()?;
    serde_json::to_string(&StoredView { text: store_text(text), picture, rows, lang: lang.tag().into() })
        .map_err(Error::new)
}

/// The message that shows a stored view, and its language.
pub(super) fn stored_message(content: &str, can: &Abilities) -> Result<(Message, Lang), Error> {
    let StoredView { text, picture, rows, lang } = serde_json::from_str(content).map_err(Error::new)?;
    let decode =
        |png: String| can.pictures.then(|| BASE64_STANDARD.decode(png).map_err(Error::new)).transpose();
    let picture = picture.map(|(png, alt)| decode(png).map(|png| (png, load_text(alt)))).transpose()?;
    let rows = rows.into_iter().map(|row| row.into_iter().map(load_button).collect()).collect();
    Ok((fit(load_text(text), picture, rows, Origin::NOTICE, can)?, Lang::from_tag(&lang).unwrap_or_default()))
}
