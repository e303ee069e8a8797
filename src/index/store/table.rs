//! The `.columns` file: what filters and sorting read without touching a game's record.
//!
//! It has a header, then each column in turn, some padding, each list of marks, and a row with the sums of all games.
//! The header gives the number of columns and the id and width of each, and then the same for the lists of marks.

use std::io::{self, Write};

use tantivy::directory::OwnedBytes;

use super::{
    appearances::{ArchiveSums, Depth},
    cells::{Cell, FixedWidthNumbers, Values},
    column,
    column::Column,
    marks,
    marks::{IdeaMarks, MarkRows, SacrificeMarks},
    rows::{Rows, RowsWriter},
    sealed,
};
use crate::{derived::Derived, ideas::Motifs};

/// Follows the last column, so that a whole word can be read at any number.
const PADDING: [u8; 8] = [0; 8];
/// The commit has the version of the sums, so their checksum needs none.
const NO_VERSION: u64 = 0;

/// One game's part of the file.
pub(super) struct TableRow {
    numbers: [u64; column::WRITTEN.len()],
    marks: [Vec<u8>; marks::WRITTEN.len()],
}

impl TableRow {
    pub fn of(game: &Derived) -> TableRow {
        TableRow {
            numbers: std::array::from_fn(|place| column::WRITTEN[place].number(&game.facts)),
            marks: marks::WRITTEN.map(|list| (list.encode)(game)),
        }
    }
}

#[derive(Default)]
pub(super) struct TableWriter {
    docs: u32,
    columns: [Vec<u8>; column::WRITTEN.len()],
    marks: [RowsWriter; marks::WRITTEN.len()],
}

impl TableWriter {
    pub fn push(&mut self, row: &TableRow) -> io::Result<()> {
        for ((bytes, number), column) in self.columns.iter_mut().zip(row.numbers).zip(column::WRITTEN) {
            // Adding a whole word and cutting it back is quicker than a copy of a varying length.
            let end = bytes.len() + usize::from(column.width());
            bytes.extend(number.to_le_bytes());
            bytes.truncate(end);
        }
        self.docs += 1;
        self.marks.iter_mut().zip(&row.marks).try_for_each(|(rows, marks)| rows.push(marks))
    }

    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&[column::WRITTEN.len() as u8])?;
        column::WRITTEN.iter().try_for_each(|column| out.write_all(&[column.id(), column.width()]))?;
        out.write_all(&[marks::WRITTEN.len() as u8])?;
        marks::WRITTEN.iter().try_for_each(|list| out.write_all(&[list.id, list.width]))?;

        self.columns.iter().try_for_each(|column| out.write_all(column))?;
        out.write_all(&PADDING)?;
        self.marks.iter().try_for_each(|rows| rows.write(out))?;

        let mut sums = RowsWriter::default();
        sums.push(&sealed::encode(&self.into_sums(), NO_VERSION)?)?;
        sums.write(out)
    }

    /// They are read from the columns, just as those of removed games will be.
    pub fn into_sums(self) -> ArchiveSums {
        let entry = |id, width: u8| TableOfContentsRow { id, width: width.into() };
        let columns = column::WRITTEN.iter().zip(self.columns).map(|(column, mut bytes)| {
            bytes.extend(PADDING);
            (entry(column.id(), column.width()), OwnedBytes::new(bytes))
        });
        let marks = marks::WRITTEN.iter().zip(self.marks);
        let table = Table {
            columns: columns.collect(),
            marks: marks.map(|(list, rows)| (entry(list.id, list.width), rows.into_rows())).collect(),
            sums: RowsWriter::default().into_rows(),
        };
        let mut sums = ArchiveSums::default();
        sums.add(&table, &Vec::from_iter(0..self.docs), Depth::Ideas).expect("a new table has every column");
        sums
    }
}

#[derive(Clone, Copy)]
struct TableOfContentsRow {
    id: u8,
    /// In bytes, from 1 to 8.
    width: usize,
}

/// Takes one of a header's two lists off its front.
fn take_entries(header: &mut &[u8]) -> Option<Vec<TableOfContentsRow>> {
    let count = usize::from(*header.split_off_first()?);
    let (pairs, _) = header.split_off(..2 * count)?.as_chunks();
    pairs
        .iter()
        .map(|&[id, width]| (1..=8).contains(&width).then_some(TableOfContentsRow { id, width: width.into() }))
        .collect()
}

pub(super) struct Table {
    /// Each with the file from its start on.
    columns: Vec<(TableOfContentsRow, OwnedBytes)>,
    marks: Vec<(TableOfContentsRow, Rows)>,
    sums: Rows,
}

