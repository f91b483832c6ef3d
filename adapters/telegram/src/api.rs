//! The requests that the adapter makes, each of them once.

use std::{
    str::FromStr,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use reqwest::Url;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, value::RawValue};
use teahouse::{
    Secret,
    adapter::{Chat, Failure, Message, MessageId},
};
use teloxide::{
    payloads::{
        AnswerCallbackQuery, DeleteMessage, DeleteWebhook, EditMessageMedia, EditMessageText,
        GetChatAdministrators, GetChatMember, GetMe, GetUpdates, GetWebhookInfo, SendMessage, SendPhoto,
        SetMessageReaction, SetMyCommands, SetWebhook,
    },
    types::{
        self, AllowedUpdate, CallbackQueryId, ChatId, InputMedia, InputMediaPhoto, ReactionType,
        ReplyParameters, ThreadId, UserId,
    },
};
use tokio::time::timeout;

use crate::{
    client::{Client, attached_picture},
    comments::CommentThreads,
    failure::{CallError, Refusal},
    json::lenient,
    limits,
    outgoing::{self, Body, NO_PREVIEW, WithMarkup},
    place::Place,
    recent::RecentMessages,
    ttl_cache::TtlCache,
};

/// How long a board waits to learn whether the bot is an admin.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);
/// How long an answer is remembered. Updates report changes, so this only covers missed ones.
const KNOWN_FOR: Duration = Duration::from_secs(3600);
/// How long a failed look-up counts as a no.
const GUESSED_FOR: Duration = Duration::from_secs(60);
/// The reaction to a message that was not played. Telegram allows only a fixed list.
const NOT_PLAYED: &str = "🤔";
/// Always sent. Left out, the list would stay as the token's last user set it.
const KINDS: [AllowedUpdate; 3] =
    [AllowedUpdate::Message, AllowedUpdate::CallbackQuery, AllowedUpdate::MyChatMember];

/// The bot's own account.
#[derive(Deserialize)]
pub struct Account {
    pub id: u64,
    pub username: String,
    #[serde(default, deserialize_with = "lenient")]
    pub first_name: String,
    #[serde(default, deserialize_with = "lenient")]
    pub can_join_groups: bool,
    #[serde(default, deserialize_with = "lenient")]
    pub can_read_all_group_messages: bool,
}

/// The webhook as Telegram has it.
#[derive(Deserialize)]
pub struct WebhookInfo {
    /// Empty if there is none.
    pub url: String,
    #[serde(default, deserialize_with = "lenient")]
    pub pending_update_count: u64,
    #[serde(default, deserialize_with = "lenient")]
    pub last_error_date: Option<u64>,
    #[serde(default, deserialize_with = "lenient")]
    pub last_error_message: Option<String>,
}

#[derive(Deserialize)]
struct Sent {
    message_id: i32,
}

#[derive(Deserialize)]
struct Admin {
    user: User,
}

#[derive(Deserialize)]
struct User {
    id: u64,
}

/// The Bot API, and what has been learnt from it.
pub struct Api {
    pub client: Client,
    pub comments: CommentThreads,
    pub recent: RecentMessages,
    account: OnceLock<Account>,
    privacy_off: AtomicBool,
    admin_in: TtlCache<i64>,
    /// By chat and message.
    is_photo: TtlCache<(i64, i32)>,
}

impl Api {
    pub fn new(client: Client) -> Self {
        let (account, privacy_off) = Default::default();
        let (comments, recent) = (CommentThreads::new(), RecentMessages::new());
        Self {
            client,
            comments,
            recent,
            account,
            privacy_off,
            admin_in: TtlCache::new(),
            is_photo: TtlCache::new(),
        }
    }

    /// Only here is a refused token final. Elsewhere it is transient: boards stay pending for the next
    /// token, and a poll that fails comes back here.
    pub async fn me(&self) -> Result<Account, Failure> {
        self.client.call(GetMe::new()).await.map_err(|error| match error {
            CallError::Refused(Refusal { code: 401 | 404, .. }) => Failure::Rejected(
                "Telegram refused the token; set telegram.token to the one that @BotFather shows".into(),
            ),
            other => other.into_temporary(),
        })
    }

    pub async fn sign_in(&self) -> Result<&Account, Failure> {
        let me = self.me().await?;
        self.privacy_off.store(me.can_read_all_group_messages, Relaxed);
        Ok(self.account.get_or_init(|| me))
    }

