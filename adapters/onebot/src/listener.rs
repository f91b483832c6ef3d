//! Taking the OneBot client's connection on the bot's HTTP port, which the standard calls a reverse WebSocket.
//!
//! <https://github.com/botuniverse/onebot-11/blob/master/communication/ws-reverse.md>

use std::sync::Mutex;

use futures_util::{FutureExt, future::Fuse};
use reqwest::Url;
use subtle::ConstantTimeEq;
use teahouse::{
    Secret,
    adapter::{
        Failure, Host, Socket,
        http::{HeaderValue, Method, Request, Response, StatusCode, header},
    },
};
use teahouse_adapter_support::lock;
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::{handshake::derive_accept_key, protocol::Role};

use crate::{
    frames,
    session::{self, Shared},
};

pub const PATH: &str = "/onebot/v11/ws";
/// NoneBot also serves this path, so a client that was set up for it may use either.
const SHORT_PATH: &str = "/onebot/v11";
const QUEUE_LENGTH: usize = 8;
pub const NO_HTTP_PORT: &str = "the OneBot client needs the HTTP port to connect to; set http.listen to an address, such as \
    \"127.0.0.1:8080\", or set onebot.url to connect to the client";

#[derive(Clone, Copy)]
struct Refusal(StatusCode, &'static str);

const NO_TOKEN: Refusal =
    Refusal(StatusCode::UNAUTHORIZED, "it gave no token; set the value of onebot.token in the client");
const WRONG_TOKEN: Refusal = Refusal(StatusCode::FORBIDDEN, "its token differs from onebot.token");
const NOT_WEBSOCKET: Refusal =
    Refusal(StatusCode::BAD_REQUEST, "it did not ask for a WebSocket; set it up as a WebSocket client");
const NOT_UNIVERSAL: Refusal =
    Refusal(StatusCode::BAD_REQUEST, "its X-Client-Role is not Universal; use one connection for everything");
const NO_ACCOUNT: Refusal = Refusal(StatusCode::BAD_REQUEST, "its X-Self-ID is not a QQ number");
const OTHER_ACCOUNT: Refusal =
    Refusal(StatusCode::CONFLICT, "another QQ account is connected, and one bot serves one account");

/// The HTTP port's side of it passes sockets and refusals to [`run`](Self::run), which has the [`Host`].
pub struct Listener {
    token: Secret,
    /// The account whose connection is open.
    account: Mutex<Option<i64>>,
    sockets: mpsc::Sender<(i64, Socket)>,
    refusals: mpsc::Sender<Refusal>,
    queues: tokio::sync::Mutex<Queues>,
}

struct Queues {
    sockets: mpsc::Receiver<(i64, Socket)>,
    refusals: mpsc::Receiver<Refusal>,
}

impl Listener {
    pub fn new(token: Secret) -> Self {
        let (sockets, refusals) = (mpsc::channel(QUEUE_LENGTH), mpsc::channel(QUEUE_LENGTH));
        let queues = Queues { sockets: sockets.1, refusals: refusals.1 }.into();
        Self { token, account: Mutex::default(), sockets: sockets.0, refusals: refusals.0, queues }
    }

    /// Serves one connection after another. It returns only if the bot has no HTTP port.
    pub async fn run(&self, host: &Host, shared: &Shared) -> Failure {
        let Some(address) = host.http_address() else { return Failure::Rejected(NO_HTTP_PORT.into()) };
        tracing::info!("waiting for the OneBot client at ws://{address}{PATH}");
        let Queues { sockets, refusals } = &mut *self.queues.lock().await;
        let warn = |Refusal(_, why)| host.warn(format_args!("a OneBot client was refused: {why}"));
        let serve = |socket| async {
            session::run(frames::web_socket(socket, Role::Server).await, host, shared).await
        };
        let mut session = Box::pin(Fuse::terminated());
        *lock(&self.account) = None;
        loop {
            tokio::select! {
                Some(refusal) = refusals.recv() => warn(refusal),
                Some((account, socket)) = sockets.recv() => {
                    // Two accounts can both pass the handshake before either is served.
                    if self.is_taken_by_another(account) {
                        warn(OTHER_ACCOUNT);
                        continue;
                    }
                    // The old connection may be dead without its time-out having passed.
                    if lock(&self.account).replace(account).is_some() {
                        host.offline();
                        host.warn("the OneBot client connected again, so its old connection is closed");
                    }
                    session.set(serve(socket).fuse());
                }
                failure = &mut session => {
                    *lock(&self.account) = None;
                    host.offline();
                    host.warn(format_args!("{failure}; waiting for it to connect again"));
                }
            }
        }
    }

    /// Answers the handshake. `None` if the request is for another path.
    pub fn answer(&self, request: &Request<Vec<u8>>) -> Option<Response<Vec<u8>>> {
        if ![PATH, SHORT_PATH].contains(&request.uri().path().trim_end_matches('/')) {
            return None;
        }
        let response = match self.check(request) {
            Ok(key) => (Response::builder().status(StatusCode::SWITCHING_PROTOCOLS))
                .header(header::CONNECTION, "upgrade")
                .header(header::UPGRADE, "websocket")
                .header(header::SEC_WEBSOCKET_ACCEPT, derive_accept_key(key.as_bytes()))
                .body(Vec::new()),
            Err(refusal @ Refusal(status, why)) => {
                // In a flood of refusals, some go unreported.
                self.refusals.try_send(refusal).ok();
                Response::builder().status(status).body(format!("The client was refused: {why}.\n").into())
            }
        };
        response.ok()
    }

    /// Takes the connection of an accepted handshake. If the queue is full, it is closed, and the client tries again.
    pub fn take(&self, request: &Request<Vec<u8>>, socket: Socket) {
        if let Some(account) = account(request) {
            self.sockets.try_send((account, socket)).ok();
        }
    }

    /// Returns the WebSocket key of an acceptable request.
    fn check<'r>(&self, request: &'r Request<Vec<u8>>) -> Result<&'r str, Refusal> {
        let token = token(request).ok_or(NO_TOKEN)?;
        if !bool::from(token.as_bytes().ct_eq(self.token.expose().as_bytes())) {
            return Err(WRONG_TOKEN);
        }
        let is = |name, value| header(request, name).map(|given| given.eq_ignore_ascii_case(value));
        if request.method() != Method::GET || is("upgrade", "websocket") != Some(true) {
            return Err(NOT_WEBSOCKET);
        }
        if is("x-client-role", "universal") == Some(false) {
            return Err(NOT_UNIVERSAL);
        }
        if self.is_taken_by_another(account(request).ok_or(NO_ACCOUNT)?) {
            return Err(OTHER_ACCOUNT);
        }
        header(request, "sec-websocket-key").ok_or(NOT_WEBSOCKET)
    }

    fn is_taken_by_another(&self, account: i64) -> bool {
        lock(&self.account).is_some_and(|connected| connected != account)
    }
}

fn header<'r>(request: &'r Request<Vec<u8>>, name: &str) -> Option<&'r str> {
    request.headers().get(name).map(HeaderValue::to_str)?.ok()
}

fn account(request: &Request<Vec<u8>>) -> Option<i64> {
    header(request, "x-self-id")?.parse().ok()
}

/// The token in the `Authorization` header, or else in the query. A client without one sends a bare `Bearer`.
fn token(request: &Request<Vec<u8>>) -> Option<String> {
    let in_header = header(request, "authorization").and_then(|value| value.trim().split_once(' '));
    match in_header {
        Some((scheme, token)) if ["bearer", "token"].iter().any(|it| scheme.eq_ignore_ascii_case(it)) => {
            Some(token.trim().to_owned())
        }
        _ => {
            // The URL serves only to decode the query.
            let url = Url::parse(&format!("http://localhost/?{}", request.uri().query()?)).ok()?;
            url.query_pairs().find(|(name, _)| name == "access_token").map(|(_, token)| token.into_owned())
        }
    }
}
