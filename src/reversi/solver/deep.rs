//! Many empties: the shared table, ordering by evaluation, and work for other threads.

use std::sync::Arc;

use super::forecast::Forecast;
use super::last_few::NO_MOVE;
use super::middle::Endgame;
use super::ordering::{MoveList, Ranked, is_hopeless, order, order_by_replies};
use super::parameters::{
    CHILD_PROBE_EMPTIES, FORECAST_EMPTIES, HINT_EMPTIES, HINT_LEAD, SPLIT_EMPTIES, SWEEP_DEFICIT,
    SWEEP_EMPTIES, deep_empties, has_sweeps,
};
use super::split::{Crew, SplitPoint};
use super::stability;
use super::table::{SolverEntry, SolverTable};
use crate::game::Value;
use crate::game::solver::SharedSearch;
use crate::game::tree::Part;
use crate::isa::{Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::Placement;
use crate::reversi::size::Size;

/// Nodes between reports to the search.
const CHECK_INTERVAL: u64 = 4096;

/// What the threads of one proof share.
pub struct ProofContext<'a, S: Size, I> {
    pub evaluator: Evaluator<'a, S, I>,
    pub table: SolverTable<'a>,
    pub search: &'a dyn SharedSearch,
}

/// A bound on a score, with the move that gave it if it is a lower bound.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub bound: i32,
    pub best: Option<Placement>,
}

impl Answer {
    pub(super) const NONE: Self = Self { bound: NO_MOVE, best: None };

    /// Takes in the bound for one more move, and says whether that ends the search.
    #[inline(always)]
    pub(super) fn include(&mut self, square: u32, bound: i32, alpha: i32) -> bool {
        if bound > self.bound {
            *self = Self { bound, best: (bound > alpha).then_some(Placement::at(square)) };
        }
        self.bound > alpha
    }
}

/// Settles whether the score beats the odd `alpha`, unless the search is stopped.
pub fn prove<S: Size, I: Isa>(
    context: &ProofContext<S, I>,
    endgame: &mut Endgame<S, I>,
    board: Board<S>,
    alpha: i32,
) -> Option<Answer> {
    if !context.search.proceed(0) {
        return None;
    }
    let is_worth_sharing = board.empties().count() > SPLIT_EMPTIES.count();
    let crew = Crew::new(if is_worth_sharing { context.search.threads() } else { 1 });
    let mut answer = None;
    crew.run(context, endgame.counts_all_nodes, &mut || {
        let mut prover = Prover::new(context, &crew, 0, endgame);
        answer = prover.expand((board, 0), Bits::NONE, alpha, context.table.probe(board), false);
        prover.report_nodes();
    });
    answer
}

/// One thread of a proof. Its searches give `None` once their result is no longer wanted.
pub(super) struct Prover<'a, S: Size, I> {
    pub context: &'a ProofContext<'a, S, I>,
    pub crew: &'a Crew<S>,
    pub id: usize,
    /// The innermost split that this thread is working for.
    pub split: Option<Arc<SplitPoint<S>>>,
    pub endgame: &'a mut Endgame<S, I>,
    reported_nodes: u64,
}

impl<'a, S: Size, I: Isa> Prover<'a, S, I> {
    pub fn new(
        context: &'a ProofContext<S, I>,
        crew: &'a Crew<S>,
        id: usize,
        endgame: &'a mut Endgame<S, I>,
    ) -> Self {
        Self { context, crew, id, split: None, endgame, reported_nodes: 0 }
    }

    fn nodes(&self) -> u64 {
        self.reported_nodes + self.endgame.nodes
    }

    pub fn report_nodes(&mut self) {
        let nodes = std::mem::take(&mut self.endgame.nodes);
        self.reported_nodes += nodes;
        if !self.context.search.proceed(nodes) {
            self.crew.stop();
        }
    }

    /// The bound that one move gives its mover.
    #[inline(always)]
    pub fn try_move(&mut self, board: Board<S>, candidate: Ranked<S>, alpha: i32) -> Option<i32> {
        Some(-self.solve(board.after(candidate.square, candidate.flips), candidate.lead, -alpha)?)
    }