impl Table {
    /// `None` if the file's parts do not add up.
    pub fn open(mut file: OwnedBytes, docs: u32) -> Option<Table> {
        let mut header = file.as_slice();
        let column_entries = take_entries(&mut header)?;
        let mark_entries = take_entries(&mut header)?;
        file.advance(file.len() - header.len());

        let mut skip = |length: usize| {
            let from_start = file.clone();
            (length <= file.len()).then(|| {
                file.advance(length);
                from_start
            })
        };
        let column = |entry: TableOfContentsRow| Some((entry, skip(docs as usize * entry.width)?));
        let columns = column_entries.into_iter().map(column).collect::<Option<_>>()?;
        skip(PADDING.len())?;

        let list = |entry| Some((entry, Rows::take(&mut file, docs)?));
        let marks = mark_entries.into_iter().map(list).collect::<Option<_>>()?;
        let sums = Rows::take(&mut file, 1)?;
        file.is_empty().then_some(Table { columns, marks, sums })
    }

    fn column(&self, id: u8) -> Option<FixedWidthNumbers<'_>> {
        let (entry, bytes) = self.columns.iter().find(|(entry, _)| entry.id == id)?;
        Some(FixedWidthNumbers::new(bytes, entry.width))
    }

    pub fn values<T: Cell>(&self, column: &Column<T>) -> Option<Values<'_, T>> {
        self.column(column.id).map(Values::new)
    }

    /// Of each game, by either side.
    pub fn motifs(&self) -> Option<impl Fn(u32) -> Motifs + Send + Sync + Copy + use<'_>> {
        let low = self.values(&column::LOW_MOTIFS)?;
        let high = self.values(&column::HIGH_MOTIFS)?;
        Some(move |doc| Motifs::from_halves(low.get(doc), high.get(doc)))
    }

    pub fn sacrifices(&self) -> Option<SacrificeMarks<'_>> {
        self.marks(marks::SACRIFICES.id).map(SacrificeMarks)
    }

    pub fn ideas(&self) -> Option<IdeaMarks<'_>> {
        self.marks(marks::IDEAS.id).map(IdeaMarks)
    }

    /// Of all its games, removed ones too. `None` if they are damaged.
    pub fn sums(&self) -> Option<ArchiveSums> {
        sealed::decode(self.sums.get(0), NO_VERSION)
    }

    fn marks(&self, id: u8) -> Option<MarkRows<'_>> {
        let (entry, rows) = self.marks.iter().find(|(entry, _)| entry.id == id)?;
        Some(MarkRows { rows, width: entry.width })
    }

    /// Reads whole rows, to copy them. `None` if the file lacks something that a new one has.
    pub fn rows(&self) -> Option<impl Fn(u32) -> TableRow> {
        let columns: Vec<_> = column::WRITTEN.iter().map(|column| self.column(column.id())).collect::<Option<_>>()?;
        let lists: Vec<_> = marks::WRITTEN.iter().map(|list| self.marks(list.id)).collect::<Option<_>>()?;
        Some(move |doc| TableRow {
            numbers: std::array::from_fn(|place| columns[place].get(doc)),
            marks: std::array::from_fn(|place| lists[place].rows.get(doc).to_vec()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_row(rng: &mut fastrand::Rng) -> TableRow {
        TableRow {
            numbers: std::array::from_fn(|place| rng.u64(..) >> (64 - 8 * column::WRITTEN[place].width())),
            marks: marks::WRITTEN.map(|list| vec![rng.u8(..); rng.usize(..3) * usize::from(list.width)]),
        }
    }

    #[test]
    fn numbers_of_every_width_survive_encoding() {
        let mut rng = fastrand::Rng::with_seed(8);
        let rows: Vec<_> = (0..50).map(|_| random_row(&mut rng)).collect();
        let mut writer = TableWriter::default();
        rows.iter().for_each(|row| writer.push(row).unwrap());
        let mut file = Vec::new();
        writer.write(&mut file).unwrap();
        for cut in 0..file.len() {
            assert!(Table::open(OwnedBytes::new(file[..cut].to_vec()), 50).is_none());
        }

        let table = Table::open(OwnedBytes::new(file), 50).unwrap();
        let read = table.rows().unwrap();
        for (doc, row) in (0..).zip(&rows) {
            assert_eq!((read(doc).numbers, read(doc).marks), (row.numbers, row.marks.clone()));
        }
        for (place, column) in column::WRITTEN.iter().enumerate().filter(|(_, it)| [2, 4].contains(&it.width())) {
            let most = rows[9..30].iter().map(|row| row.numbers[place]).max().unwrap();
            let numbers = table.column(column.id()).unwrap();
            assert!(numbers.may_reach(9..30, most) && !numbers.may_reach(9..30, most + 1));
        }
    }

    #[test]
    fn no_two_columns_share_an_id() {
        let ids: std::collections::BTreeSet<u8> = column::WRITTEN.iter().map(|column| column.id()).collect();
        assert_eq!(ids.len(), column::WRITTEN.len());
    }
}
