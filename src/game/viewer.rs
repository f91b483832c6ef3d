//! What a game may know while it draws.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::options::Options;
use crate::adapter::Hearing;
use crate::base::{Catalog, SessionId};
use crate::view::{Legend, Style, Text, View, is_invisible};
use crate::{Lang, Phrase, PlayerId};

/// The context of [`Game::view`](super::Game::view): one chat's way of seeing the game.
#[derive(Clone)]
pub struct Viewer {
    pub(crate) session: SessionId,
    pub(crate) seats: Vec<PlayerId>,
    pub(crate) out: Vec<usize>,
    pub(crate) turn: usize,
    pub(crate) awaited: Vec<usize>,
    /// The only player who will see this view, if there is just one.
    pub(crate) audience: Option<PlayerId>,
    /// The deep link to a seat's private view.
    pub(crate) private_link: Option<String>,
    pub(crate) bot_link: Option<String>,
    pub(crate) lang: Lang,
    pub(crate) page: String,
    pub(crate) pictures: bool,
    pub(crate) private: bool,
    pub(crate) over: bool,
    pub(crate) buttons: bool,
    pub(crate) edits: bool,
    pub(crate) hearing: Hearing,
    pub(crate) options: Options,
    pub(crate) names: Vec<(PlayerId, String)>,
    pub(crate) catalog: Arc<Catalog>,
    pub(crate) pictured: Arc<Mutex<Pictured>>,
}

/// The players whose names a game has asked to draw.
#[derive(Default)]
pub(crate) struct Pictured {
    /// Those who have no seat, in the order that they were first asked for.
    unseated: Vec<PlayerId>,
    legend: Legend,
}

impl Viewer {
    /// For the board of a running game, in an English group that sees pictures and knows nobody's name.
    pub(crate) fn new(session: SessionId, catalog: Arc<Catalog>, options: Options) -> Self {
        Self {
            session,
            seats: Vec::new(),
            out: Vec::new(),
            turn: 0,
            awaited: Vec::new(),
            audience: None,
            private_link: None,
            bot_link: None,
            lang: Lang::En,
            page: String::new(),
            pictures: true,
            private: false,
            over: false,
            buttons: true,
            edits: true,
            hearing: Hearing::Everything,
            options,
            names: Vec::new(),
            catalog,
            pictured: Arc::default(),
        }
    }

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
        if let Some(number) = player.computer_number() {
            return self.say(Phrase::new("computer").with("number", number));
        }
        let known = self.names.iter().find(|(id, name)| *id == player && !is_invisible(name));
        known.map_or_else(|| self.say("someone"), |(_, name)| name.clone())
    }

    /// A player's name for a [`Label`](crate::view::Label). Styled letters become plain ones, as `𝓐𝓷𝓷𝓪` becomes
    /// `Anna`, and emoji are left out.
    ///
    /// A name that the font cannot spell, or that would then look like another player's, becomes a stand-in such as
    /// `Player 2`. The number is that of the player's seat, counted from 1. Players without seats are numbered in the
    /// order that you ask for them. The framework adds a line to the picture's caption that says who each stand-in is.
    pub fn drawable_name(&self, player: PlayerId) -> String {
        let Pictured { unseated, legend } = &mut *self.pictured();
        let place = self.seats.iter().chain(&*unseated).position(|&other| other == player);
        let place = place.unwrap_or_else(|| {
            unseated.push(player);
            self.seats.len() + unseated.len() - 1
        });
        let stand_in = || self.say(Phrase::new("player-stand-in").with("number", place + 1));
        legend.drawable_name(&self.name(player), self.names.iter().map(|(_, name)| name.as_str()), stand_in)
    }

    /// Gives a view's picture the legend of the stand-ins that were made for it. The next view starts afresh.
    pub(crate) fn with_legend(&self, mut view: View<String>) -> View<String> {
        let legend = std::mem::take(&mut *self.pictured()).legend;
        if let Some((scene, _)) = &mut view.picture {
            scene.legend = legend;
        }
        view
    }

    fn pictured(&self) -> MutexGuard<'_, Pictured> {
        self.pictured.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// In a daily puzzle, a line for a result that players will share: the address of the bot or, where the platform
    /// has such links, of today's puzzle. It is empty if there is no address.
    pub fn share_link(&self) -> Text {
        self.bot_link
            .as_ref()
            .map(|url| Text::new().styled(url, Style::Link(url.clone())))
            .unwrap_or_default()
    }

    /// Whether the picture will be shown, rather than its text equivalent.
    pub fn pictures(&self) -> bool {
        self.pictures
    }

    /// Whether buttons are real ones. If not, the framework lists them with numbers, which players type.
    pub fn has_buttons(&self) -> bool {
        self.buttons
    }

    /// Whether the board can change without a new message. If not, leave out small changes, such as who has voted so
    /// far: a board that looks the same is not posted again.
    pub fn has_edits(&self) -> bool {
        self.edits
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

    /// The seats that the round waits for. In a [secret](super::Round::secret) one, this is at most the viewer's own.
    pub fn awaited(&self) -> &[usize] {
        &self.awaited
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
