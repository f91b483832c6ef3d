//! The puzzle of the day.

use std::sync::Arc;

use super::Halt;
use crate::{
    Day, Error, PlayerId,
    game::{Almanac, Daily, Rng},
    house::House,
    registry::LoadedGame,
    tasks::blocking,
};

/// A player's attempt at a day's puzzle. The day's first start chooses the puzzle and stores it.
pub(crate) async fn daily(
    house: &House,
    game: &Arc<LoadedGame>,
    player: PlayerId,
    day: Day,
) -> Result<Daily, Halt> {
    let (store, id) = (&house.store, game.manifest.id);
    let mut puzzle = store.puzzle(id, day).await?;
    if puzzle.is_none() {
        let secret = store.secret(&format!("daily {id}"), house.clock.rng()?.next_u64()).await?;
        let (game, mut almanac) = (game.clone(), Almanac { day, rng: Rng::seeded(secret) });
        store.offer_puzzle(id, day, &blocking(move || game.rules.puzzle(&mut almanac)).await?).await?;
        puzzle = store.puzzle(id, day).await?;
    }
    let streak = store.record_of(player, id, true, day).await?.streak.try_into().unwrap_or(0);
    Ok(Daily { day, puzzle: puzzle.ok_or(Error::new("the day's puzzle was not stored"))?, streak })
}
