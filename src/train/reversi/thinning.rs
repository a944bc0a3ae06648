//! Keeping only the rows that matter, for a smaller file and a quicker start.
//!
//! A row matters by how often positions pick it, times its squared length. A file stores a row of
//! the ending as its difference from the earlier one, so two that are made alike take the room of one.

use crate::network::{Row, WIDTH};

const EMPTY: Row = [0; WIDTH];
/// How many positions of a stage show how often each row is picked.
const COUNTED: usize = 5_000_000;

/// A row, and how many positions of a sample picked it.
#[derive(Clone, Copy)]
struct Used(Row, u64);

/// What is lost by making two rows one, and which then serves for both.
fn merger(Used(one, uses): Used, Used(other, other_uses): Used) -> (u64, Row) {
    let square = |(a, b): (i8, i8)| u64::from(a.abs_diff(b)).pow(2);
    let distance: u64 = one.into_iter().zip(other).map(square).sum();
    // A row that the sample missed is rare, not useless.
    ((uses.min(other_uses) + 1) * distance, if uses >= other_uses { one } else { other })
}

pub struct Thinning {
    uses: Vec<u64>,
    /// About how many rows are to be stored.
    most: usize,
}

impl Thinning {
    pub fn new(rows: usize, most: usize) -> Self {
        Self { uses: vec![0; rows], most }
    }

    /// Counts the rows that an even share of the samples `picks`.
    pub fn count<T, R: IntoIterator<Item = usize>>(
        &mut self,
        samples: &[T],
        picks: impl FnMut(&T) -> R,
    ) {
        for row in samples.iter().step_by(samples.len() / COUNTED + 1).flat_map(picks) {
            self.uses[row] += 1;
        }
    }

    /// With `has_ending`, the second half of the rows is the ending's.
    pub fn thin(&self, rows: &mut [Row], has_ending: bool) {
        let late = if has_ending { rows.len() / 2 } else { 0 };
        let verdicts: Vec<_> = (0..rows.len() - late)
            .map(|row| {
                let [early, late] = [row, late + row].map(|it| Used(rows[it], self.uses[it]));
                let (merging, merged) = merger(early, late);
                let all_uses = if has_ending { early.1 + late.1 } else { early.1 };
                (merging, merged, merger(Used(merged, all_uses), Used(EMPTY, u64::MAX)).0)
            })
            .collect();

        let mut losses: Vec<_> = verdicts.iter().flat_map(|it| [it.0, it.2]).collect();
        losses.sort_unstable();
        let Some(&greatest_loss) = losses.iter().rev().nth(self.most) else { return };
        for (row, (merging, merged, dropping)) in verdicts.into_iter().enumerate() {
            if merging <= greatest_loss {
                let kept = if dropping <= greatest_loss { EMPTY } else { merged };
                (rows[row], rows[late + row]) = (kept, kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn thinned<const ROWS: usize>(
        rows: [(i8, u64); ROWS],
        has_ending: bool,
        most: usize,
    ) -> [i8; ROWS] {
        let mut weights = rows.map(|(weight, _)| [weight; WIDTH]);
        Thinning { uses: rows.map(|(_, uses)| uses).into(), most }.thin(&mut weights, has_ending);
        weights.map(|row| row[0])
    }

    #[test]
    fn a_small_row_in_much_use_outlasts_a_large_and_rare_one() {
        let rows = [(1, 1000), (9, 2), (5, 0)];
        assert_eq!(thinned(rows, false, 1), [1, 0, 0]);
        assert_eq!(thinned(rows, false, 2), [1, 9, 0]);
        assert_eq!(thinned(rows, false, 100), [1, 9, 5]);
    }

    #[test]
    fn the_phase_that_uses_a_row_more_gives_it_to_the_other() {
        let (early, late) = ([(4, 900), (7, 1)], [(6, 800), (8, 500)]);
        assert_eq!(thinned([early[0], early[1], late[0], late[1]], true, 3), [4, 8, 6, 8]);
    }
}
