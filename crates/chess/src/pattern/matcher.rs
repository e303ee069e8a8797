//! Finds where a game first fits a pattern.

use shakmaty::{ByColor, Color};

use super::{
    Pattern,
    block::PlyBlock,
    outlook::{Marks, Outlook},
    trial::RunningTest,
};
use crate::game::{Cursor, Ply};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatternMatch {
    pub ply: Ply,
    /// The side whose pieces the pattern's capitals were. White, if both fit at that ply.
    pub side: Color,
}

/// Tries one game after another in the same memory.
pub struct Matcher {
    trials: ByColor<RunningTest>,
    block: PlyBlock,
}

impl Matcher {
    pub fn new(pattern: &Pattern) -> Matcher {
        let trials = ByColor {
            white: RunningTest::new(&pattern.condition),
            black: RunningTest::new(&pattern.condition.mirrored()),
        };
        Matcher { trials, block: PlyBlock::default() }
    }

    /// `sides` says for which of them the pattern is tried.
    pub fn first_match(&mut self, line: &[u8], marks: &Marks, mut sides: ByColor<bool>) -> Option<PatternMatch> {
        let Matcher { trials, block } = self;
        let mut cursor = Cursor::new(line);
        block.rewind();
        trials.iter_mut().for_each(RunningTest::forget);
        while !block.is_final {
            let outlook = Outlook::new(&cursor, block.end(), marks);
            sides = ByColor::new_with(|side| sides[side] && trials[side].may_yet_hold(&outlook));
            if !sides.white && !sides.black {
                break;
            }
            block.advance(&mut cursor);
            let first_match = |side: Color| {
                let place = trials[side].holds(block, block.all(), marks).places().next()?;
                Some(PatternMatch { ply: Ply::at(block.first_ply + place), side })
            };
            let matches = Color::ALL.into_iter().filter(|&side| sides[side]).filter_map(first_match);
            if let Some(earliest) = matches.min_by_key(|found| found.ply) {
                return Some(earliest);
            }
        }
        None
    }
}
