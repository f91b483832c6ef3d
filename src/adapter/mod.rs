//! What an adapter's author implements and receives.
//!
//! An adapter turns a platform's events into [`Event`]s, publishes the command list and delivers
//! [`Message`]s. It makes each request once: retrying, coalescing and falling back are the framework's.

mod chat;
mod event;
mod failure;
mod host;
mod lease;
mod message;
mod share;
mod socket;

use async_trait::async_trait;
pub use chat::{Chat, MessageId, Sender};
pub use event::{Editor, Event, Input, Responder};
pub use failure::Failure;
pub use host::{Host, Identity, Receipt};
pub use lease::Part;

use crate::command::{Description, Listing};
use crate::{Error, Lang, Load};

pub(crate) use host::HostApi;
pub(crate) use lease::{Claim, Grant, LEASE_LASTS};

/// Version 1 of the `http` crate, whose requests and responses [`Adapter::answer_http`] uses.
pub use http;
pub use message::{Abilities, Key, KeyAction, Limit, Message, Picture};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use socket::Socket;

/// A connection to one chat platform.
#[async_trait]
pub trait Adapter: Send + Sync + 'static {
    /// The platform's name in the store and in `admins`. It must never change.
    fn platform(&self) -> &'static str;

    /// What the platform can show.
    fn abilities(&self) -> Abilities;

    /// Connects, calls [`Host::online`], and submits events until the future is dropped.
    ///
    /// `Ok` means that the input has ended, and stops the bot. [`Failure::Rejected`] is final, so keep it
    /// for what only the operator can mend, such as a bad token. It ends this platform, and if no other is
    /// left, the bot stops with its text. After any other failure, `run` is called again, with back-off.
    async fn run(&self, host: Host) -> Result<(), Failure>;

    /// Whether only one node at a time may [`run`](Self::run). The others then stand by: they send nothing and are
    /// given no HTTP request. When the node loses its lease, the future of `run` is dropped. Another node may have run
    /// before the next call, so do not trust what was cached.
    fn is_exclusive(&self) -> bool {
        false
    }

    /// Replaces the platform's command menu. Called once online, and whenever the list changes.
    async fn publish(&self, _commands: &[Listing]) -> Result<(), Failure> {
        Ok(())
    }

    /// Sets what the bot's profile says of it. Called after each [`publish`](Self::publish).
    async fn describe(&self, _description: &Description) -> Result<(), Failure> {
        Ok(())
    }

    /// Posts a message.
    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure>;

    /// Replaces a message's text, picture and buttons. On [`Failure::MessageGone`], which is the
    /// default, the message is posted anew and the old one deleted.
    async fn edit(&self, _chat: &Chat, _id: &MessageId, _message: &Message) -> Result<(), Failure> {
        Err(Failure::MessageGone)
    }

    /// Deletes one of the bot's messages.
    async fn delete(&self, _chat: &Chat, _id: &MessageId) -> Result<(), Failure> {
        Ok(())
    }

    /// Marks a player's message as not played, with a reaction such as 🤔. It takes the place of a refusal
    /// while a group is short of messages. See [`Abilities::group_reactions`].
    async fn react(&self, _chat: &Chat, _id: &MessageId) -> Result<(), Failure> {
        Err(Failure::MessageGone)
    }

    /// How many messages have come after one of the bot's in a group, if that is known without a request.
    /// After a typed move, a board with only a few below it is edited. Any other is posted again.
    fn messages_after(&self, _chat: &Chat, _id: &MessageId) -> Option<usize> {
        None
    }

    /// Whether an account is an admin of a group. Asked only when it matters and [`Sender`] did not say.
    /// The chat's later events wait for the answer, for up to five seconds.
    async fn is_admin(&self, _chat: &Chat, _account: &str) -> Result<bool, Failure> {
        Ok(false)
    }

    /// A link that opens the private chat with the bot and sends `/start PAYLOAD`, if there are such links.
    /// A payload is at most 64 of `a-z`, `0-9`, `_` and `-`.
    fn deep_link(&self, _payload: &str) -> Option<String> {
        None
    }

    /// A link to the profile of the bot, whose account has this id, for results that players share. Asked
    /// where there are no deep links.
    fn profile_link(&self, _bot: &str) -> Option<String> {
        None
    }

    /// Opens the private chat with an account. Asked where there are no deep links, to tell a player that the
    /// bot cannot write in their group, and to tell the bot's admins of a platform that is down.
    async fn private_chat(&self, _account: &str) -> Result<Chat, Failure> {
        Err(Failure::ChatGone)
    }

    /// Whether a private chat still has only its player in it. Asked before each message to one. Implement it if such a
    /// chat can gain members. On `false`, nothing is sent, and the player counts as out of reach.
    async fn is_private(&self, _chat: &Chat) -> Result<bool, Failure> {
        Ok(true)
    }

    /// What the bot hears in a group. Asked for every board drawn there, so cache any request.
    async fn hearing(&self, _chat: &Chat) -> Hearing {
        Hearing::Everything
    }

    /// Answers a request to the bot's HTTP port, or passes it on with `None`. Bodies are 1 MiB at most.
    async fn answer_http(&self, _request: &http::Request<Vec<u8>>) -> Option<http::Response<Vec<u8>>> {
        None
    }

    /// Takes over the connection of a request that [`answer_http`](Self::answer_http) has answered with status 101, as
    /// for a WebSocket. The connection is closed when the socket is dropped.
    async fn take_socket(&self, _request: &http::Request<Vec<u8>>, _socket: Socket) {}

    /// Tries the adapter's credentials without changing anything, and says in a few lines what an operator
    /// should know. [`run`](Self::run) has not been called.
    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        Ok(Vec::new())
    }

    /// How a group's admins can let the bot hear everything, if they can. A group is told once.
    fn hearing_advice(&self, _lang: Lang) -> Option<String> {
        None
    }
}

/// An adapter that is built from its own table of the config.
pub trait Configured: Adapter + Sized {
    /// The name of the table.
    const SECTION: &'static str;
    /// What [`Adapter::platform`] returns, if that is not the name of the table. With it, the ids in the config can be
    /// checked while the adapter is off.
    const PLATFORM: &'static str = Self::SECTION;
    /// Whether every id of an account or a chat is a number, so that a name in the config is a mistake.
    const HAS_NUMERIC_IDS: bool = false;
    /// The table. Mark it `#[serde(default)]`. The keys of the serialised default are the ones that
    /// the config accepts.
    type Settings: Serialize + DeserializeOwned + Default;

    /// Builds the adapter without connecting; `None` if the settings leave it off.
    fn new(settings: Self::Settings, cx: &Load) -> Result<Option<Self>, Error>;
}

/// Which messages of a chat reach the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hearing {
    /// All of them.
    Everything,
    /// Commands, and replies to the bot's messages.
    Replies,
    /// Commands only.
    Commands,
}