    pub async fn webhook(&self) -> Result<WebhookInfo, Failure> {
        let mut webhook: WebhookInfo =
            self.client.call(GetWebhookInfo::new()).await.map_err(CallError::into_temporary)?;
        webhook.last_error_message = webhook.last_error_message.map(|text| self.client.secret.redact(text));
        Ok(webhook)
    }

    /// Keeps the updates that are waiting. A 400 is not final: it also comes when Telegram fails to resolve
    /// the host.
    pub async fn set_webhook(&self, url: &Url, secret: &Secret) -> Result<(), Failure> {
        let mut hook = SetWebhook::new(url.clone());
        (hook.secret_token, hook.allowed_updates) = (Some(secret.expose().into()), Some(KINDS.into()));
        let Err(error) = self.client.call::<_, IgnoredAny>(hook).await else { return Ok(()) };
        let is_bad_url = matches!(error, CallError::Refused(Refusal { code: 400, .. }));
        let advice = if is_bad_url { "; check telegram.webhook_url" } else { "" };
        Err(match error.into_temporary() {
            Failure::Transient(why) => Failure::Transient(secret.redact(why) + advice),
            other => other,
        })
    }

    /// Keeps the updates that are waiting.
    pub async fn delete_webhook(&self) -> Result<(), Failure> {
        self.client.call(DeleteWebhook::new()).await.map(|IgnoredAny| ()).map_err(CallError::into_temporary)
    }

    /// Confirms every update before `offset`, and waits up to `seconds` for there to be any left. They stay
    /// as JSON, so that one odd update cannot spoil the batch.
    pub async fn updates(&self, offset: Option<i32>, seconds: u32) -> Result<Vec<Box<RawValue>>, Failure> {
        let poll =
            GetUpdates { offset, limit: None, timeout: Some(seconds), allowed_updates: Some(KINDS.into()) };
        self.client.call(poll).await.map_err(CallError::into_temporary)
    }

    pub async fn set_menu(&self, request: SetMyCommands) -> Result<(), Failure> {
        done(self.client.call(request).await)
    }

