//! The short way through tags that keep to the standard, as nearly all do.

use super::{
    boundary::tag_name,
    text::{at_most, skip_blanks},
};
use crate::game::{Tag, TagSet, Tags};

/// A header with more tags or more text than this is left to the careful way.
const MOST_TAGS: usize = 32;
const MOST_BYTES: usize = u16::MAX as usize;

/// How a common tag's line starts, such as `[Site "`, as a number that one comparison can test.
#[derive(Clone, Copy)]
struct Opener {
    bytes: u128,
    mask: u128,
}

impl Opener {
    const fn of(name: &str) -> Opener {
        let mut bytes = [0; 16];
        bytes[0] = b'[';
        let (for_name, after_name) = bytes.split_at_mut(1).1.split_at_mut(name.len());
        for_name.copy_from_slice(name.as_bytes());
        after_name[0] = b' ';
        after_name[1] = b'"';
        Opener { bytes: u128::from_le_bytes(bytes), mask: (1 << (8 * (name.len() + 3))) - 1 }
    }
}

static OPENERS: [Opener; Tag::ALL.len()] = {
    let mut openers = [Opener::of(""); Tag::ALL.len()];
    let mut index = 0;
    while index < openers.len() {
        openers[index] = Opener::of(Tag::ALL[index].name());
        index += 1;
    }
    openers
};

/// The common tag whose line starts so. Tags mostly come in order, so the one after `last` is tried first.
fn common_tag(line: &[u8; 16], last: Option<Tag>) -> Option<Tag> {
    let start = u128::from_le_bytes(*line);
    let opens = |tag: &&Tag| {
        let opener = OPENERS[**tag as usize];
        start & opener.mask == opener.bytes
    };
    let due = Tag::ALL.get(last.map_or(0, |tag| tag as usize + 1));
    due.filter(opens).or_else(|| Tag::ALL.iter().find(opens)).copied()
}

/// Where one tag lies in the header.
#[derive(Clone, Copy, Default)]
struct TagLine {
    common: Option<Tag>,
    name_start: u16,
    value_start: u16,
    value_end: u16,
}

/// Reads tags that keep to the standard and are followed by a move number, and gives their length.
/// Any others leave `tags` untouched.
pub(super) fn read(text: &[u8], tags: &mut Tags) -> Option<usize> {
    let text = at_most(text, MOST_BYTES);
    let mut lines = [TagLine::default(); MOST_TAGS];
    let mut count = 0;
    let mut seen = TagSet::default();
    let mut last = None;
    let mut at = 0;
    let mut end = 0;
    while text.get(at) == Some(&b'[') {
        let common = common_tag(text[at..].first_chunk()?, last);
        let name = match common {
            Some(tag) => seen.insert(tag).then(|| tag.name())?,
            None => tag_name(&text[at..]).filter(|(name, end)| *end == name.len() + 1 && Tag::named(name).is_none())?.0,
        };
        let value = text[at + 1 + name.len()..].strip_prefix(b" \"")?;
        let value_start = text.len() - value.len();
        let value_end = value_start + memchr::memchr3(b'"', b'\\', b'\n', value)?;
        let line_break = match text[value_end..] {
            [b'"', b']', b'\n', ..] => 1,
            [b'"', b']', b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        *lines.get_mut(count)? =
            TagLine { common, name_start: at as u16 + 1, value_start: value_start as u16, value_end: value_end as u16 };
        count += 1;
        last = common.or(last);
        end = value_end + "\"]".len();
        at = end + line_break;
    }
    if !matches!(text.get(skip_blanks(text, end)), Some(b'1'..=b'9')) {
        return None;
    }
    let header = str::from_utf8(&text[..end]).ok()?;
    for line in &lines[..count] {
        let value_start = usize::from(line.value_start);
        let value = header[value_start..line.value_end.into()].trim();
        match line.common {
            Some(tag) => tags.push_common(tag, value),
            None => tags.push(&header[line.name_start.into()..value_start - " \"".len()], value),
        }
    }
    Some(end)
}
