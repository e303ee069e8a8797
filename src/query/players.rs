//! What to ask about players.

use std::sync::LazyLock;

use shakmaty::Color;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    Condition, Filters, Whose,
    parameter::{Parameter, Parameters, Positional},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum PlayerKey {
    Games,
    Score,
    Draws,
    Sacrifices,
    Sharpness,
    Tension,
    MiddlegameTension,
    #[strum(to_string = "moves", serialize = "length")]
    Moves,
    Endgames,
    Beauty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub(crate) fn side(self) -> Color {
        Color::from_white(self == Colour::White)
    }
}

/// Whom to profile, or how to rank everybody. Each field is the flag of its name in `pgnlike players`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PlayersQuery {
    pub names: Vec<String>,
    pub similar: bool,
    pub sort: Option<PlayerKey>,
    pub reverse: bool,
    pub min_games: Option<u32>,
    pub limit: Option<usize>,
    pub offset: Option<usize>,
    pub colour: Option<Colour>,
    pub filters: Filters,
}

type PlayersParameter = Parameter<PlayersQuery>;

#[rustfmt::skip]
fn own_rows() -> [PlayersParameter; 7] {
    [
        PlayersParameter::switch("similar", "List players whose style is like the named one's", |query| query.similar = true),
        PlayersParameter::choice("sort", "KEY", "What to rank by, greatest first [default: games]", |query, key| query.sort = Some(key)),
        PlayersParameter::switch("reverse", "Rank least first", |query| query.reverse = true),
        PlayersParameter::value("min-games", "N", "List only players with this many games [default: 100, or less in a small index]", |query, games| query.min_games = Some(games)),
        PlayersParameter::value("limit", "N", "How many players to list, or rows of each kind in a profile's table; 0 for all [default: 20, or 6 rows]", |query, count| query.limit = Some(count)),
        PlayersParameter::value("offset", "N", "How many players of a ranking to pass over", |query, count| query.offset = Some(count)),
        PlayersParameter::choice("colour", "COLOUR", "Count only each player's games with this colour", |query, colour| query.colour = Some(colour)),
    ]
    .map(PlayersParameter::in_urls)
}

impl Parameters for PlayersQuery {
    const POSITIONAL: Option<Positional<Self>> = Some(Positional {
        value_name: "NAME",
        help: "The players to profile; with none, a ranking",
        values: |query| &mut query.names,
    });

    fn all() -> &'static [PlayersParameter] {
        static ROWS: LazyLock<Vec<PlayersParameter>> = LazyLock::new(|| {
            own_rows().into_iter().chain(Filters::rows_within(|query: &mut PlayersQuery| &mut query.filters)).collect()
        });
        &ROWS
    }
}

impl PlayersQuery {
    pub fn limit_or(&self, default: usize) -> usize {
        Some(self.limit.unwrap_or(default)).filter(|&limit| limit > 0).unwrap_or(usize::MAX)
    }

    /// Whether the filters speak of "the player" and name nobody, and so mean whoever is studied.
    pub(crate) fn takes_own_view(&self) -> bool {
        !self.filters.names_player() && self.filters.iter().any(Condition::is_personal)
    }

    /// The filters for the games in which whoever is studied had this colour.
    pub(crate) fn filters_for(&self, colour: Color) -> Filters {
        match self.takes_own_view() {
            true => self.filters.recast(Whose::of_colour(colour), Whose::of_colour(!colour)),
            false => self.filters.clone(),
        }
    }

    /// The filters that still apply to the archive: all but those that name a player or take a player's view.
    pub(crate) fn archive_filters(&self) -> Filters {
        let has_own_sacrifices = self.filters.sacrifices().by.is_personal();
        let has_own_motifs = self.filters.side().is_personal();
        let is_own = |condition: &Condition| {
            condition.names_player()
                || condition.is_personal()
                || (has_own_sacrifices && condition.is_about_sacrifices())
                || (has_own_motifs && condition.has_a_side())
        };
        let mut filters = self.filters.clone();
        filters.retain(|condition| !is_own(condition));
        filters
    }
}
