//! Repetition detection, for games that are drawn when a position stands for the third time.

use std::collections::HashSet;

use super::config::MAX_PLY;

/// The keys of the game's earlier positions, then of the line being searched, one for each turn.
#[derive(Clone)]
pub struct Repetitions {
    keys: Vec<u64>,
    /// The index of the root in `keys`.
    root: usize,
    /// Whether one repetition within the search counts as a draw: whoever allowed it can allow
    /// another. A search for exact values waits for the third occurrence.
    twofold: bool,
    is_draw_near: bool,
}

impl Repetitions {
    /// `earlier` holds the positions before the root that could stand again, oldest first.
    pub fn new(mut earlier: Vec<u64>, root_key: u64, twofold: bool) -> Self {
        let root = earlier.len();
        earlier.push(root_key);
        let is_draw_near = earlier.iter().collect::<HashSet<_>>().len() < earlier.len();
        earlier.resize(root + MAX_PLY as usize + 1, 0);
        Self { keys: earlier, root, twofold, is_draw_near }
    }

    /// Whether some position of the game has stood twice, so that any turn might draw.
    #[inline(always)]
    pub fn is_draw_near(&self) -> bool {
        self.is_draw_near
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

    /// Whether a root turn that leads to this position should count as no better than a draw. It
    /// goes back while a draw is near, and a selective search can miss the reply that draws.
    #[inline(always)]
    pub fn invites_draw(&self, key: u64) -> bool {
        self.is_draw_near && self.twofold && self.keys[..self.root].contains(&key)
    }
}
