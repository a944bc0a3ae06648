//! The compiled half of the Python package. The documentation of `Game` and of the functions is
//! their docstrings, and `octello/_octello.pyi` has their types.
#![allow(clippy::needless_pass_by_value, reason = "PyO3 hands over the arguments that it converts")]
#![allow(clippy::doc_markdown, reason = "docstrings are not Markdown")]

mod arrays;
mod background;
mod engine;
mod game;
mod limits;
mod record;

use std::ffi::{CString, OsString};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;

#[pymodule]
mod _octello {
    #[pymodule_export]
    use super::{
        arrays::{boards, legal_masks},
        engine::Engine,
        game::{Game, variants},
        limits::Limits,
        record::{Reader, Record, write_text},
        run_command,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the `octello` command, and returns its exit status. It may end the process instead.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| octello::cli::main_with(&arguments));
    // Only a Rust program flushes this as it ends.
    let _ = io::stdout().flush();
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// A warning that points at the caller of the package's Python function.
fn warn(py: Python, message: impl Display) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message.to_string())?, 2)
}
