//! Which copies stand for those that their file no longer holds.
//!
//! People correct their files, but they also reuse the name of a download for other games. So a copy that has left
//! its file counts as corrected only if a later copy is plainly the same game. It stays stored either way.

use std::{cmp::Reverse, hash::BuildHasher};

use encoding_rs::Encoding;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::claims::{Claims, Length};
use crate::game::{Game, Tag, Tags};

/// The tags that say which game this is. A result or a rating is a fact about it.
const HEADING: [Tag; 6] = [Tag::White, Tag::Black, Tag::Event, Tag::Site, Tag::Date, Tag::Round];
/// A copy is tried on this many others that share a name with it, and on as many that share none.
const MOST_TRIED: usize = 32;
/// Those that a file is guessed to be in, and UTF-8 for text that was once decoded twice.
const ENCODINGS: &str = "utf-8 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 iso-8859-2 iso-8859-4 \
    iso-8859-5 iso-8859-7 iso-8859-13 iso-8859-15 koi8-u cp866 windows-874 macintosh gbk big5 sjis euc-jp euc-kr";

/// The identifying tags as they were written.
pub(super) fn heading(tags: &Tags) -> [Option<&str>; HEADING.len()] {
    HEADING.map(|tag| tags.known(tag))
}

/// A copy that counts, with those that it corrects, the latest first.
pub(super) struct Lineage {
    pub heir: Game,
    pub corrected: Vec<Game>,
}

impl Lineage {
    pub fn into_copies(self) -> impl Iterator<Item = Game> {
        std::iter::once(self.heir).chain(self.corrected)
    }
}

/// The bytes that a text may have been decoded from.
fn encoded(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let encodings = ENCODINGS.split_whitespace().filter_map(|label| Encoding::for_label(label.as_bytes()));
    let attempts = encodings.map(move |encoding| encoding.encode(text));
    attempts.filter(|(_, _, has_failed)| !has_failed).map(|(bytes, ..)| bytes.into_owned())
}

/// As when a file is read again in its right encoding.
fn is_decoded_otherwise(a: &str, b: &str) -> bool {
    if a.is_ascii() || b.is_ascii() {
        return false;
    }
    let own: Vec<_> = encoded(a).collect();
    encoded(b).any(|bytes| own.contains(&bytes))
}

struct CorrectionCandidate<'a> {
    copy: &'a Game,
    claims: Claims,
    /// Another game of the same players came and left with it, so nobody can tell which corrects which.
    has_sibling: bool,
}

