//! A query's filters, resolved against an index, and then as tests on one segment's games.

use std::{
    ops::{ControlFlow, RangeInclusive},
    sync::Arc,
};

use shakmaty::Color;

use super::{
    named::{self, NamedPlayer},
    patterns::PatternSearch,
    reached,
    sides::Seats,
    sieve::Sieve,
};
use crate::{
    derived::{Endings, SacrificeKinds, SacrificeMark, Tenths, TextField},
    error::Result,
    features::{Opening, sacrifice::Kind},
    game::fold,
    ideas::Motifs,
    query::{Filters, Note, ResultWanted, SacrificeWanted, Whose, openings},
    search::identity::Names,
    store::{Address, DocSet, Segment, column},
};

pub(crate) struct Filter {
    pub filters: Filters,
    players: Vec<NamedPlayer>,
    /// The games that were named by id, in that order. They pass even if another version of them is the one shown.
    pub(super) picked: Vec<Address>,
    /// By row of the opening table, with 0 for a game that has no opening.
    wanted_openings: Option<Vec<bool>>,
}

fn wanted_openings(filters: &Filters, notes: &mut Vec<Note>) -> Option<Vec<bool>> {
    if filters.opening.is_empty() && filters.no_opening.is_empty() && filters.eco.is_none() {
        return None;
    }
    let mut rows = vec![filters.opening.is_empty(); Opening::COUNT + 1];
    for (names, is_wanted) in [(&filters.opening, true), (&filters.no_opening, false)] {
        for name in names {
            let named = openings::named(name);
            named.iter().for_each(|opening| rows[opening.row()] = is_wanted);
            if named.is_empty() {
                notes.push(Note::NoSuchOpening { typed: name.clone(), near: openings::near(name) });
            }
        }
    }
    if let Some(codes) = &filters.eco {
        let has_code = |row| Opening::from_row(row).is_some_and(|opening| codes.0.contains(&opening.eco()));
        (0..).zip(&mut rows).for_each(|(row, is_wanted)| *is_wanted &= has_code(row));
    }
    Some(rows)
}

/// `None` if neither bound is given.
fn tenths_between(least: Option<f64>, most: Option<f64>) -> Option<RangeInclusive<Tenths>> {
    least.or(most).map(|_| least.map_or(Tenths(0), Tenths::at_least)..=most.map_or(Tenths::MAX, Tenths::at_most))
}

impl Filter {
    pub fn new(names: &Names, filters: &Filters, notes: &mut Vec<Note>) -> Result<Filter> {
        filters.check()?;
        let mut filter = Filter {
            wanted_openings: wanted_openings(filters, notes),
            filters: filters.clone(),
            players: Vec::new(),
            picked: Vec::new(),
        };
        let trial = |players: &[NamedPlayer], visit: &mut dyn FnMut(Address) -> ControlFlow<()>| {
            for segment in &names.store().segments {
                if filter
                    .sieve_with(players, segment)?
                    .until(names.deadline(), |doc| visit(segment.address(doc)))?
                    .is_break()
                {
                    break;
                }
            }
            Ok(())
        };
        filter.players = named::resolve(names, filters, &trial, notes)?;
        Ok(filter)
    }

    pub fn sieve<'a>(&'a self, segment: &'a Segment) -> Result<Sieve<'a>> {
        self.sieve_with(&self.players, segment)
    }

    /// The tests are added cheapest first.
    fn sieve_with<'a>(&'a self, players: &[NamedPlayer], segment: &'a Segment) -> Result<Sieve<'a>> {
        let mut sieve = Sieve::new(segment)?;
        Filter::players(players, &mut sieve);
        self.event(&mut sieve)?;
        self.kinds(&mut sieve)?;
        self.numbers(&mut sieve)?;
        self.result(&mut sieve)?;
        self.motifs(&mut sieve)?;
        self.sacrifices(&mut sieve)?;
        if !self.picked.is_empty() {
            sieve.restrict(
                self.picked.iter().filter(|game| game.segment == segment.number).map(|game| game.doc).collect(),
            );
        } else if segment.has_removed_games() {
            sieve.require(|doc| segment.is_alive(doc));
        }
        if let Some(material) = self.filters.material {
            reached::require_material(&mut sieve, material)?;
        }
        for pattern in &self.filters.pattern {
            PatternSearch::new(pattern, self.filters.side.unwrap_or_default(), &sieve)?.require(&mut sieve);
        }
        Ok(sieve)
    }

