//! The terms that say who played a side of a game. There are four kinds:
//!
//! | Kind | Example | Says |
//! | --- | --- | --- |
//! | Signature | `anand,v⇥Anand,V⇥5000017` | The name's key, the tag as written, and a FIDE id if there is one |
//! | Exact signature | `@jo99,⇥joe99⇥online` | The same for a handle, an engine or a team |
//! | Pointer | `>torre>torrerepetto,carlos` | A key that is also found by this part of a surname, FIDE id, or given name after `~` |
//! | Link | `=korchnoi,v=kortschnoj,viktor` | Copies of the game had both keys |
//!
//! A key starts with its surname, so the signatures of one surname stand together.

use shakmaty::Color;

use crate::game::{FullName, Game, Name, NameFit, NameKey, Tag, fit, fold};

const EXACT: char = '@';
const POINTER: char = '>';
const GIVEN: char = '~';
const LINK: char = '=';
const SEPARATOR: char = '\t';
const ONLINE: &str = "online";
/// In bytes. The index keeps this much of a name, and a query may give no longer one.
pub const LONGEST_NAME: usize = 200;
/// The links between a name's spellings grow with the square of their number.
const MOST_SPELLINGS: usize = 8;
/// A shorter given name is mostly cut, and nobody is known by it alone.
const SHORTEST_GIVEN_NAME: usize = 3;
const MOST_POINTERS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameTerm<'a> {
    Signature {
        /// The surname of the key, set apart if the name is exact.
        family: &'a str,
        key: &'a str,
        text: &'a str,
        fide_id: Option<u32>,
        is_online: bool,
    },
    Pointer {
        key: &'a str,
    },
    Link {
        from: &'a str,
        to: &'a str,
    },
}

impl<'a> NameTerm<'a> {
    pub fn parse(term: &'a str) -> Option<NameTerm<'a>> {
        if let Some(rest) = term.strip_prefix(LINK) {
            return rest.split_once(LINK).map(|(from, to)| NameTerm::Link { from, to });
        }
        if let Some(rest) = term.strip_prefix(POINTER) {
            return rest.split_once(POINTER).map(|(_, key)| NameTerm::Pointer { key });
        }
        let mut fields = term.split(SEPARATOR);
        let key = fields.next()?;
        let text = fields.next()?;
        let detail = fields.next();
        Some(NameTerm::Signature {
            family: key.split_once(',')?.0,
            key: key.trim_start_matches(EXACT),
            text,
            fide_id: detail.and_then(|id| id.parse().ok()),
            is_online: detail == Some(ONLINE),
        })
    }

    /// The family of the exact names that have this surname in their keys.
    pub fn exact_family(surname: &str) -> String {
        format!("{EXACT}{surname}")
    }

    pub fn prefix_of_signatures(family: &str) -> String {
        format!("{family},")
    }

    pub fn prefix_of_pointers(word: &str) -> String {
        format!("{POINTER}{word}{POINTER}")
    }

    /// The word under which pointers file a given name.
    pub fn given_name(word: &str) -> String {
        format!("{GIVEN}{word}")
    }

    pub fn prefix_of_links(family: &str) -> String {
        format!("{LINK}{family},")
    }

    /// Whether the pointer of some given name could start so.
    pub fn may_be_of_a_given_name(prefix: &[u8]) -> bool {
        prefix.iter().zip([POINTER, GIVEN]).all(|(&byte, sign)| byte == sign as u8)
    }

    /// Every signature starts with just one of these, so threads can share the work on all of them.
    pub fn starts_of_signatures() -> impl Iterator<Item = Vec<u8>> {
        let is_no_sign = |&byte: &u8| ![EXACT, LINK, POINTER].contains(&byte.into());
        let exact = (0..=u8::MAX).map(|byte| vec![EXACT as u8, byte]);
        (0..=u8::MAX).filter(is_no_sign).map(|byte| vec![byte]).chain(exact)
    }

    /// The same for links and pointers, except those of given names.
    pub fn starts_of_leads() -> impl Iterator<Item = Vec<u8>> {
        let pointers = (0..=u8::MAX).filter(|&byte| byte != GIVEN as u8).map(|byte| vec![POINTER as u8, byte]);
        pointers.chain([vec![LINK as u8]])
    }

    /// The one of those three prefixes that a term has.
    pub fn prefix(term: &str) -> &str {
        let end = match term.strip_prefix(POINTER) {
            Some(rest) => rest.find(POINTER).map(|place| place + 1),
            None => term.find(','),
        };
        end.map_or(term, |end| &term[..=end])
    }
}

/// A tag as a signature has it: with single spaces, and no longer than the limit.
pub fn signed(tag: &str) -> String {
    let mut text = tag.split_whitespace().collect::<Vec<_>>().join(" ");
    text.truncate(text[..text.floor_char_boundary(LONGEST_NAME)].trim_end().len());
    text
}

/// What depends on the tag alone, and so can be remembered from game to game.
pub(super) struct TagTerms {
    key: String,
    signature: String,
    is_exact: bool,
    pointers: Vec<String>,
}

impl TagTerms {
    /// `None` for a tag that names nobody.
    pub fn of(tag: &str) -> Option<TagTerms> {
        let text = signed(tag);
        let parsed = Name::parse(&text);
        let coarse = parsed.key()?;
        let key = coarse.text();
        let Some(name) = parsed.full() else {
            let signature = format!("{EXACT}{key}{SEPARATOR}{text}");
            return Some(TagTerms { key, signature, is_exact: true, pointers: Vec::new() });
        };
        let parts = name.surname_parts().chain(name.possible_surname()).map(fold);
        let given = coarse.given.iter().filter(|word| word.len() >= SHORTEST_GIVEN_NAME);
        let words = parts.chain(given.map(|word| NameTerm::given_name(word))).take(MOST_POINTERS);
        let pointers = words.map(|word| NameTerm::prefix_of_pointers(&word) + &key).collect();
        Some(TagTerms { signature: format!("{key}{SEPARATOR}{text}"), key, is_exact: false, pointers })
    }