impl CorrectionCandidate<'_> {
    /// Whether the headings differ just in which of the two players had White.
    fn swaps_colours_of(&self, gone: &CorrectionCandidate) -> bool {
        let [white, black, occasion @ ..] = heading(&self.copy.tags);
        let [old_white, old_black, old_occasion @ ..] = heading(&gone.copy.tags);
        let are_two_names = white.is_some() && black.is_some() && white != black;
        are_two_names && (white, black, occasion) == (old_black, old_white, old_occasion)
    }

    fn is_surely_not(&self, gone: &CorrectionCandidate) -> bool {
        let are_apart = |claims: &Claims| claims.are_surely_apart(&gone.claims, Length::Short);
        are_apart(&self.claims) && (!self.swaps_colours_of(gone) || are_apart(&self.claims.with_colours_swapped()))
    }

    /// Whether this copy stayed longer in the same file, and no stamp, id or speed makes it another game.
    fn may_follow(&self, gone: &CorrectionCandidate) -> bool {
        self.copy.end_of_stay() > gone.copy.end_of_stay() && !self.is_surely_not(gone)
    }

    fn is_same_game_as(&self, gone: &CorrectionCandidate) -> bool {
        let (new, old) = (&self.claims, &gone.claims);
        let length = Length::of(self.copy.line.plies());
        if self.is_surely_not(gone) {
            return false;
        }
        if new.names() >= old.names().max(1) && !new.are_of_other_occasions(old, length) {
            return true;
        }
        let is_changed = |tag: &Tag| match [self, gone].map(|it| it.copy.tags.known(*tag)) {
            [Some(new), Some(old)] => new != old && !is_decoded_otherwise(new, old),
            [new, old] => new != old,
        };
        let years_differ = new.date.year().zip(old.date.year()).is_some_and(|(a, b)| a != b);
        let is_name_mended = |side: usize| match (&new.players[side], &old.players[side]) {
            (Some(new), Some(old)) => new.is_misprint_of(old),
            (_, old) => old.is_none(),
        };
        match HEADING.into_iter().filter(is_changed).collect::<Vec<_>>()[..] {
            [] => true,
            _ if self.has_sibling || gone.has_sibling => false,
            [Tag::White, Tag::Black] => self.swaps_colours_of(gone),
            [Tag::White] => is_name_mended(0),
            [Tag::Black] => is_name_mended(1),
            [Tag::Date] => !years_differ && (length == Length::Long || new.may_be_misdated(old)),
            [Tag::Round] => !years_differ,
            // Two players repeat a short draw from one event to the next.
            [_] => !years_differ && (length == Length::Long || new.is_same_day(old) || old.venue.is_near(&new.venue)),
            _ => false,
        }
    }

    /// Whether later copies by the same players have each tag of this one, as when release 1 joined them into it.
    fn is_patchwork_of<'a>(&self, later: impl Iterator<Item = &'a CorrectionCandidate<'a>>) -> bool {
        let own = heading(&self.copy.tags);
        let later = later.filter(|it| it.may_follow(self) && !it.copy.stood_beside(self.copy));
        let headings: Vec<_> = later.map(|it| heading(&it.copy.tags)).filter(|it| it[..2] == own[..2]).collect();
        (0..own.len()).all(|place| headings.iter().any(|heading| heading[place] == own[place]))
    }
}

/// Lineages by the places of their copies, each with its heir first, and found by keys.
struct Families<'a> {
    candidates: &'a [CorrectionCandidate<'a>],
    members: Vec<Vec<usize>>,
    by_key: FxHashMap<u64, Vec<usize>>,
}

impl<'a> Families<'a> {
    /// Each lineage in turn joins the first earlier one that shares a key with it and that `accepts` it.
    fn gather<const KEYS: usize>(
        candidates: &'a [CorrectionCandidate<'a>],
        lineages: Vec<Vec<usize>>,
        keys_of: impl Fn(&CorrectionCandidate) -> [u64; KEYS],
        accepts: impl Fn(&Families, usize, &[usize]) -> bool,
    ) -> Vec<Vec<usize>> {
        let mut families = Families { candidates, members: Vec::new(), by_key: FxHashMap::default() };
        for lineage in lineages {
            let heir = &candidates[lineage[0]];
            let keys = keys_of(heir);
            let mut rivals = keys.iter().filter_map(|key| families.by_key.get(key)).flatten().copied();
            let found = heir.copy.is_withdrawn().then(|| rivals.find(|&rival| accepts(&families, rival, &lineage)));
            if let Some(rival) = found.flatten() {
                families.members[rival].extend(lineage);
                continue;
            }
            for key in keys {
                let rivals = families.by_key.entry(key).or_default();
                rivals.extend((rivals.len() < MOST_TRIED).then_some(families.members.len()));
            }
            families.members.push(lineage);
        }
        families.members
    }

    fn heir(&self, family: usize) -> &'a CorrectionCandidate<'a> {
        &self.candidates[self.members[family][0]]
    }

    fn heirs(&self) -> impl Iterator<Item = &'a CorrectionCandidate<'a>> {
        (0..self.members.len().min(MOST_TRIED)).map(|family| self.heir(family))
    }

    /// With another heading. Two copies that one edition held are two games, however alike.
    fn is_corrected_by(&self, family: usize, lineage: &[usize]) -> bool {
        let gone = &self.candidates[lineage[0]];
        let members = || self.members[family].iter().map(|&place| &self.candidates[place]);
        let stood_beside_one = |&place: &usize| members().any(|it| it.copy.stood_beside(self.candidates[place].copy));
        self.heir(family).may_follow(gone)
            && !lineage.iter().any(stood_beside_one)
            && (members().take(MOST_TRIED).any(|member| member.is_same_game_as(gone))
                || (self.heir(family).claims.players == gone.claims.players && gone.is_patchwork_of(self.heirs())))
    }
}

