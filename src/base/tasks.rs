//! Background work that can be waited for, or stopped all at once.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::watch;
use tracing::Instrument;

use super::error::Error;

#[derive(Default)]
pub(crate) struct Tasks {
    busy: Arc<watch::Sender<usize>>,
    stopped: watch::Sender<bool>,
}

struct Busy(Arc<watch::Sender<usize>>);

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.send_if_modified(|count| {
            *count -= 1;
            *count == 0
        });
    }
}

impl Tasks {
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        self.busy.send_modify(|count| *count += 1);
        let (busy, mut stopped) = (Busy(self.busy.clone()), self.stopped.subscribe());
        // Each wrapper would otherwise hold, and move, its own copy of a large future.
        let work = Box::pin(work);
        let task = async move {
            let _busy = busy;
            tokio::select! {
                biased;
                _ = stopped.wait_for(|&stopped| stopped) => {}
                () = work => {}
            }
        };
        tokio::spawn(task.in_current_span());
    }

    /// Waits until no task is left.
    pub async fn idle(&self) {
        let _ = self.busy.subscribe().wait_for(|&count| count == 0).await;
    }

    /// Drops every task where it stands, and any that is spawned later.
    pub async fn stop(&self) {
        self.stopped.send_replace(true);
        self.idle().await;
    }
}

/// How many blocking jobs of one kind may run at once. More would only wait for a core, each with a thread.
pub(crate) fn parallel_jobs() -> usize {
    2 * std::thread::available_parallelism().map_or(2, usize::from)
}

/// Runs rules, drawing or file access off the async workers. A panic becomes an error.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(Error::new)?
}

/// Awaits a plug-in's code; `None` if it panics, which the panic hook has by then reported.
pub(crate) fn guarded<T>(work: impl Future<Output = T>) -> impl Future<Output = Option<T>> {
    AssertUnwindSafe(Box::pin(work)).catch_unwind().map(Result::ok)
}
