//! The server, driven as its clients drive it.

mod any_input;
mod book;
mod client;
mod fairy;
mod faults;
mod gtp;
mod gtp_clients;
mod levels;
mod manual;
mod mouse;
mod nboard;
mod queries;
mod races;
mod server;
mod session;
mod ugi;

use octello::engine::Game;

/// After these moves Black must pass, and White can play e3 or f6.
const TO_A_PASS: &str = "d3 c3 b3 b2 f5 a3 a1 c1";
/// Black wins 64-0 in nine moves.
const SHORTEST_GAME: &str = "e6 f4 e3 f6 g5 d6 e7 f5 c5";
/// Black can only play a1, and then the board is full and Black wins by 62.
const ONE_MOVE_LEFT: &str = "-OXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXO X";

fn game(variant: &str, moves: &str) -> Game {
    let mut game = Game::new(variant.parse().unwrap());
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap();
    }
    game
}

/// Plays `text`, which must be legal as it stands, with no pass left out.
#[track_caller]
fn play(game: &mut Game, text: &str) {
    let (ply, position) = (game.ply(), game.position());
    let result = game.play_text(if text == "0000" { "pass" } else { text });
    assert!(result.is_ok() && game.ply() == ply + 1, "{text} in {position}: {result:?}");
}
