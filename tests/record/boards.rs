//! Boards that are drawn over several lines.

use octello::engine::{Game, Variant};
use octello::{octi, reversi};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{START, cases, game_of, read, read_as, transcripts, warnings};

/// The position after `f5d6c3`, which has no symmetry.
const ROWS: [&str; 8] = [
    "--------", "--------", "--X-----", "---XX---", "---OXX--", "---O----", "--------", "--------",
];

fn position() -> String {
    ROWS.concat() + " O"
}

/// The rows, each drawn from its number and its squares.
fn drawn(separator: &str, row: impl Fn(usize, String) -> String) -> Vec<String> {
    let spaced =
        |squares: &str| squares.chars().map(String::from).collect::<Vec<_>>().join(separator);
    (1..).zip(ROWS).map(|(number, squares)| row(number, spaced(squares))).collect()
}

#[test]
fn boards_come_in_many_styles() {
    let plain = ROWS.join("\n");
    let numbered = drawn(" ", |number, row| format!("{number} {row}"));
    let mut upside_down =
        drawn(" ", |number, row| format!("{number} {}", row.chars().rev().collect::<String>()));
    upside_down.reverse();
    let frame = "\n  +---+---+---+---+---+---+---+---+\n";
    let boxed =
        drawn(" | ", |number, row| format!("{number} | {} |", row.replace('-', " "))).join(frame);
    for text in [
        format!("White to play\n{plain}"),
        format!("Problem 1\n----------\n{plain} O"),
        format!("{}\n\nTurn: White", numbered.join("\n\n")),
        format!("  h g f e d c b a\n{}\nO", upside_down.join("\n")),
        format!("    A   B   C   D   E   F   G   H{frame}{boxed}{frame}White's turn"),
        plain.replace('-', "＋").replace('X', "●").replace('O', "○") + "\n手番：白",
        plain.replace('-', "🟩").replace('X', "⚫\u{fe0f}").replace('O', "⚪") + "\n⚪ to move",
        drawn(",", |_, row| row).join("\n") + "\nO",
        numbered.join("\n").replace('X', "●").replace('O', "(●)")
            + "\nBlack 5, White 2; White to move",
        numbered.join("\n").replace('X', "\x1b[38;5;16m●").replace('O', "\x1b[38;5;231m●\x1b[0m")
            + "\nO",
        numbered.join("\n").replace("X - - - - -\n4", "X +1.6 - -12 - -\n4") + "\nWhite to move",
        format!("{}\n{}\nO", ROWS[..4].concat(), ROWS[4..].concat()),
        format!("Problem 3: {}  White wins", position()),
        format!("Problem #3 {}", position()),
        drawn(" ", |_, row| row).join(" ") + "\nO",
        format!("O {}", ROWS.concat()),
        format!("setboard {}", position().replace("X-----", "X*----")),
        format!("board,side,score\n{},O,+2", ROWS.concat()),
        format!("https://example.com/?turn=white&board={}", ROWS.concat()),
    ] {
        assert_eq!(transcripts(&text), [position()], "{text}");
        assert_eq!(warnings(&text), [""; 0], "{text}");
    }
}

#[test]
fn a_phrase_above_each_board_stays_with_it() {
    let plain = ROWS.join("\n");
    let games = transcripts(format!("White to move\n{plain}\nBlack to move\n{plain}"));
    assert_eq!(games, [position(), position().replace(" O", " X")]);
}

#[test]
fn moves_under_a_board_are_played_from_it() {
    let board = ROWS.join("\n") + "\nWhite to move\n";
    for moves in ["d3 c4", "\n1. d3 c4", "d3\nc4", "Best play: d3 c4"] {
        assert_eq!(transcripts(format!("{board}{moves}")), [position() + " d3c4"], "{moves}");
    }
    assert!(warnings(&format!("{board}f5d6"))[0].contains("illegal on the board above"));
}

#[test]
fn a_board_that_is_not_whole_is_reported() {
    let plain = ROWS.join("\n");
    for (text, cause) in [
        (plain.clone(), "side to move"),
        (plain.replace("--X-----\n", "") + "\nO", "rows here have"),
        (plain.replace("--X-----", "--X----") + "\nO", "row 3"),
        (plain.replace("--X-----", "--0X----") + "\nO", "row 3"),
        (plain.replace(['X', 'O'], "●") + "\nBlack 5, White 2; White to move", "2 white discs"),
        (format!("{}-X", &START[..64]), "66"),
        (include_str!("octi-board.txt").replacen("9 :", "", 1), "missing"),
    ] {
        let games = transcripts(format!("f5\n\n{text}"));
        assert!(games.len() == 2 && games[1].contains(cause), "{text}: {games:?}");
    }
}

#[test]
fn the_large_drawing_of_octi_reads_back() {
    let game = &read(include_str!("octi-board.txt"))[0].game;
    assert_eq!(game.position().to_string(), "e3:1:1n.sw,d5:1n.e^,c7:2s,e7:2 4/0/21/0,4/1/23/1 2 0");
}

fn reads_back(game: &Game) {
    let diagram = game.diagram();
    let records = read_as(&diagram, Some(game.variant()));
    let [Ok(record)] = &records[..] else { panic!("{diagram}\n{records:?}") };
    // The drawing of a finished game of Reversi names no side to move.
    let squares = |game: &Game| game.position().to_string().trim_end_matches(['X', 'O']).to_owned();
    if game.outcome().is_some() {
        assert_eq!(squares(&record.game), squares(game), "{diagram}");
    } else {
        assert_eq!(record.game.position(), game.position(), "{diagram}");
    }
    assert_eq!(warnings(&diagram), [""; 0], "{diagram}");
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn our_reversi_boards_read_back(
        variant in select(reversi::Variant::all().collect::<Vec<_>>()),
        choices in vec(any::<u16>(), 0..120),
    ) {
        reads_back(&game_of(Variant::Reversi(variant), &choices));
    }

    #[test]
    fn our_octi_boards_read_back(
        variant in select(octi::Variant::all().collect::<Vec<_>>()),
        choices in vec(any::<u16>(), 0..30),
    ) {
        reads_back(&game_of(Variant::Octi(variant), &choices));
    }
}
