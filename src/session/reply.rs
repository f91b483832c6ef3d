//! How the sender of an event is answered.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;

use super::halt::Halt;
use super::incoming::Incoming;
use crate::adapter::{Chat, Event, Input, Message, Responder, Sender};
use crate::base::{Catalog, Fault, SECOND};
use crate::command::Call;
use crate::delivery::{
    Asker, Delivery, Destination, Notice, NoticeKind, PendingResponder, PrivateView, Reason, Reservation,
    show_board, wake,
};
use crate::services::request;
use crate::store::{Lookup, Saved, StoreError};
use crate::view::{Button, View};
use crate::{Lang, Phrase, Refusal};

/// How long a player waits to be told whether their private chat has been answered.
const PRIVATE_WAIT: Duration = Duration::from_secs(1);
const SUGGESTIONS_A_ROW: usize = 3;

/// Resolves when a plug-in has finished with an event.
pub(crate) type Unfinished = oneshot::Receiver<()>;

pub(crate) struct Reply {
    pub delivery: Arc<Delivery>,
    event: Arc<Incoming>,
    pub chat: Chat,
    /// The language of what is said to the sender alone.
    pub lang: Lang,
    pictures: bool,
    pub unfinished: Option<Unfinished>,
    /// The platform's own way to answer a press or a command. The first answer uses it up.
    responder: Option<Box<dyn Responder>>,
}

impl Reply {
    pub fn new(delivery: Arc<Delivery>, event: Arc<Incoming>, responder: Option<Box<dyn Responder>>) -> Self {
        let lang = event.sender.lang.or(event.registry.config.locale()).unwrap_or_default();
        // Choices are numbered only in messages that the whole chat gets.
        let responder = responder.filter(|it| event.connection.abilities.buttons || !it.carries_messages());
        Self { delivery, chat: event.chat.clone(), event, lang, pictures: false, unfinished: None, responder }
    }

    /// Follows what the store holds about the event's chat and sender.
    pub fn adapt_to(&mut self, event: &Arc<Incoming>, found: &Lookup) {
        let chat_row = found.chat_row.clone().unwrap_or_default();
        let chosen = chat_row.settings.lang().filter(|_| chat_row.private).or(event.sender.lang);
        self.lang = chosen.or(found.player.as_ref().and_then(|player| player.lang)).unwrap_or(self.lang);
        self.pictures = self.delivery.services.pictures(&event.connection, &chat_row);
        (self.event, self.chat) = (event.clone(), event.chat.clone());
    }

    /// A reply that goes to the chat, and leaves the responder for another answer.
    pub fn without_responder(&self) -> Self {
        let (delivery, event, chat) = (self.delivery.clone(), self.event.clone(), self.chat.clone());
        Self { delivery, event, chat, responder: None, unfinished: None, ..*self }
    }

    /// A reply that takes the responder with it, for another task.
    pub fn take(&mut self) -> Self {
        Self { responder: self.responder.take(), ..self.without_responder() }
    }

    pub fn has_responder(&self) -> bool {
        self.responder.is_some()
    }

    /// Whether the responder can answer with a whole message, and not just a short text.
    pub fn carries_messages(&self) -> bool {
        self.responder.as_ref().is_some_and(|responder| responder.carries_messages())
    }

    /// Whether a board in this chat can change without a new message.
    pub fn can_edit(&self) -> bool {
        self.event.connection.can_edit(self.pictures)
    }

    pub fn destination(&self) -> Destination {
        self.delivery.destination(&self.event.connection, &self.event.at.chat)
    }

    /// Keeps this chat's delivery free for a board that is about to be committed, if it is free now.
    pub fn reserve(&self) -> Option<Reservation> {
        Reservation::new(self.destination())
    }

    /// Delivers whatever is pending in this chat.
    pub fn wake(&self) {
        wake(&self.destination());
    }

