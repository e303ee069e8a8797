//! What becomes of a copy that its file no longer holds.
//!
//! If the file has a correction of it, that takes its place. Otherwise the copy stays, marked as withdrawn, since
//! people reuse the name of a download for other games.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    claims::{Claims, Length},
    stamps::Stamps,
};
use crate::game::{Game, SourceId, Suffix, Tag, Tags};

/// The tags that say which game this is. A result or a rating is a fact about it.
const IDENTIFYING: [Tag; 6] = [Tag::White, Tag::Black, Tag::Event, Tag::Site, Tag::Date, Tag::Round];
/// Where a file has more new copies of the same moves, a changed name or date is taken for another game.
const MOST_NEW_COPIES: usize = 32;

/// What the reading of a changed file has shown of a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CopyStatus {
    /// Its file was not read.
    Unread,
    Unchanged,
    New,
    Gone,
}

/// The identifying tags as they were written.
pub(super) fn heading(tags: &Tags) -> [Option<&str>; IDENTIFYING.len()] {
    IDENTIFYING.map(|tag| tags.known(tag))
}

/// Whether a copy that is new to a file can be the correction of one that has left it. `is_patchwork` says
/// that other copies have each of the old one's identifying tags, as when release 1 joined them into it.
fn may_correct(new: &Game, gone: &Game, is_patchwork: bool) -> bool {
    // A file that was read again in another encoding differs in its other letters alone.
    let ascii = |text: Option<&str>| text.map(|text| text.replace(|c: char| !c.is_ascii(), ""));
    let tags = heading(&new.tags).into_iter().zip(heading(&gone.tags));
    let changes = tags.filter(|&(new, old)| ascii(new) != ascii(old)).count();

    let new_claims = Claims::of(&new.tags);
    let old_claims = Claims::of(&gone.tags);
    let is_respelled = || {
        new_claims.names() >= old_claims.names().max(1)
            && !new_claims.are_of_other_occasions(&old_claims, Length::of(new.line.plies()))
    };
    let is_same_game = || changes <= 1 || is_patchwork || is_respelled();
    new.source == gone.source && !new_claims.stamps.contradict(&old_claims.stamps) && is_same_game()
}

/// The correction keeps the ids of the copy that it replaces, and its annotations if it brings none.
fn inherit(heir: &mut Game, gone: Game) {
    heir.add_former_suffixes(Suffix::all_of(&gone));
    let Some(old) = gone.extras else { return };
    let extras = heir.extras_mut();
    if extras.annotations.is_empty() {
        extras.annotations = old.annotations;
    }
    if extras.evals.is_empty() {
        extras.evals = old.evals;
    }
    if extras.clocks.is_empty() {
        extras.clocks = old.clocks;
    }
}

/// For each of the copies that are gone, the place of its correction among the others.
fn heirs(gone: &[Game], others: &[Game], standings: &[CopyStatus]) -> Vec<Option<usize>> {
    fn identity(copy: &Game) -> (SourceId, [Option<&str>; IDENTIFYING.len()], Stamps) {
        (copy.source, heading(&copy.tags), Stamps::of(&copy.tags))
    }
    let with = |standing: CopyStatus| (0..others.len()).filter(move |&place| standings[place] == standing);
    // An unchanged copy can be an heir too: a run may be killed between adding a correction and finding its forerunner.
    let held = with(CopyStatus::Unchanged).chain(with(CopyStatus::New));
    let by_identity: FxHashMap<_, usize> = held.map(|place| (identity(&others[place]), place)).collect();
    let mut heirs: Vec<_> = gone.iter().map(|copy| by_identity.get(&identity(copy)).copied()).collect();

    let mut free: Vec<usize> = with(CopyStatus::New).collect();
    if free.len() <= MOST_NEW_COPIES {
        free.retain(|&place| !heirs.contains(&Some(place)));
        let values: FxHashSet<_> = others.iter().flat_map(|copy| heading(&copy.tags).into_iter().enumerate()).collect();
        for (heir, copy) in heirs.iter_mut().zip(gone).filter(|(heir, _)| heir.is_none()) {
            let is_patchwork = heading(&copy.tags).into_iter().enumerate().all(|value| values.contains(&value));
            let found = free.iter().position(|&place| may_correct(&others[place], copy, is_patchwork));
            *heir = found.map(|at| free.remove(at));
        }
    }
    heirs
}

/// Replaces or withdraws those of some copies with the same moves that have left their files.
pub(crate) fn correct(copies: &mut Vec<Game>, standing: impl Fn(&Game) -> CopyStatus) {
    let gone: Vec<Game> = copies.extract_if(.., |copy| standing(copy) == CopyStatus::Gone).collect();
    let heirs = heirs(&gone, copies, &copies.iter().map(standing).collect::<Vec<_>>());
    for (mut copy, heir) in gone.into_iter().zip(heirs) {
        match heir {
            Some(place) => inherit(&mut copies[place], copy),
            None => {
                copy.extras_mut().history.is_withdrawn = true;
                copies.push(copy);
            }
        }
    }
}
