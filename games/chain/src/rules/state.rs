//! What is stored of a game, and how its chain grows.

use std::{cmp::Reverse, collections::HashSet, time::Duration};

use serde::{Deserialize, Serialize};
use teahouse::{
    PlayerId, Refusal,
    game::{Rng, Score},
};
use teahouse_dictionary::{Characters, Recent, Word};

use super::{computer::Strength, idioms::Idioms, matching::Matching};

/// The extra points for an idiom that nothing can follow.
pub const DEAD_END_BONUS: u32 = 2;
/// The hints that each player can take in a game.
pub const HINTS: usize = 3;
/// A game ends when its players have given this many idioms, so that its state stays small.
const MAX_LENGTH: u32 = 300;

/// One game, with the rules that it started under.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub(crate) rules: Rules,
    pub(crate) links: Vec<Link>,
    /// A follower of the last idiom, of which the board shows half.
    pub(crate) hint: Option<Word>,
    /// Who took each hint.
    hints: Vec<PlayerId>,
    /// The seat whose turn it is.
    pub(crate) turn: usize,
    /// The players who are out, in the order that they went.
    pub(crate) out: Vec<PlayerId>,
    /// The player who last failed to follow the last idiom.
    pub(crate) missed: Option<PlayerId>,
    pub(crate) ending: Option<Ending>,
    /// The chat's latest openers.
    openers: Recent,
    /// The chat's longest chain against the computer, before this game.
    pub(crate) record: u32,
}

/// What a game was started with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub form: Form,
    #[serde(rename = "match")]
    pub matching: Matching,
    pub strength: Strength,
    /// The points that win a race.
    pub target: u32,
    /// The time for an answer, before any shrinking.
    pub time: Duration,
}

/// Who may answer, and how a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Race,
    Turns,
    /// One player against the computer.
    Duel,
}

/// One idiom of the chain.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub word: Word,
    /// `None` for an opener, which the bot gave.
    pub by: Option<PlayerId>,
    #[serde(rename = "dead_end")]
    pub is_dead_end: bool,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    /// A player reached the target, or the others are out.
    Decided,
    TimedOut,
    Stopped,
    /// The chain is as long as it can be.
    Full,
}

impl State {
    /// A game with no idiom yet, in a chat with this [memory](Self::memory).
    pub(crate) fn new(rules: Rules, memory: &str) -> Self {
        let (record, openers) = memory.split_once(' ').unwrap_or_default();
        Self {
            rules,
            links: Vec::new(),
            hint: None,
            hints: Vec::new(),
            turn: 0,
            out: Vec::new(),
            missed: None,
            ending: None,
            openers: openers.to_owned().into(),
            record: record.parse().unwrap_or(0),
        }
    }

    /// What the chat's next game should know: the record, and the latest openers.
    pub(crate) fn memory(&self) -> String {
        let length = if self.rules.form == Form::Duel { self.length() } else { 0 };
        format!("{} {}", self.record.max(length), String::from(self.openers.clone()))
    }

    /// The idiom to follow.
    pub(crate) fn last(&self) -> Option<&Word> {
        self.links.last().map(|link| &link.word)
    }

    pub(crate) fn used(&self) -> HashSet<Characters> {
        self.links.iter().map(|link| link.word.key()).collect()
    }

    /// How many idioms the players have given.
    pub(crate) fn length(&self) -> u32 {
        self.links.iter().map(|link| u32::from(link.by.is_some())).sum()
    }

    /// Each link, with the length of the chain up to it.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (u32, &Link)> {
        self.links.iter().scan(0, |length, link| {
            *length += u32::from(link.by.is_some());
            Some((*length, link))
        })
    }

    pub(crate) fn is_full(&self) -> bool {
        self.length() >= MAX_LENGTH
    }

    /// Has the bot give an idiom, if a suitable one is left.
    pub(crate) fn open(&mut self, idioms: &Idioms, rng: &mut Rng) -> Option<()> {
        let word = idioms.opener(self.rules.matching, &self.used(), &self.openers, rng)?;
        self.openers.push(word.key());
        self.links.push(Link { word, by: None, is_dead_end: false });
        Some(())
    }

    /// Adds a player's idiom, which has been checked.
    pub(crate) fn add(&mut self, word: Word, player: PlayerId, idioms: &Idioms) {
        let is_dead_end = idioms.followers(&word, self.rules.matching, &self.used()).next().is_none();
        self.links.push(Link { word, by: Some(player), is_dead_end });
        (self.hint, self.missed) = (None, None);
    }

    pub(crate) fn give_hint(
        &mut self,
        idioms: &Idioms,
        player: PlayerId,
        rng: &mut Rng,
    ) -> Result<(), Refusal> {
        if self.hint.is_some() {
            return Err(Refusal::new("hint-shown"));
        }
        if self.hints_of(player) >= HINTS {
            return Err(Refusal::new("hints-spent").with("count", HINTS));
        }
        let easiest = self.last().map(|last| idioms.easiest(last, self.rules.matching, &self.used()));
        let hint = easiest.and_then(|keys| idioms.dictionary.word(*keys.get(rng.below(keys.len()))?));
        self.hint = Some(hint.ok_or(Refusal::new("no-hint"))?);
        self.hints.push(player);
        Ok(())
    }

    fn hints_of(&self, player: PlayerId) -> usize {
        self.hints.iter().filter(|&&taker| taker == player).count()
    }

    pub(crate) fn points(&self, player: PlayerId) -> u32 {
        let own = self.links.iter().filter(|link| link.by == Some(player));
        own.map(|link| 1 + DEAD_END_BONUS * u32::from(link.is_dead_end)).sum()
    }

    /// Each player with their place, best first. Those who are still in rank by points, and can share a place. A race
    /// has no `seats`, and its players are those who have scored.
    pub(crate) fn standings(&self, seats: &[PlayerId]) -> Vec<(PlayerId, u32)> {
        let mut players = seats.to_vec();
        for player in self.links.iter().filter_map(|link| link.by) {
            if !players.contains(&player) {
                players.push(player);
            }
        }
        let rank = |player| match self.out.iter().position(|&out| out == player) {
            Some(order) => Reverse((order, 0)),
            None => Reverse((usize::MAX, self.points(player))),
        };
        let mut ranked = Vec::from_iter(players.into_iter().map(|player| (player, rank(player))));
        ranked.sort_by_key(|(_, rank)| *rank);
        let place = |rank| 1 + ranked.iter().map(|(_, other)| u32::from(*other < rank)).sum::<u32>();
        ranked.iter().map(|&(player, rank)| (player, place(rank))).collect()
    }

    /// A player's result. Against the computer, its points are the length of the chain.
    pub(crate) fn score(&self, player: PlayerId, place: u32) -> Score {
        let score = match self.ending {
            Some(Ending::Stopped) => Score::played(player),
            _ if place == 1 => Score::won(player).place(place),
            _ => Score::lost(player).place(place),
        };
        let points = if self.rules.form == Form::Duel { self.length() } else { self.points(player) };
        score.points(points).hints(self.hints_of(player) as u32)
    }
}
