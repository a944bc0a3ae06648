//! The scores that a proof must tell apart, and the null-window test to make next.

use super::Goal;
use crate::game::{Value, value};

/// A proof ends once it shows the score to be at most `low`, at least `high`, or exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    low: Value,
    high: Value,
}

impl Window {
    pub const FULL: Self = Self { low: -value::INFINITY, high: value::INFINITY };

    pub fn of(goal: Goal) -> Self {
        match goal {
            Goal::SolveOutcome => Self { low: -1, high: 1 },
            Goal::SolveWindow { low, high } => {
                let hundredths = |discs: i16| 100 * Value::from(discs);
                Self { low: hundredths(low), high: hundredths(high) }
            }
            _ => Self::FULL,
        }
    }

    pub fn is_settled(self, lower: Value, upper: Value) -> bool {
        lower >= upper || lower >= self.high || upper <= self.low
    }

    /// The beta nearest to `guess` that narrows these bounds, unless they are settled. Final scores
    /// are multiples of `step`.
    pub fn next_test(self, lower: Value, upper: Value, guess: Value, step: Value) -> Option<Value> {
        let floor = |value: Value| value.div_euclid(step) * step;
        let aim = floor(guess + step / 2).max(floor(self.low) + step).min(-floor(-self.high));
        (!self.is_settled(lower, upper)).then(|| aim.clamp(lower + step, upper))
    }

    /// How far outside the window a value lies.
    pub fn distance(self, value: Value) -> Value {
        (self.low - value).max(value - self.high).max(0)
    }
}
