//! What can be set by a name and a text: a flag of the command, a parameter of a URL, a keyword in Python.

use std::{fmt::Display, str::FromStr};

use strum::VariantArray;

use crate::error::{Error, QueryError, Result, Unknown};

/// A longer list of values is left to the docs.
const MOST_CHOICES_LISTED: usize = 14;

/// Gives the cause if the text is no value.
type Setter<Q> = Box<dyn Fn(&mut Q, &str) -> Result<(), String> + Send + Sync>;

/// One row in the table of a `Q`'s parameters.
pub struct Parameter<Q> {
    pub name: String,
    /// `None` for a switch.
    pub value_name: Option<&'static str>,
    pub help: String,
    pub heading: Option<&'static str>,
    /// Empty unless the values can be listed.
    pub choices: Vec<&'static str>,
    pub is_repeated: bool,
    /// Commas part several values.
    is_list: bool,
    /// For a value that is refused.
    remedy: Option<&'static str>,
    /// A request to the server may set it. Nothing that names a file may be.
    pub is_in_urls: bool,
    /// Plain words can say it as the flag does: "round 5".
    pub is_in_words: bool,
    set: Setter<Q>,
}

/// An enum whose values have names.
pub(crate) trait Named: VariantArray + Copy + Into<&'static str> + FromStr {
    fn names() -> Vec<&'static str> {
        Self::VARIANTS.iter().map(|&value| value.into()).collect()
    }
}

impl<T: VariantArray + Copy + Into<&'static str> + FromStr> Named for T {}

impl<Q: 'static> Parameter<Q> {
    fn new(name: &str, value_name: Option<&'static str>, help: &str, set: Setter<Q>) -> Parameter<Q> {
        Parameter {
            name: name.into(),
            value_name,
            help: help.into(),
            heading: None,
            choices: Vec::new(),
            is_repeated: false,
            is_list: false,
            remedy: None,
            is_in_urls: false,
            is_in_words: false,
            set,
        }
    }

    pub(crate) fn switch(name: &str, help: &str, turn_on: impl Fn(&mut Q) + Send + Sync + 'static) -> Parameter<Q> {
        let set = move |query: &mut Q, text: &str| {
            match text.to_ascii_lowercase().as_str() {
                "" | "true" | "1" => turn_on(query),
                "false" | "0" => {}
                _ => return Err("write true or false".into()),
            }
            Ok(())
        };
        Parameter::new(name, None, help, Box::new(set))
    }

    pub(crate) fn value<T: FromStr<Err: Display>>(
        name: &str,
        value_name: &'static str,
        help: &str,
        set: impl Fn(&mut Q, T) + Send + Sync + 'static,
    ) -> Parameter<Q> {
        let read = |text: &str| text.parse::<T>().map_err(|cause| cause.to_string());
        Parameter::new(name, Some(value_name), help, Box::new(move |query, text| read(text).map(|it| set(query, it))))
    }

    pub(crate) fn choice<T: Named>(
        name: &str,
        value_name: &'static str,
        help: &str,
        set: impl Fn(&mut Q, T) + Send + Sync + 'static,
    ) -> Parameter<Q> {
        let cause = |_| match T::names() {
            names if names.len() <= MOST_CHOICES_LISTED => format!("write one of {}", names.join(", ")),
            _ => "there is none of that name".into(),
        };
        let set = move |query: &mut Q, text: &str| text.parse().map(|value| set(query, value)).map_err(cause);
        Parameter::new(name, Some(value_name), help, Box::new(set)).with_choices(T::names())
    }

    pub(crate) fn with_choices(self, choices: Vec<&'static str>) -> Parameter<Q> {
        Parameter { choices, ..self }
    }

    pub(crate) fn repeated(self) -> Parameter<Q> {
        Parameter { is_repeated: true, ..self }
    }

    pub(crate) fn list(self) -> Parameter<Q> {
        Parameter { is_list: true, ..self.repeated() }
    }

    pub(crate) fn in_urls(self) -> Parameter<Q> {
        Parameter { is_in_urls: true, ..self }
    }

    pub(crate) fn in_words(self) -> Parameter<Q> {
        Parameter { is_in_words: true, ..self }
    }

    pub(crate) fn under(self, heading: &'static str) -> Parameter<Q> {
        Parameter { heading: Some(heading), ..self }
    }

    /// Whether the help should list its values.
    pub fn has_few_choices(&self) -> bool {
        self.choices.len() <= MOST_CHOICES_LISTED
    }

    /// With this cause for any text that is no value, and this remedy on the command line.
    pub(super) fn refused_with(self, cause: &'static str, remedy: &'static str) -> Parameter<Q> {
        let set = self.set;
        Parameter {
            set: Box::new(move |query, text| set(query, text).map_err(|_| cause.into())),
            remedy: Some(remedy),
            ..self
        }
    }

    /// The same parameter, of a query that has a `Q` as its part.
    pub(crate) fn within<Whole: 'static>(&'static self, part: fn(&mut Whole) -> &mut Q) -> Parameter<Whole> {
        Parameter {
            name: self.name.clone(),
            value_name: self.value_name,
            help: self.help.clone(),
            heading: self.heading,
            choices: self.choices.clone(),
            is_repeated: self.is_repeated,
            is_list: self.is_list,
            remedy: self.remedy,
            is_in_urls: self.is_in_urls,
            is_in_words: self.is_in_words,
            set: Box::new(move |whole, text| (self.set)(part(whole), text)),
        }
    }

    pub fn set(&self, query: &mut Q, text: &str) -> Result<()> {
        for value in text.split(|c| c == ',' && self.is_list) {
            (self.set)(query, value).map_err(|cause| {
                let value = Unknown::among(value, self.choices.iter().copied());
                QueryError::InvalidValue { name: self.name.clone(), value, cause, remedy: self.remedy }
            })?;
        }
        Ok(())
    }
}

