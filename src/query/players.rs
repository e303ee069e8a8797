//! What to ask about players. A field here is a flag of `players` and a parameter of the API.

use clap::{Args, ValueEnum};
use shakmaty::Color;

use super::{Filters, ResultWanted, Whose, filters::is_personal};
use crate::game::GameResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum PlayerKey {
    Games,
    Score,
    Draws,
    Sacrifices,
    Sharpness,
    Tension,
    MiddlegameTension,
    #[value(alias = "length")]
    Moves,
    Endgames,
    Beauty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Colour {
    White,
    Black,
}

impl Colour {
    pub fn side(self) -> Color {
        Color::from_white(self == Colour::White)
    }
}

#[derive(Args, Clone, Debug, Default)]
pub(crate) struct PlayersQuery {
    /// The players to profile; with none, a ranking
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// List players whose style is like the named one's
    #[arg(long)]
    pub similar: bool,
    /// What to rank by, greatest first [default: games]
    #[arg(long, value_name = "KEY", ignore_case = true)]
    pub sort: Option<PlayerKey>,
    /// Rank least first
    #[arg(long)]
    pub reverse: bool,
    /// List only players with this many games [default: 100, or less in a small index]
    #[arg(long, value_name = "N")]
    pub min_games: Option<u32>,
    /// How many players to list, or rows of each kind in a profile's table; 0 for all [default: 20, or 6 rows]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// How many players of a ranking to pass over
    #[arg(long, value_name = "N")]
    pub offset: Option<usize>,
    /// Count only each player's games with this colour
    #[arg(long, ignore_case = true)]
    pub colour: Option<Colour>,
    #[command(flatten)]
    pub filters: Filters,
}

impl PlayersQuery {
    pub fn limit_or(&self, default: usize) -> usize {
        Some(self.limit.unwrap_or(default)).filter(|&limit| limit > 0).unwrap_or(usize::MAX)
    }

    /// Whether the filters speak of "the player" and name nobody, and so mean whoever is studied.
    pub fn takes_own_view(&self) -> bool {
        let Filters { side, sacrificed_by, result, .. } = self.filters;
        let is_personal_result = matches!(result, Some(ResultWanted::Win | ResultWanted::Loss));
        !self.filters.names_player() && (is_personal(side) || is_personal(sacrificed_by) || is_personal_result)
    }

    /// The filters for the games in which whoever is studied had this colour.
    pub fn filters_for(&self, colour: Color) -> Filters {
        let mut filters = self.filters.clone();
        if self.takes_own_view() {
            let side = |whose| match whose {
                Whose::Player => colour.fold_wb(Whose::White, Whose::Black),
                Whose::Opponent => colour.fold_wb(Whose::Black, Whose::White),
                other => other,
            };
            let won_by = |side: Color| ResultWanted::Is(side.fold_wb(GameResult::WhiteWins, GameResult::BlackWins));
            filters.side = filters.side.map(side);
            filters.sacrificed_by = filters.sacrificed_by.map(side);
            filters.result = filters.result.map(|result| match result {
                ResultWanted::Win => won_by(colour),
                ResultWanted::Loss => won_by(!colour),
                other => other,
            });
        }
        filters
    }

    /// The filters that still apply to the archive: all but those that name a player or take a player's view.
    pub fn archive_filters(&self) -> Filters {
        let mut filters = Filters { player: Vec::new(), white: None, black: None, ..self.filters.clone() };
        filters.result.take_if(|result| matches!(result, ResultWanted::Win | ResultWanted::Loss));
        if is_personal(filters.sacrificed_by) {
            filters.sacrificed_by = None;
            filters.min_sacrifices = None;
            filters.max_sacrifices = None;
            filters.sacrifice.clear();
            filters.no_sacrifice.clear();
            filters.sound = false;
            filters.verdict = None;
            filters.outcome = None;
            filters.phase = None;
        }
        if is_personal(filters.side) {
            filters.side = None;
            filters.motif.clear();
            filters.no_motif.clear();
            filters.pattern.clear();
        }
        filters
    }
}
