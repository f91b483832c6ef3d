//! Playing a move and committing it.

mod daily;

use std::sync::Arc;

pub(crate) use daily::daily;

use crate::{
    Error, Lang, Phrase, PlayerId, Refusal,
    clock::{Millis, millis, system_time},
    command::Call,
    game::{Daily, Effects, Flow, Setup, Turn},
    house::House,
    i18n::Catalog,
    id::{Address, BoardId, ChatKey},
    registry::{Act, LoadedGame, Outcome},
    store::{Change, Commit, EventKey, Opening, Room, Slot, StoreError, Stored, Table},
    tasks::blocking,
};

/// How often a move is played again when other writers keep getting in first.
const MAX_ATTEMPTS: usize = 8;
/// The most unfinished games that one player may have begun, and that one chat may hold.
const MAX_GAMES_A_PLAYER: i64 = 200;
const MAX_GAMES_A_CHAT: i64 = 10_000;

/// Every way that an event can end without a change.
pub(crate) enum Halt {
    /// With the translations of whoever refused; the framework's if `None`.
    Refused(Refusal, Option<Arc<Catalog>>),
    Failed(Error),
    Store(StoreError),
    /// A copy of an event, or chat that was no move.
    Ignored,
    /// The button's board is behind the game.
    Outdated,
    /// The platform must first be asked whether the sender is an admin.
    NeedsAdmin,
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal, None)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

/// Who acts, and by what event. A timer acts as the starter, with no event.
pub(crate) struct Actor<'a> {
    pub event: Option<&'a EventKey>,
    pub player: PlayerId,
    pub lang: Option<Lang>,
    pub admin: Option<bool>,
    pub pictures: bool,
    pub room: &'a Room,
}

impl Actor<'_> {
    fn turn(&self, house: &House, game: &LoadedGame, starter: PlayerId, now: Millis) -> Result<Turn, Error> {
        Ok(Turn {
            seats: Vec::new(),
            out: Vec::new(),
            player: self.player,
            starter,
            now: system_time(now),
            today: house.registry().config.day(now),
            options: game.options_in(self.room),
            rng: house.clock.rng()?,
            pictures: self.pictures,
            admin: self.admin,
            needs_admin: false.into(),
            effects: Effects::default(),
        })
    }
}

impl Commit {
    /// The board that is now owed; `None` after a conflict.
    pub fn board(self) -> Result<Option<BoardId>, Halt> {
        match self {
            Self::Done(board) => Ok(Some(board)),
            Self::Duplicate => Err(Halt::Ignored),
            Self::Conflict => Ok(None),
        }
    }
}

/// What a game is started from.
pub(crate) struct Beginning<'a> {
    pub call: Call,
    pub daily: Option<Daily>,
    /// The game that this one is the rematch of.
    pub after: Option<&'a Table>,
}

/// Starts a game; `None` if someone else started it here first.
pub(crate) async fn start(
    house: &House,
    game: &Arc<LoadedGame>,
    at: &Address,
    actor: &Actor<'_>,
    Beginning { call, daily, after }: Beginning<'_>,
) -> Result<Option<BoardId>, Halt> {
    let (event, now) = (actor.event.ok_or(Halt::Ignored)?, house.clock.now());
    match house.store.load(actor.player, actor.room.id).await? {
        (MAX_GAMES_A_PLAYER.., _) => {
            return Err(Refusal::new("too-many-games").with("count", MAX_GAMES_A_PLAYER).into());
        }
        (_, MAX_GAMES_A_CHAT..) => {
            return Err(Refusal::new("too-many-games-here").with("count", MAX_GAMES_A_CHAT).into());
        }
        _ => {}
    }
    let day = daily.as_ref().map(Daily::day);
    let (rules, mut setup) =
        (game.clone(), Setup { call, daily, turn: actor.turn(house, game, actor.player, now)? });
    setup.turn.seats = after.map(|old| game.rules.seats(&old.state)).unwrap_or_default();
    let (state, effects) = {
        let _turn = game.calls.acquire().await;
        blocking(move || Ok((rules.rules.start(&mut setup)?, setup.turn.effects))).await?
    };
    let opening = Opening {
        game: game.manifest.id,
        room: actor.room.id,
        topic: at.topic.clone(),
        starter: actor.player,
        owned: game.manifest.per_player || day.is_some(),
        slot: day.map_or(Slot::Ordinary, Slot::Daily),
        follows: after.map(|old| old.session),
        lang: actor.lang,
        state: state.map_err(|refusal| Halt::Refused(refusal, Some(game.catalog.clone())))?,
        deadline: day
            .map(|day| house.registry().config.end_of(day))
            .or(effects.deadline.flatten().map(|after| now + millis(after))),
    };
    house.store.open_session(event, opening, now).await?.board()
}

