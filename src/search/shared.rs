//! The shared search state: the transposition table, the node count and the decision to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::Control;
use super::abdada::Abdada;
use super::config::Config;
use super::table::TranspositionTable;
use super::time::TimeBudget;
use crate::game::solver::SharedSearch;
use crate::platform::Instant;

pub struct SharedState<'a> {
    pub config: Config,
    pub table: TranspositionTable<'a>,
    pub threads: usize,
    pub abdada: Option<Abdada>,
    pub budget: TimeBudget,
    pub control: &'a Control,
    pub started: Instant,
    /// Whether the budget counts from `started`, whatever the control's clock says.
    pub has_own_clock: bool,
    pub nodes: AtomicU64,
    /// Tells the helper threads that the main one has finished deepening.
    pub helpers_dismissed: AtomicBool,
}

impl SharedState<'_> {
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The time spent on our own clock: none while pondering.
    pub fn clock_time(&self) -> Option<Duration> {
        if self.has_own_clock { Some(self.started.elapsed()) } else { self.control.elapsed() }
    }

    fn is_out_of_time(&self) -> bool {
        self.budget.hard.is_some_and(|hard| self.clock_time().is_some_and(|spent| spent >= hard))
    }
}

impl SharedSearch for SharedState<'_> {
    fn threads(&self) -> usize {
        self.threads.max(self.control.solver_threads())
    }

    fn proceed(&self, nodes: u64) -> bool {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        self.control.poll();
        total < self.config.node_limit && !self.control.is_stopped() && !self.is_out_of_time()
    }

    fn hash_move(&self, key: u64) -> Option<u32> {
        self.table.probe(key ^ self.config.key_salt, 0)?.hash_move()
    }
}
