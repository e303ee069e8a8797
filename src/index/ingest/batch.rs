//! Commits a batch of games. Copies are joined here, before any feature is computed.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    copies,
    error::Result,
    game::{Game, MovesId},
    index::store::{Address, Store, Writer},
    stopwatch::{IndexingStep, timed},
};

/// A batch is committed when its games take this much memory.
pub(super) const BATCH_BYTES: usize = 184 << 20;
/// Stored games are read this many at a time, on all threads.
pub(super) const BLOCK: usize = 8192;
/// A thread takes at least this many neighbours, since they share compressed blocks.
pub(super) const RUN: usize = 256;
/// A revision holds the games of this many ids in memory.
const REVISED_AT_ONCE: usize = 100_000;

/// What a commit added to the index.
#[derive(Clone, Copy, Default)]
pub(super) struct Growth {
    pub games: u64,
    pub corrected_copies: u64,
}

/// Games with the same moves: some in the index, and some at these places in the batch.
struct SameMoves {
    stored: Vec<Address>,
    places: Vec<usize>,
    games: Vec<Game>,
}

/// What must be done to the index for one `SameMoves`. A stored game that changes is removed and added again.
struct Change {
    removed: Vec<Address>,
    added: Vec<Game>,
    /// Stored games from which an added one may have taken a measurement.
    measured: Vec<Address>,
    /// Those in the batch that are free for the added games.
    places: Vec<usize>,
    newly_corrected: u64,
}

fn count_corrected(games: &[Game]) -> u64 {
    games.iter().flat_map(Game::corrected_copies).count() as u64
}

impl SameMoves {
    fn regroup(self, store: &Store, edit: impl FnOnce(&mut Vec<Game>)) -> Result<Change> {
        let before: Vec<Game> = self.stored.iter().map(|&address| store.game(address)).collect::<Result<_>>()?;
        let mut added = copies::regroup(before.iter().cloned().chain(self.games).collect(), edit);
        let newly_corrected = count_corrected(&added).saturating_sub(count_corrected(&before));

        let by_tags: FxHashMap<_, usize> = before.iter().map(|game| &game.tags).zip(0..).collect();
        let mut are_unchanged = vec![false; before.len()];
        added.retain(|game| {
            let unchanged = by_tags.get(&game.tags).filter(|&&place| before[place] == *game);
            unchanged.inspect(|&&place| are_unchanged[place] = true).is_none()
        });
        let lend = |(_, game): &(&Address, &Game)| !added.is_empty() && game.extras().measurement.is_some();
        let measured = self.stored.iter().zip(&before).filter(lend).map(|(&address, _)| address).collect();
        let changed = self.stored.into_iter().zip(are_unchanged).filter(|(_, is_unchanged)| !is_unchanged);
        Ok(Change {
            removed: changed.map(|(address, _)| address).collect(),
            added,
            measured,
            places: self.places,
            newly_corrected,
        })
    }
}

/// The stored games that have any of these ids, in order of id. One pass over a column costs
/// less than a lookup for each game of a batch, and needs no memory for the index's ids.
pub(super) fn stored_with(store: &Store, ids: impl Iterator<Item = MovesId>) -> Result<Vec<(MovesId, Address)>> {
    if store.segments.is_empty() {
        return Ok(Vec::new());
    }
    let wanted: FxHashSet<MovesId> = ids.collect();
    let found = store.map(|segment| {
        let id_of = segment.ids()?;
        let all = (0..segment.docs()).map(|doc| (id_of(doc), segment.address(doc)));
        Ok(all.filter(|(id, address)| wanted.contains(id) && segment.is_stored(address.doc)).collect::<Vec<_>>())
    })?;
    let mut found = found.concat();
    found.par_sort_unstable();
    Ok(found)
}

/// Takes those games out of the batch whose moves another game has too, in the batch or in the index.
fn take_copies(store: &Store, games: &mut [Option<Game>]) -> Result<Vec<SameMoves>> {
    let id_at = |(place, game): (usize, &Option<Game>)| Some((game.as_ref()?.line.id(), place));
    let mut ids: Vec<(MovesId, usize)> = games.par_iter().enumerate().filter_map(id_at).collect();
    ids.par_sort_unstable();
    let mut stored = stored_with(store, ids.iter().map(|&(id, _)| id))?.into_iter().peekable();

    let mut groups = Vec::new();
    for same in ids.chunk_by(|a, b| a.0 == b.0) {
        let with_these_moves = std::iter::from_fn(|| stored.next_if(|(id, _)| *id == same[0].0));
        let stored: Vec<Address> = with_these_moves.map(|(_, address)| address).collect();
        if same.len() + stored.len() > 1 {
            let places: Vec<usize> = same.iter().map(|&(_, place)| place).collect();
            let games = places.iter().filter_map(|&place| games[place].take()).collect();
            groups.push(SameMoves { stored, places, games });
        }
    }
    Ok(groups)
}

