//! The parser of flags, for those that come from elsewhere than the command line.

use std::str::FromStr;

use clap::{
    Args, Command, FromArgMatches,
    builder::{PossibleValuesParser, TypedValueParser},
};
use strum::VariantArray;

use crate::error::{Error, Result};

/// Parses a flag whose values are the names of a chess module's enum, and lists them in the help.
pub(crate) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + FromStr<Err = strum::ParseError> + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&value| value.into())).try_map(|name| name.parse::<T>())
}

pub(crate) fn parse_flags<T: Args + FromArgMatches>(flags: impl IntoIterator<Item = String>) -> Result<T> {
    let command = T::augment_args(Command::new("query").no_binary_name(true).disable_help_flag(true));
    command.try_get_matches_from(flags).and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Error::query(cause.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}
