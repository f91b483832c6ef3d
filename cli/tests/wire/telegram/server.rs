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
use tokio::{net::TcpListener, sync::oneshot, time::sleep};

use super::{
    Refusal, Service,
    call::{Call, PlannedHold},
};
use crate::{
    bot::until,
    broken_connection::{cut_off, take_first},
};

pub const SECRET: &str = "only-good-for-the_stand-in-012345678";
pub const TOKEN: &str = "6100000000:only-good-for-the_stand-in-012345678";
const LONGEST_POLL: u64 = 50;

/// Delays the answer to a call that has taken effect. Dropping this sends the answer.
pub struct Hold {
    reached: oneshot::Receiver<()>,
    _release: oneshot::Sender<()>,
}

impl Hold {
    /// Waits until the call has come and taken effect.
    pub async fn reached(mut self) -> Self {
        until(|| self.reached.try_recv().ok()).await;
        self
    }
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

    /// Lets the next call that `picks` chooses take effect, and delays its answer. [`Call::method`] is in
    /// lower case.
    pub fn hold(&self, picks: impl FnMut(&Call) -> bool + Send + 'static) -> Hold {
        let ((tell, reached), (release, released)) = (oneshot::channel(), oneshot::channel());
        self.lock().holds.push(PlannedHold { picks: Box::new(picks), reached: tell, released });
        Hold { reached, _release: release }
    }

    async fn poll(&self, params: &Value, limit: usize) -> Value {
        let wait = Duration::from_secs(params["timeout"].as_u64().unwrap_or(0).min(LONGEST_POLL));
        let started = Instant::now();
        while self.lock().unconfirmed.is_empty() && started.elapsed() < wait {
            sleep(Duration::from_millis(10)).await;
        }
        self.lock().unconfirmed.iter().take(limit).cloned().collect()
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
    if take_first(&mut server.lock().hangs, fits) {
        return pending().await;
    }
    let cut = take_first(&mut server.lock().cuts, fits);
    let hold = {
        let holds = &mut server.lock().holds;
        holds.iter_mut().position(|hold| (hold.picks)(&call)).map(|at| holds.remove(at))
    };
    let poll = (call.method == "getupdates").then(|| (call.params.clone(), server.lock().batch_limit(&call)));
    let outcome = if token == format!("bot{TOKEN}") {
        server.lock().serve(call)
    } else {
        Err(Refusal::new(401, "Unauthorized"))
    };
    let response = match (outcome, poll) {
        (Ok(_), Some((poll, limit))) => {
            (StatusCode::OK, Json(json!({"ok": true, "result": server.poll(&poll, limit).await})))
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
    if let Some(hold) = hold {
        let _ = hold.reached.send(());
        let _ = hold.released.await;
    }
    if cut { cut_off() } else { response.into_response() }
}

/// Reads a call from JSON or from a form. The method's name is changed to lower case.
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
