//! The REST API.

use std::{
    future::pending,
    time::{Duration, Instant},
};

use axum::{
    Json,
    body::Bytes,
    extract::{self, FromRequest, Multipart, Request},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    APPLICATION, BOT, EPHEMERAL, INTERACTION_TOKEN, Post, Shared, State, THINKING, TOKEN,
    limits::{self, ensure},
    list, people, string,
};
use crate::mishap::{cut_off, take};

const CALLBACK_DEADLINE: Duration = Duration::from_secs(3);
/// Requests of one method that a channel takes in one window.
const BUCKET_SIZE: u32 = 5;
const BUCKET_WINDOW: Duration = Duration::from_secs(3);
const GLOBAL: &str = "global";

#[derive(Default)]
struct Body {
    json: Value,
    files: Vec<(String, Vec<u8>)>,
}

enum Error {
    /// A status and a code that a correct bot can meet.
    Code(u16, u32),
    Violation(String),
}

impl From<String> for Error {
    fn from(rule: String) -> Self {
        Self::Violation(rule)
    }
}

pub async fn handle(extract::State(state): extract::State<Shared>, request: Request) -> Response {
    let (uri, sent) = (request.uri().clone(), request.headers().clone());
    let line =
        format!("{} {}", request.method(), uri.path().strip_prefix("/api/v10").unwrap_or("/unversioned"));
    let Some(body) = read(request).await else { return StatusCode::BAD_REQUEST.into_response() };
    if take(&mut state.lock().unwrap().hangs, |start| line.starts_with(start)) {
        return pending().await;
    }
    let state = &mut *state.lock().unwrap();
    let cut = take(&mut state.cuts, |start| line.starts_with(start));
    let header = |name: &str| sent.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default();
    if !header("user-agent").starts_with("DiscordBot (") {
        state.violations.push(format!("{line}: no user agent"));
    }
    let mut headers = HeaderMap::new();
    let as_bot = !line.contains(INTERACTION_TOKEN);
    let (status, reply) = if as_bot && header("authorization") != format!("Bot {TOKEN}") {
        (401, json!({ "code": 0, "message": "401: Unauthorized" }))
    } else if as_bot && let Some(wait) = state.throttle(&line, &mut headers) {
        (429, json!({ "retry_after": wait.as_secs_f64(), "global": false }))
    } else {
        state.serve(&line, uri.query().unwrap_or_default(), &body)
    };
    state.requests.push((line, status));
    match reply {
        _ if cut => cut_off(),
        Value::Null => StatusCode::NO_CONTENT.into_response(),
        reply => (StatusCode::from_u16(status).unwrap(), headers, Json(reply)).into_response(),
    }
}

async fn read(request: Request) -> Option<Body> {
    let mut body = Body::default();
    if request.headers().get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        let mut form = Multipart::from_request(request, &()).await.ok()?;
        while let Some(field) = form.next_field().await.ok()? {
            match (field.name()?.to_owned(), field.bytes().await.ok()?) {
                (name, json) if name == "payload_json" => body.json = serde_json::from_slice(&json).ok()?,
                (name, file) => body.files.push((name, file.into())),
            }
        }
    } else {
        body.json =
            serde_json::from_slice(&Bytes::from_request(request, &()).await.ok()?).unwrap_or_default();
    }
    Some(body)
}

/// The method and the resource, such as `POST /channels/1`.
fn bucket(line: &str) -> String {
    line.split('/').take(3).collect::<Vec<_>>().join("/")
}

impl State {
    /// Counts a request against its bucket. Meeting a limit that was announced is a violation.
    fn throttle(&mut self, line: &str, headers: &mut HeaderMap) -> Option<Duration> {
        let now = Instant::now();
        let window = self.windows.entry(bucket(line)).or_insert((now, 0));
        if window.0 <= now {
            *window = (now + BUCKET_WINDOW, 0);
        }
        window.1 += 1;
        let (resets, used) = *window;
        let mut set = |name: &'static str, value: String| headers.insert(name, value.parse().unwrap());
        set("x-ratelimit-bucket", line.replace(|c: char| c.is_ascii_digit(), ""));
        set("x-ratelimit-remaining", BUCKET_SIZE.saturating_sub(used).to_string());
        set("x-ratelimit-reset-after", (resets - now).as_secs_f64().to_string());
        let held = self.holds.get(&bucket(line)).max(self.holds.get(GLOBAL)).copied();
        let until = held.max((used > BUCKET_SIZE).then_some(resets)).filter(|&until| until > now)?;
        self.violations.push(format!("{line}: sent into a rate limit"));
        Some(until - now)
    }

