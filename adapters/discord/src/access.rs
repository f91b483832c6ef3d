//! Which channels are closed to the bot's own requests.
//!
//! A channel is closed if the bot is not in its server or group DM, may not view it, or if it is the DM of
//! someone who takes none. Each request there would be refused, and would count towards a ban.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use serenity::all::{ChannelId, UserId};
use teahouse_adapter_support::{Recent, lock};

/// After this long, one request finds out whether the channel is still closed.
const CLOSED_FOR: Duration = Duration::from_secs(15 * 60);

#[derive(Default)]
pub(crate) struct Access(Mutex<Recent<ChannelId, Known>>);

#[derive(Default)]
struct Known {
    closed_until: Option<Instant>,
    /// The person whose DM it is.
    recipient: Option<UserId>,
}

impl Access {
    pub fn is_closed(&self, channel: ChannelId) -> bool {
        lock(&self.0).get(&channel).and_then(|it| it.closed_until).is_some_and(|until| Instant::now() < until)
    }

    pub fn close(&self, channel: ChannelId) {
        lock(&self.0).entry(channel).closed_until = Some(Instant::now() + CLOSED_FOR);
    }

    pub fn reopen(&self, channel: ChannelId) {
        if let Some(known) = lock(&self.0).get(&channel) {
            known.closed_until = None;
        }
    }

    pub fn set_recipient(&self, dm: ChannelId, user: UserId) {
        lock(&self.0).entry(dm).recipient = Some(user);
    }

    pub fn recipient(&self, dm: ChannelId) -> Option<UserId> {
        lock(&self.0).get(&dm)?.recipient
    }
}
