//! Any text as a command line, with tabs between its words. Nothing is run.
#![no_main]

use octello::engine::Game;
use octello::fuzzing::read_arguments;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let words: Vec<_> = input.split('\t').collect();
    let variant = words.iter().find_map(|word| word.parse().ok()).unwrap_or_default();
    for game in read_arguments(&words, variant) {
        let copy = Game::from_position(game.variant(), &game.position().to_string()).unwrap();
        assert_eq!(copy.position(), game.position());
    }
});
