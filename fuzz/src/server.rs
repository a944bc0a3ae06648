//! Talking to the server, in any of its protocols.

use std::io::{self, Cursor, Write};
use std::sync::mpsc::{self, Sender};

use octello::protocol::{Protocol, Settings, serve};

/// A line with one of these would end the run, take long, exhaust the machine or read its files.
const LEFT_OUT: [&str; 6] = ["quit", "hash", "threads", "perft", "loadsgf", "bookfile"];

/// Serves the lines of `input`, with `stop` after each to keep searches short. Then `probe` must
/// still get `answer`.
pub fn converse(protocol: Protocol, input: &[u8], stop: &str, (probe, answer): (&str, &str)) {
    let mut script = Vec::new();
    for line in input.split(|&byte| byte == b'\n') {
        let letters = line.iter().filter(|byte| byte.is_ascii_alphabetic());
        let letters: String = letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect();
        if !LEFT_OUT.iter().any(|word| letters.contains(word)) {
            script.extend([line, b"\n", stop.as_bytes(), b"\n"].concat());
        }
    }
    script.extend(probe.as_bytes());

    let mut settings = Settings::default();
    (settings.protocol, settings.options.hash_mb) = (Some(protocol), 1);
    let (sender, replies) = mpsc::channel();
    serve(Cursor::new(script), Pipe(sender), settings).unwrap();

    let replies = String::from_utf8(replies.try_iter().flatten().collect()).unwrap();
    assert!(!replies.contains(|c: char| c.is_control() && c != '\n'), "{replies:?}");
    assert!(replies.trim_end().ends_with(answer), "{replies:?}");
}

struct Pipe(Sender<Vec<u8>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(io::Error::other)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
