//! `/link` and `/unlink`: one person's accounts on several platforms.

use async_trait::async_trait;

use crate::base::{MINUTE, new_code, read_code};
use crate::command::{Request, Spec};
use crate::delivery::store_view;
use crate::session::{Builtin, Caller, Halt, refuse};
use crate::store::{LINK_CODE_LASTS, LinkedAccount, NewMessage, NotLinked, share_a_platform};
use crate::view::{Button, Emphasis, Text, View};
use crate::{Phrase, PlayerId, Refusal};

pub(super) struct Link;

#[async_trait]
impl Builtin for Link {
    fn spec(&self) -> Spec {
        Spec::new("link").text("code").aliases(&["绑定", "綁定"])
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        if !who.event.connection.abilities.ranked {
            return refuse("link-pretend");
        } else if !who.event.chat.private {
            return refuse("link-in-private");
        }
        match cx.call.text().split_once(' ').unwrap_or((cx.call.text(), "")) {
            ("", _) => offer(cx, who).await,
            ("no", _) => {
                who.store().offer_link(&who.event.key, who.player.id, None).await?.ok_or(Halt::Ignored)?;
                Ok(View::new(cx.say("link-cancelled")))
            }
            ("yes", id) => confirm(cx, who, PlayerId(id.parse().unwrap_or_default())).await,
            _ => claim(cx, who, &read_code(cx.call.text())).await,
        }
    }
}

/// A phrase about an account, with its name and its platform's.
fn about(key: &'static str, account: &LinkedAccount) -> Phrase {
    let (first, rest) = account.platform.split_at_checked(1).unwrap_or_default();
    let platform = first.to_uppercase() + rest;
    Phrase::new(key).with("name", &account.name).with("platform", platform).with("id", &account.account)
}

/// A message for an account's private chat, in its language.
async fn message_to(
    who: &Caller,
    account: &LinkedAccount,
    view: impl FnOnce(&dyn Fn(Phrase) -> String) -> View,
) -> Result<NewMessage, Halt> {
    let (registry, (_, chat_row)) =
        (&who.event.registry, account.private_chat.as_ref().ok_or(Refusal::new("link-unknown"))?);
    let lang = registry.chat_lang(chat_row, account.lang);
    let view = view(&|phrase| registry.catalog.say(lang, &phrase));
    Ok(NewMessage {
        chat_id: chat_row.id,
        topic: String::new(),
        name: None,
        is_anew: false,
        content: store_view(view, lang).await?,
    })
}

fn wake(who: &Caller, account: &LinkedAccount) {
    account.private_chat.iter().for_each(|(chat, _)| who.delivery.wake_all(std::slice::from_ref(chat)));
}

async fn offer(cx: &Request, who: &Caller) -> Result<View, Halt> {
    let (code, accounts) =
        (new_code(&mut who.services.clock.rng()?), who.store().linked_accounts(who.player.id).await?);
    who.store().offer_link(&who.event.key, who.player.id, Some(&code)).await?.ok_or(Halt::Ignored)?;
    let linked =
        accounts.iter().skip(1).map(|it| cx.say(about("link-existing", it))).fold(Text::new(), Text::line);
    let text = linked.line(cx.say(Phrase::new("link-offer").with("minutes", LINK_CODE_LASTS / MINUTE)));
    Ok(View::new(text.line(who.line_for_any_platform(&format!("link {code}")))))
}

/// Uses a code up, and asks its owner whether to link this account.
async fn claim(cx: &Request, who: &Caller, code: &str) -> Result<View, Halt> {
    let (store, unknown) = (who.store(), || Refusal::new("link-unknown"));
    let owner = who.try_code(store.link_offered_by(code)).await?.ok_or_else(unknown)?;
    let (theirs, ours) = (store.linked_accounts(owner).await?, store.linked_accounts(who.player.id).await?);
    let (owner, own) = theirs.first().zip(ours.first()).ok_or_else(unknown)?;
    if ours.iter().skip(1).any(|it| it.player == owner.player) {
        return refuse("link-already");
    } else if share_a_platform(&theirs, &ours) {
        return refuse("link-same-platform");
    }
    let question = message_to(who, owner, |say| {
        let yes = Button::menu(say("link-yes".into()), format!("link yes {}", own.player.0));
        View::new(say(about("link-question", own)))
            .row([Button::menu(say("link-no".into()), "link no"), yes.emphasis(Emphasis::Primary)])
    });
    if !store.claim_link(&who.event.key, code, own.player, question.await?).await?.ok_or(Halt::Ignored)? {
        return Err(unknown().into());
    }
    wake(who, owner);
    Ok(View::new(cx.say("link-claimed")))
}

async fn confirm(cx: &Request, who: &Caller, claimant: PlayerId) -> Result<View, Halt> {
    let (store, expired) = (who.store(), || Refusal::new("link-expired"));
    let (ours, theirs) =
        (store.linked_accounts(who.player.id).await?, store.linked_accounts(claimant).await?);
    let (own, other) =
        ours.first().zip(theirs.first().filter(|it| it.private_chat.is_some())).ok_or_else(expired)?;
    let news = message_to(who, other, |say| View::new(say(about("linked", own)))).await?;
    let linked = store.link(&who.event.key, [own.player, claimant], who.services.today(), news);
    linked.await?.ok_or(Halt::Ignored)?.map_err(|why| match why {
        NotLinked::NoRequest => expired(),
        NotLinked::SamePlatform => Refusal::new("link-same-platform"),
        NotLinked::BothSeated => Refusal::new("link-both-seated"),
    })?;
    wake(who, other);
    Ok(View::new(cx.say(about("linked", other))))
}

pub(super) struct Unlink;

#[async_trait]
impl Builtin for Unlink {
    fn spec(&self) -> Spec {
        Spec::new("unlink").aliases(&["解绑", "解綁"])
    }

    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt> {
        if !who.player.is_linked {
            return refuse("unlink-none");
        }
        who.store()
            .unlink(&who.event.key, who.player.id, who.services.today())
            .await?
            .ok_or(Halt::Ignored)?;
        Ok(View::new(cx.say("unlinked")))
    }
}
