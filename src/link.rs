//! What `/start` can carry, from a deep link or a button.

use std::{fmt, str::FromStr};

use crate::id::SessionId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Payload {
    /// From a group's gathering to its daily puzzle. Without the gathering's random `code`, anyone
    /// could write their name into any group.
    Daily {
        gathering: SessionId,
        code: String,
        game: String,
    },
    /// An invitation's code.
    Join(String),
    /// A seated player's private view.
    Seat(SessionId),
    Rematch(SessionId),
}

impl fmt::Display for Payload {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Daily { gathering, code, game } => write!(out, "d-{}-{code}-{game}", gathering.0),
            Self::Join(code) => write!(out, "j-{}", code.to_lowercase()),
            Self::Seat(session) => write!(out, "s-{}", session.0),
            Self::Rematch(session) => write!(out, "r-{}", session.0),
        }
    }
}

impl FromStr for Payload {
    type Err = ();

    fn from_str(payload: &str) -> Result<Self, ()> {
        let session = |id: &str| id.parse().map(SessionId).map_err(drop);
        Ok(match payload.split('-').collect::<Vec<_>>()[..] {
            ["d", id, code, game] => {
                Self::Daily { gathering: session(id)?, code: code.into(), game: game.into() }
            }
            ["j", code] => Self::Join(code.into()),
            ["s", id] => Self::Seat(session(id)?),
            ["r", id] => Self::Rematch(session(id)?),
            _ => return Err(()),
        })
    }
}
