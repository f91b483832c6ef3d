//! A message as terminal text.

use teahouse::{
    Lang,
    adapter::{Key, KeyAction, Message},
    view::Style,
};

pub(crate) fn advice(lang: Option<Lang>) -> &'static str {
    match lang {
        Some(Lang::ZhCn) => "输入指令，或输入按钮的编号。按 Ctrl-D 退出，游戏会保留。\n",
        Some(Lang::ZhTw) => "輸入指令，或輸入按鈕的編號。按 Ctrl-D 離開，遊戲會保留。\n",
        _ => "Type a command, or a button's number. Ctrl-D leaves, and your games are kept.\n",
    }
}

pub(crate) fn message(message: &Message, colour: bool) -> String {
    let paint = |text: &str, code: &str| {
        // Control characters in a player's text must not reach the terminal.
        let text = text.replace(|c: char| c.is_control() && c != '\n', "");
        if colour && !code.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text }
    };
    let mut out = String::new();
    for span in message.text.spans() {
        out += &match &span.style {
            Style::Bold => paint(&span.text, "1"),
            Style::Code => paint(&span.text, "36"),
            Style::Link(url) => paint(&format!("{} <{url}>", span.text), "4"),
            Style::Tint(color) => {
                let [red, green, blue] = color.rgb();
                paint(&span.text, &format!("38;2;{red};{green};{blue}"))
            }
            _ => paint(&span.text, ""),
        };
    }
    let mut numbers = 1..;
    for row in &message.rows {
        let button = |(key, number): (&Key, usize)| {
            let link =
                if let KeyAction::Link(url) = &key.action { format!(" <{url}>") } else { String::new() };
            paint(&format!("[{number}]"), "1;33") + &paint(&format!(" {}{link}", key.label), "")
        };
        out = out + "\n" + &row.iter().zip(&mut numbers).map(button).collect::<Vec<_>>().join("  ");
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
        assert_eq!(message(&shown, true), "\x1b[38;2;255;0;1ma\x1b[0m[2J\nb\n\n");
        assert_eq!(message(&shown, false), "a[2J\nb\n\n");
    }
}
