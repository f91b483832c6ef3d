//! The work that falls due with time: deliveries that had to wait, timers, plug-ins' jobs and pruning.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep, timeout};

use crate::base::SECOND;
use crate::delivery::Delivery;
use crate::services::Services;
use crate::session::{Timers, start_due_jobs};
use crate::store::TimerKind;

const TICK: Duration = Duration::from_millis(500);
const PRUNE_EVERY: Duration = Duration::from_secs(600);

pub(super) async fn sweep(services: Arc<Services>, delivery: Arc<Delivery>) {
    let offset = || services.clock.now() - services.clock.steady();
    // The clock may also have been set back while the bot was down, but each new move makes its board due.
    let mut known_offset = offset();
    loop {
        sleep(TICK).await;
        services.prune_limits();
        let sweep = async {
            let offset = offset();
            if offset < known_offset - 2 * SECOND {
                services.store.bring_forward().await?;
                tracing::warn!(seconds = (known_offset - offset) / SECOND, "the clock was set back");
            }
            known_offset = offset;
            delivery.sweep().await
        };
        if let Err(error) = sweep.await {
            services.store_failed("deliveries must wait", &error);
        }
    }
}

pub(super) async fn fire(services: Arc<Services>, timers: Arc<Timers>, kind: TimerKind) {
    loop {
        sleep(TICK).await;
        let began = Instant::now();
        match timers.fire(kind).await {
            // The search passes over the timers of platforms and games that are off. If there are very many,
            // this keeps it to a small part of the store's time.
            Ok(0) => sleep((began.elapsed() * 10).saturating_sub(TICK).min(10 * TICK)).await,
            Ok(_) => {}
            Err(error) => services.store_failed("timers must wait", &error),
        }
    }
}

pub(super) async fn run_jobs(delivery: Arc<Delivery>) {
    loop {
        let _ = timeout(TICK, delivery.services.plugins.has_jobs.notified()).await;
        match start_due_jobs(&delivery).await {
            Ok(0) => {}
            // There may be more behind those.
            Ok(_) => delivery.services.plugins.has_jobs.notify_one(),
            Err(error) => delivery.services.store_failed("plug-ins' jobs must wait", &error),
        }
    }
}

pub(super) async fn prune(services: Arc<Services>) {
    // Soon after the start, so that a bot that is restarted often prunes too.
    sleep(10 * TICK).await;
    loop {
        if let Err(error) = services.prune().await {
            services.store_failed("old records were not pruned", &error);
        }
        sleep(PRUNE_EVERY).await;
    }
}
