//! The end of a race, in which anyone may answer.

use teahouse::game::{Flow, Turn};

use super::state::{Ending, State};

/// Records a result for everyone who scored. A race with one player counts on no leaderboard.
pub fn end(state: &mut State, ending: Ending, cx: &mut Turn) -> Flow {
    state.ending = Some(ending);
    let standings = state.standings(&[]);
    for &(player, place) in &standings {
        cx.record(state.score(player, place).ranked(standings.len() > 1));
    }
    Flow::OVER
}
