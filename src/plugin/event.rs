//! What a plug-in hears of, besides its commands.

use super::results::GameResult;
use crate::{Day, PlayerId};

/// Something that happened in a chat. Match it with `..` and a `_` arm, as later releases add more.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The time of a [schedule](super::Context::schedule) has come.
    #[non_exhaustive]
    Due {
        /// The schedule's name.
        name: String,
    },
    /// A game has ended. Each chat that was in it has an event of its own.
    #[non_exhaustive]
    GameEnded {
        /// The game's id.
        game: String,
        /// The day, if it was a daily puzzle.
        daily: Option<Day>,
        /// The results of those who played it from this chat, the oldest first.
        results: Vec<GameResult>,
    },
    /// The bot was added to this group.
    #[non_exhaustive]
    BotAdded {},
    /// Someone wrote a message that the plug-in [listens for](super::Plugin::listens_for), and that is no command.
    #[non_exhaustive]
    Text {
        /// The message, with full-width letters, digits and spaces made ordinary.
        text: String,
        /// The name that this chat knows the writer by.
        name: String,
        /// The writer, if they have ever made a move or used a command. Nothing is kept about anyone else.
        player: Option<PlayerId>,
    },
}
