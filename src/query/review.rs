//! What to review.

use std::sync::LazyLock;

use super::{
    Colour, Filters,
    parameter::{Parameter, Parameters, Positional},
};
use crate::game::GameId;

const USUAL_LIMIT: usize = 6;
const USUAL_STRONG_ELO: u16 = 2200;

/// Whose games to review. Each field is the flag of its name in `pgnlike review`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewQuery {
    pub words: Vec<String>,
    pub id: Vec<GameId>,
    pub colour: Option<Colour>,
    pub openings: bool,
    pub strong_elo: u16,
    pub limit: Option<usize>,
    pub filters: Filters,
}

impl Default for ReviewQuery {
    fn default() -> ReviewQuery {
        ReviewQuery {
            words: Vec::new(),
            id: Vec::new(),
            colour: None,
            openings: false,
            strong_elo: USUAL_STRONG_ELO,
            limit: None,
            filters: Filters::default(),
        }
    }
}

type ReviewParameter = Parameter<ReviewQuery>;

#[rustfmt::skip]
fn own_rows() -> [ReviewParameter; 5] {
    [
        ReviewParameter::value("id", "ID", "Only these games; repeat it or use commas", |query, id| query.id.push(id)).list(),
        ReviewParameter::choice("colour", "COLOUR", "Only the player's games with this colour, or this side of a single game [default there: the loser]", |query, colour| query.colour = Some(colour)),
        ReviewParameter::switch("openings", "Only the openings, which takes no search for mistakes", |query| query.openings = true),
        ReviewParameter::value("strong-elo", "ELO", "Lessons and usual moves come from games in which both players have this rating [default: 2200]", |query, elo| query.strong_elo = elo),
        ReviewParameter::value("limit", "N", "How many habits and openings to give; 0 for all [default: 6, or 50 in PGN]", |query, count| query.limit = Some(count)),
    ]
    .map(ReviewParameter::in_urls)
}

impl Parameters for ReviewQuery {
    const POSITIONAL: Option<Positional<Self>> = Some(Positional {
        value_name: "NAME|ID|FILE",
        help: "The player; or a game, by its id or its file; or both",
        values: |query| &mut query.words,
    });

    fn all() -> &'static [ReviewParameter] {
        static ROWS: LazyLock<Vec<ReviewParameter>> = LazyLock::new(|| {
            own_rows().into_iter().chain(Filters::rows_within(|query: &mut ReviewQuery| &mut query.filters)).collect()
        });
        &ROWS
    }
}

impl ReviewQuery {
    pub(crate) fn limit(&self) -> usize {
        Some(self.limit.unwrap_or(USUAL_LIMIT)).filter(|&limit| limit > 0).unwrap_or(usize::MAX)
    }
}
