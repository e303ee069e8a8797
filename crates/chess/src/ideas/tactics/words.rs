//! A tactic in a sentence that names the pieces.

use shakmaty::Role;

use super::{Combination, HalfMove, Tactic, stalemate::stalemating_capture};
use crate::{
    features::{Replay, role_name},
    game::Turn,
    ideas::{Idea, Motif},
};

/// The moves of a combination that were never played, up to a ply: "Qxb2 Rd1#".
fn avoided_moves(line: &Combination, last_ply: usize) -> String {
    let is_avoided = |half_move: &&HalfMove| (line.last_played + 1..=last_ply).contains(&half_move.ply);
    let moves = line.moves.iter().filter(is_avoided).filter(|half_move| half_move.turn != Turn::Pass);
    moves.map(HalfMove::san).collect::<Vec<_>>().join(" ")
}

/// The end of a sentence, with the moves that were never played: " (if Qxb2 Rd1#)".
fn sequel(line: &Combination) -> String {
    let moves = avoided_moves(line, usize::MAX);
    match line.at(line.last_played + 1) {
        None => String::new(),
        Some(first) if first.turn == Turn::Pass => format!(", threatening {moves}"),
        Some(first) if first.side == line.side => format!(", with {moves} to follow"),
        Some(_) => format!(" (if {moves})"),
    }
}

fn named_mate(line: &Combination, tactic: &Tactic, san: &str) -> String {
    let name = tactic.motif.words();
    if line.ends_in_threat() {
        format!("{san} threatens {name} by {}", avoided_moves(line, tactic.last_ply))
    } else if line.is_played_out() {
        format!("{san} plays for {name}{}", sequel(line))
    } else {
        format!("{san} gives {name}, with {} against the king on {}", tactic.actor, tactic.target.square)
    }
}

fn pin(tactic: &Tactic, played: &HalfMove, shielded: &str) -> String {
    let Tactic { actor, target, .. } = tactic;
    if actor.square == played.to {
        format!("pins {target} to {shielded}")
    } else if played.attacks().contains(target.square) && target.role != Role::Pawn {
        format!("attacks {target}, which {actor} pins to {shielded}")
    } else {
        format!("relies on {actor}, which pins {target} to {shielded}")
    }
}

/// What the move does: "forks the king and the rook on a8".
fn deed(line: &Combination, tactic: &Tactic, played: &HalfMove) -> String {
    let Tactic { actor, target, .. } = tactic;
    let other = tactic.other.map(|other| other.to_string()).unwrap_or_default();
    let point = line.at(tactic.last_ply).unwrap_or(played);
    let charge = if tactic.other.is_some() { other.clone() } else { point.to.to_string() };
    match tactic.motif {
        Motif::Fork => format!("forks {other} and {target}"),
        Motif::Pin => pin(tactic, played, &other),
        Motif::Skewer => format!("skewers {target} and {other} behind it"),
        Motif::DiscoveredAttack if target.role == Role::King => format!("uncovers a check by {actor}"),
        Motif::DiscoveredAttack => format!("uncovers an attack by {actor} on {target}"),
        Motif::DoubleCheck => format!("is a double check, with {other}"),
        Motif::Deflection if target.role == Role::King && !line.is_taken(played) => {
            format!("drives the king from {}, where it guarded {charge}", target.square)
        }
        Motif::Deflection => format!("deflects {} from {} for {}", target.name(), target.square, point.san()),
        Motif::Overloading => format!("overloads {target}, which must guard both {} and {}", played.to, point.to),
        Motif::Battery => format!("strikes with the battery of {actor} and {other} behind it"),
        Motif::Decoy => {
            let follow_up = line.at(tactic.ply + 2).unwrap_or(point);
            format!("lures {} to {} for {}", target.name(), target.square, follow_up.san())
        }
        Motif::Clearance => format!("clears the way for {target} to reach {}", point.to),
        Motif::Interference if tactic.other.is_none() && point.ply == played.ply => {
            format!("blocks the line of {target}")
        }
        Motif::Interference => format!("cuts {target} off from {charge}"),
        Motif::Zwischenzug => format!("comes in between, before {target} is taken"),
        Motif::RemovingTheDefender => format!("removes {target}, which guarded {charge}"),
        Motif::TrappedPiece if played.attacks().contains(target.square) => format!("traps {target}"),
        Motif::TrappedPiece => format!("leaves {target} trapped"),
        Motif::XRay => format!("is backed up by {actor}, right through {target}"),
        Motif::SelfBlock => format!("draws {} to {}, where it blocks its own king", target.name(), target.square),
        Motif::PromotionCombination => format!("gives {} to let a pawn through for {}", actor.name(), point.san()),
        other => format!("shows {}", other.words()),
    }
}

