//! Growing a book, and learning games.

use octello::engine::{Certainty, Control, Engine, Game, Goal, Limits, Options};

use crate::{QUICK, Scratch, game, game_of, values, walk};

#[test]
fn every_variant_grows_to_its_size_with_values_backed_up() {
    let folder = Scratch::new();
    for variant in ["othello", "othello-6", "othello-10", "reversi", "reversi-6", "reversi-10"] {
        folder.run(&format!("grow {variant} --variant {variant} --positions 20 {QUICK}"));
        // The file alone now says what the game is.
        let result = folder.json(&format!("grow {variant} --positions 30 {QUICK} "));
        assert_eq!((&result["positions"], &result["added"]), (&30.into(), &10.into()));

        let (book, mut held) = (folder.book(variant), Vec::new());
        walk(&book, &mut game_of(variant, ""), &mut |game| {
            let Game::Reversi(history) = game else { unreachable!() };
            assert!(!book.lines(game).is_empty());
            held.push(history.position().canonical().0.to_string());
        });
        held.sort();
        held.dedup();
        assert!(held.len() >= 30, "{variant}: only {} positions can be reached", held.len());
    }
    let refusal = folder.refusal("grow othello-6 --variant othello");
    assert!(refusal.contains("a book for 6x6, not for othello"), "{refusal}");
}

#[test]
fn every_position_keeps_a_move_that_leaves_the_book() {
    let folder = Scratch::new();
    folder.run("grow book --positions 150 --nodes 1000 --threads 3 --hash 6");
    let book = folder.book("book");
    walk(&book, &mut game("f5"), &mut |game| {
        let is_outside = |turn: &str| {
            let mut next = game.clone();
            next.play_text(turn).unwrap();
            book.lines(&next).is_empty()
        };
        let has_outside = game.legal_moves().unwrap().iter().any(|it| is_outside(&it.to_string()));
        assert_eq!(values(&book, game).iter().any(|(turn, _)| is_outside(turn)), has_outside);
    });
}

#[test]
fn the_leaf_with_the_least_loss_and_length_is_expanded_first() {
    let folder = Scratch::new();
    // The leaf f4 loses 3 discs at move 2, and the leaf d3 nothing at move 4.
    folder.write("text", "octello-book 1 8x8\nf5 0 9 f4 -3\nf5d6 0 9 c5 -9\nf5d6c3 0 9 d3 0\nend");
    for (ply_cost, expanded, left) in [(100, "f5 d6 c3 d3", "f5 f4"), (200, "f5 f4", "f5 d6 c3 d3")]
    {
        folder.run("convert text --to octello -o book --force");
        folder.run(&format!("grow book --moves f5 --positions 5 --ply-cost {ply_cost} {QUICK}"));
        let book = folder.book("book");
        assert!(!book.lines(&game(expanded)).is_empty() && book.lines(&game(left)).is_empty());
    }
}

#[test]
fn growth_keeps_within_its_plies_and_repeats_exactly() {
    let folder = Scratch::new();
    for name in ["one", "two"] {
        folder.run(&format!("grow {name} --positions 1000 --plies 3 {QUICK}"));
    }
    assert_eq!(folder.json("info one")["plies"], serde_json::json!([1, 1, 3, 14]));
    assert_eq!(folder.bytes("one"), folder.bytes("two"));
}

#[test]
fn deepening_searches_again_only_what_had_fewer_nodes() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 12 {QUICK}"));
    let nodes = || {
        let rows = folder.rows("book");
        rows.iter().filter_map(|row| row.split(' ').nth(6)?.parse::<u64>().ok()).sum::<u64>()
    };
    let (before, deepen) = (nodes(), "grow book --deepen --nodes 4000 --threads 1 --hash 4");
    assert_eq!(folder.json(deepen)["positions"], 12);
    assert!(nodes() >= 2 * before);
    assert_eq!(folder.json(deepen)["searches"], 0);
}

/// A game of 6x6 with about ten squares left, and its moves.
fn ending() -> (Game, String) {
    let mut game = game_of("othello-6", "");
    while game.ply() < 22 {
        let moves = game.legal_moves().unwrap();
        game.play(&moves[moves.len() / 2]).unwrap();
    }
    let moves: Vec<_> = game.moves().iter().map(ToString::to_string).collect();
    (game, moves.join(" "))
}

#[test]
fn a_covered_ending_has_a_perfect_answer_to_every_move() {
    fn check(book: &octello::engine::Book, engine: &mut Engine, game: &Game, is_ours: bool) {
        if game.outcome().is_some() {
            return;
        }
        let mut moves = game.legal_moves().unwrap();
        if is_ours {
            let limits = Limits { goal: Goal::Solve, ..Limits::default() };
            let solved = engine.search(game, &limits, &Control::new(), |_| {}).best().score;
            let best = book.lines(game).remove(0);
            assert_eq!((best.score, best.certainty), (solved, Certainty::Exact));
            moves = vec![best.moves[0].clone()];
        }
        for turn in moves {
            let mut next = game.clone();
            next.play(&turn).unwrap();
            check(book, engine, &next, !is_ours);
        }
    }

    let (folder, (game, moves)) = (Scratch::new(), ending());
    // The way there is only estimated, since solving it would take minutes.
    folder.run(&format!("learn book '{moves}' --variant othello-6 {QUICK}"));
    let flags = "--solve --deepen --cover 32 --threads 1 --hash 4";
    folder.run(&format!("grow book --moves {moves} {flags}"));
    let mut engine = Engine::new(Options { hash_mb: 4, ..Options::default() }).unwrap();
    for is_ours in [true, false] {
        check(&folder.book("book"), &mut engine, &game, is_ours);
    }
}

#[test]
fn a_learnt_game_has_its_moves_and_a_deviation_at_each() {
    let folder = Scratch::new();
    let moves = ["f5", "f4", "c3", "g6", "f3", "c5"];
    folder.write("games", format!("{}\nf5f5\nf5d6c3\n", moves.concat()));
    let refusal = folder.refusal(&format!("learn book games --plies 5 {QUICK}"));
    assert!(refusal.contains("f5 is occupied"), "{refusal}");
    assert_eq!(folder.positions("book"), 8);

    let book = folder.book("book");
    for ply in 2..5 {
        let known = values(&book, &game(&moves[..ply].join(" ")));
        assert_eq!(known.len(), 2);
        assert!(known.iter().any(|(turn, _)| turn == moves[ply]));
    }
    walk(&book, &mut game(""), &mut |_| {});
    // The same game in a mirror is known already.
    assert_eq!(folder.json(&format!("learn book e6f4c3 {QUICK}"))["searches"], 0);

    folder.write("lines.pgn", "[Event \"Study\"]\n\n1. f5 d6 (1... f6 2. e6 f4) 2. c3 *\n");
    folder.run(&format!("learn book lines.pgn {QUICK}"));
    assert!(!folder.book("book").lines(&game("f5 f6 e6 f4")).is_empty());

    let refusal = folder.refusal("learn book c2 --variant othello-6");
    assert!(refusal.contains("it is othello-6, and the book is for Reversi on 8x8"), "{refusal}");
}
