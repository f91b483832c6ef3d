//! Handling one event: dropping it early if it is only chat, and trying it again while the store is down.

use std::sync::Arc;
use std::time::Duration;

use super::access::barred;
use super::parse::{Intent, Via};
use super::route::route;
use crate::base::{Fault, MINUTE, Pace, Rate, Subject, guarded, millis};
use crate::game::{Heard, Manner};
use crate::services::{Services, request_within};
use crate::session::{Builtins, Halt, Incoming, Reply, Unfinished};
use crate::{Error, Refusal};

/// How long a chat's lane waits for the platform to say who is an admin.
const ADMIN_CHECK_TIMEOUT: Duration = Duration::from_secs(5);
/// How long an event waits for the store before its sender is told so. A responder that can carry the board
/// is kept for that a while longer.
const TELL_AFTER: Duration = Duration::from_secs(2);
const KEEP_RESPONDER: Duration = Duration::from_secs(10);

pub(super) struct EventJob {
    pub event: Arc<Incoming>,
    pub intent: Intent,
    pub reply: Reply,
    /// Whether the sender knows that it waits for the store.
    pub is_told: bool,
}

impl EventJob {
    /// Whether the event is meant for the bot, rather than being chat that may or may not be a move.
    fn is_addressed(&self) -> bool {
        match &self.intent {
            Intent::Chat(heard) => heard.manner != Manner::Aside || self.event.reply_to.is_some(),
            Intent::Run(run) => run.via != Via::BareWord || self.event.chat.private,
            _ => true,
        }
    }

    /// False for chat that is no move and that no plug-in listens for, for any chat that the config
    /// bars, and for a sender who is over the rate limit. It needs no store.
    pub async fn admit(&mut self, services: &Services) -> bool {
        if !self.is_addressed() && barred(&self.event).is_some() {
            return false;
        }
        if let (Intent::Chat(heard), false) = (&self.intent, self.is_addressed())
            && !self.event.registry.plugins.iter().any(|plugin| plugin.listens_for(&heard.text))
            && !self.may_be_move(services, heard).await
        {
            return false;
        }
        let Incoming { connection, registry, .. } = &*self.event;
        services.metrics.events(connection.platform).inc();
        let count =
            if connection.abilities.throttled { registry.config.limits.actions_per_minute } else { 0 };
        let rate = Rate { count, per: MINUTE };
        match services.actions.admit(&self.event.account(), rate, services.clock.steady()) {
            Pace::Fine => return true,
            Pace::TooFast { warn } if self.reply.has_responder() || (warn && self.is_addressed()) => {
                self.reply.not_played(&Refusal::new("too-fast"), &registry.catalog);
            }
            Pace::TooFast { .. } => {}
        }
        false
    }

    async fn may_be_move(&self, services: &Services, heard: &Heard) -> bool {
        for game in &self.event.registry.games {
            let (subject, heard) = (Subject::Chat(self.event.at.chat.clone()), heard.clone());
            match game.call(subject, move |game| Ok(game.rules.may_overhear(&heard))).await {
                Ok(true) => return true,
                Ok(false) => {}
                Err(error) => services.report(Fault::Game, "a game failed to overhear", error),
            }
        }
        false
    }

    /// Returns once the event is stored, refused or left to a plug-in. `on_wait` is called each time that it waits for the store.
    pub async fn handle(
        mut self,
        services: &Arc<Services>,
        builtins: Builtins,
        on_wait: impl Fn(),
    ) -> Option<Unfinished> {
        let since = services.clock.steady() - millis(self.event.arrived.elapsed());
        loop {
            let routed =
                guarded(route(services, builtins, &self.event, self.intent.clone(), &mut self.reply)).await;
            let error = match routed.unwrap_or_else(|| Err(Error::new("an adapter panicked").into())) {
                Ok(()) => break,
                Err(Halt::NeedsAdmin) if self.ask_if_admin(services).await => continue,
                Err(halt) => match self.reply.explain(halt).await {
                    Ok(()) => break,
                    Err(error) => error,
                },
            };
            if !services.wait_for_store(&error, since).await {
                self.reply.refuse(Refusal::new("not-saved"));
                return None;
            }
            if self.is_addressed() {
                self.tell_if_overdue();
            }
            on_wait();
        }
        services.metrics.latency.observe(self.event.arrived.elapsed().as_secs_f64());
        self.reply.unfinished.take()
    }

    /// Tells the sender, once, that their event waits for the store, if it has for long enough.
    pub fn tell_if_overdue(&mut self) {
        let limit = if self.reply.carries_messages() { KEEP_RESPONDER } else { TELL_AFTER };
        if !self.is_told && self.event.arrived.elapsed() >= limit {
            self.is_told = true;
            self.reply.say_not_saved_yet();
        }
    }

    /// Replaces the event with one that says whether its sender is an admin. False if the platform did not say.
    async fn ask_if_admin(&mut self, services: &Services) -> bool {
        let mut event = Incoming::clone(&self.event);
        let answer = self.event.connection.adapter.is_admin(&self.reply.chat, &self.event.sender.id);
        let report =
            |error| services.report(Fault::Platform, "the platform did not say who is an admin", error);
        event.sender.admin = request_within(ADMIN_CHECK_TIMEOUT, answer).await.map_err(report).ok();
        self.event = Arc::new(event);
        self.event.sender.admin.is_some()
    }
}
