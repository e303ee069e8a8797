//! One thing that a query asks for, and how it is written as a flag and as a chip.
//!
//! A new filter is a variant here, a row in `filter_table.rs` and a test in `search/filter.rs`.

use std::{fmt, num::NonZeroUsize};

use shakmaty::Color;

use super::{
    Days, EcoRange, FamousWanted, Filters, MaterialWanted, Measure, MoveChoice, OpeningMoves, Ratings, ResultWanted,
    SacrificeWanted, SortKey, WantedMove, Whose, Years,
};
use crate::{
    features::{
        EndingKind, Termination,
        sacrifice::{Phase, SacrificeOutcome, Verdict},
    },
    game::{GameId, GameResult, Round, Speed},
    ideas::Motif,
    pattern::Pattern,
    text::shell_word,
};

/// Each is the flag of its name. Of a list, any one will do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Condition {
    Player(String),
    White(String),
    Black(String),
    /// `--player-elo`, `--opponent-elo`, `--white-elo` and `--black-elo`.
    Rating(Whose, Ratings),
    NoBots,
    Event(Vec<String>),
    Famous(FamousWanted),
    Round(Round),
    Year(Years),
    Date(Days),
    Speed(Vec<Speed>),
    Result(ResultWanted),
    Termination(Vec<Termination>),
    Opening(Vec<String>),
    NoOpening(String),
    Eco(EcoRange),
    OpeningMoves(OpeningMoves),
    Played(WantedMove),
    /// `--min-moves` and its like.
    AtLeast(Measure, f64),
    AtMost(Measure, f64),
    Measured,
    Sacrifice(SacrificeWanted),
    NoSacrifice(SacrificeWanted),
    SacrificedBy(Whose),
    Sound,
    Verdict(Verdict),
    Outcome(SacrificeOutcome),
    Phase(Phase),
    Endgame(EndingKind),
    NoEndgame(EndingKind),
    Material(MaterialWanted),
    Motif(Motif),
    NoMotif(Motif),
    Pattern(Pattern),
    NoPattern(Pattern),
    Side(Whose),
    /// Words can say these too, but they are no filters, and a `Query` keeps them in fields of their own.
    Search(SearchOption),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SearchOption {
    Sort(SortKey),
    Reverse,
    Limit(usize),
    Move(MoveChoice),
    Moment(NonZeroUsize),
    Id(GameId),
    Like(GameId),
}

fn name_of(value: impl Into<&'static str>) -> String {
    value.into().to_owned()
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// After `=` a name is meant to the letter.
fn plain_name(name: &str) -> &str {
    name.strip_prefix('=').unwrap_or(name)
}

/// "1950 to 1970", from a range as its flag writes it.
fn span(range: impl ToString, joint: &str) -> String {
    match range.to_string().split_once(joint) {
        None => range.to_string(),
        Some(("", last)) => format!("up to {last}"),
        Some((first, "")) => format!("from {first}"),
        Some((first, last)) => format!("{first} to {last}"),
    }
}

fn outcome_words(outcome: SacrificeOutcome) -> &'static str {
    match outcome {
        SacrificeOutcome::Mate => "leading to mate",
        SacrificeOutcome::Resignation => "forcing resignation",
        SacrificeOutcome::Regained => "won back",
        SacrificeOutcome::Compensation => "for compensation",
        SacrificeOutcome::Perpetual => "for a perpetual",
        SacrificeOutcome::Failed => "that failed",
    }
}

impl Condition {
    pub(crate) fn with_colour(colour: Color, name: String) -> Condition {
        if colour.is_white() { Condition::White(name) } else { Condition::Black(name) }
    }

    /// `--year` where no days are needed.
    pub(crate) fn of_days(days: Days) -> Condition {
        Years::of(days).map_or(Condition::Date(days), Condition::Year)
    }

    /// One for each member of a list, which is how flags and chips show it.
    pub fn parts(&self) -> Vec<Condition> {
        fn each<T: Clone>(list: &[T], part: fn(Vec<T>) -> Condition) -> Vec<Condition> {
            list.iter().map(|member| part(vec![member.clone()])).collect()
        }
        match self {
            Condition::Speed(speeds) => each(speeds, Condition::Speed),
            Condition::Termination(kinds) => each(kinds, Condition::Termination),
            Condition::Event(names) => each(names, Condition::Event),
            Condition::Opening(names) => each(names, Condition::Opening),
            other => vec![other.clone()],
        }
    }

