//! Runs Teahouse games on QQ, through a OneBot v11 client such as NapCat or LLOneBot.
//!
//! Add [`OneBot`] to an app, and give it a token under `[onebot]` in the config. It waits for the client at
//! `/onebot/v11/ws` on the bot's HTTP port, or connects to the client if `url` is set.

mod actions;
mod connector;
mod contacts;
mod content;
mod diagnosis;
mod event;
mod frames;
mod json;
mod listener;
mod outgoing;
mod retries;
mod session;
mod settings;

pub use settings::Settings;
use teahouse::{
    Error, Load,
    adapter::{Abilities, Adapter, Chat, Configured, Failure, Host, Message, MessageId, Socket, http},
    async_trait,
};

use crate::{actions::ActionError, session::Shared, settings::Direction};

/// The QQ adapter: groups, private chats and temporary chats, with pictures but without buttons or edits.
pub struct OneBot {
    direction: Direction,
    abilities: Abilities,
    shared: Shared,
}

impl Configured for OneBot {
    const SECTION: &'static str = "onebot";
    const HAS_NUMERIC_IDS: bool = true;
    const PLATFORM: &'static str = "qq";
    type Settings = Settings;

    fn new(settings: Settings, cx: &Load) -> Result<Option<Self>, Error> {
        let abilities = settings.abilities();
        let shared = Shared { accepts_friends: settings.accept_friends, ..Shared::default() };
        Ok(settings.direction(cx)?.map(|direction| Self { direction, abilities, shared }))
    }
}

#[async_trait]
impl Adapter for OneBot {
    fn platform(&self) -> &'static str {
        Self::PLATFORM
    }

    fn abilities(&self) -> Abilities {
        self.abilities.clone()
    }

    async fn run(&self, host: Host) -> Result<(), Failure> {
        Err(match &self.direction {
            Direction::Listen(listener) => listener.run(&host, &self.shared).await,
            Direction::Connect(connector) => session::run(connector.open().await?, &host, &self.shared).await,
        })
    }

    fn is_exclusive(&self) -> bool {
        true
    }

    async fn send(&self, chat: &Chat, message: &Message) -> Result<MessageId, Failure> {
        let Shared { actions, retries, .. } = &self.shared;
        let (action, params) = outgoing::action(chat, parse_id(&chat.id)?, message);
        retries.check(chat)?;
        let sent = actions.call(action, params).await;
        let sent = sent.map_err(|error| retries.failed(chat, message.picture.is_some(), error))?;
        retries.forget(chat);
        // A client may take a message without saying which id it has.
        Ok(json::integer(&sent["message_id"])
            .map_or_else(|| MessageId::new(format!("sent-{}", message.delivery_id)), MessageId::new))
    }

    async fn delete(&self, _: &Chat, id: &MessageId) -> Result<(), Failure> {
        let Ok(id) = id.as_str().parse::<i64>() else { return Ok(()) };
        match self.shared.actions.call("delete_msg", serde_json::json!({ "message_id": id })).await {
            Err(error @ ActionError::Offline) => Err(error.into()),
            // The usual cause is that the message is too old to recall, so it is not tried again.
            Err(_) => Err(Failure::MessageGone),
            Ok(_) => Ok(()),
        }
    }

    async fn is_admin(&self, chat: &Chat, account: &str) -> Result<bool, Failure> {
        let params = serde_json::json!({ "group_id": parse_id(&chat.id)?, "user_id": parse_id(account)?, "no_cache": true });
        let member = self.shared.actions.call("get_group_member_info", params).await?;
        Ok(event::is_admin(&member) == Some(true))
    }

    async fn private_chat(&self, account: &str) -> Result<Chat, Failure> {
        let (user, Shared { contacts, actions, .. }) = (parse_id(account)?, &self.shared);
        contacts
            .may_write_to(user, actions)
            .await?
            .then(|| event::private_chat(user))
            .ok_or(Failure::ChatGone)
    }

    async fn answer_http(&self, request: &http::Request<Vec<u8>>) -> Option<http::Response<Vec<u8>>> {
        let Direction::Listen(listener) = &self.direction else { return None };
        listener.answer(request)
    }

    async fn take_socket(&self, request: &http::Request<Vec<u8>>, socket: Socket) {
        if let Direction::Listen(listener) = &self.direction {
            listener.take(request, socket);
        }
    }

    async fn diagnose(&self) -> Result<Vec<String>, Failure> {
        diagnosis::report(&self.direction, self.shared.accepts_friends).await
    }
}

/// Reads a QQ number or a group's number. A private chat's id is its player's number after a prefix.
fn parse_id(id: &str) -> Result<i64, Failure> {
    let number = id.strip_prefix(event::PRIVATE_PREFIX).unwrap_or(id).parse();
    number.map_err(|_| Failure::Rejected(format!("{id:?} is not a QQ number")))
}
