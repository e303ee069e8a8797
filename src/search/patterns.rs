//! Tries a pattern on the games of one segment.

use shakmaty::ByColor;

use super::{segment_filter::SegmentFilter, sides::Sides};
use crate::{
    error::{Error, Result},
    pattern::{Marks, Match, Matcher, Pattern},
    query::Whose,
    store::{IdeaMarks, SacrificeMarks, Segment},
};

pub(super) struct PatternSearch<'a> {
    pattern: &'a Pattern,
    whose: Whose,
    segment: &'a Segment,
    sides: Sides<'a>,
    /// If the pattern asks about them.
    marks: Option<(SacrificeMarks<'a>, IdeaMarks<'a>)>,
}

impl<'a> PatternSearch<'a> {
    pub fn new(pattern: &'a Pattern, whose: Whose, filter: &SegmentFilter<'a>) -> Result<PatternSearch<'a>> {
        let segment = filter.segment;
        let marks = || Ok::<_, Error>((segment.sacrifices()?, segment.ideas()?));
        let marks = pattern.needs_marks().then(marks).transpose()?;
        Ok(PatternSearch { pattern, whose, segment, sides: filter.sides.clone(), marks })
    }

    /// Gives a function that finds one game's first match after another.
    pub fn finder(&self) -> impl FnMut(u32) -> Option<Match> {
        let mut matcher = Matcher::new(self.pattern);
        let mut marks = Marks::default();
        move |doc| {
            if let Some((sacrifices, ideas)) = self.marks {
                marks.set(sacrifices.of(doc), ideas.of(doc));
            }
            let sides = ByColor::new_with(|side| self.sides.is(side, self.whose, doc));
            matcher.first_match(self.segment.line(doc), &marks, sides)
        }
    }

    pub fn require(self, filter: &mut SegmentFilter<'a>) {
        filter.require_of_blocks(move |docs| {
            let mut find = self.finder();
            docs.retain(|&doc| find(doc).is_some());
        });
    }
}
