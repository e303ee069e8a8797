//! A strong game in which it was done right, and what to see in it.

use serde::Serialize;

use super::{Citation, Findings, fen};
use crate::{
    error::Result,
    features::role_name,
    game::Ply,
    results::Report,
    studies::review::{Lesson, LessonTopic},
};

/// A passage of a strong game in which it was done right.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelPlay {
    #[serde(flatten)]
    pub game: Citation,
    pub last_ply: Ply,
    /// Before the move at `ply`, and that move in UCI.
    pub fen: String,
    pub played: String,
    pub text: String,
    /// The player's own moment that it is like.
    pub like: Citation,
}

fn text(lesson: &Lesson, report: &Report) -> String {
    let replay = &report.features().replay;
    let span = lesson.showing.span;
    let first_move = replay.numbered_san(Ply::at(span.first));
    let colour = lesson.side.fold_wb("White", "Black");
    let point = match (lesson.topic, lesson.showing.idea) {
        (_, Some(idea)) if span.plies() == 1 => report.ideas().numbered_sentence(&idea, report.features()),
        (_, Some(idea)) => format!("in {}, {}", report.moves_in_words(span), report.sentence(&idea)),
        (LessonTopic::Rescue { piece, .. }, _) => {
            format!("the {} is attacked in the same way, and {first_move} deals with it", role_name(piece))
        }
        (LessonTopic::Move(_), _) => format!("{colour} plays the better move, {first_move}"),
        (LessonTopic::Technique { ending, lead, .. }, _) => {
            let verb = if replay.winner() == Some(lesson.side) { "wins" } else { "holds" };
            let material = match lead {
                0 => "with level material".into(),
                1 | -1 => format!("a pawn {}", if lead > 0 { "up" } else { "down" }),
                _ => format!("{} pawns' worth {}", lead.abs(), if lead > 0 { "up" } else { "down" }),
            };
            format!("{colour} {verb} the {} from {first_move}, {material}", ending.map_or("game", |_| "ending"))
        }
        (LessonTopic::Tactic(_) | LessonTopic::Gain { .. }, _) => {
            format!("{} wins material in the same way", report.moves_in_words(span))
        }
    };
    lesson.likeness.as_ref().map_or(point.clone(), |likeness| format!("{point} ({likeness})"))
}

impl ModelPlay {
    pub(crate) fn new(lesson: &Lesson, findings: &Findings) -> Result<ModelPlay> {
        let Lesson { game, fault, side, showing, .. } = lesson;
        let report = Report::new(game.line.id().into(), game.clone());
        let replay = &report.features().replay;
        let first = showing.span.first;
        Ok(ModelPlay {
            game: Citation::new(findings.strong.store, game, Ply::at(first), *side)?,
            last_ply: Ply::at(showing.span.last),
            fen: fen(&replay.positions()[first - 1]),
            played: replay.steps[first].turn().uci(game.line.castling_mode()),
            text: text(lesson, &report),
            like: Citation::new(findings.own, &fault.reviewed_game.game, fault.ply, fault.reviewed_game.side)?,
        })
    }
}
