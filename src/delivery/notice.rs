//! Messages that are no board. They live in memory only, since they report no change.

use std::sync::{Arc, Mutex, PoisonError};

use crate::Lang;
use crate::adapter::{Chat, MessageId, Sender};
use crate::base::{ChatKey, MINUTE, Millis, SessionId};
use crate::view::{Text, View};

/// How long a page that is shown apart stays in a group.
pub(super) const PAGE_STAYS: Millis = MINUTE;
/// The most reasons, and the most names for each, in one message of refusals.
const MAX_REASONS: usize = 8;
const MAX_NAMES: usize = 30;

pub(crate) struct Notice {
    pub chat: Chat,
    pub view: View<String>,
    pub reply_to: Option<MessageId>,
    pub kind: NoticeKind,
    pub pictures: bool,
    pub asker: Option<Asker>,
}

pub(crate) enum NoticeKind {
    /// An answer that stays, private if it can be.
    Lasting,
    /// An answer for the whole chat.
    Public,
    /// An answer that replaces this message.
    Instead(MessageId),
    /// A page of a game or some suggestions, private if it can be, and otherwise deleted from a group after a while.
    Page,
    /// A call for some players' moves, which notifies. It is deleted after a while, or when it is withdrawn.
    Ping(Arc<SentPings>),
    /// A short remark, which is deleted from a group after a while.
    Fleeting,
    /// Tells a presser that something will be late. It is dropped if their press can no longer be answered.
    Delay,
    /// As `Fleeting`, for something that was not played. In a busy group it can become a reaction, or take in
    /// other refusals.
    Refusal(Vec<Reason>),
    /// As `Fleeting`, for a game's words to a player who expects them to be private. If they cannot be, a group
    /// is told this instead, or nothing.
    Personal(Option<String>),
    /// A request for the argument of a session's verb or, with no session, for the end of a command line.
    Prompt { session: Option<SessionId>, verb: String, asks: Sender },
}

impl NoticeKind {
    /// Whether it is a few words, which a toast can hold.
    pub fn is_short(&self) -> bool {
        matches!(self, Self::Fleeting | Self::Delay | Self::Refusal(_) | Self::Personal(_))
    }
}

/// The messages that one call for moves has sent.
pub(crate) struct SentPings {
    pub session: SessionId,
    /// `None` once the call is withdrawn.
    messages: Mutex<Option<Vec<(ChatKey, MessageId)>>>,
}

impl SentPings {
    pub(super) fn new(session: SessionId) -> Arc<Self> {
        Arc::new(Self { session, messages: Mutex::new(Some(Vec::new())) })
    }

    pub(super) fn is_withdrawn(&self) -> bool {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).is_none()
    }

    /// False if the call has been withdrawn.
    pub(super) fn add(&self, chat: &ChatKey, id: &MessageId) -> bool {
        let mut sent = self.messages.lock().unwrap_or_else(PoisonError::into_inner);
        sent.as_mut().map(|sent| sent.push((chat.clone(), id.clone()))).is_some()
    }

    pub(super) fn withdraw(&self) -> Vec<(ChatKey, MessageId)> {
        self.messages.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default()
    }
}

/// Why some players were refused.
pub(crate) struct Reason {
    pub text: String,
    pub names: Vec<String>,
}

/// The person whom a message answers. They are told in private if the bot may not write in their group.
#[derive(Clone)]
pub(crate) struct Asker {
    pub account: String,
    pub lang: Lang,
}

impl Notice {
    pub fn text(chat: Chat, text: String, kind: NoticeKind) -> Self {
        Self { chat, view: View::new(text), reply_to: None, kind, pictures: false, asker: None }
    }

    /// Adds other reasons to a refusal, which then has a line for each with the names of those it is for.
    pub(super) fn add_reasons(&mut self, more: Vec<Reason>) {
        let NoticeKind::Refusal(reasons) = &mut self.kind else { return };
        for Reason { text, mut names } in more {
            let has_room = reasons.len() <= MAX_REASONS;
            match reasons.iter_mut().find(|known| known.text == text) {
                Some(known) => {
                    names.retain(|name| !known.names.contains(name));
                    known
                        .names
                        .extend(names.into_iter().take((MAX_NAMES + 1).saturating_sub(known.names.len())));
                }
                None if has_room => reasons.push(Reason { text, names }),
                None => {}
            }
        }
        let comma = self.asker.as_ref().map(|asker| asker.lang).unwrap_or_default().comma();
        let line = |Reason { text, names }: &Reason| {
            Text::new().bold(at_most(names, MAX_NAMES).join(comma)).plain(format!(": {text}"))
        };
        let text = reasons.iter().take(MAX_REASONS).map(line).fold(Text::new(), Text::line);
        (self.view, self.reply_to) =
            (View::new(text.line(if reasons.len() > MAX_REASONS { "…" } else { "" })), None);
    }
}

fn at_most(names: &[String], count: usize) -> Vec<&str> {
    names.iter().take(count).map(String::as_str).chain((names.len() > count).then_some("…")).collect()
}
