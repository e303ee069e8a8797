//! Where a player's games leave strong players' practice.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use shakmaty::{Color, Move};

use super::{
    ReviewedGame, StrongGames,
    practice::{LONGEST_OPENING, PlayedChoice, Practice, PracticeKey},
};
use crate::{
    deadline::Deadline,
    error::Result,
    game::{Line, Ply, Turn},
    studies::explore::Results,
};

/// A position with this many strong games is part of their practice, however rare the way to it.
const WELL_TRODDEN: u32 = 50;
/// A move is part of practice if one in so many games from its position has it, and usual if one in so many does.
const RAREST_IN_PRACTICE: u32 = 50;
const RAREST_USUAL: u32 = 20;
const MOST_USUAL: usize = 3;
/// It takes this many games to say what is usual in a position. A small index has to make do with one in so many.
const FEWEST_GAMES: usize = 5;
const SMALL_INDEX: usize = 1000;

/// One move that left practice, and the player's games that have it.
pub(crate) struct Departure {
    /// The player's.
    pub side: Color,
    /// From the usual start, in the order that the most games had.
    pub moves: Vec<Move>,
    pub played: Move,
    pub results: Results,
    pub visits: Vec<DepartingGame>,
    /// Those that went on from the position.
    pub strong_games: u32,
    /// The most played first. Never empty.
    pub usual: Vec<PlayedChoice>,
}

/// One game that has a departure.
pub(crate) struct DepartingGame {
    /// Its place among the reviewed_games.
    pub reviewed_game: usize,
    pub ply: Ply,
}

impl Departure {
    /// Whether it was the player's move, and not the opponent's.
    pub fn is_own(&self) -> bool {
        Color::from_white(self.moves.len().is_multiple_of(2)) == self.side
    }
}

/// A game's first moves, and the positions before and after each.
struct Path {
    moves: Vec<Move>,
    positions: Vec<PracticeKey>,
}

impl Path {
    /// It has no moves if the game was set up, and ends at a null move.
    fn of(line: &Line) -> Path {
        let mut cursor = line.cursor();
        let mut path = Path { moves: Vec::new(), positions: vec![PracticeKey::of(&cursor.position)] };
        while line.fen().is_none()
            && path.moves.len() < LONGEST_OPENING
            && let Some(Turn::Move(played)) = cursor.advance().map(|played| played.turn())
        {
            path.moves.push(played);
            path.positions.push(PracticeKey::of(&cursor.position));
        }
        path
    }

    /// The place of the move that leaves practice, if one does before practice or the game runs out.
    ///
    /// After a rare move of the opponent's there may still be games enough to judge the player's next moves by.
    fn departure(&self, side: Color, practice: &Practice, fewest_games: u32) -> Option<usize> {
        let games = |place: usize| practice.games(self.positions[place]);
        let is_rare = |&place: &usize| {
            let choices = practice.choices(self.positions[place]);
            let same = choices.iter().find(|choice| choice.turn == Turn::Move(self.moves[place]));
            // A move may also lead to games that had another order of moves.
            same.map_or(0, |choice| choice.games).max(games(place + 1)) * RAREST_IN_PRACTICE < games(place)
        };
        let first = (0..self.positions.len()).rev().find(|&place| games(place) >= WELL_TRODDEN).unwrap_or(0);
        let known = (first..self.moves.len()).take_while(|&place| games(place) >= fewest_games);
        let rare: Vec<usize> = known.filter(is_rare).collect();
        let is_own = |place: &&usize| Color::from_white(place.is_multiple_of(2)) == side;
        rare.iter().find(is_own).or(rare.first()).copied()
    }
}

/// The moves before a departure, in the order that the most of its games had.
fn commonest_order<'a>(visits: &[DepartingGame], paths: &'a [Path]) -> &'a [Move] {
    let orders = visits.iter().map(|visit| &paths[visit.reviewed_game].moves[..visit.ply.index() - 1]);
    let mut counts: FxHashMap<&[Move], usize> = FxHashMap::default();
    orders.clone().for_each(|order| *counts.entry(order).or_default() += 1);
    orders.rev().max_by_key(|order| counts[order]).unwrap_or_default()
}

/// The most frequent first, and of those the one with the worst score.
pub(crate) fn departures(
    reviewed_games: &[ReviewedGame],
    strong: &StrongGames,
    deadline: Deadline,
) -> Result<Vec<Departure>> {
    let paths: Vec<Path> = reviewed_games.iter().map(|reviewed_game| Path::of(&reviewed_game.game.line)).collect();
    let wanted = paths.iter().flat_map(|path| &path.positions).copied().collect();
    let practice = Practice::of(strong, &wanted, deadline)?;
    let fewest_games = (strong.count() / SMALL_INDEX).clamp(1, FEWEST_GAMES) as u32;

    let mut groups: FxHashMap<_, Vec<DepartingGame>> = FxHashMap::default();
    for (number, (reviewed_game, path)) in reviewed_games.iter().zip(&paths).enumerate() {
        if let Some(place) = path.departure(reviewed_game.side, &practice, fewest_games) {
            let visit = DepartingGame { reviewed_game: number, ply: Ply::at(place + 1) };
            groups.entry((reviewed_game.side, path.positions[place], path.moves[place])).or_default().push(visit);
        }
    }
    let mut departures = Vec::new();
    for ((side, position, played), visits) in groups {
        let mut results = Results::default();
        visits.iter().for_each(|visit| results.add(reviewed_games[visit.reviewed_game].game.tags.result()));
        let strong_games = practice.games(position);
        let choices = practice.choices(position);
        let usual = choices.iter().take(MOST_USUAL).filter(|choice| choice.games * RAREST_USUAL >= strong_games);
        let usual = choices[..usual.count().max(1)].to_vec();
        let moves = commonest_order(&visits, &paths).to_vec();
        departures.push(Departure { side, moves, played, results, visits, strong_games, usual });
    }
    let half_points = |it: &Departure| 2 * it.results.wins[it.side] + it.results.draws;
    departures.sort_by_key(|it| (Reverse(it.results.games), half_points(it), it.visits[0].reviewed_game));
    Ok(departures)
}
