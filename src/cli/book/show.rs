//! `octello book show`: the book's moves in a position, and the name of its opening.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use serde::Serialize;

use crate::cli::common::board;
use crate::cli::common::book::{Choice, MoveJson, Names};
use crate::cli::common::positions::Positions;
use crate::cli::common::show::{self, FAINT, STRONG};
use crate::engine::book::BookChoice;
use crate::engine::{Certainty, Game, Position};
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
    position: Position,
    opening: Option<&'a str>,
    moves: Vec<ChoiceJson>,
}

#[derive(Serialize)]
struct ChoiceJson {
    #[serde(flatten)]
    line: MoveJson,
    at_most: bool,
    nodes: Option<u64>,
    depth: u32,
}

impl ChoiceJson {
    fn new(choice: &BookChoice) -> Self {
        let (line, at_most) = (MoveJson::new(&choice.line), choice.is_capped);
        let nodes = choice.source.and_then(|(_, search)| search.nodes());
        Self { line, at_most, nodes, depth: choice.line.depth }
    }
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let problems = args.positions.open()?;
    let faults = problems.faults();
    let (book, names) = (args.book.open()?, args.names.open()?);
    let (mut out, mut gap) = (anstream::stdout(), "");
    for problem in problems {
        let game = &problem.game;
        let (opening, choices) = (game.opening(&names), book.choices(game));
        if args.json {
            let moves = choices.iter().map(ChoiceJson::new).collect();
            show::write_json(&mut out, &Json { position: game.position(), opening, moves })?;
        } else {
            write!(out, "{}", std::mem::replace(&mut gap, "\n"))?;
            write_position(&mut out, game, opening, &choices)?;
        }
    }
    Ok(faults.status())
}

fn write_position(
    out: &mut impl Write,
    game: &Game,
    opening: Option<&str>,
    choices: &[BookChoice],
) -> io::Result<()> {
    let lines: Vec<_> = choices.iter().map(|choice| choice.line.clone()).collect();
    board::write(out, game, &lines)?;
    if let Some(name) = opening {
        writeln!(out, "Opening: {STRONG}{}{STRONG:#}", printable(name))?;
    }
    if lines.is_empty() {
        return writeln!(out, "The book has no move here.");
    }
    let grounds: Vec<_> = choices.iter().map(grounds).collect();
    let width = grounds.iter().map(String::len).fold("rests on".len(), usize::max);
    writeln!(out, "\n{FAINT}   score  {:width$}  line{FAINT:#}", "rests on")?;
    for (BookChoice { line, is_capped, .. }, grounds) in choices.iter().zip(grounds) {
        let score = format!("{}{}", if *is_capped { "<=" } else { "" }, show::score(line));
        writeln!(out, "{score:>8}  {grounds:width$}  {}", show::moves(&line.moves))?;
    }
    Ok(())
}

/// Such as `16,777,216 nodes, 3 moves on`.
fn grounds(choice: &BookChoice) -> String {
    let (moves, search) = match choice.source {
        _ if choice.line.certainty == Certainty::Exact => return "a proof".to_owned(),
        Some(source) => source,
        None => return "a stored value".to_owned(),
    };
    let size = match search.nodes() {
        _ if search.is_exact => "a proof".to_owned(),
        Some(nodes) => format!("{} nodes", show::count(nodes)),
        None => format!("depth {}", search.depth),
    };
    match moves {
        0 => size,
        1 => format!("{size}, 1 move on"),
        _ => format!("{size}, {moves} moves on"),
    }
}