fn regroup_all(store: &Store, mut groups: Vec<SameMoves>, edit: impl Fn(&mut Vec<Game>) + Sync) -> Result<Vec<Change>> {
    // Neighbours in the index share a compressed block, and neighbours in the batch share the cache.
    groups.par_sort_unstable_by_key(|group| (group.stored.first().copied(), group.places.first().copied()));
    groups.into_par_iter().map(|group| group.regroup(store, &edit)).collect()
}

/// Commits the removal of some games and the addition of others. `done` hears of each further number of these.
pub(super) fn replace(
    writer: &mut Writer,
    store: Store,
    removed: Vec<Address>,
    added: Vec<Game>,
    done: &(dyn Fn(usize) + Sync),
) -> Result<()> {
    if removed.is_empty() && added.is_empty() {
        return Ok(());
    }
    writer.remove(&store, removed)?;
    drop(store);
    writer.add(added, done)?;
    commit(writer)
}

fn commit(writer: &mut Writer) -> Result<()> {
    timed(IndexingStep::Commits, || writer.commit())?;
    timed(IndexingStep::Merges, || writer.tidy())
}

/// Adds games and commits. `progress` hears of each further share of them that is done.
pub(super) fn absorb(
    writer: &mut Writer,
    mut games: Vec<Option<Game>>,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Growth> {
    if games.is_empty() {
        progress(1.0);
        return Ok(Growth::default());
    }
    let count = games.len();
    let store = writer.snapshot()?;
    let groups = timed(IndexingStep::Duplicates, || take_copies(&store, &mut games))?;
    let mut removed = Vec::new();
    let mut corrected_copies = 0;
    let mut without_a_place = Vec::new();
    for change in regroup_all(&store, groups, |_| {})? {
        writer.verify(&store, &change.measured)?;
        removed.extend(change.removed);
        corrected_copies += change.newly_corrected;
        let mut added = change.added.into_iter();
        change.places.into_iter().for_each(|place| games[place] = added.next());
        without_a_place.extend(added);
    }
    let mut added: Vec<Game> = games.into_iter().flatten().collect();
    added.append(&mut without_a_place);

    // A copy can show that two stored games are one, or that one is two; the count of new games makes up for that.
    let new = added.len().saturating_sub(removed.len()).min(count);
    let total = added.len() as f64;
    if added.is_empty() {
        progress(1.0);
    } else {
        writer.note_added_games();
    }
    replace(writer, store, removed, added, &|count| progress(count as f64 / total))?;
    Ok(Growth { games: new as u64, corrected_copies })
}

/// Lets `edit` change the stored copies that have any of these ids, and commits once. The games at the sorted addresses
/// `dropped` must be among them, and are removed whole.
pub(super) fn revise(
    writer: &mut Writer,
    store: Store,
    ids: &[MovesId],
    dropped: &[Address],
    edit: impl Fn(&mut Vec<Game>) + Sync,
) -> Result<Growth> {
    let group = |same: &[(MovesId, Address)]| SameMoves {
        stored: same.iter().map(|&(_, address)| address).filter(|it| dropped.binary_search(it).is_err()).collect(),
        places: Vec::new(),
        games: Vec::new(),
    };
    let stored = stored_with(&store, ids.iter().copied())?;
    let mut groups = stored.chunk_by(|a, b| a.0 == b.0).map(group).peekable();
    let mut removed = dropped.to_vec();
    let mut growth = Growth::default();
    while groups.peek().is_some() {
        let mut added = Vec::new();
        for change in regroup_all(&store, groups.by_ref().take(REVISED_AT_ONCE).collect(), &edit)? {
            writer.verify(&store, &change.measured)?;
            writer.verify(&store, &change.removed)?;
            growth.corrected_copies += change.newly_corrected;
            removed.extend(change.removed);
            added.extend(change.added);
        }
        writer.add(added, &|_| {})?;
    }
    if !removed.is_empty() {
        writer.remove(&store, removed)?;
        drop(store);
        commit(writer)?;
    }
    Ok(growth)
}
