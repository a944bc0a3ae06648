//! What the threads of one search share: the table, the node count and the decision to stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::Control;
use super::claims::Claims;
use super::limits::Caution;
use super::table::Table;
use super::time::Budget;
use crate::game::tree::Supervisor;

pub struct Watch<'a> {
    pub table: Table<'a>,
    pub threads: usize,
    pub claims: Option<Claims>,
    pub budget: Budget,
    pub node_limit: u64,
    pub caution: Caution,
    pub control: &'a Control,
    pub started: Instant,
    pub nodes: AtomicU64,
    /// Tells the helper threads that the main one has finished deepening.
    pub helpers_dismissed: AtomicBool,
}

impl Watch<'_> {
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The time spent on our own clock: none while pondering.
    pub fn clock_time(&self) -> Option<Duration> {
        self.control.clock_started().map(|start| start.elapsed())
    }

    fn is_out_of_time(&self) -> bool {
        self.budget.hard.is_some_and(|hard| self.clock_time().is_some_and(|spent| spent >= hard))
    }
}

impl Supervisor for Watch<'_> {
    fn threads(&self) -> usize {
        self.threads
    }

    fn proceed(&self, nodes: u64) -> bool {
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        total < self.node_limit && !self.control.is_stopped() && !self.is_out_of_time()
    }

    fn hint(&self, key: u64) -> Option<u32> {
        self.table.probe(key, 0).map(|entry| entry.part).filter(|&part| part != 0)
    }
}