pub(super) fn of_tactic(line: &Combination, tactic: &Tactic) -> String {
    let Some(played) = line.at(line.ply_in_game(tactic)) else { return tactic.motif.words().into() };
    let san = played.san();
    if tactic.motif.is_mate_pattern() {
        return named_mate(line, tactic, &san);
    }
    let making = line.at(tactic.ply).unwrap_or(played);
    let deed = deed(line, tactic, making);
    if making.ply > played.ply {
        format!("{san} cannot be taken: after {}, {} {deed}", avoided_moves(line, making.ply - 1), making.san())
    } else if tactic.last_ply > line.last_played {
        format!("{san} {deed}{}", sequel(line))
    } else {
        format!("{san} {deed}")
    }
}

fn stalemate_trick(idea: &Idea, replay: &Replay) -> String {
    let last_ply = idea.last_ply.index();
    let start = format!("{} plays for stalemate", replay.san(idea.ply.index()));
    let position = replay.position(last_ply);
    let king = replay.king(last_ply, idea.side);
    match stalemating_capture(&position).map(|capture| Turn::Move(capture).san(&position)) {
        Some(capture) if idea.ply == idea.last_ply => format!("{start}: {capture} leaves the king on {king} no move"),
        Some(capture) => {
            format!("{start}: after {}, {capture} leaves the king on {king} no move", replay.san(last_ply))
        }
        None => format!("{start}, with the king shut in on {king}"),
    }
}

/// For the motifs that are read from the whole game and not from a combination.
pub(super) fn of_game(idea: &Idea, replay: &Replay) -> String {
    let ply = idea.ply.index();
    let last_ply = idea.last_ply.index();
    let san = replay.san(ply);
    let last_san = replay.san(last_ply);
    let square = replay.steps[ply].to;
    match idea.motif {
        Motif::GreekGift => format!("{san} gives the bishop to draw the king out for {last_san}"),
        Motif::DoubleBishopSacrifice => format!("{san} and {last_san} give both bishops to strip the king"),
        Motif::Demolition => {
            let king = replay.king(ply, !idea.side);
            let piece =
                idea.pieces.first().and_then(|square| replay.board(ply).role_at(square)).map_or("piece", role_name);
            let verb = if idea.last_ply > idea.ply { "gives" } else { "offers" };
            format!("{san} {verb} the {piece} to break the shelter of the king on {king}")
        }
        Motif::KingHunt => {
            let refuge = replay.king((last_ply + 1).min(replay.plies()), !idea.side);
            format!("{san} hunts the king, which is driven to {refuge}")
        }
        Motif::Windmill => format!("{san} keeps a windmill of direct and discovered checks turning"),
        Motif::KingMarch => format!("the king marches to {} with the queens on", replay.king(last_ply, idea.side)),
        Motif::PerpetualCheck => format!("{san} begins a perpetual check"),
        Motif::Stalemate => format!("{san} stalemates the king on {}", replay.king(ply, idea.side)),
        Motif::StalemateTrick => stalemate_trick(idea, replay),
        Motif::Desperado => {
            let piece = role_name(replay.steps[ply].role);
            format!("{san} sells the {piece}, which was lost anyway, before {last_san}")
        }
        Motif::Checkmate => format!("{san} mates the king on {}", replay.king(ply, !idea.side)),
        Motif::Underpromotion => format!("{san} takes less than a queen on {square}"),
        other => format!("{} with {san}", other.words()),
    }
}
