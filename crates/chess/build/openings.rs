//! The table of positions that have an opening's name or code.

use std::{collections::BTreeMap, error::Error, fs};

use shakmaty::{Chess, Position, san::San};

use crate::{
    board_hash,
    opening_layout::{CODE_BITS, Definition, FILTER_WORDS, Key, OpeningRow, ROW_BITS, SLOT_COUNT},
    weight_table,
};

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
    rows: Vec<OpeningRow>,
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
        self.rows.push(OpeningRow { code, plies: definition.plies, name_start, name_end });
        Ok(())
    }

    /// A row's name is the top 48 bits of a position's hash, and its number is a code.
    fn add_codes(&mut self, table: &str) -> Result<(), Box<dyn Error>> {
        for row in weight_table::read(table)? {
            self.positions.entry(Key::of(row.name.parse::<u64>()? << 16)).or_default().code = row.numbers[0];
        }
        Ok(())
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
            format!("static ROWS: [OpeningRow; {}] = {:?};", self.rows.len(), self.rows),
            format!("static DEFINITIONS: [Definition; 1 << CODE_BITS] = {definitions:?};"),
            format!("static SLOTS: [u64; SLOT_COUNT] = {slots:?};"),
            format!("static FILTER: [u64; FILTER_WORDS] = {filter:?};"),
        ]
        .join("\n")
    }
}

pub fn as_rust() -> Result<String, Box<dyn Error>> {
    let mut openings = Openings::default();
    for file in ["data/openings.tsv", "data/transpositions.tsv"] {
        fs::read_to_string(file)?.lines().try_for_each(|line| openings.add_line(line))?;
    }
    openings.add_codes(&fs::read_to_string("data/codes.weights")?)?;
    Ok(openings.as_rust())
}
