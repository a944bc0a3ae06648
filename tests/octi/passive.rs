//! The engine against play for a draw. `examples/passive_play` measures this at length.

#[path = "../../examples/passive_play/duel.rs"]
mod duel;
#[path = "../../examples/passive_play/plans.rs"]
#[expect(dead_code, reason = "the example plays every plan")]
mod plans;

use std::thread::spawn;

use octello::engine::{Engine, Game, Limits, Options};
use octello::game::Score;

use self::plans::Plan;

fn engine() -> Engine {
    Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap()
}

#[test]
fn the_copier_loses_from_either_seat() {
    // With so few nodes, the engine may stand worse and take a draw now and then.
    let games = [0, 1, 2, 3].map(|seed| spawn(move || duel::play(Plan::Copier, seed, 5_000)));
    let results = games.map(|game| game.join().unwrap());
    let wins_from = |seat: usize| [results[seat], results[seat + 2]].contains(&Some(true));
    assert!(wins_from(0) && wins_from(1) && !results.contains(&Some(false)), "{results:?}");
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

/// Whether the default searches otherwise than with no contempt.
fn presses(variant: &str, position: &str) -> bool {
    let game = Game::from_position(variant.parse().unwrap(), position).unwrap();
    let [usual, neutral] = [None, Some(0)].map(|contempt| {
        let mut engine = engine();
        engine.set_contempt(contempt);
        engine.play(&game, &Limits::depth(8))
    });
    assert_eq!(usual.best().score, neutral.best().score);
    usual.nodes != neutral.nodes
}

#[test]
fn only_a_side_that_is_no_worse_in_a_stand_off_of_the_full_game_presses() {
    let even = "c3:1n,e3:1n,g3:1n,c7:2s,e7:2s,g7:2s 4/0/22/0,4/0/22/0";
    assert!(presses("octi", &format!("{even} 1 85")));
    assert!(!presses("octi", &format!("{even} 1 2")));
    assert!(!presses("octi-fast", &format!("{even} 1 85")));
    let uneven = "c3:1n,e3:1n,g3:1n,c7:2s,e7:2s,g7:2s 4/0/22/0,2/2/22/0";
    assert!(presses("octi", &format!("{uneven} 1 85")));
    assert!(!presses("octi", &format!("{uneven} 2 85")));
}

#[test]
fn a_prong_puts_off_the_draw_for_quiet_turns() {
    let even = "d3:1n.ne.e.s.w.nw,e3:1n.ne.e.s.w.nw,f3:1n.ne.e.s.w.nw,c3:1n.ne,g3:1n,e2:1n,d2:1n,\
                d7:2n.e.se.s.sw.w,e7:2n.e.se.s.sw.w,f7:2n.e.se.s.sw.w,g7:2s.sw,c7:2s,e8:2s,f8:2s \
                0/0/2/0,0/0/2/0 1 99";
    let game = Game::from_position("octi".parse().unwrap(), even).unwrap();
    let turn = engine().play(&game, &Limits::nodes(20_000)).best_move().unwrap().to_string();
    assert!(turn.contains('+'), "{turn}");
}

#[test]
fn a_draw_scores_zero() {
    // Every turn is the hundredth quiet one.
    let game = Game::from_position("octi".parse().unwrap(), "a1:1n,i9:2s 0/6/0/0,0/6/48/0 1 99");
    let mut engine = engine();
    engine.set_contempt(700);
    assert_eq!(engine.play(&game.unwrap(), &Limits::nodes(500)).best().score, Score::Centi(0));
}
