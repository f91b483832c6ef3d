//! The stand-in's side of a webhook, which posts updates to a bot's HTTP port.

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use super::Server;

pub const WEBHOOK_SECRET: &str = "only-good-for-the_webhook";
/// Keys for the `[telegram]` table. The stand-in never calls this URL: a test says which node gets an update.
pub const WEBHOOK_KEYS: &str =
    "webhook_url = 'http://127.0.0.1/telegram/webhook'\nwebhook_secret = 'only-good-for-the_webhook'\n";

/// Posts to the webhook of the bot at `address`. Returns the status, or `None` if the connection fails.
pub async fn post_webhook(address: &str, secret: Option<&str>, body: &[u8]) -> Option<u16> {
    let secret = secret.map(|secret| format!("X-Telegram-Bot-Api-Secret-Token: {secret}\r\n"));
    let head = format!(
        "POST /telegram/webhook HTTP/1.1\r\nHost: bot.example\r\nContent-Type: application/json\r\n{}\
         Content-Length: {}\r\nConnection: close\r\n\r\n",
        secret.unwrap_or_default(),
        body.len()
    );
    let (mut socket, mut line) = (TcpStream::connect(address).await.ok()?, String::new());
    socket.write_all(&[head.as_bytes(), body].concat()).await.ok()?;
    BufReader::new(socket).read_line(&mut line).await.ok()?;
    line.split(' ').nth(1)?.parse().ok()
}

impl Server {
    /// Posts an update once, with the secret that the bot has set. A 200 confirms it.
    pub async fn deliver(&self, address: &str, update: &Value) -> Option<u16> {
        let secret = self.lock().webhook_secret.clone();
        let status = post_webhook(address, secret.as_deref(), update.to_string().as_bytes()).await;
        if status == Some(200) {
            self.lock().unconfirmed.retain(|other| other["update_id"] != update["update_id"]);
        }
        status
    }
}
