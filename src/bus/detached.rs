//! Work that awaits a plug-in or a platform, and so runs outside the lane once its event is recorded.

use std::sync::Arc;

use async_trait::async_trait;

use super::visit::Visit;
use crate::{
    Error, Refusal,
    adapter::{Event, Input},
    command::{Call, CommandError, Request, Shelf},
    delivery::NoticeKind,
    game::Inquiry,
    house::{Caller, House, request},
    metrics::Fault,
    registry::{Entry, LoadedGame, Target},
    session::Halt,
    store,
    tasks::{blocking, guarded},
    view::View,
};

pub(super) enum Detached {
    Command {
        entry: Arc<Entry>,
        request: Box<Request>,
        who: Box<Caller>,
        kind: NoticeKind,
    },
    /// Runs a command again in the sender's private chat.
    InPrivate(Call),
}

impl Visit {
    /// With `in_place`, the answer replaces the message whose button was pressed.
    pub async fn detach(&mut self, entry: &Arc<Entry>, call: Call, in_place: bool) -> Result<Detached, Halt> {
        let who = self.enrol().await?;
        self.authorise(entry.spec.role)?;
        if let Some(sub) = entry.spec.subcommands.iter().find(|sub| Some(sub.name) == call.subcommand()) {
            self.authorise(sub.role)?;
        }
        let mut kind = if entry.spec.public { NoticeKind::Public } else { NoticeKind::Lasting };
        // Button data can be forged, and no menu may take a board's place.
        if let Some(message) = self.pressed.clone().filter(|_| in_place)
            && !self.is_on_a_board().await?
        {
            kind = NoticeKind::Instead(message);
        }
        self.see().await?;
        let request = Request {
            call,
            account: self.account(),
            lang: if entry.spec.public {
                self.registry.chat_lang(&who.room, who.player.lang)
            } else {
                self.lang()
            },
            is_bot_admin: self.is_bot_admin(),
            catalog: entry.catalog.clone(),
            directory: self.registry.directory.clone(),
            shelf: Arc::new(PlugInSpace(self.bus.house.clone(), format!("/{}", entry.spec.name))),
        };
        Ok(Detached::Command { entry: entry.clone(), request: Box::new(request), who: Box::new(who), kind })
    }

    /// Has the platform open the sender's private chat, and submits the call there.
    async fn continue_in_private(&mut self, call: Call) {
        let line = format!("/{} {}{}", call.name, call.text, call.flags.join(" "));
        let key = match request(self.link.adapter.private_chat(&self.sender.id)).await {
            Ok(chat) => {
                let event = Event::new(
                    format!("{} private", self.key.id),
                    chat,
                    self.sender.clone(),
                    Input::Command(call),
                );
                self.bus.host(&self.link).submit(event);
                "sent-in-private"
            }
            Err(_) => "ask-in-private",
        };
        self.refuse(&Refusal::new(key).with("command", line), None);
    }
}

impl Detached {
    pub async fn run(self, mut visit: Box<Visit>) {
        let (entry, request, who, kind) = match self {
            Self::Command { entry, request, who, kind } => (entry, request, who, kind),
            Self::InPrivate(call) => return visit.continue_in_private(call).await,
        };
        let house = visit.bus.house.clone();
        let answer = async {
            match &entry.target {
                Target::Command(command) => command.run(&request).await,
                Target::Builtin(at) => {
                    house
                        .builtins
                        .get(*at)
                        .ok_or(Error::new("no such command"))?
                        .run(&house, &request, &who)
                        .await
                }
                Target::Inquiry(game) => inquire(&house, game, &request, &who).await,
                _ => Err(Refusal::new("unknown-command").into()),
            }
        };
        match guarded(answer).await.unwrap_or_else(|| Err(Error::new("it panicked").into())) {
            Ok(view) => visit.tell(view.erase(), kind),
            Err(CommandError::Refused(refusal)) => visit.refuse(&refusal, Some(&request.catalog)),
            Err(CommandError::Failed(error)) => {
                house.metrics.errors(Fault::Game).inc();
                tracing::error!(%error, command = request.call.name, "a command failed");
                visit.refuse(&Refusal::new("apology"), None);
            }
        }
        // The command may have changed how this chat's boards look.
        visit.bus.delivery.wake(&visit.link, &visit.at.chat);
    }
}

async fn inquire(
    house: &House,
    game: &Arc<LoadedGame>,
    request: &Request,
    who: &Caller,
) -> Result<View, CommandError> {
    let mut inquiry = Inquiry {
        call: request.call.clone(),
        lang: request.lang,
        options: game.options_in(&who.room),
        catalog: game.catalog.clone(),
        edits: Vec::new(),
    };
    let asked = game.clone();
    let (view, edits) = blocking(move || Ok((asked.rules.answer(&mut inquiry), inquiry.edits))).await?;
    let view = view?;
    if !edits.is_empty() {
        match house.rebuild(Some((game.manifest.id, edits))).await {
            Err(error) if request.is_bot_admin => {
                return Ok(View::new(request.say("reload-failed") + &format!("\n{error}")));
            }
            built => drop(built?),
        }
    }
    Ok(view)
}

/// A plug-in's space, by name.
struct PlugInSpace(Arc<House>, String);

#[async_trait]
impl Shelf for PlugInSpace {
    async fn get(&self, key: &str) -> Result<Option<String>, Error> {
        Ok(self.0.store.space(&self.1).await.map_err(Error::new)?.remove(key))
    }

    async fn set(&self, key: String, value: Option<String>) -> Result<(), Error> {
        let (store, edits) = (&self.0.store, vec![(key, value)]);
        store::apply(&mut store.space(&self.1).await.map_err(Error::new)?, &edits)?;
        store.edit_space(&self.1, &edits).await.map_err(Error::new)
    }
}
