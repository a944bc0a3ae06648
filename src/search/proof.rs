//! MTD(f): exact scores from a game's solver, by null-window tests that close in from a guess.

use super::config::Config;
use super::deepening::OnLines;
use super::root::Lines;
use super::root_moves::{Root, RootMove};
use super::worker::Worker;
use super::{Certainty, Line, Window};
use crate::game::searchable::Searchable;
use crate::game::solver::{EndgamePlan, Solver};
use crate::game::tree::TurnOf;
use crate::game::{Score, Value};

/// What is proved of the score of one root move.
#[derive(Clone, Copy)]
struct Contender {
    /// Its place in the list of root moves.
    index: usize,
    lower: Value,
    upper: Value,
}

/// The root moves that have no rank yet, in the order to try them.
struct Contenders {
    list: Vec<Contender>,
    plan: EndgamePlan,
    window: Window,
    outcome_only: bool,
}

impl Contenders {
    /// `order` holds a sort key and an index for each root move.
    fn new(mut order: Vec<((usize, Value), usize)>, plan: EndgamePlan, config: &Config) -> Self {
        let Config { window, outcome_only, .. } = *config;
        order.sort_unstable();
        let unknown = |(_, index)| Contender { index, lower: -plan.most, upper: plan.most };
        Self { list: order.into_iter().map(unknown).collect(), plan, window, outcome_only }
    }

    /// The first contender with the greatest lower bound, and an upper bound on all of them.
    fn best(&self) -> Option<Contender> {
        let best = self.list.iter().min_by_key(|it| -it.lower)?;
        Some(Contender { upper: self.list.iter().map(|it| it.upper).max()?, ..*best })
    }

    /// The beta of the next test, unless the best score is settled.
    fn next_test(&self, guess: Value) -> Option<Value> {
        let Contender { lower, upper, .. } = self.best()?;
        self.window.next_test(lower, upper, guess, self.plan.step)
    }

    /// Takes out the best contender. A stable sort keeps the one with the proof first among equals.
    fn remove_best(&mut self) {
        self.list.sort_by_key(|contender| -contender.lower);
        self.list.remove(0);
    }

    /// What is known of the best contender, with its estimated variation if `lines` has one.
    fn line<M: Clone + Eq>(
        &self,
        best: Contender,
        turn: &M,
        guess: Value,
        lines: &[Line<M>],
    ) -> Line<M> {
        let Contender { lower, upper, .. } = best;
        // A wipe-out is known exactly, but is no more than a win to one who asked only who wins.
        let certainty = if lower >= upper && (lower == 0 || !self.outcome_only) {
            Certainty::Exact
        } else if self.outcome_only && self.window.is_settled(lower, upper) {
            Certainty::Outcome
        } else {
            Certainty::Bounded { lower: Score::Centi(lower), upper: Score::Centi(upper) }
        };
        let estimated = lines.iter().find(|line| line.moves[0] == *turn);
        let moves = estimated.map_or_else(|| vec![turn.clone()], |line| line.moves.clone());
        let score = Score::Centi(guess.max(lower).min(upper));
        Line::new(score, certainty, self.plan.turns as u32, moves)
    }
}

impl<T: Searchable> Worker<'_, T> {
    /// Replaces the estimates in `lines` with proofs, best first, for as long as the limits allow.
    pub fn prove_root(
        &mut self,
        root: &Root<T>,
        plan: EndgamePlan,
        lines: &mut Lines<T>,
        on_lines: OnLines<T>,
    ) -> Option<()> {
        let moves = root.moves(&self.tree);
        let mut contenders = self.contenders(&moves, plan, lines);
        for rank in 0..root.lines.min(moves.len()) {
            let mut guess = lines.get(rank).map_or(0, |line| line.score.value());
            while let Some(beta) = contenders.next_test(guess) {
                guess = self.test(root, &moves, &mut contenders.list, beta)?;
                let best = contenders.best()?;
                let line = contenders.line(best, &moves[best.index].turn, guess, lines);
                place(lines, rank, line, root.lines);
                if lines[rank].certainty != Certainty::Exact {
                    on_lines(self, lines);
                }
            }
            let best = contenders.best()?;
            let mut line = contenders.line(best, &moves[best.index].turn, guess, lines);
            if line.certainty == Certainty::Exact {
                line.moves = self.perfect_line(root, &moves[best.index], best.lower);
            }
            contenders.remove_best();
            place(lines, rank, line, root.lines);
            on_lines(self, lines);
        }
        Some(())
    }

    /// The moves in `lines` come first, then the rest by their evaluation.
    fn contenders(
        &mut self,
        moves: &[RootMove<T>],
        plan: EndgamePlan,
        lines: &Lines<T>,
    ) -> Contenders {
        let mut order = Vec::new();
        for (index, RootMove { turn, child }) in moves.iter().enumerate() {
            let rank = lines.iter().position(|line| line.moves[0] == *turn).unwrap_or(usize::MAX);
            let is_over = self.tree.terminal(child).is_some();
            order.push(((rank, if is_over { 0 } else { self.tree.evaluate(child).value }), index));
        }
        Contenders::new(order, plan, &self.config)
    }

    /// Settles whether any contender reaches `beta`, moves the one that does to the front, and
    /// returns the bound found.
    fn test(
        &mut self,
        root: &Root<T>,
        moves: &[RootMove<T>],
        contenders: &mut [Contender],
        beta: Value,
    ) -> Option<Value> {
        for place in 0..contenders.len() {
            let contender = &mut contenders[place];
            if contender.upper < beta {
                continue;
            }
            let child = &moves[contender.index].child;
            let bound = if self.tree.team(child) == self.tree.team(&root.node) {
                self.solver.prove(child, beta, self.shared)?.bound
            } else {
                -self.solver.prove(child, 1 - beta, self.shared)?.bound
            };
            if bound >= beta {
                contender.lower = bound;
                contenders[..=place].rotate_right(1);
                return Some(bound);
            }
            contender.upper = bound;
        }
        contenders.iter().map(|contender| contender.upper).max()
    }

    /// A move with this exact score and the perfect play after it, as far as time allows.
    fn perfect_line(&mut self, root: &Root<T>, best: &RootMove<T>, score: Value) -> Vec<TurnOf<T>> {
        let (mut moves, mut node) = (vec![best.turn.clone()], best.child);
        loop {
            let is_ours = self.tree.team(&node) == self.tree.team(&root.node);
            let proof = self.solver.prove(&node, if is_ours { score } else { -score }, self.shared);
            let Some(part) = proof.and_then(|proof| proof.part) else { return moves };
            moves.push(self.tree.turn(&node, &[part]));
            node = self.tree.play(&node, part);
        }
    }
}

/// Puts `line` at `rank`, in place of any other line for the same turn.
fn place<M: PartialEq>(lines: &mut Vec<Line<M>>, rank: usize, line: Line<M>, most: usize) {
    lines.retain(|other| other.moves[0] != line.moves[0]);
    // The bounds of an unfinished proof were on the best move, and do not hold for the next best.
    for other in lines.iter_mut().skip(rank) {
        if matches!(other.certainty, Certainty::Bounded { .. }) {
            other.certainty = Certainty::Estimate;
        }
    }
    lines.insert(rank.min(lines.len()), line);
    lines.truncate(most);
}
