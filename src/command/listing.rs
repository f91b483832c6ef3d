//! Commands as menus, forms and help show them, in every language.

use super::argument::ArgumentKind;
use super::role::Role;
use crate::base::Catalog;
use crate::{Lang, Phrase};

/// A command as menus show it, in every language.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The declared name.
    pub name: &'static str,
    /// The name in each language; the declared one where there is no other.
    pub names: Translated,
    /// The other words that it can be typed as.
    pub aliases: Vec<&'static str>,
    /// What it does.
    pub about: Translated,
    /// Its arguments, and then its flags. Only a plug-in's command has more than one argument.
    pub parameters: Vec<Parameter>,
    /// Its subcommands. A command that has some has no parameters of its own.
    pub subcommands: Vec<Listing>,
    /// Who may run it.
    pub role: Role,
}

impl Listing {
    /// Its name, its aliases and its translated names.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        [self.name].into_iter().chain(self.aliases.iter().copied()).chain(self.names.all())
    }
}

/// An argument or a flag of a [`Listing`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The declared name.
    pub name: &'static str,
    /// The name in each language; the declared one where there is no other.
    pub names: Translated,
    /// The other words that a flag can be typed as.
    pub aliases: Vec<&'static str>,
    /// What it means.
    pub about: Translated,
    /// Whether it is a switch rather than text.
    pub is_flag: bool,
    /// What it holds, unless it is a switch.
    pub kind: ArgumentKind,
    /// Whether a form should insist on it.
    pub required: bool,
    /// Values to offer for it.
    pub suggestions: Vec<Suggestion>,
    /// Whether those are its only values, so that a form can show them as a list.
    pub is_closed: bool,
}

impl Parameter {
    /// How help writes an argument: in capitals, and in brackets if it can be left out.
    pub(crate) fn placeholder(&self, lang: Lang) -> String {
        let name = self.names.get(lang).to_uppercase();
        if self.required { name } else { format!("[{name}]") }
    }

    /// The suggestions that have each word of `typed` in one of their names, in any language or case.
    pub fn complete(&self, typed: &str) -> Vec<&Suggestion> {
        let words: Vec<_> = typed.split_whitespace().map(squeeze).collect();
        let has = |it: &Suggestion, word: &str| it.names().any(|name| squeeze(name).contains(word));
        self.suggestions.iter().filter(|it| words.iter().all(|word| has(it, word))).collect()
    }
}

/// A value that is offered for a text argument.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The text to submit.
    pub value: String,
    /// What to show for it.
    pub label: Translated,
    /// Other words that should find it.
    pub aliases: Vec<String>,
}

impl Suggestion {
    pub(crate) fn new(value: impl Into<String>, label: Translated) -> Self {
        Self { value: value.into(), label, aliases: Vec::new() }
    }

    pub(crate) fn or<'a>(mut self, aliases: impl IntoIterator<Item = &'a str>) -> Self {
        self.aliases.extend(aliases.into_iter().map(str::to_owned));
        self
    }

    /// This one followed by another, as one value.
    pub(crate) fn then(&self, next: &Self) -> Self {
        let label = Translated::new(|lang| format!("{} · {}", self.label.get(lang), next.label.get(lang)));
        let aliases = self.aliases.iter().chain(&next.aliases).cloned().collect();
        Self { value: format!("{} {}", self.value, next.value), label, aliases }
    }

    /// Its value, its labels and its aliases.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        [&self.value].into_iter().chain(&self.aliases).map(String::as_str).chain(self.label.all())
    }
}

/// Only the letters and digits of a name, in lower case, so that `Strict mode` and `strict_mode` are equal.
pub(crate) fn squeeze(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What the bot's profile says of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// One line.
    pub short: Translated,
    /// A few lines, which list its games.
    pub long: Translated,
}

/// The same words in every language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translated(Vec<(Lang, String)>);

impl Translated {
    pub(crate) fn new(say: impl Fn(Lang) -> String) -> Self {
        Self(Lang::ALL.iter().map(|&lang| (lang, say(lang))).collect())
    }

    /// The translations of `key`, or `fallback` if there are none.
    pub(crate) fn of(catalog: &Catalog, key: impl Into<String>, fallback: &str) -> Self {
        let phrase = Phrase::new(key.into());
        Self::new(|lang| catalog.find(lang, &phrase).unwrap_or_else(|| fallback.to_owned()))
    }

    /// As [`of`](Self::of), for a name that needs no translation. One in Chinese alone is not used in English.
    pub(crate) fn name(catalog: &Catalog, key: String, declared: &str) -> Self {
        let all = Self::of(catalog, &key, declared);
        Self::new(|lang| {
            if lang != Lang::En || catalog.has_for(lang, &key) { all.get(lang) } else { declared }.to_owned()
        })
    }

    /// The words in `lang`.
    pub fn get(&self, lang: Lang) -> &str {
        self.0.iter().find(|(has, _)| *has == lang).map_or("", |(_, words)| words)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, words)| words.as_str())
    }
}
