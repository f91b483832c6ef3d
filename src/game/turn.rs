//! What a game may know and ask for during a move.

use std::cell::Cell;
use std::time::{Duration, SystemTime};

use super::options::Options;
use super::round::Round;
use super::score::{Credit, Score};
use crate::base::{Rng, millis};
use crate::{Day, Lang, Phrase, PlayerId, TimeOfDay};

/// The context of one move. What is asked for here happens only if the move is not refused.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(crate) seats: Vec<PlayerId>,
    pub(crate) out: Vec<usize>,
    pub(crate) player: PlayerId,
    pub(crate) starter: PlayerId,
    pub(crate) now: SystemTime,
    pub(crate) today: Day,
    pub(crate) time_of_day: Duration,
    pub(crate) lang: Lang,
    pub(crate) private: bool,
    /// The session's revision once this move is stored.
    pub(crate) revision: i64,
    /// The revision that a typed move or a form was meant for.
    pub(crate) seen: Option<i64>,
    /// Whether the player is in a secret round, so that all that they are told is a secret.
    pub(crate) is_secret: bool,
    pub(crate) awaited: Vec<usize>,
    /// These two are read only for a game that may start. The players are those who have no private board of it.
    pub(crate) memory: String,
    pub(crate) unreachable: Vec<(PlayerId, String)>,
    /// For a lobby, the player's other accounts.
    pub(crate) linked: Vec<PlayerId>,
    pub(crate) options: Options,
    pub(crate) rng: Rng,
    pub(crate) pictures: bool,
    pub(crate) buttons: bool,
    /// `None` until the platform has been asked, which happens only if the game wants to know.
    pub(crate) admin: Option<bool>,
    pub(crate) needs_admin: Cell<bool>,
    pub(crate) stop_by: StopBy,
    pub(crate) effects: Effects,
}

/// How a player asked to stop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum StopBy {
    #[default]
    Command,
    BareWord,
    /// The yes to the question whether to stop.
    Confirmation,
}

/// What a move asks for, besides its new state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub next_seat: Option<usize>,
    /// `None` leaves the deadline as it is.
    pub deadline: Option<Option<Duration>>,
    pub page: String,
    pub notice: Option<Phrase>,
    pub posts: Vec<String>,
    pub private_posts: Vec<(PlayerId, String)>,
    pub whisper: Option<Phrase>,
    pub scores: Vec<Score>,
    pub credits: Vec<Credit>,
    pub memory: Option<String>,
    pub round: Option<Round>,
    pub keeps_waiting: bool,
    pub forfeits: Vec<usize>,
    /// The engine sets the rest.
    pub ping: Option<Ping>,
    pub ends_round: bool,
    pub has_sat_down: bool,
    pub kind: MoveKind,
}

/// What a move means for the boards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum MoveKind {
    #[default]
    Ordinary,
    /// A computer's move, which edits the boards where they are.
    Computer,
    /// A move in a secret round, or a reminder. Only the views that would look different are drawn again.
    Secret,
}

/// Players who are to be told that the game waits for them.
#[derive(Clone, Debug)]
pub(crate) struct Ping {
    pub players: Vec<PlayerId>,
    pub is_secret: bool,
    /// For a reminder.
    pub time_left: Option<Duration>,
}

impl Turn {
    /// The page that asks whether to end the game.
    pub(crate) const STOP_PAGE: &str = "@stop";

    /// For the starter of a game without seats, who is no admin and sees no pictures.
    pub(crate) fn new(player: PlayerId, now: SystemTime, today: Day, options: Options, rng: Rng) -> Self {
        Self {
            seats: Vec::new(),
            out: Vec::new(),
            player,
            starter: player,
            now,
            today,
            time_of_day: Duration::ZERO,
            lang: Lang::default(),
            private: false,
            revision: 0,
            seen: None,
            is_secret: false,
            awaited: Vec::new(),
            memory: String::new(),
            unreachable: Vec::new(),
            linked: Vec::new(),
            options,
            rng,
            pictures: false,
            buttons: true,
            admin: Some(false),
            needs_admin: Cell::default(),
            stop_by: StopBy::default(),
            effects: Effects::default(),
        }
    }

    /// Who moves.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The seated players, in the order of their turns; none in a game without seats.
    pub fn seats(&self) -> &[PlayerId] {
        &self.seats
    }

    /// The mover's place in [`seats`](Self::seats); 0 in a game without any.
    pub fn seat(&self) -> usize {
        self.seats.iter().position(|&player| player == self.player).unwrap_or(0)
    }

    /// Takes a seat out of the game, as a loss. It gets no more turns, and the last seat left wins. In a game
    /// with [teams](super::Manifest::teams), it only stops the seat from moving.
    pub fn eliminate(&mut self, seat: usize) {
        if seat < self.seats.len() && !self.is_out(seat) {
            self.out.push(seat);
        }
    }

    /// Takes a seat out as if its player had given up, as suits one who is idle. The board says so, and it is a loss
    /// even if their team wins.
    pub fn forfeit(&mut self, seat: usize) {
        self.effects.forfeits.extend((seat < self.seats.len() && !self.is_out(seat)).then_some(seat));
        self.eliminate(seat);
    }

    /// Whether a seat has forfeited or been eliminated.
    pub fn is_out(&self, seat: usize) -> bool {
        self.out.contains(&seat)
    }

