//! Finds the games that are set aside because a better version of them is stored too.

use std::{
    collections::VecDeque,
    io,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{
    column,
    memo::Memo,
    segment::{Address, Segment},
};
use crate::{
    copies::{Pairing, Version, may_be_versions},
    error::Result,
    game::MovesId,
};

/// In the folder of an index.
const MEMO: &str = "versions.bin";
/// The games of one pairing are sorted by their moves, and each is compared with this many before it.
const NEIGHBOURS: usize = 32;

/// A game, by its segment's place in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SegmentDoc {
    segment: usize,
    doc: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Finding {
    pairing: u32,
    lesser: SegmentDoc,
    better: SegmentDoc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum SetAsideCause {
    /// The other has better moves.
    Version,
    /// The other is the same game in another index.
    Twin,
}

/// A game that searches pass over, and the one that stands for it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SetAside {
    pub lesser: Address,
    pub better: Address,
    pub reason: SetAsideCause,
}

/// The segments within which a game fills one place, and what is known of them.
pub(super) struct Versions<'a> {
    segments: &'a [Segment],
    memo_file: Option<PathBuf>,
    memo: Memo<Vec<Finding>>,
    is_file_behind: bool,
}

/// A game in the window of those that later ones are compared with.
struct Neighbour {
    place: SegmentDoc,
    moves: MovesId,
    /// It names a player, or may be cut off. Two games of which neither is so need no comparing.
    is_suspect: bool,
    /// Read when it is first needed.
    version: Option<Version>,
    is_set_aside: bool,
    /// The moves of the games that were set aside for this one.
    stands_for: Vec<MovesId>,
}

impl<'a> Versions<'a> {
    /// `folder` is `None` for an index in memory.
    pub fn in_index(segments: &'a [Segment], folder: Option<&Path>) -> Result<Versions<'a>> {
        let memo_file = folder.map(|folder| folder.join(MEMO));
        let old: Memo<Vec<Finding>> = memo_file.as_deref().and_then(Memo::read).unwrap_or_default();
        let ids = segments.iter().map(|segment| segment.id().uuid_string()).collect();
        let memo = Memo { segments: ids, findings: Vec::new() };
        let mut versions = Versions { segments, memo_file, memo, is_file_behind: false };

        let mut doubtful = versions.take_over(&old);
        let searched: FxHashSet<&String> = old.segments.iter().collect();
        let with_ids = versions.segments.iter().zip(&versions.memo.segments);
        let new: Vec<&Segment> =
            with_ids.filter(|(_, id)| !searched.contains(id)).map(|(segment, _)| segment).collect();
        versions.is_file_behind = !new.is_empty() || !doubtful.is_empty();
        if new.len() == versions.segments.len() {
            versions.search(|_, _| true)?;
        } else if versions.is_file_behind {
            for segment in new {
                let pairings = segment.column(column::PAIRING)?;
                doubtful.extend(segment.stored().map(|doc| pairings.get(doc)));
            }
            versions.search(|pairing, _| doubtful.contains(&pairing))?;
        }
        Ok(versions)
    }

    /// Keeps the findings whose games are both still there, and gives the pairings of the others.
    fn take_over(&mut self, old: &Memo<Vec<Finding>>) -> FxHashSet<Pairing> {
        let numbers: FxHashMap<&String, usize> = self.memo.segments.iter().zip(0..).collect();
        let new_numbers: Vec<Option<usize>> = old.segments.iter().map(|id| numbers.get(id).copied()).collect();
        let now = |place: SegmentDoc| {
            let segment = (*new_numbers.get(place.segment)?)?;
            let is_there = place.doc < self.segments[segment].docs() && self.segments[segment].is_stored(place.doc);
            is_there.then_some(SegmentDoc { segment, doc: place.doc })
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

    /// Judges the chosen games afresh.
    fn search(&mut self, is_chosen: impl Fn(Pairing, Address) -> bool) -> Result<()> {
        let mut games: Vec<(Pairing, Address)> = Vec::new();
        for (segment, number) in self.segments.iter().zip(0..) {
            let pairings = segment.column(column::PAIRING)?;
            let all = segment.stored().map(|doc| (pairings.get(doc), Address { segment: number, doc }));
            games.extend(all.filter(|&(pairing, address)| is_chosen(pairing, address)));
        }
        games.par_sort_unstable_by_key(|&(pairing, _)| pairing);
        let rivals = games.par_chunk_by(|a, b| a.0 == b.0).filter(|games| games.len() > 1);
        let found = rivals.map(|games| self.judge(games)).filter(|found| !found.as_ref().is_ok_and(Vec::is_empty));
        let found: Vec<Vec<Finding>> = found.collect::<Result<_>>()?;
        let address = |place: SegmentDoc| Address { segment: place.segment as u32, doc: place.doc };
        self.memo.findings.retain(|finding| !is_chosen(Pairing(finding.pairing), address(finding.lesser)));
        self.memo.findings.extend(found.into_iter().flatten());
        // A snapshot wants them so, and sorts a sorted list quickly.
        self.memo.findings.sort_unstable_by_key(|finding| address(finding.better));
        Ok(())
    }

    fn line(&self, place: SegmentDoc) -> &'a [u8] {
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
        let is_nameless = games[0].0.is_nameless();
        let mut sorted = Vec::with_capacity(games.len());
        for &(_, address) in games {
            let place = SegmentDoc { segment: address.segment as usize, doc: address.doc };
            sorted.push((self.line(place), self.segments[place.segment].column(column::ORDER)?.get(place.doc), place));
        }
        sorted.sort_unstable_by_key(|&(line, order, _)| (line, order));

        let mut findings = Vec::new();
        let mut window: VecDeque<Neighbour> = VecDeque::new();
        for (line, order, place) in sorted {
            let is_suspect =
                !is_nameless || self.segments[place.segment].column(column::FINISH)?.get(place.doc).off_the_board;
            let mut game = Neighbour {
                place,
                moves: order.moves_id(),
                is_suspect,
                version: None,
                is_set_aside: false,
                stands_for: Vec::new(),
            };
            let suspects = window.iter_mut().filter(|other| is_suspect || other.is_suspect);
            for other in suspects.filter(|other| may_be_versions(line, self.line(other.place))) {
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
        let address = |place: SegmentDoc| self.segments[place.segment].address(place.doc);
        self.memo.findings.iter().map(move |found| SetAside {
            lesser: address(found.lesser),
            better: address(found.better),
            reason: SetAsideCause::Version,
        })
    }
}

/// The lesser versions among some games of any indexes, found without a memo.
pub(super) fn among(segments: &[Segment], is_chosen: impl Fn(Pairing, Address) -> bool) -> Result<Vec<SetAside>> {
    let mut versions = Versions { segments, memo_file: None, memo: Memo::default(), is_file_behind: false };
    versions.search(is_chosen)?;
    Ok(versions.set_aside().collect())
}

#[cfg(test)]
mod tests;
