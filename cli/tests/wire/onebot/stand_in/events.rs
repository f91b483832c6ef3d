//! The events that are not messages, with NapCat's fields.

use serde_json::{Value, json};

use super::{ANN, state::State};

/// Every event has this time, so only their other fields tell them apart.
const TIME: i64 = 1_790_000_000;

impl State {
    /// Adds the fields that all events have, and records the event.
    fn complete(&mut self, kind: &str, mut event: Value) -> Value {
        (event["time"], event["self_id"], event["post_type"]) =
            (TIME.into(), self.account.into(), kind.into());
        self.events.push(event.clone());
        event
    }

    pub(super) fn emit(&mut self, kind: &str, event: Value) {
        let frame = self.complete(kind, event).to_string();
        self.send_frame(&frame);
    }

    pub(super) fn lifecycle(&mut self) -> Value {
        self.complete("meta_event", json!({ "meta_event_type": "lifecycle", "sub_type": "connect" }))
    }

    pub(super) fn status(&self) -> Value {
        json!({ "online": !self.is_logged_out, "good": true })
    }

    /// Sends one heartbeat, which promises the next in `interval` milliseconds.
    pub fn heartbeat(&mut self, interval: u32) {
        let event = json!({ "meta_event_type": "heartbeat", "status": self.status(), "interval": interval });
        self.emit("meta_event", event);
    }

    pub fn log_out(&mut self) {
        self.is_logged_out = true;
        let event = json!({ "notice_type": "bot_offline", "user_id": self.account, "tag": "下线通知", "message": "请重新登录" });
        self.emit("notice", event);
    }

    pub fn join(&mut self, group: i64, user: i64) {
        let event = json!({
            "notice_type": "group_increase", "sub_type": "invite", "group_id": group, "user_id": user,
            "operator_id": ANN,
        });
        self.emit("notice", event);
    }

    /// Mutes someone, or with 0 seconds lets them write again.
    pub fn mute(&mut self, group: i64, user: i64, seconds: u32) {
        let event = json!({
            "notice_type": "group_ban", "sub_type": if seconds == 0 { "lift_ban" } else { "ban" },
            "group_id": group, "user_id": user, "operator_id": ANN, "duration": seconds,
        });
        self.emit("notice", event);
    }

    pub fn request_friendship(&mut self, user: i64) {
        let flag = format!("flag{user}");
        self.emit(
            "request",
            json!({ "request_type": "friend", "user_id": user, "comment": "", "flag": flag }),
        );
    }

    pub fn befriend(&mut self, user: i64) {
        self.friends.insert(user);
        self.emit("notice", json!({ "notice_type": "friend_add", "user_id": user }));
    }
}
