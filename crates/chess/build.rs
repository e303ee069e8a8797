//! Lays out the opening and rarity tables at build time, so that the program starts at once.

use std::{collections::BTreeMap, env, error::Error, fs, path::Path};

use shakmaty::{Chess, Position, san::San};

#[path = "src/features/board_hash.rs"]
mod board_hash;
#[path = "src/features/opening_layout.rs"]
#[expect(dead_code, reason = "the fields of a row are only printed here")]
mod opening_layout;

use opening_layout::{CODE_BITS, Definition, FILTER_WORDS, Key, ROW_BITS, Row, SLOT_COUNT};

const CLUE_KEYS: usize = 1 << 20;

/// What is known of a position.
#[derive(Default)]
struct Known {
    code: u16,
    /// Counted from 1, or 0 if the position has no name.
    row: u16,
}

#[derive(Default)]
struct Openings {
    names: String,
    rows: Vec<Row>,
    definitions: BTreeMap<u16, Definition>,
    positions: BTreeMap<Key, Known>,
}

impl Openings {
    /// A line has a code, a name and moves, between tabs.
    fn add_line(&mut self, line: &str) -> Result<(), Box<dyn Error>> {
        let [eco, name, moves] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("expected three columns in the opening `{line}`").into());
        };
        let code = u16::from(eco.as_bytes()[0] - b'A') * 100 + eco[1..].parse::<u16>()?;
        let mut position = Chess::default();
        let mut definition = Definition { row: u16::try_from(self.rows.len() + 1)?, ..Definition::default() };
        for san in moves.split(' ') {
            let played = San::from_ascii(san.as_bytes())?.to_move(&position)?;
            definition.targets[position.turn() as usize] |= u64::from(!played.is_castle()) << u8::from(played.to());
            definition.plies += 1;
            position.play_unchecked(played);
        }
        let key = Key::of(board_hash::board_hash(position.board(), position.turn()));
        self.positions.entry(key).or_insert(Known { code, row: definition.row });
        if self.definitions.get(&code).is_none_or(|shortest| definition.plies < shortest.plies) {
            self.definitions.insert(code, definition);
        }
        let name_start = u32::try_from(self.names.len())?;
        self.names.push_str(name);
        let name_end = u32::try_from(self.names.len())?;
        self.rows.push(Row { code, plies: definition.plies, name_start, name_end });
        Ok(())
    }

    /// Each entry has the top 48 bits of a position's hash, and a code in the other 16.
    fn add_codes(&mut self, entries: &[u8]) {
        for entry in entries.as_chunks().0.iter().copied().map(u64::from_le_bytes) {
            self.positions.entry(Key::of(entry)).or_default().code = entry as u16;
        }
    }

    fn as_rust(&self) -> String {
        assert!(self.positions.len() < SLOT_COUNT * 3 / 4, "the table of openings needs more slots");
        let mut slots = vec![0; SLOT_COUNT];
        let mut filter = vec![0u64; FILTER_WORDS];
        for (key, known) in &self.positions {
            let place = key.places().find(|&place| slots[place] == 0).expect("the places never end");
            slots[place] = (key.0 << CODE_BITS | u64::from(known.code)) << ROW_BITS | u64::from(known.row);
            filter[key.filter_bit() / 64] |= 1 << (key.filter_bit() % 64);
        }
        let definition = |code| self.definitions.get(&code).copied().unwrap_or_default();
        let definitions: Vec<_> = (0..1 << CODE_BITS).map(definition).collect();
        [
            format!("static NAMES: &str = {:?};", self.names),
            format!("static ROWS: [Row; {}] = {:?};", self.rows.len(), self.rows),
            format!("static DEFINITIONS: [Definition; 1 << CODE_BITS] = {definitions:?};"),
            format!("static SLOTS: [u64; SLOT_COUNT] = {slots:?};"),
            format!("static FILTER: [u64; FILTER_WORDS] = {filter:?};"),
        ]
        .join("\n")
    }
}

fn openings(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut openings = Openings::default();
    for file in ["data/openings.tsv", "data/transpositions.tsv"] {
        fs::read_to_string(file)?.lines().try_for_each(|line| openings.add_line(line))?;
    }
    openings.add_codes(&fs::read("data/codes.bin")?);
    Ok(fs::write(out.join("openings.rs"), openings.as_rust())?)
}

/// `data/rarity.bin` has two bytes for each known key: the step from the key before, and its rarity.
fn rarity(out: &Path) -> Result<(), Box<dyn Error>> {
    let mut table = vec![0; CLUE_KEYS];
    let mut key = 0;
    for pair in fs::read("data/rarity.bin")?.chunks_exact(2) {
        key += usize::from(pair[0]);
        table[key] = pair[1];
    }
    Ok(fs::write(out.join("rarity"), table)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    for input in ["data", "src/features/board_hash.rs", "src/features/opening_layout.rs"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let out = env::var("OUT_DIR")?;
    openings(Path::new(&out))?;
    rarity(Path::new(&out))
}
