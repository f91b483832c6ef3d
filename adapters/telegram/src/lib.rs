//! Runs Teahouse games on Telegram.
//!
//! Add [`Telegram`] to an app, and it runs whenever the config's `[telegram]` table has a token. It
//! long-polls, which needs no open port, or takes updates by webhook, which several nodes can share. Either
//! way it confirms an update only once the framework has settled it, or a copy of it is in the store.

mod api;
mod backlog;
mod client;
mod clock;
mod comments;
mod diagnosis;
mod failure;
mod json;
mod limits;
mod menu;
mod outgoing;
mod parsed_update;
mod place;
mod poll;
mod profile;
mod recent;
mod settings;
mod toast;
mod ttl_cache;
mod update;
mod webhook;

use std::sync::Arc;

pub use settings::Settings;
use teahouse::{
    Error, Lang, Load,
    adapter::{
        Abilities, Adapter, Chat, Configured, Failure, Hearing, Host, Limit, Message, MessageId, http,
    },
    async_trait,
    command::{Description, Listing},
};
use tokio::sync::Mutex;

use crate::{api::Api, poll::Poller, profile::Profile, settings::UpdateSource};

/// The Telegram adapter: private chats, groups, forum topics and comment threads, with pictures edited in place.
pub struct Telegram {
    api: Arc<Api>,
    source: UpdateSource,
    poller: Mutex<Poller>,
    profile: Profile,
    group_limit: Option<Limit>,
}

impl Configured for Telegram {
    const SECTION: &'static str = "telegram";
    const HAS_NUMERIC_IDS: bool = true;
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let (source, group_limit) = (settings.update_source()?, settings.group_limit());
        let (poller, profile) = Default::default();
        Ok(settings.api(cx)?.map(|api| Self { api: Arc::new(api), source, poller, profile, group_limit }))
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
        abilities.group_sends = self.group_limit;
        abilities.group_edits = self.group_limit;
        abilities.group_reactions = self.group_limit;
        abilities
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        let Self { api, source, profile, .. } = self;
        if matches!(source, UpdateSource::Webhook(_)) {
            webhook::require_port(&host)?;
        }
        // Signing in first makes a refused token final.
        let me = api.sign_in().await?;
        if let UpdateSource::Polling { remove_webhook: true } = source {
            api.delete_webhook().await?;
        }
        // If this future is dropped, another node may poll next, and what the poller knows would be out of date.
        let mut poller = std::mem::take(&mut *self.poller.lock().await);
        if !poller.backlog.is_loaded() {
            api.comments.load(&host).await?;
        }
        let receive = async {
            match source {
                UpdateSource::Polling { .. } => poller.run(api, &host, me).await,
                UpdateSource::Webhook(webhook) => webhook.run(api, &host, me, &mut poller.backlog).await,
            }
        };
        let Err(failure) = tokio::select! {
            failed = receive => failed,
            never = api.comments.keep_saved(&host) => match never {},
            never = profile.keep_set(&api.client, &host, me.id) => match never {},
        };
        *self.poller.lock().await = poller;
        Err(failure)
    }

    fn is_exclusive(&self) -> bool {
        matches!(self.source, UpdateSource::Polling { .. })
    }

    async fn answer_http(&self, request: &http::Request<Vec<u8>>) -> Option<http::Response<Vec<u8>>> {
        match &self.source {
            UpdateSource::Polling { .. } => None,
            UpdateSource::Webhook(webhook) => webhook.answer(&self.api, request).await,
        }
    }

    async fn publish(&self, commands: &[Listing]) -> Result<(), Failure> {
        for request in menu::requests(commands) {
            self.api.set_menu(request).await?;
        }
        Ok(())
    }

    async fn describe(&self, description: &Description) -> Result<(), Failure> {
        self.profile.request(description);
        Ok(())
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

    async fn react(&self, chat: &Chat, id: &MessageId) -> Result<(), Failure> {
        self.api.react(chat, id).await
    }

    fn messages_after(&self, chat: &Chat, id: &MessageId) -> Option<usize> {
        self.api.messages_after(chat, id)
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        self.api.is_admin(chat, account).await
    }

    fn deep_link(&self, payload: &str) -> Option<String> {
        let me = self.api.username();
        (!me.is_empty()).then(|| format!("https://t.me/{me}?start={payload}"))
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        // The chat has the account's id. Someone who writes as a group or a channel has a negative one.
        account.parse::<u64>().map(Chat::private).map_err(|_| Failure::ChatGone)
    }

    async fn hearing(&self, chat: &Chat) -> Hearing {
        if self.api.hears_everything(chat).await { Hearing::Everything } else { Hearing::Replies }
    }

    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        diagnosis::report(&self.api, &self.source).await
    }

    fn hearing_advice(&self, lang: Lang) -> Option<String> {
        let advice = match lang {
            Lang::ZhCn => {
                "我在本群只能看到指令和对我的回复。把我设为管理员（不需要任何权限），大家就能直接发答案了。"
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

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_a_real_account_has_a_private_chat() {
        let settings = serde_json::from_str(r#"{"token": "1:a", "api_url": "http://127.0.0.1:1"}"#).unwrap();
        let telegram = Telegram::new(settings, &Load::new(".")).unwrap().unwrap();
        assert_eq!(telegram.private_chat("5000000001").await, Ok(Chat::private("5000000001")));
        assert_eq!(telegram.private_chat("-1002000000001").await, Err(Failure::ChatGone));
    }
}
