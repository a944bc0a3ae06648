//! Chains that come home and take nothing. They all have one result, which the search reaches by
//! a [`Part::Pass`].

use std::collections::VecDeque;

use super::part::{Part, Take};
use super::rulebook::Rulebook;
use crate::octi::board::node::Node;
use crate::octi::board::square::Squares;

impl Rulebook {
    /// Whether a pass stands for a legal turn.
    pub fn can_pass_in_search(&self, node: &Node) -> bool {
        self.first_to_go_round(node, Squares::EMPTY).is_some() || self.must_pass(node)
    }

    /// The parts of a turn from `start`, with a round trip in place of such a pass.
    pub fn with_round_trip(&self, start: &Node, parts: Vec<Part>) -> Vec<Part> {
        let Some((Part::Pass, free_moves)) = parts.split_last() else { return parts };
        let node = free_moves.iter().fold(*start, |node, &part| self.play(&node, part));
        self.round_trip(&node).map(|trip| [free_moves, &trip].concat()).unwrap_or(parts)
    }

    /// The shortest round trip of the first stack that has one, with every [`Part::Stop`].
    fn round_trip(&self, node: &Node) -> Option<Vec<Part>> {
        let home = self.first_to_go_round(node, Squares::EMPTY)?;
        let stack = node.standing_on(home);
        let mut queue = VecDeque::from([(*node, Vec::new())]);
        loop {
            let (node, parts) = queue.pop_front()?;
            if parts.last() == Some(&Part::Stop) && !node.is_mid_turn() {
                return Some(parts);
            }
            self.moving_parts_of(&node, stack, |part| {
                let fits = match part {
                    Part::Lift(pods) => pods == stack,
                    Part::Jump { free: false, take: Take::Nothing, .. } => {
                        !stack.has_several() || node.progress.lifted == stack
                    }
                    Part::Stop => node.pod(node.progress.jumper).square == home,
                    _ => false,
                };
                if fits {
                    let child = self.play_open_ended(&node, part);
                    queue.push_back((child, [&parts[..], &[part]].concat()));
                }
            });
        }
    }
}
