//! A stand-in for a memory map, where the system has none.

use std::io;
use std::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// Zeroed bytes that begin on a cache line.
pub struct Pages {
    bytes: Vec<u8>,
    start: usize,
}

impl Pages {
    pub fn map_anon(length: usize) -> io::Result<Self> {
        let mut bytes = Vec::<u8>::new();
        bytes.try_reserve_exact(length.saturating_add(CACHE_LINE))?;
        let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        bytes.resize(start + length, 0);
        Ok(Self { bytes, start })
    }
}

impl Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}
