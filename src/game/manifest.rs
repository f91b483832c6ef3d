//! What the framework knows of a game before building it.

use std::{ops::RangeInclusive, time::Duration};

use crate::{Lang, command::Spec};

/// A game's id, commands and translations.
///
/// Besides the keys of its [commands](Spec), its translations hold `title`, the game's name; `rules`,
/// a few lines for `/help ID`; and `tries`, what its [scores](super::Score::tries) count. A key that the
/// framework also has replaces the framework's wording within this game.
#[derive(Clone, Debug)]
pub struct Manifest {
    pub(crate) id: &'static str,
    pub(crate) start: Spec,
    pub(crate) verbs: Vec<Spec>,
    pub(crate) texts: Vec<(Lang, &'static str)>,
    pub(crate) state_version: u32,
    pub(crate) per_player: bool,
    pub(crate) overhears_groups: bool,
    pub(crate) commands: Vec<Spec>,
    pub(crate) daily: bool,
    pub(crate) secret_daily: bool,
    pub(crate) tables: bool,
    pub(crate) seats: Option<RangeInclusive<usize>>,
    pub(crate) turn_time: Option<Duration>,
    pub(crate) private_views: bool,
}

impl Manifest {
    pub(crate) const DAILY: &str = "daily";
    /// A game that `/ID` starts and a whole chat shares. The id names it in the config and the
    /// store, so it must never change.
    pub fn new(id: &'static str) -> Self {
        Self {
            id,
            start: Spec::new(id),
            verbs: Vec::new(),
            texts: Vec::new(),
            state_version: 1,
            per_player: false,
            overhears_groups: false,
            commands: Vec::new(),
            daily: false,
            secret_daily: false,
            tables: false,
            seats: None,
            turn_time: None,
            private_views: false,
        }
    }

    /// The command that starts the game, or shows the one that is running.
    #[must_use]
    pub fn start(mut self, mut spec: Spec) -> Self {
        spec.flags.append(&mut self.start.flags);
        self.start = spec;
        self
    }

    /// A command that makes a move, by way of [`Game::read`](super::Game::read). Games may share one.
    /// Declaring `stop` gives this game's [`stop`](super::Game::stop) more names.
    #[must_use]
    pub fn verb(mut self, spec: Spec) -> Self {
        self.verbs.push(spec);
        self
    }

    /// A command that is no move, which [`Game::answer`](super::Game::answer) answers.
    #[must_use]
    pub fn command(mut self, spec: Spec) -> Self {
        self.commands.push(spec);
        self
    }

    /// Gives the start command the flag `daily`: one [puzzle](super::Game::puzzle) a day for the whole bot,
    /// and one attempt at it for each player, beside any ordinary game. An attempt times out when the
    /// day turns, and only its first [score](super::Turn::record) counts.
    #[must_use]
    pub fn daily(mut self) -> Self {
        if !std::mem::replace(&mut self.daily, true) {
            self.start = self.start.flag(Self::DAILY, &["每日", "今日"]);
        }
        self
    }

    /// As [`daily`](Self::daily), for a puzzle that a board would spoil. It is played in private, and a
    /// group that asks for it gets one message in which its members' results gather.
    #[must_use]
    pub fn secret_daily(mut self) -> Self {
        self.secret_daily = true;
        self.daily()
    }

    /// Translations, as Fluent source. The first language stands in for any that is missing.
    #[must_use]
    pub fn texts(mut self, lang: Lang, source: &'static str) -> Self {
        self.texts.push((lang, source));
        self
    }

    /// Gives each player a game of their own in each chat, which nobody else can play.
    #[must_use]
    pub fn per_player(mut self) -> Self {
        self.per_player = true;
        self
    }

    /// Lets `/invite` and `/join` bring other chats, on any platform, to a game that a whole chat shares.
    #[must_use]
    pub fn tables(mut self) -> Self {
        self.tables = true;
        self
    }

    /// Seats this many players, who take turns. The framework runs the lobby, refuses moves out of turn,
    /// and handles forfeits and rematches, in one row of buttons; the game's views keep to four.
    /// Adding or removing seats changes what is stored, so such a game needs a new id.
    #[must_use]
    pub fn seats(mut self, players: RangeInclusive<usize>) -> Self {
        self.seats = Some(players);
        self
    }

    /// Has a seated player forfeit if their turn lasts this long.
    #[must_use]
    pub fn turn_time(mut self, limit: Duration) -> Self {
        self.turn_time = Some(limit);
        self
    }

    /// Offers each seated player a view that only they see, in which [`Viewer::seat`](super::Viewer::seat)
    /// is theirs.
    #[must_use]
    pub fn private_views(mut self) -> Self {
        self.private_views = true;
        self
    }

    /// Says that plain group chat can be a move, so that a group where the bot cannot hear it is
    /// told, once, how to change that.
    #[must_use]
    pub fn overhears_groups(mut self) -> Self {
        self.overhears_groups = true;
        self
    }

    /// The version of the state's format, 1 unless set. Older states go through
    /// [`Game::migrate`](super::Game::migrate).
    #[must_use]
    pub fn state_version(mut self, version: u32) -> Self {
        self.state_version = version;
        self
    }
}
