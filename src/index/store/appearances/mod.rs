//! Games as one of their players had them, and sums over those. Each segment keeps the sums of all its games, so that
//! a profile need not read the whole archive.

mod appearance;
mod archive;
mod results;
mod topics;
mod totals;

pub(super) use self::appearance::read;
pub(crate) use self::{
    appearance::{Appearance, Depth, Figure, POINT, PlayerResult},
    archive::ArchiveSums,
    results::ScoreSums,
    topics::{Holder, Topics, with_either_colour},
    totals::{SacrificeTotals, Totals},
};