    /// The name of its flag, and the value, which a switch lacks.
    pub fn flag(&self) -> (String, Option<String>) {
        let with = |name: &str, value: String| (name.to_owned(), Some(value));
        let switch = |name: &str| (name.to_owned(), None);
        match self {
            Self::Player(name) => with("player", name.clone()),
            Self::White(name) => with("white", name.clone()),
            Self::Black(name) => with("black", name.clone()),
            Self::Rating(whose, ratings) => with(&format!("{}-elo", name_of(whose)), ratings.to_string()),
            Self::NoBots => switch("no-bots"),
            Self::Event(names) => with("event", names.join(" or ")),
            Self::Famous(game) => with("famous", game.to_string()),
            Self::Round(round) => with("round", round.to_string()),
            Self::Year(years) => with("year", years.to_string()),
            Self::Date(days) => with("date", days.to_string()),
            Self::Speed(speeds) => with("speed", speeds.iter().map(name_of).collect::<Vec<_>>().join(",")),
            Self::Result(result) => with("result", result.to_string()),
            Self::Termination(kinds) => with("termination", kinds.iter().map(name_of).collect::<Vec<_>>().join(",")),
            Self::Opening(names) => with("opening", names.join(" or ")),
            Self::NoOpening(name) => with("no-opening", name.clone()),
            Self::Eco(codes) => with("eco", codes.to_string()),
            Self::OpeningMoves(moves) => with("opening-moves", moves.to_string()),
            Self::AtLeast(measure, least) => with(&format!("min-{}", measure.name()), least.to_string()),
            Self::AtMost(measure, most) => with(&format!("max-{}", measure.name()), most.to_string()),
            Self::Measured => switch("measured"),
            Self::Sacrifice(wanted) => with("sacrifice", wanted.to_string()),
            Self::NoSacrifice(unwanted) => with("no-sacrifice", unwanted.to_string()),
            Self::SacrificedBy(whose) => with("sacrificed-by", name_of(whose)),
            Self::Sound => switch("sound"),
            Self::Verdict(verdict) => with("verdict", name_of(verdict)),
            Self::Outcome(outcome) => with("outcome", name_of(outcome)),
            Self::Phase(phase) => with("phase", name_of(phase)),
            Self::Endgame(kind) => with("endgame", name_of(kind)),
            Self::NoEndgame(kind) => with("no-endgame", name_of(kind)),
            Self::Material(material) => with("material", material.to_string()),
            Self::Motif(motif) => with("motif", name_of(motif)),
            Self::NoMotif(motif) => with("no-motif", name_of(motif)),
            Self::Pattern(pattern) => with("pattern", pattern.to_string()),
            Self::NoPattern(pattern) => with("no-pattern", pattern.to_string()),
            Self::Played(played) => with("played", played.to_string()),
            Self::Side(whose) => with("side", name_of(whose)),
            Self::Search(SearchOption::Sort(key)) => with("sort", key.name().into()),
            Self::Search(SearchOption::Reverse) => switch("reverse"),
            Self::Search(SearchOption::Limit(count)) => with("limit", count.to_string()),
            Self::Search(SearchOption::Move(moves)) => with("move", moves.to_string()),
            Self::Search(SearchOption::Moment(number)) => with("moment", number.to_string()),
            Self::Search(SearchOption::Id(id)) => with("id", id.to_string()),
            Self::Search(SearchOption::Like(id)) => with("like", id.to_string()),
        }
    }

    pub fn name(&self) -> String {
        self.flag().0
    }

