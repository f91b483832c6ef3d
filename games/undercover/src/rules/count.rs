//! Counting a vote.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

/// A finished vote, with all that its post shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Count {
    pub round: usize,
    /// Whether it was the second vote of its round.
    pub is_second: bool,
    /// The clues that led to it, each with its seat.
    pub clues: Vec<(usize, String)>,
    /// Each seat that got votes, with its voters. The seat with the most comes first.
    pub ballots: Vec<(usize, Vec<usize>)>,
    /// The seats that went out after it for their silence.
    pub silenced: Vec<usize>,
}

/// What a vote decided.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    Out(usize),
    Tie(Vec<usize>),
    SecondTie,
    NoVotes,
}

/// Groups the votes, which are in the order of their voters' seats, by whom they are for.
pub fn ballots(votes: &[Option<usize>]) -> Vec<(usize, Vec<usize>)> {
    let voters = |target| (0..votes.len()).filter(|&voter| votes[voter] == Some(target)).collect::<Vec<_>>();
    let mut ballots: Vec<_> = (0..votes.len()).map(|target| (target, voters(target))).collect();
    ballots.retain(|(_, voters)| !voters.is_empty());
    ballots.sort_by_key(|(_, voters)| Reverse(voters.len()));
    ballots
}

impl Count {
    pub fn verdict(&self) -> Verdict {
        let most = self.ballots.first().map_or(0, |(_, voters)| voters.len());
        let leaders: Vec<_> = self.ballots.iter().filter(|it| it.1.len() == most).map(|it| it.0).collect();
        match leaders[..] {
            [] => Verdict::NoVotes,
            [seat] => Verdict::Out(seat),
            _ if self.is_second => Verdict::SecondTie,
            _ => Verdict::Tie(leaders),
        }
    }
}
