//! The data inside a button: `FORMAT:SESSION:REVISION:SLOT:` and then a letter and its argument.

use std::{fmt, str::FromStr};

use crate::id::SessionId;

const FORMAT: &str = "1";
const WHISPERED: &str = "1w";

/// What a pressed button says. Anyone can forge it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Press {
    /// 0 on a message that is no board.
    pub session: SessionId,
    pub revision: i64,
    /// The button's place in its message, which keeps equal actions distinct.
    pub slot: usize,
    /// Whether it is on a view that one player alone was shown, rather than on a board.
    pub whispered: bool,
    pub action: Pressed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pressed {
    Play(String),
    Page(String),
    Ask(String),
    Command(String),
    Menu(String),
}

impl Press {
    /// The least that any platform allows.
    pub const MAX_BYTES: usize = 64;
}

impl fmt::Display for Press {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (kind, argument) = match &self.action {
            Pressed::Play(mv) => ('m', mv),
            Pressed::Page(page) => ('p', page),
            Pressed::Ask(verb) => ('a', verb),
            Pressed::Command(line) => ('c', line),
            Pressed::Menu(line) => ('u', line),
        };
        let format = if self.whispered { WHISPERED } else { FORMAT };
        write!(out, "{format}:{}:{}:{}:{kind}{argument}", self.session.0, self.revision, self.slot)
    }
}

impl FromStr for Press {
    type Err = ();

    fn from_str(data: &str) -> Result<Self, ()> {
        // PostgreSQL cannot store a NUL, and an event that the store refuses is never settled.
        if data.contains('\0') {
            return Err(());
        }
        let parts: Vec<_> = data.splitn(5, ':').collect();
        let ([format @ (FORMAT | WHISPERED), session, revision, slot, action], ..=Self::MAX_BYTES) =
            (&parts[..], data.len())
        else {
            return Err(());
        };
        let action = match action.split_at_checked(1).ok_or(())? {
            ("m", mv) => Pressed::Play(mv.into()),
            ("p", page) => Pressed::Page(page.into()),
            ("a", verb) => Pressed::Ask(verb.into()),
            ("c", line) => Pressed::Command(line.into()),
            ("u", line) => Pressed::Menu(line.into()),
            _ => return Err(()),
        };
        Ok(Self {
            session: SessionId(session.parse().map_err(drop)?),
            revision: revision.parse().map_err(drop)?,
            slot: slot.parse().map_err(drop)?,
            whispered: *format == WHISPERED,
            action,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forty_bytes_of_move_fit_and_round_trip() {
        let action = Pressed::Play(format!("茶:{}", "x".repeat(36)));
        let press = Press {
            session: SessionId(9_999_999_999),
            revision: 999_999,
            slot: 24,
            whispered: false,
            action,
        };
        assert_eq!(press.to_string().parse(), Ok(press));
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_data_is_refused_or_survives_a_round_trip(data in "(?s)1w?(:[-+]?[0-9]{0,21}){3}:[mpacuz].{0,12}|.{0,70}") {
            if let Ok(press) = data.parse::<Press>() {
                proptest::prop_assert_eq!(press.to_string().parse(), Ok(press));
            }
        }
    }

    #[test]
    fn forged_data_is_an_error() {
        let long = format!("1:1:1:1:m{}", "x".repeat(60));
        for data in [
            "",
            "1",
            "2:1:1:1:mx",
            "1:1:1:1:",
            "1:1:1:1:茶",
            "1:x:1:1:m",
            "1:1:1:-1:m",
            "1:1:1:1:z",
            "1:1:1:1:p\0",
            &long,
        ] {
            assert_eq!(data.parse::<Press>(), Err(()), "{data}");
        }
    }
}
