//! What becomes of the comments and variations of games that are written again.

use std::collections::HashSet;
use std::sync::Mutex;

use super::show;
use crate::record::{Format, Record};

#[derive(clap::Args)]
pub struct Remarks {
    /// Leave out the input's comments and variations
    #[arg(long)]
    strip: bool,
    #[arg(skip)]
    warnings: Mutex<HashSet<String>>,
}

impl Remarks {
    /// Strips `record` if that was asked for, and otherwise says once what writing it will lose.
    pub fn prepare(&self, record: &mut Record, format: Format) {
        if self.strip {
            record.strip();
        }
        let omitted = format.omits(record).map(|lost| {
            format!("this format cannot hold {lost}, which are left out: PGN and SGF keep them")
        });
        let unkept =
            record.unkept.map(|lost| format!("{lost} are left out: they are never copied"));
        for warning in omitted.into_iter().chain(unkept) {
            if self.warnings.lock().is_ok_and(|mut given| given.insert(warning.clone())) {
                show::warn(&format!("{warning}, and --strip drops them in silence"));
            }
        }
    }
}
