//! Wins, the house draws, and the count of quiet turns.

use octello::game::{History, Rules, Team};
use octello::octi::Variant;

use crate::setup;

const SHUFFLERS: &str = "a1:1n.s,i9:2n.s 4/2/23/0,4/2/23/0 1";
const THERE_AND_BACK: &str = "a1-a2 i9-i8 a2-a1 i8-i9";

fn game(variant: &str, position: &str, turns: &str) -> History<Variant> {
    let (variant, position) = setup(variant, position);
    let mut game = History::try_new(variant, position).unwrap();
    play(&mut game, turns);
    game
}

fn play(game: &mut History<Variant>, turns: &str) {
    for turn in turns.split_whitespace() {
        game.play_text(turn).unwrap_or_else(|error| panic!("{turn}: {error}"));
    }
}

fn ending(game: &History<Variant>) -> Option<(Option<Team>, &'static str)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.reason))
}

#[test]
fn one_base_wins_the_fast_game_but_not_the_full_one() {
    let position = "a1:2,e6:1n 4/2/24/0,4/2/25/0 1";
    assert_eq!(
        ending(&game("octi-fast", position, "e6-e7")),
        Some((Some(Team::First), "base taken"))
    );
    assert_eq!(ending(&game("octi", position, "e6-e7")), None);
    let full = game("octi", "a1:2,e6:1n,c7:1,g7:1 4/0/24/0,4/2/25/0 1", "e6-e7");
    assert_eq!(ending(&full), Some((Some(Team::First), "all three bases taken")));
}

#[test]
fn a_seat_with_no_turn_loses() {
    let game = game("octi-kids", "c3:1n,c4:2 0/3/11/0,0/3/12/0 1", "c3-c5x");
    assert_eq!(ending(&game), Some((Some(Team::First), "no legal turn")));
    assert_eq!(game.rules().any_turn(game.position()), None);
}

#[test]
fn a_team_wins_when_both_opponents_are_out() {
    let position = "a1:4e,c6:1n,g7:3 3/0/11/0,3/1/12/0/out,3/0/12/0,3/0/11/0 1";
    let game = game("octi-four", position, "c6-c7");
    assert_eq!(ending(&game), Some((Some(Team::First), "both opponents out")));
    let after = "c7:1n,g7:3 3/0/12/0,3/1/12/0/out,3/0/12/0,3/1/11/0/out 3 0";
    assert_eq!(game.position().to_string(), after);
}

#[test]
fn a_seat_of_four_with_no_turn_passes() {
    let position = "g3:2,c7:4,g7:3 0/4/12/0,3/0/12/0,3/0/12/0,3/0/12/0 1";
    for turns in ["pass g3+n", "0000 g3+n", "g3+n"] {
        let game = game("octi-four", position, turns);
        assert!(game.turns()[0].is_pass() && !game.turns()[1].is_pass());
        assert_eq!(game.turns()[0].to_string(), "pass");
    }
}

#[test]
fn the_third_occurrence_is_a_draw() {
    for variant in ["octi", "octi-fast"] {
        let mut game = game(variant, SHUFFLERS, THERE_AND_BACK);
        play(&mut game, "a1-a2 i9-i8 a2-a1");
        assert_eq!(ending(&game), None);
        play(&mut game, "i8-i9");
        assert_eq!(ending(&game), Some((None, "threefold repetition")));
    }
}

#[test]
fn turns_that_were_taken_back_are_no_occurrences() {
    let mut game = game("octi", SHUFFLERS, THERE_AND_BACK);
    for _ in 0..3 {
        play(&mut game, THERE_AND_BACK);
        assert_eq!(ending(&game), Some((None, "threefold repetition")));
        game.truncate(4);
        assert_eq!(ending(&game), None);
    }
}

#[test]
fn a_repetition_can_span_captures_and_liberations() {
    // A pod jumps a friend on the base, which returns there beside the pod that stayed.
    let position = "i1:2n.s,e6:1n.s,e7:1:1 0/4/23/0,4/2/23/0 1";
    let cycle = "e6-e8x:1 i1-i2 @@e7 i2-i1 e8-e6x:1 i1-i2 @@e7 i2-i1";
    let mut game = game("octi", position, cycle);
    assert_eq!(ending(&game), None);
    play(&mut game, cycle);
    assert_eq!(ending(&game), Some((None, "threefold repetition")));
}

#[test]
fn a_hundred_quiet_turns_are_a_draw_unless_the_last_wins() {
    let position = "e6:1n.s,i9:2n.s 4/2/23/0,4/2/23/0 1 99";
    let after = |turn| ending(&game("octi-fast", position, turn));
    assert_eq!(after("e6-e5"), Some((None, "100 turns without progress")));
    assert_eq!(after("e6-e7"), Some((Some(Team::First), "base taken")));
    assert_eq!(after("e6+e"), None);
}

#[test]
fn only_progress_resets_the_quiet_turns() {
    let position = "c7:1,e7:1n.s,e8:2 4/1/23/0,4/2/25/0 1 7";
    let counts = [
        ("e7-e6", 8),
        ("e7-e9", 8),
        ("e7+e-n", 8),
        ("e7-e9x", 0),
        ("e7+e", 0),
        ("@c3", 0),
        ("@@c7", 0),
    ];
    for (turn, count) in counts {
        assert_eq!(
            game("octi+reposition", position, turn).position().quiet_turns(),
            count,
            "{turn}"
        );
    }
}

#[test]
fn the_house_draws_can_be_switched_off() {
    let (variant, start) = setup("octi", SHUFFLERS);
    let mut game = History::try_new(variant.with_house_draws(false), start).unwrap();
    (0..30).for_each(|_| play(&mut game, THERE_AND_BACK));
    assert_eq!((ending(&game), game.position().quiet_turns()), (None, 120));
}
