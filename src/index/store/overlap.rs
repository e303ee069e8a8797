//! Finds what indexes that are searched together have in common, so that each game fills one place.

use std::path::PathBuf;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tantivy::BitSet;

use super::{
    column,
    memo::Memo,
    segment::{Address, Segment},
    versions,
    versions::{SetAside, SetAsideCause, Versions},
};
use crate::{
    copies::{self, Pairing},
    error::Result,
    game::Game,
};

/// In the folder of the first of the indexes that can be written.
const MEMO: &str = "versions-of-shards.bin";
/// A query that had to search this many games leaves a memo for the next.
const WORTH_A_MEMO: u64 = 100_000;
/// Of the filter that finds the keys which may be in two indexes. About one other key in so many passes it too.
const BITS_A_GAME: u64 = 16;

/// The segments of one index lie side by side.
fn by_index(segments: &[Segment]) -> impl Iterator<Item = &[Segment]> {
    segments.chunk_by(|a, b| a.folder == b.folder)
}

fn games_in(segments: &[Segment]) -> u64 {
    segments.iter().map(|segment| u64::from(segment.docs())).sum()
}

/// For each key that games of several indexes have, those games. A key is a hash.
fn shared_keys<'a, K: Fn(u32) -> u64>(
    segments: &'a [Segment],
    keys_of: impl Fn(&'a Segment) -> Result<K>,
) -> Result<Vec<Vec<Address>>> {
    let visit_keys = |segments: &'a [Segment], visit: &mut dyn FnMut(u64, Address)| -> Result<()> {
        for segment in segments {
            let key_of = keys_of(segment)?;
            segment.stored().for_each(|doc| visit(key_of(doc), segment.address(doc)));
        }
        Ok(())
    };
    // Odd, since a pairing's lowest bit is no hash.
    let bits = (games_in(segments) * BITS_A_GAME).min(u32::MAX.into()) | 1;
    let bit = |key: u64| (key % bits) as u32;
    let mut seen = BitSet::with_max_value(bits as u32);
    let mut seen_twice = seen.clone();
    for index in by_index(segments) {
        visit_keys(index, &mut |key, _| _ = seen.contains(bit(key)).then(|| seen_twice.insert(bit(key))))?;
        visit_keys(index, &mut |key, _| _ = seen.insert(bit(key)))?;
    }
    let mut candidates = Vec::new();
    visit_keys(segments, &mut |key, address| {
        candidates.extend(seen_twice.contains(bit(key)).then_some((key, address)))
    })?;
    candidates.par_sort_unstable();

    let folder = |&(_, address): &(u64, Address)| &segments[address.segment as usize].folder;
    let is_shared = |games: &&[(u64, Address)]| games.first().map(folder) != games.last().map(folder);
    let groups = candidates.chunk_by(|a, b| a.0 == b.0).filter(is_shared);
    Ok(groups.map(|games| games.iter().map(|&(_, address)| address).collect()).collect())
}

/// The games that another index holds too, and that stand back for that one's.
fn twins(segments: &[Segment]) -> Result<Vec<SetAside>> {
    let mut groups = shared_keys(segments, |segment| segment.ids().map(|id_of| move |doc| id_of(doc).0))?;
    // Neighbours share a compressed block.
    groups.par_sort_unstable();
    let judge = |addresses: &Vec<Address>| {
        let games = addresses.iter().map(|address| segments[address.segment as usize].game(address.doc));
        let standing = copies::representatives(&games.collect::<Result<Vec<Game>>>()?);
        let pairs = addresses.iter().zip(standing).map(|(&lesser, place)| (lesser, addresses[place]));
        let others = pairs.filter(|(lesser, better)| lesser != better);
        Ok(others.map(|(lesser, better)| SetAside { lesser, better, reason: SetAsideCause::Twin }).collect())
    };
    Ok(groups.par_iter().map(judge).collect::<Result<Vec<Vec<_>>>>()?.concat())
}

/// Each index knows its own versions. Only the pairings that reach beyond one index are judged afresh.
fn search(segments: &[Segment]) -> Result<Vec<SetAside>> {
    let twins = twins(segments)?;
    let pairing_of = |at: Address| Ok(segments[at.segment as usize].column(column::PAIRING)?.get(at.doc));
    let shared = shared_keys(segments, |segment| {
        let pairings = segment.column(column::PAIRING)?;
        Ok(move |doc| pairings.get(doc).0.into())
    })?;
    let reaching = shared.iter().map(|games| games[0]).chain(twins.iter().map(|twin| twin.lesser));
    let doubtful: FxHashSet<Pairing> = reaching.map(pairing_of).collect::<Result<_>>()?;

    let hidden: FxHashSet<Address> = twins.iter().map(|twin| twin.lesser).collect();
    let is_chosen = |pairing, address| doubtful.contains(&pairing) && !hidden.contains(&address);
    let mut found = versions::among(segments, is_chosen)?;
    for index in by_index(segments) {
        for game in Versions::in_index(index, Some(&index[0].folder))?.set_aside() {
            found.extend((!doubtful.contains(&pairing_of(game.lesser)?)).then_some(game));
        }
    }
    found.extend(twins);
    found.par_sort_unstable_by_key(|game| game.better);
    Ok(found)
}

/// The games of some indexes that searches pass over. `segments` are all of theirs, in the order of their numbers.
pub(super) fn set_aside(folders: &[PathBuf], segments: &[Segment]) -> Result<Vec<SetAside>> {
    if by_index(segments).nth(1).is_none() {
        let folder = segments.first().map(|segment| segment.folder.as_path());
        return Ok(Versions::in_index(segments, folder)?.set_aside().collect());
    }
    // A backup has the segments of its original, but not the same removals.
    let name = |segment: &Segment| format!("{} {}", segment.id().uuid_string(), segment.hash_of_removals());
    let names: Vec<String> = segments.iter().map(name).collect();
    let mut memos = folders.iter().filter_map(|folder| Memo::<Vec<SetAside>>::read(&folder.join(MEMO)));
    if let Some(memo) = memos.find(|memo| memo.segments == names) {
        return Ok(memo.findings);
    }
    let memo = Memo { segments: names, findings: search(segments)? };
    // No writer sees all the indexes. A reader that may write to none only works this out again next time.
    if games_in(segments) >= WORTH_A_MEMO {
        _ = folders.iter().any(|folder| memo.write(&folder.join(MEMO)).is_ok());
    }
    Ok(memo.findings)
}
