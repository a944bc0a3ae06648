//! Forecasts: ranking a move by the size of its proof, as the proof's first plies show it.
//!
//! A proof has every reply to the move, and one answer to each. Its size is the sum over the replies,
//! which the strongest few make up, so one evaluation of the move says little about it.
//!
//! A rank is minus the logarithm of a size. The *favourite* is the side that is to beat alpha.

use super::ordering::{MoveList, Ranked, sort, weighted};
use super::parameters::{
    FORECAST_ANSWER_MARGIN, FORECAST_POTENTIAL_REPLY, FORECAST_REACH, FORECAST_REPLY,
    FORECAST_SHARE, FORECAST_SPARE_REPLIES, MOST_FORECAST_PLIES, forecast_margin, ordering_worth,
};
use super::table::SolverTable;
use crate::game::Value;
use crate::isa::{Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::node::Node;
use crate::reversi::size::Size;

/// The ranks of positions that the table has settled.
const PROVED: i32 = 50_000;
const REFUTED: i32 = -PROVED;

pub struct Forecast<'a, S: Size, I> {
    pub evaluator: Evaluator<'a, S, I>,
    pub table: SolverTable<'a>,
    /// The score that the favourite must beat.
    pub alpha: i32,
    pub nodes: &'a mut u64,
}

impl<S: Size, I: Isa> Forecast<'_, S, I> {
    /// Sorts the best of the sorted `moves` again. Each round looks a ply further, at fewer of them,
    /// for as long as the proof is large enough to repay it.
    #[inline(always)]
    pub fn reorder(&mut self, node: &Node<S>, mut moves: &mut [Ranked<S>]) {
        let (empties, first_rank) = (node.board.empties().count(), moves[0].rank);
        for plies in 1..=MOST_FORECAST_PLIES {
            let least = moves[0].rank - forecast_margin(empties, first_rank, plies);
            let count = moves.partition_point(|candidate| candidate.rank > least);
            if count < 2 {
                return;
            }
            moves = &mut moves[..count];
            for candidate in moves.iter_mut() {
                candidate.rank = self.refined(node, *candidate, plies);
            }
            sort(moves);
        }
    }

    /// The rank of one of the favourite's moves, after a look at the plies that follow it.
    fn refined(&mut self, node: &Node<S>, candidate: Ranked<S>, plies: u32) -> i32 {
        let evaluator = self.evaluator;
        compiled!(evaluator.isa, move || {
            let child = evaluator.after(node, candidate.square, candidate.flips);
            let replies = self.moves(&child);
            for reply in &replies {
                evaluator.prefetch(&child, reply.square, reply.flips);
            }
            let mut total = PROVED;
            for reply in &replies {
                let next = evaluator.after(&child, reply.square, reply.flips);
                total = together(total, self.best_answer(&next, plies - 1));
            }
            if replies.is_empty() {
                total = self.best_answer(&evaluator.pass(&child), plies - 1);
            }
            candidate.rank + (total - candidate.rank) * FORECAST_SHARE.get() / 100
        })
    }

    /// The rank of a position with the favourite to move.
    fn best_answer(&mut self, node: &Node<S>, plies: u32) -> i32 {
        let evaluator = self.evaluator;
        compiled!(evaluator.isa, move || {
            if let Some(bound) = self.table.probe(node.board).answer(self.alpha) {
                return if bound > self.alpha { PROVED } else { REFUTED };
            }
            if plies == 0 || !node.moves.any() {
                let (value, board) = (evaluator.evaluate(node).value, node.board.pass());
                return self.leaf(value, board, evaluator.moves(board));
            }
            let mut answers = self.tightest_moves(node);
            for answer in &answers {
                evaluator.prefetch(node, answer.square, answer.flips);
            }
            for answer in &mut answers {
                let child = evaluator.after(node, answer.square, answer.flips);
                answer.rank = match self.table.probe(child.board).answer(-self.alpha) {
                    Some(bound) if -bound > self.alpha => return PROVED,
                    Some(_) => REFUTED,
                    None => self.leaf(-evaluator.evaluate(&child).value, child.board, child.moves),
                };
            }
            sort(&mut answers);
            let mut best = answers[0].rank;
            if plies > 1 && best > REFUTED {
                let least = best - FORECAST_ANSWER_MARGIN.get();
                best = self.refined(node, answers[0], plies - 1);
                if let Some(&second) = answers.get(1).filter(|second| second.rank > least) {
                    best = best.max(self.refined(node, second, plies - 1));
                }
            }
            best
        })
    }

    /// The rank of a position that is worth `value` to the favourite, as its opponent sees the board.
    #[inline(always)]
    fn leaf(&mut self, value: Value, board: Board<S>, replies: S::Bits) -> i32 {
        *self.nodes += 1;
        let potential_replies = S::neighbours(board.enemy) & board.empties();
        ordering_worth(value - 100 * self.alpha)
            - FORECAST_REPLY.get() * weighted::<S>(replies)
            - FORECAST_POTENTIAL_REPLY.get() * potential_replies.count() as i32
    }

    /// Every move, with its entry on the way from the table.
    #[inline(always)]
    fn moves(&self, node: &Node<S>) -> MoveList<S> {
        let mut moves = MoveList::new();
        for square in node.moves.squares() {
            let flips = node.board.flips(self.evaluator.isa, square);
            self.table.prefetch(node.board.after(square, flips));
            moves.push(Ranked { flips, square, rank: 0, lead: 0 });
        }
        moves
    }

    /// The moves that leave nearly the fewest replies. The others are seldom worth an evaluation.
    #[inline(always)]
    fn tightest_moves(&self, node: &Node<S>) -> MoveList<S> {
        let (mut moves, mut best) = (self.moves(node), i32::MIN);
        for Ranked { square, flips, rank, .. } in &mut moves {
            let corner = S::Bits::bit(*square) & S::corners();
            let replies = self.evaluator.moves(node.board.after(*square, *flips));
            *rank = weighted::<S>(corner) - weighted::<S>(replies);
            best = best.max(*rank);
        }
        moves.retain(|candidate| candidate.rank >= best - FORECAST_SPARE_REPLIES.get());
        moves
    }
}

