//! Finding the game or command that an event is for, and checking that its sender may use it.

use std::sync::Arc;

use super::access::check_access;
use super::board_order::order_boards;
use super::choose::{choose, parser};
use super::duplicates::note_board;
use super::parse::{Intent, Run, Via};
use crate::Refusal;
use crate::base::{Fault, Press, Pressed, Subject};
use crate::command::{Call, Spec};
use crate::delivery::Delivery;
use crate::engine::Act;
use crate::game::{Heard, Manner, StopBy};
use crate::registry::{Entry, LoadedGame, Target};
use crate::services::Services;
use crate::session::{
    Builtins, Caller, CommandCall, Halt, Handled, Handler, Incoming, Move, Reply, explain_ran_out, give_tip,
    greet, invite, join, leave, list_games, pass_on_text, play, play_again, press_in_private, press_on,
    prompt, prompt_for_command, redraw, refuse, refuse_unplayed, resolve_player, run_command, show_apart,
    show_secret, start, welcome,
};
use crate::store::{Board, Lookup, Redraw, StoreError};

/// An event, and what the store holds about it.
struct Router<'a> {
    services: &'a Arc<Services>,
    delivery: Arc<Delivery>,
    event: Arc<Incoming>,
    found: Arc<Lookup>,
}

pub(super) async fn route(
    services: &Arc<Services>,
    builtins: Builtins,
    event: &Arc<Incoming>,
    intent: Intent,
    reply: &mut Reply,
) -> Handled {
    let (event, intent) = choose(services, event, intent).await?;
    check_access(services, &event, &intent)?;
    let session = if let Intent::Button(press, _) = &intent { press.session } else { None };
    let (mut event, mut found) = (event.clone(), services.store.look_up(event.lookup_key(session)).await?);
    // An event that was sent just before its chat moved follows the chat.
    if let Some(id) = &found.moved_to {
        event = Arc::new(event.moved_to(id));
        found = services.store.look_up(event.lookup_key(session)).await?;
    }
    if let Some(chat_row) = found.chat_row.as_ref().filter(|row| row.private && !event.chat.private) {
        services.store.make_group(chat_row.id).await?;
        found = services.store.look_up(event.lookup_key(session)).await?;
    }
    // A server's settings apply from a channel's first command. Mere chat stores nothing.
    let is_chat = matches!(&intent, Intent::Chat(_) | Intent::Run(Run { via: Via::BareWord, .. }));
    if let Some(server) = event.chat.server.as_ref().filter(|_| !event.chat.private)
        && found.chat_row.as_ref().map_or(!is_chat, |row| row.server.as_ref() != Some(server))
    {
        services.store.set_server(&event.at.chat, server).await?;
        found = services.store.look_up(event.lookup_key(session)).await?;
    }
    if found.chat_row.as_ref().is_some_and(|row| row.settings.is_damaged) {
        let what = format!("the chat {} has settings that follow the config instead", event.chat.id);
        services.report(Fault::Store, what, "they cannot be read; any change in /settings mends that");
    }
    // Where only the answers to interactions can be shown, this is the first chance for a game that timed out.
    if let Some(chat_row) =
        found.chat_row.as_ref().filter(|_| found.has_unreached && reply.carries_messages())
    {
        services.store.resume_unreached(chat_row).await?;
        reply.wake();
    }
    if let Some((message, session)) = event.seen_board.as_ref().filter(|_| found.message_of.is_none()) {
        note_board(services, &event.connection, &event.at.chat, message, *session).await?;
        found.message_of = Some(*session);
    }
    order_boards(&mut found, &event, &intent).await;
    let router = Router { services, delivery: reply.delivery.clone(), event, found: Arc::new(found) };
    let Router { event, found, .. } = &router;
    reply.adapt_to(event, found);
    // A reply to the prompt of a command completes that command.
    let prompted = found
        .prompted_verb
        .as_ref()
        .filter(|_| found.message_of.is_none() && matches!(intent, Intent::Chat(_)));
    let intent = match (intent, prompted) {
        (Intent::Chat(heard), Some(line)) => {
            parser(event, &event.connection.identity().name).answered(line, &heard.text)
        }
        (intent, _) => intent,
    };
    let is_open = matches!(&intent, Intent::Run(run) if run.entries.iter().any(|it| it.spec.open_to_ignored));
    let is_ignored =
        found.chat_row.as_ref().is_some_and(|row| row.settings.ignored.contains(&event.sender.id));
    let Run { entries, call, via } = match intent {
        _ if is_ignored && !is_open && !event.is_bot_admin() => return Err(Halt::Ignored),
        Intent::Refuse(refusal) => return Err(refusal.into()),
        Intent::Choose(_) => return refuse("bad-button"),
        Intent::Greet => return greet(services, event, reply).await,
        Intent::Chat(heard) => return router.overhear(reply, heard).await,
        Intent::Button(press, answer) => return router.press(reply, press, answer).await,
        Intent::Prompt(Run { entries, call, .. }, line) => {
            let entry = entries.first().ok_or(Halt::Ignored)?;
            event.authorise_call(&entry.spec, &call)?;
            return prompt_for_command(&router.caller().await?, reply, entry, &call, line).await;
        }
        Intent::Run(run) => run,
    };
    let entry = entries.first().ok_or(Halt::Ignored)?.clone();
    let handler = match &entry.target {
        // A word without a prefix is ordinary chat unless its game is running.
        Target::Verb(_) if is_chat && !event.chat.private && router.board_for(&entries).is_none() => {
            return Err(Halt::Ignored);
        }
        Target::Verb(_) if call.name == Entry::BOARD && !call.text.is_empty() => {
            let game = event.registry.directory.game(&call.text).ok_or(Refusal::new("help-unknown"))?;
            let is_named = |entry: &Arc<Entry>| entry.verb_of().is_some_and(|it| it.manifest.id == game.id);
            return router
                .verb(reply, &entries.into_iter().filter(is_named).collect::<Vec<_>>(), call, via)
                .await;
        }
        Target::Verb(_) => return router.verb(reply, &entries, call, via).await,
        Target::Join => return join(&router.caller().await?, reply, &call.text).await,
        Target::Welcome => return welcome(&router.caller().await?, reply, &call).await,
        Target::Start(game) if let Via::Again(old) = via => {
            return play_again(&router.caller().await?, reply, game, old).await;
        }
        Target::Start(game) => return start(&router.caller().await?, reply, game, call).await,
        Target::GameCommand(game) => Handler::Game(game.clone()),
        Target::Command(command) => Handler::Command(command.clone()),
        Target::Plugin(plugin) => Handler::Plugin(plugin.clone()),
        Target::Builtin(place) => Handler::Builtin(*builtins.get(*place).ok_or(Halt::Ignored)?),
    };
    let run = async {
        event.authorise_call(&entry.spec, &call)?;
        // Button data can be forged, and no menu may take a board's place.
        let replaces = event.pressed.clone().filter(|_| via == Via::Menu && found.message_of.is_none());
        run_command(router.caller().await?, reply, CommandCall { entry, handler, call, replaces }).await?;
        if prompted.is_some() {
            router.remove_prompt(reply).await;
        }
        Ok(())
    };
    run.await
        .map_err(|halt| if is_ignored && matches!(halt, Halt::Refused(..)) { Halt::Ignored } else { halt })
}

