//! A view, drawn and cut to fit a platform.

use super::press::{Press, Pressed};
use crate::{
    Error,
    adapter::{Abilities, Key, KeyAction, Message, Picture},
    id::SessionId,
    view::{Action, Button, Text, View},
};

const MAX_LABEL: usize = 80;
const MAX_PROMPT: usize = 30;

/// What a message's buttons refer to.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub session: SessionId,
    pub revision: i64,
    /// Whether buttons that need a running game are shown.
    pub live: bool,
    pub whispered: bool,
}

impl Origin {
    pub const NOTICE: Self = Self { session: SessionId(0), revision: 0, live: false, whispered: false };
}

/// With `pictures`, this draws, and so blocks.
pub(super) fn compose(
    view: View<String>,
    origin: Origin,
    can: &Abilities,
    pictures: bool,
) -> Result<Message, Error> {
    let (text, picture) = match view.picture {
        Some((scene, equivalent)) if pictures => {
            let picture = Picture { png: scene.to_png()?, alt: equivalent.to_string() };
            (view.text.truncated(can.caption_limit), Some(picture))
        }
        Some((_, equivalent)) => {
            // The text has the outcome, so it is the equivalent that gives way.
            let text = view.text.truncated(can.text_limit);
            let room = can.text_limit.saturating_sub(text.units() + 1);
            (equivalent.truncated(room).line(text), None)
        }
        None => (view.text.truncated(can.text_limit), None),
    };
    let (mut rows, mut slots) = (Vec::new(), 0..);
    for row in view.rows {
        let works = |button: &Button<String>| {
            origin.live || matches!(button.action, Action::Command(_) | Action::Menu(_) | Action::Link(_))
        };
        let keys =
            row.into_iter().filter(works).zip(&mut slots).map(|(button, slot)| key(button, origin, slot));
        rows.extend(keys.collect::<Result<Vec<_>, _>>()?.chunks(can.columns.max(1)).map(<[Key]>::to_vec));
    }
    rows.truncate(can.rows);
    Ok(Message { text, picture, rows, reply_to: None, asks: None })
}

fn key(button: Button<String>, origin: Origin, slot: usize) -> Result<Key, Error> {
    let cut = |text: String, limit| Text::from(text).truncated(limit).to_string();
    let label = cut(button.label, MAX_LABEL);
    if label.trim().is_empty() {
        return Err(Error::new("a button has no label"));
    }
    let data = |action| {
        let data = Press {
            session: origin.session,
            revision: origin.revision,
            slot,
            whispered: origin.whispered,
            action,
        }
        .to_string();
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
        Action::Link(url) => KeyAction::Link(url),
    };
    Ok(Key { label, emphasis: button.emphasis, action })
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
        let message = compose(view, Origin::NOTICE, &can, false).unwrap();
        assert_eq!(message.text.to_string(), "a l…\nYou win");
        assert_eq!(message.rows.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2]);
    }
}
