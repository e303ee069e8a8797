//! Who stood better along a game.

use shakmaty::{Chess, Color, Position, Square};

use super::{Replay, Sacrifice, replay::sign, sacrifice::Kind};
use crate::{
    evaluator::{Effort, Evaluator, MATE, ShallowSearch, is_mate, winning_chances},
    game::{Examination, Extras, Measurement, ScoreSource},
};

const QUICK: Effort = Effort { depth: 0, checks: 1, nodes: 60 };
const CAREFUL: Effort = Effort { depth: 2, checks: 1, nodes: 800 };
/// A move that seems to lose this much of the mover's chances may be a mistake, and gets the careful search.
const SUSPICIOUS: f32 = 0.093;
/// The plies after a sacrifice is taken in which a short search may not yet see its point.
const PLAYED_OUT_WITHIN: usize = 8;
/// The least scores, in centipawns, of a side that is better and of one that is winning.
const BETTER: i32 = 80;
const WINNING: i32 = 200;

pub struct Evaluation {
    /// In centipawns for White, for each ply from 0. A forced mate is `MATE`.
    pub scores: Vec<i32>,
    /// That of most of the scores.
    pub source: ScoreSource,
}

/// The scores that an engine has measured, or else those in the game's comments.
pub struct GivenScores {
    /// In centipawns for White, for each ply from 0.
    pub scores: Vec<Option<i32>>,
    /// For each ply from 0, the square that the engine's best move goes to. Empty without an engine.
    pub best_targets: Vec<Option<Square>>,
    pub source: ScoreSource,
}

/// How a side stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advantage {
    Lost,
    Worse,
    Level,
    Better,
    Won,
}

impl Advantage {
    pub fn of(score: i32) -> Advantage {
        match score {
            WINNING.. => Advantage::Won,
            BETTER.. => Advantage::Better,
            _ if score > -BETTER => Advantage::Level,
            _ if score > -WINNING => Advantage::Worse,
            _ => Advantage::Lost,
        }
    }
}

impl GivenScores {
    pub fn of(replay: &Replay, extras: &Extras) -> GivenScores {
        if let Some(measurement) = extras.measurement.as_ref().filter(|measurement| measurement.whole_game) {
            let targets = measurement.searches.iter().map(|search| Square::try_from(search.best_target?).ok());
            let scores = measured(replay, measurement).into_iter().map(Some).collect();
            return GivenScores { scores, best_targets: targets.collect(), source: ScoreSource::Engine };
        }
        let mut scores = vec![None; replay.steps.len()];
        for (ply, eval) in &extras.evals {
            if let Some(place) = scores.get_mut(ply.index()) {
                *place = Some(eval.score.value(MATE));
            }
        }
        GivenScores { scores, best_targets: Vec::new(), source: ScoreSource::File }
    }

    fn main_source(&self) -> ScoreSource {
        let has_most = 2 * self.scores.iter().flatten().count() > self.scores.len();
        if has_most { self.source } else { ScoreSource::Estimate }
    }
}

impl Evaluation {
    /// With a quick estimate for each position that has no given score.
    pub fn of(replay: &Replay, sacrifices: &[Sacrifice], extras: &Extras) -> Evaluation {
        let given = GivenScores::of(replay, extras);
        Evaluation { scores: estimated(replay, sacrifices, &given), source: given.main_source() }
    }

    /// With the better estimates that the search for mistakes has made.
    pub fn examined(replay: &Replay, examination: &Examination, extras: &Extras) -> Evaluation {
        let scores = examination.scores.iter().map(|&score| score.into()).collect();
        Evaluation { scores, source: GivenScores::of(replay, extras).main_source() }
    }
}

/// For the side to move, if the game is over on the board.
fn final_score(position: &Chess) -> Option<i32> {
    position.is_game_over().then(|| if position.is_checkmate() { -MATE } else { 0 })
}

/// A position that the engine did not search keeps the score of the one before.
fn measured(replay: &Replay, measurement: &Measurement) -> Vec<i32> {
    let mut searches = measurement.searches.iter().peekable();
    let mut score = 0;
    let mut next = |(ply, position): (usize, &Chess)| {
        let search = searches.next_if(|search| search.ply.index() == ply);
        let searched = search.and_then(|search| search.scores.first()).map(|best| best.value(MATE));
        let at_the_end = final_score(position).map(|score| score * sign(position.turn()));
        score = at_the_end.or(searched).unwrap_or(score);
        score
    };
    replay.positions().iter().enumerate().map(&mut next).collect()
}