    /// Delivers what a change has left pending, here and in other chats.
    pub fn show(&mut self, mut saved: Saved) {
        if self.has_responder() && !self.carries_messages() && self.delivery.is_muted(&self.event.at.chat) {
            self.refuse(Refusal::new("muted-here"));
        }
        self.say_if_delayed(Some(&saved));
        saved.chats.retain(|chat| *chat != self.event.at.chat);
        self.delivery.wake_all(&saved.chats);
        let (board, pressed) = (saved.board, self.event.pressed.clone());
        let responder = self.responder.take().filter(|responder| responder.carries_messages());
        let responder = responder.map(|responder| PendingResponder { board, responder, pressed });
        show_board(&self.destination(), saved, self.asker(), responder);
    }

    /// Has a press's toast say how long its message must wait, if that is long enough to notice.
    fn say_if_delayed(&mut self, saved: Option<&Saved>) {
        if self.has_responder() && !self.carries_messages() {
            let seconds = (self.destination().delay(saved) + SECOND / 2) / SECOND;
            if seconds > 1 {
                let text = self
                    .event
                    .registry
                    .catalog
                    .say(self.lang, &Phrase::new("must-wait").with("seconds", seconds));
                self.tell(View::new(text), NoticeKind::Delay);
            }
        }
    }

    /// Answers with a view that the sender alone may see.
    pub fn show_private(&mut self, view: PrivateView) {
        if let Some(responder) = self.responder.take() {
            self.delivery.send_private(self.destination(), self.chat.clone(), view, responder);
        }
    }

    fn asker(&self) -> Asker {
        Asker { account: self.event.sender.id.clone(), lang: self.lang }
    }

    pub fn tell(&mut self, view: View<String>, kind: NoticeKind) {
        if matches!(kind, NoticeKind::Instead(_)) {
            self.say_if_delayed(None);
        }
        let reply_to = self.event.written.clone().filter(|_| !self.chat.private);
        let (chat, pictures, asker) = (self.chat.clone(), self.pictures, Some(self.asker()));
        let notice = Notice { chat, view, reply_to, kind, pictures, asker };
        self.delivery.tell(&self.event.connection, notice, self.responder.take());
    }

    /// Tells the sender a secret through the responder, or else in their private chat. The group never sees it.
    pub fn whisper(&mut self, secret: View<String>) {
        let (mut reply, event) = (self.take(), self.event.clone());
        self.delivery.services.tasks.spawn(async move {
            let message = Message { text: secret.text.clone(), alert: true, ..Message::default() };
            if let Some(responder) = reply.responder.take()
                && request(responder.notify(&message)).await.is_ok()
            {
                return;
            }
            if reply.chat.private {
                return reply.tell(secret, NoticeKind::Lasting);
            }
            let sent = reply.destination().send_secret(&event.sender.id, message).await;
            let key = if sent.is_ok() { "secret-in-private" } else { "secret-not-sent" };
            reply.refuse(Refusal::new(key).with("name", &event.sender.name));
        });
    }

    /// Refuses in the framework's words.
    pub fn refuse(&mut self, refusal: Refusal) {
        self.notify(self.event.registry.catalog.say(self.lang, &refusal.0), NoticeKind::Fleeting);
    }

    /// Tells the sender that their event waits for the store.
    pub fn say_not_saved_yet(&mut self) {
        let kind = if self.has_responder() { NoticeKind::Delay } else { NoticeKind::Fleeting };
        self.notify(self.event.registry.catalog.say(self.lang, &"not-saved-yet".into()), kind);
    }

    /// Tells the sender something in a game's words. A group is told `instead` if they cannot be kept private.
    pub fn notify_from_game(&mut self, phrase: &Phrase, catalog: &Catalog, instead: Option<Phrase>) {
        let instead = instead.map(|instead| self.event.registry.catalog.say(self.lang, &instead));
        let kind =
            if self.event.expects_privacy { NoticeKind::Personal(instead) } else { NoticeKind::Fleeting };
        self.notify(catalog.say(self.lang, phrase), kind);
    }

