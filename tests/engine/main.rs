//! The engine through its library interface: Reversi's rules, the search and the solvers.

mod cut_short;
mod flipersi;
mod forced_wins;
mod hosting;
mod library;
mod limits;
mod minimax;
mod reversi_rules;
mod solver;
mod support;
mod symmetric_moves;
mod weights;
