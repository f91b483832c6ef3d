//! The threads that own the connections. A whole transaction goes to one of them in a single trip, which
//! costs far less than a trip for each statement. On SQLite, jobs that have queued share one commit.

use std::collections::VecDeque;
use std::fs::File;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use tokio::sync::{oneshot, watch};

use super::connection::{Access, BUSY_TIMEOUT, Db};
use super::location::Location;
use super::query::{Field, Query, Result, Row, StoreError};
use crate::base::{Clock, Millis};

const POSTGRES_CONNECTIONS: usize = 8;
/// Work that has queued this long, behind a locked file or a dead server, fails without being tried.
const QUEUE_TIMEOUT: Duration = Duration::from_secs(10);
/// A connection that has been idle this long is tested before it is used, since a proxy may have closed it.
const STALE_AFTER: Duration = Duration::from_secs(30);

/// The most jobs that share a commit, and the time after which no more join them.
const MAX_SHARED: usize = 64;
const SHARE_FOR: Duration = Duration::from_millis(5);

/// Given a connection, or why there is none. Returns whether it succeeded, and the way to answer its caller.
type Job = Box<dyn FnOnce(Result<&mut Db>) -> (bool, Answer) + Send>;
/// Given whether the commit that the job shared has worked.
type Answer = Box<dyn FnOnce(Result<()>)>;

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
            db.script(&format!("PRAGMA busy_timeout = {}", BUSY_TIMEOUT.as_millis()))?;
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
                return (true, Box::new(drop));
            }
            let result = db.and_then(work);
            (
                result.is_ok(),
                Box::new(move |committed| {
                    drop(reply.send(result.and_then(|value| committed.map(|()| value))))
                }),
            )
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
    let jobs = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut waiting, next) = (VecDeque::new(), || jobs().recv().ok());
    let (is_remote, mut used, mut known) = (!at.is_sqlite(), Instant::now(), 0);
    while let Some((queued, job)) = waiting.pop_front().or_else(next) {
        if queued.elapsed() > QUEUE_TIMEOUT {
            job(Err(StoreError::temporary("it is too far behind; check its disk or its server"))).1(Ok(()));
            continue;
        }
        if let Some(db) = db.as_mut().filter(|_| !is_remote) {
            waiting.extend(jobs().try_iter());
            if !waiting.is_empty() && db.begin_shared() {
                waiting.push_front((queued, job));
                share_commit(db, &mut waiting);
                continue;
            }
        }
        let has_failed = std::mem::replace(&mut known, failures.load(Ordering::Relaxed)) != known;
        db.take_if(|db| {
            is_remote && (has_failed || used.elapsed() > STALE_AFTER) && db.script("SELECT 1").is_err()
        });
        let open = db.take().map_or_else(|| Db::open(at, Access::Write), Ok);
        let open = open.map_err(|error| StoreError { is_temporary: true, ..error });
        let (has_succeeded, answer) = job(open.map(|open| db.insert(open)));
        answer(Ok(()));
        if !has_succeeded && is_remote {
            db = None;
            failures.fetch_add(1, Ordering::Relaxed);
        }
        used = Instant::now();
    }
}

/// Does some jobs in the transaction that has been begun. None is answered until that is committed, not even one
/// that only reads, since it may have seen another's changes.
fn share_commit(db: &mut Db, waiting: &mut VecDeque<(Instant, Job)>) {
    let (began, mut answers) = (Instant::now(), Vec::new());
    // Some errors, such as a full disk, undo the whole transaction.
    while answers.len() < MAX_SHARED
        && db.is_in_transaction()
        && (answers.is_empty() || began.elapsed() < SHARE_FOR)
        && let Some((_, job)) = waiting.pop_front()
    {
        answers.push(job(Ok(db)).1);
    }
    let committed = db.commit_shared();
    answers.into_iter().for_each(|answer| answer(committed.clone()));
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

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;
    use crate::store::db::sql;

    #[tokio::test]
    async fn jobs_that_share_a_commit_fail_alone_unless_the_whole_transaction_is_undone() {
        for (undoes_all, kept) in [(false, vec![1, 3, 4]), (true, vec![4])] {
            let folder = tempfile::tempdir().unwrap();
            let at = Location::parse(&format!("sqlite://{}/test.db", folder.path().display())).unwrap();
            let store = Store::open(&at, Arc::default()).await.unwrap();
            // This keeps the worker busy until the others have queued.
            let ((open, gate), (has_begun, begun)) = (mpsc::channel::<()>(), oneshot::channel());
            let busy = store.run(move |_| Ok((has_begun.send(()), gate.recv())));
            let insert = |number: i64| {
                store.transact(move |db| {
                    sql!("INSERT INTO secrets (name, value) VALUES ($1, $2)", number.to_string(), number)
                        .execute_in(db)?;
                    match number {
                        2 => Err(StoreError::permanent("refused")),
                        3 if undoes_all => db.script("ROLLBACK").and(Err(StoreError::temporary("full"))),
                        _ => Ok(number),
                    }
                })
            };
            let queue = async {
                begun.await.unwrap();
                tokio::join!(biased; join_all([1, 2, 3, 4].map(insert)), async { drop(open) }).0
            };
            let answered: Vec<_> = tokio::join!(busy, queue).1.into_iter().flatten().collect();
            let rows = sql!("SELECT value FROM secrets ORDER BY value").all(&store).await.unwrap();
            assert_eq!(rows.iter().map(|row| row.get(0).unwrap()).collect::<Vec<i64>>(), answered);
            // A slow machine may end the first commit before the third job.
            assert!(answered == kept || undoes_all && answered == [1, 4], "{answered:?}");
        }
    }
}
