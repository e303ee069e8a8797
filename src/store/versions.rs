//! Finds the games that are set aside because a better version of them is stored too.
//!
//! This follows from the games alone, so it is no part of a commit. A memo file spares working it out at each
//! opening. Whatever the memo does not cover is worked out afresh, so it may be behind, lost or damaged.

use std::{
    collections::VecDeque,
    fs, io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    column,
    folder::{self, write_atomically},
    record::take,
    segment::{Address, Segment},
};
use crate::{
    copies::{Pairing, Version, may_be_versions},
    error::Result,
    game::MovesId,
};

/// In the folder of an index.
const MEMO_OF_INDEX: &str = "versions.bin";
/// In the folder of the first of a set of shards, which may hold versions of each other's games.
const MEMO_OF_SHARDS: &str = "versions-of-shards.bin";
/// A query that had to search this many games of some shards leaves a memo for the next.
const WORTH_A_MEMO: u64 = 100_000;
/// The games of one pairing are sorted by their moves, and each is compared with this many before it.
const NEIGHBOURS: usize = 32;

/// A game, by its segment's place in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Place {
    segment: usize,
    doc: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Finding {
    pairing: u32,
    lesser: Place,
    better: Place,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Memo {
    /// The ids of the segments that were searched.
    segments: Vec<String>,
    findings: Vec<Finding>,
}

impl Memo {
    fn read(path: &Path) -> Option<Memo> {
        let bytes = fs::read(path).ok()?;
        let (mut content, checksum) = bytes.split_last_chunk()?;
        (xxh3_64(content).to_le_bytes() == *checksum).then(|| take(&mut content).ok())?
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let mut bytes = bincode::serde::encode_to_vec(self, bincode::config::standard()).map_err(io::Error::other)?;
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        write_atomically(path, &bytes)
    }
}

/// A game that is set aside, and a better version of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetAside {
    pub lesser: Address,
    pub better: Address,
}

/// The segments within which a game fills one place, and what is known of them.
pub(super) struct Versions<'a> {
    segments: Vec<&'a Segment>,
    memo_file: Option<PathBuf>,
    memo: Memo,
    /// The games in segments that the file did not cover.
    games_searched: u64,
    is_file_behind: bool,
}

/// A game in the window of those that later ones are compared with.
struct Neighbour {
    place: Place,
    moves: MovesId,
    /// Read when it is first needed.
    version: Option<Version>,
    is_set_aside: bool,
    /// The moves of the games that were set aside for this one.
    stands_for: Vec<MovesId>,
}

