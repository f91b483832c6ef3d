//! The part of a chat that a message is in.

use teahouse::adapter::{Chat, Failure};

/// What the framework's topic begins with for a comment thread. It is stored with each board, so keep it.
const COMMENTS: &str = "comments/";

/// Each place has its own games.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// The chat itself, or a forum's General topic.
    Main,
    /// The forum topic with this id.
    Topic(i32),
    /// The comments on a channel's post, whose copy in the group has this id.
    Comments(i32),
}

impl Place {
    pub fn of(chat: &Chat) -> Result<Self, Failure> {
        let Some(topic) = &chat.topic else { return Ok(Self::Main) };
        let place = match topic.strip_prefix(COMMENTS) {
            Some(post) => post.parse().map(Self::Comments),
            None => topic.parse().map(Self::Topic),
        };
        place.map_err(|_| Failure::Rejected(format!("{topic:?} is not a Telegram topic")))
    }

    /// The framework's name for it.
    pub fn topic(self) -> Option<String> {
        match self {
            Self::Main => None,
            Self::Topic(id) => Some(id.to_string()),
            Self::Comments(post) => Some(format!("{COMMENTS}{post}")),
        }
    }

    /// Whether someone who looks here sees the messages of `other`. A group shows its comments too.
    pub fn shows(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Main, Self::Comments(_)))
    }
}
