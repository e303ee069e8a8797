//! What is known of a move that might be the point of a combination: what it gives up, how surprising it is, what
//! it changes, and whether it decides the game.

use shakmaty::{Color, Role};
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use super::risk::Risk;
use crate::{
    evaluator::winning_chances,
    features::{
        Appraiser, Features, exchange, is_middlegame,
        regions::seen_by,
        sacrifice::{Fate, Kind, SacrificeOutcome},
    },
    game::{GameResult, attackers},
    ideas::{Group, Idea, Ideas, Motif},
};

/// The plies after a move in which its effect is looked for.
const HORIZON: usize = 10;
/// Offers that are at most this many plies apart belong to one combination.
const ONE_COMBINATION: usize = 6;
const THEORY: usize = 16;

/// Most are 1 if they hold and 0 if not. The rest are scaled to about the same range.
#[derive(Clone, Copy, Debug, EnumCount, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Input {
    Always,
    Wins,
    Loses,

    QueenSacrifice,
    RookSacrifice,
    ExchangeSacrifice,
    PieceSacrifice,
    PawnSacrifice,
    Confidence,
    SacrificeDecides,
    SacrificeLasts,
    SacrificeFails,
    OfferWonBack,
    OfferFailed,
    OfferDeclined,

    /// What the opponent would win by taking the piece that moved, or another that is left attacked.
    Stake,
    PieceEnPrise,
    QueenEnPrise,
    EnPriseOnEmptySquare,
    EnPriseToPawn,
    EnPriseToSeveral,
    EnPriseAndSpared,
    PawnEnPrise,
    PawnEnPriseAndSpared,
    /// Taking would lose as much at once, by plain captures.
    PlainlyGuarded,
    /// The move takes back, or its piece is avenged at once, so that nothing is really given.
    PartOfATrade,
    IgnoresThreat,

    Quiet,
    Check,
    Recapture,
    EscapesCheck,
    NearKing,
    Advance,

    /// The clarity of the clearest tactic that begins with the move, and of one that begins soon after.
    Tactic,
    TacticFollows,
    Lure,
    BreaksShelter,
    PlainTactic,
    FollowsOffer,
    FollowsAnyOffer,
    OffersFollow,
    ChecksFollow,

    InOpening,
    Early,
    InEnding,
    LastMove,
    EndsSoon,
    EndsLater,
    GoesOnLong,
    Decides,
    AfterDecision,

    AheadInMaterial,
    BehindInMaterial,
    /// The evaluator's chances for the side before the move, and how far they seem to fall.
    ChancesBefore,
    WonAlready,
    SeemingLoss,
    MaterialWon,
}

struct Inputs([f32; Input::COUNT]);

impl Inputs {
    fn set(&mut self, input: Input, value: impl Into<f32>) {
        self.0[input as usize] = value.into();
    }
}

/// A move in its game.
#[derive(Clone, Copy)]
struct CandidateMove<'a> {
    features: &'a Features,
    ideas: &'a Ideas,
    ply: usize,
    side: Color,
    /// What the opponent would win, in pawns, by taking the piece that moved, and by carrying out a threat.
    stake: i32,
    ignored_threat: i32,
}

