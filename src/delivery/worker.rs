//! Each chat's worker, which starts one attempt after another. It does not wait for an attempt that turns out
//! slow, so one bad message holds up no other.

use std::time::Duration;

use tokio::sync::oneshot;

use super::attempt::{Attempt, Outgoing, Work};
use super::budget::{Priority, Request};
use super::ids::unique_key;
use super::notice::{Asker, Notice, NoticeKind};
use super::queue::{ChatQueue, Destination, InFlight, PendingResponder, QueuedNotice, WaitingBoard};
use super::refusals::{notice_wait, shorten_refusal};
use crate::base::{Fault, MINUTE, Millis, SECOND, guarded};
use crate::store::{Pending, PendingInChat, Removal, Saved};
use crate::view::View;

/// The most notices that wait for one chat. One that the newest repeats is dropped first, then a short
/// one, and else the oldest.
const MAX_NOTICES: usize = 16;
/// A notice that has waited this long would only confuse.
pub(super) const NOTICE_EXPIRES: Millis = 2 * MINUTE;
/// After this long, a change to a menu goes before the boards that wait to be edited.
const MENU_WAITS: Millis = 4 * SECOND;
/// With this many chats waiting, notices are dropped. Boards are stored, so they can wait.
const MAX_QUEUES: usize = 20_000;

/// Keeps a chat's worker from starting, so that a board read with a commit is still right when it is sent.
pub(crate) struct Reservation(Destination);

impl Reservation {
    /// `None` if the chat is busy or paused. Its worker will then read the board when it is ready for it.
    pub fn new(to: Destination) -> Option<Self> {
        let is_free = to.queue(|queue| {
            let is_free = !(queue.running || queue.woken || queue.paused_until > to.now())
                && queue.waiting_boards.is_empty()
                && queue.in_flight.iter().all(|item| *item == InFlight::Deletions);
            queue.running |= is_free;
            is_free
        });
        is_free.then(|| Self(to))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        update(&self.0, |queue| queue.running = false);
    }
}

/// Has a chat's worker look for what is pending.
pub(crate) fn wake(to: &Destination) {
    update(to, |queue| queue.woken = true);
}

/// Wakes a chat's worker once its budget has room, which the next sweep would do up to half a second later.
fn wake_after(to: &Destination, wait: Millis) {
    to.take_place(wait);
    let (now, to) = (to.now(), to.clone());
    let is_first = |queue: &mut ChatQueue| {
        (queue.wakes_at <= now || now + wait < queue.wakes_at).then(|| queue.wakes_at = now + wait)
    };
    if to.queue(is_first).is_some() && to.services.clock.simulated.is_none() {
        // It is none of the services' tasks, because a bot that only waits is idle.
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_millis(wait.unsigned_abs() + 1)).await;
            wake(&to);
        });
    }
}

/// Delivers a board that has just been committed, through the responder if there is one.
pub(crate) fn show_board(to: &Destination, saved: Saved, asker: Asker, responder: Option<PendingResponder>) {
    update(to, |queue| {
        queue.asker = Some(asker);
        queue.woken |= saved.snapshot.is_none() || saved.has_posts;
        queue.responders.retain(|waiting| responder.is_none() || waiting.board != saved.board);
        queue.responders.extend(responder);
        queue.claimed = saved.snapshot.map(|snapshot| (saved.board, snapshot)).or(queue.claimed.take());
    });
}

pub(super) fn queue_notice(to: &Destination, mut notice: Notice) {
    if let (NoticeKind::Personal(instead), false) = (&notice.kind, notice.chat.private) {
        let Some(text) = instead else { return to.give_up("a private answer was lost", "it came too late") };
        notice.view = View::new(text.as_str());
    }
    if to.queues.chats.len() >= MAX_QUEUES {
        return to.give_up("a notice was dropped", "too many chats are waiting");
    }
    let to = Destination { key: to.connection.chat_key(&notice.chat.id), ..to.clone() };
    let Some(notice) = shorten_refusal(&to, notice, queue_notice) else { return };
    update(&to, |queue| {
        if let NoticeKind::Instead(id) = &notice.kind {
            queue.notices.retain(|it| !matches!(&it.notice.kind, NoticeKind::Instead(other) if other == id));
        }
        if queue.notices.len() >= MAX_NOTICES {
            let repeated = queue.notices.iter().position(|it| it.notice.view == notice.view);
            let short = queue.notices.iter().position(|it| it.notice.kind.is_short());
            queue.notices.remove(repeated.or(short).unwrap_or(0));
            to.give_up("a notice was dropped", "too many are waiting for one chat");
        }
        queue.notices.push_back(QueuedNotice {
            notice,
            key: unique_key(),
            queued_at: to.now(),
            retry_at: 0,
            failures: 0,
        });
    });
}