    /// Gives the next turn to this seat, which may be the mover's own, rather than to the next in order.
    pub fn pass_to(&mut self, seat: usize) {
        self.effects.next_seat = Some(seat);
    }

    /// Opens a [`Round`] that waits for these seats, in place of any that is open. Seats that are out are not
    /// waited for. With no seats it is a discussion: everyone may move, as often as they like, until its time is up.
    pub fn await_seats(&mut self, seats: impl IntoIterator<Item = usize>) -> &mut Round {
        self.effects.round.insert(Round { seats: seats.into_iter().collect(), ..Round::default() })
    }

    /// The seats that the round still waits for, not counting the mover's. In
    /// [`Game::end_round`](super::Game::end_round), these are the seats that did not move in time.
    pub fn awaited(&self) -> &[usize] {
        &self.awaited
    }

    /// Has this move not count as the mover's one move of the round, as suits a request for a hint.
    pub fn keep_waiting(&mut self) {
        self.effects.keeps_waiting = true;
    }

    /// Who started the game.
    pub fn starter(&self) -> PlayerId {
        self.starter
    }

    /// Whether the player is an admin of this chat or of the bot. This can cost a request to the
    /// platform, so test cheaper conditions first.
    pub fn is_chat_admin(&self) -> bool {
        self.needs_admin.set(self.admin.is_none());
        self.admin.unwrap_or(false)
    }

    /// The time.
    pub fn now(&self) -> SystemTime {
        self.now
    }

    /// A freshly seeded generator.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The time that the clock shows in the bot's time zone.
    pub fn time_of_day(&self) -> TimeOfDay {
        TimeOfDay::after_midnight(millis(self.time_of_day))
    }

    /// The date in the bot's time zone.
    pub fn today(&self) -> Day {
        self.today
    }

    /// This chat's value of one of the game's [options](super::Game::options); empty for an unknown name.
    pub fn option(&self, name: &str) -> &str {
        self.options.get(name)
    }

    /// Stores a result with this move, for someone who has played in this game.
    pub fn record(&mut self, score: Score) {
        self.effects.scores.push(score);
    }

    /// Stores a [`Credit`] with this move, for someone who has played in this game.
    pub fn credit(&mut self, credit: Credit) {
        self.effects.credits.push(credit);
    }

    /// Whether the move is made in a private chat.
    pub fn is_private(&self) -> bool {
        self.private
    }

    /// Whether the player sees the picture or its text equivalent, so that a refusal can match it.
    pub fn pictures(&self) -> bool {
        self.pictures
    }

    /// Has [`Game::time_out`](super::Game::time_out) called this long from now, or never. A deadline
    /// is stored, and stands until it is set again or passes. A daily puzzle ignores it.
    pub fn set_deadline(&mut self, after: Option<Duration>) {
        self.effects.deadline = Some(after);
    }

    /// Turns this chat's board to a [page](super::Viewer::page), such as a confirmation.
    pub fn show(&mut self, page: impl Into<String>) {
        self.effects.page = page.into();
    }

    /// In [`Game::stop`](super::Game::stop), whether the player wrote a
    /// [bare word](crate::command::Spec::bare_words), which may have been meant as ordinary chat.
    pub fn is_bare_stop(&self) -> bool {
        self.stop_by == StopBy::BareWord
    }

    /// In [`Game::stop`](super::Game::stop), whether the player has said yes to [the question](Self::ask_to_stop),
    /// or has typed `/stop yes`.
    pub fn is_confirmed_stop(&self) -> bool {
        self.stop_by == StopBy::Confirmation
    }

    /// Has this chat's board ask whether to end the game. A yes calls [`Game::stop`](super::Game::stop) again.
    pub fn ask_to_stop(&mut self) {
        self.show(Self::STOP_PAGE);
    }

    /// Replaces this game's memory for the chat where it was opened, which the next game there can
    /// [read](super::Setup::memory). It holds up to 4,096 bytes, and must name no player.
    pub fn remember(&mut self, memory: impl Into<String>) {
        self.effects.memory = Some(memory.into());
    }

    /// Tells the player a secret of up to 200 characters. They alone see it, or else it is not sent. This and
    /// [`notify`](Self::notify) do nothing in [`Game::end_round`](super::Game::end_round), which has no mover.
    pub fn whisper(&mut self, phrase: impl Into<Phrase>) {
        self.effects.whisper = Some(phrase.into());
    }

    /// As [`post`](Self::post), to one seat's private chat alone. It needs
    /// [`Manifest::private_posts`](super::Manifest::private_posts).
    pub fn post_to(&mut self, seat: usize, page: impl Into<String>) {
        self.effects.private_posts.extend(self.seats.get(seat).map(|&player| (player, page.into())));
    }

    /// Tells the player something, as privately as a refusal. On some platforms the whole chat sees that.
    pub fn notify(&mut self, phrase: impl Into<Phrase>) {
        self.effects.notice = Some(phrase.into());
    }

    /// Posts a [page](super::Viewer::page) as a message of its own, drawn from the state as this move leaves it.
    /// Every chat with a board gets it: above a live board, and below a finished one.
    pub fn post(&mut self, page: impl Into<String>) {
        self.effects.posts.push(page.into());
    }
}
