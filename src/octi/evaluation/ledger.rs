//! The facts that a pod decides alone, summed incrementally.

use super::inputs as fact;
use crate::network::{Network, Sum, WIDTH};
use crate::octi::pod::Pod;
use crate::octi::position::Position;
use crate::octi::square::Square;
use crate::octi::variant::{Game, Variant};
use crate::octi::view::View;

/// The sum for the position that one seat last evaluated. The next differs by a pod or two.
#[derive(Clone)]
pub struct Ledger {
    position: Position,
    sum: Sum,
}

impl Ledger {
    pub fn new(variant: Variant) -> Self {
        Self { position: Position::empty(variant), sum: [0; WIDTH] }
    }

    /// The sum for `position`, which has the same seat to move as at every earlier call.
    #[inline(always)]
    pub fn update(
        &mut self,
        network: &Network,
        variant: Variant,
        view: &View,
        position: &Position,
    ) -> &Sum {
        let (mut sum, rows) = (self.sum, network.rows());
        for slot in position.slots_unlike(&self.position) {
            for (pod, sign) in [(self.position.pod(slot), -1), (position.pod(slot), 1)] {
                own_facts(
                    variant,
                    view,
                    position.seat(),
                    pod,
                    #[inline(always)]
                    |row| {
                        for (total, &weight) in sum.iter_mut().zip(&rows[row as usize]) {
                            *total += sign * i16::from(weight);
                        }
                    },
                );
            }
        }
        *self = Self { position: *position, sum };
        &self.sum
    }
}

/// The rows that a pod picks whatever the others do. One that is off the board picks none.
#[inline(always)]
pub fn own_facts(variant: Variant, view: &View, mover: usize, pod: Pod, mut pick: impl FnMut(u32)) {
    if pod.square == Square::NOWHERE {
        return;
    }
    let seat = (pod.seat() + 4 - mover) % 4;
    let (side, square, prongs) = (seat % 2, view.square(pod.square), view.prongs(pod.prongs));
    let edgeless = variant.is_edgeless().into();
    pick(fact::PLACE.row([side, edgeless, square]));
    pick(fact::PRONGS.row([side, prongs]));
    // The three holes that face the pod's goal.
    let forward = usize::from((prongs as u8).rotate_left(1 + 4 * side as u32) % 8);
    pick(fact::STANCE.row([side, edgeless, square, forward]));
    if variant.game == Game::Four {
        pick(fact::SEAT_PLACE.row([seat, square]));
    }
}
