//! Telling whether an engine is still the one that played a match's earlier games.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use flate2::CrcReader;
use serde::{Deserialize, Serialize};

use super::spec::EngineSpec;

const DATA_WORDS: [&str; 4] = ["book", "eval", "nnue", "weight"];

/// The checksum of each engine's files, by the names of the engine and the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprints(BTreeMap<String, BTreeMap<String, String>>);

impl Fingerprints {
    pub fn of(engines: &[EngineSpec]) -> Self {
        let checksums = |spec| {
            let files = engine_files(spec);
            files.filter_map(|(name, path)| Some((name, checksum(&path)?))).collect()
        };
        Self(engines.iter().map(|spec| (spec.name.clone(), checksums(spec))).collect())
    }

    /// Takes in newer checksums, and returns the first change. A known engine gains no files, since
    /// one that has appeared meanwhile is likely its own output.
    pub fn update(&mut self, newer: &Self) -> Option<Error> {
        let mut change = None;
        for (engine, files) in &newer.0 {
            let known = self.0.entry(engine.clone()).or_insert_with(|| files.clone());
            for (file, old) in known {
                if let Some(new) = files.get(file).filter(|&new| new != old) {
                    change.get_or_insert_with(|| changed(engine, file));
                    old.clone_from(new);
                }
            }
        }
        change
    }

    /// Checks the program alone, since an engine that is playing may write to its other files.
    pub fn check_program(&self, spec: &EngineSpec) -> Result<()> {
        let old = self.0.get(&spec.name).and_then(|files| files.get(&spec.program));
        match old.zip(spec.program_file().and_then(|path| checksum(&path))) {
            Some((old, new)) if *old != new => Err(changed(&spec.name, &spec.program)),
            _ => Ok(()),
        }
    }
}

fn changed(engine: &str, file: &str) -> Error {
    anyhow!("engine '{engine}' has changed: {file} is not the file that it was")
}

/// The program, each file that an argument or an option names, and the data files in `dir`. Each
/// comes with its name in the spec or within `dir`.
pub fn engine_files(spec: &EngineSpec) -> impl Iterator<Item = (String, PathBuf)> {
    let dir = Path::new(spec.dir.as_deref().unwrap_or_default());
    let names =
        inputs(spec).map(PathBuf::from).chain(spec.dir.iter().flat_map(|_| data_files(dir)));
    let files = names.map(|name| (name.to_string_lossy().into_owned(), dir.join(name)));
    // A pipe or a device might never end.
    let files = files.filter(|(_, path)| path.is_file());
    files.chain(spec.program_file().map(|path| (spec.program.clone(), path)))
}

/// What looks like weights or a book in `dir` or a folder just below it. Edax, for one, reads
/// `data/eval.dat` without being told to.
fn data_files(dir: &Path) -> impl Iterator<Item = PathBuf> {
    let list = |folder: PathBuf| {
        let entries = fs::read_dir(dir.join(&folder)).into_iter().flatten().flatten();
        entries.map(move |entry| folder.join(entry.file_name()))
    };
    list(PathBuf::new()).flat_map(move |path| list(path.clone()).chain([path])).filter(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        DATA_WORDS.iter().any(|word| name.contains(word)) && !name.contains("log")
    })
}

/// The values of the arguments and options, but not those of a flag or option that names a log.
fn inputs(spec: &EngineSpec) -> impl Iterator<Item = &str> {
    let flags = [&spec.program].into_iter().chain(&spec.arguments);
    let arguments = flags.zip(&spec.arguments).map(|(before, word)| {
        let flag = if before.starts_with('-') && !before.contains('=') { before } else { "" };
        word.split_once('=').filter(|_| word.starts_with('-')).unwrap_or((flag, word))
    });
    let options = spec.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let is_input = |(key, _): &(&str, &str)| !key.to_ascii_lowercase().contains("log");
    arguments.chain(options).filter(is_input).map(|(_, value)| value)
}

/// The length and CRC-32 of a file.
fn checksum(path: &Path) -> Option<String> {
    let mut file = CrcReader::new(File::open(path).ok()?);
    let length = io::copy(&mut file, &mut io::sink()).ok()?;
    Some(format!("{length}-{:08x}", file.crc().sum()))
}
