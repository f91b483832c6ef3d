//! Reads Telegram's updates.
//!
//! These types name only the fields that are used, and insist only on those that say who did what, and
//! where. teloxide's own `Update` loses a message's text over any part that it does not know, such as a
//! new kind of entity, even in the message replied to.

use std::sync::Arc;

use serde::{Deserialize, de::IgnoredAny};
use teahouse::adapter::Host;
use teahouse_adapter_support::read_json;

use crate::{
    api::Api,
    clock::now,
    comments::CommentThreads,
    json::lenient,
    parsed_update::{Action, Author, Content, ParsedUpdate, STALE},
    place::Place,
    toast::Toast,
};

/// The parts of an update that are needed even if the rest cannot be read.
#[derive(Deserialize)]
pub struct Envelope {
    pub update_id: i32,
    #[serde(default, deserialize_with = "lenient")]
    callback_query: Option<WithId<String>>,
}

impl Envelope {
    /// `None`, with a warning, for anything that is not an update.
    pub fn read(host: &Host, update: &str) -> Option<Self> {
        read_json(update).inspect_err(|why| warn_unreadable(host, why)).ok()
    }

    /// Takes in the whole update for the bot `me`, and returns what is left for the framework to do.
    pub fn receive(
        self,
        api: &Arc<Api>,
        host: &Host,
        update: &str,
        me: u64,
    ) -> Option<(ParsedUpdate, Option<Toast>)> {
        // Made first, so that a press is answered even if the rest of it makes no sense.
        let toast = self.callback_query.map(|press| {
            let host = host.clone();
            Toast::new(api.clone(), move |problem| host.warn(problem), press.id)
        });
        let update: Update = read_json(update).inspect_err(|why| warn_unreadable(host, why)).ok()?;
        if let Some(press) = update.callback_query {
            let message = press.message?;
            api.note_photo(message.chat.id, message.message_id, message.photo.is_some());
            let (content, place) = (Content::Press(press.data?), message.place(&api.comments));
            let action = message.action(press.from.author()?, content, place, now());
            return Some((ParsedUpdate::Action(action), toast));
        }
        let parsed = if let Some(change) = update.my_chat_member {
            api.note_admin(change.chat.id, change.new_chat_member.status == "administrator");
            change.parse()?
        } else {
            let message = update.message?;
            let place = message.place(&api.comments);
            api.recent.note(message.chat.id, message.message_id, Some(place));
            message.parse(me, api.username(), place)?
        };
        if parsed.is_stale(now()) {
            host.warn(STALE);
            return None;
        }
        Some((parsed, None))
    }
}

/// Whether an update is meant for the bot `me`, and is in a chain of replies that may be a post's comments.
pub fn is_for_bot_in_unknown_thread(api: &Api, update: &str, me: u64) -> bool {
    let Ok(Update { message, callback_query, .. }) = read_json(update) else { return false };
    let is_for_bot = |message: &Message| {
        message.reply_to(me).is_some() || message.text.as_ref().is_some_and(|text| text.starts_with('/'))
    };
    let Some(message) = message.filter(is_for_bot).or(callback_query.and_then(|press| press.message)) else {
        return false;
    };
    let parent = message.reply_to_message.as_ref().map(|parent| parent.message_id);
    message.message_thread_id.is_some_and(|first| Some(first) != parent)
        && message.place(&api.comments) == Place::Main
}

fn warn_unreadable(host: &Host, why: &str) {
    host.warn(format!("skipped an update that cannot be read: {why}"));
}

/// Edits are absent on purpose: correcting a message must not make a second move.
#[derive(Deserialize)]
struct Update {
    message: Option<Message>,
    callback_query: Option<Press>,
    my_chat_member: Option<MemberChange>,
}

#[derive(Deserialize)]
struct WithId<T> {
    id: T,
}

#[derive(Deserialize)]
struct Press {
    from: User,
    /// Absent in inline mode. If it is inaccessible, it has only a chat, an id and a date of 0.
    message: Option<Message>,
    data: Option<String>,
}

#[derive(Deserialize)]
struct MemberChange {
    chat: Chat,
    #[serde(default, deserialize_with = "lenient")]
    from: Option<User>,
    #[serde(default, deserialize_with = "lenient")]
    date: Option<u64>,
    #[serde(default, deserialize_with = "lenient")]
    old_chat_member: Option<Member>,
    new_chat_member: Member,
}

impl MemberChange {
    /// `None` unless the bot was added to a group.
    fn parse(self) -> Option<ParsedUpdate> {
        let is_group = matches!(self.chat.kind.as_deref(), Some("group" | "supergroup"));
        if !is_group || self.old_chat_member?.is_in_chat() || !self.new_chat_member.is_in_chat() {
            return None;
        }
        // An anonymous admin appears as a bot here, so any account will do.
        let User { id, language_code: language, .. } = self.from?;
        Some(ParsedUpdate::Action(Action {
            chat: self.chat.id,
            topic: None,
            post: None,
            private: false,
            author: Author { id, name: String::new(), username: None, language, admin: None },
            content: Content::Added,
            message: None,
            reply_to: None,
            button: None,
            date: self.date.unwrap_or_else(now),
        }))
    }
}

