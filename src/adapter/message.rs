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
    /// Rows of buttons.
    pub rows: Vec<Vec<Key>>,
    /// The message that this one answers. Send it even if that one is gone.
    pub reply_to: Option<MessageId>,
    /// Set on a prompt: the person who is to reply to it.
    pub asks: Option<Sender>,
    /// Whether to post it without a notification.
    pub silent: bool,
    /// Set on a private answer that should stay until it is dismissed, where a toast would soon go.
    pub alert: bool,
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

/// What a platform can show. Start from the default, which is text and 5 x 5 buttons.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Abilities {
    /// Whether it shows pictures.
    pub pictures: bool,
    /// The longest text, in UTF-16 units.
    pub text_limit: usize,
    /// The longest text beside a picture, in UTF-16 units.
    pub caption_limit: usize,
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
}

impl Default for Abilities {
    fn default() -> Self {
        Self {
            pictures: false,
            text_limit: 2000,
            caption_limit: 1000,
            rows: 5,
            columns: 5,
            throttled: true,
            ranked: true,
            group_sends: None,
            group_edits: None,
            group_reactions: None,
        }
    }
}

/// The most requests that a platform takes in any span of some length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub(crate) count: u32,
    pub(crate) per: Duration,
}

impl Limit {
    /// At most `count` requests in any span of `per`. A count of 0 gives `None`, which is no limit.
    pub fn new(count: u32, per: Duration) -> Option<Self> {
        (count > 0).then_some(Self { count, per })
    }
}
