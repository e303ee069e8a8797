//! What the API gives back, and its forms in JSON, CSV and PGN. Whatever a game's tags hold stays text in each.

mod board;
mod comments;
mod csv;
mod evaluation;
mod exercises;
mod explored;
mod game_csv;
mod highlights;
mod hit;
mod mistakes;
mod moments;
mod motifs;
mod moves;
mod notes;
mod pgn;
mod pgn_tags;
mod positions;
mod reasons;
mod report;
mod review;

use serde::Serialize;

pub use self::{
    board::board_svg,
    csv::{CsvRecord, csv_line, csv_records},
    evaluation::{pawns, score_words},
    exercises::{Exercise, MOST_CHAPTERS, SolutionStep, exercises_csv, exercises_html, exercises_pgn},
    explored::{ExampleGame, Explored, ExploredMove, ExploredPlan, PlanBasis, ResultCounts},
    highlights::{HitOffer, Idea, KeyMoment, Sacrifice},
    hit::{CastledWings, GameCurves, Hit, HitEnding},
    mistakes::{GameMistake, GameMistakes},
    moments::{HitReasons, ReasonPlace},
    motifs::ExplainedMotif,
    moves::MoveRow,
    pgn::{pgn_as_read, wrap},
    positions::{GamePosition, GameView},
    report::{Detail, ReferenceName, Report},
    review::{Citation, HabitExample, MOST_IN_A_TREE, ModelPlay, Review, ReviewedHabit, ReviewedOpening},
};
pub(crate) use self::{csv::names, exercises::number, report::tenths, review::Findings};
use crate::text::is_command;

/// One line. JSON allows some characters that a terminal would obey, so those are escaped too.
pub fn json_line(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default() + "\n";
    if text.is_ascii() && !text.contains('\x7f') {
        return text;
    }
    text.chars()
        .map(|c| if c != '\n' && is_command(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() })
        .collect()
}

/// The same without the end of the line.
fn json_text(value: &impl Serialize) -> String {
    json_line(value).trim_end().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_and_terminal_commands_stay_text() {
        assert_eq!(
            csv_line(["=1+1", " @x", "-3", "-3+A1", "a,\"b\"", "\x1b[2J"]),
            "'=1+1,' @x,-3,'-3+A1,\"a,\"\"b\"\"\",\u{fffd}[2J\n"
        );
        assert_eq!(json_line(&"\u{9b}2J\x1b é"), "\"\\u009b2J\\u001b é\"\n");
    }
}
