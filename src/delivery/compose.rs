//! A view, drawn and cut to fit a platform.

use std::sync::LazyLock;

use tokio::sync::Semaphore;

use super::wording::room_for_choices;
use crate::Error;
use crate::adapter::{Abilities, Key, KeyAction, Message, Picture};
use crate::base::{Press, Pressed, SessionId, blocking, parallel_jobs};
use crate::view::{Action, Button, Scene, Text, View};

const MAX_LABEL: usize = 80;
const MAX_PROMPT: usize = 30;

/// What a message's buttons refer to.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub session: Option<SessionId>,
    pub revision: Option<i64>,
    /// Whether buttons that need a running game are shown.
    pub live: bool,
    pub is_private: bool,
}

impl Origin {
    pub const NOTICE: Self = Self { session: None, revision: Some(0), live: false, is_private: false };
}

/// Runs work that draws a picture which is no game's. Each takes a thread and a canvas, so few run at once.
pub(super) async fn render<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    static PERMITS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(parallel_jobs()));
    let _permit = PERMITS.acquire().await;
    blocking(work).await
}

/// If the chat `can` show a picture, this draws it, and so blocks.
pub(super) fn compose(view: View<String>, origin: Origin, can: &Abilities) -> Result<Message, Error> {
    let draw = |(scene, equivalent): (Scene, Text)| {
        Ok::<_, Error>((can.pictures.then(|| scene.to_png()).transpose()?, equivalent))
    };
    let text = match &view.picture {
        Some((scene, _)) if can.pictures => scene.legend.add_to(view.text, can.caption_limit),
        _ => view.text,
    };
    fit(text, view.picture.map(draw).transpose()?, view.rows, origin, can)
}

/// `picture` has the PNG file, if that is to be shown, and its text equivalent.
pub(super) fn fit(
    text: Text,
    picture: Option<(Option<Vec<u8>>, Text)>,
    buttons: Vec<Vec<Button<String>>>,
    origin: Origin,
    can: &Abilities,
) -> Result<Message, Error> {
    let (mut rows, mut positions) = (Vec::new(), 0..);
    for row in buttons {
        let works = |button: &Button<String>| {
            let needs_no_game = matches!(
                button.action,
                Action::Command(_) | Action::Menu(_) | Action::Link(_) | Action::Again(_)
            );
            origin.live
                || needs_no_game
                || origin.session.is_none() && matches!(button.action, Action::Ask { .. })
                || origin.session.is_some() && matches!(button.action, Action::PageApart(_))
        };
        let keys = row.into_iter().filter(works).zip(&mut positions).map(|(it, at)| key(it, origin, at));
        rows.extend(keys.collect::<Result<Vec<_>, _>>()?.chunks(can.columns.max(1)).map(<[Key]>::to_vec));
    }
    rows.truncate(can.rows);
    let list = if can.buttons { 0 } else { room_for_choices(&rows) };
    let [caption_limit, text_limit] = [can.caption_limit, can.text_limit].map(|it| it.saturating_sub(list));
    let (text, picture) = match picture {
        Some((Some(png), equivalent)) => {
            (text.truncated(caption_limit), Some(Picture { png, alt: equivalent.to_string() }))
        }
        Some((_, equivalent)) => {
            // The text has the outcome, so it is the equivalent that gives way.
            let text = text.truncated(text_limit);
            let room = text_limit.saturating_sub(text.units() + 1);
            (equivalent.truncated(room).line(text), None)
        }
        None => (text.truncated(text_limit), None),
    };
    Ok(Message { text, picture, rows, ..Message::default() })
}

fn key(button: Button<String>, origin: Origin, position: usize) -> Result<Key, Error> {
    let cut = |text: String, limit| Text::from(text).truncated(limit).to_string();
    let label = cut(button.label, MAX_LABEL);
    if label.trim().is_empty() {
        return Err(Error::new("a button has no label"));
    }
    let data = |action| {
        let Origin { session, revision, is_private, .. } = origin;
        let data = Press { session, revision, position, is_private, action }.to_string();
        let too_long =
            || Error::new(format!("the action of the button {label:?} is too long; keep it to 40 bytes"));
        Some(data).filter(|data| data.len() <= Press::MAX_BYTES).ok_or_else(too_long)
    };
    let action = match button.action {
        Action::Play(mv) => KeyAction::Press(data(Pressed::Play(mv))?),
        Action::Page(page) => KeyAction::Press(data(Pressed::Page(page))?),
        Action::Command(line) => KeyAction::Press(data(Pressed::Command(line))?),
        Action::Ask { verb, prompt } => {
            KeyAction::Ask { data: data(Pressed::Ask(verb))?, prompt: cut(prompt, MAX_PROMPT) }
        }
        Action::Menu(line) => KeyAction::Press(data(Pressed::Menu(line))?),
        Action::PageApart(page) => KeyAction::Press(data(Pressed::PageApart(page))?),
        Action::Secret(page) => KeyAction::Press(data(Pressed::Secret(page))?),
        Action::Stop => KeyAction::Press(data(Pressed::Stop)?),
        Action::Again(name) => KeyAction::Press(data(Pressed::Again(name))?),
        Action::Link(url) => KeyAction::Link(url),
    };
    Ok(Key { label, emphasis: button.emphasis, action, number: None })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::{Color, Scene};

    #[test]
    fn a_view_is_cut_to_fit_and_its_text_outlasts_its_board() {
        let can = Abilities { text_limit: 12, rows: 2, columns: 2, ..Abilities::default() };
        let buttons = ["a", "b", "c", "d", "e"].map(|label| Button::command(label, "help"));
        let view = View::new("You win").picture(Scene::new(1, 1, Color::hex(0)), "a long board").row(buttons);
        let message = compose(view, Origin::NOTICE, &Abilities { pictures: false, ..can }).unwrap();
        assert_eq!(message.text.to_string(), "a l…\nYou win");
        assert_eq!(message.rows.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2]);
    }
}
