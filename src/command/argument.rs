//! The typed arguments of a plug-in's command.

use std::ops::RangeInclusive;

/// One argument of a [plug-in](crate::plugin)'s command. It is required unless it is made
/// [optional](Self::optional), and the plug-in is called only if every argument is valid.
#[derive(Clone, Debug)]
pub struct Argument {
    pub(crate) name: &'static str,
    pub(crate) kind: ArgumentKind,
    pub(crate) choices: Vec<&'static str>,
    pub(crate) required: bool,
}

/// What an argument holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArgumentKind {
    /// Any text, or one of some choices.
    Text,
    /// A whole number in this range.
    Number(RangeInclusive<i64>),
    /// A time of day.
    Time,
    /// A player. A form submits the platform's id for their account.
    Player,
}

impl Argument {
    fn new(name: &'static str, kind: ArgumentKind) -> Self {
        Self { name, kind, choices: Vec::new(), required: true }
    }

    /// Text. As the last argument it takes the rest of the line. Otherwise it takes one word, or several in quotes.
    pub fn text(name: &'static str) -> Self {
        Self::new(name, ArgumentKind::Text)
    }

    /// One of up to 25 values, which can also be typed as any of their translations.
    pub fn choice(name: &'static str, values: &[&'static str]) -> Self {
        Self { choices: values.to_vec(), ..Self::text(name) }
    }

    /// A whole number in a range.
    pub fn number(name: &'static str, range: RangeInclusive<i64>) -> Self {
        Self::new(name, ArgumentKind::Number(range))
    }

    /// A [time of day](crate::TimeOfDay).
    pub fn time(name: &'static str) -> Self {
        Self::new(name, ArgumentKind::Time)
    }

    /// Someone who has played or used a plug-in in this chat, by a mention, their name or their id.
    pub fn player(name: &'static str) -> Self {
        Self::new(name, ArgumentKind::Player)
    }

    /// Lets it be left out. A typed word that does not fit it goes to the next argument, unless it is a number
    /// out of range.
    #[must_use]
    pub fn optional(mut self) -> Self {
        self.required = false;
        self
    }
}
