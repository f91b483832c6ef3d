//! The words of a player's message, without its markup or the message that it quotes.

use percent_encoding::percent_decode_str;
use ruma::OwnedUserId;
use serde_json::Value;

/// The text of a message's content. A mention in it is written as the user's id, which starts with `@`.
pub fn read(content: &Value) -> Option<String> {
    // The plain body has only a display name in the place of a mention, so the HTML is read if it has one.
    if let Some(text) = content["formatted_body"].as_str().and_then(with_mentions) {
        return Some(text.trim().into());
    }
    let body = content["body"].as_str()?;
    let is_reply = content["m.relates_to"]["m.in_reply_to"].is_object();
    let lines = body.lines().skip_while(|line| is_reply && line.starts_with('>'));
    Some(lines.collect::<Vec<_>>().join("\n").trim().into())
}

/// The text of some HTML, if it mentions anyone.
fn with_mentions(html: &str) -> Option<String> {
    let mut rest = html.rsplit_once("</mx-reply>").map_or(html, |(_, own)| own);
    let (mut text, mut has_mention) = (String::new(), false);
    while let Some((before, after)) = rest.split_once('<') {
        text += &unescape(before);
        let (tag, after) = after.split_once('>').unwrap_or((after, ""));
        rest = after;
        if let Some(user) = mentioned(tag) {
            // The space keeps the id apart from a word that follows it directly.
            rest = rest.split_once("</a>").map_or("", |(_name, after)| after);
            let space = if rest.starts_with([' ', ':', ',']) { "" } else { " " };
            text += &format!("{user}{space}");
            has_mention = true;
        } else if matches!(tag.trim_end_matches([' ', '/']), "br" | "/p") {
            text.push('\n');
        }
    }
    has_mention.then(|| text + &unescape(rest))
}

/// The user that a link's opening tag leads to.
fn mentioned(tag: &str) -> Option<OwnedUserId> {
    let address = tag.strip_prefix("a ")?.split_once("href=")?.1.split(['"', '\'']).nth(1)?;
    let address = address.split_once('?').map_or(address, |(address, _query)| address);
    // ruma's parser of these links panics on some, such as `https://matrix.to/#///a`.
    let id = match address.strip_prefix("matrix:u/") {
        Some(id) => format!("@{id}"),
        None => address.strip_prefix("https://matrix.to/#/")?.into(),
    };
    percent_decode_str(&id).decode_utf8().ok()?.parse().ok()
}

fn unescape(html: &str) -> String {
    let mut parts = html.split('&');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (character, rest) = known.unwrap_or(('&', part));
        text.push(character);
        text += rest;
    }
    text
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn from_html(html: &str) -> String {
        read(&json!({"body": "plain", "formatted_body": html})).unwrap()
    }

    #[test]
    fn a_mention_becomes_the_users_id_in_every_form_of_link() {
        for link in [
            r#""https://matrix.to/#/@tea:example.org""#,
            r#"'https://matrix.to/#/%40tea%3Aexample.org?via=a&amp;via=b' class="pill""#,
            r#""matrix:u/tea:example.org""#,
        ] {
            assert_eq!(from_html(&format!("<a href={link}><b>Tea</b></a>: help")), "@tea:example.org: help");
            assert_eq!(
                from_html(&format!("<p>猜成语 <a href={link}>Tea</a></p>")),
                "猜成语 @tea:example.org"
            );
        }
    }

    #[test]
    fn the_text_around_a_mention_is_unescaped() {
        let html = r#"<a href="https://matrix.to/#/@t:a">T</a>&lt;i&gt; &amp;amp; &#x4e00;&#39;<br/>&#xd800; a&b <x"#;
        assert_eq!(from_html(html), "@t:a <i> &amp; 一'\n&#xd800; a&b");
    }

    #[test]
    fn other_html_is_left_for_the_plain_body() {
        for link in [
            "https://example.org/@t:a",
            "https://matrix.to/#/#room:a",
            "https://matrix.to/#///a",
            "matrix:u/",
        ] {
            assert_eq!(from_html(&format!(r#"<a href="{link}">T</a>"#)), "plain");
        }
    }

    #[test]
    fn the_quotation_in_a_reply_is_dropped_with_its_mentions() {
        let reply = json!({
            "body": "> <@tea:a> 10 guesses left\n> [1] Hint\n\n1\n> more",
            "formatted_body": r#"<mx-reply><a href="https://matrix.to/#/@tea:a">Tea</a></mx-reply>1"#,
            "m.relates_to": {"m.in_reply_to": {"event_id": "$board"}},
        });
        assert_eq!(read(&reply).unwrap(), "1\n> more");
        assert_eq!(read(&json!({"body": "> !stop"})).unwrap(), "> !stop");
    }
}
