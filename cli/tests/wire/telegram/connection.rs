//! Starting, reconnecting, and keeping the token secret.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::SeqCst},
};

use axum::{Router, http::Uri, response::Redirect};

use super::{
    Server, TOKEN,
    fixture::{ANSWERS, Fixture, TEXT_BOARDS, config},
    server::{SECRET, listen},
    service::Refusal,
};
use crate::bot::{Bot, until};

/// Starts a bot that must fail to start, and returns its last log line.
async fn startup_error(server: &Server, token: &str) -> String {
    let mut bot = Bot::start(&config(&server.url, token, TEXT_BOARDS), ANSWERS);
    assert!(!bot.exit().await.success());
    let log = bot.log();
    assert!(!log.contains(SECRET), "{log}");
    log.lines().last().unwrap().to_owned()
}

#[tokio::test]
async fn a_wrong_or_malformed_token_stops_start_up_with_the_fix() {
    let server = Server::start().await;
    for token in [format!("1:{SECRET}"), format!("bot{TOKEN}"), format!("{TOKEN}/")] {
        let line = startup_error(&server, &token).await;
        assert!(line.contains("token") && line.contains("@BotFather"), "{line}");
    }
}

#[tokio::test]
async fn a_webhook_is_left_in_place_and_polling_starts_when_it_is_gone() {
    let server = Server::start().await;
    server.lock().webhook = "https://hook.example/".into();
    let fixture = Fixture::with_bot(Bot::start(&config(&server.url, TOKEN, TEXT_BOARDS), ANSWERS), server);
    fixture.logs("has a webhook set, so it cannot poll; set telegram.webhook_url").await;
    assert_eq!(fixture.server.lock().calls_to("deleteWebhook").count(), 0);
    fixture.server.lock().webhook.clear();
    fixture.ann.starts_solitaire().await;
}

#[tokio::test]
async fn polling_survives_a_passing_webhook_and_a_bad_request() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let mut board = fixture.ann.starts_solitaire().await;
    for fault in [Refusal::new(409, "Conflict: terminated by setWebhook request"), Refusal::bad("odd")] {
        fixture.confirmed().await;
        fixture.server.lock().faults.push(("getUpdates", fault));
        board = fixture.ann.flips(&board).await;
    }
    fixture.confirmed().await;
    fixture.logs("has a webhook set").await;
    fixture.logs("Bad Request: odd").await;
}

#[tokio::test]
async fn a_ca_file_that_does_not_parse_stops_start_up_with_the_fix() {
    let server = Server::start().await;
    for pem in ["no certificate", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"] {
        let files = [ANSWERS[0], ("ca.pem", pem)];
        let mut bot = Bot::start(&config(&server.url, TOKEN, "ca_file = 'ca.pem'"), &files);
        assert!(!bot.exit().await.success());
        assert!(bot.log().contains("ca_file") && bot.log().contains("PEM"));
    }
}

#[tokio::test]
async fn polling_resumes_after_each_kind_of_failure() {
    let fixture = Fixture::start(TEXT_BOARDS).await;
    let mut board = fixture.ann.starts_solitaire().await;
    let rival =
        "Conflict: terminated by other getUpdates request; make sure that only one bot instance is running";
    let echo = format!("Bad Gateway: /bot{}/getUpdates", TOKEN.replace(':', "%3A"));
    for fault in [Refusal::new(409, rival), Refusal::flood(1), Refusal::new(502, echo)] {
        fixture.confirmed().await;
        // The poll that would confirm this press fails, and the press must not be answered twice.
        fixture.server.lock().faults.push(("getUpdates", fault));
        board = fixture.ann.flips(&board).await;
    }
    fixture.confirmed().await;
    assert!(fixture.server.lock().faults.is_empty());
    let log = fixture.bot.log();
    assert!(log.contains("another program is polling") && log.contains("Bad Gateway"));
}

#[tokio::test]
async fn sigterm_ends_a_long_poll_cleanly() {
    let mut fixture = Fixture::start(TEXT_BOARDS).await;
    fixture.ann.starts_solitaire().await;
    fixture.bot.signal("TERM");
    assert!(fixture.bot.exit().await.success());
}

#[tokio::test]
async fn a_dropped_connection_is_logged_without_the_token_at_any_level() {
    let (url, listener) = listen().await;
    let bot = Bot::start_with_env(&config(&url, TOKEN, TEXT_BOARDS), ANSWERS, &[("RUST_LOG", "trace")]);
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });
    until(|| bot.log().contains("cannot reach Telegram").then_some(())).await;
    assert!(!bot.log().contains(SECRET));
}

#[tokio::test]
async fn proxy_variables_are_ignored_and_tracing_shows_no_token() {
    let (server, (proxy, visits)) = (Server::start().await, forbidden_server().await);
    let env =
        [("http_proxy", &*proxy), ("ALL_PROXY", &proxy), ("TELOXIDE_PROXY", &proxy), ("RUST_LOG", "trace")];
    let fixture = Fixture::with_bot(
        Bot::start_with_env(&config(&server.url, TOKEN, TEXT_BOARDS), ANSWERS, &env),
        server,
    );
    fixture.ann.starts_idiom().await;
    assert_eq!(visits.load(SeqCst), 0);
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let ((url, listener), (elsewhere, visits)) = (listen().await, forbidden_server().await);
    let redirect = move |uri: Uri| async move { Redirect::temporary(&format!("{elsewhere}{uri}")) };
    tokio::spawn(axum::serve(listener, Router::new().fallback(redirect)).into_future());
    let bot = Bot::start(&config(&url, TOKEN, TEXT_BOARDS), ANSWERS);
    until(|| bot.log().contains("check telegram.api_url").then_some(())).await;
    assert_eq!(visits.load(SeqCst), 0);
}

/// Starts a server that the bot must never call. Returns its URL and a count of its connections.
async fn forbidden_server() -> (String, Arc<AtomicUsize>) {
    let ((url, listener), visits) = (listen().await, Arc::<AtomicUsize>::default());
    let count = visits.clone();
    tokio::spawn(async move {
        while listener.accept().await.is_ok() {
            count.fetch_add(1, SeqCst);
        }
    });
    (url, visits)
}
