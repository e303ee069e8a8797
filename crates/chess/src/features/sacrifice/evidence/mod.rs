//! The evidence on a loss: the inputs of the net that judges it. Each is noted with its name, which the file of
//! weights repeats. Lengths of time are noted as square roots, so that long ones count for less.

mod boards;
mod searches;

use std::fmt::Display;

use shakmaty::{Color, Role};
use strum::VariantArray;

pub use self::searches::LossSearch;
use super::{Kind, loss::Loss, outcome::perpetual_check};
use crate::{
    features::{Appraiser, Replay, Step},
    game::GameResult,
};

pub const INPUTS: usize = 106;

#[derive(Clone)]
pub struct Evidence {
    /// Those that have not been noted are 0.
    pub inputs: [f32; INPUTS],
    noted: usize,
    /// Kept only where the weights are to be labelled.
    names: Option<Vec<String>>,
}

/// A loss in its game.
#[derive(Clone, Copy)]
pub struct LossInGame<'a> {
    pub replay: &'a Replay,
    pub loss: &'a Loss,
}

/// A score in centipawns as a number between -1 and 1, which changes fastest near equality.
pub fn squashed(score: i32) -> f32 {
    score as f32 / (score.abs() + HALF_WAY) as f32
}

pub(super) fn unsquashed(squashed: f32) -> i32 {
    let squashed = squashed.clamp(-0.75, 0.75);
    (HALF_WAY as f32 * squashed / (1.0 - squashed.abs())).round() as i32
}

/// The score that is squashed to one half.
const HALF_WAY: i32 = 300;

impl Evidence {
    /// All that can be had without a search.
    pub(super) fn without_search(case: LossInGame, appraiser: &mut Appraiser) -> Evidence {
        Evidence::gather(case, appraiser, None)
    }

    /// Those of all the inputs, which are the same for any loss.
    pub fn names(case: LossInGame) -> Vec<String> {
        let appraiser = &mut Appraiser::new(case.replay, case.loss.side);
        let mut evidence = Evidence::gather(case, appraiser, Some(Vec::new()));
        LossSearch::VARIANTS.iter().for_each(|&search| evidence.add(search, case, appraiser));
        evidence.names.unwrap_or_default()
    }

    fn gather(case: LossInGame, appraiser: &mut Appraiser, names: Option<Vec<String>>) -> Evidence {
        let mut evidence = Evidence { inputs: [0.0; INPUTS], noted: 0, names };
        evidence.note_static_scores(case, appraiser);
        evidence.note_material(case);
        evidence.note_choice(case);
        evidence.note_threats(case);
        evidence.note_pawns(case);
        evidence.note_play(case);
        evidence.note_finish(case);
        evidence.note_players(case);
        evidence
    }

    fn note_static_scores(&mut self, case: LossInGame, appraiser: &mut Appraiser) {
        let Loss { offer, taken, .. } = *case.loss;
        self.score("score a move before the offer", appraiser.as_it_stands(offer.saturating_sub(2)));
        self.score("score before the offer", appraiser.as_it_stands(offer - 1));
        for later in 0..=3 {
            let ply = (taken + later).min(case.replay.plies());
            self.score(format_args!("score as it stands {later} plies on"), appraiser.as_it_stands(ply));
        }
        for later in [1, 2, 3, 4, 6, 9, 14] {
            self.score(format_args!("score once quiet {later} plies on"), appraiser.quiet_score(taken + later));
        }
    }

    /// What was given, and how the balance went on.
    fn note_material(&mut self, LossInGame { replay, loss }: LossInGame) {
        let Loss { side, base, taken, .. } = *loss;
        let lead = |ply: usize| replay.lead(replay.settled(ply), side).clamp(-12, 12);
        let pieces_gained = |ply: usize| (replay.piece_lead(ply, side) - replay.piece_lead(base, side)).clamp(-12, 12);
        self.flag("gives the queen", loss.kind == Kind::Queen);
        self.flag("gives a rook", loss.kind == Kind::Rook);
        self.flag("gives the exchange", loss.kind == Kind::Exchange);
        self.count("lead before", replay.lead(base, side).clamp(-12, 12));
        self.count("lead once the captures are over", lead(taken + 1));
        self.count("lead 4 plies on", lead(taken + 4));
        self.count("lead 7 plies on", lead(taken + 7));
        self.count("lead 11 plies on", lead(taken + 11));
        self.count("lead 17 plies on", lead(taken + 17));
        self.count("lead 29 plies on", lead(taken + 29));
        self.count("pieces gained at once", pieces_gained(taken + 1));
        self.count("pieces gained 5 plies on", pieces_gained(taken + 5));
        let standing = lead(taken + 1);
        self.time("until further behind", plies_until(replay, loss, |lead| lead < standing));
        self.time("until far further behind", plies_until(replay, loss, |lead| lead < standing - 2));
        self.time("until level", plies_until(replay, loss, |lead| lead >= 0));
        let left = replay.steps[taken].material;
        self.count("pieces left", left.pieces(side));
        self.flag("has a queen left", left.count(side, Role::Queen) > 0);
    }

