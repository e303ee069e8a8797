//! How alike two positions are.

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role};

use super::{
    FULL_SCORE, QueryTerm, Weights, endgame,
    game::{Emphasis, parts_of},
    structure,
    tally::{Occurrence, Tally},
    terms,
};
use crate::{
    features::{
        EndingKind, Material, Pawns, beside, is_middlegame,
        regions::{file_set, whole_files},
    },
    game::{Cursor, Ply},
};

/// The clues that a game would have if it lingered in this position.
pub(super) fn gather(board: &Board, tally: &mut Tally) {
    let material = Material::of(board);
    let occurrence = Occurrence::with_strength(0, Color::White, 1.0);
    if is_middlegame(material) {
        structure::of_pawns(Pawns::of(board, Color::White), occurrence, tally);
    }
    if let Some(kind) = EndingKind::of(board, material) {
        tally.note_for_both(occurrence, super::family::Family::EndingKind, kind as u64);
        endgame::position(board, material, occurrence, tally);
    }
}

/// They find the candidates for a position.
pub fn query_terms(board: &Board) -> Vec<QueryTerm> {
    let weights = Weights::fitted();
    let mut tally = Tally::default();
    gather(board, &mut tally);
    let vectors = super::GameVectors {
        parts: parts_of(&tally.into_clues(), &[], weights),
        combinations: Vec::new(),
        winner: None,
    };
    terms::of_games(&[&vectors], &Emphasis::new(Some([1.0; 4]), weights), weights)
}

/// One kind of piece in the wanted position.
#[derive(Clone, Copy)]
struct WantedPieces {
    squares: u64,
    /// Squares that are nearly as good.
    near: u64,
    count: u32,
}

/// A position to look for, as it stands and with the colours reversed.
pub struct Picture {
    views: [([[WantedPieces; 6]; 2], Color); 2],
}

/// The closest that a game comes.
#[derive(Clone, Copy, Default)]
pub struct Closest {
    pub points: u32,
    pub ply: Ply,
    pub colours_reversed: bool,
}

/// For each role, the points for a piece that both positions have: anywhere, nearby, and on the same square.
const POINTS: [[u32; 3]; 6] = [[2, 3, 5], [5, 1, 3], [5, 2, 2], [6, 1, 2], [10, 1, 2], [0, 5, 3]];

impl Picture {
    pub fn new(position: &Chess) -> Picture {
        let view = |board: &Board, turn: Color| {
            let pieces = |side: Color, role: Role| {
                let squares = board.by_piece(role.of(side)).0;
                let row = squares | beside(squares);
                let near = match role {
                    Role::Pawn => whole_files(file_set(squares)),
                    Role::Bishop => [Bitboard::DARK_SQUARES.0, Bitboard::LIGHT_SQUARES.0]
                        .iter()
                        .filter(|&&colour| colour & squares != 0)
                        .sum(),
                    _ => row | row << 8 | row >> 8,
                };
                WantedPieces { squares, near, count: squares.count_ones() }
            };
            (Color::ALL.map(|side| Role::ALL.map(|role| pieces(side, role))), turn)
        };
        let mut mirrored = position.board().clone();
        mirrored.mirror();
        Picture { views: [view(position.board(), position.turn()), view(&mirrored, !position.turn())] }
    }

    pub fn closest(&self, line: &[u8]) -> Closest {
        closest(self, line)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn closest(picture: &Picture, line: &[u8]) -> Closest {
    let worth = |role: usize| POINTS[role].iter().sum::<u32>();
    let wanted: u32 = picture.views[0]
        .0
        .iter()
        .flat_map(|side| side.iter().enumerate())
        .map(|(role, pieces)| pieces.count * worth(role))
        .sum();
    let mut cursor = Cursor::new(line);
    let mut best = Closest::default();
    for ply in 0.. {
        let board = &cursor.position;
        let mut present = 0;
        for (index, role) in Role::ALL.into_iter().enumerate() {
            present += board.by_role(role).count() as u32 * worth(index);
        }
        // The pieces alone bound the score, and they only get fewer.
        if 2 * present.min(wanted) * FULL_SCORE / (present + wanted) > best.points {
            for (reversed, (pieces, turn)) in picture.views.iter().enumerate() {
                let mut shared = 0;
                for (side, pieces) in Color::ALL.into_iter().zip(pieces) {
                    for (index, role) in Role::ALL.into_iter().enumerate() {
                        let (here, WantedPieces { squares, near, count }) =
                            ((board.by_role(role) & board.by_color(side)).0, pieces[index]);
                        let [anywhere, nearby, same] = POINTS[index];
                        shared += anywhere * here.count_ones().min(count)
                            + nearby * (here & near).count_ones().min(count)
                            + same * (here & squares).count_ones();
                    }
                }
                let penalty = 150 * (reversed as u32 + u32::from(*turn != cursor.position.turn));
                let points = (2 * shared * FULL_SCORE / (present + wanted)).saturating_sub(penalty);
                if points > best.points {
                    best = Closest { points, ply: Ply::at(ply), colours_reversed: reversed == 1 };
                }
            }
        } else if present < wanted {
            break;
        }
        if cursor.advance().is_none() {
            break;
        }
    }
    best
}

/// What two close positions have in common.
pub fn words(wanted: &Board, found: &Board, colours_reversed: bool) -> String {
    let mut wanted = wanted.clone();
    if colours_reversed {
        wanted.mirror();
    }
    let same: Bitboard = found
        .iter()
        .filter(|&(square, piece)| wanted.piece_at(square) == Some(piece))
        .map(|(square, _)| square)
        .collect();
    let share = |pieces: Bitboard, what: &str| match ((same & pieces).count(), pieces.count()) {
        (_, 0) => format!("no {what}"),
        (all, of) if all == of => format!("the same {what}"),
        (some, of) => format!("{some} of {of} {what} alike"),
    };
    let reversed = if colours_reversed { ", colours reversed" } else { "" };
    if wanted == *found {
        return format!("same position{reversed}");
    }
    let material = if Material::of(&wanted) == Material::of(found) { "same material, " } else { "" };
    format!(
        "{material}{}, {}{reversed}",
        share(wanted.pawns(), "pawns"),
        share(wanted.occupied() & !wanted.pawns(), "pieces")
    )
}
