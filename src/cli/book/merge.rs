//! `octello book merge`: other books into one.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::json;

use super::target::{FORCE_HELP, Target};
use crate::book::file::{self, Failure};
use crate::book::reversi::Book;
use crate::cli::common::output::Force;
use crate::cli::common::show;
use crate::text::printable;

const EXAMPLES: &str = "\
For each position the proved or deeper value wins, whatever the order. Nothing is searched.

Example:
  octello book merge my.book laptop.book book.dat";

/// Add other books to a book
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("force", |arg| arg.help(FORCE_HELP)))]
pub struct Args {
    /// The book, which is made if it is not there
    file: PathBuf,
    /// Books in Octello's, Edax's or Egaroucid's format, or as text
    #[arg(required = true)]
    others: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let mut target = Target::claim(&args.file, args.force, &args.others)?;
    let mut books = Vec::from_iter(target.book.take());
    let before = books.first().map_or(0, Book::len);
    for path in &args.others {
        let (other, _) = file::open(path, None)?;
        if let Some(first) = books.first().filter(|first| first.game != other.game) {
            bail!(Failure::WrongSize(other.game.width(), first.game.width()).in_file(path));
        }
        books.push(other);
    }
    books.iter_mut().for_each(Book::back_up);
    let mut book = books.swap_remove(0);
    book.merge(&books);
    drop(books);
    target.save(&mut book)?;

    let (positions, added) = (book.len() as u64, (book.len() - before) as u64);
    if args.json {
        show::write_json(&mut io::stdout(), &json!({ "positions": positions, "added": added }))?;
    } else {
        let [positions, added] = [positions, added].map(show::count);
        let name = args.file.to_string_lossy();
        writeln!(io::stdout(), "{}: {positions} positions, {added} new", printable(&name))?;
    }
    Ok(ExitCode::SUCCESS)
}
