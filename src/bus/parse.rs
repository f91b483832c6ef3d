//! Reading what people type, without touching the store.

use std::sync::Arc;

use crate::Refusal;
use crate::adapter::{Abilities, Input};
use crate::base::{Press, Pressed, SessionId, fold};
use crate::command::{ArgumentKind, Call, Spec};
use crate::game::{Heard, Manner};
use crate::registry::{Entry, Registry, Target};

/// The most characters in an argument, or in chat that could be a move.
const MAX_INPUT: usize = 500;

/// What an event asks for.
#[derive(Clone)]
pub(super) enum Intent {
    Run(Run),
    Chat(Heard),
    /// A button of a board, and what was written in its form.
    Button(Press, Option<String>),
    /// A button that asks for the end of this command line, on a platform without forms.
    Prompt(Run, String),
    /// `/do`, with the number or the label of a choice.
    Choose(String),
    Greet,
    Refuse(Refusal),
}

/// A command.
#[derive(Clone)]
pub(super) struct Run {
    pub entries: Vec<Arc<Entry>>,
    pub call: Call,
    pub via: Via,
}

/// How a command was given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Via {
    /// With a prefix or a mention, from a form, or by an ordinary button.
    Command,
    /// As a word without a prefix. In a group, that is mere chat unless its game is running.
    BareWord,
    /// By a menu's button, so that its answer replaces that menu.
    Menu,
    /// By the "Play again" button of this session.
    Again(SessionId),
}

