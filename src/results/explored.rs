//! What was played from a position.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

use serde::Serialize;
use shakmaty::{EnPassantMode, Position, fen::Fen};

use super::report::{side_name, tenths};
use crate::{
    error::Result,
    game::{Game, GameId, Ply, Tag},
    studies::explore::{Continuation, Exploration, IllustrativeGame, Results, SampleOrigin, TypicalPlan},
    text::grouped,
};

/// Gives an example's game, with its id.
type Finder<'a> = &'a dyn Fn(IllustrativeGame) -> Result<(GameId, Game)>;

#[derive(Serialize)]
pub struct ExampleGame {
    pub id: String,
    pub white: String,
    pub black: String,
    pub year: Option<u32>,
    pub result: &'static str,
    pub ply: Ply,
}

impl ExampleGame {
    fn new(example: IllustrativeGame, find: Finder) -> Result<ExampleGame> {
        let (id, game) = find(example)?;
        let name = |tag| game.tags.get(tag).unwrap_or("?").to_owned();
        Ok(ExampleGame {
            id: id.to_string(),
            white: name(Tag::White),
            black: name(Tag::Black),
            year: game.tags.date().year(),
            result: game.tags.result().text(),
            ply: example.ply,
        })
    }
}

#[derive(Serialize)]
pub struct ResultCounts {
    pub games: u64,
    pub white: u64,
    pub draws: u64,
    pub black: u64,
}

impl From<Results> for ResultCounts {
    fn from(Results { games, wins, draws }: Results) -> ResultCounts {
        ResultCounts { games, white: wins.white, draws, black: wins.black }
    }
}

#[derive(Serialize)]
pub struct ExploredMove {
    pub san: String,
    pub uci: String,
    #[serde(flatten)]
    pub results: ResultCounts,
    /// For the side that plays it.
    pub score: Option<f64>,
    pub mean_elo: Option<u16>,
    pub last_year: Option<u32>,
    pub sharpness: Option<f64>,
    pub middlegame_tension: Option<f64>,
    pub examples: Vec<ExampleGame>,
}

impl ExploredMove {
    fn new(played: &Continuation, find: Finder) -> Result<ExploredMove> {
        let of_tenths = |mean: f32| tenths(mean / 10.0);
        Ok(ExploredMove {
            san: played.turn.san(&played.before),
            uci: played.turn.uci(played.before.castles().mode()),
            results: played.results.into(),
            score: played.results.score(played.before.turn()).map(tenths),
            mean_elo: played.rating.get().map(|rating| rating.round() as u16),
            last_year: played.last_year,
            sharpness: played.sharpness.get().map(of_tenths),
            middlegame_tension: played.middlegame_tension.get().map(of_tenths),
            examples: played.examples.iter().map(|&example| ExampleGame::new(example, find)).collect::<Result<_>>()?,
        })
    }
}

#[derive(Serialize)]
pub struct ExploredPlan {
    pub side: &'static str,
    pub text: String,
    pub games: u64,
    /// Both in percent.
    pub share: f64,
    pub score: Option<f64>,
    /// What `--plan` takes, to find these games.
    pub plan: String,
    pub pattern: String,
    pub model: ExampleGame,
}

impl ExploredPlan {
    fn new(typical: &TypicalPlan, of_games: usize, find: Finder) -> Result<ExploredPlan> {
        let side = typical.plan.side;
        Ok(ExploredPlan {
            side: side_name(side),
            text: typical.words(),
            games: typical.results.games,
            share: tenths(100.0 * typical.results.games as f32 / of_games as f32),
            score: typical.results.score(side).map(tenths),
            plan: typical.plan.to_string(),
            pattern: typical.plan.pattern(),
            model: ExampleGame::new(typical.model, find)?,
        })
    }
}

#[derive(Serialize)]
pub struct PlanBasis {
    pub kind: &'static str,
    pub games: usize,
    pub text: String,
}

impl PlanBasis {
    fn new(exploration: &Exploration) -> PlanBasis {
        let games = exploration.plan_games;
        let count = grouped(games as u64);
        let few = if exploration.results.games == 0 { "no game" } else { "too few games" };
        let (kind, text) = match exploration.plan_source {
            SampleOrigin::SamePosition if games as u64 == exploration.results.games => {
                ("position", "these games".into())
            }
            SampleOrigin::SamePosition => ("position", format!("a sample of {count} of these games")),
            SampleOrigin::SamePawns => {
                ("pawns", format!("{count} games with the same pawns, as {few} reached the position"))
            }
            SampleOrigin::SimilarPositions => {
                ("similar", format!("the {count} games that came closest, as {few} reached the position or its pawns"))
            }
        };
        PlanBasis { kind, games, text }
    }
}

#[derive(Serialize)]
pub struct Explored {
    pub fen: String,
    #[serde(flatten)]
    pub results: ResultCounts,
    pub moves: Vec<ExploredMove>,
    pub plans_from: PlanBasis,
    pub plans: Vec<ExploredPlan>,
}

impl Explored {
    pub(crate) fn new(exploration: &Exploration, find: Finder) -> Result<Explored> {
        let plan = |typical| ExploredPlan::new(typical, exploration.plan_games, find);
        Ok(Explored {
            fen: Fen::from_position(&exploration.position, EnPassantMode::Legal).to_string(),
            results: exploration.results.into(),
            moves: exploration.moves.iter().map(|played| ExploredMove::new(played, find)).collect::<Result<_>>()?,
            plans_from: PlanBasis::new(exploration),
            plans: exploration.plans.iter().map(plan).collect::<Result<_>>()?,
        })
    }

    pub fn has_games(&self) -> bool {
        self.results.games > 0
    }
}
