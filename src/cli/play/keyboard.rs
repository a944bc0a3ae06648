//! Where the typed lines come from.

use std::io::{self, BufRead, IsTerminal, Write};
use std::process;

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::common::interrupt;
use crate::cli::common::show::STRONG;
use crate::text::read_line;

const LONGEST_LINE: usize = 1 << 16;

pub enum Keyboard<'a> {
    /// A terminal, with line editing and history.
    Editor(Box<DefaultEditor>),
    Pipe(Box<dyn BufRead + 'a>),
}

impl Keyboard<'_> {
    pub fn of_stdin() -> Result<Self> {
        Ok(if io::stdin().is_terminal() && io::stdout().is_terminal() {
            Self::Editor(Box::new(DefaultEditor::new()?))
        } else {
            Self::Pipe(Box::new(io::stdin().lock()))
        })
    }

    /// The next line, or `None` at the end of the input.
    pub fn ask(&mut self, out: &mut impl Write, prompt: &str) -> Result<Option<String>> {
        match self {
            Self::Editor(editor) => match editor.readline(&format!("{prompt}> ")) {
                Ok(line) => Ok(editor.add_history_entry(&line).map(|_| Some(line))?),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => process::exit(interrupt::STATUS.into()),
                Err(error) => Err(error.into()),
            },
            Self::Pipe(input) => {
                write!(out, "{STRONG}{prompt}>{STRONG:#} ")?;
                out.flush()?;
                let Some((line, _)) = read_line(input, LONGEST_LINE)? else {
                    return Ok(writeln!(out).map(|()| None)?);
                };
                Ok(Some(String::from_utf8_lossy(&line).into_owned()))
            }
        }
    }
}
