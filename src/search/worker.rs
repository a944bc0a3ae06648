//! One search thread's own state.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;

use super::memos::{Evaluations, Refutations};
use super::table::Table;
use super::watch::Watch;
use crate::game::tree::{Candidates, Stage, Supervisor, Tree, Verdict};
use crate::game::{Value, value};

/// No line is followed for more turns than this.
pub const MAX_PLY: i32 = 250;
/// No turn is begun after this many parts, which bounds the stack.
pub const MAX_HEIGHT: usize = 250;
/// Nodes between looks at the clock. Each part of a turn is a node, so one huge turn is no danger.
const CHECK_INTERVAL: u64 = 256;

/// How much of the tree a search may skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Prune, reduce and extend as the game advises.
    Selective,
    /// Give the minimax value at exactly the depth asked for.
    FullWidth,
    /// The same with every evaluation zero, so that only forced results count.
    ForcedResults,
}

/// Where a node stands in the search.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Turns left to search.
    pub depth: i32,
    /// Turns completed since the root.
    pub ply: i32,
    /// Parts played since the root.
    pub height: usize,
}

impl Place {
    pub fn root(depth: i32) -> Self {
        Self { depth, ply: 0, height: 0 }
    }

    #[inline(always)]
    pub fn with_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }
}

pub struct Worker<'a, T: Tree> {
    pub tree: T,
    pub watch: &'a Watch<'a>,
    pub table: Table<'a>,
    pub style: Style,
    /// The depth of the iteration in progress.
    pub root_depth: i32,
    pub is_helper: bool,
    /// Once set, every value returned is meaningless.
    pub is_aborted: bool,
    pub selective_depth: i32,
    /// Nodes not yet added to the shared count.
    pub unreported_nodes: u64,
    next_check: u64,
    /// The keys of the game's earlier positions, then of the current line, one for each turn.
    keys: Vec<u64>,
    game_length: usize,
    /// Whether some position of the game has stood twice, so that any turn might draw.
    is_draw_near: bool,
    /// The keys of the positions that root turns may not lead to, having been reported already.
    pub excluded: Vec<u64>,
    /// The parts of the root turn being searched.
    pub root_path: Vec<T::Part>,
    /// The best line of the unfinished iteration, with its value.
    pub provisional: Option<(Value, Vec<T::Part>)>,
    /// For each height, the best line from the node being searched there.
    variations: Vec<Vec<T::Part>>,
    pub refutations: Refutations<T::Part>,
    evaluations: Evaluations,
    /// The ply reached by the latest skipped turn, where another may not be skipped.
    pub null_ply: i32,
}

impl<'a, T: Tree> Worker<'a, T> {
    pub fn new(tree: T, watch: &'a Watch<'a>, style: Style, earlier_keys: &[u64]) -> Self {
        let mut keys = earlier_keys.to_vec();
        keys.resize(earlier_keys.len() + MAX_PLY as usize + 1, 0);
        Self {
            tree,
            watch,
            table: watch.table,
            style,
            root_depth: 0,
            is_helper: false,
            is_aborted: false,
            selective_depth: 0,
            unreported_nodes: 0,
            next_check: CHECK_INTERVAL.min(watch.node_limit),
            keys,
            game_length: earlier_keys.len(),
            is_draw_near: false,
            excluded: Vec::new(),
            root_path: Vec::new(),
            provisional: None,
            variations: Vec::new(),
            refutations: Refutations::new(),
            evaluations: Evaluations::new(),
            null_ply: -1,
        }
    }

    #[inline(always)]
    pub fn count_node(&mut self) {
        self.unreported_nodes += 1;
        if self.unreported_nodes >= self.next_check {
            self.check_limits();
        }
    }

    #[cold]
    pub fn check_limits(&mut self) {
        let may_proceed = self.watch.proceed(std::mem::take(&mut self.unreported_nodes));
        self.is_aborted |=
            !may_proceed || self.is_helper && self.watch.helpers_dismissed.load(Relaxed);
        self.next_check =
            CHECK_INTERVAL.min(self.watch.node_limit.saturating_sub(self.watch.nodes()));
    }

