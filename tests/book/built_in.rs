//! The books that come with the engine.

use octello::engine::{Book, Certainty, Game};

use crate::{Scratch, game, game_of, values};

#[test]
fn the_othello_book_is_whole_and_finds_the_start_about_even() {
    assert!(Scratch::new().positions("") > 85_000);
    let first_moves = values(&Book::default(), &game(""));
    assert_eq!(first_moves.len(), 4);
    assert!(first_moves.iter().all(|(_, value)| value.abs() <= 50), "{first_moves:?}");
}

#[test]
fn every_named_opening_has_moves() {
    let names = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src/book/openings.txt");
    for record in octello::record::Reader::open(&names, None).unwrap() {
        let game = record.unwrap().game;
        assert!(!Book::default().lines(&game).is_empty(), "{:?}", game.moves());
    }
}

/// Plays each of the book's best moves against every reply, and counts the positions answered.
fn answers(book: &Book, game: &mut Game, is_ours: bool) -> usize {
    if game.ply() > 7 {
        return 0;
    }
    let mut moves = game.legal_moves().unwrap();
    if is_ours && moves.len() > 1 {
        let lines = book.lines(game);
        assert_eq!(lines.first().map(|it| it.certainty), Some(Certainty::Exact), "{game:?}");
        moves.retain(|turn| {
            lines.iter().any(|line| line.moves[0] == *turn && line.score == lines[0].score)
        });
    }
    let mut count = usize::from(is_ours);
    for turn in moves {
        game.play(&turn).unwrap();
        count += answers(book, game, !is_ours);
        game.undo();
    }
    count
}

#[test]
fn the_six_by_six_book_answers_any_opening_exactly_for_either_side() {
    let (book, mut start) = (Book::default(), game_of("othello-6", ""));
    assert_eq!(values(&book, &start)[0].1, -400);
    for is_black in [true, false] {
        assert!(answers(&book, &mut start, is_black) > 100);
    }
}
