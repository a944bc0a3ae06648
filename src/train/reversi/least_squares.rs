//! Linear least squares, by the normal equations.

pub struct LeastSquares<const TERMS: usize> {
    /// Each equation's coefficients, and its right-hand side.
    equations: [([f64; TERMS], f64); TERMS],
}

impl<const TERMS: usize> LeastSquares<TERMS> {
    /// `ridge` draws each weight towards zero, so that there is an answer however few the data.
    pub fn new(ridge: f64) -> Self {
        let row = |row| (std::array::from_fn(|column| ridge * f64::from(row == column)), 0.0);
        Self { equations: std::array::from_fn(row) }
    }

    pub fn observe(&mut self, terms: [f32; TERMS], value: f32) {
        for ((coefficients, total), term) in self.equations.iter_mut().zip(terms) {
            for (coefficient, other) in coefficients.iter_mut().zip(terms) {
                *coefficient += f64::from(term) * f64::from(other);
            }
            *total += f64::from(term) * f64::from(value);
        }
    }

    /// Gauss-Jordan elimination. Normal equations are positive definite, so it needs no pivoting.
    pub fn solve(mut self) -> [f32; TERMS] {
        for pivot in 0..TERMS {
            let (row, total) = self.equations[pivot];
            let unit = (row.map(|entry| entry / row[pivot]), total / row[pivot]);
            for (coefficients, total) in &mut self.equations {
                let factor = coefficients[pivot];
                for (entry, unit) in coefficients.iter_mut().zip(unit.0) {
                    *entry -= factor * unit;
                }
                *total -= factor * unit.1;
            }
            self.equations[pivot] = unit;
        }
        self.equations.map(|(_, weight)| weight as f32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reversi::probcut::{shallow_depth, sigma_terms};
    use crate::reversi::size::Eight;

    #[test]
    fn least_squares_recovers_a_known_model() {
        let truth = [100.0, -20.0, 30.0, 55.0, 5.0, -70.0, 12.0];
        let mut squares = LeastSquares::new(0.0);
        for empties in 10..60 {
            for depth in 1..12 {
                let terms = sigma_terms::<Eight>(empties, depth, shallow_depth(depth));
                squares.observe(terms, terms.iter().zip(truth).map(|(term, it)| term * it).sum());
            }
        }
        for (found, weight) in squares.solve().into_iter().zip(truth) {
            assert!((found - weight).abs() < 0.01, "{found} is not {weight}");
        }
    }
}
