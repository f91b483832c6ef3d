//! A plug-in's commands. They are checked in their chat's lane, and then wait for the plug-in.

use std::sync::Arc;

use tokio::runtime::Handle;
use tokio::sync::oneshot;

use super::arguments::Reader;
use super::backend::ChatBackend;
use super::call::{Answer, PluginCall};
use crate::base::{Fault, millis};
use crate::command::{ArgumentKind, Call};
use crate::delivery::NoticeKind;
use crate::plugin::{Arguments, Player};
use crate::registry::{Entry, LoadedPlugin, Occasion};
use crate::session::caller::Caller;
use crate::session::halt::{Halt, Handled, refuse};
use crate::session::reply::Reply;
use crate::store::{Cause, Member, PluginInChat};
use crate::view::{Text, View};
use crate::{Lang, Phrase, Refusal};

/// The size of a toast.
const MAX_NOTICE: usize = 200;

pub(crate) struct PluginCommand {
    pub plugin: Arc<LoadedPlugin>,
    pub entry: Arc<Entry>,
    pub call: Call,
    pub lang: Lang,
    /// How its reply is shown.
    pub kind: NoticeKind,
}

pub(crate) async fn queue_command(who: &Caller, reply: &mut Reply, command: PluginCommand) -> Handled {
    let (PluginCommand { plugin, entry, call, lang, kind }, Caller { services, event, .. }) = (command, who);
    let of = PluginInChat { plugin: plugin.manifest.id, chat_id: who.chat_row.id };
    let queue = services.plugins.of(of.plugin).filter(|_| !who.chat_row.settings.off.contains(of.plugin));
    let queue = queue.ok_or(Refusal::new("plugin-off"))?;
    let args = read_arguments(who, &entry, call, reply.lang).await?;
    let backend = Arc::new(ChatBackend {
        services: services.clone(),
        registry: event.registry.clone(),
        of,
        chat: event.at.chat.clone(),
        chat_row: who.chat_row.clone(),
        lang,
        event: Some(event.clone()),
        runtime: Handle::current(),
    });
    let (delivery, platform, topic) =
        (who.delivery.clone(), event.connection.platform, event.at.topic.clone());
    let call = PluginCall { delivery, plugin, queue: queue.clone(), platform, topic, backend };
    let is_queued = queue.push(&services.tasks, &event.at.chat, || {
        let (who, mut own_reply, (finished, unfinished)) = (who.clone(), reply.take(), oneshot::channel());
        reply.unfinished = Some(unfinished);
        async move {
            let answered = match run(&who, &call, &entry, args).await {
                Ok(answer) => {
                    tell(&mut own_reply, answer, kind);
                    Ok(())
                }
                Err(Halt::Failed(error)) => {
                    who.services.report(Fault::Game, format!("/{} failed", entry.spec.name), error);
                    own_reply.explain(Refusal::new("plugin-failed").into()).await
                }
                Err(halt) => own_reply.explain(halt).await,
            };
            if let Err(error) = answered {
                who.services.store_failed("a plug-in's command was given up", &error);
                own_reply.refuse(Refusal::new("not-saved"));
            }
            let _ = finished.send(());
        }
    });
    if is_queued { Ok(()) } else { refuse("busy") }
}

async fn read_arguments(who: &Caller, entry: &Entry, call: Call, lang: Lang) -> Result<Arguments, Halt> {
    let (sender, mut parameters, mut members) =
        (&who.event.sender, entry.listing(&call).parameters, Vec::new());
    let caller = Player { id: who.player.id, name: sender.name.clone() };
    parameters.retain(|it| !it.is_flag);
    if parameters.iter().any(|it| it.kind == ArgumentKind::Player) {
        members = who.store().members(who.chat_row.id).await?;
        members.retain(|it| it.player.id != caller.id);
        members.push(Member {
            player: caller.clone(),
            account: sender.id.clone(),
            handle: sender.handle.clone(),
        });
    }
    let values = Reader { call: &call, parameters: &parameters, members: &members, lang }.read()?;
    Ok(Arguments { call, caller, is_press: who.event.pressed.is_some(), values })
}

async fn run(who: &Caller, call: &PluginCall, entry: &Entry, args: Arguments) -> Result<Answer, Halt> {
    let (Caller { services, event, .. }, player) = (who, who.player.id);
    if services.patiently(|| services.store.has_seen(&event.key)).await? {
        return Err(Halt::Ignored);
    }
    // A command's cooldown covers all its subcommands that have none of their own.
    let called = entry.spec.called(&args.call);
    let own = called.cooldown.map(|wait| (format!("{} {}", entry.spec.name, args.subcommand()), wait));
    let cooldown = own.or(entry.spec.cooldown.map(|wait| (format!("{} ", entry.spec.name), wait)));
    if let Some((name, _)) = &cooldown
        && let Some(left) = services.patiently(|| services.store.cooldown(player, name)).await?
    {
        let wait = Phrase::span(left);
        return Err(Refusal::new("cooling-down").with("wait", wait).into());
    }
    let cooldown = cooldown.map(|(name, wait)| (name, services.clock.now() + millis(wait)));
    call.run(Occasion::Command(args), Cause::Command { event: &event.key, player, cooldown })
        .await?
        .map_or_else(|| refuse("busy"), Ok)
}

fn tell(reply: &mut Reply, answer: Answer, kind: NoticeKind) {
    match (answer.reply, answer.notice) {
        (Some(view), _) => reply.tell(view.erase(), kind),
        (_, Some(text)) => {
            reply.tell(View::new(Text::from(text).truncated(MAX_NOTICE)), NoticeKind::Fleeting)
        }
        _ => {}
    }
}
