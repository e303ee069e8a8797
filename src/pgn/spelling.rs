//! From a move as somebody wrote it to the legal moves that it can mean.

use shakmaty::{Bitboard, CastlingSide, Chess, File, Move, Position, Rank, Role, Square, attacks, uci::UciMove};

use crate::game::Turn;

/// What a written move says.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub role: Role,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Role>,
}

/// Reports each legal move that fits, working back from the target square. Castling is left out.
#[inline(always)]
pub(super) fn legal_matches(position: &Chess, pattern: Pattern, mut report: impl FnMut(Move)) {
    let Pattern { role, file, rank, to, promotion } = pattern;
    let (board, us) = (position.board(), position.turn());
    let (occupied, target) = (board.occupied(), Bitboard::from(to));
    let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
    if (position.us() | board.kings()).contains(to)
        || promotes != promotion.is_some()
        || matches!(promotion, Some(Role::Pawn | Role::King))
    {
        return;
    }
    let takes_aside = role == Role::Pawn && file.is_some_and(|file| file != to.file());
    let en_passant = takes_aside && position.maybe_ep_square() == Some(to);
    let reach = match role {
        Role::Pawn if takes_aside != (occupied.contains(to) || en_passant) => return,
        Role::Pawn if takes_aside => attacks::pawn_attacks(!us, to),
        Role::Pawn => {
            let back = |squares: Bitboard| us.fold_wb(Bitboard(squares.0 >> 8), Bitboard(squares.0 << 8));
            back(target) | back(back(target & us.relative_rank(Rank::Fourth)) & !occupied)
        }
        _ => attacks::attacks(to, role.of(us), occupied),
    };
    let origins = reach
        & position.our(role)
        & file.map_or(Bitboard::FULL, Bitboard::from)
        & rank.map_or(Bitboard::FULL, Bitboard::from);
    for from in origins {
        let taken = Bitboard::from(if en_passant { Square::from_coords(to.file(), from.rank()) } else { to });
        let king = if role == Role::King { Some(to) } else { board.king_of(us) };
        let after = (occupied & !taken).without(from) | target;
        if king.is_some_and(|king| (board.attacks_to(king, !us, after) & !taken).is_empty()) {
            report(if en_passant {
                Move::EnPassant { from, to }
            } else {
                Move::Normal { role, from, capture: board.role_at(to), to, promotion }
            });
        }
    }
}

/// The letters for king, queen, rook, bishop and knight.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Language([char; 5]);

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

    pub fn role(self, letter: char) -> Option<Role> {
        match letter {
            '♔'..='♘' => Some(ROLES[letter as usize - '♔' as usize]),
            '♚'..='♞' => Some(ROLES[letter as usize - '♚' as usize]),
            _ => self.0.iter().position(|&known| known == letter).map(|index| ROLES[index]),
        }
    }
}

/// A move stripped of all that does not identify it: capture signs, dashes, checks and glyphs.
pub(super) fn essence(word: &str, letters: &mut Vec<char>) {
    letters.clear();
    for c in word.chars() {
        match c {
            'x' | 'X' | '×' | 'х' | '\u{FE0E}' | '\u{FE0F}' | '♙' | '♟' => {}
            // Russian writes the king with two letters, and may borrow its own for three files.
            'р' | 'p' if letters.last() == Some(&'К') => {
                letters.pop();
                letters.push('♔');
            }
            'а' => letters.push('a'),
            'с' => letters.push('c'),
            'е' => letters.push('e'),
            'О' => letters.push('O'),
            _ if (c.is_alphanumeric() && !matches!(c, '²' | '³' | '¹' | 'µ'))
                || ('♔'..='♞').contains(&c)
                || c == '@' =>
            {
                letters.push(c)
            }
            _ => {}
        }
    }
    if let [.., '1'..='8', 'e', 'p'] | [.., '1'..='8', 'c', 'h'] | [.., '1'..='8', 'T', 'N'] = letters[..] {
        letters.truncate(letters.len() - 2);
    }
}

fn castling_side(letters: &[char]) -> Option<CastlingSide> {
    let side = [None, None, Some(CastlingSide::KingSide), Some(CastlingSide::QueenSide)].get(letters.len());
    side.copied()?.filter(|_| letters.iter().all(|c| matches!(c, 'O' | 'o' | '0')))
}

/// Whether a word has the look of a move, legal or not.
pub(super) fn is_move_like(letters: &[char]) -> bool {
    castling_side(letters).is_some()
        || (letters.len() <= 7 && letters.windows(2).any(|pair| pair[0].is_alphabetic() && pair[1].is_ascii_digit()))
}