    /// Also tells the sieve where the first player sat, so it comes before the tests that ask.
    fn players(players: &[NamedPlayer], sieve: &mut Sieve) {
        for player in players {
            let mut seats = Seats::new_with(|_| DocSet::with_max_value(sieve.segment.docs()));
            let mut games = Vec::new();
            for list in player.game_lists.iter().filter(|list| list.segment == sieve.segment.number) {
                list.docs.iter().for_each(|&doc| _ = seats[list.side].insert(doc));
                games.extend(&list.docs);
            }
            sieve.restrict(games);
            sieve.sides.seats.get_or_insert(Arc::new(seats));
        }
    }

    fn event(&self, sieve: &mut Sieve) -> Result<()> {
        let Some(text) = self.filters.event.as_deref().map(fold) else { return Ok(()) };
        let mut events = Vec::new();
        sieve.segment.terms(TextField::Event, "", |event, _| {
            if text.split_whitespace().all(|word| event.contains(word)) {
                events.push(event.to_owned());
            }
        })?;
        let games = events.iter().map(|event| sieve.segment.with_term(TextField::Event, event));
        sieve.restrict(games.collect::<Result<Vec<_>>>()?.concat());
        Ok(())
    }

    fn kinds<'a>(&'a self, sieve: &mut Sieve<'a>) -> Result<()> {
        let filters = &self.filters;
        if let Some(rows) = &self.wanted_openings {
            sieve.require_value(column::OPENING, |opening| rows[opening.map_or(0, Opening::row)])?;
        }
        for (kinds, is_wanted) in [(&filters.endgame, true), (&filters.no_endgame, false)] {
            for covered in kinds.iter().copied().map(Endings::covered_by) {
                sieve.require_value(column::ENDINGS, move |endings| endings.overlaps(covered) == is_wanted)?;
            }
        }
        if !filters.speed.is_empty() {
            sieve.require_value(column::SPEED, |speed| filters.speed.contains(&speed))?;
        }
        Ok(())
    }

    fn numbers<'a>(&'a self, sieve: &mut Sieve<'a>) -> Result<()> {
        let filters = &self.filters;
        if let Some(years) = &filters.year {
            sieve.require_value(column::DATE, |date| date.year().is_some_and(|year| years.0.contains(&year)))?;
        }
        if let Some(days) = filters.date {
            sieve.require_value(column::DATE, days.test())?;
        }
        if filters.min_elo.or(filters.max_elo).is_some() {
            for side in Color::ALL {
                let ratings = filters.min_elo.unwrap_or(0)..=filters.max_elo.unwrap_or(u16::MAX);
                sieve.require_value(column::rating(side), move |rating| {
                    rating.is_some_and(|it| ratings.contains(&it))
                })?;
            }
        }
        if filters.min_moves.or(filters.max_moves).is_some() {
            let lengths = filters.min_moves.map_or(0, u64::from)..=filters.max_moves.map_or(u64::MAX, u64::from);
            sieve.require_value(column::FULL_MOVES, move |moves| lengths.contains(&moves))?;
        }
        if let Some(range) = tenths_between(filters.min_sharpness, filters.max_sharpness) {
            sieve.require_value(column::SHARPNESS, move |sharpness| range.contains(&sharpness.tenths))?;
        }
        if let Some(range) = tenths_between(filters.min_tension, filters.max_tension) {
            sieve.require_value(column::TENSION, move |tension| range.contains(&tension))?;
        }
        if let Some(range) = tenths_between(filters.min_middlegame_tension, filters.max_middlegame_tension) {
            sieve.require_value(column::MIDDLEGAME_TENSION, move |tension| range.contains(&tension))?;
        }
        if filters.measured {
            sieve.require_value(column::SHARPNESS, |sharpness| sharpness.is_measured)?;
        }
        Ok(())
    }

    fn result(&self, sieve: &mut Sieve) -> Result<()> {
        let winner = match self.filters.result {
            None => return Ok(()),
            Some(ResultWanted::Is(result)) => {
                return sieve.require_value(column::FINISH, move |finish| finish.result == result);
            }
            Some(ResultWanted::Decisive) => Whose::Either,
            Some(ResultWanted::Win) => Whose::Player,
            Some(ResultWanted::Loss) => Whose::Opponent,
        };
        let sides = sieve.sides.clone();
        sieve.require(move |doc| {
            sides.finishes.get(doc).result.winner().is_some_and(|side| sides.is(side, winner, doc))
        });
        Ok(())
    }

    fn motifs(&self, sieve: &mut Sieve) -> Result<()> {
        let Filters { motif, no_motif, side, .. } = &self.filters;
        if motif.is_empty() && no_motif.is_empty() {
            return Ok(());
        }
        let wanted: Motifs = motif.iter().copied().collect();
        let unwanted: Motifs = no_motif.iter().copied().collect();
        let passes = move |motifs: Motifs| motifs.has_all(wanted) && !motifs.has_any(unwanted);
        let of_either_side = sieve.segment.motifs()?;
        let whose = side.unwrap_or_default();
        if whose == Whose::Either {
            sieve.require(move |doc| passes(of_either_side(doc)));
            return Ok(());
        }
        // Most games fail on the column, which is quicker to read than the marks.
        sieve.require(move |doc| of_either_side(doc).has_all(wanted));
        let ideas = sieve.segment.ideas()?;
        let sides = sieve.sides.clone();
        sieve.require(move |doc| {
            passes(ideas.of(doc).filter(|idea| sides.is(idea.side, whose, doc)).map(|idea| idea.motif).collect())
        });
        Ok(())
    }

    fn sacrifices<'a>(&'a self, sieve: &mut Sieve<'a>) -> Result<()> {
        let filters = &self.filters;
        let counts = filters.least_sacrifices()..=filters.max_sacrifices.unwrap_or(usize::MAX);
        let with_pawns = filters.sacrifice.iter().any(|wanted| wanted.may_be_pawn());
        let is_counted = move |kind: Kind| with_pawns || kind != Kind::Pawn;
        // Most games fail on the kinds alone, which are quicker to read than the marks.
        let needed = match filters.sacrifice.first() {
            Some(&SacrificeWanted::Kind(kind)) => SacrificeKinds::by_either_side([kind]),
            None if counts.contains(&0) => SacrificeKinds::NONE,
            _ => SacrificeKinds::by_either_side(Kind::ALL.into_iter().filter(|&kind| is_counted(kind))),
        };
        if needed != SacrificeKinds::NONE {
            sieve.require_value(column::SACRIFICE_KINDS, move |kinds| kinds.overlaps(needed))?;
        } else if filters.max_sacrifices.is_none() && filters.no_sacrifice.is_empty() {
            return Ok(());
        }
        let marks = sieve.segment.sacrifices()?;
        let sides = sieve.sides.clone();
        let whose = filters.sacrificed_by.unwrap_or_default();
        sieve.require(move |doc| {
            let is_meant = |mark: &SacrificeMark| sides.is(mark.side, whose, doc) && filters.counts_sacrifice(mark);
            let meant = || marks.of(doc).filter(is_meant);
            let times_made = |wanted: &SacrificeWanted| meant().filter(|&mark| wanted.is(mark)).count();
            let times_asked = |wanted| filters.sacrifice.iter().filter(|&other| other == wanted).count();
            filters.sacrifice.iter().all(|wanted| times_made(wanted) >= times_asked(wanted))
                && filters.no_sacrifice.iter().all(|unwanted| times_made(unwanted) == 0)
                && counts.contains(&meant().filter(|mark| is_counted(mark.kind)).count())
        });
        Ok(())
    }
}
