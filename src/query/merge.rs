//! The one rule by which conditions from two sources become one query.
//!
//! All conditions hold together, and two on the same thing become what both allow. Where two contradict each other,
//! one of them wins: flags over words on the command line, and on the page the words that were just typed, which can
//! also loosen what was set. Within one sentence neither wins, and that is an error.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use shakmaty::Color;

use super::{
    Condition, Days, EcoRange, FamousWanted, Filters, Measure, Note, Parameters, Ratings, ResultWanted, SearchOption,
    Whose, openings,
};
use crate::{
    derived::Endings,
    error::{QueryError, Result},
    features::{Opening, Termination, sacrifice::Verdict},
    game::GameResult,
    ideas::Motif,
};

/// Which side of a merge wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precedence {
    Given,
    Added,
}

#[derive(Debug, PartialEq)]
enum Compatibility {
    /// Each says something of its own.
    Independent,
    /// This one condition says what the two do.
    Joint(Condition),
    Contradictory,
}

pub(super) fn can_be_repeated(condition: &Condition) -> bool {
    let name = condition.name();
    matches!(condition, Condition::Search(SearchOption::Id(_) | SearchOption::Like(_)))
        || Filters::all().iter().any(|row| row.name == name && row.is_repeated)
}

fn overlap<T: Copy + Ord>(a: &RangeInclusive<T>, b: &RangeInclusive<T>) -> Option<RangeInclusive<T>> {
    Some(*a.start().max(b.start())..=*a.end().min(b.end())).filter(|range| !range.is_empty())
}

/// The members of either list that the other takes in.
fn common<T: Copy + PartialEq>(a: &[T], b: &[T], covers: fn(T, T) -> bool) -> Option<Vec<T>> {
    let is_covered = |list: &[T], member: T| list.iter().any(|&own| covers(own, member));
    let mut list: Vec<T> = a.iter().copied().filter(|&member| is_covered(b, member)).collect();
    list.extend(b.iter().copied().filter(|member| is_covered(a, *member) && !a.contains(member)));
    Some(list).filter(|list| !list.is_empty())
}

fn days_of(condition: &Condition) -> Option<Days> {
    match condition {
        Condition::Year(years) => Some(years.days()),
        Condition::Date(days) => Some(*days),
        _ => None,
    }
}

fn rows_of(names: &[String]) -> FxHashSet<usize> {
    names.iter().flat_map(|name| openings::named(name)).map(Opening::row).collect()
}

/// The names, of either list, that lie within the other list. "french" and "exchange variation" make one name.
fn common_openings(a: &[String], b: &[String]) -> Option<Vec<String>> {
    let within = |names: &[String], other: &[String]| {
        let outer = rows_of(other);
        let is_within = |name: &&String| {
            let own = rows_of(std::slice::from_ref(*name));
            !own.is_empty() && own.is_subset(&outer)
        };
        names.iter().filter(is_within).cloned().collect::<Vec<_>>()
    };
    let mut names = within(a, b);
    let covered = rows_of(&names);
    names.extend(within(b, a).into_iter().filter(|name| !rows_of(std::slice::from_ref(name)).is_subset(&covered)));
    if let ([], [first], [second]) = (&names[..], a, b) {
        let joined = [format!("{} {second}", first.trim_start_matches('='))];
        names = within(&within(&joined, a), b);
    }
    Some(names).filter(|names| !names.is_empty())
}

