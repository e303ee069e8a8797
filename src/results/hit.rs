//! A game with its features, as the library gives it and as JSON.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::Color;

use super::{
    evaluation::pawns,
    highlights::{HitOffer, Idea, KeyMoment, Sacrifice},
    json_text,
    mistakes::GameMistakes,
    moments::HitReasons,
    report::{Detail, ReferenceName, Report, in_tenths, tenths},
};
use crate::{
    features::{
        EndingKind, beauty,
        sacrifice::{Fate, Offer, declined_offers},
    },
    game::{Ply, ScoreSource, Speed, Tag},
    ideas::Motif,
    query::Measure,
};

/// A game with its features. It serialises to the object that `pgnlike query --format json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The game's id, which `--like` takes.
    pub id: String,
    /// The player of the white pieces.
    pub white: String,
    /// The player of the black pieces.
    pub black: String,
    /// White's rating.
    pub white_elo: Option<u16>,
    /// Black's rating.
    pub black_elo: Option<u16>,
    /// The event, or `?`.
    pub event: String,
    /// The site, or `?`.
    pub site: String,
    /// Such as `1960.03.??`.
    pub date: String,
    /// The year in which it was played.
    #[serde(skip)]
    pub year: Option<u16>,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// The class of its time control.
    pub speed: Speed,
    /// The opening's code, as found from the moves.
    pub eco: Option<String>,
    /// The opening's name, likewise.
    pub opening: Option<String>,
    /// Its length in half-moves.
    pub plies: usize,
    /// `standard` or `chess960`.
    pub variant: &'static str,
    /// Its start, unless that is the usual one.
    pub fen: Option<String>,
    /// In UCI, with spaces.
    pub moves: String,
    /// Whether the rest of the game could not be read.
    pub truncated: bool,
    /// Its sacrifices, in the order of their moves.
    pub sacrifices: Vec<Sacrifice>,
    /// Material that was offered and declined.
    pub offers: Vec<HitOffer>,
    /// Material that was offered and taken, and yet was no sacrifice.
    pub taken_offers: Vec<HitOffer>,
    /// How striking its sacrifices are.
    #[serde(serialize_with = "in_tenths")]
    pub beauty: f32,
    /// Its sharpness, measured or estimated.
    #[serde(serialize_with = "in_tenths")]
    pub sharpness: f32,
    /// The winning chances, of 100, that hang on the choice of move, in its 20 tensest positions.
    #[serde(serialize_with = "in_tenths")]
    pub tension: f32,
    /// The same on average over moves 10 to 30. Unlike sharpness, it does not grow with the game's length.
    #[serde(serialize_with = "in_tenths")]
    pub middlegame_tension: f32,
    /// `engine` or `estimate`.
    pub sharpness_source: &'static str,
    /// The engine that measured it.
    pub engine: Option<String>,
    /// How hard that searched.
    pub engine_limit: Option<String>,
    /// How often the lead in material changed hands.
    pub material_swings: usize,
    /// Further numbers that games are filtered and sorted by, such as `upset` and `comeback`.
    pub measures: BTreeMap<&'static str, Option<f64>>,
    /// Where each side castled.
    pub castling: CastledWings,
    /// The motifs of its ideas, each once.
    pub motifs: Vec<Motif>,
    /// Its structures, plans and tactics, in the order of their moves.
    pub ideas: Vec<Idea>,
    /// Its main ending.
    pub endgame: Option<HitEnding>,
    /// The passages that it would be shown for, the most important first.
    pub key_moments: Vec<KeyMoment>,
    /// With `--each`, the reference that it is a hit for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<ReferenceName>,
    /// Where each of `why` holds. It also brings `score`, `why`, `ply` and `last_ply` into the JSON.
    #[serde(flatten)]
    pub reasons: Option<HitReasons>,
    /// With more detail than [`Detail::Hit`].
    #[serde(flatten)]
    pub curves: Option<GameCurves>,
    /// The `Round` tag.
    pub round: Option<String>,
    /// The `TimeControl` tag.
    pub time_control: Option<String>,
    /// The `Termination` tag.
    pub termination: Option<String>,
    /// The likeness to the reference, from 0 to 1, if there was one.
    #[serde(skip)]
    pub score: Option<f32>,
    /// What the game has in common with the reference, and where it met the filters.
    #[serde(skip)]
    pub why: Vec<String>,
    /// The half-move that the first of `why` speaks of.
    #[serde(skip)]
    pub ply: Option<u16>,
    /// The last half-move of the passage that begins there.
    #[serde(skip)]
    pub last_ply: Option<u16>,
    /// The game in PGN, with its sacrifices marked.
    #[serde(skip)]
    pub pgn: String,
    /// This value, serialised.
    #[serde(skip)]
    pub json: String,
}

