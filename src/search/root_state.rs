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
        Self { depth: 0, excluded: Vec::new(), path: Vec::new(), best: None }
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