impl<'a> CandidateMove<'a> {
    /// The move `is_named` if it begins a tactic.
    fn at(features: &'a Features, ideas: &'a Ideas, ply: usize, is_named: bool) -> Option<CandidateMove<'a>> {
        let replay = &features.replay;
        let step = &replay.steps[ply];
        let sacrifice = features.sacrifice_at(ply);
        // Gambits and the tricks of the first moves belong to the opening, which is a story of its own.
        let gives_a_piece = sacrifice.is_some_and(|sacrifice| sacrifice.kind != Kind::Pawn);
        if replay.age(ply) <= THEORY && !is_named && !gives_a_piece {
            return None;
        }
        // Nobody shows a game for the piece that it cost to stop a pawn.
        let bails_out = sacrifice.is_some_and(|it| it.stops_a_pawn(replay)) && replay.winner() != Some(step.side);
        if bails_out && !is_named {
            return None;
        }
        let is_unsound = ideas.offer_at(ply).is_some_and(|offer| offer.is_unsound_sacrifice(replay));
        let is_known = is_named || sacrifice.is_some() || is_unsound;
        // Whatever else a side left to be taken was a mistake, unless it went on to win or at least to draw.
        let is_borne_out = replay.winner() == Some(step.side) || replay.finish.earned() == GameResult::Draw;
        if !is_borne_out && !is_known {
            return None;
        }
        let stake = Risk::of_the_move(replay, ply).map_or(0, |risk| risk.stake);
        let ignored_threat = Risk::ignored(replay, ply).map_or(0, |risk| risk.stake);
        let is_candidate = is_known || stake > 0 || ignored_threat > 0 || ideas.offer_at(ply).is_some();
        is_candidate.then_some(CandidateMove { features, ideas, ply, side: step.side, stake, ignored_threat })
    }

    fn tactics(self, ply: usize) -> impl Iterator<Item = &'a Idea> {
        self.ideas.at(ply).iter().filter(move |idea| idea.side == self.side && idea.motif.group() == Group::Tactic)
    }

    /// The last position before the move in which no capture was under way.
    fn calm(self) -> usize {
        (0..self.ply)
            .rev()
            .find(|&earlier| self.features.replay.steps[earlier + 1].capture.is_none())
            .map_or(0, |ply| (ply + 1).min(self.ply - 1))
    }

    fn what_is_given(self, inputs: &mut Inputs) {
        if let Some(sacrifice) = self.features.sacrifice_at(self.ply) {
            let kind = match sacrifice.kind {
                Kind::Queen => Input::QueenSacrifice,
                Kind::Rook => Input::RookSacrifice,
                Kind::Exchange => Input::ExchangeSacrifice,
                Kind::Piece => Input::PieceSacrifice,
                Kind::Pawn => Input::PawnSacrifice,
            };
            inputs.set(kind, true);
            if sacrifice.kind != Kind::Pawn {
                inputs.set(Input::Confidence, sacrifice.confidence);
                inputs.set(
                    Input::SacrificeDecides,
                    matches!(sacrifice.outcome, SacrificeOutcome::Mate | SacrificeOutcome::Resignation),
                );
                inputs.set(Input::SacrificeLasts, sacrifice.plies_behind.min(16) as f32 / 16.0);
                inputs.set(Input::SacrificeFails, sacrifice.outcome == SacrificeOutcome::Failed);
            }
        }
        let fate = self.ideas.offer_at(self.ply).map(|offer| offer.fate);
        inputs.set(Input::OfferWonBack, fate == Some(Fate::WonBack));
        inputs.set(Input::OfferFailed, fate == Some(Fate::Failed));
        inputs.set(Input::OfferDeclined, fate == Some(Fate::Declined));
    }

    fn how_it_surprises(self, inputs: &mut Inputs) {
        let replay = &self.features.replay;
        let board = replay.board(self.ply);
        let step = &replay.steps[self.ply];
        let previous = &replay.steps[self.ply - 1];
        inputs.set(Input::Stake, (self.stake.max(self.ignored_threat) as f32 / 9.0).sqrt());
        inputs.set(Input::PawnEnPrise, self.stake >= 1 && step.role == Role::Pawn);
        inputs.set(Input::IgnoresThreat, self.ignored_threat >= 2);
        let is_spared = replay.steps.get(self.ply + 1).is_none_or(|reply| reply.capture.is_none());
        let at_risk = self.stake.max(self.ignored_threat);
        let needed = step.captured() + 1;
        let is_real = || exchange::capture_search(&replay.position(self.ply), 4, needed - 1, needed) >= needed;
        let is_level = replay.lead(replay.settled(self.ply), self.side) >= replay.lead(self.calm(), self.side);
        inputs.set(Input::PawnEnPriseAndSpared, self.stake >= 1 && step.role == Role::Pawn && is_spared);
        inputs.set(Input::PlainlyGuarded, at_risk >= 2 && is_spared && !is_real());
        inputs.set(Input::PartOfATrade, !is_spared && is_level);
        if self.stake >= 1 && step.role != Role::Pawn {
            let takers = attackers(board, step.to, !self.side, board.occupied());
            let is_taken = replay.steps.get(self.ply + 1).is_some_and(|reply| reply.to == step.to);
            inputs.set(Input::PieceEnPrise, true);
            inputs.set(Input::QueenEnPrise, step.role == Role::Queen);
            inputs.set(Input::EnPriseOnEmptySquare, step.capture.is_none());
            inputs.set(Input::EnPriseToPawn, takers.intersects(board.pawns()));
            inputs.set(Input::EnPriseToSeveral, takers.more_than_one());
            inputs.set(Input::EnPriseAndSpared, !is_taken);
        }
        inputs.set(Input::Quiet, step.capture.is_none() && !step.check);
        inputs.set(Input::Check, step.check);
        inputs.set(Input::Recapture, previous.capture.is_some() && previous.to == step.to);
        inputs.set(Input::EscapesCheck, previous.check);
        inputs.set(Input::NearKing, step.to.distance(replay.king(self.ply, !self.side)) <= 2);
        inputs.set(Input::Advance, f32::from(seen_by(self.side, step.to) / 8) / 7.0);
    }

    fn what_it_begins(self, inputs: &mut Inputs) {
        use Motif::*;
        let replay = &self.features.replay;
        let clarity = |ply| f32::from(self.tactics(ply).map(|idea| idea.clarity).max().unwrap_or(0));
        let has = |motifs: &[Motif]| self.tactics(self.ply).any(|idea| motifs.contains(&idea.motif));
        inputs.set(Input::Tactic, clarity(self.ply) / f32::from(Idea::CLEAREST));
        inputs.set(Input::TacticFollows, clarity(self.ply + 2).max(clarity(self.ply + 4)) / f32::from(Idea::CLEAREST));
        inputs.set(
            Input::Lure,
            has(&[Deflection, Decoy, Interference, Clearance, Overloading, SelfBlock, PromotionCombination]),
        );
        inputs.set(Input::BreaksShelter, has(&[Demolition, GreekGift, DoubleBishopSacrifice]));
        inputs.set(Input::PlainTactic, has(&[Fork, Pin, Skewer, Checkmate, TrappedPiece]));

        let offers = || self.ideas.offers.iter().filter(|offer| offer.side == self.side).map(|offer| offer.ply);
        let follows = |within: usize| offers().any(|ply| ply < self.ply && self.ply <= ply + within);
        let later_offers = offers().filter(|&ply| self.ply < ply && ply <= self.ply + HORIZON).count();
        let later_moves = replay.span(self.ply + 1..self.ply + HORIZON + 1);
        let checks = later_moves.iter().filter(|step| step.side == self.side && step.check).count();
        inputs.set(Input::FollowsOffer, follows(ONE_COMBINATION));
        inputs.set(Input::FollowsAnyOffer, follows(3 * HORIZON));
        inputs.set(Input::OffersFollow, later_offers.min(2) as f32 / 2.0);
        inputs.set(Input::ChecksFollow, checks.min(3) as f32 / 3.0);
    }

    fn what_it_changes(self, inputs: &mut Inputs, appraiser: &mut Appraiser) {
        let CandidateMove { ply, side, .. } = self;
        let replay = &self.features.replay;
        let wins = replay.winner() == Some(side);
        let plies_left = replay.plies() - ply;
        let decided = self.ideas.play.decided;
        inputs.set(Input::Wins, wins);
        inputs.set(Input::Loses, replay.winner() == Some(!side));
        inputs.set(Input::InOpening, replay.age(ply) <= THEORY);
        inputs.set(Input::Early, replay.age(ply) <= 28);
        inputs.set(Input::InEnding, !is_middlegame(replay.steps[ply].material));
        inputs.set(Input::LastMove, wins && plies_left <= 1);
        inputs.set(Input::EndsSoon, wins && plies_left <= 8);
        inputs.set(Input::EndsLater, wins && plies_left <= 20);
        inputs.set(Input::GoesOnLong, plies_left > 40);
        inputs.set(Input::Decides, wins && (ply..=ply + 2 * HORIZON).contains(&decided));
        inputs.set(Input::AfterDecision, decided < ply);

        let calm = self.calm();
        let lead = replay.lead(calm, side);
        appraiser.turn_to(side);
        let mut chances = |ply: usize| winning_chances(appraiser.as_it_stands(replay.settled(ply)));
        let before = chances(calm);
        let won = replay.lead(replay.settled(ply + HORIZON), side) - lead;
        inputs.set(Input::AheadInMaterial, lead.clamp(0, 5) as f32 / 5.0);
        inputs.set(Input::BehindInMaterial, (-lead).clamp(0, 5) as f32 / 5.0);
        inputs.set(Input::ChancesBefore, before);
        inputs.set(Input::WonAlready, (5.0 * (before - 0.8)).max(0.0));
        inputs.set(Input::SeemingLoss, 2.0 * (before - chances(ply)).max(0.0));
        inputs.set(Input::MaterialWon, won.clamp(-4, 4) as f32 / 4.0);
    }
}

/// The moves that give or leave something to be taken, or that make a tactic. Each comes with its ply.
pub fn candidates<'a>(features: &'a Features, ideas: &'a Ideas) -> impl Iterator<Item = (usize, [f32; Input::COUNT])> {
    let mut appraiser = Appraiser::new(&features.replay, Color::White);
    let mut are_named = vec![false; features.replay.steps.len()];
    for idea in ideas.list.iter().filter(|idea| idea.motif.group() == Group::Tactic) {
        are_named[idea.ply.index()] |= idea.side == features.replay.steps[idea.ply.index()].side;
    }
    let moves = are_named.into_iter().enumerate().skip(1);
    let candidates = moves.filter_map(|(ply, is_named)| CandidateMove::at(features, ideas, ply, is_named));
    candidates.map(move |candidate| {
        let mut inputs = Inputs([0.0; Input::COUNT]);
        inputs.set(Input::Always, true);
        candidate.what_is_given(&mut inputs);
        candidate.how_it_surprises(&mut inputs);
        candidate.what_it_begins(&mut inputs);
        candidate.what_it_changes(&mut inputs, &mut appraiser);
        (candidate.ply, inputs.0)
    })
}
