//! A running engine: lines in, lines out, in bounded time and memory.

mod transcript;
mod watchdog;

use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub use transcript::Log;
use transcript::{Direction, Transcript};
use watchdog::Watchdog;

use super::foul::{Foul, FoulKind};
use super::spec::EngineSpec;
use crate::engine::Control;
use crate::text::read_line;

/// The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 64 * 1024;
/// An engine that writes more than this without being read is made to wait.
const MAX_QUEUED_LINES: usize = 128;
/// How often a wait checks whether the match has been stopped.
const POLL: Duration = Duration::from_millis(50);
/// How long an engine is given to exit.
const EXIT_GRACE: Duration = Duration::from_millis(500);

/// How a match's engines are timed, logged and stopped.
#[derive(Clone)]
pub struct Supervision {
    /// How long an engine may take over anything but a move.
    pub patience: Duration,
    pub log: Option<Arc<Log>>,
    /// Ends every wait and every solve.
    pub stop: Control,
}

/// When a wait ends, and the foul of an engine that has not answered by then.
#[derive(Clone, Copy)]
pub struct Deadline {
    pub start: Instant,
    pub allowed: Duration,
    pub kind: FoulKind,
}

/// An engine's process. Dropping it ends the process and any that it started.
pub struct Process {
    /// Only a fuzzer's stand-in has none.
    child: Option<Child>,
    // Each pipe has a thread, so that an engine that neither reads nor writes blocks nobody.
    input: Sender<String>,
    output: Receiver<(Instant, String)>,
    transcript: Arc<Transcript>,
    supervision: Supervision,
    _watchdog: Watchdog,
}

impl Process {
    pub fn spawn(spec: &EngineSpec, supervision: &Supervision) -> io::Result<Self> {
        let mut command = command_for(spec)?;
        let watchdog = Watchdog::guard(&mut command);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let label = format!("{}[{}]", spec.name, child.id());
        let transcript = Arc::new(Transcript::new(label, supervision.log.clone()));
        let (input, commands) = mpsc::channel::<String>();
        let (replies, output) = mpsc::sync_channel(MAX_QUEUED_LINES);
        let process = Self {
            child: Some(child),
            input,
            output,
            transcript: Arc::clone(&transcript),
            supervision: supervision.clone(),
            _watchdog: watchdog,
        };
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            lines(stdout).try_for_each(|line| replies.send((Instant::now(), line)))
        })?;
        thread::Builder::new().spawn(move || {
            lines(stderr).for_each(|line| transcript.note(Direction::Stderr, &line));
        })?;
        Ok(process)
    }

    /// A stand-in that says `replies`, whatever it is sent, and then closes its output.
    #[cfg(fuzzing)]
    pub fn reciting(replies: &[u8], supervision: &Supervision) -> Self {
        let (sender, output) = mpsc::channel();
        lines(replies).for_each(|line| drop(sender.send((Instant::now(), line))));
        Self {
            child: None,
            input: mpsc::channel().0,
            output,
            transcript: Arc::new(Transcript::new(String::new(), None)),
            supervision: supervision.clone(),
            _watchdog: Watchdog::default(),
        }
    }

    /// A failure to write shows at the next `receive`.
    pub fn send(&mut self, line: &str) {
        self.transcript.note(Direction::Sent, line);
        let _ = self.input.send(format!("{line}\n"));
    }

    /// The deadline for an answer that takes no thought.
    pub fn promptly(&self) -> Deadline {
        Deadline { start: Instant::now(), allowed: self.supervision.patience, kind: FoulKind::Hang }
    }

    /// The next line and how long after the deadline's start it came. Errors mention `awaited`.
    pub fn receive(
        &mut self,
        deadline: Deadline,
        awaited: &str,
    ) -> Result<(String, Duration), Foul> {
        let late = || {
            let allowed = deadline.allowed.as_secs_f64();
            Foul::new(deadline.kind, format!("no {awaited} within {allowed:.3} s"))
        };
        loop {
            if self.supervision.stop.is_stopped() {
                return Err(Foul::new(FoulKind::Hang, "the match was stopped"));
            }
            let left = deadline.allowed.saturating_sub(deadline.start.elapsed());
            match self.output.recv_timeout(left.min(POLL)) {
                Ok((arrival, line)) => {
                    self.transcript.note(Direction::Received, &line);
                    let elapsed = arrival.saturating_duration_since(deadline.start);
                    return if elapsed > deadline.allowed {
                        Err(late())
                    } else {
                        Ok((line, elapsed))
                    };
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(late()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash()),
            }
        }
    }

    /// The last lines exchanged, then the last that it wrote to stderr.
    pub fn last_lines(&self) -> Vec<String> {
        self.transcript.last_lines()
    }

    /// Gives the engine the chance to exit by itself. `quit` is common to all the protocols.
    pub fn quit(mut self) {
        self.send("quit");
        self.await_exit();
    }

    fn crash(&mut self) -> Foul {
        self.await_exit();
        let detail = match self.child.as_mut().map(Child::try_wait) {
            Some(Ok(Some(status))) => format!("it exited ({status})"),
            _ => "it closed its output".to_owned(),
        };
        Foul::new(FoulKind::Crash, detail)
    }

    fn await_exit(&mut self) {
        let Some(child) = &mut self.child else { return };
        let start = Instant::now();
        // The thread that reads stderr holds the transcript until it has the engine's last words.
        while (matches!(child.try_wait(), Ok(None)) || Arc::strong_count(&self.transcript) > 1)
            && start.elapsed() < EXIT_GRACE
        {
            self.output.try_iter().take(MAX_QUEUED_LINES).for_each(drop);
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            let _ = child.kill();
            let _ = child.wait();
        }
    }
}

fn command_for(spec: &EngineSpec) -> io::Result<Command> {
    // Platforms disagree on whether a relative program is found before or after a change of folder.
    let mut command = Command::new(spec.program_file().unwrap_or(spec.program.clone().into()));
    command.args(&spec.arguments);
    if let Some(dir) = &spec.dir {
        if !Path::new(dir).is_dir() {
            return Err(io::Error::other(format!("there is no folder {dir}")));
        }
        command.current_dir(dir);
    }
    Ok(command)
}

/// The lines of a stream, trimmed, and each cut short at [`MAX_LINE_BYTES`].
fn lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut stream = BufReader::new(stream);
    std::iter::from_fn(move || {
        let (line, _) = read_line(&mut stream, MAX_LINE_BYTES).ok()??;
        Some(String::from_utf8_lossy(line.trim_ascii()).into_owned())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_line_is_cut_and_the_next_is_intact() {
        let stream = io::repeat(b'x').take(10_000_000).chain(&b"\n ok\xff\r\nlast"[..]);
        let lines: Vec<_> = lines(stream).collect();
        assert_eq!(lines[0].len(), MAX_LINE_BYTES);
        assert_eq!(lines[1..], ["ok\u{fffd}", "last"]);
    }
}