/// For some copies from one file, each lineage as places among them.
fn places_of_lineages<'a>(copies: &[&'a Game]) -> Vec<Vec<usize>> {
    let company = |copy: &'a Game| (copy.tags.known(Tag::White), copy.tags.known(Tag::Black), copy.stays());
    let mut headings: FxHashMap<_, FxHashSet<_>> = FxHashMap::default();
    copies.iter().for_each(|copy| _ = headings.entry(company(copy)).or_default().insert(heading(&copy.tags)));
    let candidate = |&copy| CorrectionCandidate {
        copy,
        claims: Claims::of(&copy.tags),
        has_sibling: headings[&company(copy)].len() > 1,
    };
    let candidates: Vec<_> = copies.iter().map(candidate).collect();
    let mut lineages: Vec<Vec<usize>> = (0..copies.len()).map(|place| vec![place]).collect();
    lineages.sort_by_key(|lineage| Reverse(copies[lineage[0]].end_of_stay()));

    let identity = |it: &CorrectionCandidate| [FxBuildHasher.hash_one((heading(&it.copy.tags), &it.claims.stamps))];
    let has_same_heading = |families: &Families, family: usize, lineage: &[usize]| {
        let (heir, gone) = (families.heir(family), &families.candidates[lineage[0]]);
        heading(&heir.copy.tags) == heading(&gone.copy.tags) && heir.may_follow(gone)
    };
    let lineages = Families::gather(&candidates, lineages, identity, has_same_heading);

    let names = |it: &CorrectionCandidate| {
        let [white, black, ..] = heading(&it.copy.tags);
        let pair = (white.min(black), white.max(black));
        [pair, (white, None), (None, black), (None, None)].map(|names| FxBuildHasher.hash_one(names))
    };
    Families::gather(&candidates, lineages, names, |families, family, lineage| {
        families.is_corrected_by(family, lineage)
    })
}

/// Sorts copies with the same moves, none of them there twice, into lineages. The heirs keep their order.
pub(super) fn lineages(copies: Vec<Game>) -> Vec<Lineage> {
    if !copies.iter().any(Game::is_withdrawn) {
        return copies.into_iter().map(|heir| Lineage { heir, corrected: Vec::new() }).collect();
    }
    let mut by_file: Vec<usize> = (0..copies.len()).collect();
    by_file.sort_by_key(|&place| copies[place].source);
    let mut found: Vec<Vec<usize>> = Vec::new();
    for places in by_file.chunk_by(|&a, &b| copies[a].source == copies[b].source) {
        let of_file: Vec<&Game> = places.iter().map(|&place| &copies[place]).collect();
        found.extend(places_of_lineages(&of_file).iter().map(|lineage| lineage.iter().map(|&at| places[at]).collect()));
    }
    found.sort_unstable();

    let mut copies: Vec<Option<Game>> = copies.into_iter().map(Some).collect();
    let lineage = |places: Vec<usize>| {
        let mut members = places.into_iter().filter_map(|place| copies[place].take());
        let heir = members.next()?;
        let mut corrected: Vec<Game> = members.collect();
        corrected.sort_by_key(|copy| Reverse(copy.end_of_stay()));
        Some(Lineage { heir, corrected })
    };
    found.into_iter().filter_map(lineage).collect()
}
