//! One connection to the OneBot client, whichever side opened it.

use std::{collections::HashMap, convert::Infallible, sync::Mutex, time::Duration};

use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use serde_json::{Value, json};
use teahouse::adapter::{Failure, Host, Identity};
use teahouse_adapter_support::lock;
use tokio::{
    sync::{mpsc, oneshot},
    time::{sleep, timeout},
};
use tokio_tungstenite::tungstenite::Message;

use crate::{
    actions::{Actions, Answer, Request, read_answer},
    contacts::Contacts,
    event::{self, Parsed},
    frames::{self, Frame, Login, WebSocket},
    json,
    retries::Retries,
};

/// A client may have its heartbeats off, so the bot also sends pings.
const PING_INTERVAL: Duration = Duration::from_secs(30);
/// A connection is dead after three heartbeats' time without any frame, but within these bounds.
const SHORTEST_SILENCE: Duration = Duration::from_secs(5);
const LONGEST_SILENCE: Duration = Duration::from_secs(90);
/// The most bytes of events that wait for the client to say which account it runs.
const MAX_EARLY_BYTES: usize = 1 << 20;
const QUEUE_LENGTH: usize = 64;
/// The least time between accepting two friend requests.
const FRIEND_INTERVAL: Duration = Duration::from_secs(2);

/// What lasts from one connection to the next.
#[derive(Default)]
pub struct Shared {
    pub actions: Actions,
    pub contacts: Contacts,
    pub retries: Retries,
    pub accepts_friends: bool,
}

/// The callers that wait for an answer, by the `echo` of their action.
type Waiting = Mutex<HashMap<i64, oneshot::Sender<Answer>>>;

/// Submits the connection's events and carries out actions on it, until it ends. Returns why it ended.
pub async fn run(mut socket: WebSocket, host: &Host, shared: &Shared) -> Failure {
    let (mut early, mut early_bytes) = (Vec::new(), 0);
    let mut keep = |event: Value| {
        early_bytes += event.to_string().len();
        if early_bytes <= MAX_EARLY_BYTES {
            early.push(event);
        } else {
            host.warn("an event was dropped, because the OneBot client has not said which account it runs");
        }
    };
    let login = match frames::login(&mut socket, &mut keep).await {
        Ok(login) => login,
        Err(failure) => return failure,
    };
    shared.contacts.use_account(login.id).await;
    let ((requests, to_write), (friend_requests, to_accept)) =
        (mpsc::channel(QUEUE_LENGTH), mpsc::channel(QUEUE_LENGTH));
    let mut reader = Reader {
        host,
        shared,
        login: &login,
        is_online: None,
        silence: LONGEST_SILENCE,
        requests,
        friend_requests,
    };
    let ((sink, stream), waiting) = (socket.split(), Waiting::default());
    let Err(failure) = tokio::select! {
        ended = reader.run(stream, early, &waiting) => ended,
        ended = write(sink, to_write, &waiting) => ended,
        never = accept_friends(to_accept, host, shared) => match never {},
    };
    failure
}

struct Reader<'a> {
    host: &'a Host,
    shared: &'a Shared,
    login: &'a Login,
    /// Whether the account is logged in, as the framework was last told.
    is_online: Option<bool>,
    /// How long the client may send nothing.
    silence: Duration,
    requests: mpsc::Sender<Request>,
    friend_requests: mpsc::Sender<String>,
}

