//! The words after `/solitaire`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use teahouse::Refusal;

use crate::{
    solver::DEALS,
    table::{Draw, Rules, Variant},
};

/// The names of the chat's options.
pub const RULES: &str = "rules";
pub const DRAW: &str = "draw";

/// What a player asked for. The chat's settings decide the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wish {
    rules: Option<Rules>,
    draw: Option<Draw>,
    pub number: Option<u32>,
}

impl Wish {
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

    /// The words that ask for this again, but for a new deal.
    pub fn again(self) -> String {
        let rules = self.rules.map(|rules| format!(" {}", rules.name()));
        rules.into_iter().chain(self.draw.map(|draw| format!(" draw{}", draw as u8))).collect()
    }

    /// The words that ask for one deal, whatever the chat's settings.
    pub fn exactly(Variant { rules, draw }: Variant, number: u32) -> String {
        format!("{} {number}", Self { rules: Some(rules), draw: Some(draw), number: None }.again())
    }
}

impl FromStr for Wish {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (mut wish, text) =
            (Self::default(), text.to_lowercase().replace("draw ", "draw").replace("draw-", "draw"));
        for word in text.split_whitespace() {
            let is_new = match word.trim_start_matches(['-', '–', '—']) {
                "relaxed" | "宽松" | "寬鬆" => wish.rules.replace(Rules::Relaxed).is_none(),
                "classic" | "经典" | "經典" => wish.rules.replace(Rules::Classic).is_none(),
                "draw1" | "drawone" | "翻一张" | "翻一張" => wish.draw.replace(Draw::One).is_none(),
                "draw3" | "drawthree" | "翻三张" | "翻三張" => wish.draw.replace(Draw::Three).is_none(),
                other if other.starts_with(|first: char| first == '#' || first.is_ascii_digit()) => {
                    let number = word.trim_start_matches('#').parse().ok().filter(|&number| number < DEALS);
                    wish.number
                        .replace(
                            number.ok_or(Refusal::new("bad-deal").with("most", (DEALS - 1).to_string()))?,
                        )
                        .is_none()
                }
                _ => false,
            };
            if !is_new {
                return Err(Refusal::new("bad-wish"));
            }
        }
        Ok(wish)
    }
}
