//! The stand-in's memory, and the Bot API's methods.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};

use super::{
    Call,
    content::{Content, list, require},
};

pub const BOT: i64 = 6_100_000_000;
const TOAST: usize = 200;
const MENU_ENTRIES: usize = 100;
const MENU_NAME: usize = 32;
const MENU_DESCRIPTION: usize = 256;
/// Sends and edits are counted apart.
const GROUP_CALLS_PER_MINUTE: usize = 20;
const WEBHOOK_ACTIVE: &str = "Conflict: can't use getUpdates method while webhook is active; use \
    deleteWebhook to delete the webhook first";

/// An error response.
#[derive(Clone)]
pub struct Refusal {
    pub code: u16,
    pub description: String,
    pub parameters: Option<Value>,
}

impl Refusal {
    pub fn new(code: u16, description: impl Into<String>) -> Self {
        Self { code, description: description.into(), parameters: None }
    }

    pub fn bad(why: &str) -> Self {
        Self::new(400, format!("Bad Request: {why}"))
    }

    pub fn flood(seconds: u64) -> Self {
        let parameters = Some(json!({"retry_after": seconds}));
        Self { parameters, ..Self::new(429, format!("Too Many Requests: retry after {seconds}")) }
    }

    pub fn moved(to: i64) -> Self {
        let parameters = Some(json!({"migrate_to_chat_id": to}));
        Self { parameters, ..Self::bad("group chat was upgraded to a supergroup chat") }
    }
}

/// A message of the bot's.
#[derive(Clone, Debug)]
pub struct Post {
    pub id: i64,
    pub chat: i64,
    pub topic: Option<i64>,
    pub content: Content,
}

#[derive(Default)]
pub struct Service {
    pub unconfirmed: Vec<Value>,
    /// The messages that have not been deleted, oldest first.
    pub posts: Vec<Post>,
    pub calls: Vec<Call>,
    /// Each press, and the text of its answer once it has one.
    pub presses: BTreeMap<String, Option<String>>,
    /// By language; the default menu's is empty.
    pub menus: HashMap<String, Vec<Value>>,
    /// Requests that a correct bot never makes.
    pub violations: Vec<String>,

    /// Pairs of chat and account.
    pub admins: HashSet<(i64, i64)>,
    /// Pairs of chat and topic.
    pub topics: HashSet<(i64, i64)>,
    /// Chats in which every request is refused.
    pub closed: HashMap<i64, Refusal>,
    pub photos_barred: bool,
    pub privacy_off: bool,
    pub groups_barred: bool,
    pub webhook: String,
    pub webhook_secret: Option<String>,
    /// Why the latest delivery to the webhook failed.
    pub webhook_error: Option<String>,
    /// Each refuses one call of a method.
    pub faults: Vec<(&'static str, Refusal)>,
    /// Each leaves one call of a method without effect or answer.
    pub hangs: Vec<&'static str>,
    /// Each lets one call of a method take effect, and then drops its socket.
    pub cuts: Vec<&'static str>,
    last_update: i64,
    last_message: HashMap<i64, i64>,
}

impl Service {
    /// Queues an update, and returns it.
    pub fn push(&mut self, kind: &str, payload: Value) -> Value {
        self.last_update += 1;
        let update = json!({"update_id": 700_000 + self.last_update, kind: payload});
        self.unconfirmed.push(update.clone());
        update
    }

    /// Message ids are unique only within a chat.
    pub fn message_id(&mut self, chat: i64) -> i64 {
        *self.last_message.entry(chat).and_modify(|id| *id += 1).or_insert(2)
    }

