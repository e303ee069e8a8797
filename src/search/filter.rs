//! A query's filters, resolved against an index, and then as tests on one segment's games.

use std::{ops::ControlFlow, sync::Arc};

use shakmaty::Color;

use super::{
    measures,
    named::{self, NamedPlayer},
    patterns::PatternSearch,
    reached::{self, Exact},
    segment_filter::SegmentFilter,
    sides::Seats,
};
use crate::{
    derived::{Endings, SacrificeKinds, SacrificeMark, TextField},
    error::Result,
    features::{Opening, sacrifice::Kind},
    game::fold,
    ideas::Motifs,
    index::store::{Address, DocSet, Segment, column},
    query::{Condition, Filters, Note, ResultWanted, SacrificeFilter, SacrificeWanted, Whose, openings},
    search::identity::{Names, Person},
};

pub(crate) struct Filter {
    pub filters: Filters,
    pub(super) sacrifices: SacrificeFilter,
    players: Vec<NamedPlayer>,
    /// The games that were named by id, in that order. They pass even if another version of them is the one shown.
    pub(super) picked: Vec<Address>,
    /// By row of the opening table, with 0 for a game that has no opening.
    wanted_openings: Option<Vec<bool>>,
}

fn wanted_openings(filters: &Filters, notes: &mut Vec<Note>) -> Option<Vec<bool>> {
    let mut named = |name: &String| {
        let named = openings::named(name);
        notes.extend(named.is_empty().then(|| Note::NoSuchOpening { typed: name.clone(), near: openings::near(name) }));
        named
    };
    let mut wanted: Option<Vec<bool>> = None;
    for condition in filters.iter() {
        let (listed, is_wanted): (Vec<Opening>, bool) = match condition {
            Condition::Opening(names) => (names.iter().flat_map(&mut named).collect(), true),
            Condition::NoOpening(name) => (named(name), false),
            Condition::Eco(codes) => (Opening::all().filter(|it| codes.0.contains(&it.eco())).collect(), true),
            _ => continue,
        };
        let mut passes = vec![!is_wanted; Opening::COUNT + 1];
        listed.iter().for_each(|opening| passes[opening.row()] = is_wanted);
        wanted.iter().flatten().zip(&mut passes).for_each(|(before, passes)| *passes &= before);
        wanted = Some(passes);
    }
    wanted
}

/// Whether its test replays each game, and so must come after all others.
fn needs_replay(condition: &Condition) -> bool {
    matches!(
        condition,
        Condition::Material(_)
            | Condition::Pattern(_)
            | Condition::NoPattern(_)
            | Condition::OpeningMoves(_)
            | Condition::Played(_)
    )
}

impl Filter {
    pub fn new(names: &Names, filters: &Filters, notes: &mut Vec<Note>) -> Result<Filter> {
        filters.check()?;
        notes.extend(filters.contradiction().map(Note::Contradiction));
        let mut filter = Filter {
            wanted_openings: wanted_openings(filters, notes),
            filters: filters.clone(),
            sacrifices: filters.sacrifices(),
            players: Vec::new(),
            picked: Vec::new(),
        };
        let trial = |players: &[NamedPlayer], visit: &mut dyn FnMut(Address) -> ControlFlow<()>| {
            for segment in &names.store().segments {
                let games = filter.of_segment_with(players, segment)?;
                if games.until(names.deadline(), |doc| visit(segment.address(doc)))?.is_break() {
                    break;
                }
            }
            Ok(())
        };
        filter.players = named::resolve(names, filters, &trial, notes)?;
        Ok(filter)
    }

    /// Whom a name is taken to mean, by its place among the filters' players.
    pub(super) fn person(&self, place: usize) -> Option<&Person> {
        self.players.get(place)?.person.as_ref()
    }

    pub fn of_segment<'a>(&'a self, segment: &'a Segment) -> Result<SegmentFilter<'a>> {
        self.of_segment_with(&self.players, segment)
    }

    /// The tests are added cheapest first.
    fn of_segment_with<'a>(&'a self, players: &[NamedPlayer], segment: &'a Segment) -> Result<SegmentFilter<'a>> {
        let mut filter = SegmentFilter::new(segment)?;
        Filter::players(players, &mut filter);
        if let Some(rows) = &self.wanted_openings {
            filter.require_value(column::OPENING, |opening| rows[opening.map_or(0, Opening::row)])?;
        }
        let (dear, cheap): (Vec<_>, Vec<_>) = self.filters.iter().partition(|condition| needs_replay(condition));
        cheap.into_iter().try_for_each(|condition| self.require(condition, &mut filter))?;
        self.ratings(&mut filter)?;
        self.motifs(&mut filter)?;
        self.sacrifices(&mut filter)?;
        if !self.picked.is_empty() {
            filter.restrict(
                self.picked.iter().filter(|game| game.segment == segment.number).map(|game| game.doc).collect(),
            );
        } else if segment.has_removed_games() {
            filter.require(|doc| segment.is_alive(doc));
        }
        dear.into_iter().try_for_each(|condition| self.require(condition, &mut filter))?;
        Ok(filter)
    }

