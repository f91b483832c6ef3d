//! Starting and playing any game. One with seats goes through a lobby, and then takes turns or plays rounds.

use super::lobby::Lobby;
use super::rules::{Act, Outcome, Play, StoredState};
use super::seats::{Seating, seat_limits};
use super::turns::Turns;
use super::views::{seated_view, stop_question};
use crate::command::Call;
use crate::game::{Effects, Manifest, Opening, Setup, Turn, Viewer};
use crate::view::View;
use crate::{Error, PlayerId, Refusal};

/// The most that a game can remember for one chat.
const MAX_MEMORY_BYTES: usize = 4096;

#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    pub game: &'a dyn Play,
    pub manifest: &'a Manifest,
}

impl Engine<'_> {
    /// For a game with seats, this usually opens a lobby.
    pub fn start(&self, cx: &mut Setup) -> Result<Result<StoredState, Refusal>, Error> {
        let started = if self.manifest.seats.is_some() { self.open(cx)? } else { self.game.start(cx)? };
        if started.is_ok() {
            self.check(&cx.turn.effects)?;
        }
        Ok(started)
    }

    fn open(&self, cx: &mut Setup) -> Result<Result<StoredState, Refusal>, Error> {
        let (Self { game, manifest }, Call { name, text, flags, .. }) = (*self, cx.call.clone());
        let mut awaited = std::mem::take(&mut cx.turn.seats);
        // Whoever went first goes last.
        let first = awaited.len().min(1);
        awaited.rotate_left(first);
        let (opening, lang, is_private) = (game.opening(cx), Some(cx.lang().tag().into()), cx.is_private());
        let computers = match opening {
            Opening::Computers(count) if manifest.computers && count < seat_limits(manifest).1 => count,
            Opening::Computers(_) => return Err(Error::new("the manifest has no seats for these computers")),
            _ => awaited.iter().filter(|player| player.is_computer()).count(),
        };
        let players = [cx.player()].into_iter().chain((1..=computers).map(PlayerId::computer)).collect();
        let options =
            manifest.lobby_options.iter().map(|&name| (name.into(), cx.option(name).into())).collect();
        let seating = Seating {
            players,
            awaited,
            call: (name, text, flags),
            options,
            lang,
            is_private,
            ..Seating::default()
        };
        cx.turn.effects.has_sat_down = opening != Opening::NoSeats;
        let outcome = match opening {
            Opening::Computers(_) if !manifest.needs_private_chat(cx.turn.buttons || is_private) => {
                Lobby { game, manifest, seating }.begin(&mut cx.turn)?
            }
            Opening::Lobby | Opening::Computers(_) => Lobby { game, manifest, seating }.wait(&mut cx.turn)?,
            Opening::NoSeats => {
                return game.start(cx)?.map_or_else(|it| Ok(Err(it)), |it| seatless(it).map(Ok));
            }
        };
        Ok(match outcome {
            Outcome::Played(state, _) => Ok(state),
            Outcome::Refused(refusal) => Err(refusal),
            Outcome::Outdated | Outcome::NoMove => Err(Refusal::new("apology")),
        })
    }

    pub fn act(&self, stored: &StoredState, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let outcome = self.dispatch(stored, act, cx)?;
        if matches!(outcome, Outcome::Played(..)) {
            self.check(&cx.effects)?;
        }
        Ok(outcome)
    }

    fn dispatch(&self, stored: &StoredState, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let (Self { game, manifest }, version) = (*self, stored.version);
        let Some(mut seating) = self.seating(stored)? else {
            return game.act(stored, act, cx);
        };
        seating.apply_options(|| game.options(), &mut cx.options);
        Ok(match seating.game.take().map(|json| StoredState { json, version }) {
            None => Lobby { game, manifest, seating }.act(act, cx)?,
            Some(state) if seating.is_seatless => match game.act(&state, act, cx)? {
                Outcome::Played(state, flow) => Outcome::Played(seatless(state)?, flow),
                other => other,
            },
            Some(state) => {
                let mover = (!matches!(act, Act::TimeOut)).then_some(cx.player);
                Turns { game, manifest, seating, state, mover }.act(act, cx)?
            }
        })
    }

    /// Fails if a game has asked for something that cannot be done.
    fn check(&self, effects: &Effects) -> Result<(), Error> {
        let cause = match effects {
            Effects { round: Some(_), .. } => "a round needs seats",
            _ if !effects.private_posts.is_empty() && !self.manifest.private_posts => {
                "post_to needs private_posts in the manifest"
            }
            Effects { memory: Some(memory), .. }
                if memory.len() > MAX_MEMORY_BYTES || memory.contains('\0') =>
            {
                "a memory holds up to 4,096 bytes, and no NUL"
            }
            _ => return Ok(()),
        };
        Err(Error::new(cause))
    }

    pub fn view(&self, stored: &StoredState, cx: &Viewer) -> Result<View<String>, Error> {
        if cx.page == Turn::STOP_PAGE {
            let board = self.view(stored, &Viewer { page: String::new(), ..cx.clone() })?;
            return Ok(if cx.over { board } else { stop_question(board, cx) });
        }
        match self.seating(stored)? {
            Some(Seating { is_seatless: true, game: Some(json), .. }) => {
                self.game.view(&StoredState { json, version: stored.version }, cx)
            }
            Some(seating) => seated_view(self.game, self.manifest, seating, stored.version, cx),
            None => self.game.view(stored, cx),
        }
    }

    /// The seated players; none in a game without seats.
    pub fn players(&self, stored: &StoredState) -> Vec<PlayerId> {
        self.seating(stored).ok().flatten().unwrap_or_default().players
    }

    pub fn has_seats(&self, stored: &StoredState) -> bool {
        self.seating(stored).ok().flatten().is_some_and(|seating| !seating.is_seatless)
    }

    /// Names what a seated player's private board has to tell them. Where that board cannot be edited, it is posted again
    /// only when this changes, since they follow the rest of the game in its group.
    pub fn news_for(&self, stored: &StoredState, player: PlayerId, is_over: bool) -> String {
        let seating = self.seating(stored).ok().flatten().unwrap_or_default();
        let (seat, has_own_view) = (seating.seat_of(player), self.manifest.private_views);
        match &seating.round {
            _ if is_over && has_own_view => "over".into(),
            _ if seating.game.is_none() => "lobby".into(),
            _ if is_over || !seat.is_some_and(|seat| seating.may_move(seat)) => "waiting".into(),
            Some(round) if round.hides_moves() => format!("round {}", round.opened),
            _ if has_own_view => stored.json.clone(),
            _ => "waiting".into(),
        }
    }

    /// The game's own state; `None` in a lobby.
    pub fn game_state(&self, all: &StoredState) -> Result<Option<StoredState>, Error> {
        let Some(seating) = self.seating(all)? else { return Ok(Some(all.clone())) };
        Ok(seating.game.map(|json| StoredState { json, version: all.version }))
    }

    /// The command that started a game with seats.
    pub fn start_call(&self, stored: &StoredState) -> Call {
        self.seating(stored).ok().flatten().unwrap_or_default().start_call()
    }

    /// The game's own state, if this player may move. In a game without seats, anyone may.
    pub fn turn_state(&self, all: &StoredState, who: Option<PlayerId>) -> Result<Option<StoredState>, Error> {
        let Some(seating) = self.seating(all)? else { return Ok(Some(all.clone())) };
        let seat = who.and_then(|player| seating.seat_of(player));
        let may_move = seating.is_seatless || seat.is_some_and(|seat| seating.may_move(seat));
        Ok(seating.game.filter(|_| may_move).map(|json| StoredState { json, version: all.version }))
    }

    fn seating(&self, stored: &StoredState) -> Result<Option<Seating>, Error> {
        self.manifest.seats.is_some().then(|| Seating::load(stored)).transpose()
    }
}

/// The stored state of a game whose manifest has seats, but which was opened without them.
fn seatless(state: StoredState) -> Result<StoredState, Error> {
    Seating { is_seatless: true, game: Some(state.json), ..Seating::default() }.save(state.version)
}
