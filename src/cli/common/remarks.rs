//! What becomes of the comments and variations of games that are written again.

use std::sync::Once;

use super::show;
use crate::record::{Format, Record};

#[derive(clap::Args)]
pub struct Remarks {
    /// Leave out the input's comments and variations
    #[arg(long)]
    strip: bool,
    #[arg(skip = Once::new())]
    warning: Once,
}

impl Remarks {
    /// Strips `record` if that was asked for, and otherwise says once what `format` will lose.
    pub fn prepare(&self, record: &mut Record, format: Format) {
        if self.strip {
            record.strip();
        } else if let Some(lost) = format.omits(record) {
            self.warning.call_once(|| {
                show::warn(&format!(
                    "this format cannot hold {lost}, which are left out: PGN and SGF keep them, \
                     and --strip drops them in silence"
                ));
            });
        }
    }
}
