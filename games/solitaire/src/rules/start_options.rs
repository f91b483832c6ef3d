//! The variant and deal that a player asked for when starting a game.

use serde::{Deserialize, Serialize};

use super::variant::{Draw, Rules, Variant};

/// The names of the chat's options.
pub const RULES: &str = "rules";
pub const DRAW: &str = "draw";

/// What a player asked for. The chat's settings decide the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StartOptions {
    pub rules: Option<Rules>,
    pub draw: Option<Draw>,
    pub number: Option<u32>,
}

impl StartOptions {
    /// The variant to play. `option` gives the chat's setting for whatever the player left out.
    pub fn variant<'a>(self, option: impl Fn(&str) -> &'a str) -> Variant {
        Variant {
            rules: self.rules.unwrap_or(if option(RULES) == "classic" {
                Rules::Classic
            } else {
                Rules::Relaxed
            }),
            draw: self.draw.unwrap_or(if option(DRAW) == "3" { Draw::Three } else { Draw::One }),
        }
    }
}