impl Router<'_> {
    async fn caller(&self) -> Result<Caller, StoreError> {
        resolve_player(&self.delivery, &self.event, &self.found).await
    }

    /// Has the prompt that the event replies to deleted. A failure here must not have the event handled again.
    async fn remove_prompt(&self, reply: &Reply) {
        let Some(prompt) = &self.event.reply_to else { return };
        let removed = self.services.store.remove_now(&self.event.at.chat, prompt).await;
        removed.unwrap_or_else(|error| self.services.store_failed("a prompt is deleted later", &error));
        reply.wake();
    }

    async fn no_game(&self, games: String, reply: &Reply) -> Result<Refusal, StoreError> {
        let ran_out = explain_ran_out(self.services, &self.event, &self.found, reply.lang).await?;
        Ok(ran_out.unwrap_or_else(|| Refusal::new("no-game").with("games", games)))
    }

    /// The first board whose game has one of these verbs.
    fn board_for<'e>(&self, entries: &'e [Arc<Entry>]) -> Option<(&Board, &'e Spec, &'e Arc<LoadedGame>)> {
        let mut pairs =
            self.found.boards.iter().flat_map(|board| entries.iter().map(move |entry| (board, entry)));
        pairs.find_map(|(board, entry)| {
            Some((board, &entry.spec, entry.verb_of().filter(|it| it.manifest.id == board.game)?))
        })
    }

    /// The game that has ended, if what the sender types may be meant for it and not for this board. They may have
    /// left the board for that game, and not asked for it since, or be replying to a message of that game.
    fn ended_before(&self, board: &Board) -> Option<&Arc<LoadedGame>> {
        let Lookup { boards, left_for, message_of, .. } = &*self.found;
        let is_reply_to_ended = message_of.is_some_and(|of| boards.iter().all(|it| it.session != of));
        let left_for = left_for.iter().find(|(session, _)| *session == board.session).map(|(_, game)| game);
        let game = left_for.or((is_reply_to_ended && board.day.is_some()).then_some(&board.game))?;
        self.event.registry.game(game).filter(|_| *message_of != Some(board.session))
    }

    async fn verb(&self, reply: &mut Reply, entries: &[Arc<Entry>], call: Call, via: Via) -> Handled {
        let Some((board, spec, game)) = self.board_for(entries) else {
            // A game may have ended while the bot could not write here.
            if let Some(chat_row) = self.found.chat_row.as_ref().filter(|_| call.name == Entry::BOARD)
                && self.services.store.resume_boards(&self.event.key, chat_row).await?.ok_or(Halt::Ignored)?
            {
                reply.wake();
                return Ok(());
            }
            let games = list_games(entries.iter().filter_map(|entry| entry.verb_of()), reply.lang);
            return Err(self.no_game(games, reply).await?.into());
        };
        self.event.authorise(spec.role)?;
        let who = self.caller().await?;
        let has_verb = |ended| entries.iter().filter_map(|it| it.verb_of()).any(|it| Arc::ptr_eq(it, ended));
        let act = match spec.name {
            Entry::BOARD => return redraw(&who, reply, board, Some(""), Redraw::Anew).await,
            Entry::INVITE => return invite(&who, reply, board).await,
            Entry::LEAVE => return leave(&who, reply, game, board).await,
            _ if self.ended_before(board).is_some_and(has_verb) => return Err(too_late(game, reply)),
            Entry::STOP if call.flag(Entry::YES) => Act::Stop(StopBy::Confirmation),
            Entry::STOP if via == Via::BareWord => Act::Stop(StopBy::BareWord),
            Entry::STOP => Act::Stop(StopBy::Command),
            _ => Act::Read(call),
        };
        play(&who, reply, Move { game, board, act, redraw: Redraw::AtFoot }).await
    }

    /// Offers chat that is no command to each running game, until one takes it as a move.
    async fn overhear(&self, reply: &mut Reply, heard: Heard) -> Handled {
        let Self { event, found, .. } = self;
        if let Some(verb) = &found.prompted_verb {
            self.verb(reply, &event.registry.named(verb), Call::new(verb, heard.text), Via::Command).await?;
            self.remove_prompt(reply).await;
            return Ok(());
        }
        let is_listened_to = pass_on_text(&self.delivery, event, found, &heard.text).await?;
        let heard_by = |board: &Board| {
            let is_reply = heard.manner == Manner::Aside && Some(board.session) == found.message_of;
            let (manner, speaker) =
                (if is_reply { Manner::Reply } else { heard.manner }, found.player.as_ref());
            Heard { manner, speaker: speaker.map(|player| player.id), ..heard.clone() }
        };
        for board in &found.boards {
            let Some(game) = event.registry.game(&board.game) else { continue };
            let (heard, ended) = (heard_by(board), self.ended_before(board));
            // Nothing is stored about a speaker until their words are known to be a move.
            let is_known = found.player.as_ref().is_some_and(|player| player.matches(&event.profile()));
            if board.shared || !is_known || ended.is_some() {
                let (state, heard, speaker) =
                    (board.state.clone(), heard.clone(), found.player.as_ref().map(|it| it.id));
                let is_move = move |game: &LoadedGame| match game.engine().turn_state(&state, speaker)? {
                    Some(state) => game.rules.is_move(&state, &heard),
                    None => Ok(false),
                };
                if !game.call(Subject::Session(board.session), is_move).await? {
                    continue;
                }
            }
            if let Some((ended, heard)) = ended.map(|ended| (ended, heard.clone()))
                && ended
                    .call(Subject::Chat(event.at.chat.clone()), move |it| Ok(it.rules.may_overhear(&heard)))
                    .await?
            {
                return Err(too_late(game, reply));
            }
            let mv = Move { game, board, act: Act::Overhear(heard), redraw: Redraw::AtFoot };
            match play(&self.caller().await?, reply, mv).await {
                Err(Halt::Ignored) => {}
                played => return played,
            }
        }
        let games = || list_games(event.registry.games.iter(), reply.lang);
        match heard.manner {
            Manner::Direct if is_listened_to => Ok(()),
            Manner::Direct if found.boards.is_empty() => Err(self.no_game(games(), reply).await?.into()),
            Manner::Direct => refuse_unplayed(event, found, &heard).await,
            _ => give_tip(self.services, event, found, reply, heard_by).await,
        }
    }

    /// A press of a board's button. `answer` is what was written in its form.
    async fn press(&self, reply: &mut Reply, press: Press, answer: Option<String>) -> Handled {
        let board = self.found.boards.first().filter(|board| Some(board.session) == press.session);
        let ended = match (board, press.session, &press.action) {
            (None, Some(session), Pressed::PageApart(_)) => {
                self.services.store.board(&self.event.at.chat, session).await?
            }
            _ => None,
        };
        let board = board.or(ended.as_ref()).ok_or(Refusal::new("game-over"))?;
        let game = self.event.registry.game(&board.game).ok_or(Refusal::new("game-off"))?;
        // A press on an old message may not say which topic it was in.
        reply.chat.topic = Some(board.topic.clone()).filter(|topic| !topic.is_empty());
        let caller = self.caller().await?;
        let owner = board.owner.unwrap_or(caller.player.id);
        let Some(who) = caller.as_owner(owner).await? else {
            let names = caller.store().snapshot(board.id).await?.map(|it| it.names).unwrap_or_default();
            let name =
                names.into_iter().find(|(id, _)| *id == owner).map(|(_, name)| name).unwrap_or_default();
            let refusal = Refusal::new("not-your-game").with("command", game.manifest.start.name);
            return Err(refusal.with("name", name).into());
        };
        let how = if self.event.is_typed_press { Redraw::AtFoot } else { Redraw::InPlace };
        let act = match press.action {
            Pressed::Ask(verb) => {
                let spec = game.manifest.verbs.iter().find(|spec| spec.name == verb && spec.text.is_some());
                let spec = spec.ok_or(Refusal::new("bad-button"))?;
                self.event.authorise(spec.role)?;
                let Some(answer) = answer else {
                    return who.mark_seen().await.map(|()| prompt(&who, reply, game, board.session, spec));
                };
                Act::Read(Call::new(verb, answer))
            }
            Pressed::PageApart(page) => return show_apart(&who, reply, game, board, page).await,
            Pressed::Secret(page) => return show_secret(&who, reply, board, page).await,
            _ if press.is_private => return press_in_private(&who, reply, game, board, press).await,
            Pressed::Play(mv) => press_on(board, mv, press.revision),
            Pressed::Page(page) => return redraw(&who, reply, board, Some(&page), how).await,
            Pressed::Stop if press.revision != Some(board.revision) => return refuse("stop-outdated"),
            Pressed::Stop => {
                let declared = game.manifest.verbs.iter().find(|spec| spec.name == Entry::STOP);
                declared.map_or(Ok(()), |spec| self.event.authorise(spec.role))?;
                Act::Stop(StopBy::Confirmation)
            }
            Pressed::Command(_) | Pressed::Menu(_) | Pressed::Again(_) => return refuse("bad-button"),
        };
        let played = play(&who, reply, Move { game, board, act, redraw: how }).await;
        let Err(Halt::Outdated) = played else { return played };
        redraw(&who, &mut reply.without_responder(), board, None, Redraw::InPlace).await?;
        reply.refuse(Refusal::new("outdated"));
        Ok(())
    }
}

/// The refusal of a move that was probably meant for a game that has ended, and not for the `open` one.
fn too_late(open: &LoadedGame, reply: &Reply) -> Halt {
    let title = open.catalog.find(reply.lang, &"title".into()).unwrap_or_else(|| open.manifest.id.into());
    Refusal::new("last-game-over").with("game", title).with("id", open.manifest.id).into()
}
