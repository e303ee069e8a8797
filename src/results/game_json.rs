//! A game as JSON.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

use serde::Serialize;
use shakmaty::Color;

use super::{
    evaluation::pawns,
    mistakes::MistakesJson,
    moments::{HitJson, KeyMomentJson},
    report::{Detail, ReferenceName, Report, side_name, tenths, thousandths},
};
use crate::{
    features::{
        EndingKind, Sacrifice, beauty, role_name,
        sacrifice::{Fate, Kind, Offer, Outcome, Phase, Verdict, declined_offers},
    },
    game::{Ply, ScoreSource, Speed, Tag},
    ideas::{Idea, Motif},
};

#[derive(Serialize)]
struct SacrificeJson {
    side: &'static str,
    ply: Ply,
    san: String,
    kind: Kind,
    #[serde(rename = "move")]
    move_number: u32,
    taken_ply: Option<Ply>,
    piece: &'static str,
    square: String,
    given: Vec<&'static str>,
    got: Vec<&'static str>,
    phase: Phase,
    outcome: Outcome,
    regained_after: Option<usize>,
    confidence: f64,
    estimated_score: f64,
    verdict: Option<Verdict>,
    text: String,
}

#[derive(Serialize)]
struct OfferJson {
    side: &'static str,
    ply: Ply,
    san: String,
    kind: Kind,
    piece: &'static str,
    square: String,
    fate: Fate,
}

#[derive(Serialize)]
struct IdeaJson {
    motif: Motif,
    side: &'static str,
    ply: Ply,
    last_ply: Ply,
    san: String,
    text: String,
}

#[derive(Serialize)]
struct EndingJson {
    kind: EndingKind,
    material: String,
    ply: usize,
}

#[derive(Serialize)]
struct CastlingJson {
    white: Option<&'static str>,
    black: Option<&'static str>,
}

#[derive(Serialize)]
struct CurvesJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    position_sharpness: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position_tension: Option<Vec<f64>>,
    critical_plies: Vec<Ply>,
    position_evaluation: Vec<f64>,
    evaluation_source: ScoreSource,
    #[serde(flatten)]
    mistakes: MistakesJson,
}

#[derive(Serialize)]
pub(crate) struct GameJson<'a> {
    id: String,
    white: &'a str,
    black: &'a str,
    white_elo: Option<u16>,
    black_elo: Option<u16>,
    event: &'a str,
    site: &'a str,
    date: String,
    result: &'static str,
    speed: Speed,
    eco: Option<String>,
    opening: Option<&'static str>,
    plies: usize,
    variant: &'static str,
    fen: Option<&'a str>,
    moves: String,
    truncated: bool,
    sacrifices: Vec<SacrificeJson>,
    offers: Vec<OfferJson>,
    taken_offers: Vec<OfferJson>,
    beauty: f64,
    sharpness: f64,
    tension: f64,
    middlegame_tension: f64,
    sharpness_source: &'static str,
    engine: Option<&'a str>,
    engine_limit: Option<String>,
    material_swings: usize,
    castling: CastlingJson,
    motifs: Vec<Motif>,
    ideas: Vec<IdeaJson>,
    endgame: Option<EndingJson>,
    key_moments: Vec<KeyMomentJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<&'a ReferenceName>,
    #[serde(flatten)]
    hit: Option<HitJson<'a>>,
    #[serde(flatten)]
    curves: Option<CurvesJson>,
    round: Option<&'a str>,
    time_control: Option<&'a str>,
    termination: Option<&'a str>,
}

impl Report {
    fn idea_json(&self, idea: &Idea) -> IdeaJson {
        IdeaJson {
            motif: idea.motif,
            side: side_name(idea.side),
            ply: idea.ply,
            last_ply: idea.last_ply,
            san: self.features.replay.san(idea.ply.index()),
            text: self.sentence(idea),
        }
    }

