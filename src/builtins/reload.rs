//! `/reload`.

use async_trait::async_trait;

use crate::{
    Phrase,
    command::{CommandError, Request, Role, Spec},
    house::{Builtin, Caller, House},
    view::{Text, View},
};

pub(super) struct Reload;

#[async_trait]
impl Builtin for Reload {
    fn spec(&self) -> Spec {
        Spec::new("reload").aliases(&["重载", "重載"]).role(Role::BotAdmin)
    }

    async fn run(&self, house: &House, cx: &Request, _: &Caller) -> Result<View, CommandError> {
        Ok(View::new(match house.rebuild(None).await {
            Ok(keys) if keys.is_empty() => cx.say("reloaded").into(),
            Ok(keys) => cx.say(Phrase::new("reloaded-partly").with("keys", keys.join(", "))).into(),
            Err(error) => Text::from(cx.say("reload-failed")).line(Text::new().code(error.to_string())),
        }))
    }
}
