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
mod dialect;
mod grammar;
mod gtp;
mod inbox;
mod input;
mod nboard;
mod options;
mod output;
mod server;
mod session;
mod settings;
mod state;
mod ugi;

pub use dialect::Protocol;
pub use gtp::point::Columns;
pub use server::{ServeError, serve};
pub use session::{Handle, Session};
pub use settings::Settings;
