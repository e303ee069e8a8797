//! What can be learnt from many games at once.

pub(crate) mod profiles;
