//! `flipersi`, against plain minimax under its own rule.

use octello::engine::VectorPath;
use octello::reversi::{self, BoardSize, Opening};
use octello::{Certainty, Game, Limits, Score, Variant};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use crate::support::{after, engine};

/// A position under the usual rules, scored as if the game ended at the first pass.
fn minimax(position: &reversi::Position) -> i32 {
    let placed = position.legal_moves().into_iter().filter(|&turn| turn != reversi::Move::Pass);
    let best = placed.map(|turn| -minimax(&position.play(turn).unwrap())).max();
    let discs = |colour| position.discs(colour) as i32;
    best.unwrap_or_else(|| discs(position.mover()) - discs(!position.mover()))
}

fn true_score(game: &Game) -> i32 {
    let text = game.position().to_string();
    100 * minimax(
        &reversi::Position::new(reversi::Variant::default(), &text.parse().unwrap()).unwrap(),
    )
}

#[test]
fn endings_are_solved_and_scored_by_its_own_rule() {
    let rules = reversi::Variant { size: BoardSize::Eight, opening: Opening::Flipersi };
    let (mut odd_scores, mut engine) = (0, engine(1, VectorPath::best()));
    for seed in 0..30 {
        let (mut game, mut random) =
            (Game::new(Variant::Reversi(rules)), StdRng::seed_from_u64(seed));
        while game.empties() > Some(9) && game.outcome().is_none() {
            game.play(game.legal_moves().unwrap().choose(&mut random).unwrap()).unwrap();
        }
        let score = true_score(&game);
        odd_scores += usize::from(score % 200 != 0);
        for limits in [Limits::solve().with_lines(3), Limits::depth(20), Limits::nodes(1_000_000)] {
            engine.new_game();
            let lines = engine.analyze(&game, &limits).lines;
            assert_eq!(lines[0].score, Score::Centi(score), "{seed}");
            for line in lines {
                assert_eq!(line.certainty, Certainty::Exact);
                let end = after(&game, &line.moves);
                let margin = 100 * end.outcome().unwrap().margin.unwrap();
                assert_eq!(
                    line.score,
                    Score::Centi(if game.seat() == 0 { margin } else { -margin })
                );
                if let Some(first) = line.moves.get(..1) {
                    assert_eq!(line.score, Score::Centi(-true_score(&after(&game, first))));
                }
            }
        }
    }
    assert!(odd_scores > 0);
}
