//! Repetition detection, for games that are drawn when a position stands for the third time.

use super::config::MAX_PLY;
use super::worker::Worker;
use crate::game::searchable::Searchable;
use crate::game::{Value, value};

/// The keys of the game's earlier positions, then of the line being searched, one for each turn.
#[derive(Clone)]
pub struct Repetitions<T: Searchable> {
    keys: Vec<u64>,
    /// The index of the root in `keys`.
    root: usize,
    /// Whether one repetition within the search counts as a draw: whoever allowed it can allow
    /// another. A search for exact values waits for the third occurrence.
    twofold: bool,
    /// The positions of the game that would draw if they stood again.
    stood_twice: Vec<T::Node>,
}

impl<T: Searchable> Repetitions<T> {
    /// `game` holds the positions that could stand again, oldest first, and last the root.
    pub fn new(tree: &T, game: impl Iterator<Item = T::Node>, twofold: bool) -> Self {
        let (mut keys, mut stood_twice) = (Vec::new(), Vec::new());
        for node in game {
            let key = tree.key(&node);
            if keys.contains(&key) {
                stood_twice.push(node);
            }
            keys.push(key);
        }
        let root = keys.len() - 1;
        keys.resize(root + MAX_PLY as usize + 1, 0);
        Self { keys, root, twofold, stood_twice }
    }

    /// Whether some position of the game has stood twice, so that any turn might draw.
    #[inline(always)]
    pub fn is_draw_near(&self) -> bool {
        !self.stood_twice.is_empty()
    }

    /// Notes the position at `ply`, and says whether the last `span` turns make it a draw.
    #[inline(always)]
    pub fn visit(&mut self, key: u64, ply: i32, span: usize) -> bool {
        let here = self.root + ply as usize;
        self.keys[here] = key;
        let mut seen_before = false;
        for there in (here.saturating_sub(span)..here).rev() {
            if self.keys[there] == key {
                if seen_before || there > self.root && self.twofold {
                    return true;
                }
                seen_before = true;
            }
        }
        false
    }

    /// Whether a root turn to `child` goes back while a draw is near, or lets the reply go back.
    fn invites_draw(&self, tree: &T, child: &T::Node) -> bool {
        self.is_draw_near()
            && self.twofold
            && (self.keys[..self.root].contains(&tree.key(child))
                || self.stood_twice.iter().any(|earlier| tree.may_lead_to(child, earlier)))
    }
}

impl<T: Searchable> Worker<'_, T> {
    /// A root turn that invites a draw counts as no better than one, unless it forces a win. A
    /// selective search can miss the reply that draws.
    pub fn capped_by_repetition(&self, node: &T::Node, child: &T::Node, value: Value) -> Value {
        let draw = self.config.draw_value(self.tree.team(node));
        let is_capped = value > draw
            && !value::is_forced(value)
            && self.repetitions.invites_draw(&self.tree, child);
        if is_capped { draw } else { value }
    }
}
