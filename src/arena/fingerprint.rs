//! Telling whether an engine is still the one that played a match's earlier games.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};
use flate2::CrcReader;
use serde::{Deserialize, Serialize};

use super::spec::EngineSpec;

/// By engine, the checksum of each of its files, under the name that its spec gives the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprints(BTreeMap<String, BTreeMap<String, String>>);

impl Fingerprints {
    pub fn of(engines: &[EngineSpec]) -> Self {
        let checksums = |spec| {
            let files = engine_files(spec);
            files.filter_map(|(name, path)| Some((name.to_owned(), checksum(&path)?))).collect()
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

/// The program, and each file that an argument or an option names, such as a script, weights or a
/// book. Each comes with its name in the spec.
pub fn engine_files(spec: &EngineSpec) -> impl Iterator<Item = (&str, PathBuf)> {
    let dir = Path::new(spec.dir.as_deref().unwrap_or_default());
    let named = inputs(spec).map(|name| (name, dir.join(name)));
    // A pipe or a device might never end.
    let named = named.filter(|(_, path)| path.is_file());
    named.chain(spec.program_file().map(|path| (spec.program.as_str(), path)))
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
