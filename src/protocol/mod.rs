//! The server. A reader thread queues lines, and one dialect answers them in order.
//!
//! Each dialect has a parser (`command`), a handler (`mod`) and its replies. They share the
//! [`session`]: the engine, the game and the options.

mod grammar;
mod gtp;
mod inbox;
mod input;
mod nboard;
mod options;
mod output;
mod session;
mod ugi;

use std::fs::File;
use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow};

use crate::engine::{Options, Style, Variant};
pub use gtp::Columns;
use inbox::{Inbox, Signal};
use input::{Line, MAX_LINE_BYTES};
use output::Output;
use session::Session;

const NAME: &str = "Octello";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// A language that the server speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
}

/// How a server starts. A client can change most of it.
#[derive(Debug, Default)]
pub struct Settings {
    /// The protocol, unless the first line is to decide.
    pub protocol: Option<Protocol>,
    /// The game.
    pub variant: Variant,
    /// The engine's options.
    pub options: Options,
    /// How moves are chosen.
    pub style: Style,
    /// GTP's lettering, unless the client's habits are to decide.
    pub columns: Option<Columns>,
    /// Where to record both directions.
    pub log: Option<File>,
}

/// One protocol's side of the conversation.
trait Dialect {
    /// What a line does as soon as it is read, ahead of its turn.
    fn signal(line: &str) -> Signal;

    /// Carries out a line and answers it. An error must leave the game as it was.
    fn handle(&mut self, line: &str) -> Result<()>;

    /// Answers a line that could not be carried out, so that the client is not left waiting.
    fn refuse(&mut self, line: &str, cause: &str);
}

/// Answers `input` on `output` until the client quits or closes either one.
///
/// # Errors
/// If the settings are out of range, or `output` fails.
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
    mut settings: Settings,
) -> Result<()> {
    let output = Arc::new(Output::new(output, settings.log.take()));
    let inbox = Arc::new(Inbox::new(Arc::clone(&output)));
    let session = Session::new(&settings, Arc::clone(&inbox), Arc::clone(&output))?;

    let mut lines = input::lines(input, Arc::clone(&output)).peekable();
    let Some(first) = lines.peek() else { return Ok(()) };
    match settings.protocol.unwrap_or_else(|| Protocol::detect(&first.text)) {
        Protocol::Ugi => converse(ugi::Ugi::new(session), lines, &inbox, &output)?,
        Protocol::Gtp => {
            converse(gtp::Gtp::new(session, settings.columns), lines, &inbox, &output)?;
        }
        Protocol::Nboard => converse(nboard::NBoard::new(session), lines, &inbox, &output)?,
    }
    Ok(output.take_error().map_or(Ok(()), Err)?)
}

fn converse<D: Dialect>(
    mut dialect: D,
    lines: impl Iterator<Item = Line> + Send + 'static,
    inbox: &Arc<Inbox>,
    output: &Output,
) -> io::Result<()> {
    // The reader is never joined: it may be waiting for input when the output closes.
    let filled = Arc::clone(inbox);
    thread::Builder::new().name("reader".into()).spawn(move || filled.fill(lines, D::signal))?;

    while let Some(line) = inbox.next() {
        let result = if line.is_cut_short {
            Err(anyhow!("the line is too long (the limit is {MAX_LINE_BYTES} bytes)"))
        } else {
            catch_unwind(AssertUnwindSafe(|| dialect.handle(&line.text)))
                .unwrap_or_else(|_| Err(anyhow!("internal error")))
        };
        if let Err(error) = result {
            dialect.refuse(&line.text, &crate::text::printable(&format!("{error:#}")));
        }
        if output.is_closed() {
            break;
        }
    }
    Ok(())
}
