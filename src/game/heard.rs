//! Chat that a game may take as a move.

use crate::PlayerId;

/// Chat that is not a command.
#[derive(Clone, Debug)]
pub struct Heard {
    pub(crate) text: String,
    pub(crate) manner: Manner,
    pub(crate) speaker: Option<PlayerId>,
}

/// How directly something was said to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Manner {
    /// In a group, to nobody in particular.
    Aside,
    /// In a group, in reply to the game's board.
    Reply,
    /// In a private chat, or after a mention of the bot.
    Direct,
}

impl Heard {
    /// The words, trimmed, without the mention, and with full-width letters and digits made ordinary.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Who said them. It is `None` in [`Game::may_overhear`](super::Game::may_overhear), and for someone who has
    /// never played, until their words turn out to be a move.
    pub fn speaker(&self) -> Option<PlayerId> {
        self.speaker
    }

    /// How they were said.
    pub fn manner(&self) -> Manner {
        self.manner
    }
}
