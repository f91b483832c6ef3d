//! Text as Discord's Markdown, in which nothing that a player wrote is markup.

use std::collections::{BTreeSet, HashMap};

use serenity::all::{CommandId, UserId};
use teahouse::view::{Style, Text};

/// The longest message, markup included: <https://discord.com/developers/docs/resources/message>.
pub(crate) const MAX_CONTENT: usize = 2000;

/// The id of each command that can be run, by how it is typed: `/help`, or `/idiom add`.
pub(crate) type CommandIds = HashMap<String, CommandId>;

/// As much of `text` as fits in a message. It is cut before it is marked up, so no markup is split.
pub(crate) fn render(text: &Text, commands: &CommandIds) -> String {
    let fits = |markdown: &str| markdown.encode_utf16().count() <= MAX_CONTENT;
    // Clickable commands take room, so they are given up before any words are.
    let none = CommandIds::new();
    if let Some(whole) = [commands, &none].into_iter().map(|it| mark_up(text, it)).find(|it| fits(it)) {
        return whole;
    }
    let (mut best, mut low, mut high) = (String::new(), 0, MAX_CONTENT);
    while low < high {
        let limit = (low + high).div_ceil(2);
        let cut = mark_up(&text.clone().truncated(limit), &none);
        if fits(&cut) {
            (best, low) = (cut, limit);
        } else {
            high = limit - 1;
        }
    }
    best
}

/// The users whom `text` mentions, less any who were cut from its `markdown`.
pub(crate) fn mentioned(text: &Text, markdown: &str) -> BTreeSet<UserId> {
    let users = text.spans().iter().filter_map(|span| user(&span.style));
    users.filter(|user| markdown.contains(&format!("<@{user}>"))).collect()
}

fn user(style: &Style) -> Option<UserId> {
    if let Style::Mention(account) = style { account.id().parse().ok() } else { None }
}

fn mark_up(text: &Text, commands: &CommandIds) -> String {
    let mut out = String::new();
    for span in text.spans() {
        let text = span.text.as_str();
        match &span.style {
            style if let Some(user) = user(style) => out.push_str(&format!("<@{user}>")),
            _ if text.trim().is_empty() => out.push_str(text),
            Style::Bold => {
                out.push_str("**");
                escape(text, &mut out);
                out.push_str("**");
            }
            Style::Command if let Some(id) = commands.get(text) => out.push_str(&format!("<{text}:{id}>")),
            // Nothing can be escaped inside code, so text with a backtick goes plain.
            Style::Code if text.contains('`') => escape(text, &mut out),
            Style::Code if text.contains('\n') => out.extend(["```\n", text, "\n```"]),
            Style::Code => out.extend(["`", text, "`"]),
            // Discord does not mask a link whose label is an address.
            Style::Link(url) if is_linkable(url) && url == text => out.extend(["<", url, ">"]),
            Style::Link(url) if is_linkable(url) => {
                out.push('[');
                escape(text, &mut out);
                out.extend(["](<", url, ">)"]);
            }
            _ => escape(text, &mut out),
        }
    }
    out
}

fn is_linkable(url: &str) -> bool {
    (url.starts_with("https://") || url.starts_with("http://"))
        && !url.contains(|c: char| c.is_whitespace() || matches!(c, '<' | '>'))
}

fn escape(text: &str, out: &mut String) {
    for character in text.chars() {
        // What precedes on this line, less the indent and our own opening marks.
        let line = || {
            let line = out.rsplit('\n').next().unwrap_or_default();
            line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '['))
        };
        let special = match character {
            '\\' | '*' | '_' | '~' | '`' | '|' | '[' | ']' | '<' | '@' => true,
            '>' | '#' | '-' | '+' => line().is_empty(),
            '.' => !line().is_empty() && line().bytes().all(|byte| byte.is_ascii_digit()),
            // Keeps a bare address from becoming a link.
            '/' => out.ends_with(':'),
            _ => false,
        };
        if special {
            out.push('\\');
        }
        out.push(character);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render(text: &Text) -> String {
        super::render(text, &[("/help".into(), CommandId::new(7))].into())
    }

    #[test]
    fn published_commands_are_clickable_while_there_is_room() {
        let text =
            Text::new().styled("/help", Style::Command).plain(" /help ").styled("/a_b", Style::Command);
        assert_eq!(render(&text), r"</help:7> /help /a\_b");
        let long = Text::new().styled("/help", Style::Command).plain("a".repeat(MAX_CONTENT - 5));
        assert_eq!(render(&long), long.to_string());
    }

    #[test]
    fn plain_text_is_never_markup() {
        for (plain, markdown) in [
            ("row2(7): ♠4 * *", r"row2(7): ♠4 \* \*"),
            ("1. 举足轻重 v1. 2\n10. x", "1\\. 举足轻重 v1. 2\n10\\. x"),
            ("# a-b\n  - c > d\n> e #1", "\\# a-b\n  \\- c > d\n\\> e #1"),
            (r"<@1> @everyone ||a|| \_", r"\<\@1> \@everyone \|\|a\|\| \\\_"),
            ("[a](https://b.example)", r"\[a\](https:\//b.example)"),
        ] {
            assert_eq!(render(&plain.into()), markdown);
        }
    }

    #[test]
    fn styles_cannot_be_broken_out_of() {
        let link = |label: &str, url: &str| Text::new().styled(label, Style::Link(url.into()));
        assert_eq!(render(&Text::new().bold("# **Bob**").code("a_b")), r"**\# \*\*Bob\*\***`a_b`");
        assert_eq!(render(&Text::new().code("a`*")), r"a\`\*");
        assert_eq!(render(&Text::new().code("a\nb")), "```\na\nb\n```");
        assert_eq!(render(&link("a]", "https://b.example")), r"[a\]](<https://b.example>)");
        assert_eq!(render(&link("a", "https://b.example>) @x")), "a");
    }

    #[test]
    fn the_limit_holds_after_escaping() {
        let cut = render(&Text::new().bold("*".repeat(MAX_CONTENT)));
        assert_eq!(cut, format!("**{}**…", r"\*".repeat(997)));
        assert_eq!(render(&"🟩".repeat(1000).into()), "🟩".repeat(1000));
    }
}
