//! Goes through a game from its end, since the game sees further than a search can: a side can always do at least as
//! well as it did with the move that it played.

use std::convert::Infallible;

use shakmaty::{Color, Move, Position};

use super::{
    cost::{BLUNDER, LEAST_COST, cost, is_open},
    judge::{Judge, PlayedMove, Proof, Ruling},
};
use crate::{
    evaluator::{MATE, is_mate},
    features::{
        Features, Replay, Sacrifice,
        evaluation::{Advantage, GivenScores},
        sacrifice::{declined_offers, offers},
    },
    game::{Examination, Game, GameResult, KnownMistake, Ply, ScoreSource, Turn, exchange},
};

/// The cost that makes a mistake by given scores. Each comes from a search of its own, so small swings are often noise.
const LEAST_GIVEN_COST: i32 = 160;
const LAST_POSITION_NODES: u32 = 1_000;
/// Where the search does not see why a game was resigned, the winner's moves in this many last plies are above blame.
/// So are the winner's sacrifices, however early.
const FINISH_PLIES: usize = 6;

struct BackwardPass<'a> {
    game: &'a Game,
    replay: &'a Replay,
    sacrifices: &'a [Sacrifice],
    given: &'a GivenScores,
    judge: Judge,
    /// With the searches that take milliseconds.
    is_thorough: bool,
    last_escape: Option<usize>,
}

/// In a game that was drawn while the side with more material stood in check, that side's last move before the checks. The
/// players agreed that the checks would never end, which may take a search too many plies to see.
fn last_escape(replay: &Replay) -> Option<usize> {
    let end = replay.plies();
    let checked = replay.turn(end);
    let is_perpetual =
        replay.finish.earned() == GameResult::Draw && replay.steps[end].check && replay.lead(end, checked) > 0;
    replay.last_moves(checked).find(|&ply| !replay.steps[ply - 1].check).filter(|_| is_perpetual)
}

/// The move of a ply, whose position has this score for White afterwards. A null move is not judged.
fn case(replay: &Replay, ply: usize, score: i32) -> Option<PlayedMove<'_>> {
    let step = &replay.steps[ply];
    let Turn::Move(played) = step.turn() else { return None };
    Some(PlayedMove { position: &replay.positions()[ply - 1], played, score: seen_by(step.side, score) })
}

/// Turns a score for White into one for a side, or back.
pub(super) fn seen_by(side: Color, score: i32) -> i32 {
    side.fold_wb(score, -score)
}

/// Whether the given scores make a mistake of a move.
fn is_condemned(replay: &Replay, given: &GivenScores, ply: usize, least_cost: i32) -> bool {
    let score = |ply: usize, side| given.scores[ply].map(|score| seen_by(side, score));
    let side = replay.steps[ply].side;
    let pair = score(ply - 1, side).zip(score(ply, side));
    pair.is_some_and(|(before, after)| cost(before, after) >= least_cost && is_open(before, after))
}

