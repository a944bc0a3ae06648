//! Any bytes as a game file. What is accepted must survive each format that can hold it.
#![no_main]

use std::io::Cursor;

use octello::record::{Format, Reader, Record};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(reader) = Reader::new(Cursor::new(input.to_vec()), "file", None) else { return };
    for (index, record) in reader.enumerate() {
        assert!(index <= input.len(), "the reader is not moving on");
        match record {
            Ok(record) => rewrite(&record),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});

fn rewrite(record: &Record) {
    // Some formats leave passes out.
    let moves = |record: &Record| {
        record.game.moves().into_iter().filter(|turn| !turn.is_pass()).collect::<Vec<_>>()
    };
    for format in [Format::Transcript, Format::Ggf, Format::Sgf, Format::Pgn] {
        let Ok(text) = format.write(record) else { continue };
        let copies: Vec<_> = Reader::from_text(&text, Some(record.game.variant())).collect();
        let [Ok(copy)] = &copies[..] else { panic!("{text:?} reads as {copies:?}") };
        assert_eq!(copy.game.start_position(), record.game.start_position(), "{text:?}");
        assert_eq!(moves(copy), moves(record), "{text:?}");
        if matches!(format, Format::Sgf | Format::Pgn) {
            assert_eq!(copy.tag("Black"), record.tag("Black"), "{text:?}");
            assert_eq!(copy.lines().count(), record.lines().count(), "{text:?}");
        }
    }
}
