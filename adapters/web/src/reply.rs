//! The answer to one player's action.

use std::sync::{Arc, OnceLock};

use teahouse::{
    adapter::{Chat, Editor, Failure, Message, MessageId, Responder},
    async_trait,
};

use crate::transcript::{Transcript, only};

#[derive(Clone)]
pub(crate) struct Reply {
    pub transcript: Arc<Transcript>,
    pub chat: Chat,
    pub player: String,
    pub pressed: Option<MessageId>,
    /// The message that the answer posted or replaced.
    pub shown: Arc<OnceLock<MessageId>>,
}

#[async_trait]
impl Responder for Reply {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        let only = (!self.chat.private || message.alert).then_some(self.player.as_str());
        self.shown.get_or_init(|| self.transcript.post(&self.chat, only, message));
        Ok(())
    }

    fn carries_messages(&self) -> bool {
        true
    }

    fn editor(&self) -> Option<Box<dyn Editor>> {
        Some(Box::new(self.clone()))
    }

    // There is no `send`. The framework then chooses between posting a board and editing it.
    async fn edit(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        let pressed = self.pressed.ok_or(Failure::MessageGone)?;
        self.transcript.edit(&self.chat, self.shown.get_or_init(|| pressed), message);
        Ok(())
    }
}

#[async_trait]
impl Editor for Reply {
    async fn edit(&self, message: &Message) -> Result<(), Failure> {
        let private = self.shown.get().filter(|id| only(id) == Some(&self.player));
        self.transcript.edit(&self.chat, private.ok_or(Failure::MessageGone)?, message);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn message(text: &str) -> Message {
        let mut message = Message::default();
        message.text = text.into();
        message
    }

    /// Bob's press in the hall, on a message for all or `only` for one player.
    fn press(only: Option<&str>) -> (Box<dyn Responder>, Arc<Transcript>) {
        let (transcript, chat) = (Arc::new(Transcript::new().unwrap()), Chat::group("hall"));
        let pressed = Some(transcript.post(&chat, only, &message("Pressed")));
        let (player, shown) = ("bob".into(), Arc::default());
        (Box::new(Reply { transcript: transcript.clone(), chat, player, pressed, shown }), transcript)
    }

    /// Who alone sees each message, and its text.
    async fn shown(transcript: &Transcript) -> Value {
        let news = transcript.since("").await;
        let messages = news["messages"].as_array().unwrap().iter();
        messages.map(|it| json!([it["only"], it["content"]["spans"][0]["text"]])).collect()
    }

    #[tokio::test]
    async fn a_new_private_view_follows_the_game() {
        let (reply, transcript) = press(None);
        let editor = reply.editor().unwrap();
        assert_eq!((reply.notify(&message("1")).await, editor.edit(&message("2")).await), (Ok(()), Ok(())));
        assert_eq!(shown(&transcript).await, json!([[null, "Pressed"], ["bob", "2"]]));
    }

    #[tokio::test]
    async fn a_pressed_private_view_follows_the_game() {
        let (reply, transcript) = press(Some("bob"));
        let editor = reply.editor().unwrap();
        assert_eq!((reply.edit(&message("1")).await, editor.edit(&message("2")).await), (Ok(()), Ok(())));
        assert_eq!(shown(&transcript).await, json!([["bob", "2"]]));
    }

    #[tokio::test]
    async fn an_editor_changes_nothing_that_others_see() {
        for only in [None, Some("ann")] {
            let (reply, transcript) = press(only);
            let editor = reply.editor().unwrap();
            assert_eq!(reply.edit(&message("Board")).await, Ok(()));
            assert_eq!(editor.edit(&message("tea")).await, Err(Failure::MessageGone));
            assert_eq!(shown(&transcript).await, json!([[only, "Board"]]));
        }
    }

    #[tokio::test]
    async fn a_secret_is_an_alert_for_the_presser() {
        let ((reply, transcript), mut secret) = (press(None), message("tea"));
        secret.alert = true;
        assert_eq!(reply.notify(&secret).await, Ok(()));
        let news = transcript.since("").await;
        let alert = &news["messages"][1];
        assert_eq!((&alert["only"], &alert["content"]["alert"]), (&json!("bob"), &json!(true)));
    }
}
