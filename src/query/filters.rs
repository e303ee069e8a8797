//! The conditions that a game must all meet. `search/filter.rs` applies them.

use std::path::PathBuf;

use shakmaty::Color;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Condition, Measure, ResultWanted, SacrificeWanted, merge};
use crate::{
    derived::SacrificeMark,
    error::{Error, QueryError, Result},
    features::sacrifice::{Phase, SacrificeOutcome, Verdict},
    game::GameResult,
    ideas::Motif,
    pattern::Pattern,
};

/// The longest real name has about half as many bytes.
const LONGEST_OPENING: usize = 300;

/// One side of a game, or either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Whose {
    /// The player of the white pieces.
    White,
    /// The player of the black pieces.
    Black,
    /// The side that won.
    Winner,
    /// The side that lost.
    Loser,
    /// The first player that the query names.
    Player,
    /// That player's opponent.
    Opponent,
    /// Either side.
    #[default]
    Either,
}

impl Whose {
    pub(crate) fn of_colour(colour: Color) -> Whose {
        colour.fold_wb(Whose::White, Whose::Black)
    }

    /// Whether the side is told by who played it.
    pub(crate) fn is_personal(self) -> bool {
        matches!(self, Whose::Player | Whose::Opponent)
    }

    pub(super) fn words(self, filters: &Filters) -> String {
        let names = || filters.players().map(|(name, _)| name.strip_prefix('=').unwrap_or(name));
        let player = names().next();
        let words = match self {
            Whose::White => "White",
            Whose::Black => "Black",
            Whose::Winner => "the winner",
            Whose::Loser => "the loser",
            Whose::Player => player.unwrap_or("the player"),
            Whose::Opponent => names().find(|&name| Some(name) != player).unwrap_or("the opponent"),
            Whose::Either => "either side",
        };
        words.into()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters {
    conditions: Vec<Condition>,
    /// A file of other names for players.
    pub aliases: Option<PathBuf>,
}

/// All that the filters say of sacrifices.
#[derive(Clone, Debug, Default)]
pub(crate) struct SacrificeFilter {
    /// One that is here twice must be made twice.
    pub wanted: Vec<SacrificeWanted>,
    pub unwanted: Vec<SacrificeWanted>,
    pub by: Whose,
    /// To say whose, or of what sort, is to ask for one.
    pub least: usize,
    pub most: Option<usize>,
    sound: bool,
    verdict: Option<Verdict>,
    outcome: Option<SacrificeOutcome>,
    phase: Option<Phase>,
}

impl SacrificeFilter {
    pub fn asks_for_one(&self) -> bool {
        self.least > 0 || !self.wanted.is_empty()
    }

    /// Pawns are counted among the sacrifices only where one may be meant.
    pub fn counts_pawns(&self) -> bool {
        self.wanted.iter().any(|wanted| wanted.may_be_pawn())
    }

    /// Whether a sacrifice has the verdict, outcome and phase that were asked for.
    pub fn counts(&self, mark: &SacrificeMark) -> bool {
        (!self.sound || mark.verdict == Some(Verdict::Sound))
            && self.verdict.is_none_or(|verdict| mark.verdict == Some(verdict))
            && self.outcome.is_none_or(|outcome| mark.outcome == outcome)
            && self.phase.is_none_or(|phase| mark.phase == phase)
    }
}

impl Condition {
    pub(crate) fn is_about_sacrifices(&self) -> bool {
        use Condition::*;
        matches!(self, Sacrifice(_) | NoSacrifice(_) | SacrificedBy(_) | Sound | Verdict(_) | Outcome(_) | Phase(_))
            || matches!(self, AtLeast(Measure::Sacrifices, _) | AtMost(Measure::Sacrifices, _))
    }

    /// Whether `--side` says whose it is.
    pub(crate) fn has_a_side(&self) -> bool {
        matches!(self, Condition::Motif(_) | Condition::NoMotif(_) | Condition::Pattern(_) | Condition::NoPattern(_))
    }

    pub(crate) fn is_draw(&self) -> bool {
        *self == Condition::Result(ResultWanted::Is(GameResult::Draw))
    }

    pub(crate) fn names_player(&self) -> bool {
        matches!(self, Condition::Player(_) | Condition::White(_) | Condition::Black(_))
    }

    /// Whether it speaks of "the player" or "the opponent".
    pub(crate) fn is_personal(&self) -> bool {
        match self {
            Condition::Side(whose) | Condition::SacrificedBy(whose) | Condition::Rating(whose, _) => {
                whose.is_personal()
            }
            other => matches!(other, Condition::Result(ResultWanted::Win | ResultWanted::Loss)),
        }
    }

    /// The same, with the player and the opponent called by other names.
    fn recast(self, player: Whose, opponent: Whose) -> Condition {
        let side = |whose| match whose {
            Whose::Player => player,
            Whose::Opponent => opponent,
            other => other,
        };
        match self {
            Condition::Side(whose) => Condition::Side(side(whose)),
            Condition::SacrificedBy(whose) => Condition::SacrificedBy(side(whose)),
            Condition::Rating(whose, ratings) => Condition::Rating(side(whose), ratings),
            Condition::Result(ResultWanted::Win) => Condition::Result(ResultWanted::won_by(player)),
            Condition::Result(ResultWanted::Loss) => Condition::Result(ResultWanted::won_by(opponent)),
            other => other,
        }
    }
}

impl FromIterator<Condition> for Filters {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Filters {
        let mut filters = Filters::default();
        conditions.into_iter().for_each(|condition| filters.put(condition));
        filters
    }
}

impl Filters {
    pub fn iter(&self) -> std::slice::Iter<'_, Condition> {
        self.conditions.iter()
    }

    /// As its flag would: it joins a list, stands beside those that can be repeated, and else takes the place of its like.
    pub fn put(&mut self, new: Condition) {
        let name = new.name();
        match (self.conditions.iter_mut().find(|old| old.name() == name), new) {
            (Some(Condition::Speed(list)), Condition::Speed(more)) => list.extend(more),
            (Some(Condition::Termination(list)), Condition::Termination(more)) => list.extend(more),
            (Some(Condition::Event(list)), Condition::Event(more))
            | (Some(Condition::Opening(list)), Condition::Opening(more)) => list.extend(more),
            (Some(old), new) if !merge::can_be_repeated(&new) => *old = new,
            (_, new) => self.conditions.push(new),
        }
    }

    pub fn retain(&mut self, keep: impl FnMut(&Condition) -> bool) {
        self.conditions.retain(keep);
    }

    /// "The player" comes first. A name is there twice if it is given both with a colour and without.
    pub(crate) fn players(&self) -> impl Iterator<Item = (&str, Option<Color>)> {
        [None, Some(Color::White), Some(Color::Black)].into_iter().flat_map(|wanted| {
            self.iter().filter_map(move |condition| match (condition, wanted) {
                (Condition::Player(name), None)
                | (Condition::White(name), Some(Color::White))
                | (Condition::Black(name), Some(Color::Black)) => Some((name.as_str(), wanted)),
                _ => None,
            })
        })
    }

    pub(crate) fn the_player(&self) -> Option<&str> {
        self.players().next().map(|(name, _)| name)
    }

    pub(crate) fn names_player(&self) -> bool {
        self.iter().any(Condition::names_player)
    }

    pub(crate) fn openings(&self) -> &[String] {
        let names = self.iter().find_map(|it| if let Condition::Opening(names) = it { Some(names) } else { None });
        names.map_or(&[], Vec::as_slice)
    }

    pub(crate) fn result(&self) -> Option<ResultWanted> {
        self.iter().find_map(|it| if let Condition::Result(result) = it { Some(*result) } else { None })
    }

    pub(crate) fn motifs(&self) -> impl Iterator<Item = Motif> {
        self.iter().filter_map(|it| if let Condition::Motif(motif) = it { Some(*motif) } else { None })
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.iter().filter_map(|it| if let Condition::Pattern(pattern) = it { Some(pattern) } else { None })
    }

    /// Whose the motifs and patterns must be.
    pub(crate) fn side(&self) -> Whose {
        self.iter().find_map(|it| if let Condition::Side(whose) = it { Some(*whose) } else { None }).unwrap_or_default()
    }

    pub(crate) fn sacrifices(&self) -> SacrificeFilter {
        let mut filter = SacrificeFilter::default();
        let mut least = None;
        for condition in self.iter() {
            match *condition {
                Condition::Sacrifice(wanted) => filter.wanted.push(wanted),
                Condition::NoSacrifice(unwanted) => filter.unwanted.push(unwanted),
                Condition::SacrificedBy(whose) => filter.by = whose,
                Condition::AtLeast(Measure::Sacrifices, count) => least = Some(count as usize),
                Condition::AtMost(Measure::Sacrifices, count) => filter.most = Some(count as usize),
                Condition::Sound => filter.sound = true,
                Condition::Verdict(verdict) => filter.verdict = Some(verdict),
                Condition::Outcome(outcome) => filter.outcome = Some(outcome),
                Condition::Phase(phase) => filter.phase = Some(phase),
                _ => {}
            }
        }
        let has_owner = self.iter().any(|condition| matches!(condition, Condition::SacrificedBy(_)));
        let has_sort = filter.sound || filter.verdict.is_some() || filter.outcome.is_some() || filter.phase.is_some();
        let is_implied = (has_owner || has_sort) && filter.most != Some(0) && filter.unwanted.is_empty();
        SacrificeFilter { least: least.unwrap_or(is_implied.into()), ..filter }
    }

    /// The same filters, with the player and the opponent called by other names.
    pub(crate) fn recast(&self, player: Whose, opponent: Whose) -> Filters {
        let conditions = self.iter().map(|condition| condition.clone().recast(player, opponent)).collect();
        Filters { conditions, aliases: self.aliases.clone() }
    }

    /// What is left when a chip is removed. Wins and sacrifices stay those of the same person.
    pub(crate) fn without(&self, removed: &Condition) -> Filters {
        let is_removed = |part: &Condition| match (removed, part) {
            (Condition::White(name) | Condition::Black(name), Condition::Player(same)) => name == same,
            _ => part == removed,
        };
        let rest: Filters = self.iter().flat_map(Condition::parts).filter(|part| !is_removed(part)).collect();
        match rest.the_player() {
            Some(name) if Some(name) != self.the_player() => rest.recast(Whose::Opponent, Whose::Player),
            _ => rest,
        }
    }

    /// Names two filters that no game can pass together.
    pub(crate) fn contradiction(&self) -> Option<QueryError> {
        // Where a side only says whose motifs or sacrifices are unwanted, it need not exist.
        let is_demand = |condition: &&Condition| match condition {
            Condition::Side(_) => self.motifs().next().is_some() || self.patterns().next().is_some(),
            Condition::SacrificedBy(_) => self.sacrifices().asks_for_one(),
            _ => true,
        };
        let demands: Vec<_> = self.iter().filter(is_demand).collect();
        let mut pairs = (0..demands.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let [a, b] = pairs.find(|&[a, b]| merge::contradict(demands[a], demands[b]))?;
        Some(merge::contradiction([demands[a], demands[b]], self))
    }

    pub(crate) fn check(&self) -> Result<()> {
        for condition in self.iter() {
            self.check_one(condition)?;
        }
        if self.iter().filter(|condition| matches!(condition, Condition::Player(_))).count() > 2 {
            return Err(Error::query("a game has two players, so name at most two"));
        }
        Ok(())
    }

    fn check_one(&self, condition: &Condition) -> Result<()> {
        let is_too_long = |name: &String| name.len() > LONGEST_OPENING;
        let too_long = || Error::query(format!("an opening's name can have at most {LONGEST_OPENING} bytes"));
        match condition {
            Condition::Opening(names) if names.iter().any(is_too_long) => Err(too_long()),
            Condition::NoOpening(name) if is_too_long(name) => Err(too_long()),
            Condition::AtLeast(measure, least) => {
                let is_below = |other: &&Condition| match other {
                    Condition::AtMost(same, most) => same == measure && most < least,
                    _ => false,
                };
                let Some(most) = self.iter().find(is_below) else { return Ok(()) };
                Err(Error::query_with_flags(
                    format!("the range is empty between \"{}\" and \"{}\"", condition.chip(self), most.chip(self)),
                    format!("swap the values of `{condition}` and `{most}`, or leave one out"),
                ))
            }
            Condition::Year(years) if years.0.is_empty() => {
                Err(Error::query(format!("the years {} to {} are the wrong way round", years.0.start(), years.0.end())))
            }
            Condition::Rating(..) => Ok(()),
            _ if condition.is_personal() && !self.names_player() => Err(Error::query_with_flags(
                format!("\"{}\" needs a player", condition.chip(self)),
                format!("name one with --player beside `{condition}`"),
            )),
            Condition::Side(whose) if *whose != Whose::Either && !self.iter().any(Condition::has_a_side) => {
                Err(Error::query_with_flags(
                    "a side is given, but no motif or pattern",
                    "--side says whose a --motif or --pattern must be, and for sacrifices there is --sacrificed-by",
                ))
            }
            _ => Ok(()),
        }
    }
}
