//! What to review. A field here is a flag of `review` and a parameter of the API.

use clap::Args;

use super::{Colour, Filters};
use crate::game::GameId;

const USUAL_LIMIT: usize = 6;

#[derive(Args, Clone, Debug)]
pub(crate) struct ReviewQuery {
    /// The player; or a game, by its id or its file; or both
    #[arg(value_name = "NAME|ID|FILE")]
    pub words: Vec<String>,
    /// Only these games; repeat it or use commas
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub id: Vec<GameId>,
    /// Only the player's games with this colour, or this side of a single game [default there: the loser]
    #[arg(long, ignore_case = true)]
    pub colour: Option<Colour>,
    /// Only the openings, which takes no search for mistakes
    #[arg(long)]
    pub openings: bool,
    /// Lessons and usual moves come from games in which both players have this rating
    #[arg(long, value_name = "ELO", default_value_t = 2200)]
    pub strong_elo: u16,
    /// How many habits and openings to give; 0 for all [default: 6, or 50 in PGN]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    #[command(flatten)]
    pub filters: Filters,
}

impl ReviewQuery {
    pub fn limit(&self) -> usize {
        Some(self.limit.unwrap_or(USUAL_LIMIT)).filter(|&limit| limit > 0).unwrap_or(usize::MAX)
    }
}
