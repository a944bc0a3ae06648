//! Fairy-Stockfish's names and notation for Reversi.
//!
//! Its boards look like ours, but its ranks count from the bottom. Whoever moves first is White,
//! with the discs `P`. A move is a drop, `P@e3`, and a pass goes from a square to itself.

use anyhow::{Context, Result, anyhow, bail, ensure};
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag_no_case, take_till};
use nom::character::complete::{char, one_of, space1};
use nom::combinator::{all_consuming, map_opt, opt, rest, value, verify};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::engine::{self, Game};
use crate::game::{History, Team};
use crate::reversi::{BoardSize, Colour, Move, Opening, Position, Setup, Square, Variant};

pub const VARIANTS: [(&str, BoardSize, Opening); 4] = [
    ("flipello", BoardSize::Eight, Opening::Crossed),
    ("flipello10", BoardSize::Ten, Opening::Crossed),
    ("flipello6", BoardSize::Six, Opening::Crossed),
    ("flipersi", BoardSize::Eight, Opening::EmptyCentre),
];

#[derive(Clone, Copy)]
pub struct Fairy {
    pub variant: Variant,
    /// Where neither side can move but squares are empty, its game goes on for two passes.
    pub closing_passes: u8,
}

impl Fairy {
    pub fn named(name: &str) -> Option<Self> {
        let (_, size, opening) = VARIANTS.into_iter().find(|it| it.0.eq_ignore_ascii_case(name))?;
        Some(Self { variant: Variant { size, opening }, closing_passes: 0 })
    }

    /// In `flipersi` the game ends when the mover has no move.
    pub fn allows_passes(self) -> bool {
        self.variant.opening == Opening::Crossed
    }

    /// The pocket and the counters are not needed.
    pub fn read_position(self, text: &str) -> Result<Game> {
        let pocket = opt(delimited(char('['), take_till(|c| c == ']'), char(']')));
        let fields = (is_not("[ \t"), pocket, space1, one_of("wb"), opt((space1, rest)));
        let parsed: IResult<_, _> = all_consuming(fields).parse(text);
        let (_, (board, _, _, mover, _)) =
            parsed.map_err(|_| anyhow!("expected a board, a pocket in brackets, and w or b"))?;
        let symbol = |team| if self.variant.colour(team) == Colour::Black { 'x' } else { 'o' };
        let translate = |letter| match letter {
            'P' => Ok(symbol(Team::First)),
            'p' => Ok(symbol(Team::Second)),
            '0'..='9' | '/' => Ok(letter),
            _ => bail!("{letter:?} is not a disc: use P for White and p for Black"),
        };
        let board: String = board.chars().map(translate).collect::<Result<_>>()?;
        ensure!(board.contains('/'), "expected ranks with / between them");
        let mover = symbol(if mover == 'w' { Team::First } else { Team::Second });
        let setup: Setup = format!("{board} {mover}").parse()?;
        Ok(Game::Reversi(History::new(self.variant, Position::new(self.variant, &setup)?)))
    }

    pub fn position(self, game: &Game) -> String {
        let Game::Reversi(history) = game else { return game.position() };
        let (position, width) = (history.position(), self.variant.size.width());
        let symbol = |colour| if self.variant.team(colour) == Team::First { "P" } else { "p" };
        let discs: Vec<_> = self.variant.size.squares().map(|it| position.disc(it)).collect();
        let rank = |discs: &[Option<Colour>]| -> String {
            let run = |run: &[Option<Colour>]| {
                run[0].map_or(run.len().to_string(), |colour| symbol(colour).repeat(run.len()))
            };
            discs.chunk_by(PartialEq::eq).map(run).collect()
        };
        let ranks: Vec<_> = discs.chunks(width.into()).map(rank).collect();
        // Enough discs for either side to fill the board.
        let pocket = ["P", "p"].map(|disc| disc.repeat(position.empties() as usize)).concat();
        let mover = if self.variant.team(self.mover(position)) == Team::First { 'w' } else { 'b' };
        format!("{}[{pocket}] {mover} - - 0 {}", ranks.join("/"), game.ply() / 2 + 1)
    }

    pub fn play(&mut self, game: &mut Game, text: &str) -> Result<()> {
        let square = |text| self.square(text);
        let (_, turn) = all_consuming(alt((
            preceded(tag_no_case("P@"), square).map(Move::Place),
            value(Move::Pass, verify((square, square), |(from, to)| from == to)),
            value(Move::Pass, tag_no_case("0000")),
        )))
        .parse(text)
        .ok()
        .context("write a drop such as P@e3, or a pass such as a1a1")?;
        if turn == Move::Pass && self.closing_pass(game).is_some() {
            self.closing_passes += 1;
            return Ok(());
        }
        ensure!(self.allows_passes() || game.forced_pass().is_none(), "the game is over");
        // The rules would name the square and the colour in our notation.
        game.play(&turn.into()).map_err(|_| anyhow!("it is not legal here"))
    }

    /// A line ends early at a pass that the variant does not allow.
    pub fn line(self, game: &Game, moves: &[engine::Move]) -> Vec<String> {
        let Game::Reversi(history) = game else { return Vec::new() };
        let mut position = *history.position();
        let write = |turn: &engine::Move| {
            let turn = Move::try_from(turn.clone()).ok()?;
            let text = match turn {
                Move::Place(square) => format!("P@{}", self.upside_down(square)?),
                Move::Pass => self.pass(&position)?,
            };
            position = position.play(turn).ok()?;
            Some(text)
        };
        moves.iter().map_while(write).collect()
    }

    /// The pass that the client still expects in a game that we count as over.
    pub fn closing_pass(self, game: &Game) -> Option<String> {
        let Game::Reversi(history) = game else { return None };
        let position = history.position();
        let goes_on = position.is_over() && position.empties() > 0 && self.closing_passes < 2;
        self.pass(position).filter(|_| goes_on)
    }

    /// Clients take only one spelling: that of the mover's first disc, counting from their `a1`.
    fn pass(self, position: &Position) -> Option<String> {
        let holds_own = |&it: &Square| {
            self.upside_down(it).and_then(|it| position.disc(it)) == Some(self.mover(position))
        };
        let square = self.variant.size.squares().find(holds_own)?;
        self.allows_passes().then(|| format!("{square}{square}"))
    }

    fn mover(self, position: &Position) -> Colour {
        if self.closing_passes == 1 { !position.mover() } else { position.mover() }
    }

    fn square(self, text: &str) -> IResult<&str, Square> {
        map_opt(Move::parser, |turn| match turn {
            Move::Place(square) => self.upside_down(square),
            Move::Pass => None,
        })
        .parse(text)
    }

    /// Turns their square into ours, or ours into theirs.
    fn upside_down(self, square: Square) -> Option<Square> {
        Square::new(square.column(), (self.variant.size.width() - 1).checked_sub(square.row())?)
    }
}
