//! The legal moves that fit a description, found without generating all the others.

use shakmaty::{Bitboard, Chess, File, Move, Position, Rank, Role, Square, attacks};

/// What a written move says.
#[derive(Clone, Copy)]
pub(super) struct MoveDescription {
    pub role: Role,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Role>,
}

/// Reports each legal move that fits, working back from the target square. Castling is left out.
#[inline(always)]
pub(super) fn legal_matches(position: &Chess, description: MoveDescription, mut report: impl FnMut(Move)) {
    let MoveDescription { role, file, rank, to, promotion } = description;
    let board = position.board();
    let us = position.turn();
    let occupied = board.occupied();
    let target = Bitboard::from(to);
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
                        legal_matches(
                            &position,
                            MoveDescription { role, file: Some(file), rank: None, to, promotion },
                            |m| found.push(m),
                        );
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
