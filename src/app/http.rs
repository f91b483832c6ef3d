//! The HTTP port's routes: health, metrics, and whatever the adapters answer.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use http::header::CONTENT_TYPE;
use http::{HeaderValue, Method, Request, Response, StatusCode};
use tokio::time::timeout;

use crate::base::{Fault, Metrics, guarded};
use crate::services::{Connection, Services};

/// A probe gets its answer in time even when the store hangs.
const STORE_TIMEOUT: Duration = Duration::from_secs(3);
/// The longest that an adapter may take to answer. It leaves room for a long poll.
const ADAPTER_TIMEOUT: Duration = Duration::from_secs(120);

pub(super) fn text(status: StatusCode, body: impl Into<Vec<u8>>) -> Response<Vec<u8>> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("text/plain; charset=utf-8"));
    response
}

/// An adapter's response carries its [`Connection`] as an extension.
pub(super) async fn answer(services: &Services, request: &Request<Vec<u8>>) -> Response<Vec<u8>> {
    match request.uri().path() {
        "/healthz" | "/readyz" | "/metrics" if ![Method::GET, Method::HEAD].contains(request.method()) => {
            text(StatusCode::METHOD_NOT_ALLOWED, "use GET\n")
        }
        "/healthz" => text(StatusCode::OK, "ok\n"),
        "/readyz" => ready(services).await,
        "/metrics" => metrics(services).await,
        _ => adapters(services, request).await,
    }
}

/// One platform is enough: a balancer must not drop a node's webhooks because its other platform is down.
async fn ready(services: &Services) -> Response<Vec<u8>> {
    let store = matches!(timeout(STORE_TIMEOUT, services.store.ping()).await, Ok(Ok(())));
    let platforms = services.connections.iter().map(|connection| (connection.platform, connection.is_up()));
    let is_ready = store && platforms.clone().any(|(_, online)| online);
    let line = |(name, up)| format!("{name}: {}\n", if up { "up" } else { "down" });
    let status = if is_ready { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    text(status, [("store", store)].into_iter().chain(platforms).map(line).collect::<String>())
}

async fn metrics(services: &Services) -> Response<Vec<u8>> {
    let metrics = &services.metrics;
    let read =
        timeout(STORE_TIMEOUT, async { tokio::try_join!(services.store.counts(), services.store.usage()) })
            .await;
    metrics.store_up.set(matches!(read, Ok(Ok(_))).into());
    if let Ok(Ok((counts, usage))) = read {
        metrics.active_players.set(usage.players);
        metrics.active_chats.set(usage.chats);
        metrics.store_bytes.set(usage.bytes);
        metrics.pending_boards.set(counts.pending);
        for id in services.registry().games.iter().map(|game| game.manifest.id) {
            metrics.active_games.get_or_create(&[("game", id)]).set(counts.active(id));
            drop(metrics.finished_games(id));
        }
    }
    for connection in &services.connections {
        metrics.online.get_or_create(&[("platform", connection.platform)]).set(connection.is_up().into());
        // A counter that starts at zero shows its first rise.
        let counters = [Metrics::events, Metrics::refusals, Metrics::rate_limits, Metrics::undelivered];
        drop(counters.map(|counter| counter(metrics, connection.platform)));
        drop(metrics.last_delivery(connection.platform));
    }
    metrics.store_trips.inc_by(services.store.trips.swap(0, Ordering::Relaxed));
    drop(Fault::ALL.map(|fault| metrics.errors(fault)));
    let mut response = text(StatusCode::OK, metrics.encode());
    let format = HeaderValue::from_static("application/openmetrics-text; version=1.0.0; charset=utf-8");
    response.headers_mut().insert(CONTENT_TYPE, format);
    response
}

async fn adapters(services: &Services, request: &Request<Vec<u8>>) -> Response<Vec<u8>> {
    for connection in services.connections.iter().filter(|connection| !connection.is_standby()) {
        let cause = match timeout(ADAPTER_TIMEOUT, guarded(connection.adapter.answer_http(request))).await {
            Ok(Some(Some(mut response))) => {
                response.extensions_mut().insert::<Arc<Connection>>(connection.clone());
                return response;
            }
            Ok(Some(None)) => continue,
            Ok(None) => "the adapter panicked",
            Err(_) => "the adapter did not answer",
        };
        services.platform_failed(connection, "an HTTP request failed", cause);
        return text(StatusCode::INTERNAL_SERVER_ERROR, "");
    }
    text(StatusCode::NOT_FOUND, "not found\n")
}
