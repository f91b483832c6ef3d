//! Threads for an author's code, which may be slow or never return.
//!
//! These are not the runtime's blocking threads: a call that hangs there takes a thread from everyone, and
//! keeps the process from ending.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use super::error::Error;
use super::id::{ChatKey, SessionId};
use super::tasks::parallel_jobs;

/// A call that takes this long no longer keeps the next one waiting.
const SLOW: Duration = Duration::from_millis(500);
/// With this many calls that have passed their time limit and still run, no more are made.
const MAX_HUNG: usize = 8;

type Job = Box<dyn FnOnce() + Send>;

/// What a call is about. While one has hung, no other is made about the same thing.
#[derive(Clone, PartialEq)]
pub(crate) enum Subject {
    Session(SessionId),
    Chat(ChatKey),
}

pub(crate) struct Threads {
    limit: Duration,
    /// A permit for each call that is not yet slow.
    running: Semaphore,
    /// A permit for each call that has not returned.
    unfinished: Arc<Semaphore>,
    /// A thread ends when its sender is dropped.
    idle: Mutex<Vec<mpsc::Sender<Job>>>,
    /// The calls that passed the time limit. Each holds its permit until it returns.
    hung: Mutex<Vec<(Option<Subject>, Weak<OwnedSemaphorePermit>)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Threads {
    /// Threads whose calls may each take up to `limit`.
    pub fn new(limit: Duration) -> Self {
        Self {
            limit,
            running: Semaphore::new(parallel_jobs()),
            unfinished: Arc::new(Semaphore::new(parallel_jobs() + MAX_HUNG)),
            idle: Mutex::default(),
            hung: Mutex::default(),
        }
    }

    /// Runs `work`. A panic and a call that passes the time limit become errors.
    pub async fn run<T: Send + 'static>(
        &self,
        subject: Option<Subject>,
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        self.refuse_if_hung(subject.as_ref())?;
        let running = self.running.acquire().await;
        let permit = timeout(self.limit, self.unfinished.clone().acquire_owned()).await;
        self.refuse_if_hung(subject.as_ref())?;
        let permit = Arc::new(permit.map_err(|_| Error::new("no thread became free"))?.map_err(Error::new)?);
        let (unfinished, (reply, mut answer)) = (Arc::downgrade(&permit), oneshot::channel());
        let thread = lock(&self.idle).pop().map_or_else(spawn, Ok)?;
        let job = move || drop((reply.send(work()), permit));
        thread.send(Box::new(job)).map_err(Error::new)?;

        let mut answered = timeout(SLOW, &mut answer).await;
        drop(running);
        if answered.is_err() {
            answered = timeout(self.limit.saturating_sub(SLOW), answer).await;
        }
        let Ok(answer) = answered else {
            lock(&self.hung).push((subject, unfinished));
            return Err(Error::new(format!("it did not return within {:?}", self.limit)));
        };
        let result = answer.map_err(|_| Error::new("it panicked"))?;
        lock(&self.idle).push(thread);
        result
    }

    fn refuse_if_hung(&self, subject: Option<&Subject>) -> Result<(), Error> {
        let mut hung = lock(&self.hung);
        hung.retain(|(_, permit)| permit.strong_count() > 0);
        if hung.len() >= MAX_HUNG {
            return Err(Error::new(format!("{MAX_HUNG} earlier calls have not returned; restart the bot")));
        }
        if subject.is_some() && hung.iter().any(|(about, _)| about.as_ref() == subject) {
            return Err(Error::new("an earlier call has not returned"));
        }
        Ok(())
    }
}

fn spawn() -> Result<mpsc::Sender<Job>, Error> {
    let ((sender, jobs), runtime) = (mpsc::channel::<Job>(), Handle::current());
    let serve = move || {
        let _runtime = runtime.enter();
        jobs.into_iter().for_each(|job| job());
    };
    std::thread::Builder::new().name("game".into()).spawn(serve).map_err(Error::new)?;
    Ok(sender)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn hung_calls_are_capped_and_a_subject_is_free_again_once_its_call_returns() {
        let (threads, gate) = (Threads::new(SLOW), Arc::new(std::sync::RwLock::new(())));
        let (closed, about) = (gate.clone(), |id: usize| Some(Subject::Session(SessionId(id as i64))));
        let (opener, opened) = mpsc::channel::<()>();
        let (is_closed, closing) = oneshot::channel();
        std::thread::spawn(move || drop((closed.write(), is_closed.send(()), opened.recv())));
        closing.await.unwrap();
        for id in 0..MAX_HUNG {
            assert_eq!(threads.run(about(id), move || Ok(id)).await.unwrap(), id);
            let gate = gate.clone();
            let hung = threads.run(about(id), move || gate.read().map(drop).map_err(Error::new)).await;
            assert!(hung.unwrap_err().to_string().contains("did not return"));
            assert!(
                threads.run(about(id), || Ok(())).await.unwrap_err().to_string().contains("not returned")
            );
        }
        assert!(threads.run(None, || Ok(())).await.unwrap_err().to_string().contains("restart the bot"));
        drop(opener);
        while threads.run(about(0), || Ok(())).await.is_err() {
            tokio::task::yield_now().await;
        }
    }
}
