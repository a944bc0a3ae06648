//! Where a pod can get to in one move, found without listing its chains.

use arrayvec::ArrayVec;

use crate::octi::node::Node;
use crate::octi::pod::Slot;
use crate::octi::rulebook::{Rulebook, Terrain};
use crate::octi::square::{Directions, Square, Squares};

/// What a pod's chains touch. All of it is truly in reach. Each landing square is left by only
/// one chain, so a little can be missed where two chains would jump the same square.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub landings: Squares,
    pub jumped: Squares,
}

impl Rulebook {
    #[inline(always)]
    pub fn reach(&self, terrain: Terrain, start: Square, ways: Directions) -> Reach {
        let mut reach = Reach::default();
        let mut open = ArrayVec::<(Square, Squares), 32>::new();
        let mut next = Some((start, terrain.hurdles));
        while let Some((from, hurdles)) = next {
            for over in self.grid.fan(from, ways) & hurdles {
                let to = self.grid.behind(from, over);
                if terrain.filled.contains(to) {
                    continue;
                }
                reach.jumped = reach.jumped.with(over);
                if !reach.landings.contains(to) {
                    reach.landings = reach.landings.with(to);
                    // A full list loses some reach, which every caller allows for.
                    let _ = open.try_push((to, hurdles.without(over)));
                }
            }
            next = open.pop();
        }
        reach
    }

    /// The squares on which a pod could end a step or a chain, its own square aside.
    #[inline(always)]
    pub fn destinations(&self, node: &Node, slot: Slot) -> Squares {
        let pod = node.pod(slot);
        let steps = self.grid.fan(pod.square, pod.prongs) - self.step_blockers(node, slot.team());
        steps | self.reach(self.terrain_for(node, slot), pod.square, pod.prongs).landings
    }
}
