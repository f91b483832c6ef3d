//! Rich text without markup. Only adapters turn it into any, so a player's words stay words.

use std::fmt;

use super::color::Color;

/// A run of styled pieces. It prints as its bare characters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(Vec<Span>);

/// A piece of [`Text`] in one style.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// The characters, unescaped.
    pub text: String,
    /// How to show them.
    pub style: Style,
}

/// How a [`Span`] looks. An adapter shows a style that it lacks as plain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Style {
    /// No styling.
    Plain,
    /// Bold.
    Bold,
    /// Fixed width, and easy to copy.
    Code,
    /// A link to this address.
    Link(String),
    /// Coloured, where text can be: in a terminal.
    Tint(Color),
    /// One of the bot's commands, as `/name`, which can be tapped where the platform allows.
    Command,
    /// A player's name, which is to ping them. Only the framework can make one.
    Mention(Account),
}

/// The account that a [`Style::Mention`] pings.
#[derive(Clone, Debug, PartialEq)]
pub struct Account(pub(crate) String);

impl Account {
    /// For an adapter's tests, which need a mention to write.
    #[cfg(feature = "testing")]
    pub fn for_test(id: impl Into<String>) -> Self {
        Self(id.into())
    }

    /// The platform's id for it.
    pub fn id(&self) -> &str {
        &self.0
    }
}

impl Text {
    /// No text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends `text` in `style`.
    #[must_use]
    pub fn styled(mut self, text: impl Into<String>, style: Style) -> Self {
        let text = text.into();
        match self.0.last_mut() {
            Some(last) if last.style == style => last.text.push_str(&text),
            _ if text.is_empty() => {}
            _ => self.0.push(Span { text, style }),
        }
        self
    }

    /// Appends plain text.
    #[must_use]
    pub fn plain(self, text: impl Into<String>) -> Self {
        self.styled(text, Style::Plain)
    }

    /// Appends bold text.
    #[must_use]
    pub fn bold(self, text: impl Into<String>) -> Self {
        self.styled(text, Style::Bold)
    }

    /// Appends fixed-width text.
    #[must_use]
    pub fn code(self, text: impl Into<String>) -> Self {
        self.styled(text, Style::Code)
    }

    /// Appends `other` on a line of its own. Nothing is added if it is empty.
    #[must_use]
    pub fn line(self, other: impl Into<Text>) -> Self {
        let other = other.into();
        let start = if self.is_empty() || other.is_empty() { self } else { self.plain("\n") };
        other.0.into_iter().fold(start, |text, span| text.styled(span.text, span.style))
    }

    /// The pieces, in order.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    /// Whether there are no characters.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn units(&self) -> usize {
        self.0.iter().map(|span| span.text.encode_utf16().count()).sum()
    }

    /// At most `limit` UTF-16 units, the strictest way that platforms count, ending in `…` if cut.
    #[must_use]
    pub fn truncated(self, limit: usize) -> Self {
        if self.units() <= limit {
            return self;
        }
        let mut used = 1;
        let mut kept = Self::new();
        for span in self.0 {
            let fits = |character: &char| {
                used += character.len_utf16();
                used <= limit
            };
            kept = kept.styled(span.text.chars().take_while(fits).collect::<String>(), span.style);
        }
        if limit == 0 { kept } else { kept.plain("…") }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::new().plain(text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::new().plain(text)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| out.write_str(&span.text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn truncation_counts_utf16_and_keeps_styles() {
        let text = Text::new().bold("ab").plain("🟩🟩").code("c");
        assert_eq!(text.clone().truncated(7), text);
        assert_eq!(text.clone().truncated(6), Text::new().bold("ab").plain("🟩…"));
        assert_eq!(text.truncated(0), Text::new());
    }
}
