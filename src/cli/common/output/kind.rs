//! What each kind of output can replace with nothing lost.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use super::annotation;
use crate::record::Reader;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Games or openings. They replace only a file that they repeat or extend.
    Text,
    /// The same, for a format that always begins with these bytes.
    Data(&'static [u8]),
    /// As `Data`, but too long in the making to be thrown away: if refused, it is kept beside.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    Costly(&'static [u8]),
    /// Lines that begin with a time. They are appended to others like them.
    Log,
    /// These replace whatever the same subcommand drew before.
    PositionPicture,
    ReviewPicture,
    ReviewPage,
    /// It replaces an earlier annotation whose games and whose user's remarks it keeps.
    Annotation,
}

/// Enough of a file to tell what it is.
const HEAD_BYTES: u64 = 1 << 16;

impl Kind {
    /// What can be told before the output is made.
    pub(super) fn could_replace(self, old: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        File::open(old)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let text = String::from_utf8_lossy(&head);
        Ok(match self {
            Self::Text => !head.contains(&0),
            Self::Data(start) | Self::Costly(start) => head.starts_with(start),
            Self::Log => text.split_once(' ').is_some_and(|(first, _)| is_time_stamp(first)),
            Self::PositionPicture => picture(&text).is_some_and(|first| !is_heading(first)),
            Self::ReviewPicture => picture(&text).is_some_and(is_heading),
            Self::ReviewPage => is_page(&text),
            Self::Annotation => annotation::is_annotation(old),
        })
    }

    /// Whether nothing is lost if the file `new` replaces `old`.
    pub(super) fn keeps(self, old: &Path, new: &Path) -> io::Result<bool> {
        match self {
            Self::Text | Self::Data(_) | Self::Costly(_) => begins_with(new, old),
            Self::Annotation => Ok(begins_with(new, old)?
                || Reader::open(new, None).is_ok_and(|new| annotation::keeps(old, new))),
            Self::Log | Self::PositionPicture | Self::ReviewPicture | Self::ReviewPage => {
                self.could_replace(old)
            }
        }
    }

    pub(super) fn loss(self) -> &'static str {
        match self {
            Self::Text | Self::Data(_) | Self::Costly(_) => "what it holds would be lost",
            Self::Annotation => "holds something that the new annotation would lose",
            Self::Log => "is not a log",
            Self::PositionPicture => "is not a picture that analyze drew",
            Self::ReviewPicture => "is not a picture that review drew",
            Self::ReviewPage => "is not a page that review wrote",
        }
    }
}

fn begins_with(whole: &Path, start: &Path) -> io::Result<bool> {
    let bytes = |path| File::open(path).map(|file| BufReader::new(file).bytes());
    let mut whole = bytes(whole)?;
    for byte in bytes(start)? {
        if whole.next().transpose()? != Some(byte?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The engine's log has the date and time, and a match's has seconds to six places.
fn is_time_stamp(word: &str) -> bool {
    humantime::parse_rfc3339(word).is_ok()
        || word.parse().is_ok_and(|seconds: f64| format!("{seconds:.6}") == word)
}

/// The first element after the background, if the picture begins as ours do. One that an editor
/// has saved no longer does.
fn picture(text: &str) -> Option<&str> {
    let mut lines = text.lines();
    let is_ours =
        lines.next()?.ends_with(r#"role="img" font-family="Helvetica, Arial, sans-serif">"#)
            && lines.nth(1)? == "<rect width='100%' height='100%' fill='#fff'/>";
    lines.next().filter(|_| is_ours)
}

/// A review begins with the players' names, and a position with its board.
fn is_heading(element: &str) -> bool {
    element.starts_with("<text") && element.contains("font-weight='bold'")
}

fn is_page(text: &str) -> bool {
    text.starts_with("<!doctype html>")
        && text.contains("content=\"default-src 'none'; style-src 'unsafe-inline'; script-src")
        && text.contains("<link rel=\"icon\" href=\"data:,\">")
}
