//! The stored record: all of a game but its moves.
//!
//! Stability: bincode writes fields in order with no names, so this type and those within it are
//! frozen. A change needs a new format version and a migration.
//!
//! In format 2 a game's history follows its record, if it has any. Its copies stand there in full, and
//! the compression of the block takes out what they repeat. In format 3 the stays of the game and of each copy
//! follow that, if there are any.

use std::borrow::Cow;

use bincode::config::{Configuration, standard};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::game::{Extras, Game, History, Line, SourceId, Stay, Suffix, Tags};

const CONFIG: Configuration = standard().with_little_endian().with_variable_int_encoding();
pub(super) const LARGEST_RECORD: usize = 256 << 20;
/// Nearly every record is shorter than this.
const USUAL_RECORD: usize = 64 << 10;
/// bincode counts what it decodes by its size in memory, where a stored byte becomes at most this many.
const GROWTH: usize = 8;

#[derive(Serialize, Deserialize)]
struct Record<'a> {
    tags: Cow<'a, Tags>,
    truncated: bool,
    source: SourceId,
    extras: Option<Cow<'a, Extras>>,
}

impl Record<'_> {
    fn of(game: &Game) -> Record<'_> {
        let extras = game.extras.as_deref().map(Cow::Borrowed);
        Record { tags: Cow::Borrowed(&game.tags), truncated: game.truncated, source: game.source, extras }
    }

    fn into_game(self, line: Line, history: History) -> Game {
        let extras = self.extras.map(|extras| Box::new(Extras { history, ..extras.into_owned() }));
        Game { tags: self.tags.into_owned(), line, truncated: self.truncated, source: self.source, extras }
    }
}

#[derive(Serialize, Deserialize)]
struct HistoryRecord<'a> {
    is_withdrawn: bool,
    has_namesake: bool,
    former_suffixes: Vec<Suffix>,
    copies: Vec<CopyRecord<'a>>,
}

#[derive(Serialize, Deserialize)]
struct CopyRecord<'a> {
    record: Record<'a>,
    /// Only if it is not the game's, as when a FEN has other counters.
    line: Option<Vec<u8>>,
    is_withdrawn: bool,
    former_suffixes: Vec<Suffix>,
}

