//! A game's mistakes, each with a better line and with what was missed or allowed. See `docs/methods.md#mistakes`.
//!
//! `examine` goes through a game and has the `judge` search its moves, which gives an `Examination` that the index can
//! keep. A `Mistake` is read from that with no more search, and `gain` names its motifs.
//! `plain_moves` and `rivals` ask the same search whether other moves would have done as well.

mod cost;
mod examine;
mod gain;
mod judge;
mod plain_moves;
mod rivals;

use std::cmp::Reverse;

use shakmaty::{Chess, Color, Move, Position, uci::UciMove};

pub use self::{
    cost::chances,
    examine::{examine, examine_while},
    gain::{Gain, Winnings},
    plain_moves::plain_scores,
    rivals::Rivals,
};
use self::{
    cost::{BLUNDER, cost},
    examine::seen_by,
    gain::PuzzleLine,
};
use crate::{
    features::{
        Replay,
        evaluation::{Advantage, GivenScores},
        exchange,
    },
    game::{Examination, Game, KnownMistake, Ply, ScoreSource, Turn, after},
    ideas::Motifs,
};

const MOST_TURNING_POINTS: usize = 5;
/// The plies of a better line that are shown, unless it takes more to win something.
const SHOWN_PLIES: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub ply: Ply,
    pub side: Color,
    /// In centipawns for the side that made it, with `MATE` for a forced mate. The side was not lost before, and is not
    /// winning after.
    pub before: i32,
    pub after: i32,
    pub source: ScoreSource,
    /// From the position before the move. Never empty.
    pub better: Vec<Move>,
    /// The opponent's best line after the move, whether or not it was played.
    pub refutation: Vec<Move>,
    /// What `better` wins.
    pub missed: Option<Gain>,
    /// What `refutation` wins.
    pub allowed: Option<Gain>,
}

/// The legal moves at the start of a line in UCI.
fn read_line(start: &Chess, text: &str) -> Vec<Move> {
    let play = |position: &mut Chess, word: &str| {
        let played = word.parse::<UciMove>().ok()?.to_move(position).ok()?;
        position.play_unchecked(played);
        Some(played)
    };
    text.split_whitespace().scan(start.clone(), play).collect()
}

impl Mistake {
    /// `score` gives White's after a ply. `None` if what was stored does not fit the game.
    fn read(known: &KnownMistake, replay: &Replay, score: impl Fn(usize) -> Option<i32>) -> Option<Mistake> {
        let ply = known.ply.index();
        let step = replay.steps.get(ply).filter(|_| ply > 0)?;
        let Turn::Move(played) = step.turn() else { return None };
        let side = step.side;
        let position = &replay.positions()[ply - 1];
        let mut better = Some(read_line(position, &known.better)).filter(|line| !line.is_empty())?;
        let refutation = read_line(&after(position, played), &known.refutation);

        let lead_in = (ply > 1).then(|| replay.steps[ply - 1].turn());
        let chance = PuzzleLine { start: &replay.positions()[ply.saturating_sub(2)], lead_in, line: &better };
        let punishment = PuzzleLine { start: position, lead_in: Some(step.turn()), line: &refutation };
        // A line must do better than to keep the material as it stood, and better than the other line does.
        let lead = replay.lead(ply - 1, side);
        // What the played move also won was not missed.
        let takes_the_same = played.is_capture() && played.to() == better[0].to();
        let lead_as_played =
            if takes_the_same { replay.lead(ply, side) } else { lead + exchange::outcome(position, played).max(0) };
        let missed = chance.gain(lead_as_played.max(punishment.final_lead(side)));
        let allowed = punishment.gain((-lead).max(chance.final_lead(!side)));
        better.truncate(missed.map_or(0, |gain| gain.plies).max(SHOWN_PLIES));
        Some(Mistake {
            ply: known.ply,
            side,
            before: seen_by(side, score(ply - 1)?),
            after: seen_by(side, score(ply)?),
            source: known.source,
            better,
            refutation,
            missed,
            allowed,
        })
    }

    /// All of a game's, in the order of its moves. This takes no search.
    pub fn all(examination: &Examination, replay: &Replay) -> Vec<Mistake> {
        let score = |ply: usize| examination.scores.get(ply).map(|&score| score.into());
        examination.mistakes.iter().filter_map(|known| Mistake::read(known, replay, score)).collect()
    }

    /// For a game that has not been examined: those that its engine's or file's scores show, and a shallow search confirms.
    pub fn by_given_scores(game: &Game, replay: &Replay) -> Vec<Mistake> {
        if game.extras().evals.is_empty() && game.extras().measurement.is_none() {
            return Vec::new();
        }
        let given = GivenScores::of(replay, game.extras());
        let known = examine::by_given_scores(game, replay, &given);
        known.iter().filter_map(|known| Mistake::read(known, replay, |ply| given.scores[ply])).collect()
    }

    /// The thousandths of a point that it cost.
    pub fn cost(&self) -> i32 {
        cost(self.before, self.after)
    }

    pub fn is_blunder(&self) -> bool {
        self.cost() >= BLUNDER
    }

    /// Those of what was missed and of what was allowed.
    pub fn motifs(&self) -> Motifs {
        self.missed.iter().chain(&self.allowed).flat_map(|gain| gain.motifs.iter()).collect()
    }
}

/// The costliest few of those that change how their side stands, in the order of the game.
pub fn turning_points(mistakes: &[Mistake]) -> Vec<&Mistake> {
    let mut points: Vec<_> =
        mistakes.iter().filter(|mistake| Advantage::of(mistake.before) != Advantage::of(mistake.after)).collect();
    points.sort_by_key(|point| Reverse(point.cost()));
    points.truncate(MOST_TURNING_POINTS);
    points.sort_by_key(|point| point.ply);
    points
}

#[cfg(test)]
mod tests;
