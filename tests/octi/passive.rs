//! The engine against play for a draw. `examples/passive_play` measures this at length.

#[path = "../../examples/passive_play/duel.rs"]
mod duel;
#[path = "../../examples/passive_play/plans.rs"]
#[expect(dead_code, reason = "the example plays every plan")]
mod plans;

use octello::engine::{Control, Engine, Game, Limits, Options, Player, Style};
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
fn a_player_of_the_full_game_dislikes_a_draw_and_analysis_does_not() {
    // Every turn is the hundredth quiet one.
    let game = |variant: &str| {
        Game::from_position(variant.parse().unwrap(), "a1:1n,i9:2s 0/6/0/0,0/6/48/0 1 99").unwrap()
    };
    let (mut engine, control) = (engine(), Control::new());
    let limits = Limits { nodes: Some(500), ..Limits::default() };
    let played = |engine: &mut Engine, variant| {
        let mut player = Player::new(Style::default());
        player.choose(engine, &game(variant), &limits, &control, |_| {}).best().score
    };
    assert_eq!(played(&mut engine, "octi"), Score::Centi(-700));
    assert_eq!(played(&mut engine, "octi-fast"), Score::Centi(0));
    let analysed = engine.search(&game("octi"), &limits, &control, |_| {});
    assert_eq!(analysed.best().score, Score::Centi(0));
    engine.set_contempt(0);
    assert_eq!(played(&mut engine, "octi"), Score::Centi(0));
}
