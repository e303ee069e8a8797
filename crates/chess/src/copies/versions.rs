//! Versions of a game: copies from one occasion of which one is cut off, or has a typo in its score.

use shakmaty::{Role, Square};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    claims::{Claims, Closeness, Length},
    corrections::heading,
};
use crate::game::{Edition, Game, GameResult, Line, Name, Player, Tag, TagCache, sound};

/// A move has its match in another version if that plays it at most this many plies away. So two moves that were
/// changed round match, and so do those after a repetition that one version leaves out.
const REACH: usize = 8;
/// Any version may have this many plies without a match.
const TYPO_PLIES: usize = 2;
/// Below this length, two finished games of one day are too often alike by chance.
const SHORTEST_WITH_A_SLIP: usize = 20;
/// From this length on, the moves alone show that two copies are of one game.
const CONVINCING: usize = 40;
/// Publishers end a finished game this many plies apart at most, as by leaving out a repetition.
const LOOSE_END: usize = 8;
/// Of each of two games, this many copies are searched for an edit.
const COPIES_SEARCHED: usize = 16;

/// A hash of the year and of the sound of both surnames, which all versions of a game share.
///
/// Stability: it is derived, and stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pairing(pub u32);

impl Pairing {
    /// Of games that name no player, and share their event and start. Only a cut-off download gives them versions.
    pub fn is_nameless(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

/// Remembers the names of the games that it has seen.
#[derive(Default)]
pub struct PairingMaker(TagCache<Option<u64>>);

impl PairingMaker {
    pub fn of(&mut self, game: &Game) -> Pairing {
        let surnames = [Tag::White, Tag::Black].map(|tag| {
            let hash = |text: &str| {
                Name::parse(Player::shortened(text))
                    .key()
                    .map(|name| xxh3_64_with_seed(sound(&name.surname).as_bytes(), 0))
            };
            *self.0.get(game.tags.get(tag)?, hash)
        });
        if surnames == [None, None] {
            let text = [game.tags.get(Tag::Event), game.line.fen()].map(Option::unwrap_or_default).concat();
            return Pairing(xxh3_64_with_seed(text.as_bytes(), 0) as u32 & !1);
        }
        let year = game.tags.date().year().unwrap_or(0);
        let bytes = surnames.map(|surname| surname.unwrap_or(0).to_le_bytes());
        Pairing(xxh3_64_with_seed(bytes.as_flattened(), year.into()) as u32 | 1)
    }
}

/// The places near one, as far as a sequence of this length has them.
fn near(place: usize, length: usize) -> std::ops::Range<usize> {
    place.saturating_sub(REACH)..length.min(place + REACH + 1)
}

/// A quick test on two lines' bytes, which spares reading nearly all games of the same players.
pub fn may_be_versions(a: &[u8], b: &[u8]) -> bool {
    let mut lines = [a, b].map(Line::move_bytes);
    lines.sort_by_key(|moves| (moves.len(), *moves));
    let [shorter, longer] = lines;
    let mut unmatched = (0..shorter.len()).filter(|&at| !longer[near(at, longer.len())].contains(&shorter[at]));
    // A typo can change two bytes, and the bytes of later moves by the same kind of piece.
    shorter != longer && unmatched.nth(2 * TYPO_PLIES + shorter.len() / 6).is_none()
}

/// A game, made ready for comparing.
pub struct Version {
    game: Game,
    claims: Claims,
    moves: Vec<(Role, Square)>,
}

impl Version {
    pub fn of(game: Game) -> Version {
        let mut cursor = game.line.cursor();
        let moves = std::iter::from_fn(|| cursor.advance().map(|played| (played.role, played.to))).collect();
        Version { claims: Claims::of(&game.tags), moves, game }
    }

    fn is_finished(&self) -> bool {
        !self.game.truncated && self.game.tags.result() != GameResult::Unknown
    }

    /// Of all the versions of a game, the one with the greatest merit is shown.
    fn merit(&self) -> impl Ord + '_ {
        let end_of_stay = self.game.copies().iter().map(Game::end_of_stay).max().unwrap_or(Edition::NEVER);
        let extras = self.game.extras();
        let notes = extras.annotations.len() + extras.evals.len() + extras.clocks.len();
        (self.is_finished().then_some(end_of_stay), self.moves.len(), end_of_stay, notes, self.game.line.id())
    }

    pub fn is_better_than(&self, other: &Version) -> bool {
        self.merit() > other.merit()
    }

    /// Whether a file that holds this game no more has held the other in its place, under the same heading.
    fn was_replaced_by(&self, other: &Version) -> bool {
        let is_edit = |old: &Game, new: &Game| {
            // Release 2 did not note when a file held a copy.
            let are_apart = old.extras().history.stays.is_empty() || !old.stood_beside(new);
            let was_whole = new.end_of_stay() > Edition::FIRST;
            are_apart
                && was_whole
                && heading(&old.tags) == heading(&new.tags)
                && old.sources().any(|it| new.has_source(it))
        };
        let [own, theirs] = [self, other].map(|version| version.game.copies().iter().take(COPIES_SEARCHED));
        self.game.is_withdrawn() && own.into_iter().any(|old| theirs.clone().any(|new| is_edit(old, new)))
    }

    /// Whether the two are versions of one game.
    pub fn is_version_of(&self, other: &Version) -> bool {
        let is_shorter = (self.moves.len(), &self.game.line) < (other.moves.len(), &other.game.line);
        let [shorter, longer] = if is_shorter { [self, other] } else { [other, self] };
        let plies = shorter.moves.len();
        if self.claims.are_surely_apart(&other.claims, Length::of(plies))
            || !self.game.line.same_start(&other.game.line)
        {
            return false;
        }
        let is_edited = self.was_replaced_by(other) || other.was_replaced_by(self);
        let is_edited = is_edited && (self.claims.names() > 0 || shorter.game.truncated);
        let are_named = self.claims.names() == 2 && other.claims.names() == 2;
        if !is_edited && (!are_named || self.claims.contradict(&other.claims, Length::of(plies))) {
            return false;
        }

        let has_match = |ply: usize| {
            near(ply, longer.moves.len()).any(|other| other % 2 == ply % 2 && longer.moves[other] == shorter.moves[ply])
        };
        let typos = (0..plies).filter(|&ply| !has_match(ply)).count();
        let is_beginning = longer.moves.starts_with(&shorter.moves);
        let is_near = typos <= TYPO_PLIES.max(plies / 10);
        // A rematch or a tie-break may follow the same opening, but never finds its way back to the same moves.
        let plies_left = longer.moves.len() - plies;
        let ends_alike = plies_left == 0 || (plies.saturating_sub(TYPO_PLIES)..plies).all(has_match);
        let ends_with_it = plies_left <= if ends_alike { LOOSE_END } else { TYPO_PLIES };
        if is_edited {
            let has_other_end = self.claims.results_differ(&other.claims) || (!ends_alike && plies_left > LOOSE_END);
            let is_rematch = shorter.is_finished() && has_other_end && plies < CONVINCING;
            return is_near && 2 * typos < plies && !is_rematch;
        }
        let closeness = self.claims.closeness(&other.claims);
        if !shorter.is_finished() && !longer.is_finished() {
            // The lines of a repertoire begin each other too, but have no rounds.
            return closeness == Closeness::Round && is_beginning && plies >= SHORTEST_WITH_A_SLIP;
        }
        let is_cut_off = is_beginning && !shorter.is_finished();
        let is_one_game = ends_with_it
            || !shorter.is_finished()
            || Length::of(plies) == Length::Long
            || self.claims.stamps.confirm(&other.claims.stamps)
            || (ends_alike && closeness == Closeness::Round)
            || (plies >= CONVINCING && ends_alike && self.claims.may_be_of_two_publishers(&other.claims));
        let is_like = match closeness {
            Closeness::Round => is_cut_off || (is_near && plies >= SHORTEST_WITH_A_SLIP),
            Closeness::Day => {
                is_cut_off || (is_near && plies >= if ends_alike { SHORTEST_WITH_A_SLIP } else { CONVINCING })
            }
            Closeness::Vague => plies >= CONVINCING && typos <= plies / 20,
        };
        is_like && is_one_game
    }
}
