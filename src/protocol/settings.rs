//! How a session starts.

use std::fs::File;

use super::dialect::Protocol;
use super::gtp::point::Columns;
use crate::engine::{Book, Options, Style, Variant, Weights};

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
