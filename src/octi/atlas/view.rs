//! The board turned so that the seat to move sits where the first seat does.

use std::array;
use std::sync::OnceLock;

use crate::octi::board::square::{Direction, Directions, Square};
use crate::octi::variant::{Game, Variant};

/// Where one seat sees each square and each hole.
#[derive(Debug)]
pub struct View {
    squares: [u8; Square::TABLE],
    /// The column and row of each of `squares`.
    points: [[i8; 2]; Square::TABLE],
    ways: [u8; 8],
    prongs: [u8; 256],
}

impl View {
    pub const OFFSETS: usize = 81;

    /// The views of a game's seats. With two seats, the last two are their mirror images.
    pub fn all(variant: Variant) -> &'static [Self; 4] {
        static VIEWS: [OnceLock<[View; 4]>; 4] = [const { OnceLock::new() }; 4];
        VIEWS[variant.game as usize].get_or_init(|| array::from_fn(|seat| Self::new(variant, seat)))
    }

    #[inline(always)]
    pub fn square(&self, square: Square) -> usize {
        self.squares[square.index()].into()
    }

    #[inline(always)]
    pub fn row(&self, square: Square) -> usize {
        self.points[square.index()][1] as usize
    }

    /// Where `to` lies from `from`, as one of [`Self::OFFSETS`]. Far squares count as nearer.
    #[inline(always)]
    pub fn offset(&self, from: Square, to: Square) -> usize {
        let (from, to) = (self.points[from.index()], self.points[to.index()]);
        let along = |axis: usize| ((to[axis] - from[axis]).clamp(-4, 4) + 4) as usize;
        9 * along(1) + along(0)
    }

    #[inline(always)]
    pub fn way(&self, way: Direction) -> usize {
        self.ways[way.index()].into()
    }

    #[inline(always)]
    pub fn prongs(&self, prongs: Directions) -> usize {
        self.prongs[usize::from(prongs.0)].into()
    }

    fn new(variant: Variant, seat: usize) -> Self {
        // A mirror would reverse the order of play of four seats, so their board is rotated.
        let turn = |(east, north): (isize, isize)| match variant.game {
            Game::Four => [(east, north), (north, -east), (-east, -north), (-north, east)][seat],
            _ => [(east, north), (east, -north), (-east, north), (-east, -north)][seat],
        };
        let (width, height) = (variant.size().0 as isize - 1, variant.size().1 as isize - 1);
        let mut squares = [0; Square::TABLE];
        for square in variant.squares() {
            // In half squares from the centre.
            let (east, north) =
                turn((2 * square.column() as isize - width, 2 * square.row() as isize - height));
            let (column, row) = (east.midpoint(width), north.midpoint(height));
            squares[square.index()] = Square::at(column as usize, row as usize).byte();
        }
        let ways = Direction::ALL.map(|way| {
            Direction::ALL.iter().take_while(|seen| seen.offset() != turn(way.offset())).count()
                as u8
        });
        let prongs =
            array::from_fn(|set| Directions(set as u8).map(|way| 1 << ways[way.index()]).sum());
        let points = squares.map(|index| Square::from_index(index.into()));
        let points = points.map(|square| [square.column() as i8, square.row() as i8]);
        Self { squares, points, ways, prongs }
    }
}
