//! A game's key moments as moves to find. The game vouches for them, where no short search could.

use super::{
    ExerciseFilter, Origin, Payoff, Puzzle, Theme,
    solution::{is_obvious, is_reachable},
    theme::themes,
};
use crate::{
    analysis::Analysis,
    game::{Turn, exchange},
    moments::{KeyMoment, Passage, Subject},
};

/// A lighter moment is too seldom a move that an annotator would mark, unless it offers a piece.
const LEAST_WEIGHT: f32 = 0.1;
/// In pawns.
const LEAST_OFFER: i32 = 2;
/// A theme that comes more plies after the key move than this is no hint for it.
const LATEST_THEME: usize = 4;

/// One for each combination whose key move is in no solution of `taken`, unless its side lost.
pub(crate) fn of_moments(game: &Analysis, filter: &ExerciseFilter, taken: &[Puzzle]) -> Vec<Puzzle> {
    let features = &game.features;
    let ideas = game.ideas();
    let moments = game.moments();
    let replay = &features.replay;
    let themes = themes(features, ideas);
    let exercise = |moment: &KeyMoment| {
        let Passage { side, key, span } = moment.passage;
        let Turn::Move(played) = replay.steps[key].turn() else { return None };
        let position = &replay.positions()[key - 1];
        let is_shown =
            |theme: &&Theme| theme.side == side && (key..=span.last.min(key + LATEST_THEME)).contains(&theme.ply);
        let shown: Vec<Theme> = themes.iter().filter(is_shown).cloned().collect();
        let is_striking = moment.weight >= LEAST_WEIGHT || exchange::outcome(position, played) <= -LEAST_OFFER;
        let is_fit = is_striking
            && replay.finish.result.winner() != Some(!side)
            && !taken.iter().any(|other| other.overlaps(key..=key))
            && !is_obvious(replay, key, played)
            && is_reachable(position)
            && filter.is_met_by(&shown)
            && filter.suits(ideas, side, key..=key);
        is_fit.then(|| Puzzle {
            origin: Origin::KeyMoment(*moment),
            ply: key,
            position: position.clone(),
            solution: vec![played],
            alternatives: vec![Vec::new()],
            ending: Payoff::Open,
            themes: shown,
            setting: filter.setting(),
        })
    };
    moments.list.iter().filter(|moment| matches!(moment.subject, Subject::Combination)).filter_map(exercise).collect()
}
