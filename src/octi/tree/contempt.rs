//! Contempt, and how the evaluation fades towards a draw while neither side makes progress.

use std::collections::HashSet;

use super::parameters::{self, STAND_OFF};
use crate::game::Value;
use crate::game::searchable::Contempt;
use crate::octi::board::node::Node;
use crate::octi::board::pod::Pod;
use crate::octi::board::position::Position;
use crate::octi::movegen::rulebook::QUIET_TURN_LIMIT;
use crate::octi::variant::{Game, Variant};

impl Variant {
    /// What the mover should give to avoid a draw. `standing` evaluates its position.
    ///
    /// Only in the full game can a fortress hold one. An opponent who plays to win punishes any
    /// gift, so the price stays low unless this one has stopped trying.
    pub(crate) fn stand_off_contempt(
        self,
        position: &Position,
        earlier: &[Position],
        standing: impl FnOnce() -> Value,
    ) -> Value {
        let is_stand_off = self.game == Game::Full
            && self.has_house_draws()
            && (position.quiet_turns >= STAND_OFF.quiet_turns || has_repeated(position, earlier));
        if !is_stand_off {
            return 0;
        }
        let is_idle = opponent_marks_time(position, earlier);
        let contempt = if is_idle { STAND_OFF.against_idlers } else { STAND_OFF.contempt };
        if standing() >= -contempt { contempt } else { 0 }
    }
}

/// Whether the opponent's pods have long gone round the same few places, whatever the mover did.
fn opponent_marks_time(position: &Position, earlier: &[Position]) -> bool {
    let arrangement = |earlier: &Position| -> Vec<Pod> {
        earlier.pods().filter(|pod| pod.seat() != position.seat()).collect()
    };
    let watched = earlier.iter().rev().take(STAND_OFF.watched_turns);
    watched.len() == STAND_OFF.watched_turns
        && watched.map(arrangement).collect::<HashSet<_>>().len() <= STAND_OFF.arrangements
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
    fresh_turns: u32,
    fade: Value,
}

impl Impatience {
    pub fn new(variant: Variant, contempt: Contempt) -> Self {
        let (presses, has_limit) = (contempt.hundredths > 0, variant.has_house_draws());
        Self {
            contempt,
            fresh_turns: if has_limit { parameters::FRESH_TURNS } else { QUIET_TURN_LIMIT },
            fade: if presses { parameters::PRESSING_FADE } else { parameters::NEUTRAL_FADE },
        }
    }

    /// The quiet turns that count towards the fade. They are part of the table's key.
    #[inline(always)]
    pub fn staleness(self, node: &Node) -> u32 {
        node.position.quiet_turns.min(QUIET_TURN_LIMIT).saturating_sub(self.fresh_turns)
    }

    /// A quarter of the lead always stays, so that the search still tells good turns from bad.
    #[inline(always)]
    pub fn fade(self, node: &Node, value: Value) -> Value {
        let (staleness, turns) = (self.staleness(node) as Value, self.fade);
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

    fn after<'a>(quiet_turns: u32, turns: impl IntoIterator<Item = &'a str>) -> History<Variant> {
        let variant: Variant = "octi".parse().unwrap();
        let start = "a1:1n.ne.e.se.s.sw.w.nw,i9:2n.ne.e.se.s.sw.w.nw 4/2/17/0,4/2/17/0 1";
        let start = variant.parse_position(&format!("{start} {quiet_turns}")).unwrap();
        let mut game = History::new(variant, start);
        for turn in turns {
            game.play_text(turn).unwrap();
        }
        game
    }

    fn contempt(game: &History<Variant>, standing: Value) -> Value {
        game.rules().stand_off_contempt(game.position(), game.earlier(), || standing)
    }

    #[test]
    fn a_stand_off_begins_with_the_first_repetition() {
        let turns = ["a1-a2", "i9-i8", "a2-a1", "i8-i9", "a1-b1"];
        let contempts = [3, 4, 5].map(|count| contempt(&after(0, turns[..count].to_vec()), 0));
        assert_eq!(contempts, [0, STAND_OFF.contempt, STAND_OFF.contempt]);
    }

    /// The first pod winds through the three rows at its end, while the second goes round `circuit`.
    fn wait(circuit: &[&str], rounds: usize) -> History<Variant> {
        let path = "a1 b1 c1 d1 e1 f1 g1 h1 i1 i2 h2 g2 f2 e2 d2 c2 b2 a2 a3 b3 c3";
        let own: Vec<_> = path.split(' ').collect();
        let steps = (0..rounds).flat_map(|round| {
            let (from, to) = (round % circuit.len(), (round + 1) % circuit.len());
            [[own[round], own[round + 1]].join("-"), [circuit[from], circuit[to]].join("-")]
        });
        after(STAND_OFF.quiet_turns, steps.collect::<Vec<_>>().iter().map(String::as_str))
    }

    #[test]
    fn only_an_opponent_who_has_long_marked_time_is_worth_a_pod() {
        let (triangle, square) = (["i9", "i8", "h8"], ["i9", "i8", "h8", "h9"]);
        assert_eq!(contempt(&wait(&triangle, 20), 0), STAND_OFF.against_idlers);
        assert_eq!(contempt(&wait(&triangle, 19), 0), STAND_OFF.contempt);
        assert_eq!(contempt(&wait(&square, 20), 0), STAND_OFF.contempt);
    }

    #[test]
    fn a_side_that_is_further_behind_than_its_contempt_takes_the_draw() {
        for (rounds, price) in [(10, STAND_OFF.contempt), (20, STAND_OFF.against_idlers)] {
            let game = wait(&["i9", "i8"], rounds);
            assert_eq!([-price, -price - 1].map(|standing| contempt(&game, standing)), [price, 0]);
        }
    }
}
