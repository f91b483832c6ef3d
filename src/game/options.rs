//! Options that each chat sets for itself, through `/settings`.

/// One option of a game, with the values that it can take.
///
/// The game's translations name it as `option-NAME` and each value as `option-NAME-VALUE`; the values
/// `on` and `off` need none. Names and values are stored, so they must never change.
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) name: &'static str,
    pub(crate) values: Vec<&'static str>,
    pub(crate) default: &'static str,
    pub(crate) locked: bool,
}

impl Choice {
    /// An option with up to eight values, of which the first is the default.
    pub fn new(name: &'static str, values: &[&'static str]) -> Self {
        Self { name, values: values.to_vec(), default: values.first().copied().unwrap_or(""), locked: false }
    }

    /// An option that is `on` or `off`.
    pub fn switch(name: &'static str, default: bool) -> Self {
        Self::new(name, &["on", "off"]).default(if default { "on" } else { "off" })
    }

    /// The value in chats that have chosen none, if it is one of the option's.
    #[must_use]
    pub fn default(mut self, value: &str) -> Self {
        self.default = self.find(value).unwrap_or(self.default);
        self
    }

    /// Holds every chat to the default.
    #[must_use]
    pub fn locked(mut self, locked: bool) -> Self {
        self.locked = locked;
        self
    }

    pub(crate) fn find(&self, value: &str) -> Option<&'static str> {
        self.values.iter().copied().find(|known| known.eq_ignore_ascii_case(value))
    }
}

/// The value of each of a game's options in one chat.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options(pub Vec<(&'static str, &'static str)>);

impl Options {
    pub fn get(&self, name: &str) -> &'static str {
        self.0.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
    }
}
