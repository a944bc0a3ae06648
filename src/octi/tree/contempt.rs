//! Contempt, and how the evaluation fades towards a draw while neither side makes progress.

use super::parameters::{self, Fade};
use crate::game::Value;
use crate::game::searchable::Contempt;
use crate::octi::board::node::Node;
use crate::octi::movegen::rulebook::QUIET_TURN_LIMIT;
use crate::octi::variant::{Game, Variant};

impl Variant {
    /// Only in the full game can a fortress hold a draw, so only there is one worth a risk to avoid.
    pub(crate) const fn usual_contempt(self) -> Value {
        if matches!(self.game, Game::Full) { parameters::FULL_GAME_CONTEMPT } else { 0 }
    }
}

/// The search sees the draw for quiet turns only when it is too near to avoid. The fade shows it
/// early, so that a side that is worth more than a draw acts in time.
#[derive(Clone, Copy)]
pub struct Impatience {
    contempt: Contempt,
    fade: Fade,
}

impl Impatience {
    pub fn new(variant: Variant, contempt: Contempt) -> Self {
        let fade = match contempt.hundredths {
            _ if !variant.has_house_draws() => Fade { fresh_turns: QUIET_TURN_LIMIT, turns: 1 },
            ..=0 => parameters::NEUTRAL_FADE,
            1.. => parameters::PRESSING_FADE,
        };
        Self { contempt, fade }
    }

    /// The quiet turns that count towards the fade. They are part of the table's key.
    #[inline(always)]
    pub fn staleness(self, node: &Node) -> u32 {
        node.position.quiet_turns.min(QUIET_TURN_LIMIT).saturating_sub(self.fade.fresh_turns)
    }

    /// A quarter of the lead always stays, so that the search still tells good turns from bad.
    #[inline(always)]
    pub fn fade(self, node: &Node, value: Value) -> Value {
        let (staleness, turns) = (self.staleness(node) as Value, self.fade.turns);
        if staleness == 0 {
            return value;
        }
        let draw = -self.contempt.of(node.position.team());
        draw + (value - draw) * (turns - staleness).max(turns / 4) / turns
    }
}
