//! An exercise in PGN, as a chapter of a study.

use shakmaty::Color;

use super::ExerciseReport;
use crate::{
    game::{GameResult, Tag},
    output::{
        pgn::{WIDTH, wrap},
        pgn_tags::{write_roster, write_tag},
    },
};

impl ExerciseReport {
    /// The game's own roster, and then the other tags by name. The chapter's name gives nothing away.
    fn tag_lines(&self, number: usize) -> String {
        let mut text = String::new();
        // The moves stop short of the game's end.
        write_roster(&mut text, &self.tags, GameResult::Unknown);
        let mut write = |name: &str, value: &str| write_tag(&mut text, name, value);
        write("ChapterName", &format!("{number}. {}", self.task));
        write(Tag::Fen.name(), &self.fen);
        write("Orientation", self.side);
        write(Tag::SetUp.name(), "1");
        if self.mode.is_chess960() {
            write(Tag::Variant.name(), "Chess960");
        }
        text
    }

    /// No text of the game's own goes into a comment, where it could end it.
    fn movetext(&self) -> String {
        let mut words = vec![format!("{{ {}. }}", self.task)];
        let mut needs_number = true;
        let mut side = self.solver;
        for (place, step) in self.positions.iter().enumerate() {
            if needs_number || side == Color::White {
                words.push(step.numbered_san[..step.numbered_san.len() - step.san.len()].into());
            }
            words.push(step.san.clone());
            if place == 0 {
                words.push("$1".into());
            }
            let mut remarks = Vec::from_iter(step.remark.clone());
            if place + 1 == self.positions.len() {
                remarks.extend(self.closing.clone());
                remarks.push(format!("Themes: {}.", self.themes));
            }
            needs_number = !remarks.is_empty();
            words.extend(needs_number.then(|| format!("{{ {} }}", remarks.join(" "))));
            side = !side;
        }
        words.join(" ") + " *"
    }

    pub fn chapter(&self, number: usize) -> String {
        format!("{}\n{}\n\n", self.tag_lines(number), wrap(&self.movetext(), WIDTH))
    }
}
