//! Keeping one platform connected, and its command menu and profile current.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::Error;
use crate::adapter::{Failure, Host};
use crate::base::{Fault, back_off, guarded};
use crate::bus::remove_duplicates;
use crate::services::{Connection, Services, request};

/// A connection that lasts this long resets the count of failures.
const STEADY: Duration = Duration::from_secs(120);

/// The longest wait between two attempts to connect. Platforms count a day's attempts.
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// Returns once the platform's input has run out, or it has failed for good.
pub(super) async fn serve(services: Arc<Services>, to: Arc<Connection>, host: Host) -> Result<(), Error> {
    tokio::select! {
        ended = connect(&services, &to, host) => ended,
        never = remove_duplicates(&services, &to) => match never {},
        never = keep_published(&services, &to) => match never {},
    }
}

async fn connect(services: &Services, connection: &Connection, host: Host) -> Result<(), Error> {
    if !connection.adapter.is_exclusive() {
        return stay_connected(services, connection, host).await;
    }
    let run = async |is_standby: bool| {
        connection
            .status
            .send_modify(|status| status.standby_since = is_standby.then(|| services.clock.steady()));
        if !is_standby {
            return stay_connected(services, connection, host.clone()).await;
        }
        host.offline();
        connection.status.send_modify(|status| (status.problem, status.send_problem) = (None, None));
        tracing::info!(platform = connection.platform, "standing by while another node has the connection");
        std::future::pending().await
    };
    host.share(1, |part| run(part.is_none())).await
}

async fn stay_connected(services: &Services, connection: &Connection, host: Host) -> Result<(), Error> {
    let (platform, mut failures) = (connection.platform, 0);
    loop {
        let began = Instant::now();
        let ran = guarded(connection.adapter.run(host.clone())).await;
        host.offline();
        let Err(failure) = ran.unwrap_or_else(|| Err(Failure::Transient("the adapter panicked".into())))
        else {
            return Ok(());
        };
        let is_final = matches!(failure, Failure::Rejected(_));
        services.metrics.errors(Fault::Platform).inc();
        connection.status.send_modify(|status| {
            (status.problem, status.has_stopped) = (Some(failure.to_string()), is_final)
        });
        if is_final {
            return Err(Error::new(format!("{platform}: {failure}")));
        }
        if began.elapsed() > STEADY {
            failures = 0;
        }
        let wait = wait_after(&failure, failures);
        if services.is_first_report(format!("{platform} is not connected: {failure}")) {
            tracing::warn!(platform, error = %failure, "not connected; will keep trying");
        }
        failures += 1;
        sleep(wait).await;
    }
}

async fn keep_published(services: &Services, connection: &Connection) -> std::convert::Infallible {
    let _ = connection.status.subscribe().wait_for(|status| status.identity.is_some()).await;
    let (mut registries, mut published, mut failures) = (services.registry.subscribe(), None, 0);
    loop {
        let directory = registries.borrow_and_update().directory.clone();
        let wanted = Some((directory.commands.clone(), directory.description.clone()));
        if wanted != published {
            let publish = async {
                connection.adapter.publish(&directory.commands).await?;
                connection.adapter.describe(&directory.description).await
            };
            match request(publish).await {
                Ok(()) => (published, failures) = (wanted, 0),
                Err(error) => {
                    services.platform_failed(connection, "the command list will be published later", &error);
                    sleep(wait_after(&error, failures)).await;
                    failures += 1;
                    continue;
                }
            }
        }
        // The sender outlives this task, so this cannot fail.
        let _ = registries.changed().await;
    }
}

/// It grows to a minute, and after a quarter of an hour of that to five.
fn wait_after(failure: &Failure, failures: u32) -> Duration {
    match failure {
        Failure::RetryAfter(wait) => *wait,
        _ if failures < 20 => back_off(failures),
        _ => LONGEST_WAIT,
    }
}
