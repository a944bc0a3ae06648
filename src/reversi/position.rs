//! A position of any size, as users see it.

use std::fmt::{self, Write};

use super::bits::Bits;
use super::board::Board;
use super::size::{Size, with_size};
use super::{
    BoardSize, Colour, Move, MoveError, Opening, PositionError, Setup, Square, Symmetry, Variant,
};
use crate::isa::Portable;

/// A position that its variant allows. It displays as a board string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    own: u128,
    enemy: u128,
    mover: Colour,
    variant: Variant,
}

impl Position {
    /// Checks a setup against a variant.
    ///
    /// # Errors
    /// If the size is wrong, or the discs cannot stand so in this variant.
    pub fn new(variant: Variant, setup: &Setup) -> Result<Self, PositionError> {
        check_size(setup.size(), variant)?;
        let mut position = Self { own: 0, enemy: 0, mover: setup.mover(), variant };
        for square in variant.size.squares() {
            match setup.disc(square) {
                Some(colour) if colour == setup.mover() => position.own |= position.bit(square),
                Some(_) => position.enemy |= position.bit(square),
                None => {}
            }
        }
        position.in_variant(variant)
    }

    /// The same discs as a position of `variant`, if they can stand so there.
    pub(super) fn in_variant(self, variant: Variant) -> Result<Self, PositionError> {
        check_size(self.variant.size, variant)?;
        let discs = self.own | self.enemy;
        let centre = with_size!(variant.size, |S| Into::<u128>::into(S::centre()));
        match variant.opening {
            Opening::Crossed if discs == 0 => Err(PositionError::NoDiscs),
            Opening::EmptyCentre | Opening::Flipersi
                if discs & centre != centre && discs & !centre != 0 =>
            {
                Err(PositionError::CentreUnfilled)
            }
            _ => Ok(Self { variant, ..self }),
        }
    }

    pub(super) fn start(variant: Variant) -> Self {
        let (own, enemy, mover) = match variant.opening {
            Opening::EmptyCentre | Opening::Flipersi => (0, 0, Colour::White),
            Opening::Crossed => with_size!(variant.size, |S| {
                let first = (S::WIDTH / 2 - 1) * (S::STRIDE + 1);
                ((2 | 1 << S::STRIDE) << first, (1 | 2 << S::STRIDE) << first, Colour::Black)
            }),
        };
        Self { own, enemy, mover, variant }
    }

    /// The variant that this is a position of.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side to move.
    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// The disc on a square, if there is one.
    pub fn disc(&self, square: Square) -> Option<Colour> {
        let bit = self.bit(square);
        if self.own & bit != 0 {
            Some(self.mover)
        } else {
            (self.enemy & bit != 0).then_some(!self.mover)
        }
    }

    /// How many discs a colour has.
    pub fn discs(&self, colour: Colour) -> u32 {
        if colour == self.mover { self.own.count() } else { self.enemy.count() }
    }

    /// How many squares are empty.
    pub fn empties(&self) -> u32 {
        u32::from(self.variant.size.width()).pow(2) - (self.own | self.enemy).count()
    }

    /// Black's lead in discs if the game ends here. Empty squares go to the winner, except in
    /// `flipersi`.
    pub fn black_margin(&self) -> i32 {
        let score = with_size!(self.variant.size, |S| {
            let board = self.board::<S>();
            if self.variant.allows_passes() { board.final_score() } else { board.lead() }
        });
        if self.mover == Colour::Black { score } else { -score }
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.placements() == 0 && !self.must_pass()
    }

    /// Whether the mover has no move although the game goes on.
    pub fn must_pass(&self) -> bool {
        self.placements() == 0 && self.variant.allows_passes() && self.passed().placements() != 0
    }

    /// The legal moves: just the pass when that is forced, and none in a finished game.
    pub fn legal_moves(&self) -> Vec<Move> {
        if self.must_pass() {
            return vec![Move::Pass];
        }
        let place = |index| Move::Place(Square::from_index(index, self.stride()));
        self.placements().squares().map(place).collect()
    }

