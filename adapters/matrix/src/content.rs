//! Writes the content of the bot's messages.

use std::collections::BTreeSet;

use ruma::{OwnedUserId, UserId};
use serde_json::{Value, json};
use teahouse::view::{Span, Style, Text};

/// The longest text, in UTF-16 units. An event can have 65,536 bytes, and an edit holds its text four times.
/// <https://spec.matrix.org/v1.16/client-server-api/#size-limits>
pub const TEXT_LIMIT: usize = 4000;
/// Some clients show a picture as a file unless its name has such an ending.
pub const FILE_NAME: &str = "board.png";

/// A message with this text in plain form and as HTML. It pings only those whom a [`Style::Mention`] names.
pub fn text(text: &Text, kind: &str) -> Value {
    let pinged: BTreeSet<_> = text.spans().iter().filter_map(mentioned).collect();
    json!({
        "msgtype": kind,
        "body": without_room_mention(&text.to_string()),
        "format": "org.matrix.custom.html",
        "formatted_body": without_room_mention(&text.spans().iter().map(html).collect::<String>()),
        // While this field is present, servers do not look for names in the text.
        "m.mentions": if pinged.is_empty() { json!({}) } else { json!({"user_ids": pinged}) },
    })
}

/// A picture that has been uploaded to `url`, with its caption.
pub fn picture(caption: &Text, png: &[u8], url: &str) -> Value {
    // A PNG file starts with its width and height, at these offsets.
    let number = |at| png.get(at..)?.first_chunk().copied().map(u32::from_be_bytes);
    let mut content = match caption.is_empty() {
        true => json!({"msgtype": "m.image", "body": FILE_NAME, "m.mentions": {}}),
        false => text(caption, "m.image"),
    };
    content["filename"] = FILE_NAME.into();
    content["url"] = url.into();
    content["info"] = json!({"mimetype": "image/png", "size": png.len(), "w": number(16), "h": number(20)});
    content
}

/// Puts a message in a thread, or makes it a reply, or both.
pub fn relate(content: &mut Value, thread: Option<&str>, reply_to: Option<&str>) {
    content["m.relates_to"] = match (thread, reply_to) {
        (None, None) => return,
        (None, Some(id)) => json!({"m.in_reply_to": {"event_id": id}}),
        (Some(root), _) => json!({
            "rel_type": "m.thread",
            "event_id": root,
            "m.in_reply_to": {"event_id": reply_to.unwrap_or(root)},
            "is_falling_back": reply_to.is_none(),
        }),
    };
}

/// An edit that gives the message `id` this content. It pings nobody.
pub fn replacement(id: &str, content: Value) -> Value {
    let mut edit = content.clone();
    edit["m.mentions"] = json!({});
    edit["m.new_content"] = content;
    edit["m.relates_to"] = json!({"rel_type": "m.replace", "event_id": id});
    edit
}

fn mentioned(span: &Span) -> Option<OwnedUserId> {
    if let Style::Mention(account) = &span.style { UserId::parse(account.id()).ok() } else { None }
}

fn html(span: &Span) -> String {
    let text = escape(&span.text).replace('\n', "<br>");
    let link = |address: &str| format!(r#"<a href="{}">{text}</a>"#, escape(address).replace('"', "&quot;"));
    match (&span.style, mentioned(span)) {
        (_, Some(user)) => link(&user.matrix_to_uri().to_string().replace("@room", "%40room")),
        (Style::Link(address), _) => link(&address.replace("@room", "%40room")),
        (Style::Bold, _) => format!("<b>{text}</b>"),
        (Style::Code, _) if span.text.contains('\n') => {
            format!("<pre><code>{}</code></pre>", escape(&span.text))
        }
        (Style::Code | Style::Command, _) => format!("<code>{text}</code>"),
        _ => text,
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Clients highlight `@room` whatever `m.mentions` says, and older servers ping for it. A word joiner prevents both.
fn without_room_mention(text: &str) -> String {
    let mut parts = text.split('@');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let is_room = part.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("room"));
        // A user's id, such as `@roomba:example.org`, must stay as it is.
        let goes_on =
            part.get(4..).is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_alphanumeric()));
        text + if is_room && !goes_on { "@\u{2060}" } else { "@" } + part
    })
}

#[cfg(test)]
mod tests {
    use teahouse::view::Account;

    use super::*;

    #[test]
    fn a_players_words_are_neither_markup_nor_a_mention() {
        let content = text(&Text::new().bold("<i>&").plain("\n@Room @roomba:a @ann:a"), "m.text");
        assert_eq!(content["formatted_body"], "<b>&lt;i&gt;&amp;</b><br>@\u{2060}Room @roomba:a @ann:a");
        assert_eq!(content["body"], "<i>&\n@\u{2060}Room @roomba:a @ann:a");
        assert_eq!(content["m.mentions"], json!({}));
    }

    #[test]
    fn a_link_cannot_leave_its_attribute() {
        let link = Text::new().styled("a", Style::Link(r#"https://a/@room"><b>"#.into()));
        assert_eq!(
            text(&link, "m.text")["formatted_body"],
            r#"<a href="https://a/%40room&quot;&gt;&lt;b&gt;">a</a>"#
        );
    }

    #[test]
    fn a_mention_pings_when_it_is_sent_but_not_when_it_is_edited() {
        let content =
            text(&Text::new().styled("<Ann>", Style::Mention(Account::for_test("@ann:a"))), "m.text");
        assert_eq!(content["formatted_body"], r#"<a href="https://matrix.to/#/@ann:a">&lt;Ann&gt;</a>"#);
        assert_eq!(content["m.mentions"], json!({"user_ids": ["@ann:a"]}));
        let edit = replacement("$1", content.clone());
        assert_eq!((&edit["m.mentions"], &edit["m.new_content"]), (&json!({}), &content));
    }

    #[test]
    fn the_longest_edit_fits_in_an_event() {
        for character in ["&", "\n", "\"", "成"] {
            let edit = replacement("$1", text(&character.repeat(TEXT_LIMIT).into(), "m.text"));
            assert!(edit.to_string().len() < 60_000, "{character}");
        }
    }
}
