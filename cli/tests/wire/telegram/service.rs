//! The stand-in's state, and the Bot API's methods.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    call::{Call, PlannedHold},
    content::{Content, list, require},
    objects::{BASIC_GROUPS, BOT, Post, user},
    profile_state::{LONG, Profile, SHORT},
};

const BATCH: usize = 100;
/// A poll that repeats an offset sooner than this gets one update.
const REPEATED_OFFSET: Duration = Duration::from_millis(500);
const TOAST: usize = 200;
/// Some of the reactions that Telegram allows.
const REACTIONS: [&str; 5] = ["👍", "👎", "🤔", "🎉", "🏆"];
/// Sends, edits and reactions are counted separately.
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

/// Refuses the calls that it picks. [`Call::method`] is in lower case.
pub type Rule = Box<dyn FnMut(&Call) -> Option<Refusal> + Send>;

#[derive(Default)]
pub struct Service {
    pub unconfirmed: Vec<Value>,
    /// The messages that have not been deleted, oldest first.
    pub posts: Vec<Post>,
    pub calls: Vec<Call>,
    /// Each press, and the text of its answer once it has one.
    pub presses: BTreeMap<String, Option<String>>,
    pub profile: Profile,
    /// The bot's reactions, by chat and message.
    pub reactions: HashMap<(i64, i64), String>,
    /// How many calls were refused for going over a group's limit.
    pub floods: usize,
    /// Requests that a correct bot never makes.
    pub violations: Vec<String>,
    /// How many polls repeated an offset too soon. A bot that restarts cannot always avoid it.
    pub early_polls: usize,

    /// Pairs of chat and account.
    pub admins: HashSet<(i64, i64)>,
    /// Pairs of chat and topic.
    pub topics: HashSet<(i64, i64)>,
    /// Pairs of chat and message, for the copies of a linked channel's posts.
    pub channel_posts: HashSet<(i64, i64)>,
    /// Pairs of chat and message, for the channel posts that have been deleted.
    pub deleted: HashSet<(i64, i64)>,
    /// Groups in which privacy mode gives a command without a bot's name to another bot.
    pub other_bot_posted_last: HashSet<i64>,
    /// Chats in which every request is refused.
    pub closed: HashMap<i64, Refusal>,
    pub photos_barred: bool,
    pub reactions_barred: bool,
    pub privacy_off: bool,
    pub groups_barred: bool,
    pub webhook: String,
    pub webhook_secret: Option<String>,
    /// Why the latest delivery to the webhook failed.
    pub webhook_error: Option<String>,
    /// Each entry refuses one call of a method.
    pub faults: Vec<(&'static str, Refusal)>,
    /// Each entry makes one call of a method hang, with no effect.
    pub hangs: Vec<&'static str>,
    /// Each entry lets one call of a method take effect, and then drops its socket.
    pub cuts: Vec<&'static str>,
    /// Each rule sees every call, until the test removes it.
    pub rules: Vec<Rule>,
    /// Each entry limits one poll's answer to that many updates.
    pub short_batches: Vec<usize>,
    /// Whether results have fields with values that the Bot API does not document.
    pub odd_results: bool,
    /// The latest update's id, minus 700,000.
    pub last_update: i64,
    /// The first message of each reply's chain, by chat and message.
    pub(super) chains: HashMap<(i64, i64), i64>,
    pub(super) holds: Vec<PlannedHold>,
    /// The last poll's offset, and when that poll began.
    last_poll: Option<(i64, Instant)>,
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

    /// Message ids are unique only within a chat. A basic group's have gaps, as other chats share their series.
    pub fn message_id(&mut self, chat: i64) -> i64 {
        let step = if BASIC_GROUPS.contains(&chat) { 10 } else { 1 };
        *self.last_message.entry(chat).and_modify(|id| *id += step).or_insert(2)
    }

    pub fn calls_to(&self, method: &str) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(move |call| call.method.eq_ignore_ascii_case(method))
    }

    /// Returns the most updates that this poll may get. Call it only once for each poll.
    pub(super) fn batch_limit(&mut self, poll: &Call) -> usize {
        let offset = poll.params["offset"].as_i64().unwrap_or(0);
        let last = self.last_poll.replace((offset, poll.at));
        if last.is_some_and(|(last, began)| last == offset && poll.at < began + REPEATED_OFFSET) {
            self.early_polls += 1;
            return 1;
        }
        self.short_batches.pop().unwrap_or(BATCH)
    }

    pub fn serve(&mut self, call: Call) -> Result<Value, Refusal> {
        let outcome = match self.planned_refusal(&call) {
            Some(refusal) => Err(refusal),
            None => self.dispatch(&call).unwrap_or_else(|violation| {
                self.violations.push(format!("{} {}: {violation}", call.method, call.params));
                Err(Refusal::bad(violation))
            }),
        };
        self.calls.push(call);
        outcome.map(|result| if self.odd_results { with_odd_fields(result) } else { result })
    }

