//! Each format: what it keeps, and what it refuses.

use octello::engine::{Book, Certainty};

use crate::{QUICK, Scratch, fixture, game, listing, values, walk};

// Boards as bits from a1: the mover's discs and the opponent's.
const START: [u64; 2] = [0x0000_0008_1000_0000, 0x0000_0010_0800_0000];
const AFTER_F5: [u64; 2] = [0x0000_0000_0800_0000, 0x0000_0038_1000_0000];
const D6: u8 = 43;

fn edax(count: u32, records: &[([u64; 2], i16, i8, u8)]) -> Vec<u8> {
    let mut bytes = [&b"XADEKOOB\x04\x06"[..], &[0; 8]].concat();
    bytes.extend([21, 24, 2, 1, 0, count].map(u32::to_le_bytes).concat());
    for &(board, value, leaf_score, leaf_move) in records {
        bytes.extend(board.map(u64::to_le_bytes).concat());
        bytes.extend([0; 16]);
        bytes.extend([value, value - 2, value + 2].map(i16::to_le_bytes).concat());
        bytes.extend([0, 21, leaf_score as u8, leaf_move]);
    }
    bytes
}

fn egaroucid(count: u32, records: &[([u64; 2], i8, i8, u8)]) -> Vec<u8> {
    let mut bytes = [&b"DICUORAGE\x03"[..], &count.to_le_bytes()].concat();
    for &(board, value, leaf_value, leaf_move) in records {
        bytes.extend(board.map(|discs| discs.reverse_bits().to_le_bytes()).concat());
        bytes.extend([value as u8, 21, 0, 0, 0, 0, leaf_value as u8, leaf_move, 21]);
    }
    bytes
}

fn refusal(bytes: &[u8]) -> String {
    Book::read(bytes).unwrap_err().to_string()
}

#[test]
fn a_book_of_format_1_opens_whole() {
    let folder = Scratch::new();
    for name in ["format-1.book", "format-1.txt"] {
        folder.write(name, std::fs::read(fixture(name)).unwrap());
    }
    assert_eq!(folder.rows("format-1.book"), folder.rows("format-1.txt"));
    assert_eq!(folder.positions("format-1.book"), 9);
    let book = folder.book("format-1.book");
    assert_eq!(listing(&book, &game("f5")), "d6 25, f6 -70, f4 -550");
    assert_eq!(listing(&book, &game("f5 d6")), "c3 -25, c5 -100");
    let passing = book.lines(&game("d3 c3 b3 b2 f5 a3 a1 c1"));
    assert_eq!(
        passing[0].moves.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["pass", "e3"]
    );
    assert_eq!(passing[0].certainty, Certainty::Exact);
}

#[test]
fn text_and_our_format_lose_nothing() {
    let folder = Scratch::new();
    for variant in ["othello", "reversi-6", "othello-10"] {
        folder.run(&format!("grow {variant} --variant {variant} --positions 25 {QUICK}"));
        folder.run(&format!("convert {variant} --to text -o text --force"));
        folder.run("convert text --to octello -o copy --force");
        assert_eq!(folder.bytes("copy"), folder.bytes(variant));
    }
}

#[test]
fn edaxs_format_keeps_every_move_to_the_nearest_disc() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 60 {QUICK}"));
    folder.run("convert book --to edax -o book.dat");
    let (ours, theirs) = (folder.book("book"), folder.book("book.dat"));
    walk(&ours, &mut game("f5"), &mut |game| {
        let round = |(turn, value)| (turn, 100 * (f64::from(value) / 100.0).round() as i32);
        let mut rounded: Vec<_> = values(&ours, game).into_iter().map(round).collect();
        let mut read = values(&theirs, game);
        rounded.sort();
        read.sort();
        assert_eq!(read, rounded);
    });
    folder.run("convert book.dat --to edax -o again.dat");
    assert_eq!(folder.rows("again.dat"), folder.rows("book.dat"));

    let refusal = folder.refusal("convert --variant othello-6 --to edax -o six.dat");
    assert!(refusal.contains("8x8 board only") && !folder.path("six.dat").exists(), "{refusal}");
}

