//! Commands that are not moves. The framework's and the games' run in their chat's lane, and are recorded with
//! what they change. An author's `Command` may await anything, so it runs outside the lane once its event is recorded.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio::time::timeout;

use super::caller::Caller;
use super::halt::{Halt, Handled};
use super::plugins::{PluginCommand, queue_command};
use super::reply::Reply;
use crate::adapter::MessageId;
use crate::base::{Subject, guarded};
use crate::command::{Call, Command, CommandError, KeyValueStore, Request, Spec};
use crate::delivery::NoticeKind;
use crate::game::CommandContext;
use crate::registry::{Entry, LoadedGame, LoadedPlugin};
use crate::services::{Rebuild, Services};
use crate::store::{Owner, apply_edits};
use crate::view::View;
use crate::{Error, Refusal};

/// The longest that a command may run outside its lane.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(600);

/// One of the framework's own commands, which can use the store and the platforms directly.
#[async_trait]
pub(crate) trait Builtin: Send + Sync {
    fn spec(&self) -> Spec;
    async fn run(&self, cx: &Request, who: &Caller) -> Result<View, Halt>;

    /// Whether it can take long. It then runs outside its chat's lane, once its event is recorded.
    fn is_slow(&self) -> bool {
        false
    }
}

pub(crate) type Builtins = &'static [&'static dyn Builtin];

/// The code that answers a command.
pub(crate) enum Handler {
    Builtin(&'static dyn Builtin),
    Game(Arc<LoadedGame>),
    Command(Arc<dyn Command>),
    Plugin(Arc<LoadedPlugin>),
}

/// A command to run.
pub(crate) struct CommandCall {
    pub entry: Arc<Entry>,
    pub handler: Handler,
    pub call: Call,
    /// The message that the answer replaces.
    pub replaces: Option<MessageId>,
}

pub(crate) async fn run_command(who: Caller, reply: &mut Reply, command: CommandCall) -> Handled {
    match command.handler {
        Handler::Builtin(builtin) if builtin.is_slow() => {}
        Handler::Command(_) => {}
        _ => return answer(&who, reply, command).await,
    }
    let permit =
        who.services.command_permits.clone().try_acquire_owned().map_err(|_| Refusal::new("busy"))?;
    who.mark_seen().await?;
    let (mut reply, name) = (reply.take(), command.entry.spec.name);
    who.services.clone().tasks.spawn(async move {
        let failed = |cause: &dyn std::fmt::Display| Halt::Failed(Error::new(format!("/{name}: {cause}")));
        let halt = match timeout(COMMAND_TIMEOUT, guarded(answer(&who, &mut reply, command))).await {
            Ok(Some(Ok(()))) => return,
            Ok(Some(Err(Halt::Failed(error)))) => failed(&error),
            Ok(Some(Err(Halt::Store(error)))) => failed(&error),
            Ok(Some(Err(halt))) => halt,
            Ok(None) => failed(&"it panicked"),
            Err(_) => failed(&"it did not return within ten minutes"),
        };
        // The event is recorded already, so this needs no store and cannot fail.
        drop((reply.explain(halt).await, permit));
    });
    Ok(())
}

async fn answer(who: &Caller, reply: &mut Reply, command: CommandCall) -> Handled {
    let (CommandCall { entry, handler, call, replaces }, registry) = (command, &who.event.registry);
    let cx = Request {
        call,
        account: who.event.account(),
        lang: if entry.spec.public { registry.chat_lang(&who.chat_row, who.player.lang) } else { reply.lang },
        is_bot_admin: who.event.is_bot_admin(),
        catalog: entry.catalog.clone(),
        directory: registry.directory.clone(),
        key_values: Arc::new(CommandSpace(who.services.clone(), Owner::Command(entry.spec.name))),
    };
    let kind = replaces.map_or(
        if entry.spec.public { NoticeKind::Public } else { NoticeKind::Lasting },
        NoticeKind::Instead,
    );
    let view = match handler {
        Handler::Builtin(builtin) => builtin.run(&cx, who).await?,
        Handler::Game(game) => ask_game(who, &game, &cx).await?,
        Handler::Plugin(plugin) => {
            let command = PluginCommand { plugin, entry, call: cx.call, lang: cx.lang, kind };
            return queue_command(who, reply, command).await;
        }
        Handler::Command(command) => command.run(&cx).await.map_err(|error| match error {
            CommandError::Refused(refusal) => Halt::Refused(refusal, Some(entry.catalog.clone())),
            CommandError::Failed(error) => Halt::Failed(error),
        })?,
    };
    who.mark_seen().await?;
    reply.tell(view.erase(), kind);
    // The command may have changed how this chat's boards look.
    reply.wake();
    Ok(())
}

/// Has a game answer its command, and builds the game again if it has edited its stored space.
async fn ask_game(who: &Caller, game: &Arc<LoadedGame>, request: &Request) -> Result<View, Halt> {
    let (call, options, catalog) =
        (request.call.clone(), game.options_in(&who.chat_row), game.catalog.clone());
    let mut cx = CommandContext { call, lang: request.lang, options, catalog, edits: Vec::new() };
    let answer = move |game: &LoadedGame| Ok((game.rules.answer(&mut cx), cx.edits));
    let (view, edits) = game.call(Subject::Chat(who.event.at.chat.clone()), answer).await?;
    let view = view.map_err(|refusal| Halt::Refused(refusal, Some(game.catalog.clone())))?;
    if edits.is_empty() {
        return Ok(view);
    }
    let (game, event) = (game.manifest.id, who.event.key.clone());
    let cause = match who.services.rebuild(|done| Rebuild::Edit { game, edits, event, done }).await {
        Err(error) if request.is_bot_admin => error.to_string(),
        Ok(Err(error)) if request.is_bot_admin && !error.is_temporary => error.to_string(),
        stored => return stored??.map(|()| view).ok_or(Halt::Ignored),
    };
    Ok(View::new(request.say("reload-failed") + "\n" + &cause))
}

struct CommandSpace(Arc<Services>, Owner);

#[async_trait]
impl KeyValueStore for CommandSpace {
    async fn get(&self, key: &str) -> Result<Option<String>, Error> {
        self.0.store.key_value(self.1, key).await.map_err(Error::new)
    }

    async fn set(&self, key: String, value: Option<String>) -> Result<(), Error> {
        let (store, edits) = (&self.0.store, vec![(key, value)]);
        apply_edits(&mut store.key_values(self.1).await.map_err(Error::new)?, &edits)?;
        store.edit_key_values(self.1, edits).await.map_err(Error::new)
    }
}
