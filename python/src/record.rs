//! Reading and writing game files, for `octello/records.py`.

use std::io::{Cursor, ErrorKind};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use octello::Variant;
use octello::record::{self, Format};
use pyo3::exceptions::PyFileExistsError;
use pyo3::prelude::*;

use crate::game::Game;
use crate::{value_error, warn};

/// A record as it was read, with its comments and variations.
#[pyclass(module = "octello._octello", frozen)]
pub struct Record(pub record::Record);

#[pymethods]
impl Record {
    #[new]
    fn new(game: Game) -> Self {
        Self(record::Record::new(game.0))
    }

    fn game(&self) -> Game {
        Game(self.0.game.clone())
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags().collect()
    }

    fn result(&self) -> Option<String> {
        self.0.result().map(|result| result.to_string())
    }

    /// The same comments and variations, with this game and these tags.
    fn edited(&self, game: Game, tags: Vec<(String, String)>) -> PyResult<Self> {
        let mut record = self.0.clone();
        if game.0.start_position() != record.game.start_position() {
            record.strip();
        }
        // The file's result is not that of other moves.
        if game.0.position() != record.game.position() {
            record.set_tag("Result", "").map_err(value_error)?;
        }
        record.game = game.0;
        let cleared = self.0.tags().map(|(name, _)| (name, ""));
        for (name, value) in cleared.chain(tags.iter().map(|(name, value)| (&**name, &**value))) {
            record.set_tag(name, value).map_err(value_error)?;
        }
        Ok(Self(record))
    }

    /// The text in a format, and what that leaves out. `previous` is the record above it in a file.
    fn write(
        &self,
        format: &str,
        previous: Option<&Self>,
    ) -> PyResult<(String, Option<&'static str>)> {
        let format = match &*format.to_ascii_lowercase() {
            "pgn" => Format::Pgn,
            "ggf" => Format::Ggf,
            "sgf" => Format::Sgf,
            "transcript" => Format::Transcript,
            _ => return Err(value_error("unknown format: use pgn, ggf, sgf or transcript")),
        };
        let text = match previous {
            Some(previous) => format.write_after(&self.0, &previous.0),
            None => format.write(&self.0),
        };
        Ok((text.map_err(value_error)?, format.omits(&self.0)))
    }
}

/// The records of a file. After a bad game, the next can still be asked for.
#[pyclass(module = "octello._octello")]
pub struct Reader(Mutex<record::Reader>);

#[pymethods]
impl Reader {
    #[staticmethod]
    fn open(py: Python, path: PathBuf, variant: Option<&str>) -> PyResult<Self> {
        let variant = parse(variant)?;
        Ok(py.detach(|| record::Reader::open(&path, variant)).map_err(value_error)?.into())
    }

    #[staticmethod]
    fn of_bytes(bytes: &[u8], name: &str, variant: Option<&str>) -> PyResult<Self> {
        let reader = record::Reader::new(Cursor::new(bytes.to_vec()), name, parse(variant)?);
        Ok(reader.map_err(value_error)?.into())
    }

    #[staticmethod]
    fn of_text(text: &str, variant: Option<&str>) -> PyResult<Self> {
        Ok(record::Reader::from_text(text, parse(variant)?).into())
    }

    /// The next record, or None at the end. With `skip_bad`, a bad game is only warned of.
    fn next(&mut self, py: Python, skip_bad: bool) -> PyResult<Option<Record>> {
        let reader = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        loop {
            let next = py.detach(|| reader.next());
            reader.warnings().iter().try_for_each(|warning| warn(py, warning))?;
            match next.transpose() {
                Err(error) if skip_bad && error.game().is_some() => warn(py, error)?,
                next => return Ok(next.map_err(value_error)?.map(Record)),
            }
        }
    }
}

impl From<record::Reader> for Reader {
    fn from(reader: record::Reader) -> Self {
        Self(Mutex::new(reader))
    }
}

fn parse(variant: Option<&str>) -> PyResult<Option<Variant>> {
    variant.map(str::parse).transpose().map_err(value_error)
}

/// Writes games by the command's rule for what may be replaced.
#[pyfunction]
pub fn write_text(py: Python, path: PathBuf, text: &str, force: bool) -> PyResult<()> {
    py.detach(|| octello::cli::write_text(&path, text, force)).map_err(|error| {
        if error.kind() != ErrorKind::AlreadyExists {
            return error.into();
        }
        let advice = "choose another name, or pass force=True";
        let name = path.display();
        PyFileExistsError::new_err(format!(
            "{name} exists, and what it holds would be lost: {advice}"
        ))
    })
}
