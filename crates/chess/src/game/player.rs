//! The player of one side of a game, and whether another game's tags name the same person.
//!
//! Profiles go by the same [`kinship`] of names and the same FIDE ids. Where a name needs proof, they find it in
//! ratings, and copies in their moves.

use shakmaty::Color;

use super::{
    FullName, Kinship, Name, NameFit, NameKey, Tag, Tags, fit, kinship,
    name::{is_respelling, pinyin, plain_word, surnames_are_alike},
};

/// Comparing two names takes the product of their lengths.
const LONGEST_NAME: usize = 100;
/// In a shorter surname, one other letter mostly makes another name.
const SHORTEST_WITH_A_MISPRINT: usize = 5;

impl Tags {
    pub fn fide_id(&self, side: Color) -> Option<u32> {
        let id = self.other(side.fold_wb("WhiteFideId", "BlackFideId"))?;
        // Sources put 0, 1 or -1 for a player who has none.
        id.trim().parse().ok().filter(|&id| id > 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Player {
    pub key: NameKey,
    text: String,
    /// `None` for a handle, a lone surname, an engine or a team.
    name: Option<FullName>,
    id: Option<u32>,
}

impl Player {
    /// `None` if the tags name nobody.
    pub fn of(tags: &Tags, side: Color) -> Option<Player> {
        let text = Player::shortened(tags.get(side.fold_wb(Tag::White, Tag::Black))?);
        let name = Name::parse(text);
        Some(Player { key: name.key()?, text: text.into(), name: name.full(), id: tags.fide_id(side) })
    }

    /// As much of a tag as is compared.
    pub fn shortened(tag: &str) -> &str {
        &tag[..tag.floor_char_boundary(LONGEST_NAME)]
    }

    /// `None` unless both have a FIDE id.
    pub fn has_id_of(&self, other: &Player) -> Option<bool> {
        self.id.zip(other.id).map(|(own, theirs)| own == theirs)
    }

    /// A publisher writes all its names in one way: `Tal, Mikhail`, `Tal,M` or `Mikhail Tal`.
    pub fn is_written_like(&self, other: &Player) -> bool {
        let style = |player: &Player| (player.text.contains(','), player.text.contains(", "), player.text.is_ascii());
        style(self) == style(other)
    }

    fn digits(&self) -> String {
        let words = std::iter::once(&self.key.surname).chain(&self.key.given);
        words.flat_map(|word| word.chars()).filter(char::is_ascii_digit).collect()
    }

    /// By their FIDE ids, their Chinese characters, or their numbers, as with two versions of an engine.
    pub fn is_surely_not(&self, other: &Player) -> bool {
        let differ = |of: fn(&Player) -> Option<String>| of(self).zip(of(other)).is_some_and(|(a, b)| a != b);
        if let Some(is_same) = self.has_id_of(other) {
            return !is_same;
        }
        self.text != other.text
            && (differ(|player| pinyin::ideographs(&player.text))
                || differ(|player| Some(player.digits()).filter(|digits| !digits.is_empty())))
    }

    /// How far the tags show that the two are one person. `None` if they show two.
    pub fn kinship(&self, other: &Player) -> Option<Kinship> {
        if self.is_surely_not(other) {
            return None;
        }
        if self.text == other.text {
            return Some(Kinship::Likely);
        }
        // An id beside two names with nothing in common may be a placeholder.
        let by_id =
            self.has_id_of(other).map(|_| if self.recalls(other) { Kinship::Likely } else { Kinship::Possible });
        by_id.max(self.kinship_of_names(other))
    }

    fn kinship_of_names(&self, other: &Player) -> Option<Kinship> {
        match (&self.name, &other.name) {
            (Some(own), Some(theirs)) if is_respelling(own, theirs) => Some(Kinship::Likely),
            (Some(own), Some(theirs)) => kinship(own, theirs),
            _ => self.kinship_of_exact(other).max(other.kinship_of_exact(self)),
        }
    }

    /// Where one of the two has no given name.
    fn kinship_of_exact(&self, other: &Player) -> Option<Kinship> {
        let word = plain_word(&self.text);
        let is_same_text = deunicode::deunicode(&self.text).eq_ignore_ascii_case(&deunicode::deunicode(&other.text));
        let is_surname_of =
            |name: &FullName| name.surname.concat() == word || name.surname_parts().next() == Some(&word);
        if is_same_text || other.name.as_ref().is_some_and(is_surname_of) {
            return Some(Kinship::Likely);
        }
        let is_alike = word == plain_word(&other.text)
            || (self.key.surname == other.key.surname && !pinyin::is_name(&self.key.surname))
            || (self.digits().is_empty() && surnames_are_alike(&self.key.surname, &other.key.surname));
        is_alike.then_some(Kinship::Possible)
    }

    /// Whether one surname has a letter more, less, other or out of place, and all else agrees.
    pub fn is_misprint_of(&self, other: &Player) -> bool {
        let [own, theirs] = [self, other].map(|player| player.key.surname.as_str());
        let is_surname = |player: &Player| player.name.is_some() || player.text.starts_with(char::is_uppercase);
        let given_names_fit =
            self.name.as_ref().zip(other.name.as_ref()).is_none_or(|(a, b)| fit(a, b) >= NameFit::Cut);
        // Petrova is not Petrov.
        let is_other_gender = own.strip_suffix('a') == Some(theirs) || theirs.strip_suffix('a') == Some(own);
        own.len().min(theirs.len()) >= SHORTEST_WITH_A_MISPRINT
            && strsim::osa_distance(own, theirs) == 1
            && is_surname(self)
            && is_surname(other)
            && given_names_fit
            && !is_other_gender
            && !(pinyin::is_name(own) && pinyin::is_name(theirs))
            && !self.is_surely_not(other)
    }

    /// Whether the names share a word, or the surnames are much the same. That fits relatives too.
    pub fn recalls(&self, other: &Player) -> bool {
        let words = |name: &NameKey| name.given.iter().chain([&name.surname]).cloned().collect::<Vec<_>>();
        let theirs = words(&other.key);
        let is_close = strsim::normalized_damerau_levenshtein(&self.key.surname, &other.key.surname) >= 0.6;
        let shares_a_word = words(&self.key).iter().any(|word| word.len() > 2 && theirs.contains(word));
        let run_together = |name: &NameKey| name.surname.clone() + &name.given.concat();
        (is_close || shares_a_word || run_together(&self.key) == run_together(&other.key)) && !self.is_surely_not(other)
    }
}

#[cfg(test)]
mod tests {
    use super::{Kinship::*, *};

    /// A FIDE id follows the name after `=`.
    fn player(text: &str) -> Player {
        let mut tags = Tags::default();
        ["White", "WhiteFideId"].into_iter().zip(text.split('=')).for_each(|(name, value)| tags.push(name, value));
        Player::of(&tags, Color::White).unwrap()
    }

    #[test]
    fn transliterations_are_one_person_and_names_that_only_look_alike_are_two() {
        for (a, b, expected) in [
            ("Kortschnoj, Viktor", "Korchnoi, Victor", Some(Likely)),
            ("Jussupow, Artur", "Yusupov,A", Some(Likely)),
            ("Carlsen Magnus", "Carlsen, Magnus", Some(Likely)),
            ("Carlos Torre Repetto", "Torre Repetto, Carlos", Some(Likely)),
            ("Morphy", "Morphy, Paul", Some(Likely)),
            ("Müller", "MULLER", Some(Likely)),
            ("Lagno, Kateryna=14109336", "Fontaine, Kateryna=14109336", Some(Likely)),
            ("Alder, Ann=999999", "Birch, Bo=999999", Some(Possible)),
            ("Dominguez Perez,L", "Dominguez, Leinier", Some(Likely)),
            ("Holm, Alex", "Holm, Alexey", Some(Possible)),
            ("Holm, Marko", "Holm, Mirko", Some(Possible)),
            ("Li Chao", "Li Chao2", Some(Possible)),
            ("joe99", "jo99", Some(Possible)),
            ("王伟", "Wang Wei", Some(Likely)),
            ("Novak, Jan=111", "Novak, Jan=222", None),
            ("Novak, Jan", "Novak, Jana", None),
            ("Petrov, A", "Petrova, A", None),
            ("Wang, Yu", "Wang, Yue", None),
            ("Song, Yi", "Song, Yifan", None),
            ("Yu", "Yue", None),
            ("Zhang, Wei", "Zheng, Wei", None),
            ("Song Xiaoming", "Song Xiaomeng", None),
            ("王伟", "王薇", None),
            ("王, 伟", "王, 薇", None),
            ("Carlos Torre Repetto", "Torre, Eugenio", None),
            ("Petrosian, Tigran V", "Petrosian, Tigran L", None),
            ("Karpov,A", "Kasparov,A", None),
            ("player1", "player2", None),
            ("Stockfish 15", "Stockfish 16", None),
        ] {
            assert_eq!([player(a).kinship(&player(b)), player(b).kinship(&player(a))], [expected; 2], "{a} and {b}");
        }
    }
}