    /// Who made the running after the capture.
    fn note_play(&mut self, LossInGame { replay, loss }: LossInGame) {
        let Loss { side, taken, .. } = *loss;
        let capture = &replay.steps[taken];
        let next = replay.span(taken..taken + 10);
        let moves =
            |by: Color, test: fn(&Step) -> bool| next.iter().filter(|step| step.side == by && test(step)).count();
        self.flag("taken with check", capture.check);
        self.flag("taken by the king", capture.role == Role::King);
        self.flag("taken by a pawn", capture.role == Role::Pawn);
        self.count("distance from the enemy king", loss.square.distance(replay.king(taken - 1, !side)) as i32);
        self.count("rank", side.relative_rank(loss.square.rank()).into());
        self.flag("checks at once", next.get(1).is_some_and(|reply| reply.check));
        self.flag("captures at once", next.get(1).is_some_and(|reply| reply.capture.is_some()));
        self.count("forcing moves in a row", own_moves(replay, loss).take(5).take_while(is_forcing).count() as i32);
        self.count("checks given", moves(side, |step| step.check) as i32);
        self.count("checks received", moves(!side, |step| step.check) as i32);
        self.count("pieces taken", moves(side, Step::takes_piece) as i32);
        self.count("moves of the enemy king", moves(!side, |step| step.role == Role::King) as i32);
        self.flag("promotes", moves(side, |step| step.promotion.is_some()) > 0);
        self.flag("the opponent promotes", moves(!side, |step| step.promotion.is_some()) > 0);
    }

    fn note_finish(&mut self, LossInGame { replay, loss }: LossInGame) {
        let side = loss.side;
        let left = replay.plies() - loss.taken;
        let wins = replay.winner() == Some(side);
        let loses = replay.winner() == Some(!side);
        let draws = replay.finish.earned() == GameResult::Draw;
        let nearness = |holds: bool| if holds { 8.0 / (8 + left) as f32 } else { 0.0 };
        self.flag("wins", wins);
        self.flag("loses", loses);
        self.flag("draws", draws);
        self.time("until the end", left.min(80));
        self.note("wins soon", nearness(wins));
        self.note("loses soon", nearness(loses));
        self.note("draws soon", nearness(draws));
        self.note("mates soon", nearness(replay.mate == Some(side)));
        self.note("is mated soon", nearness(replay.mate == Some(!side)));
        self.flag("ends within five plies", left < 5);
        let perpetual = perpetual_check(replay);
        self.flag("gives perpetual check", perpetual.is_some_and(|(by, first)| by == side && first < loss.taken + 12));
    }

    /// Players who drop pieces all through a game are not to be trusted with this one.
    fn note_players(&mut self, LossInGame { replay, loss }: LossInGame) {
        self.count("other pieces dropped", drops(replay, loss.side, loss.taken));
        self.count("pieces dropped by the opponent", drops(replay, !loss.side, loss.taken));
    }

    fn note(&mut self, name: impl Display, value: f32) {
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
        self.inputs[self.noted] = value;
        self.noted += 1;
    }

    fn flag(&mut self, name: impl Display, holds: bool) {
        self.note(name, holds.into());
    }

    fn count(&mut self, name: impl Display, count: i32) {
        self.note(name, count as f32);
    }

    fn time(&mut self, name: impl Display, plies: usize) {
        self.note(name, (plies as f32).sqrt());
    }

    fn score(&mut self, name: impl Display, score: i32) {
        self.note(name, squashed(score));
    }
}

/// The side's moves after the capture.
fn own_moves<'a>(replay: &'a Replay, loss: &Loss) -> impl Iterator<Item = &'a Step> {
    replay.steps[loss.taken + 1..].iter().step_by(2)
}

fn is_forcing(step: &&Step) -> bool {
    step.check || step.capture.is_some()
}

/// The plies from the capture until the side's lead passes a test, and still does one and three plies later.
fn plies_until(replay: &Replay, loss: &Loss, test: impl Fn(i32) -> bool) -> usize {
    const NEVER: usize = 60;
    let passes = |later: usize| test(replay.lead(loss.taken + later, loss.side));
    let last = (replay.plies() - loss.taken).min(NEVER);
    (2..=last).find(|&later| passes(later) && passes(later + 1) && passes(later + 3)).unwrap_or(NEVER)
}

/// How often a side lost a piece for good, at other plies than `taken`.
fn drops(replay: &Replay, side: Color, taken: usize) -> i32 {
    let pieces = |ply: usize| replay.piece_lead(ply, side);
    let is_drop = |&ply: &usize| {
        let before = pieces(ply.saturating_sub(3)).min(pieces(ply - 1));
        ply != taken && replay.steps[ply].side != side && (ply..ply + 5).all(|later| pieces(later) + 2 <= before)
    };
    super::loss::piece_captures(replay).filter(is_drop).take(4).count() as i32
}
