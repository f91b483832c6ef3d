//! One game: the sides, the clues and the votes.

use serde::{Deserialize, Serialize};
use teahouse::{Refusal, game::Rng};

use super::{count::Count, words::Word};

/// One game of Who is the undercover.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// The civilians' word, and then the undercovers'.
    pub(crate) words: [Word; 2],
    /// Whether a reader whose language is not Chinese sees the words in traditional characters.
    pub(crate) is_traditional: bool,
    /// One for each seat.
    pub(crate) players: Vec<Player>,
    /// A round is the clues and the vote, with any second vote. They count from 1.
    pub(crate) round: usize,
    /// The seat from which this round's clues go round the table.
    pub(crate) first: usize,
    pub(crate) phase: Phase,
    /// The seats that this round's first vote left tied.
    pub(crate) tied: Vec<usize>,
    /// It is dropped when a player leaves, so that an ending shows only a vote that led to it.
    pub(crate) last_count: Option<Count>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    pub side: Side,
    pub is_out: bool,
    /// Their latest clue in this round.
    pub clue: Option<String>,
    /// Whether they let their turn to speak pass.
    pub was_skipped: bool,
    pub vote: Option<usize>,
    /// The last round in which they gave a clue or voted.
    pub last_heard: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[default]
    Civilian,
    Undercover,
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Clue { speaker: usize },
    Vote,
    Over { winner: Option<Side> },
}

impl Side {
    /// The name of the team in stored results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Civilian => "civilian",
            Self::Undercover => "undercover",
            Self::Blank => "blank",
        }
    }
}

impl State {
    /// The first speaker is drawn apart from the sides, so the order of speaking says nothing about them.
    pub(crate) fn deal(
        words: [Word; 2],
        is_traditional: bool,
        seats: usize,
        blank: bool,
        rng: &mut Rng,
    ) -> Self {
        let undercovers = match seats {
            ..=6 => 1,
            7..=10 => 2,
            _ => 3,
        };
        let mut sides = vec![Side::Undercover; undercovers];
        sides.extend(blank.then_some(Side::Blank));
        sides.resize(seats, Side::Civilian);
        rng.shuffle(&mut sides);
        let players = sides.into_iter().map(|side| Player { side, ..Player::default() }).collect();
        let first = rng.below(seats);
        let phase = Phase::Clue { speaker: first };
        Self { words, is_traditional, players, round: 1, first, phase, tied: Vec::new(), last_count: None }
    }

    pub(crate) fn word_of(&self, seat: usize) -> Option<&Word> {
        match self.players.get(seat)?.side {
            Side::Civilian => Some(&self.words[0]),
            Side::Undercover => Some(&self.words[1]),
            Side::Blank => None,
        }
    }

    pub(crate) fn seats_of(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(move |&seat| self.players[seat].side == side)
    }

    /// Every seat, in this round's order of speaking.
    pub(crate) fn order(&self) -> impl Iterator<Item = usize> + use<> {
        (self.first..self.players.len()).chain(0..self.first)
    }

    /// The seats that are still in, in the same order.
    pub(crate) fn playing(&self) -> impl Iterator<Item = usize> {
        self.order().filter(|&seat| !self.players[seat].is_out)
    }

    /// Whether a seat speaks before the next vote, and can be voted for in it.
    pub(crate) fn is_candidate(&self, seat: usize) -> bool {
        self.players.get(seat).is_some_and(|player| !player.is_out)
            && (self.tied.is_empty() || self.tied.contains(&seat))
    }

    pub(crate) fn candidates(&self) -> impl Iterator<Item = usize> {
        self.order().filter(|&seat| self.is_candidate(seat))
    }

    pub(crate) fn give_clue(&mut self, seat: usize, clue: String) {
        let player = &mut self.players[seat];
        (player.clue, player.last_heard) = (Some(clue), self.round);
    }

    pub(crate) fn vote(&mut self, seat: usize, target: usize) -> Result<(), Refusal> {
        let mistake = match self.players.get(target) {
            None => "vote-unknown",
            Some(_) if target == seat => "vote-self",
            Some(player) if player.is_out => "vote-out",
            Some(_) if !self.is_candidate(target) => "vote-not-tied",
            Some(_) => {
                let player = &mut self.players[seat];
                (player.vote, player.last_heard) = (Some(target), self.round);
                return Ok(());
            }
        };
        Err(Refusal::new(mistake))
    }

    /// The ending that the game has reached, if any. The blank counts for neither side.
    pub(crate) fn ending(&self) -> Option<Phase> {
        let left = |side| self.seats_of(side).filter(|&seat| !self.players[seat].is_out).count();
        let winner = match (left(Side::Undercover), left(Side::Civilian)) {
            (0, 0) => None,
            (0, _) => Some(Side::Civilian),
            (undercovers, civilians) if undercovers >= civilians => Some(Side::Undercover),
            _ => return None,
        };
        Some(Phase::Over { winner })
    }

    /// Whether a seat has won, unless it has forfeited. The blank wins by staying in until a side wins.
    pub(crate) fn has_won(&self, seat: usize) -> bool {
        let (Phase::Over { winner: Some(winner) }, player) = (self.phase, &self.players[seat]) else {
            return false;
        };
        player.side == winner || player.side == Side::Blank && !player.is_out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_speaker_is_as_likely_as_anyone_to_be_on_each_side() {
        let (mut rng, mut firsts) = (Rng::seeded(3), [0; 3]);
        for _ in 0..5000 {
            let state = State::deal([Word::new("a", "a"), Word::new("b", "b")], false, 5, true, &mut rng);
            firsts[state.players[state.first].side as usize] += 1;
        }
        assert_eq!(firsts.map(|count| (count + 100) / 200), [15, 5, 5], "{firsts:?}");
    }
}
