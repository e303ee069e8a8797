//! The one parser of names, for tags and for what users type.

use super::{
    FullName, Given, NameKey,
    full_name::{is_east_asian, is_particle},
    letters::{fold, has_digit, plain_word},
    pinyin,
};

const TITLES: [&str; 9] = ["gm", "im", "fm", "wgm", "wim", "wfm", "dr", "sir", "jr"];
/// Signs that join the members of a team.
const TEAM_SIGNS: [char; 6] = ['/', '\\', '+', '&', ':', ';'];
/// Some sources append a title, a federation, a rating and a birthday after this.
const APPENDIX: &str = " #";

/// What stands between spaces and commas, or ends in a full stop.
#[derive(Clone, Copy)]
struct NameToken<'a> {
    /// With its full stop.
    text: &'a str,
    is_after_comma: bool,
    /// In brackets, or in the appendix.
    is_remark: bool,
}

/// A name as it is written.
pub struct Name<'a> {
    text: &'a str,
    /// The text without its appendix.
    proper: &'a str,
    tokens: Vec<NameToken<'a>>,
}

struct Halves<T> {
    surname: Vec<T>,
    given: Vec<T>,
}

/// Finds the surname among words that no comma parts. It comes first if it is East Asian, or if the name ends in
/// initials or the like: "Carlsen M", "Stockfish 15". Otherwise it starts at a particle, or is the last word.
fn halves<T: AsRef<str>>(mut words: Vec<T>, is_suffix: impl Fn(&str) -> bool) -> Option<Halves<T>> {
    let place_of = |is_wanted: &dyn Fn(&str) -> bool| words.iter().position(|word| is_wanted(word.as_ref()));
    if is_suffix(words.last()?.as_ref()) || is_east_asian(words[0].as_ref()) {
        let given = words.split_off(place_of(&is_suffix).unwrap_or(1).max(1));
        Some(Halves { surname: words, given })
    } else {
        let surname = words.split_off(place_of(&|word| is_particle(&word.to_lowercase())).unwrap_or(words.len() - 1));
        Some(Halves { surname, given: words })
    }
}

/// A lone word is never a title.
fn without_titles<T: AsRef<str>>(mut words: Vec<T>, is_title: impl Fn(&str) -> bool) -> Vec<T> {
    if words.len() > 1 {
        words.retain(|word| !is_title(word.as_ref()));
    }
    words
}

fn is_title(word: &str) -> bool {
    TITLES.iter().any(|title| title.eq_ignore_ascii_case(word.trim_end_matches('.')))
}

fn is_initial(word: &str) -> bool {
    word.trim_end_matches('.').chars().count() == 1
}

impl<'a> Name<'a> {
    pub fn parse(text: &'a str) -> Name<'a> {
        let proper = text.split(APPENDIX).next().unwrap_or(text);
        let mut tokens = Vec::new();
        let mut offset = 0;
        for (half, is_after_comma) in text.splitn(2, ',').zip([false, true]) {
            let mut depth = 0;
            for word in half.split([' ', ',']) {
                for text in word.split_inclusive('.') {
                    let is_remark = offset > proper.len() || depth > 0 || text.starts_with(['(', '[']);
                    depth += text.matches(['(', '[']).count();
                    depth = depth.saturating_sub(text.matches([')', ']']).count());
                    tokens.push(NameToken { text, is_after_comma, is_remark });
                }
                offset += word.len() + 1;
            }
        }
        Name { text, proper, tokens }
    }

    pub fn is_team(&self) -> bool {
        self.proper.contains(TEAM_SIGNS) || self.proper.contains(" and ")
    }

    /// Whether it is written as "Morphy" is, and so may be a surname and not a handle.
    pub fn may_be_surname(&self) -> bool {
        let mut letters = self.text.chars();
        letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
    }

    fn half(&self, is_after_comma: bool) -> impl Iterator<Item = &NameToken<'a>> {
        self.tokens.iter().filter(move |token| token.is_after_comma == is_after_comma)
    }

    /// Stability: stored games and their ids hold keys, so a key keeps the later words of a remark, as it always has.
    fn key_words(&self, is_after_comma: bool) -> Vec<String> {
        let mut words = Vec::new();
        for token in self.half(is_after_comma).filter(|token| !token.text.starts_with(['(', '['])) {
            let word = token.text.trim_end_matches('.');
            // Two capitals are initials, as in "Petrosian,TL".
            if is_after_comma && word.len() == 2 && word.bytes().all(|byte| byte.is_ascii_uppercase()) {
                words.extend(word.chars().map(|letter| letter.to_ascii_lowercase().to_string()));
            } else {
                let mut folded = fold(word);
                folded.retain(|c| c.is_ascii_alphanumeric() || c == '_');
                words.extend(Some(folded).filter(|folded| !folded.is_empty()));
            }
        }
        without_titles(words, is_title)
    }

