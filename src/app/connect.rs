//! Keeping one platform connected, and its command menu current.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};

use crate::{
    Error,
    adapter::{Failure, Host},
    clock::back_off,
    house::{House, Link, request},
    tasks::guarded,
};

/// A connection that lasts this long wipes out the failures before it.
const STEADY: Duration = Duration::from_secs(120);

/// Why a platform is no longer served.
pub(super) enum Ended {
    /// Its input ran out.
    Finished,
    /// It rejected the very first attempt, as with a bad token.
    NeverStarted(Error),
    Failed(Error),
}

pub(super) async fn serve(house: Arc<House>, link: Arc<Link>, host: Host) -> Ended {
    tokio::select! {
        ended = stay_connected(&link, host) => ended,
        never = keep_published(&house, &link) => match never {},
    }
}

async fn stay_connected(link: &Link, host: Host) -> Ended {
    let (platform, mut failures) = (link.platform, 0);
    loop {
        let began = Instant::now();
        let ran = guarded(link.adapter.run(host.clone())).await;
        host.offline();
        let failure = match ran.unwrap_or_else(|| Err(Failure::Transient("the adapter panicked".into()))) {
            Ok(()) => return Ended::Finished,
            Err(Failure::Rejected(cause)) => {
                let error = Error::new(format!("{platform}: {cause}"));
                return if failures == 0 && !link.is_known() {
                    Ended::NeverStarted(error)
                } else {
                    Ended::Failed(error)
                };
            }
            Err(failure) => failure,
        };
        if began.elapsed() > STEADY {
            failures = 0;
        }
        let wait = wait_after(&failure, failures);
        tracing::warn!(platform, error = %failure, ?wait, "not connected; will try again");
        failures += 1;
        sleep(wait).await;
    }
}

async fn keep_published(house: &House, link: &Link) -> std::convert::Infallible {
    let _ = link.status.subscribe().wait_for(|status| status.identity.is_some()).await;
    let (mut registries, mut published, mut failures) = (house.registry.subscribe(), Vec::new(), 0);
    loop {
        let commands = registries.borrow_and_update().directory.commands.clone();
        if commands != published {
            match request(link.adapter.publish(&commands)).await {
                Ok(()) => (published, failures) = (commands, 0),
                Err(error @ (Failure::Transient(_) | Failure::RetryAfter(_))) => {
                    tracing::warn!(platform = link.platform, %error, "the command list will be published later");
                    sleep(wait_after(&error, failures)).await;
                    failures += 1;
                    continue;
                }
                Err(error) => {
                    tracing::error!(platform = link.platform, %error, "the command list was rejected")
                }
            }
        }
        // The house holds the sender, so this cannot fail.
        let _ = registries.changed().await;
    }
}

fn wait_after(failure: &Failure, failures: u32) -> Duration {
    if let Failure::RetryAfter(wait) = failure { *wait } else { back_off(failures) }
}
