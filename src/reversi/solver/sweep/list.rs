//! Lists of positions, laid out so that several can be read or written at once.

use std::iter::StepBy;
use std::ops::Range;

use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::lanes::{LEAST_LANES, Lanes, MOST_LANES};
use crate::reversi::size::Size;

/// One position, or one to each lane. The sides keep their names whoever is to move.
#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub favourite: T,
    pub underdog: T,
    /// Each list says what these are.
    pub squares: T,
    /// The [`Id`](super::Id) of the node that this position helps to prove.
    pub parent: T,
}

impl<B: Kernel> Entry<B> {
    /// The board with the favourite to move.
    #[inline(always)]
    pub fn board<S: Size<Bits = B>>(self) -> Board<S> {
        Board { own: self.favourite, enemy: self.underdog }
    }
}

impl<T> Entry<T> {
    #[inline(always)]
    pub fn empties<S: Size>(self) -> T
    where
        T: Lanes<S::Bits>,
    {
        self.favourite.with(S::all()).without(self.favourite | self.underdog)
    }
}

/// A column for each field of [`Entry`]. Each runs some lanes past the end, where it may hold anything.
#[derive(Clone)]
pub struct List<B> {
    columns: [Vec<B>; 4],
    pub length: usize,
}

impl<B: Kernel> List<B> {
    pub const EMPTY: Self = Self { columns: [const { Vec::new() }; 4], length: 0 };

    /// Makes room for so many more entries.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        if self.columns[0].len() < self.length + more + MOST_LANES {
            self.grow(2 * (self.length + more + MOST_LANES));
        }
    }

    #[cold]
    fn grow(&mut self, room: usize) {
        self.columns.iter_mut().for_each(|column| column.resize(room, B::NONE));
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Entry<B> {
        let [a, b, c, d] = &self.columns;
        Entry { favourite: a[index], underdog: b[index], squares: c[index], parent: d[index] }
    }

    #[inline(always)]
    pub fn squares_mut(&mut self, index: usize) -> &mut B {
        &mut self.columns[2][index]
    }

    /// Keeps the entries that `keep` accepts. It sees each with the list of those kept so far.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(&Self, Entry<B>) -> bool) {
        for index in 0..std::mem::take(&mut self.length) {
            let entry = self.get(index);
            if keep(self, entry) {
                let ([a, b, c, d], end) = (&mut self.columns, self.length);
                Entry { favourite: a[end], underdog: b[end], squares: c[end], parent: d[end] } =
                    entry;
                self.length += 1;
            }
        }
    }

    /// The index at which each set of lanes starts.
    #[inline(always)]
    pub fn starts<L: Lanes<B>>(&self) -> StepBy<Range<usize>> {
        (0..self.length).step_by(L::COUNT)
    }

    /// The entries from `start`. Those past the end have no squares, and are not in the mask.
    #[inline(always)]
    pub fn load<L: Lanes<B>>(&self, blank: L, start: usize) -> (Entry<L>, L) {
        let ([a, b, c, d], left) = (&self.columns, blank.number(self.length - start));
        let live = left.exceeds(lane_numbers(blank));
        let (favourite, underdog) = (blank.load(&a[start..]), blank.load(&b[start..]));
        let (squares, parent) = (blank.load(&c[start..]) & live, blank.load(&d[start..]));
        (Entry { favourite, underdog, squares, parent }, live)
    }

    #[inline(always)]
    pub fn store_discs<L: Lanes<B>>(&mut self, start: usize, entries: Entry<L>) {
        entries.favourite.store(&mut self.columns[0][start..]);
        entries.underdog.store(&mut self.columns[1][start..]);
    }

    #[inline(always)]
    pub fn store_squares(&mut self, start: usize, squares: impl Lanes<B>) {
        squares.store(&mut self.columns[2][start..]);
    }

    /// Adds the lanes that `mask` chooses. There must be room for them.
    #[inline(always)]
    pub fn push<L: Lanes<B>>(&mut self, mask: L, entries: Entry<L>) {
        let (chosen, [a, b, c, d], end) = (mask.chosen(), &mut self.columns, self.length);
        entries.favourite.compress(chosen, &mut a[end..]);
        entries.underdog.compress(chosen, &mut b[end..]);
        entries.squares.compress(chosen, &mut c[end..]);
        entries.parent.compress(chosen, &mut d[end..]);
        self.length += chosen.count_ones() as usize;
    }

    /// Adds an entry for each of each lane's squares, of which there are at most `most`. It takes
    /// four lanes at a time, so that every path makes the same list.
    #[inline(always)]
    pub fn push_each<L: Lanes<B>>(&mut self, entries: Entry<L>, most: u32) {
        self.reserve(L::COUNT * most as usize);
        let fours = lane_numbers(entries.squares).down(LEAST_LANES.ilog2());
        for four in 0..L::COUNT / LEAST_LANES {
            let mut left = entries.squares & (fours ^ fours.number(four)).is_none();
            while left.any() {
                let squares = left.lowest();
                self.push(left.is_none().is_none(), Entry { squares, ..entries });
                left = left ^ squares;
            }
        }
    }
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<B: Kernel, L: Lanes<B>>(blank: L) -> L {
    let mut numbers = [B::NONE; MOST_LANES];
    for (lane, number) in (0..).zip(&mut numbers) {
        *number = B::narrow(lane);
    }
    blank.load(&numbers)
}
