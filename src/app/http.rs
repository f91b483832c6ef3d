//! The HTTP port: health, metrics, and whatever the adapters answer.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::{net::TcpListener, time::timeout};

use crate::{
    Error,
    house::House,
    metrics::{Fault, Metrics},
    tasks::guarded,
};

const MAX_BODY: usize = 1 << 20;
const BODY_TIMEOUT: Duration = Duration::from_secs(20);
/// A probe gets its answer in time even when the store hangs.
const STORE_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) async fn bind(address: SocketAddr) -> Result<TcpListener, Error> {
    TcpListener::bind(address).await.map_err(|cause| {
        let cause = match cause.kind() {
            ErrorKind::AddrInUse => "another program has that port".into(),
            _ => cause.to_string(),
        };
        Error::new(format!(
            "cannot listen on {address}: {cause}; set http.listen to another address, or to \"off\""
        ))
    })
}

pub(super) async fn serve(listener: TcpListener, house: Arc<House>) {
    let routes = Router::new()
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics));
    if let Err(error) = axum::serve(listener, routes.fallback(adapters).with_state(house)).await {
        tracing::error!(%error, "the HTTP port has closed");
    }
}

/// One platform is enough: a balancer must not drop a node's webhooks because its other platform is down.
async fn ready(State(house): State<Arc<House>>) -> (StatusCode, String) {
    let store = matches!(timeout(STORE_TIMEOUT, house.store.ping()).await, Ok(Ok(())));
    let platforms = house.links.iter().map(|link| (link.platform, link.is_online()));
    let is_ready = store && platforms.clone().any(|(_, online)| online);
    let line = |(name, up)| format!("{name}: {}\n", if up { "up" } else { "down" });
    let status = if is_ready { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE };
    (status, [("store", store)].into_iter().chain(platforms).map(line).collect())
}

async fn metrics(State(house): State<Arc<House>>) -> impl IntoResponse {
    let metrics = &house.metrics;
    if let Ok(Ok(census)) = timeout(STORE_TIMEOUT, house.store.census()).await {
        metrics.owed_boards.set(census.owed);
        for id in house.registry().games.iter().map(|game| game.manifest.id) {
            metrics.active_games.get_or_create(&[("game", id)]).set(census.active(id));
        }
    }
    for link in &house.links {
        metrics.online.get_or_create(&[("platform", link.platform)]).set(link.is_online().into());
        // A counter that starts at zero shows its first rise.
        drop(
            [Metrics::events, Metrics::refusals, Metrics::rate_limits]
                .map(|counter| counter(metrics, link.platform)),
        );
    }
    drop(Fault::ALL.map(|fault| metrics.errors(fault)));
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], metrics.encode())
}

async fn adapters(State(house): State<Arc<House>>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let request = match timeout(BODY_TIMEOUT, to_bytes(body, MAX_BODY)).await {
        Ok(Ok(body)) => http::Request::from_parts(head, Vec::from(body)),
        Ok(Err(_)) => {
            return (StatusCode::PAYLOAD_TOO_LARGE, "a body may have 1 MiB at most\n").into_response();
        }
        Err(_) => return StatusCode::REQUEST_TIMEOUT.into_response(),
    };
    for link in &house.links {
        match guarded(link.adapter.answer_http(&request)).await {
            Some(Some(response)) => return response.map(Body::from),
            Some(None) => {}
            None => return StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }
    (StatusCode::NOT_FOUND, "not found\n").into_response()
}
