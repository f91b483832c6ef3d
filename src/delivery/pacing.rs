//! Keeping to a group's and the account's budgets: whether a board is posted, edited or must wait, and counting each request.

use super::account::AccountBudget;
use super::budget::{Budget, Priority, Request};
use super::queue::Destination;
use crate::adapter::{Chat, Failure, Limit};
use crate::base::{Millis, guarded, millis};
use crate::services::request;
use crate::store::{BoardKind, BoardSnapshot, Content, Redraw, Saved};

/// A board with no more messages than this below it is still on a phone's screen.
const NEAR_FOOT: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Placement {
    Send,
    Edit { needs_repost: bool },
    Wait(Millis),
}

impl Destination {
    pub(super) fn limit(&self, of: Request) -> Option<Limit> {
        let can = &self.connection.abilities;
        match of {
            Request::Send => can.group_sends,
            Request::Edit => can.group_edits,
            Request::Reaction => can.group_reactions,
            Request::Deletion => None,
        }
    }

    /// Whether messages to a chat count against any limit.
    pub(super) fn is_paced(&self, chat: &Chat) -> bool {
        self.connection.abilities.account_sends.is_some()
            || !chat.private && self.limit(Request::Send).is_some()
    }

    /// `None` if the account has no limit.
    pub(super) fn account<T>(&self, with: impl FnOnce(&mut AccountBudget) -> T) -> Option<T> {
        let limit = self.connection.abilities.account_sends?;
        Some(with(
            &mut self
                .queues
                .accounts
                .entry(self.connection.platform)
                .or_insert_with(|| AccountBudget::new(limit)),
        ))
    }

    /// Takes or keeps this chat's place among those that wait for the account, for a request after `wait`.
    pub(super) fn take_place(&self, wait: Millis) {
        self.account(|account| account.take_place(&self.key.chat, self.now() + wait));
    }

    pub(super) fn leave_place(&self) {
        self.account(|account| account.leave_place(&self.key.chat));
    }

    /// How long a request must wait for the budget, if `ahead` others go before it.
    pub(super) fn wait(&self, kind: Request, priority: Priority, ahead: usize) -> Millis {
        let in_account = self.account(|account| account.wait(&self.key.chat, priority, ahead, self.now()));
        let budget = self.limit(kind).and_then(|_| self.queues.budgets.get(&(self.key.clone(), kind)));
        budget.map_or(0, |budget| budget.wait(priority, ahead, self.now())).max(in_account.unwrap_or(0))
    }

    /// How long a board that was just saved, or else a menu, would wait to be shown.
    pub(crate) fn delay(&self, saved: Option<&Saved>) -> Millis {
        let board = saved.map(|saved| saved.board);
        let (paused_until, ahead) = self.queues.chats.get(&self.key).map_or((0, 0), |queue| {
            (queue.paused_until, queue.waiting_boards.iter().take_while(|it| Some(it.board) != board).count())
        });
        let (kind, ahead) = match saved {
            Some(saved) if saved.needs_send => (Request::Send, 0),
            Some(_) => (Request::Edit, ahead),
            None => (Request::Edit, ahead.min(1)),
        };
        self.wait(kind, Priority::Board, ahead).max(paused_until - self.now())
    }

    /// Whether the answer to a command would have to wait.
    pub(crate) fn is_short_of_sends(&self) -> bool {
        self.wait(Request::Send, Priority::Post, 0) > 0
    }

    /// Counts a request at once, and returns the work of making it.
    pub(super) fn paced<T, F: Future<Output = Result<T, Failure>>>(
        &self,
        chat: &Chat,
        kind: Request,
        call: F,
    ) -> impl Future<Output = Result<T, Failure>> + use<T, F> {
        let (to, made_at, limit) = (self.clone(), self.now(), self.limit(kind).filter(|_| !chat.private));
        let change = move |to: &Self, change: &dyn Fn(&mut Budget, Millis)| {
            to.account(|account| change(&mut account.budget, to.now()));
            let Some(limit) = limit else { return };
            let budget = to.queues.budgets.entry((to.key.clone(), kind));
            change(&mut budget.or_insert_with(|| Budget::new(limit, kind)), to.now());
        };
        change(self, &|budget, _| budget.spend(made_at));
        self.leave_place();
        async move {
            let result = request(call).await;
            change(&to, &|budget, now| budget.answered(made_at, now));
            if let Err(Failure::RetryAfter(span)) = result {
                change(&to, &Budget::lower);
                to.account(|account| account.paused_until = to.now() + millis(span).max(1));
            }
            result
        }
    }

    /// Whether a board can change without a new message. Without buttons, a seat's board carries its player's
    /// secrets and hidden moves, and an edit would not notify them.
    pub(super) fn can_edit(&self, BoardSnapshot { chat_row, content, .. }: &BoardSnapshot) -> bool {
        self.connection.can_edit(self.services.pictures(&self.connection, chat_row))
            && (self.connection.abilities.buttons || *content != Content::Game(BoardKind::Seat))
    }

    /// Decides how a board or a post reaches its chat. While sends are short, a board is kept up to date by edits.
    pub(super) async fn place(&self, chat: &Chat, snapshot: &BoardSnapshot) -> Placement {
        let priority = match snapshot.message {
            _ if snapshot.is_post => Priority::Post,
            Some(_) if !snapshot.over => Priority::Repost,
            _ => Priority::Board,
        };
        let send_wait = self.wait(Request::Send, priority, 0);
        let Some(id) = snapshot.message.as_ref().filter(|_| self.can_edit(snapshot)) else {
            return if send_wait == 0 { Placement::Send } else { Placement::Wait(send_wait) };
        };
        let needs_repost = match snapshot.redraw {
            Redraw::InPlace => false,
            Redraw::AtFoot if !chat.private => {
                let below = guarded(async { self.connection.adapter.messages_after(chat, id) }).await;
                below.flatten().is_none_or(|below| below > NEAR_FOOT)
            }
            _ => true,
        };
        // A press never moves its board, since the next tap would miss.
        let send_wait = if snapshot.redraw == Redraw::InPlace { Millis::MAX } else { send_wait };
        // With only the account's budget, an edit now and a repost later would spend it twice on one board.
        let is_edit_wasted = snapshot.is_up_to_date() || self.limit(Request::Send).is_none();
        let edit_wait = match needs_repost && is_edit_wasted {
            true => Millis::MAX,
            false => self.wait(Request::Edit, Priority::Board, 0),
        };
        match (send_wait, edit_wait) {
            (0, _) if needs_repost || edit_wait > 0 => Placement::Send,
            (_, 0) => Placement::Edit { needs_repost },
            _ => Placement::Wait(send_wait.min(edit_wait)),
        }
    }
}
