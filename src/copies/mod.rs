//! Tells copies of one game from games of their own.
//!
//! Copies with the same moves are joined into one stored game, which keeps them all, so that they can be judged
//! again when another arrives or one leaves. Copies whose moves differ a little are versions of a game: each is
//! stored, and all but the best are set aside. Both outcomes depend on the copies alone, and not on their order.

mod address;
mod claims;
mod corrections;
mod grouping;
mod join;
mod stamps;
#[cfg(test)]
mod tests;
mod venue;
mod versions;

pub(crate) use self::{
    corrections::{CopyStatus, correct},
    grouping::regroup,
    versions::{Pairing, PairingMaker, Version, may_be_versions},
};
