//! The other end of the pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    child: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
}

pub fn command(flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_octello"));
    command.args(flags.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

/// All that the server says to `input`.
pub fn run(flags: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start(flags);
    client.send(input);
    client.finish()
}

impl Client {
    pub fn start(flags: &str) -> Self {
        // Anything on stderr would reach NBoard as a reply, so the tests see it as one too.
        let (reader, writer) = std::io::pipe().unwrap();
        let mut child =
            command(flags).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|it| sender.send(it.unwrap()))
        });
        Self { input: child.stdin.take(), child, lines }
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.input.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    #[track_caller]
    pub fn line(&mut self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("a reply")
    }

    /// The lines up to and including the next that starts with `prefix`.
    #[track_caller]
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(prefix) {
            lines.push(self.line());
        }
        lines
    }

    /// Sends `lines`, and returns what follows `prefix` in the next reply that starts with it.
    #[track_caller]
    pub fn ask(&mut self, lines: &str, prefix: &str) -> String {
        self.send(lines);
        self.until(prefix).pop().unwrap()[prefix.len()..].trim().to_owned()
    }

    /// A whole GTP reply, without the blank line that ends it.
    #[track_caller]
    pub fn gtp_reply(&mut self) -> String {
        let mut reply = self.line();
        loop {
            match self.line() {
                line if line.is_empty() => return reply,
                line => reply = format!("{reply}\n{line}"),
            }
        }
    }

    /// The answer to a GTP command that must succeed.
    #[track_caller]
    pub fn gtp(&mut self, command: &str) -> String {
        self.send(command);
        let reply = self.gtp_reply();
        reply.strip_prefix("= ").unwrap_or_else(|| panic!("{command}: {reply}")).to_owned()
    }

    /// The error from a GTP command that must fail.
    #[track_caller]
    pub fn gtp_error(&mut self, command: impl AsRef<[u8]>) -> String {
        self.send(command);
        let reply = self.gtp_reply();
        reply.strip_prefix("? ").unwrap_or_else(|| panic!("accepted: {reply}")).to_owned()
    }

    /// Closes the server's input, and returns the rest of its output.
    #[track_caller]
    pub fn finish(mut self) -> Vec<String> {
        self.input = None;
        self.await_exit()
    }

    /// The rest of the output of a server that must now exit, with status 0.
    #[track_caller]
    pub fn await_exit(mut self) -> Vec<String> {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the server hangs after {lines:?}"),
            }
        }
        assert!(self.child.wait().unwrap().success(), "{lines:?}");
        lines
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What follows `prefix` in each line that starts with it.
pub fn after<'a>(prefix: &str, lines: &'a [String]) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}
