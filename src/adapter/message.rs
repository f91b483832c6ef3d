//! What goes out to a platform.

use std::time::Duration;

use super::chat::{MessageId, Sender};
use crate::view::{Emphasis, Text};

/// A message, already cut to the adapter's [`Abilities`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Message {
    /// The text, or the picture's caption. Escape all of it, and let only a
    /// [mention](crate::view::Style::Mention) ping anyone.
    pub text: Text,
    /// The picture.
    pub picture: Option<Picture>,
    /// Rows of buttons. There are none on a platform without [buttons](Abilities::buttons).
    pub rows: Vec<Vec<Key>>,
    /// On such a platform, the buttons that the text lists instead. An adapter need do nothing with them.
    pub choices: Vec<Key>,
    /// The message that this one answers. Send it even if that one is gone.
    pub reply_to: Option<MessageId>,
    /// Set on a prompt: the person who is to reply to it.
    pub asks: Option<Sender>,
    /// Whether to post it without a notification.
    pub silent: bool,
    /// Set on a private answer that should stay until it is dismissed, where a toast would soon go.
    pub alert: bool,
    /// Names this request, in at most 22 of `A-Z`, `a-z`, `0-9`, `_` and `-`. When the request is made again, after a
    /// failure or a restart, it has the same id. Give it to a platform that drops repeats. It is empty for a private
    /// answer through a [`Responder`](super::Responder).
    pub delivery_id: String,
}

/// A drawn picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The PNG file.
    pub png: Vec<u8>,
    /// Its text equivalent, of any length.
    pub alt: String,
}

/// A button, ready for the wire.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// The label, as plain text: never empty, and at most 80 UTF-16 units.
    pub label: String,
    /// How much it stands out.
    pub emphasis: Emphasis,
    /// What it does.
    pub action: KeyAction,
    /// The number that players type for it, if it is one of a message's [choices](Message::choices).
    pub number: Option<u32>,
}

/// What a [`Key`] does. Data is 1 to 64 bytes, starts with a digit, and is unique in its message.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum KeyAction {
    /// Submit [`Input::Press`](super::Input::Press) with this data.
    Press(String),
    /// Open a form and submit [`Input::Answer`](super::Input::Answer). A platform without forms
    /// submits a press instead, and the framework posts a prompt to reply to.
    Ask {
        /// The data to submit.
        data: String,
        /// What to ask, in at most 30 UTF-16 units.
        prompt: String,
    },
    /// Open this address.
    Link(String),
}

/// What a platform can show. Start from the default, which is text, 5 x 5 buttons, edits and deletions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Abilities {
    /// Whether it shows pictures.
    pub pictures: bool,
    /// The longest text, in UTF-16 units.
    pub text_limit: usize,
    /// The longest text beside a picture, in UTF-16 units.
    pub caption_limit: usize,
    /// Whether it has buttons. Without them, each message lists its choices as `[1] Flip`, and the framework reads the
    /// numbers that players type.
    pub buttons: bool,
    /// Whether its input is written in advance, as in a pipe. Each message's choices are then numbered from 1.
    /// Otherwise a choice keeps its number, so that a late one cannot press something else.
    pub scripted: bool,
    /// Whether it can [edit](super::Adapter::edit) a message. Without that, a board is posted again, but only for a
    /// change that matters.
    pub edits: bool,
    /// Whether that goes for a message with a picture too.
    pub picture_edits: bool,
    /// Whether old boards and refusals are to be [deleted](super::Adapter::delete).
    pub deletes: bool,
    /// What commands start with here. It works besides the config's prefixes, and messages print it in place of `/`.
    pub prefix: &'static str,
    /// The most rows of buttons.
    pub rows: usize,
    /// The most buttons in a row.
    pub columns: usize,
    /// Whether its players are held to the rate limit. Off suits input that the operator supplies.
    pub throttled: bool,
    /// Whether its players may join the bot-wide leaderboards. Off suits players that anyone can make up.
    pub ranked: bool,
    /// How many messages one group takes. The framework paces them to stay under this.
    pub group_sends: Option<Limit>,
    /// How many edits one group takes, besides those messages.
    pub group_edits: Option<Limit>,
    /// How many [reactions](super::Adapter::react) one group takes. With `None`, none are made.
    pub group_reactions: Option<Limit>,
    /// How many messages, edits and deletions the bot's account may make, in all chats together. With one, a
    /// [`Failure::RetryAfter`](super::Failure::RetryAfter) pauses every chat.
    pub account_sends: Option<Limit>,
}

impl Default for Abilities {
    fn default() -> Self {
        Self {
            pictures: false,
            text_limit: 2000,
            caption_limit: 1000,
            buttons: true,
            scripted: false,
            edits: true,
            picture_edits: true,
            deletes: true,
            prefix: "/",
            rows: 5,
            columns: 5,
            throttled: true,
            ranked: true,
            group_sends: None,
            group_edits: None,
            group_reactions: None,
            account_sends: None,
        }
    }
}

/// How many requests a platform takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub(crate) count: u32,
    pub(crate) per: Duration,
    /// Whether `per` is the time in which room for one request comes back, rather than a span for all of them.
    pub(crate) refills: bool,
}

impl Limit {
    /// At most `count` requests in any span of `per`. A count of 0 gives `None`, which is no limit.
    pub fn new(count: u32, per: Duration) -> Option<Self> {
        (count > 0).then_some(Self { count, per, refills: false })
    }

    /// Up to `count` requests at once, and then one in each `gap`. A count or a gap of 0 gives `None`.
    pub fn burst(count: u32, gap: Duration) -> Option<Self> {
        (count > 0 && !gap.is_zero()).then_some(Self { count, per: gap, refills: true })
    }
}
