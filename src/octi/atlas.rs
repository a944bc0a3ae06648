//! The tables of one variant that the search, the evaluation and the policy all consult.

use super::rulebook::Rulebook;
use super::tempo::Tempo;
use super::variant::Variant;
use super::view::View;

#[derive(Clone, Copy, Debug)]
pub struct Atlas {
    pub rules: Rulebook,
    pub tempo: &'static Tempo,
    /// By seat.
    pub views: &'static [View; 4],
}

impl Atlas {
    pub fn new(variant: Variant) -> Self {
        let rules = Rulebook::new(variant);
        Self { rules, tempo: Tempo::of(&rules), views: View::all(variant) }
    }
}
