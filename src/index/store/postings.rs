//! The `.clues` file: for each clue and each lookup, the games of a segment that have it.
//!
//! A game has over a hundred keys. They are small numbers, so a counting sort builds the lists, where
//! tantivy's general postings would hash each one.
//!
//! Keys come in groups of 256. A group holds its number of lists, each list's low key byte and
//! length, and then the lists in Elias-Fano code. The file ends with the offset of each group's
//! end, in 32 bits. A list's number is a document id, followed in a clue's list by three bits of level.
//!
//! The two lowest bits of a clue's key say whose clue it is, so a clue has three lists.

use std::{
    io::{self, Write},
    ops::Range,
};

use tantivy::directory::OwnedBytes;

use super::list::{Layout, NumberReader};
use crate::{
    derived::Lookup,
    likeness::{ClueKey, IndexTerm, Sides},
};

const GROUP_SIZE: usize = 256;
const CLUE_KEYS: usize = ClueKey::COUNT << SIDE_BITS;
const KEYS: usize = CLUE_KEYS + Lookup::COUNT as usize;
pub(super) const GROUPS: usize = KEYS / GROUP_SIZE;
const LEVEL_BITS: u32 = 3;
const SIDE_BITS: u32 = 2;
/// With a key byte and a level beside it in an `PackedPosting`, a document id has this many bits left.
pub(super) const MAX_DOCS: u32 = 1 << (32 - 8 - LEVEL_BITS);
/// Postings are put into their groups this many at a time, so that the groups' ends stay in the cache.
const RUN: usize = 1 << 19;

/// The clues' keys come first, and the lookups' follow.
#[derive(Clone, Copy)]
pub(super) struct PostingKey(u32);

impl PostingKey {
    pub fn of_clue(clue: ClueKey, sides: Sides) -> PostingKey {
        PostingKey(clue.0 << SIDE_BITS | u32::from(sides.bits()))
    }

    pub fn of_lookup(lookup: Lookup) -> PostingKey {
        PostingKey(CLUE_KEYS as u32 + lookup.number())
    }

    fn group(self) -> usize {
        self.0 as usize / GROUP_SIZE
    }

    fn low_byte(self) -> u8 {
        self.0 as u8
    }
}

/// A key that a game has, and at what level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Posting(u32);

impl Posting {
    fn new(key: PostingKey, level: u8) -> Posting {
        Posting(key.0 << LEVEL_BITS | u32::from(level))
    }

    pub fn of_clue(clue: &IndexTerm) -> Posting {
        Posting::new(PostingKey::of_clue(clue.key, clue.sides), clue.level)
    }

    pub fn of_lookup(lookup: Lookup) -> Posting {
        Posting::new(PostingKey::of_lookup(lookup), 0)
    }

    fn key(self) -> PostingKey {
        PostingKey(self.0 >> LEVEL_BITS)
    }

    fn level(self) -> u8 {
        (self.0 % (1 << LEVEL_BITS)) as u8
    }
}

/// A posting within its group: the key's low byte, the document and the level.
#[derive(Clone, Copy, Default)]
struct PackedPosting(u32);

impl PackedPosting {
    #[inline(always)]
    fn new(low_key: u8, doc: u32, level: u8) -> PackedPosting {
        PackedPosting(u32::from(low_key) << 24 | doc << LEVEL_BITS | u32::from(level))
    }

    fn low_key(self) -> usize {
        (self.0 >> 24) as usize
    }

    /// As a list keeps it.
    fn number(self, level_bits: u32) -> u32 {
        (self.0 & 0xFF_FFFF) >> (LEVEL_BITS - level_bits)
    }
}

/// Lookups have no levels.
fn level_bits(group: usize) -> u32 {
    if group < CLUE_KEYS / GROUP_SIZE { LEVEL_BITS } else { 0 }
}

#[inline(always)]
fn layout(length: usize, docs: u32, level_bits: u32) -> Layout {
    Layout::new(length, (docs as usize) << level_bits)
}

/// Seven bits to a byte, with the eighth set in all but the last.
fn write_length(out: &mut Vec<u8>, mut length: usize) {
    while length >= 128 {
        out.push(length as u8 | 128);
        length >>= 7;
    }
    out.push(length as u8);
}

fn read_length(bytes: &mut &[u8]) -> Option<usize> {
    let mut length = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.split_off_first()?;
        length |= usize::from(byte & 127) << shift;
        if byte < 128 {
            return Some(length);
        }
    }
    None
}

/// Turns the size of each part of a sequence into the place where it starts.
fn sizes_to_starts(sizes: &mut [usize]) {
    sizes.iter_mut().fold(0, |start, size| start + std::mem::replace(size, start));
}

