//! Which seats are out after a move, whether that ends the game, and the results that the engine gives.

use super::seats::Seating;
use crate::game::{Flow, Manifest, Score, Turn};

/// Takes out the seats that a move has eliminated, and gives the results that the game has not. Returns whether the
/// game goes on.
pub(super) fn settle(seating: &mut Seating, manifest: &Manifest, flow: Flow, cx: &mut Turn) -> Flow {
    let eliminated = cx.out.split_off(seating.out.len());
    seating.out.extend(&eliminated);
    cx.out.clone_from(&seating.out);
    seating.forfeited.append(&mut cx.effects.forfeits);
    if let Some(round) = &mut seating.round {
        round.awaited.retain(|seat| !eliminated.contains(seat));
    }
    let playing: Vec<_> = seating.playing_from(0).map(|seat| seating.players[seat]).collect();
    let has_last_seat = !manifest.teams && !eliminated.is_empty() && playing.len() < 2;
    let over = flow.over || has_last_seat || playing.iter().all(|player| player.is_computer());

    let losers = eliminated.iter().filter(|_| !manifest.teams);
    let losses = losers.filter_map(|&seat| seating.players.get(seat).copied()).map(Score::lost);
    let wins = playing.iter().copied().filter(|_| has_last_seat).map(Score::won);
    let others = seating.players.iter().copied().filter(|_| over && manifest.teams).map(Score::played);
    for score in losses.chain(wins).chain(others) {
        if cx.effects.scores.iter().all(|given| given.player != score.player) {
            cx.record(score);
        }
    }
    Flow { over }
}

/// Drops the results of players who have had their last, and keeps a game with computers off the leaderboards.
pub(super) fn limit_results(seating: &mut Seating, manifest: &Manifest, flow: Flow, cx: &mut Turn) {
    // A forfeit is a loss, whatever becomes of the player's team. It waits for the end, when the game names that team.
    let quitters = seating.forfeited.iter().filter_map(|&seat| seating.players.get(seat).copied());
    for player in quitters.filter(|_| manifest.teams) {
        let own = cx.effects.scores.iter_mut().filter(|score| score.player == player);
        own.for_each(|score| score.won = Some(false));
        cx.effects.scores.extend(flow.over.then(|| Score::lost(player)));
    }
    let is_ranked = !seating.has_computers();
    cx.effects.credits.retain(|_| is_ranked);
    cx.effects.scores.retain_mut(|score| {
        score.ranked &= is_ranked;
        let is_repeat = seating.scored.contains(&score.player);
        if !is_repeat && (manifest.teams || seating.seat_of(score.player).is_none()) {
            seating.scored.push(score.player);
        }
        !is_repeat && !score.player.is_computer()
    });
}
