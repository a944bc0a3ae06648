//! What a search reports when it ends in the middle of an iteration.

use octello::engine::{Limits, VectorPath};

use crate::support::{after, engine, random_game, search};

#[test]
fn a_line_that_is_cut_short_has_its_variation_or_is_marked_as_a_bound() {
    let (mut bounds, mut kept) = (0, 0);
    let mut engine = engine(1, VectorPath::best());
    for seed in 0..20 {
        let game = random_game("othello", seed, |game| game.ply() == 20);
        for nodes in (200..3000).step_by(200) {
            engine.new_game();
            let report =
                search(&mut engine, &game, &Limits { nodes: Some(nodes), ..Limits::default() });
            let line = report.best();
            let is_whole = line.moves.len() >= line.depth as usize
                || after(&game, &line.moves).outcome().is_some();
            assert!(is_whole || line.is_lower_bound, "{seed} {nodes}: {line:?}");
            bounds += usize::from(line.is_lower_bound);
            kept += usize::from(line.is_lower_bound && line.moves.len() > 1);
        }
    }
    assert!(kept > 0, "none of {bounds} bounds kept its variation");
}
