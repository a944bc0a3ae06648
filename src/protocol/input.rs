//! Splitting input into lines, in bounded memory.

use std::io::{self, BufRead};

use crate::text;

/// The longest line that is taken.
pub const MAX_LINE_BYTES: usize = 4 << 20;
/// Enough of a longer line to tell which command it was.
const KEPT_BYTES: usize = 200;

/// A line that is not blank, without the space around it.
pub struct Line {
    /// Bytes that are not UTF-8 have become U+FFFD.
    pub text: String,
    /// Whether the line was too long, and `text` is only its start.
    pub is_cut_short: bool,
}

/// The lines of `input`. A failure to read ends them.
pub fn lines(mut input: impl BufRead) -> impl Iterator<Item = Line> {
    std::iter::from_fn(move || read_line(&mut input).ok().flatten())
        .filter(|line| line.is_cut_short || !line.text.is_empty())
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let Some((mut bytes, is_cut_short)) = text::read_line(input, MAX_LINE_BYTES)? else {
        return Ok(None);
    };
    if is_cut_short {
        bytes.truncate(KEPT_BYTES);
    }
    let text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    Ok(Some(Line { text, is_cut_short }))
}