/// The rank of two proofs together. A parabola stands in for the logarithm of a sum.
#[inline(always)]
fn together(one: i32, other: i32) -> i32 {
    let reach = FORECAST_REACH.get();
    let overlap = (reach - (one - other).abs()).max(0);
    one.min(other) - overlap * overlap / (5 * reach)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::isa::Portable;
    use crate::memory::Memory;
    use crate::reversi::Variant;
    use crate::reversi::evaluation::Model;
    use crate::reversi::size::Eight;
    use crate::reversi::solver::table::SolverEntry;

    #[test]
    fn ranks_add_up_as_sizes_do() {
        // The rank that stands for a factor of e.
        let unit = f64::from(FORECAST_REACH.get()) / 3.5;
        for gap in (0..20_000).step_by(500) {
            let exact = -unit * (-f64::from(gap) / unit).exp().ln_1p();
            assert!((f64::from(together(gap, 0)) - exact).abs() < unit / 10.0, "{gap}");
        }
    }

    #[test]
    fn what_the_table_knows_of_the_replies_ranks_a_move() {
        let evaluator = Evaluator::new(Variant::default(), Portable, Model::built_in::<Eight>());
        let start = evaluator.node(Variant::default().start().board::<Eight>());
        let node = (0..12).fold(start, |node, _| evaluator.play(&node, node.moves.last()));
        // The first and the last, once each reply to `square` is known to leave this score.
        let ends = |square, score| {
            let mut memory = Memory::new(1 << 16).unwrap();
            let (table, child) = (SolverTable::new(&mut memory), evaluator.play(&node, square));
            for reply in child.moves.squares() {
                let entry = SolverEntry::UNKNOWN.with_bound(score, 1);
                table.store(child.board.play(Portable, reply), entry, 1);
            }
            let mut forecast = Forecast { evaluator, table, alpha: 1, nodes: &mut 0 };
            let mut moves = forecast.moves(&node);
            forecast.reorder(&node, &mut moves);
            (moves[0].square, moves[moves.len() - 1].square)
        };
        for square in node.moves.squares() {
            assert_eq!((ends(square, 2).0, ends(square, 0).1), (square, square));
        }
    }
}