#[test]
fn other_programs_books_are_told_by_content_and_read_in_any_image() {
    let books = [
        edax(2, &[(START, -1, -127, 65), (AFTER_F5, 1, 1, D6)]),
        egaroucid(2, &[(START, -1, -126, 125), (AFTER_F5, 1, 1, 63 - D6)]),
    ];
    for bytes in books {
        let book = Book::read(&bytes[..]).unwrap();
        assert_eq!(listing(&book, &game("")), "d3 -100, c4 -100, f5 -100, e6 -100");
        assert_eq!(listing(&book, &game("f5")), "d6 100");
        assert_eq!(listing(&book, &game("c4")), "e3 100");
    }
}

#[test]
fn a_line_of_egaroucids_goes_on_through_a_pass() {
    let before = game("d3 c3 b3 b2 f5 a3 a1 c1");
    let discs = |colour| {
        (before.position().to_string().chars().take(64).enumerate())
            .fold(0, |discs, (square, disc)| discs | u64::from(disc == colour) << square)
    };
    let bytes = egaroucid(1, &[([discs('O'), discs('X')], -30, -126, 125)]);
    assert_eq!(listing(&Book::read(&bytes[..]).unwrap(), &before), "pass 3000");
}

#[test]
fn the_quirks_of_other_programs_books_are_read_as_those_programs_read_them() {
    let open = |name| Book::open(&fixture(name)).unwrap();
    let before_pass = game("c4 c3 f5 b4 a4 a5 c2");
    assert!(listing(&open("pass-sign.dat"), &before_pass).starts_with("a3 2000"));
    let unvalued = Scratch::new().rows(&fixture("unevaluated.dat").display().to_string());
    assert!(unvalued.len() == 4 && unvalued.iter().all(|row| row.contains("+1.00")));
    assert_eq!(listing(&open("illegal-leaf.egbk3"), &game("")), "");
}

#[test]
fn an_edax_book_has_one_level_and_keeps_it_with_its_count_of_wins() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 40 {QUICK}"));
    folder.run("convert book --to edax -o book.dat");
    let (bytes, mut levels) = (folder.bytes("book.dat"), Vec::new());
    let mut rest = &bytes[42..];
    while !rest.is_empty() {
        levels.push(rest[39]);
        rest = &rest[42 + 2 * usize::from(rest[38])..];
    }
    assert_eq!(levels, [bytes[18]; 40]);

    // Level 4 solves the last eight squares, so this leaf is a proved win.
    let mut ending = edax(1, &[([0xffff_ffff_0000_0000, 0xffff_ff00], 6, 6, 0)]);
    (ending[18], ending[22], ending[81]) = (4, 2, 4);
    (ending[58], ending[70], ending[76], ending[78]) = (1, 1, 6, 6);
    folder.write("ending.dat", &ending);
    folder.run("convert ending.dat --to edax -o again.dat");
    let again = folder.bytes("again.dat");
    assert_eq!((&again[18..42], &again[58..82]), (&ending[18..42], &ending[58..82]));
}

#[test]
fn a_position_without_a_leaf_gets_one_for_edax() {
    let folder = Scratch::new();
    folder.write("book", egaroucid(1, &[(AFTER_F5, 0, -126, 125)]));
    folder.run("convert book --to edax -o book.dat --threads 1");
    assert_eq!(values(&folder.book("book.dat"), &game("f5")).len(), 1);
}

#[test]
fn a_cut_keeps_the_values_and_best_moves_of_what_is_left() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 60 {QUICK}"));
    for format in ["octello", "edax", "text"] {
        folder.run(&format!("convert book --to {format} -o whole --force"));
        folder.run("convert whole --plies 3 --to octello -o cut --force");
        let plies =
            |name| folder.json(&format!("info {name}"))["plies"].as_array().unwrap().clone();
        assert_eq!(plies("cut"), plies("whole")[..4]);
        let (whole, cut) = (folder.book("whole"), folder.book("cut"));
        walk(&cut, &mut game("f5"), &mut |game| {
            assert_eq!(values(&cut, game)[0].1, values(&whole, game)[0].1);
        });
    }
}