    pub fn for_each(&self, game: &Game, side: Color, mut take: impl FnMut(&str)) {
        self.pointers.iter().for_each(|pointer| take(pointer));
        if self.is_exact {
            return match is_online(game) {
                true => take(&format!("{}{SEPARATOR}{ONLINE}", self.signature)),
                false => take(&self.signature),
            };
        }
        match game.tags.fide_id(side) {
            Some(id) => {
                take(&format!("{}{SEPARATOR}{id}", self.signature));
                take(&(NameTerm::prefix_of_pointers(&id.to_string()) + &self.key));
            }
            None => take(&self.signature),
        }
        links(game, side).iter().for_each(|link| take(link));
    }
}

fn is_online(game: &Game) -> bool {
    let site = game.tags.get(Tag::Site).unwrap_or("");
    ["http", ".com", ".org", "FICS"].iter().any(|sign| site.contains(sign))
}

/// Both ways round, between those keys of a game's copies that would not be taken for one name anyway.
fn links(game: &Game, side: Color) -> Vec<String> {
    let mut keys = Vec::new();
    for occasion in &game.extras().occasions {
        let key = side.fold_wb(&occasion.white, &occasion.black).as_str();
        if (1..=LONGEST_NAME).contains(&key.len()) && !keys.contains(&key) && keys.len() < MOST_SPELLINGS {
            keys.push(key);
        }
    }
    let look_unrelated = |a: &str, b: &str| {
        let [a, b] = [a, b].map(NameKey::from_text);
        let names = || FullName::of_key(&a).zip(FullName::of_key(&b));
        a.surname != b.surname || names().is_some_and(|(a, b)| fit(&a, &b) < NameFit::Cut)
    };
    let pairs = keys.iter().flat_map(|a| keys.iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a != b && look_unrelated(a, b)).map(|(a, b)| format!("{LINK}{a}{LINK}{b}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    fn terms(tags: &str) -> Vec<String> {
        let game = game(&format!("{tags}\n\n1. e4 *"));
        let mut terms = Vec::new();
        let of_tag = TagTerms::of(game.tags.get(Tag::White).unwrap()).unwrap();
        of_tag.for_each(&game, Color::White, |term| terms.push(term.to_owned()));
        terms
    }

    #[test]
    fn terms_are_read_as_they_were_written() {
        let terms = terms("[White \"Soto  Marin, Pablo\"]\n[WhiteFideId \"9000001\"]");
        let key = "sotomarin,pablo";
        let text = "Soto Marin, Pablo";
        let signature =
            NameTerm::Signature { family: "sotomarin", key, text, fide_id: Some(9000001), is_online: false };
        let pointer = NameTerm::Pointer { key };
        let read: Vec<_> = terms.iter().filter_map(|term| NameTerm::parse(term)).collect();
        assert_eq!(read, [pointer, pointer, pointer, signature, pointer]);
        let prefixes: Vec<_> = terms.iter().map(|term| NameTerm::prefix(term)).collect();
        assert_eq!(prefixes, [">soto>", ">marin>", ">~pablo>", "sotomarin,", ">9000001>"]);
    }

    #[test]
    fn a_handle_keeps_its_letters() {
        assert_eq!(terms("[White \"joe99\"]\n[Site \"Chess.com\"]"), ["@jo99,\tjoe99\tonline"]);
    }
}
