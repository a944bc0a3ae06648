//! Principal variation search. Values are fail-soft, for the team to move at the node.

use arrayvec::ArrayVec;

use super::claims;
use super::picker::Picker;
use super::pruning::NARROWED_LOSS;
use super::table::{Bound, Entry};
use super::worker::{MAX_HEIGHT, MAX_PLY, Place, Style, Worker};
use crate::game::tree::{Part, Stage, Tree, Verdict};
use crate::game::{Value, value};
use crate::isa::Isa;

/// Alpha and beta.
pub type Window = (Value, Value);

/// The value of a mid-turn node from which the turn cannot be finished.
pub const DEAD_END: Value = -value::INFINITY;

impl<T: Tree> Worker<'_, T> {
    /// The value of `node`, searched to `at.depth`.
    #[inline(always)]
    pub fn search(&mut self, node: &T::Node, window: Window, at: Place) -> Value {
        self.count_node();
        self.clear_variation(at.height);
        if at.ply > 0 && !self.tree.is_mid_turn(node) {
            if let Some(value) = self.settled_value(node, at) {
                return value;
            }
            if at.depth <= 0 || at.ply >= MAX_PLY || at.height >= MAX_HEIGHT {
                return self.horizon_value(node, window, at);
            }
        }
        self.expand(node, window, at)
    }

    /// The value of `child` for the team to move at `node`.
    #[inline(always)]
    pub fn search_child(
        &mut self,
        node: &T::Node,
        child: &T::Node,
        (alpha, beta): Window,
        at: Place,
    ) -> Value {
        let same_team = self.tree.team(child) == self.tree.team(node);
        let value = self.search(child, if same_team { (alpha, beta) } else { (-beta, -alpha) }, at);
        if same_team { value } else { -value }
    }

    /// The value of a position between turns, where the rules alone give it.
    #[inline(always)]
    pub(super) fn settled_value(&mut self, node: &T::Node, at: Place) -> Option<Value> {
        self.selective_depth = self.selective_depth.max(at.ply);
        let verdict = self.verdict(node, at.ply);
        let may_go_on = matches!(verdict, None | Some(Verdict::WinsThisTurn));
        if may_go_on && self.repeats(node, at.ply) {
            return Some(value::DRAW);
        }
        Some(match verdict? {
            Verdict::Won => value::WIN - at.ply,
            Verdict::Lost => at.ply - value::WIN,
            Verdict::Scored(value) => value,
            Verdict::WinsThisTurn => value::WIN - at.ply - 1,
        })
    }

    fn expand(&mut self, node: &T::Node, window: Window, at: Place) -> Value {
        self.tree.isa().compiled(
            #[inline(always)]
            || self.expand_inlined(node, window, at),
        )
    }

    #[inline(always)]
    fn expand_inlined(&mut self, node: &T::Node, (alpha, beta): Window, mut at: Place) -> Value {
        let is_pv = beta - alpha > 1;
        let starts_turn = at.ply > 0 && !self.tree.is_mid_turn(node);

        // 1. A win from here cannot beat a quicker one found already.
        if starts_turn && alpha >= value::WIN - at.ply - 1 {
            return alpha;
        }

        // 2. Hand a short ending to the game's solver.
        if starts_turn
            && !is_pv
            && let Some(value) =
                self.tree.solve_short(node, at.depth, beta, &mut self.unreported_nodes)
        {
            return value;
        }

        // 3. Look a turn further when the game is at stake.
        let threat = if at.ply > 0 { self.tree.threat(node) } else { None };
        if threat.is_some() && starts_turn && self.may_prune(at) && 2 * at.ply < 3 * self.root_depth
        {
            at.depth += 1;
        }

        // 4. Ask the table. A cutoff on the principal variation would cut that short.
        let key = self.table_key(node, at);
        let uses_table = at.depth >= self.tree.least_table_depth();
        let entry = if uses_table { self.table.probe(key, at.ply) } else { None };
        if let Some(entry) = entry
            && !is_pv
            && (entry.depth == at.depth || entry.depth > at.depth && self.style == Style::Selective)
            && entry.settles(alpha, beta)
        {
            return entry.value;
        }

        // 5. Skip a node whose result is all but sure.
        if self.may_prune(at)
            && threat.is_none()
            && starts_turn
            && !is_pv
            && let Some(value) = self.foregone_value(node, beta, at)
        {
            return value;
        }

        // 6. Search the parts.
        let table_part =
            entry.filter(|entry| entry.part != 0).map(|entry| Part::unpack(entry.part));
        let (value, best) = self.search_parts(node, (alpha, beta), at, table_part, threat);
        if value == DEAD_END {
            return if starts_turn { at.ply - value::WIN } else { DEAD_END };
        }

        // 7. Remember the result.
        if uses_table && !self.is_aborted {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if value >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let part = best.map_or(0, Part::pack);
            self.table.store(key, at.ply, Entry { part, value, depth: at.depth, bound });
        }
        value
    }

    /// The best value among a node's parts, with the part if it beats alpha.
    #[inline(always)]
    fn search_parts(
        &mut self,
        node: &T::Node,
        (mut alpha, beta): Window,
        at: Place,
        table_part: Option<T::Part>,
        threat: Option<T::Threat>,
    ) -> (Value, Option<T::Part>) {
        let is_pv = beta - alpha > 1;
        let may_prune = self.may_prune(at) && threat.is_none();
        let may_reduce = self.is_selective() && threat.is_none();
        let (mut best_value, mut best) = (DEAD_END, None);
        let mut picker = Picker::new(table_part, threat);
        let mut failed_quiet = ArrayVec::<T::Part, 32>::new();
        let (mut tried, width) = (0, self.width(node, at).unwrap_or(usize::MAX));
        // A part that is put off must still get its turn, so the node must have no limit.
        let claims = self.watch.claims.as_ref().filter(|_| {
            at.depth >= claims::LEAST_DEPTH
                && width.min(self.tree.quiet_limit(node, at.depth)) == usize::MAX
        });

        while let Some((part, stage)) = picker.next(self, node, at) {
            // While every part so far loses none may be skipped, or the loss could be false.
            let is_lost = best_value <= -value::FORCED_WIN;
            let is_dispensable = picker.is_late() && !is_lost;
            if tried >= width && (at.ply > 0 || !is_lost) {
                return (best_value.max(NARROWED_LOSS), best);
            }
            if is_dispensable
                && may_prune
                && !is_pv
                && tried >= self.tree.quiet_limit(node, at.depth)
            {
                break;
            }
            let claim = claims.map(|claims| claims.claim(self.tree.key(node), part.pack()));
            if tried > 0 && matches!(claim, Some(None)) && picker.postpone(part) {
                continue;
            }
            let reduction = if is_dispensable && may_reduce {
                self.tree.reduction(node, at.depth, tried, picker.shortfall())
            } else {
                0
            };
            let reduction = (reduction - i32::from(is_pv)).clamp(0, at.depth - 1);
            let value = self.search_part(node, part, (alpha, beta), at, tried == 0, reduction);
            if self.is_aborted {
                break;
            }
            tried += usize::from(value != DEAD_END);
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(part));
                if is_pv {
                    self.extend_variation(at.height, part);
                }
                if value >= beta {
                    if stage == Stage::Quiet {
                        self.reward_refutation(node, part, &failed_quiet, at);
                    }
                    break;
                }
            }
            if stage == Stage::Quiet && !failed_quiet.is_full() {
                failed_quiet.push(part);
            }
        }
        (best_value, best)
    }

    /// The value of one part. All but the first must earn a full search: they are tried with a
    /// null window, and `reduction` turns shallower, until they beat alpha.
    #[inline(always)]
    fn search_part(
        &mut self,
        node: &T::Node,
        part: T::Part,
        (alpha, beta): Window,
        at: Place,
        is_first: bool,
        mut reduction: i32,
    ) -> Value {
        let child = self.tree.play(node, part);
        let below = self.place_after(part, &child, at);
        if below.depth >= self.tree.least_table_depth() {
            self.table.prefetch(self.table_key(&child, below));
        }
        let ends_root_turn = at.ply == 0 && below.ply == 1;
        if ends_root_turn && self.excluded.contains(&self.tree.key(&child)) {
            return DEAD_END;
        }
        if at.ply == 0 {
            self.root_path.truncate(at.height);
            self.root_path.push(part);
        }

        let mut ceiling = if is_first { beta } else { alpha + 1 };
        let value = loop {
            let place = below.with_depth(below.depth - reduction);
            let mut value = self.search_child(node, &child, (alpha, ceiling), place);
            if ends_root_turn {
                value = self.allow_for_repetition(&child, value);
            }
            if value <= alpha || self.is_aborted {
                return value;
            } else if reduction > 0 {
                reduction = 0;
            } else if ceiling < beta {
                ceiling = beta;
            } else {
                break value;
            }
        };
        if ends_root_turn && beta - alpha > 1 {
            self.provisional =
                Some((value, [&self.root_path, self.variation(below.height)].concat()));
        }
        value
    }

    #[inline(always)]
    pub(super) fn place_after(&self, part: T::Part, child: &T::Node, at: Place) -> Place {
        let ends_turn = !self.tree.is_mid_turn(child);
        Place {
            depth: at.depth - i32::from(ends_turn && !self.tree.is_free(part)),
            ply: at.ply + i32::from(ends_turn),
            height: at.height + 1,
        }
    }

    #[inline(always)]
    fn reward_refutation(&mut self, node: &T::Node, part: T::Part, failed: &[T::Part], at: Place) {
        let (team, bonus) = (self.tree.team(node), 64 * at.depth * at.depth);
        if !self.tree.is_mid_turn(node) {
            self.refutations.add_killer(at.ply, part);
        }
        self.refutations.reward(team, part, bonus);
        for &other in failed {
            self.refutations.reward(team, other, -bonus);
        }
    }
}
