//! Where people play: how many games passed through each position.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Task, is_in_shard};
use crate::book::{Graph, Symmetric};
use crate::shard::Shard;

/// The positions that enough games passed through, each with its count, the most played first.
pub struct Played<C>(pub(super) Vec<(C, u32)>);

impl<C: Copy + Ord> Played<C> {
    pub fn new(counts: HashMap<C, u32>, least: u32) -> Self {
        let mut played: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= least).collect();
        played.sort_unstable_by_key(|&(class, count)| (Reverse(count), class));
        Self(played)
    }

    /// The searches for the latest positions that the book lacks. Working backwards, each position
    /// finds its played moves in the book already, and needs only one search.
    pub(super) fn missing<G: Symmetric<Class = C>>(
        &self,
        graph: &Graph<G>,
        shard: Shard,
        nodes: Option<u64>,
    ) -> Vec<Task<C>> {
        let game = graph.game;
        let mut missing: Vec<_> = self.0.iter().map(|&(class, _)| class).collect();
        missing.retain(|&class| graph.find(class).is_none() && game.move_count(class) > 0);
        missing.retain(|&class| is_in_shard(shard, game, class));
        let latest = missing.iter().map(|&class| game.age(class)).max();
        missing.retain(|&class| Some(game.age(class)) == latest);
        missing.into_iter().map(|class| Task::leaf(graph, class, nodes)).collect()
    }
}
