//! A whole query: its words, its reference, its filters, and the order and number of its hits.

use std::{num::NonZeroUsize, ops::Range};

use clap::{Args, ValueEnum};

use super::{
    filters::Filters,
    note::Note,
    parse::one_of,
    reference::{GameChoice, MoveChoice, Weights},
};
use crate::{game::GameId, likeness::Aspect};

const DEFAULT_LIMIT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum SortKey {
    #[value(alias = "likeness", alias = "similarity")]
    Score,
    #[value(alias = "year")]
    Date,
    #[value(alias = "rating")]
    Elo,
    #[value(alias = "length", alias = "plies")]
    Moves,
    Sacrifices,
    Sharpness,
    Tension,
    #[value(alias = "middlegame_tension")]
    MiddlegameTension,
    Beauty,
    // How good an example of the motifs that were asked for.
    Clarity,
}

#[derive(Args, Clone, Debug, Default)]
#[group(skip)]
pub(crate) struct Query {
    /// Plain words, such as: Tal queen sacrifice wins
    pub words: Vec<String>,
    /// Only these games, in this order; repeat it or use commas, or give ids in the place of words
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub id: Vec<GameId>,

    /// Rank by likeness to this game: a PGN file, an id, or - for standard input; repeat to find what several share
    #[arg(long, value_name = "FILE|ID|-", help_heading = "Reference")]
    pub like: Vec<String>,
    /// Which games of the file, counted from 1: 2, 2,5, 1-10 or all
    #[arg(long, value_name = "N", help_heading = "Reference")]
    pub game: Option<GameChoice>,
    /// Give hits for each reference in turn, and not for what they share
    #[arg(long, help_heading = "Reference")]
    pub each: bool,
    /// Use the reference's position after White's move N, or with Nb after Black's; or a passage: 30-34, 30b-34
    #[arg(long = "move", value_name = "N", conflicts_with = "fen", help_heading = "Reference")]
    pub at_move: Option<MoveChoice>,
    /// Use one of the reference's key moments, counted from 1 as `show` lists them
    #[arg(long, value_name = "N", conflicts_with_all = ["fen", "moves", "at_move"], help_heading = "Reference")]
    pub moment: Option<NonZeroUsize>,
    /// Rank by likeness to this position
    #[arg(long, conflicts_with = "like", help_heading = "Reference")]
    pub fen: Option<String>,
    /// The same for the position after these moves: '1. e4 e5 2. f4'
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["like", "fen", "at_move"], help_heading = "Reference")]
    pub moves: Option<String>,
    /// Only games that reached the very position, by any order of moves
    #[arg(long, help_heading = "Reference")]
    pub exact: bool,
    /// Compare by one aspect alone
    #[arg(long, value_name = "ASPECT", value_parser = one_of::<Aspect>(), ignore_case = true, help_heading = "Reference")]
    pub by: Option<Aspect>,
    /// Blend the aspects yourself: tactics=3,structure=1
    #[arg(long, conflicts_with = "by", help_heading = "Reference")]
    pub weights: Option<Weights>,

    #[command(flatten)]
    pub filters: Filters,

    /// How many games to give; 0 for all [default: 10, or all with --id]
    #[arg(long, value_name = "N", help_heading = "Output")]
    pub limit: Option<usize>,
    /// How many games to pass over
    #[arg(long, value_name = "N", help_heading = "Output")]
    pub offset: Option<usize>,
    /// The order, greatest first; with a reference, of its 100 closest games [default: score, clarity for motifs, beauty for sacrifices, or date]
    #[arg(long, value_name = "KEY", ignore_case = true, help_heading = "Output")]
    pub sort: Option<SortKey>,
    /// Sort least first
    #[arg(long, help_heading = "Output")]
    pub reverse: bool,
    /// Leave out the games' comments, glyphs, variations and clocks
    #[arg(long, help_heading = "Output")]
    pub no_annotations: bool,
}

impl Query {
    /// The places of the results that it asks for, counted from 0.
    pub fn page(&self) -> Range<usize> {
        let offset = self.offset.unwrap_or(0);
        match self.limit.unwrap_or(if self.id.is_empty() { DEFAULT_LIMIT } else { 0 }) {
            0 => offset..usize::MAX,
            limit => offset..offset.saturating_add(limit),
        }
    }

    /// Whether it filters or sorts by one of the measures of sharpness.
    pub fn is_about_sharpness(&self) -> bool {
        let filters = &self.filters;
        let bounds = [
            filters.min_sharpness.or(filters.max_sharpness),
            filters.min_tension.or(filters.max_tension),
            filters.min_middlegame_tension.or(filters.max_middlegame_tension),
        ];
        bounds.iter().any(Option::is_some)
            || matches!(self.sort, Some(SortKey::Sharpness | SortKey::Tension | SortKey::MiddlegameTension))
    }

    /// Takes in what the words said. Where a flag says otherwise it wins, and a note says so.
    pub fn absorb(&mut self, words: Query) -> Vec<Note> {
        let mut overruled = Vec::new();
        macro_rules! single {
            ($own:expr, $new:expr; $($field:ident)*) => {$(
                match (&$own.$field, $new.$field) {
                    (Some(own), Some(new)) if *own != new => {
                        overruled.push(Note::Overruled { flag: stringify!($field).trim_start_matches("at_").replace('_', "-") })
                    }
                    (None, new) => $own.$field = new,
                    _ => {}
                }
            )*};
        }
        macro_rules! several {
            ($own:expr, $new:expr; $($field:ident)*) => {$($own.$field.extend($new.$field);)*};
        }
        let own = &mut self.filters;
        let new = words.filters;
        single!(own, new; min_sacrifices max_sacrifices sacrificed_by min_sharpness max_sharpness min_tension max_tension);
        single!(own, new; min_middlegame_tension max_middlegame_tension);
        single!(own, new; verdict outcome phase date);
        single!(own, new; white black event eco result year min_elo max_elo min_moves max_moves material side);
        several!(own, new; sacrifice no_sacrifice player opening no_opening endgame no_endgame motif no_motif speed pattern);
        own.sound |= new.sound;
        own.measured |= new.measured;
        self.reverse |= words.reverse && self.sort.is_none();
        single!(self, words; sort limit at_move moment);
        overruled
    }
}
