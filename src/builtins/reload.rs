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
        Ok(View::new(match who.services.rebuild(Rebuild::Reload).await {
            Ok(Reloaded { keys, notes }) => {
                let heading = if keys.is_empty() {
                    cx.say("reloaded")
                } else {
                    cx.say(Phrase::new("reloaded-partly").with("keys", keys.join(", ")))
                };
                notes.into_iter().fold(Text::from(heading), |text, note| text.line(Text::new().code(note)))
            }
            Err(error) => Text::from(cx.say("reload-failed")).line(Text::new().code(error.to_string())),
        }))
    }
}
