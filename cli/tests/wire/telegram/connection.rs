//! Starting, reconnecting, and keeping the token in.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use axum::{Router, http::Uri, response::Redirect};

use super::{ANSWERS, SECRET, Server, TEXT, TOKEN, World, config, server::listen, service::Refusal};
use crate::bot::{Bot, until};

/// Starts a bot that must give up, and returns its last line.
async fn last_words(server: &Server, token: &str) -> String {
    let mut bot = Bot::start(&config(&server.url, token, TEXT), ANSWERS);
    assert!(!bot.exit().await.success());
    let log = bot.log();
    assert!(!log.contains(SECRET), "{log}");
    log.lines().last().unwrap().to_owned()
}

#[tokio::test]
async fn a_wrong_or_malformed_token_stops_start_up_with_the_fix() {
    let server = Server::start().await;
    for token in [format!("1:{SECRET}"), format!("bot{TOKEN}"), format!("{TOKEN}/")] {
        let line = last_words(&server, &token).await;
        assert!(line.contains("token") && line.contains("@BotFather"), "{line}");
    }
}

#[tokio::test]
async fn a_webhook_stops_start_up_and_is_left_in_place() {
    let server = Server::start().await;
    server.lock().webhook = "https://hook.example/".into();
    let line = last_words(&server, TOKEN).await;
    assert!(line.contains("has a webhook") && line.contains("deleteWebhook"), "{line}");
    assert_eq!(server.lock().calls_to("deleteWebhook").count(), 0);
}

#[tokio::test]
async fn polling_resumes_after_each_kind_of_failure() {
    let world = World::start(TEXT).await;
    let mut board = world.ann.deals().await;
    let rival =
        "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running";
    let echo = format!("Bad Gateway: /bot{}/getUpdates", TOKEN.replace(':', "%3A"));
    for fault in [Refusal::new(409, rival), Refusal::flood(1), Refusal::new(502, echo)] {
        world.confirmed().await;
        // The poll that would confirm this press fails, and the press must not be answered twice.
        world.server.lock().faults.push(("getUpdates", fault));
        board = world.ann.flips(&board).await;
    }
    world.confirmed().await;
    assert!(world.server.lock().faults.is_empty());
    let log = world.bot.log();
    assert!(log.contains("another program is polling") && log.contains("Bad Gateway"));
}

#[tokio::test]
async fn sigterm_ends_a_long_poll_cleanly() {
    let mut world = World::start(TEXT).await;
    world.ann.deals().await;
    world.bot.signal("TERM");
    assert!(world.bot.exit().await.success());
}

#[tokio::test]
async fn a_dropped_connection_is_logged_without_the_token_at_any_level() {
    let (url, listener) = listen().await;
    let bot = Bot::start_with_env(&config(&url, TOKEN, TEXT), ANSWERS, &[("RUST_LOG", "trace")]);
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });
    until(|| bot.log().contains("cannot reach Telegram").then_some(())).await;
    assert!(!bot.log().contains(SECRET));
}

#[tokio::test]
async fn proxy_variables_are_ignored_and_tracing_shows_no_token() {
    let (server, (proxy, visits)) = (Server::start().await, bystander().await);
    let env =
        [("http_proxy", &*proxy), ("ALL_PROXY", &proxy), ("TELOXIDE_PROXY", &proxy), ("RUST_LOG", "trace")];
    let world = World::around(Bot::start_with_env(&config(&server.url, TOKEN, TEXT), ANSWERS, &env), server);
    world.ann.starts_idiom().await;
    assert_eq!(visits.load(SeqCst), 0);
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let ((url, listener), (elsewhere, visits)) = (listen().await, bystander().await);
    let redirect = move |uri: Uri| async move { Redirect::temporary(&format!("{elsewhere}{uri}")) };
    tokio::spawn(axum::serve(listener, Router::new().fallback(redirect)).into_future());
    let bot = Bot::start(&config(&url, TOKEN, TEXT), ANSWERS);
    until(|| bot.log().contains("check telegram.api_url").then_some(())).await;
    assert_eq!(visits.load(SeqCst), 0);
}

/// A second server that nobody should call, and the count of those who do.
async fn bystander() -> (String, Arc<AtomicUsize>) {
    let ((url, listener), visits) = (listen().await, Arc::<AtomicUsize>::default());
    let count = visits.clone();
    tokio::spawn(async move {
        while listener.accept().await.is_ok() {
            count.fetch_add(1, SeqCst);
        }
    });
    (url, visits)
}
