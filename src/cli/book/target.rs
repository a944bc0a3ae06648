//! The book that a command adds to, and what `--force` lets it replace.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::book::file::{self, store};
use crate::book::reversi::Book;
use crate::cli::common::output::Force;

pub const FORCE_HELP: &str = "Replace FILE if it is not a sound book in Octello's format. \
    The positions of a book in another format are kept";

pub struct Target<'a> {
    pub path: &'a Path,
    /// What the file holds, if there is one yet.
    pub book: Option<Book>,
    is_replaced: bool,
}

impl<'a> Target<'a> {
    pub fn claim(path: &'a Path, force: Force, inputs: &[impl AsRef<Path>]) -> Result<Self> {
        let refusal = match store::load(path) {
            Ok(book) => return Ok(Self { path, book, is_replaced: false }),
            Err(refusal) => refusal,
        };
        ensure!(path.is_file(), refusal);
        force.sparing(inputs).spare_inputs(path)?;
        ensure!(force.force, "{refusal}. With --force the file is replaced");
        Ok(Self {
            path,
            book: file::open(path, None).ok().map(|(book, _)| book),
            is_replaced: true,
        })
    }

    pub fn save(&mut self, book: &mut Book) -> Result<()> {
        let save = if self.is_replaced { store::replace } else { store::save };
        save(book, self.path)?;
        self.is_replaced = false;
        Ok(())
    }
}
