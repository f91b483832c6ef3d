//! The platform that a test bot runs on, which only remembers what it is sent.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;

use crate::Lang;
use crate::adapter::{
    Abilities, Adapter, Chat, Editor, Failure, Hearing, Host, Identity, Key, Limit, Message, MessageId,
    Responder,
};

/// A message from the bot, as it stood at one moment. It prints as its text.
#[derive(Clone)]
pub struct Shown {
    pub(super) id: MessageId,
    pub(super) chat: Chat,
    pub(super) message: Message,
    /// Whether only the sender saw it.
    pub(super) private: bool,
}

impl Shown {
    /// Its id, which an edit keeps.
    pub fn id(&self) -> &MessageId {
        &self.id
    }

    /// Its text, after its picture's text equivalent if it has one.
    pub fn text(&self) -> String {
        match &self.message.picture {
            Some(picture) => format!("{}\n{}", picture.alt, self.message.text),
            None => self.message.text.to_string(),
        }
    }

    /// Whether only the person who pressed could see it.
    pub fn is_private(&self) -> bool {
        self.private
    }

    /// The chat that it is in.
    pub fn chat(&self) -> &Chat {
        &self.chat
    }

    /// Its picture, as a PNG file.
    pub fn picture(&self) -> Option<&[u8]> {
        self.message.picture.as_ref().map(|picture| &picture.png[..])
    }

    /// The labels of its buttons or choices, row after row.
    pub fn labels(&self) -> Vec<&str> {
        self.keys().map(|key| key.label.as_str()).collect()
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.message.rows.iter().flatten().chain(&self.message.choices)
    }

    /// The message, as an adapter is given it.
    pub fn message(&self) -> &Message {
        &self.message
    }
}

impl std::fmt::Debug for Shown {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}\n{:?}", self.text(), self.labels())
    }
}

pub(super) const PLATFORMS: [&str; 2] = ["test", "other"];
pub(super) const DEEP_LINK: &str = "https://bot.test/?start=";

#[derive(Default)]
pub(super) struct World(Mutex<State>);

#[derive(Default)]
pub(super) struct State {
    pub hosts: HashMap<&'static str, Host>,
    ids: u64,
    /// What the chats hold now.
    pub messages: Vec<Shown>,
    /// What was sent or edited since a test last looked.
    pub fresh: Vec<Shown>,
    /// Each chat's id with how its next request fails.
    pub failures: Vec<(String, Failure)>,
    /// Each group's id with an admin's.
    pub admins: Vec<(String, String)>,
    pub hearing: Option<Hearing>,
    pub whispers: bool,
    pub live_views: bool,
    pub deep_links: bool,
    pub group_limit: Option<Limit>,
    /// Those of each platform, where a test has set them.
    pub abilities: [Option<Abilities>; 2],
    /// The ids of the private chats that have gained members.
    pub no_longer_private: Vec<String>,
    /// Each chat's id with that of a player's message in it.
    pub written: Vec<(String, MessageId)>,
    /// The ids of the chats in which the bot has reacted to a message, once for each reaction.
    pub reactions: Vec<String>,
}

impl World {
    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn next_id(&self) -> u64 {
        let mut state = self.state();
        state.ids += 1;
        state.ids
    }

    fn attempt(&self, chat: &Chat) -> Result<MutexGuard<'_, State>, Failure> {
        let mut state = self.state();
        match state.failures.iter().position(|(id, _)| *id == chat.id) {
            Some(at) => Err(state.failures.remove(at).1),
            None => Ok(state),
        }
    }
}

