//! Fairy-Stockfish's names and notation.
//!
//! Its boards look like ours, but its ranks count from the bottom. Whoever moves first is White,
//! with the discs `P`. A move is a drop, `P@e3`, and a pass goes from a square to itself.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case, take_till};
use nom::character::complete::{char, one_of, space1};
use nom::combinator::{all_consuming, opt, rest, value, verify};
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::notation::{fen_row, size_of_rows, square};
use super::{BoardSize, Colour, Move, Opening, Position, PositionError, Setup, Square, Variant};
use crate::game::Team;

/// The values of `UCI_Variant`.
pub const VARIANTS: [(&str, Variant); 4] = [
    ("flipello", Variant { size: BoardSize::Eight, opening: Opening::Crossed }),
    ("flipello10", Variant { size: BoardSize::Ten, opening: Opening::Crossed }),
    ("flipello6", Variant { size: BoardSize::Six, opening: Opening::Crossed }),
    ("flipersi", Variant { size: BoardSize::Eight, opening: Opening::Flipersi }),
];

pub fn variant(name: &str) -> Option<Variant> {
    VARIANTS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
}

pub fn name(variant: Variant) -> Option<&'static str> {
    VARIANTS.into_iter().find(|it| it.1 == variant).map(|it| it.0)
}

/// The pocket and the counters are not needed.
pub fn read_fen(variant: Variant, text: &str) -> Result<Position, PositionError> {
    let pocket = opt(delimited(char('['), take_till(|c| c == ']'), char(']')));
    let fields = (is_not("[ \t"), pocket, space1, one_of("wb"), opt((space1, rest)));
    let parsed: IResult<_, _> = all_consuming(fields).parse(text);
    let (_, (board, _, _, mover, _)) = parsed.map_err(|_| PositionError::MalformedFairyFen)?;
    if let Some(letter) = board.chars().find(|it| !matches!(it, 'P' | 'p' | '/' | '0'..='9')) {
        return Err(PositionError::BadFairyDisc(letter));
    }
    let (_, rows) = all_consuming(separated_list1(char('/'), fen_row))
        .parse(board)
        .map_err(|_| PositionError::MalformedFairyFen)?;
    let ours = |is_white| variant.colour(if is_white { Team::First } else { Team::Second });
    let setup = Setup::new(size_of_rows(&rows)?, ours(mover == 'w'), |at| {
        rows[usize::from(at.row())][usize::from(at.column())].map(|it| ours(it == Colour::White))
    });
    Position::new(variant, &setup)
}

/// `ply` is the number of moves played, for the move counter.
pub fn fen(position: &Position, ply: usize) -> String {
    let variant = position.variant();
    let side = |colour| variant.team(colour).index();
    let run = |run: &[Option<Colour>]| {
        run[0].map_or(run.len().to_string(), |colour| ["P", "p"][side(colour)].repeat(run.len()))
    };
    let discs: Vec<_> = variant.size.squares().map(|it| position.disc(it)).collect();
    let ranks = discs.chunks(variant.size.width().into());
    let ranks: Vec<String> =
        ranks.map(|it| it.chunk_by(PartialEq::eq).map(run).collect()).collect();
    // Enough discs for either side to fill the board.
    let pocket = ["P", "p"].map(|disc| disc.repeat(position.empties() as usize)).concat();
    let mover = ['w', 'b'][side(position.mover())];
    format!("{}[{pocket}] {mover} - - 0 {}", ranks.join("/"), ply / 2 + 1)
}

pub fn read_move(size: BoardSize, text: &str) -> Option<Move> {
    let square = || square.map_opt(|it| upside_down(it, size));
    let turn = alt((
        preceded(tag_no_case("P@"), square()).map(Move::Place),
        value(Move::Pass, verify((square(), square()), |(from, to)| from == to)),
        value(Move::Pass, tag_no_case("0000")),
    ));
    all_consuming(turn).parse(text).ok().map(|(_, turn)| turn)
}

/// Clients take only one spelling of a pass: that of the mover's first disc, counting from their
/// `a1`. So a mover with no disc has none.
pub fn move_text(position: &Position, turn: Move) -> Option<String> {
    let size = position.variant().size;
    match turn {
        Move::Place(square) => Some(format!("P@{}", upside_down(square, size)?)),
        Move::Pass => {
            let disc = |square| position.disc(upside_down(square, size)?);
            let square = size.squares().find(|&it| disc(it) == Some(position.mover()))?;
            Some(format!("{square}{square}"))
        }
    }
}

/// Turns their square into ours, or ours into theirs.
pub fn upside_down(square: Square, size: BoardSize) -> Option<Square> {
    Square::new(square.column(), (size.width() - 1).checked_sub(square.row())?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn a_drop_gives_the_board_that_fairy_stockfish_shows() {
        let drop = read_move(BoardSize::Eight, "P@e3").unwrap();
        let position = Variant::default().start().play(drop).unwrap();
        let pocket = "P".repeat(59) + &"p".repeat(59);
        assert_eq!(fen(&position, 1), format!("8/8/8/3pP3/3PP3/4P3/8/8[{pocket}] b - - 0 1"));
        assert_eq!(read_move(BoardSize::Ten, "P@j10").unwrap().to_string(), "j1");
        for text in ["e3", "e3e4", "P@e9", "P@"] {
            assert_eq!(read_move(BoardSize::Eight, text), None, "{text}");
        }
    }

    #[test]
    fn what_is_written_reads_back() {
        for (text, rules) in VARIANTS {
            assert_eq!((variant(text), name(rules)), (Some(rules), Some(text)));
            let mut position = rules.start();
            while let Some(turn) = rules.any_turn(&position) {
                assert_eq!(read_fen(rules, &fen(&position, 0)), Ok(position));
                assert_eq!(read_move(rules.size, &move_text(&position, turn).unwrap()), Some(turn));
                position = position.play(turn).unwrap();
            }
        }
    }
}
