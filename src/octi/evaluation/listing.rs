//! Every row of a position, for training and for checking the incremental sums.

use arrayvec::ArrayVec;

use super::profile::Profile;
use super::survey::survey;
use super::tally::Tally;
use crate::isa::Isa;
use crate::network::Bundled;
use crate::octi::atlas::Atlas;
use crate::octi::atlas::View;
use crate::octi::board::pod::Slot;
use crate::octi::board::position::Position;

pub struct Rows {
    plain: Vec<u32>,
    bundled: Vec<u32>,
    /// Where each pod's rows end among `bundled`.
    ends: ArrayVec<usize, { Slot::COUNT }>,
}

/// The rows and the output bucket of a position, in a mirror if it is asked for and the game is the same there.
#[inline(always)]
pub fn inputs(isa: impl Isa, atlas: &Atlas, position: &Position, in_mirror: bool) -> (Rows, usize) {
    let view = &atlas.views[position.seat() + 2 * usize::from(in_mirror && position.seats == 2)];
    let (plain, bundled) = (Vec::with_capacity(64), Vec::with_capacity(256));
    let mut listing = Listing { atlas, view, rows: Rows { plain, bundled, ends: ArrayVec::new() } };
    let outlook = survey(isa, atlas, view, &atlas.rules.node(position), &mut listing);
    (listing.rows, outlook.bucket)
}

impl AsRef<[u32]> for Rows {
    #[inline(always)]
    fn as_ref(&self) -> &[u32] {
        &self.plain
    }
}

impl Bundled for Rows {
    #[inline(always)]
    fn bundles(&self) -> impl Iterator<Item = &[u32]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.bundled[std::mem::replace(&mut start, end)..end])
    }
}

struct Listing<'a> {
    atlas: &'a Atlas,
    view: &'a View,
    rows: Rows,
}

impl Tally for Listing<'_> {
    #[inline(always)]
    fn add<P: Profile>(&mut self, profile: P) {
        let Rows { plain, bundled, ends } = &mut self.rows;
        if P::IS_BUNDLE {
            profile.rows(self.atlas, self.view, |row| bundled.push(row));
            ends.push(bundled.len());
        } else {
            profile.rows(self.atlas, self.view, |row| plain.push(row));
        }
    }
}
