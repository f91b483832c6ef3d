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
use serde::{Deserialize, Serialize};
use serde_json::Value;
use teahouse::{
    Secret,
    adapter::{Chat, Failure, Message, MessageId},
};
use teloxide::{
    ApiError, Bot, RequestError,
    payloads::{GetUpdates, GetWebhookInfo, SetWebhook},
    prelude::Requester,
    requests::{JsonRequest, Payload},
    types::{
        self, AllowedUpdate, BotCommand, CallbackQueryId, ChatId, InputMedia, InputMediaPhoto, Me,
        ReplyParameters, ThreadId, UserId,
    },
};
use tokio::time::timeout;

use crate::{
    failure,
    memo::Memo,
    outgoing::{self, Body, NO_PREVIEW},
};

/// How long a board waits to learn whether the bot is an admin.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(2);
/// How long an answer is remembered. Updates report changes, so this only covers missed ones.
const KNOWN_FOR: Duration = Duration::from_secs(3600);
/// How long a failed look-up counts as a no.
const GUESSED_FOR: Duration = Duration::from_secs(60);
/// Always sent. Left out, the list would stay as the token's last user set it.
const KINDS: [AllowedUpdate; 3] =
    [AllowedUpdate::Message, AllowedUpdate::CallbackQuery, AllowedUpdate::MyChatMember];

/// The bot's own account.
pub struct Account {
    pub id: u64,
    pub username: String,
}

/// The Bot API, and what has been learnt from it.
pub struct Api {
    bot: Bot,
    secret: Secret,
    proxied: bool,
    account: OnceLock<Account>,
    privacy_off: AtomicBool,
    admin_in: Memo<i64>,
    /// By chat and message.
    is_photo: Memo<(i64, i32)>,
}

/// `getUpdates` with its result left as JSON, so that one odd update cannot spoil the batch.
#[derive(Serialize)]
struct RawUpdates(GetUpdates);

impl Payload for RawUpdates {
    type Output = Vec<Value>;
    const NAME: &'static str = GetUpdates::NAME;
}

/// `getWebhookInfo`, read no further than needed: teloxide fails on kinds of update newer than itself.
#[derive(Serialize)]
struct WebhookQuery(GetWebhookInfo);

/// The webhook as Telegram has it.
#[derive(Deserialize)]
pub struct WebhookInfo {
    /// Empty if there is none.
    pub url: String,
    #[serde(default)]
    pub pending_update_count: u64,
    pub last_error_date: Option<u64>,
    pub last_error_message: Option<String>,
}

impl Payload for WebhookQuery {
    type Output = WebhookInfo;
    const NAME: &'static str = GetWebhookInfo::NAME;
}

impl Api {
    pub fn new(bot: Bot, secret: Secret, proxied: bool) -> Self {
        let (account, privacy_off) = Default::default();
        Self { bot, secret, proxied, account, privacy_off, admin_in: Memo::new(), is_photo: Memo::new() }
    }

    /// Only here is a refused token final. Elsewhere it is transient: boards stay owed for the next
    /// token, and a poll that fails comes back here.
    pub async fn me(&self) -> Result<Me, Failure> {
        self.bot.get_me().await.map_err(|error| match error {
            RequestError::Api(ApiError::InvalidToken) => Failure::Rejected(
                "Telegram refused the token; set telegram.token to the one that @BotFather shows".into(),
            ),
            other => self.failure(&other),
        })
    }

    pub async fn sign_in(&self) -> Result<&Account, Failure> {
        let me = self.me().await?;
        self.privacy_off.store(me.can_read_all_group_messages, Relaxed);
        let account = Account { id: me.user.id.0, username: me.user.username.unwrap_or_default() };
        Ok(self.account.get_or_init(|| account))
    }

    pub async fn webhook(&self) -> Result<WebhookInfo, Failure> {
        let webhook = JsonRequest::new(self.bot.clone(), WebhookQuery(GetWebhookInfo::new())).await;
        let mut webhook = webhook.map_err(|error| self.failure(&error))?;
        webhook.last_error_message = webhook.last_error_message.map(|text| self.secret.redact(text));
        Ok(webhook)
    }

    /// Keeps the updates that are waiting.
    pub async fn set_webhook(&self, url: &Url, secret: &Secret) -> Result<(), Failure> {
        let mut hook = SetWebhook::new(url.clone());
        (hook.secret_token, hook.allowed_updates) = (Some(secret.expose().into()), Some(KINDS.into()));
        self.done(JsonRequest::new(self.bot.clone(), hook).await).map_err(|failure| match failure {
            Failure::Rejected(why) => {
                Failure::Rejected(format!("{}; check telegram.webhook_url", secret.redact(why)))
            }
            Failure::Transient(why) => Failure::Transient(secret.redact(why)),
            other => other,
        })
    }

    /// Keeps the updates that are waiting.
    pub async fn delete_webhook(&self) -> Result<(), Failure> {
        self.done(self.bot.delete_webhook().await)
    }

