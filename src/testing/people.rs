//! The chats and people of a test, and what they see.

use std::time::Duration;

use super::{
    Shown, TestBot,
    platform::{DEEP_LINK, Toast},
};
use crate::{
    Lang,
    adapter::{Chat, Event, Failure, Input, KeyAction, MessageId, Sender},
};

/// A chat with the test bot in it.
#[derive(Clone)]
pub struct TestChat<'a> {
    pub(super) bot: &'a TestBot,
    pub(super) chat: Chat,
}

impl<'a> TestChat<'a> {
    /// Someone here, who speaks English. One name is one player in every chat, with the account `test:NAME`.
    pub fn user(&self, name: &str) -> TestUser<'a> {
        TestUser { chat: self.clone(), sender: Sender::new(name, name).lang(Some(Lang::En)) }
    }

    /// Someone who is an admin here.
    pub fn admin(&self, name: &str) -> TestUser<'a> {
        self.bot.world.state().admins.push((self.chat.id.clone(), name.to_owned()));
        self.user(name)
    }

    /// A topic of this chat.
    #[must_use]
    pub fn topic(&self, topic: &str) -> Self {
        Self { bot: self.bot, chat: self.chat.clone().topic(Some(topic)) }
    }

    /// The platform's id for the chat.
    pub fn id(&self) -> &str {
        &self.chat.id
    }

    /// The bot's messages that are here now, oldest first.
    pub fn messages(&self) -> Vec<Shown> {
        self.bot.world.state().messages.iter().filter(|shown| shown.chat == self.chat).cloned().collect()
    }

    /// Deletes one of the bot's messages behind its back.
    pub fn delete(&self, message: &Shown) {
        self.bot.world.state().messages.retain(|shown| shown.id != message.id);
    }

    /// Has the bot's next request to this chat fail. Failures queue up.
    pub fn fail_next(&self, failure: Failure) {
        self.bot.fail_next(&self.chat, failure);
    }
}

/// One person in one chat.
#[derive(Clone)]
pub struct TestUser<'a> {
    chat: TestChat<'a>,
    sender: Sender,
}

impl<'a> TestUser<'a> {
    /// Sets their language.
    #[must_use]
    pub fn speaking(mut self, lang: Lang) -> Self {
        self.sender.lang = Some(lang);
        self
    }

    /// The chat that they are in.
    pub fn chat(&self) -> &TestChat<'a> {
        &self.chat
    }

    /// Writes a message. `@testbot` mentions the bot.
    pub async fn say(&self, text: &str) -> Reaction {
        self.submit([self.event(Input::Text(text.into()), None)]).await
    }

    /// Writes a message in reply to one of the bot's.
    pub async fn reply(&self, to: &Shown, text: &str) -> Reaction {
        self.submit([self.event(Input::Text(text.into()), None).reply_to(Some(to.id.clone()))]).await
    }

    /// Presses the button with this label, or else the first whose label contains it. A deep link is followed
    /// to their private chat.
    pub async fn press(&self, on: &Shown, label: &str) -> Reaction {
        if let Some(KeyAction::Link(url)) = action(on, label)
            && let Some(payload) = url.strip_prefix(DEEP_LINK)
        {
            let chat = TestChat { bot: self.chat.bot, chat: Chat::private(&self.sender.id) };
            return Self { chat, ..self.clone() }.say(&format!("/start {payload}")).await;
        }
        self.submit([self.event(Input::Press(data(on, label)), Some(on))]).await
    }

    /// Presses a button that asks for a word, and fills in its form.
    pub async fn answer(&self, on: &Shown, label: &str, text: &str) -> Reaction {
        self.submit([self.event(Input::Answer { data: data(on, label), text: text.into() }, Some(on))]).await
    }

    /// Does anything, as if the platform had delivered the event `copies` times.
    pub async fn send(&self, input: Input, copies: usize) -> Reaction {
        let id = self.chat.bot.world.next_id();
        self.submit(
            (0..copies).map(|_| Event::new(id, self.chat.chat.clone(), self.sender.clone(), input.clone())),
        )
        .await
    }

    fn event(&self, input: Input, pressed: Option<&Shown>) -> Event {
        let (world, chat) = (&self.chat.bot.world, &self.chat.chat);
        let id = world.next_id();
        let event = Event::new(id, chat.clone(), self.sender.clone(), input);
        match pressed {
            Some(on) => event.message(Some(on.id.clone())).responder(Toast(world.clone(), on.clone())),
            None => event.message(Some(MessageId::new(id))),
        }
    }

    async fn submit(&self, events: impl IntoIterator<Item = Event>) -> Reaction {
        let bot = self.chat.bot;
        // No two actions share a moment, so "most recent" is never a tie.
        bot.pass(Duration::from_millis(1));
        let host = bot.world.state().host.clone().expect("a running bot");
        for receipt in events.into_iter().map(|event| host.submit(event)).collect::<Vec<_>>() {
            assert!(receipt.settled().await, "the event was left unsettled");
        }
        host.idle().await;
        bot.reaction()
    }
}

fn action<'s>(on: &'s Shown, label: &str) -> Option<&'s KeyAction> {
    let keys = || on.message.rows.iter().flatten();
    keys()
        .find(|key| key.label == label)
        .or(keys().find(|key| key.label.contains(label)))
        .map(|key| &key.action)
}

fn data(on: &Shown, label: &str) -> String {
    match action(on, label) {
        Some(KeyAction::Press(data) | KeyAction::Ask { data, .. }) => data.clone(),
        _ => panic!("no {label:?} button to press on:\n{on:?}"),
    }
}

/// All that the bot sent, edited or said privately in answer to one action.
#[derive(Debug)]
pub struct Reaction(pub(super) Vec<Shown>);

impl Reaction {
    /// The messages, in the order that they were delivered.
    pub fn messages(&self) -> &[Shown] {
        &self.0
    }

    /// All their text.
    pub fn text(&self) -> String {
        self.0.iter().map(Shown::text).collect::<Vec<_>>().join("\n")
    }

    /// The last message with buttons or a picture, or else the first that the chat can see.
    #[track_caller]
    pub fn board(&self) -> Shown {
        let rich = self.0.iter().rfind(|shown| !shown.message.rows.is_empty() || shown.picture().is_some());
        match rich.or(self.0.iter().find(|shown| !shown.private)) {
            Some(board) => board.clone(),
            None => panic!("no board among {self:?}"),
        }
    }

    /// Asserts that some message contains `text`.
    #[track_caller]
    pub fn assert_shows(&self, text: &str) -> &Self {
        assert!(self.text().contains(text), "expected {text:?} in {self:?}");
        self
    }

    /// Asserts that the only answer was one plain notice, containing `text`.
    #[track_caller]
    pub fn assert_refused(&self, text: &str) -> &Self {
        let is_plain = |shown: &Shown| shown.message.rows.is_empty() && shown.picture().is_none();
        assert!(matches!(&self.0[..], [only] if is_plain(only)), "expected a refusal, not {self:?}");
        self.assert_shows(text)
    }

    /// Asserts that the bot said nothing.
    #[track_caller]
    pub fn assert_silent(&self) {
        assert!(self.0.is_empty(), "expected silence, not {self:?}");
    }
}
