//! Keys that find candidates for an exact match: of a game's moves, of its pawns, or of its material.
//!
//! Each is hashed into one of some thousand buckets, which keeps the index's lists compact. So whoever
//! uses one must confirm the games that it gives.

use shakmaty::{Board, Color, Role};

use crate::{
    features::{Material, Replay, mix},
    game::MovesId,
};

const ID_BUCKETS: u32 = 1 << 13;
const MATERIAL_BUCKETS: u32 = 1 << 13;
/// A game has some 26 pawn skeletons, and each false candidate costs a replay.
const PAWN_BUCKETS: u32 = 1 << 16;
/// With more than this in pieces on a side, only the imbalance is looked up: few searches name a whole army.
const MOST_PIECES_OF_AN_ENDING: i32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookup(u32);

impl Lookup {
    pub const COUNT: u32 = ID_BUCKETS + MATERIAL_BUCKETS + PAWN_BUCKETS;
    /// How many different ones `id` gives.
    pub const OF_IDS: u32 = ID_BUCKETS;

    /// Less than `COUNT`.
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn id(id: MovesId) -> Lookup {
        Lookup(id.0 as u32 % ID_BUCKETS)
    }

    pub fn pawns(board: &Board) -> Lookup {
        let [white, black] = [Color::White, Color::Black].map(|side| board.by_piece(Role::Pawn.of(side)).0);
        Lookup(Lookup::COUNT - 1 - mix(white, black) as u32 % PAWN_BUCKETS)
    }

    pub fn material(material: Material) -> Lookup {
        if Color::ALL.iter().all(|&side| material.pieces(side) <= MOST_PIECES_OF_AN_ENDING) {
            Lookup::of_material_hash(mix(material.without_pawns().either_way(), 0))
        } else {
            Lookup::imbalance(material)
        }
    }

    pub fn imbalance(material: Material) -> Lookup {
        Lookup::of_material_hash(mix(material.imbalance().either_way(), 1))
    }

    fn of_material_hash(hash: u64) -> Lookup {
        Lookup(ID_BUCKETS + hash as u32 % MATERIAL_BUCKETS)
    }

    /// Adds every key of a game.
    pub(super) fn add_all(id: MovesId, replay: &Replay, lookups: &mut Vec<Lookup>) {
        lookups.push(Lookup::id(id));
        lookups.extend(replay.pawn_stretches.iter().map(|stretch| Lookup::pawns(replay.board(stretch.first))));
        let first_of_material = lookups.len();
        for stretch in &replay.piece_stretches {
            let is_amid_a_trade = stretch.plies() == 1 && stretch.last != replay.plies();
            if is_amid_a_trade {
                continue;
            }
            let material = replay.steps[stretch.first].material;
            for lookup in [Lookup::material(material), Lookup::imbalance(material)] {
                if !lookups[first_of_material..].contains(&lookup) {
                    lookups.push(lookup);
                }
            }
        }
    }
}
