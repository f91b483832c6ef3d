//! What follows a clue, a vote or a player's leaving: the next speaker, the next vote, or the ending.

use std::time::Duration;

use teahouse::game::{Flow, Round, Score, Turn};

use super::{
    count::{self, Count, Verdict},
    state::{Phase, State},
};

/// The page that is posted after each vote.
pub const BALLOTS_PAGE: &str = "ballots";
/// The time for one clue or one vote, and how much of it is left at the reminder.
const TIME: Duration = Duration::from_mins(2);
const REMINDER: Duration = Duration::from_secs(30);
/// How many rounds in a row with neither a clue nor a vote put a player out.
const SILENT_ROUNDS: usize = 2;

pub fn set_clock(round: &mut Round) -> &mut Round {
    round.within(TIME).remind(REMINDER).ping()
}

/// Goes on after the awaited players have moved, or their time is up.
pub fn advance(state: &mut State, cx: &mut Turn) -> Flow {
    match state.phase {
        Phase::Clue { speaker } => {
            state.players[speaker].was_skipped = state.players[speaker].clue.is_none();
            let mut later = state.order().skip_while(|&seat| seat != speaker).skip(1);
            let next = later.find(|&seat| state.is_candidate(seat));
            open(state, next, cx)
        }
        Phase::Vote => count_votes(state, cx),
        Phase::Over { .. } => Flow::OVER,
    }
}

/// Takes out a player who has forfeited.
///
/// Unless that ends the game, their loss is stored without a team, because `/stats` would show their side.
pub fn leave(state: &mut State, cx: &mut Turn) -> Flow {
    let (seat, was_candidate) = (cx.seat(), state.is_candidate(cx.seat()));
    (state.players[seat].is_out, state.players[seat].vote) = (true, None);
    if let Some(ending) = state.ending() {
        state.last_count = None;
        return finish(state, ending, Some(seat), cx);
    }
    if state.candidates().count() < 2 {
        state.last_count = None;
        return next_round(state, cx);
    }
    // Votes for them would be wasted, so everyone votes again.
    if state.phase == Phase::Vote && was_candidate { open(state, None, cx) } else { Flow::CONTINUE }
}

/// Waits for this speaker's clue or, with none, for a vote.
fn open(state: &mut State, speaker: Option<usize>, cx: &mut Turn) -> Flow {
    state.players.iter_mut().for_each(|player| player.vote = None);
    state.phase = speaker.map_or(Phase::Vote, |speaker| Phase::Clue { speaker });
    match speaker {
        Some(speaker) => set_clock(cx.await_seats([speaker])),
        None => set_clock(cx.await_seats(state.playing())).changeable().public(),
    };
    Flow::CONTINUE
}

/// Has each candidate give a new clue.
fn open_clues(state: &mut State, cx: &mut Turn) -> Flow {
    let speakers: Vec<_> = state.candidates().collect();
    for &seat in &speakers {
        (state.players[seat].clue, state.players[seat].was_skipped) = (None, false);
    }
    open(state, speakers.first().copied(), cx)
}

fn next_round(state: &mut State, cx: &mut Turn) -> Flow {
    let first = state.playing().find(|&seat| seat != state.first);
    (state.round, state.first, state.tied) = (state.round + 1, first.unwrap_or(0), Vec::new());
    open_clues(state, cx)
}

fn count_votes(state: &mut State, cx: &mut Turn) -> Flow {
    let votes: Vec<_> = state.players.iter().map(|player| player.vote).collect();
    let mut count = Count {
        round: state.round,
        is_second: !state.tied.is_empty(),
        clues: state
            .candidates()
            .filter_map(|seat| Some((seat, state.players[seat].clue.clone()?)))
            .collect(),
        ballots: count::ballots(&votes),
        silenced: Vec::new(),
    };
    let verdict = count.verdict();
    if let Verdict::Out(seat) = verdict {
        put_out(state, seat, cx);
    }
    if !matches!(verdict, Verdict::Tie(_)) && state.ending().is_none() {
        let is_silent = |seat: &usize| state.players[*seat].last_heard + SILENT_ROUNDS <= state.round;
        count.silenced = state.playing().filter(is_silent).collect();
        count.silenced.iter().for_each(|&seat| put_out(state, seat, cx));
    }
    state.last_count = Some(count);
    if let Some(ending) = state.ending() {
        return finish(state, ending, None, cx);
    }
    cx.post(BALLOTS_PAGE);
    let Verdict::Tie(tied) = verdict else { return next_round(state, cx) };
    state.tied = tied;
    open_clues(state, cx)
}

fn put_out(state: &mut State, seat: usize, cx: &mut Turn) {
    state.players[seat].is_out = true;
    cx.eliminate(seat);
}

/// Gives each player a result. The framework drops those of players who forfeited earlier.
fn finish(state: &mut State, ending: Phase, leaver: Option<usize>, cx: &mut Turn) -> Flow {
    state.phase = ending;
    for (seat, player) in cx.seats().to_vec().into_iter().enumerate() {
        let score = match ending {
            _ if leaver == Some(seat) => Score::lost(player),
            Phase::Over { winner: None } => Score::played(player),
            _ if state.has_won(seat) => Score::won(player),
            _ => Score::lost(player),
        };
        cx.record(score.team(state.players[seat].side.name()));
    }
    Flow::OVER
}
