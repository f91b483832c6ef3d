//! Moves that need not be tried. A proof that a table is lost is only as sound as these rules.

use super::{
    cards::{Cards, DECK, each, holder_kinds, kinds},
    position::{Layout, Options, Position},
};
use crate::rules::variant::Draw;

impl Layout {
    /// Drops moves from `options`, but always keeps one that starts a shortest win, if there is a win.
    pub fn prune(&self, at: &Position, options: &Options) -> Options {
        let spent = self.spent(at);
        // Under draw three, taking a card from the talon changes which others can be reached.
        let at_hand = if self.draw == Draw::One { DECK } else { !at.talon };
        let forced = options.home & spent & at_hand;
        if let Some(card) = each(forced & !at.talon).chain(each(forced)).next() {
            return Options { home: card, run: 0, gap: 0 };
        }
        let mut useful = !(at.home & spent);
        if self.draw == Draw::One {
            useful &= !at.talon | self.wanted(at, at.bases | at.home_tops() & !spent);
        }
        Options { home: options.home, run: options.run & useful, gap: options.gap & useful }
    }

    /// The cards that are not needed in a column, because every card that could lie on them can go home
    /// instead.
    fn spent(&self, at: &Position) -> Cards {
        let ready = at.home | at.next_home();
        let needed = |cards| kinds(self.rules, holder_kinds(cards));
        DECK & !needed(DECK & !ready | needed(DECK & !ready))
    }

    /// A talon card that is always within reach can wait until it is needed to hold another card: one of
    /// `movers`, one that keeps a card from going home, or a talon card that is needed in its turn.
    fn wanted(&self, at: &Position, movers: Cards) -> Cards {
        let lacking = at.talon & !self.uncovered(at);
        let mut more = lacking & kinds(self.rules, holder_kinds(movers) | at.next_home() & at.face_up());
        let mut wanted = 0;
        while more != 0 {
            wanted |= more;
            more = lacking & kinds(self.rules, holder_kinds(more));
        }
        wanted
    }
}
