//! The geometry of a board, flat or edgeless, as tables.

use std::sync::OnceLock;

use super::compass::Compass;
use super::square::{Direction, Directions, SIDE, Square, Squares};
use crate::octi::variant::{Game, Variant};

/// Every table gives [`Square::NOWHERE`], or nothing, past an edge.
#[derive(Debug)]
pub struct Grid {
    next: [[Square; 8]; Square::TABLE],
    /// The squares that each choice of the first four holes points at, then of the last four.
    fans: [[[Squares; 16]; 2]; Square::TABLE],
    /// For a square and one next to it: the square behind that, and the direction.
    beyond: [[(Square, Direction); Square::TABLE]; Square::TABLE],
    /// The directions that do not lead off the board.
    exits: [Directions; Square::TABLE],
    approaches: [[Compass; 2]; Square::TABLE],
    /// For each square, those within one step on a flat board, within two, and so on.
    within_steps: [[Squares; SIDE - 1]; Square::TABLE],
    /// For each direction, the squares from which a jump would leave the board.
    pub jumps_off_board: Compass,
}

impl Grid {
    pub fn of(variant: Variant) -> &'static Self {
        static GRIDS: [OnceLock<Box<Grid>>; 4] = [const { OnceLock::new() }; 4];
        let index =
            2 * usize::from(variant.game == Game::Kids) + usize::from(variant.is_edgeless());
        GRIDS[index].get_or_init(|| Self::new(variant))
    }

    /// The adjacent square.
    #[inline(always)]
    pub fn next(&self, square: Square, way: Direction) -> Square {
        self.next[square.index()][way.index()]
    }

    /// The adjacent squares in these directions.
    #[inline(always)]
    pub fn fan(&self, square: Square, ways: Directions) -> Squares {
        let [low, high] = &self.fans[square.index()];
        low[usize::from(ways.0 % 16)] | high[usize::from(ways.0 / 16)]
    }

    /// Where a jump from `square` over the adjacent `hurdle` lands.
    #[inline(always)]
    pub fn behind(&self, square: Square, hurdle: Square) -> Square {
        self.beyond[square.index()][hurdle.index()].0
    }

    /// The direction from `square` to the adjacent `neighbour`.
    #[inline(always)]
    pub fn way(&self, square: Square, neighbour: Square) -> Direction {
        self.beyond[square.index()][neighbour.index()].1
    }

    #[inline(always)]
    pub fn exits(&self, square: Square) -> Directions {
        self.exits[square.index()]
    }

    /// For each direction, the square from which a step ends on `square`; then the same for a jump.
    #[inline(always)]
    pub fn approaches(&self, square: Square) -> &[Compass; 2] {
        &self.approaches[square.index()]
    }

    /// The first of the `others` that are fewest steps from `square` on a flat board.
    #[inline(always)]
    pub fn nearest(&self, square: Square, others: Squares) -> Square {
        let mut rings = self.within_steps[square.index()].iter();
        rings.find_map(|&near| (near & others).first()).unwrap_or(Square::from_index(0))
    }

    #[expect(clippy::large_stack_arrays, reason = "136 KB, once, far from any deep recursion")]
    fn new(variant: Variant) -> Box<Self> {
        let mut grid = Box::new(Self {
            next: [[Square::NOWHERE; 8]; Square::TABLE],
            fans: [[[Squares::EMPTY; 16]; 2]; Square::TABLE],
            beyond: [[(Square::NOWHERE, Direction::North); Square::TABLE]; Square::TABLE],
            exits: [Directions::EMPTY; Square::TABLE],
            approaches: [[Compass::EMPTY; 2]; Square::TABLE],
            within_steps: [[Squares::EMPTY; SIDE - 1]; Square::TABLE],
            jumps_off_board: Compass::from_fn(|way| {
                variant.squares().filter(|&square| jump(variant, square, way).is_none()).collect()
            }),
        });
        for square in variant.squares() {
            for (steps, near) in (1..).zip(&mut grid.within_steps[square.index()]) {
                let is_near = |other: &Square| {
                    square.column().abs_diff(other.column()) <= steps
                        && square.row().abs_diff(other.row()) <= steps
                };
                *near = variant.squares().filter(is_near).collect();
            }
            for way in Direction::ALL {
                let Some(next) = step(variant, square, way) else { continue };
                grid.next[square.index()][way.index()] = next;
                grid.exits[square.index()] |= Directions::of(way);
                grid.approaches[next.index()][0].insert(square, Directions::of(way));
                let landing = jump(variant, square, way).unwrap_or(Square::NOWHERE);
                grid.approaches[landing.index()][1].insert(square, Directions::of(way));
                grid.beyond[square.index()][next.index()] = (landing, way);
                let fans = grid.fans[square.index()][way.index() / 4].iter_mut().enumerate();
                for (_, fan) in fans.filter(|(holes, _)| holes >> (way.index() % 4) & 1 != 0) {
                    *fan = fan.with(next);
                }
            }
        }
        grid
    }
}

fn jump(variant: Variant, square: Square, way: Direction) -> Option<Square> {
    step(variant, step(variant, square, way)?, way)
}

fn step(variant: Variant, square: Square, way: Direction) -> Option<Square> {
    let ((columns, rows), (east, north)) = (variant.size(), way.offset());
    let along = |place: usize, offset: isize, length: usize| {
        let moved = (place + length).wrapping_add_signed(offset);
        (variant.is_edgeless() || moved / length == 1).then_some(moved % length)
    };
    Some(Square::at(along(square.column(), east, columns)?, along(square.row(), north, rows)?))
}
