//! No input makes a reader panic or loop, and whatever it accepts can be written again.

use octello::record::Format;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{START, cases, read_as};

const SAMPLES: [&str; 18] = [
    include_str!("../octi/data/diagram.txt"),
    include_str!("inputs/edax-board.txt"),
    include_str!("inputs/disc-board.txt"),
    include_str!("inputs/empty-first-cell.csv"),
    include_str!("inputs/json-list.json"),
    include_str!("inputs/pocket-fen.fen"),
    include_str!("inputs/reversatile.txt"),
    include_str!("octi-board.txt"),
    "Title\n1. f5 d6\n2. c3 d3\n",
    "---------------------------OX------XO--------------------------- X; F5:+0; --:-127;\n",
    "------\n------\n--OX--\n--XO--\n------\n------ X b3",
    "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1 f5",
    "1 (;GM[Othello]TY[6]RE[+2:r]BO[6 ------ ------ --O*-- --*O-- ------ ------ *]B[b3//1];)",
    "(;GM[2]SZ[8]PB[é\\]]RE[B+2]AB[ed][de:de]AW[dd][ee]PL[B];B[fe](;W[df])(;W[]))",
    "[Variant \"octi\"]\n[Result \"1-0\"]\n\n1. e3+n {c} e7+s (e7+n) 2. e3-e4 1-0\n",
    "c3:1,e3:1,g3:1,c7:2,e7:2,g7:2 4/0/25/0,4/0/25/0 1 0 53+B",
    "{\"format\":1,\"game\":1}",
    "\x14\x18\x01\x01\x01\0\0\0\0\0\x07\x07\x06\0\x18\0\0\0\0\0\0\0\x12\x12 \0\0\0\0\0\0\0\0\0\0\0\0\
     \0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
];

fn survives(bytes: &[u8]) {
    let games = read_as(bytes, None);
    assert!(!games.is_empty() && games.len() <= bytes.len() + 1);
    for record in games.into_iter().flatten() {
        let again = read_as(Format::Pgn.write(&record).unwrap(), None);
        assert_eq!(again[0].as_ref().unwrap().game.position(), record.game.position());
    }
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn random_bytes(bytes in vec(any::<u8>(), 0..200)) {
        survives(&bytes);
    }

    #[test]
    fn damaged_files(
        samples in vec(select(&SAMPLES[..]), 1..3),
        edits in vec((any::<Index>(), 0..3_usize, "[\\PC\n\r]{0,2}|[-\\[\\]();:\"{}0-9bX/\n]{0,3}"), 1..4),
    ) {
        let mut bytes = samples.concat().into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + removed), inserted.bytes());
        }
        survives(&bytes);
    }

    #[test]
    fn boards_of_any_length(length in 0..66_usize, rest in "[-X é;:b3]{0,6}") {
        survives(format!("{}{rest}", &START[..length]).as_bytes());
    }
}
