//! The least that an engine must do to play in `octello match`. It plays the first legal move.
//!
//! ```sh
//! cargo build --example minimal_engine
//! octello match --engine target/debug/examples/minimal_engine --engine octello --out first
//! ```

use std::error::Error;
use std::io;

use octello::Game;

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::default();
    for line in io::stdin().lines() {
        // Rust flushes stdout at each newline. In most other languages you must ask.
        match line?.split_whitespace().collect::<Vec<_>>()[..] {
            ["ugi"] => println!("option name Variant type string default othello\nugiok"),
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Variant", "value", name] => game = Game::new(name.parse()?),
            ["position", ref words @ ..] => {
                let mut parts = words.split(|&word| word == "moves");
                game = match parts.next() {
                    Some(["fen", fields @ ..]) => {
                        Game::from_position(game.variant(), &fields.join(" "))?
                    }
                    _ => Game::new(game.variant()),
                };
                for turn in parts.flatten() {
                    game.play_text(turn)?;
                }
            }
            // The runner never asks for a forced pass, or for a move in a finished game.
            ["go", ..] => println!("bestmove {}", game.legal_moves()?.first().ok_or("no move")?),
            ["quit"] => break,
            _ => {}
        }
    }
    Ok(())
}