    fn serve(&mut self, line: &str, query: &str, body: &Body) -> (u16, Value) {
        let fault = self.faults.iter().position(|fault| line.starts_with(&fault.request));
        if let Some(fault) = fault.map(|index| self.faults.remove(index)) {
            if let Some(wait) = fault.body["retry_after"].as_f64() {
                let scope = if fault.body["global"] == true { GLOBAL.into() } else { bucket(line) };
                self.holds.insert(scope, Instant::now() + Duration::from_secs_f64(wait));
            }
            assert!(!fault.lands || self.route(line, query, body).is_ok());
            return (fault.status, fault.body);
        }
        match self.route(line, query, body) {
            Ok(reply) => (200, reply),
            Err(Error::Code(status, code)) => (status, json!({ "code": code, "message": "Refused" })),
            Err(Error::Violation(rule)) => {
                self.violations.push(format!("{line}: {rule}"));
                (400, json!({ "code": 50035, "message": "Invalid Form Body" }))
            }
        }
    }

    fn route(&mut self, line: &str, query: &str, body: &Body) -> Result<Value, Error> {
        let id = |text: &str| text.parse::<u64>().map_err(|_| format!("{text:?} is no id"));
        match line.split('/').map(str::trim).collect::<Vec<_>>()[..] {
            ["GET", "gateway", "bot"] => Ok(json!({
                "url": format!("ws://{}/gateway/main", self.address),
                "shards": self.recommended_shards.unwrap_or(self.shards),
                "session_start_limit": {
                    "total": 1000, "remaining": 1000 - self.sessions_spent, "reset_after": 1, "max_concurrency": 1,
                },
            })),
            ["GET", "users", "@me"] => Ok(json!({ "id": BOT.to_string(), "username": "Tea", "bot": true })),
            ["GET", "oauth2", "applications", "@me"] => {
                let mut application = json!({
                    "id": APPLICATION.to_string(), "name": "Teahouse", "interactions_endpoint_url": null,
                    "bot_public": true, "bot_require_code_grant": false,
                    "flags": 1 << 23 | u64::from(self.content_allowed) << 19,
                });
                self.portal.iter().for_each(|(field, value)| application[field] = value.clone());
                Ok(application)
            }
            ["PUT", "applications", application, "commands"] if id(application)? == APPLICATION => {
                limits::commands(list(&body.json))?;
                self.commands = list(&body.json).to_vec();
                Ok(body.json.clone())
            }
            ["POST", "users", "@me", "channels"]
                if id(string(&body.json["recipient_id"]))? == people::ANN.id =>
            {
                Ok(people::channel(people::DM.channel))
            }
            ["GET", "channels", channel] => Ok(people::channel(id(channel)?)),
            ["GET", "guilds", guild] => Ok(people::guild(id(guild)?)),
            ["GET", "guilds", _, "members", user] => Ok(people::member(id(user)?)),
            ["POST", "channels", channel, "messages"] => {
                let nonce = body.json["nonce"].as_str().filter(|_| body.json["enforce_nonce"] == true);
                let earlier =
                    self.posts.iter().find(|post| nonce.is_some() && post.nonce.as_deref() == nonce);
                let post = match earlier {
                    Some(post) => post.id,
                    None => self.create(id(channel)?, &body.json, body)?,
                };
                Ok(json!({ "id": post.to_string() }))
            }
            [method, "channels", channel, "messages", post] => {
                let (channel, post) = (id(channel)?, id(post)?);
                let reachable = |it: &Post| it.id == post && it.channel == channel && !it.is_private();
                ensure(self.posts.iter().any(reachable), "not a public message of the bot's here")?;
                self.change(method, post, &body.json, body)
            }
            ["POST", "interactions", number, token, "callback"] => {
                let index = self.interaction(token)?;
                ensure(self.interactions[index].id == id(number)?, "the token is another interaction's")?;
                let post = self.call_back(index, body)?.filter(|_| query.contains("with_response=true"));
                Ok(post.map_or(
                    Value::Null,
                    |post| json!({ "resource": { "message": { "id": post.to_string() } } }),
                ))
            }
            [method, "webhooks", application, token, ref path @ ..] if id(application)? == APPLICATION => {
                let interaction = &self.interactions[self.interaction(token)?];
                let original =
                    interaction.original.ok_or_else(|| "the interaction is unanswered".to_owned())?;
                let channel = id(string(&interaction.payload["channel_id"]))?;
                match (method, path) {
                    ("POST", []) => Ok(json!({ "id": self.create(channel, &body.json, body)?.to_string() })),
                    (_, ["messages", "@original"]) => self.change(method, original, &body.json, body),
                    _ => Err(Error::Violation("no such route".into())),
                }
            }
            _ => Err(Error::Violation("no such route".into())),
        }
    }