    pub async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        let (to, place) = (ChatId(number(&chat.id)?), Place::of(chat)?);
        let reply = message.reply_to.as_ref().and_then(|id| id.as_str().parse().ok());
        let reply = reply.map(|id| ReplyParameters::new(types::MessageId(id)).allow_sending_without_reply());
        let (topic, reply) = match place {
            Place::Main => (None, reply),
            Place::Topic(id) => (Some(ThreadId(types::MessageId(id))), reply),
            // Only a reply puts a message among the comments. Once the post is deleted, the send must fail.
            Place::Comments(post) => {
                self.comments.note_written_in((to.0, post));
                (None, reply.or(Some(ReplyParameters::new(types::MessageId(post)))))
            }
        };
        let (reply_markup, silent) = (outgoing::markup(chat, message), message.silent.then_some(true));
        let Body { text, entities } = Body::new(chat, message, self.username());
        let sent: Result<Sent, _> = if let Some(picture) = &message.picture {
            let mut request = SendPhoto::new(to, attached_picture());
            (request.caption, request.caption_entities) = (Some(text), entities);
            (request.message_thread_id, request.reply_parameters, request.disable_notification) =
                (topic, reply, silent);
            self.client.upload(WithMarkup { request, reply_markup }, &picture.png).await
        } else {
            let mut request = SendMessage::new(to, text);
            (request.entities, request.link_preview_options) = (entities, Some(NO_PREVIEW));
            (request.message_thread_id, request.reply_parameters, request.disable_notification) =
                (topic, reply, silent);
            self.client.call(WithMarkup { request, reply_markup }).await
        };
        let id = sent.map_err(CallError::into_failure)?.message_id;
        self.note_photo(to.0, id, message.picture.is_some());
        self.recent.note(to.0, id, Some(place));
        Ok(MessageId::new(id))
    }

    /// An edit erases whatever it leaves out, so each one carries the whole message.
    pub async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        let (to, id) = (ChatId(number(&chat.id)?), types::MessageId(number(id.as_str())?));
        let reply_markup = outgoing::keyboard(&message.rows);
        let Body { text, entities } = Body::new(chat, message, self.username());
        let edited = if let Some(picture) = &message.picture {
            let mut photo = InputMediaPhoto::new(attached_picture());
            (photo.caption, photo.caption_entities) = (Some(text), entities);
            let request = EditMessageMedia::new(to, id, InputMedia::Photo(photo));
            self.client.upload(WithMarkup { request, reply_markup }, &picture.png).await
        } else if self.is_photo.get(&(to.0, id.0)) == Some(true) {
            // Text can become a photo, but not the reverse. Asking anyway would count towards a flood limit.
            return Err(Failure::MessageGone);
        } else {
            let mut request = EditMessageText::new(to, id, text);
            (request.entities, request.link_preview_options) = (entities, Some(NO_PREVIEW));
            self.client.call(WithMarkup { request, reply_markup }).await
        };
        done(edited).inspect(|()| self.note_photo(to.0, id.0, message.picture.is_some()))
    }

    pub async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        let (to, id) = (ChatId(number(&chat.id)?), types::MessageId(number(id.as_str())?));
        done(self.client.call(DeleteMessage::new(to, id)).await)
            .inspect(|()| self.recent.note(to.0, id.0, None))
    }

    pub async fn react(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        let (to, id) = (ChatId(number(&chat.id)?), types::MessageId(number(id.as_str())?));
        let mut request = SetMessageReaction::new(to, id);
        request.reaction = Some(vec![ReactionType::Emoji { emoji: NOT_PLAYED.into() }]);
        done(self.client.call(request).await).map_err(|failure| match failure {
            // The bot may still be allowed to write there.
            Failure::ChatGone => Failure::Rejected("the bot may not react in this group".into()),
            other => other,
        })
    }

    pub fn messages_after(&self, chat: &Chat, id: &MessageId) -> Option<usize> {
        let (place, chat) = (Place::of(chat).ok()?, chat.id.parse().ok()?);
        let hears_everything = self.privacy_off.load(Relaxed) || self.admin_in.get(&chat) == Some(true);
        self.recent.after(chat, place, id.as_str().parse().ok()?, hears_everything)
    }

    /// Stops a pressed button's spinner, with a toast or an alert if there is a `message`.
    pub async fn answer(&self, press: String, message: Option<&Message>) -> Result<(), Failure> {
        let mut request = AnswerCallbackQuery::new(CallbackQueryId(press));
        request.text = message.map(|it| it.text.clone().truncated(limits::TOAST).to_string());
        request.show_alert = message.is_some_and(|it| it.alert).then_some(true);
        done(self.client.call(request).await)
    }

    /// Asks for the whole list: looking up one member is only sure to work for a bot that is an admin.
    pub async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        let request = GetChatAdministrators::new(ChatId(number(&chat.id)?));
        let admins: Vec<Box<RawValue>> = self.client.call(request).await.map_err(CallError::into_failure)?;
        let mut admins = admins.iter().filter_map(|admin| serde_json::from_str::<Admin>(admin.get()).ok());
        Ok(admins.any(|admin| account.parse() == Ok(admin.user.id)))
    }

    /// In doubt, no: a board then advertises only the routes that work everywhere.
    pub async fn hears_everything(&self, chat: &Chat) -> bool {
        if chat.private || self.privacy_off.load(Relaxed) {
            return true;
        }
        let (Ok(chat), Some(me)) = (chat.id.parse(), self.account.get()) else { return false };
        if let Some(admin) = self.admin_in.get(&chat) {
            return admin;
        }
        let request = self.client.call::<_, Value>(GetChatMember::new(ChatId(chat), UserId(me.id)));
        let member = timeout(LOOKUP_TIMEOUT, request).await;
        // An update that arrived meanwhile is newer than this answer.
        self.admin_in.get(&chat).unwrap_or_else(|| {
            let (admin, life) = match member {
                Ok(Ok(member)) => (member["status"] == "administrator", KNOWN_FOR),
                _ => (false, GUESSED_FOR),
            };
            self.admin_in.put(chat, admin, life);
            admin
        })
    }

    /// Remembers whether the bot is an admin of a chat.
    pub fn note_admin(&self, chat: i64, admin: bool) {
        self.admin_in.put(chat, admin, KNOWN_FOR);
    }

    /// Remembers that a message is a photo, which it then is for good.
    pub fn note_photo(&self, chat: i64, message: i32, photo: bool) {
        if photo {
            self.is_photo.put((chat, message), true, KNOWN_FOR);
        }
    }

    /// Empty until the bot has signed in.
    pub fn username(&self) -> &str {
        self.account.get().map_or("", |me| &me.username)
    }
}

/// The outcome of a call whose result is not used.
fn done(outcome: Result<IgnoredAny, CallError>) -> Result<(), Failure> {
    match outcome {
        Err(error) if !error.is_harmless() => Err(error.into_failure()),
        _ => Ok(()),
    }
}

fn number<T: FromStr>(id: &str) -> Result<T, Failure> {
    id.parse().map_err(|_| Failure::Rejected(format!("{id:?} is not a Telegram id")))
}
