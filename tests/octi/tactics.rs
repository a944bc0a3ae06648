//! What the playing search must find. Limits are in nodes, so that the tests repeat.

use octello::engine::{self, Control, Engine, Game, Limits, Options};
use octello::game::{Rules, Score, Team};
use octello::octi::{Position, Variant};

use crate::setup;

/// The score, and the position after the best turn.
fn search(variant: Variant, position: &Position, nodes: u64) -> (Score, Position) {
    let mut engine = Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap();
    let game = Game::from_position(engine::Variant::Octi(variant), &position.to_string()).unwrap();
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    let report = engine.search(&game, &limits, &Control::new(), |_| {});
    assert!(report.best().depth > 0, "no turn was searched in {position}");
    let turn = report.best_move().unwrap().to_string();
    (report.best().score, variant.parse_turn(position, &turn).unwrap().1)
}

fn results(variant: Variant, position: &Position) -> impl Iterator<Item = Position> {
    let turns = variant.turns(position).unwrap();
    turns.into_iter().map(move |turn| variant.play(position, &turn).unwrap())
}

/// Whether `team` can force a win within `turns`, by listing every turn.
fn wins_within(variant: Variant, position: &Position, team: Team, turns: u32) -> bool {
    if let Some(outcome) = variant.outcome(position, &[]) {
        return outcome.winner == Some(team);
    }
    let wins = |next: Position| wins_within(variant, &next, team, turns - 1);
    match (turns, Team::of_seat(position.seat()) == team) {
        (0, _) => false,
        (_, true) => results(variant, position).any(wins),
        (_, false) => results(variant, position).all(wins),
    }
}

#[test]
fn mate_in_three_is_announced_exactly_where_listing_finds_it() {
    let mut mates = 0;
    for row in include_str!("data/counts.tsv").lines().skip(1) {
        let fields: Vec<_> = row.split('\t').collect();
        let (variant, position) = setup(fields[0], fields[1]);
        let team = Team::of_seat(position.seat());
        let is_small = fields[3].parse().is_ok_and(|leaves: u32| (1..1_200).contains(&leaves));
        if !is_small || wins_within(variant, &position, team, 2) {
            continue;
        }
        let (score, next) = search(variant, &position, 20_000);
        let is_mate = wins_within(variant, &position, team, 3);
        assert_eq!(score == Score::Mate(3), is_mate, "{variant} {position}: {score:?}");
        assert!(!is_mate || wins_within(variant, &next, team, 2), "{variant} {position}");
        mates += usize::from(is_mate);
    }
    assert!(mates >= 5, "only {mates} positions had a mate in three");
}

#[test]
fn a_free_move_and_a_chain_take_every_pod() {
    let (variant, position) = setup(
        "octi+edgeless+superprong",
        "g2:1n.ne.s.w.nw,f3:1n^,g3:1,f4:2,f6:2,e7:2,f7:2,g7:2,d9:2 4/0/19/0,0/1/24/1 1",
    );
    let (score, next) = search(variant, &position, 5_000);
    assert_eq!((score, next.hands()[1].captured), (Score::Mate(1), 7));
}

#[test]
fn mate_in_three_is_found_where_the_last_pod_falls_after_free_moves() {
    for text in [
        "c3:2n.ne^.e.se.s.sw^.w.nw,i3:1n.ne.se.s.sw,d6:2e.se.sw.nw,c7:2e:2e.se.s.sw.w,g7:2 \
         0/6/0/0,2/0/27/0 2 3",
        "i4:1n.ne.e.se.w.nw,e5:2ne.s,f6:2n.ne.e.se.s.sw.w,e7:2se,g7:2sw,e8:2n.ne.e.se^.s.sw^.w.nw \
         0/6/4/0,2/0/21/0 2 3",
    ] {
        let (variant, position) = setup("octi+edgeless+superprong", text);
        assert_eq!(search(variant, &position, 40_000).0, Score::Mate(3), "{position}");
    }
}

#[test]
fn mate_in_three_is_found_where_the_last_pod_is_hemmed_in() {
    let (variant, position) = setup(
        "octi+edgeless+superprong",
        "g3:1n,d4:1n.e.se.s.sw.nw:1n.ne,e4:1n.ne.e.se.w,\
         f6:2n.e.se.s.sw.w.nw:2n.ne.e.se^.s.sw.w.nw,g6:2ne.e^.s.sw.w.nw,e7:2 0/3/0/0,3/0/15/0 2 6",
    );
    assert_eq!(search(variant, &position, 40_000).0, Score::Mate(3));
}

