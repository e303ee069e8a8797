//! Which segments to merge. Indexing waits for a merge, and a segment costs every query a fraction
//! of a millisecond.

use super::postings::MAX_DOCS;

/// This many segments of like size are merged into one, or half as many if one segment could not hold them all.
const WIDTH: usize = 8;
/// A merge of more games than this waits until the segments are too many.
const CHEAP_GAMES: u32 = 260_000;
const MOST_SEGMENTS: usize = 64;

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
    solid.sort_by_key(games);
    let mut merges: Vec<_> = hollow.into_iter().map(|place| vec![place]).collect();
    let mut rest = &solid[..];
    let limit = if segments.len() > MOST_SEGMENTS { MAX_DOCS - 1 } else { CHEAP_GAMES };
    while let Some(run) = rest.first_chunk::<WIDTH>() {
        let are_alike = games(&run[WIDTH - 1]) <= 3 * games(&run[0]).max(1000);
        let total = |run: &[usize]| run.iter().map(games).sum::<u32>();
        let run = if total(run) < MAX_DOCS { run } else { &run[..WIDTH / 2] };
        let is_due = are_alike && total(run) <= limit;
        merges.extend(is_due.then(|| run.to_vec()));
        rest = &rest[if is_due { run.len() } else { 1 }..];
    }
    merges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_and_hollow_segments_merge_at_once_and_large_ones_when_they_are_many() {
        let widths = |living: u32, removed: u32, count: usize| {
            plan(&vec![Size { living, removed }; count]).iter().map(Vec::len).collect::<Vec<_>>()
        };
        assert_eq!(widths(5000, 0, 7), [0; 0]);
        assert_eq!(widths(5000, 0, 17), [8, 8]);
        assert_eq!(widths(100_000, 0, 64), [0; 0]);
        assert_eq!(widths(100_000, 0, 65), [8; 8]);
        assert_eq!(widths(400_000, 0, 65), [4; 15]);
        assert_eq!(widths(100_000, 60_000, 2), [1, 1]);
    }
}
