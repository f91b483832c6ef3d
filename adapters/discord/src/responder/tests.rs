//! What happens when the framework is late or silent, or an earlier process has acknowledged, and which message an
//! editor changes.

use std::sync::Mutex;

use axum::{
    Router,
    http::{Method, StatusCode, Uri},
};
use serde_json::{Value, json};
use serenity::all::{ApplicationId, InteractionId};
use teahouse::Secret;
use tokio::{net::TcpListener, sync::mpsc, task::JoinHandle};

use super::*;
use crate::{pending::PendingInteraction, rest::Rest};

const CALLBACK: &str = "POST /api/v10/interactions/1/secret/callback";
const FOLLOW_UP: &str = "POST /api/v10/webhooks/2/secret";
const GET: &str = "GET /api/v10/webhooks/2/secret/messages/@original";
const PATCH: &str = "PATCH /api/v10/webhooks/2/secret/messages/@original";
const PATCH_FOLLOW_UP: &str = "PATCH /api/v10/webhooks/2/secret/messages/7";
const DELETE: &str = "DELETE /api/v10/webhooks/2/secret/messages/@original";
const ACKNOWLEDGED: Reply = (CALLBACK, 400, r#"{"code": 40060}"#);

/// A request, and the status and body that it gets.
type Reply = (&'static str, u16, &'static str);

#[derive(Clone, Copy, PartialEq)]
enum MadeOn {
    Command,
    Board,
    PrivateMenu,
}

struct Server {
    requests: mpsc::UnboundedReceiver<(String, Value)>,
    warnings: Arc<Mutex<Vec<String>>>,
    task: JoinHandle<()>,
}

/// An interaction, against a server that answers as `replies` say, and otherwise with message 7.
async fn start(
    source: MadeOn,
    defer_at: Option<Instant>,
    replies: &'static [Reply],
) -> (Box<InteractionResponder>, Server) {
    let (record, requests) = mpsc::unbounded_channel();
    let router = Router::new().fallback(async move |method: Method, uri: Uri, body: String| {
        let request = format!("{method} {}", uri.path());
        let (_, status, reply) =
            *replies.iter().find(|it| it.0 == request).unwrap_or(&("", 200, r#"{"id": "7"}"#));
        record.send((request, serde_json::from_str(&body).unwrap_or_default())).unwrap();
        (StatusCode::from_u16(status).unwrap(), reply)
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, router).await });
    let rest = Arc::new(Rest::new(&Secret::new("token"), Some(&url), &teahouse::Load::new(".")).unwrap());
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let log = warnings.clone();
    let warn = Arc::new(move |warning| log.lock().unwrap().push(warning));
    let mut interaction = PendingInteraction::new(
        rest,
        warn,
        ApplicationId::new(2),
        InteractionId::new(1),
        Secret::new("secret"),
    );
    interaction.pressed = (source != MadeOn::Command).then(|| 3.into());
    let interaction = Arc::new(interaction.into());
    let task = AnswerTask { interaction, defer_at, missing: None, reminders: Arc::default() };
    let (responder, task) = task.start(
        if source == MadeOn::PrivateMenu { Source::PrivateMessage } else { Source::Chat },
        Arc::default(),
    );
    (Box::new(responder), Server { requests, warnings, task: tokio::spawn(task) })
}

/// An interaction whose deadline has come, and that has been deferred.
async fn overdue(source: MadeOn, replies: &'static [Reply]) -> (Box<InteractionResponder>, Server) {
    let (responder, mut server) = start(source, Some(Instant::now()), replies).await;
    let deferral = match source {
        MadeOn::Command => json!({ "type": 5, "data": { "flags": 64 } }),
        _ => json!({ "type": 6 }),
    };
    assert_eq!(server.requests.recv().await.unwrap(), (CALLBACK.into(), deferral));
    (responder, server)
}

impl Server {
    /// Checks the remaining requests. Each comes with its text, and `!` after that if it is private.
    async fn assert_got(mut self, expected: &[(&str, &str)]) -> Vec<String> {
        self.task.await.unwrap();
        let got: Vec<_> = std::iter::from_fn(|| self.requests.try_recv().ok())
            .map(|(request, body)| {
                let mark = if body["flags"].as_u64().unwrap_or(0) & 64 == 0 { "" } else { "!" };
                (request, format!("{}{mark}", body["content"].as_str().unwrap_or_default()))
            })
            .collect();
        assert_eq!(got.iter().map(|(request, text)| (&**request, &**text)).collect::<Vec<_>>(), expected);
        self.warnings.lock().unwrap().clone()
    }
}

fn message() -> Message {
    view("No")
}

#[tokio::test]
async fn a_late_notice_fills_a_commands_private_deferral() {
    let (responder, server) = overdue(MadeOn::Command, &[]).await;
    assert_eq!(responder.notify(&message()).await, Ok(()));
    server.assert_got(&[(PATCH, "No")]).await;
}

#[tokio::test]
async fn a_late_notice_follows_a_press_privately() {
    let (responder, server) = overdue(MadeOn::Board, &[]).await;
    assert_eq!(responder.notify(&message()).await, Ok(()));
    server.assert_got(&[(FOLLOW_UP, "No!")]).await;
}

#[tokio::test]
async fn a_late_board_replaces_a_commands_private_deferral() {
    let (responder, server) = overdue(MadeOn::Command, &[(FOLLOW_UP, 200, r#"{"id": "8"}"#)]).await;
    assert_eq!(responder.send(&message()).await, Ok(MessageId::new(8)));
    server.assert_got(&[(PATCH, "…"), (FOLLOW_UP, "No"), (DELETE, "")]).await;
}

#[tokio::test]
async fn a_late_board_follows_a_press() {
    let (responder, server) = overdue(MadeOn::Board, &[]).await;
    assert_eq!(responder.send(&message()).await, Ok(MessageId::new(7)));
    server.assert_got(&[(FOLLOW_UP, "No")]).await;
}

#[tokio::test]
async fn a_late_edit_goes_by_token() {
    for source in [MadeOn::Board, MadeOn::PrivateMenu] {
        let (responder, server) = overdue(source, &[]).await;
        assert_eq!(responder.edit(&message()).await, Ok(()));
        server.assert_got(&[(PATCH, "No")]).await;
    }
}

#[tokio::test]
async fn a_private_menu_that_missed_its_deadline_is_not_handed_back_for_posting() {
    let (responder, server) = overdue(MadeOn::PrivateMenu, &[(CALLBACK, 404, r#"{"code": 10062}"#)]).await;
    assert_eq!(responder.edit(&message()).await, Ok(()));
    let warnings = server.assert_got(&[]).await;
    assert!(matches!(&warnings[..], [warning] if warning.contains("10062")), "{warnings:?}");
}

#[tokio::test]
async fn a_dead_token_is_not_used_again() {
    let (responder, server) = overdue(MadeOn::Command, &[(PATCH, 404, r#"{"code": 10015}"#)]).await;
    assert_eq!(responder.notify(&message()).await, Err(Failure::MessageGone));
    assert_eq!(server.assert_got(&[(PATCH, "No")]).await.len(), 1);
}

#[tokio::test]
async fn an_unused_responder_leaves_no_thinking() {
    let (responder, server) = overdue(MadeOn::Command, &[]).await;
    drop(responder);
    server.assert_got(&[(DELETE, "")]).await;
}

#[tokio::test]
async fn a_replayed_interaction_that_is_dropped_gets_no_request() {
    let (responder, server) = start(MadeOn::Command, None, &[]).await;
    drop(responder);
    server.assert_got(&[]).await;
}

#[tokio::test]
async fn a_notice_never_fills_an_earlier_process_s_public_placeholder() {
    let replies = &[ACKNOWLEDGED, (GET, 200, r#"{"id": "7", "flags": 128}"#)];
    let (responder, server) = start(MadeOn::Command, None, replies).await;
    assert_eq!(responder.notify(&message()).await, Ok(()));
    let expected = [(CALLBACK, ""), (GET, ""), (PATCH, "…"), (FOLLOW_UP, "No!"), (DELETE, "")];
    assert_eq!(server.assert_got(&expected).await, [""; 0]);
}

#[tokio::test]
async fn a_notice_is_not_sent_if_the_earlier_acknowledgement_is_unknown() {
    let (responder, server) = start(MadeOn::Command, None, &[ACKNOWLEDGED, (GET, 502, "")]).await;
    assert_eq!(responder.notify(&message()).await, Err(Failure::MessageGone));
    assert_eq!(server.assert_got(&[(CALLBACK, ""), (GET, "")]).await.len(), 1);
}

#[tokio::test]
async fn an_edit_never_replaces_an_earlier_process_s_answer() {
    let (responder, server) = start(MadeOn::Board, None, &[ACKNOWLEDGED]).await;
    assert_eq!(responder.edit(&message()).await, Err(Failure::MessageGone));
    server.assert_got(&[(CALLBACK, ""), (GET, "")]).await;
}

/// An interaction whose answer comes before its deadline.
async fn in_time(source: MadeOn, replies: &'static [Reply]) -> (Box<InteractionResponder>, Server) {
    start(source, Some(Instant::now() + TOKEN_LASTS), replies).await
}

fn view(text: &str) -> Message {
    let mut message = Message::default();
    message.text = text.into();
    message
}

#[tokio::test]
async fn a_secret_is_a_private_first_response() {
    let (responder, mut server) = in_time(MadeOn::Board, &[]).await;
    let mut secret = view("tea");
    secret.alert = true;
    assert_eq!(responder.notify(&secret).await, Ok(()));
    let (_, body) = server.requests.recv().await.unwrap();
    assert_eq!((&body["type"], &body["data"]["content"]), (&json!(4), &json!("tea")));
    assert_eq!(body["data"]["flags"].as_u64().unwrap() & 64, 64);
}

#[tokio::test]
async fn a_secret_that_is_too_late_fails() {
    let (responder, server) = in_time(MadeOn::Board, &[(CALLBACK, 404, r#"{"code": 10062}"#)]).await;
    let editor = responder.editor().unwrap();
    assert_eq!(responder.notify(&view("tea")).await, Err(Failure::MessageGone));
    assert_eq!(editor.edit(&view("tea")).await, Err(Failure::MessageGone));
    server.assert_got(&[(CALLBACK, "")]).await;
}

#[tokio::test]
async fn a_view_that_was_the_first_response_follows_the_game() {
    let replies = &[(CALLBACK, 200, r#"{"resource": {"message": {"id": "7"}}}"#)];
    let (responder, server) = in_time(MadeOn::Board, replies).await;
    let editor = responder.editor().unwrap();
    assert_eq!(editor.edit(&view("Too soon")).await, Err(Failure::MessageGone));
    assert_eq!(responder.notify(&view("1")).await, Ok(()));
    assert_eq!((editor.edit(&view("2")).await, editor.edit(&view("3")).await), (Ok(()), Ok(())));
    server.assert_got(&[(CALLBACK, ""), (PATCH, "2"), (PATCH, "3")]).await;
}

#[tokio::test]
async fn a_view_that_filled_a_placeholder_follows_the_game() {
    let (responder, server) = overdue(MadeOn::Command, &[]).await;
    let editor = responder.editor().unwrap();
    assert_eq!((responder.notify(&view("1")).await, editor.edit(&view("2")).await), (Ok(()), Ok(())));
    server.assert_got(&[(PATCH, "1"), (PATCH, "2")]).await;
}

#[tokio::test]
async fn a_view_that_was_a_follow_up_is_edited_and_the_pressed_board_is_not() {
    let (responder, server) = overdue(MadeOn::Board, &[]).await;
    let editor = responder.editor().unwrap();
    assert_eq!((responder.notify(&view("1")).await, editor.edit(&view("2")).await), (Ok(()), Ok(())));
    server.assert_got(&[(FOLLOW_UP, "1!"), (PATCH_FOLLOW_UP, "2")]).await;
}

#[tokio::test]
async fn a_view_that_was_pressed_follows_the_game() {
    let (responder, server) = in_time(MadeOn::PrivateMenu, &[(CALLBACK, 204, "")]).await;
    let editor = responder.editor().unwrap();
    assert_eq!((responder.edit(&view("1")).await, editor.edit(&view("2")).await), (Ok(()), Ok(())));
    server.assert_got(&[(CALLBACK, ""), (PATCH, "2")]).await;

    let (responder, server) = overdue(MadeOn::PrivateMenu, &[]).await;
    let editor = responder.editor().unwrap();
    assert_eq!((responder.edit(&view("1")).await, editor.edit(&view("2")).await), (Ok(()), Ok(())));
    server.assert_got(&[(PATCH, "1"), (PATCH, "2")]).await;
}

#[tokio::test]
async fn an_editor_never_changes_a_public_message() {
    let (responder, server) = overdue(MadeOn::Board, &[]).await;
    let editor = responder.editor().unwrap();
    assert_eq!(responder.edit(&view("Board")).await, Ok(()));
    assert_eq!(editor.edit(&view("tea")).await, Err(Failure::MessageGone));
    server.assert_got(&[(PATCH, "Board")]).await;

    let (responder, server) = overdue(MadeOn::PrivateMenu, &[]).await;
    let editor = responder.editor().unwrap();
    assert_eq!(responder.send(&view("Board")).await, Ok(MessageId::new(7)));
    assert_eq!(editor.edit(&view("tea")).await, Err(Failure::MessageGone));
    server.assert_got(&[(FOLLOW_UP, "Board")]).await;
}

#[tokio::test]
async fn an_editor_does_not_use_a_dead_token_again() {
    let (responder, server) = overdue(MadeOn::Board, &[(PATCH_FOLLOW_UP, 401, r#"{"code": 50027}"#)]).await;
    let editor = responder.editor().unwrap();
    assert_eq!(responder.notify(&view("1")).await, Ok(()));
    for text in ["2", "3"] {
        assert_eq!(editor.edit(&view(text)).await, Err(Failure::MessageGone));
    }
    server.assert_got(&[(FOLLOW_UP, "1!"), (PATCH_FOLLOW_UP, "2")]).await;
}
