//! Numbering the input features of the network and the policy.

/// A feature is `N` small numbers, each with a limit, and has a row for each combination.
#[derive(Clone, Copy)]
pub struct Feature<const N: usize> {
    first_row: usize,
    limits: [usize; N],
}

impl<const N: usize> Feature<N> {
    pub const fn new(first_row: usize, limits: [usize; N]) -> Self {
        Self { first_row, limits }
    }

    /// A number at or past its limit counts as the greatest below it.
    #[inline(always)]
    pub fn row(self, numbers: [usize; N]) -> u32 {
        let mut row = 0;
        for (number, limit) in numbers.into_iter().zip(self.limits) {
            row = row * limit + number.min(limit - 1);
        }
        (self.first_row + row) as u32
    }

    pub const fn end(self) -> usize {
        let (mut rows, mut index) = (1, 0);
        while index < N {
            rows *= self.limits[index];
            index += 1;
        }
        self.first_row + rows
    }
}

/// Lays features out one after another.
macro_rules! features {
    ($start:expr;) => {};
    ($start:expr; $(#[$doc:meta])* $name:ident = $limits:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Feature<{ $limits.len() }> = Feature::new($start, $limits);
        features!($name.end(); $($rest)*);
    };
}
pub(in crate::octi) use features;