    fn interaction(&self, token: &str) -> Result<usize, String> {
        self.interactions.iter().position(|it| it.payload["token"] == token).ok_or("an unknown token".into())
    }

    fn call_back(&mut self, index: usize, body: &Body) -> Result<Option<u64>, Error> {
        let interaction = self.interactions[index].clone();
        ensure(interaction.callback.is_none() && !interaction.missed, "answered twice")?;
        if interaction.created.elapsed() > CALLBACK_DEADLINE {
            self.interactions[index].missed = true;
            return Err(Error::Code(404, 10062));
        }
        let (kind, data) = (body.json["type"].as_u64(), &body.json["data"]);
        let channel = string(&interaction.payload["channel_id"]).parse().unwrap();
        let original = match (kind, string(&interaction.payload["message"]["id"]).parse().ok()) {
            (Some(4), _) => Some(self.create(channel, data, body)?),
            (Some(5), _) => {
                let (id, flags) = (self.next_id(), data["flags"].as_u64().unwrap_or(0) | THINKING);
                self.posts.push(Post { id, channel, flags, ..Post::default() });
                Some(id)
            }
            (Some(6), Some(pressed)) => Some(pressed),
            (Some(7), Some(pressed)) => self.change("PATCH", pressed, data, body).map(|_| Some(pressed))?,
            (Some(9), _) if interaction.payload["type"] != 5 => limits::modal(data).map(|()| None)?,
            _ => return Err(Error::Violation(format!("{kind:?} cannot answer this interaction"))),
        };
        let interaction = &mut self.interactions[index];
        (interaction.callback, interaction.original, interaction.modal) = (kind, original, data.clone());
        Ok(original)
    }

    fn create(&mut self, channel: u64, message: &Value, body: &Body) -> Result<u64, Error> {
        let flags = message["flags"].as_u64().unwrap_or(0) & EPHEMERAL;
        let nonce = message["nonce"].as_str().map(String::from);
        let post =
            fill(Post { id: self.next_id(), channel, flags, nonce, ..Post::default() }, message, body)?;
        self.posts.push(post);
        Ok(self.last_id)
    }

    fn change(&mut self, method: &str, id: u64, message: &Value, body: &Body) -> Result<Value, Error> {
        let post = self.post(id);
        match method {
            _ if post.deleted => return Err(Error::Code(404, 10008)),
            "PATCH" => *post = fill(post.clone(), message, body)?,
            "DELETE" => post.deleted = true,
            _ => return Err(Error::Violation("no such route".into())),
        }
        Ok(if post.deleted { Value::Null } else { json!({ "id": id.to_string() }) })
    }
}

/// Applies the fields that are present. Uploads join the old files unless `attachments` is given.
fn fill(mut post: Post, message: &Value, body: &Body) -> Result<Post, String> {
    limits::message(message)?;
    if let Some(content) = message["content"].as_str() {
        post.content = content.into();
    }
    if message["components"].is_array() {
        post.buttons = limits::buttons(message).cloned().collect();
    }
    if let Some(listed) = message["attachments"].as_array() {
        ensure(listed.len() == body.files.len(), "the attachments are not the uploads")?;
        post.files.clear();
    }
    for (name, bytes) in &body.files {
        let entry =
            list(&message["attachments"]).iter().find(|file| format!("files[{}]", file["id"]) == *name);
        post.files.push((bytes.clone(), entry.map_or("", |file| string(&file["description"])).into()));
    }
    ensure(!post.content.trim().is_empty() || post.files.len() + post.buttons.len() > 0, "it is empty")?;
    post.flags &= !THINKING;
    Ok(post)
}
