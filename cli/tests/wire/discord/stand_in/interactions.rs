//! The routes that answer an interaction.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    json::string,
    limits::{self, ensure},
    rest::{Body, Error},
    state::{EPHEMERAL, Post, State, THINKING},
};

const CALLBACK_DEADLINE: Duration = Duration::from_secs(3);
/// The most that a token takes where no server has installed the app.
const MAX_FOLLOW_UPS: usize = 5;

impl State {
    /// Makes an interaction's three-second deadline pass now.
    pub fn miss_deadline(&mut self, interaction: usize) {
        self.interactions[interaction].created -= CALLBACK_DEADLINE;
    }

    /// Makes the 15 minutes of every token so far pass now.
    pub fn expire_tokens(&mut self) {
        self.interactions.iter_mut().for_each(|interaction| interaction.expired = true);
    }

    fn interaction(&self, token: &str) -> Result<usize, String> {
        self.interactions.iter().position(|it| it.payload["token"] == token).ok_or("an unknown token".into())
    }

    /// If the request was a first response, records that the current process knows that it was accepted.
    pub(super) fn confirm_callback(&mut self, line: &str) {
        let token = line.strip_suffix("/callback").and_then(|start| start.rsplit('/').next());
        if let Some(index) = token.and_then(|token| self.interaction(token).ok()) {
            self.interactions[index].answered_by = Some(self.process);
        }
    }

    pub(super) fn call_back(
        &mut self,
        id: u64,
        token: &str,
        query: &str,
        body: &Body,
    ) -> Result<Value, Error> {
        let index = self.interaction(token)?;
        let interaction = self.interactions[index].clone();
        ensure(interaction.id == id, "the token is another interaction's")?;
        if interaction.answered_by == Some(self.process) {
            self.violations.push(format!("interaction {id}: answered twice"));
        }
        if interaction.callback.is_some() {
            return Err(Error::Code(400, 40060));
        }
        if interaction.created.elapsed() >= CALLBACK_DEADLINE {
            let interaction = &mut self.interactions[index];
            (interaction.missed, interaction.answered_by) = (true, Some(self.process));
            return Err(Error::Code(404, 10062));
        }
        let (kind, data) = (body.json["type"].as_u64(), &body.json["data"]);
        let channel = string(&interaction.payload["channel_id"]).parse().unwrap();
        let original = match (kind, string(&interaction.payload["message"]["id"]).parse().ok()) {
            (Some(8), _) if interaction.payload["type"] == 4 => limits::choices(data).map(|()| None)?,
            _ if interaction.payload["type"] == 4 => {
                return Err(Error::Violation("it takes only choices".into()));
            }
            (Some(4), _) => Some(self.create(channel, data, body)?),
            (Some(5), _) => {
                limits::flags(data, EPHEMERAL)?;
                let (id, flags) = (self.next_id(), data["flags"].as_u64().unwrap_or(0) | THINKING);
                self.add_post(Post { id, channel, flags, ..Post::default() });
                Some(id)
            }
            (Some(6), Some(pressed)) => Some(pressed),
            (Some(7), Some(pressed)) => self.change("PATCH", pressed, data, body).map(|_| Some(pressed))?,
            (Some(9), _) if interaction.payload["type"] != 5 => limits::modal(data).map(|()| None)?,
            _ => return Err(Error::Violation(format!("{kind:?} cannot answer this interaction"))),
        };
        let interaction = &mut self.interactions[index];
        (interaction.callback, interaction.original, interaction.response) = (kind, original, data.clone());
        let shown = original.filter(|_| query.contains("with_response=true"));
        Ok(shown.map_or(Value::Null, |post| json!({ "resource": { "message": { "id": post.to_string() } } })))
    }

    /// Handles a request that follows the first response.
    pub(super) fn webhook(
        &mut self,
        method: &str,
        token: &str,
        path: &[&str],
        body: &Body,
    ) -> Result<Value, Error> {
        let index = self.interaction(token)?;
        let interaction = self.interactions[index].clone();
        if interaction.expired {
            return Err(Error::Code(401, 50027));
        }
        let original = interaction.original.ok_or_else(|| "the interaction is unanswered".to_owned())?;
        let channel = string(&interaction.payload["channel_id"]).parse().unwrap();
        match (method, path) {
            // The first follow-up replaces the "thinking" message, and is private only if that message was.
            ("POST", []) if self.post(original).is_thinking() => {
                self.change("PATCH", original, &body.json, body)
            }
            ("POST", []) => {
                let is_limited = interaction.payload["authorizing_integration_owners"]["0"].is_null();
                ensure(!is_limited || interaction.follow_ups.len() < MAX_FOLLOW_UPS, "too many follow-ups")?;
                let id = self.create(channel, &body.json, body)?;
                self.interactions[index].follow_ups.push(id);
                Ok(json!({ "id": id.to_string() }))
            }
            (_, ["messages", "@original"]) => self.change(method, original, &body.json, body),
            (_, ["messages", id]) => {
                let own = interaction.follow_ups.iter().find(|it| it.to_string() == *id);
                self.change(method, *own.ok_or("not a follow-up of this token".to_owned())?, &body.json, body)
            }
            _ => Err(Error::Violation("no such route".into())),
        }
    }
}