    /// In ordinary words. The filters around it say who "the player" is.
    pub fn chip(&self, filters: &Filters) -> String {
        let side = |whose: &Whose| whose.words(filters);
        let text = match self {
            // A name keeps its case.
            Self::Player(name) if filters.the_player().is_none_or(|own| own == name) => return plain_name(name).into(),
            Self::White(name) => return format!("{} as White", plain_name(name)),
            Self::Black(name) => return format!("{} as Black", plain_name(name)),
            Self::Result(ResultWanted::Win) => return format!("{} wins", side(&Whose::Player)),
            Self::Result(ResultWanted::Loss) => return format!("{} loses", side(&Whose::Player)),
            Self::Rating(whose, ratings) => return format!("{} rated {}", side(whose), span(ratings, "-")),
            Self::Player(name) => format!("against {}", plain_name(name)),
            Self::NoBots => "no bots".into(),
            Self::Event(names) => {
                let is_further = |all: &Condition| matches!(all, Self::Event(all) if all.first() != names.first());
                format!("{} {}", if filters.iter().any(is_further) { "or" } else { "event:" }, names.join(" or "))
            }
            Self::Famous(FamousWanted(game)) => game.map_or("famous games".into(), |game| game.to_string()),
            Self::Played(played) => format!("with {played}"),
            Self::NoPattern(pattern) => format!("never: {pattern}"),
            Self::Round(round) => format!("round {round}"),
            Self::Year(years) => span(years, "-"),
            Self::Date(days) => span(days, ".."),
            Self::Speed(speeds) => speeds.iter().map(name_of).collect::<Vec<_>>().join(" or "),
            Self::Result(ResultWanted::Is(GameResult::WhiteWins)) => "White wins".into(),
            Self::Result(ResultWanted::Is(GameResult::BlackWins)) => "Black wins".into(),
            Self::Result(ResultWanted::Is(GameResult::Draw)) => "drawn".into(),
            Self::Result(ResultWanted::Is(GameResult::Unknown)) => "unfinished".into(),
            Self::Result(ResultWanted::Decisive) => "decisive".into(),
            Self::Termination(kinds) => {
                format!("ended {}", kinds.iter().map(|kind| kind.words()).collect::<Vec<_>>().join(" or "))
            }
            Self::Opening(names) => {
                let listed: Vec<_> = names.iter().map(|name| capitalised(plain_name(name))).collect();
                // Typed words such as "Taimanov" could be taken for a player.
                let lead = match names.first() {
                    Some(name) if filters.openings().iter().skip(1).any(|other| other == name) => "or ",
                    Some(name) if name.starts_with('=') => "",
                    _ => "opening: ",
                };
                format!("{lead}{}", listed.join(" or "))
            }
            Self::NoOpening(name) => format!("not {}", plain_name(name)),
            Self::Eco(codes) => format!("ECO {codes}"),
            Self::OpeningMoves(moves) => format!("after {moves}"),
            Self::AtLeast(measure, least) => (measure.describe().at_least)(*least),
            Self::AtMost(measure, most) => (measure.describe().at_most)(*most),
            Self::Measured => "measured by an engine".into(),
            Self::Sacrifice(wanted) => wanted.words(),
            Self::NoSacrifice(unwanted) => format!("no {}", unwanted.words()),
            Self::SacrificedBy(whose) => format!("sacrificed by {}", side(whose)),
            Self::Sound => "sound sacrifice".into(),
            Self::Verdict(verdict) => format!("{} sacrifice", name_of(verdict)),
            Self::Outcome(outcome) => format!("sacrifice {}", outcome_words(*outcome)),
            Self::Phase(phase) => format!("sacrifice in the {}", name_of(phase)),
            Self::Endgame(EndingKind::Any) => "reaches an ending".into(),
            Self::Endgame(kind) => kind.words().into(),
            Self::NoEndgame(kind) => format!("no {}", kind.words()),
            Self::Material(material) => format!("material {material}"),
            Self::Motif(motif) => motif.words().into(),
            Self::NoMotif(motif) => format!("no {}", motif.words()),
            Self::Pattern(pattern) if filters.side() == Whose::Black => {
                format!("Black's pattern: {}", pattern.text_for(Color::Black))
            }
            Self::Pattern(pattern) => format!("pattern: {pattern}"),
            Self::Side(whose) => {
                let has_motif = filters.iter().any(|other| matches!(other, Self::Motif(_) | Self::NoMotif(_)));
                format!("{} by {}", if has_motif { "motif" } else { "pattern" }, side(whose))
            }
            Self::Search(_) => self.to_string().trim_start_matches('-').into(),
        };
        capitalised(&text)
    }
}

/// As a shell would take it.
impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |part: &Condition| match part.flag() {
            (name, None) => format!("--{name}"),
            (name, Some(value)) => format!("--{name} {}", shell_word(&value)),
        };
        f.write_str(&self.parts().iter().map(written).collect::<Vec<_>>().join(" "))
    }
}

/// Several conditions as a shell would take them.
pub(crate) fn as_flags(conditions: &[Condition]) -> String {
    conditions.iter().map(Condition::to_string).collect::<Vec<_>>().join(" ")
}
