//! The stored record: all of a game but its moves.
//!
//! Stability: bincode writes fields in order with no names, so this type and those within it are
//! frozen. A change needs a new format version and a migration.
//!
//! A game's copies follow its record, if it has any. They stand there in full, and the compression of the block
//! takes out what they repeat.

use std::borrow::Cow;

use bincode::config::{Configuration, standard};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::game::{Extras, Game, Line, SourceId, Tags};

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

    fn into_game(self, line: Line) -> Game {
        let extras = self.extras.map(|extras| Box::new(extras.into_owned()));
        Game { tags: self.tags.into_owned(), line, truncated: self.truncated, source: self.source, extras }
    }
}

#[derive(Serialize, Deserialize)]
struct CopyRecord<'a> {
    record: Record<'a>,
    /// Only if it is not the game's, as when a FEN has other counters.
    line: Option<Vec<u8>>,
}

fn put(value: &impl Serialize, out: &mut Vec<u8>) -> Result<(), String> {
    bincode::serde::encode_into_std_write(value, out, CONFIG).map(drop).map_err(|error| error.to_string())
}

/// `out` must be empty.
pub(super) fn encode(game: &Game, out: &mut Vec<u8>) -> Result<(), String> {
    put(&Record::of(game), out)?;
    for copy in &game.extras().history.copies {
        let line = (copy.line != game.line).then(|| copy.line.bytes().into());
        put(&CopyRecord { record: Record::of(copy), line }, out)?;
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
    let mut game = take::<Record>(&mut bytes)?.into_game(line);
    while !bytes.is_empty() {
        let CopyRecord { record, line } = take(&mut bytes)?;
        let line = line.map_or_else(|| game.line.clone(), |bytes| Line::from_bytes(&bytes));
        game.extras_mut().history.copies.push(record.into_game(line));
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{
            Date, Edition, EngineSearch, Examination, History, KnownMistake, Limit, Measurement, Occasion, Ply, Score,
            ScoreSource, Stay, Suffix,
        },
        testing::game,
    };

    #[test]
    fn the_bytes_are_frozen() {
        let mut game = game("[White \"A\"]\n[Board \"2\"]\n\n1. e4 {[%eval 0.3,20] [%clk 0:01:00]} 1-0");
        let search = EngineSearch {
            ply: Ply(1),
            scores: vec![Score::Centipawns(-300), Score::BlackMates],
            best_target: Some(36),
        };
        let extras = game.extras_mut();
        extras.measurement = Some(Measurement {
            engine: "E".into(),
            limit: Limit::Depth(8),
            whole_game: true,
            searches: vec![search],
            deeper: None,
        });
        let mistake =
            KnownMistake { ply: Ply(1), source: ScoreSource::File, better: "d2d4".into(), refutation: String::new() };
        extras.examination =
            Some(Examination { basis: 5, scores: vec![20, -1], mistakes: vec![mistake], plain_scores: Vec::new() });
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
        let expected: [&[u8]; 9] = [
            b"\x11EA\n~Board 2\nG1-0\n\x00\x00\x01",
            b"\x01\x01\x03 $1",
            b"\x01\x01\x01\x01\x00\x3c\x00\x01\x14",
            b"\x01\xfb\xe8\x03\x01\x01\x01\x01\x78",
            b"\x01\x01E\x00\x08\x01\x01\x01\x02\x00\xfb\x57\x02\x02\x01\x24\x00",
            b"\x01\x05\x02\x28\x01\x01\x01\x02\x04d2d4\x00\x00",
            b"\x01\x02a,\x00\x00\x01\x02\x03",
            b"\x01\x07",
            b"\x00\x00\x00\x00\x00",
        ];
        assert_eq!(bytes, expected.concat());
        assert_eq!(decode(&bytes, game.line.clone()), Ok(game));
    }

    #[test]
    fn the_bytes_of_a_history_are_frozen() {
        let plain = game("[White \"A\"]\n\n1. e4 1-0");
        let mut corrected = plain.clone();
        corrected.extras_mut().history = History {
            is_withdrawn: true,
            stays: vec![Stay { came: Edition(1), left: Some(Edition(3)) }],
            is_corrected: true,
            former_suffixes: vec![Suffix(9)],
            ..History::NONE
        };
        let mut whole = plain.clone();
        whole.extras_mut().history = History { copies: vec![plain, corrected], has_namesake: true, ..History::NONE };
        let mut bytes = Vec::new();
        encode(&whole, &mut bytes).unwrap();
        let head: &[u8] = b"\x08EA\nG1-0\n\x00\x00";
        let extras: &[u8] = b"\x01\x00\x00\x00\x00\x00\x00\x00\x00";
        let expected = [
            [head, extras, b"\x00\x00\x00\x01\x00"].concat(),
            [head, b"\x00\x00"].concat(),
            [head, extras, b"\x01\x01\x01\x01\x03\x01\x00\x01\x09\x00"].concat(),
        ];
        assert_eq!(bytes, expected.concat());
        assert_eq!(decode(&bytes, whole.line.clone()), Ok(whole));
    }

    #[test]
    fn a_damaged_length_is_refused_before_it_takes_memory() {
        let tags_of_200_megabytes = b"\xfc\x00\x00\x00\x0cEA\n";
        assert_eq!(decode(tags_of_200_megabytes, game("1. e4 *").line), Err("LimitExceeded".into()));
    }
}
