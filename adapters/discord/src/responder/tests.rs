//! What happens when the framework is late or silent, which a whole bot cannot be made to be.

use axum::{
    Router,
    http::{Method, StatusCode, Uri},
};
use serde_json::Value;
use tokio::{net::TcpListener, sync::mpsc, task::JoinHandle};

use super::*;

struct Scene {
    requests: mpsc::UnboundedReceiver<(String, Value)>,
    serving: JoinHandle<()>,
}

const CALLBACK: &str = "POST /api/v10/interactions/1/secret/callback";
const ORIGINAL: &str = "/api/v10/webhooks/2/secret/messages/@original";

/// An interaction whose deadline has come, against a server that accepts everything.
async fn overdue(on_message: bool, on_private: bool) -> (Box<Reply>, Scene) {
    overdue_with(on_message, on_private, (StatusCode::OK, "")).await
}

/// Likewise, but every request after the deferral gets the answer `later`.
async fn overdue_with(
    on_message: bool,
    on_private: bool,
    later: (StatusCode, &'static str),
) -> (Box<Reply>, Scene) {
    let (record, requests) = mpsc::unbounded_channel();
    let router = Router::new().fallback(async move |method: Method, uri: Uri, body: String| {
        record
            .send((format!("{method} {}", uri.path()), serde_json::from_str(&body).unwrap_or_default()))
            .unwrap();
        if uri.path().ends_with("/callback") { (StatusCode::OK, "") } else { later }
    });
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, router).await });
    let rest = Arc::new(Rest::new(&Secret::new("token"), Some(&url), None).unwrap());
    let (id, application_id) = (InteractionId::new(1), ApplicationId::new(2));
    let exchange =
        Exchange { rest, id, application_id, token: Secret::new("secret"), on_message, on_private };
    let (orders, order) = oneshot::channel();
    let mut scene = Scene { requests, serving: tokio::spawn(exchange.serve(order, Instant::now())) };
    let deferral =
        if on_message { json!({ "type": 6 }) } else { json!({ "type": 5, "data": { "flags": 64 } }) };
    assert_eq!(scene.requests.recv().await.unwrap(), (CALLBACK.into(), deferral));
    (Box::new(Reply(orders)), scene)
}

impl Scene {
    /// Every request after the deferral.
    async fn rest(mut self) -> Vec<(String, Value)> {
        self.serving.await.unwrap();
        std::iter::from_fn(|| self.requests.try_recv().ok()).collect()
    }
}

fn message() -> Message {
    let mut message = Message::default();
    message.text = "No".into();
    message
}

#[tokio::test]
async fn a_late_notice_fills_a_commands_private_deferral() {
    let (reply, scene) = overdue(false, false).await;
    assert_eq!(reply.notify(&message()).await, Ok(()));
    assert_eq!(scene.rest().await, [(format!("PATCH {ORIGINAL}"), Payload::message(&message()).json)]);
}

#[tokio::test]
async fn a_late_notice_follows_a_press_privately() {
    let (reply, scene) = overdue(true, false).await;
    assert_eq!(reply.notify(&message()).await, Ok(()));
    let [(request, body)] = &scene.rest().await[..] else { panic!("not one request") };
    assert_eq!(
        (request.as_str(), body["flags"].as_u64().unwrap() & 64),
        ("POST /api/v10/webhooks/2/secret", 64)
    );
}

#[tokio::test]
async fn a_late_board_is_turned_away_and_the_thinking_removed() {
    let (reply, scene) = overdue(false, false).await;
    assert_eq!(reply.send(&message()).await, Err(Failure::MessageGone));
    assert_eq!(scene.rest().await, [(format!("DELETE {ORIGINAL}"), Value::Null)]);
}

#[tokio::test]
async fn a_late_edit_is_turned_away_and_the_board_left_alone() {
    let (reply, scene) = overdue(true, false).await;
    assert_eq!(reply.edit(&message()).await, Err(Failure::MessageGone));
    assert_eq!(scene.rest().await, []);
}

#[tokio::test]
async fn a_late_edit_of_a_private_menu_goes_by_token() {
    let (reply, scene) = overdue(true, true).await;
    assert_eq!(reply.edit(&message()).await, Ok(()));
    assert_eq!(scene.rest().await, [(format!("PATCH {ORIGINAL}"), Payload::message(&message()).json)]);
}

#[tokio::test]
async fn a_dead_token_is_not_used_again() {
    let (reply, scene) = overdue_with(false, false, (StatusCode::NOT_FOUND, r#"{"code": 10015}"#)).await;
    assert_eq!(reply.notify(&message()).await, Err(Failure::MessageGone));
    assert_eq!(scene.rest().await.len(), 1);
}

#[tokio::test]
async fn an_unused_responder_leaves_no_thinking() {
    let (reply, scene) = overdue(false, false).await;
    drop(reply);
    assert_eq!(scene.rest().await, [(format!("DELETE {ORIGINAL}"), Value::Null)]);
}
