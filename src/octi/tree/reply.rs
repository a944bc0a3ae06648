//! Whether one quiet turn could join two positions, judged without listing any turns.

use arrayvec::ArrayVec;

use crate::octi::board::node::Node;
use crate::octi::board::pod::{Pod, Slot, Slots};
use crate::octi::movegen::rulebook::Rulebook;

/// Whether the two differ only in pods of one of the mover's stacks, which can reach their new
/// squares.
pub fn may_lead_to(rules: &Rulebook, node: &Node, goal: &Node) -> bool {
    let (before, after) = (&node.position, &goal.position);
    if before.hands != after.hands || after.seat() != (before.seat() + 1) % after.hands().len() {
        return false;
    }
    let mut arrived: ArrayVec<Pod, { Slot::COUNT }> = after.pods().collect();
    let mut moved = Slots::EMPTY;
    for slot in before.on_board() {
        match arrived.iter().position(|&pod| pod == node.pod(slot)) {
            Some(stayed) => _ = arrived.swap_remove(stayed),
            None => moved = moved.with(slot),
        }
    }
    let Some(first) = moved.first() else { return false };
    let stack = node.standing_on(node.pod(first).square) & node.ready();
    let squares = arrived.into_iter().map(Pod::square).collect();
    stack.includes(moved) && rules.span_of_pods(node, moved).landings.includes(squares)
}
