//! What can be learnt from many games at once.

pub(crate) mod exercises;
pub(crate) mod explore;
#[allow(missing_docs, reason = "the fields are those of the JSON, which the manual describes")]
pub(crate) mod profiles;
pub(crate) mod review;
