//! A room as one of its members sees it, and what people do in rooms.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::account::{Account, eventually, text, unique};

/// A message of the bot's, or an edit of one.
#[derive(Clone, Debug)]
pub struct Post {
    /// For an edit, the id of the message that it changes.
    pub id: String,
    pub text: String,
    /// For an edit, the new content.
    pub content: Value,
    pub is_edit: bool,
    /// By the server's clock, in milliseconds.
    pub sent_at: u64,
}

impl Post {
    /// The number of the first choice whose label contains `label`.
    pub fn choice(&self, label: &str) -> Option<u32> {
        let mut choices = self.text.lines().flat_map(|line| line.split("  "));
        choices.find_map(|choice| {
            let (number, words) = choice.strip_prefix('[')?.split_once("] ")?;
            number.parse().ok().filter(|_| words.contains(label))
        })
    }
}

/// Dropping it prints the conversation if the test is failing.
pub struct Room {
    pub id: String,
    member: Account,
    bot: String,
    /// The events so far, and the token that they end at.
    seen: Mutex<(Vec<Value>, Option<String>)>,
}

impl Room {
    pub fn new(id: String, member: &Account, bot: &Account) -> Self {
        Self { id, member: member.clone(), bot: bot.id.clone(), seen: Mutex::default() }
    }

    /// All the room's events, oldest first.
    pub async fn events(&self) -> Vec<Value> {
        const PAGE: usize = 200;
        loop {
            let start = self.seen.lock().unwrap().1.clone();
            let from = start.as_ref().map(|token| format!("&from={token}")).unwrap_or_default();
            let page = self.member.get(&format!("rooms/{}/messages?dir=f&limit={PAGE}{from}", self.id)).await;
            let (chunk, mut seen) = (page["chunk"].as_array().unwrap(), self.seen.lock().unwrap());
            if let (Some(end), true) = (page["end"].as_str(), seen.1 == start) {
                seen.0.extend(chunk.iter().cloned());
                seen.1 = Some(end.into());
            }
            if chunk.len() < PAGE {
                return seen.0.clone();
            }
        }
    }

    /// The bot's messages and edits, oldest first.
    pub async fn posts(&self) -> Vec<Post> {
        self.events().await.iter().filter_map(|event| self.post(event)).collect()
    }

    /// Waits for a post that contains `words`, and returns the newest.
    pub async fn sees(&self, words: &str) -> Post {
        eventually(async || self.posts().await.into_iter().rfind(|post| post.text.contains(words))).await
    }

    /// Waits for a post that contains `words` and comes after the event with this id.
    pub async fn sees_after(&self, id: &str, words: &str) -> Post {
        eventually(async || {
            let events = self.events().await;
            let later = events.iter().skip_while(|event| event["event_id"] != id);
            later.filter_map(|event| self.post(event)).find(|post| post.text.contains(words))
        })
        .await
    }

    pub async fn has_joined(&self, account: &Account) {
        let is_join =
            |event: &Value| event["state_key"] == account.id && event["content"]["membership"] == "join";
        eventually(async || self.events().await.iter().any(is_join).then_some(())).await;
    }

    fn post(&self, event: &Value) -> Option<Post> {
        let (content, is_edit) = (&event["content"], event["content"]["m.new_content"].is_object());
        let (id, content) = match is_edit {
            true => (&content["m.relates_to"]["event_id"], &content["m.new_content"]),
            false => (&event["event_id"], content),
        };
        let body = content["body"].as_str().filter(|_| event["sender"] == self.bot)?;
        let sent_at = event["origin_server_ts"].as_u64().unwrap();
        Some(Post { id: text(id), text: body.into(), content: content.clone(), is_edit, sent_at })
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        if let (true, Ok((events, _))) = (std::thread::panicking(), self.seen.get_mut()) {
            eprintln!("--- the room {} ---", self.id);
            for event in events.iter().filter(|event| event["type"] == "m.room.message") {
                eprintln!("{}: {}", event["sender"], event["content"]["body"]);
            }
        }
    }
}

