//! Running one call of a plug-in, and storing what it asks for.

use std::sync::Arc;

use super::backend::ChatBackend;
use crate::Error;
use crate::delivery::{Delivery, store_view};
use crate::plugin::{CommandError, Context, Place, Post};
use crate::registry::{LoadedPlugin, Occasion};
use crate::services::PluginQueue;
use crate::session::halt::{Halt, refuse};
use crate::store::{Cause, Committed, Finished, NewMessage};
use crate::view::View;

/// How often a call is run again when others keep changing what it read.
const MAX_ATTEMPTS: usize = 64;

pub(super) struct PluginCall {
    pub delivery: Arc<Delivery>,
    pub plugin: Arc<LoadedPlugin>,
    pub queue: Arc<PluginQueue>,
    pub platform: &'static str,
    pub topic: String,
    pub backend: Arc<ChatBackend>,
}

/// What the caller of a command is to be told.
pub(super) struct Answer {
    pub reply: Option<View>,
    pub notice: Option<String>,
}

impl PluginCall {
    fn context(&self) -> Result<Context, Error> {
        let ChatBackend { services, registry, chat, chat_row, lang, .. } = &*self.backend;
        let place = Place {
            platform: self.platform,
            chat: chat_row.chat(chat, &self.topic),
            owner: chat_row.player,
            lang: *lang,
            options: chat_row.settings.options_of(self.plugin.manifest.id, &self.plugin.options),
            catalog: self.plugin.catalog.clone(),
            now: services.clock.now(),
            zone: registry.chat_zone(chat_row),
            bot_zone: registry.config.zone().clone(),
        };
        Ok(Context {
            place,
            backend: self.backend.clone(),
            rng: services.clock.rng()?,
            effects: Default::default(),
        })
    }

    /// Runs the call until it has been stored on the state that it read, and then wakes its chat's delivery.
    /// `None` if nothing was stored, because the chat has had too many of the plug-in's posts lately.
    pub async fn run(&self, occasion: Occasion, cause: Cause<'_>) -> Result<Option<Answer>, Halt> {
        let ChatBackend { services, of, chat, lang, .. } = &*self.backend;
        let failed =
            |cause: &dyn std::fmt::Display| Halt::Failed(Error::new(format!("{}: {cause}", of.plugin)));
        let (since, mut attempts, mut turn_to_retry) = (services.clock.steady(), 0, None);
        while attempts < MAX_ATTEMPTS {
            let cx = self.context()?;
            let zone = cx.time_zone();
            let mut effects = self.plugin.call(occasion.clone(), cx).await.map_err(|error| match error {
                CommandError::Refused(refusal) => Halt::Refused(refusal, Some(self.plugin.catalog.clone())),
                CommandError::Failed(error) => failed(&error),
            })?;
            let mut answer = Answer { reply: effects.reply.take(), notice: effects.notice.take() };
            if answer.reply.as_ref().is_some_and(|view| view.text.is_empty() && view.picture.is_none()) {
                return Err(failed(&"a reply needs some text or a picture"));
            }
            let unasked = answer.reply.take_if(|_| matches!(occasion, Occasion::Event(_)));
            let (posts, mut messages) = (std::mem::take(&mut effects.posts), Vec::new());
            for Post { name, is_anew, view } in
                posts.into_iter().chain(unasked.map(|view| Post { name: None, is_anew: false, view }))
            {
                let content = store_view(view, *lang).await.map_err(|error| failed(&error))?;
                messages.push(NewMessage {
                    chat_id: of.chat_id,
                    topic: self.topic.clone(),
                    name,
                    is_anew,
                    content,
                });
            }
            let has_posts = !messages.is_empty();
            let call = Finished { of: *of, topic: self.topic.clone(), lang: *lang, zone, effects, messages };
            match services.store.commit_call(&cause, call).await {
                Ok(Committed::Done) => {
                    self.delivery.wake_all(if has_posts { std::slice::from_ref(chat) } else { &[] });
                    return Ok(Some(answer));
                }
                Ok(Committed::Duplicate) => return Err(Halt::Ignored),
                Ok(Committed::CoolingDown) => return refuse("too-fast"),
                Ok(Committed::TooManyPosts) => return Ok(None),
                Ok(Committed::Over(limit)) => return Err(failed(&limit)),
                Ok(Committed::Conflict) => attempts += 1,
                Err(error) if services.wait_for_store(&error, since).await => continue,
                Err(error) => return Err(error.into()),
            }
            // Calls that have lost a race try again one at a time, or most would lose the next race too.
            if turn_to_retry.is_none() {
                turn_to_retry = Some(self.queue.retry_lock.lock().await);
            }
        }
        Err(failed(&"other calls kept changing what it read"))
    }
}
