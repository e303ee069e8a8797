//! Why a query cannot be used, in parts from which the command and the page each make their own message.

use std::fmt;

use serde::Serialize;

use crate::text::did_you_mean;

/// Why a query cannot be used as it stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum QueryError {
    /// No flag or parameter has this name.
    UnknownParameter(Unknown),
    /// A flag or parameter cannot take a value.
    InvalidValue {
        /// The flag, without its dashes.
        name: String,
        /// The value, and those that are near it.
        value: Unknown,
        /// What to write instead.
        cause: String,
        /// A command that tells more.
        remedy: Option<&'static str>,
    },
    /// No game can pass both of two filters.
    Contradiction {
        /// As the command takes them.
        flags: [String; 2],
        /// In ordinary words.
        chips: [String; 2],
    },
    /// Some of the plain words mean nothing here.
    UnknownWords {
        /// In the order in which they were typed.
        words: Vec<Unknown>,
        /// What can be said instead.
        hint: String,
    },
    /// Anything else.
    Other {
        /// What is wrong.
        cause: String,
        /// The flags or the command that would mend it.
        remedy: Option<String>,
    },
}

/// Text that was not understood.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unknown {
    /// As it was typed.
    pub typed: String,
    /// What may have been meant, likeliest first.
    pub near: Vec<String>,
}

/// Something else to search for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Suggestion {
    /// For a button.
    pub label: String,
    /// Text of the query.
    pub replace: String,
    /// What takes its place.
    pub with: String,
    /// A parameter to set as well, and its value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<(String, String)>,
}

impl Suggestion {
    pub(crate) fn words(typed: &str, meant: &str) -> Suggestion {
        Suggestion { label: meant.into(), replace: typed.into(), with: meant.into(), filter: None }
    }
}

impl Unknown {
    const MOST_NEAR: usize = 3;
    const LEAST_SIMILARITY: f64 = 0.85;

    /// That of a name which has all the typed words among its own. A name with one typo is more similar.
    const SIMILARITY_OF_A_PART: f64 = 0.9;

    /// With those of some known names that are much like it, or that it is a part of.
    pub(crate) fn among<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Unknown {
        let plain = typed.to_lowercase().replace([' ', '_'], "-");
        let is_part_of = |name: &str| plain.split('-').all(|word| name.split('-').any(|own| own == word));
        let similarity = |name: &str| {
            let least = if is_part_of(name) { Self::SIMILARITY_OF_A_PART } else { 0.0 };
            strsim::jaro_winkler(&plain, name).max(least)
        };
        let mut near: Vec<_> = known.into_iter().filter(|name| similarity(name) > Self::LEAST_SIMILARITY).collect();
        near.sort_by(|a, b| similarity(b).total_cmp(&similarity(a)));
        Unknown { typed: typed.into(), near: near.into_iter().take(Self::MOST_NEAR).map(Into::into).collect() }
    }

    fn suggestions(&self) -> impl Iterator<Item = Suggestion> {
        self.near.iter().map(|meant| Suggestion::words(&self.typed, meant))
    }
}

impl QueryError {
    /// What to search for instead.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        match self {
            QueryError::UnknownParameter(unknown) | QueryError::InvalidValue { value: unknown, .. } => {
                unknown.suggestions().collect()
            }
            QueryError::UnknownWords { words, .. } => words.iter().flat_map(Unknown::suggestions).collect(),
            QueryError::Contradiction { .. } | QueryError::Other { .. } => Vec::new(),
        }
    }

    /// The message for somebody who types no flags, and who is shown the suggestions beside it.
    pub fn without_flags(&self) -> String {
        match self {
            QueryError::UnknownParameter(name) => format!("there is no parameter \"{}\"", name.typed),
            QueryError::InvalidValue { name, value, cause, .. } => {
                format!("invalid value '{}' for {}: {cause}", value.typed, name.replace('-', " "))
            }
            QueryError::Contradiction { chips: [first, second], .. } => {
                format!("\"{first}\" and \"{second}\" contradict each other; leave one out")
            }
            QueryError::UnknownWords { words, hint } => {
                let quoted: Vec<_> = words.iter().map(|word| format!("\"{}\"", word.typed)).collect();
                format!("did not understand {}; {hint}", quoted.join(", "))
            }
            QueryError::Other { cause, .. } => cause.clone(),
        }
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            QueryError::UnknownParameter(Unknown { typed, near }) => {
                write!(f, "there is no parameter `{typed}`{}", did_you_mean(near))
            }
            QueryError::InvalidValue { name, value: Unknown { typed, near }, cause, remedy } => {
                write!(f, "invalid value '{typed}' for --{name}{}: {cause}", did_you_mean(near))?;
                remedy.map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
            }
            QueryError::Contradiction { flags: [first, second], .. } => {
                write!(f, "`{first}` and `{second}` contradict each other; leave one out")
            }
            QueryError::UnknownWords { words, hint } => {
                let quoted = |word: &Unknown| format!("\"{}\"{}", word.typed, did_you_mean(&word.near));
                write!(f, "did not understand {}; {hint}", words.iter().map(quoted).collect::<Vec<_>>().join(", "))
            }
            QueryError::Other { cause, remedy: None } => f.write_str(cause),
            QueryError::Other { cause, remedy: Some(remedy) } => write!(f, "{cause}; {remedy}"),
        }
    }
}

impl std::error::Error for QueryError {}
