//! The page's files, and the two requests that it makes.

use std::sync::{Arc, OnceLock};

use teahouse::adapter::{
    Host,
    http::{
        HeaderValue, Method, Request, Response, StatusCode,
        header::{ALLOW, CONTENT_TYPE},
    },
};

use crate::{action::Action, guard::Guard, transcript::Transcript};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const JSON: &str = "application/json";
const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("../page/index.html")),
    ("/page/style.css", "text/css; charset=utf-8", include_str!("../page/style.css")),
    ("/page/icon.svg", "image/svg+xml", include_str!("../page/icon.svg")),
    ("/page/alerts.js", SCRIPT, include_str!("../page/alerts.js")),
    ("/page/api.js", SCRIPT, include_str!("../page/api.js")),
    ("/page/app.js", SCRIPT, include_str!("../page/app.js")),
    ("/page/bubble.js", SCRIPT, include_str!("../page/bubble.js")),
    ("/page/players.js", SCRIPT, include_str!("../page/players.js")),
    ("/page/composer.js", SCRIPT, include_str!("../page/composer.js")),
    ("/page/complete.js", SCRIPT, include_str!("../page/complete.js")),
    ("/page/notes.js", SCRIPT, include_str!("../page/notes.js")),
    ("/page/scroll.js", SCRIPT, include_str!("../page/scroll.js")),
    ("/page/dom.js", SCRIPT, include_str!("../page/dom.js")),
    ("/page/prompt.js", SCRIPT, include_str!("../page/prompt.js")),
    ("/page/words.js", SCRIPT, include_str!("../page/words.js")),
];
const HEADERS: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// What is needed to answer the page.
pub(crate) struct Server {
    pub guard: Guard,
    pub transcript: Arc<Transcript>,
    /// Set when the adapter starts to run.
    pub host: OnceLock<Host>,
}

enum Route {
    File { kind: &'static str, body: &'static str },
    Changes,
    Act,
}

/// `None` for a path that is not the playground's, which may be another adapter's.
pub(crate) async fn answer(server: &Server, request: &Request<Vec<u8>>) -> Option<Response<Vec<u8>>> {
    let route = match request.uri().path() {
        "/api/news" => Route::Changes,
        "/api/act" => Route::Act,
        path => {
            FILES.iter().find(|file| file.0 == path).map(|&(_, kind, body)| Route::File { kind, body })?
        }
    };
    let listening = server.host.get().and_then(Host::http_address).map(|address| address.ip());
    if let Err(cause) = server.guard.check(request.headers(), listening) {
        return Some(plain(StatusCode::FORBIDDEN, cause));
    }
    Some(match (route, request.method()) {
        (Route::File { kind, body }, &Method::GET | &Method::HEAD) => respond(StatusCode::OK, kind, body),
        (Route::Changes, &Method::GET | &Method::HEAD) => {
            let cursor = request.uri().query().and_then(|query| query.strip_prefix("after="));
            respond(
                StatusCode::OK,
                JSON,
                server.transcript.since(cursor.unwrap_or_default()).await.to_string(),
            )
        }
        (Route::Act, &Method::POST) => act(server, request).await,
        (route, _) => {
            let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "wrong method");
            let allowed = if matches!(route, Route::Act) { "POST" } else { "GET, HEAD" };
            response.headers_mut().insert(ALLOW, HeaderValue::from_static(allowed));
            response
        }
    })
}

async fn act(server: &Server, request: &Request<Vec<u8>>) -> Response<Vec<u8>> {
    // A browser lets another site post a form, but not JSON, unless the server allows it.
    let kind = request.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()?.split(';').next());
    if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case(JSON)) {
        return plain(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send application/json");
    }
    let Some(host) = server.host.get() else {
        return plain(StatusCode::SERVICE_UNAVAILABLE, "the bot is starting; send it again");
    };
    let Ok(action) = serde_json::from_slice::<Action>(request.body()) else {
        return plain(StatusCode::BAD_REQUEST, "that is not the JSON of an action");
    };
    match action.accept(&server.transcript) {
        Err(cause) => plain(StatusCode::BAD_REQUEST, cause),
        Ok(event) => {
            if host.submit(event).settled().await {
                plain(StatusCode::OK, "ok")
            } else {
                plain(StatusCode::SERVICE_UNAVAILABLE, "that was not saved; send it again")
            }
        }
    }
}

fn plain(status: StatusCode, text: &str) -> Response<Vec<u8>> {
    respond(status, "text/plain; charset=utf-8", format!("{text}\n"))
}

fn respond(status: StatusCode, kind: &'static str, body: impl Into<Vec<u8>>) -> Response<Vec<u8>> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([("content-type", kind)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