/// A group's entries, in order of document.
#[derive(Default)]
pub(super) struct PostingGroup(Vec<PackedPosting>);

impl PostingGroup {
    #[inline(always)]
    pub fn push(&mut self, low_key: u8, doc: u32, level: u8) {
        self.0.push(PackedPosting::new(low_key, doc, level));
    }

    fn encode(self, docs: u32, level_bits: u32, sorted: &mut Vec<u32>, out: &mut Vec<u8>) {
        let mut lengths = [0; GROUP_SIZE];
        self.0.iter().for_each(|entry| lengths[entry.low_key()] += 1);
        let lists = || (0..=u8::MAX).zip(lengths).filter(|&(_, length)| length > 0);
        write_length(out, lists().count());
        for (low_key, length) in lists() {
            out.push(low_key);
            write_length(out, length);
        }

        let mut next_places = lengths;
        sizes_to_starts(&mut next_places);
        sorted.resize(self.0.len(), 0);
        for entry in &self.0 {
            let place = &mut next_places[entry.low_key()];
            sorted[*place] = entry.number(level_bits);
            *place += 1;
        }

        for (low_key, length) in lists() {
            let end = next_places[usize::from(low_key)];
            layout(length, docs, level_bits).encode(&sorted[end - length..end], out);
        }
    }
}

/// Writes the groups that `groups` gives, in order of key.
pub(super) fn write(
    docs: u32,
    groups: impl Iterator<Item = io::Result<PostingGroup>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut ends = Vec::with_capacity(4 * GROUPS);
    let mut end = 0;
    let mut sorted = Vec::new();
    let mut bytes = Vec::new();
    for (index, group) in groups.enumerate() {
        bytes.clear();
        group?.encode(docs, level_bits(index), &mut sorted, &mut bytes);
        out.write_all(&bytes)?;
        end += bytes.len();
        ends.extend(u32::try_from(end).map_err(io::Error::other)?.to_le_bytes());
    }
    out.write_all(&ends)
}

/// Some documents' entries in order of group, and where each group ends.
struct PostingRun {
    entries: Vec<PackedPosting>,
    ends: Vec<usize>,
}

impl PostingRun {
    fn group(&self, index: usize) -> &[PackedPosting] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start..self.ends[index]]
    }
}

#[derive(Default)]
pub(super) struct PostingsWriter {
    docs: u32,
    runs: Vec<PostingRun>,
    /// The postings of the documents since the last run, and how many each has.
    pending: Vec<Posting>,
    counts: Vec<usize>,
}

impl PostingsWriter {
    /// Adds the next document.
    pub fn add(&mut self, postings: &[Posting]) {
        if self.pending.len() + postings.len() > RUN {
            self.end_run();
        }
        self.pending.extend_from_slice(postings);
        self.counts.push(postings.len());
        self.docs += 1;
    }

    fn end_run(&mut self) {
        let mut next_places = vec![0; GROUPS];
        self.pending.iter().for_each(|posting| next_places[posting.key().group()] += 1);
        sizes_to_starts(&mut next_places);

        let mut entries = vec![PackedPosting::default(); self.pending.len()];
        let mut rest = &self.pending[..];
        let first_doc = self.docs - self.counts.len() as u32;
        for (doc, &count) in (first_doc..).zip(&self.counts) {
            for posting in rest.split_off(..count).unwrap_or_default() {
                let place = &mut next_places[posting.key().group()];
                entries[*place] = PackedPosting::new(posting.key().low_byte(), doc, posting.level());
                *place += 1;
            }
        }
        self.runs.push(PostingRun { entries, ends: next_places });
        self.pending.clear();
        self.counts.clear();
    }

    pub fn write(mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_run();
        let group = |index| Ok(PostingGroup(self.runs.iter().map(|run| run.group(index)).collect::<Vec<_>>().concat()));
        write(self.docs, (0..GROUPS).map(group), out)
    }
}

pub(super) struct Postings {
    file: OwnedBytes,
    docs: u32,
}

/// One key's games.
#[derive(Clone, Copy)]
pub(crate) struct List<'a> {
    /// From the list to the end of the file, so that a word can be read at any of its bytes.
    bytes: &'a [u8],
    length: usize,
    docs: u32,
    level_bits: u32,
}

impl Postings {
    pub fn open(file: OwnedBytes, docs: u32) -> Option<Postings> {
        let table = file.len().checked_sub(4 * GROUPS)?;
        let postings = Postings { file, docs };
        (postings.end(GROUPS - 1) == table).then_some(postings)
    }