#[test]
fn a_stack_with_millions_of_turns_still_finds_its_captures() {
    let tower = crate::limits::TOWER.split(',').next().unwrap().replace("e5", "e3");
    let text = format!("{tower},e4:2,e6:2 0/0/0/0,0/5/0/0 1");
    let (variant, position) = setup("octi+edgeless+superprong", &text);
    let (score, next) = search(variant, &position, 100_000);
    assert_eq!((score, next.hands()[1].captured), (Score::Mate(1), 7), "{next}");
    assert_eq!(next.hands()[0].captured, 0);
}

#[test]
fn a_win_that_the_hundredth_quiet_turn_forestalls_is_no_mate() {
    let score = |quiet_turns| {
        let text = format!("a1:2n.s,e5:1n 0/6/24/0,0/6/23/0 1 {quiet_turns}");
        let (variant, position) = setup("octi-fast", &text);
        search(variant, &position, 5_000).0
    };
    assert_eq!(score(97), Score::Mate(3));
    assert_ne!(score(98), Score::Mate(3));
}

/// The score of the last of `turns` in `octi-fast`, searched alone with the others as history.
fn score_of_last_turn(start: &str, turns: &str, depth: u32) -> Score {
    let mut game = Game::from_position("octi-fast".parse().unwrap(), start).unwrap();
    for turn in turns.split(' ') {
        game.play_text(turn).unwrap();
    }
    let only = game.undo().into_iter().collect();
    let limits = Limits { depth: Some(depth), only, ..Limits::default() };
    let mut engine = Engine::new(Options { hash_mb: 1, ..Options::default() }).unwrap();
    engine.search(&game, &limits, &Control::new(), |_| {}).best().score
}

#[test]
fn a_repetition_answers_a_threat_that_nothing_else_would() {
    // The leader is made to pass over its win with the last turn.
    let score = |turns| score_of_last_turn("a3:2n.s,i1:1n.s,e6:1n 0/5/22/0,0/6/23/0 2", turns, 3);
    assert_eq!(score("a3-a2 i1-i2 a2-a1 i2-i1"), Score::Mate(3));
    assert_eq!(score("a3-a2 i1-i2 a2-a1 i2-i1 a1-a2 i1-i2 a2-a1 i2-i1"), Score::Centi(0));
}

#[test]
fn a_leader_sees_from_the_game_alone_that_a_turn_invites_a_repetition() {
    let start = "e3:1n.ne.nw,i1:1n.s,a8:2n.s 0/5/20/0,0/6/23/0 1";
    let score = |turns| score_of_last_turn(start, turns, 1);
    let first_time = score("i1-i2 a8-a9 i2-i1");
    assert!(first_time > Score::Centi(0), "{first_time:?}");
    assert_eq!(score("i1-i2 a8-a9 i2-i1 a9-a8 i1-i2 a8-a9 i2-i1"), Score::Centi(0));
}

#[test]
fn a_leader_sees_a_repetition_that_the_reply_of_a_whole_stack_would_make() {
    let start = "d2:1n.ne.se.s.w.nw,d3:1ne.w,e3:1ne.nw,f3:1e.nw,g3:1nw,e4:1n.ne.e.s.w.nw,\
                 f4:1n.ne.e.s.sw.nw,d6:2n.ne.se.s.sw.w,e6:2n.e.se.s.sw.w,c7:2,d7:2,e7:2,f7:2,\
                 f8:2n.e.se.s.sw.nw 0/0/7/0,0/0/0/0 1";
    // Both sides stack two pods. The leader's go back in one turn, and so could the other's.
    let turns = "f4-e3 d6-e7 e3:1n.ne.e.s.sw.nw-d2 e7:2n.ne.se.s.sw.w-f8 \
                 d2:1n.ne.e.s.sw.nw-f4-f2,d2:1n.ne.se.s.w.nw-d4-f2 \
                 f8:2n.ne.se.s.sw.w-d6-d8,f8:2n.e.se.s.sw.nw-f6-d8 \
                 f2:1n.ne.e.s.sw.nw-f4,f2:1n.ne.se.s.w.nw-d4-d2";
    let first_time = score_of_last_turn(start, turns, 1);
    assert!(first_time > Score::Centi(0), "{first_time:?}");
    let after_round_trips = format!("e4-g4-g2-e4 e6-c6-c8-e6 {turns}");
    assert_eq!(score_of_last_turn(start, &after_round_trips, 1), Score::Centi(0));
}
