//! What a search reports when it ends in the middle of an iteration.

use octello::engine::{Certainty, Limits, VectorPath};

use crate::support::{after, ending, engine};

#[test]
fn a_search_that_is_cut_short_claims_no_bound_that_it_has_not_proved() {
    let (mut bounds, mut engine) = (0, engine(1, VectorPath::best()));
    for seed in 0..10 {
        let game = ending("othello", seed, 14);
        let exact = engine.analyze(&game, &Limits::solve()).best().score;
        for nodes in (1..40).map(|step| 40 * step * step) {
            engine.new_game();
            let report = engine.analyze(&game, &Limits::nodes(nodes));
            after(&game, &report.best().moves);
            match report.best().certainty {
                Certainty::Bounded { lower, upper } => {
                    assert!((lower..=upper).contains(&exact), "{seed} {nodes}: {report:?}");
                    bounds += 1;
                }
                Certainty::Exact => assert_eq!(report.best().score, exact),
                _ => {}
            }
        }
    }
    assert!(bounds > 0);
}
