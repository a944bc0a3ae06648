//! Ends an engine's whole family of processes, however the runner itself ends.

use std::process::{Child, Command};

/// A shell that leads the engine's process group, and kills the group when its input closes.
///
/// The runner holds that pipe, so this works after `kill -9` too, and reaches engines started by
/// wrapper scripts. Without Unix and its shell, only the engine's own process is ended.
#[derive(Default)]
pub struct Watchdog(Option<Child>);

impl Watchdog {
    /// Puts the process that `engine` will start under a new watchdog.
    #[cfg(unix)]
    pub fn guard(engine: &mut Command) -> Self {
        use std::io::Read;
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; echo; read -r line; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        // Under an emulator `spawn` may return before the group exists, so wait for the echo.
        if let Ok(shell) = &mut shell
            && shell.stdout.take().is_some_and(|mut echo| echo.read_exact(&mut [0]).is_ok())
        {
            engine.process_group(shell.id() as i32);
        }
        Self(shell.ok())
    }

    #[cfg(not(unix))]
    pub fn guard(_engine: &mut Command) -> Self {
        Self(None)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            // `wait` closes the shell's input first.
            let _ = shell.wait();
        }
    }
}
