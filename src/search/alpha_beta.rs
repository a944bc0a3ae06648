//! Alpha-beta in its negamax form, with principal variation search. Values are fail-soft, for the
//! team to move at the node.

use arrayvec::ArrayVec;

use super::abdada;
use super::config::{MAX_PLY, Mode};
use super::picker::MovePicker;
use super::probcut::Test;
use super::pruning::BEAM_LOSS;
use super::root_state::Window;
use super::table::{Bound, TableEntry};
use super::worker::{MAX_HEIGHT, Place, Worker};
use crate::game::parameters::{HistoryHeuristic, Lateness};
use crate::game::searchable::Searchable;
use crate::game::solver::Solver;
use crate::game::threat::Threat;
use crate::game::tree::{Part, Stage, Terminal};
use crate::game::{Value, value};
use crate::isa::compiled;

/// The value of a mid-turn node from which the turn cannot be finished.
pub const DEAD_END: Value = -value::INFINITY;

impl<T: Searchable> Worker<'_, T> {
    /// The value of a node below the root, searched to `at.depth`.
    #[inline(always)]
    pub fn search(&mut self, node: &T::Node, window: Window, at: Place) -> Value {
        self.count_node();
        self.pv.clear(at.height);
        if !self.tree.is_mid_turn(node) {
            if let Some(value) = self.terminal_value(node, at) {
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
    pub fn terminal_value(&mut self, node: &T::Node, at: Place) -> Option<Value> {
        self.selective_depth = self.selective_depth.max(at.ply);
        let mut terminal = self.terminal(node, at.ply);
        if matches!(terminal, None | Some(Terminal::WinsThisTurn))
            && self.repetitions.visit(self.tree.key(node), at.ply, self.tree.repetition_span(node))
        {
            terminal = Some(Terminal::Drawn);
        }
        Some(match terminal? {
            Terminal::Won => value::WIN - at.ply,
            Terminal::Lost => at.ply - value::WIN,
            Terminal::Drawn => self.config.draw_value(self.tree.team(node)),
            Terminal::Scored(value) => value,
            Terminal::WinsThisTurn => value::WIN - at.ply - 1,
        })
    }

    /// The value of an interior node.
    pub fn expand(&mut self, node: &T::Node, window: Window, at: Place) -> Value {
        compiled!(self.tree.isa(), || self.expand_inlined(node, window, at))
    }

    #[inline(always)]
    fn expand_inlined(&mut self, node: &T::Node, (alpha, beta): Window, mut at: Place) -> Value {
        let is_pv = beta - alpha > 1;
        let starts_turn = at.ply > 0 && !self.tree.is_mid_turn(node);

        // 1. Mate distance pruning: a win from here cannot beat a quicker one found already.
        if starts_turn && alpha >= value::WIN - at.ply - 1 {
            return alpha;
        }

        // 2. Endgame solver: it takes over the last few turns.
        if starts_turn
            && !is_pv
            && T::Solver::reaches_the_end(node, at.depth)
            && let Some(value) = self.solver.solve_quickly(node, beta, &mut self.unreported_nodes)
        {
            return value;
        }

        // 3. Threat extension, like a check extension, up to one and a half times the root's depth.
        let threat = if at.ply > 0 { T::Threat::find(&self.tree, node) } else { None };
        if threat.is_some() && starts_turn && self.may_prune(at) && 2 * at.ply < 3 * self.root.depth
        {
            at.depth += 1;
        }

        // 4. ProbCut by the evaluation alone. Meanwhile the table's entry arrives from memory.
        let is_calm = self.may_prune(at) && threat.is_none() && starts_turn;
        let may_cut = is_calm && !is_pv;
        let test = if may_cut { self.probcut_test(node, beta, at) } else { None };
        if let Some(value) = test.and_then(Test::static_result) {
            return value;
        }

        // 5. Transposition table probe. A cutoff at a PV node would cut the line short, and a
        // deeper result would change an exact minimax value.
        let key = self.table_key(node, at);
        let uses_table = at.depth >= T::PARAMETERS.least_table_depth;
        let entry = if uses_table { self.table.probe(key, at.ply) } else { None };
        if let Some(entry) = entry
            && !is_pv
            && (entry.depth == at.depth
                || entry.depth > at.depth && self.config.mode == Mode::Selective)
            && entry.gives_cutoff(alpha, beta)
        {
            return entry.value;
        }

        // 6. Forward pruning: ProbCut's shallow search, or reverse futility and null move pruning.
        let evaluation = self.note_evaluation(node, at.ply);
        let pruned = match (test, evaluation) {
            (Some(test), _) => self.probcut(node, test, at),
            (None, Some(evaluation)) if may_cut => self.forward_prune(node, evaluation, beta, at),
            (None, _) => None,
        };
        if let Some(value) = pruned {
            return value;
        }

        // 7. The move loop.
        let hash_move = entry.and_then(TableEntry::hash_move).map(Part::unpack);
        let picker =
            &mut MovePicker::new(hash_move, threat, test.and_then(Test::most_shortfall::<T>));
        let (value, best) = self.move_loop(node, (alpha, beta), at, picker, threat);
        if value == DEAD_END {
            return if starts_turn { at.ply - value::WIN } else { DEAD_END };
        }

        // 8. Transposition table store, and the correction history's lesson.
        if uses_table && !self.is_aborted {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if value >= beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let part = best.map_or(0, Part::pack);
            let found = TableEntry { part, value, depth: at.depth, bound };
            self.table.store(key, at.ply, found);
            if is_calm && value.abs() < -BEAM_LOSS {
                self.learn_correction(node, found);
            }
        }
        value
    }

    /// The best value among a node's parts, with the part if it beats alpha.
    #[inline(always)]
    fn move_loop(
        &mut self,
        node: &T::Node,
        (mut alpha, beta): Window,
        at: Place,
        picker: &mut MovePicker<T>,
        threat: Option<T::Threat>,
    ) -> (Value, Option<T::Part>) {
        let is_pv = beta - alpha > 1;
        let may_reduce = self.is_selective() && threat.is_none();
        let may_prune = may_reduce && at.height > 0 && !is_pv;
        let (beam_width, late_count) = (self.beam_width(node, at), self.late_move_count(at, is_pv));
        // A deferred part must still be searched, so the node must have no limit on its parts.
        let abdada = (self.shared.abdada.as_ref()).filter(|_| {
            let has_limit = beam_width < usize::MAX || T::PARAMETERS.late_move_pruning.is_some();
            at.depth >= abdada::LEAST_DEPTH && !has_limit
        });
        let (mut best_value, mut best, mut tried) = (DEAD_END, None, 0);
        let mut failed_quiet = ArrayVec::<T::Part, 32>::new();

        while let Some((part, stage)) = picker.next(self, node, at) {
            // While every part so far loses none may be skipped, or the loss could be false.
            let is_lost = best_value <= -value::FORCED_WIN;
            let is_late = picker.is_late() && !is_lost;

            // 7a. The beam, in a turn with too many forms.
            if tried >= beam_width && (at.ply > 0 || !is_lost) {
                return (best_value.max(BEAM_LOSS), best);
            }

            // 7b. Late move pruning.
            if is_late && may_reduce && tried >= late_count {
                break;
            }

            // 7c. ABDADA: defer a part that another thread is searching.
            let mark = abdada.map(|abdada| abdada.mark(self.tree.key(node), part.pack()));
            if tried > 0 && matches!(mark, Some(None)) && picker.defer(part) {
                continue;
            }

            // 7d. Late move reductions, by one turn less at a PV node.
            let after = picker.evaluation();
            let reduction = if is_late && may_reduce {
                let deficit = after.map_or(0, |after| alpha + after.value);
                let lateness = Lateness { tried, shortfall: picker.shortfall(), deficit };
                self.late_move_reduction(node, at.depth, lateness)
            } else {
                0
            };
            let reduction = (reduction - i32::from(is_pv)).clamp(0, at.depth - 1);

            // 7e. Futility pruning, where the move ordering has evaluated the child.
            if let Some(after) = after.filter(|_| is_late && may_prune && tried > 0)
                && let Some(bound) = self.futility_bound(node, after, at.depth - 1 - reduction)
                && bound <= alpha
            {
                (best_value, tried) = (best_value.max(bound), tried + 1);
                continue;
            }

            // 7f. Principal variation search.
            let here = at.after_trying(tried);
            let value = self.search_part(node, part, (alpha, beta), here, tried == 0, reduction);
            if self.is_aborted {
                break;
            }
            tried += usize::from(value != DEAD_END);
            best_value = best_value.max(value);
            if value > alpha {
                (alpha, best) = (value, Some(part));
                if is_pv {
                    self.pv.update(at.height, part);
                }
                // 7g. Beta cutoff: update the killers and the history.
                if value >= beta {
                    if stage == Stage::Quiet {
                        self.update_history(node, part, &failed_quiet, at);
                    }
                    break;
                }
            }
            if const { T::PARAMETERS.history.is_some() }
                && stage == Stage::Quiet
                && !failed_quiet.is_full()
            {
                failed_quiet.push(part);
            }
        }
        // A dropped part is likely to miss alpha by as much as it missed being tried.
        (picker.dropped_by().map_or(best_value, |gap| best_value.max(beta - gap)), best)
    }

    /// Plays one part and searches it. In the root's turn, it also keeps the root's state.
    #[inline(always)]
    fn search_part(
        &mut self,
        node: &T::Node,
        part: T::Part,
        window: Window,
        at: Place,
        is_first: bool,
        reduction: i32,
    ) -> Value {
        let child = self.tree.play(node, part);
        let below = self.place_after(part, &child, at);
        if below.depth >= T::PARAMETERS.least_table_depth {
            self.table.prefetch(self.table_key(&child, below));
        }
        let ends_root_turn = at.ply == 0 && below.ply == 1;
        if ends_root_turn && self.root.excludes(self.tree.key(&child)) {
            return DEAD_END;
        }
        if at.ply == 0 {
            self.root.path.truncate(at.height);
            self.root.path.push(part);
        }
        let value = self.pvs(node, &child, window, below, is_first, reduction);
        if at.height == 0 {
            self.root.charge(is_first, self.nodes());
        }
        if ends_root_turn && !self.is_aborted {
            self.root.offer(None, value, window, self.pv.line(below.height));
        }
        value
    }

    /// Principal variation search. Each child but the first is tried with a null window, and
    /// `reduction` turns shallower. It is searched again in full only if it beats alpha.
    #[inline(always)]
    pub fn pvs(
        &mut self,
        node: &T::Node,
        child: &T::Node,
        (alpha, beta): Window,
        below: Place,
        is_first: bool,
        mut reduction: i32,
    ) -> Value {
        let ends_root_turn = below.ply == 1 && !self.tree.is_mid_turn(child);
        let mut ceiling = if is_first { beta } else { alpha + 1 };
        loop {
            let place = below.with_depth(below.depth - reduction);
            let mut value = self.search_child(node, child, (alpha, ceiling), place);
            if ends_root_turn {
                value = self.capped_by_repetition(node, child, value);
            }
            if value <= alpha || self.is_aborted {
                return value;
            } else if reduction > 0 {
                reduction = 0;
            } else if ceiling < beta {
                ceiling = beta;
            } else {
                return value;
            }
        }
    }

    #[inline(always)]
    pub fn place_after(&self, part: T::Part, child: &T::Node, at: Place) -> Place {
        let this_turn = if at.this_turn == 0 { part.history_slot() as u16 } else { at.this_turn };
        if self.tree.is_mid_turn(child) {
            return Place { height: at.height + 1, this_turn, ..at };
        }
        Place { previous_turn: this_turn, ..at.next_turn(at.depth - i32::from(!part.is_free())) }
    }

    /// Rewards a quiet part that caused a cutoff, at the expense of those that `failed` before it.
    #[inline(always)]
    fn update_history(&mut self, node: &T::Node, part: T::Part, failed: &[T::Part], at: Place) {
        let Some(HistoryHeuristic { bonus, malus, .. }) = T::PARAMETERS.history else { return };
        let team = self.tree.team(node);
        if !self.tree.is_mid_turn(node) {
            self.killers.add(at.ply, part);
        }
        self.history.update::<T>(team, at, part, bonus.get() * at.depth * at.depth);
        for &other in failed {
            self.history.update::<T>(team, at, other, -malus.get() * at.depth * at.depth);
        }
    }
}
