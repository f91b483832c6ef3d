//! Delivering a board or a post.

use super::{Attempt, Outgoing, StoreResult, is_about_picture};
use crate::adapter::{Chat, Failure, Message, MessageId};
use crate::base::Millis;
use crate::delivery::draw::{Drawing, Drawn, draw_board};
use crate::delivery::ids::{look_of, mark_as_board, short_hash};
use crate::delivery::notice::{Notice, NoticeKind};
use crate::delivery::pacing::Placement;
use crate::delivery::queue::{Destination, PendingResponder};
use crate::delivery::retry::Retry;
use crate::services::request;
use crate::store::{BoardKind, BoardSnapshot, Content, Pending, Redraw, Shown, Suspension};
use crate::view::Text;

/// The most posts that share one message.
const MAX_MERGED: usize = 8;

enum Outcome {
    Shown(Shown),
    Failed(Failure),
    /// The chat's budget has no room for so long.
    Wait(Millis),
    /// The game is off or failed to draw it, or the chat is not allowed.
    NotDrawn,
}

impl Attempt {
    pub(super) async fn message(&mut self, outgoing: Outgoing) -> StoreResult {
        let Outgoing { pending, snapshot, responder, later_posts, is_short_of_sends } = outgoing;
        if let Pending::Message(id) = pending {
            return self.stored_message(id).await;
        }
        let Destination { services, key, .. } = self.to.clone();
        let claimed = if snapshot.is_some() { snapshot } else { services.store.claim(pending).await? };
        let Some(mut snapshot) = claimed else { return Ok(()) };
        let (chat, mut posts) = (snapshot.chat_row.chat(&key, &snapshot.topic), vec![pending]);
        // A seated player sees the posts to every chat in their group, and each copy would take a message.
        if snapshot.is_post && snapshot.revision.is_none() && self.is_seat_without_edits(&snapshot) {
            return self.retry_or_finish(pending, None).await;
        }
        let (last_merged, delivery) = (snapshot.last_merged, snapshot.delivery_key(pending));
        let is_merged = |post: &Pending| match (post, last_merged) {
            (Pending::Post(id), Some(last)) => *id <= last,
            _ => is_short_of_sends,
        };
        let above = self
            .merge(&chat, &mut snapshot, later_posts.into_iter().filter(is_merged).collect(), &mut posts)
            .await?;
        if let Some(last) =
            posts.last().filter(|_| snapshot.is_post && last_merged.is_none() && self.to.is_paced(&chat))
        {
            services.store.merge_posts(pending, *last).await?;
        }
        let is_allowed = services.may_post_in(&key.platform, &chat);
        let outcome = match is_allowed {
            true => self.draw_and_send(&chat, &mut snapshot, above, responder, &delivery).await?,
            false => Outcome::NotDrawn,
        };
        if !matches!(outcome, Outcome::Wait(_)) {
            self.to.leave_place();
        }
        let is_unreached = !is_allowed || matches!(outcome, Outcome::Failed(Failure::ChatGone));
        let retry = match (outcome, pending) {
            (Outcome::Shown(shown), Pending::Board(board)) => {
                services.delivered(&self.to.connection);
                let after = self.record(|| services.store.shown(&key, board, &snapshot, &shown)).await?;
                // Another node may have moved meanwhile, and found the board leased.
                self.to.queue(|queue| queue.woken |= after.is_behind);
                self.replaced = after.replaced;
                return Ok(());
            }
            (Outcome::Wait(wait), _) => {
                self.must_wait = Some((wait, snapshot.wanted));
                for pending in posts {
                    services.store.release(pending).await?;
                }
                return Ok(());
            }
            (Outcome::Failed(failure), _) => {
                if matches!(failure, Failure::Rejected(_)) {
                    self.notices.push(Notice::apology(&services, &chat, snapshot.lang));
                }
                let asker = self.to.queue(|queue| queue.asker.clone());
                self.handle_failure(failure, snapshot.failures, &chat, asker).await?
            }
            _ => None,
        };
        let (None, Pending::Board(board)) = (retry, pending) else {
            // The first goes last, since after a kill it is the one whose repeat the platform can drop.
            for pending in posts.into_iter().rev() {
                self.retry_or_finish(pending, retry).await?;
            }
            return Ok(());
        };
        // A responder that came meanwhile may work where the chat itself does not.
        if self.to.queue(|queue| queue.responders.iter().any(|it| it.board == board)) {
            return self.retry_or_finish(pending, Some(Retry { wait: 0, failures: snapshot.failures })).await;
        }
        let why = if is_unreached { Suspension::Unreached } else { Suspension::Faulty };
        self.record(|| services.store.suspend(board, &snapshot, why)).await
    }

    /// Adds `later` posts to `merged` while they fit in one message. The last becomes the `snapshot`, and keeps
    /// its picture and buttons. Returns the words of the others.
    async fn merge(
        &mut self,
        chat: &Chat,
        snapshot: &mut BoardSnapshot,
        later: Vec<Pending>,
        merged: &mut Vec<Pending>,
    ) -> StoreResult<Text> {
        let (to, mut above) = (&self.to, Text::new());
        let words = async |snapshot: &BoardSnapshot| {
            let drawn = draw_board(to, chat, snapshot, Drawing::WordsOnly).await?;
            StoreResult::Ok(if let Drawn::Message(message, _) = drawn { Some(message.text) } else { None })
        };
        let mut last = if later.is_empty() { None } else { words(snapshot).await? };
        for post in later.into_iter().take(MAX_MERGED - 1) {
            let Some(earlier) = last.take() else { break };
            let Some(next) = to.services.store.claim(post).await? else { break };
            let with_earlier = above.clone().line(earlier).plain("\n");
            let room = to.connection.abilities.caption_limit.saturating_sub(with_earlier.units() + 1);
            last = words(&next).await?.filter(|text| text.units() <= room);
            if last.is_none() {
                to.services.store.release(post).await?;
                break;
            }
            (above, *snapshot) = (with_earlier, next);
            merged.push(post);
        }
        Ok(above)
    }

