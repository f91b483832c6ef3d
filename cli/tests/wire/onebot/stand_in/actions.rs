//! The actions that the stand-in answers. Where NapCat would forgive something risky, this refuses it.

use serde_json::{Value, json};

use super::{Place, Post, state::State};

enum Fault {
    /// The bot broke a rule.
    Violation(&'static str),
    /// QQ failed, with this explanation.
    Failed(&'static str),
}

use Fault::{Failed, Violation};

impl State {
    pub(super) fn answer(&mut self, frame: &str) -> Value {
        let request: Value = serde_json::from_str(frame).unwrap_or_default();
        self.actions.push(request.clone());
        let (retcode, data, message) =
            match self.act(request["action"].as_str().unwrap_or_default(), &request["params"]) {
                Ok(data) => (0, data, ""),
                Err(Failed(message)) => (1200, Value::Null, message),
                Err(Violation(rule)) => {
                    self.violations.push(format!("{rule}: {frame:.300}"));
                    (1400, Value::Null, rule)
                }
            };
        json!({
            "status": if retcode == 0 { "ok" } else { "failed" }, "retcode": retcode, "data": data,
            "message": message, "wording": message, "echo": request["echo"], "stream": "normal-action",
        })
    }

    fn act(&mut self, action: &str, params: &Value) -> Result<Value, Fault> {
        let number = |name| params[name].as_i64().ok_or(Violation("an id is not a number"));
        Ok(match action {
            "get_login_info" => json!({ "user_id": self.account, "nickname": "茶馆 Tea" }),
            "get_status" => self.status(),
            "get_version_info" => {
                json!({ "app_name": "NapCat.Onebot", "protocol_version": "v11", "app_version": "4.18.19" })
            }
            "get_friend_list" => {
                self.friends.iter().map(|id| json!({ "user_id": id, "nickname": "" })).collect()
            }
            "get_group_member_info" => {
                let (group, user) = (number("group_id")?, number("user_id")?);
                json!({ "group_id": group, "user_id": user, "role": self.role(user) })
            }
            "set_friend_add_request" => {
                let user = params["flag"].as_str().and_then(|flag| flag.strip_prefix("flag")?.parse().ok());
                self.befriend(
                    user.filter(|_| params["approve"] == true).ok_or(Violation("no such request"))?,
                );
                Value::Null
            }
            "delete_msg" => {
                let id = number("message_id")?;
                self.posts
                    .remove(self.posts.iter().position(|post| post.id == id).ok_or(Failed("消息不存在"))?);
                Value::Null
            }
            "send_group_msg" => self.post(Place::Group(number("group_id")?), &params["message"])?,
            "send_private_msg" => {
                let user = number("user_id")?;
                if params.get("group_id").is_some() {
                    return Err(Violation("a private message that names a group can land in that group"));
                }
                if !self.friends.contains(&user) && !self.temporary_chats.contains(&user) {
                    return Err(Violation("a message to a stranger who did not write first"));
                }
                self.post(Place::Private(user), &params["message"])?
            }
            _ => return Err(Violation("an unknown action")),
        })
    }

    pub(super) fn role(&self, user: i64) -> &'static str {
        self.roles.get(&user).unwrap_or(&"member")
    }

    fn post(&mut self, place: Place, message: &Value) -> Result<Value, Fault> {
        let segments =
            message.as_array().filter(|it| !it.is_empty()).ok_or(Violation("no array of segments"))?;
        let id = self.next_id();
        let mut post =
            Post { id, place, text: String::new(), picture: None, mentions: Vec::new(), reply_to: None };
        for (index, segment) in segments.iter().enumerate() {
            let field = |name| segment["data"][name].as_str().ok_or(Violation("a field is not a string"));
            let number = |name| field(name)?.parse::<i64>().map_err(|_| Violation("a field is not an id"));
            match segment["type"].as_str() {
                Some("text") => post.text += field("text")?,
                Some("reply") if index == 0 => post.reply_to = Some(number("id")?),
                Some("at") if matches!(place, Place::Group(_)) => {
                    post.mentions.push(number("qq")?);
                    post.text += &format!("@{}", field("qq")?);
                }
                Some("image") if post.picture.is_none() => {
                    post.picture =
                        Some(png(field("file")?).ok_or(Violation("a picture is not a PNG in base64"))?);
                }
                _ => return Err(Violation("a segment is unknown or out of place")),
            }
        }
        if let Some(explanation) = self.failures.pop_front() {
            return Err(Failed(explanation));
        }
        if post.picture.is_some() && self.refuses_pictures {
            return Err(Failed(
                "EventChecker Failed: NTEvent\n{\"result\": -1, \"errMsg\": \"rich media transfer failed\"}",
            ));
        }
        self.posts.push(post);
        Ok(json!({ "message_id": id }))
    }
}

fn png(file: &str) -> Option<Vec<u8>> {
    const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let text = file.strip_prefix("base64://").filter(|text| text.len() % 4 == 0)?;
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0, 0);
    for digit in text.trim_end_matches('=').chars() {
        (bits, count) = (bits << 6 | DIGITS.find(digit)?, count + 6);
        if count >= 8 {
            count -= 8;
            bytes.push((bits >> count) as u8);
        }
    }
    (bytes.starts_with(b"\x89PNG") && bytes.ends_with(b"IEND\xae\x42\x60\x82")).then_some(bytes)
}
