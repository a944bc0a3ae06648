//! The engine through its library interface: Reversi's rules, the search and the solvers.

mod forced_wins;
mod limits;
mod minimax;
mod reversi_rules;
mod solver;
mod support;
