//! How long each kind of request to a group, or from an account, must wait, to stay under the platform's limit.
//!
//! The first few requests can be made at once. After that, they are spaced evenly, so that a group never waits
//! longer than one such gap. Less urgent messages leave some of those few to more urgent ones.

use std::collections::VecDeque;

use crate::adapter::Limit;
use crate::base::{MINUTE, Millis, millis};

/// How long a limit stays lowered after the platform has refused a request that was within it.
const LOWERED_FOR: Millis = 10 * MINUTE;

/// A kind of request that has a limit of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Request {
    Send,
    Edit,
    Reaction,
    Deletion,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Priority {
    /// A board that starts or ends a game, and any edit.
    Board,
    /// A post, or the answer to a command.
    Post,
    /// A board that could also be edited where it is, or a plug-in's post.
    Repost,
    Refusal,
}

/// One group's use of one limit. Times are by the steady clock.
pub(super) struct Budget {
    limit: Limit,
    kind: Request,
    /// When the recent requests were made, the oldest first.
    made: VecDeque<Millis>,
    /// A lower count than the limit's, and the time until which it applies.
    lowered: (i64, Millis),
    /// For a limit that refills, when it will have room for its whole count again.
    full_at: Millis,
}

impl Budget {
    pub fn new(limit: Limit, kind: Request) -> Self {
        Self { limit, kind, made: VecDeque::new(), lowered: (0, Millis::MIN), full_at: 0 }
    }

    fn count(&self, now: Millis) -> i64 {
        if now < self.lowered.1 { self.lowered.0 } else { self.limit.count.into() }
    }

    /// How long a request must wait, if `ahead` others go before it.
    pub fn wait(&self, priority: Priority, ahead: usize, now: Millis) -> Millis {
        let (count, span) = (self.count(now), millis(self.limit.per));
        // A smaller burst makes the gap shorter, and the gap between edits is how stale a board can be.
        let burst = (count / if self.kind == Request::Edit { 5 } else { 4 }).max(3).min(count);
        let burst = if self.limit.refills { count } else { burst };
        let gap = span / (count - burst + 1) + 1;
        let reserved = match priority {
            Priority::Board => 0,
            Priority::Post => burst / 4,
            Priority::Repost => burst / 4 + 1,
            Priority::Refusal => (burst * 3 / 5).max(burst / 4 + 1),
        };
        if self.limit.refills {
            // A board waits a whole gap for each request that is kept from it, so only one is.
            let reserved =
                if priority == Priority::Refusal { reserved } else { (priority == Priority::Repost).into() };
            let spare = burst - 1 - reserved.min(burst - 1) - ahead as i64;
            return (self.full_at.max(now) - spare * span - now).max(0);
        }
        // What is left of the span that each request began must last, at one request in each gap.
        let left = (0..count - reserved.min(burst - 1) - ahead as i64).rev().chain((i64::MIN..0).rev());
        let free_at = self.made.iter().rev().zip(left).map(|(made, left)| made + span - left * gap);
        free_at.max().map_or(0, |free_at| (free_at - now).max(0))
    }

    pub fn spend(&mut self, now: Millis) {
        self.forget_old(now);
        self.made.push_back(now);
        self.full_at = self.full_at.max(now) + millis(self.limit.per);
    }

    /// The platform may have counted a request at any moment until its answer.
    pub fn answered(&mut self, made_at: Millis, now: Millis) {
        self.made.iter().rposition(|&made| made == made_at).map(|place| self.made.remove(place));
        self.made.push_back(now);
    }

    /// Takes a quarter off the limit for a while, down to a quarter of what the adapter declared. A limit that refills
    /// stays as it is: the platform counts requests from before a restart, and says exactly when it has room.
    pub fn lower(&mut self, now: Millis) {
        if self.limit.refills {
            return;
        }
        let least = (i64::from(self.limit.count) / 4).max(1);
        self.lowered = ((self.count(now) * 3 / 4).max(least), now + LOWERED_FOR);
    }

    /// Forgets the requests that no longer count. False if nothing is left to remember.
    pub fn forget_old(&mut self, now: Millis) -> bool {
        self.made.retain(|made| made + millis(self.limit.per) > now);
        !self.made.is_empty() || now < self.lowered.1 || self.limit.refills && now < self.full_at
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::base::{Rng, SECOND};

    fn budget(count: u32) -> Budget {
        Budget::new(Limit::new(count, Duration::from_secs(60)).unwrap(), Request::Send)
    }

    /// The times of `count` requests, each made as soon as it is wanted and allowed.
    fn run(budget: &mut Budget, count: usize, mut pause: impl FnMut() -> Millis) -> Vec<(Millis, Millis)> {
        let mut now = 0;
        let next = || {
            now += pause();
            let wait = budget.wait(Priority::Board, 0, now);
            now += wait;
            budget.spend(now);
            (now, wait)
        };
        std::iter::repeat_with(next).take(count).collect()
    }

    #[test]
    fn no_minute_has_more_than_the_limit_and_no_wait_is_long() {
        for (count, longest) in [(1, 60_001), (2, 60_001), (5, 20_001), (20, 3_751), (100, 790)] {
            for most in [1, 2_000, 20_000] {
                let mut rng = Rng::seeded(most as u64);
                let made = run(&mut budget(count), 400, || rng.below(most) as Millis);
                assert!(made.windows(count as usize + 1).all(|it| it[count as usize].0 - it[0].0 >= MINUTE));
                assert!(made.iter().all(|(_, wait)| *wait <= longest), "{count} {made:?}");
            }
        }
    }

    #[test]
    fn a_quiet_group_is_answered_at_once_and_a_busy_one_gets_its_whole_limit() {
        let made = run(&mut budget(20), 201, || 0);
        assert_eq!(made.iter().take_while(|(_, wait)| *wait == 0).count(), 5);
        assert!(made[200].0 < 10 * MINUTE + SECOND, "{made:?}");
    }

    #[test]
    fn a_limit_that_refills_allows_its_burst_and_then_one_in_each_gap() {
        let mut budget = Budget::new(Limit::burst(10, Duration::from_secs(5)).unwrap(), Request::Send);
        let made: Vec<_> = run(&mut budget, 200, || 0).into_iter().map(|(at, _)| at).collect();
        assert_eq!(made, (0..200).map(|count: Millis| (count - 9).max(0) * 5 * SECOND).collect::<Vec<_>>());
    }

    #[test]
    fn the_less_urgent_run_short_first() {
        let mut budget = budget(20);
        let allowed = (0..6).map(|_| {
            let priorities = [Priority::Board, Priority::Post, Priority::Repost, Priority::Refusal];
            let allowed = priorities.iter().filter(|&&it| budget.wait(it, 0, 0) == 0).count();
            budget.spend(0);
            allowed
        });
        assert_eq!(allowed.collect::<Vec<_>>(), [4, 4, 3, 2, 1, 0]);
    }

    #[test]
    fn a_refused_request_lowers_the_limit_for_ten_minutes() {
        let mut budget = budget(20);
        budget.lower(0);
        let made = run(&mut budget, 400, || 0);
        let in_minute = |start| made.iter().filter(|(at, _)| (start..start + MINUTE).contains(at)).count();
        assert_eq!([0, 8 * MINUTE, 15 * MINUTE].map(in_minute), [15, 15, 20]);
    }
}
