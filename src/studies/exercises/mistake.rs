//! The position before a mistake, for the side that made it to do better.

use shakmaty::Position;

use super::{
    Analyst, Origin, Payoff, Puzzle,
    solution::{is_reachable, positions_of},
};
use crate::{
    error::Result,
    features::Replay,
    game::Turn,
    mistakes::{Mistake, Rivals, Winnings},
};

/// Each takes a search. The page asks about any further move when it is played.
const MOST_ALTERNATIVES: usize = 3;

/// `None` if a search from the position itself cannot tell the mistake from the best move. It was then found with the
/// hindsight of the game, and a solver's move could not be judged.
pub(crate) fn of_mistake(replay: &Replay, mistake: &Mistake, analyst: &mut dyn Analyst) -> Result<Option<Puzzle>> {
    let ply = mistake.ply.index();
    let position = &replay.positions()[ply - 1];
    let Turn::Move(played) = replay.steps[ply].turn() else { return Ok(None) };
    if !is_reachable(position) {
        return Ok(None);
    }
    // The better move need only have been better than the mistake, but a solution must be as good as any.
    let best = analyst.best_move(position)?.unwrap_or(mistake.better[0]);
    let mistake = match best == mistake.better[0] || Rivals::of(position, best).does_as_well(mistake.better[0]) {
        true => mistake.clone(),
        false => Mistake { better: vec![best], missed: None, ..mistake.clone() },
    };
    let mut rivals = Rivals::of(position, mistake.better[0]);
    if rivals.does_as_well(played) {
        return Ok(None);
    }

    let solution = mistake.better[..mistake.missed.map_or(1, |gain| gain.plies)].to_vec();
    let mut alternatives = vec![Vec::new(); solution.len()];
    alternatives[0] = rivals.list(MOST_ALTERNATIVES);
    alternatives[0].retain(|&other| other != played);
    for (place, position) in positions_of(position, &solution).enumerate().skip(1) {
        if position.turn() == mistake.side {
            alternatives[place] = Rivals::of(&position, solution[place]).list(1);
        }
    }
    let ending = match mistake.missed.map(|gain| gain.prize) {
        Some(Winnings::Mate) => Payoff::Mate,
        Some(Winnings::Material(_)) => Payoff::Material,
        None => Payoff::Open,
    };
    Ok(Some(Puzzle {
        origin: Origin::Mistake(mistake),
        ply,
        position: position.clone(),
        solution,
        alternatives,
        ending,
        themes: Vec::new(),
        setting: Vec::new(),
    }))
}
