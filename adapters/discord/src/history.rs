//! The ids of the latest messages in channels where the bot has posted, which tell how far up a board is.

use std::{collections::VecDeque, sync::Mutex};

use serenity::all::{ChannelId, MessageId};
use teahouse_adapter_support::{Recent, lock};

/// A message with this many below it is far off the screen.
const MAX_MESSAGES: usize = 16;

/// Each channel's messages, oldest first, with no gap between them.
#[derive(Default)]
pub(crate) struct History(Mutex<Recent<ChannelId, VecDeque<MessageId>>>);

impl History {
    pub fn add(&self, channel: ChannelId, id: MessageId, is_own: bool) {
        let mut channels = lock(&self.0);
        let messages = if is_own { Some(channels.entry(channel)) } else { channels.get(&channel) };
        let Some(messages) = messages.filter(|messages| !messages.contains(&id)) else { return };
        if messages.len() == MAX_MESSAGES {
            messages.pop_front();
        }
        messages.push_back(id);
    }

    pub fn remove(&self, channel: ChannelId, id: MessageId) {
        if let Some(messages) = lock(&self.0).get(&channel) {
            messages.retain(|other| *other != id);
        }
    }

    /// For when events may have been missed.
    pub fn clear(&self) {
        *lock(&self.0) = Recent::default();
    }

    pub fn count_after(&self, channel: ChannelId, id: MessageId) -> Option<usize> {
        lock(&self.0).get(&channel)?.iter().rev().position(|other| *other == id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_and_deleted_messages_do_not_count_and_a_distant_board_is_unknown() {
        let (history, channel, id) = (History::default(), ChannelId::new(1), MessageId::new);
        for (message, is_own) in [(1, false), (2, true), (3, false), (3, false), (4, true), (5, false)] {
            history.add(channel, id(message), is_own);
        }
        history.remove(channel, id(4));
        assert_eq!([1, 2].map(|board| history.count_after(channel, id(board))), [None, Some(2)]);
        (6..20).for_each(|message| history.add(channel, id(message), false));
        assert_eq!(history.count_after(channel, id(2)), None);
    }
}
