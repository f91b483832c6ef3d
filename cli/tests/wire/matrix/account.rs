//! An account on the Synapse that `SYNAPSE_URL` names, for a player or for the bot.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use reqwest::{Method, Url};
use serde_json::{Value, json};
use tokio::{
    sync::OnceCell,
    time::{Instant, sleep},
};

/// How long `eventually` waits. A rate-limited bot may owe a dozen messages, and only a failing test reaches it.
const WAIT_LIMIT: Duration = Duration::from_secs(150);

/// Waits until `probe` finds something, and returns it. It asks seldom, since all the tests share one server.
#[track_caller]
pub fn eventually<T>(mut probe: impl AsyncFnMut() -> Option<T>) -> impl Future<Output = T> {
    let caller = std::panic::Location::caller();
    async move {
        let (deadline, mut pause) = (Instant::now() + WAIT_LIMIT, Duration::from_millis(60));
        loop {
            if let Some(found) = probe().await {
                return found;
            }
            assert!(Instant::now() < deadline, "gave up waiting at {caller}");
            sleep(pause).await;
            pause = pause.mul_f32(1.3).min(Duration::from_secs(1));
        }
    }
}

/// The server's address, which has to be on this machine.
pub fn synapse_url() -> String {
    let url = std::env::var("SYNAPSE_URL").expect("SYNAPSE_URL is set");
    assert!(matches!(Url::parse(&url).unwrap().host_str(), Some("127.0.0.1" | "localhost")), "{url}");
    url.trim_end_matches('/').into()
}

/// A word that no other test has, in this run or an earlier one.
pub fn unique() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis();
    format!("{now:x}x{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

#[derive(Clone)]
pub struct Account {
    /// Such as `@ann.1f3x0:localhost`.
    pub id: String,
    pub name: &'static str,
    pub token: String,
    http: reqwest::Client,
}

impl Account {
    /// Registers an account with this display name, and with no rate limits.
    pub async fn register(name: &'static str) -> Self {
        let account = Self::register_limited(name).await;
        let admin = Self { token: admin_token().await.clone(), ..account.clone() };
        let path = format!("/_synapse/admin/v1/users/{}/override_ratelimit", account.id);
        admin.post(&path, json!({"messages_per_second": 0, "burst_count": 0})).await;
        account.put(&format!("profile/{}/displayname", account.id), json!({"displayname": name})).await;
        account
    }

    /// Registers an account that has the server's default rate limits, and has used none of them.
    pub async fn register_limited(name: &'static str) -> Self {
        admin_token().await;
        let (guest, user) = (Self::guest(name), format!("{}.{}", name.to_lowercase(), unique()));
        let form = json!({"username": user, "password": "secret", "auth": {"type": "m.login.dummy"}});
        let answer = guest.post("register", form).await;
        Self { id: text(&answer["user_id"]), token: text(&answer["access_token"]), ..guest }
    }

    fn guest(name: &'static str) -> Self {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        Self { id: String::new(), name, token: String::new(), http }
    }

    /// The `[matrix]` table that runs the bot as this account. More of its keys can follow.
    pub fn config(&self) -> String {
        format!("[matrix]\napi_url = '{}'\ntoken = '{}'\n", synapse_url(), self.token)
    }

    /// The same, with pacing off, for an account that has no rate limits.
    pub fn unpaced_config(&self) -> String {
        self.config() + "messages_per_minute = 0\n"
    }

    pub async fn get(&self, path: &str) -> Value {
        self.call(Method::GET, path, None).await.unwrap()
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        self.call(Method::POST, path, Some(body)).await.unwrap()
    }

    pub async fn put(&self, path: &str, body: Value) -> Value {
        self.call(Method::PUT, path, Some(body)).await.unwrap()
    }

    /// The bytes of the file with this `mxc://` address.
    pub async fn download(&self, address: &str) -> Vec<u8> {
        let url = address.replace("mxc:/", &format!("{}/_matrix/client/v1/media/download", synapse_url()));
        self.http.get(url).bearer_auth(&self.token).send().await.unwrap().bytes().await.unwrap().into()
    }

    /// Makes a request. A path with no slash at its start is under the client API.
    pub async fn call(&self, method: Method, path: &str, body: Option<Value>) -> Result<Value, String> {
        let api = if path.starts_with('/') { "" } else { "/_matrix/client/v3/" };
        let mut request = self.http.request(method, format!("{}{api}{path}", synapse_url()));
        if !self.token.is_empty() {
            request = request.bearer_auth(&self.token);
        }
        let request = request.body(body.map(|body| body.to_string()).unwrap_or_default());
        let response = request.send().await.map_err(|error| error.to_string())?;
        let (status, answer) = (response.status(), response.json::<Value>().await.unwrap());
        if status.is_success() { Ok(answer) } else { Err(format!("{path}: {status} {answer}")) }
    }
}

/// Waits for the server to start and to have its admin.
async fn admin_token() -> &'static String {
    static TOKEN: OnceCell<String> = OnceCell::const_new();
    let log_in = async || {
        let (guest, user) = (Account::guest("Admin"), json!({"type": "m.id.user", "user": "admin"}));
        let form = json!({"type": "m.login.password", "identifier": user, "password": "admin"});
        let answer =
            eventually(async || guest.call(Method::POST, "login", Some(form.clone())).await.ok()).await;
        text(&answer["access_token"])
    };
    TOKEN.get_or_init(log_in).await
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}
