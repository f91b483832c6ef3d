//! The ids that let a platform drop a repeated request, and the hash of how a message looks.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use crate::adapter::{KeyAction, Message};
use crate::base::Press;

/// 22 characters that stand for some bytes.
pub(super) fn short_hash(parts: &[&[u8]]) -> String {
    let hash = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part)).finalize();
    BASE64_URL_SAFE_NO_PAD.encode(&hash[..16])
}

/// A key for a message that is not stored, which no other has in any run of the bot.
pub(super) fn unique_key() -> String {
    static RUN: LazyLock<u64> = LazyLock::new(|| getrandom::u64().unwrap_or_default());
    static COUNT: AtomicU64 = AtomicU64::new(0);
    format!("{} {}", *RUN, COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Marks a board's buttons, so that a duplicate of it can be told from a post or a notice.
pub(super) fn mark_as_board(message: &mut Message) {
    for key in message.rows.iter_mut().flatten() {
        if let KeyAction::Press(data) | KeyAction::Ask { data, .. } = &mut key.action {
            Press::mark_as_board(data);
        }
    }
}

/// The same for two messages only if a chat could not tell them apart.
pub(super) fn look_of(message: &Message) -> String {
    let words = format!("{:?} {:?}", message.text, message.rows);
    short_hash(&[words.as_bytes(), message.picture.as_ref().map_or(&[], |picture| &picture.png)])
}
