//! A file of JSON objects, one a line, that is written so as to survive a kill.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{MAX_BYTES, at};
use crate::platform::Draft;
use crate::record::match_line::{FormatError, from_json};

/// It is open only while it is written to, since Windows cannot replace a file that is open.
pub struct Journal {
    path: PathBuf,
}

/// How a journal ends.
#[derive(Clone, Copy)]
pub enum Tail {
    Clean,
    /// With a whole object, but no newline.
    Unterminated,
    /// With part of an object, which begins at this offset.
    Torn(u64),
}

impl Journal {
    pub fn open(path: PathBuf) -> Result<Self> {
        File::options().append(true).create(true).open(&path).map_err(at(&path))?;
        Ok(Self { path })
    }

    fn file(&self) -> io::Result<File> {
        File::options().append(true).open(&self.path)
    }

    pub fn is_empty(&self) -> Result<bool> {
        Ok(fs::metadata(&self.path).map_err(at(&self.path))?.len() == 0)
    }

    /// Makes the file end with a whole line.
    pub fn repair(&mut self, tail: Tail) -> Result<()> {
        match tail {
            Tail::Clean => Ok(()),
            Tail::Unterminated => self.file().and_then(|mut file| file.write_all(b"\n")),
            // Windows does not let an appending handle shorten its file.
            Tail::Torn(length) => {
                File::options().write(true).open(&self.path).and_then(|file| file.set_len(length))
            }
        }
        .map_err(at(&self.path))
    }

    pub fn append(&mut self, value: &impl Serialize) -> Result<()> {
        self.file().and_then(|mut file| write_line(&mut file, value)).map_err(at(&self.path))
    }

    /// Changes every line, or none.
    pub fn rewrite<T: Serialize + DeserializeOwned>(
        &mut self,
        mut change: impl FnMut(&mut T) -> Result<()>,
    ) -> Result<()> {
        let draft = Draft::new(&self.path).map_err(at(&self.path))?;
        read(&self.path, |mut value| {
            change(&mut value)?;
            Ok(write_line(&mut draft.file(), &value)?)
        })?;
        draft.finish().map_err(at(&self.path))
    }
}

/// One write keeps the line whole for anyone who is reading.
fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(value)? + "\n").as_bytes())
}

/// Hands over each object. An error from `each` is reported with the line's number.
pub fn read<T: DeserializeOwned>(
    path: &Path,
    mut each: impl FnMut(T) -> Result<()>,
) -> Result<Tail> {
    let mut reader = BufReader::new(File::open(path).map_err(at(path))?);
    let (mut line, mut offset, mut number) = (Vec::new(), 0, 0);
    loop {
        number += 1;
        let refuse = |cause: String| anyhow!("{}, line {number}: {cause}", path.display());
        line.clear();
        let read = reader.by_ref().take(MAX_BYTES).read_until(b'\n', &mut line);
        let length = read.map_err(at(path))? as u64;
        if length == MAX_BYTES {
            return Err(refuse(format!("it is longer than {} MB", MAX_BYTES >> 20)));
        }
        let is_last = !line.ends_with(b"\n");
        match from_json(&line) {
            Ok(value) => each(value).map_err(|error| refuse(error.to_string()))?,
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(FormatError::Json(_)) if is_last => return Ok(Tail::Torn(offset)),
            Err(error) => return Err(refuse(error.to_string())),
        }
        if is_last {
            return Ok(if length > 0 { Tail::Unterminated } else { Tail::Clean });
        }
        offset += length;
    }
}
