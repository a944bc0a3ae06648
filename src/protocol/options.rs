//! The options that a client can set by name, in any dialect.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::dialect::Protocol;
use super::state::State;
use crate::engine::{Book, MAX_CONTEMPT, MAX_HASH_MB, MAX_THREADS, Options, Style, VectorPath};
use crate::text::{excerpt, printable};

/// UCI's word for a text with nothing in it. As a book, it is the built-in one.
const EMPTY: &str = "<empty>";

/// The `Contempt` that leaves it to the engine. It is a number, since a GUI sends a spin option's
/// default back, and no other number could then be told from a choice.
const AUTOMATIC_CONTEMPT: i32 = MAX_CONTEMPT + 1;

/// The options that the engine does not keep.
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Preferences {
    pub lines: usize,
    pub ponder: bool,
    pub house_draws: bool,
    pub own_book: bool,
    /// Whether every search is analysis: no level, book, variety or contempt.
    pub analyse_mode: bool,
    /// How long to think where a protocol gives no limit.
    pub move_time: Duration,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            lines: 1,
            ponder: false,
            house_draws: true,
            own_book: true,
            analyse_mode: false,
            move_time: Duration::from_secs(1),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Variant,
    Threads,
    Hash,
    MultiPv,
    MoveOverhead,
    Ponder,
    Level,
    Variety,
    Seed,
    OwnBook,
    BookFile,
    Contempt,
    AnalyseMode,
    HouseDraws,
    VectorPath,
    MoveTime,
}

/// The values that a setting takes.
pub enum Kind {
    Number { min: i128, max: i128 },
    Switch,
    Text,
}

impl Setting {
    pub const ALL: [(&str, Self); 16] = [
        ("Variant", Self::Variant),
        ("Threads", Self::Threads),
        ("Hash", Self::Hash),
        ("MultiPV", Self::MultiPv),
        ("MoveOverhead", Self::MoveOverhead),
        ("Ponder", Self::Ponder),
        ("Level", Self::Level),
        ("Variety", Self::Variety),
        ("Seed", Self::Seed),
        ("OwnBook", Self::OwnBook),
        ("BookFile", Self::BookFile),
        ("Contempt", Self::Contempt),
        ("UCI_AnalyseMode", Self::AnalyseMode),
        ("HouseDraws", Self::HouseDraws),
        ("VectorPath", Self::VectorPath),
        ("MoveTime", Self::MoveTime),
    ];

    /// Letter case and spaces do not matter, and nor does UCI's prefix.
    pub fn named(name: &str) -> Result<Self> {
        let squeezed = excerpt(name).to_ascii_lowercase().replace(' ', "");
        let bare = squeezed.strip_prefix("uci_").unwrap_or(&squeezed);
        let found = Self::ALL
            .into_iter()
            .find(|(known, _)| known.trim_start_matches("UCI_").eq_ignore_ascii_case(bare));
        Ok(found.with_context(|| format!("unknown option {:?}", excerpt(name)))?.1)
    }

    pub fn kind(self) -> Kind {
        let (min, max) = match self {
            Self::Variant | Self::BookFile | Self::VectorPath => return Kind::Text,
            Self::Ponder | Self::OwnBook | Self::AnalyseMode | Self::HouseDraws => {
                return Kind::Switch;
            }
            Self::Threads => (1, MAX_THREADS as i128),
            Self::Hash => (1, MAX_HASH_MB as i128),
            Self::MultiPv => (1, 256),
            Self::MoveOverhead => (0, 60_000),
            Self::Level => (1, 10),
            Self::Variety => (0, 6400),
            Self::Seed => (0, u64::MAX.into()),
            Self::Contempt => ((-MAX_CONTEMPT).into(), AUTOMATIC_CONTEMPT.into()),
            Self::MoveTime => (1, 86_400_000),
        };
        Kind::Number { min, max }
    }

    fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    fn number(self, text: &str) -> Result<i128> {
        let name = self.name();
        let Kind::Number { min, max } = self.kind() else { bail!("{name} is not a number") };
        let number = text.parse().ok().filter(|number| (min..=max).contains(number));
        number
            .with_context(|| format!("{name} must be from {min} to {max}, not {:?}", excerpt(text)))
    }