#[derive(Deserialize)]
struct Member {
    status: String,
    /// Given only for a restricted account, which stays restricted after it leaves.
    #[serde(default, deserialize_with = "lenient")]
    is_member: bool,
}

impl Member {
    fn is_in_chat(&self) -> bool {
        self.is_member || matches!(self.status.as_str(), "member" | "administrator")
    }
}

#[derive(Deserialize)]
struct Chat {
    id: i64,
    #[serde(rename = "type", default, deserialize_with = "lenient")]
    kind: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    title: String,
}

#[derive(Deserialize)]
struct User {
    id: i64,
    #[serde(default, deserialize_with = "lenient")]
    is_bot: bool,
    #[serde(default, deserialize_with = "lenient")]
    first_name: String,
    #[serde(default, deserialize_with = "lenient")]
    last_name: String,
    #[serde(default, deserialize_with = "lenient")]
    username: Option<String>,
    #[serde(default, deserialize_with = "lenient")]
    language_code: Option<String>,
}

impl User {
    /// `None` for a bot: two bots that answered each other would never stop.
    fn author(&self) -> Option<Author> {
        let name = format!("{} {}", self.first_name, self.last_name).trim().to_owned();
        (!self.is_bot).then(|| Author {
            id: self.id,
            name,
            username: self.username.clone(),
            language: self.language_code.clone(),
            admin: None,
        })
    }
}

#[derive(Deserialize)]
struct Message {
    message_id: i32,
    #[serde(default, deserialize_with = "lenient")]
    date: Option<u64>,
    chat: Chat,
    from: Option<User>,
    sender_chat: Option<Chat>,
    text: Option<String>,
    photo: Option<IgnoredAny>,
    message_thread_id: Option<i32>,
    #[serde(default, deserialize_with = "lenient")]
    is_topic_message: bool,
    #[serde(default, deserialize_with = "lenient")]
    is_automatic_forward: bool,
    forward_origin: Option<IgnoredAny>,
    #[serde(default, deserialize_with = "lenient")]
    reply_to_message: Option<RepliedTo>,
    #[serde(default, deserialize_with = "lenient")]
    reply_markup: Keyboard,
    migrate_to_chat_id: Option<i64>,
    migrate_from_chat_id: Option<i64>,
}

#[derive(Deserialize)]
struct RepliedTo {
    message_id: i32,
    #[serde(default, deserialize_with = "lenient")]
    from: Option<WithId<u64>>,
    #[serde(default, deserialize_with = "lenient")]
    is_automatic_forward: bool,
    #[serde(default, deserialize_with = "lenient")]
    reply_markup: Keyboard,
}

#[derive(Default, Deserialize)]
struct Keyboard {
    inline_keyboard: Vec<Vec<Button>>,
}

#[derive(Deserialize)]
struct Button {
    callback_data: Option<String>,
}

impl Keyboard {
    fn first_data(&self) -> Option<String> {
        self.inline_keyboard.iter().flatten().find_map(|button| button.callback_data.clone())
    }
}

impl Message {
    fn parse(mut self, me: u64, username: &str, place: Place) -> Option<ParsedUpdate> {
        match (self.migrate_from_chat_id, self.migrate_to_chat_id) {
            (Some(from), _) => return Some(ParsedUpdate::Migration { from, to: self.chat.id }),
            (_, Some(to)) => return Some(ParsedUpdate::Migration { from: self.chat.id, to }),
            _ => {}
        }
        // A forward is someone else's words.
        if self.is_automatic_forward || self.forward_origin.is_some() {
            return None;
        }
        let text = self.text.take()?;
        // The link that adds the bot to a group, `?startgroup=true`, sends this.
        let is_added = self.chat.id < 0 && text.eq_ignore_ascii_case(&format!("/start@{username} true"));
        let content = if is_added { Content::Added } else { Content::Text(text) };
        let action = self.action(self.author()?, content, place, self.date.unwrap_or_else(now));
        let reply_to = self.reply_to(me);
        let button = reply_to.and(self.reply_to_message).and_then(|parent| parent.reply_markup.first_data());
        Some(ParsedUpdate::Action(Action { reply_to, button, ..action }))
    }

