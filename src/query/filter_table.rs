//! The table of filters. A row here is a flag of every command that filters, a parameter of URLs and a keyword.

use std::{fmt::Display, path::PathBuf, str::FromStr, sync::LazyLock};

use strum::VariantArray;

use super::{
    Condition, Filters, Measure, Whose,
    parameter::{Named, Parameter, Parameters, Positional},
    values::{Decimal, Integer},
};
use crate::ideas::Motif;

type FilterParameter = Parameter<Filters>;

// A condition holds no path, so a URL may set any.
fn switch(name: &str, help: &str, condition: Condition) -> FilterParameter {
    FilterParameter::switch(name, help, move |filters| filters.put(condition.clone())).in_urls()
}

fn value<T: FromStr<Err: Display>>(
    name: &str,
    value_name: &'static str,
    help: &str,
    condition: impl Fn(T) -> Condition + Send + Sync + 'static,
) -> FilterParameter {
    FilterParameter::value(name, value_name, help, move |filters, value| filters.put(condition(value))).in_urls()
}

fn choice<T: Named + 'static>(
    name: &str,
    value_name: &'static str,
    help: &str,
    condition: fn(T) -> Condition,
) -> FilterParameter {
    FilterParameter::choice(name, value_name, help, move |filters, value| filters.put(condition(value))).in_urls()
}

fn motif(name: &str, help: &str, condition: fn(Motif) -> Condition) -> FilterParameter {
    choice(name, "MOTIF", help, condition)
        .refused_with("no motif has that name", "`pgnlike motifs` lists them")
        .repeated()
}

fn rating(whose: Whose, help: &str) -> FilterParameter {
    let name: &str = whose.into();
    value(&format!("{name}-elo"), "RATINGS", help, move |ratings| Condition::Rating(whose, ratings))
}

fn bounds(&measure: &Measure) -> [FilterParameter; 2] {
    let description = measure.describe();
    let bound = |name: &str, help: &str, condition: fn(Measure, f64) -> Condition| match description.is_whole() {
        true => value(name, "N", help, move |Integer(number)| condition(measure, number.into())),
        false => value(name, "X", help, move |Decimal(number)| condition(measure, number)),
    };
    let least = format!("min-{}", description.name);
    [
        bound(&least, &format!("At least this. {}", description.meaning), Condition::AtLeast),
        bound(&format!("max-{}", description.name), "At most this", Condition::AtMost),
    ]
}

#[rustfmt::skip]
fn of_players() -> Vec<FilterParameter> {
    vec![
        value("player", "NAME", "A player of either colour, in any spelling; repeat for the opponent", Condition::Player).repeated(),
        value("white", "NAME", "The player of the white pieces", Condition::White),
        value("black", "NAME", "The player of the black pieces", Condition::Black),
        rating(Whose::Player, "The rating of the first player named, or else of the winner or of either side: 2300-, 1800-2000, -1500"),
        rating(Whose::Opponent, "The rating of that player's opponent"),
        rating(Whose::White, "White's rating"),
        rating(Whose::Black, "Black's rating"),
        switch("no-bots", "Leave out games in which a player has Lichess's title BOT", Condition::NoBots).in_words(),
        FilterParameter::value("aliases", "FILE", "A file of lines like `Korchnoi = Kortschnoj` [default: aliases.txt in the index]", |filters, file: PathBuf| filters.aliases = Some(file)),
    ]
}

