//! The few things that matter about an event in a room.

use ruma::{OwnedUserId, UserId};
use serde_json::Value;

use crate::text;

/// The types of event that the homeserver is asked for.
pub const TYPES: [&str; 4] = ["m.room.message", "m.room.member", "m.room.encrypted", "m.room.encryption"];

#[derive(Debug, PartialEq)]
pub struct RoomEvent {
    pub id: String,
    pub sender: OwnedUserId,
    /// In milliseconds since 1970, by the clock of the sender's server.
    pub sent_at: Option<u64>,
    pub kind: Kind,
}

#[derive(Debug, PartialEq)]
pub enum Kind {
    Message(Written),
    /// The bot has joined. `was_addressed` is set if someone wrote there first.
    Joined {
        is_direct: bool,
        was_addressed: bool,
    },
    /// The sender has joined, or has changed their display name.
    Named(Option<String>),
    /// A message that the bot cannot read, or the start of encryption.
    Encrypted,
    /// Nothing that the bot acts on.
    Other,
}

/// A text message from someone else.
#[derive(Debug, PartialEq)]
pub struct Written {
    pub text: String,
    /// The id of the thread's first message.
    pub thread: Option<String>,
    pub reply_to: Option<String>,
}

impl RoomEvent {
    /// `None` if it has no id or no sender.
    pub fn read(event: &Value, me: &UserId) -> Option<Self> {
        let sender: OwnedUserId = event["sender"].as_str()?.parse().ok()?;
        let (content, before) = (&event["content"], &event["unsigned"]["prev_content"]);
        let kind = match event["type"].as_str().unwrap_or_default() {
            "m.room.message" if sender != me => written(content).map_or(Kind::Other, Kind::Message),
            "m.room.member" if content["membership"] != "join" => Kind::Other,
            "m.room.member" if sender != me => Kind::Named(display_name(content)),
            "m.room.member" if before["membership"] != "join" => {
                Kind::Joined { is_direct: before["is_direct"] == true, was_addressed: false }
            }
            "m.room.encrypted" | "m.room.encryption" => Kind::Encrypted,
            _ => Kind::Other,
        };
        let id = event["event_id"].as_str().filter(|id| is_event_id(id))?.into();
        Some(Self { id, sender, sent_at: event["origin_server_ts"].as_u64(), kind })
    }
}

/// The name in the content of a member event.
pub fn display_name(content: &Value) -> Option<String> {
    content["displayname"].as_str().filter(|name| !name.trim().is_empty()).map(Into::into)
}

/// `None` for a notice, which is what other bots send, and for an edit or a file.
fn written(content: &Value) -> Option<Written> {
    let relation = &content["m.relates_to"];
    if content["msgtype"] != "m.text" || relation["rel_type"] == "m.replace" {
        return None;
    }
    let id = |of: &Value| of["event_id"].as_str().filter(|id| is_event_id(id)).map(String::from);
    let thread = id(relation).filter(|_| relation["rel_type"] == "m.thread");
    // In a thread, every message poses as a reply, for clients that have no threads.
    let is_reply = thread.is_none() || relation["is_falling_back"] != true;
    let reply_to = id(&relation["m.in_reply_to"]).filter(|_| is_reply);
    Some(Written { text: text::read(content)?, thread, reply_to })
}

/// Ids are stored, so an overlong one or one with control characters is not taken.
fn is_event_id(id: &str) -> bool {
    id.starts_with('$') && id.len() <= 255 && !id.contains(char::is_control)
}

#[cfg(test)]
mod tests {
    use ruma::user_id;
    use serde_json::json;

    use super::*;

    fn kind(sender: &str, kind: &str, content: Value, before: Value) -> Kind {
        let event = json!({
            "event_id": "$1", "sender": sender, "type": kind, "content": content,
            "origin_server_ts": "odd", "unsigned": {"prev_content": before},
        });
        RoomEvent::read(&event, user_id!("@tea:a")).unwrap().kind
    }

    fn related(relation: Value) -> Kind {
        let content =
            json!({"msgtype": "m.text", "body": "hi", "m.relates_to": relation, "formatted_body": 7});
        kind("@ann:a", "m.room.message", content, Value::Null)
    }

    fn message(thread: Option<&str>, reply_to: Option<&str>) -> Kind {
        Kind::Message(Written {
            text: "hi".into(),
            thread: thread.map(Into::into),
            reply_to: reply_to.map(Into::into),
        })
    }

    #[test]
    fn threads_and_replies_are_told_apart() {
        let to = json!({"event_id": "$board"});
        let in_thread = |falls_back| {
            related(
                json!({"rel_type": "m.thread", "event_id": "$root", "m.in_reply_to": to, "is_falling_back": falls_back}),
            )
        };
        assert_eq!(related(json!({"m.in_reply_to": to})), message(None, Some("$board")));
        assert_eq!(in_thread(false), message(Some("$root"), Some("$board")));
        assert_eq!(in_thread(true), message(Some("$root"), None));
    }

    #[test]
    fn an_odd_relation_loses_no_message() {
        for odd in [
            json!(3),
            json!([]),
            json!({"m.in_reply_to": "x"}),
            json!({"rel_type": "m.thread", "event_id": "$\0"}),
        ] {
            assert_eq!(related(odd), message(None, None));
        }
    }

    #[test]
    fn edits_notices_deleted_messages_and_the_bots_own_are_ignored() {
        assert_eq!(related(json!({"rel_type": "m.replace", "event_id": "$0"})), Kind::Other);
        for (sender, content) in [
            ("@ann:a", json!({"msgtype": "m.notice", "body": "!help"})),
            ("@ann:a", json!({})),
            ("@tea:a", json!({"msgtype": "m.text", "body": "!help"})),
        ] {
            assert_eq!(kind(sender, "m.room.message", content, Value::Null), Kind::Other);
        }
    }

    #[test]
    fn the_bots_change_of_name_is_not_a_join() {
        let after = |before| kind("@tea:a", "m.room.member", json!({"membership": "join"}), before);
        let invitation = json!({"membership": "invite", "is_direct": true});
        assert_eq!(after(invitation), Kind::Joined { is_direct: true, was_addressed: false });
        assert_eq!(after(json!({"membership": "join"})), Kind::Other);
    }
}
