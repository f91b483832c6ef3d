//! Starts and stops the stand-in's HTTP server.

use std::{
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use axum::{Router, routing::get};
use tokio::{net::TcpListener, task::JoinHandle};

use super::{
    gateway, rest,
    state::{Shared, State},
};

pub struct StandIn {
    state: Shared,
    server: JoinHandle<()>,
}

impl StandIn {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let state = State {
            address,
            scheme: "ws",
            shards: 1,
            heartbeat_ms: 41_250,
            window: Duration::from_secs(3),
            last_id: 1 << 40,
            ..State::default()
        };
        let state = Arc::new(Mutex::new(state));
        let router = Router::new().route("/gateway/{endpoint}", get(gateway::upgrade)).fallback(rest::handle);
        let router = router.with_state(state.clone());
        Self { state, server: tokio::spawn(async { axum::serve(listener, router).await.unwrap() }) }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.abort();
        if std::thread::panicking() {
            let state = self.state();
            eprintln!("violations: {:#?}\nrequests: {:?}", state.violations, state.requests);
            for post in &state.posts {
                eprintln!("in {}, deleted {}: {:?}", post.channel, post.deleted, post.content);
            }
        }
    }
}
