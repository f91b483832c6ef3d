//! Reads and writes the words after `/solitaire`.

use std::str::FromStr;

use teahouse::Refusal;

use crate::{
    rules::{
        start_options::StartOptions,
        variant::{Draw, Rules, Variant},
    },
    solver::DEALS,
};

impl StartOptions {
    /// The words that ask for the same options, but a new deal.
    pub fn words_for_new_deal(self) -> String {
        let rules = self.rules.map(|rules| format!(" {}", rules.name()));
        rules.into_iter().chain(self.draw.map(|draw| format!(" draw{}", draw as u8))).collect()
    }

    /// The words that ask for one deal, whatever the chat's settings.
    pub fn words_for_deal(Variant { rules, draw }: Variant, number: u32) -> String {
        format!(
            "{} {number}",
            Self { rules: Some(rules), draw: Some(draw), number: None }.words_for_new_deal()
        )
    }
}

impl FromStr for StartOptions {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (mut options, text) =
            (Self::default(), text.to_lowercase().replace("draw ", "draw").replace("draw-", "draw"));
        for word in text.split_whitespace() {
            let is_new = match word.trim_start_matches(['-', '–', '—']) {
                "relaxed" | "宽松" | "寬鬆" => options.rules.replace(Rules::Relaxed).is_none(),
                "classic" | "经典" | "經典" => options.rules.replace(Rules::Classic).is_none(),
                "draw1" | "drawone" | "翻一张" | "翻一張" => options.draw.replace(Draw::One).is_none(),
                "draw3" | "drawthree" | "翻三张" | "翻三張" => {
                    options.draw.replace(Draw::Three).is_none()
                }
                other if other.starts_with(|first: char| first == '#' || first.is_ascii_digit()) => {
                    let number = word.trim_start_matches('#').parse().ok().filter(|&number| number < DEALS);
                    options
                        .number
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
        Ok(options)
    }
}
