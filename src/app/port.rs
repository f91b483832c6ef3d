//! The HTTP port's connections, and the limits that keep idle or slow clients from using up the process.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http::{Request, Response, StatusCode};
use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::http::{answer, text};
use crate::adapter::Socket;
use crate::base::{Fault, guarded};
use crate::services::{Connection, Services};

/// With this many connections, a new one replaces the oldest that is not being answered.
const MAX_CLIENTS: usize = 256;
/// How long a client may take over a request's head, or stay idle between requests, and over a body.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
const BODY_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_HEAD: usize = 32 << 10;
const MAX_BODY: usize = 1 << 20;
/// Only so many bodies over [`SMALL_BODY`] are read at once, which bounds the memory that all of them take.
const MAX_LARGE_BODIES: usize = 16;
const SMALL_BODY: usize = 64 << 10;

struct Client {
    services: Arc<Services>,
    large_bodies: Arc<Semaphore>,
    is_being_answered: AtomicBool,
    upgrade: Mutex<Option<Upgrade>>,
}

/// A request that an adapter has answered with status 101, and whose connection it is to get.
struct Upgrade {
    connection: Arc<Connection>,
    request: Request<Vec<u8>>,
    stream: OnUpgrade,
}

pub(super) async fn serve(listener: TcpListener, services: Arc<Services>) {
    let large_bodies = Arc::new(Semaphore::new(MAX_LARGE_BODIES));
    let (mut tasks, mut clients) = (JoinSet::new(), VecDeque::<(AbortHandle, Arc<Client>)>::new());
    loop {
        let socket = match listener.accept().await {
            Ok((socket, _)) => socket,
            Err(error) => {
                services.report(Fault::Platform, "the HTTP port could not take a client", error);
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        while tasks.try_join_next().is_some() {}
        clients.retain(|(task, _)| !task.is_finished());
        if clients.len() >= MAX_CLIENTS {
            if services.is_first_report("too many HTTP clients") {
                tracing::warn!(
                    "the HTTP port has {MAX_CLIENTS} clients, so the oldest idle ones are dropped"
                );
            }
            let idle =
                clients.iter().position(|(_, client)| !client.is_being_answered.load(Ordering::Relaxed));
            let Some((oldest, _)) = idle.and_then(|place| clients.remove(place)) else { continue };
            oldest.abort();
            // Its socket is closed before another is opened.
            tasks.join_next().await;
        }
        let (services, large_bodies) = (services.clone(), large_bodies.clone());
        let client = Arc::new(Client {
            services,
            large_bodies,
            is_being_answered: false.into(),
            upgrade: None.into(),
        });
        clients.push_back((tasks.spawn(client.clone().serve(socket)), client));
    }
}

impl Client {
    async fn serve(self: Arc<Self>, socket: TcpStream) {
        // Small frames on a WebSocket would otherwise wait for one another.
        let _ = socket.set_nodelay(true);
        let service = service_fn(|request| async {
            Ok::<_, Infallible>(self.respond(request).await.map(|body| Full::new(Bytes::from(body))))
        });
        let mut server = http1::Builder::new();
        server.timer(TokioTimer::new()).header_read_timeout(HEAD_TIMEOUT).max_buf_size(MAX_HEAD);
        // A connection that fails is the client's problem.
        let _ = server.serve_connection(TokioIo::new(socket), service).with_upgrades().await;
        let upgrade = self.upgrade.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(Upgrade { connection, request, stream }) = upgrade
            && let Ok(stream) = stream.await
            && guarded(connection.adapter.take_socket(&request, Socket::new(TokioIo::new(stream))))
                .await
                .is_none()
        {
            self.services.platform_failed(&connection, "a connection was closed", "the adapter panicked");
        }
    }

    async fn respond(&self, mut request: Request<Incoming>) -> Response<Vec<u8>> {
        let stream = hyper::upgrade::on(&mut request);
        let (head, body) = request.into_parts();
        let (body, _permit) = match timeout(BODY_TIMEOUT, self.read(body)).await {
            Ok(Ok(read)) => read,
            Ok(Err(StatusCode::PAYLOAD_TOO_LARGE)) => {
                return text(StatusCode::PAYLOAD_TOO_LARGE, "a body may have 1 MiB at most\n");
            }
            Ok(Err(status)) => return text(status, ""),
            Err(_) => return text(StatusCode::REQUEST_TIMEOUT, ""),
        };
        self.is_being_answered.store(true, Ordering::Relaxed);
        let request = Request::from_parts(head, body);
        let mut response = answer(&self.services, &request).await;
        match response.extensions_mut().remove::<Arc<Connection>>() {
            // It stays counted as being answered, so that no new client takes its place.
            Some(connection) if response.status() == StatusCode::SWITCHING_PROTOCOLS => {
                *self.upgrade.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(Upgrade { connection, request, stream });
            }
            _ => self.is_being_answered.store(false, Ordering::Relaxed),
        }
        response
    }

    async fn read(&self, mut body: Incoming) -> Result<(Vec<u8>, Option<OwnedSemaphorePermit>), StatusCode> {
        let (mut bytes, mut permit) = (Vec::new(), None);
        while let Some(frame) = body.frame().await {
            bytes.extend(frame.map_err(|_| StatusCode::BAD_REQUEST)?.into_data().unwrap_or_default());
            if bytes.len() > MAX_BODY {
                return Err(StatusCode::PAYLOAD_TOO_LARGE);
            }
            if bytes.len() > SMALL_BODY && permit.is_none() {
                let large = self.large_bodies.clone().try_acquire_owned();
                permit = Some(large.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?);
            }
        }
        Ok((bytes, permit))
    }
}
