//! Reading a line of any length in bounded memory.

use std::io::{self, BufRead, Read};

/// The next line with its ending, and whether it had more than `limit` bytes before that. Only the
/// start of such a line is kept. `None` at the end of input.
pub fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<(Vec<u8>, bool)>> {
    let mut line = Vec::new();
    if input.take(limit as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    let is_cut_short = line.len() > limit && !line.ends_with(b"\n");
    if is_cut_short {
        line.truncate(limit);
        input.skip_until(b'\n')?;
    }
    Ok(Some((line, is_cut_short)))
}