/// A game's main ending.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HitEnding {
    pub kind: EndingKind,
    /// Such as `KRPPvKRP`.
    pub material: String,
    /// The half-move with which it begins.
    pub ply: usize,
}

/// `kingside` or `queenside`, for each side that castled.
#[derive(Clone, Debug, Serialize)]
pub struct CastledWings {
    pub white: Option<&'static str>,
    pub black: Option<&'static str>,
}

/// Values along a game. Each list of them starts with the position before the first move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameCurves {
    /// Only where an engine measured it, as is `position_tension`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position_sharpness: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position_tension: Option<Vec<f64>>,
    pub critical_plies: Vec<Ply>,
    /// For White, in pawns.
    pub position_evaluation: Vec<f64>,
    pub evaluation_source: ScoreSource,
    #[serde(flatten)]
    pub mistakes: GameMistakes,
}

impl Report {
    /// All its features at once.
    pub fn hit(&self, detail: Detail) -> Hit {
        let hit = self.bare_hit(detail);
        Hit { pgn: self.pgn(), json: json_text(&hit), ..hit }
    }

    /// Serialises as [`Report::hit`] does, and spares the work of its `pgn` and `json`.
    pub fn json(&self, detail: Detail) -> impl Serialize + use<> {
        self.bare_hit(detail)
    }

    pub(super) fn bare_hit(&self, detail: Detail) -> Hit {
        let game = &self.game;
        let features = self.features();
        let replay = &features.replay;
        let sharpness = features.sharpness(game.extras());
        let measurement = game.extras().measurement.as_ref();
        let castling =
            |side| replay.castling(side).map(|wing| if wing.is_king_side() { "kingside" } else { "queenside" });
        let measured = |values: &[f32]| sharpness.measured.then(|| values.iter().copied().map(tenths).collect());
        let offer = |offer| HitOffer::new(offer, replay);
        let is_taken = |offer: &Offer| matches!(offer.fate, Fate::WonBack | Fate::Failed);
        let known = |tag| game.tags.known(tag).map(String::from);
        Hit {
            id: self.id.to_string(),
            white: self.tag(Tag::White).into(),
            black: self.tag(Tag::Black).into(),
            white_elo: game.tags.elo(Tag::WhiteElo),
            black_elo: game.tags.elo(Tag::BlackElo),
            event: self.tag(Tag::Event).into(),
            site: self.tag(Tag::Site).into(),
            date: game.tags.date().to_string(),
            year: game.tags.date().year().map(|year| year as u16),
            result: game.tags.result().text().into(),
            speed: game.tags.speed(),
            eco: features.opening.map(|opening| opening.eco().to_string()),
            opening: features.opening.map(|opening| opening.name().into()),
            plies: replay.plies(),
            variant: if game.line.castling_mode().is_chess960() { "chess960" } else { "standard" },
            fen: game.line.fen().map(String::from),
            moves: self.uci(),
            truncated: game.truncated,
            sacrifices: self.hit_sacrifices(),
            offers: declined_offers(replay, &features.sacrifices).into_iter().map(offer).collect(),
            taken_offers: self.ideas().offers.iter().copied().filter(is_taken).map(offer).collect(),
            beauty: beauty(game, features),
            sharpness: sharpness.sharpness,
            tension: sharpness.tension,
            middlegame_tension: sharpness.middlegame_tension,
            sharpness_source: sharpness.source(),
            engine: measurement.map(|measurement| measurement.engine.clone()),
            engine_limit: measurement.map(|measurement| measurement.limit.to_string()),
            material_swings: replay.swings(),
            measures: Measure::values(game, features),
            castling: CastledWings { white: castling(Color::White), black: castling(Color::Black) },
            motifs: self.ideas().motifs().iter().collect(),
            ideas: self.hit_ideas(),
            endgame: features.main_ending().map(|ending| HitEnding {
                kind: ending.kind,
                material: replay.steps[ending.span.first].material.signature(),
                ply: ending.span.first,
            }),
            key_moments: self.key_moments(),
            reference: self.reference.as_deref().cloned(),
            reasons: self.hit_reasons().filter(|_| detail == Detail::Hit),
            curves: (detail != Detail::Hit).then(|| GameCurves {
                position_sharpness: measured(&sharpness.position_sharpness),
                position_tension: measured(&sharpness.position_tension),
                critical_plies: sharpness.critical_moments(),
                position_evaluation: self.evaluation().scores.iter().copied().map(pawns).collect(),
                evaluation_source: self.evaluation().source,
                mistakes: self.game_mistakes(),
            }),
            round: known(Tag::Round),
            time_control: known(Tag::TimeControl),
            termination: known(Tag::Termination),
            score: self.score,
            why: self.why().map(String::from).collect(),
            ply: self.reasons.first().map(|reason| reason.here.first.0),
            last_ply: self.reasons.first().map(|reason| reason.here.last.0),
            pgn: String::new(),
            json: String::new(),
        }
    }
}
