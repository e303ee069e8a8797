//! Profiles, rankings, and who plays like whom. All of it is read from the index's columns and marks.

mod figures;
mod findings;
mod preparation;
mod profile;
mod ranking;
mod results;
mod selection;
mod significance;
mod style;

use shakmaty::Color;

pub use self::{
    figures::{PlayerFigures, SacrificeFigures},
    findings::ProfileFinding,
    preparation::{Preparation, ProfileTopic, TacticCount, TopicKind, TopicScore},
    profile::{Favourite, Favourites, Lifetime, NamedGame, Profile},
    ranking::{PlayerRanking, RankedPlayer},
};
use self::{ranking::Ranker, selection::Selection};
use crate::{
    error::{Error, Result},
    index::store::{
        appearances::{Depth, Figure},
        column,
    },
    query::{Colour, Note, PlayerKey, PlayersQuery},
    search::{
        Filter,
        identity::{Breadth, Names, Person},
    },
};

pub enum PlayersAnswer {
    Profiles(Vec<Profile>),
    Ranking(Box<PlayerRanking>),
}

/// The best-known player of a name who has games that pass the filters, or failing that the best-known of all.
fn person(names: &Names, selection: &Selection, name: &str, notes: &mut Vec<Note>) -> Result<Option<Person>> {
    let best_known = names.find(name, Breadth::BestKnown)?;
    let has_games = |person: &Person| {
        let mut has_games = false;
        selection.visit(person, Depth::Only(Figure::Games), |_| has_games = true).map(|()| has_games)
    };
    let mut taken = best_known.first().cloned();
    if taken.as_ref().map(has_games).transpose()? == Some(false) {
        for other in names.peers(name)? {
            if has_games(&other)? {
                taken = Some(other);
                break;
            }
        }
    }
    notes.extend(names.note(name, taken.as_ref(), &best_known)?);
    Ok(taken)
}

pub(crate) fn study(names: &Names, query: &PlayersQuery, notes: &mut Vec<Note>) -> Result<PlayersAnswer> {
    if query.similar && query.names.len() != 1 {
        return Err(Error::query_with_flags("similar players need one name", "write `pgnlike players --similar Tal`"));
    }
    let store = names.store();
    if query.sort == Some(PlayerKey::MiddlegameTension) {
        store.segments.iter().try_for_each(|segment| segment.column(column::MIDDLEGAME_TENSION).map(drop))?;
    }
    let filter_for = |colour, notes: &mut Vec<Note>| Filter::new(names, &query.filters_for(colour), notes);
    let as_white = filter_for(Color::White, notes)?;
    // The notes on any further filter would repeat the first one's.
    let as_black = query.takes_own_view().then(|| filter_for(Color::Black, &mut Vec::new())).transpose()?;
    let colour = query.colour.map(Colour::side);
    let selection = Selection::new(store, &as_white, as_black.as_ref(), names.deadline())?.with_colour(colour);
    let archive_filter = Filter::new(names, &query.archive_filters(), &mut Vec::new())?;
    let whole = Selection::new(store, &archive_filter, None, names.deadline())?;

    let mut people = Vec::new();
    for name in &query.names {
        people.extend(person(names, &selection, name, notes)?.map(|person| (name, person)));
    }
    if people.is_empty() && !query.names.is_empty() {
        return Ok(PlayersAnswer::Profiles(Vec::new()));
    }
    if people.is_empty() || query.similar {
        let archive = whole.archive(Depth::Figures, colour)?.figures();
        let ranker = Ranker { names, selection: &selection, query };
        return Ok(PlayersAnswer::Ranking(Box::new(
            ranker.ranking(people.first().map(|(_, person)| person), archive)?,
        )));
    }
    let archive = whole.archive(Depth::Ideas, colour)?;
    let profile = |(name, person): &(&String, Person)| {
        let selected = selection.appearances(person)?;
        let in_archive = (!selection.is_whole()).then(|| whole.appearances(person)).transpose()?;
        Profile::new(store, name, person, &selected, in_archive.as_ref().unwrap_or(&selected), &archive)
    };
    Ok(PlayersAnswer::Profiles(people.iter().map(profile).collect::<Result<_>>()?))
}
