//! A player's tag read as a person's name, with all that can tell two people apart.
//!
//! A [`Name`] is coarser: it is the key under which alike names are filed together.

use super::{
    name::{Name, PARTICLES, TITLES, WRITTEN_FIRST, fold},
    pinyin,
};

/// Signs that join the members of a team.
const TEAM_SIGNS: [char; 6] = ['/', '\\', '+', '&', ':', ';'];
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

/// Lower-case ASCII. `ü`, `ue` and `u` are made one, and so on, but Yu and Yue stay two names.
pub fn plain_word(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu_cow(text, "");
    let mut letters = ascii.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).peekable();
    let mut word = String::with_capacity(ascii.len());
    while let Some(letter) = letters.next() {
        let is_pinyin = ["yu", "xu", "qu"].iter().any(|start| word.ends_with(start));
        let is_umlaut = letter == 'e' && word.ends_with(['a', 'o', 'u']) && letters.peek().is_some() && !is_pinyin;
        if !is_umlaut {
            word.push(letter);
        }
    }
    word
}

pub fn is_team(text: &str) -> bool {
    text.contains(TEAM_SIGNS) || text.contains(" and ")
}

fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word)
}

fn is_east_asian(word: &str) -> bool {
    WRITTEN_FIRST.contains(&fold(word).as_str())
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_capitals(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// What stands between spaces, each with its full stop, and without titles and remarks in brackets.
fn tokens(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut is_remark = |token: &str| {
        let is_inside = depth > 0 || token.starts_with(['(', '[']);
        depth += token.matches(['(', '[']).count();
        depth = depth.saturating_sub(token.matches([')', ']']).count());
        is_inside
    };
    let words = text.split([' ', ',']).flat_map(|word| word.split_inclusive('.'));
    let mut tokens: Vec<_> = words.filter(|token| !is_remark(token) && token.contains(char::is_alphanumeric)).collect();
    if tokens.len() > 1 {
        let is_title = |word: &str| TITLES.iter().chain(&["sr"]).any(|title| title.eq_ignore_ascii_case(word));
        tokens.retain(|token| !is_title(token.trim_end_matches('.')));
    }
    tokens
}

fn plain_words<'a>(tokens: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    tokens.iter().flat_map(|token| token.split('-')).map(plain_word).filter(|word| !word.is_empty())
}

/// How many tokens make the first half of a name that has no comma, and whether that half is the surname.
fn parting(tokens: &[&str]) -> (usize, bool) {
    let is_initial = |token: &str| token.trim_end_matches('.').chars().count() == 1;
    if is_initial(tokens[tokens.len() - 1]) {
        (tokens.iter().take_while(|token| !is_initial(token)).count().max(1), true)
    } else if is_east_asian(tokens[0]) {
        (1, true)
    } else {
        let particle = tokens.iter().position(|token| is_particle(&token.to_lowercase()));
        (particle.unwrap_or(tokens.len() - 1), false)
    }
}

impl FullName {
    /// `None` for what must be taken letter for letter: a handle or other lone word, an engine's version, a team.
    pub fn parse(text: &str) -> Option<FullName> {
        // Some sources append a title, a federation, a rating and a birthday.
        let text = text.split(" #").next().unwrap_or(text);
        let has_initial = || text.contains('.') && text.split('.').any(|word| word.len() == 1);
        if is_team(text) || !(text.contains([' ', ',']) || has_initial()) {
            return None;
        }
        let mut name = match text.split_once(',') {
            Some((surname, given)) => {
                let is_tight = !given.starts_with(' ');
                FullName { has_comma: true, ..FullName::of_tokens(&tokens(surname), &tokens(given), is_tight) }
            }
            None => FullName::without_comma(text)?,
        };
        if text.split([' ', ',', '.']).any(|word| word.eq_ignore_ascii_case("jr")) {
            name.mark = Some("jr".into());
        }
        name.mark = pinyin::ideographs(text).or(name.mark);
        (!name.surname.is_empty() && !name.given.is_empty()).then_some(name)
    }

    fn without_comma(text: &str) -> Option<FullName> {
        let tokens = tokens(text);
        let [first, .., last] = tokens[..] else { return None };
        let has_mark = is_east_asian(first) && last.starts_with(char::is_alphabetic);
        if tokens[..tokens.len() - usize::from(has_mark)].iter().any(|token| has_digit(token)) {
            return None;
        }
        let (length, is_surname_first) = parting(&tokens);
        let (head, tail) = tokens.split_at(length);
        Some(match is_surname_first {
            true => FullName::of_tokens(head, tail, false),
            false => FullName::of_tokens(tail, head, false),
        })
    }

    /// `is_tight` where no space follows the comma, which is the style of sources that cut names short.
    fn of_tokens(surname: &[&str], given: &[&str], is_tight: bool) -> FullName {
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

    /// The little that a key keeps of a name. `None` where [`FullName::parse`] is likely to give it.
    pub fn of_key(key: &Name) -> Option<FullName> {
        let is_version = key.given.iter().any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        if key.given.is_empty() || is_version || has_digit(&key.surname) {
            return None;
        }
        let given: Vec<_> = key.given.iter().map(String::as_str).collect();
        let mut name = FullName::of_tokens(&[&key.surname], &given, true);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Option<String> {
        let name = FullName::parse(text)?;
        let given = name.given.iter().map(|given| format!("{}{}", given.word, if given.may_be_cut { "." } else { "" }));
        let mark = name.mark.iter().map(|mark| format!("#{mark}"));
        Some(format!("{}, {}", name.surname.join(" "), given.chain(mark).collect::<Vec<_>>().join(" ")))
    }

    #[test]
    fn tags_are_read_as_names() {
        for (text, name) in [
            ("GM Magnus CARLSEN (2850)", "carlsen, magnus"),
            ("M.Carlsen", "carlsen, m."),
            ("Karpov,Ana", "karpov, ana."),
            ("Petrosian,TL", "petrosian, t. l."),
            ("Hübner, Robert", "hubner, robert"),
            ("Huebner, Robert Dr.", "hubner, robert"),
            ("Maxime Vachier-Lagrave", "vachier lagrave, maxime"),
            ("Loek van Wely", "van wely, lok"),
            ("Wang Yue", "wang, yue"),
            ("Wang Hao Yan", "wang, haoyan"),
            ("Wang, Hao(ZJ)", "wang, hao #zj"),
            ("Li Chao2", "li, chao #2"),
            ("Sokolov,Iv NED", "sokolov, iv. #ned"),
            ("Gukesh D #GM IND [2794] 2006.05.29", "gukesh, d."),
        ] {
            assert_eq!(shown(text).as_deref(), Some(name));
        }
    }

    #[test]
    fn handles_versions_and_teams_are_not_names() {
        for text in ["joe99", "amber-fox", "john.smith", "Pike 15.1", "Pike (Computer)", "Anand,V / FRITZ7", ",", ". ."]
        {
            assert_eq!(shown(text), None, "{text}");
        }
    }

    #[test]
    fn any_text_can_be_read() {
        let pieces = ["van", "Li", "A", "é", "丁", " ", " ", ",", ".", "(", ")", "-", "2", "NED", "Dr", " #", "Holm"];
        let mut rng = fastrand::Rng::with_seed(17);
        for _ in 0..20_000 {
            let text: String = (0..rng.usize(..8)).filter_map(|_| rng.choice(pieces)).collect();
            let Some(name) = FullName::parse(&text) else { continue };
            assert!(
                name.given_words().chain(name.surname.iter().map(String::as_str)).all(|word| !word.is_empty()),
                "{text}"
            );
        }
    }
}
