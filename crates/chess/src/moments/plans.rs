//! The moments that take many moves: plans, saves and the technique of an ending.

use super::{KeyMoment, Passage, Subject, odds::StrikingMove};
use crate::{
    features::{Features, Replay, Stretch},
    ideas::{Chapter, Group, Idea, Ideas, Motif, Motifs},
};

/// The weight of the clearest example of the most memorable plan. A fine combination weighs more.
const GREATEST_WEIGHT: f32 = 0.35;
/// Any winner's plan is about this clear.
const ORDINARY_CLARITY: f32 = 6.0;
/// An ending is shown for its technique if it is won from no more than a pawn up, and takes this long.
const LONG_ENDING: usize = 24;
const WEIGHT_OF_AN_ENDING: f32 = 0.04;

/// How readily a game is remembered for a motif, from 0 to 1. That of a single blow is judged by its move instead.
pub fn worth(motif: Motif) -> f32 {
    use Motif::*;
    match motif {
        KingMarch | Windmill | Stalemate | Paralysis | BuriedPiece | PositionalSacrifice | PawnBreakthrough => 1.0,
        StalemateTrick | Zugzwang | TripledHeavyPieces => 1.0,
        MinorityAttack | PositionalExchangeSacrifice | KingWalk | PawnRoller | Squeeze | Fortress | WrongBishop => 0.9,
        GoodKnight | Blockade | PawnStorm | KingHunt | LucenaPosition | OppositeBishopsAttack => 0.8,
        ConnectedPassedPawns | KnightOutpost | UncastledKing | KingsideStorm | Counterattack | PawnRace => 0.6,
        Transformation => 0.6,
        BishopPair | BadBishop | RookOnSeventh | ColourComplex | OutsidePassedPawn | PerpetualCheck => 0.6,
        PawnBreak | QueenTrade | TradingDown | BadBishopTrade | FianchettoTrade | HeavyPieces => 0.2,
        QueenlessMiddlegame | QueensidePlay | LongDiagonal | BishopForKnight | Opposition | BrokenShelter => 0.25,
        OppositeCastling => 0.0,
        _ => match motif.group() {
            Group::Plan | Group::Technique => 0.45,
            Group::Structure | Group::Tactic => 0.0,
        },
    }
}

pub(super) fn are_akin(one: Motif, other: Motif) -> bool {
    one == other || Chapter::of(one).is_some_and(|chapter| Chapter::of(other) == Some(chapter))
}

fn weight(idea: &Idea) -> f32 {
    let excess = (f32::from(idea.clarity) - ORDINARY_CLARITY).max(0.5) / (f32::from(Idea::CLEAREST) - ORDINARY_CLARITY);
    GREATEST_WEIGHT * worth(idea.motif) * excess * excess
}

fn won_ending(features: &Features) -> Option<KeyMoment> {
    let replay = &features.replay;
    let side = replay.winner()?;
    let ending = *features.main_ending()?;
    let first = ending.span.first + 1 + usize::from(replay.turn(ending.span.first) != side);
    let is_hard_won = ending.span.plies() >= LONG_ENDING && replay.lead(replay.settled(first), side) <= 1;
    is_hard_won.then(|| KeyMoment {
        passage: Passage::new(replay, first, ending.span),
        subject: Subject::Ending(ending),
        weight: WEIGHT_OF_AN_ENDING,
        motifs: Motifs::default(),
    })
}

pub(super) fn add_moments(features: &Features, ideas: &Ideas, moments: &mut Vec<KeyMoment>) {
    moments.extend(ideas.list.iter().filter(|idea| worth(idea.motif) > 0.0).map(|idea| KeyMoment {
        passage: Passage::of_plan(&features.replay, idea),
        subject: Subject::Plan(*idea),
        weight: weight(idea),
        motifs: Motifs::default().with(idea.motif),
    }));
    moments.extend(won_ending(features));
}

/// The first move of a plan within a span. One that was under way already has less claim to be the span's point.
pub(super) fn move_within(replay: &Replay, idea: &Idea, span: Stretch) -> Option<StrikingMove> {
    let shared = idea.span().overlap(span).filter(|_| worth(idea.motif) > 0.0)?;
    let ply = (shared.first..=span.last).find(|&ply| replay.steps[ply].side == idea.side)?;
    let claim = if span.contains(idea.ply.index()) { 1.0 } else { 0.25 };
    Some(StrikingMove { ply, weight: claim * weight(idea) })
}
