//! A variant's name on one line, then any bytes as the file of `--openings`. The same bytes stand
//! for the files of names that a WTHOR file has beside it.
#![no_main]

use std::fs;

use octello::engine::Game;
use octello::fuzzing::{Openings, Recipe};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some(end) = input.iter().position(|&byte| byte == b'\n') else { return };
    let Ok(variant) = String::from_utf8_lossy(&input[..end]).parse() else { return };
    let folder = tempfile::tempdir().unwrap();
    for name in ["openings", "names.jou", "names.trn"] {
        fs::write(folder.path().join(name), &input[end + 1..]).unwrap();
    }
    let path = folder.path().join("openings");
    let recipe = Recipe { start: Game::new(variant), plies: None, seed: None };
    let Ok(mut openings) = Openings::from_file(&path, recipe) else { return };
    // An opening that was accepted must not stop the match when its round comes.
    for round in 0..4 {
        let opening = openings.for_round(round);
        let mut game = match &opening.position {
            Some(position) => Game::from_position(variant, position).unwrap(),
            None => Game::new(variant),
        };
        opening.moves.iter().for_each(|turn| game.play_text(turn).unwrap());
        assert!(game.outcome().is_none());
    }
});
