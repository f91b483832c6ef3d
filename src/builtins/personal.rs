//! `/id` and `/forgetme`.

use async_trait::async_trait;

use crate::{
    Phrase, Refusal,
    command::{CommandError, Request, Spec},
    house::{Builtin, Caller, House},
    view::{Button, Emphasis, Text, View},
};

pub(super) struct Id;

#[async_trait]
impl Builtin for Id {
    fn spec(&self) -> Spec {
        Spec::new("id")
    }

    async fn run(&self, _: &House, cx: &Request, _: &Caller) -> Result<View, CommandError> {
        Ok(View::new(Text::from(cx.say("your-id")).plain(" ").code(cx.account())))
    }
}

pub(super) struct ForgetMe;

#[async_trait]
impl Builtin for ForgetMe {
    fn spec(&self) -> Spec {
        Spec { open_to_ignored: true, ..Spec::new("forgetme").menu() }
    }

    async fn run(&self, house: &House, cx: &Request, who: &Caller) -> Result<View, CommandError> {
        // The buttons name their player, since in a group anyone can press them.
        let id = who.player.id.0.to_string();
        match cx.call.text.split_once(' ') {
            Some((_, asker)) if asker != id => Err(Refusal::new("not-your-question").into()),
            Some(("yes", _)) => {
                house.store.forget(who.player.id).await?;
                Ok(View::new(cx.say("forgotten")))
            }
            Some(_) => Ok(View::new(cx.say("forget-cancelled"))),
            None => Ok(View::new(cx.say(Phrase::new("forget-confirm").with("name", &who.name))).row([
                Button::menu(cx.say("forget-no"), format!("forgetme no {id}")),
                Button::menu(cx.say("forget-yes"), format!("forgetme yes {id}")).emphasis(Emphasis::Danger),
            ])),
        }
    }
}
