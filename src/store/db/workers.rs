//! The threads that own the connections. A whole transaction goes to one of them in a single trip, which
//! costs far less than a trip for each statement.

use std::fs::File;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use tokio::sync::{oneshot, watch};

use super::connection::{Access, Db};
use super::location::Location;
use super::query::{Field, Query, Result, Row, StoreError};
use crate::base::{Clock, Millis};

const POSTGRES_CONNECTIONS: usize = 8;
/// Work that has queued this long, behind a locked file or a dead server, fails without being tried.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that has been idle this long is tested before it is used, since a proxy may have closed it.
const STALE_AFTER: Duration = Duration::from_secs(30);

/// Given a connection, or why there is none. Returns whether it succeeded.
type Job = Box<dyn FnOnce(Result<&mut Db>) -> bool + Send>;

type Jobs = mpsc::Receiver<(Instant, Job)>;

pub(crate) struct Store {
    /// `None` once it is closed.
    jobs: Mutex<Option<mpsc::Sender<(Instant, Job)>>>,
    /// Each worker holds a receiver until it ends.
    workers: watch::Sender<()>,
    /// Whether other nodes may be using it.
    pub(crate) is_shared: bool,
    clock: Arc<Clock>,
    /// How many jobs have been sent since the metrics last took this count.
    pub trips: AtomicU64,
}

impl Store {
    /// SQLite has one writer at a time, and one connection keeps its cache warm, so it gets one worker.
    /// That worker holds the file's `lock` until its connection is closed.
    pub fn start(at: &Location, mut db: Db, mut lock: Option<File>, clock: Arc<Clock>) -> Result<Self> {
        if at.is_sqlite() {
            // Reads queue behind a write that waits for a lock, and the caller will try it again.
            db.script("PRAGMA busy_timeout = 500")?;
        }
        let ((jobs, queue), workers, mut db) = (mpsc::channel(), watch::Sender::new(()), Some(db));
        let queue = Arc::new((Mutex::new(queue), AtomicU64::new(0)));
        for _ in 0..if at.is_sqlite() { 1 } else { POSTGRES_CONNECTIONS } {
            let (at, db, queue, alive) = (at.clone(), db.take(), queue.clone(), workers.subscribe());
            let lock = lock.take();
            let worker = move || {
                work(&at, db, &queue.0, &queue.1);
                drop(lock);
                drop(alive);
            };
            std::thread::Builder::new().name("store".into()).spawn(worker).map_err(StoreError::temporary)?;
        }
        Ok(Self { jobs: Mutex::new(Some(jobs)), workers, is_shared: !at.is_sqlite(), clock, trips: 0.into() })
    }

    pub fn now(&self) -> Millis {
        self.clock.now()
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.trips.fetch_add(1, Ordering::Relaxed);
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
        if let Some(jobs) = &*self.jobs.lock().unwrap_or_else(PoisonError::into_inner) {
            let _ = jobs.send((Instant::now(), job));
        }
        answer.await.map_err(|_| StoreError::temporary("it is closed"))?
    }

    /// As [`run`](Self::run), all or nothing.
    pub async fn transact<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(|db| db.atomic(work, |_| true)).await
    }

    /// Waits for the connections to close, unless a server hangs.
    pub async fn close(&self) {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner).take();
        let _ = tokio::time::timeout(QUEUE_TIMEOUT / 2, self.workers.closed()).await;
    }
}

/// `failures` counts the failed jobs of all workers. After one, each tests its connection.
fn work(at: &Location, mut db: Option<Db>, queue: &Mutex<Jobs>, failures: &AtomicU64) {
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let (is_remote, mut used, mut known) = (!at.is_sqlite(), Instant::now(), 0);
    while let Ok((queued, job)) = next() {
        if queued.elapsed() > QUEUE_TIMEOUT {
            job(Err(StoreError::temporary("it is too far behind; check its disk or its server")));
            continue;
        }
        let has_failed = std::mem::replace(&mut known, failures.load(Ordering::Relaxed)) != known;
        db.take_if(|db| {
            is_remote && (has_failed || used.elapsed() > STALE_AFTER) && db.script("SELECT 1").is_err()
        });
        let open = db.take().map_or_else(|| Db::open(at, Access::Write), Ok);
        let open = open.map_err(|error| StoreError { is_temporary: true, ..error });
        if !job(open.map(|open| db.insert(open))) && is_remote {
            db = None;
            failures.fetch_add(1, Ordering::Relaxed);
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

    pub async fn value<T: for<'a> Field<'a> + Send + 'static>(self, store: &Store) -> Result<Option<T>> {
        store.run(|db| self.value_in(db)).await
    }

    pub async fn one(self, store: &Store) -> Result<Row> {
        store.run(|db| self.one_in(db)).await
    }
}
