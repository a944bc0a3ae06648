//! An engine as the user describes it: `cmd="gtp-rhino -l 3" proto=gtp name=rhino`.

mod words;

use std::env;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use nom::Parser;
use nom::bytes::complete::take_until;
use nom::character::complete::char;
use nom::sequence::terminated;
use serde::{Deserialize, Serialize};

use self::words::split;
use super::limits::{Limits, Millis, TimeControlError};
use crate::text::{TimeError, excerpt};

const KEYS: [&str; 8] = ["cmd", "name", "proto", "dir", "time", "tc", "depth", "nodes"];
const OPTION_PREFIX: &str = "option.";

/// How to start an engine and speak to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EngineSpec {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub dir: Option<String>,
    pub protocol: Protocol,
    /// Names and values, in the order that they are sent.
    pub options: Vec<(String, String)>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Ugi,
    Gtp,
    NBoard,
    /// As Fairy-Stockfish speaks it.
    Uci,
}

/// Why an engine's description was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpecError {
    #[error("a quotation mark is not closed")]
    Quoting,
    #[error("control characters are not allowed")]
    ControlCharacter,
    #[error("there is no command: give one as cmd=\"PROGRAM ARGUMENTS\"")]
    NoCommand,
    #[error("'{0}' is not KEY=VALUE: quote a command with arguments, as in cmd=\"edax -gtp\"")]
    NotASetting(String),
    #[error("unknown key '{0}': the keys are {keys} and option.NAME", keys = KEYS.join(", "))]
    UnknownKey(String),
    #[error("unknown protocol '{0}': choose ugi, gtp, nboard or uci")]
    UnknownProtocol(String),
    #[error("'{0}' is not a whole number above 0")]
    NotACount(String),
    #[error(transparent)]
    Time(#[from] TimeError),
    #[error(transparent)]
    TimeControl(#[from] TimeControlError),
}

impl FromStr for EngineSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let words = split(text, None)?;
        let mut spec = Self::default();
        if words.iter().any(|word| is_setting(word)) {
            spec.apply_all(words)?;
        } else {
            spec.set_command(words);
        }
        if spec.program.is_empty() {
            return Err(SpecError::NoCommand);
        }
        if spec.name.is_empty() {
            let file = Path::new(&spec.program).file_name().and_then(|name| name.to_str());
            spec.name = file.unwrap_or(&spec.program).trim_end_matches(".exe").to_owned();
        }
        Ok(spec)
    }
}

impl EngineSpec {
    /// The program's file: in `dir` if that is given, else on the `PATH` as in a shell, else in the
    /// current folder.
    pub fn program_file(&self) -> Option<PathBuf> {
        let is_bare = Path::new(&self.program).components().count() == 1;
        let path = env::var_os("PATH").filter(|_| is_bare).unwrap_or_default();
        let (path, here) = (env::split_paths(&path), [PathBuf::new()]);
        let folders: Vec<_> = match &self.dir {
            Some(dir) => [dir.into()].into_iter().chain(here).chain(path).collect(),
            None => path.chain(here).collect(),
        };
        let names = [self.program.clone(), self.program.clone() + env::consts::EXE_SUFFIX];
        let mut files = folders.iter().flat_map(|it| names.iter().map(|name| it.join(name)));
        files.find(|file| file.is_file()).and_then(|file| std::path::absolute(file).ok())
    }

    /// The words before the first setting are the command, as in `octello depth=4`.
    fn apply_all(&mut self, mut words: Vec<String>) -> Result<(), SpecError> {
        let mut settings =
            words.split_off(words.iter().take_while(|word| !is_setting(word)).count());
        self.set_command(words);
        // The folder must be known before the command, which may name a file in it.
        settings.sort_by_key(|setting| !setting.starts_with("dir="));
        for setting in settings {
            let (key, value) =
                key_and_value(&setting).ok_or_else(|| SpecError::NotASetting(excerpt(&setting)))?;
            self.apply(key, value)?;
        }
        Ok(())
    }

