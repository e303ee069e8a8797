//! Makes one game of its copies: the fullest value of each tag, and everybody's annotations.

use crate::game::{Game, Occasion, Ply, Tags, fullest_series};

/// A note is left out if one of this many longer notes on its move contains it.
const NOTES_SEARCHED: usize = 16;

/// Several annotators' notes on one move stand side by side, the longest first.
fn all_annotations(copies: &[Game]) -> Vec<(Ply, String)> {
    let mut notes: Vec<&(Ply, String)> = copies.iter().flat_map(|copy| &copy.extras().annotations).collect();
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
fn all_occasions(copies: &[Game]) -> Vec<Occasion> {
    let mut occasions: Vec<Occasion> = copies.iter().flat_map(Occasion::all_of).collect();
    occasions.retain(|occasion| !occasion.is_blank());
    occasions.sort_unstable();
    occasions.dedup();
    if occasions.len() > 1 { occasions } else { Vec::new() }
}

/// All that a file can say of a game.
fn content(copy: &Game) -> impl Ord + '_ {
    (&copy.tags, &copy.line, copy.truncated, &copy.extras().annotations, &copy.extras().evals, &copy.extras().clocks)
}

/// Puts the copies into one fixed order, with each that a file holds twice only once.
fn sort_out(copies: &mut Vec<Game>) {
    let order = |a: &Game, b: &Game| (content(a), a.source).cmp(&(content(b), b.source));
    // Of two equals, the one that is still in its file is kept.
    copies.sort_by(|a, b| order(a, b).then(a.is_withdrawn().cmp(&b.is_withdrawn())));
    copies.dedup_by(|twin, kept| {
        let is_twin = order(twin, kept).is_eq();
        if is_twin && twin.extras.is_some() {
            kept.add_former_suffixes(twin.extras().history.former_suffixes.iter().copied());
            let occasions = &mut kept.extras_mut().occasions;
            occasions.extend_from_slice(&twin.extras().occasions);
            occasions.sort_unstable();
            occasions.dedup();
        }
        is_twin
    });
    copies.iter_mut().for_each(Game::drop_empty_extras);
}

/// `None` if there are no copies.
pub(super) fn join(mut copies: Vec<Game>) -> Option<Game> {
    sort_out(&mut copies);
    let sources = copies.iter().map(|copy| copy.source).collect();
    let first = copies.first()?;
    if copies.iter().all(|copy| content(copy) == content(first) && copy.extras == first.extras) {
        // Copies that differ only in their files need not be kept one by one.
        let mut game = copies.swap_remove(0);
        game.set_sources(sources);
        return Some(game);
    }

    let mut game = Game {
        tags: Tags::fullest(&copies.iter().map(|copy| &copy.tags).collect::<Vec<_>>()),
        line: copies.iter().map(|copy| &copy.line).max()?.clone(),
        truncated: copies.iter().all(|copy| copy.truncated),
        source: first.source,
        extras: None,
    };
    game.set_sources(sources);
    let extras = game.extras_mut();
    extras.annotations = all_annotations(&copies);
    extras.evals = fullest_series(copies.iter().map(|copy| &copy.extras().evals[..]));
    extras.clocks = fullest_series(copies.iter().map(|copy| &copy.extras().clocks[..]));
    extras.occasions = all_occasions(&copies);
    extras.history.is_withdrawn = copies.iter().all(Game::is_withdrawn);
    extras.history.copies = copies;
    Some(game)
}
