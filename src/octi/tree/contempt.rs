//! Contempt, and how the evaluation fades towards a draw while neither side makes progress.

use std::collections::HashSet;

use super::parameters::{self, Fade, SPARE_PRONG_PRICE, SPARE_PRONGS, STAND_OFF, StandOff};
use crate::game::Value;
use crate::game::searchable::Contempt;
use crate::octi::board::node::Node;
use crate::octi::board::position::Position;
use crate::octi::movegen::rulebook::QUIET_TURN_LIMIT;
use crate::octi::variant::{Game, Variant};

impl Variant {
    /// Only in the full game can a fortress hold a draw.
    fn has_fortresses(self) -> bool {
        self.game == Game::Full && self.has_house_draws()
    }

    /// What a side that stands no worse should give to avoid a draw.
    ///
    /// An opponent who plays to win soon breaks a stand-off, and punishes any gift. So the price
    /// stays low until a long wait has shown that this one wants the draw.
    pub(crate) fn stand_off_contempt(self, position: &Position, earlier: &[Position]) -> Value {
        let is_stand_off = position.quiet_turns >= STAND_OFF.quiet_turns
            || has_only_spare_prongs(position)
            || has_repeated(position, earlier);
        if !self.has_fortresses() || !is_stand_off {
            return 0;
        }
        if position.hand().prongs > 0 {
            return STAND_OFF.with_prongs;
        }
        let StandOff { without_prongs, patient_turns, turns_per_prong, most, .. } = STAND_OFF;
        let waited = position.quiet_turns.min(QUIET_TURN_LIMIT).saturating_sub(patient_turns);
        (without_prongs + 100 * (waited / turns_per_prong) as Value).min(most)
    }
}

fn has_only_spare_prongs(position: &Position) -> bool {
    (1..=SPARE_PRONGS).contains(&position.hand().prongs)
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
    saves_prongs: bool,
}

impl Impatience {
    pub fn new(variant: Variant, contempt: Contempt) -> Self {
        let fade = match contempt.hundredths {
            _ if !variant.has_house_draws() => Fade { fresh_turns: QUIET_TURN_LIMIT, turns: 1 },
            ..=0 => parameters::NEUTRAL_FADE,
            1.. => parameters::PRESSING_FADE,
        };
        let saves_prongs = contempt.hundredths > 0 && variant.has_fortresses();
        Self { contempt, fade, saves_prongs }
    }

    /// Mounting a prong starts the count of quiet turns again, for far less than a capture costs. So
    /// the last few are kept until the count needs them, and the opponent has that much longer to err.
    #[inline(always)]
    pub fn reluctance(self, before: &Position, after: &Position) -> Value {
        let spends_prong = after.hands[before.seat()].prongs < before.hand().prongs;
        let is_dear = self.saves_prongs && spends_prong && has_only_spare_prongs(before);
        if is_dear { SPARE_PRONG_PRICE } else { 0 }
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
    use crate::engine::{self, Control, Engine, Limits};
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
        assert_eq!(contempts, [0, 0, 0, STAND_OFF.with_prongs, STAND_OFF.with_prongs]);
    }

    /// An even position in which the mover has so many prongs in hand.
    fn game(variant: &str, prongs: u8, quiet_turns: u32) -> engine::Game {
        let pods = "c3:1n.s,e3:1,g3:1,c7:2n.s,e7:2,g7:2";
        let text = format!("{pods} 4/0/{prongs}/0,4/0/{}/0 1 {quiet_turns}", 46 - prongs);
        engine::Game::from_position(variant.parse().unwrap(), &text).unwrap()
    }

    #[test]
    fn contempt_rises_only_when_no_prong_can_restart_the_count() {
        let contempt = |prongs, quiet_turns| {
            let engine::Game::Octi(game) = game("octi", prongs, quiet_turns) else { panic!() };
            game.rules().stand_off_contempt(game.position(), &[])
        };
        assert_eq!([0, 1, 3, 4].map(|prongs| contempt(prongs, 0)), [0, 100, 100, 0]);
        assert_eq!([6, 59, 60, 99].map(|turns| contempt(0, turns)), [200, 200, 300, 700]);
        assert_eq!(contempt(1, 99), 100);
    }

    #[test]
    fn contempt_puts_a_price_on_the_last_prongs_of_the_full_game() {
        let price = |variant, prongs, turn| {
            let mut game = game(variant, prongs, 0);
            game.play_text(turn).unwrap();
            let limits = Limits::depth(1).with_only(game.undo().into_iter().collect::<Vec<_>>());
            let [neutral, pressing] = [0, 100].map(|contempt| {
                let (mut engine, control) = (Engine::default(), Control::new());
                let report =
                    engine.search_with_contempt(contempt, &game, &limits, &control, |_| {});
                report.best().score.value()
            });
            neutral - pressing
        };
        assert_eq!(price("octi", SPARE_PRONGS, "c3+e"), SPARE_PRONG_PRICE);
        assert_eq!(price("octi", SPARE_PRONGS + 1, "c3+e"), 0);
        assert_eq!(price("octi", SPARE_PRONGS, "c3-c4"), 0);
        assert_eq!(price("octi-fast", SPARE_PRONGS, "c3+e"), 0);
    }
}
