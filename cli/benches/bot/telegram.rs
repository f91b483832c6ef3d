//! A minimal Telegram stand-in, which leaves the CPU to the bot. It has no flood limits.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
    time::{Instant, SystemTime},
};

use axum::{
    Json, Router,
    body::Bytes,
    extract::{Path, State},
    routing::post,
    serve::ListenerExt,
};
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    sync::{Notify, Semaphore, mpsc},
};

pub const SECRET: &str = "secret";
/// The counter is shared by all stand-ins, because a store remembers the ids that it has seen.
static IDS: AtomicI64 = AtomicI64::new(1);

pub struct Telegram {
    pub url: String,
    pub first_call: OnceLock<Instant>,
    /// The webhooks that receive updates, in turn. If there are none, the bot must poll.
    webhooks: Vec<String>,
    client: reqwest::Client,
    /// Telegram's default `max_connections`.
    connections: Semaphore,
    updates: Mutex<VecDeque<Value>>,
    news: Notify,
    boards: mpsc::UnboundedSender<(i64, bool)>,
    /// The last solitaire board, and the data of its Flip button.
    flip: Mutex<(Value, Value)>,
}

impl Telegram {
    /// Starts the server. The receiver gives the chat of each posted board, and whether its game is over.
    pub async fn start(webhooks: Vec<String>) -> (Arc<Self>, mpsc::UnboundedReceiver<(i64, bool)>) {
        let (listener, (boards, posted)) =
            (TcpListener::bind("127.0.0.1:0").await.unwrap(), mpsc::unbounded_channel());
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (first_call, updates, news, flip) = Default::default();
        let (client, connections) =
            (reqwest::Client::builder().no_proxy().build().unwrap(), Semaphore::new(40));
        let telegram =
            Arc::new(Self { url, first_call, webhooks, client, connections, updates, news, boards, flip });
        let routes = Router::new().route("/{token}/{method}", post(answer)).with_state(telegram.clone());
        tokio::spawn(
            axum::serve(listener.tap_io(|socket| socket.set_nodelay(true).unwrap()), routes).into_future(),
        );
        (telegram, posted)
    }

    /// Sends a message from the player of a private chat.
    pub fn say(self: &Arc<Self>, chat: i64, text: &str) {
        let mut message = message(chat);
        (message["text"], message["from"]) =
            (json!(text), json!({"id": chat, "is_bot": false, "first_name": "Ann"}));
        self.submit(chat, "message", message);
    }

    /// Presses Flip on the last solitaire board, which is in this chat.
    pub fn flip(self: &Arc<Self>, chat: i64) {
        let ((message, data), id) =
            (self.flip.lock().unwrap().clone(), IDS.fetch_add(1, Relaxed).to_string());
        let from = json!({"id": chat, "is_bot": false, "first_name": "Ann"});
        self.submit(
            chat,
            "callback_query",
            json!({"id": id, "from": from, "chat_instance": "1", "message": message, "data": data}),
        );
    }

    fn submit(self: &Arc<Self>, chat: i64, kind: &str, content: Value) {
        let id = IDS.fetch_add(1, Relaxed);
        let update = json!({"update_id": id, kind: content});
        if self.webhooks.is_empty() {
            self.updates.lock().unwrap().push_back(update);
            return self.news.notify_one();
        }
        let this = self.clone();
        tokio::spawn(async move {
            let (_connection, url) = (
                this.connections.acquire().await,
                &this.webhooks[(id + chat) as usize % this.webhooks.len()],
            );
            let post = || {
                this.client
                    .post(url)
                    .header("X-Telegram-Bot-Api-Secret-Token", SECRET)
                    .body(update.to_string())
            };
            while !post().send().await.is_ok_and(|response| response.status().is_success()) {
                tokio::time::sleep(std::time::Duration::from_millis(100)).await;
            }
        });
    }

    async fn poll(&self, request: Value) -> Value {
        loop {
            {
                let mut updates = self.updates.lock().unwrap();
                while updates
                    .pop_front_if(|update| update["update_id"].as_i64() < request["offset"].as_i64())
                    .is_some()
                {}
                if !updates.is_empty() || request["timeout"] == 0 {
                    return updates.iter().take(100).cloned().collect();
                }
            }
            self.news.notified().await;
        }
    }
}

fn message(chat: i64) -> Value {
    let date = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    json!({"message_id": IDS.fetch_add(1, Relaxed), "date": date, "chat": {"id": chat, "type": "private"}})
}

async fn answer(
    State(telegram): State<Arc<Telegram>>,
    Path((_, method)): Path<(String, String)>,
    body: Bytes,
) -> Json<Value> {
    telegram.first_call.get_or_init(Instant::now);
    let result = match method.to_lowercase().as_str() {
        "getme" => json!({
            "id": 1, "is_bot": true, "first_name": "Tea", "username": "tea_bot", "can_join_groups": true,
            "can_read_all_group_messages": true, "supports_inline_queries": false, "has_main_web_app": false,
        }),
        "getupdates" => telegram.poll(serde_json::from_slice(&body).unwrap()).await,
        "getwebhookinfo" => {
            json!({"url": telegram.webhooks.first(), "has_custom_certificate": false, "pending_update_count": 0})
        }
        "getmydescription" => json!({"description": ""}),
        "getmyshortdescription" => json!({"short_description": ""}),
        method @ ("sendphoto" | "editmessagemedia") => {
            // The form's other fields come before or after the picture, so only its two ends are searched.
            let ends = [&body[..body.len().min(2500)], &body[body.len().saturating_sub(2500)..]];
            let form =
                ends.map(|end| end.utf8_chunks().map(|chunk| chunk.valid()).collect::<String>()).concat();
            let field = |name| {
                form.split_once(&format!("name=\"{name}\"\r\n\r\n")).unwrap().1.split_once('\r').unwrap().0
            };
            let chat = field("chat_id").parse().unwrap();
            let mut message = message(chat);
            message["photo"] = json!([{"file_id": "a", "file_unique_id": "a", "width": 1, "height": 1}]);
            if method != "sendphoto" {
                message["message_id"] = field("message_id").parse().unwrap();
            }
            if form.contains("\"Flip\"") {
                let markup: Value = field("reply_markup").parse().unwrap();
                let mut keys = markup["inline_keyboard"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .flat_map(|row| row.as_array().unwrap());
                let data = keys.find(|key| key["text"] == "Flip").unwrap()["callback_data"].clone();
                *telegram.flip.lock().unwrap() = (message.clone(), data);
            }
            let _ = telegram.boards.send((chat, form.contains("Play again")));
            message
        }
        "sendmessage" => unreachable!("a move was refused: {body:?}"),
        _ => json!(true),
    };
    Json(json!({"ok": true, "result": result}))
}
