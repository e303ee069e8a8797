//! The definitions of the motifs. Each is a small rule that looks at one move of a combination and its sequel.

mod defenders;
mod double_attacks;
mod ends;
mod key_moves;
mod lines;
mod mates;
mod tempo;
mod trap;

use super::{Combination, HalfMove, Tactic};

/// Whether a move of a combination makes one motif.
type Rule = fn(&Combination, &HalfMove) -> Option<Tactic>;

const RULES: [Rule; 17] = [
    double_attacks::fork,
    double_attacks::discovered_attack,
    double_attacks::double_check,
    lines::pin,
    lines::skewer,
    lines::x_ray,
    lines::battery,
    defenders::deflection,
    defenders::overloading,
    defenders::decoy,
    defenders::removing_the_defender,
    defenders::interference,
    tempo::clearance,
    tempo::zwischenzug,
    trap::trapped_piece,
    ends::self_block,
    ends::promotion,
];

/// Those that name a sacrifice by a point that may come several moves later.
const KEY_MOVES: [Rule; 3] = [key_moves::deflection, key_moves::clearance, key_moves::interference];

/// Those that can show, on the move after it, why an offer was not taken.
const PUNISHMENTS: [Rule; 4] =
    [double_attacks::fork, double_attacks::discovered_attack, double_attacks::double_check, lines::skewer];

/// Each motif once: at the first move that makes it, or else at a later one that is a sacrifice. That move
/// must have been played, unless it mates or shows why an offer was not taken.
pub(super) fn tactics_in(line: &Combination) -> Vec<Tactic> {
    let mut tactics: Vec<Tactic> = Vec::new();
    let last_ply = line.last_played + if line.shows_an_offer_taken() { 2 } else { 0 };
    let is_sacrifice = |tactic: &Tactic| line.at(tactic.ply).is_some_and(|own| line.is_given_up(own));
    for own in line.own_moves().take_while(|own| own.ply <= last_ply) {
        let rules: &[Rule] = if own.ply <= line.last_played { &RULES } else { &PUNISHMENTS };
        let key_moves: &[Rule] = if own.ply <= line.last_played && own.is_en_prise() { &KEY_MOVES } else { &[] };
        for tactic in
            rules.iter().chain(key_moves).filter_map(|rule| rule(line, own)).filter(|tactic| line.is_paid_for(tactic))
        {
            if is_sacrifice(&tactic) {
                tactics.retain(|earlier| earlier.motif != tactic.motif || is_sacrifice(earlier));
            }
            if tactics.iter().all(|earlier| earlier.motif != tactic.motif) {
                tactics.push(tactic);
            }
        }
    }
    tactics.extend(line.mating_move().and_then(mates::named_mate));
    tactics
}

/// For a line that begins with a sacrifice and shows no gain, so that nothing else in it counts.
pub(super) fn points_of_first_move(line: &Combination) -> Vec<Tactic> {
    let sacrifice = line.own_moves().next().filter(|first| first.is_en_prise());
    sacrifice.into_iter().flat_map(|sacrifice| KEY_MOVES.iter().filter_map(|rule| rule(line, sacrifice))).collect()
}