impl<'a> Versions<'a> {
    /// `folder` is `None` for an index in memory.
    pub fn in_index(segments: impl Iterator<Item = &'a Segment>, folder: Option<&Path>) -> Result<Versions<'a>> {
        Versions::find(segments, folder.map(|folder| folder.join(MEMO_OF_INDEX)))
    }

    fn find(segments: impl Iterator<Item = &'a Segment>, memo_file: Option<PathBuf>) -> Result<Versions<'a>> {
        let segments: Vec<_> = segments.collect();
        let old = memo_file.as_deref().and_then(Memo::read).unwrap_or_default();
        let ids = segments.iter().map(|segment| segment.id().uuid_string()).collect();
        let memo = Memo { segments: ids, findings: Vec::new() };
        let mut versions = Versions { segments, memo_file, memo, games_searched: 0, is_file_behind: false };

        let mut doubtful = versions.take_over(&old);
        let searched: FxHashSet<&String> = old.segments.iter().collect();
        let with_ids = versions.segments.iter().zip(&versions.memo.segments);
        let new: Vec<&Segment> =
            with_ids.filter(|(_, id)| !searched.contains(id)).map(|(&segment, _)| segment).collect();
        versions.games_searched = new.iter().map(|segment| u64::from(segment.docs())).sum();
        versions.is_file_behind = !new.is_empty() || !doubtful.is_empty();
        if new.len() == versions.segments.len() {
            versions.search(|_| true)?;
        } else if versions.is_file_behind {
            for segment in new {
                let pairings = segment.column(column::PAIRING)?;
                doubtful.extend(segment.stored().map(|doc| pairings.get(doc)));
            }
            versions.search(|pairing| doubtful.contains(&pairing))?;
        }
        Ok(versions)
    }

    /// Keeps the findings whose games are both still there, and gives the pairings of the others.
    fn take_over(&mut self, old: &Memo) -> FxHashSet<Pairing> {
        let numbers: FxHashMap<&String, usize> = self.memo.segments.iter().zip(0..).collect();
        let new_numbers: Vec<Option<usize>> = old.segments.iter().map(|id| numbers.get(id).copied()).collect();
        let now = |place: Place| {
            let segment = (*new_numbers.get(place.segment)?)?;
            let is_there = place.doc < self.segments[segment].docs() && self.segments[segment].is_stored(place.doc);
            is_there.then_some(Place { segment, doc: place.doc })
        };
        let mut doubtful = FxHashSet::default();
        for finding in &old.findings {
            match now(finding.lesser).zip(now(finding.better)) {
                Some((lesser, better)) => self.memo.findings.push(Finding { lesser, better, ..*finding }),
                None => _ = doubtful.insert(Pairing(finding.pairing)),
            }
        }
        doubtful
    }

    /// Judges all games of the chosen pairings afresh.
    fn search(&mut self, is_chosen: impl Fn(Pairing) -> bool) -> Result<()> {
        let mut games: Vec<(Pairing, Address)> = Vec::new();
        for (segment, number) in self.segments.iter().zip(0..) {
            let pairings = segment.column(column::PAIRING)?;
            let all = segment.stored().map(|doc| (pairings.get(doc), Address { segment: number, doc }));
            games.extend(all.filter(|&(pairing, _)| pairing != Pairing::NONE && is_chosen(pairing)));
        }
        games.par_sort_unstable_by_key(|&(pairing, _)| pairing);
        let rivals = games.par_chunk_by(|a, b| a.0 == b.0).filter(|games| games.len() > 1);
        let found = rivals.map(|games| self.judge(games)).filter(|found| !found.as_ref().is_ok_and(Vec::is_empty));
        let found: Vec<Vec<Finding>> = found.collect::<Result<_>>()?;
        self.memo.findings.retain(|finding| !is_chosen(Pairing(finding.pairing)));
        self.memo.findings.extend(found.into_iter().flatten());
        Ok(())
    }

    fn line(&self, place: Place) -> &'a [u8] {
        self.segments[place.segment].line(place.doc)
    }

    fn read(&self, game: &mut Neighbour) -> Result<()> {
        if game.version.is_none() {
            game.version = Some(Version::of(self.segments[game.place.segment].game(game.place.doc)?));
        }
        Ok(())
    }

    /// Finds one better version for each game of a pairing that has any.
    fn judge(&self, games: &[(Pairing, Address)]) -> Result<Vec<Finding>> {
        let mut sorted = Vec::with_capacity(games.len());
        for &(_, address) in games {
            let place = Place { segment: address.segment as usize, doc: address.doc };
            sorted.push((self.line(place), self.segments[place.segment].column(column::ORDER)?.get(place.doc), place));
        }
        sorted.sort_unstable_by_key(|&(line, order, _)| (line, order));

        let mut findings = Vec::new();
        let mut window: VecDeque<Neighbour> = VecDeque::new();
        for (line, order, place) in sorted {
            let mut game = Neighbour {
                place,
                moves: order.moves_id(),
                version: None,
                is_set_aside: false,
                stands_for: Vec::new(),
            };
            for other in window.iter_mut().filter(|other| may_be_versions(line, self.line(other.place))) {
                self.read(&mut game)?;
                self.read(other)?;
                let versions = game.version.as_ref().zip(other.version.as_ref());
                let Some((own, theirs)) = versions.filter(|(own, theirs)| own.is_version_of(theirs)) else { continue };
                let [lesser, better] = if own.is_better_than(theirs) { [other, &mut game] } else { [&mut game, other] };
                // Two stored games with the same moves are two games, so one version cannot stand for both.
                if !lesser.is_set_aside && !better.stands_for.contains(&lesser.moves) {
                    lesser.is_set_aside = true;
                    better.stands_for.push(lesser.moves);
                    findings.push(Finding { pairing: games[0].0.0, lesser: lesser.place, better: better.place });
                }
            }
            if window.len() == NEIGHBOURS {
                window.pop_front();
            }
            window.push_back(game);
        }
        Ok(findings)
    }

    /// Brings the memo file up to date.
    pub fn save(&self) -> io::Result<()> {
        self.memo_file.as_ref().filter(|_| self.is_file_behind).map_or(Ok(()), |file| self.memo.write(file))
    }

    pub fn set_aside(&self) -> impl Iterator<Item = SetAside> + '_ {
        let address = |place: Place| self.segments[place.segment].address(place.doc);
        self.memo
            .findings
            .iter()
            .map(move |found| SetAside { lesser: address(found.lesser), better: address(found.better) })
    }
}

/// Shards are searched as one, since their hash parts the versions of a game. Other indexes share no games.
pub(super) fn in_folders(folders: &[PathBuf], segments: &[Segment]) -> Result<Vec<SetAside>> {
    let mut by_folder: FxHashMap<&Path, Vec<&Segment>> = FxHashMap::default();
    segments.iter().for_each(|segment| by_folder.entry(&segment.folder).or_default().push(segment));
    let segments_in = |folder: &Path| by_folder.get(folder).into_iter().flatten().copied();
    let mut shards = Vec::new();
    let mut found = Vec::new();
    for folder in folders {
        if folders.len() > 1 && folder::shard(folder)?.is_some() {
            shards.push(folder);
        } else {
            found.extend(Versions::in_index(segments_in(folder), Some(folder))?.set_aside());
        }
    }
    if let Some(first) = shards.first() {
        let segments = shards.iter().flat_map(|folder| segments_in(folder));
        let versions = Versions::find(segments, Some(first.join(MEMO_OF_SHARDS)))?;
        // No writer sees all the shards. A reader that may not write only works this out again next time.
        if versions.games_searched >= WORTH_A_MEMO {
            _ = versions.save();
        }
        found.extend(versions.set_aside());
    }
    Ok(found)
}