/// For two conditions on the same thing, what both allow, if anything. `None` for two on different things.
fn intersection(a: &Condition, b: &Condition) -> Option<Option<Condition>> {
    use Condition as C;
    if let Some((first, second)) = days_of(a).zip(days_of(b)) {
        let days = Some(first.overlap(second)).filter(|days| !days.is_empty());
        return Some(days.map(|days| if days == first { a.clone() } else { C::of_days(days) }));
    }
    Some(match (a, b) {
        _ if a == b => Some(a.clone()),
        (C::AtLeast(measure, x), C::AtLeast(same, y)) if measure == same => Some(C::AtLeast(*measure, x.max(*y))),
        (C::AtMost(measure, x), C::AtMost(same, y)) if measure == same => Some(C::AtMost(*measure, x.min(*y))),
        (C::Rating(whose, x), C::Rating(same, y)) if whose == same => {
            overlap(&x.0, &y.0).map(|range| C::Rating(*whose, Ratings(range)))
        }
        (C::Eco(x), C::Eco(y)) => overlap(&x.0, &y.0).map(|range| C::Eco(EcoRange(range))),
        (C::Round(wide), C::Round(narrow)) | (C::Round(narrow), C::Round(wide)) if wide.includes(*narrow) => {
            Some(C::Round(*narrow))
        }
        (C::Side(Whose::Either), one @ C::Side(_))
        | (one @ C::Side(_), C::Side(Whose::Either))
        | (C::SacrificedBy(Whose::Either), one @ C::SacrificedBy(_))
        | (one @ C::SacrificedBy(_), C::SacrificedBy(Whose::Either)) => Some(one.clone()),
        (C::Speed(x), C::Speed(y)) => common(x, y, |a, b| a == b).map(C::Speed),
        (C::Termination(x), C::Termination(y)) => common(x, y, Termination::covers).map(C::Termination),
        (C::Event(x), C::Event(y)) => Some(x.iter().filter(|name| y.contains(name)).cloned().collect::<Vec<_>>())
            .filter(|both| !both.is_empty())
            .map(C::Event),
        (C::Famous(FamousWanted(None)), one @ C::Famous(_)) | (one @ C::Famous(_), C::Famous(FamousWanted(None))) => {
            Some(one.clone())
        }
        (C::Opening(x), C::Opening(y)) => common_openings(x, y).map(C::Opening),
        (C::Result(ResultWanted::Decisive), C::Result(other))
        | (C::Result(other), C::Result(ResultWanted::Decisive)) => other.has_winner().then_some(C::Result(*other)),
        _ if a.name() == b.name() && !can_be_repeated(a) => None,
        _ => return None,
    })
}

fn needs_winner(condition: &Condition) -> bool {
    match condition {
        Condition::Side(whose) | Condition::SacrificedBy(whose) => matches!(whose, Whose::Winner | Whose::Loser),
        Condition::AtLeast(Measure::Upset | Measure::Comeback, least) => *least > 0.0,
        Condition::Motif(motif) => *motif == Motif::Checkmate,
        Condition::Termination(kinds) => kinds.iter().all(|kind| kind.has_winner()),
        _ => false,
    }
}

/// Whether one condition rules out another that is on a different thing.
fn excludes(a: &Condition, b: &Condition) -> bool {
    use Condition as C;
    let has_none_but = |names: &[String], is_left: &dyn Fn(Opening) -> bool| {
        let named: Vec<_> = names.iter().flat_map(|name| openings::named(name)).collect();
        !named.is_empty() && !named.into_iter().any(is_left)
    };
    match (a, b) {
        (C::AtMost(measure, most), C::AtLeast(same, least)) => measure == same && most < least,
        (C::AtMost(Measure::Sacrifices, most), C::Sacrifice(_)) => *most == 0.0,
        (C::AtMost(Measure::Elo, most), C::Rating(_, ratings)) => *most < f64::from(*ratings.0.start()),
        (C::AtLeast(Measure::Elo, least), C::Rating(_, ratings)) => *least > f64::from(*ratings.0.end()),
        (C::NoSacrifice(unwanted), C::Sacrifice(wanted)) => unwanted == wanted,
        (C::NoPattern(unwanted), C::Pattern(wanted)) => unwanted == wanted,
        (C::NoMotif(unwanted), C::Motif(wanted)) => unwanted == wanted,
        (C::NoEndgame(unwanted), C::Endgame(wanted)) => {
            Endings::covered_by(*wanted).0 & !Endings::covered_by(*unwanted).0 == 0
        }
        (C::NoOpening(name), C::Opening(names)) => {
            let unwanted = openings::named(name);
            has_none_but(names, &|opening| !unwanted.contains(&opening))
        }
        (C::Eco(codes), C::Opening(names)) => has_none_but(names, &|opening| codes.0.contains(&opening.eco())),
        (C::Sound, C::Verdict(verdict)) => *verdict != Verdict::Sound,
        (C::Result(ResultWanted::Is(GameResult::Draw)), other) => needs_winner(other),
        (C::Search(SearchOption::Move(_)), C::Search(SearchOption::Moment(_))) => true,
        _ => false,
    }
}

fn compatibility(a: &Condition, b: &Condition) -> Compatibility {
    match intersection(a, b) {
        Some(joint) => joint.map_or(Compatibility::Contradictory, Compatibility::Joint),
        None if excludes(a, b) || excludes(b, a) => Compatibility::Contradictory,
        None => Compatibility::Independent,
    }
}

pub(super) fn contradict(a: &Condition, b: &Condition) -> bool {
    compatibility(a, b) == Compatibility::Contradictory
}

pub(super) fn contradiction(pair: [&Condition; 2], filters: &Filters) -> QueryError {
    let flags = pair.map(Condition::to_string);
    QueryError::Contradiction { flags, chips: pair.map(|condition| condition.chip(filters)) }
}

