//! A message as terminal text.

use teahouse::{Lang, adapter::Message, view::Style};

/// Whether the output has colour codes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Colour {
    On,
    Off,
}

/// How to play in a terminal, which is printed once.
pub(crate) fn advice(lang: Option<Lang>) -> &'static str {
    match lang {
        Some(Lang::ZhCn) => "输入指令，或输入按钮的编号。按 Ctrl-D 退出，游戏会保留。\n",
        Some(Lang::ZhTw) => "輸入指令，或輸入按鈕的編號。按 Ctrl-D 離開，遊戲會保留。\n",
        _ => "Type a command, or a button's number. Ctrl-D leaves, and your games are kept.\n",
    }
}

/// The line above a message that only the pretend player `name` would see.
pub(crate) fn private_mark(name: &str, lang: Option<Lang>) -> String {
    let name = name.replace(char::is_control, "");
    match lang {
        Some(Lang::ZhCn) => format!("🔒（仅{name}可见）\n"),
        Some(Lang::ZhTw) => format!("🔒（僅{name}可見）\n"),
        _ => format!("🔒 (to {name} alone)\n"),
    }
}

pub(crate) fn message(message: &Message, colour: Colour) -> String {
    let paint = |text: &str, code: &str| {
        // Control characters in a player's text must not reach the terminal.
        let text = text.replace(|c: char| c.is_control() && c != '\n', "");
        if colour == Colour::On && !code.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text }
    };
    let mut out = String::new();
    for span in message.text.spans() {
        out += &match &span.style {
            Style::Bold | Style::Mention(_) => paint(&span.text, "1"),
            Style::Code | Style::Command => paint(&span.text, "36"),
            Style::Link(url) => paint(&format!("{} <{url}>", span.text), "4"),
            Style::Tint(color) => {
                let [red, green, blue] = color.rgb();
                paint(&span.text, &format!("38;2;{red};{green};{blue}"))
            }
            _ => paint(&span.text, ""),
        };
    }
    out + "\n\n"
}

#[cfg(test)]
mod tests {
    use teahouse::view::{Color, Text};

    use super::*;

    #[test]
    fn colour_is_the_only_escape_that_gets_through() {
        let mut shown = Message::default();
        shown.text = Text::new().styled("a", Style::Tint(Color::hex(0xff0001))).plain("\x1b[2J\nb");
        assert_eq!(message(&shown, Colour::On), "\x1b[38;2;255;0;1ma\x1b[0m[2J\nb\n\n");
        assert_eq!(message(&shown, Colour::Off), "a[2J\nb\n\n");
    }
}
