//! What is stored of a game.

use serde::{Deserialize, Serialize};
use teahouse::{Day, PlayerId};
use teahouse_dictionary::Level;

use super::{chat_rules::ChatRules, endless::Run, round::Round};

/// One game, with the rules that it started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    #[serde(rename = "terms")]
    pub(crate) rules: ChatRules,
    pub(crate) mode: Mode,
    /// The first release stored this only in an endless run.
    #[serde(default)]
    pub(crate) level: Option<Level>,
    pub(crate) round: Round,
    /// A player who has asked to stop. The game stops when a second player agrees.
    pub(crate) stop_vote: Option<PlayerId>,
    pub(crate) timed_out: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Single,
    Endless(Box<Run>),
    /// A daily puzzle. `streak` is the player's streak up to the day before.
    Daily {
        day: Day,
        streak: u32,
    },
}

impl State {
    pub(crate) fn run(&self) -> Option<&Run> {
        if let Mode::Endless(run) = &self.mode { Some(run) } else { None }
    }

    pub(crate) fn level(&self) -> Option<Level> {
        self.level.or(self.run().map(|run| run.level))
    }

    /// The round of an endless run that was solved last.
    pub(crate) fn previous(&self) -> Option<&Round> {
        self.run()?.previous.as_ref()
    }
}
