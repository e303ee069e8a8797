//! Flags that are made from a query's table of parameters.

use std::ffi::OsStr;

use clap::{
    Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches,
    builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser},
    error::ErrorKind,
};
use strum::VariantArray;

use crate::{Parameters, query::Parameter};

const POSITIONAL: &str = "words";

/// A query, to be flattened into a command's flags.
pub(super) struct Flags<Q>(pub Q);

/// Takes any text, since the parameter reads it, and offers the choices to the help and to a shell's completion.
#[derive(Clone)]
struct Offering(&'static [&'static str]);

impl TypedValueParser for Offering {
    type Value = String;

    fn parse_ref(&self, command: &Command, flag: Option<&Arg>, text: &OsStr) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        (!self.0.is_empty()).then(|| Box::new(self.0.iter().map(PossibleValue::new)) as _)
    }
}

fn flag<Q>(parameter: &'static Parameter<Q>) -> Arg {
    let name = parameter.name.as_str();
    let flag = Arg::new(name).long(name).help(&parameter.help).help_heading(parameter.heading);
    let Some(value_name) = parameter.value_name else { return flag.action(ArgAction::SetTrue) };
    flag.value_name(value_name)
        .action(if parameter.is_repeated { ArgAction::Append } else { ArgAction::Set })
        .value_parser(Offering(&parameter.choices))
        .hide_possible_values(!parameter.has_few_choices())
        // As in `--year -1900`.
        .allow_negative_numbers(true)
}

impl<Q: Parameters> Args for Flags<Q> {
    fn augment_args(command: Command) -> Command {
        let positional = Q::POSITIONAL
            .map(|words| Arg::new(POSITIONAL).value_name(words.value_name).help(words.help).action(ArgAction::Append));
        command.args(positional).args(Q::all().iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Q: Parameters> FromArgMatches for Flags<Q> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let texts = |name: &str| matches.get_many::<String>(name).into_iter().flatten();
        let mut values = Vec::new();
        for parameter in Q::all() {
            match parameter.value_name {
                Some(_) => values.extend(texts(&parameter.name).map(|text| (parameter, text.as_str()))),
                None => values.extend(matches.get_flag(&parameter.name).then_some((parameter, "true"))),
            }
        }
        let positional = Q::POSITIONAL.map_or(Vec::new(), |_| texts(POSITIONAL).cloned().collect());
        Q::of_values(&values, positional).map(Flags).map_err(|error| clap::Error::raw(ErrorKind::InvalidValue, error))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// Parses a flag whose values are the names of a chess module's enum, and lists them in the help.
pub(super) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + std::str::FromStr<Err = strum::ParseError> + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&value| value.into())).try_map(|name| name.parse::<T>())
}
