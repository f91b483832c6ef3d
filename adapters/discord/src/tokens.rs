//! The interactions whose tokens still work. In a closed channel, they are the only way to show anything.

use std::{collections::VecDeque, sync::Mutex};

use serenity::all::{ChannelId, UserId};
use teahouse::Lang;
use teahouse_adapter_support::lock;
use tokio::time::Instant;

use crate::pending::{SharedInteraction, TOKEN_LASTS};

const MAX_TOKENS: usize = 1 << 13;

/// Where an interaction was made, and by whom.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub channel: ChannelId,
    pub user: UserId,
    pub lang: Lang,
}

/// Oldest first, each with the time when it arrived.
#[derive(Default)]
pub(crate) struct Tokens(Mutex<VecDeque<(Instant, Origin, SharedInteraction)>>);

impl Tokens {
    pub fn add(&self, arrived: Instant, origin: Origin, interaction: SharedInteraction) {
        let mut all = lock(&self.0);
        while all.len() >= MAX_TOKENS || all.front().is_some_and(|(at, ..)| at.elapsed() >= TOKEN_LASTS) {
            all.pop_front();
        }
        all.push_back((arrived, origin, interaction));
    }

    /// Those made in `channel` or by `user`, newest first.
    pub fn of(&self, channel: ChannelId, user: Option<UserId>) -> Vec<(Origin, SharedInteraction)> {
        let all = lock(&self.0);
        let live = all.iter().rev().take_while(|(at, ..)| at.elapsed() < TOKEN_LASTS);
        live.filter(|(_, origin, _)| origin.channel == channel || Some(origin.user) == user)
            .map(|(_, origin, interaction)| (*origin, interaction.clone()))
            .collect()
    }
}