#[test]
fn a_cut_does_not_revive_a_search_that_a_link_has_overruled() {
    let folder = Scratch::new();
    // In the second book that search also holds f6 down from +3.
    for (row, best) in [("-2 9 f6 -2 512", "f6 -200"), ("+1 9 f6 +3 128", "f6 100")] {
        let rows = format!(
            "---------------------------OX------XXX-------------------------- O {row} ; 1024 9 d6 +1 1024\n\
             ---------------------------OX------OXX-----O-------------------- X +5 9 c3 +5 1024 ; 1024"
        );
        folder.write("whole", format!("octello-book 2 8x8\n{rows}\nend\n"));
        folder.run("convert whole --plies 1 --to octello -o cut --force");
        assert_eq!(listing(&folder.book("whole"), &game("f5")), format!("{best}, d6 -500"));
        assert_eq!(listing(&folder.book("cut"), &game("f5")), best);
    }
}

#[test]
fn every_truncation_and_every_flipped_bit_is_refused_or_harmless() {
    let folder = Scratch::new();
    folder.run(&format!("grow book --positions 12 {QUICK}"));
    for format in ["octello", "edax", "text"] {
        folder.run(&format!("convert book --to {format} -o copy --force"));
        let bytes = folder.bytes("copy");
        for length in 20..bytes.len() - usize::from(format == "text") {
            let cause = refusal(&bytes[..length]);
            assert!(cause.contains("truncated") || format == "text", "{format}: {cause}");
        }
    }
    // Only our format has a checksum. A few bits of its gzip header mean nothing.
    let (bytes, whole) = (folder.bytes("book"), folder.book("book"));
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        if let Ok(book) = Book::read(&damaged[..]) {
            walk(&whole, &mut game("f5"), &mut |game| {
                assert_eq!(book.lines(game), whole.lines(game));
            });
        }
    }
}

#[test]
fn a_damaged_book_is_refused_with_the_cause() {
    let text = |rows| format!("octello-book 1 8x8\n{rows}").into_bytes();
    for (bytes, cause) in [
        (vec![], "the file is empty"),
        (b"f5d6c3\n".to_vec(), "this is not a book"),
        (b"OCTBOOK\0\x03".to_vec(), "version 3 of Octello's book format"),
        (b"DICUORAGE\x02".to_vec(), "version 2 of Egaroucid's book format"),
        (edax(u32::MAX, &[(AFTER_F5, 1, 1, D6)]), "truncated"),
        (egaroucid(u32::MAX, &[]), "truncated"),
        (edax(0, &[(AFTER_F5, 1, 1, D6)]), "more in it than its count"),
        (edax(1, &[(AFTER_F5, 1, 1, 0)]), "a move is illegal"),
        (edax(1, &[(AFTER_F5, 1, 1, 64)]), "a move is illegal"),
        (edax(1, &[(AFTER_F5, 999, 1, D6)]), "greater than the board allows"),
        (egaroucid(1, &[([1, 1], 0, 0, 0)]), "a board is impossible"),
        (text("f5 0"), "lacks the line `end`"),
        (text("f5 0,5\nend"), "line 2: \"0,5\" is not a value"),
        (text("f5 0\nd3 0\nend"), "line 3: an earlier line has this position"),
        (text("f5 0 9 a1 0\nend"), "line 2: a1 flips nothing"),
        (text("end\nf5 0"), "line 3: nothing may follow"),
    ] {
        assert!(refusal(&bytes).contains(cause), "{}", refusal(&bytes));
    }
    assert!(Book::read(std::io::repeat(b' ')).is_err());
    let endless = std::io::Read::chain(&b"octello-book 1 8x8\n"[..], std::io::repeat(b'x'));
    assert_eq!(Book::read(endless).unwrap_err().to_string(), "line 2: it is too long");
}
