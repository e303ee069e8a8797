//! Clues of a mate. Whether it came on the board is the loser's choice, so one that he avoided counts too.

use shakmaty::{Bitboard, Role, attacks};

use super::king::from_king;
use crate::{
    features::regions::seen_by,
    game::attackers,
    ideas::tactics::{Combination, HalfMove, PlacedPiece},
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
};

/// The kinds of pieces that take flights from the mated king, beside the one that gives check.
fn helpers(mating: &HalfMove) -> impl Iterator<Item = Role> {
    let board = &mating.after;
    let flights = attacks::king_attacks(mating.enemy_king().square) & !board.by_color(!mating.side);
    let guards = |flight| attackers(board, flight, mating.side, board.occupied());
    let helpers = flights.into_iter().flat_map(guards).collect::<Bitboard>() & !mating.checkers().isolate_first();
    Role::ALL.into_iter().filter(move |&role| board.by_role(role).intersects(helpers))
}

/// A mate says little of a game that was long won, and a threat says less than a mate.
fn level(line: &Combination, mating: &HalfMove) -> usize {
    let on_the_board = match mating.ply <= line.last_played {
        true => 6,
        false if line.ends_in_threat() => 3,
        false => 5,
    };
    on_the_board - line.lead_before.clamp(0, 9) as usize / 3
}

pub(super) fn note(line: &Combination, tally: &mut Tally) {
    let Some(mating) = line.mating_move() else { return };
    let Some(checker) = PlacedPiece::all_on(&mating.after, mating.checkers()).next() else { return };
    let side = line.side;
    let king = mating.enemy_king().square;
    let role = checker.role as u8;
    let team = helpers(mating).fold(0, |roles, role| roles | 1 << role as u8);
    let [file, rank] = from_king(king, checker.square, side).map(|offset| offset.clamp(-2, 2) as u8);
    let occurrence = Occurrence::event(line.last_own_ply(), side, level(line, mating));
    let mut note = |family, what| tally.note(occurrence, family, what);
    // Most mates are by a rook or a queen, which so says nothing.
    if mating.ply <= line.last_played && checker.role < Role::Rook {
        note(Family::MateBy, role.into());
    }
    note(Family::Mate, pack([role, team]));
    note(Family::MatePicture, pack([role, seen_by(side, king), file, rank]));
}
