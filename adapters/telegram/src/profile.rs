//! The two descriptions in the bot's profile.
//!
//! The store remembers each text that the bot has set. Any other text is the operator's, and is left alone.
//! The work is done apart from the command menu, so that neither can delay the other.

use std::{convert::Infallible, time::Duration};

use serde::{Deserialize, de::IgnoredAny};
use teahouse::{
    Lang,
    adapter::{Failure, Host},
    command::Description,
    view::Text,
};
use teloxide::payloads::{GetMyDescription, GetMyShortDescription, SetMyDescription, SetMyShortDescription};
use tokio::{sync::watch, time::sleep};

use crate::{client::Client, failure::CallError, limits, menu::LANGUAGES};

/// The pause after a failure, unless Telegram names one.
const RETRY_AFTER: Duration = Duration::from_secs(600);

/// The descriptions that are still to be set.
#[derive(Default)]
pub struct Profile(watch::Sender<Option<Description>>);

#[derive(Clone, Copy)]
enum Field {
    Long,
    Short,
}

#[derive(Deserialize)]
struct Current {
    #[serde(alias = "short_description")]
    description: String,
}

impl Profile {
    pub fn request(&self, description: &Description) {
        self.0.send_replace(Some(description.clone()));
    }

    /// Sets each description that is requested for the bot `me`.
    pub async fn keep_set(&self, client: &Client, host: &Host, me: u64) -> Infallible {
        let mut requests = self.0.subscribe();
        loop {
            let Some(wanted) = requests.borrow_and_update().clone() else {
                // This fails only without a sender, and `self` is one.
                let _ = requests.changed().await;
                continue;
            };
            let long = Field::Long.update(client, host, me, &wanted).await;
            let short = Field::Short.update(client, host, me, &wanted).await;
            match long.and(short) {
                Ok(()) => self.0.send_modify(|pending| drop(pending.take_if(|pending| *pending == wanted))),
                Err(failure) => {
                    host.warn(format!("the profile's descriptions will be set later: {failure}"));
                    sleep(if let Failure::RetryAfter(wait) = failure { wait } else { RETRY_AFTER }).await;
                }
            }
        }
    }
}

impl Field {
    async fn update(self, client: &Client, host: &Host, me: u64, all: &Description) -> Result<(), Failure> {
        let store_failed = |error: teahouse::Error| Failure::Transient(error.to_string());
        let stored = host.stored().await.map_err(store_failed)?;
        // The text for all languages, if the operator wrote it. No translation of the bot's may then hide it.
        let mut operators = None;
        for (code, lang) in LANGUAGES {
            let key = format!("profile/{me}/{}/{}", self.name(), code.unwrap_or("default"));
            let (current, mut wanted) = (self.get(client, code).await?, self.text(all, lang));
            let is_ours = current.is_empty() || current == wanted || stored.get(&key) == Some(&current);
            // A language with no text of its own may be reported with the text for all languages.
            let is_inherited = code.is_some() && current == self.get(client, None).await?;
            if !is_ours && !is_inherited {
                operators = operators.or(code.is_none().then_some(current));
                continue;
            }
            if operators.is_some() {
                wanted.clear();
            }
            if current != wanted && operators.as_ref() != Some(&current) {
                self.set(client, code, wanted.clone()).await?;
            }
            let wanted = Some(wanted).filter(|text| !text.is_empty());
            if stored.get(&key) != wanted.as_ref() {
                host.store(key, wanted).await.map_err(store_failed)?;
            }
        }
        Ok(())
    }

    fn name(self) -> &'static str {
        match self {
            Self::Long => "long",
            Self::Short => "short",
        }
    }

    fn text(self, description: &Description, lang: Lang) -> String {
        let (text, limit) = match self {
            Self::Long => (&description.long, limits::DESCRIPTION),
            Self::Short => (&description.short, limits::SHORT_DESCRIPTION),
        };
        Text::from(text.get(lang).trim()).truncated(limit).to_string()
    }

    async fn get(self, client: &Client, language: Option<&str>) -> Result<String, Failure> {
        let language_code = language.map(str::to_owned);
        let current: Result<Current, _> = match self {
            Self::Long => client.call(GetMyDescription { language_code }).await,
            Self::Short => client.call(GetMyShortDescription { language_code }).await,
        };
        current.map(|current| current.description).map_err(CallError::into_temporary)
    }

    /// An empty text removes the language's own.
    async fn set(self, client: &Client, language: Option<&str>, text: String) -> Result<(), Failure> {
        let (language_code, text) = (language.map(str::to_owned), Some(text));
        let set = match self {
            Self::Long => client.call(SetMyDescription { description: text, language_code }).await,
            Self::Short => {
                client.call(SetMyShortDescription { short_description: text, language_code }).await
            }
        };
        set.map(|IgnoredAny| ()).map_err(CallError::into_temporary)
    }
}