    fn switch(self, text: &str) -> Result<bool> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "on" | "1" => Ok(true),
            "false" | "off" | "0" => Ok(false),
            _ => bail!("{} must be true or false, not {:?}", self.name(), excerpt(text)),
        }
    }
}

impl State {
    pub fn get(&self, setting: Setting) -> String {
        let (options, style) = (self.engine.options(), self.engine.style());
        match setting {
            Setting::Variant => self.game.variant().to_string(),
            Setting::Threads => options.threads.to_string(),
            Setting::Hash => options.hash_mb.to_string(),
            Setting::MultiPv => self.preferences.lines.to_string(),
            Setting::MoveOverhead => options.move_overhead.as_millis().to_string(),
            Setting::Ponder => self.preferences.ponder.to_string(),
            Setting::Level => style.level.to_string(),
            Setting::Variety => style.variety.to_string(),
            Setting::Seed => style.seed.to_string(),
            Setting::OwnBook => self.preferences.own_book.to_string(),
            Setting::BookFile => match self.book.path() {
                Some(path) => printable(&path.to_string_lossy()),
                None if self.book.is_none() => "none".to_owned(),
                None => EMPTY.to_owned(),
            },
            Setting::Contempt => self.engine.contempt().unwrap_or(AUTOMATIC_CONTEMPT).to_string(),
            Setting::AnalyseMode => self.preferences.analyse_mode.to_string(),
            Setting::HouseDraws => self.preferences.house_draws.to_string(),
            // A GUI may store the default that we list, and send it back on another machine.
            Setting::VectorPath if options.vector_path == VectorPath::best() => "auto".to_owned(),
            Setting::VectorPath => options.vector_path.to_string(),
            Setting::MoveTime => self.preferences.move_time.as_millis().to_string(),
        }
    }

    /// Setting the variant starts a new game.
    pub fn set(&mut self, setting: Setting, text: &str) -> Result<()> {
        let (options, style) = (self.engine.options().clone(), self.engine.style());
        let count = || setting.number(text).map(|number| number as usize);
        let time = || setting.number(text).map(|number| Duration::from_millis(number as u64));
        match setting {
            Setting::Variant => self.new_game(text.parse()?),
            Setting::Threads => {
                self.engine.set_options(Options { threads: count()?, ..options })?;
            }
            Setting::Hash => self.engine.set_options(Options { hash_mb: count()?, ..options })?,
            Setting::MultiPv => self.preferences.lines = count()?,
            Setting::MoveOverhead => {
                self.engine.set_options(Options { move_overhead: time()?, ..options })?;
            }
            Setting::Ponder => self.preferences.ponder = setting.switch(text)?,
            Setting::Level => self.engine.set_style(Style { level: text.parse()?, ..style }),
            Setting::Variety => {
                self.engine.set_style(Style { variety: count()? as u32, ..style });
            }
            Setting::Seed => {
                self.engine.set_style(Style { seed: setting.number(text)? as u64, ..style });
            }
            Setting::OwnBook => {
                self.preferences.own_book = setting.switch(text)?;
                self.share_book();
            }
            Setting::BookFile => {
                self.book = self.open_book(text)?;
                self.share_book();
            }
            Setting::Contempt => {
                let hundredths = setting.number(text)? as i32;
                self.engine.set_contempt((hundredths != AUTOMATIC_CONTEMPT).then_some(hundredths));
            }
            Setting::AnalyseMode => self.preferences.analyse_mode = setting.switch(text)?,
            Setting::HouseDraws => {
                self.preferences.house_draws = setting.switch(text)?;
                self.game.set_house_draws(self.preferences.house_draws);
            }
            Setting::VectorPath => {
                self.engine.set_options(Options { vector_path: text.parse()?, ..options })?;
            }
            Setting::MoveTime => self.preferences.move_time = time()?,
        }
        Ok(())
    }

    fn open_book(&self, name: &str) -> Result<Book> {
        if name.is_empty() || name == EMPTY {
            return Ok(Book::default());
        } else if name.eq_ignore_ascii_case("none") {
            return Ok(Book::none());
        }
        // A pipe or a device might never end, or be the client's own commands.
        let path = Path::new(name);
        ensure!(path.is_file() || !path.exists(), "{:?} is not a file", excerpt(name));
        let can_learn = self.inbox.protocol().is_some_and(Protocol::learns);
        Ok(if can_learn { Book::open_or_new(path)? } else { Book::open(path)? })
    }
}
