//! Refusals in a busy group. They wait for everything else, and become reactions or share one message.

use super::budget::{Priority, Request};
use super::notice::{Notice, NoticeKind};
use super::queue::{Destination, QueuedNotice};
use crate::adapter::{Failure, MessageId};
use crate::base::{HOUR, MINUTE, Millis, SECOND};

/// A refusal that would wait longer than this becomes a reaction, where the platform has them.
const REFUSAL_WAITS: Millis = 4 * SECOND;
/// After that long, a refusal waits only as the answer to a command would. One for several players takes this long.
const MERGED_REFUSAL_WAITS: Millis = 10 * SECOND;

type Queue = fn(&Destination, Notice);

/// How long a notice must wait for its chat's budget.
pub(super) fn notice_wait(to: &Destination, QueuedNotice { notice, queued_at, .. }: &QueuedNotice) -> Millis {
    let as_answer = to.wait(Request::Send, Priority::Post, 0);
    match notice.kind {
        NoticeKind::Instead(_) if to.connection.can_edit(notice.view.picture.is_some()) => {
            to.wait(Request::Edit, Priority::Board, 0)
        }
        NoticeKind::Refusal(_) if !notice.chat.private => {
            let waits = if notice.reply_to.is_some() { REFUSAL_WAITS } else { MERGED_REFUSAL_WAITS };
            let until_urgent = queued_at + waits - to.now();
            to.wait(Request::Send, Priority::Refusal, 0).min(as_answer.max(until_urgent))
        }
        _ => as_answer,
    }
}

/// In a group that is short of sends, turns a refusal into a reaction, or adds it to one that is waiting.
/// Returns the notice if it still needs a message of its own.
pub(super) fn shorten_refusal(to: &Destination, mut notice: Notice, requeue: Queue) -> Option<Notice> {
    if !matches!(notice.kind, NoticeKind::Refusal(_)) || notice.chat.private || !to.is_paced(&notice.chat) {
        return Some(notice);
    }
    let chat = notice.chat.clone();
    let is_refusal =
        |it: &QueuedNotice| matches!(it.notice.kind, NoticeKind::Refusal(_)) && it.notice.chat == chat;
    let (is_second, is_paused) =
        to.queue(|queue| (queue.notices.iter().any(is_refusal), queue.paused_until > to.now()));
    let can_react = to.limit(Request::Reaction).is_some()
        && !to.queues.without_reactions.contains_key(&to.key)
        && to.wait(Request::Reaction, Priority::Board, 0) == 0;
    let is_short = to.wait(Request::Send, Priority::Refusal, 0) > if is_second { 0 } else { REFUSAL_WAITS };
    if let Some(id) = notice.reply_to.clone().filter(|_| is_short && can_react && !is_paused) {
        react(to, id, notice, requeue);
        return None;
    }
    to.queue(|queue| match (queue.notices.iter_mut().find(|it| is_refusal(it)), &mut notice.kind) {
        (Some(waiting), NoticeKind::Refusal(reasons)) => {
            waiting.notice.add_reasons(std::mem::take(reasons));
            None
        }
        _ => Some(notice),
    })
}

/// If the reaction fails, as it does in a group that allows none, the refusal is queued after all.
fn react(to: &Destination, id: MessageId, notice: Notice, requeue: Queue) {
    let (connection, chat, to) = (to.connection.clone(), notice.chat.clone(), to.clone());
    let call = async move { connection.adapter.react(&chat, &id).await };
    let reacted = to.paced(&notice.chat, Request::Reaction, call);
    to.services.clone().tasks.spawn(async move {
        if let Err(failure) = reacted.await {
            let pause = if matches!(failure, Failure::Rejected(_)) { HOUR } else { MINUTE };
            to.queues.without_reactions.insert(to.key.clone(), to.now() + pause);
            requeue(&to, notice);
        }
    });
}
