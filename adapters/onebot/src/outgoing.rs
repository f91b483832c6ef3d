//! Writing a message as an action. It is always an array of segments, in which text is never read as CQ codes.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use teahouse::{
    adapter::{Chat, Message},
    view::Style,
};

/// The action that posts a message, and its parameters. `number` is the chat's group or person.
///
/// A private message never names a group. With one, NapCat would open a temporary chat with a stranger, or post the
/// message in that group if it does not know the person. It finds an existing temporary chat by itself.
pub fn action(chat: &Chat, number: i64, message: &Message) -> (&'static str, Value) {
    let (action, key) =
        if chat.private { ("send_private_msg", "user_id") } else { ("send_group_msg", "group_id") };
    (action, Value::from_iter([(key, number.into()), ("message", Value::Array(segments(chat, message)))]))
}

fn segments(chat: &Chat, message: &Message) -> Vec<Value> {
    let (mut segments, mut text) = (Vec::new(), String::new());
    if let Some(id) = message.reply_to.as_ref().filter(|id| id.as_str().parse::<i64>().is_ok()) {
        segments.push(segment("reply", "id", id.as_str()));
    }
    if let Some(picture) = &message.picture {
        segments.push(segment(
            "image",
            "file",
            &format!("base64://{}", BASE64_STANDARD.encode(&picture.png)),
        ));
    }
    for span in message.text.spans() {
        match &span.style {
            // `all`, and in some clients 0, would ping the whole group.
            Style::Mention(account) if !chat.private && account.id().parse().is_ok_and(|id: i64| id > 0) => {
                segments.extend(take_text(&mut text));
                segments.push(segment("at", "qq", account.id()));
            }
            Style::Link(url) if *url != span.text => text.extend([&span.text, " ", url, " "]),
            _ => text.push_str(&span.text),
        }
    }
    segments.extend(take_text(&mut text));
    segments
}

fn take_text(text: &mut String) -> Option<Value> {
    (!text.is_empty()).then(|| segment("text", "text", &std::mem::take(text)))
}

fn segment(kind: &str, field: &str, value: &str) -> Value {
    json!({ "type": kind, "data": { field: value } })
}

#[cfg(test)]
mod tests {
    use teahouse::view::{Account, Text};

    use super::*;

    #[test]
    fn only_a_players_mention_in_a_group_pings() {
        let mention = |id| Style::Mention(Account::for_test(id));
        let mut message = Message::default();
        message.text = (Text::new().bold("[CQ:at,qq=all]").styled("Ann", mention("7")))
            .styled("Bob", mention("all"))
            .styled("Cai", mention("0"))
            .styled("Rules", Style::Link("https://example.org".into()));
        let text = |text| segment("text", "text", text);
        assert_eq!(
            segments(&Chat::group(1), &message),
            [text("[CQ:at,qq=all]"), segment("at", "qq", "7"), text("BobCaiRules https://example.org ")]
        );
        assert_eq!(
            segments(&Chat::private(7), &message),
            [text("[CQ:at,qq=all]AnnBobCaiRules https://example.org ")]
        );
    }
}