    /// Returns a refusal that even a correct request can receive, if one applies.
    fn planned_refusal(&mut self, call: &Call) -> Option<Refusal> {
        if let Some(at) = self.faults.iter().position(|(method, _)| call.method.eq_ignore_ascii_case(method))
        {
            return Some(self.faults.remove(at).1);
        }
        if let Some(refusal) = self.rules.iter_mut().find_map(|rule| rule(call)) {
            return Some(refusal);
        }
        let chat = call.params["chat_id"].as_i64()?;
        if self.photos_barred && !call.files.is_empty() {
            return Some(Refusal::bad("not enough rights to send photos to the chat"));
        }
        if self.reactions_barred && call.method == "setmessagereaction" {
            return Some(Refusal::bad("REACTION_INVALID"));
        }
        if call.params["reply_parameters"]["message_id"]
            .as_i64()
            .is_some_and(|id| self.deleted.contains(&(chat, id)))
            && call.params["reply_parameters"]["allow_sending_without_reply"] != true
        {
            return Some(Refusal::bad("message to be replied not found"));
        }
        let kind = ["send", "edit", "setmessagereaction"]
            .into_iter()
            .find(|kind| chat < 0 && call.method.starts_with(kind));
        let recent = self.calls.iter().filter(|earlier| {
            kind.is_some_and(|kind| earlier.method.starts_with(kind))
                && earlier.params["chat_id"] == chat
                && earlier.at.elapsed() < Duration::from_secs(60)
        });
        let flood = (recent.count() >= GROUP_CALLS_PER_MINUTE).then(|| Refusal::flood(60));
        self.floods += usize::from(flood.is_some());
        self.closed.get(&chat).cloned().or(flood)
    }

    /// The outer error means that the bot broke a rule. The inner error can happen to any bot.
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
            "setmycommands" => self.profile.set_menu(params)?,
            "getmydescription" => self.profile.get_description(LONG, params)?,
            "getmyshortdescription" => self.profile.get_description(SHORT, params)?,
            "setmydescription" => self.profile.set_description(LONG, params)?,
            "setmyshortdescription" => self.profile.set_description(SHORT, params)?,
            "setmessagereaction" => self.react(chat?, params)?,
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

    fn react(&mut self, chat: i64, params: &Value) -> Result<Value, &'static str> {
        let is_known = |id: &i64| self.last_message.get(&chat).is_some_and(|last| id <= last);
        let id = params["message_id"].as_i64().filter(is_known).ok_or("message to react not found")?;
        let [reaction] = list(&params["reaction"]) else { return Err("a bot sets one reaction") };
        let emoji = reaction["emoji"].as_str().unwrap_or_default();
        require(reaction["type"] == "emoji" && REACTIONS.contains(&emoji), "REACTION_INVALID")?;
        self.reactions.insert((chat, id), emoji.to_owned());
        Ok(json!(true))
    }

    fn send(&mut self, chat: i64, call: &Call) -> Result<Value, &'static str> {
        let (thread, reply) = (&call.params["message_thread_id"], &call.params["reply_parameters"]);
        let topic = thread.as_i64().filter(|&topic| self.topics.contains(&(chat, topic)));
        require(thread.is_null() || topic.is_some(), "message thread not found")?;
        let (reply_to, is_channel_post) =
            (reply["message_id"].as_i64(), |id: &i64| self.channel_posts.contains(&(chat, *id)));
        // Imitate players who delete each of their messages at once.
        require(
            reply.is_null()
                || reply["allow_sending_without_reply"] == true
                || reply_to.as_ref().is_some_and(is_channel_post),
            "message to be replied not found",
        )?;
        let reply_to = reply_to.filter(|id| !self.deleted.contains(&(chat, *id)));
        let chain = reply_to.filter(|_| chat < BASIC_GROUPS.start && topic.is_none());
        let chain = chain.map(|parent| self.chains.get(&(chat, parent)).copied().unwrap_or(parent));
        let (topic, silent) =
            (topic.or(chain.filter(is_channel_post)), call.params["disable_notification"] == true);
        let post = Post {
            id: self.message_id(chat),
            chat,
            topic,
            chain,
            reply_to,
            silent,
            content: Content::read(call)?,
        };
        self.chains.extend(chain.map(|first| ((chat, post.id), first)));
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

/// Puts an undocumented value in one unused field of `Message`, `ChatMember` and `getMe`'s `User`.
fn with_odd_fields(mut result: Value) -> Value {
    if let Value::Array(items) = result {
        return items.into_iter().map(with_odd_fields).collect();
    }
    for field in ["date", "is_anonymous", "supports_inline_queries"] {
        if let Some(value) = result.get_mut(field) {
            *value = json!("odd");
        }
    }
    result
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
