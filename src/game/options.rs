//! Options that each chat sets for itself, through `/settings`.

use crate::Error;

/// The other words that `on` and `off` can be typed as.
const SWITCH_WORDS: [(&str, &[&str]); 2] = [
    ("on", &["true", "yes", "enable", "enabled", "开", "開", "开启", "開啟", "打开", "打開", "是"]),
    ("off", &["false", "no", "disable", "disabled", "关", "關", "关闭", "關閉", "否"]),
];

/// One option of a game, with the values that it can take.
///
/// The game's translations name it as `option-NAME` and each value as `option-NAME-VALUE`; the values
/// `on` and `off` need none. Names and values are stored, so they must never change. Admins can type
/// either by its name or by any of its translations.
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) name: &'static str,
    pub(crate) values: Vec<&'static str>,
    pub(crate) default: &'static str,
    pub(crate) locked: bool,
    pub(crate) aliases: Vec<&'static str>,
    /// Each value with another word for it.
    value_aliases: Vec<(&'static str, &'static str)>,
}

impl Choice {
    /// An option with up to eight values, of which the first is the default.
    pub fn new(name: &'static str, values: &[&'static str]) -> Self {
        let (default, aliases, value_aliases) =
            (values.first().copied().unwrap_or(""), Vec::new(), Vec::new());
        Self { name, values: values.to_vec(), default, locked: false, aliases, value_aliases }
    }

    /// An option whose default comes from the config.
    ///
    /// # Errors
    /// If `default` is none of the values, with a message for the operator.
    pub fn configured(name: &'static str, values: &[&'static str], default: &str) -> Result<Self, Error> {
        let choice = Self::new(name, values);
        let unknown = || Error::new(format!("{name} = {default:?} is not one of {}", values.join(", ")));
        Ok(Self { default: choice.find(default.trim()).ok_or_else(unknown)?, ..choice })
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

    /// Other names that it can be typed as, such as its key in the config.
    #[must_use]
    pub fn aliases(mut self, aliases: &[&'static str]) -> Self {
        self.aliases.extend(aliases);
        self
    }

    /// Other words that a value can be typed as. `on` also stands for `true` and `yes`, and `off` likewise.
    #[must_use]
    pub fn value_aliases(mut self, value: &'static str, aliases: &[&'static str]) -> Self {
        self.value_aliases.extend(aliases.iter().map(|&alias| (value, alias)));
        self
    }

    pub(crate) fn aliases_of(&self, value: &str) -> Vec<&'static str> {
        let mut words: Vec<_> = self.value_aliases.iter().filter(|it| it.0 == value).map(|it| it.1).collect();
        for (word, others) in SWITCH_WORDS {
            if word == value || words.contains(&word) {
                words.extend(others);
            }
        }
        words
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
