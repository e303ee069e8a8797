//! Tries a pattern on the games of one segment.

use shakmaty::ByColor;

use super::{hit::Matched, segment_filter::SegmentFilter, sides::SideColumns};
use crate::{
    error::{Error, Result},
    index::store::{GameSignatures, IdeaMarks, SacrificeMarks, Segment},
    pattern::{Marks, Matcher, Pattern, PatternMatch},
    query::Whose,
};

pub(super) struct PatternSearch<'a> {
    pattern: &'a Pattern,
    whose: Whose,
    segment: &'a Segment,
    sides: SideColumns<'a>,
    signatures: GameSignatures<'a>,
    /// If the pattern asks about them.
    marks: Option<(SacrificeMarks<'a>, IdeaMarks<'a>)>,
}

impl<'a> PatternSearch<'a> {
    pub fn new(pattern: &'a Pattern, whose: Whose, filter: &SegmentFilter<'a>) -> Result<PatternSearch<'a>> {
        let segment = filter.segment;
        let marks = || Ok::<_, Error>((segment.sacrifices()?, segment.ideas()?));
        let marks = pattern.needs_marks().then(marks).transpose()?;
        Ok(PatternSearch {
            pattern,
            whose,
            segment,
            sides: filter.sides.clone(),
            signatures: segment.signatures()?,
            marks,
        })
    }

    /// `matcher` and `marks` are memory that serves one game after another.
    fn first_match(&self, doc: u32, matcher: &mut Matcher, marks: &mut Marks) -> Option<PatternMatch> {
        let possible = self.pattern.possible_sides(&self.signatures.of(doc));
        let sides = ByColor::new_with(|side| possible[side] && self.sides.is(side, self.whose, doc));
        if !sides.white && !sides.black {
            return None;
        }
        if let Some((sacrifices, ideas)) = self.marks {
            marks.set(sacrifices.of(doc), ideas.of(doc));
        }
        matcher.first_match(self.segment.line(doc), marks, sides)
    }

    pub fn matched(&self, doc: u32) -> Option<Matched> {
        let mut marks = Marks::default();
        let found = self.first_match(doc, &mut Matcher::new(self.pattern), &mut marks)?;
        let squares = self.pattern.matched_squares(self.segment.line(doc), &marks, found);
        Some(Matched::Pattern { text: self.pattern.text_for(found.side), found, squares })
    }

    pub fn require(self, is_wanted: bool, filter: &mut SegmentFilter<'a>) {
        filter.require_of_blocks(move |docs| {
            let mut matcher = Matcher::new(self.pattern);
            let mut marks = Marks::default();
            docs.retain(|&doc| self.first_match(doc, &mut matcher, &mut marks).is_some() == is_wanted);
        });
    }
}
