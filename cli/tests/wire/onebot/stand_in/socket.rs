//! The stand-in's connections, in both directions.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::mpsc,
};
use tokio_tungstenite::{
    WebSocketStream, accept_hdr_async, client_async,
    tungstenite::{Error, Message, client::IntoClientRequest, handshake::server::Request},
};

use super::{Place, Post, TOKEN, state::State};
use crate::bot::until;

#[derive(Clone)]
pub struct NapCat {
    state: Arc<Mutex<State>>,
    /// Where it listens, if the bot is to connect to it.
    pub address: Option<String>,
}

impl NapCat {
    /// A stand-in that will [connect](Self::connect) to the bot.
    pub fn client() -> Self {
        Self { state: Arc::new(Mutex::new(State::new())), address: None }
    }

    /// A stand-in that the bot connects to.
    pub async fn serve() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let napcat = Self { address: Some(listener.local_addr().unwrap().to_string()), ..Self::client() };
        let server = napcat.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(server.clone().accept(stream));
            }
        });
        napcat
    }

    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The bot's settings for this stand-in, as dotted keys that go above any table. Pacing is off.
    pub fn config(&self) -> String {
        let url = self.address.iter().map(|address| format!("onebot.url = 'ws://{address}'\n"));
        let pacing = "onebot.messages_per_minute = 0\nonebot.group_messages_per_minute = 0\n";
        format!("onebot.token = '{TOKEN}'\n{}{pacing}", url.collect::<String>())
    }

    /// Waits for a connection. Events are lost without one, so after a kill, `hang_up` and wait again.
    pub async fn connected(&self) {
        until(|| (self.lock().open_connections() > 0).then_some(())).await;
    }

    /// The bot's messages in a chat, oldest first.
    pub fn posts(&self, place: Place) -> Vec<Post> {
        self.lock().posts.iter().filter(|post| post.place == place).cloned().collect()
    }

    /// Connects to the bot's HTTP port as NapCat does.
    pub async fn connect(&self, address: &str) -> Result<(), u16> {
        let bearer = format!("Bearer {TOKEN}");
        self.connect_with(address, "/onebot/v11/ws", &[("authorization", &bearer)]).await
    }

    /// Connects with these headers besides NapCat's usual ones. Returns the status of a refusal.
    pub async fn connect_with(
        &self,
        address: &str,
        path: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<(), u16> {
        let mut request = format!("ws://{address}{path}").into_client_request().unwrap();
        let account = self.lock().account.to_string();
        for (name, value) in [("x-self-id", &*account), ("x-client-role", "Universal")].iter().chain(headers)
        {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match client_async(request, TcpStream::connect(address).await.unwrap()).await {
            Ok((socket, _)) => self.start(socket),
            Err(Error::Http(response)) => return Err(response.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
        Ok(())
    }

    /// NapCat completes the handshake before it looks at the token.
    async fn accept(self, stream: TcpStream) -> Result<(), Error> {
        let mut is_allowed = false;
        let read_token = |request: &Request, response| {
            is_allowed =
                request.headers().get("authorization").is_some_and(|it| *it == format!("Bearer {TOKEN}"));
            Ok(response)
        };
        let mut socket = accept_hdr_async(stream, read_token).await?;
        if is_allowed {
            self.start(socket);
            return Ok(());
        }
        let refusal = json!({ "status": "failed", "retcode": 1403, "data": null, "message": "token验证失败", "echo": null });
        socket.send(Message::text(refusal.to_string())).await?;
        socket.close(None).await?;
        while socket.next().await.transpose()?.is_some() {}
        Ok(())
    }

    fn start(&self, mut socket: WebSocketStream<TcpStream>) {
        socket.get_ref().set_nodelay(true).unwrap();
        let ((connection, mut frames), napcat, mut state) =
            (mpsc::unbounded_channel(), self.clone(), self.lock());
        connection.send(state.lifecycle().to_string()).unwrap();
        state.connections.push(connection);
        tokio::spawn(async move {
            loop {
                let frame = tokio::select! {
                    frame = frames.recv() => frame?,
                    message = socket.next() => match message?.ok()? {
                        Message::Text(action) => napcat.lock().answer(&action).to_string(),
                        _ => continue,
                    },
                };
                if socket.send(Message::text(frame)).await.is_err() {
                    return Some(());
                }
            }
        });
    }
}