/// The words of a query, or its names, which stand among the flags with no name of their own.
pub struct Positional<Q> {
    pub value_name: &'static str,
    pub help: &'static str,
    pub values: fn(&mut Q) -> &mut Vec<String>,
}

/// A query that has a table of parameters.
pub trait Parameters: Default + 'static {
    const POSITIONAL: Option<Positional<Self>>;

    fn all() -> &'static [Parameter<Self>];

    /// `_` may stand for `-` in the name.
    fn named(name: &str, is_allowed: fn(&Parameter<Self>) -> bool) -> Result<&'static Parameter<Self>> {
        let name = name.replace('_', "-");
        let allowed = || Self::all().iter().filter(|parameter| is_allowed(parameter));
        let unknown = || QueryError::UnknownParameter(Unknown::among(&name, allowed().map(|it| it.name.as_str())));
        Ok(allowed().find(|parameter| parameter.name == name).ok_or_else(unknown)?)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        Self::named(name, |_| true)?.set(self, value)
    }

    fn of_values<'a>(values: &[(&'a Parameter<Self>, &'a str)], positional: Vec<String>) -> Result<Self> {
        let mut query = Self::default();
        for (place, (parameter, value)) in values.iter().enumerate() {
            if !parameter.is_repeated && values[..place].iter().any(|(earlier, _)| earlier.name == parameter.name) {
                return Err(Error::query(format!("`{}` can be given only once", parameter.name)));
            }
            parameter.set(&mut query, value)?;
        }
        if let Some(Positional { values, .. }) = Self::POSITIONAL {
            *values(&mut query) = positional;
        }
        Ok(query)
    }

    /// From the parameters of a URL. An empty value, which is what a form sends for an empty field, sets nothing.
    fn of_url(pairs: &[(String, String)], positional: Vec<String>) -> Result<Self> {
        let mut values = Vec::new();
        for (name, value) in pairs {
            let parameter = Self::named(name, |parameter| parameter.is_in_urls)?;
            if parameter.value_name.is_none() || !value.is_empty() {
                values.push((parameter, value.as_str()));
            }
        }
        Self::of_values(&values, positional)
    }

    /// From words and flags, one to an item.
    fn of_arguments(arguments: &[String]) -> Result<Self> {
        let mut values = Vec::new();
        let mut positional = Vec::new();
        let mut rest = arguments.iter();
        while let Some(argument) = rest.next() {
            match argument.strip_prefix("--") {
                None => positional.push(argument.clone()),
                Some("") => positional.extend(rest.by_ref().cloned()),
                Some(flag) => {
                    let (name, attached) = flag.split_once('=').map_or((flag, None), |(name, it)| (name, Some(it)));
                    let parameter = Self::named(name, |_| true)?;
                    let next = || rest.next().map(String::as_str).filter(|value| !value.starts_with("--"));
                    let value = attached.or(parameter.value_name.is_none().then_some("")).or_else(next);
                    values.push((parameter, value.ok_or_else(|| Error::query(format!("--{name} needs a value")))?));
                }
            }
        }
        Self::of_values(&values, positional)
    }
}
