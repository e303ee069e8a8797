//! Where in a hit each filter was met, so that the hit can show what was asked for.

use shakmaty::ByColor;

use super::{hit::Matched, patterns::PatternSearch, reached, segment_filter::SegmentFilter};
use crate::{
    derived::SacrificeMark,
    error::Result,
    features::sacrifice::Kind,
    game::Ply,
    query::{Condition, Filters, SacrificeFilter},
};

/// One for each that was named, and then the greatest of the others, until they are as many as were asked for.
fn sacrifices(asked: &SacrificeFilter, filter: &SegmentFilter, doc: u32) -> Result<Vec<Ply>> {
    let is_meant = |mark: &SacrificeMark| filter.sides.is(mark.side, asked.by, doc) && asked.counts(mark);
    let mut meant: Vec<_> = filter.segment.sacrifices()?.of(doc).filter(is_meant).collect();
    meant.sort_by_key(|mark| (mark.kind as u8, mark.ply));
    let mut shown = Vec::new();
    for wanted in &asked.wanted {
        let unshown = meant.iter().find(|mark| wanted.is(**mark) && !shown.contains(&mark.ply));
        shown.extend(unshown.map(|mark| mark.ply));
    }
    let others =
        meant.iter().filter(|mark| (asked.counts_pawns() || mark.kind != Kind::Pawn) && !shown.contains(&mark.ply));
    let others: Vec<_> = others.take(asked.least.saturating_sub(shown.len())).map(|mark| mark.ply).collect();
    Ok([shown, others].concat())
}

/// The rarer kinds of thing first.
pub(super) fn in_game(filters: &Filters, filter: &SegmentFilter, doc: u32) -> Result<Vec<Matched>> {
    let whose = filters.side();
    let mut matched = Vec::new();
    for pattern in filters.patterns() {
        matched.extend(PatternSearch::new(pattern, whose, filter)?.matched(doc));
    }
    let sides = ByColor::new_with(|side| filter.sides.is(side, whose, doc));
    matched.extend(filters.motifs().map(|motif| Matched::Motif { motif, sides }));
    let asked = filters.sacrifices();
    if asked.asks_for_one() {
        matched.extend(sacrifices(&asked, filter, doc)?.into_iter().map(|ply| Matched::Sacrifice { ply }));
    }
    matched.extend(filters.iter().filter_map(|condition| match *condition {
        Condition::Material(material) => {
            reached::material_ply(filter.segment.line(doc), material).map(|ply| Matched::Material { ply })
        }
        Condition::Endgame(kind) => Some(Matched::Ending(kind)),
        _ => None,
    }));
    Ok(matched)
}
