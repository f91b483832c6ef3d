//! An event, as it arrived.

use std::sync::Arc;
use std::time::Instant;

use sha2::{Digest, Sha256};

use super::halt::{Halt, Handled, refuse};
use crate::Phrase;
use crate::adapter::{Chat, Event, Host, Input, MessageId, Sender};
use crate::base::{Address, Listed, Press, SessionId};
use crate::command::{Call, Role, Spec};
use crate::registry::Registry;
use crate::services::Connection;
use crate::store::{EventKey, LookupKey, Profile};
use crate::view::is_invisible;

const MAX_NAME: usize = 32;

#[derive(Clone)]
pub(crate) struct Incoming {
    pub connection: Arc<Connection>,
    /// Where the event was submitted.
    pub host: Host,
    /// As it stood when the event came, so that a reload never takes effect in the middle of one.
    pub registry: Arc<Registry>,
    pub key: EventKey,
    pub arrived: Instant,
    pub at: Address,
    pub chat: Chat,
    pub sender: Sender,
    /// The message that was written, and the one that it replies to.
    pub written: Option<MessageId>,
    pub reply_to: Option<MessageId>,
    /// The message whose button was pressed.
    pub pressed: Option<MessageId>,
    /// The message that was pressed or replied to, if its buttons are those of a board of this session.
    pub seen_board: Option<(MessageId, SessionId)>,
    /// Whether that press was typed, as the number or the label of a choice.
    pub is_typed_press: bool,
    /// For the answer to a form, the revision of the board that opened it.
    pub form_revision: Option<i64>,
    /// Whether it came with a responder, so that its sender expects a private answer.
    pub expects_privacy: bool,
}

/// A name on one line, without the marks that would change the direction of the text around it.
fn tidy(name: &str) -> String {
    let is_mark = |c: char| {
        c.is_control()
            || matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let spaced = name.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.chars().filter(|&c| !is_mark(c)).take(MAX_NAME).collect::<String>().trim().to_owned()
}

/// The name of an account whose own is invisible. It is stored and shown in every chat, so it is in the bot's language.
/// Its three digits are the same each time, and do not give the account's id away.
fn stand_in(account: &str, registry: &Registry) -> String {
    let hash = Sha256::digest(account);
    let number = 100 + u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]) % 900;
    let phrase = Phrase::new("player-stand-in").with("number", number);
    registry.catalog.say(registry.config.locale().unwrap_or_default(), &phrase)
}

impl Incoming {
    pub fn new(connection: Arc<Connection>, host: Host, registry: Arc<Registry>, event: &Event) -> Self {
        let (platform, chat, mut sender) = (connection.platform, event.chat.clone(), event.sender.clone());
        let visible = |name: &str| Some(tidy(name)).filter(|name| !is_invisible(name));
        let stand_in = || stand_in(&sender.id, &registry);
        sender.account_name =
            sender.account_name.as_deref().map(|name| visible(name).unwrap_or_else(stand_in));
        sender.name = visible(&sender.name).or_else(|| sender.account_name.clone()).unwrap_or_else(stand_in);
        sender.handle = sender.handle.as_deref().map(tidy);
        let (chat_key, is_text) = (connection.chat_key(&chat.id), matches!(event.input, Input::Text(_)));
        Self {
            key: EventKey::new(format!("{platform}:{}", connection.identity().id), event.id.clone()),
            arrived: Instant::now(),
            at: Address { chat: chat_key, topic: chat.topic.clone().unwrap_or_default() },
            written: event.message.clone().filter(|_| is_text),
            reply_to: event.reply_to.clone(),
            pressed: event.message.clone().filter(|_| !is_text),
            seen_board: (if is_text { event.reply_to.clone() } else { event.message.clone() })
                .zip(event.message_button.as_deref().and_then(Press::board_of)),
            is_typed_press: false,
            form_revision: match &event.input {
                Input::Answer { data, .. } => data.parse::<Press>().ok().and_then(|press| press.revision),
                _ => None,
            },
            expects_privacy: event.responder.is_some(),
            connection,
            host,
            registry,
            chat,
            sender,
        }
    }

    /// The same event in a chat that has since moved to a new id. Its messages have stayed behind.
    pub fn moved_to(&self, id: &str) -> Self {
        let at = Address { chat: self.connection.chat_key(id), topic: self.at.topic.clone() };
        let chat = Chat { id: id.into(), ..self.chat.clone() };
        Self { at, chat, written: None, reply_to: None, seen_board: None, ..self.clone() }
    }

    /// The same event as a press of a choice.
    pub fn pressing(&self, choice: &Listed) -> Self {
        let (pressed, form_revision) = (
            choice.message.as_ref().map(MessageId::new),
            choice.press.revision.filter(|_| choice.takes_text()),
        );
        Self { pressed, form_revision, is_typed_press: true, reply_to: None, ..self.clone() }
    }

    pub fn lookup_key(&self, session: Option<SessionId>) -> LookupKey<'_> {
        let message = self.pressed.as_ref().or(self.reply_to.as_ref());
        LookupKey { at: &self.at, account: &self.sender.id, message, session }
    }

    /// The sender, as `platform:id`.
    pub fn account(&self) -> String {
        format!("{}:{}", self.connection.platform, self.sender.id)
    }

    pub fn profile(&self) -> Profile<'_> {
        let Sender { id, name: known_as, account_name, handle, lang, .. } = &self.sender;
        let name = account_name.as_ref().unwrap_or(known_as);
        let nickname = Some(known_as.as_str()).filter(|known_as| known_as != name);
        Profile {
            platform: self.connection.platform,
            account: id,
            name,
            nickname,
            handle: handle.as_deref(),
            lang: *lang,
        }
    }

    pub fn is_bot_admin(&self) -> bool {
        self.registry.config.admins.contains(&self.account())
    }

    /// `None` if the platform would have to be asked.
    pub fn is_chat_admin(&self) -> Option<bool> {
        if self.chat.private || self.is_bot_admin() { Some(true) } else { self.sender.admin }
    }

    /// Checks the roles of a command and of the subcommand that a call names.
    pub fn authorise_call(&self, spec: &Spec, call: &Call) -> Handled {
        self.authorise(spec.role).and_then(|()| self.authorise(spec.called(call).role))
    }

    pub fn authorise(&self, role: Role) -> Handled {
        match role {
            Role::ChatAdmin if !self.is_chat_admin().ok_or(Halt::NeedsAdmin)? => refuse("chat-admins-only"),
            Role::BotAdmin if !self.is_bot_admin() => refuse("bot-admins-only"),
            _ => Ok(()),
        }
    }
}
