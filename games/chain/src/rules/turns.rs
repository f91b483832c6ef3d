//! Taking turns: the clock, who is next, and who is out. Each turn is a round that waits for one seat.

use std::time::Duration;

use teahouse::game::{Flow, Round, Turn};

use super::state::{Ending, Form, State};

/// The clock loses a twelfth of its starting time after this many idioms, down to a quarter.
const IDIOMS_PER_STEP: u32 = 3;
const REMINDER: Duration = Duration::from_secs(15);

/// Gives a turn its time. Against the computer the clock does not shrink, since the aim is a long chain.
pub fn set_clock(state: &State, round: &mut Round) {
    if state.rules.form == Form::Duel {
        round.within(state.rules.time);
    } else {
        let twelfths = 12_u32.saturating_sub(state.length() / IDIOMS_PER_STEP).max(3);
        let time = Duration::from_secs((state.rules.time * twelfths / 12).as_secs());
        round.within(time).remind(REMINDER.min(time / 3));
    }
}

/// Ends a turn. A seat that did not answer is out, and the next must follow the same idiom.
pub fn next(state: &mut State, cx: &mut Turn) -> Flow {
    if let Some(&seat) = cx.awaited().first() {
        state.missed = cx.seats().get(seat).copied();
        if put_out(state, seat, cx) == Flow::OVER {
            return Flow::OVER;
        }
    }
    let count = cx.seats().len();
    let mut following = (1..=count).map(|step| (state.turn + step) % count);
    state.turn = following.find(|&seat| !cx.is_out(seat)).unwrap_or(state.turn);
    set_clock(state, cx.await_seats([state.turn]));
    Flow::CONTINUE
}

/// Gives a seat the last place that is free. The game ends with one seat left, or only computers.
pub fn put_out(state: &mut State, seat: usize, cx: &mut Turn) -> Flow {
    let Some(&player) = cx.seats().get(seat) else { return Flow::CONTINUE };
    cx.eliminate(seat);
    state.out.push(player);
    let left = Vec::from_iter(cx.seats().iter().copied().filter(|it| !state.out.contains(it)));
    cx.record(state.score(player, left.len() as u32 + 1));
    if left.len() > 1 && left.iter().any(|it| !it.is_computer()) {
        return Flow::CONTINUE;
    }
    end(state, Ending::Decided, cx)
}

/// Records a result for everyone who is still in.
pub fn end(state: &mut State, ending: Ending, cx: &mut Turn) -> Flow {
    state.ending = Some(ending);
    for (player, place) in state.standings(cx.seats()) {
        if !state.out.contains(&player) {
            cx.record(state.score(player, place));
        }
    }
    cx.remember(state.memory());
    Flow::OVER
}