    /// Confirms every update before `offset`, and waits up to `seconds` for there to be any left.
    pub async fn updates(&self, offset: Option<i32>, seconds: u32) -> Result<Vec<Value>, Failure> {
        let poll =
            GetUpdates { offset, limit: None, timeout: Some(seconds), allowed_updates: Some(KINDS.into()) };
        JsonRequest::new(self.bot.clone(), RawUpdates(poll)).await.map_err(|error| self.failure(&error))
    }

    pub async fn set_menu(&self, language: Option<&str>, menu: Vec<BotCommand>) -> Result<(), Failure> {
        let mut request = self.bot.set_my_commands(menu);
        request.language_code = language.map(str::to_owned);
        self.done(request.await)
    }

    pub async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        let to = ChatId(number(&chat.id)?);
        let topic = chat.topic.as_deref().map(number).transpose()?.map(|id| ThreadId(types::MessageId(id)));
        let reply = message.reply_to.as_ref().and_then(|id| id.as_str().parse().ok());
        let reply = reply.map(|id| ReplyParameters::new(types::MessageId(id)).allow_sending_without_reply());
        let markup = outgoing::markup(chat, message);
        let Body { text, entities } = Body::new(chat, message, self.username());
        let sent = if let Some(picture) = &message.picture {
            let mut request = self.bot.send_photo(to, outgoing::upload(picture));
            (request.caption, request.caption_entities) = (Some(text), entities);
            (request.message_thread_id, request.reply_parameters, request.reply_markup) =
                (topic, reply, markup);
            request.await
        } else {
            let mut request = self.bot.send_message(to, text);
            (request.entities, request.link_preview_options) = (entities, Some(NO_PREVIEW));
            (request.message_thread_id, request.reply_parameters, request.reply_markup) =
                (topic, reply, markup);
            request.await
        };
        let id = sent.map_err(|error| self.failure(&error))?.id.0;
        self.note_photo(to.0, id, message.picture.is_some());
        Ok(MessageId::new(id))
    }

    /// An edit erases whatever it leaves out, so each one carries the whole message.
    pub async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        let (to, id) = (ChatId(number(&chat.id)?), types::MessageId(number(id.as_str())?));
        let keyboard = outgoing::keyboard(&message.rows);
        let Body { text, entities } = Body::new(chat, message, self.username());
        let edited = if let Some(picture) = &message.picture {
            let mut photo = InputMediaPhoto::new(outgoing::upload(picture));
            (photo.caption, photo.caption_entities) = (Some(text), entities);
            let mut request = self.bot.edit_message_media(to, id, InputMedia::Photo(photo));
            request.reply_markup = keyboard;
            request.await
        } else if self.is_photo.get(&(to.0, id.0)) == Some(true) {
            // Text can become a photo, but not the reverse. Asking anyway would count towards a flood limit.
            return Err(Failure::MessageGone);
        } else {
            let mut request = self.bot.edit_message_text(to, id, text);
            (request.entities, request.link_preview_options) = (entities, Some(NO_PREVIEW));
            request.reply_markup = keyboard;
            request.await
        };
        self.done(edited).inspect(|()| self.note_photo(to.0, id.0, message.picture.is_some()))
    }

    pub async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        let (to, id) = (ChatId(number(&chat.id)?), types::MessageId(number(id.as_str())?));
        self.done(self.bot.delete_message(to, id).await)
    }

    /// Stops a pressed button's spinner, with a toast if there is `text`.
    pub async fn answer(&self, press: String, text: Option<String>) -> Result<(), Failure> {
        let mut request = self.bot.answer_callback_query(CallbackQueryId(press));
        request.text = text;
        self.done(request.await)
    }

    /// Asks for the whole list: looking up one member is only sure to work for a bot that is an admin.
    pub async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        let admins = self.bot.get_chat_administrators(ChatId(number(&chat.id)?)).await;
        let admins = admins.map_err(|error| self.failure(&error))?;
        Ok(admins.iter().any(|admin| account.parse() == Ok(admin.user.id.0)))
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
        let member = timeout(LOOKUP_TIMEOUT, self.bot.get_chat_member(ChatId(chat), UserId(me.id))).await;
        // An update that arrived meanwhile is newer than this answer.
        self.admin_in.get(&chat).unwrap_or_else(|| {
            let (admin, life) = match member {
                Ok(Ok(member)) => (member.is_privileged(), KNOWN_FOR),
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

    fn failure(&self, error: &RequestError) -> Failure {
        failure::classify(error, &self.secret, self.proxied)
    }

    fn done<T>(&self, outcome: Result<T, RequestError>) -> Result<(), Failure> {
        match outcome {
            Err(error) if !failure::is_needless(&error) => Err(self.failure(&error)),
            _ => Ok(()),
        }
    }
}

fn number<T: FromStr>(id: &str) -> Result<T, Failure> {
    id.parse().map_err(|_| Failure::Rejected(format!("{id:?} is not a Telegram id")))
}
