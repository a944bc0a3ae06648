//! A misuse of flags that clap cannot see.

use std::fmt::Display;

use clap::error::ErrorKind;

/// Ends the process as clap does.
pub fn usage_error(message: impl Display) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}
