//! The `proxy` key. Each platform's URL names a closed port, so the bot can reach it only through the proxy.

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional},
    net::{TcpListener, TcpSocket, TcpStream},
    task::block_in_place,
};

use crate::{
    bot::{Bot, until},
    discord::stand_in::{self, ANN, DM, StandIn},
    telegram::{self, Person, Server},
};

/// The user `ann` with the password `hunter2@`, in a URL and in a header.
pub const LOGIN: &str = "ann:hunter2%40";
const BASIC: &str = "YW5uOmh1bnRlcjJA";

/// A loopback port that refuses connections, and that nothing else can take while the socket lives.
pub fn closed_port() -> (SocketAddr, TcpSocket) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    (socket.local_addr().unwrap(), socket)
}

/// A SOCKS5 and HTTP proxy that requires [`LOGIN`], and connects every client to the same server.
pub struct Proxy {
    pub address: SocketAddr,
    /// What each connection asked for: `HOST:PORT`, or an HTTP request line.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Proxy {
    pub async fn to(server: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), requests: Arc::default() };
        let (server, requests) = (server.parse().unwrap(), proxy.requests.clone());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, server, requests.clone()));
            }
        });
        proxy
    }

    pub fn saw(&self, request: &str) -> bool {
        self.requests.lock().unwrap().iter().any(|seen| seen.starts_with(request))
    }
}

async fn relay(mut client: TcpStream, server: SocketAddr, seen: Arc<Mutex<Vec<String>>>) -> io::Result<()> {
    let first = client.read_u8().await?;
    let (request, forward) = match first {
        5 => (socks(&mut client).await?, String::new()),
        _ => http(&mut client, first).await?,
    };
    seen.lock().unwrap().push(request);
    let mut server = TcpStream::connect(server).await?;
    server.write_all(forward.as_bytes()).await?;
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}

/// The handshake of RFC 1928 and 1929, after its first byte. Returns the destination.
async fn socks(client: &mut TcpStream) -> io::Result<String> {
    let _methods = read_short_string(client).await?;
    client.write_all(&[5, 2]).await?;
    let _version = client.read_u8().await?;
    let known = [read_short_string(client).await?, read_short_string(client).await?] == ["ann", "hunter2@"];
    client.write_all(&[1, u8::from(!known)]).await?;
    if !known {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let host = match client.read_u32().await?.to_be_bytes() {
        [5, 1, 0, 1] => std::net::Ipv4Addr::from(client.read_u32().await?).to_string(),
        [5, 1, 0, 3] => read_short_string(client).await?,
        _ => return Err(io::ErrorKind::Unsupported.into()),
    };
    let port = client.read_u16().await?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).await?;
    Ok(format!("{host}:{port}"))
}

