//! Tables with a header: CSV, TSV and their kin.

use std::io::{Cursor, SeekFrom};

use csv::{Position, ReaderBuilder, StringRecord};

use super::entry::{Entry, Expected};
use super::line::{self, Kind};
use crate::record::input::normalise;
use crate::record::position::side;
use crate::record::replay::variant_called;
use crate::record::tags::tag_called;

const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Moves,
    Position,
    Side,
    Variant,
    /// The name of an opening.
    Name,
    Tag(&'static str),
    /// A count or a key.
    Number,
    Unknown,
}

impl Column {
    fn called(name: &str) -> Self {
        let letters: String = normalise(name).chars().filter(|c| c.is_alphanumeric()).collect();
        match &*letters.to_lowercase() {
            "moves" | "gamemoves" | "movelist" | "transcript" | "sequence" | "record" | "kifu"
            | "棋譜" => Self::Moves,
            "board" | "position" | "fen" | "obf" => Self::Position,
            "side" | "turn" | "tomove" | "sidetomove" => Self::Side,
            "variant" => Self::Variant,
            "name" => Self::Name,
            "opening" | "openingname" => Self::Tag("Opening"),
            "winner" => Self::Tag("Winner"),
            "player1" | "player1name" => Self::Tag("Player1"),
            "player2" | "player2name" => Self::Tag("Player2"),
            "id" | "no" | "nr" | "number" | "game" | "move" | "ply" => Self::Number,
            _ => tag_called(name).map_or(Self::Unknown, Self::Tag),
        }
    }
}

pub struct Table {
    pub delimiter: char,
    /// Empty if the table has no header, or none that we can make sense of.
    columns: Vec<Column>,
    /// It is slow to build, so one serves every row.
    reader: csv::Reader<Cursor<Vec<u8>>>,
}

impl Table {
    /// A table whose cells are only told apart by what they hold.
    pub fn unnamed(delimiter: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        Self { delimiter, columns: Vec::new(), reader: builder.from_reader(Cursor::default()) }
    }

    /// The table that a line of words is the header of, if it is one.
    pub fn headed_by(words: &str) -> Option<Self> {
        let delimiter = DELIMITERS.into_iter().rev().max_by_key(|&it| words.matches(it).count())?;
        let names = words.split(delimiter);
        let is_known = names.clone().any(|name| Column::called(name) != Column::Unknown);
        // Sentences have a space after each mark.
        let is_header =
            is_known || delimiter == ';' && names.skip(1).all(|name| !name.starts_with(' '));
        if !words.contains(delimiter) || !is_header {
            return None;
        }
        let mut table = Self::unnamed(delimiter);
        if is_known {
            table.columns = table.cells(words)?.iter().map(Column::called).collect();
        }
        Some(table)
    }

    /// Whether `row` ends inside a quoted cell.
    pub fn is_cut_short(&mut self, row: &str) -> bool {
        let delimiter = self.delimiter;
        let is_quoted = !self.columns.is_empty()
            && (row.starts_with('"') || row.contains('"') && row.contains(delimiter));
        let mut count = |text: &str| self.cells(text).map(|cells| cells.len());
        is_quoted && count(row) == count(&format!("{row}{delimiter}"))
    }

    /// The class of a row, or `None` if it does not fit the header.
    pub fn classify(&mut self, row: &str, expected: Expected) -> Option<Kind> {
        if self.columns.is_empty() {
            return None;
        }
        let cells = self.cells(row).filter(|cells| cells.len() == self.columns.len())?;
        let columns = || self.columns.iter().copied().zip(cells.iter().map(normalise));
        let named = |wanted| columns().find(|(column, _)| *column == wanted).map(|(_, cell)| cell);
        let start = named(Column::Position).unwrap_or_default();
        let mover = named(Column::Side)
            .filter(|it| !start.is_empty() && side::bare(it).is_ok())
            .unwrap_or_default();
        let game = |text: &str| match line::classify(text, expected) {
            Kind::Entry(entry) => Some(*entry),
            _ => None,
        };
        let by_name =
            game(&format!("{start} {mover} {}", named(Column::Moves).unwrap_or_default()));
        let entry = by_name.or_else(|| {
            let mut games = columns().filter_map(|(column, cell)| Some((column, game(&cell)?)));
            // On a score sheet the cells under Black and White are single moves.
            let (column, entry) = games.next().filter(|_| games.next().is_none())?;
            let is_list = entry.position.is_some() || entry.moves.trim().len() > 3;
            let may_be_moves = !matches!(column, Column::Tag(name) if name != "Opening");
            (is_list && may_be_moves).then_some(entry)
        });
        let Some(mut entry) = entry else {
            let joined = cells.iter().collect::<Vec<_>>().join("\t");
            return Some(line::classify(&normalise(&joined), expected));
        };
        for (column, cell) in self.columns.iter().zip(&cells) {
            // A column of openings may hold their moves, and not their names.
            if let Column::Tag(name) = column
                && (*name != "Opening" || game(cell).is_none())
            {
                entry.tags.set(name, cell);
            }
        }
        let written = || self.columns.iter().zip(&cells);
        let other = || written().find(|it| *it.0 == Column::Unknown && game(it.1).is_none());
        if expected == Expected::Names {
            let name = written().find(|it| *it.0 == Column::Name).or_else(other);
            name.map_or("", |it| it.1).clone_into(&mut entry.label);
        }
        entry.variant =
            named(Column::Variant).and_then(|it| variant_called(it.trim())).or(entry.variant);
        Some(Kind::of(Ok(Entry { is_whole: true, ..entry })))
    }

    fn cells(&mut self, row: &str) -> Option<StringRecord> {
        *self.reader.get_mut() = Cursor::new(row.into());
        self.reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        let mut cells = StringRecord::new();
        self.reader.read_record(&mut cells).ok()?.then_some(cells)
    }
}
