//! Clues of the plans: what each side did, where, and whether it won the game.

use shakmaty::{Bitboard, Color};

use super::{
    family::Family,
    tally::{Occurrence, Tally, pack},
};
use crate::{
    features::{Features, Replay, Step, is_middlegame, regions::seen_by},
    game::GameResult,
    ideas::{Chapter, Group, Idea, Ideas, Motif, plans::Weakness},
    moments::worth,
};

/// A plan that is less clear than this is told by its name alone.
const CLEAR_ENOUGH: u8 = 7;
/// A named structure that stands for this many plies has shaped the game in full.
const LASTING_STRUCTURE: usize = 26;

/// The square or file that tells one case of a plan from another, as its side sees it.
fn place(idea: &Idea) -> Option<u8> {
    use Motif::*;
    let seen = |squares: Bitboard| squares.into_iter().map(|square| seen_by(idea.side, square)).max();
    match idea.motif {
        PawnBreak
        | CentralBreak
        | KnightOutpost
        | BishopOutpost
        | Blockade
        | KnightManoeuvre
        | ProtectedPassedPawn
        | LongDiagonal
        | PositionalExchangeSacrifice
        | PositionalPawnSacrifice => seen(idea.pieces),
        WeakPawn | BuriedPiece | BishopForKnight => seen(idea.targets),
        OpenFile => seen(idea.targets).map(|square| square % 8),
        PassedPawn | PawnRoller => seen(idea.pieces).map(|square| square % 8),
        _ => None,
    }
}

/// The named structures, by how long they stood, and with how the game went for the side that had them.
fn structure(features: &Features, ideas: &Ideas, idea: &Idea, tally: &mut Tally) {
    let strength = ideas.play.telling_plies(idea.span()).min(LASTING_STRUCTURE) as f32 / LASTING_STRUCTURE as f32;
    let occurrence = Occurrence::with_strength(idea.ply.index(), idea.side, strength).in_idea(idea);
    tally.note(occurrence, Family::NamedStructure, idea.motif as u64);
    if let Some(winner) = features.replay.winner() {
        tally.note(occurrence, Family::StructureResult, pack([idea.motif as u8, (winner == idea.side).into()]));
    }
}

/// A plan counts as much as the game would be remembered for it.
fn occurrence(idea: &Idea, clarity: u8) -> Occurrence {
    // These two shape a game whoever wins it.
    let least = if matches!(idea.motif, Motif::PawnStorm | Motif::MinorityAttack) { 11 } else { 0 };
    let share = f32::from(clarity.max(least)) / f32::from(Idea::CLEAREST);
    Occurrence::with_strength(idea.ply.index(), idea.side, share * share * worth(idea.motif).sqrt()).in_idea(idea)
}

fn plan(features: &Features, idea: &Idea, tally: &mut Tally) {
    // What began only in the ending says less about the middlegame.
    let is_late = !is_middlegame(features.replay.steps[idea.ply.index()].material);
    let clarity = idea.clarity.saturating_sub(if is_late { 3 } else { 0 });
    let mut note = |family, what| tally.note(occurrence(idea, clarity), family, what);
    note(Family::Plan, idea.motif as u64);
    if clarity < CLEAR_ENOUGH {
        return;
    }
    if let Some(place) = place(idea) {
        note(Family::PlanPlace, pack([idea.motif as u8, place]));
    }
    if idea.motif == Motif::WeakPawn {
        note(Family::PawnWeakness, Weakness::of(&features.replay, idea) as u64);
    }
    if let Some(chapter) = Chapter::of(idea.motif) {
        note(Family::PlanChapter, chapter as u64);
    }
}

/// How a game was won.
#[derive(Clone, Copy)]
enum Decision {
    EarlyAttack,
    Attack,
    Material,
    Pressure,
    Ending,
}

impl Decision {
    /// For a game that material decided at a ply, or that ended there.
    fn of(replay: &Replay, winner: Color, ply: usize) -> Decision {
        const LONGEST_MINIATURE: usize = 52;
        let last_moves = replay.span(ply.saturating_sub(9)..ply + 1).iter().filter(|step| step.side == winner);
        let is_at_the_king = |step: &&Step| step.check || step.to.distance(replay.king(ply, !winner)) <= 1;
        let is_attack = last_moves.filter(is_at_the_king).count() >= 2;
        match replay.lead(ply, winner) {
            _ if !is_middlegame(replay.steps[ply.saturating_sub(6)].material) => Decision::Ending,
            _ if is_attack && ply <= LONGEST_MINIATURE => Decision::EarlyAttack,
            _ if is_attack => Decision::Attack,
            2.. => Decision::Material,
            _ => Decision::Pressure,
        }
    }
}

fn result(replay: &Replay, decided: usize, tally: &mut Tally) {
    let occurrence = Occurrence::with_strength(decided, Color::White, 1.0);
    if let Some(winner) = replay.winner() {
        tally.note(occurrence.of(winner), Family::Winner, 1);
        tally.note(occurrence.of(winner), Family::Decision, Decision::of(replay, winner, decided) as u64);
    } else if replay.finish.earned() == GameResult::Draw {
        tally.note_for_both(occurrence, Family::Winner, 0);
    }
}

pub(super) fn gather(features: &Features, ideas: &Ideas, tally: &mut Tally) {
    let ending = features.endings.first().map(|ending| ending.span.first);
    for idea in &ideas.list {
        match Family::of_motif(idea.motif) {
            Family::NamedStructure => structure(features, ideas, idea, tally),
            Family::Plan => plan(features, idea, tally),
            Family::Technique => tally.note(occurrence(idea, idea.clarity), Family::Technique, idea.motif as u64),
            _ => {}
        }
        let goes_on = |first: usize| idea.last_ply.index() >= first + 6 || idea.ply.index() >= first;
        if idea.motif.group() == Group::Plan && ending.is_some_and(goes_on) {
            tally.note(occurrence(idea, idea.clarity), Family::EndingPlan, idea.motif as u64);
        }
    }
    if ideas.play.middlegame.is_some() {
        result(&features.replay, ideas.play.decided, tally);
    }
}
