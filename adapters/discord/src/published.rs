//! What the bot has published, which autocomplete and clickable commands need.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use teahouse::{
    Lang,
    command::{Call, Listing, Suggestion},
};
use teahouse_adapter_support::lock;

use crate::{
    markdown::CommandIds,
    payload::{Payload, clip},
};

pub(crate) const MAX_CHOICES: usize = 25;
/// The longest name or value of a choice.
const MAX_CHOICE: usize = 100;

#[derive(Default)]
pub(crate) struct Published {
    listings: Mutex<Vec<Listing>>,
    ids: Mutex<Arc<CommandIds>>,
}

impl Published {
    pub fn set_listings(&self, listings: &[Listing]) {
        *lock(&self.listings) = listings.to_vec();
    }

    pub fn set_ids(&self, ids: CommandIds) {
        *lock(&self.ids) = Arc::new(ids);
    }

    pub fn ids(&self) -> Arc<CommandIds> {
        lock(&self.ids).clone()
    }

    /// The choices for a command whose text is being typed.
    pub fn complete(&self, call: &Call, lang: Lang) -> Payload {
        let listings = lock(&self.listings);
        let command = listings.iter().find(|it| it.name == call.name());
        let command = match call.subcommand() {
            Some(name) => command.and_then(|it| it.subcommands.iter().find(|it| it.name == name)),
            None => command,
        };
        let text = command.and_then(|it| it.parameters.iter().find(|it| !it.is_flag));
        let found = text.map(|it| it.complete(call.text())).unwrap_or_default();
        let choices = found.into_iter().filter_map(|it| choice(it, lang)).take(MAX_CHOICES);
        json!({ "choices": choices.collect::<Value>() }).into()
    }
}

/// `None` if Discord would refuse its value, and so the whole list.
pub(crate) fn choice(suggestion: &Suggestion, lang: Lang) -> Option<Value> {
    let fits = !suggestion.value.trim().is_empty() && suggestion.value.chars().count() <= MAX_CHOICE;
    fits.then(|| json!({ "name": choice_name(suggestion, lang), "value": suggestion.value }))
}

pub(crate) fn choice_name(suggestion: &Suggestion, lang: Lang) -> String {
    let label = suggestion.label.get(lang).trim();
    clip(if label.is_empty() { &suggestion.value } else { label }, MAX_CHOICE)
}
