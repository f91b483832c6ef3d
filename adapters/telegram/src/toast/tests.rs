//! What a press is answered with, and when the framework is told that the answer was not shown.

use axum::Router;
use serde_json::{Value, json};
use teahouse::Load;
use tokio::{net::TcpListener, sync::mpsc};

use super::*;
use crate::Settings;

const TAKEN: &str = r#"{"ok": true, "result": true}"#;
const TOO_OLD: &str = r#"{"ok": false, "error_code": 400, "description": "Bad Request: query is too old"}"#;
const BROKEN: &str = r#"{"ok": false, "error_code": 502, "description": "Bad Gateway"}"#;

struct Server {
    requests: mpsc::UnboundedReceiver<Value>,
    warnings: mpsc::UnboundedReceiver<String>,
}

/// A press, against a server that gives `reply` to every request.
async fn press(reply: &'static str) -> (Box<Toast>, Server) {
    let ((record, requests), (warn, warnings)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
    let router = Router::new().fallback(async move |body: String| {
        record.send(serde_json::from_str(&body).unwrap()).unwrap();
        reply
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let settings =
        json!({ "token": "1:secret", "api_url": format!("http://{}", listener.local_addr().unwrap()) });
    tokio::spawn(async { axum::serve(listener, router).await });
    let api = serde_json::from_value::<Settings>(settings).unwrap().api(&Load::new(".")).unwrap().unwrap();
    let toast = Toast::new(Arc::new(api), move |warning| warn.send(warning).unwrap(), "9".into());
    (Box::new(toast), Server { requests, warnings })
}

fn message(text: &str, alert: bool) -> Message {
    let mut message = Message::default();
    (message.text, message.alert) = (text.into(), alert);
    message
}

#[tokio::test]
async fn a_refusal_is_a_toast() {
    let (toast, mut server) = press(TAKEN).await;
    assert_eq!(toast.notify(&message("No", false)).await, Ok(()));
    assert_eq!(server.requests.recv().await.unwrap(), json!({ "callback_query_id": "9", "text": "No" }));
}

#[tokio::test]
async fn a_secret_is_an_alert_of_at_most_200_characters() {
    for (length, shown) in [(200, "茶".repeat(200)), (201, "茶".repeat(199) + "…")] {
        let (toast, mut server) = press(TAKEN).await;
        assert_eq!(toast.notify(&message(&"茶".repeat(length), true)).await, Ok(()));
        let expected = json!({ "callback_query_id": "9", "text": shown, "show_alert": true });
        assert_eq!(server.requests.recv().await.unwrap(), expected);
    }
}

#[tokio::test]
async fn an_answer_that_telegram_finds_too_late_fails_without_a_warning() {
    let (toast, mut server) = press(TOO_OLD).await;
    assert_eq!(toast.notify(&message("tea", true)).await, Err(Failure::MessageGone));
    assert_eq!(server.warnings.recv().await, None);
}

#[tokio::test]
async fn an_answer_that_is_lost_fails_with_a_warning() {
    let (toast, mut server) = press(BROKEN).await;
    assert!(matches!(toast.notify(&message("tea", true)).await, Err(Failure::Transient(_))));
    assert!(server.warnings.recv().await.unwrap().contains("502"));
}

#[tokio::test]
async fn words_that_come_after_the_empty_answer_fail_and_are_not_sent() {
    let (toast, mut server) = press(TAKEN).await;
    assert_eq!(server.requests.recv().await.unwrap(), json!({ "callback_query_id": "9" }));
    assert_eq!(toast.notify(&message("tea", true)).await, Err(Failure::MessageGone));
    assert!(server.requests.is_empty());
}
