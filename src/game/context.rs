//! What a game may know and ask for while it starts, plays and draws.

use std::{
    cell::Cell,
    sync::Arc,
    time::{Duration, SystemTime},
};

use super::{Daily, Hearing, Options, Rng, Score};
use crate::{Day, Lang, Phrase, PlayerId, command::Call, i18n::Catalog, id::SessionId};

/// The context of [`Game::start`](super::Game::start).
#[derive(Debug)]
pub struct Setup {
    pub(crate) call: Call,
    pub(crate) daily: Option<Daily>,
    pub(crate) turn: Turn,
}

impl Setup {
    pub(crate) fn new(call: Call, turn: Turn) -> Self {
        Self { call, daily: None, turn }
    }

    /// The seated players, in the order of their turns.
    pub fn seats(&self) -> &[PlayerId] {
        &self.turn.seats
    }

    /// The command that started the game, with its argument and flags.
    pub fn call(&self) -> &Call {
        &self.call
    }

    /// The day's puzzle, if that is what is being started.
    pub fn daily(&self) -> Option<&Daily> {
        self.daily.as_ref()
    }

    /// This chat's value of one of the game's [options](super::Game::options); empty for an unknown name.
    pub fn option(&self, name: &str) -> &str {
        self.turn.options.get(name)
    }

    /// Who starts it.
    pub fn player(&self) -> PlayerId {
        self.turn.player
    }

    /// The time.
    pub fn now(&self) -> SystemTime {
        self.turn.now
    }

    /// A freshly seeded generator.
    pub fn rng(&mut self) -> &mut Rng {
        self.turn.rng()
    }

    /// As [`Turn::set_deadline`].
    pub fn set_deadline(&mut self, after: Option<Duration>) {
        self.turn.set_deadline(after);
    }
}

/// The context of one move. What is asked for here happens only if the move is not refused.
#[derive(Clone, Debug)]
pub struct Turn {
    pub(crate) seats: Vec<PlayerId>,
    pub(crate) out: Vec<usize>,
    pub(crate) player: PlayerId,
    pub(crate) starter: PlayerId,
    pub(crate) now: SystemTime,
    pub(crate) today: Day,
    pub(crate) options: Options,
    pub(crate) rng: Rng,
    pub(crate) pictures: bool,
    /// `None` until the platform has been asked, which happens only if the game wants to know.
    pub(crate) admin: Option<bool>,
    pub(crate) needs_admin: Cell<bool>,
    pub(crate) effects: Effects,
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
    pub scores: Vec<Score>,
}

impl Turn {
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

    /// Takes a seat out of the game, as a loss. It gets no more turns, and the last seat left wins.
    pub fn eliminate(&mut self, seat: usize) {
        if seat < self.seats.len() && !self.is_out(seat) {
            self.out.push(seat);
        }
    }

    /// Whether a seat has forfeited or been eliminated.
    pub fn is_out(&self, seat: usize) -> bool {
        self.out.contains(&seat)
    }

    /// Gives the next turn to this seat, which may be the mover's own, rather than to the next in order.
    pub fn pass_to(&mut self, seat: usize) {
        self.effects.next_seat = Some(seat);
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

    /// The date.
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

    /// Whether the player sees the picture or its text equivalent, so that a refusal can match it.
    pub fn pictures(&self) -> bool {
        self.pictures
    }

    /// Has [`Game::time_out`](super::Game::time_out) called this long from now, or never. A deadline
    /// is stored, and stands until it is set again or passes. A daily puzzle ignores it.
    pub fn set_deadline(&mut self, after: Option<Duration>) {
        self.effects.deadline = Some(after);
    }

    /// Turns this chat's board to a [page](Viewer::page), such as a confirmation.
    pub fn show(&mut self, page: impl Into<String>) {
        self.effects.page = page.into();
    }

    /// Tells the player something, as privately as a refusal.
    pub fn notify(&mut self, phrase: impl Into<Phrase>) {
        self.effects.notice = Some(phrase.into());
    }

    /// Posts a [page](Viewer::page) as a message of its own, drawn from the state as this move leaves it.
    /// Every chat with a board gets it: above a live board, and below a finished one.
    pub fn post(&mut self, page: impl Into<String>) {
        self.effects.posts.push(page.into());
    }
}

/// The context of [`Game::view`](super::Game::view): one chat's way of seeing the game.
#[derive(Clone)]
pub struct Viewer {
    pub(crate) session: SessionId,
    pub(crate) seats: Vec<PlayerId>,
    pub(crate) out: Vec<usize>,
    pub(crate) turn: usize,
    /// The only player who will see this view, if there is just one.
    pub(crate) audience: Option<PlayerId>,
    /// The deep link to a seat's private view.
    pub(crate) private_link: Option<String>,
    pub(crate) lang: Lang,
    pub(crate) page: String,
    pub(crate) pictures: bool,
    pub(crate) private: bool,
    pub(crate) over: bool,
    pub(crate) hearing: Hearing,
    pub(crate) options: Options,
    pub(crate) names: Vec<(PlayerId, String)>,
    pub(crate) catalog: Arc<Catalog>,
}

impl Viewer {
    /// The board's language.
    pub fn lang(&self) -> Lang {
        self.lang
    }

    /// A key or a [`Phrase`], in the board's language.
    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        self.catalog.say(self.lang, &phrase.into())
    }

    /// The page to draw; empty for the board. It can be forged, so draw the board for an unknown
    /// one, and let no page show what the state does not yet allow. Names that begin with `@` are the
    /// framework's.
    pub fn page(&self) -> &str {
        &self.page
    }

    /// The name of someone who has played in this game: one line, of at most 32 characters.
    pub fn name(&self, player: PlayerId) -> String {
        let known = self.names.iter().find(|(id, name)| *id == player && !name.is_empty());
        known.map_or_else(|| self.say("someone"), |(_, name)| name.clone())
    }

    /// Whether the picture will be shown, rather than its text equivalent.
    pub fn pictures(&self) -> bool {
        self.pictures
    }

    /// Whether the chat is one player's private chat with the bot.
    pub fn is_private(&self) -> bool {
        self.private
    }

    /// This chat's value of one of the game's [options](super::Game::options); empty for an unknown name.
    pub fn option(&self, name: &str) -> &str {
        self.options.get(name)
    }

    /// The seated players, in the order of their turns; none in a game without seats.
    pub fn seats(&self) -> &[PlayerId] {
        &self.seats
    }

    /// Whether a seat has forfeited or been eliminated.
    pub fn is_out(&self, seat: usize) -> bool {
        self.out.contains(&seat)
    }

    /// The seat whose turn it is.
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// The seat of the one player who will see this view. Show hidden information only if there is one.
    pub fn seat(&self) -> Option<usize> {
        self.seats.iter().position(|&player| Some(player) == self.audience)
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// What the bot hears in this chat, so that a board advertises only the ways to move that work.
    pub fn hearing(&self) -> Hearing {
        self.hearing
    }
}

/// Chat that is not a command.
#[derive(Clone, Debug)]
pub struct Heard {
    pub(crate) text: String,
    pub(crate) manner: Manner,
}

/// How directly something was said to the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Manner {
    /// In a group, to nobody in particular.
    Aside,
    /// In a group, in reply to the game's board.
    Reply,
    /// In a private chat, or after a mention of the bot.
    Direct,
}

impl Heard {
    /// The words, trimmed, without the mention, and with full-width letters and digits made ordinary.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How they were said.
    pub fn manner(&self) -> Manner {
        self.manner
    }
}
