//! The engine's memory, shared out between the search's table and Reversi's table of proofs.

use super::{OptionsError, Variant};
use crate::memory::Memory;

pub struct Tables {
    pub search: Memory,
    pub proofs: Memory,
    megabytes: usize,
    /// The variant that the contents belong to.
    variant: Variant,
}

impl Tables {
    pub fn new(megabytes: usize, variant: Variant) -> Result<Self, OptionsError> {
        let bytes = megabytes.saturating_mul(1 << 20);
        let (search, proofs) = match variant {
            Variant::Reversi(_) => (bytes / 2, bytes / 2),
            Variant::Octi(_) => (bytes, 4096),
        };
        let allocate =
            |bytes| Memory::new(bytes).map_err(|cause| OptionsError::Memory(megabytes, cause));
        Ok(Self { search: allocate(search)?, proofs: allocate(proofs)?, megabytes, variant })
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
            self.proofs.wipe();
            self.variant = variant;
        }
    }
}
