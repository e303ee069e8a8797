//! For each key, the games of a segment that have it and at what level.
//!
//! A game has over a hundred keys. tantivy's general postings would cost more than the rest of
//! indexing together; these are built by a counting sort, since the keys are small numbers.
//!
//! Keys come in groups of 256. A group holds its number of lists, each list's low key byte and
//! length, and then the lists in Elias-Fano code. The file ends with the offset of each group's
//! end, in 32 bits. An entry is a document id, followed in a clue's list by three bits of level.

use std::io::{self, Write};

use tantivy::directory::OwnedBytes;

use super::lookup::KEYS;
use crate::likeness::ClueKey;

pub(super) const GROUPS: usize = KEYS / 256;
const LEVEL_BITS: u32 = 3;

/// A key and a level.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Posting(u32);

impl Posting {
    pub fn new(key: u32, level: u8) -> Posting {
        Posting(key << LEVEL_BITS | u32::from(level))
    }

    fn group(self) -> usize {
        (self.0 >> (LEVEL_BITS + 8)) as usize
    }
}

fn level_bits(group: usize) -> u32 {
    if group < ClueKey::COUNT / 256 { LEVEL_BITS } else { 0 }
}

/// The bits of an entry that are written plainly, and the bits that the rest take in unary.
#[inline(always)]
fn layout(length: usize, docs: u32, group: usize) -> (u32, usize) {
    let universe = (docs as usize) << level_bits(group);
    let low = (universe / length.max(1)).max(1).ilog2();
    (low, length + (universe >> low))
}

#[inline(always)]
fn list_bytes(length: usize, docs: u32, group: usize) -> usize {
    let (low, high) = layout(length, docs, group);
    (high + length * low as usize).div_ceil(8)
}

fn write_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        out.push(number as u8 | 128);
        number >>= 7;
    }
    out.push(number as u8);
}

fn read_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.split_off_first()?;
        number |= usize::from(byte & 127) << shift;
        if byte < 128 {
            return Some(number);
        }
    }
    None
}

/// A group's entries in order of document: the key's low byte, the document and the level.
#[derive(Default)]
pub(super) struct Group(Vec<u32>);

/// With a key byte and a level beside it, a document id has this many bits left.
pub(super) const MAX_DOCS: u32 = 1 << (32 - 8 - LEVEL_BITS);

#[inline(always)]
fn entry(low_key: u8, doc: u32, level: u8) -> u32 {
    u32::from(low_key) << 24 | doc << LEVEL_BITS | u32::from(level)
}

impl Group {
    #[inline(always)]
    pub fn push(&mut self, low_key: u8, doc: u32, level: u8) {
        self.0.push(entry(low_key, doc, level));
    }

    fn encode(&self, group: usize, docs: u32, sorted: &mut Vec<u32>, out: &mut Vec<u8>) {
        let mut lengths = [0; 256];
        self.0.iter().for_each(|entry| lengths[(entry >> 24) as usize] += 1);
        write_number(out, lengths.iter().filter(|&&length| length > 0).count());
        let (mut places, mut place) = ([0; 256], 0);
        for (key, &length) in lengths.iter().enumerate().filter(|(_, length)| **length > 0) {
            out.push(key as u8);
            write_number(out, length);
            (places[key], place) = (place, place + length);
        }
        sorted.resize(self.0.len(), 0);
        for entry in &self.0 {
            let place = &mut places[(entry >> 24) as usize];
            sorted[*place] = (entry & 0xFF_FFFF) >> (LEVEL_BITS - level_bits(group));
            *place += 1;
        }
        for (&length, &end) in lengths.iter().zip(&places).filter(|(length, _)| **length > 0) {
            let ((low, high), start) = (layout(length, docs, group), out.len());
            out.resize(start + list_bytes(length, docs, group) + 8, 0);
            let (list, mut entry) = (&mut out[start..], 0);
            let (mut pending, mut bits, mut at) = (0u64, high % 8, high / 8);
            for &next in &sorted[end - length..end] {
                // Two clues of a game may share a key; the later must not have the lower level.
                entry = entry.max(next);
                pending |= u64::from(entry & ((1 << low) - 1)) << bits;
                bits += low as usize;
                list[at..at + 8].copy_from_slice(&pending.to_le_bytes());
                (at, pending, bits) = (at + bits / 8, pending >> (bits & !7), bits % 8);
            }
            entry = 0;
            for (index, &next) in sorted[end - length..end].iter().enumerate() {
                entry = entry.max(next);
                let bit = (entry >> low) as usize + index;
                list[bit / 8] |= 1 << (bit % 8);
            }
            out.truncate(out.len() - 8);
        }
    }
}

/// Writes the groups that `groups` gives, in order of key.
pub(super) fn write(
    docs: u32,
    groups: impl Iterator<Item = io::Result<Group>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut ends, mut end) = (Vec::with_capacity(4 * GROUPS), 0);
    let (mut sorted, mut bytes) = (Vec::new(), Vec::new());
    for (index, group) in groups.enumerate() {
        bytes.clear();
        group?.encode(index, docs, &mut sorted, &mut bytes);
        out.write_all(&bytes)?;
        end += bytes.len();
        ends.extend(u32::try_from(end).map_err(io::Error::other)?.to_le_bytes());
    }
    out.write_all(&ends)
}

