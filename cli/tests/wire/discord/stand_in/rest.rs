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
    json::{list, string},
    limits::{self, ensure},
    people,
    state::{
        ADD_REACTIONS, APPLICATION, ATTACH_FILES, BOT, EPHEMERAL, INTERACTION_TOKEN, NO_EMBEDS, Post,
        SEND_MESSAGES, SEND_MESSAGES_IN_THREADS, SILENT, Shared, State, THINKING, TOKEN, VIEW_CHANNEL,
    },
};
use crate::broken_connection::{cut_off, take_first};

/// How many requests of one method a channel accepts in one window.
const BUCKET_SIZE: u32 = 5;
const REACTION_WINDOW: Duration = Duration::from_millis(250);
const GLOBAL: &str = "global";

#[derive(Default)]
pub struct Body {
    pub json: Value,
    files: Vec<(String, Vec<u8>)>,
}

pub enum Error {
    /// An HTTP status and a Discord error code that even a correct bot can receive.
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
    if !body.files.is_empty() {
        let delay = state.lock().unwrap().upload_delay;
        tokio::time::sleep(delay).await;
    }
    if take_first(&mut state.lock().unwrap().hangs, |start| line.starts_with(start)) {
        return pending().await;
    }
    let state = &mut *state.lock().unwrap();
    let cut = take_first(&mut state.cuts, |start| line.starts_with(start));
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
    state.process += u32::from(line == "GET /gateway/bot");
    if status == 200 && !cut {
        state.confirm_callback(&line);
    }
    state.requests.push((line, status));
    match reply {
        _ if cut => cut_off(),
        Value::Null => (StatusCode::NO_CONTENT, headers).into_response(),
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
    /// Counts a request against its bucket. It is a violation to exceed a limit that was announced.
    fn throttle(&mut self, line: &str, headers: &mut HeaderMap) -> Option<Duration> {
        let now = Instant::now();
        let (size, span) =
            if line.contains("/reactions/") { (1, REACTION_WINDOW) } else { (BUCKET_SIZE, self.window) };
        let window = self.windows.entry(bucket(line)).or_insert((now, 0));
        if window.0 <= now {
            *window = (now + span, 0);
        }
        window.1 += 1;
        let (resets, used) = *window;
        let mut set = |name: &'static str, value: String| headers.insert(name, value.parse().unwrap());
        set("x-ratelimit-bucket", line.replace(|c: char| c.is_ascii_digit(), ""));
        set("x-ratelimit-remaining", size.saturating_sub(used).to_string());
        set("x-ratelimit-reset-after", (resets - now).as_secs_f64().to_string());
        let held = self.holds.get(&bucket(line)).max(self.holds.get(GLOBAL)).copied();
        let until = held.max((used > size).then_some(resets)).filter(|&until| until > now)?;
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
            assert!(!fault.takes_effect || self.route(line, query, body).is_ok());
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
                "url": format!("{}://{}/gateway/main", self.scheme, self.address),
                "shards": self.recommended_shards.unwrap_or(self.shards),
                "session_start_limit": {
                    "total": 1000, "remaining": 1000 - self.sessions_spent, "reset_after": 1, "max_concurrency": 1,
                },
            })),
            ["GET", "users", "@me"] => Ok(json!({ "id": BOT.to_string(), "username": "Tea", "bot": true })),
            ["GET", "oauth2", "applications", "@me"] => Ok(self.application()),
            ["GET", "applications", application, "commands"] if id(application)? == APPLICATION => {
                Ok(self.list_commands(query))
            }
            ["PUT", "applications", application, "commands"] if id(application)? == APPLICATION => {
                self.set_commands(list(&body.json))
            }
            [_, "channels", channel, ..] if !people::has_bot(id(channel)?) => Err(Error::Code(403, 50001)),
            ["POST", "channels", channel, "messages"]
                if self.dms_closed && id(channel)? == people::DM.channel =>
            {
                Err(Error::Code(403, 50007))
            }
            ["PUT", "channels", channel, "messages", message, "reactions", "%F0%9F%A4%94", "@me"] => {
                self.permit(id(channel)?, ADD_REACTIONS, body)?;
                self.reactions.push(id(message)?);
                Ok(Value::Null)
            }
            ["POST", "users", "@me", "channels"]
                if id(string(&body.json["recipient_id"]))? == people::ANN.id =>
            {
                Ok(people::channel(people::DM.channel))
            }
            ["GET", "channels", channel] => Ok(people::channel(id(channel)?)),
            ["GET", "guilds", guild] => Ok(people::guild(id(guild)?)),
            ["GET", "guilds", guild, "members", user] => Ok(self.member(id(guild)?, id(user)?)),
            ["POST", "channels", channel, "messages"] => {
                let in_thread = id(channel)? == people::THREAD.channel;
                self.permit(
                    id(channel)?,
                    if in_thread { SEND_MESSAGES_IN_THREADS } else { SEND_MESSAGES },
                    body,
                )?;
                limits::flags(&body.json, NO_EMBEDS | SILENT)?;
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
                if self.posts.iter().any(|it| it.id == post && it.is_private() && it.channel != channel) {
                    return Err(Error::Code(404, 10008));
                }
                let reachable = |it: &Post| it.id == post && it.channel == channel && !it.is_private();
                ensure(self.posts.iter().any(reachable), "not a public message of the bot's here")?;
                self.permit(channel, 0, body)?;
                self.change(method, post, &body.json, body)
            }
            ["POST", "interactions", number, token, "callback"] => {
                self.call_back(id(number)?, token, query, body)
            }
            [method, "webhooks", application, token, ref path @ ..] if id(application)? == APPLICATION => {
                self.webhook(method, token, path, body)
            }
            _ => Err(Error::Violation("no such route".into())),
        }
    }

    /// Refuses a request to a channel where the bot lacks a permission for it.
    fn permit(&self, channel: u64, needed: u64, body: &Body) -> Result<(), Error> {
        let denied = self.denied.get(&channel).copied().unwrap_or(0);
        match denied & (VIEW_CHANNEL | needed | if body.files.is_empty() { 0 } else { ATTACH_FILES }) {
            0 => Ok(()),
            missing => Err(Error::Code(403, if missing & VIEW_CHANNEL == 0 { 50013 } else { 50001 })),
        }
    }

    pub(super) fn create(&mut self, channel: u64, message: &Value, body: &Body) -> Result<u64, Error> {
        limits::flags(message, NO_EMBEDS | SILENT | EPHEMERAL)?;
        self.check_mentions(string(&message["content"]))?;
        let flags = message["flags"].as_u64().unwrap_or(0);
        let nonce = message["nonce"].as_str().map(String::from);
        let post =
            fill(Post { id: self.next_id(), channel, flags, nonce, ..Post::default() }, message, body)?;
        self.add_post(post);
        Ok(self.last_id)
    }

    pub(super) fn change(
        &mut self,
        method: &str,
        id: u64,
        message: &Value,
        body: &Body,
    ) -> Result<Value, Error> {
        limits::flags(message, NO_EMBEDS)?;
        self.check_mentions(string(&message["content"]))?;
        let post = self.post(id);
        match method {
            _ if post.deleted => return Err(Error::Code(404, 10008)),
            "PATCH" => *post = fill(post.clone(), message, body)?,
            "GET" => {}
            "DELETE" => post.deleted = true,
            _ => return Err(Error::Violation("no such route".into())),
        }
        let post = post.clone();
        if post.deleted {
            self.announce("MESSAGE_DELETE", &post);
        }
        Ok(if post.deleted { Value::Null } else { json!({ "id": id.to_string(), "flags": post.flags }) })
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
