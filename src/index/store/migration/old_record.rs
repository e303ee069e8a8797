//! The record of formats 1 and 2. In format 2 a game's history follows it, if it has any.
//!
//! Both kept clocks and evaluations in the text of the annotations, and evaluations once more as bare scores.

use serde::Deserialize;
use shakmaty::Position;

use crate::{
    game::{
        EngineSearch, Extras, Game, History, Limit, Line, Measurement, Occasion, Ply, Score, SourceId, Suffix, Tags,
        fill_gaps,
    },
    index::store::record::take,
    pgn::Numbers,
};

#[derive(Deserialize)]
struct OldRecord {
    tags: Tags,
    truncated: bool,
    source: SourceId,
    extras: Option<ExtrasRecord>,
}

#[derive(Deserialize)]
struct ExtrasRecord {
    annotations: Vec<(Ply, String)>,
    evals: Vec<(Ply, Score)>,
    measurement: Option<MeasurementRecord>,
    occasions: Vec<Occasion>,
    other_sources: Vec<SourceId>,
}

#[derive(Deserialize)]
struct MeasurementRecord {
    engine: String,
    limit: Limit,
    whole_game: bool,
    searches: Vec<EngineSearch>,
}

#[derive(Default, Deserialize)]
struct HistoryRecord {
    is_withdrawn: bool,
    has_namesake: bool,
    former_suffixes: Vec<Suffix>,
    copies: Vec<OldCopyRecord>,
}

#[derive(Deserialize)]
struct OldCopyRecord {
    record: OldRecord,
    /// Only if it is not the game's.
    line: Option<Vec<u8>>,
    is_withdrawn: bool,
    former_suffixes: Vec<Suffix>,
}

/// One move's annotations, less what `numbers` takes from the comments outside its variations.
fn take_numbers(ply: Ply, annotations: &str, numbers: &mut Numbers) -> String {
    let mut kept = String::new();
    let mut open_variations = 0;
    for part in annotations.split_inclusive('}') {
        let (before, comment) = part.split_once(" {").unwrap_or((part, ""));
        open_variations += before.matches('(').count() as isize - before.matches(')').count() as isize;
        let comment = comment.trim_end_matches('}');
        let rest = if open_variations == 0 { numbers.take(ply, comment.as_bytes()) } else { comment.into() };
        let words: Vec<_> = rest.split_whitespace().collect();
        kept.push_str(before);
        if !words.is_empty() {
            kept.extend([" { ", &words.join(" "), " }"]);
        }
    }
    kept
}

impl ExtrasRecord {
    fn into_extras(self, line: &Line, history: History) -> Extras {
        let ExtrasRecord { annotations, evals: scores, measurement, occasions, other_sources } = self;
        let mut numbers = Numbers::default();
        let notes = annotations.iter().map(|&(ply, ref text)| (ply, take_numbers(ply, text, &mut numbers)));
        let annotations = notes.filter(|(_, text)| !text.is_empty()).collect();
        let mut evals = numbers.evaluations(line.start().turn(), Ply::at(line.plies()));
        fill_gaps(&mut evals, scores.into_iter().map(|(ply, score)| (ply, score.into())));
        let clocks = numbers.clocks;
        let measurement = measurement.map(|MeasurementRecord { engine, limit, whole_game, searches }| Measurement {
            engine,
            limit,
            whole_game,
            searches,
            deeper: None,
        });
        Extras { annotations, evals, clocks, measurement, occasions, other_sources, history, ..Extras::default() }
    }
}

impl OldRecord {
    fn into_game(self, line: Line, history: History) -> Game {
        let extras = self.extras.map(|extras| Box::new(extras.into_extras(&line, history)));
        Game { tags: self.tags, line, truncated: self.truncated, source: self.source, extras }
    }
}

pub(super) fn decode(mut bytes: &[u8], line: Line) -> Result<Game, String> {
    let record: OldRecord = take(&mut bytes)?;
    let HistoryRecord { is_withdrawn, has_namesake, former_suffixes, copies } =
        if bytes.is_empty() { HistoryRecord::default() } else { take(&mut bytes)? };
    let copy = |OldCopyRecord { record, line: own_line, is_withdrawn, former_suffixes }| {
        let line = own_line.map_or_else(|| line.clone(), |bytes| Line::from_bytes(&bytes));
        record.into_game(line, History { is_withdrawn, former_suffixes, ..History::NONE })
    };
    let copies = copies.into_iter().map(copy).collect();
    Ok(record.into_game(line, History { copies, is_withdrawn, has_namesake, former_suffixes, ..History::NONE }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Date, testing::game};

    #[test]
    fn every_field_of_a_record_is_read() {
        let mut game = game("[White \"A\"]\n[Board \"2\"]\n\n1. e4! {[%eval 0.3]} 1-0");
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
        let (white, black) = ("a,".into(), String::new());
        extras.occasions.push(Occasion { white, black, date: Date(0), event: 1, round_or_time: 2, result: 3 });
        extras.other_sources.push(SourceId(7));
        let bytes: [&[u8]; 6] = [
            b"\x11EA\n~Board 2\nG1-0\n\x00\x00\x01",
            b"\x01\x01\x03 $1",
            b"\x01\x01\x00\x3c",
            b"\x01\x01E\x00\x08\x01\x01\x01\x02\x00\xfb\x57\x02\x02\x01\x24",
            b"\x01\x02a,\x00\x00\x01\x02\x03",
            b"\x01\x07",
        ];
        assert_eq!(decode(&bytes.concat(), game.line.clone()), Ok(game));
    }

    #[test]
    fn a_history_is_read() {
        let mut copy = game("[White \"A\"]\n\n1. e4 1-0");
        let mut whole = copy.clone();
        copy.extras_mut().history = History { is_withdrawn: true, former_suffixes: vec![Suffix(9)], ..History::NONE };
        whole.extras_mut().history = History { copies: vec![copy], has_namesake: true, ..History::NONE };
        let record: &[u8] = b"\x08EA\nG1-0\n\x00\x00\x01\x00\x00\x00\x00\x00";
        let bytes = [record, b"\x00\x01\x00\x01", record, b"\x00\x01\x01\x09"].concat();
        assert_eq!(decode(&bytes, whole.line.clone()), Ok(whole));
    }

    #[test]
    fn kept_annotations_give_the_numbers_that_their_file_would() {
        let first = " $1 { [%eval #3,20] good (very) [%clk 0:01:00] } ( 1. d4 { [%clk 0:02:00] :) } ) { 18:+0.35 }";
        let second = " { [%clk 0:00:59] }";
        let read = game(&format!("[White \"A\"]\n\n1. e4{first} e5{second} 2. d4 {{[%eval 0.1]}} *"));
        let old = ExtrasRecord {
            annotations: vec![(Ply(1), first.into()), (Ply(2), second.into())],
            evals: vec![(Ply(1), Score::WhiteMates), (Ply(3), Score::Centipawns(10))],
            measurement: None,
            occasions: Vec::new(),
            other_sources: Vec::new(),
        };
        assert_eq!(&old.into_extras(&read.line, History::NONE), read.extras());
        assert_eq!(read.extras().clocks.len(), 2);
    }
}
