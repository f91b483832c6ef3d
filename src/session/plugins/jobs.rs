//! A plug-in's events and schedules. Each is stored until a call for it has been.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;

use super::backend::ChatBackend;
use super::call::PluginCall;
use crate::base::{Fault, Millis, SECOND, SessionId, zone_name};
use crate::delivery::Delivery;
use crate::plugin::Event;
use crate::registry::{LoadedPlugin, Occasion};
use crate::services::{PluginQueue, Services};
use crate::session::caller::resolve_player;
use crate::session::halt::Halt;
use crate::session::incoming::Incoming;
use crate::store::{
    Cause, Job, JobKind, LEASE, Lookup, MAX_JOBS, NewEvent, PluginInChat, StoreError, StoredEvent,
};

/// How long a job waits after each failure. After one more, it is given up.
const RETRY_WAITS: [Millis; 5] = [10 * SECOND, 60 * SECOND, 300 * SECOND, 900 * SECOND, 3600 * SECOND];

/// Stores chat for the plug-ins that listen for it, and says whether any does. A group's writer does not become a player.
pub(crate) async fn pass_on_text(
    delivery: &Arc<Delivery>,
    event: &Arc<Incoming>,
    found: &Arc<Lookup>,
    text: &str,
) -> Result<bool, StoreError> {
    let is_off = |id| found.chat_row.as_ref().is_some_and(|row| row.settings.off.contains(id));
    let plugins =
        event.registry.plugins_that(|plugin| plugin.listens_for(text) && !is_off(plugin.manifest.id));
    let (services, mut player) = (&delivery.services, found.player.as_ref().map(|it| it.id));
    let chat_id = match &found.chat_row {
        _ if plugins.is_empty() => return Ok(false),
        Some(chat_row) => chat_row.id,
        None if event.chat.private => {
            let caller = resolve_player(delivery, event, found).await?;
            player = Some(caller.player.id);
            caller.chat_row.id
        }
        None => services.store.add_chat(&event.at.chat, None).await?.id,
    };
    let (text, topic) =
        (StoredEvent::Text { text: text.into(), name: event.sender.name.clone() }, event.at.topic.clone());
    let new = NewEvent { plugins, chat_id, topic, lang: event.sender.lang, player, event: text };
    services.store.add_event(&event.key, new).await?;
    services.plugins.has_jobs.notify_one();
    Ok(true)
}

/// Starts the jobs that are due on the platforms that are online, and returns how many it started.
pub(crate) async fn start_due_jobs(delivery: &Arc<Delivery>) -> Result<usize, StoreError> {
    let (services, registry, mut count) = (&delivery.services, delivery.services.registry(), 0);
    let (zone, mut checked) = (zone_name(registry.config.zone()), services.plugins.checked_zone.lock().await);
    if *checked != zone && !registry.plugins.is_empty() {
        services.store.check_zones(&zone).await?;
        *checked = zone;
    }
    for plugin in &registry.plugins {
        let Some(queue) = services.plugins.of(plugin.manifest.id) else { continue };
        for platform in services.connections.iter().filter(|it| it.is_online()).map(|it| it.platform) {
            // One job for each chat, so that a chat with a backlog holds up no other.
            let busy: Vec<_> = queue.chats_with_job.iter().map(|id| *id).collect();
            for job in services.store.due_jobs(plugin.manifest.id, platform, &busy).await? {
                let (id, chat) = (job.chat_row.id, job.chat.clone());
                if queue.chats_with_job.len() >= MAX_JOBS || !queue.chats_with_job.insert(id) {
                    continue;
                }
                let runner = Runner {
                    delivery: delivery.clone(),
                    plugin: plugin.clone(),
                    queue: queue.clone(),
                    platform,
                };
                match queue.push(&services.tasks, &chat, || runner.run(job)) {
                    true => count += 1,
                    false => drop(queue.chats_with_job.remove(&id)),
                }
            }
        }
    }
    Ok(count)
}

struct Runner {
    delivery: Arc<Delivery>,
    plugin: Arc<LoadedPlugin>,
    queue: Arc<PluginQueue>,
    platform: &'static str,
}

impl Runner {
    async fn run(self, job: Job) {
        let (services, id) = (&self.delivery.services, job.chat_row.id);
        let done = self.claim_and_run(job).await;
        self.queue.chats_with_job.remove(&id);
        match done {
            Ok(()) => services.plugins.has_jobs.notify_one(),
            Err(error) => services.store_failed("a plug-in's job must wait", &error),
        }
    }

