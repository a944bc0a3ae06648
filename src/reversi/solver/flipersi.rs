//! A plain solver for `flipersi`, which ends at the first pass and counts no empty squares. The
//! fast one assumes passes and even scores throughout.

use arrayvec::ArrayVec;

use super::table::{SolverEntry, SolverTable};
use crate::game::Value;
use crate::game::solver::{Proof, SharedSearch};
use crate::isa::{Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::Placement;
use crate::reversi::size::Size;

/// With no more empties than this, a proof needs neither the table nor a look at the clock.
const QUICK_EMPTIES: u32 = 6;
/// From this many empties the evaluation is worth its cost in move ordering.
const EVALUATED_EMPTIES: u32 = 12;
/// What one reply costs a move in move ordering, in hundredths of a disc.
const REPLY_COST: Value = 200;
const CHECK_INTERVAL: u64 = 1024;

#[inline(never)]
pub fn solve_quickly<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    table: SolverTable,
    board: Board<S>,
    beta: Value,
    nodes: &mut u64,
) -> Option<Value> {
    if board.empties().count() > QUICK_EMPTIES {
        return None;
    }
    let mut solver = Solver { evaluator, table, search: None, nodes: 0, reported: 0 };
    let proof = solver.test(board, beta, false);
    *nodes += solver.nodes;
    Some(proof?.bound)
}

pub fn prove<S: Size, I: Isa>(
    evaluator: Evaluator<S, I>,
    table: SolverTable,
    board: Board<S>,
    beta: Value,
    search: &dyn SharedSearch,
) -> Option<Proof<Placement>> {
    let mut solver = Solver { evaluator, table, search: Some(search), nodes: 0, reported: 0 };
    let proof = solver.test(board, beta, true);
    search.proceed(solver.nodes - solver.reported);
    proof
}

struct Solver<'a, S: Size, I> {
    evaluator: Evaluator<'a, S, I>,
    table: SolverTable<'a>,
    search: Option<&'a dyn SharedSearch>,
    nodes: u64,
    reported: u64,
}

impl<S: Size, I: Isa> Solver<'_, S, I> {
    /// A null-window search, or `None` if it is stopped. A bound from the table comes with no move.
    fn test(&mut self, board: Board<S>, beta: Value, needs_move: bool) -> Option<Proof<Placement>> {
        compiled!(self.evaluator.isa, || self.test_inlined(board, beta, needs_move))
    }

    #[inline(always)]
    fn test_inlined(
        &mut self,
        board: Board<S>,
        beta: Value,
        needs_move: bool,
    ) -> Option<Proof<Placement>> {
        self.nodes += 1;
        if self.nodes - self.reported >= CHECK_INTERVAL
            && let Some(search) = self.search
        {
            self.reported = self.nodes;
            search.proceed(CHECK_INTERVAL).then_some(())?;
        }
        let (moves, empties) = (self.evaluator.moves(board), board.empties().count());
        if !moves.any() {
            return Some(Proof { bound: 100 * board.lead(), part: None });
        }
        let uses_table = empties > QUICK_EMPTIES;
        let mut entry = if uses_table { self.table.probe(board) } else { SolverEntry::UNKNOWN };
        let (lower, upper) = (100 * Value::from(entry.lower), 100 * Value::from(entry.upper));
        if upper < beta || lower >= beta && !needs_move {
            return Some(Proof { bound: if upper < beta { upper } else { lower }, part: None });
        }

        let mut children = ArrayVec::<_, 100>::new();
        for square in moves.squares() {
            let child = board.play(self.evaluator.isa, square);
            let mut cost = REPLY_COST * self.evaluator.moves(child).count() as Value;
            if empties >= EVALUATED_EMPTIES {
                cost += self.evaluator.evaluate(&self.evaluator.node(child)).value;
            }
            children.push((square != u32::from(entry.square), cost, square, child));
        }
        children.sort_unstable_by_key(|&(is_untried, cost, square, _)| (is_untried, cost, square));

        let (mut proof, nodes_before) = (Proof { bound: Value::MIN, part: None }, self.nodes);
        for &(_, _, square, child) in &children {
            proof.bound = proof.bound.max(-self.test(child, 1 - beta, false)?.bound);
            if proof.bound >= beta {
                proof.part = Some(Placement::at(square));
                (entry.lower, entry.square) = ((proof.bound / 100) as i8, square as u8);
                break;
            }
        }
        if proof.part.is_none() {
            entry.upper = (proof.bound / 100) as i8;
        }
        if uses_table {
            self.table.store(board, entry, self.nodes - nodes_before);
        }
        Some(proof)
    }
}
