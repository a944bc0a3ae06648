//! The triangular table that collects the principal variation.

/// For each height, the best line from the node being searched there.
pub struct PvTable<P>(Vec<Vec<P>>);

impl<P: Copy> PvTable<P> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn line(&self, height: usize) -> &[P] {
        self.0.get(height).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn clear(&mut self, height: usize) {
        if let Some(line) = self.0.get_mut(height) {
            line.clear();
        }
    }

    /// Makes `part` and its child's line the best line at `height`.
    pub fn update(&mut self, height: usize, part: P) {
        if self.0.len() < height + 2 {
            self.0.resize_with(height + 2, Vec::new);
        }
        let (here, below) = self.0.split_at_mut(height + 1);
        here[height].clear();
        here[height].push(part);
        here[height].extend_from_slice(&below[0]);
    }
}