    /// Whether the config allows a job's chat.
    async fn is_allowed(&self, job: &Job) -> Result<bool, StoreError> {
        let services = &self.delivery.services;
        let Some(player) = job.chat_row.player else {
            return Ok(services.may_post_in(self.platform, &job.chat_row.chat(&job.chat, "")));
        };
        let account = services.store.account_of(player).await?.unwrap_or_default();
        Ok(services.registry().config.access().allows_private_chat(self.platform, &job.chat.chat, &account))
    }

    async fn claim_and_run(&self, mut job: Job) -> Result<(), StoreError> {
        let (services, registry) = (&self.delivery.services, self.delivery.services.registry());
        if !services.store.claim_job(&mut job).await? {
            return Ok(());
        }
        let (now, zone) = (services.clock.now(), registry.chat_zone(&job.chat_row));
        let ((last, next), name) = (job.repeat.around(job.due_at, now, &zone), zone_name(&zone));
        let has_new_zone = job.zone.as_mut().is_some_and(|old| std::mem::replace(old, name.clone()) != name);
        let of = PluginInChat { plugin: self.plugin.manifest.id, chat_id: job.chat_row.id };
        if job.due_at > now {
            return services.store.skip_job(&job, if has_new_zone { next } else { Some(job.due_at) }).await;
        } else if job.late_limit.is_some_and(|limit| now - last > limit)
            || job.chat_row.settings.off.contains(of.plugin)
            || !self.is_allowed(&job).await?
        {
            return services.store.skip_job(&job, next).await;
        }
        let backend = Arc::new(ChatBackend {
            services: services.clone(),
            of,
            chat: job.chat.clone(),
            chat_row: job.chat_row.clone(),
            lang: registry.chat_lang(&job.chat_row, job.lang),
            event: None,
            runtime: Handle::current(),
            registry,
        });
        let (delivery, plugin, queue) = (self.delivery.clone(), self.plugin.clone(), self.queue.clone());
        let call = PluginCall {
            delivery,
            plugin,
            queue,
            platform: self.platform,
            topic: job.topic.clone(),
            backend,
        };
        let occasion = Occasion::Event(event_of(services, &job).await?);
        let ran = tokio::select! {
            ran = call.run(occasion, Cause::Job { job: &job, next }) => ran,
            never = keep_leased(services, &job) => match never {},
        };
        let (fault, cause) = match ran {
            Ok(Some(_)) => return Ok(()),
            Ok(None) => {
                services.report(
                    Fault::Game,
                    "a plug-in's jobs must wait",
                    format!("{} posts too often in a chat", of.plugin),
                );
                return services.store.postpone_jobs(of.plugin, of.chat_id, &job, 20 * SECOND).await;
            }
            Err(Halt::Store(error)) => (Fault::Store, error.to_string()),
            Err(Halt::Failed(error)) => (Fault::Game, error.to_string()),
            // The plug-in has declined it, or another node has done it.
            Err(_) => return services.store.skip_job(&job, next).await,
        };
        let wait = RETRY_WAITS.get(job.failures as usize);
        services.report(
            fault,
            if wait.is_some() {
                "a plug-in's job will be tried again"
            } else {
                "a plug-in's job was given up"
            },
            cause,
        );
        match wait {
            Some(wait) => services.store.postpone_job(&job, *wait, job.failures + 1).await,
            None => services.store.skip_job(&job, next).await,
        }
    }
}

async fn event_of(services: &Services, job: &Job) -> Result<Event, StoreError> {
    Ok(match &job.kind {
        JobKind::Schedule(name) => Event::Due { name: name.clone() },
        JobKind::Event(StoredEvent::BotAdded) => Event::BotAdded {},
        JobKind::Event(StoredEvent::Text { text, name }) => {
            Event::Text { text: text.clone(), name: name.clone(), player: job.player }
        }
        JobKind::Event(StoredEvent::GameEnded { session, game, day }) => {
            let results = services.store.session_results(SessionId(*session), game, job.chat_row.id).await?;
            Event::GameEnded { game: game.clone(), daily: *day, results }
        }
    })
}

/// A call can outlast a lease, and no other node should begin it meanwhile.
async fn keep_leased(services: &Services, job: &Job) -> Infallible {
    loop {
        tokio::time::sleep(Duration::from_millis(LEASE.unsigned_abs() / 3)).await;
        if services.store.is_shared {
            // If the store is down, the call itself will find that out.
            let _ = services.store.postpone_job(job, LEASE, job.failures).await;
        }
    }
}