/// Reads a length byte, and then a string of that length.
async fn read_short_string(client: &mut TcpStream) -> io::Result<String> {
    let mut bytes = vec![0; client.read_u8().await?.into()];
    client.read_exact(&mut bytes).await?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Reads a request's head. Returns its first line, and the bytes to forward, which include `Upgrade`.
async fn http(client: &mut TcpStream, first: u8) -> io::Result<(String, String)> {
    let mut head = String::from(char::from(first));
    while !head.ends_with("\r\n\r\n") {
        head.push(client.read_u8().await?.into());
    }
    if !head.contains(&format!(": Basic {BASIC}\r\n")) {
        client.write_all(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n").await?;
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let line = head.lines().next().unwrap().to_owned();
    if line.starts_with("CONNECT ") {
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
        head.clear();
    }
    Ok((line, head))
}

/// Starts a bot on one platform, logging at every level. The proxy variables of its environment contradict
/// the `proxy` key, which must win.
fn start(platform: &str, api_url: &str, proxy: &str, decoy: SocketAddr) -> Bot {
    let token = if platform == "telegram" { telegram::TOKEN } else { stand_in::TOKEN };
    let config = format!(
        "proxy = '{proxy}'\npictures = false\nhttp.listen = 'off'\n\
         [{platform}]\ntoken = '{token}'\napi_url = '{api_url}'"
    );
    let decoy = format!("http://{decoy}");
    let decoys = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "TELOXIDE_PROXY"].map(|name| (name, &*decoy));
    let others = [("NO_PROXY", "*,127.0.0.1,localhost"), ("RUST_LOG", "trace")];
    Bot::start_with_env(&config, &[], &[&decoys[..], &others].concat())
}

fn assert_no_secret(text: &str) {
    for secret in ["hunter2", BASIC, telegram::TOKEN, stand_in::TOKEN] {
        assert!(!text.contains(secret), "{text}");
    }
}

#[tokio::test]
async fn telegram_is_played_through_it() {
    let (closed, _held) = closed_port();
    let (named, numeric) = (format!("localhost:{}", closed.port()), closed.to_string());
    let forwarded = format!("POST http://{closed}/bot");
    for (scheme, host, request) in
        [("socks5", &numeric, &numeric), ("socks5h", &named, &named), ("http", &numeric, &forwarded)]
    {
        let server = Server::start().await;
        let proxy = Proxy::to(server.url.trim_start_matches("http://")).await;
        let url = format!("{scheme}://{LOGIN}@{}", proxy.address);
        let bot = start("telegram", &format!("http://{host}"), &url, closed);
        let ann = Person { server, id: 1, name: "Ann", chat: 1, topic: None };
        ann.flips(&ann.starts_solitaire().await).await;
        assert!(proxy.saw(request), "{scheme}");
        assert_no_secret(&bot.log());
    }
}

#[tokio::test]
async fn discords_requests_and_gateway_and_resumes_pass_through_it() {
    let (closed, _held) = closed_port();
    for (scheme, request) in [("socks5", closed.to_string()), ("http", format!("GET http://{closed}/"))] {
        let server = StandIn::start().await;
        // The stand-in now names the closed port as its gateway, too.
        let address = std::mem::replace(&mut server.state().address, closed.to_string());
        let proxy = Proxy::to(&address).await;
        let url = format!("{scheme}://{LOGIN}@{}", proxy.address);
        let bot = start("discord", &format!("http://{closed}"), &url, closed);
        until(|| server.state().commands.first().map(drop)).await;
        server.state().session(DM).close(4000);
        until(|| (server.state().session(DM).resumes == 1).then_some(())).await;
        server.state().slash(ANN, DM, "solitaire", &[]);
        until(|| server.state().shown(DM).find(|post| post.button("Flip").is_some()).map(drop)).await;
        assert!(proxy.saw(&request), "{scheme}");
        assert_no_secret(&bot.log());
    }
}

/// The bot trusts no stand-in's certificate, so this test stops at the start of the TLS handshake.
#[tokio::test]
async fn https_is_tunnelled_with_connect() {
    const TLS_HANDSHAKE: u8 = 22;
    let (closed, _held) = closed_port();
    for platform in ["telegram", "discord"] {
        let server = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let proxy = Proxy::to(&server.local_addr().unwrap().to_string()).await;
        let url = format!("http://{LOGIN}@{}", proxy.address);
        let _bot = start(platform, &format!("https://{closed}"), &url, closed);
        until(|| proxy.saw(&format!("CONNECT {closed} ")).then_some(())).await;
        assert_eq!(server.accept().await.unwrap().0.read_u8().await.unwrap(), TLS_HANDSHAKE);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_dead_or_refusing_proxy_is_not_bypassed_and_leaks_no_password() {
    let (closed, _held) = closed_port();
    let refusing = Proxy::to(&closed.to_string()).await.address;
    let (telegram, discord) = (Server::start().await, StandIn::start().await);
    let (telegram_address, discord_address) =
        (telegram.url.replace("http://", ""), discord.state().address.clone());
    for (platform, address) in [("telegram", telegram_address), ("discord", discord_address)] {
        for (scheme, proxy) in [
            ("http", format!("socks5h://{LOGIN}@{closed}")),
            ("http", format!("http://{LOGIN}@{closed}")),
            ("http", format!("https://{LOGIN}@{closed}")),
            ("http", format!("socks5://{LOGIN}wrong@{refusing}")),
            ("https", format!("http://{LOGIN}wrong@{refusing}")),
        ] {
            let bot = start(platform, &format!("{scheme}://{address}"), &proxy, closed);
            until(|| bot.log().contains(" through the proxy: ").then_some(())).await;
            let check = block_in_place(|| bot.command(&["check", "--online"]));
            let error = String::from_utf8(check.stderr).unwrap();
            assert!(!check.status.success() && error.contains(" through the proxy: "), "{error}");
            assert_no_secret(&(bot.log() + &error));
        }
    }
    assert!(telegram.lock().calls.is_empty() && discord.state().requests.is_empty());
}