/// With its name.
pub(super) struct Platform(pub Arc<World>, pub &'static str);

#[async_trait]
impl Adapter for Platform {
    fn platform(&self) -> &'static str {
        self.1
    }

    fn abilities(&self) -> Abilities {
        let state = self.0.state();
        if let Some(abilities) = &state.abilities[usize::from(self.1 != PLATFORMS[0])] {
            return abilities.clone();
        }
        let limit = state.group_limit;
        let (group_sends, group_edits, group_reactions) = (limit, limit, limit);
        Abilities { pictures: true, group_sends, group_edits, group_reactions, ..Abilities::default() }
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        self.0.state().hosts.insert(self.1, host.clone());
        host.online(Identity::new("bot", "testbot"));
        std::future::pending().await
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        let id = MessageId::new(self.0.next_id());
        let shown = Shown { id: id.clone(), chat: chat.clone(), message: message.clone(), private: false };
        let mut state = self.0.attempt(chat)?;
        state.messages.push(shown.clone());
        state.fresh.push(shown);
        Ok(id)
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        let state = &mut *self.0.attempt(chat)?;
        let shown = state.messages.iter_mut().find(|shown| shown.id == *id).ok_or(Failure::MessageGone)?;
        shown.message = message.clone();
        state.fresh.push(shown.clone());
        Ok(())
    }

    async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        self.0.attempt(chat)?.messages.retain(|shown| shown.id != *id);
        Ok(())
    }

    async fn react(&self, chat: &Chat, _: &MessageId) -> Result<(), Failure> {
        self.0.attempt(chat)?.reactions.push(chat.id.clone());
        Ok(())
    }

    fn messages_after(&self, chat: &Chat, id: &MessageId) -> Option<usize> {
        let state = self.0.state();
        let sent = state.messages.iter().map(|shown| (&shown.chat.id, &shown.id));
        let number = |id: &MessageId| id.as_str().parse::<u64>().ok();
        let all = sent.chain(state.written.iter().map(|(chat, id)| (chat, id)));
        state.group_limit.map(|_| all.filter(|it| *it.0 == chat.id && number(it.1) > number(id)).count())
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        Ok(self.0.state().admins.contains(&(chat.id.clone(), account.to_owned())))
    }

    fn deep_link(&self, payload: &str) -> Option<String> {
        self.0.state().deep_links.then(|| format!("{DEEP_LINK}{payload}"))
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        Ok(Chat::private(account))
    }

    async fn is_private(&self, chat: &Chat) -> Result<bool, Failure> {
        Ok(!self.0.state().no_longer_private.contains(&chat.id))
    }

    async fn hearing(&self, _: &Chat) -> Hearing {
        self.0.state().hearing.unwrap_or(Hearing::Everything)
    }

    fn hearing_advice(&self, _: Lang) -> Option<String> {
        Some("Let the bot hear everything.".into())
    }
}

/// Answers a press on a message. The id is for a private answer.
#[derive(Clone)]
pub(super) struct Toast(pub Arc<World>, pub Shown, pub MessageId);

#[async_trait]
impl Responder for Toast {
    async fn notify(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        let Self(world, Shown { chat, .. }, id) = *self;
        world.state().fresh.push(Shown { id, chat, message: message.clone(), private: true });
        Ok(())
    }

    fn editor(&self) -> Option<Box<dyn Editor>> {
        self.0.state().live_views.then(|| Box::new(self.clone()) as _)
    }

    fn carries_messages(&self) -> bool {
        self.0.state().whispers
    }

    async fn edit(self: Box<Self>, message: &Message) -> Result<(), Failure> {
        let Self(world, pressed, _) = *self;
        if !pressed.private {
            return Err(Failure::MessageGone);
        }
        world.state().fresh.push(Shown { message: message.clone(), ..pressed });
        Ok(())
    }
}

#[async_trait]
impl Editor for Toast {
    async fn edit(&self, message: &Message) -> Result<(), Failure> {
        let Self(world, pressed, answer) = self;
        let (id, chat) = (if pressed.private { &pressed.id } else { answer }.clone(), pressed.chat.clone());
        world.attempt(&chat)?.fresh.push(Shown { id, chat, message: message.clone(), private: true });
        Ok(())
    }
}