impl Reader<'_> {
    async fn run(
        &mut self,
        mut stream: SplitStream<WebSocket>,
        early: Vec<Value>,
        waiting: &Waiting,
    ) -> Result<Infallible, Failure> {
        self.set_online(self.login.is_online);
        early.into_iter().try_for_each(|event| self.handle(&event))?;
        loop {
            let silent = |_| Failure::Transient("the OneBot client's heartbeats have stopped".into());
            match timeout(self.silence, frames::read(&mut stream)).await.map_err(silent)?? {
                Frame::Event(event) => self.handle(&event)?,
                Frame::Answer(frame) => {
                    let caller = json::integer(&frame["echo"]).and_then(|echo| lock(waiting).remove(&echo));
                    // The caller may have stopped waiting.
                    caller.map(|caller| caller.send(read_answer(frame)));
                }
                Frame::Control => {}
                Frame::Unreadable => self.host.warn("the OneBot client sent a frame that cannot be read"),
            }
        }
    }

    fn handle(&mut self, event: &Value) -> Result<(), Failure> {
        let Self { host, shared: Shared { contacts, retries, accepts_friends, .. }, login, .. } = *self;
        if json::integer(&event["self_id"]).is_some_and(|id| id != login.id) {
            return Err(Failure::Transient("the OneBot client has changed to another QQ account".into()));
        }
        match event::parse(event, login, contacts) {
            Ok(Parsed::Submit(chat, event)) => {
                self.set_online(true);
                if chat.private {
                    retries.allow_one_more(&chat);
                }
                host.submit(*event);
            }
            Ok(Parsed::Added(chat, event)) => {
                self.set_online(true);
                retries.forget(&chat);
                host.submit(*event);
            }
            Ok(Parsed::Heartbeat { interval, is_online }) => {
                let silence = interval.map_or(LONGEST_SILENCE, |interval| interval.saturating_mul(3));
                self.silence = silence.clamp(SHORTEST_SILENCE, LONGEST_SILENCE);
                self.set_online(is_online);
            }
            Ok(Parsed::LoggedOut) => self.set_online(false),
            Ok(Parsed::Muted(chat, span)) => retries.mute(&chat, span),
            Ok(Parsed::Unmuted(chat)) => retries.forget(&chat),
            Ok(Parsed::NewFriend(user)) => {
                contacts.allow(user);
                retries.forget(&event::private_chat(user));
            }
            Ok(Parsed::FriendRequest(flag)) => {
                if *accepts_friends && self.friend_requests.try_send(flag).is_err() {
                    host.warn("a friend request was left unanswered, because too many are waiting");
                }
            }
            Ok(Parsed::Other) => {}
            Err(field) => host.warn(format_args!("a OneBot event was skipped: its {field} cannot be read")),
        }
        Ok(())
    }

    fn set_online(&mut self, is_online: bool) {
        if self.is_online.replace(is_online) == Some(is_online) {
            return;
        }
        self.shared.actions.route_to(is_online.then(|| self.requests.clone()));
        if is_online {
            self.host.online(Identity::new(self.login.id, &self.login.name));
        } else {
            self.host.offline();
            self.host.warn("the QQ account is logged out; log it in again in the OneBot client");
        }
    }
}

async fn write(
    mut sink: SplitSink<WebSocket, Message>,
    mut requests: mpsc::Receiver<Request>,
    waiting: &Waiting,
) -> Result<Infallible, Failure> {
    let mut echo = 0;
    loop {
        let frame = match timeout(PING_INTERVAL, requests.recv()).await {
            Ok(Some(Request { answer, .. })) if answer.is_closed() => continue,
            Ok(Some(Request { action, params, answer })) => {
                echo += 1;
                let mut waiting = lock(waiting);
                waiting.retain(|_, caller| !caller.is_closed());
                waiting.insert(echo, answer);
                frames::action(action, params, echo.into())
            }
            // The reader holds a sender, so the queue is never closed.
            Ok(None) | Err(_) => Message::Ping(Default::default()),
        };
        let stuck = |_| Failure::Transient("the OneBot client has stopped reading".into());
        timeout(LONGEST_SILENCE, sink.send(frame)).await.map_err(stuck)?.map_err(frames::broken)?;
    }
}

async fn accept_friends(mut flags: mpsc::Receiver<String>, host: &Host, shared: &Shared) -> Infallible {
    while let Some(flag) = flags.recv().await {
        let params = json!({ "flag": flag, "approve": true });
        if let Err(error) = shared.actions.call("set_friend_add_request", params).await {
            host.warn(format_args!("a friend request could not be accepted: {error}"));
        }
        sleep(FRIEND_INTERVAL).await;
    }
    std::future::pending().await
}
