//! The endings that a game went through.

use serde::Serialize;
use shakmaty::{Bitboard, Board, Color, Role};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Material, Replay, Stretch};

/// Two rooks and a minor piece.
const MOST_PIECES: i32 = 13;
/// Anything shorter is a stage of an exchange.
const FEWEST_PLIES: usize = 6;

/// The index stores a kind by its place in this list, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum EndingKind {
    Pawn,
    Knight,
    Bishop,
    OppositeBishops,
    BishopVKnight,
    Minor,
    Rook,
    RookVMinor,
    RookAndMinor,
    Queen,
    QueenVPieces,
    QueenAndMinor,
    // Only ever asked for.
    Any,
}

impl EndingKind {
    pub fn of(board: &Board, material: Material) -> Option<EndingKind> {
        if Color::ALL.iter().any(|&side| material.pieces(side) > MOST_PIECES) {
            return None;
        }
        let has = |role| board.by_role(role).any();
        let has_minors = has(Role::Bishop) || has(Role::Knight);
        Some(if has(Role::Queen) {
            if !has(Role::Rook) && !has_minors {
                EndingKind::Queen
            } else if Color::ALL.into_iter().all(|side| material.count(side, Role::Queen) > 0) {
                EndingKind::QueenAndMinor
            } else {
                EndingKind::QueenVPieces
            }
        } else if has(Role::Rook) {
            let has_only_rooks = |side| material.minors(side) == 0;
            let has_no_rook = |side| material.count(side, Role::Rook) == 0;
            if !has_minors {
                EndingKind::Rook
            } else if Color::ALL.into_iter().any(|side| has_only_rooks(side) && has_no_rook(!side)) {
                EndingKind::RookVMinor
            } else {
                EndingKind::RookAndMinor
            }
        } else if has_minors {
            EndingKind::of_minors(board, material)
        } else {
            EndingKind::Pawn
        })
    }

    fn of_minors(board: &Board, material: Material) -> EndingKind {
        let is_one_each = Color::ALL.into_iter().all(|side| material.minors(side) == 1);
        if board.bishops().is_empty() {
            EndingKind::Knight
        } else if board.knights().any() {
            if is_one_each { EndingKind::BishopVKnight } else { EndingKind::Minor }
        } else if is_one_each && (board.bishops() & Bitboard::DARK_SQUARES).count() == 1 {
            EndingKind::OppositeBishops
        } else {
            EndingKind::Bishop
        }
    }

    /// Whether a player who asks for this ending would take the other as one.
    pub fn covers(self, other: EndingKind) -> bool {
        use EndingKind::*;
        self == other
            || matches!(
                (self, other),
                (Any, _) | (Bishop, OppositeBishops) | (Minor, Knight | Bishop | OppositeBishops | BishopVKnight)
            )
    }

    /// The bits of the kinds that it covers.
    pub fn bits(self) -> u64 {
        EndingKind::VARIANTS.iter().filter(|&&other| self.covers(other)).map(|&other| 1 << other as u8).sum()
    }

    pub fn words(self) -> &'static str {
        match self {
            EndingKind::Pawn => "pawn ending",
            EndingKind::Knight => "knight ending",
            EndingKind::Bishop => "bishop ending",
            EndingKind::OppositeBishops => "opposite-coloured bishop ending",
            EndingKind::BishopVKnight => "bishop against knight ending",
            EndingKind::Minor => "minor-piece ending",
            EndingKind::Rook => "rook ending",
            EndingKind::RookVMinor => "rook against minor pieces",
            EndingKind::RookAndMinor => "rook and minor piece ending",
            EndingKind::Queen => "queen ending",
            EndingKind::QueenVPieces => "queen against other pieces",
            EndingKind::QueenAndMinor => "queen and minor piece ending",
            EndingKind::Any => "ending",
        }
    }
}

/// A stretch in which the same few pieces stay on the board.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub kind: EndingKind,
    pub span: Stretch,
}

pub(super) fn find(replay: &Replay) -> Vec<Ending> {
    let lasting = replay.piece_stretches.iter().filter(|span| span.plies() >= FEWEST_PLIES);
    let ending = |&span: &Stretch| {
        Some(Ending { kind: EndingKind::of(replay.board(span.first), replay.steps[span.first].material)?, span })
    };
    lasting.filter_map(ending).collect()
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::{EndingKind::*, *};
    use crate::testing::position;

    #[test]
    fn endings_are_named_by_their_pieces() {
        for (fen, kind) in [
            ("4k3/4p3/8/8/8/8/4P3/4K3 w - -", Some(Pawn)),
            ("2b1k3/8/8/8/8/8/4P3/2B1K3 w - -", Some(OppositeBishops)),
            ("4kb2/8/8/8/8/8/4P3/2B1K3 w - -", Some(Bishop)),
            ("1n2k3/8/8/8/8/8/4P3/2B1K3 w - -", Some(BishopVKnight)),
            ("1n2k3/8/8/8/8/8/4P3/R3K3 w - -", Some(RookVMinor)),
            ("r3k3/8/8/8/8/8/8/1RB1K3 w - -", Some(RookAndMinor)),
            ("r3k3/8/8/8/8/8/8/3QK3 w - -", Some(QueenVPieces)),
            ("1n2k3/8/8/8/8/8/8/1N2K3 w - -", Some(Knight)),
            ("1n2k3/8/8/8/8/8/8/1NB1K3 w - -", Some(Minor)),
            ("r3k3/8/8/8/8/8/8/1R2K3 w - -", Some(Rook)),
            ("3qk3/8/8/8/8/8/8/2Q1K3 w - -", Some(Queen)),
            ("3qk3/8/8/8/8/8/8/1NQ1K3 w - -", Some(QueenAndMinor)),
            ("r2qk3/8/8/8/8/8/8/R2QK3 w - -", None),
        ] {
            let position = position(fen);
            assert_eq!(EndingKind::of(position.board(), Material::of(position.board())), kind, "{fen}");
        }
    }
}