/// What becomes of the board where a move was made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Redraw {
    InPlace,
    Anew,
    /// As in place, but the move came from a private view, so the page that it turns to is not the board's.
    Aside,
}

/// Plays `act`, commits it and so owes the board. Returns what the player is to be told, and the page.
pub(crate) async fn play(
    house: &House,
    game: &Arc<LoadedGame>,
    (chat, table): (&ChatKey, &Table),
    actor: &Actor<'_>,
    (act, redraw): (Act, Redraw),
) -> Result<(Option<Phrase>, String), Halt> {
    let mut table = table.clone();
    for _ in 0..MAX_ATTEMPTS {
        let now = house.clock.now();
        let timed_out = matches!(act, Act::TimeOut);
        if timed_out && table.deadline.is_none_or(|deadline| deadline > now) {
            return Err(Halt::Ignored);
        }
        if !table.live {
            return Err(Refusal::new("game-over").into());
        }
        let (state, flow, effects) = decide(house, game, &table, actor, &act, now).await?;
        let deadline = match effects.deadline {
            _ if flow.over => None,
            Some(after) if table.day.is_none() => after.map(|after| now + millis(after)),
            _ => table.deadline.filter(|_| !timed_out),
        };
        let change = Change {
            state,
            over: flow.over,
            deadline,
            page: if redraw == Redraw::Aside { String::new() } else { effects.page.clone() },
            // A post would otherwise bury the live board.
            anew: redraw == Redraw::Anew || !(flow.over || effects.posts.is_empty()),
            posts: effects.posts,
            scores: effects.scores,
            today: house.registry().config.day(now),
        };
        let mover = actor.event.map(|event| (event, actor.player));
        if house.store.commit(mover, &table, change, now).await?.board()?.is_some() {
            return Ok((effects.notice, effects.page));
        }
        table = house.store.table(chat, table.session).await?.ok_or(Refusal::new("game-over"))?;
    }
    Err(Refusal::new("busy").into())
}

/// Asks the game what `act` does.
async fn decide(
    house: &House,
    game: &Arc<LoadedGame>,
    table: &Table,
    actor: &Actor<'_>,
    act: &Act,
    now: Millis,
) -> Result<(Stored, Flow, Effects), Halt> {
    let mut turn = actor.turn(house, game, table.starter, now)?;
    let _turn = game.calls.acquire().await;
    let (rules, state, revision, played) = (game.clone(), table.state.clone(), table.revision, act.clone());
    match blocking(move || Ok((rules.rules.act(&state, revision, &played, &mut turn)?, turn))).await {
        Ok((_, turn)) if turn.needs_admin.get() => Err(Halt::NeedsAdmin),
        Ok((Outcome::Played(state, flow), turn)) => Ok((state, flow, turn.effects)),
        Ok((Outcome::Refused(refusal), _)) => Err(Halt::Refused(refusal, Some(game.catalog.clone()))),
        Ok((Outcome::Outdated, _)) => Err(Halt::Outdated),
        Ok((Outcome::Passed, _)) => Err(Halt::Ignored),
        // A broken game must not hold its chat for ever. Its state is kept as it is.
        Err(error) if matches!(act, Act::Stop) => {
            tracing::error!(%error, session = table.session.0, "a broken game was stopped");
            Ok((
                table.state.clone(),
                Flow::OVER,
                Effects { notice: Some("broken-game-stopped".into()), ..Effects::default() },
            ))
        }
        Err(error) => Err(error.into()),
    }
}
