//! The engine's memory, shared out between two tables.

use super::{OptionsError, Variant};
use crate::memory::Memory;
use crate::search::HistoryTable;

/// The neutral search is short, and its table comes on top of the size asked for.
const MAX_NEUTRAL_BYTES: usize = 4 << 20;

pub struct Tables {
    pub search: Memory,
    /// Reversi's proofs, or the table of Octi's neutral search beside one with contempt.
    pub second: Memory,
    /// That of the main search, and that of the neutral one.
    pub histories: [HistoryTable; 2],
    megabytes: usize,
    /// The variant that the contents belong to.
    variant: Variant,
}

impl Tables {
    pub fn new(megabytes: usize, variant: Variant) -> Result<Self, OptionsError> {
        let bytes = megabytes.saturating_mul(1 << 20);
        let (search, second) = match variant {
            Variant::Reversi(_) => (bytes / 2, bytes / 2),
            Variant::Octi(_) => (bytes, (bytes / 16).min(MAX_NEUTRAL_BYTES)),
        };
        let allocate =
            |bytes| Memory::new(bytes).map_err(|cause| OptionsError::Memory(megabytes, cause));
        let (search, second) = (allocate(search)?, allocate(second)?);
        Ok(Self { search, second, histories: Default::default(), megabytes, variant })
    }

    pub fn forget(&mut self) {
        self.search.forget();
        self.second.forget();
        self.histories = Default::default();
    }

    pub fn resize(&mut self, megabytes: usize) -> Result<(), OptionsError> {
        if megabytes != self.megabytes {
            *self = Self::new(megabytes, self.variant)?;
        }
        Ok(())
    }

    /// Readies the tables for a variant, emptying them if they hold another.
    pub fn select(&mut self, variant: Variant) {
        if variant == self.variant {
            return;
        }
        if let Ok(fresh) = Self::new(self.megabytes, variant) {
            *self = fresh;
        } else {
            // The old shares serve any variant, only less well.
            self.search.wipe();
            self.second.wipe();
            (self.histories, self.variant) = (Default::default(), variant);
        }
    }
}
