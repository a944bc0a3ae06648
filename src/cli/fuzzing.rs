//! The command line, without a process of its own.

use anyhow::{Result, bail};
use clap::Parser;

use super::{Cli, Command};
use crate::engine::{Game, Variant};
use crate::record::{self, Reader};

/// Reads `words` as a command line, and each as a game and as `--moves`. Nothing is run.
/// Returns the games that were accepted.
pub fn read_arguments(words: &[&str], variant: Variant) -> Vec<Game> {
    let _ = Cli::try_parse_from(["octello"].iter().chain(words));
    let games = words.iter().filter(|word| record::is_notation(word));
    let games = games.flat_map(|word| Reader::from_text(word, Some(variant)).flatten());
    let moved = words.iter().flat_map(|word| record::with_moves(Game::new(variant), word));
    games.map(|record| record.game).chain(moved).collect()
}

/// What `octello play` with these flags prints, colours included, when `typed` is typed.
pub fn play(flags: &str, typed: &[u8]) -> Result<String> {
    let cli = Cli::try_parse_from(["octello", "play"].into_iter().chain(flags.split(' ')))?;
    let Some(Command::Play(args)) = cli.command else { bail!("that is another command") };
    let mut out = Vec::new();
    super::play::play(&args, &mut super::play::Keyboard::Pipe(Box::new(typed)), &mut out)?;
    Ok(String::from_utf8(out)?)
}
