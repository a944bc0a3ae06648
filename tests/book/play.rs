//! Looking moves up, and playing them.

use std::collections::BTreeSet;
use std::time::Duration;

use octello::engine::{Book, Clock, Control, Engine, Game, Goal, Limits, Options, Player, Style};
use octello::game::Score;

use crate::{Scratch, game, game_of, listing, written};

const OPENING: &str = "f5 0\nf5d6 0 9 c3 0\nf5f6 +0.7\nf5f4 +5.5";

fn choice(style: Style, book: &Book, game: &Game, contempt: i32) -> Option<String> {
    Some(Player::new(style).book_move(book, game, contempt)?.best_move()?.to_string())
}

/// The answers to f5 that forty seeds give.
fn choices(book: &Book, variety: u32) -> Vec<String> {
    let answer = |seed| choice(Style { variety, seed, ..Style::default() }, book, &game("f5"), 0);
    (1..=40).filter_map(answer).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn moves_are_found_in_every_orientation_and_in_a_crossed_empty_centre() {
    let book = written(OPENING);
    assert_eq!(listing(&book, &game("f5")), "d6 0, f6 -70, f4 -550");
    assert_eq!(listing(&book, &game("e6")), "f4 0, f6 -70, d6 -550");
    assert_eq!(listing(&book, &game("d3")), "c5 0, c3 -70, e3 -550");
    assert_eq!(listing(&book, &game("c4 e3")), "f6 0");
    assert_eq!(listing(&book, &game_of("reversi", "d5 d4 e4 e5 f5")), "d6 0, f6 -70, f4 -550");
    assert_eq!(listing(&book, &game_of("reversi", "d5 d4 e5 e4")), "");
    assert_eq!(listing(&book, &game("f5 d6 c3")), "");
    assert_eq!(listing(&book, &game_of("octi", "")), "");
}

#[test]
fn the_answer_has_a_score_and_a_line_and_costs_no_search() {
    let report =
        Player::new(Style::default()).book_move(&written(OPENING), &game("d3"), 0).unwrap();
    let moves: Vec<_> = report.best().moves.iter().map(ToString::to_string).collect();
    assert_eq!(moves, ["c5", "f6"]);
    assert_eq!((report.best().score, report.best().depth, report.nodes), (Score::Centi(0), 10, 0));
}

#[test]
fn variety_takes_only_moves_within_its_margin_and_none_that_gives_up_a_proof() {
    let book = written(OPENING);
    assert_eq!(choices(&book, 69), ["d6"]);
    assert_eq!(choices(&book, 70), ["d6", "f6"]);
    assert_eq!(choices(&book, 0), ["d6", "f6"]);
    assert_eq!(choices(&book, u32::MAX), ["d6", "f4", "f6"]);
    assert_eq!(choices(&written("f5 0!\nf5d6 0!\nf5f6 0!\nf5f4 +2!"), 900), ["d6", "f6"]);
}

#[test]
fn contempt_steers_away_from_a_draw_or_towards_one() {
    let answer = |rows, contempt| choice(Style::default(), &written(rows), &game("f5"), contempt);
    assert_eq!(answer(OPENING, 60).unwrap(), "d6");
    assert_eq!(answer(OPENING, 80).unwrap(), "f6");
    assert_eq!(answer(OPENING, i32::MAX).unwrap(), "f6");
    assert_eq!(answer("f5 +1\nf5d6 0\nf5f6 -1", -150).unwrap(), "d6");
}

#[test]
fn there_is_no_answer_below_full_strength_or_without_the_best_move() {
    let ninth = Style { level: "9".parse().unwrap(), ..Style::default() };
    assert_eq!(choice(ninth, &written(OPENING), &game("f5"), 0), None);
    assert_eq!(choice(Style::default(), &written("f5 0\nf5f4 +5.5"), &game("f5"), 0), None);
    assert_eq!(choice(Style::default(), &Book::none(), &game_of("othello-6", ""), 0), None);
}

#[test]
fn only_a_search_by_time_for_one_move_may_be_answered() {
    let timed = Limits { move_time: Some(Duration::from_secs(1)), ..Limits::default() };
    let (mut engine, stopped) = (Engine::default(), Control::new());
    engine.set_book(written("f5 +33.33\nf5d6 -33.33"));
    stopped.stop();
    let mut is_answered = |limits: &Limits| {
        engine.play_with(&game("f5"), limits, &stopped, |_| {}).best().score == Score::Centi(3333)
    };
    assert!(is_answered(&timed) && is_answered(&Limits::clock(Clock::default())));
    for limits in [
        Limits::default(),
        Limits { depth: Some(5), ..timed.clone() },
        Limits { nodes: Some(5), ..timed.clone() },
        Limits { lines: 2, ..timed.clone() },
        Limits { goal: Goal::Solve, ..timed.clone() },
        Limits { only: game("f5").legal_moves().unwrap(), ..timed.clone() },
    ] {
        assert!(!is_answered(&limits), "{limits:?}");
    }
}

#[test]
fn two_engines_that_opened_one_file_both_learn_into_it() {
    let folder = Scratch::new();
    let mut engine = Engine::new(Options { hash_mb: 4, ..Options::default() }).unwrap();
    let mut books = [(); 2].map(|()| Book::open_or_new(&folder.path("book")).unwrap());
    for (book, moves) in books.iter_mut().zip(["f5 d6", "f5 f6"]) {
        book.learn(&mut engine, &game(moves), &Control::new()).unwrap();
    }
    assert_eq!(folder.positions("book"), 4);
    assert_eq!(books[1].lines(&game("f5")).len(), 3);

    let (saved, stopped) = (folder.bytes("book"), Control::new());
    stopped.stop();
    books[0].learn(&mut engine, &game("f5 f4"), &stopped).unwrap();
    let six = books[0].learn(&mut engine, &game_of("othello-6", "c2"), &Control::new());
    assert!(six.unwrap_err().to_string().ends_with("the book is for 8x8, not 6x6"));
    assert_eq!(folder.bytes("book"), saved);
    let built_in = Book::default().learn(&mut engine, &game("f5"), &Control::new());
    assert_eq!(built_in.unwrap_err().to_string(), "there is no book file to learn into");
}

#[test]
fn show_lists_the_moves_and_the_opening() {
    let folder = Scratch::new();
    folder.write("book", format!("octello-book 1 8x8\n{OPENING}\nend"));
    let shown = folder.json("show f5 --book book");
    assert_eq!(
        (&shown["position"], &shown["opening"]),
        (&game("f5").position().to_string().into(), &().into())
    );
    assert_eq!(
        (&shown["moves"][1]["move"], &shown["moves"][1]["score"]),
        (&"f6".into(), &(-0.7).into())
    );
    assert_eq!(folder.json("show f5 --book none")["moves"], serde_json::json!([]));
    let text = folder.run("show --moves f5 d6 --book book");
    assert!(
        text.contains("Opening: Perpendicular") && text.ends_with("0.00  depth 9   c3\n"),
        "{text}"
    );
}