impl BackwardPass<'_> {
    fn known(&self, ply: usize, source: ScoreSource, proof: Proof) -> KnownMistake {
        let mode = self.game.line.castling_mode();
        let uci =
            |line: &[Move]| line.iter().map(|played| played.to_uci(mode).to_string()).collect::<Vec<_>>().join(" ");
        KnownMistake { ply: Ply::at(ply), source, better: uci(&proof.better), refutation: uci(&proof.refutation) }
    }

    /// For a move that the given scores condemn.
    fn given_mistake(&mut self, ply: usize) -> Option<KnownMistake> {
        let case = case(self.replay, ply, self.given.scores[ply]?)?;
        // A measurement keeps only the square that the engine's best move goes to.
        let target = self.given.best_targets.get(ply - 1).copied().flatten();
        let proof = match target.filter(|&target| target != case.played.to()) {
            Some(target) => self.judge.illustrate(case, &|other| other.to() == target, self.is_thorough),
            None if self.is_thorough => self.judge.confirm(case),
            None => self.judge.confirm_shallowly(case),
        };
        Some(self.known(ply, self.given.source, proof?))
    }

    /// For White.
    fn last_score(&mut self) -> i32 {
        let last = &self.replay.positions()[self.replay.plies()];
        if self.last_escape.is_some() {
            self.judge.search.assume(last, 0);
            return 0;
        }
        seen_by(last.turn(), self.judge.search.best_line(last, LAST_POSITION_NODES).score)
    }

    /// `None` for a move that the search could blame only because it sees less than the players did.
    fn own_verdict(&mut self, ply: usize, scores: &[i32], has_later_mistakes: bool) -> Option<Ruling> {
        let replay = self.replay;
        let case = case(replay, ply, scores[ply])?;
        let side = replay.steps[ply].side;
        let last_score = seen_by(side, scores[replay.plies()]);
        let is_unseen_win = replay.winner() == Some(side) && Advantage::of(last_score) != Advantage::Won;
        let is_of_the_finish = ply + FINISH_PLIES > replay.plies() || exchange::outcome(case.position, case.played) < 0;
        match self.last_escape {
            Some(escape) if ply == escape => Some(self.judge.judge_at_length(case)),
            Some(escape) if ply > escape => None,
            _ if is_unseen_win && !has_later_mistakes && is_of_the_finish => None,
            _ => Some(self.judge.judge(case)),
        }
    }

    /// Whether a move gives up or offers material, and the game then went as the player hoped: it was won, or held from
    /// a worse position, with no mistake by the opponent. The point of such a move may lie far beyond the search.
    fn is_vindicated(&self, ply: usize, score_before: i32, later_mistakes: &[KnownMistake]) -> bool {
        let BackwardPass { replay, sacrifices, .. } = *self;
        let side = replay.steps[ply].side;
        let is_held = replay.finish.earned() == GameResult::Draw && Advantage::of(score_before) == Advantage::Worse;
        let was_given_back = later_mistakes.iter().any(|later| replay.steps[later.ply.index()].side != side);
        let is_sacrifice = sacrifices.iter().any(|sacrifice| sacrifice.ply.index() == ply);
        let is_offer = || {
            let mut all = offers(replay, sacrifices).into_iter().chain(declined_offers(replay, sacrifices));
            all.any(|offer| offer.ply == ply)
        };
        (replay.winner() == Some(side) || is_held) && !was_given_back && (is_sacrifice || is_offer())
    }

    fn examine<E>(mut self, go_on: impl Fn() -> Result<(), E>) -> Result<Examination, E> {
        let BackwardPass { replay, given, .. } = self;
        let end = replay.plies();
        let mut scores = vec![given.scores[end].unwrap_or_else(|| self.last_score()); end + 1];
        let mut mistakes = Vec::new();
        for ply in (1..=end).rev() {
            go_on()?;
            if let Some(before) = given.scores[ply - 1] {
                scores[ply - 1] = before;
                if given.scores[ply].is_some() {
                    let is_condemned = is_condemned(replay, given, ply, LEAST_GIVEN_COST);
                    mistakes.extend(is_condemned.then(|| self.given_mistake(ply)).flatten());
                    continue;
                }
            }
            let verdict = self.own_verdict(ply, &scores, !mistakes.is_empty());
            let side = replay.steps[ply].side;
            let own_score = verdict.as_ref().map_or(scores[ply], |verdict| seen_by(side, verdict.best_score));
            scores[ply - 1] = given.scores[ply - 1].unwrap_or(own_score);
            let (before, after) = (seen_by(side, scores[ply - 1]), seen_by(side, scores[ply]));
            let proof = verdict.and_then(|verdict| verdict.proof);
            let proof = proof.filter(|_| cost(before, after) >= LEAST_COST && is_open(before, after));
            let proof = proof.filter(|_| !self.is_vindicated(ply, before, &mistakes));
            mistakes.extend(proof.map(|proof| self.known(ply, ScoreSource::Estimate, proof)));
        }
        mistakes.reverse();
        let stored = |score: i32| if is_mate(score) { MATE * score.signum() } else { score } as i16;
        Ok(Examination::new(self.game, scores.into_iter().map(stored).collect(), mistakes))
    }
}

/// Searches a game for its mistakes, which takes about a tenth of a second.
pub fn examine(game: &Game, features: &Features) -> Examination {
    let Ok(examination) = examine_while(game, features, || Ok::<(), Infallible>(()));
    examination
}

/// Asks `go_on` before each move, and stops with its error.
pub fn examine_while<E>(game: &Game, features: &Features, go_on: impl Fn() -> Result<(), E>) -> Result<Examination, E> {
    let Features { replay, sacrifices, .. } = features;
    let judge = Judge::for_game(replay.plies());
    let given = &GivenScores::of(replay, game.extras());
    BackwardPass { game, replay, sacrifices, given, judge, is_thorough: true, last_escape: last_escape(replay) }
        .examine(go_on)
}

/// The mistakes that an engine has shown, or the blunders in the file's scores that take next to no search to confirm.
pub(super) fn by_given_scores(game: &Game, replay: &Replay, given: &GivenScores) -> Vec<KnownMistake> {
    let least_cost = if given.source == ScoreSource::Engine { LEAST_GIVEN_COST } else { BLUNDER };
    let condemned: Vec<_> = (1..=replay.plies()).filter(|&ply| is_condemned(replay, given, ply, least_cost)).collect();
    if condemned.is_empty() {
        return Vec::new();
    }
    let mut examiner = BackwardPass {
        game,
        replay,
        sacrifices: &[],
        given,
        judge: Judge::for_game(0),
        is_thorough: false,
        last_escape: None,
    };
    condemned.into_iter().filter_map(|ply| examiner.given_mistake(ply)).collect()
}
