//! A proxy that makes a local server seem far away.

use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
    time::{Instant, sleep_until},
};

/// Returns a URL for the PostgreSQL server at `url`, by which all bytes take `delay` longer in each direction.
pub async fn delayed(url: &str, delay: Duration) -> String {
    let server = url.split_once('@').unwrap().1.split_once('/').unwrap().0.to_owned();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = url.replace(&server, &listener.local_addr().unwrap().to_string());
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            let [(from_client, to_client), (from_server, to_server)] =
                [client, TcpStream::connect(&server).await.unwrap()].map(|stream| {
                    stream.set_nodelay(true).unwrap();
                    stream.into_split()
                });
            tokio::spawn(pass_on(from_client, to_server, delay));
            tokio::spawn(pass_on(from_server, to_client, delay));
        }
    });
    url
}

async fn pass_on(mut from: OwnedReadHalf, mut to: OwnedWriteHalf, delay: Duration) {
    let (sender, mut queue) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let mut bytes = Vec::with_capacity(1 << 16);
        while from.read_buf(&mut bytes).await.is_ok_and(|count| count > 0) {
            let _ = sender.send((Instant::now() + delay, bytes.split_off(0)));
        }
    });
    while let Some((due, bytes)) = queue.recv().await {
        sleep_until(due).await;
        let _ = to.write_all(&bytes).await;
    }
}
