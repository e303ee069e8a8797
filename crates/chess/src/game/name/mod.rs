//! Players' names: reading one, and whether two can be one person's. Indexing, who is who and typed names all ask here.
//!
//! A [`Name`] is parsed once, and gives a coarse [`NameKey`] to file it under and a [`FullName`] to compare.

mod full_name;
mod given;
mod key;
mod kinship;
mod letters;
mod parse;
pub(super) mod pinyin;
#[cfg(test)]
mod tests;

pub(super) use self::kinship::{is_respelling, surnames_are_alike};
pub use self::{
    full_name::{FullName, Given},
    given::{NameFit, fit},
    key::NameKey,
    kinship::{Kinship, are_other_marks, kinship, variants},
    letters::{fold, plain_word, respellings, sound},
    parse::Name,
};
