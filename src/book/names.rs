//! The names of `othello`'s openings.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::file::{self, BookError, Fault};
use super::reversi::Class;
use crate::game::History;
use crate::reversi::{BoardSize, Variant};
use crate::text::excerpt;

const CUSTOMARY: &str = include_str!("openings.txt");
/// What people put between a name and its moves, or around either.
const SEPARATORS: [char; 8] = [' ', '\t', ',', ';', '=', ':', '|', '"'];

/// Names for the openings of `othello`, in any orientation and order of moves. The default has the
/// customary ones.
///
/// ```
/// use octello::engine::{Game, OpeningNames};
///
/// let mut game = Game::default();
/// for turn in ["c4", "e3", "f6", "e6", "f5"] {
///     game.play_text(turn)?;
/// }
/// assert_eq!(game.opening(&OpeningNames::default()), Some("Tiger"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct OpeningNames(HashMap<Class, String>);

impl Default for OpeningNames {
    fn default() -> Self {
        let mut names = Self(HashMap::new());
        names.add(CUSTOMARY.as_bytes()).expect("the customary openings are legal");
        names
    }
}

impl OpeningNames {
    /// The customary names and those in a file, which take their place where both name a position.
    /// Each line has the moves of an opening and its name, in either order.
    ///
    /// # Errors
    /// If the file cannot be read, or a line has no name, no moves or an illegal move.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let mut names = Self::default();
        let added = File::open(path).map_err(Fault::Io).and_then(|file| names.add(file));
        added.map(|()| names).map_err(|fault| fault.in_file(path))
    }

    pub(crate) fn add(&mut self, list: impl Read) -> Result<(), Fault> {
        for line in file::lines(list) {
            let (number, line) = line?;
            // A spreadsheet writes an empty row as its separators.
            if !line.trim_matches(SEPARATORS).is_empty() {
                let (class, name) = entry(&line).map_err(|cause| Fault::Line(number, cause))?;
                self.0.insert(class, name);
            }
        }
        Ok(())
    }

    /// The name of the last position of the game that has one.
    pub(crate) fn find(&self, game: &History<Variant>) -> Option<&str> {
        let positions = game.earlier().iter().chain([game.position()]).rev();
        (positions.filter(|position| position.variant().size == BoardSize::Eight))
            .find_map(|position| self.0.get(&Class::of(position)?))
            .map(String::as_str)
    }
}

fn entry(line: &str) -> Result<(Class, String), String> {
    let line = line.trim_matches(SEPARATORS);
    // The moves that a piece of the line starts with, if they end where a word does.
    let moves_at = |start: usize| {
        let (position, rest) = file::transcript(BoardSize::Eight, &line[start..])?;
        let is_whole = rest.is_empty()
            || rest.starts_with(SEPARATORS)
            || line[..line.len() - rest.len()].ends_with(SEPARATORS);
        is_whole.then_some((position, rest))
    };
    let name_first = || {
        line.match_indices(SEPARATORS).find_map(|(at, _)| match moves_at(at + 1)? {
            (position, "") => Some((position, &line[..at])),
            _ => None,
        })
    };
    let malformed =
        || format!("{:?} is not moves and a name, as in `f5d6c3d3c4 Tiger`", excerpt(line));
    let (position, name) = moves_at(0).or_else(name_first).ok_or_else(malformed)?;
    let name = first_field(name).trim_matches(SEPARATORS);
    let class = Class::of(&position?).filter(|_| !name.is_empty()).ok_or_else(malformed)?;
    Ok((class, name.to_owned()))
}

/// What follows the moves, without any further columns of a table.
fn first_field(rest: &str) -> &str {
    let rest = rest.trim_start_matches('"');
    let Some(separator @ (',' | ';')) = rest.chars().next() else { return rest };
    let field = rest[1..].trim_start();
    let end = field.strip_prefix('"').map_or(field.find(separator), |it| Some(it.find('"')? + 1));
    &field[..end.unwrap_or(field.len())]
}
