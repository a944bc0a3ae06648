//! Moves among words, in tables and over several lines.

use octello::engine::{Game, Variant};
use octello::record::{Format, Record};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{START, cases, game_of, read, transcripts, warnings};

#[test]
fn words_beside_moves_are_a_label() {
    for text in [
        "Diagonal: f5f6",
        "Diagonal f5f6",
        "Game #3: f5 f6",
        "f5 f6   Diagonal (by far the oldest)",
        "Diagonal -- f5f6",
        "Diagonal f6 = f5f6",
        "棋譜：Ｆ５Ｆ６",
        "斜め取りf5f6",
        "1. 黒 f5 白 f6",
        "Black: f5\nWhite: f6",
        "['f5', 'f6']",
        "See <https://example.com/a/b/c/view?id=3fa85f64&moves=F5F6#top>",
        "position startpos moves f5 f6",
        "position fen 8/8/8/3ox3/3xo3/8/8/8 x moves f5 f6",
        "2025\nf5f6\n37-27\n********",
        "1. f5 55% f6 48%",
        "7,\"Player, A\",f5f6,1-0",
    ] {
        assert_eq!(transcripts(text), ["f5f6"], "{text}");
        assert_eq!(warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn a_slip_is_reported_wherever_it_stands() {
    for slip in [
        "ff5d6c3",
        "5fd6c3",
        "fSd6c3d3",
        "f5d6c3d",
        "z5 d6 c3",
        "5f d6 c3",
        "f5 d6 c",
        "f5 d6 cc3",
        "f5 d6 oops c3 d3",
        "f5d6\u{441}3",
        "Tiger: f5d6c3c3",
        "f5dd",
        "e3+n e7s",
        "Tiger: f5d6c3  Cow: f5f6e6",
    ] {
        for text in [format!("{slip}\nc4e3\n"), format!("c4e3f4c5\n\n{slip}")] {
            let games = transcripts(&text);
            assert!(
                games.len() == 2 && games.iter().any(|it| it.starts_with("file:")),
                "{text}: {games:?}"
            );
        }
    }
}

#[test]
fn a_square_among_words_is_skipped_with_a_warning() {
    for words in ["Best move: c4", "Group A1", "After c4 e3 f4 Black is lost", "fSd6", "--XO----"] {
        let text = format!("f5d6\n{words}");
        assert_eq!(transcripts(&text), ["f5d6"], "{text}");
        assert!(matches!(&warnings(&text)[..], [it] if it.contains(words)), "{text}");
    }
}

#[test]
fn the_whole_block_decides_between_one_game_and_several() {
    for (text, games, warns) in [
        ("f5f6\ne6f4", &["f5f6", "e6f4"][..], true),
        ("f5f6\ne6f4\nf5d6", &["f5f6", "e6f4", "f5d6"], false),
        ("f5 f6\ne6 f4\ng5 e7", &["f5f6e6f4g5e7"], false),
        ("1. f5 f6\n2. e6 f4", &["f5f6e6f4"], true),
        ("1. f5f6\n2. e6f4\n3. f5d6", &["f5f6", "e6f4", "f5d6"], false),
        ("1. f5d6c3\n2. d3c5f6", &["f5d6c3", "d3c5f6"], true),
        ("f5 d6\nc3 d3\n\nf5 d6\nc5 f4", &["f5d6c3d3", "f5d6c5f4"], false),
        (&format!("{START}\nf5f6"), &["f5f6"], true),
        ("One: f5f6\nTwo: e6f4", &["f5f6", "e6f4"], false),
        ("e4 d4\nc4 c3\nc2 b2\na2 a1", &["e4d4c4c3c2b2a2a1"], false),
        ("1 e3+n e7+s\n2 e3-e4 e7-e6\n3 c3+n^ c7+s", &["e3+n e7+s e3-e4 e7-e6 c3+n^ c7+s"], false),
        ("53+A 57+E\n53-54 57-56\n73", &["e3+n e7+s e3-e4 e7-e6 @g3"], false),
    ] {
        assert_eq!(transcripts(text), games, "{text}");
        assert_eq!(warnings(text).len(), usize::from(warns), "{text}");
    }
}

#[test]
fn tables_give_their_games_and_names() {
    for text in [
        "black,white,moves\nA,\"B2, the other\",f5d6\n,x,c4e3",
        "#;Black;Opening;Moves\n1;A;f5;f5 d6\n;;c4;c4 e3",
        "\tblack\tnotes\tpartie\n0\tA\t\tf5d6\n\t\t\tc4e3",
        "black,notes,moves\nA,\"after f5 f6\n\nf5 f4 e3\",\"f5,d6\"\n,,c4e3",
        "| Black | Moves |\n|---|---|\n| A | f5d6 |\n| | c4e3 |",
        "Black: A\nf5d6\nBlack: \nc4e3",
        "f5d6\nOpening: none\nBlack: A\nc4e3",
    ] {
        assert_eq!(transcripts(text), ["f5d6", "c4e3"], "{text}");
        let records = read(text);
        assert_eq!([records[0].tag("Black"), records[1].tag("Black")], [Some("A"), None], "{text}");
    }
    assert_eq!(transcripts("1;f5d6c3\n;f5f6e6"), ["f5d6c3", "f5f6e6"]);
    assert_eq!(transcripts("f5d6c3\n;f5f6e6"), ["f5d6c3"]);
}

#[test]
fn an_octi_game_may_play_on_past_a_house_draw() {
    let moves = format!("e3+n e7+s e3+s e7+n {}c3+n", "e3-e4 e7-e6 e4-e3 e6-e7 ".repeat(3));
    let rows: Vec<_> =
        moves.split(' ').collect::<Vec<_>>().chunks(2).map(|row| row.join(" ")).collect();
    for text in [moves.clone(), rows.join("\n"), format!("[Variant \"octi\"]\n{moves} *")] {
        assert_eq!(transcripts(&text), [&*moves], "{text}");
    }
    let drawn = &read(&moves[..moves.len() - 29])[0];
    assert_eq!(drawn.game.outcome().unwrap().reason, "threefold repetition");
}

/// The lines of a game, so many moves to each.
fn typed(game: &Game, width: usize, is_numbered: bool) -> Vec<String> {
    let moves: Vec<_> =
        game.moves().iter().filter(|it| !it.is_pass()).map(ToString::to_string).collect();
    let line = |(index, row): (usize, &[String])| {
        let number =
            if is_numbered { format!("{}. ", index * width / 2 + 1) } else { String::new() };
        number + &row.join(if width > 2 && !is_numbered { "" } else { " " })
    };
    moves.chunks(width).enumerate().map(line).collect()
}

fn words() -> impl Strategy<Value = String> {
    prop_oneof![
        "[A-Z][a-z]{2,8}( [a-z]{1,8}){0,4}[.:!]?",
        "(Round|Game|Table) [0-9]{1,2}(, 20[0-9]{2})?",
        "Player A [0-9]{2}-[0-9]{2} Player B",
        "(Black|White|Event|Date): [A-Z][a-z]{2,8}",
        "20[0-9]{2}|[-=*_~]{3,40}|第[1-9]局|https://example.com/[a-z]{3,9}",
    ]
}

fn comment() -> impl Strategy<Value = String> {
    "(# |% |; |// )([a-h][1-8] ?|[a-z]{1,6} |[-XO]{8}){0,6}"
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_decoration_changes_the_games(
        games in vec((vec(any::<u16>(), 12..80), select(&[2, 10, 60][..]), any::<bool>()), 1..4),
        between in vec(vec(prop_oneof![words(), comment(), Just(String::new())], 0..4), 4),
        within in vec(prop_oneof![9 => Just(None), 1 => comment().prop_map(Some)], 30),
    ) {
        let (mut lines, mut expected) = (between[3].clone(), Vec::new());
        for ((choices, width, is_numbered), caption) in games.iter().zip(&between) {
            let game = game_of(Variant::default(), choices);
            for (line, comment) in typed(&game, *width, *is_numbered).into_iter().zip(&within) {
                lines.push(line);
                lines.extend(comment.clone());
            }
            lines.extend(caption.iter().cloned().chain([String::new()]));
            expected.push(Format::Transcript.write(&Record::new(game)).unwrap().trim_end().to_owned());
        }
        let text = lines.join("\n");
        prop_assert_eq!(transcripts(&text), expected, "{}", text);
    }
}
