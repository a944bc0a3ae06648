//! Duplicate routes: moves that have the same result as another.
//!
//! A chain can have two routes, either of two lifted pods can mark a victim, and a pod that comes
//! home might have stayed. Of such moves the search makes the one with the least [`Trail`], and
//! treats the rest as dead ends. A move is dropped only when the other is found, so no result is lost.

use std::cell::Cell;

use super::rulebook::{Rulebook, Terrain};
use super::trail::{HopKind, Trail};
use crate::octi::board::node::{Node, Phase, Progress};
use crate::octi::board::pod::{Pod, Slot, Slots};
use crate::octi::board::square::{Square, Squares};

/// A larger stack has so many routes that looking for the least would cost more than it saves.
pub const MOST_PODS_COMPARED: usize = 4;
/// In a great crowd a search for a better route gives up after so many landings, and the move stands.
const MOST_LANDINGS: u32 = 400;

impl Rulebook {
    /// Whether the move so far is a duplicate. Asked after each part of a path, which `goes_on` or not.
    #[inline(always)]
    pub fn is_duplicate(&self, node: &Node, goes_on: bool) -> bool {
        match node.progress.trail.filter(|trail| trail.has_several_hops()) {
            Some(trail) if goes_on => self.is_wandering(node, trail),
            Some(trail) => self.has_lesser_route(node, trail),
            None => false,
        }
    }

    /// Whether the paths that have ended have the same result as a move with a lesser trail.
    fn has_lesser_route(&self, node: &Node, trail: Trail) -> bool {
        let progress = &node.progress;
        let (origin, arrived) = (progress.origin, progress.lifted - progress.waiting);
        let marks = marks_of_move(node);
        let occupied = node.all_squares();
        let same_pods = Routes::new(self, node, origin, occupied, trail);
        if has_swapped_identical(node, arrived) || same_pods.exist(arrived, marks, Trail::EMPTY) {
            return true;
        }

        let away = arrived - node.position.slots_on(origin);
        if away == arrived || !progress.waiting.is_empty() {
            return false;
        }
        if away.is_empty() {
            return marks.is_empty()
                || self.first_to_go_round(node, marks).is_some_and(|first| first < origin);
        }
        // Pods that ended where they began could have stayed, for the same result.
        let without_them = Routes::new(self, node, origin, occupied.with(origin), Trail::LAST);
        without_them.exist(away, marks, Trail::EMPTY)
    }

    /// Whether a lone pod has come the long way round the squares that it has jumped. It is then on
    /// a duplicate route, however it goes on.
    fn is_wandering(&self, node: &Node, trail: Trail) -> bool {
        let Progress { phase, lifted, jumper, origin, barred, .. } = node.progress;
        if phase != Phase::Chain || lifted.has_several() {
            return false;
        }
        let (marks, occupied) = (marks_of_move(node), node.all_squares());
        let routes = Routes::new(self, node, origin, occupied, trail);
        let mut chain = routes.chain_of(jumper);
        chain.terrain.hurdles = chain.terrain.hurdles & barred;
        marks.is_empty() && node.pod(jumper).square == origin
            || routes.exist_from(chain, Slots::EMPTY, marks, Trail::EMPTY)
    }

    /// The first square whose pods can all leave, mark the squares `marks` and come home. Any
    /// lifted pods must be home.
    pub fn first_to_go_round(&self, node: &Node, marks: Squares) -> Option<Square> {
        let lifted: Squares = node.progress.lifted.map(|pod| node.pod(pod).square).collect();
        node.squares_of(node.position.team()).find(|&origin| {
            let stack = node.standing_on(origin);
            let occupied = (node.all_squares() | lifted).without(origin);
            let routes = Routes::new(self, node, origin, occupied, Trail::LAST);
            if marks.is_empty() {
                // The pass is the only way to its result, so this search may not give up.
                routes.landings_left.set(u32::MAX);
            }
            // Testing each pod alone is far quicker, and enough when they have no victims to share.
            let comes_home = |pod| routes.exist(Slots::of(pod), Squares::EMPTY, Trail::EMPTY);
            node.ready().includes(stack)
                && stack.into_iter().all(comes_home)
                && (marks.is_empty() || routes.exist(stack, marks, Trail::EMPTY))
        })
    }
}

