//! Reading a message, which is an array of segments or a string with CQ codes.
//!
//! <https://github.com/botuniverse/onebot-11/tree/master/message>

use serde_json::Value;

use crate::{frames::Login, json};

#[derive(Default)]
pub struct Content {
    pub reply_to: Option<i64>,
    parts: Vec<Part>,
    /// Whether it has a picture, a sticker or anything else that the bot cannot read.
    has_media: bool,
}

#[derive(PartialEq)]
enum Part {
    Text(String),
    Mention(String),
}

impl Content {
    pub fn read(message: &Value) -> Option<Self> {
        let mut content = Self::default();
        match message {
            Value::Array(segments) => segments.iter().for_each(|segment| content.add_segment(segment)),
            Value::String(codes) => content.add_codes(codes),
            _ => return None,
        }
        Some(content)
    }

    fn add_segment(&mut self, segment: &Value) {
        self.add(json::text(&segment["type"]), |name| match &segment["data"][name] {
            Value::Number(number) => number.to_string(),
            value => json::text(value).to_owned(),
        });
    }

    fn add_codes(&mut self, mut rest: &str) {
        while let Some((text, after)) = rest.split_once("[CQ:")
            && let Some((code, after)) = after.split_once(']')
        {
            self.add("text", |_| unescape(text));
            let (kind, fields) = code.split_once(',').unwrap_or((code, ""));
            self.add(kind, |name| {
                let value = fields.split(',').find_map(|field| field.strip_prefix(name)?.strip_prefix('='));
                unescape(value.unwrap_or_default())
            });
            rest = after;
        }
        self.add("text", |_| unescape(rest));
    }

    fn add(&mut self, kind: &str, field: impl Fn(&str) -> String) {
        match kind {
            "text" => {
                let text = field("text");
                // Spaces beside a mention must not hide that it is first or last.
                if !text.trim().is_empty() || matches!(self.parts.last(), Some(Part::Text(_))) {
                    self.parts.push(Part::Text(text));
                }
            }
            "at" => self.parts.push(Part::Mention(field("qq"))),
            "reply" => self.reply_to = field("id").parse().ok(),
            _ => self.has_media = true,
        }
    }

    /// The text for the framework, or `None` if nothing in it can be read.
    ///
    /// A mention of the bot at either end becomes a leading `@name`. Other mentions become `@` and the QQ number.
    pub fn text(&self, bot: &Login) -> Option<String> {
        let (the_bot, mut parts, mut is_for_bot) =
            (Part::Mention(bot.id.to_string()), &self.parts[..], false);
        // QQ starts a reply with a mention of the quoted person, which the sender did not type.
        while let [first @ Part::Mention(_), rest @ ..] = parts
            && (*first == the_bot || self.reply_to.is_some())
        {
            (parts, is_for_bot) = (rest, is_for_bot || *first == the_bot);
        }
        if let [rest @ .., last] = parts
            && *last == the_bot
        {
            (parts, is_for_bot) = (rest, true);
        }
        let mut text = String::new();
        for part in parts {
            match part {
                Part::Text(words) => text.push_str(words),
                mention if *mention == the_bot => text.extend([" @", &bot.name, " "]),
                Part::Mention(number) => text.extend([" @", number, " "]),
            }
        }
        match text.trim() {
            "" if self.has_media || !is_for_bot => None,
            text if is_for_bot => Some(format!("@{} {text}", bot.name)),
            text => Some(text.to_owned()),
        }
    }
}

fn unescape(text: &str) -> String {
    text.replace("&#91;", "[").replace("&#93;", "]").replace("&#44;", ",").replace("&amp;", "&")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(message: Value) -> (Option<String>, Option<i64>) {
        let content = Content::read(&message).unwrap();
        (content.text(&Login { id: 1, name: "Tea".into(), is_online: true }), content.reply_to)
    }

    #[test]
    fn codes_are_read_and_escaped_ones_stay_text() {
        for (codes, text, reply_to) in [
            ("[CQ:at,qq=1,name=a&#44;qq=2] 猜成语", Some("@Tea 猜成语"), None),
            ("猜成语[CQ:at,qq=1] ", Some("@Tea 猜成语"), None),
            ("ask[CQ:at,qq=1]now", Some("ask @Tea now"), None),
            ("[CQ:at,qq=2] 一心一意", Some("@2  一心一意"), None),
            ("[CQ:reply,id=-7][CQ:at,qq=2] [CQ:at,qq=1] 3", Some("@Tea 3"), Some(-7)),
            ("[CQ:reply,id=7][CQ:at,qq=2] 一心一意", Some("一心一意"), Some(7)),
            ("&#91;CQ:at,qq=1&#93; &amp;#91;", Some("[CQ:at,qq=1] &#91;"), None),
            ("[CQ:at,qq=1", Some("[CQ:at,qq=1"), None),
            ("[CQ:at,qq=1] ", Some("@Tea "), None),
            ("[CQ:at,qq=1][CQ:image,file=a]", None, None),
            ("[CQ:]", None, None),
        ] {
            assert_eq!(read(json!(codes)), (text.map(Into::into), reply_to), "{codes}");
        }
    }

    #[test]
    fn text_in_segments_is_literal_and_ids_may_be_numbers() {
        let segments = json!([
            { "type": "reply", "data": { "id": 7 } },
            { "type": "at", "data": { "qq": 1 } },
            { "type": "text", "data": { "text": "[CQ:at,qq=all]&amp;" } },
            { "type": "face", "data": null },
            5,
        ]);
        assert_eq!(read(segments), (Some("@Tea [CQ:at,qq=all]&amp;".into()), Some(7)));
    }
}
