//! The WebSocket, and the questions that are asked on it before it carries games.

use std::time::Duration;

use futures_util::{SinkExt, Stream, StreamExt};
use serde_json::{Value, json};
use teahouse::adapter::{Failure, Socket};
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{Role, WebSocketConfig},
    },
};

use crate::{
    actions::{Answer, read_answer},
    json,
};

/// A larger message ends the connection. The largest that is expected is a list of a few thousand friends.
const MAX_MESSAGE_BYTES: usize = 4 << 20;
const QUESTION_TIMEOUT: Duration = Duration::from_secs(15);
/// NapCat accepts a connection with a wrong token, and then sends this retcode.
const WRONG_TOKEN_RETCODE: i64 = 1403;
pub const WRONG_TOKEN: &str =
    "the OneBot client refused the token; set the same one there and in onebot.token";

pub type WebSocket = WebSocketStream<Socket>;

pub async fn web_socket(socket: Socket, role: Role) -> WebSocket {
    let limit = Some(MAX_MESSAGE_BYTES);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    WebSocketStream::from_raw_socket(socket, role, Some(config)).await
}

/// What came over the socket.
pub enum Frame {
    Event(Value),
    Answer(Value),
    /// A ping or a pong, which only shows that the client is there.
    Control,
    Unreadable,
}

/// Waits for the next frame. It fails when the connection ends.
pub async fn read(
    socket: &mut (impl Stream<Item = Result<Message, Error>> + Unpin),
) -> Result<Frame, Failure> {
    let message = match socket.next().await.transpose().map_err(broken)? {
        None | Some(Message::Close(_)) => {
            return Err(Failure::Transient("the OneBot client closed the connection".into()));
        }
        Some(Message::Ping(_) | Message::Pong(_)) => return Ok(Frame::Control),
        Some(message) => message,
    };
    Ok(match message.to_text().ok().and_then(json::parse) {
        Some(frame) if frame["post_type"].is_string() => Frame::Event(frame),
        Some(frame) if frame.get("retcode").is_some() => Frame::Answer(frame),
        _ => Frame::Unreadable,
    })
}

pub fn broken(error: Error) -> Failure {
    Failure::Transient(format!("the connection to the OneBot client broke: {error}"))
}

pub fn action(action: &str, params: Value, echo: Value) -> Message {
    let fields = [("action", action.into()), ("params", params), ("echo", echo)];
    Message::text(Value::from_iter(fields).to_string())
}

/// Sends an action that has no parameters, and waits for its answer. Events that come first go to `on_event`.
pub async fn ask(
    socket: &mut WebSocket,
    name: &str,
    on_event: &mut impl FnMut(Value),
) -> Result<Answer, Failure> {
    let exchange = async {
        // If this fails, reading fails too, but only after any frame that says why.
        socket.send(action(name, json!({}), name.into())).await.ok();
        loop {
            match read(socket).await? {
                Frame::Event(event) => on_event(event),
                Frame::Answer(frame) if json::integer(&frame["retcode"]) == Some(WRONG_TOKEN_RETCODE) => {
                    return Err(Failure::Rejected(WRONG_TOKEN.into()));
                }
                Frame::Answer(frame) if frame["echo"] == name => return Ok(read_answer(frame)),
                _ => {}
            }
        }
    };
    let late = |_| Failure::Transient(format!("the OneBot client did not answer {name}"));
    timeout(QUESTION_TIMEOUT, exchange).await.map_err(late)?
}

/// The QQ account that the client runs.
pub struct Login {
    pub id: i64,
    /// The nickname, or the number if the nickname is blank.
    pub name: String,
    pub is_online: bool,
}

pub async fn login(socket: &mut WebSocket, on_event: &mut impl FnMut(Value)) -> Result<Login, Failure> {
    let account = ask(socket, "get_login_info", on_event).await??;
    let id = json::integer(&account["user_id"])
        .ok_or_else(|| Failure::Transient("the OneBot client has not logged in to QQ".into()))?;
    let name =
        Some(json::text(&account["nickname"]).trim()).filter(|name| name.contains(char::is_alphanumeric));
    let status = ask(socket, "get_status", on_event).await?.unwrap_or_default();
    Ok(Login {
        id,
        name: name.map_or_else(|| id.to_string(), Into::into),
        is_online: status["online"] != false,
    })
}
