//! A variant, a position and moves, with tabs between them. What is accepted must read back the same.
#![no_main]

use octello::engine::Game;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut fields = input.split('\t');
    let Some(Ok(variant)) = fields.next().map(str::parse) else { return };
    let position = fields.next().unwrap_or_default();
    let mut game = Game::from_position(variant, position).unwrap_or_else(|_| Game::new(variant));
    let mut copy = Game::from_position(variant, &game.position().to_string()).unwrap();
    for text in fields.flat_map(|field| field.split(' ')) {
        if game.play_text(text).is_ok() {
            for turn in &game.moves()[copy.ply()..] {
                copy.play_text(&turn.to_string()).unwrap();
            }
            let reread = Game::from_position(variant, &game.position().to_string()).unwrap();
            assert_eq!(reread.position(), game.position());
        }
        assert_eq!(copy.position(), game.position());
    }
    assert!(!game.diagram().is_empty());
});
