//! One person in one chat: what they do, and what they see.

use serde_json::{Value, json};

use super::{
    Post, Server,
    objects::{BOT, channel_post, message, user},
};
use crate::bot::until;

#[derive(Clone)]
pub struct Person {
    pub server: Server,
    pub id: i64,
    pub name: &'static str,
    pub chat: i64,
    /// A forum topic, or the channel post that they comment on.
    pub topic: Option<i64>,
}

impl Person {
    /// The same person in another chat.
    pub fn at(&self, chat: i64) -> Self {
        Self { chat, topic: None, ..self.clone() }
    }

    /// Opens a topic in this chat, and goes there.
    pub fn new_topic(&self) -> Self {
        let mut service = self.server.lock();
        let topic = service.message_id(self.chat);
        service.topics.insert((self.chat, topic));
        Self { topic: Some(topic), ..self.clone() }
    }

    /// Has the group's channel publish a post, which privacy mode withholds, and goes to its comments.
    pub fn new_channel_post(&self) -> Self {
        let mut service = self.server.lock();
        let post = service.message_id(self.chat);
        service.channel_posts.insert((self.chat, post));
        Self { topic: Some(post), ..self.clone() }
    }

    /// So many other people in the same place.
    pub fn crowd(&self, count: i64) -> Vec<Self> {
        let player =
            |number| Self { id: 1000 + number, name: format!("Player {number:02}").leak(), ..self.clone() };
        (1..=count).map(player).collect()
    }

    pub fn say(&self, text: &str) -> Value {
        self.say_with(text, json!({}))
    }

    /// Replies to a message. Outside a topic, Telegram gives the chain of replies its own thread id.
    pub fn reply(&self, to: &Post, text: &str) -> Value {
        let thread = self.topic.or(to.chain).unwrap_or(to.id);
        self.say_with(text, json!({"reply_to_message": to.to_json(), "message_thread_id": thread}))
    }

    /// Writes a message with `more` fields. Returns the update, or null if privacy mode withholds it.
    pub fn say_with(&self, text: &str, more: Value) -> Value {
        let message = self.compose(text, more);
        let mut service = self.server.lock();
        let is_for_bot = |command: &str| match command.split_once('@') {
            Some((_, name)) => name.eq_ignore_ascii_case("tea_bot"),
            None => !service.other_bot_posted_last.contains(&self.chat),
        };
        let heard = self.chat > 0
            || service.admins.contains(&(self.chat, BOT))
            || text.starts_with('/') && text.split(' ').next().is_some_and(is_for_bot)
            || message["reply_to_message"]["from"]["id"] == BOT;
        if heard { service.push("message", message) } else { Value::Null }
    }

    /// Builds a message from this person, without sending it.
    pub fn compose(&self, text: &str, more: Value) -> Value {
        let mut service = self.server.lock();
        let id = service.message_id(self.chat);
        let post = self.topic.filter(|post| service.channel_posts.contains(&(self.chat, *post)));
        let mut written =
            message(id, self.chat, self.topic.filter(|_| post.is_none()), user(self.id, self.name));
        if !text.is_empty() {
            written["text"] = json!(text);
        }
        if let Some(post) = post {
            (written["message_thread_id"], written["reply_to_message"]) =
                (json!(post), channel_post(post, self.chat));
        } else if let Some(topic) = self.topic {
            written["reply_to_message"] = message(topic, self.chat, self.topic, user(self.id, self.name));
            written["reply_to_message"]["forum_topic_created"] = json!({"name": "Games", "icon_color": 0});
        }
        written.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        service.chains.extend(written["message_thread_id"].as_i64().map(|first| ((self.chat, id), first)));
        written
    }

    /// Presses a button, and returns the toast, which may be empty.
    pub async fn press(&self, post: &Post, label: &str) -> String {
        self.press_raw(post.to_json(), post.content.button(label).unwrap()).await
    }

    pub async fn press_raw(&self, message: Value, data: &str) -> String {
        let id = {
            let mut service = self.server.lock();
            let id = format!("{}", 4_000_000_000_000 + service.presses.len());
            service.presses.insert(id.clone(), None);
            let from = user(self.id, self.name);
            let press =
                json!({"id": id, "from": from, "message": message, "chat_instance": "1", "data": data});
            service.push("callback_query", press);
            id
        };
        until(|| self.server.lock().presses[&id].clone()).await
    }

    /// The bot's messages here, oldest first.
    pub fn posts(&self) -> Vec<Post> {
        let service = self.server.lock();
        service
            .posts
            .iter()
            .filter(|post| (post.chat, post.topic) == (self.chat, self.topic))
            .cloned()
            .collect()
    }

    /// Waits for the newest message here that is `wanted`.
    #[track_caller]
    pub fn finds(&self, wanted: impl Fn(&Post) -> bool) -> impl Future<Output = Post> {
        until(move || self.posts().into_iter().rfind(&wanted))
    }

    /// Waits for a message that contains `text`.
    #[track_caller]
    pub fn sees(&self, text: &str) -> impl Future<Output = Post> {
        self.finds(move |post| post.content.text.contains(text))
    }

    /// Waits for a message with this button.
    #[track_caller]
    pub fn board(&self, label: &str) -> impl Future<Output = Post> {
        self.finds(move |post| post.content.button(label).is_some())
    }

    /// Starts an idiom game, and waits for its board.
    pub async fn starts_idiom(&self) -> Post {
        self.say("/handle@tea_bot");
        self.board("Hint").await
    }

    /// Deals a solitaire game, and waits for its board.
    pub async fn starts_solitaire(&self) -> Post {
        self.say("/start");
        self.board("Flip").await
    }

    /// Presses Flip, and waits for the same message to change.
    pub async fn flips(&self, board: &Post) -> Post {
        assert_eq!(self.press(board, "Flip").await, "");
        self.finds(|post| post.id == board.id && post.content != board.content).await
    }
}
