//! The numbers that games are filtered and sorted by, each described once.
//!
//! A description gives a measure its `--min-` and `--max-` flags, its key of `--sort`, its words, its chips and its
//! place in a game's JSON.

use std::{collections::BTreeMap, str::FromStr};

use shakmaty::Color;
use strum::VariantArray;

use crate::{
    derived::{SharpnessValue, Tenths},
    features::{Features, comeback},
    game::{Game, GameResult, Tag},
    index::store::column::{self, Column},
    text,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum Measure {
    Elo,
    Upset,
    Moves,
    Sacrifices,
    Beauty,
    Comeback,
    Sharpness,
    Tension,
    MiddlegameTension,
}

/// Where the index has a measure.
pub(crate) enum Storage {
    Whole(Column<u64>),
    Tenths(Column<Tenths>),
    Sharpness(Column<SharpnessValue>),
    /// A bound is on both players, and the order is by their sum.
    Ratings,
    /// The loser's rating less the winner's.
    RatingGap,
    /// Counted from the marks, as the other filters on sacrifices say.
    Sacrifices,
}

/// Where a game's JSON has a measure.
pub(crate) enum MeasureOutput {
    /// Under its name in `measures`.
    Value(fn(&Game, &Features) -> Option<f64>),
    /// In fields of its own.
    Fields,
}

pub(crate) struct MeasureSpec {
    /// Of its flags and its order.
    pub name: &'static str,
    /// `--sort` takes these too.
    pub aliases: &'static [&'static str],
    pub meaning: &'static str,
    pub storage: Storage,
    pub output: MeasureOutput,
    /// An engine can measure it, and until then it is an estimate.
    pub is_estimated: bool,
    /// What plain words call it beside a number, as a pattern.
    pub words: &'static str,
    /// The chips of its bounds.
    pub at_least: fn(f64) -> String,
    pub at_most: fn(f64) -> String,
}

impl MeasureSpec {
    pub fn is_whole(&self) -> bool {
        !matches!(self.storage, Storage::Tenths(_) | Storage::Sharpness(_))
    }
}

fn counted(count: f64, noun: &str) -> String {
    text::counted(count as usize, noun)
}

/// The points by which the winner was rated below the loser. `None` if nobody won, or a rating is not known.
pub(crate) fn upset(result: GameResult, rating: impl Fn(Color) -> Option<u16>) -> Option<u16> {
    let winner = result.winner()?;
    Some(rating(!winner)?.saturating_sub(rating(winner)?))
}

fn upset_in(game: &Game, features: &Features) -> Option<f64> {
    let rating = |side: Color| game.tags.elo(side.fold_wb(Tag::WhiteElo, Tag::BlackElo));
    upset(features.replay.finish.result, rating).map(f64::from)
}

