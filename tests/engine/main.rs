//! The engine through its library interface: Reversi's rules, the search and the solvers.

mod cut_short;
mod forced_wins;
mod hosting;
mod library;
mod limits;
mod minimax;
mod released_api;
mod reversi_rules;
mod solver;
mod support;
mod twins;
mod weights;
