//! A game's sacrifices, offers, ideas and key moments, each with its move and its words.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

use serde::Serialize;
use shakmaty::Color;

use super::{
    evaluation::pawns,
    report::{Report, as_side, in_tenths, in_thousandths},
};
use crate::{
    features,
    features::{
        Replay, role_name,
        sacrifice::{Fate, Kind, Offer, Phase, SacrificeOutcome, Verdict},
    },
    game::Ply,
    ideas,
    likeness::Place,
    moments,
};

/// Material that a side gave up on purpose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sacrifice {
    /// Who made it.
    #[serde(serialize_with = "as_side")]
    pub side: Color,
    /// The half-move that offers the material, counted from 1.
    pub ply: u16,
    /// That move, as `Qb8+`.
    pub san: String,
    /// What was given up.
    pub kind: Kind,
    /// The number of that move, as the score sheet has it.
    #[serde(rename = "move")]
    pub move_number: u32,
    /// `None` if the opponent resigned instead of taking.
    pub taken_ply: Option<u16>,
    /// The piece that is given up.
    pub piece: &'static str,
    /// Where it stands.
    pub square: String,
    /// What its side lost in the exchange.
    pub given: Vec<&'static str>,
    /// What the opponent lost.
    pub got: Vec<&'static str>,
    /// The phase of the game.
    pub phase: Phase,
    /// What came of it.
    pub outcome: SacrificeOutcome,
    /// The half-moves until the material came back, if it did.
    pub regained_after: Option<usize>,
    /// How sure it is that this was a sacrifice and no blunder or trade, from 0 to 1.
    #[serde(serialize_with = "in_thousandths")]
    pub confidence: f32,
    /// An estimate of how its side stands once the material is taken, in pawns. A forced mate is 100.
    #[serde(serialize_with = "in_tenths")]
    pub estimated_score: f32,
    /// By an engine, where the game has its scores.
    pub verdict: Option<Verdict>,
    /// What was given and what came of it, in words.
    pub text: String,
}

/// Material that was left to be taken, and was no sacrifice in the end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HitOffer {
    #[serde(serialize_with = "as_side")]
    pub side: Color,
    pub ply: u16,
    pub san: String,
    pub kind: Kind,
    pub piece: &'static str,
    pub square: String,
    pub fate: Fate,
}

impl HitOffer {
    pub(super) fn new(offer: Offer, replay: &Replay) -> HitOffer {
        HitOffer {
            side: offer.side,
            ply: Ply::at(offer.ply).0,
            san: replay.san(offer.ply),
            kind: offer.kind,
            piece: role_name(offer.role),
            square: offer.square.to_string(),
            fate: offer.fate,
        }
    }
}

/// One occurrence of a structure, plan or tactic.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Idea {
    /// Its name, which [`Query::motif`](crate::Query::motif) takes.
    pub motif: String,
    /// Whose it is.
    #[serde(serialize_with = "as_side")]
    pub side: Color,
    /// The half-move that begins it, counted from 1.
    pub ply: u16,
    /// The half-move that ends it.
    pub last_ply: u16,
    /// The move that begins it.
    pub san: String,
    /// What happened, in words.
    pub text: String,
}

/// A passage that a game would be shown for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KeyMoment {
    /// The half-move that matters most, counted from 1.
    pub ply: u16,
    /// The half-move that begins the passage.
    pub first_ply: u16,
    /// The half-move that ends it.
    pub last_ply: u16,
    /// Who makes the key move.
    #[serde(serialize_with = "as_side")]
    pub side: Color,
    /// The names of its ideas, which [`Query::motif`](crate::Query::motif) takes.
    pub motifs: Vec<String>,
    /// A few words for a heading.
    pub title: String,
    /// What happened, in one sentence.
    pub text: String,
}

impl Report {
    /// The `sacrifices` of its [`Hit`](crate::Hit), without the work for the rest.
    pub fn hit_sacrifices(&self) -> Vec<Sacrifice> {
        let replay = &self.features().replay;
        let told = |sacrifice: &features::Sacrifice| {
            let pieces = |side| sacrifice.lost.roles(side).map(role_name).collect();
            Sacrifice {
                side: sacrifice.side,
                ply: sacrifice.ply.0,
                san: replay.san(sacrifice.ply.index()),
                kind: sacrifice.kind,
                move_number: replay.move_number(sacrifice.ply.index()),
                taken_ply: sacrifice.taken.map(|ply| ply.0),
                piece: role_name(sacrifice.role),
                square: sacrifice.square.to_string(),
                given: pieces(sacrifice.side),
                got: pieces(!sacrifice.side),
                phase: sacrifice.phase,
                outcome: sacrifice.outcome,
                regained_after: (sacrifice.outcome == SacrificeOutcome::Regained).then_some(sacrifice.plies_behind),
                confidence: sacrifice.confidence,
                estimated_score: pawns(sacrifice.score) as f32,
                verdict: sacrifice.verdict,
                text: sacrifice.words(),
            }
        };
        self.features().sacrifices.iter().map(told).collect()
    }

    /// Likewise its `ideas`.
    pub fn hit_ideas(&self) -> Vec<Idea> {
        let told = |idea: &ideas::Idea| Idea {
            motif: <&str>::from(idea.motif).into(),
            side: idea.side,
            ply: idea.ply.0,
            last_ply: idea.last_ply.0,
            san: self.features().replay.san(idea.ply.index()),
            text: self.sentence(idea),
        };
        self.ideas().list.iter().map(told).collect()
    }

    /// Likewise its `key_moments`.
    pub fn key_moments(&self) -> Vec<KeyMoment> {
        let told = |moment: &moments::KeyMoment| {
            let Place { first, key, last } = moment.passage.into();
            KeyMoment {
                ply: key.0,
                first_ply: first.0,
                last_ply: last.0,
                side: moment.passage.side,
                motifs: moment.motifs.iter().map(|motif| <&str>::from(motif).into()).collect(),
                title: moment.title(self.features(), self.ideas()),
                text: moment.sentence(self.features(), self.ideas()),
            }
        };
        self.moments().list.iter().map(told).collect()
    }
}
