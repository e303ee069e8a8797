//! Tactics: the combinations of a game and the motifs in them. See `docs/methods.md#tactics`.
//!
//! `skirmishes` picks out the runs of moves that won material or mated, `play_out` adds the moves that
//! the loser avoided, `rules` names the motifs, and `verdict` drops what did its side no good.
//! `gifts`, `king`, `desperado` and `stalemate` hold the ideas that need little or no gain.

mod clarity;
mod combination;
mod desperado;
mod gifts;
mod half_move;
pub mod king;
mod pieces;
mod play_out;
mod rules;
mod skirmishes;
mod stalemate;
mod tactic;
mod verdict;
mod words;

use shakmaty::{Bitboard, Color, Role};

pub use self::{
    clarity::{WINNING_LEAD, clarity},
    combination::{Combination, Prize},
    half_move::HalfMove,
    pieces::PlacedPiece,
    stalemate::NEEDLESS_UNDERPROMOTION,
    tactic::Tactic,
    verdict::solver,
};
use super::{Idea, Motif};
use crate::features::{Replay, sacrifice::Offer};

/// The combinations that mate or show a motif.
pub(super) fn combinations(replay: &Replay, offers: &[Offer]) -> Vec<Combination> {
    let mut found = skirmishes::combinations(replay);
    found.retain_mut(|line| {
        line.tactics = rules::tactics_in(line);
        if verdict::is_game_decided(replay, line) {
            line.tactics.retain(|tactic| tactic.motif.is_mate_pattern());
        }
        (line.prize == Prize::Mate || !line.tactics.is_empty()) && verdict::is_gain(replay, line)
    });
    for mut line in skirmishes::key_moves(replay, offers) {
        line.tactics = rules::points_of_first_move(&line);
        line.tactics.retain(|tactic| tactic_at(&found, tactic.motif, tactic.ply).is_none());
        if !line.tactics.is_empty() && !verdict::is_game_decided(replay, &line) {
            found.push(line);
        }
    }
    // Where two lines show one motif at one move, the first is told of, and a mere threat tells least.
    found.sort_by_key(Combination::ends_in_threat);
    found
}

fn idea_of(replay: &Replay, line: &Combination, tactic: &Tactic) -> Idea {
    let targets: Bitboard = tactic.other.iter().chain([&tactic.target]).map(|piece| piece.square).collect();
    Idea::new(tactic.motif, line.side, line.ply_in_game(tactic))
        .until(tactic.last_ply.min(line.last_played))
        .by(tactic.actor.square)
        .against(targets)
        .clear(clarity(replay, line, tactic))
}

fn named_tactics(replay: &Replay, combinations: &[Combination], ideas: &mut Vec<Idea>) {
    for line in combinations {
        for tactic in &line.tactics {
            let idea = idea_of(replay, line, tactic);
            // An offer that was declined is part of two combinations: the one played and the one avoided.
            if ideas.iter().any(|known| known.motif == idea.motif && known.ply == idea.ply) {
                continue;
            }
            ideas.push(idea);
            if tactic.motif == Motif::Fork && tactic.actor.role == Role::Knight {
                ideas.push(Idea { motif: Motif::KnightFork, ..idea });
            }
        }
    }
}

pub(super) fn find(replay: &Replay, combinations: &[Combination], offers: &[Offer], ideas: &mut Vec<Idea>) {
    named_tactics(replay, combinations, ideas);
    gifts::find(replay, offers, ideas);
    for side in Color::ALL {
        king::checks(replay, side, ideas);
        ideas.extend(stalemate::trick(replay, side));
    }
    king::march(replay, ideas);
    king::finish(replay, ideas);
    desperado::find(replay, ideas);
    stalemate::underpromotions(replay, ideas);
}

/// The tactic with this motif that is credited to a ply.
pub fn tactic_at(combinations: &[Combination], motif: Motif, ply: usize) -> Option<(&Combination, &Tactic)> {
    let motif = if motif == Motif::KnightFork { Motif::Fork } else { motif };
    combinations.iter().find_map(|line| {
        let tactic = line.tactics.iter().find(|tactic| tactic.motif == motif && line.ply_in_game(tactic) == ply)?;
        Some((line, tactic))
    })
}

pub fn tactic_words(combinations: &[Combination], motif: Motif, ply: usize) -> Option<String> {
    tactic_at(combinations, motif, ply).map(|(line, tactic)| words::of_tactic(line, tactic))
}

pub(super) fn sentence(idea: &Idea, replay: &Replay, combinations: &[Combination]) -> String {
    tactic_words(combinations, idea.motif, idea.ply.index()).unwrap_or_else(|| words::of_game(idea, replay))
}

#[cfg(test)]
mod tests;
