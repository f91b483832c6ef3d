//! The data inside a button: `FORMAT:SESSION:REVISION:POSITION:` and then a letter and its argument.

use std::fmt;
use std::str::FromStr;

use super::id::SessionId;

const FORMAT: &str = "1";
const PRIVATE: &str = "1w";

/// What a pressed button says. Anyone can forge it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Press {
    /// A notice has no session, which is written as 0. A post has no revision, which is written as -1.
    pub session: Option<SessionId>,
    pub revision: Option<i64>,
    /// The button's place in its message, which keeps equal actions distinct.
    pub position: usize,
    /// Whether it is on a view that one player alone was shown, rather than on a board.
    pub is_private: bool,
    pub action: Pressed,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pressed {
    Play(String),
    Page(String),
    Ask(String),
    Command(String),
    Menu(String),
    PageApart(String),
    Secret(String),
    Stop,
    Again(String),
}

impl Press {
    /// The least that any platform allows.
    pub const MAX_BYTES: usize = 64;

    /// Marks a button's data as a board's, if there is room. The mark is a plus sign before the position, which
    /// parsing ignores.
    pub fn mark_as_board(data: &mut String) {
        if let Some((colon, _)) = data.match_indices(':').nth(2).filter(|_| data.len() < Self::MAX_BYTES) {
            data.insert(colon + 1, '+');
        }
    }

    /// The session of the board that has a button with this data. `None` for a button of any other message.
    pub fn board_of(data: &str) -> Option<SessionId> {
        data.parse::<Self>()
            .ok()?
            .session
            .filter(|_| data.split(':').nth(3).is_some_and(|it| it.starts_with('+')))
    }
}

impl fmt::Display for Press {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (kind, argument) = match &self.action {
            Pressed::Play(mv) => ('m', mv.as_str()),
            Pressed::Page(page) => ('p', page.as_str()),
            Pressed::Ask(verb) => ('a', verb.as_str()),
            Pressed::Command(line) => ('c', line.as_str()),
            Pressed::Menu(line) => ('u', line.as_str()),
            Pressed::PageApart(page) => ('v', page.as_str()),
            Pressed::Secret(page) => ('k', page.as_str()),
            Pressed::Stop => ('s', ""),
            Pressed::Again(name) => ('g', name.as_str()),
        };
        let format = if self.is_private { PRIVATE } else { FORMAT };
        let (session, revision) = (self.session.map_or(0, |it| it.0), self.revision.unwrap_or(-1));
        write!(out, "{format}:{session}:{revision}:{}:{kind}{argument}", self.position)
    }
}

impl FromStr for Press {
    type Err = ();

    fn from_str(data: &str) -> Result<Self, ()> {
        // PostgreSQL cannot store a NUL.
        if data.contains('\0') {
            return Err(());
        }
        let parts: Vec<_> = data.splitn(5, ':').collect();
        let ([format @ (FORMAT | PRIVATE), session, revision, position, action], ..=Self::MAX_BYTES) =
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
            ("v", page) => Pressed::PageApart(page.into()),
            ("k", page) => Pressed::Secret(page.into()),
            ("s", "") => Pressed::Stop,
            ("g", name) => Pressed::Again(name.into()),
            _ => return Err(()),
        };
        Ok(Self {
            session: Some(SessionId(session.parse().map_err(drop)?)).filter(|it| it.0 != 0),
            revision: Some(revision.parse().map_err(drop)?).filter(|it| *it >= 0),
            position: position.parse().map_err(drop)?,
            is_private: *format == PRIVATE,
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
            session: Some(SessionId(9_999_999_999)),
            revision: Some(999_999),
            position: 24,
            is_private: false,
            action,
        };
        assert_eq!(press.to_string().parse(), Ok(press));
    }

    #[test]
    fn only_marked_data_names_a_board_and_the_mark_changes_no_press() {
        let (plain, mut marked) = ("1:7:2:0:m+:+", String::from("1:7:2:0:m+:+"));
        Press::mark_as_board(&mut marked);
        assert_eq!((Press::board_of(plain), Press::board_of(&marked)), (None, Some(SessionId(7))));
        assert_eq!(marked.parse::<Press>(), plain.parse());
        let mut longest = format!("{plain:x<64}");
        Press::mark_as_board(&mut longest);
        assert_eq!(longest.len(), Press::MAX_BYTES);
    }

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_data_is_refused_or_survives_a_round_trip(data in "(?s)1w?(:[-+]?[0-9]{0,21}){3}:[mpacuvksgz].{0,12}|.{0,70}") {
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
