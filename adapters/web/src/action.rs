//! What a player did, as the page posts it.

use std::sync::Arc;

use serde::Deserialize;
use teahouse::{
    Lang,
    adapter::{Event, Input, MessageId},
};

use crate::{players, reply::Reply, transcript::Transcript};

/// In UTF-16 units, as the page's `maxlength` counts.
const MAX_TEXT: usize = 2000;
/// For ids and buttons' data.
const MAX_ID_BYTES: usize = 64;

/// `text` alone is a message, `data` alone a press, and both together answer a button's question.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Action {
    /// The page chooses it and repeats it in every retry, so that the framework ignores copies.
    id: String,
    player: String,
    chat: String,
    lang: Option<String>,
    text: Option<String>,
    data: Option<String>,
    /// The bot's message that was pressed, or is replied to.
    message: Option<String>,
}

impl Action {
    /// Checks the action and turns it into an event. Any text that the player wrote is added to the chat.
    pub fn accept(self, transcript: &Arc<Transcript>) -> Result<Event, &'static str> {
        let sender = players::player(&self.player).ok_or("there is no such player")?;
        let chat = players::chat(&self.chat, &sender).ok_or("that player is in no such chat")?;
        if !is_id(&self.id) || !self.message.as_deref().is_none_or(is_id) {
            return Err("an id is 1 to 64 letters, digits and hyphens");
        }
        if self
            .text
            .as_ref()
            .is_some_and(|text| text.trim().is_empty() || text.encode_utf16().count() > MAX_TEXT)
        {
            return Err("text is 1 to 2000 characters");
        }
        if self.data.as_ref().is_some_and(|data| data.is_empty() || data.len() > MAX_ID_BYTES) {
            return Err("data is 1 to 64 bytes");
        }
        let sender = sender.lang(self.lang.as_deref().and_then(Lang::from_tag));
        let target = self.message.map(MessageId::new);
        let (input, written, pressed, reply_to) = match (self.text, self.data, target) {
            (Some(text), None, reply_to) => {
                let id = transcript.echo(&chat, &sender, &self.id, &text, reply_to.as_ref());
                (Input::Text(text), Some(id), None, reply_to)
            }
            (None, Some(data), Some(pressed)) => (Input::Press(data), None, Some(pressed), None),
            (Some(text), Some(data), Some(pressed)) => {
                (Input::Answer { data, text }, None, Some(pressed), None)
            }
            _ => return Err("give text, or data and its message"),
        };
        let reply = Reply {
            transcript: transcript.clone(),
            chat: chat.clone(),
            player: sender.id.clone(),
            pressed: pressed.clone(),
            shown: Arc::default(),
        };
        Ok(Event::new(self.id, chat, sender, input)
            .message(written.or(pressed))
            .reply_to(reply_to)
            .responder(reply))
    }
}

fn is_id(id: &str) -> bool {
    (1..=MAX_ID_BYTES).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
