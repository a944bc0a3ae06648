//! Game and position files: one [`Reader`] for every format, and a writer for each [`Format`].
//!
//! ```
//! use octello::record::{Format, Reader};
//!
//! let mut games = Reader::from_text("1. F5 D6  2. C3 D3", None);
//! let record = games.next().expect("one game")?;
//! assert_eq!(Format::Transcript.write(&record)?, "f5d6c3d3\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod brackets;
mod builder;
mod date;
mod decision;
mod decode;
mod error;
mod fairy;
mod format;
mod game_record;
mod ggf;
mod guess;
mod input;
mod json;
mod match_file;
pub(crate) mod match_line;
mod move_list;
mod movetext;
mod names;
mod note;
mod obf;
mod pgn;
mod plain;
mod position;
mod reader;
mod replay;
mod sgf;
mod tags;
mod transcript;
mod variation;
mod wthor;

pub use decision::{Decision, Ending};
pub(crate) use error::MAX_RECORD_BYTES;
pub use error::{ReadError, TagError, Warning, WriteError};
pub use format::Format;
pub(crate) use game_record::Answer;
pub use game_record::Record;
pub(crate) use ggf::GgfClock;
pub(crate) use note::Note;
pub(crate) use plain::is_notation;
pub use reader::Reader;
pub(crate) use replay::{after_moves, move_count, position_at, turn_at, with_moves};
pub(crate) use tags::{player_tag, seat_called};
pub(crate) use transcript::bare_transcript;
pub use variation::{Node, Variation};