    /// Sends a board or a post with the text `above` its own, and as text if its picture is refused.
    async fn draw_and_send(
        &mut self,
        chat: &Chat,
        snapshot: &mut BoardSnapshot,
        above: Text,
        mut responder: Option<PendingResponder>,
        delivery: &str,
    ) -> StoreResult<Outcome> {
        let in_place = snapshot.message.clone().filter(|_| snapshot.redraw == Redraw::InPlace);
        let last_look = snapshot.look.clone();
        let (has_edits, news) = (self.to.can_edit(snapshot), self.news_for_seat(snapshot));
        let as_it_is = |look: &Option<String>| {
            let message = in_place.clone().filter(|_| look.is_some() && *look == last_look)?;
            Some(Shown { message, needs_repost: false, look: look.clone() })
        };
        if let Some(shown) = as_it_is(&news) {
            return Ok(Outcome::Shown(shown));
        }
        let (placement, mut refused) = (self.to.place(chat, snapshot).await, None);
        if let (Placement::Wait(wait), None) = (placement, &responder) {
            return Ok(Outcome::Wait(wait));
        }
        loop {
            let (mut message, advice) = match draw_board(&self.to, chat, snapshot, Drawing::ForChat).await? {
                Drawn::Message(message, advice) => (message, advice),
                Drawn::GameOff => return Ok(Outcome::NotDrawn),
                Drawn::Failed(apology) => {
                    self.notices.push(apology);
                    return Ok(Outcome::NotDrawn);
                }
            };
            message.text = above.clone().line(message.text);
            if let Some(text) = advice
                && self.to.services.store.set_advised(&snapshot.chat_row).await?
            {
                self.notices.push(Notice::text(chat.clone(), text, NoticeKind::Lasting));
            }
            let lang = self.to.services.registry().chat_lang(&snapshot.chat_row, snapshot.lang);
            let mut message = self.adapt(chat, message, lang).await?;
            if !snapshot.is_post {
                mark_as_board(&mut message);
            }
            let look = news.clone().or_else(|| (!has_edits).then(|| look_of(&message)));
            if let Some(shown) = as_it_is(&look) {
                self.record_choices(&shown.message, &message, None).await?;
                return Ok(Outcome::Shown(shown));
            }
            if let Some(message) = self.respond(responder.take(), in_place.as_ref(), &message).await {
                return Ok(Outcome::Shown(Shown { message, needs_repost: false, look }));
            }
            let (edited, needs_repost) = match placement {
                Placement::Wait(wait) => return Ok(Outcome::Wait(wait)),
                Placement::Send => (None, false),
                Placement::Edit { needs_repost } => (snapshot.message.clone(), needs_repost),
            };
            match self.edit_or_send(chat, edited.as_ref(), &mut message, delivery).await {
                Err(failure) if is_about_picture(&failure, &message) => {
                    (refused, snapshot.chat_row.plain_until) = (Some(failure), Millis::MAX);
                }
                Err(failure) => return Ok(Outcome::Failed(failure)),
                Ok(id) => {
                    self.record_choices(&id, &message, snapshot.message.as_ref()).await?;
                    if let Some(failure) = refused {
                        self.picture_was_refused(failure).await;
                    }
                    let needs_repost = needs_repost && edited.as_ref() == Some(&id);
                    return Ok(Outcome::Shown(Shown { message: id, needs_repost, look }));
                }
            }
        }
    }

    fn is_seat_without_edits(&self, snapshot: &BoardSnapshot) -> bool {
        snapshot.content == Content::Game(BoardKind::Seat) && !self.to.can_edit(snapshot)
    }

    /// For a seat's private board that cannot be edited, a hash of what it has to tell its player.
    fn news_for_seat(&self, snapshot: &BoardSnapshot) -> Option<String> {
        let BoardSnapshot { chat_row, state, over, .. } = snapshot;
        if !self.is_seat_without_edits(snapshot) {
            return None;
        }
        let news = self.to.services.registry().game(&snapshot.game)?.engine().news_for(
            state,
            chat_row.player?,
            *over,
        );
        Some(short_hash(&[news.as_bytes()]))
    }

    /// Shows a board as the answer to a press or a command, if that can be done.
    async fn respond(
        &mut self,
        by: Option<PendingResponder>,
        in_place: Option<&MessageId>,
        message: &Message,
    ) -> Option<MessageId> {
        let PendingResponder { responder, pressed, .. } = by?;
        let answered = match in_place {
            None => self.maybe_slow(request(responder.send(message))).await,
            Some(id) if pressed.as_ref() == Some(id) => {
                self.maybe_slow(request(responder.edit(message))).await.map(|()| id.clone())
            }
            Some(_) => return None,
        };
        if let Err(failure @ (Failure::Transient(_) | Failure::Rejected(_))) = &answered {
            self.to.report("an answer failed", failure);
        }
        answered.ok()
    }
}
