//! What a query compares games with: reference games, or a position.

use std::sync::Arc;

use shakmaty::{Chess, Position};

use super::{copies::Original, like::Like, reached::Exact};
use crate::{
    error::{Error, Result},
    features::Features,
    game::{Game, Ply, WrittenPosition},
    likeness::{Aspect, Clues, Wanted},
    query::{MoveNumber, Note, Query},
};

fn read_fen(text: &str) -> Result<Exact> {
    let complaint = |cause: String| {
        Error::query(format!("`{text}` is not a position ({cause}); write a FEN such as \"8/8/4k3/8/8/4K3/4P3/8 w\""))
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

fn ply_of(features: &Features, wanted: MoveNumber) -> Result<Ply> {
    let replay = &features.replay;
    let is_it = |&ply: &usize| replay.move_number(ply) == wanted.number && replay.steps[ply].side == wanted.side;
    let is_start = wanted.number == 0 || is_it(&0);
    (1..=replay.plies()).find(is_it).or(is_start.then_some(0)).map(Ply::at).ok_or_else(|| {
        let last = replay.numbered_san(Ply::at(replay.plies()));
        Error::query(format!("the reference has no such move; it ends with {last}"))
    })
}

/// Where a position was taken from a game, `reference_ply` is its place there.
pub(super) enum Target {
    Nothing,
    Games(Arc<Like>),
    Similar { position: Chess, reference_ply: Option<Ply>, original: Option<Original> },
    Exact { exact: Exact, reference_ply: Option<Ply> },
}

fn like(query: &Query, games: &[Game], notes: &mut Vec<Note>) -> Like {
    let references: Vec<_> = games.iter().map(Features::of).collect();
    let clues: Vec<_> = references.iter().map(Clues::of).collect();
    let shares = query.by.map(Aspect::alone).or(query.weights.map(|weights| weights.0));
    let wanted = Wanted::new(&clues.iter().collect::<Vec<_>>(), shares);
    let is_lacking =
        |&aspect: &Aspect| !wanted.has(aspect) && shares.is_none_or(|shares| shares[aspect as usize] > 0.0);
    let aspects: Vec<_> = Aspect::ALL.into_iter().filter(is_lacking).collect();
    if !aspects.is_empty() {
        notes.push(Note::NothingToCompare { aspects, is_all: wanted.probes.is_empty() });
    }
    Like { wanted, references, originals: games.iter().map(Original::of).collect() }
}

impl Target {
    pub fn new(query: &Query, references: &[Game], notes: &mut Vec<Note>) -> Result<Target> {
        let has_aspects = query.by.is_some() || query.weights.is_some();
        let (exact, reference_ply) = match (references, &query.fen, query.at_move) {
            ([], Some(fen), None) => (read_fen(fen)?, None),
            ([game], None, Some(number)) => {
                let features = Features::of(game);
                let ply = ply_of(&features, number)?;
                let position = features.replay.positions()[ply.index()].clone();
                (Exact { position, any_turn: false, any_castling: false, any_en_passant: false }, Some(ply))
            }
            (_, Some(_), _) => return Err(Error::query("give either a position with --fen or a game with --like")),
            (_, None, Some(_)) => return Err(Error::query("--move needs one reference game; name it with --like")),
            _ if query.exact => {
                return Err(Error::query("--exact needs a position; give --fen, or --like with --move"));
            }
            ([], ..) if has_aspects || query.game.is_some() => {
                return Err(Error::query("--by, --weights and --game need a reference game; name one with --like"));
            }
            ([], ..) => return Ok(Target::Nothing),
            _ => return Ok(Target::Games(Arc::new(like(query, references, notes)))),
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
