//! Time management: a soft and a hard limit for each move.

use std::time::Duration;

use super::{Clock, Limits};
use crate::game::parameters::TimeManagement;

/// The time that one search may take.
#[derive(Clone, Copy, Debug)]
pub struct TimeBudget {
    /// The time to aim for, give or take what the position needs. `None` uses all of `hard`.
    pub soft: Option<Duration>,
    /// The search is cut off here.
    pub hard: Option<Duration>,
    time: TimeManagement,
}

/// What the iterations so far say of the worth and the cost of one more.
#[derive(Clone, Copy)]
pub struct Progress {
    /// For how many the best move has stood.
    pub stable_depths: u32,
    /// The share of the nodes that went on its rivals. A poor move is refuted in few.
    pub rivals_percent: i32,
    /// A pass to the end of the game costs far more than one more depth does.
    pub is_pass_next: bool,
}

impl TimeBudget {
    pub fn new<M>(
        limits: &Limits<M>,
        overhead: Duration,
        clock_shares: u32,
        time: &TimeManagement,
    ) -> Self {
        let share = limits.clock.map(|clock| share(clock, overhead, clock_shares, time));
        let hard = share.map(|(_, hard)| hard).into_iter().chain(limits.move_time).min();
        Self { soft: share.map(|(soft, _)| soft), hard, time: *time }
    }

    /// For a forced move, which needs only a score to report.
    pub fn hurried(self) -> Self {
        Self { soft: self.soft.map(|soft| soft / 100), ..self }
    }

    /// For the neutral search that goes before one with contempt.
    pub fn for_scoring(self) -> Self {
        let hard = self.soft.into_iter().chain(self.hard).min().map(|it| it / 16);
        Self { soft: None, hard, ..self }
    }

    /// Whether to begin another iteration.
    pub fn allows_deepening(self, elapsed: Duration, progress: Progress) -> bool {
        let Self { time, .. } = self;
        let [changed, recent, steady, settled] = time.deepening_percents;
        let stability = match progress.stable_depths {
            0 => changed,
            1 | 2 => recent,
            3..=5 => steady,
            _ => settled,
        };
        let rivalry = time.unrivalled_percent.get()
            + time.rivals_weight.get() * progress.rivals_percent / 100;
        let cost = if progress.is_pass_next { time.pass_percent.get() } else { 100 };
        let percents = [stability.get(), rivalry, cost];
        self.soft.is_none_or(|soft| elapsed < percents.into_iter().fold(soft, percent))
    }
}

/// The soft and hard limits for one move.
fn share(
    clock: Clock,
    overhead: Duration,
    clock_shares: u32,
    time: &TimeManagement,
) -> (Duration, Duration) {
    let shares = clock.moves_to_go.map_or(clock_shares, |to_go| to_go.min(clock_shares)).max(1);
    let usable = clock.remaining.saturating_sub(overhead);
    // The increment comes only after the move, so no share may eat all that is there now.
    let most = if clock.moves_to_go == Some(1) { usable / 10 * 9 } else { usable / 2 };
    let increment = percent(clock.increment, time.increment_percent.get());
    let soft = (usable / shares).saturating_add(increment).min(most);
    (soft, percent(soft, time.hard_percent.get()).min(most))
}

fn percent(time: Duration, percent: i32) -> Duration {
    (time / 100).saturating_mul(percent.unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tuned::Tuned;

    const TIME: TimeManagement = TimeManagement {
        increment_percent: Tuned::fixed(75),
        hard_percent: Tuned::fixed(400),
        deepening_percents: [
            Tuned::fixed(120),
            Tuned::fixed(80),
            Tuned::fixed(60),
            Tuned::fixed(40),
        ],
        unrivalled_percent: Tuned::fixed(50),
        rivals_weight: Tuned::fixed(200),
        pass_percent: Tuned::fixed(75),
    };

    fn budget(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> (u128, u128) {
        let (remaining, increment) =
            (Duration::from_millis(remaining), Duration::from_millis(increment));
        let clock = Clock { remaining, increment, moves_to_go };
        let (soft, hard) = share(clock, Duration::from_millis(100), 20, &TIME);
        (soft.as_millis(), hard.as_millis())
    }

    #[test]
    fn the_clock_is_shared_among_the_turns_to_come() {
        assert_eq!(budget(20_100, 0, None), (1000, 4000));
        assert_eq!(budget(20_100, 400, None), (1300, 5200));
        assert_eq!(budget(20_100, 0, Some(5)), (4000, 10_000));
        assert_eq!(budget(20_100, 0, Some(1)), (18_000, 18_000));
    }

    #[test]
    fn a_large_increment_is_not_spent_before_it_comes() {
        assert_eq!(budget(300, 5000, None), (100, 100));
        assert_eq!(budget(50, 5000, None), (0, 0));
    }

    #[test]
    fn a_contested_move_is_searched_longer_and_a_pass_is_begun_only_early() {
        let budget = TimeBudget { soft: Some(Duration::from_secs(1)), hard: None, time: TIME };
        let first_refusal = |stable_depths, rivals_percent, is_pass_next| {
            let progress = Progress { stable_depths, rivals_percent, is_pass_next };
            (0..1000).find(|&ms| !budget.allows_deepening(Duration::from_millis(ms), progress))
        };
        assert_eq!(first_refusal(9, 0, false), Some(200));
        assert_eq!(first_refusal(0, 0, false), Some(600));
        assert_eq!(first_refusal(9, 50, false), Some(600));
        assert_eq!(first_refusal(9, 50, true), Some(450));
    }
}
