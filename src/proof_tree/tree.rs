//! The top of a proof: what the jobs have found, backed up to the root by negamax.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::job::{Finding, game};
use super::{DISC, most};
use crate::engine::{Certainty, Engine, Limits, Line, Move};
use crate::game::{Score, Value};
use crate::reversi::{Colour, Position};

/// The depth of the search that values a position for which no job has an estimate.
const QUICK_DEPTH: u32 = 4;
/// A move that an estimate passed over counts as at least this much worse than its choice.
const PASSED_OVER: Value = 150;

/// Every position is kept as the least of its eight images.
pub struct ProofTree {
    root: Position,
    found: HashMap<Position, Found>,
    quick_values: HashMap<Position, Value>,
    /// What has been backed up since the last finding.
    nodes: HashMap<Position, Node>,
    /// The nodes that the jobs have searched.
    pub searched: u64,
}

#[derive(Clone, Copy)]
struct Found {
    lower: Value,
    upper: Value,
    estimate: Option<Estimate>,
}

#[derive(Clone, Copy)]
struct Estimate {
    value: Value,
    /// Where its best move leads.
    best: Position,
    /// The nodes that it was allowed.
    limit: u64,
}

#[derive(Clone)]
pub(super) struct Node {
    pub lower: Value,
    pub upper: Value,
    /// The likeliest score within those bounds.
    pub value: Value,
    /// The nodes that its estimate was allowed.
    pub effort: u64,
    /// Each with the value of the move to it, in the order to try them. Only a position with an
    /// estimate is split into its children.
    pub children: Vec<(Position, Value)>,
}

impl ProofTree {
    pub fn new(root: Position) -> Self {
        let (found, quick_values, nodes) = Default::default();
        Self { root, found, quick_values, nodes, searched: 0 }
    }

    pub(super) fn root(&self) -> Position {
        self.root
    }

    /// Fails if the finding is impossible, or at odds with an earlier one.
    pub fn add(&mut self, finding: &Finding) -> Result<()> {
        let mut line = vec![finding.job.position(self.root.variant())?];
        for turn in &finding.line {
            line.push(line[line.len() - 1].play(turn.parse()?)?);
        }
        ensure!(finding.bounds.iter().all(|it| it % 2 == 0), "its bounds are not even");
        let [lower, upper] = finding.bounds.map(|discs| DISC * Value::from(discs));
        self.narrow(line[0], lower, upper)?;
        if let Some(&child) = line.get(1) {
            self.narrow(child, Value::MIN, -lower)?;
        }
        if let Some(value) = finding.estimate.map(Value::from) {
            for (pair, value) in line.windows(2).zip([value, -value]) {
                let new = Estimate { value, best: pair[1].canonical().0, limit: finding.job.limit };
                let estimate = &mut self.found(pair[0]).estimate;
                *estimate =
                    estimate.iter().copied().chain([new]).max_by_key(|it| (it.limit, it.value));
            }
        }
        self.searched = self.searched.saturating_add(finding.nodes);
        self.nodes.clear();
        Ok(())
    }

    fn narrow(&mut self, position: Position, lower: Value, upper: Value) -> Result<()> {
        let found = self.found(position);
        (found.lower, found.upper) = (found.lower.max(lower), found.upper.min(upper));
        ensure!(found.lower <= found.upper, "its bounds contradict what else is known");
        Ok(())
    }

    fn found(&mut self, position: Position) -> &mut Found {
        self.found.entry(position.canonical().0).or_insert_with(|| {
            let most = DISC * Value::from(most(&position));
            let sign = if position.mover() == Colour::Black { DISC } else { -DISC };
            let score = position.is_over().then(|| sign * position.black_margin());
            Found { lower: score.unwrap_or(-most), upper: score.unwrap_or(most), estimate: None }
        })
    }

    /// A position's bounds and value, from its own findings and those of all below it.
    pub(super) fn node(&mut self, position: Position, engine: &mut Engine) -> Result<Node> {
        let position = position.canonical().0;
        if let Some(node) = self.nodes.get(&position) {
            return Ok(node.clone());
        }
        let Found { lower, upper, estimate } = *self.found(position);
        let mut node = Node { lower, upper, value: 0, effort: 0, children: Vec::new() };
        if let Some(estimate) = estimate {
            self.back_up(&mut node, position, estimate, engine)?;
        } else {
            node.value = *self.quick_values.entry(position).or_insert_with(|| {
                engine.analyze(&game(position), &Limits::depth(QUICK_DEPTH)).best().score.value()
            });
        }
        ensure!(node.lower <= node.upper, "the results for {position} contradict each other");
        node.value = node.value.clamp(node.lower, node.upper);
        self.nodes.insert(position, node.clone());
        Ok(node)
    }

    fn back_up(
        &mut self,
        node: &mut Node,
        position: Position,
        estimate: Estimate,
        engine: &mut Engine,
    ) -> Result<()> {
        let (mut ranked, mut upper) = (Vec::new(), Value::MIN);
        for turn in position.legal_moves() {
            let child = position.play(turn)?.canonical().0;
            let below = self.node(child, engine)?;
            let (is_best, is_split) = (child == estimate.best, !below.children.is_empty());
            // The parent's estimate outranks a quick value, but not the child's own estimate.
            let value = match (is_split, is_best) {
                (true, _) => -below.value,
                (false, true) => estimate.value,
                (false, false) => (-below.value).min(estimate.value - PASSED_OVER),
            };
            let value = value.clamp(-below.upper, -below.lower);
            (node.lower, upper) = (node.lower.max(-below.upper), upper.max(-below.lower));
            // A move that has had work done on it stays ahead of those that have not.
            ranked.push(((is_best, is_split, value), child));
        }
        ranked.sort_by_key(|&(rank, _)| Reverse(rank));
        node.children = ranked.into_iter().map(|((.., value), child)| (child, value)).collect();
        node.value = node.children.iter().map(|&(_, value)| value).max().unwrap_or(0);
        (node.upper, node.effort) = (node.upper.min(upper), estimate.limit);
        Ok(())
    }

    /// The root's bounds and the move that reaches the lower one. Perfect play follows it, as far
    /// as that is proved.
    pub fn line(&mut self, engine: &mut Engine) -> Result<Line> {
        let Node { lower, upper, value, .. } = self.node(self.root, engine)?;
        let (mut moves, mut position) = (Vec::new(), self.root);
        while !position.is_over() {
            let (node, mut choices) = (self.node(position, engine)?, Vec::new());
            for turn in position.legal_moves() {
                let below = self.node(position.play(turn)?, engine)?;
                choices.push((turn, (-below.upper, -below.value)));
            }
            let best = choices.into_iter().rev().max_by_key(|&(_, rank)| rank);
            let (turn, (least, _)) = best.context("a game that goes on has a move")?;
            if !moves.is_empty() && (lower < upper || least < node.upper) {
                break;
            }
            moves.push(Move::from(turn));
            position = position.play(turn)?;
        }
        let bounded = Certainty::Bounded { lower: Score::Centi(lower), upper: Score::Centi(upper) };
        let certainty = if lower == upper { Certainty::Exact } else { bounded };
        Ok(Line::new(Score::Centi(value), certainty, self.root.empties(), moves))
    }
}
