//! A person's name, with all that can tell two people apart.

use super::{
    NameKey,
    letters::{fold, has_digit, plain_word},
};

const PARTICLES: [&str; 14] =
    ["van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "la", "ten", "ter", "el"];
/// Family names that are written first even without a comma.
const WRITTEN_FIRST: [&str; 44] = [
    "bu", "chen", "dao", "ding", "gao", "guo", "hou", "hu", "huang", "ju", "le", "lei", "li", "liang", "lin", "liu",
    "lu", "ma", "nguyen", "ni", "peng", "qi", "ruan", "shen", "sun", "tan", "tran", "wang", "wei", "wen", "wu", "xie",
    "xu", "yang", "ye", "yu", "zeng", "zhang", "zhao", "zhou", "zhu", "bai", "xiu", "wan",
];
/// No longer name is rearranged.
pub(super) const MOST_WORDS: usize = 6;
/// Sources that write "Lahno,Kateri" cut a given name to this many letters at most.
const LONGEST_CUT: usize = 6;
/// The most letters in one syllable of a Chinese or Vietnamese name.
const LONGEST_SYLLABLE: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Given {
    pub word: String,
    /// It may be only the start of the name, as in "Karpov,Ana" or "Lasker, Em.".
    pub may_be_cut: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FullName {
    pub surname: Vec<String>,
    /// A name from a tag has at least one.
    pub given: Vec<Given>,
    /// What a source adds to part namesakes: the 2 of "Li Chao2", or the NED of "Sokolov,Iv NED".
    /// Chinese characters are a mark too, since many sound alike.
    pub mark: Option<String>,
    /// A comma says which words are the surname.
    pub has_comma: bool,
}

pub(super) fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word)
}

pub(super) fn is_east_asian(word: &str) -> bool {
    WRITTEN_FIRST.contains(&fold(word).as_str())
}

fn is_capitals(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_uppercase())
}

fn plain_words<'a>(tokens: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    tokens.iter().flat_map(|token| token.split('-')).map(plain_word).filter(|word| !word.is_empty())
}

impl FullName {
    /// `is_tight` where no space follows the comma, which is the style of sources that cut names short.
    pub(super) fn of_words(surname: &[&str], given: &[&str], is_tight: bool) -> FullName {
        let is_shouted = surname.iter().all(|token| is_capitals(token));
        let mut name = FullName::new(plain_words(surname).collect(), Vec::new());
        for (place, token) in given.iter().enumerate() {
            let (letters, mark) =
                token.split_at(token.find(|c: char| c.is_ascii_digit() || c == '(').unwrap_or(token.len()));
            if !mark.is_empty() {
                name.mark = Some(plain_word(mark));
            }
            let bare = letters.trim_end_matches('.');
            let is_code = !is_shouted && is_capitals(bare);
            if is_code && bare.len() == 3 && place > 0 {
                name.mark = Some(plain_word(bare));
            } else if is_code && bare.len() <= 3 {
                let initial = |letter: char| Given { word: letter.to_ascii_lowercase().into(), may_be_cut: true };
                name.given.extend(bare.chars().map(initial));
            } else {
                name.given.extend(plain_words(&[letters]).map(|word| {
                    let may_be_cut =
                        word.len() <= 2 || letters.ends_with('.') || (is_tight && word.len() <= LONGEST_CUT);
                    Given { word, may_be_cut }
                }));
            }
        }
        name.with_syllables_joined()
    }

    pub fn new(surname: Vec<String>, given: Vec<Given>) -> FullName {
        FullName { surname, given, mark: None, has_comma: false }
    }

    /// The name with these words as its surname; `None` if that would be an initial.
    pub(super) fn arranged(surname: &[Given], given: &[Given]) -> Option<FullName> {
        let is_possible = surname.last().is_some_and(|last| last.word.len() > 1);
        let words = surname.iter().map(|part| part.word.clone());
        is_possible.then(|| FullName::new(words.collect(), given.to_vec()).with_syllables_joined())
    }

    /// The ways to part some words in two. A very long name has none.
    pub(super) fn cuts(words: &[Given]) -> impl Iterator<Item = (&[Given], &[Given])> {
        (1..words.len()).filter(|_| words.len() <= MOST_WORDS).map(|cut| words.split_at(cut))
    }

    /// The little that a key keeps of a name. `None` where [`Name::full`](super::Name::full) is likely to give it.
    pub fn of_key(key: &NameKey) -> Option<FullName> {
        let is_version = key.given.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        if key.given.is_empty() || is_version || has_digit(&key.surname) {
            return None;
        }
        let given: Vec<_> = key.given.iter().map(String::as_str).collect();
        let mut name = FullName::of_words(&[&key.surname], &given, true);
        name.surname = vec![key.surname.clone()];
        (!name.given.is_empty()).then_some(name)
    }

    /// "Wang Hao Yan" is Haoyan, who is not Hao. Such names are never cut, and the B of "Li Chao B" is a mark.
    pub fn with_syllables_joined(mut self) -> FullName {
        if !self.is_east_asian() {
            return self;
        }
        if self.given.len() > 1 && self.given[0].word.len() > 1 {
            let letter = self.given.pop_if(|last| last.word.len() == 1);
            self.mark = letter.map(|letter| letter.word).or(self.mark);
        }
        if self.given.len() > 1 && self.given.iter().all(|given| (2..=LONGEST_SYLLABLE).contains(&given.word.len())) {
            self.given = vec![Given { word: self.given_words().collect(), may_be_cut: false }];
        }
        self.given.iter_mut().for_each(|given| given.may_be_cut = given.word.len() == 1);
        self
    }

    pub fn is_east_asian(&self) -> bool {
        matches!(&self.surname[..], [word] if is_east_asian(word))
    }

    pub fn given_words(&self) -> impl Iterator<Item = &str> {
        self.given.iter().map(|given| given.word.as_str())
    }

    /// The surname as a key has it.
    pub fn family(&self) -> String {
        self.surname.iter().map(|word| fold(word)).collect()
    }

    /// The words of a surname that has several, without its particles. The first is the usual one.
    pub fn surname_parts(&self) -> impl Iterator<Item = &str> {
        let words = self.surname.iter().map(String::as_str);
        words.filter(|word| self.surname.len() > 1 && word.len() > 1 && !is_particle(word) && !has_digit(word))
    }

    /// The word that may be the first of two surnames, as in "Carlos Torre Repetto".
    pub fn possible_surname(&self) -> Option<&str> {
        let last = self.given.last().filter(|last| !self.has_comma && self.given.len() > 1 && !last.may_be_cut)?;
        Some(&last.word)
    }
}
