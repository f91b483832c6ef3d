//! Runs Teahouse games on Telegram.
//!
//! Add [`Telegram`] to an app, and it runs whenever the config's `[telegram]` table has a token. It
//! long-polls, which needs no open port, or takes updates by webhook, which several nodes can share. Either
//! way it confirms an update only once the framework has settled it.

mod api;
mod diagnosis;
mod failure;
mod limits;
mod memo;
mod outgoing;
mod poll;
mod settings;
mod toast;
mod update;
mod webhook;

use std::sync::Arc;

pub use settings::Settings;
use teahouse::{
    Error, Lang, Load,
    adapter::{Abilities, Adapter, Chat, Configured, Failure, Hearing, Host, Message, MessageId, http},
    async_trait,
    command::Listing,
};
use tokio::sync::Mutex;

use crate::{api::Api, poll::Poller, settings::Intake};

/// The Telegram adapter: private chats, groups and forum topics, with pictures edited in place.
pub struct Telegram {
    api: Arc<Api>,
    intake: Intake,
    /// Outlives a connection, so that reconnecting submits nothing twice.
    poller: Mutex<Poller>,
}

impl Configured for Telegram {
    const SECTION: &'static str = "telegram";
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let intake = settings.intake()?;
        Ok(settings.api(cx)?.map(|api| Self { api: Arc::new(api), intake, poller: Mutex::default() }))
    }
}

#[async_trait]
impl Adapter for Telegram {
    fn platform(&self) -> &'static str {
        "telegram"
    }

    fn abilities(&self) -> Abilities {
        let mut abilities = Abilities::default();
        abilities.pictures = true;
        abilities.text_limit = limits::TEXT;
        abilities.caption_limit = limits::CAPTION;
        abilities.columns = limits::BUTTONS_PER_ROW;
        abilities.rows = limits::BUTTONS / limits::BUTTONS_PER_ROW;
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        if let Intake::Polling { remove_webhook: true } = self.intake {
            // Signing in first makes a refused token final.
            self.api.sign_in().await?;
            self.api.delete_webhook().await?;
        }
        let Err(failure) = match &self.intake {
            Intake::Polling { .. } => self.poller.lock().await.run(&self.api, &host).await,
            Intake::Webhook(webhook) => webhook.run(&self.api, &host).await,
        };
        Err(failure)
    }

    async fn answer_http(&self, request: &http::Request<Vec<u8>>) -> Option<http::Response<Vec<u8>>> {
        match &self.intake {
            Intake::Polling { .. } => None,
            Intake::Webhook(webhook) => webhook.answer(&self.api, request).await,
        }
    }

    async fn publish(&self, commands: &[Listing]) -> Result<(), Failure> {
        // A menu's language has two letters, so both Chinese scripts share one.
        self.api.set_menu(None, outgoing::menu(commands, Lang::En)).await?;
        self.api.set_menu(Some("zh"), outgoing::menu(commands, Lang::ZhCn)).await
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        self.api.send(chat, message).await
    }

    async fn edit(&self, chat: &Chat, id: &MessageId, message: &Message) -> Result<(), Failure> {
        self.api.edit(chat, id, message).await
    }

    async fn delete(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        self.api.delete(chat, id).await
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        self.api.is_admin(chat, account).await
    }

    fn deep_link(&self, payload: &str) -> Option<String> {
        let me = self.api.username();
        (!me.is_empty()).then(|| format!("https://t.me/{me}?start={payload}"))
    }

    async fn hearing(&self, chat: &Chat) -> Hearing {
        if self.api.hears_everything(chat).await { Hearing::Everything } else { Hearing::Replies }
    }

    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        diagnosis::report(&self.api, &self.intake).await
    }

    fn hearing_advice(&self, lang: Lang) -> Option<String> {
        let advice = match lang {
            Lang::ZhCn => {
                "我在本群只能看到命令和对我的回复。把我设为管理员（不需要任何权限），大家就能直接发答案了。"
            }
            Lang::ZhTw => {
                "我在本群組只能看到指令和對我的回覆。把我設為管理員（不需要任何權限），大家就能直接傳答案了。"
            }
            _ => {
                "In this group I only see commands and replies to me. Make me an admin (I need no \
                 permissions), and everyone can simply type their answers."
            }
        };
        Some(advice.to_owned())
    }
}
