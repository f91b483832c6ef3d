//! The one declaration that yields a command's parser, help, slash command and menu entry.

use std::time::Duration;

use super::argument::Argument;
use super::directory::Directory;
use super::listing::Suggestion;
use super::role::Role;
use crate::base::Catalog;

/// A command's declaration.
///
/// Its words come from the translations of whoever declares it:
///
/// | Key | Holds |
/// |---|---|
/// | `cmd-NAME` | What the command does, in at most 100 characters |
/// | `cmd-NAME-name` | Optional: its name in this language, on platforms that translate names |
/// | `cmd-NAME-PARAMETER` | What its text argument or a flag means |
/// | `cmd-NAME-PARAMETER-name` | Optional: the name of that argument or flag in this language |
/// | `cmd-NAME-PARAMETER-VALUE` | Optional: the label of a [choice](Self::choices), with `-` for any space |
#[derive(Clone, Debug)]
pub struct Spec {
    pub(crate) name: &'static str,
    pub(crate) aliases: Vec<&'static str>,
    pub(crate) bare: Vec<&'static str>,
    pub(crate) text: Option<(&'static str, bool)>,
    pub(crate) values: Values,
    pub(crate) arguments: Vec<Argument>,
    pub(crate) cooldown: Option<Duration>,
    pub(crate) hidden: bool,
    pub(crate) flags: Vec<Flag>,
    pub(crate) role: Role,
    pub(crate) subcommands: Vec<Spec>,
    pub(crate) public: bool,
    /// Whether it takes words that no menu lists, because its own buttons supply them.
    pub(crate) menu: bool,
    pub(crate) open_to_ignored: bool,
    pub(crate) gives_way: bool,
}

/// What a form offers for the text argument.
#[derive(Clone, Debug)]
pub(crate) enum Values {
    Choices(Vec<&'static str>),
    Suggestions(Vec<&'static str>),
    /// Suggestions that depend on the games and commands that are loaded.
    Listed(fn(&Directory, &Catalog) -> Vec<Suggestion>),
}

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    pub name: &'static str,
    pub aliases: Vec<&'static str>,
}

impl Spec {
    /// The command `/name`. A name is 1 to 32 of `a-z`, `0-9` and `_`.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            aliases: Vec::new(),
            bare: Vec::new(),
            text: None,
            values: Values::Suggestions(Vec::new()),
            arguments: Vec::new(),
            cooldown: None,
            hidden: false,
            flags: Vec::new(),
            role: Role::Player,
            subcommands: Vec::new(),
            public: false,
            menu: false,
            open_to_ignored: false,
            gives_way: false,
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

    /// The only values of its text argument, which platforms with forms show as a list. Typed, the argument can
    /// still be anything.
    #[must_use]
    pub fn choices(mut self, values: &[&'static str]) -> Self {
        self.values = Values::Choices(values.to_vec());
        self
    }

    /// Some values of its text argument, which platforms offer while a player types it.
    #[must_use]
    pub fn suggestions(mut self, values: &[&'static str]) -> Self {
        self.values = Values::Suggestions(values.to_vec());
        self
    }

    pub(crate) fn suggesting(mut self, list: fn(&Directory, &Catalog) -> Vec<Suggestion>) -> Self {
        self.values = Values::Listed(list);
        self
    }

    /// Takes a switch, typed as its name or an alias, with or without dashes.
    #[must_use]
    pub fn flag(mut self, name: &'static str, aliases: &[&'static str]) -> Self {
        self.flags.push(Flag { name, aliases: aliases.to_vec() });
        self
    }

    /// Takes a typed argument, after any earlier ones and in place of [`text`](Self::text). For plug-ins only.
    #[must_use]
    pub fn argument(mut self, argument: Argument) -> Self {
        self.arguments.push(argument);
        self
    }

    /// Has a player wait this long after each use that was not refused. For plug-ins only.
    #[must_use]
    pub fn cooldown(mut self, wait: Duration) -> Self {
        self.cooldown = Some(wait);
        self
    }

    /// Leaves it out of menus and help, as suits a command that only buttons give. It can still be typed.
    #[must_use]
    pub fn hidden(mut self) -> Self {
        self.hidden = true;
        self
    }

    /// Whether words may follow its name.
    pub(crate) fn takes_words(&self) -> bool {
        self.text.is_some() || self.menu || !self.arguments.is_empty()
    }

    /// The subcommand that a call names, or else this command.
    pub(crate) fn called(&self, call: &Call) -> &Self {
        self.subcommands.iter().find(|sub| Some(sub.name) == call.subcommand()).unwrap_or(self)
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

    /// Has it give up its name or an alias to any other command that has that word, where a clash would stop the
    /// bot from starting. Without its name, it is left out. Use this for a command that a later version of your
    /// crate adds, so that no bot that uses the crate breaks.
    #[must_use]
    pub fn gives_way(mut self) -> Self {
        self.gives_way = true;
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
    /// What a form gave for each argument, by its name.
    pub(crate) values: Vec<(String, String)>,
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

    /// Gives one argument its value, for a form with a field for each. Without any, the text is read as if typed.
    #[must_use]
    pub fn with_value(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.values.push((name.into(), value.into()));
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