    /// `None` for `?`, `NN` and the like.
    pub fn key(&self) -> Option<NameKey> {
        let Halves { surname, given } = match self.text.contains(',') {
            true => Halves { surname: self.key_words(false), given: self.key_words(true) },
            false => halves(self.key_words(false), |word| word.len() == 1 || has_digit(word))?,
        };
        Some(NameKey { surname: surname.concat(), given }).filter(|key| !key.is_nobody())
    }

    /// The tokens of one half that are part of a person's name.
    fn words(&self, is_after_comma: bool) -> Vec<&'a str> {
        let words = self.half(is_after_comma).filter(|token| !token.is_remark).map(|token| token.text);
        let words = words.filter(|word| word.contains(char::is_alphanumeric)).collect();
        without_titles(words, |word| is_title(word) || word.trim_end_matches('.').eq_ignore_ascii_case("sr"))
    }

    fn full_without_comma(&self) -> Option<FullName> {
        let words = self.words(false);
        let [first, .., last] = words[..] else { return None };
        // The only number in a person's name is that of "Li Chao2".
        let may_have_mark = is_east_asian(first) && last.starts_with(char::is_alphabetic);
        if words[..words.len() - usize::from(may_have_mark)].iter().any(|word| has_digit(word)) {
            return None;
        }
        let Halves { surname, given } = halves(words, |word| is_initial(last) && is_initial(word))?;
        Some(FullName::of_words(&surname, &given, false))
    }

    /// `None` for what must be taken letter for letter: a handle or other lone word, an engine's version, a team.
    pub fn full(&self) -> Option<FullName> {
        let text = self.proper;
        let has_initial = || text.contains('.') && text.split('.').any(|word| word.len() == 1);
        if self.is_team() || !(text.contains([' ', ',']) || has_initial()) {
            return None;
        }
        let mut name = match text.split_once(',') {
            Some((_, given)) => {
                let is_tight = !given.starts_with(' ');
                FullName { has_comma: true, ..FullName::of_words(&self.words(false), &self.words(true), is_tight) }
            }
            None => self.full_without_comma()?,
        };
        if text.split([' ', ',', '.']).any(|word| word.eq_ignore_ascii_case("jr")) {
            name.mark = Some("jr".into());
        }
        name.mark = pinyin::ideographs(text).or(name.mark);
        (!name.surname.is_empty() && !name.given.is_empty()).then_some(name)
    }

    /// The same, but with an initial that is run on to a given name set apart: "Hansen,SuB" is Sune Berg.
    /// It is a guess that needs ratings or years to back it, so copies of games do not go by it.
    pub fn full_with_initial_apart(&self) -> Option<FullName> {
        let without_mark = self.text.trim_end_matches(|c: char| c.is_ascii_digit());
        let stem = without_mark.strip_suffix(|c: char| c.is_ascii_uppercase());
        match stem.filter(|stem| stem.contains(',') && stem.ends_with(|c: char| c.is_ascii_lowercase())) {
            Some(stem) => Name::parse(&format!("{stem} {}", &self.text[stem.len()..])).full(),
            None => self.full(),
        }
    }

    /// For a typed name: every way to part it into surname and given names, the likeliest first.
    pub fn readings(&self) -> Vec<FullName> {
        let full = self.full();
        let is_exact = self.is_team() || (full.is_none() && (has_digit(self.text) || self.text.contains('_')));
        let as_given = |word: String| Given { word, may_be_cut: true };
        let mut readings = Vec::from_iter(full.clone());
        match full {
            _ if is_exact => {}
            Some(name) if name.has_comma => {
                let surname: Vec<_> = name.surname.into_iter().map(as_given).collect();
                readings.extend(FullName::arranged(&name.given, &surname));
            }
            _ => {
                let parts = self.words(false).into_iter().flat_map(|word| word.split('-')).map(plain_word);
                let words: Vec<_> = parts.filter(|word| !word.is_empty()).map(as_given).collect();
                readings.extend(FullName::arranged(&words, &[]));
                for (head, tail) in FullName::cuts(&words).filter(|_| full.is_some()) {
                    readings.extend(FullName::arranged(tail, head).into_iter().chain(FullName::arranged(head, tail)));
                }
            }
        }
        readings
    }
}
