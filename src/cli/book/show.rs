//! `octello book show`: the book's moves in a position, and the name of its opening.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::cli::common::board;
use crate::cli::common::book::{Choice, MoveJson, Names};
use crate::cli::common::positions::Positions;
use crate::cli::common::show::{self, FAINT, STRONG};
use crate::engine::{Game, Line};
use crate::text::printable;

/// Show the book's moves in a position, and the name of the opening
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    book: Choice,
    #[command(flatten)]
    names: Names,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    position: String,
    opening: Option<&'a str>,
    moves: Vec<MoveJson>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let problems = args.positions.open()?;
    let faults = problems.faults();
    let (book, names) = (args.book.open()?, args.names.open()?);
    let (mut out, mut gap) = (anstream::stdout(), "");
    for problem in problems {
        let game = &problem.game;
        let (opening, lines) = (game.opening(&names), book.lines(game));
        if args.json {
            let moves = lines.iter().map(MoveJson::new).collect();
            show::write_json(&mut out, &Json { position: game.position(), opening, moves })?;
        } else {
            write!(out, "{}", std::mem::replace(&mut gap, "\n"))?;
            write_position(&mut out, game, opening, &lines)?;
        }
    }
    Ok(faults.status())
}

fn write_position(
    out: &mut impl Write,
    game: &Game,
    opening: Option<&str>,
    lines: &[Line],
) -> io::Result<()> {
    board::write(out, game, lines)?;
    if let Some(name) = opening {
        writeln!(out, "Opening: {STRONG}{}{STRONG:#}", printable(name))?;
    }
    if lines.is_empty() {
        return writeln!(out, "The book has no move here.");
    }
    writeln!(out, "\n{FAINT}   score  line{FAINT:#}")?;
    for line in lines {
        writeln!(out, "{:>8}  {}", show::score(line), show::moves(&line.moves))?;
    }
    Ok(())
}
