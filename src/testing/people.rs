//! The chats and people of a test, and what they see.

use std::time::Duration;

use super::bot::TestBot;
use super::platform::{DEEP_LINK, PLATFORMS, Shown, Toast};
use super::reaction::Reaction;
use crate::Lang;
use crate::adapter::{Chat, Event, Failure, Input, Key, KeyAction, MessageId, Sender};

impl TestBot {
    /// A new group, in which the bot hears everything.
    pub fn group(&self) -> TestChat<'_> {
        TestChat {
            bot: self,
            platform: PLATFORMS[0],
            chat: Chat::group(format!("group{}", self.world.next_id())),
        }
    }

    /// A new group that is a channel of the server with this name.
    pub fn channel(&self, server: &str) -> TestChat<'_> {
        TestChat { bot: self, platform: PLATFORMS[0], chat: self.group().chat.server(Some(server)) }
    }

    /// Someone in their private chat with the bot. Their account is `test:NAME`.
    pub fn private(&self, name: &str) -> TestUser<'_> {
        TestChat { bot: self, platform: PLATFORMS[0], chat: Chat::private(name) }.user(name)
    }
}

/// A chat with the test bot in it.
#[derive(Clone)]
pub struct TestChat<'a> {
    pub(super) bot: &'a TestBot,
    platform: &'static str,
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
        Self { chat: self.chat.clone().topic(Some(topic)), ..*self }
    }

    /// The platform's id for the chat.
    pub fn id(&self) -> &str {
        &self.chat.id
    }

    /// The bot's messages that are here now, oldest first.
    pub fn messages(&self) -> Vec<Shown> {
        self.bot.world.state().messages.iter().filter(|shown| shown.chat == self.chat).cloned().collect()
    }

    /// How many of the players' messages here the bot has reacted to, in place of a refusal.
    ///
    /// Not part of the supported API.
    #[doc(hidden)]
    pub fn reactions(&self) -> usize {
        self.bot.world.state().reactions.iter().filter(|chat| **chat == self.chat.id).count()
    }

    /// Deletes one of the bot's messages behind its back.
    pub fn delete(&self, message: &Shown) {
        self.bot.world.state().messages.retain(|shown| shown.id != message.id);
    }

    /// Lets someone else into this private chat, and returns it as the group that it then is.
    ///
    /// Not part of the supported API.
    #[doc(hidden)]
    #[must_use]
    pub fn gain_member(&self) -> Self {
        self.bot.world.state().no_longer_private.push(self.chat.id.clone());
        Self { chat: Chat::group(&self.chat.id), ..*self }
    }

    /// Has the bot's next request to this chat fail. Failures queue up.
    pub fn fail_next(&self, failure: Failure) {
        self.bot.world.state().failures.push((self.chat.id.clone(), failure));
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

    /// Moves them and their chat to a second platform, called `other`. Use no name and no chat on both.
    #[must_use]
    pub fn on_other_platform(mut self) -> Self {
        self.chat.platform = PLATFORMS[1];
        self
    }

    /// Sets the name that mentions them.
    #[must_use]
    pub fn with_handle(mut self, handle: &str) -> Self {
        self.sender.handle = Some(handle.into());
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
        if let Some(number) = key(on, label).and_then(|key| key.number) {
            return self.say(&format!("/do {number}")).await;
        }
        if let Some(KeyAction::Link(url)) = key(on, label).map(|key| &key.action)
            && let Some(payload) = url.strip_prefix(DEEP_LINK)
        {
            let chat = TestChat { chat: Chat::private(&self.sender.id), ..self.chat };
            return Self { chat, ..self.clone() }.say(&format!("/start {payload}")).await;
        }
        self.submit([self.event(Input::Press(data(on, label)), Some(on))]).await
    }

    /// Presses a button that asks for a word, and fills in its form.
    pub async fn answer(&self, on: &Shown, label: &str, text: &str) -> Reaction {
        if let Some(number) = key(on, label).and_then(|key| key.number) {
            return self.say(&format!("/do {number} {text}")).await;
        }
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
            Some(on) => event.message(Some(on.id.clone())).responder(Toast(
                world.clone(),
                on.clone(),
                MessageId::new(world.next_id()),
            )),
            None => {
                world.state().written.push((chat.id.clone(), MessageId::new(id)));
                event.message(Some(MessageId::new(id)))
            }
        }
    }

    async fn submit(&self, events: impl IntoIterator<Item = Event>) -> Reaction {
        let bot = self.chat.bot;
        // No two actions share a moment, so "most recent" is never a tie.
        bot.pass(Duration::from_millis(1));
        let host = bot.world.state().hosts.get(self.chat.platform).cloned().expect("a running bot");
        for receipt in events.into_iter().map(|event| host.submit(event)).collect::<Vec<_>>() {
            assert!(receipt.settled().await, "the event was left unsettled");
        }
        bot.run_jobs().await;
        bot.reaction()
    }
}

fn key<'s>(on: &'s Shown, label: &str) -> Option<&'s Key> {
    on.keys().find(|key| key.label == label).or(on.keys().find(|key| key.label.contains(label)))
}

fn data(on: &Shown, label: &str) -> String {
    match key(on, label).map(|key| &key.action) {
        Some(KeyAction::Press(data) | KeyAction::Ask { data, .. }) => data.clone(),
        _ => panic!("no {label:?} button to press on:\n{on:?}"),
    }
}
