//! The threads that own the connections. A whole transaction goes to one of them in a single trip, which
//! costs far less than a trip for each statement.

use std::{
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::{Duration, Instant},
};

use tokio::sync::{oneshot, watch};

use super::{
    Location, Query, Result, Row, StoreError,
    db::{Access, Db},
};

const POSTGRES_CONNECTIONS: usize = 8;
/// Work that has queued this long, behind a locked file or a dead server, fails without being tried.
const PATIENCE: Duration = Duration::from_secs(10);
/// A server may have restarted under a connection that has been idle this long.
const STALE_AFTER: Duration = Duration::from_secs(1);

/// Given a connection, or why there is none. Returns whether it succeeded.
type Job = Box<dyn FnOnce(Result<&mut Db>) -> bool + Send>;

pub(crate) struct Store {
    /// `None` once it is closed.
    jobs: Mutex<Option<mpsc::Sender<(Instant, Job)>>>,
    /// Each worker holds a receiver until it ends.
    workers: watch::Sender<()>,
    /// Whether other nodes may be using it.
    pub(super) is_shared: bool,
}

impl Store {
    /// SQLite has one writer at a time, and one connection keeps its cache warm, so it gets one worker.
    pub(super) fn start(at: &Location, db: Db) -> Result<Self> {
        let ((jobs, queue), workers, mut db) = (mpsc::channel(), watch::Sender::new(()), Some(db));
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..if at.is_sqlite() { 1 } else { POSTGRES_CONNECTIONS } {
            let (at, db, queue, alive) = (at.clone(), db.take(), queue.clone(), workers.subscribe());
            let worker = move || {
                work(&at, db, &queue);
                drop(alive);
            };
            std::thread::Builder::new().name("store".into()).spawn(worker).map_err(StoreError::other)?;
        }
        Ok(Self { jobs: Mutex::new(Some(jobs)), workers, is_shared: !at.is_sqlite() })
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |db| {
            if reply.is_closed() {
                return true;
            }
            let result = db.and_then(work);
            let succeeded = result.is_ok();
            let _ = reply.send(result);
            succeeded
        });
        // A job that is not taken drops its reply.
        let _ = self
            .jobs
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .as_ref()
            .map(|jobs| jobs.send((Instant::now(), job)));
        answer.await.map_err(|_| StoreError::other("it is closed"))?
    }

    /// As [`run`](Self::run), all or nothing.
    pub(super) async fn transact<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(|db| db.transaction(work, |_| true)).await
    }

    /// Waits for the connections to close, unless a server hangs.
    pub async fn close(&self) {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner).take();
        let _ = tokio::time::timeout(PATIENCE / 2, self.workers.closed()).await;
    }
}

fn work(at: &Location, mut db: Option<Db>, queue: &Mutex<mpsc::Receiver<(Instant, Job)>>) {
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let (is_remote, mut used) = (!at.is_sqlite(), Instant::now());
    while let Ok((queued, job)) = next() {
        if queued.elapsed() > PATIENCE {
            job(Err(StoreError::other("it is too far behind; check its disk or its server")));
            continue;
        }
        db.take_if(|db| is_remote && used.elapsed() > STALE_AFTER && db.script("SELECT 1").is_err());
        let open = db.take().map_or_else(|| Db::open(at, Access::Write), Ok);
        if !job(open.map(|open| db.insert(open))) && is_remote {
            db = None;
        }
        used = Instant::now();
    }
}

impl Query {
    /// Returns how many rows it changed.
    pub async fn execute(self, store: &Store) -> Result<u64> {
        store.run(|db| self.execute_in(db)).await
    }

    pub async fn all(self, store: &Store) -> Result<Vec<Row>> {
        store.run(|db| self.all_in(db)).await
    }

    pub async fn first(self, store: &Store) -> Result<Option<Row>> {
        store.run(|db| self.first_in(db)).await
    }

    pub async fn one(self, store: &Store) -> Result<Row> {
        store.run(|db| self.one_in(db)).await
    }
}
