//! What `/start` can carry, from a deep link or a button.

use std::fmt;
use std::str::FromStr;

use super::id::SessionId;

/// A group's daily puzzle, an invitation's code, a seated player's private view, or a rematch. Without the daily's
/// random `code`, anyone could list themselves in any group.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StartLink {
    Daily {
        group: SessionId,
        code: String,
        game: String,
    },
    /// A game's daily puzzle, for no group.
    Puzzle(String),
    Join(String),
    Seat(SessionId),
    Rematch(SessionId),
}

impl fmt::Display for StartLink {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Daily { group, code, game } => write!(out, "d-{}-{code}-{game}", group.0),
            Self::Puzzle(game) => write!(out, "p-{game}"),
            Self::Join(code) => write!(out, "j-{}", code.to_lowercase()),
            Self::Seat(session) => write!(out, "s-{}", session.0),
            Self::Rematch(session) => write!(out, "r-{}", session.0),
        }
    }
}

impl FromStr for StartLink {
    type Err = ();

    fn from_str(payload: &str) -> Result<Self, ()> {
        let session = |id: &str| id.parse().map(SessionId).map_err(drop);
        Ok(match payload.split('-').collect::<Vec<_>>()[..] {
            ["d", id, code, game] => {
                Self::Daily { group: session(id)?, code: code.into(), game: game.into() }
            }
            ["p", game] => Self::Puzzle(game.into()),
            ["j", code] => Self::Join(code.into()),
            ["s", id] => Self::Seat(session(id)?),
            ["r", id] => Self::Rematch(session(id)?),
            _ => return Err(()),
        })
    }
}
