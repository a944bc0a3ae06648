//! Reversi as a book sees it.
//!
//! A book belongs to a size of board, not to a variant: once the centre is full, `othello` and
//! `reversi` are one game. Colours do not matter either, only whose discs are the mover's.

use std::cmp::Reverse;

use super::{Basis, Effort, Graph, Node, Symmetric};
use crate::game::Value;
use crate::isa::Portable;
use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::{Size, with_size};
use crate::reversi::{BoardSize, Colour, Move, Opening, Position, Setup, Square, Variant};

pub type Book = Graph<BoardSize>;

/// The least of a board's eight images. It is packed since books hold millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(2))]
pub struct Class {
    pub own: u128,
    pub enemy: u128,
}

impl Class {
    /// The class of the mover's and the opponent's discs, if a game can have them. Bit 0 is a1.
    pub fn new(size: BoardSize, own: u128, enemy: u128) -> Option<Self> {
        with_size!(size, |S| {
            let [all, centre] = [S::all(), S::centre()].map(Into::<u128>::into);
            let discs = own | enemy;
            let allowed = if discs & centre == centre { all } else { centre };
            (own & enemy == 0 && discs & !allowed == 0)
                .then(|| Self::from(Self { own, enemy }.board::<S>()))
        })
    }

    /// The class of a position, unless it is `othello` with a hole in the centre.
    pub fn of(position: &Position) -> Option<Self> {
        let Variant { size, opening } = position.variant();
        with_size!(size, |S| {
            let board = position.board::<S>();
            (opening == Opening::EmptyCentre || is_centre_full(board)).then(|| board.into())
        })
    }

    /// The image that move indices refer to, with the usual side to move.
    pub fn position(self, size: BoardSize) -> Position {
        let mover = if self.discs().is_multiple_of(2) { Colour::Black } else { Colour::White };
        let setup = Setup::new(size, mover, |square| {
            let bit = bit(size, square);
            (self.own & bit != 0).then_some(mover).or((self.enemy & bit != 0).then_some(!mover))
        });
        let opening = if self.discs() < 4 { Opening::EmptyCentre } else { Opening::Crossed };
        Position::new(Variant { size, opening }, &setup).expect("a class is a possible position")
    }

    /// The position in which the opponent had to pass to get here, if that could have happened.
    pub fn before_pass(self, size: BoardSize) -> Option<Self> {
        with_size!(size, |S| {
            let before = self.board::<S>().pass();
            must_pass(before).then(|| before.into())
        })
    }

    /// The squares that the mover can play on, whose order gives the moves' indices.
    pub fn placements(self, size: BoardSize) -> u128 {
        with_size!(size, |S| Into::<u128>::into(placements(self.board::<S>())))
    }

    /// The index of the move to the square with this bit, or for `None` of the pass, if that is
    /// legal. `self` may be any image, while the index is for the least.
    pub fn index_of(self, size: BoardSize, square: Option<u32>) -> Option<u8> {
        let placements = self.placements(size);
        let index = match square {
            Some(square) if placements.has(square) => (placements & ((1 << square) - 1)).count(),
            None if placements == 0 && size.move_count(self) == 1 => 0,
            _ => return None,
        };
        let least = Self::new(size, self.own, self.enemy)?;
        if least == self {
            return Some(index as u8);
        }
        let child = size.child(self, index as u8)?;
        size.children(least).iter().position(|&other| other == child).map(|index| index as u8)
    }

    fn discs(self) -> u32 {
        (self.own | self.enemy).count()
    }

    fn board<S: Size>(self) -> Board<S> {
        Board { own: Bits::narrow(self.own), enemy: Bits::narrow(self.enemy) }
    }
}

impl<S: Size> From<Board<S>> for Class {
    fn from(board: Board<S>) -> Self {
        let Board { own, enemy } = board.canonical();
        Self { own: own.into(), enemy: enemy.into() }
    }
}

impl Symmetric for BoardSize {
    type Class = Class;

    fn key(self, class: Class) -> u64 {
        with_size!(self, |S| class.board::<S>().key())
    }

    fn move_count(self, class: Class) -> usize {
        with_size!(self, |S| match placements(class.board::<S>()).count() {
            0 => must_pass(class.board::<S>()).into(),
            count => count as usize,
        })
    }

    fn child(self, class: Class, index: u8) -> Option<Class> {
        with_size!(self, |S| {
            let board = class.board::<S>();
            moves(board).nth(index.into()).map(|square| after(board, square))
        })
    }

    fn children(self, class: Class) -> Vec<Class> {
        with_size!(self, |S| {
            let board = class.board::<S>();
            moves(board).map(|square| after(board, square)).collect()
        })
    }

    fn ply(self, class: Class) -> u32 {
        class.discs().saturating_sub(4)
    }

    fn moves_left(self, class: Class) -> u32 {
        u32::from(self.width()).pow(2) - class.discs()
    }

    fn age(self, class: Class) -> u32 {
        2 * class.discs() + u32::from(class.placements(self) != 0)
    }
}

/// A move that the book has a value for, on the board as the user has it.
#[derive(Clone, Copy)]
pub struct Choice {
    pub turn: Move,
    /// The position that it leads to.
    pub position: Position,
    pub value: Value,
    pub effort: Effort,
    pub basis: Basis,
}

/// The book's moves in a position on its size of board, best first.
pub fn choices(book: &Book, position: &Position) -> Vec<Choice> {
    let Some(place) = place(book, position) else { return Vec::new() };
    let known = book.moves(place).known;
    let choice = |turn| {
        let position = position.play(turn).ok()?;
        let child = Class::of(&position)?;
        let known = known.iter().find(|choice| choice.child == child)?;
        Some(Choice {
            turn,
            position,
            value: known.value,
            effort: known.effort,
            basis: known.basis,
        })
    };
    let mut choices: Vec<_> = position.legal_moves().into_iter().filter_map(choice).collect();
    choices.sort_by_key(|choice| Reverse((choice.value, choice.effort)));
    choices
}

pub fn node(book: &Book, position: &Position) -> Option<Node> {
    place(book, position).map(|place| book.entries()[place].1)
}

fn place(book: &Book, position: &Position) -> Option<usize> {
    book.find(Class::of(position)?)
}

/// The bit of a square in a [`Class`].
pub fn bit(size: BoardSize, square: Square) -> u128 {
    let stride = with_size!(size, |S| S::STRIDE);
    1 << (u32::from(square.row()) * stride + u32::from(square.column()))
}

/// The greatest value that a position can have.
pub fn most(size: BoardSize) -> Value {
    100 * Value::from(size.width()).pow(2)
}

fn is_centre_full<S: Size>(board: Board<S>) -> bool {
    !(board.empties() & S::centre()).any()
}

fn placements<S: Size>(board: Board<S>) -> S::Bits {
    board.moves_filling(Portable, S::centre())
}

fn must_pass<S: Size>(board: Board<S>) -> bool {
    !placements(board).any() && placements(board.pass()).any()
}

/// The squares to play on, row by row, or `None` for a forced pass.
fn moves<S: Size>(board: Board<S>) -> impl Iterator<Item = Option<u32>> {
    let squares = placements(board);
    squares.squares().map(Some).chain((!squares.any() && must_pass(board)).then_some(None))
}

fn after<S: Size>(board: Board<S>, square: Option<u32>) -> Class {
    square.map_or(board.pass(), |square| board.play(Portable, square)).into()
}
