//! A file as a stream of text, whatever its encoding, read a bounded piece at a time.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use super::{Cause, MAX_RECORD_BYTES};

const BLOCK: usize = 1 << 16;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// DOS programs end a text file with this.
const END_OF_FILE_MARK: u8 = 0x1a;

pub type Bytes = Box<dyn Read + Send>;

/// Buffered bytes of an ASCII-compatible text, and the number of the line that they start in.
pub struct Input {
    source: Bytes,
    buffer: Vec<u8>,
    start: usize,
    line: usize,
    /// The number of the last line that was taken whole.
    taken: usize,
    /// The tabs skipped at the start of this line. In a table each is an empty cell.
    tabs: usize,
    after_carriage_return: bool,
    ended: bool,
}

impl Input {
    pub fn new(source: Bytes) -> Self {
        let buffer = Vec::new();
        Self {
            source,
            buffer,
            start: 0,
            line: 1,
            taken: 0,
            tabs: 0,
            after_carriage_return: false,
            ended: false,
        }
    }

    /// Reads `source`, which starts with `head`, as text.
    pub fn decoding(source: Bytes, head: &[u8]) -> Result<Self, Cause> {
        let unmarked = unmarked_utf16(head);
        if unmarked.is_none() && Encoding::for_bom(head).is_none() {
            refuse_binary(head)?;
        }
        let text =
            DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(source);
        Ok(Self::new(Box::new(text)))
    }

    pub fn leading_tabs(&self) -> usize {
        self.tabs
    }

    /// Whether more text has arrived, so that looking at it will not wait on a pipe.
    pub fn has_text_at_hand(&self) -> bool {
        !self.buffer[self.start..].trim_ascii_start().is_empty()
    }

    pub fn line_number(&self) -> usize {
        self.line
    }

    /// Whether a blank line has been passed since the last line was taken.
    pub fn follows_gap(&self) -> bool {
        self.line > self.taken + 1
    }

    /// The next bytes, as many as `length` asks for once it has seen enough, or all that are left.
    pub fn peek(&mut self, length: impl Fn(&[u8]) -> Option<usize>) -> Result<&[u8], Cause> {
        loop {
            let held = &self.buffer[self.start..];
            let found = length(held).or(self.ended.then_some(held.len()));
            match found {
                _ if found.unwrap_or(held.len()) > MAX_RECORD_BYTES => return Err(Cause::TooLong),
                Some(length) => return Ok(&self.buffer[self.start..][..length]),
                None => self.fill()?,
            }
        }
    }

    /// The rest of the line, without its ending.
    pub fn peek_line(&mut self) -> Result<&[u8], Cause> {
        self.peek(|bytes| memchr::memchr2(b'\n', b'\r', bytes))
    }

    /// Moves past bytes that were peeked at.
    pub fn consume(&mut self, length: usize) {
        let bytes = &self.buffer[self.start..][..length];
        for at in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let after_return =
                bytes[..at].last().map_or(self.after_carriage_return, |&it| it == b'\r');
            self.line += usize::from(bytes[at] == b'\r' || !after_return);
        }
        self.after_carriage_return =
            bytes.last().map_or(self.after_carriage_return, |&it| it == b'\r');
        self.start += length;
    }

    /// The next `length` bytes of the line, which were peeked at.
    pub fn take(&mut self, length: usize) -> String {
        let text = decode(&self.buffer[self.start..][..length]).into_owned();
        self.skip(length);
        text
    }

    /// Moves past `length` bytes of the line, which were peeked at.
    pub fn skip(&mut self, length: usize) {
        self.start += length;
        self.after_carriage_return &= length == 0;
        self.taken = self.line;
    }

    pub fn take_line(&mut self) -> Result<String, Cause> {
        let length = self.peek_line()?.len();
        Ok(self.take(length))
    }

    /// Moves to the next visible character and returns its first byte, or `None` at the end.
    pub fn skip_space(&mut self) -> Result<Option<u8>, Cause> {
        loop {
            let next = self.peek(|bytes| match bytes.first()? {
                0xef => (bytes.len() >= BYTE_ORDER_MARK.len()).then_some(BYTE_ORDER_MARK.len()),
                _ => Some(1),
            })?;
            match *next {
                [] => return Ok(None),
                [byte] if byte.is_ascii_whitespace() || byte == END_OF_FILE_MARK => {
                    self.tabs =
                        if is_line_end(byte) { 0 } else { self.tabs + usize::from(byte == b'\t') };
                    self.consume(1);
                }
                _ if next == BYTE_ORDER_MARK => self.consume(BYTE_ORDER_MARK.len()),
                [byte, ..] => return Ok(Some(byte)),
            }
        }
    }

    /// Reads what is at hand, so that a pipe is answered line by line. A long piece doubles
    /// instead, which keeps the cost of looking through it again linear.
    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let held = self.buffer.len();
        if held >= BLOCK {
            let wanted = held.min(MAX_RECORD_BYTES + 1 - held);
            self.source.by_ref().take(wanted as u64).read_to_end(&mut self.buffer)?;
        } else {
            self.buffer.extend(read_block(&mut self.source)?);
        }
        self.ended = self.buffer.len() == held;
        Ok(())
    }
}

/// The bytes that one read gives; none at the end.
pub fn read_block(source: &mut Bytes) -> io::Result<Vec<u8>> {
    let mut block = vec![0; BLOCK];
    loop {
        match source.read(&mut block) {
            Ok(length) => {
                block.truncate(length);
                return Ok(block);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// UTF-8 where the bytes are that, else Latin-1 as Windows extends it.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// Full-width letters, digits and spaces as their plain forms.
pub fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfkc().collect::<String>().into() }
}

/// UTF-16 with no byte-order mark shows by the zeros in its ASCII characters.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn refuse_binary(head: &[u8]) -> Result<(), Cause> {
    const ARCHIVES: [&[u8]; 4] = [b"PK\x03\x04", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ"];
    if ARCHIVES.iter().any(|magic| head.starts_with(magic)) {
        Err(Cause::Unsupported("a compressed file (unpack it first)".to_owned()))
    } else if head.iter().take(32).any(|&byte| byte == 0) {
        Err(Cause::Malformed("this is neither text nor a WTHOR game file".to_owned()))
    } else {
        Ok(())
    }
}
