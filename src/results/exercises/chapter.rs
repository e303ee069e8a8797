//! An exercise in PGN, as a chapter of a Lichess study.
//!
//! Lichess gives the pupil the side that has the importer's name. Failing that, and in a lesson without a result, it is
//! the side of the last move. A lesson takes no move but that of its main line.

use shakmaty::Color;

use super::{Exercise, SolutionStep, moves_in_words};
use crate::{
    game::{GameResult, Tag, Tags},
    results::{
        pgn::{WIDTH, wrap},
        pgn_tags::{write_roster, write_tag},
        report::side_name,
    },
};

/// The chapters that a Lichess study holds.
pub const MOST_CHAPTERS: usize = 64;

/// Whether the name's first word could be that of an account.
fn could_be_an_account(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    name.split_whitespace().next().is_some_and(|word| word.chars().all(is_allowed))
}

impl Exercise {
    /// The game's own, unless the defender's name could give the importer the wrong side.
    fn roster(&self) -> Tags {
        let defender = self.side.fold_wb(Tag::Black, Tag::White);
        let mut tags = Tags::default();
        for (name, value) in self.tags.iter() {
            if name != defender.name() || !could_be_an_account(value) {
                tags.push(name, value);
            }
        }
        tags
    }

    /// The roster, and then the other tags by name. The chapter's name gives nothing away.
    fn tag_lines(&self, number: usize) -> String {
        let mut text = String::new();
        write_roster(&mut text, &self.roster(), GameResult::Unknown);
        let mut write = |name: &str, value: &str| write_tag(&mut text, name, value);
        write("ChapterName", &format!("{number}. {}", self.task));
        write(Tag::Fen.name(), &self.fen);
        write("Orientation", side_name(self.side));
        write(Tag::SetUp.name(), "1");
        write("Source", &self.source);
        if self.mode.is_chess960() {
            write(Tag::Variant.name(), "Chess960");
        }
        text
    }

    /// The moves to play, and those to tell. The pupil stops short of a move that has an equal, such as a second mate.
    fn played_and_told(&self) -> (&[SolutionStep], &[SolutionStep]) {
        let ambiguous = self.positions.iter().skip(1).position(|step| !step.alternatives.is_empty());
        self.positions.split_at(ambiguous.unwrap_or(self.positions.len()))
    }

    /// No text of the game's own goes into a comment, where it could end it.
    fn movetext(&self) -> String {
        let (played, told) = self.played_and_told();
        let mut words = vec![format!("{{ {}. }}", self.task)];
        let mut needs_number = true;
        let mut side = self.side;
        for (place, step) in played.iter().enumerate() {
            if needs_number || side == Color::White {
                words.push(step.number.clone());
            }
            words.push(step.san.clone());
            if place == 0 && step.alternatives.is_empty() {
                words.push("$1".into());
            }
            let mut remarks = Vec::from_iter(step.remark.clone());
            if place + 1 == played.len() {
                if !told.is_empty() {
                    remarks.push(format!("The whole solution is {}.", moves_in_words(&self.positions)));
                }
                remarks.extend(told.iter().filter_map(|step| step.remark.clone()).chain(self.closing.clone()));
                remarks.extend((!self.themes.is_empty()).then(|| format!("Themes: {}.", self.themes)));
            }
            words.extend((!remarks.is_empty()).then(|| format!("{{ {} }}", remarks.join(" "))));
            // A lesson shows a variation's comment to the pupil who plays its move.
            for other in &step.alternative_sans {
                words.push(format!(
                    "( {} {other} {{ As good, but the lesson goes on with another move. }} )",
                    step.number
                ));
            }
            needs_number = !remarks.is_empty() || !step.alternatives.is_empty();
            side = !side;
        }
        words.join(" ") + " *"
    }

    pub(super) fn chapter(&self, number: usize) -> String {
        format!("{}\n{}\n\n", self.tag_lines(number), wrap(&self.movetext(), WIDTH))
    }
}
