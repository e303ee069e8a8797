//! What a query compares games with: reference games, a passage of one, or a position.

use std::sync::Arc;

use shakmaty::{Chess, Position};

use super::{copies::Original, like::Like, reached::Exact};
use crate::{
    analysis::Analysis,
    error::{Error, Result},
    features::{Features, Replay, Stretch},
    game::{Game, Ply, WrittenPosition},
    likeness::{Aspect, Wanted},
    moments::Passage,
    query::{MoveChoice, MoveNumber, Note, Query},
};

fn read_fen(text: &str) -> Result<Exact> {
    let complaint = |cause: String| {
        Error::query(format!("\"{text}\" is not a position ({cause}); write a FEN such as \"8/8/4k3/8/8/4K3/4P3/8 w\""))
    };
    let written = WrittenPosition::read(text).map_err(complaint)?;
    let any_turn = !written.names_turn();
    let any_en_passant = !written.names_en_passant();
    let claimed = written.names_castling().then(|| written.claimed_rights());
    let position = written.likeliest().map_err(complaint)?;
    // Board editors write KQkq whatever the position, so rights count only where all of them can hold.
    let any_castling = claimed != Some(position.castles().castling_rights());
    Ok(Exact { position, any_turn, any_castling, any_en_passant })
}

fn ply_of(replay: &Replay, wanted: MoveNumber) -> Result<Ply> {
    let is_it = |&ply: &usize| replay.move_number(ply) == wanted.number && replay.steps[ply].side == wanted.side;
    let is_start = wanted.number == 0 || is_it(&0);
    (1..=replay.plies()).find(is_it).or(is_start.then_some(0)).map(Ply::at).ok_or_else(|| no_such_move(replay))
}

fn no_such_move(replay: &Replay) -> Error {
    let ends = [replay.plies().min(1), replay.plies()].map(|ply| replay.numbered_san(Ply::at(ply)));
    Error::query(format!("the reference has no such move; it begins with {} and ends with {}", ends[0], ends[1]))
}

/// Those of the moves from `first` to `last` that the game has.
fn span_of(replay: &Replay, first: MoveNumber, last: MoveNumber) -> Result<Stretch> {
    let order = |MoveNumber { number, side }| (number, side.is_black());
    let number_of = |ply: usize| MoveNumber { number: replay.move_number(ply), side: replay.steps[ply].side };
    let mut plies = (1..=replay.plies()).filter(|&ply| (order(first)..=order(last)).contains(&order(number_of(ply))));
    let first = plies.next().ok_or_else(|| no_such_move(replay))?;
    let span = Stretch { first, last: plies.next_back().unwrap_or(first) };
    if span.plies() > Passage::MOST_PLIES {
        return Err(Error::query_with_flags(
            format!("a passage has at most {} moves", Passage::MOST_PLIES / 2),
            "leave --move out for the whole game",
        ));
    }
    Ok(span)
}

/// `None` if the query names no passage.
fn passage(query: &Query, games: &[Game]) -> Result<Option<Wanted>> {
    let moves = if let Some(MoveChoice::Passage { first, last }) = query.at_move { Some((first, last)) } else { None };
    let flag = match (query.moment, query.at_move) {
        (Some(_), Some(_)) => {
            return Err(Error::query_with_flags("the passage is given twice", "give either --move or --moment"));
        }
        (Some(_), None) => "--moment",
        (None, _) if moves.is_some() => "--move",
        (None, _) => return Ok(None),
    };
    let [game] = games else {
        return Err(Error::query_with_flags(
            "a passage needs one reference game",
            format!("name it with --like beside {flag}"),
        ));
    };
    if query.fen.is_some() || query.exact || query.by.is_some() || query.weights.is_some() {
        return Err(Error::query_with_flags(
            "a passage is compared as a whole",
            format!("{flag} takes no --fen, --exact, --by or --weights"),
        ));
    }
    let reference = Analysis::of(game);
    let features = &reference.features;
    let moments = reference.moments();
    let passage = match moves {
        Some((first, last)) => {
            moments.passage_within(features, reference.ideas(), span_of(&features.replay, first, last)?)
        }
        None => {
            let moment = query.moment.and_then(|number| moments.list.get(number.get() - 1));
            let count = match moments.list.len() {
                0 => "no key moment".into(),
                1 => "only one key moment".into(),
                count => format!("only {count} key moments"),
            };
            moment
                .ok_or_else(|| {
                    Error::query_with_flags(format!("the reference has {count}"), "--move 30-34 takes any passage")
                })?
                .passage
        }
    };
    Ok(Some(Wanted::passage(reference, passage)))
}

/// Where a position was taken from a game, `reference_ply` is its place there.
pub(super) enum Target {
    Nothing,
    Games(Arc<Like>),
    Similar { position: Chess, reference_ply: Option<Ply>, original: Option<Original> },
    Exact { exact: Exact, reference_ply: Option<Ply> },
}

fn whole_games(query: &Query, games: &[Game], notes: &mut Vec<Note>) -> Wanted {
    let shares = query.by.map(Aspect::alone).or(query.weights.map(|weights| weights.0));
    let wanted = Wanted::games(games.iter().map(Analysis::of).collect(), shares);
    let is_lacking =
        |&aspect: &Aspect| !wanted.has(aspect) && shares.is_none_or(|shares| shares[aspect as usize] > 0.0);
    let aspects: Vec<_> = Aspect::ALL.into_iter().filter(is_lacking).collect();
    if !aspects.is_empty() {
        notes.push(Note::NothingToCompare { aspects, is_all: wanted.terms.is_empty() });
    }
    wanted
}

impl Target {
    pub fn new(query: &Query, references: &[Game], notes: &mut Vec<Note>) -> Result<Target> {
        let like =
            |wanted| Target::Games(Arc::new(Like { wanted, originals: references.iter().map(Original::of).collect() }));
        if let Some(wanted) = passage(query, references)? {
            return Ok(like(wanted));
        }
        let has_aspects = query.by.is_some() || query.weights.is_some();
        let (exact, reference_ply) = match (references, &query.fen, query.at_move) {
            ([], Some(fen), None) => (read_fen(fen)?, None),
            ([game], None, Some(MoveChoice::Position(number))) => {
                let features = Features::of(game);
                let ply = ply_of(&features.replay, number)?;
                let position = features.replay.positions()[ply.index()].clone();
                (Exact::of(position), Some(ply))
            }
            (_, Some(_), _) => {
                return Err(Error::query_with_flags(
                    "a position has no moves to choose from",
                    "give either --fen, or --like with --move",
                ));
            }
            (_, None, Some(_)) => {
                return Err(Error::query_with_flags(
                    "a move needs one reference game",
                    "name it with --like beside --move",
                ));
            }
            _ if query.exact => {
                return Err(Error::query_with_flags(
                    "an exact search needs a position",
                    "give --fen, or --like with --move",
                ));
            }
            ([], ..) if has_aspects || query.game.is_some() => {
                return Err(Error::query_with_flags(
                    "there is no reference game",
                    "--by, --weights and --game need one, so name it with --like",
                ));
            }
            ([], ..) => return Ok(Target::Nothing),
            _ => return Ok(like(whole_games(query, references, notes))),
        };
        if has_aspects {
            notes.push(Note::PositionHasNoAspects);
        }
        Ok(if query.exact {
            Target::Exact { exact, reference_ply }
        } else {
            Target::Similar { position: exact.position, reference_ply, original: references.first().map(Original::of) }
        })
    }
}
