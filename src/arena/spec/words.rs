//! Splitting an engine's description into words, with paths kept whole.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take, take_till};
use nom::character::complete::{char, multispace0, one_of};
use nom::combinator::{all_consuming, map_opt, opt, peek, recognize, rest};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::SpecError;
use crate::text::printable;

/// Bounds the number of paths that are looked up for each word.
const MAX_SPACES_IN_PATH: usize = 16;

/// Splits as a shell would, except that text that names an existing file or folder is one word,
/// with its spaces, backslashes and apostrophes. Relative paths are also looked for in `dir`.
pub fn split(text: &str, dir: Option<&str>) -> Result<Vec<String>, SpecError> {
    let exists = |path: &str| {
        let mut folders = dir.into_iter().chain([""]).map(Path::new);
        folders.any(|it| it.join(path).exists() || it.join(path.to_owned() + EXE_SUFFIX).exists())
    };
    let words = words(text, exists).ok_or(SpecError::Quoting)?;
    // A line break in a word could smuggle a command to the engine.
    if words.iter().any(|word| printable(word) != *word) {
        return Err(SpecError::ControlCharacter);
    }
    Ok(words)
}

/// `None` if a quotation or an escape is not finished.
fn words(text: &str, exists: impl Fn(&str) -> bool) -> Option<Vec<String>> {
    let path = || map_opt(peek(rest), |it| leading_path(it, &exists)).flat_map(tag);
    let value = recognize((char('='), opt(path()))).map(str::to_owned);
    let start = alt((path().map(str::to_owned), piece, tag("=").map(str::to_owned)));
    let word = (start, many0(alt((piece, value)))).map(|(start, rest)| start + &rest.concat());
    let mut words = all_consuming(preceded(multispace0, many0(terminated(word, multispace0))));
    words.parse(text).ok().map(|(_, words)| words)
}

/// Part of a word: plain text, an escaped character or a quotation.
fn piece(text: &str) -> IResult<&str, String, ()> {
    let escape = preceded(char('\\'), recognize(one_of("\"\\$`")));
    let quoted = many0(alt((is_not("\"\\"), escape, tag("\\"))));
    alt((
        is_not(" \t\r\n'\"\\=").map(str::to_owned),
        preceded(char('\\'), take(1_usize)).map(str::to_owned),
        delimited(char('\''), take_till(|c| c == '\''), char('\'')).map(str::to_owned),
        delimited(char('"'), quoted, char('"')).map(|parts| parts.concat()),
    ))
    .parse(text)
}

/// The longest run of words at the start of `text` that exists and that a shell would mangle.
fn leading_path(text: &str, exists: impl Fn(&str) -> bool) -> Option<&str> {
    let ends = text.match_indices(' ').map(|(at, _)| at).chain([text.len()]);
    (ends.take(MAX_SPACES_IN_PATH + 1).map(|end| &text[..end]))
        .filter(|path| path.trim() == *path && path.contains([' ', '\\', '\'']) && exists(path))
        .last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paths_that_exist_are_kept_whole() {
        let (engine, book) = (r"C:\Program Files\Ann's\edax.exe", r"D:\books\main.dat");
        let words = |text: &str| words(text, |it| it == engine || it == book);
        assert_eq!(words(engine).unwrap(), [engine]);
        assert_eq!(
            words(&format!("{engine} -b {book} -l 3")).unwrap(),
            [engine, "-b", book, "-l", "3"]
        );
        for quote in ["", "\""] {
            let text = format!("cmd={quote}{engine}{quote} name=a");
            assert_eq!(words(&text).unwrap(), [&format!("cmd={engine}"), "name=a"]);
        }
        assert_eq!(words(&format!("cmd='a {book}'")).unwrap(), [format!("cmd=a {book}")]);
        assert_eq!(words(r"my\ engine -x").unwrap(), ["my engine", "-x"]);
        assert_eq!(words(r#" a"b \"c\" \d"'e f' '' #g "#).unwrap(), [r#"ab "c" \de f"#, "", "#g"]);
    }
}
