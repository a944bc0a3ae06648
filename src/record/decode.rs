//! Bytes as text, whatever their encoding.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::MAX_RECORD_BYTES;

pub const BLOCK: usize = 1 << 16;

pub type Bytes = Box<dyn Read + Send>;

/// A stream as blocks of text, in which every line ends with a line feed.
pub struct Decoder {
    source: BufReader<Bytes>,
    /// The latest encoding that a game in SGF has named.
    declared: Option<&'static Encoding>,
}

impl Decoder {
    pub fn new(source: Bytes) -> Self {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self { source: BufReader::with_capacity(BLOCK, Box::new(source)), declared: None }
    }

    /// Appends what is at hand, so that a pipe is answered line by line. `false` is the end.
    pub fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let mut block = Vec::new();
        while block.len() <= MAX_RECORD_BYTES {
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            // In every encoding, a byte up to `)` is a character by itself.
            let last = bytes.iter().rposition(|&byte| byte <= b')' && byte != b'\r');
            let length = last.map_or(bytes.len(), |last| last + 1);
            block.extend(&bytes[..length]);
            self.source.consume(length);
            if last.is_some() || length == 0 {
                break;
            }
        }
        self.declared = declared_in(&block).or(self.declared);
        match decode(&block, self.declared) {
            lines if lines.contains('\r') => {
                *text += &lines.replace("\r\n", "\n").replace('\r', "\n");
            }
            lines => *text += &lines,
        }
        Ok(!block.is_empty())
    }
}

/// Lines in UTF-8 are left as they are, since files are joined together and edited.
pub fn decode<'a>(bytes: &'a [u8], mut declared: Option<&'static Encoding>) -> Cow<'a, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in lines().filter(|line| str::from_utf8(line).is_err()) {
        detector.feed(line, false);
    }
    // With no domain to go by, "Hélène" is taken for another alphabet.
    let guess = detector.guess(Some(b"fr"), Utf8Detection::Deny);
    let text = lines().map(|line| {
        declared = declared_in(line).or(declared);
        let encoding = if str::from_utf8(line).is_ok() { UTF_8 } else { declared.unwrap_or(guess) };
        encoding.decode_without_bom_handling(line).0
    });
    text.collect::<String>().into()
}

/// SGF's `CA[Shift_JIS]`.
fn declared_in(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[memchr::memmem::find(bytes, b"CA[")? + 3..];
    let encoding = Encoding::for_label(value.split(|&byte| byte == b']').next()?)?;
    (encoding.is_ascii_compatible() && encoding != UTF_8).then_some(encoding)
}
