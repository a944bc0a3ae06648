//! What the fuzz target does with the readers of books.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::file::{self, Format};
use crate::reversi::BoardSize;

const EDAX: Format = Format::Edax(None);

/// What is accepted must survive a cut, a back-up and each format that can hold it.
pub fn read_book_files(input: &[u8]) {
    // A fuzzer would never get past the checksum by itself.
    let mut packed = GzEncoder::new(b"OCTBOOK\0\x01".to_vec(), Compression::none());
    packed.write_all(input).unwrap();
    for bytes in [input, &packed.finish().unwrap()] {
        let Ok((mut book, _)) = file::read(bytes, None) else { continue };
        let cut = file::read(bytes, Some(2)).unwrap().0;
        assert_eq!(cut.len(), book.cut(2).len());
        book.back_up();
        for format in [Format::Octello, Format::Text, EDAX] {
            let mut copy = Vec::new();
            if format.write(&book, &mut copy).is_err() {
                assert!(format == EDAX && book.game != BoardSize::Eight);
                continue;
            }
            let copy = file::read(&copy[..], None).unwrap().0;
            for &(class, node) in book.entries().iter().filter(|_| format != EDAX) {
                assert_eq!(copy.entries()[copy.find(class).unwrap()].1, node, "{format:?}");
            }
        }
    }
}
