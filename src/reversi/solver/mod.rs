//! The exact solver. Every search in it asks one question: is the score greater than `alpha`?
//!
//! Scores are even, so `alpha` is odd, and the answer is a bound on one side of it. The work is
//! tiered by the number of empty squares: [`last_few`], [`shallow`], [`middle`], then [`deep`],
//! where a [`forecast`] chooses among the moves and [`split`] shares them between threads. Lopsided
//! endings skip the tiers, and go to a [`sweep`]. [`wide`] redoes the hottest steps for AVX-512.
//! The search calls the solver through [`interface`].

mod children;
mod deep;
mod flipersi;
mod forecast;
mod interface;
mod last_few;
mod middle;
mod ordering;
pub mod parameters;
mod private_table;
mod shallow;
mod split;
mod stability;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod wide;

pub use children::odd_quadrants;
#[cfg(feature = "train")]
pub use children::{TERMS, term_sizes};
pub use interface::ReversiSolver;
#[cfg(feature = "train")]
pub use middle::Endgame;
#[cfg(test)]
pub use stability::{exposed, stable_discs};
pub use table::SolverTable;