    #[inline(always)]
    pub fn is_selective(&self) -> bool {
        self.style == Style::Selective && self.root_depth > self.watch.caution.unpruned_depth()
    }

    /// A turn at the root may be searched less, but is never skipped.
    #[inline(always)]
    pub fn may_prune(&self, at: Place) -> bool {
        self.is_selective() && at.ply > 0
    }

    #[inline(always)]
    pub fn evaluate(&mut self, node: &T::Node) -> Value {
        if self.style == Style::ForcedResults {
            return 0;
        }
        let key = self.tree.value_key(node);
        if let Some(value) = self.evaluations.get(key) {
            return value;
        }
        let value = self.tree.evaluate(node);
        self.evaluations.put(key, value);
        value
    }

    /// The verdict on a node. The first turn and the third get a closer look, so that every win in
    /// three turns shows.
    #[inline(always)]
    pub fn verdict(&self, node: &T::Node, ply: i32) -> Option<Verdict> {
        match self.tree.verdict(node) {
            None if matches!(ply, 0 | 2) && self.tree.hides_win(node) => {
                Some(Verdict::WinsThisTurn)
            }
            verdict => verdict,
        }
    }

    /// Adds one stage's parts, or under a threat its defences.
    #[inline(always)]
    pub fn generate(
        &self,
        node: &T::Node,
        threat: Option<T::Threat>,
        stage: Stage,
        candidates: &mut Candidates<T::Part>,
    ) {
        match threat.filter(|_| !self.is_draw_near) {
            Some(threat) => self.tree.generate_defences(node, threat, stage, candidates),
            None => self.tree.generate(node, stage, candidates),
        }
    }

    /// Notes the position at the root.
    pub fn begin_at(&mut self, root: &T::Node) {
        self.keys[self.game_length] = self.tree.key(root);
        let mut seen = HashSet::new();
        self.is_draw_near = !self.keys[..=self.game_length].iter().all(|&key| seen.insert(key));
    }

    /// Notes the position at `ply`, and says whether it is a draw by repetition. Within the search
    /// one repeat is enough, since whoever allowed it can allow another.
    #[inline(always)]
    pub fn repeats(&mut self, node: &T::Node, ply: i32) -> bool {
        let span = self.tree.repetition_span(node);
        let (key, here) = (self.tree.key(node), self.game_length + ply as usize);
        self.keys[here] = key;
        let mut seen_before = false;
        for there in (here.saturating_sub(span)..here).rev() {
            if self.keys[there] == key {
                if seen_before || there > self.game_length && self.style == Style::Selective {
                    return true;
                }
                seen_before = true;
            }
        }
        false
    }

    /// The value of a root turn. Once a draw is near, going back to an earlier position of the game
    /// is worth no more, short of a forced win: a brief or narrow search can miss the drawing reply.
    #[inline(always)]
    pub fn allow_for_repetition(&self, child: &T::Node, value: Value) -> Value {
        let invites_draw = self.is_draw_near
            && self.style == Style::Selective
            && !value::is_forced(value)
            && self.keys[..self.game_length].contains(&self.tree.key(child));
        if invites_draw { value.min(value::DRAW) } else { value }
    }

    /// The key for the table. Results that answer different questions must not meet there.
    #[inline(always)]
    pub fn table_key(&self, node: &T::Node, at: Place) -> u64 {
        let mut key =
            self.tree.value_key(node) ^ (self.style as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if at.ply == 0 {
            key = self.excluded.iter().fold(key, |key, excluded| key ^ excluded.rotate_left(1));
        }
        key
    }

    pub fn variation(&self, height: usize) -> &[T::Part] {
        self.variations.get(height).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn clear_variation(&mut self, height: usize) {
        if let Some(variation) = self.variations.get_mut(height) {
            variation.clear();
        }
    }

    /// Makes `part` and its child's line the best line at `height`.
    pub fn extend_variation(&mut self, height: usize, part: T::Part) {
        if self.variations.len() < height + 2 {
            self.variations.resize_with(height + 2, Vec::new);
        }
        let (here, below) = self.variations.split_at_mut(height + 1);
        here[height].clear();
        here[height].push(part);
        here[height].extend_from_slice(&below[0]);
    }
}