    fn apply(&mut self, key: &str, value: &str) -> Result<(), SpecError> {
        match key {
            "cmd" if !self.program.is_empty() => {
                return Err(match key_and_value(&self.program) {
                    Some((key, _)) => SpecError::UnknownKey(excerpt(key)),
                    None => SpecError::NotASetting(excerpt(&self.program)),
                });
            }
            "cmd" => self.set_command(split(value, self.dir.as_deref())?),
            "name" => value.clone_into(&mut self.name),
            "dir" => self.dir = Some(value.to_owned()),
            "proto" => self.protocol = value.parse()?,
            "time" => self.limits.time = Some(Millis::positive(value)?),
            "tc" => self.limits.tc = Some(value.parse()?),
            "depth" => self.limits.depth = Some(count(value)?),
            "nodes" => self.limits.nodes = Some(count(value)?),
            _ => match key.strip_prefix(OPTION_PREFIX) {
                None | Some("") => return Err(SpecError::UnknownKey(excerpt(key))),
                Some(name) => self.options.push((name.to_owned(), value.to_owned())),
            },
        }
        Ok(())
    }

    fn set_command(&mut self, words: Vec<String>) {
        let mut words = words.into_iter();
        self.program = words.next().unwrap_or_default();
        self.arguments = words.collect();
    }
}

impl FromStr for Protocol {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        match text.to_ascii_lowercase().as_str() {
            "ugi" => Ok(Self::Ugi),
            "gtp" => Ok(Self::Gtp),
            "nboard" => Ok(Self::NBoard),
            "uci" => Ok(Self::Uci),
            _ => Err(SpecError::UnknownProtocol(excerpt(text))),
        }
    }
}

/// Gives the second engine of a name the suffix `-2`, and so on.
pub fn make_names_distinct(engines: &mut [EngineSpec]) {
    for index in 0..engines.len() {
        let name = engines[index].name.clone();
        if engines[..index].iter().any(|earlier| earlier.name == name) {
            let mut suffixed = (2..=engines.len() + 1).map(|number| format!("{name}-{number}"));
            let free = suffixed.find(|name| engines.iter().all(|engine| engine.name != *name));
            engines[index].name = free.unwrap_or(name);
        }
    }
}

fn key_and_value(word: &str) -> Option<(&str, &str)> {
    let (value, key) = terminated(take_until::<_, _, ()>("="), char('=')).parse(word).ok()?;
    Some((key, value))
}

fn is_setting(word: &str) -> bool {
    key_and_value(word)
        .is_some_and(|(key, _)| KEYS.contains(&key) || key.starts_with(OPTION_PREFIX))
}

fn count<T: FromStr + Default + PartialEq>(text: &str) -> Result<T, SpecError> {
    let count = text.parse().ok().filter(|count| *count != T::default());
    count.ok_or_else(|| SpecError::NotACount(excerpt(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spec(text: &str) -> EngineSpec {
        text.parse().unwrap()
    }

    #[test]
    fn a_command_is_a_spec() {
        let plain = spec("./bin/octello --hash=16");
        assert_eq!((plain.name.as_str(), plain.program.as_str()), ("octello", "./bin/octello"));
        assert_eq!(plain.arguments, ["--hash=16"]);
        assert_eq!(spec("octello --hash 16 depth=3"), spec("depth=3 cmd='octello --hash 16'"));
    }

    #[test]
    fn settings_may_be_quoted() {
        let rhino = spec(r#"cmd="gtp-rhino -l 3" proto=GTP name="A B" "option.Book File=a=b""#);
        assert_eq!((rhino.name.as_str(), rhino.protocol), ("A B", Protocol::Gtp));
        assert_eq!(rhino.arguments, ["-l", "3"]);
        assert_eq!(rhino.options, [("Book File".to_owned(), "a=b".to_owned())]);
    }

    #[test]
    fn mistakes_are_named() {
        for (text, error) in [
            ("", SpecError::NoCommand),
            ("name=a", SpecError::NoCommand),
            ("cmd='a", SpecError::Quoting),
            ("cmd=a name='a\nb'", SpecError::ControlCharacter),
            ("cmd=edax -gtp", SpecError::NotASetting("-gtp".into())),
            ("cmd=a dept=3", SpecError::UnknownKey("dept".into())),
            ("dept=3 cmd=a", SpecError::UnknownKey("dept".into())),
            ("cmd=a proto=cecp", SpecError::UnknownProtocol("cecp".into())),
            ("cmd=a nodes=0", SpecError::NotACount("0".into())),
        ] {
            assert_eq!(text.parse::<EngineSpec>(), Err(error), "{text}");
        }
    }

    #[test]
    fn suffixes_avoid_names_in_use() {
        let mut engines = ["a", "a", "a-2", "a"].map(spec);
        make_names_distinct(&mut engines);
        assert_eq!(engines.map(|engine| engine.name), ["a", "a-3", "a-2", "a-4"]);
    }
}