    /// A bound on the score. `deficit` is how far short of `alpha` the ordering expects it, or 0.
    pub fn solve(&mut self, board: Board<S>, deficit: Value, alpha: i32) -> Option<i32> {
        let isa = self.context.evaluator.isa;
        compiled!(isa, move || {
            let empties = board.empties().count();
            if self.endgame.nodes >= CHECK_INTERVAL {
                self.report_nodes();
            }
            if self.crew.is_stopped()
                || self.split.as_ref().is_some_and(|split| split.is_cancelled())
            {
                return None;
            }
            if empties < deep_empties::<S>() {
                return Some(self.endgame.solve(board, alpha));
            }
            self.endgame.nodes += 1;
            if let Some(most) = stability::cutoff(isa, board, alpha, empties) {
                return Some(most);
            }
            let entry = self.context.table.probe(board);
            if let Some(bound) = entry.answer(alpha) {
                return Some(bound);
            }
            if const { has_sweeps::<S>() }
                && empties <= SWEEP_EMPTIES.count()
                && deficit > 100 * SWEEP_DEFICIT.get()
            {
                let nodes_before = self.nodes();
                let bound = self.sweep(board, alpha, deficit)?;
                let entry = entry.with_bound(bound, alpha);
                self.context.table.store(board, entry, self.nodes() - nodes_before);
                return Some(bound);
            }
            let probes = empties >= CHILD_PROBE_EMPTIES.count();
            Some(self.expand((board, deficit), Bits::NONE, alpha, entry, probes)?.bound)
        })
    }

    /// Whether any move beats `alpha`, given that the `failed` ones do not.
    pub fn another_move_wins(
        &mut self,
        board: Board<S>,
        failed: S::Bits,
        alpha: i32,
    ) -> Option<bool> {
        let isa = self.context.evaluator.isa;
        compiled!(isa, move || {
            let (others, empties) = (board.moves(isa) & !failed, board.empties().count());
            if !others.any() || empties < deep_empties::<S>() {
                return Some(others.any() && self.endgame.any_wins(board, others, alpha));
            }
            let (entry, probes) =
                (self.context.table.probe(board), empties >= CHILD_PROBE_EMPTIES.count());
            let bound = match entry.answer(alpha) {
                Some(bound) => bound,
                None => self.expand((board, 0), failed, alpha, entry, probes)?.bound,
            };
            Some(bound > alpha)
        })
    }

    /// Searches a node's moves, but for those known to have `failed`, and stores the result.
    fn expand(
        &mut self,
        (board, deficit): (Board<S>, Value),
        failed: S::Bits,
        alpha: i32,
        mut entry: SolverEntry,
        probes: bool,
    ) -> Option<Answer> {
        let evaluator = self.context.evaluator;
        compiled!(evaluator.isa, move || {
            let moves = evaluator.moves(board);
            if !moves.any() {
                return self.pass(board, alpha);
            }
            let nodes_before = self.nodes();
            let mut list = MoveList::new();
            for square in (moves & !failed).squares() {
                let flips = board.flips(evaluator.isa, square);
                if probes {
                    self.context.table.prefetch(board.after(square, flips));
                }
                list.push(Ranked { flips, square, rank: 0, lead: 0 });
            }
            let mut answer = Answer::NONE;
            if failed.any() {
                // No more is known of those moves than that they fall short.
                answer.bound = alpha - 1;
            }
            if !(probes && self.enhanced_transposition_cutoff(board, alpha, &mut list, &mut answer))
            {
                answer = self.search_moves((board, deficit), alpha, &mut list, entry, answer)?;
            }

            match answer.best {
                Some(best) => {
                    (entry.lower, entry.square) = (answer.bound as i8, best.index() as u8);
                }
                None => entry.upper = answer.bound as i8,
            }
            self.context.table.store(board, entry, self.nodes() - nodes_before);
            Some(answer)
        })
    }