    /// Says why an event was not played, in words that the chat may see.
    pub fn not_played(&mut self, refusal: &Refusal, catalog: &Catalog) {
        let text = catalog.say(self.lang, &refusal.0);
        let reason = Reason { text: text.clone(), names: vec![self.event.sender.name.clone()] };
        self.notify(text, NoticeKind::Refusal(vec![reason]));
    }

    fn notify(&mut self, text: String, kind: NoticeKind) {
        self.delivery.services.metrics.refusals(self.event.connection.platform).inc();
        self.tell(View::new(text), kind);
    }

    /// Tells the sender why nothing was changed, unless the event is a duplicate.
    pub async fn explain(&mut self, halt: Halt) -> Result<(), StoreError> {
        let (refusal, catalog) = match halt {
            Halt::Ignored => return Ok(()),
            Halt::Store(error) => return Err(error),
            Halt::Refused(refusal, catalog) => (refusal, catalog),
            Halt::RefusedInSecret(refusal, catalog) => {
                if self.delivery.services.store.mark_seen(&self.event.key).await? {
                    self.whisper(View::new(catalog.say(self.lang, &refusal.0)));
                }
                return Ok(());
            }
            Halt::Outdated => (Refusal::new("outdated"), None),
            Halt::NeedsAdmin => (Refusal::new("admin-unknown"), None),
            Halt::Failed(error) => {
                self.delivery.services.report(Fault::Game, "an event failed", error);
                (Refusal::new("apology"), None)
            }
        };
        let not_played = Phrase::new("not-played").with("name", &self.event.sender.name);
        match (self.delivery.services.store.mark_seen(&self.event.key).await?, catalog) {
            (true, catalog)
                if !refusal.1.is_empty() && (!self.event.expects_privacy || self.carries_messages()) =>
            {
                let catalog = catalog.unwrap_or(self.event.registry.catalog.clone());
                let text = catalog.say(self.lang, &refusal.0);
                let buttons = Vec::from_iter(
                    refusal
                        .1
                        .into_iter()
                        .map(|it| Button::command(catalog.say(self.lang, &it.label), it.line)),
                );
                let view = buttons
                    .chunks(SUGGESTIONS_A_ROW)
                    .fold(View::new(text), |view, row| view.row(row.to_vec()));
                self.tell(view, NoticeKind::Page);
            }
            (true, Some(catalog)) if self.event.expects_privacy => {
                self.notify_from_game(&refusal.0, &catalog, Some(not_played))
            }
            (true, catalog) => {
                self.not_played(&refusal, &catalog.unwrap_or(self.event.registry.catalog.clone()))
            }
            (false, _) => {}
        }
        Ok(())
    }

    /// Has the platform open the sender's private chat, and submits a call there. It says whether the answer arrived.
    pub fn continue_in_private(&mut self, call: Call) {
        let (mut reply, event) = (self.take(), self.event.clone());
        self.delivery.services.tasks.spawn(async move {
            let line = format!("/{} {}{}", call.name, call.text, call.flags.join(" "));
            let Ok(chat) = request(event.connection.adapter.private_chat(&event.sender.id)).await else {
                let key = if call.name == "start" { "not-sent-in-private" } else { "ask-in-private" };
                return reply.refuse(Refusal::new(key).with("command", line));
            };
            // A name that was given in a group is not for other chats.
            let sender = Sender { name: event.profile().name.to_owned(), ..event.sender.clone() };
            let id = format!("{} private", event.key.id);
            let (at, delivery) = (event.connection.chat_key(&chat.id), reply.delivery.clone());
            let receipt = event.host.submit(Event::new(id, chat, sender, Input::Command(call)));
            let is_handled = tokio::time::timeout(PRIVATE_WAIT, receipt.settled()).await == Ok(true);
            let key = match is_handled && delivery.has_finished(&at).await {
                true if delivery.is_muted(&at) => "not-sent-in-private",
                true => "sent-in-private",
                false => "sending-in-private",
            };
            reply.refuse(Refusal::new(key).with("command", line));
        });
    }
}
