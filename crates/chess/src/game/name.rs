//! The key under which the index files a player's name.

pub(super) const PARTICLES: [&str; 14] =
    ["van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "la", "ten", "ter", "el"];
pub(super) const TITLES: [&str; 9] = ["gm", "im", "fm", "wgm", "wim", "wfm", "dr", "sir", "jr"];
/// Family names that are written first even without a comma.
pub(super) const WRITTEN_FIRST: [&str; 44] = [
    "bu", "chen", "dao", "ding", "gao", "guo", "hou", "hu", "huang", "ju", "le", "lei", "li", "liang", "lin", "liu",
    "lu", "ma", "nguyen", "ni", "peng", "qi", "ruan", "shen", "sun", "tan", "tran", "wang", "wei", "wen", "wu", "xie",
    "xu", "yang", "ye", "yu", "zeng", "zhang", "zhao", "zhou", "zhu", "bai", "xiu", "wan",
];

/// Lower-case ASCII, with `ü`, `ue` and `u` made one, and likewise for `ö` and `ä`.
pub fn fold(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(text, "?");
    let mut folded = String::with_capacity(ascii.len());
    for c in ascii.chars().map(|c| c.to_ascii_lowercase()) {
        if c != '\'' && !(c == 'e' && folded.ends_with(['a', 'o', 'u'])) {
            folded.push(c);
        }
    }
    folded
}

/// The consonants of a word, with the usual transliterations made one: Kortschnoj, Korchnoi.
pub fn sound(word: &str) -> String {
    const SAME: [(&str, &str); 15] = [
        ("tsch", "h"),
        ("tch", "h"),
        ("sch", "s"),
        ("ch", "h"),
        ("kh", "h"),
        ("sh", "s"),
        ("zh", "s"),
        ("ph", "v"),
        ("ts", "s"),
        ("x", "ks"),
        ("c", "k"),
        ("q", "k"),
        ("w", "v"),
        ("f", "v"),
        ("z", "s"),
    ];
    let mut rest = word;
    let mut sound = Vec::new();
    while !rest.is_empty() {
        let (from, to) = SAME.into_iter().find(|(from, _)| rest.starts_with(from)).unwrap_or((&rest[..1], &rest[..1]));
        sound.extend(to.chars().filter(|c| !"aeiouyj".contains(*c)));
        rest = &rest[from.len()..];
    }
    sound.dedup();
    // A final a makes another person: Alexander and Alexandra, Petrov and Petrova.
    sound.extend(word.ends_with('a').then_some('a'));
    sound.into_iter().collect()
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

/// Folded words. Capitals standing alone, as in "Petrosian,TL", are initials.
fn words(text: &str, given: bool) -> Vec<String> {
    let mut words = Vec::new();
    for word in text.split([' ', '.', ',']).filter(|word| !word.is_empty() && !word.starts_with(['(', '['])) {
        let mut folded = fold(word);
        folded.retain(|c| c.is_ascii_alphanumeric() || c == '_');
        if given && word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_uppercase()) {
            words.extend(word.chars().map(|c| c.to_ascii_lowercase().to_string()));
        } else if !folded.is_empty() {
            words.push(folded);
        }
    }
    if words.len() > 1 {
        words.retain(|word| !TITLES.contains(&word.as_str()));
    }
    words
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// Folded, with its words run together.
    pub surname: String,
    pub given: Vec<String>,
}

impl Name {
    /// The likeliest reading; `None` for `?`, `NN` and the like.
    pub fn parse(text: &str) -> Option<Name> {
        let name = match text.split_once(',') {
            Some((surname, given)) => Name { surname: words(surname, false).concat(), given: words(given, true) },
            None => {
                let mut words = words(text, false);
                let first = words.first()?;
                let last = words.last()?;
                if last.len() == 1 || has_digit(last) || WRITTEN_FIRST.contains(&first.as_str()) {
                    let long = words.iter().take_while(|word| word.len() > 1 && !has_digit(word)).count();
                    let given = words.split_off(if long == words.len() { 1 } else { long.max(1) });
                    Name { surname: words.concat(), given }
                } else {
                    let particle = words.iter().position(|word| PARTICLES.contains(&word.as_str()));
                    let surname = words.split_off(particle.unwrap_or(words.len() - 1)).concat();
                    Name { surname, given: words }
                }
            }
        };
        let is_nobody = matches!(name.surname.as_str(), "" | "nn" | "unknown" | "anonymous")
            || (name.surname == "n" && name.given == ["n"]);
        (!is_nobody).then_some(name)
    }

    /// The form that the index holds. All keys of a surname share a prefix.
    pub fn key(&self) -> String {
        let mut key = String::with_capacity(32);
        key.extend([&self.surname, ","]);
        for (index, word) in self.given.iter().enumerate() {
            key.extend([if index > 0 { " " } else { "" }, word]);
        }
        key
    }

    pub fn from_key(key: &str) -> Name {
        let (surname, given) = key.split_once(',').unwrap_or((key, ""));
        Name { surname: surname.into(), given: given.split_whitespace().map(Into::into).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        Name::parse(text).unwrap()
    }

    #[test]
    fn spellings_come_to_one_key() {
        for (key, spellings) in [
            ("carlsen,magnus", &["Magnus Carlsen", "Carlsen, Magnus", "GM Magnus CARLSEN (2850)"][..]),
            ("carlsen,m", &["Carlsen,M", "Carlsen M.", "M. Carlsen"]),
            ("hubner,robert", &["Hübner, Robert", "Huebner, Robert", "Hu\u{308}bner, Robert"]),
            ("vanwely,lok", &["Loek van Wely", "Van Wely, Loek"]),
            ("ding,liren", &["Ding Liren", "Ding, Liren"]),
            ("petrosian,t l", &["Petrosian,TL", "Petrosian, T.L."]),
            ("stockfish,15", &["Stockfish 15"]),
        ] {
            for spelling in spellings {
                assert_eq!(name(spelling).key(), key);
            }
        }
        assert_eq!([Name::parse("?"), Name::parse("N.N."), Name::parse("")], [None, None, None]);
    }
}
