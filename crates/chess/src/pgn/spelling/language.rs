//! The letters by which each language knows the pieces.

use shakmaty::Role;

/// The letters for king, queen, rook, bishop and knight.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::pgn) struct Language([char; 5]);

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

impl Language {
    pub const ENGLISH: Language = Language(['K', 'Q', 'R', 'B', 'N']);
    pub const ALL: [Language; 16] = [
        Language::ENGLISH,
        Language(['K', 'D', 'T', 'L', 'S']), // German, Scandinavian, Croatian
        Language(['R', 'D', 'T', 'F', 'C']), // French
        Language(['R', 'D', 'T', 'A', 'C']), // Spanish, Italian
        Language(['K', 'D', 'T', 'L', 'P']), // Dutch
        Language(['R', 'D', 'T', 'B', 'C']), // Portuguese
        Language(['K', 'H', 'W', 'G', 'S']), // Polish
        Language(['K', 'D', 'V', 'S', 'J']), // Czech, Slovak
        Language(['K', 'V', 'B', 'F', 'H']), // Hungarian
        Language(['K', 'D', 'T', 'L', 'R']), // Finnish
        Language(['R', 'D', 'T', 'N', 'C']), // Romanian
        Language(['K', 'D', 'H', 'B', 'R']), // Icelandic
        Language(['Ş', 'V', 'K', 'F', 'A']), // Turkish
        Language(['Ρ', 'Β', 'Π', 'Α', 'Ι']), // Greek
        Language(['♔', 'Ф', 'Л', 'С', 'К']), // Russian
        Language(['♔', 'Ф', 'Т', 'С', 'К']), // Ukrainian
    ];

    /// A figurine means the same in every language.
    pub fn role(self, letter: char) -> Option<Role> {
        figurine(letter).or_else(|| self.0.iter().position(|&known| known == letter).map(|index| ROLES[index]))
    }
}

pub(in crate::pgn) fn figurine(sign: char) -> Option<Role> {
    match sign {
        '♔'..='♘' => Some(ROLES[sign as usize - '♔' as usize]),
        '♚'..='♞' => Some(ROLES[sign as usize - '♚' as usize]),
        _ => None,
    }
}
