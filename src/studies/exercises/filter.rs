//! What a query asks an exercise to be of.

use std::ops::RangeInclusive;

use shakmaty::{ByColor, Color};

use super::Theme;
use crate::{
    derived::SacrificeMark,
    features::sacrifice::Kind,
    ideas::{Group, Idea, Ideas, Motif},
    query::Filters,
};

/// A tactic this many plies after a plan's last move is still its fruit.
const AFTERMATH: usize = 4;

/// A query's filters, as they apply to one game.
pub(crate) struct ExerciseFilter<'a> {
    pub filters: &'a Filters,
    /// Whose motifs count, and whose sacrifices.
    pub motif_sides: ByColor<bool>,
    pub sacrifice_sides: ByColor<bool>,
}

impl ExerciseFilter<'_> {
    fn tactics(&self) -> impl Iterator<Item = Motif> {
        self.filters.motifs().filter(|motif| motif.group() == Group::Tactic)
    }

    /// The motifs that last for many moves, and so can only be the background of an exercise.
    pub(super) fn setting(&self) -> Vec<Motif> {
        self.filters.motifs().filter(|motif| motif.group() != Group::Tactic).collect()
    }

    fn names_a_tactic(&self) -> bool {
        self.tactics().next().is_some()
    }

    fn names_a_sacrifice(&self) -> bool {
        self.filters.sacrifices().asks_for_one()
    }

    pub(super) fn is_for_a_mate(&self) -> bool {
        self.tactics().any(|motif| motif.is_mate_pattern() || motif == Motif::Checkmate)
    }

    fn is_named_tactic(&self, theme: &Theme) -> bool {
        self.motif_sides[theme.side] && self.tactics().any(|motif| theme.motif() == Some(motif))
    }

    fn is_named_sacrifice(&self, theme: &Theme) -> bool {
        let Some(mark) = theme.sacrifice().map(SacrificeMark::of) else { return false };
        let asked = self.filters.sacrifices();
        let is_of_the_kind = match &asked.wanted[..] {
            [] => mark.kind != Kind::Pawn,
            kinds => kinds.iter().any(|kind| kind.is(mark)),
        };
        is_of_the_kind && self.sacrifice_sides[theme.side] && asked.counts(&mark)
    }

    /// Whether an exercise is to be sought at a theme.
    pub(super) fn is_for(&self, theme: &Theme) -> bool {
        if self.names_a_tactic() {
            self.is_named_tactic(theme)
        } else if self.names_a_sacrifice() {
            self.is_named_sacrifice(theme)
        } else {
            theme.sacrifice().is_none_or(|sacrifice| sacrifice.kind != Kind::Pawn)
        }
    }

    /// Whether some moves come in the course of each structure and plan that was named. Either side may strike in a
    /// structure, but a plan is its own side's.
    pub(super) fn suits(&self, ideas: &Ideas, solver: Color, plies: RangeInclusive<usize>) -> bool {
        let is_under_way = |idea: &Idea| {
            self.motif_sides[idea.side]
                && (idea.side == solver || idea.motif.is_pawn_structure())
                && idea.ply.index() <= *plies.end()
                && *plies.start() <= idea.last_ply.index() + AFTERMATH
        };
        self.setting().into_iter().all(|motif| ideas.list.iter().any(|idea| idea.motif == motif && is_under_way(idea)))
    }

    /// Whether a solution shows one of the tactics that were named, and one of the sacrifices.
    pub(super) fn is_met_by(&self, shown: &[Theme]) -> bool {
        (!self.names_a_tactic() || shown.iter().any(|theme| self.is_named_tactic(theme)))
            && (!self.names_a_sacrifice() || shown.iter().any(|theme| self.is_named_sacrifice(theme)))
    }
}
