//! Tells copies of one game from games of their own.
//!
//! No copy is dropped. Those with the same moves are joined into one stored game, which keeps them all, the corrected
//! ones too, so that they can be judged again when another arrives or one leaves. Copies whose moves differ a little
//! are versions of a game: each is stored, and all but the best are set aside. Every outcome depends on the copies
//! alone, and not on their order.

mod address;
mod claims;
mod corrections;
mod grouping;
mod join;
mod lending;
mod stamps;
#[cfg(test)]
mod tests;
mod venue;
mod versions;

pub use self::{
    grouping::{discard, reassign, regroup, representatives, take_corrections},
    lending::lend_notes,
    versions::{Pairing, PairingMaker, Version, may_be_versions},
};
