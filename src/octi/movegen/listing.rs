//! Whole turns, found by walking their parts. Only `perft` and lists of turns need them all.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::part::Part;
use super::rulebook::Rulebook;
use crate::game::{MAX_LISTED_TURNS, TooManyTurns};
use crate::octi::board::node::Node;

/// Bounds the time spent on a position whose turns have very many spellings each.
const MAX_PARTS_WALKED: usize = 30 * MAX_LISTED_TURNS;
/// Bounds memory. Forgetting a mid-turn node only means walking it again.
const MAX_REMEMBERED: usize = 1_500_000;

/// Parts between two checks for a stop.
const CHECK_INTERVAL: usize = 4096;

/// Keys are well mixed already.
#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| key.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

pub type Keys = HashSet<u64, BuildHasherDefault<KeyHasher>>;

struct Walk<'a, F> {
    rules: &'a Rulebook,
    admits: &'a dyn Fn(&Node, Part) -> bool,
    visit: F,
    parts: Vec<Part>,
    results: Keys,
    mid_turn: Keys,
    parts_walked: usize,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<F: FnMut(&[Part], &Node) -> Result<(), TooManyTurns>> Walk<'_, F> {
    fn descend(&mut self, node: &Node) -> Result<(), TooManyTurns> {
        let admits = self.admits;
        for part in self.rules.parts(node).into_iter().filter(|&part| admits(node, part)) {
            self.parts_walked += 1;
            if self.parts_walked.is_multiple_of(CHECK_INTERVAL) && (self.is_stopped)() {
                return Err(TooManyTurns);
            }
            let child = self.rules.play(node, part);
            self.parts.push(part);
            if child.is_mid_turn() {
                if self.mid_turn.len() >= MAX_REMEMBERED {
                    self.mid_turn.clear();
                }
                if self.mid_turn.insert(child.key()) {
                    self.descend(&child)?;
                }
            } else if self.results.insert(child.key()) {
                (self.visit)(&self.parts, &child)?;
            }
            self.parts.pop();
            if self.results.len() > MAX_LISTED_TURNS || self.parts_walked > MAX_PARTS_WALKED {
                return Err(TooManyTurns);
            }
        }
        Ok(())
    }
}

impl Rulebook {
    /// Visits each distinct result with the parts of one turn that leads to it, and counts them.
    pub fn for_each_turn(
        &self,
        node: &Node,
        visit: impl FnMut(&[Part], &Node) -> Result<(), TooManyTurns>,
    ) -> Result<usize, TooManyTurns> {
        self.for_each_turn_of(node, &|_, _| true, &|| false, visit)
    }

    /// The same for the turns made of parts that `admits` allows. It gives up with an error as soon
    /// as `is_stopped` says so.
    pub fn for_each_turn_of(
        &self,
        node: &Node,
        admits: &dyn Fn(&Node, Part) -> bool,
        is_stopped: &dyn Fn() -> bool,
        visit: impl FnMut(&[Part], &Node) -> Result<(), TooManyTurns>,
    ) -> Result<usize, TooManyTurns> {
        if self.winner(node).is_some() {
            return Ok(0);
        }
        let mut walk = Walk {
            rules: self,
            admits,
            visit,
            parts: Vec::new(),
            results: Keys::with_capacity_and_hasher(100, BuildHasherDefault::default()),
            mid_turn: Keys::default(),
            parts_walked: 0,
            is_stopped,
        };
        walk.descend(node)?;
        Ok(walk.results.len())
    }

    pub fn count_turns(&self, node: &Node) -> Result<usize, TooManyTurns> {
        self.for_each_turn(node, |_, _| Ok(()))
    }

    pub fn perft(&self, node: &Node, depth: u32) -> Result<u64, TooManyTurns> {
        match depth {
            0 => Ok(1),
            1 => Ok(self.count_turns(node)? as u64),
            _ => {
                // Count first, so that a refusal comes before any subtree is walked.
                self.count_turns(node)?;
                let mut leaves = 0;
                self.for_each_turn(node, |_, child| {
                    leaves += self.perft(child, depth - 1)?;
                    Ok(())
                })?;
                Ok(leaves)
            }
        }
    }

    /// The parts of some way to finish the turn.
    pub fn any_completion(&self, node: &Node) -> Option<Vec<Part>> {
        // The generator ends with the actions that finish a turn at once.
        self.parts(node).into_iter().rev().find_map(|part| {
            let child = self.play(node, part);
            if !child.is_mid_turn() {
                return Some(vec![part]);
            }
            let rest = self.can_act(&child).then(|| self.any_completion(&child))??;
            Some([vec![part], rest].concat())
        })
    }
}