/// Works back from the end, since the game sees further than a search can: a side can always do at least as well
/// as it did with the move that it played.
fn estimated(replay: &Replay, sacrifices: &[Sacrifice], given: &GivenScores) -> Vec<i32> {
    let mut scores = vec![0; replay.steps.len()];
    let mut evaluator = Evaluator::default();
    for (ply, position) in replay.positions().iter().enumerate().rev() {
        if let Some(score) = given.scores[ply] {
            scores[ply] = score;
            continue;
        }
        let mover = position.turn();
        evaluator.move_to(position.board());
        let search = |effort: Effort| match ShallowSearch::new(effort).score(position, &evaluator) {
            score if is_mate(score) => MATE * score.signum(),
            score => score,
        };
        let score = match scores.get(ply + 1).map(|next| next * sign(mover)) {
            None => final_score(position).unwrap_or_else(|| search(CAREFUL)),
            Some(played) => {
                let quick = search(QUICK);
                let is_suspicious = winning_chances(quick) - winning_chances(played) >= SUSPICIOUS;
                let best = if is_suspicious { search(CAREFUL) } else { quick };
                played.max(with_sacrifices(best, mover, ply, sacrifices))
            }
        };
        scores[ply] = score * sign(mover);
    }
    scores
}

/// While a sacrifice is played out, the search sees the missing piece and not its point. The sacrifice's own score
/// takes in how the game went on, so the defender is not credited with more than that.
fn with_sacrifices(score: i32, mover: Color, ply: usize, sacrifices: &[Sacrifice]) -> i32 {
    let is_under_way = |sacrifice: &&Sacrifice| {
        let last = sacrifice.taken.unwrap_or(sacrifice.ply).index() + sacrifice.plies_behind.min(PLAYED_OUT_WITHIN);
        sacrifice.side != mover && sacrifice.kind != Kind::Pawn && (sacrifice.ply.index()..=last).contains(&ply)
    };
    // The defender may have done better to decline, so a forced mate after the capture does not reach back before it.
    let limit = |sacrifice: &Sacrifice| {
        let is_taken = sacrifice.taken.is_some_and(|taken| taken.index() <= ply);
        if is_taken { -sacrifice.score } else { -sacrifice.score.min(sacrifice.score_before.max(0)) }
    };
    let is_reliable = !is_mate(score);
    sacrifices.iter().filter(is_under_way).filter(|_| is_reliable).map(limit).fold(score, i32::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        features::Features,
        game::{EngineSearch, Game, Limit, Ply, Score},
        testing::{classic, game},
    };

    fn evaluate(game: &Game) -> Evaluation {
        let Features { replay, sacrifices, .. } = Features::of(game);
        Evaluation::of(&replay, &sacrifices, game.extras())
    }

    #[test]
    fn a_hung_queen_turns_the_scores() {
        let Evaluation { scores, source } = evaluate(&game("1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nf3 Nf6 1-0"));
        assert_eq!((scores.len(), source), (9, ScoreSource::Estimate));
        assert!(scores[0].abs() < BETTER && scores[4] > 2 * WINNING, "{scores:?}");
    }

    #[test]
    fn a_winning_attack_is_not_lost_while_it_is_a_queen_down() {
        let scores = evaluate(&classic("Morphy", "Duke")).scores;
        assert!(scores[25..].iter().all(|&score| score > 0), "{scores:?}");
        assert_eq!(scores[31..], [MATE; 3]);
    }

    #[test]
    fn a_files_scores_come_before_the_estimate() {
        let evaluation = evaluate(&game("1. f3 {[%eval -0.7]} e5 {[%eval -0.6]} 2. g4 {[%eval #-1]} Qh4# 0-1"));
        assert_eq!((evaluation.source, &evaluation.scores[1..]), (ScoreSource::File, &[-70, -60, -MATE, -MATE][..]));
    }

    #[test]
    fn an_engines_scores_come_before_the_estimate() {
        let mut mated = game("1. f3 e5 2. g4 Qh4# 0-1");
        let scores = [Some(Score::Centipawns(20)), Some(Score::Centipawns(-60)), None, Some(Score::BlackMates), None];
        let search = |(ply, score): (usize, Option<Score>)| EngineSearch {
            ply: Ply::at(ply),
            scores: score.into_iter().collect(),
            best_target: None,
        };
        let searches = scores.into_iter().enumerate().map(search).collect();
        mated.offer_measurement(&Measurement {
            engine: "any".into(),
            limit: Limit::Depth(8),
            whole_game: true,
            searches,
            deeper: None,
        });
        let evaluation = evaluate(&mated);
        assert_eq!(
            (evaluation.source, &evaluation.scores[..]),
            (ScoreSource::Engine, &[20, -60, -60, -MATE, -MATE][..])
        );
    }
}