    pub fn calls_to(&self, method: &str) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| call.method.eq_ignore_ascii_case(method))
    }

    pub fn serve(&mut self, call: Call) -> Result<Value, Refusal> {
        let outcome = match self.obstacle(&call) {
            Some(refusal) => Err(refusal),
            None => self.dispatch(&call).unwrap_or_else(|violation| {
                self.violations.push(format!("{} {}: {violation}", call.method, call.params));
                Err(Refusal::bad(violation))
            }),
        };
        self.calls.push(call);
        outcome
    }

    /// A refusal that is no fault of the request's.
    fn obstacle(&mut self, call: &Call) -> Option<Refusal> {
        if let Some(at) = self.faults.iter().position(|(method, _)| call.method.eq_ignore_ascii_case(method))
        {
            return Some(self.faults.remove(at).1);
        }
        let chat = call.params["chat_id"].as_i64()?;
        if self.photos_barred && !call.files.is_empty() {
            return Some(Refusal::bad("not enough rights to send photos to the chat"));
        }
        let kind = ["send", "edit"].into_iter().find(|kind| chat < 0 && call.method.starts_with(kind));
        let recent = self.calls.iter().filter(|earlier| {
            kind.is_some_and(|kind| earlier.method.starts_with(kind))
                && earlier.params["chat_id"] == chat
                && earlier.at.elapsed() < Duration::from_secs(60)
        });
        let flood = (recent.count() >= GROUP_CALLS_PER_MINUTE).then(|| Refusal::flood(60));
        self.closed.get(&chat).cloned().or(flood)
    }

    /// The outer error is a violation; the inner one can happen to any bot.
    fn dispatch(&mut self, call: &Call) -> Result<Result<Value, Refusal>, &'static str> {
        let params = &call.params;
        let chat = params["chat_id"].as_i64().ok_or("chat_id is empty");
        let target =
            self.posts.iter().position(|post| Ok(post.chat) == chat && params["message_id"] == post.id);
        Ok(Ok(match call.method.as_str() {
            "getme" => json!({
                "id": BOT, "is_bot": true, "first_name": "Tea", "username": "tea_bot",
                "can_join_groups": !self.groups_barred, "can_read_all_group_messages": self.privacy_off,
                "supports_inline_queries": false, "has_main_web_app": false,
            }),
            "getwebhookinfo" => json!({
                "url": self.webhook, "has_custom_certificate": false,
                "pending_update_count": self.unconfirmed.len(), "allowed_updates": ["message", "something_new"],
                "last_error_message": self.webhook_error, "last_error_date": self.webhook_error.as_ref().map(|_| 1),
            }),
            "setwebhook" | "deletewebhook" => {
                require(params["drop_pending_updates"] != true, "dropping updates loses moves")?;
                if call.method == "setwebhook" {
                    require_kinds(params)?;
                }
                self.webhook = params["url"].as_str().unwrap_or_default().to_owned();
                self.webhook_secret = params["secret_token"].as_str().map(str::to_owned);
                json!(true)
            }
            "getupdates" if !self.webhook.is_empty() => return Ok(Err(Refusal::new(409, WEBHOOK_ACTIVE))),
            "getupdates" => {
                require_kinds(params)?;
                self.unconfirmed.retain(|update| update["update_id"].as_i64() >= params["offset"].as_i64());
                Value::Null
            }
            "setmycommands" => self.set_menu(params)?,
            "sendmessage" | "sendphoto" => self.send(chat?, call)?,
            "editmessagetext" | "editmessagemedia" => match target {
                Some(at) => return edit(&mut self.posts[at], Content::read(call)?),
                None => return Ok(Err(Refusal::bad("message to edit not found"))),
            },
            "deletemessage" => match target.map(|at| self.posts.remove(at)) {
                Some(_) => json!(true),
                None => return Ok(Err(Refusal::bad("message to delete not found"))),
            },
            "answercallbackquery" => {
                let text = params["text"].as_str().unwrap_or_default();
                require(text.encode_utf16().count() <= TOAST, "MESSAGE_TOO_LONG")?;
                let press = params["callback_query_id"].as_str().and_then(|id| self.presses.get_mut(id));
                let first = press
                    .filter(|answer| answer.is_none())
                    .map(|answer| answer.insert(text.into()))
                    .is_some();
                let late = "query is too old and response timeout expired or query ID is invalid";
                // A node cannot know whether another has answered a press that is posted again.
                if !first && !self.webhook.is_empty() {
                    return Ok(Err(Refusal::bad(late)));
                }
                require(first, late)?;
                json!(true)
            }
            "getchatmember" => self.member(chat?, params["user_id"].as_i64().ok_or("user not found")?),
            "getchatadministrators" => {
                let admins = self.admins.iter().filter(|(of, _)| Ok(*of) == chat);
                admins.map(|&(chat, account)| self.member(chat, account)).collect()
            }
            _ => return Err("method not found"),
        }))
    }

    fn set_menu(&mut self, params: &Value) -> Result<Value, &'static str> {
        let (menu, language) =
            (list(&params["commands"]), params["language_code"].as_str().unwrap_or_default());
        require(menu.len() <= MENU_ENTRIES, "BOT_COMMANDS_TOO_MUCH")?;
        require(matches!(language.len(), 0 | 2), "invalid language code specified")?;
        for entry in menu {
            let [name, about] = ["command", "description"].map(|key| entry[key].as_str().unwrap_or_default());
            let plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'));
            require(plain && (1..=MENU_NAME).contains(&name.len()), "BOT_COMMAND_INVALID")?;
            require(
                (1..=MENU_DESCRIPTION).contains(&about.chars().count()),
                "BOT_COMMAND_DESCRIPTION_INVALID",
            )?;
        }
        self.menus.insert(language.to_owned(), menu.to_vec());
        Ok(json!(true))
    }

    fn send(&mut self, chat: i64, call: &Call) -> Result<Value, &'static str> {
        let (thread, reply) = (&call.params["message_thread_id"], &call.params["reply_parameters"]);
        let topic = thread.as_i64().filter(|&topic| self.topics.contains(&(chat, topic)));
        require(thread.is_null() || topic.is_some(), "message thread not found")?;
        // As if every player deleted their message straight away.
        require(
            reply.is_null() || reply["allow_sending_without_reply"] == true,
            "message to be replied not found",
        )?;
        let post = Post { id: self.message_id(chat), chat, topic, content: Content::read(call)? };
        self.posts.push(post.clone());
        Ok(post.to_json())
    }

    pub fn member(&self, chat: i64, account: i64) -> Value {
        let status = if self.admins.contains(&(chat, account)) { "administrator" } else { "member" };
        let mut member = json!({"status": status, "user": user(account, "Someone"), "is_anonymous": false});
        let rights = "be_edited manage_chat change_info delete_messages manage_video_chats invite_users \
                      restrict_members promote_members post_stories edit_stories delete_stories";
        for right in rights.split(' ').filter(|_| status != "member") {
            member[format!("can_{right}")] = json!(false);
        }
        member
    }
}

