//! Results and dates, as each format spells them.

use std::cmp::Ordering;

use octello::record::{Ending, Format};

use crate::{read, warnings};

/// Black takes every disc.
const WIPE_OUT: &str = "B[d3]W[c3]B[b3]W[d2]B[e1]W[d6]B[d7]W[e3]B[f4]";

fn result(text: &str) -> Option<(String, Option<Ending>)> {
    read(text)[0].result().map(|result| (result.to_string(), result.ending))
}

fn written(text: &str, format: Format) -> String {
    format.write(&read(text)[0]).unwrap()
}

#[test]
fn the_board_outranks_a_stated_result() {
    let ggf = |head: &str, moves: &str| format!("(;GM[Othello]{head}{moves};)");
    for (text, expected, warns) in [
        (ggf("RE[-127.000]", "B[f5]"), None, false),
        (ggf("RE[-64.000]", WIPE_OUT), Some(("64-0", None)), true),
        (ggf("RE[+13.000]", WIPE_OUT), Some(("64-0", None)), false),
        (ggf("RE[+15.000]", WIPE_OUT), Some(("64-0", None)), true),
        ("[Result \"B+13\"]\nd3c3b3d2e1d6d7e3f4".into(), Some(("64-0", None)), false),
        ("[Result \"W+13\"]\nd3c3b3d2e1d6d7e3f4".into(), Some(("64-0", None)), true),
        (ggf("KM[2.5]RE[+61.5]", WIPE_OUT), Some(("64-0", None)), false),
        (ggf("KM[2.5]RE[-64:r]", "B[f5]"), Some(("0-1", Some(Ending::Resignation))), false),
        (ggf("RE[-64:t]", WIPE_OUT), Some(("0-64", Some(Ending::Time))), false),
        ("[Result \"13-0\"]\nd3c3b3d2e1d6d7e3f4".into(), Some(("13-0", None)), false),
        ("[Result \"0.5-0.5\"]\nf5".into(), Some(("1/2-1/2", None)), false),
        ("[Black \"A\"]\n1. f5 B+R".into(), Some(("1-0", Some(Ending::Resignation))), false),
        ("[Result \"W+10\"]\nf5".into(), Some(("27-37", None)), false),
        ("[Result \"maybe\"]\nf5".into(), None, true),
        (
            r#"{"position":{"moves":[{"m":"f5"},{"s":"LOSE:TIMEUP"}]}}"#.into(),
            Some(("1-0", Some(Ending::Time))),
            false,
        ),
    ] {
        assert_eq!(
            result(&text),
            expected.map(|(score, ending)| (score.to_owned(), ending)),
            "{text}"
        );
        assert_eq!(warnings(&text).len(), usize::from(warns), "{text}");
    }
}

#[test]
fn komi_decides_the_winner_in_every_format() {
    let text = format!("(;GM[Othello]KM[64.5]RE[-0.5]{WIPE_OUT};)");
    for format in [Format::Ggf, Format::Sgf, Format::Pgn] {
        let text = written(&text, format);
        let result = read(&text)[0].result().unwrap();
        assert_eq!((result.discs, result.lead), (Some([64, 0]), Ordering::Less), "{text}");
        assert_eq!(warnings(&text), [""; 0]);
    }
    assert!(written(&text, Format::Sgf).contains("KM[64.5]RE[W+0.5]"));
    // This result is the board's, so the komi was never applied.
    let unused = read(format!("(;GM[Othello]KM[64.5]RE[+64]{WIPE_OUT};)")).remove(0);
    assert_eq!(unused.result().unwrap().lead, Ordering::Greater);
}

#[test]
fn ggf_writes_a_forfeit_as_a_resignation() {
    assert!(written("(;GM[2]RE[B+F];B[fe])", Format::Ggf).contains("RE[+64.000:r]"));
}

#[test]
fn dates_are_written_as_each_format_requires() {
    for (date, pgn, sgf, ggf) in [
        ("2024", "2024.??.??", "2024", "2024"),
        ("2024.03.??", "2024.03.??", "2024-03", "2024.03"),
        ("2024-3-5", "2024.03.05", "2024-03-05", "2024.03.05"),
        ("5 March 2024", "2024.03.05", "2024-03-05", "2024.03.05"),
        ("2003.12.15_12:33:18.MST", "2003.12.15", "2003-12-15", "2003.12.15_12:33:18.MST"),
        ("2025-01-01T10:00:00.000Z", "2025.01.01", "2025-01-01", "2025.01.01_10:00:00.UTC"),
        ("1071516798", "2003.12.15", "2003-12-15", "2003.12.15_19:33:18.UTC"),
        ("01/02/2024", "01/02/2024", "01/02/2024", "01/02/2024"),
    ] {
        let text = written(&format!("[Date \"{date}\"]\nf5"), Format::Pgn);
        assert!(text.contains(&format!("[Date \"{pgn}\"]")), "{text}");
        assert!(written(&text, Format::Sgf).contains(&format!("DT[{sgf}]")), "{text}");
        assert!(written(&text, Format::Ggf).contains(&format!("DT[{ggf}]")), "{text}");
    }
}

#[test]
fn a_tag_that_would_break_the_file_is_refused() {
    let mut record = read("f5").remove(0);
    for (name, value) in [("Two words", "x"), ("FEN", "x"), ("Result", "maybe")] {
        assert!(record.set_tag(name, value).is_err(), "{name}");
    }
}