impl Account {
    /// Creates a room with these `createRoom` fields, in which she reads the messages of `bot`.
    pub async fn create_room(&self, bot: &Account, fields: Value) -> Room {
        Room::new(text(&self.post("createRoom", fields).await["room_id"]), self, bot)
    }

    /// Creates a room, has the others join it, invites the bot, and waits for its greeting.
    pub async fn group(&self, bot: &Account, others: &[&Account]) -> Room {
        let room = self.create_room(bot, json!({"preset": "public_chat"})).await;
        for other in others {
            other.join(&room).await;
        }
        self.invite(&room, bot).await;
        room.sees("👋").await;
        room
    }

    /// Opens a direct room with the bot, and waits until it has joined.
    pub async fn direct_room(&self, bot: &Account) -> Room {
        let fields = json!({"preset": "trusted_private_chat", "is_direct": true, "invite": [bot.id]});
        let room = self.create_room(bot, fields).await;
        room.has_joined(bot).await;
        room
    }

    /// Waits for an invitation to a direct room, and accepts it.
    pub async fn accept_direct_room(&self, bot: &Account) -> Room {
        let (id, invitation) = eventually(async || self.invitations().await.pop()).await;
        assert!(invitation["sender"] == bot.id && invitation["content"]["is_direct"] == true, "{invitation}");
        let room = Room::new(id, self, bot);
        self.join(&room).await;
        room
    }

    /// The rooms that she is invited to, each with the invitation.
    pub async fn invitations(&self) -> Vec<(String, Value)> {
        // The unique type keeps the server from answering out of its cache.
        let filter = json!({"room": {"timeline": {"types": [unique()]}, "state": {"types": []}}});
        let sync = self.get(&format!("sync?filter={filter}")).await;
        let invitation = |(id, room): (&String, &Value)| {
            let mut events = room["invite_state"]["events"].as_array().unwrap().iter();
            (id.clone(), events.find(|event| event["state_key"] == self.id).unwrap().clone())
        };
        sync["rooms"]["invite"].as_object().into_iter().flatten().map(invitation).collect()
    }

    pub async fn invite(&self, room: &Room, other: &Account) {
        self.post(&format!("rooms/{}/invite", room.id), json!({"user_id": other.id})).await;
    }

    pub async fn join(&self, room: &Room) {
        self.post(&format!("join/{}", room.id), json!({})).await;
    }

    /// Sends a text message, and returns its id.
    pub async fn say(&self, room: &Room, body: &str) -> String {
        self.send(room, "m.room.message", json!({"msgtype": "m.text", "body": body})).await
    }

    /// Sends an event, and returns its id.
    pub async fn send(&self, room: &Room, kind: &str, content: Value) -> String {
        text(&self.put(&format!("rooms/{}/send/{kind}/{}", room.id, unique()), content).await["event_id"])
    }

    /// Sends a text message, and waits for an answer that contains `answer`.
    pub async fn ask(&self, room: &Room, body: &str, answer: &str) -> Post {
        room.sees_after(&self.say(room, body).await, answer).await
    }

    /// Replies to a post, quoting it as older clients do, and returns the reply's id.
    pub async fn reply(&self, room: &Room, to: &Post, words: &str) -> String {
        let body = format!("> <{}> {}\n\n{words}", room.bot, to.text.replace('\n', "\n> "));
        let relation = json!({"m.in_reply_to": {"event_id": to.id}});
        self.send(
            room,
            "m.room.message",
            json!({"msgtype": "m.text", "body": body, "m.relates_to": relation}),
        )
        .await
    }

    /// Replies to a post with the number of one of its choices, and waits for an answer that contains `answer`.
    pub async fn choose(&self, room: &Room, post: &Post, label: &str, answer: &str) -> Post {
        let number = post.choice(label).unwrap_or_else(|| panic!("no {label:?} in {:?}", post.text));
        room.sees_after(&self.reply(room, post, &number.to_string()).await, answer).await
    }
}
