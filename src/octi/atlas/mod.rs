//! The tables of one variant that the search, the evaluation and the policy all consult.

mod distance;
mod view;

pub use self::distance::{DistanceTable, FAR, Turns};
pub use self::view::View;
use crate::octi::movegen::rulebook::Rulebook;
use crate::octi::variant::Variant;

#[derive(Clone, Copy, Debug)]
pub struct Atlas {
    pub rules: Rulebook,
    pub distances: &'static DistanceTable,
    /// By seat.
    pub views: &'static [View; 4],
}

impl Atlas {
    pub fn new(variant: Variant) -> Self {
        let rules = Rulebook::new(variant);
        Self { rules, distances: DistanceTable::of(&rules), views: View::all(variant) }
    }
}
