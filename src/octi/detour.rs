//! Telling when a move has a result that another move makes.
//!
//! A chain can have two routes, either of two lifted pods can mark a victim, and a pod that comes
//! home might have stayed. Of such moves the search makes the one with the least [`Trail`]. The rest
//! are *detours*: legal, but dead ends. Each is shown up by a move that exists, so no result is lost.

use super::node::{Node, Phase, Progress};
use super::pod::{Pod, Slot, Slots};
use super::rulebook::{Rulebook, Terrain};
use super::square::{Square, Squares};
use super::trail::{Hop, Trail};

/// A larger stack has so many routes that looking for the least would cost more than it saves.
pub const MOST_PODS_COMPARED: usize = 4;

impl Rulebook {
    /// Asked as a path ends, of the move so far, which has left `trail`.
    pub fn is_detour(&self, node: &Node, trail: Trail) -> bool {
        let progress = &node.progress;
        let (origin, arrived) = (progress.origin, progress.lifted - progress.waiting);
        let marks = marks_of_move(node);
        let occupied = node.all_squares();
        let same_pods = Routes { rules: self, node, origin, occupied, below: trail };
        if has_crossed_twins(node, arrived) || same_pods.exist(arrived, marks, Trail::EMPTY) {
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
        // The pods that came home need not have left.
        let without_them =
            Routes { occupied: occupied.with(origin), below: Trail::LAST, ..same_pods };
        without_them.exist(away, marks, Trail::EMPTY)
    }

    /// Asked where a chain could go on: whether a lone pod has come the long way round the squares
    /// that it has jumped. It is then on a detour, however it goes on.
    pub fn is_wandering(&self, node: &Node, trail: Trail) -> bool {
        let Progress { phase, lifted, jumper, origin, barred, .. } = node.progress;
        if phase != Phase::Chain || lifted.has_several() {
            return false;
        }
        let (marks, occupied) = (marks_of_move(node), node.all_squares());
        let routes = Routes { rules: self, node, origin, occupied, below: trail };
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
            let routes = Routes { rules: self, node, origin, occupied, below: Trail::LAST };
            // One by one is far quicker than together, and enough if there is nothing to share out.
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

/// Like pods can swap their paths, so they keep the order of the squares that they end on.
fn has_crossed_twins(node: &Node, arrived: Slots) -> bool {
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
#[derive(Clone, Copy)]
struct Routes<'a> {
    rules: &'a Rulebook,
    node: &'a Node,
    origin: Square,
    /// The board without those pods.
    occupied: Squares,
    /// Only a lesser trail counts.
    below: Trail,
}

impl Routes<'_> {
    /// Whether `pods` can get there after `trail`, and between them mark the squares `marks`.
    fn exist(&self, mut pods: Slots, marks: Squares, trail: Trail) -> bool {
        let Some(slot) = pods.next() else { return marks.is_empty() };
        let (pod, grid) = (self.node.pod(slot), self.rules.grid);
        if grid.fan(self.origin, pod.prongs).contains(pod.square)
            && let Some(trail) = self.extend(trail, Hop::Step, self.origin, pod.square)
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
        let (pod, grid) = (self.node.pod(chain.slot), self.rules.grid);
        for over in grid.fan(chain.square, pod.prongs) & chain.terrain.hurdles {
            let square = grid.behind(chain.square, over);
            if chain.terrain.filled.contains(square) {
                continue;
            }
            let terrain = Terrain { hurdles: chain.terrain.hurdles.without(over), ..chain.terrain };
            let next = Chain { square, terrain, has_begun: true, ..chain };
            let goes_on = |takes: bool| {
                let hop = Hop::Jump { is_first: !chain.has_begun, takes };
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

    fn extend(&self, trail: Trail, hop: Hop, from: Square, neighbour: Square) -> Option<Trail> {
        trail.then(hop, self.rules.grid.way(from, neighbour)).filter(|&trail| trail < self.below)
    }
}

#[derive(Clone, Copy)]
struct Chain {
    slot: Slot,
    square: Square,
    terrain: Terrain,
    has_begun: bool,
}
