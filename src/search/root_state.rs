//! What a thread keeps while it searches the root: the turns left out, and the best so far.

use crate::game::Value;

/// Alpha and beta.
pub type Window = (Value, Value);

/// What one thread knows of the iteration in progress.
pub struct RootState<P> {
    pub depth: i32,
    /// The keys of the positions that root turns may not lead to: those of symmetric moves, and in
    /// MultiPV those of the lines found.
    pub excluded: Vec<u64>,
    /// The parts of the root turn being searched.
    pub path: Vec<P>,
    pub best: Option<RootLine<P>>,
    /// The nodes of the search so far, and those that went on root parts other than the first.
    nodes: u64,
    rival_nodes: u64,
}

/// The best line so far.
pub struct RootLine<P> {
    pub value: Value,
    /// Whether it failed high, and so has no principal variation to speak of.
    pub failed_high: bool,
    /// The index of the given turn that `parts` follow, if they do not start at the root.
    pub given: Option<usize>,
    pub parts: Vec<P>,
}

impl<P: Copy> RootState<P> {
    pub fn new() -> Self {
        let (excluded, path) = Default::default();
        Self { depth: 0, excluded, path, best: None, nodes: 0, rival_nodes: 0 }
    }

    /// Charges the root part just searched with the nodes since the one before.
    pub fn charge(&mut self, is_first: bool, nodes: u64) {
        self.rival_nodes += if is_first { 0 } else { nodes - self.nodes };
        self.nodes = nodes;
    }

    pub fn rivals_percent(&self) -> i32 {
        (100 * self.rival_nodes / self.nodes.max(1)) as i32
    }

    #[inline(always)]
    pub fn excludes(&self, key: u64) -> bool {
        self.excluded.contains(&key)
    }

    /// A hash of the excluded turns.
    pub fn exclusion_key(&self) -> u64 {
        self.excluded.iter().fold(0, |key, excluded| key ^ excluded.rotate_left(1))
    }

    /// Keeps the turn just searched and the line that follows it, if it raised alpha at a PV node.
    pub fn offer(&mut self, given: Option<usize>, value: Value, window: Window, sequel: &[P]) {
        let (alpha, beta) = window;
        if value > alpha && beta - alpha > 1 {
            let parts = [&self.path, sequel].concat();
            self.best = Some(RootLine { value, failed_high: value >= beta, given, parts });
        }
    }
}
