//! Growing the tree of a game from a file's comments and variations, once its main line is read.

use std::mem;

use super::error::Cause;
use super::game_record::Record;
use super::move_list;
use super::replay::{Replay, turn_at};
use super::variation::{self, Node, Variation, add_line};
use crate::text::excerpt;

/// Trees are walked by recursion, so this bounds the stack.
const MAX_DEPTH: usize = 200;
const MAX_NODES: usize = 1_000_000;

#[derive(Default)]
struct Branch {
    variation: Variation,
    /// The ply of its first move.
    first: usize,
    /// Text that gave no move, which is kept as a comment.
    unplayed: String,
    is_broken: bool,
}

pub struct Builder<'a> {
    record: &'a mut Record,
    pub replay: Replay,
    branch: Branch,
    parents: Vec<Branch>,
    nodes: usize,
}

impl<'a> Builder<'a> {
    pub fn new(record: &'a mut Record) -> Self {
        let replay = Replay::of(record.game.clone());
        Self { record, replay, branch: Branch::default(), parents: Vec::new(), nodes: 0 }
    }

    /// The ply of the next move of the open variation.
    pub fn ply(&self) -> usize {
        self.branch.first + self.branch.variation.nodes.len()
    }

    /// Adds the moves that `step` makes. If it fails, the variation is text from `text` on.
    pub fn play(&mut self, text: &str, step: impl FnOnce(&mut Replay) -> Result<(), Cause>) {
        let ply = self.ply();
        self.seek(ply);
        let branch = &mut self.branch;
        if !branch.is_broken && step(&mut self.replay).is_err() {
            branch.is_broken = true;
            if move_list::squares(text).next().is_some() {
                let text = excerpt(text);
                self.record
                    .warn(format!("a variation is kept as text from \"{text}\", which is illegal"));
            }
        }
        if branch.is_broken || self.replay.game.ply() == ply {
            branch.unplayed.extend([text, " "]);
        } else {
            let turns = (ply..self.replay.game.ply()).map(|ply| turn_at(&self.replay.game, ply));
            self.nodes += turns.len();
            branch.variation.nodes.extend(turns.map(Node::new));
            branch.unplayed.clear();
        }
    }

    /// Adds a comment on the latest move. A line of glyphs is those glyphs.
    pub fn comment(&mut self, text: &str) {
        let Branch { variation, unplayed, is_broken, .. } = &mut self.branch;
        for line in text.lines() {
            let glyphs: Option<Vec<_>> = line.split_whitespace().map(variation::glyph).collect();
            match (variation.nodes.last_mut(), glyphs) {
                _ if *is_broken => unplayed.extend([line, " "]),
                (Some(node), Some(glyphs)) => glyphs.into_iter().for_each(|it| node.add_glyph(it)),
                (Some(node), None) => add_line(&mut node.comment, line),
                (None, _) => add_line(&mut variation.comment, line),
            }
        }
    }

    /// Opens an alternative to the move at `ply`.
    pub fn open(&mut self, ply: usize) -> Result<(), Cause> {
        if self.parents.len() >= MAX_DEPTH || self.nodes > MAX_NODES {
            return Err(Cause::Malformed(format!(
                "there are too many variations (the limits are {MAX_DEPTH} deep and {MAX_NODES} moves)"
            )));
        }
        let has_move = (self.branch.first..self.ply()).contains(&ply);
        let first = if has_move { ply } else { self.ply() };
        self.seek(first);
        let branch =
            Branch { first, is_broken: !has_move || self.branch.is_broken, ..Branch::default() };
        self.parents.push(mem::replace(&mut self.branch, branch));
        Ok(())
    }

    pub fn close(&mut self) {
        let Some(parent) = self.parents.pop() else { return };
        let Branch { mut variation, first, unplayed, is_broken } =
            mem::replace(&mut self.branch, parent);
        self.replay.game.truncate(first);
        let mut index = first - self.branch.first;
        let siblings = &mut self.branch.variation.nodes;
        // Where a pass is forced, the two part after it.
        while let (Some(own), [_, _, ..]) = (variation.nodes.first(), &siblings[index..])
            && own.turn.is_pass()
            && own.turn == siblings[index].turn
        {
            add_line(&mut variation.comment, &variation.nodes.remove(0).comment);
            index += 1;
        }
        let Some(last) = variation.nodes.last_mut() else {
            self.comment(&variation.comment);
            return self.comment(&unplayed);
        };
        add_line(&mut last.comment, if is_broken { &unplayed } else { "" });
        variation.nodes.shrink_to_fit();
        let others = mem::take(&mut variation.nodes[0].variations);
        siblings[index].variations.extend([variation].into_iter().chain(others));
    }

    pub fn finish(mut self) {
        while !self.parents.is_empty() {
            self.close();
        }
        self.record.tree = self.branch.variation;
    }

    /// Brings the game to `ply` of the open variation.
    fn seek(&mut self, ply: usize) {
        let (game, Branch { variation, first, .. }) = (&mut self.replay.game, &self.branch);
        game.truncate(ply);
        let missing = variation.nodes.get(game.ply().saturating_sub(*first)..ply - first);
        let _ = missing.unwrap_or_default().iter().try_for_each(|node| game.play(&node.turn));
    }
}
