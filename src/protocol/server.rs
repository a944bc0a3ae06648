//! A session on a pair of streams. A reader thread queues lines, so input never waits for a search.

use std::io::{self, BufRead, Write};
use std::sync::Arc;
use std::thread;

use super::session::TRIAGE;
use super::{Protocol, Session, Settings, input};
use crate::engine::{Book, BookError, OptionsError};

/// Why [`serve`] gave up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The engine's options are out of range.
    #[error(transparent)]
    Options(#[from] OptionsError),
    /// The book's file is not there, and the protocol will never make it.
    #[error(transparent)]
    Book(#[from] BookError),
    /// The thread that reads the input was refused.
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
    /// The output failed, or was closed.
    #[error("cannot write a reply")]
    Output(#[source] io::Error),
}

/// Answers `input` on `output` until the client quits or closes either one.
///
/// ```no_run
/// use std::io::{BufReader, stdin, stdout};
///
/// octello::protocol::serve(BufReader::new(stdin()), stdout(), Default::default())?;
/// # Ok::<(), octello::protocol::ServeError>(())
/// ```
///
/// # Errors
/// If the settings are out of range, or `output` fails.
pub fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write + Send + 'static,
    settings: Settings,
) -> Result<(), ServeError> {
    let mut lines = input::lines(input).peekable();
    if let Some(missing) = settings.book.path().filter(|path| !path.exists()) {
        let protocol = settings.protocol.or_else(|| Some((TRIAGE.detect)(&lines.peek()?.text)));
        if !protocol.is_some_and(Protocol::learns) {
            Book::open(missing)?;
        }
    }
    let write = move |text: &str| output.write_all(text.as_bytes()).and_then(|()| output.flush());
    let mut session = Session::with_sink(settings, Box::new(write))?;

    let inbox = Arc::clone(&session.inbox);
    let read = move || {
        for line in lines {
            inbox.push(line);
            if !inbox.wait_for_room() {
                break;
            }
        }
        inbox.close();
    };
    // The reader is never joined: it may be waiting for input when the output closes.
    thread::Builder::new().name("reader".into()).spawn(read).map_err(ServeError::Thread)?;

    while !session.has_ended() {
        session.inbox.wait_for_news();
        session.run();
    }
    session.output.take_error().map_or(Ok(()), |error| Err(ServeError::Output(error)))
}