/// Postings are put into their groups this many at a time, so that the groups' ends stay in the cache.
const RUN: usize = 1 << 19;

/// Some documents' entries in order of group, and where each group ends.
struct Run {
    entries: Vec<u32>,
    ends: Vec<u32>,
}

#[derive(Default)]
pub(super) struct PostingsWriter {
    docs: u32,
    runs: Vec<Run>,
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
        let (mut places, mut entries) = (vec![0; GROUPS], vec![0; self.pending.len()]);
        self.pending.iter().for_each(|posting| places[posting.group()] += 1);
        places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
        let mut rest = &self.pending[..];
        for (doc, &count) in (self.docs - self.counts.len() as u32..).zip(&self.counts) {
            for posting in rest.split_off(..count).unwrap_or_default() {
                let place = &mut places[posting.group()];
                entries[*place as usize] = entry((posting.0 >> LEVEL_BITS) as u8, doc, posting.0 as u8 & 7);
                *place += 1;
            }
        }
        self.runs.push(Run { entries, ends: places });
        self.pending.clear();
        self.counts.clear();
    }

    pub fn write(mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_run();
        let group = |index: usize| {
            let part = |run: &Run| {
                run.ends.get(index.wrapping_sub(1)).map_or(0, |&end| end as usize)..run.ends[index] as usize
            };
            Ok(Group(self.runs.iter().map(|run| &run.entries[part(run)]).collect::<Vec<_>>().concat()))
        };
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
    group: usize,
}

impl Postings {
    pub fn open(file: OwnedBytes, docs: u32) -> Option<Postings> {
        let table = file.len().checked_sub(4 * GROUPS)?;
        let postings = Postings { file, docs };
        (postings.end(GROUPS - 1) == table).then_some(postings)
    }

    fn end(&self, group: usize) -> usize {
        let table = self.file[self.file.len() - 4 * GROUPS..].as_chunks().0;
        table.get(group).map_or(0, |&end| u32::from_le_bytes(end) as usize)
    }

    /// A group's lists with their keys' low bytes; `None` if its bytes do not add up.
    pub fn group(&self, group: usize) -> Option<Vec<(u8, List<'_>)>> {
        let mut bytes = self.file.get(self.end(group.wrapping_sub(1))..)?;
        let count = read_number(&mut bytes).filter(|&count| count <= 256)?;
        let mut lists = Vec::with_capacity(count);
        for _ in 0..count {
            lists.push((
                *bytes.split_off_first()?,
                List { bytes, length: read_number(&mut bytes)?, docs: self.docs, group },
            ));
        }
        for (_, list) in &mut lists {
            list.bytes = bytes;
            bytes = bytes.get(list_bytes(list.length, self.docs, group)..)?;
        }
        (self.file.len() - bytes.len() == self.end(group) && bytes.len() >= 4 * GROUPS).then_some(lists)
    }

    pub fn list(&self, key: u32) -> Option<List<'_>> {
        let group = key as usize / 256;
        let empty = List { bytes: &[], length: 0, docs: self.docs, group };
        Some(self.group(group)?.into_iter().find(|(low, _)| *low == key as u8).map_or(empty, |(_, list)| list))
    }
}

impl List<'_> {
    /// Calls `visit` with each document and its level, in order.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(u32, u8)) {
        let ((low, high), level_bits) = (layout(self.length, self.docs, self.group), level_bits(self.group));
        let word =
            |at: usize| self.bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&word| u64::from_le_bytes(word));
        let mut index = 0;
        for first_bit in (0..high).step_by(64).take_while(|_| self.length > 0) {
            let mut marks = word(first_bit / 8) & u64::MAX >> (first_bit + 64).saturating_sub(high);
            while marks != 0 {
                let at = high + index * low as usize;
                let upper = (first_bit + marks.trailing_zeros() as usize - index) as u64;
                let entry = upper << low | word(at / 8) >> (at % 8) & ((1 << low) - 1);
                if entry >> level_bits < self.docs.into() {
                    visit((entry >> level_bits) as u32, entry as u8 & ((1 << level_bits) - 1));
                }
                (marks, index) = (marks & (marks - 1), index + 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn lists_of_any_density_survive_encoding() {
        let mut dice = fastrand::Rng::with_seed(5);
        for docs in [1, 2, 63, 64, 65, 3000, 60_000] {
            let keys: Vec<(u32, f32)> = (0..60)
                .map(|index| {
                    (if index % 3 == 0 { KEYS as u32 - 1 - index } else { index * 997 }, dice.f32().powi(4) * 1.3)
                })
                .collect();
            let (mut writer, mut expected) = (PostingsWriter::default(), BTreeMap::<u32, Vec<_>>::new());
            for doc in 0..docs {
                let mut postings = Vec::new();
                for &(key, density) in &keys {
                    let level = dice.u8(..1 << level_bits(key as usize / 256));
                    if dice.f32() < density {
                        postings.push(Posting::new(key, level));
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
                postings.list(key).unwrap().for_each(|doc, level| found.push((doc, level)));
                assert_eq!(found, expected.remove(&key).unwrap_or_default());
            }
        }
    }
}
