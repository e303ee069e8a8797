//! Makes one game of its copies: the fullest value of each tag, and everybody's annotations.

use std::borrow::Cow;

use super::corrections::Lineage;
use crate::game::{Game, Occasion, Ply, Tags, fullest_series};

/// A note is left out if one of this many longer notes on its move contains it.
const NOTES_SEARCHED: usize = 16;

/// Several annotators' notes on one move stand side by side, the longest first.
pub(super) fn all_annotations<'a>(notes: impl Iterator<Item = &'a (Ply, String)>) -> Vec<(Ply, String)> {
    let mut notes: Vec<&(Ply, String)> = notes.collect();
    notes.sort_unstable_by_key(|(ply, text)| (*ply, std::cmp::Reverse(text.len()), text));
    notes.dedup();
    let on_one_move = |notes: &[&(Ply, String)]| {
        let mut kept: Vec<&str> = Vec::new();
        for (_, text) in notes {
            if !kept.iter().take(NOTES_SEARCHED).any(|longer| longer.contains(text)) {
                kept.push(text);
            }
        }
        (notes[0].0, kept.concat())
    };
    notes.chunk_by(|a, b| a.0 == b.0).map(on_one_move).collect()
}

/// Empty if the copies agree on one. Bare moves have none.
fn all_occasions(copies: &[Cow<Game>]) -> Vec<Occasion> {
    let mut occasions: Vec<Occasion> = copies.iter().flat_map(|copy| Occasion::all_of(copy)).collect();
    occasions.retain(|occasion| !occasion.is_blank());
    occasions.sort_unstable();
    occasions.dedup();
    if occasions.len() > 1 { occasions } else { Vec::new() }
}

/// All that a file can say of a game.
fn content(copy: &Game) -> impl Ord + '_ {
    (&copy.tags, &copy.line, copy.truncated, &copy.extras().annotations, &copy.extras().evals, &copy.extras().clocks)
}

/// Keeps the suffixes of another reading of the same copy.
fn take_ids(kept: &mut Game, twin: &Game) {
    if twin.extras.is_some() {
        kept.add_former_suffixes(twin.extras().history.former_suffixes.iter().copied());
        let occasions = &mut kept.extras_mut().occasions;
        occasions.extend_from_slice(&twin.extras().occasions);
        occasions.sort_unstable();
        occasions.dedup();
    }
    kept.drop_empty_extras();
}

/// Whether a copy says nothing that another does not, as when it was first read without its notes.
fn is_part_of(old: &Game, new: &Game) -> bool {
    let (poor, rich) = (old.extras(), new.extras());
    (&old.tags, &old.line, old.truncated) == (&new.tags, &new.line, new.truncated)
        && poor.annotations.iter().all(|note| rich.annotations.binary_search(note).is_ok())
        && poor.clocks.iter().all(|&(ply, clock)| rich.clock(ply) == Some(clock))
        && poor.evals.iter().all(|&(ply, eval)| {
            let is_score_alone = eval.mate_in.is_none() && eval.depth.is_none();
            rich.eval(ply).is_some_and(|fuller| fuller == eval || (is_score_alone && fuller.score == eval.score))
        })
}

/// Puts the copies into one fixed order, with each that a file holds twice only once.
pub(super) fn sort_out(copies: &mut Vec<Game>) {
    let order = |a: &Game, b: &Game| (content(a), a.source).cmp(&(content(b), b.source));
    copies.sort_by(order);
    copies.dedup_by(|twin, kept| {
        let is_twin = order(twin, kept).is_eq();
        if is_twin {
            kept.add_stays_of(twin);
            take_ids(kept, twin);
        }
        is_twin
    });
    copies.iter_mut().for_each(Game::drop_empty_extras);
}

/// Where a download was cut off, the last move's notes end in scraps of what followed.
pub(super) fn sound_annotations(copy: &Game) -> impl Iterator<Item = &(Ply, String)> {
    let cut = (copy.truncated && copy.is_withdrawn()).then(|| Ply::at(copy.line.plies()));
    copy.extras().annotations.iter().filter(move |(ply, _)| Some(*ply) != cut)
}

/// A correction that brings no notes of some kind shows those of the last copy that had any.
fn with_inherited_notes(lineage: &Lineage) -> Cow<'_, Game> {
    let mut heir = Cow::Borrowed(&lineage.heir);
    for copy in &lineage.corrected {
        let (extras, old) = (heir.to_mut().extras_mut(), copy.extras());
        if extras.annotations.is_empty() {
            extras.annotations.extend(sound_annotations(copy).cloned());
        }
        if extras.evals.is_empty() {
            extras.evals.clone_from(&old.evals);
        }
        if extras.clocks.is_empty() {
            extras.clocks.clone_from(&old.clocks);
        }
    }
    heir
}

/// The lineages must be in the order of `sort_out`. `None` if there are none.
pub(super) fn join(mut lineages: Vec<Lineage>) -> Option<Game> {
    for Lineage { heir, corrected } in &mut lineages {
        let readings: Vec<Game> = corrected.extract_if(.., |old| is_part_of(old, heir)).collect();
        for reading in &readings {
            heir.add_earlier_stays_of(reading);
            take_ids(heir, reading);
        }
    }
    let sources = lineages.iter().map(|lineage| lineage.heir.source).collect();
    let first = &lineages.first()?.heir;
    let is_like_first = |copy: &Game| content(copy) == content(first) && copy.extras == first.extras;
    if lineages.iter().all(|lineage| lineage.corrected.is_empty() && is_like_first(&lineage.heir)) {
        // Copies that differ only in their files need not be kept one by one.
        let mut game = lineages.swap_remove(0).heir;
        game.set_sources(sources);
        return Some(game);
    }

    let copies: Vec<Cow<Game>> = lineages.iter().map(with_inherited_notes).collect();
    let mut game = Game {
        tags: Tags::fullest(&copies.iter().map(|copy| &copy.tags).collect::<Vec<_>>()),
        line: copies.iter().map(|copy| &copy.line).max()?.clone(),
        truncated: copies.iter().all(|copy| copy.truncated),
        source: first.source,
        extras: None,
    };
    game.set_sources(sources);
    let extras = game.extras_mut();
    extras.annotations = all_annotations(copies.iter().flat_map(|copy| &copy.extras().annotations));
    extras.evals = fullest_series(copies.iter().map(|copy| &copy.extras().evals[..]));
    extras.clocks = fullest_series(copies.iter().map(|copy| &copy.extras().clocks[..]));
    extras.occasions = all_occasions(&copies);
    extras.history.is_withdrawn = copies.iter().all(|copy| copy.is_withdrawn());

    let mut corrected: Vec<Game> = lineages.iter_mut().flat_map(|it| std::mem::take(&mut it.corrected)).collect();
    corrected.iter_mut().for_each(|copy| copy.extras_mut().history.is_corrected = true);
    extras.history.copies = lineages.into_iter().map(|lineage| lineage.heir).chain(corrected).collect();
    Some(game)
}
