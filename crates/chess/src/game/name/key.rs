//! The key under which the index files a player's name.

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NameKey {
    /// Folded, with its words run together.
    pub surname: String,
    pub given: Vec<String>,
}

impl NameKey {
    pub(super) fn is_nobody(&self) -> bool {
        matches!(self.surname.as_str(), "" | "nn" | "unknown" | "anonymous")
            || (self.surname == "n" && self.given == ["n"])
    }

    /// The form that the index holds. All keys of a surname share a prefix.
    pub fn text(&self) -> String {
        let mut key = String::with_capacity(32);
        key.extend([&self.surname, ","]);
        for (index, word) in self.given.iter().enumerate() {
            key.extend([if index > 0 { " " } else { "" }, word]);
        }
        key
    }

    pub fn from_text(key: &str) -> NameKey {
        let (surname, given) = key.split_once(',').unwrap_or((key, ""));
        NameKey { surname: surname.into(), given: given.split_whitespace().map(Into::into).collect() }
    }
}
