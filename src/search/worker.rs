//! One search thread's own state.

use std::sync::atomic::Ordering::Relaxed;

use super::config::{Config, MAX_PLY, Mode};
use super::correction::Corrections;
use super::evaluation_cache::EvaluationCache;
use super::history::{HistoryTable, Killers};
use super::pv::PvTable;
use super::repetition::Repetitions;
use super::root_state::RootState;
use super::shared::SharedState;
use super::table::TranspositionTable;
use crate::game::Value;
use crate::game::searchable::Searchable;
use crate::game::solver::{SharedSearch, Solver};
use crate::game::threat::Threat;
use crate::game::tree::{Candidates, Evaluation, Stage, Terminal};

/// No turn is begun after this many parts, which bounds the stack.
pub const MAX_HEIGHT: usize = 250;
/// Nodes between looks at the clock. Each part of a turn is a node, so one huge turn is no danger.
const CHECK_INTERVAL: u64 = 256;

/// Where a node stands in the search.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Turns left to search.
    pub depth: i32,
    /// Turns completed since the root.
    pub ply: i32,
    /// Parts played since the root.
    pub height: usize,
    /// The product of the places in the move ordering, from 1, of the parts played in this turn.
    pub lateness: u16,
    /// The history slots of the first parts of this turn and of the one before, or zero.
    pub this_turn: u16,
    pub previous_turn: u16,
}

impl Place {
    pub fn root(depth: i32) -> Self {
        Self { depth, ply: 0, height: 0, lateness: 1, this_turn: 0, previous_turn: 0 }
    }

    #[inline(always)]
    pub fn with_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    /// The place after a turn of one part, with this depth left.
    #[inline(always)]
    pub fn next_turn(self, depth: i32) -> Self {
        Self { ply: self.ply + 1, height: self.height + 1, ..Self::root(depth) }
    }

    /// The same place, for the part that comes after `tried` others.
    #[inline(always)]
    pub fn after_trying(self, tried: usize) -> Self {
        Self { lateness: self.lateness.saturating_mul(tried as u16 + 1), ..self }
    }
}

pub struct Worker<'a, T: Searchable> {
    pub tree: T,
    pub solver: T::Solver,
    pub shared: &'a SharedState<'a>,
    /// Copies of the shared ones, which save an indirection at every node.
    pub config: Config,
    pub table: TranspositionTable<'a>,
    pub is_helper: bool,
    /// Once set, every value returned is meaningless.
    pub is_aborted: bool,
    pub selective_depth: i32,
    /// Nodes not yet added to the shared count.
    pub unreported_nodes: u64,
    next_check: u64,
    pub root: RootState<T::Part>,
    pub pv: PvTable<T::Part>,
    pub repetitions: Repetitions<T>,
    pub killers: Killers<T::Part>,
    pub history: HistoryTable,
    pub corrections: Corrections,
    evaluations: EvaluationCache,
    /// By ply, the evaluations along the line being searched, for the first team.
    pub path_evaluations: [Value; MAX_PLY as usize + 1],
    /// The ply just after the latest null move, where a second one is not allowed.
    pub null_move_ply: i32,
}

impl<'a, T: Searchable> Worker<'a, T> {
    pub fn new(
        mut tree: T,
        shared: &'a SharedState<'a>,
        repetitions: Repetitions<T>,
        history: &HistoryTable,
    ) -> Self {
        tree.set_contempt(shared.config.contempt);
        let mut solver = tree.solver();
        if shared.config.counts_all_nodes {
            solver.count_all_nodes();
        }
        Self {
            solver,
            tree,
            shared,
            config: shared.config,
            table: shared.table,
            is_helper: false,
            is_aborted: false,
            selective_depth: 0,
            unreported_nodes: 0,
            next_check: CHECK_INTERVAL.min(shared.config.node_limit),
            root: RootState::new(),
            pv: PvTable::new(),
            repetitions,
            killers: Killers::new(),
            history: history.inherited::<T>(),
            corrections: Corrections::new::<T>(),
            evaluations: EvaluationCache::new(),
            path_evaluations: [0; _],
            null_move_ply: -1,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.unreported_nodes += 1;
        if self.unreported_nodes >= self.next_check {
            self.check_limits();
        }
    }

    /// Those of all threads.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes() + self.unreported_nodes
    }

    #[cold]
    pub fn check_limits(&mut self) {
        let may_proceed = self.shared.proceed(std::mem::take(&mut self.unreported_nodes));
        self.is_aborted |=
            !may_proceed || self.is_helper && self.shared.helpers_dismissed.load(Relaxed);
        self.next_check =
            CHECK_INTERVAL.min(self.config.node_limit.saturating_sub(self.shared.nodes()));
    }

    /// Whether this iteration may prune, reduce and extend.
    #[inline(always)]
    pub fn is_selective(&self) -> bool {
        self.config.mode == Mode::Selective && self.root.depth > self.config.unpruned_depth
    }

    /// A turn at the root may be reduced, but is never pruned.
    #[inline(always)]
    pub fn may_prune(&self, at: Place) -> bool {
        self.is_selective() && at.ply > 0
    }

    /// The static evaluation, through the cache.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &T::Node) -> Evaluation {
        if self.config.mode == Mode::MateSearch {
            return Evaluation { value: 0, volatility: 0 };
        }
        let key = self.tree.value_key(node);
        if let Some(evaluation) = self.evaluations.get(key) {
            return evaluation;
        }
        let evaluation = self.tree.evaluate(node);
        self.evaluations.put(key, evaluation);
        evaluation
    }

    #[inline(always)]
    pub fn terminal(&self, node: &T::Node, ply: i32) -> Option<Terminal> {
        match self.tree.terminal(node) {
            None if T::Threat::has_rare_win(&self.tree, node, ply) => Some(Terminal::WinsThisTurn),
            terminal => terminal,
        }
    }

    /// Adds one stage's parts, or under a threat its defences. Near a draw by repetition, any
    /// part might be a defence.
    #[inline(always)]
    pub fn generate(
        &self,
        node: &T::Node,
        threat: Option<T::Threat>,
        stage: Stage,
        candidates: &mut Candidates<T::Part>,
    ) {
        match threat.filter(|_| !self.repetitions.is_draw_near()) {
            Some(threat) => threat.generate_defences(&self.tree, node, stage, candidates),
            None => self.tree.generate(node, stage, candidates),
        }
    }

    /// The key for the transposition table. The root has another for each set of excluded turns.
    #[inline(always)]
    pub fn table_key(&self, node: &T::Node, at: Place) -> u64 {
        let key = self.tree.value_key(node) ^ self.config.key_salt;
        if at.ply == 0 { key ^ self.root.exclusion_key() } else { key }
    }
}
