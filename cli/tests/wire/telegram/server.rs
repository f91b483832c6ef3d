//! The stand-in's HTTP side: tokens, forms, long polls and injected faults.

use std::{
    collections::HashMap,
    future::pending,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::{FromRequest, Multipart, Path, Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::post,
};
use serde_json::{Value, json};
use tokio::{net::TcpListener, time::sleep};

use super::{Refusal, Service};
use crate::mishap::{cut_off, take};

pub const SECRET: &str = "only-good-for-the_stand-in-012345678";
pub const TOKEN: &str = "6100000000:only-good-for-the_stand-in-012345678";
const LONGEST_POLL: u64 = 50;
const BATCH: usize = 100;

/// A request from the bot.
pub struct Call {
    pub method: String,
    pub params: Value,
    pub files: HashMap<String, Vec<u8>>,
    pub at: Instant,
}

/// A Bot API server on the loopback interface, which lasts as long as the test.
#[derive(Clone)]
pub struct Server {
    pub url: String,
    service: Arc<Mutex<Service>>,
}

impl Server {
    pub async fn start() -> Self {
        let (url, listener) = listen().await;
        let server = Self { url, service: Arc::default() };
        let routes = Router::new().route("/{token}/{method}", post(handle)).with_state(server.clone());
        tokio::spawn(axum::serve(listener, routes).into_future());
        server
    }

    pub fn lock(&self) -> MutexGuard<'_, Service> {
        self.service.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    async fn poll(&self, params: &Value) -> Value {
        let wait = Duration::from_secs(params["timeout"].as_u64().unwrap_or(0).min(LONGEST_POLL));
        let started = Instant::now();
        while self.lock().unconfirmed.is_empty() && started.elapsed() < wait {
            sleep(Duration::from_millis(10)).await;
        }
        self.lock().unconfirmed.iter().take(BATCH).cloned().collect()
    }
}

/// A free port on the loopback interface, and its address.
pub async fn listen() -> (String, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    (format!("http://{}", listener.local_addr().unwrap()), listener)
}

async fn handle(
    State(server): State<Server>,
    Path((token, method)): Path<(String, String)>,
    request: Request,
) -> Response {
    // A bot that is killed leaves half a request.
    let Some(call) = read(method, request).await else { return StatusCode::BAD_REQUEST.into_response() };
    let fits = |method: &&str| call.method.eq_ignore_ascii_case(method);
    if take(&mut server.lock().hangs, fits) {
        return pending().await;
    }
    let cut = take(&mut server.lock().cuts, fits);
    let poll = (call.method == "getupdates").then(|| call.params.clone());
    let outcome = if token == format!("bot{TOKEN}") {
        server.lock().serve(call)
    } else {
        Err(Refusal::new(401, "Unauthorized"))
    };
    let response = match (outcome, poll) {
        (Ok(_), Some(poll)) => {
            (StatusCode::OK, Json(json!({"ok": true, "result": server.poll(&poll).await})))
        }
        (Ok(result), None) => (StatusCode::OK, Json(json!({"ok": true, "result": result}))),
        (Err(Refusal { code, description, parameters }), _) => {
            let mut body = json!({"ok": false, "error_code": code, "description": description});
            if let Some(parameters) = parameters {
                body["parameters"] = parameters;
            }
            (StatusCode::from_u16(code).unwrap(), Json(body))
        }
    };
    if cut { cut_off() } else { response.into_response() }
}

/// Reads JSON or a form into the same shape. Method names ignore case.
async fn read(method: String, request: Request) -> Option<Call> {
    let (mut params, mut files) = (json!({}), HashMap::new());
    if request.headers().get("content-type")?.as_bytes().starts_with(b"multipart/") {
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = form.next_field().await.ok()? {
            let name = field.name()?.to_owned();
            if field.file_name().is_some() {
                files.insert(name, field.bytes().await.ok()?.to_vec());
            } else {
                let text = field.text().await.ok()?;
                let typed = serde_json::from_str(&text).ok().filter(|_| name != "caption");
                params[name] = typed.unwrap_or(Value::String(text));
            }
        }
    } else {
        params = Json::from_request(request, &()).await.ok().map(|Json(params)| params)?;
    }
    Some(Call { method: method.to_lowercase(), params, files, at: Instant::now() })
}
