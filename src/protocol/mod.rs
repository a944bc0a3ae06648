//! UGI, GTP and NBoard, as `protocol.md` describes them.
//!
//! A [`Session`] takes a line and gives lines, and needs no threads. [`serve`] runs one on a pair
//! of streams.
//!
//! ```
//! use std::sync::mpsc;
//!
//! use octello::protocol::{Session, Settings};
//!
//! let (sender, replies) = mpsc::channel();
//! let on_line = move |line: &str| drop(sender.send(line.to_owned()));
//! let mut session = Session::new(Settings::default(), on_line)?;
//! session.send("position startpos moves f5 d6");
//! session.send("query moves");
//! assert_eq!(replies.try_recv()?, "response c3 c4 c5 c6 c7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![allow(clippy::doc_markdown, reason = "NBoard and GoGui are names, not code")]

// Each dialect has a parser (`command`), a handler (`mod`) and its replies. They share the `state`:
// the engine, the game and the options.
mod grammar;
mod gtp;
mod inbox;
mod input;
mod nboard;
mod options;
mod output;
mod server;
mod session;
mod state;
mod ugi;

use std::fs::File;

use crate::engine::{Book, Options, Style, Variant, Weights};
pub use gtp::Columns;
use inbox::Signal;
pub use server::{ServeError, serve};
pub use session::{Handle, Session};
use state::State;

const NAME: &str = "Octello";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A language that a session speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Protocol {
    /// The Universal Game Interface, and UCI
    Ugi,
    /// The Go Text Protocol
    Gtp,
    /// Version 2 of the nboard protocol
    Nboard,
}

impl Protocol {
    fn detect(first_line: &str) -> Self {
        if nboard::recognises(first_line) {
            Self::Nboard
        } else if gtp::recognises(first_line) {
            Self::Gtp
        } else {
            Self::Ugi
        }
    }

    /// Whether it can make a book file that is not there yet.
    fn learns(self) -> bool {
        self == Self::Nboard
    }

    /// What a line does as soon as it arrives, ahead of its turn.
    fn signal(self, line: &str) -> Signal {
        match self {
            Self::Ugi => ugi::signal(line),
            Self::Gtp => gtp::signal(line),
            Self::Nboard => nboard::signal(line),
        }
    }

    fn dialect(self, state: State, columns: Option<Columns>) -> Box<dyn Dialect> {
        match self {
            Self::Ugi => Box::new(ugi::Ugi::new(state)),
            Self::Gtp => Box::new(gtp::Gtp::new(state, columns)),
            Self::Nboard => Box::new(nboard::NBoard::new(state)),
        }
    }
}

/// How a session starts. Its client can change most of it.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The protocol, unless the first line is to decide.
    pub protocol: Option<Protocol>,
    /// The game.
    pub variant: Variant,
    /// The engine's options.
    pub options: Options,
    /// Weights in place of the built-in ones.
    pub weights: Option<Weights>,
    /// How moves are chosen.
    pub style: Style,
    /// The opening book.
    pub book: Book,
    /// GTP's lettering, unless the client's habits are to decide.
    pub columns: Option<Columns>,
    /// Where to record both directions.
    pub log: Option<File>,
}

/// One protocol's side of the conversation.
trait Dialect: Send {
    /// Carries out a line and answers it. An error must leave the game as it was.
    fn handle(&mut self, line: &str) -> anyhow::Result<()>;

    /// Answers a line that could not be carried out, so that the client is not left waiting.
    fn refuse(&mut self, line: &str, cause: &str);
}