#[rustfmt::skip]
fn of_the_game() -> Vec<FilterParameter> {
    vec![
        value("event", "TEXT", "Words of the event's name; repeat for any of several", |words| Condition::Event(vec![words])).repeated(),
        value("famous", "NAME", "A game that is known by a name, such as \"Opera Game\", or any", Condition::Famous),
        value("round", "N", "The round, or the game of a match: 10 for all its boards, or 10.2", Condition::Round).in_words(),
        value("year", "YEARS", "1960, 1950-1970, 1990-, -1900 or 1990s", Condition::Year),
        value("date", "DAYS", "A day, a month or a range: 2024-03-04, 2024-03, 2024-03-04..2024-03-10, 2024-03..", Condition::Date),
        choice("speed", "SPEED", "The time control, or any of several: rapid,classical", |speed| Condition::Speed(vec![speed])).list(),
        value("result", "RESULT", "1-0, 0-1, 1/2-1/2, *, white, black, draw, decisive, or the first player's win or loss", Condition::Result),
        choice("termination", "HOW", "How the game ended, or any of several: time,abandoned", |how| Condition::Termination(vec![how])).list().in_words(),
        value("opening", "NAME", "Words of the opening's name as found from the moves, or a nickname; repeat for any of several", |name| Condition::Opening(vec![name])).repeated(),
        value("no-opening", "NAME", "Leave out this opening", Condition::NoOpening).repeated(),
        value("eco", "CODES", "An ECO code or range, as found from the moves: B90, B90-B99, B", Condition::Eco),
        value("opening-moves", "MOVES", "Reached the position after these moves, in any order: \"1. e4 c5 2. c3\"", Condition::OpeningMoves),
        value("played", "MOVE", "Has this move: 6.Bg5, 6...e5, or by either side within some moves, 1-10.h4; repeat for several", Condition::Played).repeated(),
        choice("endgame", "KIND", "An ending that the game reached", Condition::Endgame).repeated(),
        choice("no-endgame", "KIND", "Leave out games that reached this ending", Condition::NoEndgame).repeated(),
        value("material", "PIECES", "An ending (KRBvKR, KRPvKR; KRBvKR* with any pawns) or an imbalance (QvRR), for either colour", Condition::Material),
        motif("motif", "A named structure, plan or tactic; `pgnlike motifs` lists them", Condition::Motif),
        motif("no-motif", "Leave out games with this motif", Condition::NoMotif),
        value("pattern", "TEXT", "Pieces, moves and their order, such as \"Nd5 bdark for 12\" or \"R--a-h3 then sacrifice h7\"; repeat for several", Condition::Pattern).repeated(),
        value("no-pattern", "TEXT", "Leave out games in which this pattern ever held", Condition::NoPattern).repeated(),
        choice("side", "SIDE", "Whose the motifs and patterns must be; `player` is the first player named, and `opponent` the other side [default: either]", Condition::Side),
    ]
}

#[rustfmt::skip]
fn of_sacrifices() -> Vec<FilterParameter> {
    vec![
        value("sacrifice", "KIND", "queen, rook, exchange, piece, bishop, knight, pawn, a move such as Bxh7 or a square such as h7 (either colour); repeat for several", Condition::Sacrifice).repeated(),
        value("no-sacrifice", "KIND", "Leave out games with such a sacrifice", Condition::NoSacrifice).repeated(),
        choice("sacrificed-by", "SIDE", "Count only this side's sacrifices; `player` is the first player named, and `opponent` the other side", Condition::SacrificedBy),
        switch("sound", "Count only sacrifices that evaluations show to be sound", Condition::Sound),
        choice("verdict", "VERDICT", "Count only sacrifices with this verdict", Condition::Verdict),
        choice("outcome", "OUTCOME", "Count only sacrifices that came to this", Condition::Outcome),
        choice("phase", "PHASE", "Count only sacrifices in this part of the game", Condition::Phase),
    ]
}

fn of_measures() -> Vec<FilterParameter> {
    let measured = switch("measured", "Only games that an engine has measured", Condition::Measured);
    Measure::VARIANTS.iter().flat_map(bounds).chain([measured]).collect()
}

impl Filters {
    /// The rows for a query that has filters among its parts.
    pub(super) fn rows_within<Q: 'static>(part: fn(&mut Q) -> &mut Filters) -> impl Iterator<Item = Parameter<Q>> {
        Filters::all().iter().map(move |row| row.within(part))
    }
}

impl Parameters for Filters {
    const POSITIONAL: Option<Positional<Filters>> = None;

    fn all() -> &'static [FilterParameter] {
        static ROWS: LazyLock<Vec<FilterParameter>> = LazyLock::new(|| {
            let groups = [
                ("Players", of_players()),
                ("Game", of_the_game()),
                ("Sacrifices", of_sacrifices()),
                ("Measures", of_measures()),
            ];
            groups.into_iter().flat_map(|(heading, rows)| rows.into_iter().map(move |row| row.under(heading))).collect()
        });
        &ROWS
    }
}