    fn sacrifice_json(&self, sacrifice: &Sacrifice) -> SacrificeJson {
        let replay = &self.features.replay;
        let pieces = |side| sacrifice.lost.roles(side).map(role_name).collect();
        SacrificeJson {
            side: side_name(sacrifice.side),
            ply: sacrifice.ply,
            san: replay.san(sacrifice.ply.index()),
            kind: sacrifice.kind,
            move_number: replay.move_number(sacrifice.ply.index()),
            taken_ply: sacrifice.taken,
            piece: role_name(sacrifice.role),
            square: sacrifice.square.to_string(),
            given: pieces(sacrifice.side),
            got: pieces(!sacrifice.side),
            phase: sacrifice.phase,
            outcome: sacrifice.outcome,
            regained_after: (sacrifice.outcome == Outcome::Regained).then_some(sacrifice.plies_behind),
            confidence: thousandths(sacrifice.confidence),
            estimated_score: pawns(sacrifice.score),
            verdict: sacrifice.verdict,
            text: sacrifice.words(),
        }
    }

    pub fn json(&self, detail: Detail) -> GameJson<'_> {
        let Report { game, features, .. } = self;
        let replay = &features.replay;
        let sharpness = features.sharpness(game.extras());
        let measurement = game.extras().measurement.as_ref();
        let castling =
            |side| replay.castling(side).map(|wing| if wing.is_king_side() { "kingside" } else { "queenside" });
        let measured = |values: &[f32]| sharpness.measured.then(|| values.iter().copied().map(tenths).collect());
        let offer_json = |offer: Offer| OfferJson {
            side: side_name(offer.side),
            ply: Ply::at(offer.ply),
            san: replay.san(offer.ply),
            kind: offer.kind,
            piece: role_name(offer.role),
            square: offer.square.to_string(),
            fate: offer.fate,
        };
        let is_taken = |offer: &Offer| matches!(offer.fate, Fate::WonBack | Fate::Failed);
        GameJson {
            id: self.id.to_string(),
            white: self.tag(Tag::White),
            black: self.tag(Tag::Black),
            white_elo: game.tags.elo(Tag::WhiteElo),
            black_elo: game.tags.elo(Tag::BlackElo),
            event: self.tag(Tag::Event),
            site: self.tag(Tag::Site),
            date: game.tags.date().to_string(),
            result: game.tags.result().text(),
            speed: game.tags.speed(),
            eco: features.opening.map(|opening| opening.eco().to_string()),
            opening: features.opening.map(|opening| opening.name()),
            plies: replay.plies(),
            variant: if game.line.castling_mode().is_chess960() { "chess960" } else { "standard" },
            fen: game.line.fen(),
            moves: self.uci(),
            truncated: game.truncated,
            sacrifices: features.sacrifices.iter().map(|sacrifice| self.sacrifice_json(sacrifice)).collect(),
            offers: declined_offers(replay, &features.sacrifices).into_iter().map(offer_json).collect(),
            taken_offers: self.ideas().offers.iter().copied().filter(is_taken).map(offer_json).collect(),
            beauty: tenths(beauty(game, features)),
            sharpness: tenths(sharpness.sharpness),
            tension: tenths(sharpness.tension),
            middlegame_tension: tenths(sharpness.middlegame_tension),
            sharpness_source: sharpness.source(),
            engine: measurement.map(|measurement| measurement.engine.as_str()),
            engine_limit: measurement.map(|measurement| measurement.limit.to_string()),
            material_swings: replay.swings(),
            castling: CastlingJson { white: castling(Color::White), black: castling(Color::Black) },
            motifs: self.ideas().motifs().iter().collect(),
            ideas: self.ideas().list.iter().map(|idea| self.idea_json(idea)).collect(),
            key_moments: self.key_moments_json(),
            reference: self.reference.as_deref(),
            endgame: features.main_ending().map(|ending| EndingJson {
                kind: ending.kind,
                material: replay.steps[ending.span.first].material.signature(),
                ply: ending.span.first,
            }),
            hit: self.hit_json().filter(|_| detail == Detail::Hit),
            curves: (detail != Detail::Hit).then(|| CurvesJson {
                position_sharpness: measured(&sharpness.position_sharpness),
                position_tension: measured(&sharpness.position_tension),
                critical_plies: sharpness.critical_moments(),
                position_evaluation: self.evaluation().scores.iter().copied().map(pawns).collect(),
                evaluation_source: self.evaluation().source,
                mistakes: self.mistakes_json(),
            }),
            round: game.tags.known(Tag::Round),
            time_control: game.tags.known(Tag::TimeControl),
            termination: game.tags.known(Tag::Termination),
        }
    }
}
