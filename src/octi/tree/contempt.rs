//! Contempt, and how the evaluation fades towards a draw while neither side makes progress.

use std::collections::HashSet;

use super::parameters::{self, Fade, STAND_OFF, StandOff};
use crate::game::Value;
use crate::game::searchable::Contempt;
use crate::octi::board::node::Node;
use crate::octi::board::position::Position;
use crate::octi::movegen::rulebook::QUIET_TURN_LIMIT;
use crate::octi::variant::{Game, Variant};

impl Variant {
    /// What a side that stands no worse should give to avoid a draw. Only in the full game can a
    /// fortress hold one.
    ///
    /// An opponent who plays to win soon breaks a stand-off, and punishes any gift. So the price
    /// stays low until a long wait has shown that this one wants the draw.
    pub(crate) fn stand_off_contempt(self, position: &Position, earlier: &[Position]) -> Value {
        let StandOff { quiet_turns, contempt, patient_turns, turns_per_prong, most } = STAND_OFF;
        let is_stand_off = position.quiet_turns >= quiet_turns || has_repeated(position, earlier);
        if self.game != Game::Full || !self.has_house_draws() || !is_stand_off {
            return 0;
        }
        let waited = position.quiet_turns.min(QUIET_TURN_LIMIT).saturating_sub(patient_turns);
        (contempt + 100 * (waited / turns_per_prong) as Value).min(most)
    }
}

/// Whether a recent position has stood twice. Round trips then draw within two turns, and captures
/// and liberations can go round in a circle too.
fn has_repeated(position: &Position, earlier: &[Position]) -> bool {
    let recent = earlier.iter().rev().take(parameters::LIBERATION_CYCLE);
    let mut seen = HashSet::new();
    recent.chain([position]).any(|position| !seen.insert(position.key()))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{History, Rules};

    #[test]
    fn a_stand_off_begins_with_the_first_repetition() {
        let variant: Variant = "octi".parse().unwrap();
        let start = "c3:1n.s,e3:1,g3:1,c7:2n.s,e7:2,g7:2 4/0/23/0,4/0/23/0 1 0";
        let mut game = History::new(variant, variant.parse_position(start).unwrap());
        let contempts = ["c3-c4", "c7-c6", "c4-c3", "c6-c7", "c3-c2"].map(|turn| {
            game.play_text(turn).unwrap();
            variant.stand_off_contempt(game.position(), game.earlier())
        });
        assert_eq!(contempts, [0, 0, 0, STAND_OFF.contempt, STAND_OFF.contempt]);
    }
}
