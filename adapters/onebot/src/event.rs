//! Reading the events that the bot uses. Every other event, and every other field, is ignored.
//!
//! <https://github.com/botuniverse/onebot-11/tree/master/event>

use std::time::Duration;

use serde_json::Value;
use teahouse::adapter::{Chat, Event, Input, MessageId, Sender};

use crate::{contacts::Contacts, content::Content, frames::Login, json};

/// A person and a group can have the same number, so a private chat's id starts with this. It is stored.
pub const PRIVATE_PREFIX: &str = "u";
/// NapCat often gives this, which means "temporary chat", as the nickname of whoever writes in one.
const PLACEHOLDER_NICKNAME: &str = "临时会话";
/// The most characters that are kept of a name, and the most bytes in the flag of a friend request.
const MAX_NAME: usize = 64;
const MAX_FLAG: usize = 1024;

pub enum Parsed {
    Submit(Chat, Box<Event>),
    /// The bot has joined this group.
    Added(Chat, Box<Event>),
    Heartbeat {
        interval: Option<Duration>,
        is_online: bool,
    },
    LoggedOut,
    Muted(Chat, Duration),
    Unmuted(Chat),
    NewFriend(i64),
    /// It holds the flag that answers the request.
    FriendRequest(String),
    Other,
}

/// The name of a field that is needed and cannot be read.
type BadField = &'static str;

pub fn private_chat(user: i64) -> Chat {
    Chat::private(format!("{PRIVATE_PREFIX}{user}"))
}

/// Whether a group's member is its owner or an admin, if the role is given.
pub fn is_admin(member: &Value) -> Option<bool> {
    match json::text(&member["role"]) {
        "owner" | "admin" => Some(true),
        "member" => Some(false),
        _ => None,
    }
}

pub fn parse(event: &Value, bot: &Login, contacts: &Contacts) -> Result<Parsed, BadField> {
    let kind = json::text(&event["post_type"]);
    let group = || integer(event, "group_id").map(Chat::group);
    let user = integer(event, "user_id");
    Ok(match (kind, json::text(&event[format!("{kind}_type")])) {
        ("message", _) => return message(event, bot, contacts),
        ("meta_event", "heartbeat") => Parsed::Heartbeat {
            interval: positive(&event["interval"]).map(Duration::from_millis),
            is_online: event["status"]["online"] != false,
        },
        ("notice", "bot_offline") => Parsed::LoggedOut,
        ("notice", "friend_add") => Parsed::NewFriend(user?),
        ("notice", "group_increase") if user == Ok(bot.id) => {
            let (chat, inviter) = (group()?, integer(event, "operator_id").unwrap_or_default());
            let id = event_id(event, bot, &chat, "added");
            Parsed::Added(chat.clone(), Event::new(id, chat, Sender::new(inviter, ""), Input::Added).into())
        }
        // User 0 is the whole group. Muting that does not stop a bot that is an admin, so only its end is used.
        ("notice", "group_ban") if user == Ok(bot.id) || user == Ok(0) => {
            match positive(&event["duration"]) {
                _ if event["sub_type"] == "lift_ban" => Parsed::Unmuted(group()?),
                Some(seconds) if user == Ok(bot.id) => Parsed::Muted(group()?, Duration::from_secs(seconds)),
                _ => Parsed::Other,
            }
        }
        ("request", "friend") => Parsed::FriendRequest(
            event["flag"].as_str().filter(|it| it.len() <= MAX_FLAG).ok_or("flag")?.into(),
        ),
        _ => Parsed::Other,
    })
}

fn message(event: &Value, bot: &Login, contacts: &Contacts) -> Result<Parsed, BadField> {
    let user = integer(event, "user_id")?;
    // All anonymous members share one id, and a notice is written by QQ itself.
    if user == bot.id || matches!(json::text(&event["sub_type"]), "anonymous" | "notice") {
        return Ok(Parsed::Other);
    }
    // A temporary chat has a `group_id` too.
    let chat = match json::text(&event["message_type"]) {
        "group" => Chat::group(integer(event, "group_id")?),
        "private" => private_chat(user),
        _ => return Ok(Parsed::Other),
    };
    if chat.private {
        contacts.allow(user);
    }
    let (id, content) = (integer(event, "message_id")?, Content::read(&event["message"]).ok_or("message")?);
    let sender = sender(user, &event["sender"], &chat, contacts);
    let Some(text) = content.text(bot) else { return Ok(Parsed::Other) };
    let event =
        Event::new(event_id(event, bot, &chat, &id.to_string()), chat.clone(), sender, Input::Text(text))
            .message(Some(MessageId::new(id)))
            .reply_to(content.reply_to.map(MessageId::new));
    Ok(Parsed::Submit(chat, event.into()))
}

fn sender(user: i64, fields: &Value, chat: &Chat, contacts: &Contacts) -> Sender {
    let name = |field: &str| {
        let name: String = json::text(&fields[field]).trim().chars().take(MAX_NAME).collect();
        Some(name).filter(|name| !name.is_empty() && name != PLACEHOLDER_NICKNAME)
    };
    // Names are shown in other chats, so the last resort does not give the whole number away.
    let nickname =
        contacts.nickname(user, name("nickname")).unwrap_or_else(|| format!("QQ{:04}", user % 10_000));
    let card = name("card").filter(|_| !chat.private);
    let mut sender = Sender::new(user, card.unwrap_or_else(|| nickname.clone()))
        .account_name(nickname)
        .handle(Some(user.to_string()));
    sender.admin = is_admin(fields).filter(|_| !chat.private);
    sender
}

/// Message ids are short hashes that can collide, so the account, chat and time are part of an event's id.
fn event_id(event: &Value, bot: &Login, chat: &Chat, what: &str) -> String {
    format!("{}:{}:{}:{what}", bot.id, chat.id, json::integer(&event["time"]).unwrap_or_default())
}

fn integer(event: &Value, field: BadField) -> Result<i64, BadField> {
    json::integer(&event[field]).ok_or(field)
}

fn positive(value: &Value) -> Option<u64> {
    json::integer(value)?.try_into().ok().filter(|&number| number > 0)
}
