//! Lists of positions, laid out so that four can be read or written at once.

use std::iter::StepBy;
use std::ops::Range;

use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::kernel::Kernel;
use crate::reversi::kernel::quad::{LANES, Quad};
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
        T: Quad<S::Bits>,
    {
        self.favourite.with(S::all()).without(self.favourite | self.underdog)
    }
}

/// A column for each field of [`Entry`]. Each runs a quad past the end, where it may hold anything.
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
        if self.columns[0].len() < self.length + more + LANES {
            self.grow(2 * (self.length + more + LANES));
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

    /// The index at which each quad starts.
    #[inline(always)]
    pub fn quads(&self) -> StepBy<Range<usize>> {
        (0..self.length).step_by(LANES)
    }

    /// The four entries from `start`. Those past the end have no squares, and are not in the mask.
    #[inline(always)]
    pub fn load<Q: Quad<B>>(&self, blank: Q, start: usize) -> (Entry<Q>, Q) {
        let ([a, b, c, d], left) = (&self.columns, blank.number(self.length - start));
        let live = left.exceeds(lane_numbers(blank));
        let (favourite, underdog) = (blank.load(quad(a, start)), blank.load(quad(b, start)));
        let (squares, parent) = (blank.load(quad(c, start)) & live, blank.load(quad(d, start)));
        (Entry { favourite, underdog, squares, parent }, live)
    }

    #[inline(always)]
    pub fn store_discs<Q: Quad<B>>(&mut self, start: usize, entries: Entry<Q>) {
        entries.favourite.store(quad_mut(&mut self.columns[0], start));
        entries.underdog.store(quad_mut(&mut self.columns[1], start));
    }

    #[inline(always)]
    pub fn store_squares(&mut self, start: usize, squares: impl Quad<B>) {
        squares.store(quad_mut(&mut self.columns[2], start));
    }

    /// Adds the lanes that `mask` chooses. There must be room for them.
    #[inline(always)]
    pub fn push<Q: Quad<B>>(&mut self, mask: Q, entries: Entry<Q>) {
        let (chosen, [a, b, c, d], end) = (mask.chosen(), &mut self.columns, self.length);
        entries.favourite.compress(chosen, quad_mut(a, end));
        entries.underdog.compress(chosen, quad_mut(b, end));
        entries.squares.compress(chosen, quad_mut(c, end));
        entries.parent.compress(chosen, quad_mut(d, end));
        self.length += chosen.count_ones() as usize;
    }

    /// Adds an entry for each of each lane's squares, of which there are at most `most`.
    #[inline(always)]
    pub fn push_each<Q: Quad<B>>(&mut self, entries: Entry<Q>, most: u32) {
        self.reserve(LANES * most as usize);
        let mut left = entries.squares;
        while left.any() {
            let squares = left.lowest();
            self.push(left.is_none().is_none(), Entry { squares, ..entries });
            left = left ^ squares;
        }
    }
}

/// 0, 1, 2 and 3.
#[inline(always)]
pub fn lane_numbers<B: Kernel, Q: Quad<B>>(blank: Q) -> Q {
    blank.load(&[Bits::NONE, B::ONE, B::narrow(2), B::narrow(3)])
}

#[inline(always)]
fn quad<B>(column: &[B], start: usize) -> &[B; LANES] {
    &column[start..start + LANES].as_chunks().0[0]
}

#[inline(always)]
fn quad_mut<B>(column: &mut [B], start: usize) -> &mut [B; LANES] {
    &mut column[start..start + LANES].as_chunks_mut().0[0]
}
