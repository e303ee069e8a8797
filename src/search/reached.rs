//! Whether a game reached a position or a balance of material. A lookup gives the candidates, and a replay decides.

use shakmaty::{Bitboard, Chess, Color, Position, Rank, Role};

use super::segment_filter::SegmentFilter;
use crate::{
    derived::Lookup,
    error::Result,
    features::Material,
    game::{Cursor, Ply},
    query::MaterialWanted,
};

fn shortlist(filter: &mut SegmentFilter, lookup: Lookup) -> Result<()> {
    filter.restrict(filter.segment.candidates(lookup)?.docs());
    Ok(())
}

fn pawns_at_home(pawns: Bitboard, white: Bitboard) -> Bitboard {
    pawns & (white & Rank::Second | !white & Rank::Seventh)
}

/// The same pieces, side to move, castling rights and legal en passant capture, except where a FEN left one open.
#[derive(Clone)]
pub(crate) struct Exact {
    pub position: Chess,
    pub any_turn: bool,
    pub any_castling: bool,
    pub any_en_passant: bool,
}

impl Exact {
    pub fn of(position: Chess) -> Exact {
        Exact { position, any_turn: false, any_castling: false, any_en_passant: false }
    }

    pub fn first_ply(&self, line: &[u8]) -> Option<Ply> {
        self.first_visit(line).map(|(ply, _)| ply)
    }

    /// With the game's cursor at that ply.
    #[inline(always)]
    pub fn first_visit<'a>(&self, line: &'a [u8]) -> Option<(Ply, Cursor<'a>)> {
        let wanted = self.position.board();
        let home = pawns_at_home(wanted.pawns(), wanted.white());
        let pieces = wanted.occupied().count();
        let mut cursor = Cursor::new(line);
        for ply in 0.. {
            let position = &cursor.position;
            if position.occupied() == wanted.occupied()
                && position.board() == *wanted
                && (self.any_turn || position.turn == self.position.turn())
                && (self.any_castling || position.castling() == self.position.castles().castling_rights())
                && (self.any_en_passant || position.legal_en_passant() == self.position.legal_ep_square())
            {
                return Some((Ply::at(ply), cursor));
            }
            // Neither a pawn that has moved nor a piece that was taken comes back.
            if !home.is_subset(pawns_at_home(position.by_role(Role::Pawn), position.by_color(Color::White)))
                || position.occupied().count() < pieces
            {
                break;
            }
            cursor.advance()?;
        }
        None
    }

    pub(super) fn require(self, filter: &mut SegmentFilter) -> Result<()> {
        let segment = filter.segment;
        shortlist(filter, Lookup::pawns(self.position.board()))?;
        filter.require(move |doc| self.first_ply(segment.line(doc)).is_some());
        Ok(())
    }
}

/// The first ply at which the material stood, other than in the middle of a trade of pieces.
pub(super) fn material_ply(line: &[u8], wanted: MaterialWanted) -> Option<Ply> {
    let mut cursor = Cursor::new(line);
    let mut material = Material::of(&cursor.position.board());
    let mut pieces_changed = true;
    let mut is_wanted = wanted.is(material);
    for ply in 0.. {
        let before = material;
        let was_wanted = is_wanted;
        match cursor.advance() {
            None => return was_wanted.then(|| Ply::at(ply)),
            Some(played) if played.capture.or(played.promotion).is_some() => {
                material = Material::of(&cursor.position.board());
                is_wanted = wanted.is(material);
            }
            Some(_) => {}
        }
        let was_passing = std::mem::replace(&mut pieces_changed, material.without_pawns() != before.without_pawns())
            && pieces_changed;
        if was_wanted && !was_passing {
            return Some(Ply::at(ply));
        }
    }
    None
}

pub(super) fn require_material(filter: &mut SegmentFilter, wanted: MaterialWanted) -> Result<()> {
    let segment = filter.segment;
    filter.require(move |doc| material_ply(segment.line(doc), wanted).is_some());
    shortlist(
        filter,
        match wanted {
            MaterialWanted::Pieces(material) | MaterialWanted::Exactly(material) => Lookup::material(material),
            MaterialWanted::Imbalance(material) => Lookup::imbalance(material),
        },
    )
}