impl Measure {
    /// By name, those that have no fields of their own.
    pub(crate) fn values(game: &Game, features: &Features) -> BTreeMap<&'static str, Option<f64>> {
        let value = |spec: MeasureSpec| match spec.output {
            MeasureOutput::Value(of) => Some((spec.name, of(game, features))),
            MeasureOutput::Fields => None,
        };
        Measure::VARIANTS.iter().map(|measure| measure.describe()).filter_map(value).collect()
    }

    /// Those that an engine can measure, and that are estimates until it has.
    pub fn estimated() -> impl Iterator<Item = Measure> {
        Measure::VARIANTS.iter().copied().filter(|measure| measure.describe().is_estimated)
    }

    /// In a sentence.
    pub fn meaning(self) -> &'static str {
        self.describe().meaning
    }

    pub(crate) fn describe(self) -> MeasureSpec {
        match self {
            Measure::Elo => MeasureSpec {
                name: "elo",
                aliases: &["rating"],
                meaning: "The rating of both players; a game that lacks one is left out.",
                storage: Storage::Ratings,
                output: MeasureOutput::Fields,
                is_estimated: false,
                words: "fide? rated|rating|elo rating|point?",
                at_least: |elo| if elo <= 1.0 { "both rated".into() } else { format!("both rated {elo} or more") },
                at_most: |elo| format!("both rated {elo} or less"),
            },
            Measure::Upset => MeasureSpec {
                name: "upset",
                aliases: &[],
                meaning: "An upset is the points of rating by which the winner was below the loser.",
                storage: Storage::RatingGap,
                output: MeasureOutput::Value(upset_in),
                is_estimated: false,
                words: "rating|elo? point? upset",
                at_least: |gap| format!("upset by {} or more", counted(gap, "point")),
                at_most: |gap| format!("no upset by more than {}", counted(gap, "point")),
            },
            Measure::Moves => MeasureSpec {
                name: "moves",
                aliases: &["length", "plies"],
                meaning: "The length of the game, in full moves.",
                storage: Storage::Whole(column::FULL_MOVES),
                output: MeasureOutput::Fields,
                is_estimated: false,
                words: "move|length|mover long?",
                at_least: |moves| format!("at least {}", counted(moves, "move")),
                at_most: |moves| format!("at most {}", counted(moves, "move")),
            },
            Measure::Sacrifices => MeasureSpec {
                name: "sacrifices",
                aliases: &[],
                meaning: "The number of sacrifices; pawns count only with `--sacrifice pawn`.",
                storage: Storage::Sacrifices,
                output: MeasureOutput::Fields,
                is_estimated: false,
                words: "sacrifice|sac",
                at_least: |count| format!("at least {}", counted(count, "sacrifice")),
                at_most: |count| match count {
                    0.0 => "no sacrifices".into(),
                    _ => format!("at most {}", counted(count, "sacrifice")),
                },
            },
            Measure::Beauty => MeasureSpec {
                name: "beauty",
                aliases: &[],
                meaning: "Beauty is how much was sacrificed, and with what success.",
                storage: Storage::Tenths(column::BEAUTY),
                output: MeasureOutput::Fields,
                is_estimated: false,
                words: "beauty",
                at_least: |beauty| format!("beauty at least {beauty}"),
                at_most: |beauty| format!("beauty at most {beauty}"),
            },
            Measure::Comeback => MeasureSpec {
                name: "comeback",
                aliases: &[],
                meaning: "A comeback is the material, in pawns, that the winner was behind, other than by a sacrifice.",
                storage: Storage::Whole(column::COMEBACK),
                output: MeasureOutput::Value(|_, features| Some(comeback(features).into())),
                is_estimated: false,
                words: "point? comeback",
                at_least: |pawns| format!("won from {} down or more", counted(pawns, "pawn")),
                at_most: |pawns| format!("no win from more than {} down", counted(pawns, "pawn")),
            },
            Measure::Sharpness => MeasureSpec {
                name: "sharpness",
                aliases: &[],
                meaning: "Sharpness is the centipawns lost by missing the best move, in a game's 20 sharpest positions; \
                    long games score high.",
                storage: Storage::Sharpness(column::SHARPNESS),
                output: MeasureOutput::Fields,
                is_estimated: true,
                words: "sharpness",
                at_least: |sharpness| format!("sharpness at least {sharpness}"),
                at_most: |sharpness| format!("sharpness at most {sharpness}"),
            },
            Measure::Tension => MeasureSpec {
                name: "tension",
                aliases: &[],
                meaning: "Tension is the winning chances, of 100, that hang on the choice of move, in a game's 20 \
                    tensest positions.",
                storage: Storage::Tenths(column::TENSION),
                output: MeasureOutput::Fields,
                is_estimated: true,
                words: "tension",
                at_least: |tension| format!("tension at least {tension}"),
                at_most: |tension| format!("tension at most {tension}"),
            },
            Measure::MiddlegameTension => MeasureSpec {
                name: "middlegame-tension",
                aliases: &["middlegame_tension"],
                meaning: "Middlegame tension is the mean tension of moves 10 to 30; it is the best guide to a sharp game \
                    or player.",
                storage: Storage::Tenths(column::MIDDLEGAME_TENSION),
                output: MeasureOutput::Fields,
                is_estimated: true,
                words: "middlegame tension",
                at_least: |tension| format!("middlegame tension at least {tension}"),
                at_most: |tension| format!("middlegame tension at most {tension}"),
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.describe().name
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SortKey {
    Score,
    Date,
    /// How good an example of the motifs that were asked for.
    Clarity,
    Measure(Measure),
}

impl SortKey {
    pub fn all() -> impl Iterator<Item = SortKey> {
        let measures = Measure::VARIANTS.iter().copied().map(SortKey::Measure);
        [SortKey::Score, SortKey::Date].into_iter().chain(measures).chain([SortKey::Clarity])
    }

    pub fn name(self) -> &'static str {
        match self {
            SortKey::Score => "score",
            SortKey::Date => "date",
            SortKey::Clarity => "clarity",
            SortKey::Measure(measure) => measure.name(),
        }
    }

    /// Its name and its aliases.
    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let aliases: &[&str] = match self {
            SortKey::Score => &["likeness", "similarity"],
            SortKey::Date => &["year"],
            SortKey::Clarity => &[],
            SortKey::Measure(measure) => measure.describe().aliases,
        };
        [self.name()].into_iter().chain(aliases.iter().copied())
    }
}

impl FromStr for SortKey {
    type Err = String;

    fn from_str(text: &str) -> Result<SortKey, String> {
        let named = SortKey::all().find(|key| key.names().any(|name| name.eq_ignore_ascii_case(text)));
        named
            .ok_or_else(|| format!("write one of {}", SortKey::all().map(SortKey::name).collect::<Vec<_>>().join(", ")))
    }
}