/// Changes a chat's queue, and starts its worker if there is now something to do.
fn update(to: &Destination, change: impl FnOnce(&mut ChatQueue)) {
    to.queue(|queue| {
        change(queue);
        if !queue.running && queue.is_ready(to.now()) {
            queue.running = true;
            to.services.tasks.spawn(run(to.clone()));
        }
    });
}

/// Runs until the chat has nothing pending, or must be left alone for a while.
async fn run(to: Destination) {
    let goes_on = |queue: &mut ChatQueue| {
        queue.running = queue.is_ready(to.now());
        queue.running
    };
    while to.queue(goes_on) {
        // Counted first, so that a notice never overtakes the board of an earlier move.
        let (claimed, is_woken, notices) =
            to.queue(|queue| (queue.claimed.take(), queue.woken, queue.notices.len()));
        if let Some((board, snapshot)) = claimed {
            let responder = to.queue(|queue| take_responder(&mut queue.responders, InFlight::Board(board)));
            let message = Outgoing {
                pending: Pending::Board(board),
                snapshot: Some(snapshot),
                responder,
                later_posts: Vec::new(),
                is_short_of_sends: false,
            };
            let replaced = start(&to, InFlight::Board(board), Work::Message(message.into())).await;
            // A woken worker finds that message in the store.
            delete(&to, replaced.into_iter().filter(|_| !is_woken).collect(), &[]).await;
        }
        // Boards would otherwise take every edit.
        if let Some(menu) = to.queue(|queue| take_overdue_menu(&to, queue)) {
            start(&to, InFlight::Notice, Work::Notice(menu.into())).await;
        }
        if is_woken {
            deliver_stored(&to).await;
        }
        deliver_notices(&to, notices).await;
    }
    to.queues.chats.remove_if(&to.key, |_, queue| queue.can_be_dropped(to.now()));
}

fn take_overdue_menu(to: &Destination, queue: &mut ChatQueue) -> Option<QueuedNotice> {
    let is_overdue = |it: &QueuedNotice| {
        matches!(it.notice.kind, NoticeKind::Instead(_))
            && (MENU_WAITS..NOTICE_EXPIRES).contains(&(to.now() - it.queued_at))
            && it.retry_at.max(queue.paused_until) <= to.now()
            && notice_wait(to, it) == 0
    };
    let place = queue.notices.iter().position(is_overdue).filter(|_| queue.has_room_for(InFlight::Notice))?;
    queue.notices.remove(place)
}

fn take_responder(all: &mut Vec<PendingResponder>, item: InFlight) -> Option<PendingResponder> {
    all.iter().position(|it| InFlight::Board(it.board) == item).map(|place| all.swap_remove(place))
}

async fn deliver_stored(to: &Destination) {
    // Taken first: a responder that comes later is for a board that this round may not see, and an attempt
    // that ends later may have delivered what this round sees.
    let (mut responders, was_in_flight) = to.queue(|queue| {
        queue.woken = false;
        (std::mem::take(&mut queue.responders), queue.in_flight.clone())
    });
    let PendingInChat { messages, versions, posts, edits, mut removals } =
        match to.services.store.pending_in(&to.key).await {
            Ok(pending) => pending,
            Err(error) => return to.services.store_failed("delivery must wait", &error),
        };
    to.queue(|queue| queue.waiting_boards.retain(|it| messages.contains(&Pending::Board(it.board))));
    let mut are_posts_held = false;
    for pending in messages {
        let item = if let Pending::Board(board) = pending { InFlight::Board(board) } else { InFlight::Post };
        let (mut later_posts, mut is_short_of_sends, mut wait) = (Vec::new(), false, 0);
        if let Some(place) = posts.iter().position(|(id, _)| Pending::Post(*id) == pending) {
            wait = to.wait(Request::Send, Priority::Post, 0);
            is_short_of_sends = to.wait(Request::Send, Priority::Post, posts.len() - place - 1) > 0;
            let later = posts[place + 1..].iter().filter(|(_, board)| *board == posts[place].1);
            later_posts.extend(later.map(|(id, _)| Pending::Post(*id)));
        }
        // A plug-in leaves more of the budget to others than a game's posts do.
        if let Pending::Message(id) = pending {
            wait = to.wait(
                if edits.contains(&id) && to.connection.abilities.edits {
                    Request::Edit
                } else {
                    Request::Send
                },
                Priority::Repost,
                0,
            );
        }
        let work = to.queue(|queue| {
            let responder =
                take_responder(&mut queue.responders, item).or(take_responder(&mut responders, item));
            let waiting = queue.waiting_boards.iter().find(|it| InFlight::Board(it.board) == item);
            let waiting =
                waiting.filter(|it| responder.is_none() && versions.contains(&(it.board, it.version)));
            wait = waiting.map_or(wait, |it| it.until - to.now());
            if (queue.paused_until > to.now() || wait > 0) && responder.is_none() {
                are_posts_held |= item == InFlight::Post;
                return None;
            }
            if was_in_flight.contains(&item)
                || (item == InFlight::Post && are_posts_held)
                || !queue.has_room_for(item)
            {
                are_posts_held |= item == InFlight::Post;
                queue.responders.extend(responder);
                queue.skip(item);
                return None;
            }
            Some(Work::Message(
                Outgoing { pending, snapshot: None, responder, later_posts, is_short_of_sends }.into(),
            ))
        });
        match work {
            Some(work) => removals.extend(start(to, item, work).await),
            None if wait > 0 => wake_after(to, wait),
            None => {}
        }
    }
    delete(to, removals, &was_in_flight).await;
}

