//! Where a pod can get to in one move, found without listing its chains.

use arrayvec::ArrayVec;

use super::part::Hole;
use super::rulebook::{Rulebook, Terrain};
use crate::octi::board::node::{Node, Phase};
use crate::octi::board::pod::{Pod, Slot, Slots};
use crate::octi::board::square::{Directions, Square, Squares};

/// The squares that a set of jump chains can land on, and those that they can jump over.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub landings: Squares,
    pub jumped: Squares,
}

impl Reach {
    #[inline(always)]
    pub fn squares(self) -> Squares {
        self.landings | self.jumped
    }
}

impl Rulebook {
    /// The squares that chains from `start` can land on and jump over. Only one chain is followed
    /// on from each landing, so a few are missed where two chains would jump the same square.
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

    /// Everything in reach and perhaps more, since a chain here may jump a square twice. `start`
    /// counts as a landing.
    #[inline(always)]
    fn span(&self, terrain: Terrain, start: Square, ways: Directions) -> Reach {
        let mut span = Reach { landings: Squares::of(start), jumped: Squares::EMPTY };
        let mut open = span.landings;
        while let Some(from) = open.next() {
            for over in self.grid.fan(from, ways) & terrain.hurdles {
                let to = self.grid.behind(from, over);
                if !terrain.filled.contains(to) {
                    open |= Squares::of(to) - span.landings;
                    span =
                        Reach { landings: span.landings.with(to), jumped: span.jumped.with(over) };
                }
            }
        }
        span
    }

    /// The [span](Self::span) of the chains that begin with an open jump.
    #[inline(always)]
    pub fn span_of_jump(&self, node: &Node, along: Hole) -> Reach {
        let over = self.next(along.square, along.way);
        let terrain = Terrain::new(node.all_squares().without(along.square), Squares::of(over));
        let span = self.span(terrain, self.next(over, along.way), node.pod(along.pod).prongs);
        Reach { jumped: span.jumped.with(over), ..span }
    }

    /// The [span](Self::span) of what is left of a move by `pods`, steps included.
    #[inline(always)]
    pub fn span_of_pods(&self, node: &Node, pods: Slots) -> Reach {
        let (progress, mut all) = (&node.progress, Reach::default());
        let is_jumping = matches!(progress.phase, Phase::Chain | Phase::Marking);
        for slot in pods {
            let Pod { square, prongs, .. } = node.pod(slot);
            let span = if is_jumping && slot == progress.jumper {
                self.span(Terrain::of_chain(node), square, progress.ways)
            } else if (progress.lifted - progress.waiting).contains(slot) {
                Reach::default()
            } else {
                all.landings |= self.grid.fan(square, prongs);
                let terrain = Terrain::new(node.all_squares().without(square), Squares::EMPTY);
                self.span(terrain, square, prongs)
            };
            all.landings |= span.landings.with(square);
            all.jumped |= span.jumped;
        }
        if progress.phase == Phase::Marking {
            all.jumped = all.jumped.with(progress.over);
        }
        all
    }
}
