//! The file of labelled positions.
//!
//! A file is `OCTL`, a version byte and the board's width, then the positions of each game: their
//! number in two bytes, and for each the mover's discs, the opponent's, and the mover's score in
//! hundredths of a disc in two bytes. Discs take 8 bytes, with 8 bits to a row, or on 10x10 16
//! bytes, laid out as in [`Size`]. All is little-endian.

use anyhow::{Context, ensure};
use nom::Parser;
use nom::bytes::complete::{tag, take};
use nom::combinator::{all_consuming, verify};
use nom::multi::{length_count, many0};
use nom::number::complete::{le_i16, le_u16, u8 as byte};

use crate::reversi::bits::Bits;
use crate::reversi::board::Board;
use crate::reversi::size::Size;

const MAGIC: &[u8] = b"OCTL\x01";

#[derive(Clone, Copy)]
pub struct Sample<S: Size> {
    pub board: Board<S>,
    /// The score for the mover, in hundredths of a disc.
    pub label: f32,
}

pub fn encode<S: Size>(games: &[Vec<Sample<S>>]) -> Vec<u8> {
    let mut bytes = [MAGIC, &[S::SIZE.width()]].concat();
    for samples in games {
        bytes.extend((samples.len() as u16).to_le_bytes());
        for &Sample { board, label } in samples {
            bytes.extend(bytemuck::cast_slice::<_, u8>(&[board.own, board.enemy]));
            bytes.extend((label as i16).to_le_bytes());
        }
    }
    bytes
}

pub fn decode<S: Size>(bytes: &[u8]) -> anyhow::Result<Vec<Vec<Sample<S>>>> {
    const DAMAGED: &str = "not a whole file of labelled positions";
    let (bytes, (_, width)) = (tag::<_, _, ()>(MAGIC), byte).parse(bytes).ok().context(DAMAGED)?;
    let wanted = S::SIZE.width();
    ensure!(width == wanted, "its positions are on a {width}x{width} board, not {wanted}x{wanted}");

    let discs = || take::<_, _, ()>(size_of::<S::Bits>()).map(bytemuck::pod_read_unaligned);
    let board = verify((discs(), discs()), |&(own, enemy): &(S::Bits, S::Bits)| {
        !(own & enemy | (own | enemy) & !S::all()).any()
    });
    let score = verify(le_i16, |score| u32::from(score.unsigned_abs()) <= 100 * S::SQUARES);
    let sample = (board, score)
        .map(|((own, enemy), score)| Sample { board: Board { own, enemy }, label: score.into() });
    Ok(all_consuming(many0(length_count(le_u16, sample))).parse(bytes).ok().context(DAMAGED)?.1)
}