    fn action(&self, author: Author, content: Content, place: Place, date: u64) -> Action {
        let (chat, topic, message) = (self.chat.id, self.topic(), Some(self.message_id));
        let post = if let Place::Comments(post) = place { Some(post) } else { None };
        let private = self.chat.kind.as_ref().map_or(chat > 0, |kind| kind == "private");
        let button = self.reply_markup.first_data();
        Action { chat, topic, post, private, author, content, message, reply_to: None, button, date }
    }

    /// Also tells `threads` of any channel post that the message is, or answers.
    fn place(&self, threads: &CommentThreads) -> Place {
        let answered = self.reply_to_message.as_ref().filter(|parent| parent.is_automatic_forward);
        let post = answered.map(|post| post.message_id);
        // A post with several pictures is several messages, and its thread has the id of only one of them.
        let thread = self.message_thread_id.or(post);
        let seen = if self.is_automatic_forward { Some(self.message_id) } else { post.and(thread) };
        seen.inspect(|post| threads.note_seen((self.chat.id, *post)));
        let comments = thread.filter(|first| threads.contains((self.chat.id, *first)));
        self.topic().map(Place::Topic).or(comments.map(Place::Comments)).unwrap_or(Place::Main)
    }

    /// An ordinary chain of replies has a thread id too, which is no topic and cannot be sent to.
    fn topic(&self) -> Option<i32> {
        self.message_thread_id.filter(|_| self.is_topic_message)
    }

    /// Behind a `sender_chat`, `from` is a placeholder shared by everyone who writes that way. Only its
    /// admins can write as the group itself.
    fn author(&self) -> Option<Author> {
        let Some(Chat { id, title, .. }) = &self.sender_chat else { return self.from.as_ref()?.author() };
        Some(Author {
            id: *id,
            name: title.clone(),
            username: None,
            language: None,
            admin: Some(*id == self.chat.id),
        })
    }

    /// In a topic, a message that answers nothing is shown as a reply to the topic's first message.
    fn reply_to(&self, me: u64) -> Option<i32> {
        let parent = self.reply_to_message.as_ref()?;
        (parent.from.as_ref()?.id == me && Some(parent.message_id) != self.topic())
            .then_some(parent.message_id)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const ME: u64 = 99;

    fn message(id: i32, from: u64, more: Value) -> Value {
        let mut message = json!({
            "message_id": id, "date": 1000, "text": "hi", "chat": {"id": -5, "type": "supergroup"},
            "from": {"id": from, "is_bot": from == ME, "first_name": "Ann", "last_name": "Lee"},
        });
        message.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        message
    }

    fn parse(more: Value) -> ParsedUpdate {
        read_json::<Message>(&message(20, 1, more).to_string())
            .unwrap()
            .parse(ME, "tea_bot", Place::Main)
            .unwrap()
    }

    #[test]
    fn only_a_chosen_reply_to_the_bot_is_one() {
        for (parent, author, expected) in [(8, ME, Some(8)), (8, 2, None), (3, ME, None)] {
            let parent = message(parent, author, json!({"chat": null, "date": "odd"}));
            let more = json!({"message_thread_id": 3, "is_topic_message": true, "reply_to_message": parent});
            assert!(matches!(parse(more), ParsedUpdate::Action(action) if action.reply_to == expected));
        }
    }

    #[test]
    fn odd_parts_do_not_change_a_message() {
        for more in [
            json!({"entities": [{"type": "not_invented_yet"}]}),
            json!({"reply_to_message": [1], "is_topic_message": null, "is_automatic_forward": 0}),
            json!({"chat": {"id": -5, "title": 7}}),
            json!({"from": {"id": 1, "first_name": "Ann Lee", "last_name": {}, "language_code": 1}}),
        ] {
            assert_eq!(parse(more), parse(json!({})));
        }
    }

    #[test]
    fn half_a_surrogate_pair_in_a_name_does_not_lose_the_message() {
        let update = message(20, 1, json!({})).to_string().replace("Lee", r"\ud83d");
        assert_eq!(read_json::<Message>(&update).unwrap().author().unwrap().name, "Ann");
    }

    #[test]
    fn an_error_names_the_field_and_not_its_value() {
        for (more, expected) in [
            (
                json!({"chat": {"id": "missing field `words`"}}),
                "the field message.chat.id has an unexpected value",
            ),
            (json!({"from": {}}), "the field message.from.id is missing"),
        ] {
            let update = json!({"message": message(20, 1, more)}).to_string();
            assert_eq!(read_json::<Update>(&update).err().unwrap(), expected);
        }
    }

    #[test]
    fn a_message_is_stale_after_an_hour_and_a_migration_never() {
        let (written, moved) = (parse(json!({})), parse(json!({"migrate_from_chat_id": -4})));
        assert_eq!(moved, ParsedUpdate::Migration { from: -4, to: -5 });
        assert_eq!([0, 4600, 4601].map(|now| written.is_stale(now)), [false, false, true]);
        assert!(!moved.is_stale(u64::MAX));
    }
}
