//! A move that leaves strong players' practice, with what they play in its place.

use serde::Serialize;
use shakmaty::{Chess, Color, Move};

use super::{Citation, Findings, fen};
use crate::{
    error::Result,
    features::{Opening, Replay},
    game::{Finish, GameResult, LineBuilder, Turn},
    results::{mistakes::numbered_line, report::side_name, tenths},
    studies::review::{DepartingGame, Departure},
    text::counted,
};

const EXAMPLES: usize = 3;
/// How far a tree follows a model game.
const MODEL_PLIES: usize = 9;

/// A move that leaves strong players' practice.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewedOpening {
    /// The player's.
    pub colour: &'static str,
    pub opening: Option<&'static str>,
    /// "1. e4 c5 2. Nf3"
    pub moves: String,
    /// After those.
    pub fen: String,
    pub played: String,
    pub games: u64,
    /// The player's, as a percentage.
    pub score: Option<f64>,
    pub usual: Vec<String>,
    /// Each one's share of the strong games that went on from the position.
    pub usual_percent: Vec<f64>,
    pub strong_games: u32,
    /// It has the first of the usual moves.
    pub model: Citation,
    pub examples: Vec<Citation>,
    #[serde(skip)]
    pub(super) branch: Branch,
}

/// The same as moves.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    pub side: Color,
    pub moves: Vec<Move>,
    pub played: Move,
    pub usual: Vec<Turn>,
    /// What followed the first of those in the model game.
    pub model_moves: Vec<Turn>,
}

fn replay_of(moves: &[Move]) -> Replay {
    let mut line = LineBuilder::new(Chess::default());
    moves.iter().for_each(|&played| line.push(Turn::Move(played)));
    Replay::new(&line.finish(), Finish { result: GameResult::Unknown, off_the_board: false })
}

impl ReviewedOpening {
    pub(crate) fn new(departure: &Departure, findings: &Findings) -> Result<ReviewedOpening> {
        let Departure { side, played, results, strong_games, ref moves, ref usual, ref visits } = *departure;
        let replay = replay_of(moves);
        let position = replay.last_position();
        let model = usual[0].models[side];
        let model_game = findings.strong.store.game(model.address)?;
        let mut cursor = model_game.line.cursor();
        let model_moves = std::iter::from_fn(|| cursor.advance()).skip(model.ply.index()).take(MODEL_PLIES);
        let example = |visit: &DepartingGame| {
            Citation::new(findings.own, &findings.reviewed_games[visit.reviewed_game].game, visit.ply, side)
        };
        Ok(ReviewedOpening {
            colour: side_name(side),
            opening: Opening::of(&replay).map(Opening::name),
            moves: numbered_line(&Chess::default(), moves, " "),
            fen: fen(&position),
            played: Turn::Move(played).san(&position),
            games: results.games,
            score: results.score(side).map(tenths),
            usual: usual.iter().map(|choice| choice.turn.san(&position)).collect(),
            usual_percent: usual
                .iter()
                .map(|choice| tenths(100.0 * choice.games as f32 / strong_games as f32))
                .collect(),
            strong_games,
            model: Citation::new(findings.strong.store, &model_game, model.ply, side)?,
            examples: visits.iter().take(EXAMPLES).map(example).collect::<Result<_>>()?,
            branch: Branch {
                side,
                moves: moves.clone(),
                played,
                usual: usual.iter().map(|choice| choice.turn).collect(),
                model_moves: model_moves.map(|played| played.turn()).collect(),
            },
        })
    }

    /// "1.e4 c5 2.Nf3 a6": the moves, with the one that was played.
    pub fn line(&self) -> String {
        numbered_line(&Chess::default(), &[&self.branch.moves[..], &[self.branch.played]].concat(), "")
    }

    /// "14 games, score 29%"
    pub fn tally(&self) -> String {
        let games = counted(self.games as usize, "game");
        self.score.map_or(games.clone(), |score| format!("{games}, score {score:.0}%"))
    }
}
