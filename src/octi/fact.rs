//! Numbering the facts that learnt weights are looked up by.

/// A fact is `N` small numbers, each with a limit, and has a row for each combination.
#[derive(Clone, Copy)]
pub struct Fact<const N: usize> {
    first_row: usize,
    limits: [usize; N],
}

impl<const N: usize> Fact<N> {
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

/// Lays facts out one after another.
macro_rules! facts {
    ($start:expr;) => {};
    ($start:expr; $(#[$doc:meta])* $name:ident = $limits:expr; $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: Fact<{ $limits.len() }> = Fact::new($start, $limits);
        facts!($name.end(); $($rest)*);
    };
}
pub(super) use facts;
