//! What the framework knows of a game before building it.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::options::Choice;
use super::score::Credit;
use crate::command::Spec;
use crate::{Error, Lang};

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
    pub(crate) looks_like_move: Option<fn(&str) -> bool>,
    pub(crate) commands: Vec<Spec>,
    pub(crate) daily: bool,
    pub(crate) secret_daily: bool,
    pub(crate) shareable: bool,
    pub(crate) seats: Option<RangeInclusive<usize>>,
    pub(crate) turn_time: Option<Duration>,
    pub(crate) private_views: bool,
    pub(crate) private_posts: bool,
    pub(crate) deals_secrets: bool,
    pub(crate) teams: bool,
    pub(crate) computers: bool,
    pub(crate) lobby_options: Vec<&'static str>,
    pub(crate) leaderboards: Vec<&'static str>,
    /// The id of the game whose stored space it is built from.
    pub(crate) space: &'static str,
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
            looks_like_move: None,
            commands: Vec::new(),
            daily: false,
            secret_daily: false,
            shareable: false,
            seats: None,
            turn_time: None,
            private_views: false,
            private_posts: false,
            deals_secrets: false,
            teams: false,
            computers: false,
            lobby_options: Vec::new(),
            leaderboards: Vec::new(),
            space: id,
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
    pub fn shareable(mut self) -> Self {
        self.shareable = true;
        self
    }

    /// Another name for [`shareable`](Self::shareable).
    #[must_use]
    pub fn tables(self) -> Self {
        self.shareable()
    }

    /// Seats this many players, who take turns. The framework runs the lobby, refuses moves out of turn,
    /// and handles forfeits and rematches, in one row of buttons; a view with over four rows is paged.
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

    /// Lets the game [post to one seat](super::Turn::post_to). The lobby then starts only when every player has a
    /// board in their private chat. A short secret needs none of that: see
    /// [`Button::secret`](crate::view::Button::secret).
    #[must_use]
    pub fn private_posts(mut self) -> Self {
        self.private_posts = true;
        self
    }

    /// Says that nobody can play without seeing a [secret](crate::view::Button::secret). On a platform without buttons,
    /// secrets go by private chat, so the lobby then starts only when each player there has a board in theirs.
    #[must_use]
    pub fn deals_secrets(mut self) -> Self {
        self.deals_secrets = true;
        self
    }

    /// Whether a player on a platform with or without buttons must be reached in private before the start.
    pub(crate) fn needs_private_chat(&self, has_buttons: bool) -> bool {
        self.private_posts || self.deals_secrets && !has_buttons
    }

    /// Leaves winning and losing to the game, so that a seat that is out can still win with its team. Only a forfeit
    /// is always a loss, and the last seat left does not win by that alone. Each player gets one result.
    #[must_use]
    pub fn teams(mut self) -> Self {
        self.teams = true;
        self
    }

    /// Lets a lobby seat computers, which play [`Game::computer_move`](super::Game::computer_move). A game with one
    /// counts on no leaderboard, and ends when no person is left in it.
    #[must_use]
    pub fn computers(mut self) -> Self {
        self.computers = true;
        self
    }

    /// Lets the players in a lobby change one of the game's [options](super::Game::options), for that game alone.
    #[must_use]
    pub fn lobby_option(mut self, name: &'static str) -> Self {
        self.lobby_options.push(name);
        self
    }

    /// Adds a leaderboard beside that of wins, for what the game [credits](super::Turn::credit) under this name. Its
    /// label is the translation `top-NAME`. A game can have four. Names are stored, so they must never change.
    #[must_use]
    pub fn leaderboard(mut self, name: &'static str) -> Self {
        self.leaderboards.push(name);
        self
    }

    /// Says what a typed move looks like, for chats where several games are running. Text goes first to the game that
    /// its sender played last, unless it fails that game's test and passes another's.
    #[must_use]
    pub fn moves_look_like(mut self, test: fn(&str) -> bool) -> Self {
        self.looks_like_move = Some(test);
        self
    }

    /// Gives [`Game::new`](super::Game::new) what another game has [stored](crate::Load::stored), in place of its own
    /// storage, so that two games can share data such as a dictionary.
    #[must_use]
    pub fn reads_storage_of(mut self, game: &'static str) -> Self {
        self.space = game;
        self
    }

    /// Refuses what cannot work.
    pub(crate) fn check(&self, options: &[Choice]) -> Result<(), Error> {
        let need_seats = [
            ("private_views", self.private_views),
            ("private_posts", self.private_posts),
            ("deals_secrets", self.deals_secrets),
            ("turn_time", self.turn_time.is_some()),
            ("teams", self.teams),
            ("computers", self.computers),
            ("lobby_option", !self.lobby_options.is_empty()),
        ];
        let is_unknown = |name: &&&str| options.iter().all(|choice| choice.name != **name);
        let cause = match &self.seats {
            None if let Some((name, _)) = need_seats.iter().find(|it| it.1) => format!("{name} needs seats"),
            Some(seats) if seats.is_empty() || *seats.end() == 0 || self.per_player || self.daily => {
                "a game with seats needs some, and can be neither per player nor daily".into()
            }
            _ if self.shareable && self.per_player => "a game for each player cannot be shareable".into(),
            _ if self.turn_time == Some(Duration::ZERO) => "turn_time must be above 0".into(),
            _ if self.leaderboards.len() > 4 || self.leaderboards.contains(&Credit::WINS) => {
                "a game can add four leaderboards, none of them called wins".into()
            }
            _ if self.lobby_options.len() > 8 => "a lobby has room for eight options".into(),
            _ if let Some(name) = self.lobby_options.iter().find(is_unknown) => {
                format!("the lobby option {name:?} is not one of the game's options")
            }
            _ => return Ok(()),
        };
        Err(Error::new(format!("{}: {cause}", self.id)))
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