    fn end(&self, group: usize) -> usize {
        let (ends, _) = self.file[self.file.len() - 4 * GROUPS..].as_chunks();
        u32::from_le_bytes(ends[group]) as usize
    }

    /// A group's lists with their keys' low bytes; `None` if its bytes do not add up.
    pub fn group(&self, group: usize) -> Option<Vec<(u8, List<'_>)>> {
        let start = group.checked_sub(1).map_or(0, |before| self.end(before));
        let mut bytes = self.file.get(start..)?;
        let count = read_length(&mut bytes).filter(|&count| count <= GROUP_SIZE)?;
        let mut lists = Vec::with_capacity(count);
        for _ in 0..count {
            let low_key = *bytes.split_off_first()?;
            let length = read_length(&mut bytes)?;
            lists.push((low_key, List { bytes: &[], length, docs: self.docs, level_bits: level_bits(group) }));
        }
        for (_, list) in &mut lists {
            list.bytes = bytes;
            bytes = bytes.get(list.layout().bytes()..)?;
        }
        (self.file.len() - bytes.len() == self.end(group) && bytes.len() >= 4 * GROUPS).then_some(lists)
    }

    /// The keys must be of one group.
    pub fn lists<const N: usize>(&self, keys: [PostingKey; N]) -> Option<[List<'_>; N]> {
        debug_assert!(keys.iter().all(|key| key.group() == keys[0].group()));
        let group = self.group(keys[0].group())?;
        let empty = List { bytes: &[], length: 0, docs: 0, level_bits: 0 };
        let place = |key: PostingKey| group.binary_search_by_key(&key.low_byte(), |&(low_key, _)| low_key);
        Some(keys.map(|key| place(key).map_or(empty, |place| group[place].1)))
    }
}

/// Goes through a list once, and reads only the parts that are asked for.
#[derive(Clone)]
pub(crate) struct ListReader<'a> {
    numbers: NumberReader<'a>,
    level_bits: u32,
}

impl ListReader<'_> {
    /// Calls `visit` with each of these documents that the list has, and its level. Ranges must come in order.
    #[inline(always)]
    pub fn for_each_in(&mut self, docs: Range<u32>, mut visit: impl FnMut(u32, u8)) {
        let level_bits = self.level_bits;
        let numbers = u64::from(docs.start) << level_bits..u64::from(docs.end) << level_bits;
        self.numbers.for_each_in(numbers, |number| {
            visit((number >> level_bits) as u32, number as u8 & ((1 << level_bits) - 1));
        });
    }
}

impl<'a> List<'a> {
    #[inline(always)]
    fn layout(self) -> Layout {
        layout(self.length, self.docs, self.level_bits)
    }

    /// How many games it has, removed ones included.
    pub fn length(self) -> usize {
        self.length
    }

    pub fn reader(self) -> ListReader<'a> {
        ListReader { numbers: self.layout().numbers(self.bytes), level_bits: self.level_bits }
    }

    /// Calls `visit` with each document and its level, in order.
    #[inline(always)]
    pub fn for_each(self, visit: impl FnMut(u32, u8)) {
        self.reader().for_each_in(0..self.docs, visit);
    }

    pub fn docs(self) -> Vec<u32> {
        let mut docs = Vec::new();
        self.for_each(|doc, _| docs.push(doc));
        docs
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn lists_of_any_density_survive_encoding() {
        let mut rng = fastrand::Rng::with_seed(5);
        for docs in [1, 2, 63, 64, 65, 3000, 60_000] {
            let keys: Vec<(u32, f32)> = (0..60)
                .map(|index| {
                    (if index % 3 == 0 { KEYS as u32 - 1 - index } else { index * 997 }, rng.f32().powi(4) * 1.3)
                })
                .collect();
            let mut writer = PostingsWriter::default();
            let mut expected = BTreeMap::<u32, Vec<_>>::new();
            for doc in 0..docs {
                let mut postings = Vec::new();
                for &(key, density) in &keys {
                    let level = rng.u8(..1 << level_bits(key as usize / 256));
                    if rng.f32() < density {
                        postings.push(Posting::new(PostingKey(key), level));
                        expected.entry(key).or_default().push((doc, level));
                    }
                }
                writer.add(&postings);
            }
            let mut file = Vec::new();
            assert_eq!(writer.runs.is_empty(), docs < 60_000);
            writer.write(&mut file).unwrap();
            let postings = Postings::open(OwnedBytes::new(file), docs).unwrap();
            for (key, _) in keys {
                let mut found = Vec::new();
                postings.lists([PostingKey(key)]).unwrap()[0].for_each(|doc, level| found.push((doc, level)));
                assert_eq!(found, expected.remove(&key).unwrap_or_default());
            }
        }
    }
}
