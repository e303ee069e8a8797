//! Rows as columns in Arrow's layout. pyarrow makes arrays of the buffers, which spares the build Arrow's crates.

use pyo3::prelude::*;

/// One column of one batch. `kind` names its type for `pgnlike.tables`.
#[derive(IntoPyObject)]
pub struct ArrowColumn {
    name: String,
    kind: &'static str,
    length: usize,
    buffers: Vec<Vec<u8>>,
}

pub type Batch = Vec<ArrowColumn>;

/// A bit for each row, the lowest first.
#[derive(Default)]
struct Bitmap {
    bytes: Vec<u8>,
    length: usize,
}

impl Bitmap {
    fn push(&mut self, is_set: bool) {
        self.bytes.resize(self.length / 8 + 1, 0);
        self.bytes[self.length / 8] |= u8::from(is_set) << (self.length % 8);
        self.length += 1;
    }
}

/// Where each value starts, and where the last one ends.
struct Offsets(Vec<u8>);

impl Default for Offsets {
    fn default() -> Offsets {
        Offsets(0i64.to_ne_bytes().into())
    }
}

impl Offsets {
    fn push(&mut self, end: usize) {
        self.0.extend((end as i64).to_ne_bytes());
    }
}

/// Arrow's `large_string`.
#[derive(Default)]
pub struct Strings {
    present: Bitmap,
    offsets: Offsets,
    text: Vec<u8>,
}

impl Strings {
    pub fn push(&mut self, value: Option<&str>) {
        self.present.push(value.is_some());
        self.text.extend_from_slice(value.unwrap_or_default().as_bytes());
        self.offsets.push(self.text.len());
    }

    /// Adds nulls until it has so many values.
    pub fn pad_to(&mut self, length: usize) {
        (self.present.length..length).for_each(|_| self.push(None));
    }

    fn into_buffers(self) -> Vec<Vec<u8>> {
        vec![self.present.bytes, self.offsets.0, self.text]
    }
}

/// Makes one column after another from some rows. A value of `None` is a null.
pub struct Columns<'a, Row> {
    rows: &'a [Row],
    pub batch: Batch,
}

impl<'a, Row> Columns<'a, Row> {
    pub fn of(rows: &'a [Row]) -> Columns<'a, Row> {
        Columns { rows, batch: Vec::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.batch.iter().any(|column| column.name == name)
    }

    fn push(&mut self, name: &str, kind: &'static str, buffers: Vec<Vec<u8>>) {
        self.batch.push(ArrowColumn { name: name.into(), kind, length: self.rows.len(), buffers });
    }

    /// The rows past the last of the strings are null.
    pub fn strings(&mut self, name: &str, mut strings: Strings) {
        strings.pad_to(self.rows.len());
        self.push(name, "text", strings.into_buffers());
    }

    pub fn text<T: AsRef<str>>(&mut self, name: &str, value: impl Fn(&'a Row) -> Option<T>) {
        let mut strings = Strings::default();
        self.rows.iter().for_each(|row| strings.push(value(row).as_ref().map(T::as_ref)));
        self.strings(name, strings);
    }

    /// The buffers are the offsets of the lists, and then those of their items.
    pub fn texts<List: IntoIterator<Item: AsRef<str>>>(&mut self, name: &str, values: impl Fn(&'a Row) -> List) {
        let (mut lists, mut items) = (Offsets::default(), Strings::default());
        for row in self.rows {
            values(row).into_iter().for_each(|item| items.push(Some(item.as_ref())));
            lists.push(items.present.length);
        }
        self.push(name, "texts", [lists.0].into_iter().chain(items.into_buffers()).collect());
    }

    fn numbers(&mut self, name: &str, kind: &'static str, value: impl Fn(&'a Row) -> Option<[u8; 8]>) {
        let (mut present, mut bytes) = (Bitmap::default(), Vec::new());
        for value in self.rows.iter().map(value) {
            present.push(value.is_some());
            bytes.extend(value.unwrap_or_default());
        }
        self.push(name, kind, vec![present.bytes, bytes]);
    }

    /// Signed, so that a difference of ratings or plies cannot wrap around.
    pub fn integer<T: TryInto<i64>>(&mut self, name: &str, value: impl Fn(&'a Row) -> Option<T>) {
        self.numbers(name, "integer", |row| value(row)?.try_into().ok().map(i64::to_ne_bytes));
    }

    pub fn float(&mut self, name: &str, value: impl Fn(&'a Row) -> Option<f64>) {
        self.numbers(name, "float", |row| value(row).map(f64::to_ne_bytes));
    }

    pub fn boolean(&mut self, name: &str, value: impl Fn(&'a Row) -> bool) {
        let (mut present, mut values) = (Bitmap::default(), Bitmap::default());
        for row in self.rows {
            present.push(true);
            values.push(value(row));
        }
        self.push(name, "boolean", vec![present.bytes, values.bytes]);
    }
}