    #[inline(always)]
    fn pass(&mut self, board: Board<S>, alpha: i32) -> Option<Answer> {
        if !self.context.evaluator.moves(board.pass()).any() {
            return Some(Answer { bound: board.final_score(), best: None });
        }
        let bound = -self.solve(board.pass(), 0, -alpha)?;
        Some(Answer { bound, best: (bound > alpha).then_some(Placement::PASS) })
    }

    /// Enhanced transposition cutoff (ETC): drops the moves that the table has settled, and says
    /// whether one of them beats alpha.
    #[inline(always)]
    fn enhanced_transposition_cutoff(
        &self,
        board: Board<S>,
        alpha: i32,
        list: &mut MoveList<S>,
        answer: &mut Answer,
    ) -> bool {
        for index in (0..list.len()).rev() {
            let Ranked { square, flips, .. } = list[index];
            if let Some(bound) = self.context.table.probe(board.after(square, flips)).answer(-alpha)
            {
                if answer.include(square, -bound, alpha) {
                    return true;
                }
                list.swap_remove(index);
            }
        }
        false
    }

    /// Takes out the move that the solver or the selective search last found best, if it is to go
    /// first. That often spares ranking the rest.
    #[inline(always)]
    fn take_hash_move(
        &self,
        board: Board<S>,
        alpha: i32,
        list: &mut MoveList<S>,
        entry: SolverEntry,
    ) -> Option<Ranked<S>> {
        let (empties, is_hint) = (board.empties().count(), entry.square == SolverEntry::NO_SQUARE);
        let square = if !is_hint {
            entry.square.into()
        } else if empties >= HINT_EMPTIES.count() {
            Placement::unpack(self.context.search.hash_move(board.key())?).index()
        } else {
            return None;
        };
        let index = list.iter().position(|candidate| candidate.square == square)?;
        // Its value tells whether the child is expected to fail low, and may be swept.
        let evaluator = self.context.evaluator;
        let child = evaluator.node(board.after(square, list[index].flips));
        let lead = -evaluator.evaluate(&child).value - 100 * alpha;
        // Where many moves win, the search has no reason to know the quickest.
        let is_outdone = is_hint && empties >= FORECAST_EMPTIES.count() && lead > HINT_LEAD.get();
        (!is_outdone).then(|| Ranked { lead, ..list.swap_remove(index) })
    }

    #[inline(always)]
    fn sort_moves(
        &mut self,
        (board, deficit): (Board<S>, Value),
        alpha: i32,
        moves: &mut [Ranked<S>],
    ) {
        let ProofContext { evaluator, table, .. } = *self.context;
        if is_hopeless(deficit) {
            return order_by_replies(evaluator, board, moves);
        }
        let (node, nodes) = (evaluator.node(board), &mut self.endgame.nodes);
        let evaluated = order(evaluator, &node, alpha, moves);
        *nodes += evaluated as u64;
        if board.empties().count() >= FORECAST_EMPTIES.count() {
            Forecast { evaluator, table, alpha, nodes }.reorder(&node, &mut moves[..evaluated]);
        }
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        (board, deficit): (Board<S>, Value),
        alpha: i32,
        list: &mut MoveList<S>,
        entry: SolverEntry,
        mut answer: Answer,
    ) -> Option<Answer> {
        let mut has_tried_one = false;
        if let Some(candidate) = self.take_hash_move(board, alpha, list, entry) {
            if answer.include(candidate.square, self.try_move(board, candidate, alpha)?, alpha) {
                return Some(answer);
            }
            has_tried_one = true;
        }
        if list.len() > 1 {
            self.sort_moves((board, deficit), alpha, list);
        }
        let may_split = self.crew.size() > 1 && board.empties().count() >= SPLIT_EMPTIES.count();
        for (index, &candidate) in list.iter().enumerate() {
            // Young Brothers Wait Concept: only when the eldest has failed are the others likely needed.
            if may_split && has_tried_one && list.len() - index > 1 {
                return self.share(board, alpha, &list[index..], answer);
            }
            if answer.include(candidate.square, self.try_move(board, candidate, alpha)?, alpha) {
                break;
            }
            has_tried_one = true;
        }
        Some(answer)
    }
}
