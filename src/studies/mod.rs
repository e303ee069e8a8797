//! What can be learnt from many games at once.

#[allow(missing_docs, reason = "the fields are those of the JSON, which the manual describes")]
pub(crate) mod profiles;