/// Adds a condition to those of the same sentence.
pub(super) fn conjoin(conditions: &mut Vec<Condition>, new: Condition) -> Result<()> {
    // Two rook sacrifices are asked for by naming one twice.
    let is_counted = matches!(new, Condition::Sacrifice(_));
    let mut joint = None;
    for (place, old) in conditions.iter().enumerate() {
        match compatibility(old, &new) {
            Compatibility::Joint(both) if !is_counted => joint = Some((place, both)),
            Compatibility::Contradictory => {
                return Err(contradiction([old, &new], &conditions.iter().cloned().collect()).into());
            }
            _ => {}
        }
    }
    match joint {
        Some((place, both)) => conditions[place] = both,
        None => conditions.push(new),
    }
    Ok(())
}

/// An order and its direction go together, so the direction of an order that loses goes with it.
fn drop_overruled_reverse(winners: &[Condition], losers: &mut Vec<Condition>) {
    let has_order = |list: &[Condition]| list.iter().any(|it| matches!(it, Condition::Search(SearchOption::Sort(_))));
    if has_order(winners) && has_order(losers) {
        losers.retain(|condition| *condition != Condition::Search(SearchOption::Reverse));
    }
}

struct Merged {
    condition: Condition,
    /// And not yet joined with an added one. Each given sacrifice stands for only one that is added.
    is_given: bool,
}

/// "1-0" and "Tal loses" hold together, and say that Tal has Black. Gives the added result's place, and that colour.
fn colour_by_results(given: &[Condition], added: &[Condition]) -> Option<(usize, Color)> {
    let result_in = |list: &[Condition]| {
        let result = |it: &Condition| if let Condition::Result(result) = it { Some(*result) } else { None };
        list.iter().enumerate().find_map(|(place, it)| Some((place, result(it)?)))
    };
    let ((_, old), (place, new)) = result_in(given).zip(result_in(added))?;
    let colour = match (old, new) {
        (ResultWanted::Is(score), ResultWanted::Win) | (ResultWanted::Win, ResultWanted::Is(score)) => {
            score.winner()?
        }
        (ResultWanted::Is(score), ResultWanted::Loss) | (ResultWanted::Loss, ResultWanted::Is(score)) => {
            !score.winner()?
        }
        _ => return None,
    };
    Some((place, colour))
}

/// `exclusions` names the added conditions that only rule something out, and so loosen nothing: "no blitz" comes to a
/// list of the other speeds, which is no reason to let go of "rapid". `notes` hears of each added condition that loses.
pub(super) fn merge(
    given: Vec<Condition>,
    mut added: Vec<Condition>,
    exclusions: &[String],
    precedence: Precedence,
    notes: &mut Vec<Note>,
) -> Vec<Condition> {
    let Some((place, colour)) = colour_by_results(&given, &added) else {
        return merge_each(given, added, exclusions, precedence, notes);
    };
    let result = added.remove(place);
    let all = merge_each(given, added, exclusions, precedence, notes);
    let filters: Filters = all.iter().cloned().collect();
    let can_have_it =
        |player: &&str| filters.players().all(|(name, own)| own.is_none_or(|own| (own == colour) == (name == *player)));
    let last =
        filters.the_player().filter(can_have_it).map_or(result, |name| Condition::with_colour(colour, name.into()));
    merge_each(all, vec![last], exclusions, precedence, notes)
}

fn merge_each(
    mut given: Vec<Condition>,
    mut added: Vec<Condition>,
    exclusions: &[String],
    precedence: Precedence,
    notes: &mut Vec<Note>,
) -> Vec<Condition> {
    match precedence {
        Precedence::Given => drop_overruled_reverse(&given, &mut added),
        Precedence::Added => drop_overruled_reverse(&added, &mut given),
    }
    let mut all: Vec<_> = given.into_iter().map(|condition| Merged { condition, is_given: true }).collect();
    for new in added {
        let is_rival = |old: &Merged| old.is_given && contradict(&old.condition, &new);
        if let (Some(old), Precedence::Given) = (all.iter().find(|old| is_rival(old)), precedence) {
            notes.push(Note::Overruled { flag: old.condition.clone(), words: new });
            continue;
        }
        all.retain(|old| !is_rival(old));
        let mut joints =
            all.iter_mut().filter(|old| old.is_given).map(|old| (compatibility(&old.condition, &new), old));
        match joints.find(|(compatibility, _)| *compatibility != Compatibility::Independent) {
            Some((Compatibility::Joint(both), old)) => {
                let loosens =
                    precedence == Precedence::Added && both == old.condition && !exclusions.contains(&new.name());
                *old = Merged { condition: if loosens { new } else { both }, is_given: false };
            }
            _ => all.push(Merged { condition: new, is_given: false }),
        }
    }
    all.into_iter().map(|entry| entry.condition).collect()
}

#[cfg(test)]
mod tests;