/// Every turn that the word can mean, the likeliest first. `letters` is its essence.
pub(super) fn meanings(word: &str, letters: &[char], language: Language, position: &Chess, turns: &mut Vec<Turn>) {
    turns.clear();
    if matches!(word, "--" | "Z0" | "0000" | "@@@@" | "null" | "pass") {
        turns.extend((!position.is_check()).then_some(Turn::Pass));
    } else if let Some(side) = castling_side(letters) {
        turns.extend(position.castling_moves(side).into_iter().map(Turn::Move));
    } else if let Some((&first, rest)) = letters.split_first() {
        let report = &mut |m| turns.push(Turn::Move(m));
        let upper = first.to_uppercase().next().unwrap_or(first);
        if let Some(role) = language.role(first) {
            by_role(Some(role), rest, language, position, report);
        } else if first == 'P' || first.is_lowercase() {
            by_role(None, if first == 'P' { rest } else { letters }, language, position, report);
        }
        // Only a pawn's capture written as in `bxc3` is taken at its word.
        let may_be_piece = turns.is_empty() || (letters.len() == 3 && !word.contains(['x', ':']));
        if first.is_lowercase()
            && may_be_piece
            && let Some(role) = language.role(upper)
        {
            by_role(Some(role), rest, language, position, &mut |m| turns.push(Turn::Move(m)));
        } else if turns.is_empty() && !word.contains(char::is_lowercase) {
            by_role(None, letters, language, position, &mut |m| turns.push(Turn::Move(m)));
        }
    }
}

/// `letters` follow the piece's letter; with no `role`, they are a pawn's move or bare squares.
fn by_role(
    role: Option<Role>,
    mut letters: &[char],
    language: Language,
    position: &Chess,
    report: &mut impl FnMut(Move),
) {
    let file = |c: &char| File::from_char(c.to_ascii_lowercase());
    let rank = |c: &char| Rank::from_char(*c);
    let mut promotion = None;
    if let [head @ .., last] = letters
        && matches!(head.last(), Some('1'..='8'))
    {
        let upper = last.to_uppercase().next().unwrap_or(*last);
        let is_last_rank = role.is_none() && matches!(head.last(), Some('1' | '8'));
        promotion = language.role(upper).or(Language::ENGLISH.role(upper)).filter(|_| is_last_rank);
        // Any other N marks a novelty.
        if promotion.is_some() || *last == 'N' {
            letters = head;
        }
    }
    if let ([from, to], None) = (letters, role)
        && let (Some(from), Some(to)) = (file(from), file(to))
    {
        for rank in Rank::ALL.into_iter().filter(|_| from != to) {
            let to = Square::from_coords(to, rank);
            legal_matches(
                position,
                Pattern { role: Role::Pawn, file: Some(from), rank: None, to, promotion },
                &mut *report,
            );
        }
        return;
    }
    let [origin @ .., to_file, to_rank] = letters else { return };
    let (Some(to_file), Some(to_rank)) = (file(to_file), rank(to_rank)) else { return };
    let to = Square::from_coords(to_file, to_rank);
    // Some name the victim too: Bxc6 as BxNc6.
    let origin = match origin {
        [head @ .., victim]
            if language.role(*victim).is_some() && language.role(*victim) == position.board().role_at(to) =>
        {
            head
        }
        _ => origin,
    };
    let (from_file, from_rank) = match origin {
        [] => (None, None),
        [one] if file(one).is_some() || rank(one).is_some() => (file(one), rank(one)),
        [f, r] if file(f).is_some() && rank(r).is_some() => (file(f), rank(r)),
        _ => return,
    };
    if let (Some(file), Some(rank)) = (from_file, from_rank) {
        let found = UciMove::Normal { from: Square::from_coords(file, rank), to, promotion }.to_move(position).ok();
        found.into_iter().filter(|m| role.is_none_or(|role| role == m.role())).for_each(report);
    } else {
        legal_matches(
            position,
            Pattern { role: role.unwrap_or(Role::Pawn), file: from_file, rank: from_rank, to, promotion },
            report,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::random_turns;

    #[test]
    fn matches_agree_with_full_move_generation() {
        for seed in 0..12 {
            let (mut position, turns) = random_turns(seed);
            for turn in turns {
                let mut found = Vec::new();
                for (role, to, file) in Role::ALL
                    .into_iter()
                    .flat_map(|role| Square::ALL.into_iter().flat_map(move |to| File::ALL.map(|file| (role, to, file))))
                {
                    for promotion in [None, Some(Role::Queen)] {
                        legal_matches(&position, Pattern { role, file: Some(file), rank: None, to, promotion }, |m| {
                            found.push(m)
                        });
                    }
                }
                let mut legal = position.legal_moves();
                legal.retain(|m| !m.is_castle() && m.promotion().is_none_or(|role| role == Role::Queen));
                assert!(found.len() == legal.len() && legal.iter().all(|m| found.contains(m)), "{position:?}");
                turn.play(&mut position);
            }
        }
    }
}
