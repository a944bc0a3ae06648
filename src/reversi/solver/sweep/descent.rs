//! The way down a sweep: each level's nodes are made, thinned out and answered, in passes.

use super::guess::guess;
use super::list::{Entry, lane_numbers};
use super::tree::{Id, Sweep, Transposition};
use crate::game::Value;
use crate::isa::{Isa, compiled};
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::evaluation::Evaluator;
use crate::reversi::kernel::lanes::Lanes;
use crate::reversi::size::Size;
use crate::reversi::solver::middle::Endgame;
use crate::reversi::solver::parameters::{
    CHECKED_EMPTIES, CHECKED_LEAD, RECORDED_EMPTIES, SAFE_LEAD, TRANSPOSITION_EMPTIES, candidates,
};
use crate::reversi::solver::stability;

pub struct Descent<'a, S: Size, I, L> {
    pub sweep: &'a mut Sweep<S>,
    pub endgame: &'a mut Endgame<S, I>,
    pub evaluator: Evaluator<'a, S, I>,
    /// The score that the favourite must beat.
    pub alpha: i32,
    /// No squares, in the lanes of this path.
    pub blank: L,
}

impl<S: Size, I: Isa, L: Lanes<S::Bits>> Descent<'_, S, I, L> {
    /// Fills the sweep from a board with the underdog to move, and the favourite's likely `lead`.
    pub fn run(mut self, root: Board<S>, lead: Value) {
        compiled!(self.evaluator.isa, move || {
            let (blank, top) = (self.blank, root.empties().count());
            let root = Entry {
                favourite: blank.with(root.enemy),
                underdog: blank.with(root.own),
                squares: blank.with(root.moves(self.evaluator.isa)),
                parent: blank.with(Id::ROOT.pack()),
            };
            self.sweep.clear();
            self.sweep.answered.reserve(1);
            self.sweep.answered.push(lane_numbers(blank).is_none(), root);

            for empties in (2..=top).rev() {
                self.branch(empties);
                self.reply(empties);
                if empties >= TRANSPOSITION_EMPTIES.count() {
                    self.drop_transpositions(empties);
                }
                self.answer(empties);
                if empties >= CHECKED_EMPTIES.count() && lead < 100 * SAFE_LEAD.get() {
                    self.drop_close_lines();
                }
            }
            self.branch(1);
            if self.endgame.counts_all_nodes {
                self.endgame.nodes += self.sweep.levels[1].length as u64;
            }
            self.finish::<1>();
            self.finish::<0>();
        });
    }

    /// Lists each reply in the answered positions, which have so many `empties`, or else a pass.
    #[inline(always)]
    fn branch(&mut self, empties: u32) {
        let Sweep { levels, answered, .. } = self.sweep;
        levels[empties as usize].reserve(answered.length);
        for start in answered.starts::<L>() {
            let (entries, live) = answered.load(self.blank, start);
            levels[empties as usize].push(entries.squares.is_none() & live, entries);
            levels[empties as usize - 1].push_each(entries, empties);
        }
        answered.length = 0;
    }

    /// Makes the replies that lead to a level.
    #[inline(always)]
    fn reply(&mut self, empties: u32) {
        let level = &mut self.sweep.levels[empties as usize];
        for start in level.starts::<L>() {
            level.store_discs(start, after_reply::<S, L>(level.load(self.blank, start).0));
        }
        // Each counts with the position after its guess, as far as the count goes.
        let uncounted = if self.endgame.counts_all_nodes { 0 } else { 2 };
        self.endgame.nodes += level.length as u64 * u64::from((empties - uncounted).min(2));
    }

    /// Drops the nodes that are proved already, and those that repeat another of the level.
    #[inline(always)]
    fn drop_transpositions(&mut self, empties: u32) {
        let Sweep { levels, seen, transpositions, .. } = self.sweep;
        let (table, alpha) = (&self.endgame.table, self.alpha);
        levels[empties as usize].retain(
            #[inline(always)]
            |kept, entry| {
                let board = entry.board::<S>();
                let seen = &mut seen[(board.key() >> (u64::BITS - seen.len().ilog2())) as usize];
                let index = usize::from(*seen).min(kept.length.saturating_sub(1));
                if kept.length > 0 && kept.get(index).board() == board {
                    let (original, parent) = (Id { index, empties }, Id::unpack(entry.parent));
                    transpositions.push(Transposition { board, original, parent });
                    return false;
                }
                *seen = kept.length as u16;
                !(RECORDED_EMPTIES.contains(&empties)
                    && i32::from(table.probe(board, empties).lower) > alpha)
            },
        );
    }

    /// Plays a guess at each node, and lists the positions after it that stability leaves open.
    #[inline(always)]
    fn answer(&mut self, empties: u32) {
        let Sweep { levels, answered, failed_guesses, .. } = self.sweep;
        let (below, [level, ..]) = levels.split_at_mut(empties as usize) else { return };
        let (blank, needed) = (self.blank, discs_to_beat::<S>(self.alpha));
        answered.reserve(level.length);
        for start in level.starts::<L>() {
            let (entries, live) = level.load(blank, start);
            let node = Entry { parent: Id::pack_lanes(blank, start, empties), ..entries };
            let open = node.empties::<S>() & live;
            let moves = node.favourite.moves(node.underdog, open);

            let passes = moves.is_none() & live;
            if passes.any() {
                let squares = node.underdog.moves(node.favourite, open & passes);
                below[empties as usize - 1].push_each(Entry { squares, ..node }, empties);
                for lane in u64::from((squares.is_none() & passes).chosen()).squares() {
                    let index = start + lane as usize;
                    if level.get(index).board::<S>().final_score() < self.alpha {
                        failed_guesses.push(Id { index, empties });
                    }
                }
            }

            let (placed, after) = guess::<S, L>(node, moves, candidates(empties));
            level.store_squares(start, placed);
            let mut is_open = live.without(passes);
            if empties > 2 {
                let (discs, open) = (after.favourite & is_open, open ^ placed);
                let is_won = stability::secure::<S, L>(discs, open, empties - 1, needed);
                is_open = is_open.without(is_won);
            }
            answered.push(is_open, after);
        }
    }

    /// Takes back each guess after which the evaluation sees no clear win, and leaves its node to
    /// the ordinary search, which chooses with more care.
    #[inline(always)]
    fn drop_close_lines(&mut self) {
        let Sweep { levels, answered, failed_guesses, .. } = self.sweep;
        let (evaluator, least) = (self.evaluator, 100 * (self.alpha + CHECKED_LEAD.get()));
        self.endgame.nodes += answered.length as u64;
        answered.retain(
            #[inline(always)]
            |_, entry| {
                let value = -evaluator.evaluate(&evaluator.node(entry.board().pass())).value;
                if value < least {
                    let id = Id::unpack(entry.parent);
                    *levels[id.empties as usize].squares_mut(id.index) = Bits::NONE;
                    failed_guesses.push(id);
                }
                value >= least
            },
        );
    }

    /// Plays out the last two levels, and notes the guesses that lead to a loss.
    #[inline(always)]
    fn finish<const EMPTIES: usize>(&mut self) {
        let Sweep { levels, failed_guesses, .. } = self.sweep;
        let (blank, level) = (self.blank, &levels[EMPTIES]);
        let needed = blank.number(discs_to_beat::<S>(self.alpha));
        for start in level.starts::<L>() {
            let (entries, live) = level.load(blank, start);
            let end = after_reply::<S, L>(entries);
            let discs = match EMPTIES {
                0 => end.favourite.count(),
                _ => after_last_square::<S, L>(end, end.empties::<S>() & live),
            };
            for lane in u64::from((needed.exceeds(discs) & live).chosen()).squares() {
                failed_guesses.push(Id::unpack(level.get(start + lane as usize).parent));
            }
        }
    }
}

/// How many discs of a full board it takes to beat the odd `alpha`.
#[inline(always)]
fn discs_to_beat<S: Size>(alpha: i32) -> usize {
    (alpha + 1 + S::SQUARES as i32).max(0) as usize / 2
}

#[inline(always)]
fn after_reply<S: Size, L: Lanes<S::Bits>>(entries: Entry<L>) -> Entry<L> {
    let Entry { favourite, underdog, squares, .. } = entries;
    let flips = squares.flips(underdog, favourite);
    Entry { favourite: favourite ^ flips, underdog: underdog | flips | squares, ..entries }
}

/// The favourite's final discs. If neither side can play the last `square`, it goes to the leader.
#[inline(always)]
fn after_last_square<S: Size, L: Lanes<S::Bits>>(end: Entry<L>, square: L) -> L {
    let gained = square.flips(end.favourite, end.underdog);
    let lost = square.flips(end.underdog, end.favourite) & gained.is_none();
    let discs = (end.favourite ^ gained ^ lost).count();
    let inherits = discs.exceeds(square.number(S::SQUARES as usize / 2 - 1)) & lost.is_none();
    discs + square.number(1).without(gained.is_none().without(inherits))
}
