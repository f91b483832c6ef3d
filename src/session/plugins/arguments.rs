//! Reading the typed arguments of a plug-in's command.

use crate::command::{ArgumentKind, Call, Parameter, Suggestion, squeeze};
use crate::plugin::Value;
use crate::store::Member;
use crate::{Lang, Phrase, Refusal};

const QUOTES: [(char, char); 4] = [('"', '"'), ('“', '”'), ('「', '」'), ('«', '»')];
/// The most words that a name, a choice or a time is looked for in.
const MAX_WORDS: usize = 8;

pub(super) struct Reader<'a> {
    pub call: &'a Call,
    /// The declared arguments, without the flags.
    pub parameters: &'a [Parameter],
    pub members: &'a [Member],
    pub lang: Lang,
}

impl Reader<'_> {
    pub fn read(&self) -> Result<Vec<(&'static str, Value)>, Refusal> {
        let (mut rest, mut values, mut passed_over) = (self.call.text.trim(), Vec::new(), None);
        let is_form = !self.call.values.is_empty();
        for (place, parameter) in self.parameters.iter().enumerate() {
            let field = self.call.values.iter().find(|(name, _)| name == parameter.name);
            let text = if is_form { field.map_or("", |(_, value)| value) } else { rest };
            let takes_all = is_form || place + 1 == self.parameters.len();
            let splits = if takes_all { vec![(text, "")] } else { splits(parameter, text) };
            let found =
                splits.into_iter().find_map(|(words, rest)| Some((self.value(parameter, words)?, rest)));
            match found {
                Some((value, after)) => {
                    (rest, passed_over) = (after.trim_start(), None);
                    values.push((parameter.name, value));
                }
                None if text.is_empty() && !parameter.required => {}
                None if text.is_empty() && parameter.kind != ArgumentKind::Time => {
                    return Err(self.refusal(Refusal::new("argument-missing"), parameter));
                }
                None if parameter.required || takes_all || is_out_of_range(parameter, text) => {
                    let blamed = passed_over.filter(|_| !parameter.required).unwrap_or(parameter);
                    return Err(self.refusal(self.expected(blamed), blamed));
                }
                None => passed_over = passed_over.or(Some(parameter)),
            }
        }
        Ok(values)
    }

    fn value(&self, parameter: &Parameter, words: &str) -> Option<Value> {
        let is_named = |it: &&Suggestion| it.names().any(|name| name == words || is_same(name, words));
        Some(match &parameter.kind {
            _ if words.is_empty() => return None,
            ArgumentKind::Text if parameter.is_closed => {
                let exact = parameter.suggestions.iter().find(|it| it.value == words);
                Value::Text(exact.or(parameter.suggestions.iter().find(is_named))?.value.clone())
            }
            ArgumentKind::Text => Value::Text(words.into()),
            ArgumentKind::Number(range) => Value::Number(words.parse().ok().filter(|it| range.contains(it))?),
            ArgumentKind::Time => Value::Time(words.parse().ok()?),
            ArgumentKind::Player => Value::Player(self.member(words)?.player.clone()),
        })
    }

    /// The one member with this id, or else this handle, or else this name. A mention has signs around them.
    fn member(&self, words: &str) -> Option<&Member> {
        let (id, name) =
            (words.trim_matches(|it: char| it.is_ascii_punctuation()), words.trim_start_matches('@'));
        let tests: [&dyn Fn(&Member) -> bool; 3] = [
            &|it| it.account == words || it.account == id,
            &|it| it.handle.as_ref().is_some_and(|handle| handle.eq_ignore_ascii_case(name)),
            &|it| it.player.name == name || is_same(&it.player.name, name),
        ];
        let mut found =
            tests.iter().map(|test| self.members.iter().filter(|it| test(it)).collect::<Vec<_>>());
        if let [only] = found.find(|found| !found.is_empty())?[..] { Some(only) } else { None }
    }

    fn expected(&self, parameter: &Parameter) -> Refusal {
        match &parameter.kind {
            ArgumentKind::Number(range) => Refusal::new("argument-number")
                .with("least", range.start().to_string())
                .with("most", range.end().to_string()),
            ArgumentKind::Time => Refusal::new("argument-time"),
            ArgumentKind::Player => Refusal::new("argument-player"),
            ArgumentKind::Text => {
                let labels: Vec<_> = parameter.suggestions.iter().map(|it| it.label.get(self.lang)).collect();
                Refusal::new("argument-choice").with("values", labels.join(self.lang.comma()))
            }
        }
    }

    fn refusal(&self, refusal: Refusal, parameter: &Parameter) -> Refusal {
        let command = [self.call.name()].into_iter().chain(self.call.subcommand()).map(str::to_owned);
        let usage: Vec<_> =
            command.chain(self.parameters.iter().map(|it| it.placeholder(self.lang))).collect();
        let problem = refusal.with("name", parameter.names.get(self.lang).to_uppercase());
        Phrase::new("argument-usage").with("problem", problem.0).with("usage", usage.join(" ")).into()
    }
}

/// Whether a line begins with a number that was meant for this argument, and is not one that it can be.
fn is_out_of_range(parameter: &Parameter, line: &str) -> bool {
    matches!(parameter.kind, ArgumentKind::Number(_))
        && line.split(' ').next().is_some_and(|word| word.parse::<i64>().is_ok())
}

/// Whether two names differ only in case, spaces and signs.
fn is_same(one: &str, other: &str) -> bool {
    let one = squeeze(one);
    !one.is_empty() && one == squeeze(other)
}

/// The ways to cut an argument off the start of a line, the longest first, each with what is left.
fn splits<'t>(parameter: &Parameter, line: &'t str) -> Vec<(&'t str, &'t str)> {
    if let Some(quoted) = QUOTES.iter().find_map(|(open, close)| line.strip_prefix(*open)?.split_once(*close))
    {
        return vec![quoted];
    }
    let is_one_word = parameter.kind == ArgumentKind::Text && !parameter.is_closed;
    let ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let mut splits: Vec<_> =
        ends.take(if is_one_word { 1 } else { MAX_WORDS }).map(|at| line.split_at(at)).collect();
    // Signs are ignored in names, but a word that is only signs belongs to the next argument.
    splits.retain(|(words, _)| words.rsplit_once(' ').is_none_or(|(_, last)| !squeeze(last).is_empty()));
    splits.reverse();
    splits
}
