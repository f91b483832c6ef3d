//! `/reload`.

use async_trait::async_trait;

use crate::Phrase;
use crate::command::{Request, Role, Spec};
use crate::services::{Rebuild, Reloaded};
use crate::session::{Builtin, Caller, Halt};
use crate::view::{Text, View};

pub(super) struct Reload;

#[async_trait]
impl Builtin for Reload {
    fn spec(&self) -> Spec {
        Spec::new("reload").aliases(&["重载", "重載"]).role(Role::BotAdmin)
    }

    fn is_slow(&self) -> bool {
        true
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        // Errors and warnings name files on the server, which a group should not see.
        let is_private = who.event.chat.private;
        Ok(View::new(match who.services.rebuild(Rebuild::Reload).await {
            Ok(Reloaded { keys, mut notes, warnings }) => {
                let heading = if keys.is_empty() {
                    cx.say("reloaded")
                } else {
                    cx.say(Phrase::new("reloaded-partly").with("keys", keys.join(", ")))
                };
                let mut text = Text::from(heading);
                if is_private {
                    notes.extend(warnings);
                } else if !warnings.is_empty() {
                    text = text.line(cx.say("reload-warned"));
                }
                notes.into_iter().fold(text, |text, note| text.line(Text::new().code(note)))
            }
            Err(_) if !is_private => Text::from(cx.say("reload-failed-in-group")),
            Err(error) => Text::from(cx.say("reload-failed")).line(Text::new().code(error.to_string())),
        }))
    }
}