fn require_kinds(params: &Value) -> Result<(), &'static str> {
    let wanted = |kind| list(&params["allowed_updates"]).contains(&json!(kind));
    let complete = ["message", "callback_query", "my_chat_member"].into_iter().all(wanted);
    require(complete, "allowed_updates is sticky, and must be given")
}

fn edit(post: &mut Post, content: Content) -> Result<Result<Value, Refusal>, &'static str> {
    require(post.content.markup["force_reply"].is_null(), "message can't be edited")?;
    require(
        post.content.photo.is_none() || content.photo.is_some(),
        "there is no text in the message to edit",
    )?;
    if post.content == content {
        return Ok(Err(Refusal::bad("message is not modified")));
    }
    post.content = content;
    Ok(Ok(post.to_json()))
}

impl Post {
    pub fn to_json(&self) -> Value {
        let mut json = message(self.id, self.chat, self.topic, user(BOT, "Tea"));
        if self.content.photo.is_some() {
            json["photo"] = json!([{"file_id": "f", "file_unique_id": "u", "width": 90, "height": 90}]);
        }
        json[if self.content.photo.is_some() { "caption" } else { "text" }] = json!(self.content.text);
        json
    }
}

pub fn user(id: i64, name: &str) -> Value {
    json!({"id": id, "is_bot": id == BOT, "first_name": name})
}

pub fn chat(id: i64) -> Value {
    match id {
        0.. => json!({"id": id, "type": "private"}),
        -999_999_999_999..0 => json!({"id": id, "type": "group", "title": "Tea Room"}),
        _ => json!({"id": id, "type": "supergroup", "title": "Tea Room"}),
    }
}

/// A message with nothing in it yet.
pub fn message(id: i64, in_chat: i64, topic: Option<i64>, from: Value) -> Value {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs();
    let mut message = json!({"message_id": id, "date": now, "chat": chat(in_chat), "from": from});
    if let Some(topic) = topic {
        message["message_thread_id"] = json!(topic);
        message["is_topic_message"] = json!(true);
    }
    message
}
