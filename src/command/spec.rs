//! The one declaration that yields a command's parser, help, slash command and menu entry.

use crate::Lang;

/// A command's declaration.
///
/// Its words come from the translations of whoever declares it:
///
/// | Key | Holds |
/// |---|---|
/// | `cmd-NAME` | What the command does, in at most 100 characters |
/// | `cmd-NAME-name` | Optional: its name in this language, on platforms that translate names |
/// | `cmd-NAME-PARAMETER` | What its text argument or a flag means |
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) name: &'static str,
    pub(crate) aliases: Vec<&'static str>,
    pub(crate) bare: Vec<&'static str>,
    pub(crate) text: Option<(&'static str, bool)>,
    pub(crate) flags: Vec<Flag>,
    pub(crate) role: Role,
    pub(crate) subcommands: Vec<Spec>,
    pub(crate) public: bool,
    /// Whether it takes words that no menu lists, because its own buttons supply them.
    pub(crate) menu: bool,
    pub(crate) open_to_ignored: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    pub name: &'static str,
    pub aliases: Vec<&'static str>,
}

/// Who may run a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// Anyone.
    #[default]
    Player,
    /// An admin of the chat, anyone in their private chat, or a bot admin.
    ChatAdmin,
    /// Someone listed under `admins` in the config.
    BotAdmin,
}

impl Spec {
    /// The command `/name`. A name is 1 to 32 of `a-z`, `0-9` and `_`.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            aliases: Vec::new(),
            bare: Vec::new(),
            text: None,
            flags: Vec::new(),
            role: Role::Player,
            subcommands: Vec::new(),
            public: false,
            menu: false,
            open_to_ignored: false,
        }
    }

    /// Other names, in any script, typed after a prefix or a mention.
    #[must_use]
    pub fn aliases(mut self, aliases: &[&'static str]) -> Self {
        self.aliases.extend(aliases);
        self
    }

    /// Aliases of a game's verb that also work alone, with no prefix, while that game runs.
    #[must_use]
    pub fn bare_words(mut self, words: &[&'static str]) -> Self {
        self.bare.extend(words);
        self.aliases(words)
    }

    /// Takes the rest of the line, if there is any, as the argument `name`.
    #[must_use]
    pub fn text(mut self, name: &'static str) -> Self {
        self.text = Some((name, false));
        self
    }

    /// As [`text`](Self::text), but platforms with forms insist on it. Typed, it can still be empty.
    #[must_use]
    pub fn required_text(mut self, name: &'static str) -> Self {
        self.text = Some((name, true));
        self
    }

    /// Takes a switch, typed as its name or an alias, with or without dashes.
    #[must_use]
    pub fn flag(mut self, name: &'static str, aliases: &[&'static str]) -> Self {
        self.flags.push(Flag { name, aliases: aliases.to_vec() });
        self
    }

    /// Adds a subcommand, translated as `cmd-NAME-SUBCOMMAND`. Typed with none, a command runs its first.
    #[must_use]
    pub fn subcommand(mut self, spec: Spec) -> Self {
        self.subcommands.push(spec);
        self
    }

    /// Shows its answer to the whole chat, in the chat's language, even where it could be private.
    #[must_use]
    pub fn public(mut self) -> Self {
        self.public = true;
        self
    }

    pub(crate) fn menu(mut self) -> Self {
        self.menu = true;
        self
    }

    pub(crate) fn words(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// Limits who may run it.
    #[must_use]
    pub fn role(mut self, role: Role) -> Self {
        self.role = role;
        self
    }
}

/// A command as someone gave it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) flags: Vec<String>,
    pub(crate) subcommand: Option<String>,
}

impl Call {
    /// A call of `name` with the text argument `text`, which may be empty.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), ..Self::default() }
    }

    /// Switches a flag on.
    #[must_use]
    pub fn with_flag(mut self, flag: impl Into<String>) -> Self {
        self.flags.push(flag.into());
        self
    }

    /// Names the subcommand.
    #[must_use]
    pub fn with_subcommand(mut self, name: impl Into<String>) -> Self {
        self.subcommand = Some(name.into());
        self
    }

    /// The subcommand's declared name, for a command that has any.
    pub fn subcommand(&self) -> Option<&str> {
        self.subcommand.as_deref()
    }

    /// The declared name, whichever alias was typed.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text argument, trimmed, with full-width letters, digits and spaces made ordinary.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the flag with this declared name is on.
    pub fn flag(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag == name)
    }
}

/// A command as menus show it, in every language.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The declared name.
    pub name: &'static str,
    /// The name in each language; the declared one where there is no other.
    pub names: Translated,
    /// What it does.
    pub about: Translated,
    /// Its text argument, if any, and then its flags.
    pub parameters: Vec<Parameter>,
    /// Its subcommands. A command that has some has no parameters of its own.
    pub subcommands: Vec<Listing>,
    /// Who may run it.
    pub role: Role,
}

/// A text argument or a flag of a [`Listing`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// The declared name.
    pub name: &'static str,
    /// What it means.
    pub about: Translated,
    /// Whether it is a switch rather than text.
    pub is_flag: bool,
    /// Whether a form should insist on it.
    pub required: bool,
}

/// The same words in every language.
#[derive(Clone, Debug, PartialEq)]
pub struct Translated(Vec<(Lang, String)>);

impl Translated {
    pub(crate) fn new(say: impl Fn(Lang) -> String) -> Self {
        Self(Lang::ALL.iter().map(|&lang| (lang, say(lang))).collect())
    }

    /// The words in `lang`.
    pub fn get(&self, lang: Lang) -> &str {
        self.0.iter().find(|(has, _)| *has == lang).map_or("", |(_, words)| words)
    }
}