impl HistoryRecord<'_> {
    fn of<'a>(game: &'a Game) -> HistoryRecord<'a> {
        let History { copies, is_withdrawn, has_namesake, former_suffixes, .. } = &game.extras().history;
        let copy_record = |copy: &'a Game| CopyRecord {
            record: Record::of(copy),
            line: (copy.line != game.line).then(|| copy.line.bytes().into()),
            is_withdrawn: copy.is_withdrawn(),
            former_suffixes: copy.extras().history.former_suffixes.clone(),
        };
        HistoryRecord {
            is_withdrawn: *is_withdrawn,
            has_namesake: *has_namesake,
            former_suffixes: former_suffixes.clone(),
            copies: copies.iter().map(copy_record).collect(),
        }
    }

    fn into_history(self, game_line: &Line) -> History {
        let copy = |CopyRecord { record, line, is_withdrawn, former_suffixes }| {
            let line = line.map_or_else(|| game_line.clone(), |bytes| Line::from_bytes(&bytes));
            record.into_game(line, History { is_withdrawn, former_suffixes, ..History::NONE })
        };
        let HistoryRecord { is_withdrawn, has_namesake, former_suffixes, copies } = self;
        History {
            copies: copies.into_iter().map(copy).collect(),
            is_withdrawn,
            has_namesake,
            former_suffixes,
            ..History::NONE
        }
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct StaysRecord {
    stays: Vec<Stay>,
    is_corrected: bool,
}

impl StaysRecord {
    /// The game's own, and then those of its copies.
    fn all_of(game: &Game) -> Vec<StaysRecord> {
        let histories = std::iter::once(game).chain(&game.extras().history.copies).map(|copy| &copy.extras().history);
        histories.map(|it| StaysRecord { stays: it.stays.clone(), is_corrected: it.is_corrected }).collect()
    }

    fn restore_all(records: Vec<StaysRecord>, history: &mut History) {
        let mut records = records.into_iter();
        StaysRecord { stays: history.stays, is_corrected: history.is_corrected } = records.next().unwrap_or_default();
        for (copy, record) in history.copies.iter_mut().zip(records).filter(|(_, it)| *it != StaysRecord::default()) {
            let history = &mut copy.extras_mut().history;
            StaysRecord { stays: history.stays, is_corrected: history.is_corrected } = record;
        }
    }
}

fn put(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), String> {
    bincode::serde::encode_into_std_write(value, out, CONFIG).map(drop).map_err(|error| error.to_string())
}

/// `out` must be empty.
pub(super) fn encode(game: &Game, out: &mut Vec<u8>) -> Result<(), String> {
    put(&Record::of(game), out)?;
    if game.extras().history != History::NONE {
        put(&HistoryRecord::of(game), out)?;
        let stays = StaysRecord::all_of(game);
        if stays.iter().any(|record| *record != StaysRecord::default()) {
            put(&stays, out)?;
        }
    }
    // What is written must be readable.
    if out.len() > LARGEST_RECORD || (GROWTH * out.len() > LARGEST_RECORD && decode(out, game.line.clone()).is_err()) {
        return Err(format!("the copies of {} take more than the limit of 256 MiB", game.players()));
    }
    Ok(())
}

/// bincode takes the memory that a length asks for before it looks for the bytes, up to its limit.
pub(super) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, String> {
    let decoded = if bytes.len() <= USUAL_RECORD {
        bincode::serde::decode_from_slice(bytes, CONFIG.with_limit::<{ GROWTH * USUAL_RECORD }>())
    } else {
        bincode::serde::decode_from_slice(bytes, CONFIG.with_limit::<LARGEST_RECORD>())
    };
    let (value, length) = decoded.map_err(|error| error.to_string())?;
    *bytes = &bytes[length..];
    Ok(value)
}

pub(super) fn decode(mut bytes: &[u8], line: Line) -> Result<Game, String> {
    let record: Record = take(&mut bytes)?;
    let mut history =
        if bytes.is_empty() { History::NONE } else { take::<HistoryRecord>(&mut bytes)?.into_history(&line) };
    if !bytes.is_empty() {
        StaysRecord::restore_all(take(&mut bytes)?, &mut history);
    }
    Ok(record.into_game(line, history))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{Date, Edition, Limit, Measurement, Occasion, Ply, Score, Search},
        testing::game,
    };

    #[test]
    fn the_bytes_are_frozen() {
        let mut game = game("[White \"A\"]\n[Board \"2\"]\n\n1. e4 {[%eval 0.3]} 1-0");
        let search =
            Search { ply: Ply(1), scores: vec![Score::Centipawns(-300), Score::BlackMates], best_target: Some(36) };
        let extras = game.extras_mut();
        extras.measurement =
            Some(Measurement { engine: "E".into(), limit: Limit::Depth(8), whole_game: true, searches: vec![search] });
        extras.annotations.push((Ply(1), " $1".into()));
        extras.occasions.push(Occasion {
            white: "a,".into(),
            black: String::new(),
            date: Date(0),
            event: 1,
            round_or_time: 2,
            result: 3,
        });
        extras.other_sources.push(SourceId(7));
        let mut bytes = Vec::new();
        encode(&game, &mut bytes).unwrap();
        let expected: [&[u8]; 6] = [
            b"\x11EA\n~Board 2\nG1-0\n\x00\x00\x01",
            b"\x01\x01\x03 $1",
            b"\x01\x01\x00\x3c",
            b"\x01\x01E\x00\x08\x01\x01\x01\x02\x00\xfb\x57\x02\x02\x01\x24",
            b"\x01\x02a,\x00\x00\x01\x02\x03",
            b"\x01\x07",
        ];
        assert_eq!(bytes, expected.concat());
        assert_eq!(decode(&bytes, game.line.clone()), Ok(game));
    }

    #[test]
    fn the_bytes_of_a_history_are_frozen() {
        let mut copy = game("[White \"A\"]\n\n1. e4 1-0");
        let mut whole = copy.clone();
        copy.extras_mut().history = History { is_withdrawn: true, former_suffixes: vec![Suffix(9)], ..History::NONE };
        whole.extras_mut().history = History { copies: vec![copy], has_namesake: true, ..History::NONE };
        let mut bytes = Vec::new();
        encode(&whole, &mut bytes).unwrap();
        let record: &[u8] = b"\x08EA\nG1-0\n\x00\x00\x01\x00\x00\x00\x00\x00";
        assert_eq!(bytes, [record, b"\x00\x01\x00\x01", record, b"\x00\x01\x01\x09"].concat());
        assert_eq!(decode(&bytes, whole.line.clone()), Ok(whole));
    }

    #[test]
    fn stays_and_corrections_are_kept() {
        let mut whole = game("[White \"A\"]\n\n1. e4 1-0");
        let mut corrected = whole.clone();
        let stays = vec![Stay { came: Edition(1), left: Some(Edition(3)) }];
        corrected.extras_mut().history = History { is_withdrawn: true, stays, is_corrected: true, ..History::NONE };
        whole.extras_mut().history.copies = vec![whole.clone(), corrected.clone()];
        for game in [whole, corrected] {
            let mut bytes = Vec::new();
            encode(&game, &mut bytes).unwrap();
            assert_eq!(decode(&bytes, game.line.clone()), Ok(game));
        }
    }

    #[test]
    fn a_damaged_length_is_refused_before_it_takes_memory() {
        let tags_of_200_megabytes = b"\xfc\x00\x00\x00\x0cEA\n";
        assert_eq!(decode(tags_of_200_megabytes, game("1. e4 *").line), Err("LimitExceeded".into()));
    }
}
