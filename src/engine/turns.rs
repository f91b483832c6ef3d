//! A move in a game with seats: who may make it, and whose turn or which round comes next.

use super::outcome::{limit_results, settle};
use super::round::{OpenRound, duration, since_epoch};
use super::rules::{Act, BoardAge, Outcome, Play, StoredState};
use super::seats::{FORFEIT, GAME_MOVE, Seating};
use crate::base::{Millis, SECOND, millis};
use crate::game::{Flow, Manifest, MoveKind, Ping, Turn};
use crate::{Error, PlayerId, Refusal};

/// How long a computer takes over a move, so that people can see the one before.
const COMPUTER_WAITS: Millis = SECOND;

/// A game with seats that has started.
pub(super) struct Turns<'a> {
    pub game: &'a dyn Play,
    pub manifest: &'a Manifest,
    pub seating: Seating,
    pub state: StoredState,
    /// `None` for a timer.
    pub mover: Option<PlayerId>,
}

impl Turns<'_> {
    pub fn act(mut self, act: &Act, cx: &mut Turn) -> Result<Outcome, Error> {
        let is_timer = matches!(act, Act::TimeOut);
        if is_timer {
            self.seating.wakes_at = None;
            if self.remind(cx) {
                return self.finish(Flow::CONTINUE, cx);
            }
        }
        // A refusal would tell the chat who takes part in a secret round.
        let is_playing = self.seating.seat_of(cx.player).is_some();
        cx.is_secret = is_playing && self.seating.round.as_ref().is_some_and(|round| round.is_secret);
        let (act, seat) = match self.translate(act, cx) {
            Ok((Act::Stop(_), _)) => return self.finish(Flow::OVER, cx),
            Ok(translated) => translated,
            Err(outcome) => return Ok(outcome),
        };
        if is_timer && !matches!(act, Act::Computer) {
            self.seating.deadline = None;
        }
        let (players, out) = (self.seating.players.clone(), self.seating.out.clone());
        (cx.player, cx.seats, cx.out) = (players.get(seat).copied().unwrap_or(cx.player), players, out);
        let (before, had_round) = (cx.clone(), self.seating.round.is_some());
        let mut flow = match self.call(&act, seat, cx)? {
            Ok(flow) => flow,
            Err(_) if matches!(act, Act::Computer) => {
                *cx = before;
                self.call(&Act::Forfeit, seat, cx)?.unwrap_or(Flow::OVER)
            }
            Err(outcome) => return Ok(outcome),
        };
        if !flow.over
            && cx.effects.round.is_none()
            && self.seating.round.as_ref().is_some_and(OpenRound::is_complete)
        {
            // Whoever happened to move last must not be told what was meant for another.
            let told = (cx.effects.notice.take(), cx.effects.whisper.take());
            flow = self.call(&Act::EndRound, seat, cx)?.unwrap_or(Flow::OVER);
            (cx.effects.notice, cx.effects.whisper) = told;
        }
        if matches!(act, Act::Computer) {
            (cx.effects.kind, cx.effects.notice, cx.effects.whisper) = (MoveKind::Computer, None, None);
        }
        match &self.seating.round {
            _ if flow.over || cx.effects.round.is_some() => {}
            Some(round) if round.is_secret && cx.effects.posts.is_empty() => {
                cx.effects.kind = MoveKind::Secret
            }
            Some(_) => {}
            None if had_round || seat == self.seating.turn || cx.is_out(self.seating.turn) => {
                let next =
                    self.seating.playing_from(cx.effects.next_seat.unwrap_or(self.seating.turn + 1)).next();
                self.seating.turn = next.unwrap_or(seat);
                let own = cx.effects.deadline.or(had_round.then_some(None));
                cx.effects.deadline = self.manifest.turn_time.map(Some).or(own);
            }
            None => {}
        }
        self.finish(flow, cx)
    }

    /// Has the game do one thing. The inner error is what became of an act that it did not play.
    fn call(&mut self, act: &Act, seat: usize, cx: &mut Turn) -> Result<Result<Flow, Outcome>, Error> {
        cx.awaited = self.seating.round.as_ref().map(|round| round.awaited.clone()).unwrap_or_default();
        cx.awaited.retain(|&awaited| awaited != seat || matches!(act, Act::EndRound));
        if matches!(act, Act::Forfeit) {
            cx.forfeit(seat);
        }
        let (state, flow) = match self.game.act(&self.state, act, cx)? {
            Outcome::Played(state, flow) => (state, flow),
            other => return Ok(Err(other)),
        };
        self.state = state;
        cx.effects.ends_round |= self.seating.round.take_if(|_| matches!(act, Act::EndRound)).is_some();
        if let Some(round) =
            self.seating.round.as_mut().filter(|_| !cx.effects.keeps_waiting || cx.player.is_computer())
        {
            round.awaited.retain(|&awaited| awaited != seat);
        }
        Ok(Ok(settle(&mut self.seating, self.manifest, flow, cx)))
    }

    /// Pings those who have not moved, if it is time for that and not yet for anything else.
    fn remind(&mut self, cx: &mut Turn) -> bool {
        let (now, has_computer) = (since_epoch(cx.now), self.seating.waiting_computer().is_some());
        let Seating { round: Some(round), deadline, players, .. } = &mut self.seating else { return false };
        let Some(deadline) = deadline.filter(|deadline| now < *deadline && !has_computer) else {
            return false;
        };
        if round.is_complete() {
            return false;
        }
        round.remind_at = None;
        let players = round.awaited.iter().filter_map(|&seat| players.get(seat).copied()).collect();
        let ping = Ping { players, is_secret: round.is_secret, time_left: Some(duration(deadline - now)) };
        (cx.effects.ping, cx.effects.kind) = (Some(ping), MoveKind::Secret);
        true
    }

    /// Opens any round that the game asked for, sets the session's deadline, and stores the state.
    pub fn finish(mut self, flow: Flow, cx: &mut Turn) -> Result<Outcome, Error> {
        let (seating, now) = (&mut self.seating, since_epoch(cx.now));
        if let Some(mut asked) = cx.effects.round.take().filter(|_| !flow.over) {
            asked.time = asked.time.or(self.manifest.turn_time);
            let round = OpenRound::new(&asked, seating.playing_from(0), cx.revision, now);
            let players =
                round.awaited.iter().map(|&seat| seating.players[seat]).filter(|it| Some(*it) != self.mover);
            let ping = Ping { players: players.collect(), is_secret: round.is_secret, time_left: None };
            (cx.effects.ping, cx.effects.deadline) = (asked.pings.then_some(ping), Some(asked.time));
            seating.turn =
                round.awaited.first().copied().filter(|_| !round.is_secret).unwrap_or(seating.turn);
            cx.effects.ends_round |= seating.round.replace(round).is_some();
        }
        if let Some(after) = cx.effects.deadline {
            seating.deadline = after.map(|after| now + millis(after));
        }
        if seating.round.is_some() || seating.has_computers() {
            // A round whose seats are all out ends by the timer, since the next may be empty too.
            let is_due = seating.waiting_computer().is_some()
                || seating.round.as_ref().is_some_and(OpenRound::is_complete);
            let remind_at = seating.round.as_ref().and_then(|round| round.remind_at);
            let wakes_at = [seating.deadline, remind_at, is_due.then_some(now + COMPUTER_WAITS)]
                .into_iter()
                .flatten()
                .min();
            // An unchanged deadline is left alone, because it may have been put back for an outage.
            let is_changed =
                std::mem::replace(&mut seating.wakes_at, wakes_at) != wakes_at || wakes_at.is_none();
            cx.effects.deadline = is_changed.then(|| wakes_at.map(|at| duration(at - now)));
        }
        limit_results(seating, self.manifest, flow, cx);
        seating.game = Some(self.state.json);
        Ok(Outcome::Played(seating.save(self.state.version)?, flow))
    }

    /// What an act is to the game, and whose seat makes it.
    fn translate(&self, act: &Act, cx: &Turn) -> Result<(Act, usize), Outcome> {
        let (seating, refuse) = (&self.seating, |key| Err(Outcome::Refused(Refusal::new(key))));
        let (own, seat) = match (act, seating.seat_of(cx.player)) {
            (Act::TimeOut, _) if let Some(seat) = seating.waiting_computer() => {
                return Ok((Act::Computer, seat));
            }
            (Act::TimeOut, _) if seating.round.is_some() => return Ok((Act::EndRound, seating.turn)),
            (Act::TimeOut, _) if self.manifest.turn_time.is_some() => {
                return Ok((Act::Forfeit, seating.turn));
            }
            (Act::TimeOut, _) => return Ok((Act::TimeOut, seating.turn)),
            (Act::Stop(_), None) if cx.is_chat_admin() => return Ok((act.clone(), seating.turn)),
            (Act::Overhear(_), seat) if !seat.is_some_and(|seat| seating.may_move(seat)) => {
                return Err(Outcome::NoMove);
            }
            (_, None) if seating.players.contains(&cx.player) => return refuse("seat-is-out"),
            (_, None) => return refuse("not-seated"),
            (Act::Stop(_) | Act::Forfeit, Some(seat)) => return Ok((Act::Forfeit, seat)),
            (Act::Press(word, _), Some(seat)) if word == FORFEIT => return Ok((Act::Forfeit, seat)),
            (Act::Press(word, age), Some(seat)) => {
                let age = match &seating.round {
                    Some(round) if !round.drew(*age) => return refuse("round-over"),
                    Some(_) => BoardAge::Current,
                    None => *age,
                };
                (Act::Press(word.strip_prefix(GAME_MOVE).ok_or(Outcome::Outdated)?.into(), age), seat)
            }
            (_, Some(seat)) => (act.clone(), seat),
        };
        match &seating.round {
            Some(round)
                if !matches!(own, Act::Press(..)) && cx.seen.is_some_and(|seen| seen < round.opened) =>
            {
                refuse("round-over")
            }
            _ if seating.may_move(seat) => Ok((own, seat)),
            Some(round) if round.is_secret => refuse("cannot-move-now"),
            Some(round) if round.members.contains(&seat) => refuse("already-moved"),
            _ => refuse("not-your-turn"),
        }
    }
}