pub(super) struct Parser<'a> {
    pub registry: &'a Registry,
    /// The name that mentions the bot.
    pub bot: &'a str,
    pub private: bool,
    pub can: &'a Abilities,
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
                let has_fields =
                    entries.first().is_some_and(|entry| !entry.spec.called(&call).arguments.is_empty());
                let values = call
                    .values
                    .iter()
                    .filter(|_| has_fields)
                    .map(|(name, value)| (name.clone(), fold(value)))
                    .collect();
                return Some(run(entries, Call { values, ..call }));
            }
            Input::Added => return Some(Intent::Greet),
            Input::Press(data) => (data, None),
            Input::Answer { data, text } => (data, Some(fold(text))),
        };
        let bad_button = Intent::Refuse(Refusal::new("bad-button"));
        let by_button = |line: &str, via| match self.command(line.trim_start_matches('/')) {
            Some(Intent::Run(run)) => Intent::Run(Run { via, ..run }),
            _ => bad_button.clone(),
        };
        Some(match data.parse() {
            _ if answer.as_deref().is_some_and(is_too_long) => Intent::Refuse(Refusal::new("too-long")),
            Ok(Press { action: Pressed::Command(line), .. }) => {
                self.command(line.trim_start_matches('/')).unwrap_or(bad_button)
            }
            Ok(Press { action: Pressed::Menu(line), .. }) => by_button(&line, Via::Menu),
            Ok(Press { action: Pressed::Again(name), session: Some(old), .. }) => {
                by_button(&name, Via::Again(old))
            }
            Ok(Press { action: Pressed::Ask(line), session: None, .. }) => {
                match (answer, self.command(&line)) {
                    (Some(answer), Some(Intent::Run(_))) => self.answered(&line, &answer),
                    (None, Some(Intent::Run(run))) => Intent::Prompt(run, line),
                    _ => bad_button,
                }
            }
            Ok(press) => Intent::Button(press, answer),
            Err(()) => bad_button,
        })
    }

    /// A command line, with the answer to its prompt at the end.
    pub fn answered(&self, line: &str, answer: &str) -> Intent {
        self.command(&format!("{line} {answer}")).unwrap_or(Intent::Refuse(Refusal::new("bad-button")))
    }

    fn text(&self, text: &str) -> Option<Intent> {
        let mentioned = self.after_mention(text).or_else(|| self.before_mention(text));
        let line = mentioned.unwrap_or(text);
        let prefixes = &self.registry.config.prefixes;
        // Platforms' menus send a slash, whatever the prefixes are.
        let marks = prefixes
            .iter()
            .map(|prefix| fold(prefix))
            .chain(["/", self.can.prefix].map(String::from))
            .filter(|it| !it.is_empty());
        if let Some(rest) = marks.filter_map(|mark| line.strip_prefix(&mark)).min_by_key(|rest| rest.len()) {
            return self.command(rest);
        }
        if line.is_empty() {
            return mentioned.and_then(|_| self.command("help"));
        }
        let (word, is_direct) =
            (line.trim_end_matches(|it: char| !it.is_alphanumeric()), self.private || mentioned.is_some());
        // Punctuation changes nothing, except that a group may only be asking whether a game is over.
        let is_bare = |entry: &Arc<Entry>| {
            let is_question = entry.spec.name == Entry::STOP && line.contains('?') && !is_direct;
            entry.spec.bare.contains(&line) || entry.spec.bare.contains(&word) && !is_question
        };
        let mut entries = self.registry.named(if self.registry.named(line).is_empty() { word } else { line });
        // Said to the bot, one game's bare word is the verb of every game that shares it.
        let is_shared = is_direct && entries.iter().any(is_bare);
        entries.retain(|entry| is_shared || is_bare(entry));
        if let Some(entry) = entries.first() {
            let (call, via) =
                (Call::new(entry.spec.name, ""), mentioned.map_or(Via::BareWord, |_| Via::Command));
            return Some(Intent::Run(Run { entries, call, via }));
        }
        if (mentioned.is_some() || prefixes.iter().any(String::is_empty))
            && let Some(intent @ Intent::Run(_)) = self.command(line)
        {
            return Some(intent);
        }
        // In private, a game's Chinese name starts it. An English one could be a guess.
        if self.private
            && line.starts_with(|it: char| !it.is_ascii())
            && let Some(Intent::Run(run)) = self.command(line)
            && run.entries.iter().any(|entry| matches!(entry.target, Target::Start(_)))
            && run.call.text.is_empty()
        {
            return Some(Intent::Run(run));
        }
        let manner = if is_direct { Manner::Direct } else { Manner::Aside };
        (!is_too_long(line)).then(|| Intent::Chat(Heard { text: line.to_owned(), manner, speaker: None }))
    }

    fn after_mention<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (name, rest) = text.strip_prefix('@')?.split_at_checked(fold(self.bot).len())?;
        let is_ours = name.eq_ignore_ascii_case(&fold(self.bot)) && !rest.starts_with(is_word);
        (is_ours && !name.is_empty()).then(|| rest.trim_start_matches([' ', ',', ':']))
    }

    fn before_mention<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (rest, name) = text.rsplit_once('@')?;
        let is_ours = !name.is_empty() && name.eq_ignore_ascii_case(&fold(self.bot));
        (is_ours && !rest.ends_with(is_word)).then(|| rest.trim_end())
    }

    fn after_do<'t>(&self, line: &'t str) -> Option<&'t str> {
        let rest = Entry::DO.iter().find_map(|word| {
            let (start, rest) = line.split_at_checked(word.len())?;
            let is_whole =
                !word.is_ascii() || !rest.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_');
            (start.eq_ignore_ascii_case(word) && is_whole && !self.can.buttons).then_some(rest)
        })?;
        Some(if rest.starts_with('@') { self.after_mention(rest)? } else { rest }.trim())
    }

    /// Reads a line without its prefix. An unknown command is refused only in a private chat.
    fn command(&self, line: &str) -> Option<Intent> {
        let word = longest(line, self.registry.entries.iter().flat_map(|entry| entry.spec.words()));
        if let Some(choice) = self.after_do(line).filter(|_| word.is_none()) {
            return Some(if is_too_long(choice) {
                Intent::Refuse(Refusal::new("too-long"))
            } else {
                Intent::Choose(choice.into())
            });
        }
        let rest = word.map_or_else(|| line.trim_start_matches(is_word), |word| &line[word.len()..]);
        let mut rest = if rest.starts_with('@') { self.after_mention(rest)? } else { rest }.trim();
        let Some(word) = word else {
            return self.private.then(|| run(Vec::new(), Call::default()));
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
        if let (false, Some(extra)) = (spec.takes_words(), call.text.split_whitespace().next()) {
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
    // In a plug-in's free text, a flag needs its dashes.
    let has_free_text =
        spec.arguments.iter().any(|it| it.kind == ArgumentKind::Text && it.choices.is_empty());
    for word in line.split_whitespace() {
        // Phones turn `--` into a dash of their own.
        let name = word.trim_start_matches(['-', '–', '—', '―', '−', '‐']).to_lowercase();
        match spec.flags.iter().filter(|_| !has_free_text || name.len() < word.len()).find(|flag| {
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
    } else if is_too_long(&call.text) || call.values.iter().any(|(_, value)| is_too_long(value)) {
        Intent::Refuse(Refusal::new("too-long"))
    } else {
        Intent::Run(Run { entries, call, via: Via::Command })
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
