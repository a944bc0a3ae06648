//! Exact scores from a game's solver, by null-window tests that close in from a guess: MTD(f).

use super::root::{Lines, Root};
use super::worker::Worker;
use super::{Certainty, Line};
use crate::game::tree::{Ending, Tree, TurnOf};
use crate::game::{Score, Value};

/// A root turn, with what is proved of its score.
struct Contender<T: Tree> {
    turn: TurnOf<T>,
    child: T::Node,
    lower: Value,
    upper: Value,
}

/// What is to be proved.
#[derive(Clone, Copy)]
pub struct Claim {
    pub ending: Ending,
    /// Whether win, draw or loss is enough.
    pub outcome_only: bool,
}

impl Claim {
    fn is_met(self, lower: Value, upper: Value) -> bool {
        lower >= upper || self.outcome_only && (lower > 0 || upper < 0)
    }
}

impl<T: Tree> Worker<'_, T> {
    /// Replaces the estimates in `lines` with proofs, best first, for as long as the limits allow.
    pub fn prove_root(
        &mut self,
        root: &Root<T>,
        claim: Claim,
        lines: &mut Lines<T>,
        mut on_progress: impl FnMut(&mut Self, &Lines<T>),
    ) -> Option<()> {
        let mut contenders = self.contenders(root, claim.ending, lines);
        for rank in 0..root.lines.min(contenders.len()) {
            let mut guess = lines.get(rank).map_or(0, |line| line.score.value());
            loop {
                let lower = contenders.iter().map(|contender| contender.lower).max()?;
                let upper = contenders.iter().map(|contender| contender.upper).max()?;
                if claim.is_met(lower, upper) {
                    break;
                }
                let step = claim.ending.step;
                let aim =
                    if claim.outcome_only { 0 } else { (guess + step / 2).div_euclid(step) * step };
                guess = self.test(&root.node, &mut contenders, aim.clamp(lower + step, upper))?;
                place(lines, rank, bounded_line(&contenders, claim, guess, lines)?, root.lines);
                if lines[rank].certainty != Certainty::Exact {
                    on_progress(self, lines);
                }
            }
            // A stable sort, so that the turn with the proof comes first among equals.
            contenders.sort_by_key(|contender| -contender.lower);
            let mut line = bounded_line(&contenders, claim, guess, lines)?;
            let best = contenders.remove(0);
            if line.certainty == Certainty::Exact {
                line.moves = self.perfect_line(&root.node, &best);
            }
            place(lines, rank, line, root.lines);
            on_progress(self, lines);
        }
        Some(())
    }

    /// The root turns: those in `lines` first, then the rest by their evaluation.
    fn contenders(
        &mut self,
        root: &Root<T>,
        ending: Ending,
        lines: &Lines<T>,
    ) -> Vec<Contender<T>> {
        let mut turns = root.only.clone();
        if turns.is_empty() {
            turns.extend(self.tree.all_parts(&root.node).into_iter().map(|part| {
                (self.tree.turn(&root.node, &[part]), self.tree.play(&root.node, part))
            }));
        }
        turns.sort_by_cached_key(|(turn, child)| {
            let rank = lines.iter().position(|line| line.moves[0] == *turn).unwrap_or(usize::MAX);
            (rank, if self.tree.verdict(child).is_none() { self.tree.evaluate(child) } else { 0 })
        });
        let (lower, upper) = (-ending.most, ending.most);
        turns.into_iter().map(|(turn, child)| Contender { turn, child, lower, upper }).collect()
    }

    /// Settles whether any contender reaches `beta`, moves the one that does to the front, and
    /// returns the bound found.
    fn test(
        &mut self,
        node: &T::Node,
        contenders: &mut [Contender<T>],
        beta: Value,
    ) -> Option<Value> {
        for index in 0..contenders.len() {
            let contender = &mut contenders[index];
            if contender.upper < beta {
                continue;
            }
            let bound = self.prove_child(node, &contender.child, beta)?;
            if bound >= beta {
                contender.lower = bound;
                contenders[..=index].rotate_right(1);
                return Some(bound);
            }
            contender.upper = bound;
        }
        contenders.iter().map(|contender| contender.upper).max()
    }

    fn prove_child(&mut self, node: &T::Node, child: &T::Node, beta: Value) -> Option<Value> {
        if self.tree.team(child) == self.tree.team(node) {
            Some(self.tree.prove(child, beta, self.watch)?.bound)
        } else {
            Some(-self.tree.prove(child, 1 - beta, self.watch)?.bound)
        }
    }

    /// The turn of a solved contender and the perfect play after it, as far as time allows.
    fn perfect_line(&mut self, root: &T::Node, best: &Contender<T>) -> Vec<TurnOf<T>> {
        let (mut moves, mut node) = (vec![best.turn.clone()], best.child);
        loop {
            let is_ours = self.tree.team(&node) == self.tree.team(root);
            let score = if is_ours { best.lower } else { -best.lower };
            let proof = self.tree.prove(&node, score, self.watch);
            let Some(part) = proof.and_then(|proof| proof.part) else { return moves };
            moves.push(self.tree.turn(&node, &[part]));
            node = self.tree.play(&node, part);
        }
    }
}

/// What is known of the best contender, with its estimated line if `lines` has one.
fn bounded_line<T: Tree>(
    contenders: &[Contender<T>],
    claim: Claim,
    guess: Value,
    lines: &Lines<T>,
) -> Option<Line<TurnOf<T>>> {
    let best = contenders.iter().min_by_key(|contender| -contender.lower)?;
    let (lower, upper) = (best.lower, contenders.iter().map(|contender| contender.upper).max()?);
    let certainty = if lower >= upper {
        Certainty::Exact
    } else if claim.is_met(lower, upper) {
        Certainty::Outcome
    } else {
        Certainty::Bounded { lower: Score::Centi(lower), upper: Score::Centi(upper) }
    };
    let estimated = lines.iter().find(|line| line.moves[0] == best.turn);
    Some(Line {
        score: Score::Centi(guess.max(lower).min(upper)),
        certainty,
        depth: claim.ending.turns as u32,
        moves: estimated.map_or_else(|| vec![best.turn.clone()], |line| line.moves.clone()),
    })
}

/// Puts `line` at `rank`, in place of any other line for the same turn.
fn place<M: PartialEq>(lines: &mut Vec<Line<M>>, rank: usize, line: Line<M>, most: usize) {
    lines.retain(|other| other.moves[0] != line.moves[0]);
    // What an unfinished proof said of the best turn's score does not pass to the next best.
    for other in lines.iter_mut().skip(rank) {
        if matches!(other.certainty, Certainty::Bounded { .. }) {
            other.certainty = Certainty::Estimate;
        }
    }
    lines.insert(rank.min(lines.len()), line);
    lines.truncate(most);
}
