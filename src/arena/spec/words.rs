//! Splitting an engine's description into words, with paths kept whole.

use std::borrow::Cow;
use std::env::consts::EXE_SUFFIX;
use std::path::Path;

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
    let words = shlex::split(&quote_paths(text, exists)).ok_or(SpecError::Quoting)?;
    // A line break in a word could smuggle a command to the engine.
    if words.iter().any(|word| printable(word) != *word) {
        return Err(SpecError::ControlCharacter);
    }
    Ok(words)
}

/// Quotes each path that begins a word or follows `=`, unless it is already within quotes.
fn quote_paths(mut rest: &str, exists: impl Fn(&str) -> bool) -> String {
    let mut quoted = String::new();
    while !rest.is_empty() {
        let path = leading_path(rest, &exists).filter(|_| shlex::split(&quoted).is_some());
        let length =
            path.map_or_else(|| rest.find([' ', '=']).map_or(rest.len(), |at| at + 1), str::len);
        let (piece, after) = rest.split_at(length);
        quoted += &path.and_then(|path| shlex::try_quote(path).ok()).unwrap_or(Cow::from(piece));
        rest = after;
    }
    quoted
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
        let words = |text: &str| shlex::split(&quote_paths(text, |it| it == engine || it == book));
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
    }
}