fn marks_of_move(node: &Node) -> Squares {
    (node.progress.marked - node.progress.marked_before).map(|pod| node.pod(pod).square).collect()
}

/// Identical pods can swap paths for one result, so only one order of their end squares is kept.
fn has_swapped_identical(node: &Node, arrived: Slots) -> bool {
    let mut pods = (arrived - node.progress.has_moved_free).map(|slot| node.pod(slot));
    while let Some(first) = pods.next() {
        let is_crossed = |later: Pod| {
            (later.prongs, later.superprongs) == (first.prongs, first.superprongs)
                && later.square < first.square
        };
        if pods.clone().any(is_crossed) {
            return true;
        }
    }
    false
}

/// The ways for some pods to get from `origin` to where they are now.
struct Routes<'a> {
    rules: &'a Rulebook,
    node: &'a Node,
    origin: Square,
    /// The board without those pods.
    occupied: Squares,
    /// A route counts only if its trail is less than this one.
    below: Trail,
    landings_left: Cell<u32>,
}

impl<'a> Routes<'a> {
    fn new(
        rules: &'a Rulebook,
        node: &'a Node,
        origin: Square,
        occupied: Squares,
        below: Trail,
    ) -> Self {
        Self { rules, node, origin, occupied, below, landings_left: Cell::new(MOST_LANDINGS) }
    }

    /// Whether `pods` can get there after `trail`, and between them mark the squares `marks`.
    fn exist(&self, mut pods: Slots, marks: Squares, trail: Trail) -> bool {
        let Some(slot) = pods.next() else { return marks.is_empty() };
        let (pod, grid) = (self.node.pod(slot), self.rules.grid);
        if grid.fan(self.origin, pod.prongs).contains(pod.square)
            && let Some(trail) = self.extend(trail, HopKind::Step, self.origin, pod.square)
            && self.exist(pods, marks, trail)
        {
            return true;
        }
        self.exist_from(self.chain_of(slot), pods, marks, trail)
    }

    fn chain_of(&self, slot: Slot) -> Chain {
        let barred = self.rules.jumped_freely(self.node, slot).with(self.origin);
        let terrain = Terrain::new(self.occupied, barred);
        Chain { slot, square: self.origin, terrain, has_begun: false }
    }

    /// The same, where `chain` makes at least one more jump before `rest` set off.
    fn exist_from(&self, chain: Chain, rest: Slots, marks: Squares, trail: Trail) -> bool {
        let Some(left) = self.landings_left.get().checked_sub(1) else { return false };
        self.landings_left.set(left);
        let (pod, grid) = (self.node.pod(chain.slot), self.rules.grid);
        for over in grid.fan(chain.square, pod.prongs) & chain.terrain.hurdles {
            let square = grid.behind(chain.square, over);
            if chain.terrain.filled.contains(square) {
                continue;
            }
            let terrain = Terrain { hurdles: chain.terrain.hurdles.without(over), ..chain.terrain };
            let next = Chain { square, terrain, has_begun: true, ..chain };
            let goes_on = |takes: bool| {
                let hop = HopKind::Jump { is_first: !chain.has_begun, takes };
                let marks = if takes { marks.without(over) } else { marks };
                self.extend(trail, hop, chain.square, over).is_some_and(|trail| {
                    square == pod.square && self.exist(rest, marks, trail)
                        || self.exist_from(next, rest, marks, trail)
                })
            };
            // A victim may be left to a later pod.
            let is_victim = marks.contains(over);
            if goes_on(is_victim) || is_victim && !rest.is_empty() && goes_on(false) {
                return true;
            }
        }
        false
    }

    fn extend(&self, trail: Trail, hop: HopKind, from: Square, neighbour: Square) -> Option<Trail> {
        trail.then(hop, self.rules.grid.way(from, neighbour)).filter(|&trail| trail < self.below)
    }
}

/// A pod part of the way along one of those routes.
#[derive(Clone, Copy)]
struct Chain {
    slot: Slot,
    square: Square,
    terrain: Terrain,
    has_begun: bool,
}
