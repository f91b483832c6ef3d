//! Reading what people type, without touching the store.

use std::sync::Arc;

use crate::{
    Refusal,
    adapter::Input,
    command::{Call, Spec},
    delivery::{Press, Pressed},
    game::{Heard, Manner},
    i18n::fold,
    registry::{Entry, Registry},
};

/// The most characters in an argument, or in chat that could be a move.
const MAX_INPUT: usize = 500;

/// What an event asks for.
#[derive(Clone)]
pub(super) enum Intent {
    Run(Run),
    Chat(Heard),
    /// A button of a board, and what was written in its form.
    Button(Press, Option<String>),
    Refuse(Refusal),
}

/// A command.
#[derive(Clone)]
pub(super) struct Run {
    pub entries: Vec<Arc<Entry>>,
    pub call: Call,
    /// It had no prefix, and so is mere chat unless its game is running.
    pub bare: bool,
    /// It came from a menu's button, and its answer replaces that menu.
    pub in_place: bool,
}

pub(super) struct Parser<'a> {
    pub registry: &'a Registry,
    /// The name that mentions the bot.
    pub bot: &'a str,
    pub private: bool,
}

impl Parser<'_> {
    /// `None` if the event is not for this bot.
    pub fn intent(&self, input: &Input) -> Option<Intent> {
        let (data, answer) = match input {
            Input::Text(text) => return self.text(&fold(text)),
            Input::Command(call) => {
                let (entries, text) = (self.registry.named(&call.name), fold(&call.text));
                // A form's text field takes flags as well as a typed line does.
                let call = match entries.first().filter(|entry| !entry.spec.flags.is_empty()) {
                    Some(entry) => with_arguments(call.clone(), &entry.spec, &text),
                    None => Call { text, ..call.clone() },
                };
                return Some(run(entries, call));
            }
            Input::Press(data) => (data, None),
            Input::Answer { data, text } => (data, Some(fold(text))),
        };
        let bad_button = Intent::Refuse(Refusal::new("bad-button"));
        Some(match data.parse() {
            _ if answer.as_deref().is_some_and(is_too_long) => Intent::Refuse(Refusal::new("too-long")),
            Ok(Press { action: Pressed::Command(line), .. }) => {
                self.command(&line, true).unwrap_or(bad_button)
            }
            Ok(Press { action: Pressed::Menu(line), .. }) => match self.command(&line, true) {
                Some(Intent::Run(run)) => Intent::Run(Run { in_place: true, ..run }),
                _ => bad_button,
            },
            Ok(press) => Intent::Button(press, answer),
            Err(()) => bad_button,
        })
    }

    fn text(&self, text: &str) -> Option<Intent> {
        let mentioned = self.after_mention(text);
        let line = mentioned.unwrap_or(text);
        let prefixes = &self.registry.config.prefixes;
        // Platforms' menus send a slash, whatever the prefixes are.
        let marks =
            prefixes.iter().map(|prefix| fold(prefix)).chain(["/".to_owned()]).filter(|it| !it.is_empty());
        if let Some(rest) = marks.filter_map(|mark| line.strip_prefix(&mark)).min_by_key(|rest| rest.len()) {
            return self.command(rest, true);
        }
        if line.is_empty() {
            return mentioned.and_then(|_| self.command("help", true));
        }
        let mut entries = self.registry.named(line);
        entries.retain(|entry| entry.spec.bare.contains(&line));
        if let Some(entry) = entries.first() {
            let call = Call::new(entry.spec.name, "");
            return Some(Intent::Run(Run {
                entries,
                call,
                bare: mentioned.is_none() && !self.private,
                in_place: false,
            }));
        }
        if (mentioned.is_some() || prefixes.iter().any(String::is_empty))
            && let Some(intent @ Intent::Run(_)) = self.command(line, false)
        {
            return Some(intent);
        }
        let manner = if self.private || mentioned.is_some() { Manner::Direct } else { Manner::Aside };
        (!is_too_long(line)).then(|| Intent::Chat(Heard { text: line.to_owned(), manner }))
    }

    fn after_mention<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (name, rest) = text.strip_prefix('@')?.split_at_checked(fold(self.bot).len())?;
        let is_ours = name.eq_ignore_ascii_case(&fold(self.bot)) && !rest.starts_with(is_word);
        (is_ours && !name.is_empty()).then(|| rest.trim_start_matches([' ', ',', ':']))
    }

    /// Reads a line that has lost its prefix. Only if it had one is an unknown word worth a hint.
    fn command(&self, line: &str, prefixed: bool) -> Option<Intent> {
        let word = longest(line, self.registry.entries.iter().flat_map(|entry| entry.spec.words()));
        let rest = word.map_or_else(|| line.trim_start_matches(is_word), |word| &line[word.len()..]);
        let mut rest = if rest.starts_with('@') { self.after_mention(rest)? } else { rest }.trim();
        let Some(word) = word else {
            return (prefixed && self.private).then(|| run(Vec::new(), Call::default()));
        };
        let entries = self.registry.named(word);
        let mut spec = &entries.iter().max_by_key(|entry| entry.spec.text.is_some())?.spec;
        let mut call = Call::new(spec.name, "");
        if let Some(first) = spec.subcommands.first() {
            let word = longest(rest, spec.subcommands.iter().flat_map(Spec::words));
            spec =
                spec.subcommands.iter().find(|sub| sub.words().any(|it| Some(it) == word)).unwrap_or(first);
            (call, rest) = (call.with_subcommand(spec.name), &rest[word.map_or(0, str::len)..]);
        }
        let call = with_arguments(call, spec, rest);
        if let (None, false, Some(extra)) = (spec.text, spec.menu, call.text.split_whitespace().next()) {
            let extra: String = extra.chars().take(20).collect();
            return Some(Intent::Refuse(
                Refusal::new("unexpected").with("command", call.name).with("word", extra),
            ));
        }
        Some(run(entries, call))
    }
}

/// Sorts the words of `line` into the call's flags and its text.
fn with_arguments(mut call: Call, spec: &Spec, line: &str) -> Call {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        // Phones turn `--` into a dash of their own.
        let name = word.trim_start_matches(['-', '–', '—', '―', '−', '‐']).to_lowercase();
        match spec.flags.iter().find(|flag| {
            flag.name == name || flag.aliases.iter().any(|it| it.trim_start_matches('-') == name)
        }) {
            Some(flag) => call = call.with_flag(flag.name),
            None => words.push(word),
        }
    }
    Call { text: words.join(" "), ..call }
}

fn run(entries: Vec<Arc<Entry>>, call: Call) -> Intent {
    if entries.is_empty() {
        Intent::Refuse(Refusal::new("unknown-command"))
    } else if is_too_long(&call.text) {
        Intent::Refuse(Refusal::new("too-long"))
    } else {
        Intent::Run(Run { entries, call, bare: false, in_place: false })
    }
}

/// The longest of `words` that `line` starts with. A Chinese word needs no space after it.
fn longest(line: &str, words: impl Iterator<Item = &'static str>) -> Option<&'static str> {
    let starts_line = |word: &&str| {
        line.split_at_checked(word.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(word) && !(word.ends_with(is_word) && rest.starts_with(is_word))
        })
    };
    words.filter(starts_line).max_by_key(|word| word.len())
}

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn is_too_long(text: &str) -> bool {
    text.chars().nth(MAX_INPUT).is_some()
}
