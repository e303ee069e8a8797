//! What a side has to show for material: room, an attack, threats and passed pawns.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

use crate::{
    features::{below, beside, net::flag, reach::Reach},
    game::moves_of,
};

pub(super) const TERMS: usize = 9;

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn of(board: &Board, side: Color, reach: Reach, guard: Reach) -> [f32; TERMS] {
    let (own, occupied) = (board.by_color(side), board.occupied());
    let king = board.king_of(!side).unwrap_or(shakmaty::Square::A1);
    let (zone, safe) = (attacks::king_attacks(king).with(king), !own & !guard.all);
    let (mut room, mut attackers, mut checks) = (0, 0, 0);
    for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
        let checking = safe & moves_of(role, king, occupied);
        for square in own & board.by_role(role) {
            let moves = moves_of(role, square, occupied);
            room += (moves & !own & !guard.pawns).count();
            attackers +=
                usize::from(moves.intersects(zone) | (square.distance(king) <= 2)) << u8::from(role == Role::Queen);
            checks += (moves & checking).count();
        }
    }
    let [ours, theirs] = [side, !side]
        .map(|owner| board.by_piece(Role::Pawn.of(owner)))
        .map(|pawns| side.fold_wb(pawns, pawns.flip_vertical()));
    let watched = below(theirs.0 | beside(theirs.0));
    let passers: u32 = (ours & !watched).into_iter().map(|pawn| u32::from(pawn.rank()).pow(2)).sum();
    let shield = attacks::king_attacks(king) & board.by_piece(Role::Pawn.of(!side));
    [
        room as f32,
        attackers as f32,
        checks.min(3) as f32,
        passers.min(80) as f32,
        reach.prey(board, board.by_color(!side), guard) as f32,
        shield.count() as f32,
        u8::from((!side).relative_rank(king.rank())).min(3).into(),
        (own & (board.knights() | board.bishops()) & Bitboard::from(side.backrank())).count() as f32,
        flag((own & board.bishops()).more_than_one()),
    ]
}

/// For `side`, and then for its opponent.
pub(super) fn of_both(board: &Board, side: Color, reach: [Reach; 2]) -> [[f32; TERMS]; 2] {
    let (ours, theirs) = (reach[side as usize], reach[!side as usize]);
    [of(board, side, ours, theirs), of(board, !side, theirs, ours)]
}