async fn delete(to: &Destination, removals: Vec<Removal>, was_in_flight: &[InFlight]) {
    let may_delete = |queue: &mut ChatQueue| {
        let is_held =
            was_in_flight.contains(&InFlight::Deletions) || !queue.has_room_for(InFlight::Deletions);
        is_held.then(|| queue.skip(InFlight::Deletions));
        !is_held && queue.paused_until.max(queue.deletions_paused_until) <= to.now()
    };
    if !removals.is_empty() && to.queue(may_delete) {
        start(to, InFlight::Deletions, Work::Deletions(removals)).await;
    }
}

async fn deliver_notices(to: &Destination, count: usize) {
    for _ in 0..count {
        let now = to.now();
        let put_off = |queue: &mut ChatQueue| {
            let due = queue.notices.iter_mut().filter(|queued| queued.retry_at <= now);
            due.for_each(|queued| queued.retry_at = now + notice_wait(to, queued));
            queue.notices.iter().map(|queued| queued.retry_at - now).filter(|wait| *wait > 0).min()
        };
        to.queue(put_off).inspect(|wait| wake_after(to, *wait));
        let next = |queue: &mut ChatQueue| {
            let due = queue.notices.iter().enumerate().filter(|(_, queued)| queued.retry_at <= now);
            // Where sends are limited, the answers to commands go before refusals.
            let (place, _) = due.min_by_key(|(_, QueuedNotice { notice, .. })| {
                to.is_paced(&notice.chat) && !notice.chat.private && notice.kind.is_short()
            })?;
            (queue.paused_until <= now && queue.has_room_for(InFlight::Notice))
                .then(|| queue.notices.remove(place))?
        };
        match to.queue(next) {
            Some(it) if now < it.queued_at + NOTICE_EXPIRES => {
                drop(start(to, InFlight::Notice, Work::Notice(it.into())).await)
            }
            Some(_) => to.give_up("a notice was dropped", "it waited too long"),
            None => return,
        }
    }
}

/// Starts an attempt, and waits until it has ended or has turned out slow. Returns any message that it replaced.
async fn start(to: &Destination, item: InFlight, work: Work) -> Option<Removal> {
    to.queue(|queue| queue.in_flight.push(item));
    let (worker, released) = oneshot::channel();
    let mut attempt = Attempt::new(to.clone(), worker);
    to.services.tasks.spawn(async move {
        let has_panicked = guarded(attempt.run(work)).await.is_none();
        let Attempt { to, worker, notices, replaced, must_wait, .. } = attempt;
        if has_panicked {
            to.services.report(Fault::Platform, "delivery must wait", "the adapter panicked");
            to.pause(MINUTE);
        }
        notices.into_iter().for_each(|notice| queue_notice(&to, notice));
        must_wait.inspect(|(wait, _)| wake_after(&to, *wait));
        update(&to, |queue| {
            if let InFlight::Board(board) = item {
                queue.set_waiting(
                    board,
                    must_wait.map(|(wait, version)| WaitingBoard { board, version, until: to.now() + wait }),
                );
            }
            queue.in_flight.iter().position(|it| *it == item).map(|place| queue.in_flight.swap_remove(place));
            let is_unclaimed =
                replaced.is_some_and(|it| worker.is_none_or(|worker| worker.send(it).is_err()));
            queue.woken |= std::mem::take(&mut queue.skipped) || is_unclaimed;
        });
    });
    released.await.ok()
}
