//! Showing the messages of a closed DM in another channel, where only their player sees them.
//!
//! The id of each button starts with the DM's id, so that a press counts as an event of the DM even after a
//! restart. A client can send any id, so that start is signed for the one player whose DM it is.

use serde_json::json;
use serenity::all::{ChannelId, UserId};
use sha2::{Digest, Sha256};
use teahouse::{
    Lang, Secret,
    adapter::{KeyAction, Message},
};

use crate::{markdown::CommandIds, payload::Payload};

const MAX_CUSTOM_ID: usize = 100;
/// With the mark and the DM's id, this leaves 71 characters. A button needs 67, and the rest of its id is a prompt.
const SIGNATURE_BYTES: usize = 6;

pub(crate) struct Relay {
    pub dm: ChannelId,
    prefix: String,
    lang: Lang,
}

impl Relay {
    pub fn new(key: &Secret, player: UserId, dm: ChannelId, lang: Lang) -> Self {
        let hash = Sha256::digest(format!("{} {player} {dm}", key.expose()));
        let signature: String = hash.iter().take(SIGNATURE_BYTES).map(|byte| format!("{byte:02x}")).collect();
        Self { dm, prefix: format!("!{:016x}{signature}", dm.get()), lang }
    }

    /// The relay that `player`'s button or form belongs to, and the rest of its id.
    pub fn read<'a>(key: &Secret, player: UserId, lang: Lang, id: &'a str) -> Option<(Self, &'a str)> {
        let dm = u64::from_str_radix(id.strip_prefix('!')?.get(..16)?, 16).ok().filter(|&dm| dm != 0)?;
        let relay = Self::new(key, player, ChannelId::new(dm), lang);
        let rest = id.strip_prefix(&relay.prefix)?;
        Some((relay, rest))
    }

    pub fn sign(&self, id: &str) -> String {
        self.prefix.chars().chain(id.chars()).take(MAX_CUSTOM_ID).collect()
    }

    /// The message with signed buttons. A board with a form also asks for typed moves, so a line says not to type.
    pub fn payload(&self, message: &Message, commands: &CommandIds) -> Payload {
        let mut message = message.clone();
        if message.rows.iter().flatten().any(|key| matches!(key.action, KeyAction::Ask { .. })) {
            message.text = message.text.line(self.note());
        }
        let mut payload = Payload::message(&message, commands);
        let rows = payload.json["components"].as_array_mut().into_iter().flatten();
        for button in rows.filter_map(|row| row["components"].as_array_mut()).flatten() {
            if let Some(id) = button["custom_id"].as_str() {
                button["custom_id"] = json!(self.sign(id));
            }
        }
        payload
    }

    fn note(&self) -> &'static str {
        match self.lang {
            Lang::ZhCn => {
                "🔒 我无法私聊你，请在这里用按钮玩。这条消息只有你能看到，但你在频道里打的字大家都能看到。"
            }
            Lang::ZhTw => {
                "🔒 我無法私訊你，請在這裡用按鈕玩。這則訊息只有你能看到，但你在頻道裡打的字大家都能看到。"
            }
            _ => {
                "🔒 I can't DM you, so play here with the buttons. Only you see this, but everyone would see \
                 what you type in the channel."
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::payload::read_ask;

    #[test]
    fn only_its_own_player_can_use_a_signed_id() {
        let (key, ann, dm) = (Secret::new("key"), UserId::new(1), ChannelId::new(u64::MAX));
        let id = Relay::new(&key, ann, dm, Lang::En).sign("1:flip");
        let read = |player, id| Relay::read(&key, player, Lang::En, id).map(|(relay, rest)| (relay.dm, rest));
        assert_eq!(read(ann, &id), Some((dm, "1:flip")));
        assert_eq!(read(UserId::new(2), &id), None);
        for other in [&id.replacen('f', "e", 1), "!0000000000000000", "!猜猜猜猜猜猜", "!", "1:flip"] {
            assert_eq!(read(ann, other), None, "{other}");
        }
    }

    #[test]
    fn the_longest_button_keeps_its_data() {
        let (key, ann, data) = (Secret::new("key"), UserId::new(1), "1".repeat(64));
        let id =
            Relay::new(&key, ann, ChannelId::new(2), Lang::En).sign(&format!("?64{data}{}", "猜".repeat(30)));
        assert_eq!(read_ask(Relay::read(&key, ann, Lang::En, &id).unwrap().1), Some((&*data, "猜猜猜猜")));
    }
}
