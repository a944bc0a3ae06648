//! Prints a text book of the first positions of `othello`, as many as the argument says. Its values
//! mean nothing: `scripts/bench-book.sh load` times the loading of large books with it.

use std::collections::{HashSet, VecDeque};
use std::io::{BufWriter, Write, stdout};

use octello::game::Rules;
use octello::reversi::{Move, Variant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count: usize = std::env::args().nth(1).ok_or("give a number of positions")?.parse()?;
    let mut out = BufWriter::new(stdout().lock());
    let start = Variant::default().start();
    let (mut seen, mut open) = (HashSet::from([start]), VecDeque::from([start]));
    writeln!(out, "octello-book 1 8x8")?;
    while let Some(position) = open.pop_front() {
        let moves = position.legal_moves();
        // Values that vary keep the book from compressing better than a real one.
        let value = (open.len() * 7919 % 2000) as f64 / 100.0 - 10.0;
        let leaf = moves.last().map(|turn| format!("{turn} {value:.2}")).unwrap_or_default();
        writeln!(out, "{position} {value:.2} 20 {leaf}")?;
        for turn in moves.into_iter().filter(|&turn| turn != Move::Pass) {
            let next = position.play(turn)?.canonical().0;
            if seen.len() < count && seen.insert(next) {
                open.push_back(next);
            }
        }
    }
    writeln!(out, "end")?;
    Ok(out.flush()?)
}
