//! Sorts copies that have the same moves into games.
//!
//! The copies are taken in one fixed order, the most detailed first. Each joins the first game that has a member
//! who vouches for it and none who contradicts it. So a vague copy joins one game, and never ties two together.

use std::{cmp::Reverse, hash::BuildHasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{
    claims::{Claims, Length},
    corrections::{Lineage, lineages},
    join::{join, sort_out},
};
use crate::game::{Game, SourceId, Suffix, sound};

/// Among more claims than this, as from all who fell for scholar's mate, a copy is tried only on likely games.
const CROWD: usize = 100;
/// In a crowd, a key remembers this many games.
const GAMES_A_KEY: usize = 8;
/// A copy is compared with every member, so a game takes no more than this many different claims.
const MOST_MEMBERS: usize = 64;

/// What a copy in a crowd can be found by, the most telling first.
struct GroupingKeys {
    /// With both surnames, known or not.
    of_pair: Vec<u64>,
    /// White's surname alone, Black's alone, and neither.
    of_fewer_names: [u64; 3],
}

impl GroupingKeys {
    fn of(claims: &Claims) -> GroupingKeys {
        let [white, black] = claims.players.each_ref().map(|player| player.as_ref().map(|it| sound(&it.key.surname)));
        let pair = FxBuildHasher.hash_one((&white, &black));
        let details = claims.stamps.hashes().chain([
            FxBuildHasher.hash_one((claims.date.0, &claims.venue)),
            FxBuildHasher.hash_one((claims.date.0, claims.venue.round.first())),
            claims.date.0.into(),
            claims.date.year().unwrap_or(0).into(),
        ]);
        GroupingKeys {
            of_pair: details.map(|detail| FxBuildHasher.hash_one((pair, detail))).chain([pair]).collect(),
            of_fewer_names: [(white, None), (None, black), (None, None)].map(|names| FxBuildHasher.hash_one(names)),
        }
    }
}

/// The games that have been formed so far, each as its members' claims.
struct Games<'a> {
    members: Vec<Vec<&'a Claims>>,
    length: Length,
    /// Only in a crowd.
    by_key: Option<FxHashMap<u64, Vec<usize>>>,
}

impl<'a> Games<'a> {
    fn accepts(&self, game: usize, claims: &Claims) -> bool {
        let members = &self.members[game];
        members.len() < MOST_MEMBERS
            && !members.iter().any(|member| member.contradict(claims, self.length))
            && members.iter().any(|member| member.vouch_for(claims, self.length))
    }

    /// Gives the number of the game that the claims have joined or begun.
    fn place(&mut self, claims: &'a Claims) -> usize {
        let keys = self.by_key.is_some().then(|| GroupingKeys::of(claims));
        let found = match self.by_key.as_ref().zip(keys.as_ref()) {
            Some((by_key, keys)) => {
                let mut likely = keys.of_pair.iter().filter_map(|key| by_key.get(key)).flatten().copied();
                likely.find(|&game| self.accepts(game, claims))
            }
            None => (0..self.members.len()).find(|&game| self.accepts(game, claims)),
        };
        let game = found.unwrap_or_else(|| {
            self.members.push(Vec::with_capacity(1));
            self.members.len() - 1
        });
        self.members[game].push(claims);
        if let Some((by_key, keys)) = self.by_key.as_mut().zip(keys) {
            for key in keys.of_pair.into_iter().chain(keys.of_fewer_names) {
                let games = by_key.entry(key).or_default();
                if games.len() < GAMES_A_KEY && !games.contains(&game) {
                    games.push(game);
                }
            }
        }
        game
    }
}

/// For each copy, the number of its game. The numbers have no gaps.
fn game_numbers(copies: &[&Game]) -> Vec<usize> {
    let mut numbers = vec![0; copies.len()];
    if copies.iter().all(|copy| copy.tags == copies[0].tags) {
        return numbers;
    }
    let claims: Vec<Claims> = copies.iter().map(|copy| Claims::of(&copy.tags)).collect();
    let mut order: Vec<usize> = (0..copies.len()).collect();
    order.sort_by_cached_key(|&copy| (Reverse(claims[copy].detail()), &claims[copy]));
    let alike = || order.chunk_by(|&a, &b| claims[a] == claims[b]);

    let mut games = Games {
        members: Vec::new(),
        length: Length::of(copies[0].line.plies()),
        by_key: (alike().count() > CROWD).then(FxHashMap::default),
    };
    for copies in alike() {
        let game = games.place(&claims[copies[0]]);
        copies.iter().for_each(|&copy| numbers[copy] = game);
    }
    numbers
}

/// Gives a suffix from all its tags to each game whose usual suffix would mean another game too.
fn tell_apart(games: &mut [Game]) {
    let mut meanings: FxHashMap<Suffix, usize> = FxHashMap::default();
    for suffix in games.iter().flat_map(Suffix::all_of) {
        *meanings.entry(suffix).or_default() += 1;
    }
    for game in games {
        if meanings.get(&Suffix::of(game)) > Some(&1) {
            game.extras_mut().history.has_namesake = true;
        }
    }
}

