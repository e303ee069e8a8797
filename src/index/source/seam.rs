//! Finds where UTF-16 was joined to text of another kind, as by PowerShell's `>>`. What follows would be taken for
//! prose between games, and be lost without a word.

use encoding_rs::{Encoding, UTF_16LE};
use memchr::{memchr_iter, memmem, memrchr};

/// Games have these bytes, and no language spells them in UTF-16.
const SIGNS_OF_PGN: [&[u8]; 3] = [b"[Event \"", b"[White \"", b" 2. "];

const STARTS: &str = "UTF-16 starts here, in a file that does not begin with its byte-order mark, and the rest was \
    not read; save the parts of a joined file as UTF-8, or name the encoding of a whole one: --encoding utf-16le";
const ENDS: &str = "the file begins in UTF-16 and goes on here in another encoding, and the rest was not read; \
    save its parts as UTF-8 before joining them";

pub(super) struct Seam {
    pub at: usize,
    pub message: &'static str,
}

pub(super) fn start_of_utf16(bytes: &[u8]) -> Option<Seam> {
    let is_ascii = |unit: &[u8]| matches!(unit, [0, b'\t'..=b'~']);
    let starts_six_letters = |&at: &usize| bytes.get(at..at + 12).is_some_and(|text| text.chunks(2).all(is_ascii));
    let zero = memchr_iter(0, bytes).find(starts_six_letters)?;
    let at = match bytes[..zero] {
        [.., 0xFF, 0xFE, _] => zero - 3,
        [.., 0xFE, 0xFF] => zero - 2,
        _ => zero.saturating_sub(1),
    };
    Some(Seam { at, message: STARTS })
}

pub(super) fn end_of_utf16(bytes: &[u8], encoding: &'static Encoding) -> Option<Seam> {
    let other_mark = if encoding == UTF_16LE { [0xFE, 0xFF] } else { [0xFF, 0xFE] };
    let other_order = bytes.chunks(2).position(|unit| unit == other_mark).map(|unit| 2 * unit);
    let after_last_zero = |end: usize| memrchr(0, &bytes[..end]).map_or(0, |zero| (zero + 1).next_multiple_of(2));
    let signs = SIGNS_OF_PGN.iter().filter_map(|sign| memmem::find(bytes, sign)).map(after_last_zero);
    signs.chain(other_order).min().map(|at| Seam { at, message: ENDS })
}
