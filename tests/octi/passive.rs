//! The engine against play for a draw. `examples/passive_play` measures this at length.

#[path = "../../examples/passive_play/duel.rs"]
mod duel;
#[path = "../../examples/passive_play/plans.rs"]
#[expect(dead_code, reason = "the example plays every plan")]
mod plans;

use octello::engine::{Engine, Game, Limits, Options};
use octello::game::Score;

use self::plans::Plan;

fn engine() -> Engine {
    Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap()
}

#[test]
fn the_copier_loses_from_either_seat() {
    for seed in [0, 1] {
        assert_eq!(duel::play(Plan::Copier, seed, 12_000), Some(true), "seed {seed}");
    }
}

#[test]
fn the_copier_turns_squares_prongs_and_seats() {
    let mut game = Game::new("octi".parse().unwrap());
    for (turn, copy) in [("@c3", "@g7"), ("c3+ne", "g7+sw"), ("c3:1ne+n", "g7:2sw+s")] {
        game.play_text(turn).unwrap();
        assert_eq!(Plan::Copier.turn(&game, &mut engine()), copy);
        game.play_text(copy).unwrap();
    }
}

#[test]
fn only_the_full_game_has_contempt_and_a_draw_still_scores_zero() {
    let mut engine = engine();
    for (variant, contempt) in [("octi", 700), ("octi-fast", 0)] {
        // Every turn is the hundredth quiet one.
        let position = "a1:1n,i9:2s 0/6/0/0,0/6/48/0 1 99";
        let game = Game::from_position(variant.parse().unwrap(), position).unwrap();
        assert_eq!(engine.contempt(game.variant()), contempt);
        assert_eq!(engine.play(&game, &Limits::nodes(500)).best().score, Score::Centi(0));
    }
}
