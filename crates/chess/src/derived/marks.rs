//! Marks: the little that filters need to know of one sacrifice or one idea, and what is dear to work out again.

use shakmaty::{Color, Role, Square};

use crate::{
    features::{
        Sacrifice,
        sacrifice::{Kind, Opinion, Phase, SacrificeOutcome, Verdict},
    },
    game::Ply,
    ideas::{Idea, Motif},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SacrificeMark {
    pub side: Color,
    pub kind: Kind,
    /// The move that offers the material.
    pub ply: Ply,
    /// The piece that is given up, and where.
    pub role: Role,
    pub square: Square,
    /// It took something on arriving there.
    pub captures: bool,
    pub outcome: SacrificeOutcome,
    pub verdict: Option<Verdict>,
    pub phase: Phase,
    pub opinion: Opinion,
}

impl SacrificeMark {
    pub fn of(sacrifice: &Sacrifice) -> SacrificeMark {
        SacrificeMark {
            side: sacrifice.side,
            kind: sacrifice.kind,
            ply: sacrifice.ply,
            role: sacrifice.role,
            square: sacrifice.square,
            captures: sacrifice.victim.is_some(),
            outcome: sacrifice.outcome,
            verdict: sacrifice.verdict,
            phase: sacrifice.phase,
            opinion: Opinion { confidence: sacrifice.confidence, score: sacrifice.score },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdeaMark {
    pub motif: Motif,
    pub side: Color,
    pub ply: Ply,
    /// How good an example it is, from 0 to 15.
    pub clarity: u8,
}

impl IdeaMark {
    pub(super) fn of(idea: &Idea) -> IdeaMark {
        IdeaMark { motif: idea.motif, side: idea.side, ply: idea.ply, clarity: idea.clarity }
    }
}