fn games_of(mut copies: Vec<Game>) -> Vec<Game> {
    sort_out(&mut copies);
    let lineages = lineages(copies);
    let numbers = game_numbers(&lineages.iter().map(|lineage| &lineage.heir).collect::<Vec<_>>());
    let count = numbers.iter().max().map_or(0, |last| last + 1);
    let mut members: Vec<Vec<Lineage>> = (0..count).map(|_| Vec::with_capacity(1)).collect();
    for (lineage, number) in lineages.into_iter().zip(numbers) {
        members[number].push(lineage);
    }
    members.into_iter().filter_map(join).collect()
}

/// Takes out some copies with the same moves, and with each the copies that it corrects.
pub fn discard(copies: &mut Vec<Game>, is_doomed: impl Fn(&Game) -> bool) {
    sort_out(copies);
    let staying = lineages(std::mem::take(copies)).into_iter().filter(|lineage| !is_doomed(&lineage.heir));
    copies.extend(staying.flat_map(Lineage::into_copies));
    copies.retain(|copy| !is_doomed(copy));
}

/// Moves some copies with the same moves to other files, and with each the copies that it corrects.
pub fn reassign(copies: &mut Vec<Game>, new_file: impl Fn(&Game) -> Option<SourceId>) {
    sort_out(copies);
    for lineage in lineages(std::mem::take(copies)) {
        let source = new_file(&lineage.heir).unwrap_or(lineage.heir.source);
        copies.extend(lineage.into_copies().map(|copy| Game { source, ..copy }));
    }
}

/// Takes out and gives the new copies that would have corrected `removed` ones with the same moves, and no other.
pub fn take_corrections(copies: &mut Vec<Game>, removed: Vec<Game>, is_new: impl Fn(&Game) -> bool) -> Vec<Game> {
    let key = |copy: &Game| (copy.source, copy.tags.clone());
    let stored: FxHashSet<_> = copies.iter().map(key).collect();
    copies.extend(removed.into_iter().filter(|copy| !stored.contains(&key(copy))));
    sort_out(copies);
    let mut taken = Vec::new();
    for lineage in lineages(std::mem::take(copies)) {
        let (members, removed): (Vec<_>, Vec<_>) = lineage.into_copies().partition(|it| stored.contains(&key(it)));
        if !removed.is_empty() && members.iter().all(&is_new) {
            taken.extend(members);
        } else {
            copies.extend(members);
        }
    }
    taken
}

/// Takes games with one id of moves apart into their copies, lets `edit` change those, and forms games afresh.
pub fn regroup(games: Vec<Game>, edit: impl FnOnce(&mut Vec<Game>)) -> Vec<Game> {
    let measurements = games.iter().filter_map(|game| game.extras().measurement.as_ref());
    let best = measurements.cloned().reduce(|a, b| a.joined(&b));
    let mut examinations: Vec<_> = games.iter().filter_map(|game| game.extras().examination.clone()).collect();
    examinations.dedup();
    let mut copies: Vec<Game> = games.into_iter().flat_map(Game::into_copies).collect();
    edit(&mut copies);

    let mut games = Vec::new();
    // Two lines share an id only by a freak of the hash, and then they are two games.
    while let Some(line) = copies.first().map(|copy| copy.line.clone()) {
        let strangers = copies.extract_if(.., |copy| !copy.line.same_moves(&line)).collect();
        games.extend(games_of(std::mem::replace(&mut copies, strangers)));
    }
    if games.len() > 1 {
        tell_apart(&mut games);
    }
    // A measurement is of the moves, whoever played them.
    if let Some(best) = best {
        games.iter_mut().filter(|game| best.fits(game.line.plies())).for_each(|game| game.offer_measurement(&best));
    }
    for examination in &examinations {
        games.iter_mut().for_each(|game| game.offer_examination(examination));
    }
    games
}

/// For games with the same moves from several indexes, the place of the one that stands for each. That is the one
/// most like the game that a merged index would have.
pub fn representatives(stored: &[Game]) -> Vec<usize> {
    let merged = regroup(stored.to_vec(), |_| {});
    let copies = merged.iter().zip(0..).flat_map(|(game, number)| game.copies().iter().map(move |it| (it, number)));
    let numbers: FxHashMap<_, usize> =
        copies.flat_map(|(copy, number)| copy.sources().map(move |source| ((&copy.tags, source), number))).collect();
    let number_of =
        |game: &Game| game.copies().first().and_then(|copy| numbers.get(&(&copy.tags, copy.source)).copied());

    let mut places: Vec<(Option<usize>, usize)> = stored.iter().map(number_of).zip(0..).collect();
    places.sort_unstable();
    let mut standing: Vec<usize> = (0..stored.len()).collect();
    for same in places.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        let Some(number) = same[0].0 else { continue };
        let fullest: FxHashSet<_> = merged[number].tags.iter().collect();
        let merit = |&place: &usize| {
            let Game { tags, .. } = &stored[place];
            let extras = stored[place].extras();
            let shared_tags = tags.iter().filter(|tag| fullest.contains(tag)).count();
            let is_measured = extras.measurement.as_ref().map(|it| it.whole_game);
            (shared_tags, is_measured, extras.evals.len(), tags)
        };
        let best = same.iter().map(|&(_, place)| place).max_by_key(merit);
        same.iter().for_each(|&(_, place)| standing[place] = best.unwrap_or(place));
    }
    standing
}
