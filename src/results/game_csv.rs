//! A game as a row of CSV.
//!
//! Stability: scripts read these columns, so new ones go at the end.

use shakmaty::Color;

use super::report::{Report, tenths, thousandths};
use crate::{
    features::{Sacrifice, beauty, sacrifice::Kind},
    game::Tag,
};

impl Report {
    pub const CSV_COLUMNS: [&str; 31] = [
        "id",
        "score",
        "white",
        "black",
        "white_elo",
        "black_elo",
        "event",
        "date",
        "result",
        "eco",
        "opening",
        "plies",
        "truncated",
        "sacrifices",
        "sharpness",
        "tension",
        "sharpness_source",
        "why",
        "moves",
        "motifs",
        "beauty",
        "endgame",
        "speed",
        "white_sacrifices",
        "black_sacrifices",
        "pawn_sacrifices",
        "reference",
        "middlegame_tension",
        "round",
        "time_control",
        "termination",
    ];

    pub fn csv_cells(&self) -> [String; Report::CSV_COLUMNS.len()] {
        let game = &self.game;
        let features = self.features();
        let sharpness = features.sharpness(game.extras());
        let elo = |tag| game.tags.elo(tag).map_or(String::new(), |elo| elo.to_string());
        let known = |tag| game.tags.known(tag).unwrap_or("").to_owned();
        let sacrifices = features
            .sacrifices
            .iter()
            .map(|sacrifice| format!("{} ({})", features.replay.numbered_san(sacrifice.ply), sacrifice.kind.name()));
        let count = |test: &dyn Fn(&&Sacrifice) -> bool| features.sacrifices.iter().filter(test).count().to_string();
        let pieces_given_by = |side| count(&|sacrifice| sacrifice.side == side && sacrifice.kind != Kind::Pawn);
        [
            self.id.to_string(),
            self.score.map_or(String::new(), |score| thousandths(score).to_string()),
            self.tag(Tag::White).into(),
            self.tag(Tag::Black).into(),
            elo(Tag::WhiteElo),
            elo(Tag::BlackElo),
            self.tag(Tag::Event).into(),
            game.tags.date().to_string(),
            game.tags.result().text().into(),
            features.opening.map_or(String::new(), |opening| opening.eco().to_string()),
            features.opening.map_or("", |opening| opening.name()).into(),
            features.replay.plies().to_string(),
            game.truncated.to_string(),
            sacrifices.collect::<Vec<_>>().join("; "),
            tenths(sharpness.sharpness).to_string(),
            tenths(sharpness.tension).to_string(),
            sharpness.source().into(),
            self.why().collect::<Vec<_>>().join("; "),
            self.uci(),
            self.ideas().motifs().iter().map(<&str>::from).collect::<Vec<_>>().join("; "),
            tenths(beauty(game, features)).to_string(),
            features.main_ending().map_or("", |ending| ending.kind.into()).into(),
            <&str>::from(game.tags.speed()).into(),
            pieces_given_by(Color::White),
            pieces_given_by(Color::Black),
            count(&|sacrifice| sacrifice.kind == Kind::Pawn),
            self.reference.as_ref().map_or(String::new(), |reference| reference.number.to_string()),
            tenths(sharpness.middlegame_tension).to_string(),
            known(Tag::Round),
            known(Tag::TimeControl),
            known(Tag::Termination),
        ]
    }
}