    /// The position after a move.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn play(&self, turn: Move) -> Result<Self, MoveError> {
        let Move::Place(square) = turn else {
            return match (self.must_pass(), self.is_over()) {
                (true, _) => Ok(self.passed()),
                (_, true) => Err(MoveError::GameOver),
                _ => Err(MoveError::NeedlessPass(self.mover)),
            };
        };
        if !self.variant.size.contains(square) {
            return Err(MoveError::OffBoard(square, self.variant.size.width()));
        }
        if self.disc(square).is_some() {
            return Err(MoveError::Occupied(square));
        }
        with_size!(self.variant.size, |S| self.place::<S>(square))
    }

    /// The discs that a move flips, row by row.
    ///
    /// ```
    /// use octello::game::Rules;
    /// use octello::reversi::{Square, Variant};
    ///
    /// let start = "othello".parse::<Variant>()?.start();
    /// assert_eq!(start.flips("f5".parse()?)?, ["e5".parse::<Square>()?]);
    /// assert!(start.flips("a1".parse()?).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn flips(&self, turn: Move) -> Result<Vec<Square>, MoveError> {
        let flipped = self.enemy & self.play(turn)?.enemy;
        Ok(flipped.squares().map(|index| Square::from_index(index, self.stride())).collect())
    }

    /// The position rotated or reflected.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        with_size!(self.variant.size, |S| self
            .with_board(self.board::<S>().image(symmetry.0.into())))
    }

    /// One image that is the same for all eight images of a position, and a symmetry that leads
    /// from this position to it.
    pub fn canonical(&self) -> (Self, Symmetry) {
        let images = Symmetry::all().map(|symmetry| (self.transformed(symmetry), symmetry));
        images.min_by_key(|(it, _)| (it.own, it.enemy)).unwrap_or((*self, Symmetry::IDENTITY))
    }

    /// The squares row by row and then the mover, as GGF and `NBoard` write them: Black is `*`.
    pub(crate) fn ggf_board(&self) -> String {
        let symbol = |disc| if disc == Some(Colour::Black) { '*' } else { symbol(disc) };
        let squares = self.variant.size.squares().map(|square| symbol(self.disc(square)));
        squares.chain([' ', symbol(Some(self.mover))]).collect()
    }

    fn with_board<S: Size>(&self, board: Board<S>) -> Self {
        Self { own: board.own.into(), enemy: board.enemy.into(), ..*self }
    }

    fn place<S: Size>(&self, square: Square) -> Result<Self, MoveError> {
        let (board, index) = (self.board::<S>(), square.index(S::STRIDE));
        let flips = board.flips(Portable, index);
        let unfilled = fill_first::<S>(self.variant) & board.empties();
        if unfilled.any() && !unfilled.has(index) {
            return Err(MoveError::OutsideCentre(square));
        }
        if !unfilled.any() && !flips.any() {
            return Err(MoveError::FlipsNothing(square, self.mover));
        }
        Ok(self.passed().with_board(board.after(index, flips)))
    }

    /// A board with Black to move.
    #[cfg(feature = "train")]
    pub(crate) fn from_board<S: Size>(variant: Variant, board: Board<S>) -> Self {
        Self { own: board.own.into(), enemy: board.enemy.into(), mover: Colour::Black, variant }
    }

    pub(crate) fn board<S: Size>(&self) -> Board<S> {
        Board { own: Bits::narrow(self.own), enemy: Bits::narrow(self.enemy) }
    }

    fn placements(&self) -> u128 {
        fn on<S: Size>(position: &Position) -> u128 {
            position.board::<S>().moves_filling(Portable, fill_first::<S>(position.variant)).into()
        }
        with_size!(self.variant.size, |S| on::<S>(self))
    }

    /// The same discs with the other side to move, whether or not the mover may pass.
    pub(crate) fn passed(&self) -> Self {
        Self { own: self.enemy, enemy: self.own, mover: !self.mover, ..*self }
    }

    fn stride(&self) -> u32 {
        with_size!(self.variant.size, |S| S::STRIDE)
    }

    fn bit(&self, square: Square) -> u128 {
        u128::from(self.variant.size.contains(square)) << square.index(self.stride())
    }
}

fn check_size(size: BoardSize, variant: Variant) -> Result<(), PositionError> {
    let error = PositionError::WrongSize { found: size.width(), variant };
    if size == variant.size { Ok(()) } else { Err(error) }
}

/// The squares that a variant has the players fill before any others.
pub(super) fn fill_first<S: Size>(variant: Variant) -> S::Bits {
    match variant.opening {
        Opening::Crossed => Bits::NONE,
        Opening::EmptyCentre | Opening::Flipersi => S::centre(),
    }
}

pub(super) fn symbol(disc: Option<Colour>) -> char {
    match disc {
        Some(Colour::Black) => 'X',
        Some(Colour::White) => 'O',
        None => '-',
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.variant.size.squares() {
            f.write_char(symbol(self.disc(square)))?;
        }
        write!(f, " {}", symbol(Some(self.mover)))
    }
}