    fn require<'a>(&'a self, condition: &'a Condition, filter: &mut SegmentFilter<'a>) -> Result<()> {
        use Condition as C;
        match condition {
            C::NoBots => filter.require_value(column::HAS_BOT, |has_bot| !has_bot),
            C::Event(names) => Filter::event(names, filter),
            C::Famous(wanted) => {
                let games: Vec<_> = wanted.ids().map(|id| filter.segment.with_moves(id)).collect::<Result<_>>()?;
                filter.restrict(games.concat());
                Ok(())
            }
            C::Played(played) => {
                let segment = filter.segment;
                filter.require(move |doc| played.is_in(segment.line(doc)));
                Ok(())
            }
            C::Round(round) => filter.require_value(column::ROUND, |own| round.includes(own)),
            C::Year(years) => {
                filter.require_value(column::DATE, |date| date.year().is_some_and(|it| years.0.contains(&it)))
            }
            C::Date(days) => filter.require_value(column::DATE, days.test()),
            C::Speed(speeds) => filter.require_value(column::SPEED, |speed| speeds.contains(&speed)),
            C::Result(result) => Filter::result(*result, filter),
            C::Termination(kinds) => {
                filter.require_value(column::TERMINATION, |own| kinds.iter().any(|it| it.covers(own)))
            }
            C::OpeningMoves(moves) => Exact::of(moves.position()).require(filter),
            C::AtLeast(measure, least) => measures::require(*measure, *least..=f64::MAX, filter),
            C::AtMost(measure, most) => measures::require(*measure, 0.0..=*most, filter),
            C::Measured => filter.require_value(column::SHARPNESS, |sharpness| sharpness.is_measured),
            C::Endgame(kind) | C::NoEndgame(kind) => {
                let (covered, is_wanted) = (Endings::covered_by(*kind), matches!(condition, C::Endgame(_)));
                filter.require_value(column::ENDINGS, move |endings| endings.overlaps(covered) == is_wanted)
            }
            C::Material(material) => reached::require_material(filter, *material),
            C::Pattern(pattern) | C::NoPattern(pattern) => PatternSearch::new(pattern, self.filters.side(), filter)
                .map(|it| it.require(matches!(condition, C::Pattern(_)), filter)),
            // Each of these groups is tested as one.
            C::Player(_) | C::White(_) | C::Black(_) | C::Rating(..) => Ok(()),
            C::Opening(_) | C::NoOpening(_) | C::Eco(_) => Ok(()),
            C::Motif(_) | C::NoMotif(_) | C::Side(_) => Ok(()),
            C::Sacrifice(_) | C::NoSacrifice(_) | C::SacrificedBy(_) => Ok(()),
            C::Sound | C::Verdict(_) | C::Outcome(_) | C::Phase(_) => Ok(()),
            C::Search(_) => Ok(()),
        }
    }

    /// Also tells the filter where the first player sat, so it comes before the tests that ask.
    fn players(players: &[NamedPlayer], filter: &mut SegmentFilter) {
        for player in players {
            let mut seats = Seats::new_with(|_| DocSet::with_max_value(filter.segment.docs()));
            let mut games = Vec::new();
            for list in player.game_lists.iter().filter(|list| list.segment == filter.segment.number) {
                list.docs.iter().for_each(|&doc| _ = seats[list.side].insert(doc));
                games.extend(&list.docs);
            }
            filter.restrict(games);
            filter.sides.seats.get_or_insert(Arc::new(seats));
        }
    }

    fn event(names: &[String], filter: &mut SegmentFilter) -> Result<()> {
        let names: Vec<_> = names.iter().map(|name| fold(name)).collect();
        let mut events = Vec::new();
        filter.segment.terms(TextField::Event, "", |event, _| {
            if names.iter().any(|name| name.split_whitespace().all(|word| event.contains(word))) {
                events.push(event.to_owned());
            }
        })?;
        let games = events.iter().map(|event| filter.segment.with_term(TextField::Event, event));
        filter.restrict(games.collect::<Result<Vec<_>>>()?.concat());
        Ok(())
    }

    /// With no player named, "the player" is the winner where a win is asked for, and else either side.
    fn ratings<'a>(&'a self, filter: &mut SegmentFilter<'a>) -> Result<()> {
        let range_of =
            |it: &'a Condition| if let Condition::Rating(whose, range) = it { Some((*whose, range)) } else { None };
        let ranges: Vec<_> = self.filters.iter().filter_map(range_of).collect();
        if ranges.is_empty() {
            return Ok(());
        }
        let the_player = match self.filters.result() {
            _ if self.filters.names_player() => Whose::Player,
            Some(result) if result.has_winner() => Whose::Winner,
            _ => Whose::Either,
        };
        let ratings = measures::ratings(filter.segment)?;
        let sides = filter.sides.clone();
        filter.require(move |doc| {
            let fits = |player: Color| {
                ranges.iter().all(|(whose, range)| {
                    let side = match whose {
                        Whose::Player => player,
                        Whose::Opponent => !player,
                        _ => Color::from_white(*whose == Whose::White),
                    };
                    ratings[side].get(doc).is_some_and(|rating| range.0.contains(&rating))
                })
            };
            Color::ALL.into_iter().any(|side| sides.is(side, the_player, doc) && fits(side))
        });
        Ok(())
    }

    fn result(wanted: ResultWanted, filter: &mut SegmentFilter) -> Result<()> {
        let winner = match wanted {
            ResultWanted::Is(result) => return filter.require_value(column::FINISH, move |it| it.result == result),
            ResultWanted::Decisive => Whose::Either,
            ResultWanted::Win => Whose::Player,
            ResultWanted::Loss => Whose::Opponent,
        };
        let sides = filter.sides.clone();
        filter.require(move |doc| {
            sides.finishes.get(doc).result.winner().is_some_and(|side| sides.is(side, winner, doc))
        });
        Ok(())
    }

    fn motifs(&self, filter: &mut SegmentFilter) -> Result<()> {
        if !self.filters.iter().any(|condition| matches!(condition, Condition::Motif(_) | Condition::NoMotif(_))) {
            return Ok(());
        }
        let wanted: Motifs = self.filters.motifs().collect();
        let left_out = |it: &Condition| if let Condition::NoMotif(motif) = it { Some(*motif) } else { None };
        let unwanted: Motifs = self.filters.iter().filter_map(left_out).collect();
        let passes = move |motifs: Motifs| motifs.has_all(wanted) && !motifs.has_any(unwanted);
        let of_either_side = filter.segment.motifs()?;
        let whose = self.filters.side();
        if whose == Whose::Either {
            filter.require(move |doc| passes(of_either_side(doc)));
            return Ok(());
        }
        // Most games fail on the column, which is quicker to read than the marks.
        filter.require(move |doc| of_either_side(doc).has_all(wanted));
        let ideas = filter.segment.ideas()?;
        let sides = filter.sides.clone();
        filter.require(move |doc| {
            passes(ideas.of(doc).filter(|idea| sides.is(idea.side, whose, doc)).map(|idea| idea.motif).collect())
        });
        Ok(())
    }

    fn sacrifices<'a>(&'a self, filter: &mut SegmentFilter<'a>) -> Result<()> {
        let asked = &self.sacrifices;
        let counts = asked.least..=asked.most.unwrap_or(usize::MAX);
        let with_pawns = asked.counts_pawns();
        let is_counted = move |kind: Kind| with_pawns || kind != Kind::Pawn;
        // Most games fail on the kinds alone, which are quicker to read than the marks.
        let needed = match asked.wanted.first() {
            Some(&SacrificeWanted::Kind(kind)) => SacrificeKinds::by_either_side([kind]),
            None if counts.contains(&0) => SacrificeKinds::NONE,
            _ => SacrificeKinds::by_either_side(Kind::ALL.into_iter().filter(|&kind| is_counted(kind))),
        };
        if needed != SacrificeKinds::NONE {
            filter.require_value(column::SACRIFICE_KINDS, move |kinds| kinds.overlaps(needed))?;
        } else if asked.most.is_none() && asked.unwanted.is_empty() {
            return Ok(());
        }
        let marks = filter.segment.sacrifices()?;
        let sides = filter.sides.clone();
        filter.require(move |doc| {
            let is_meant = |mark: &SacrificeMark| sides.is(mark.side, asked.by, doc) && asked.counts(mark);
            let meant = || marks.of(doc).filter(is_meant);
            let times_made = |wanted: &SacrificeWanted| meant().filter(|&mark| wanted.is(mark)).count();
            let times_asked = |wanted| asked.wanted.iter().filter(|&other| other == wanted).count();
            asked.wanted.iter().all(|wanted| times_made(wanted) >= times_asked(wanted))
                && asked.unwanted.iter().all(|unwanted| times_made(unwanted) == 0)
                && counts.contains(&meant().filter(|mark| is_counted(mark.kind)).count())
        });
        Ok(())
    }
}
