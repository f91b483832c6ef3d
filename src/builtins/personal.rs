//! `/id`, `/hideme` and `/forgetme`.

use async_trait::async_trait;

use crate::Phrase;
use crate::command::{Request, Spec};
use crate::session::{Builtin, Caller, Halt, give_up_seat, refuse};
use crate::view::{Button, Emphasis, Text, View};

pub(super) struct Id;

#[async_trait]
impl Builtin for Id {
    fn spec(&self) -> Spec {
        Spec::new("id")
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        let (platform, chat) = (who.event.connection.platform, &who.event.chat);
        let line =
            |key: &'static str, id: &str| Text::from(cx.say(key)).plain(" ").code(format!("{platform}:{id}"));
        // A private chat's id is of use only to have it allowed.
        let is_plain = chat.private
            && who.event.registry.config.access().allows_private_chat(
                platform,
                &chat.id,
                &who.event.sender.id,
            );
        let here = (!is_plain).then(|| line("chat-id", &chat.id));
        let server = chat.server.as_ref().map(|server| line("server-id", server));
        Ok(View::new(here.into_iter().chain(server).fold(line("your-id", &who.event.sender.id), Text::line)))
    }
}

pub(super) struct HideMe;

#[async_trait]
impl Builtin for HideMe {
    fn spec(&self) -> Spec {
        Spec {
            open_to_ignored: true,
            ..Spec::new("hideme").aliases(&["隐身", "隱身"]).flag("off", &["关", "關", "关闭", "關閉"])
        }
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        let is_hidden = !cx.call.flag("off");
        who.store().set_hidden(&who.event.key, who.player.id, is_hidden).await?.ok_or(Halt::Ignored)?;
        Ok(View::new(cx.say(
            Phrase::new(if is_hidden { "hidden" } else { "unhidden" }).with("name", &who.event.sender.name),
        )))
    }
}

pub(super) struct ForgetMe;

#[async_trait]
impl Builtin for ForgetMe {
    fn spec(&self) -> Spec {
        Spec { open_to_ignored: true, ..Spec::new("forgetme").menu() }
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        // The buttons name their player, since in a group anyone can press them.
        let id = who.player.id.0.to_string();
        match cx.call.text.split_once(' ') {
            Some((_, asker)) if asker != id => refuse("not-your-question"),
            Some(("yes", _)) => {
                for session in who.store().sessions_of(who.player.id).await? {
                    give_up_seat(&who.delivery, session, who.player.id).await?;
                }
                let forgotten = who.store().forget(&who.event.key, who.player.id, who.services.today());
                forgotten.await?.ok_or(Halt::Ignored)?;
                Ok(View::new(cx.say("forgotten")))
            }
            Some(_) => Ok(View::new(cx.say("forget-cancelled"))),
            None => Ok(View::new(
                Text::from(cx.say(Phrase::new("forget-confirm").with("name", &who.event.sender.name)))
                    .line(if who.player.is_linked { cx.say("forget-linked") } else { String::new() }),
            )
            .row([
                Button::menu(cx.say("forget-no"), format!("forgetme no {id}")),
                Button::menu(cx.say("forget-yes"), format!("forgetme yes {id}")).emphasis(Emphasis::Danger),
            ])),
        }
    }
}
