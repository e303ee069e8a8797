//! Which segments to merge. Indexing waits for a merge, and a segment costs a query up to a millisecond.

/// This many segments of like size are merged into one.
const WIDTH: usize = 8;
/// A segment of this many games is left as it is. Merging such ones takes gigabytes, and saves the queries little.
const FULL: u32 = 200_000;
/// A merge of more games than this waits until the segments that are not full are too many, or hold too many.
const CHEAP_GAMES: u32 = 260_000;
const MOST_SEGMENTS: usize = 64;
const MOST_GAMES_WAITING: u64 = 1_000_000;
/// In all the merges that run side by side, since their files are in memory. One segment can hold as many.
const MOST_GAMES: u32 = WIDTH as u32 * FULL;
const _: () = assert!(MOST_GAMES < super::postings::MAX_DOCS);

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub living: u32,
    pub removed: u32,
}

/// Merges that can run side by side, each as places in `segments`.
pub(super) fn plan(segments: &[Size]) -> Vec<Vec<usize>> {
    let (hollow, mut solid): (Vec<_>, Vec<_>) =
        (0..segments.len()).partition(|&place| segments[place].removed > segments[place].living / 2);
    let games = |place: &usize| segments[*place].living;
    solid.retain(|place| games(place) < FULL);
    solid.sort_by_key(games);
    let mut merges: Vec<_> = hollow.into_iter().map(|place| vec![place]).collect();
    let mut rest = &solid[..];
    let waiting: u64 = solid.iter().map(|place| u64::from(games(place))).sum();
    let limit = if solid.len() > MOST_SEGMENTS || waiting > MOST_GAMES_WAITING { MOST_GAMES } else { CHEAP_GAMES };
    let mut room = MOST_GAMES;
    while let Some(run) = rest.first_chunk::<WIDTH>() {
        let are_alike = games(&run[WIDTH - 1]) <= 3 * games(&run[0]).max(1000);
        let total: u32 = run.iter().map(games).sum();
        let is_due = are_alike && total <= limit.min(room);
        if is_due {
            merges.push(run.to_vec());
            room -= total;
        }
        rest = &rest[if is_due { WIDTH } else { 1 }..];
    }
    merges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_and_hollow_segments_merge_at_once_larger_ones_when_they_are_many_and_full_ones_never() {
        let widths = |living: u32, removed: u32, count: usize| {
            plan(&vec![Size { living, removed }; count]).iter().map(Vec::len).collect::<Vec<_>>()
        };
        assert_eq!(widths(5000, 0, 7), [0; 0]);
        assert_eq!(widths(5000, 0, 17), [8, 8]);
        assert_eq!(widths(100_000, 0, 10), [0; 0]);
        assert_eq!(widths(100_000, 0, 11), [8]);
        assert_eq!(widths(100_000, 0, 65), [8; 2]);
        assert_eq!(widths(300_000, 0, 500), [0; 0]);
        assert_eq!(widths(100_000, 60_000, 2), [1, 1]);
    }
}
