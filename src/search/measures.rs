//! Bounds on a measure and orders by it, for each way in which the index can have one.

use std::ops::RangeInclusive;

use shakmaty::{ByColor, Color};

use super::segment_filter::SegmentFilter;
use crate::{
    derived::Tenths,
    error::Result,
    features::sacrifice::Kind,
    index::store::{FixedWidthNumbers, Segment, Values, column},
    query::{Measure, Storage, upset},
};

/// Numbers in the order of a measure, for a segment's games.
pub(super) enum SortValues<'a> {
    Column(FixedWidthNumbers<'a>),
    Computed(Box<dyn Fn(u32) -> u64 + Send + Sync + 'a>),
}

pub(super) fn ratings(segment: &Segment) -> Result<ByColor<Values<'_, Option<u16>>>> {
    let white = segment.column(column::rating(Color::White))?;
    Ok(ByColor { white, black: segment.column(column::rating(Color::Black))? })
}

/// It is 0 where the favourite won, nobody did, or a rating is not known.
fn rating_gaps(segment: &Segment) -> Result<impl Fn(u32) -> u16 + Send + Sync> {
    let ratings = ratings(segment)?;
    let finishes = segment.column(column::FINISH)?;
    Ok(move |doc| upset(finishes.get(doc).result, |side| ratings[side].get(doc)).unwrap_or(0))
}

pub(super) fn require(measure: Measure, bounds: RangeInclusive<f64>, filter: &mut SegmentFilter) -> Result<()> {
    let whole = *bounds.start() as u64..=*bounds.end() as u64;
    let tenths = Tenths::at_least(*bounds.start())..=Tenths::at_most(*bounds.end());
    match measure.describe().storage {
        Storage::Whole(column) => filter.require_value(column, move |value| whole.contains(&value)),
        Storage::Tenths(column) => filter.require_value(column, move |value| tenths.contains(&value)),
        Storage::Sharpness(column) => filter.require_value(column, move |value| tenths.contains(&value.tenths)),
        Storage::Ratings => Color::ALL.into_iter().try_for_each(|side| {
            let whole = whole.clone();
            filter
                .require_value(column::rating(side), move |rating| rating.is_some_and(|it| whole.contains(&it.into())))
        }),
        Storage::RatingGap => {
            let gaps = rating_gaps(filter.segment)?;
            filter.require(move |doc| whole.contains(&gaps(doc).into()));
            Ok(())
        }
        // Which of them count is for the other filters on sacrifices to say, so all are tested as one.
        Storage::Sacrifices => Ok(()),
    }
}

pub(super) fn sort_values(measure: Measure, segment: &Segment) -> Result<SortValues<'_>> {
    Ok(match measure.describe().storage {
        Storage::Whole(column) => SortValues::Column(segment.column(column)?.sort_keys()),
        Storage::Tenths(column) => SortValues::Column(segment.column(column)?.sort_keys()),
        Storage::Sharpness(column) => SortValues::Column(segment.column(column)?.sort_keys()),
        Storage::Ratings => {
            let ByColor { white, black } = ratings(segment)?.map(Values::sort_keys);
            SortValues::Computed(Box::new(move |doc| white.get(doc) + black.get(doc)))
        }
        Storage::RatingGap => {
            let gaps = rating_gaps(segment)?;
            SortValues::Computed(Box::new(move |doc| gaps(doc).into()))
        }
        Storage::Sacrifices => {
            let marks = segment.sacrifices()?;
            let count = move |doc| marks.of(doc).filter(|mark| mark.kind != Kind::Pawn).count() as u64;
            SortValues::Computed(Box::new(count))
        }
    })
}
