//! Why a game was found, in words.

use super::report::Report;
use crate::{
    features::Ending,
    game::Ply,
    likeness,
    likeness::{Place, Reason},
    pattern::PatternMatch,
    search::{FoundGame, Matched, Resemblance},
};

fn pattern_in_words(text: &str, found: PatternMatch) -> String {
    format!("{text}, for {}", found.side.fold_wb("White", "Black"))
}

impl Report {
    pub(crate) fn of_hit(hit: FoundGame) -> Report {
        let report = Report::knowing(hit.id, hit.game, hit.sacrifices.as_deref());
        let mut reasons = hit.resemblance.as_ref().map_or(Vec::new(), |it| report.resemblance_in_words(it));
        // The very position would make every hit's diagram the same, so any other reason is pictured before it.
        let is_exact = matches!(hit.resemblance, Some(Resemblance::SamePosition { .. }));
        let shared_by_all = reasons.first().filter(|_| is_exact).map(|reason| reason.text.clone());
        let end = Place::at(Ply::at(report.features().replay.plies()));
        if hit.is_near_copy {
            reasons.push(Reason::new("near-copy of a better hit, so its score is halved".into(), end));
        } else if reasons.is_empty() && hit.score.is_some() {
            reasons.push(Reason::new("next to nothing in common".into(), end));
        }
        for matched in &hit.matched {
            let is_new = |new: &Reason| reasons.iter().all(|reason| reason.text != new.text);
            match (matched, report.match_in_words(matched).filter(is_new)) {
                // Every hit has the position, so what came of it is the first thing to show.
                (Matched::Next { .. } | Matched::Plan { .. }, Some(reason)) => reasons.insert(0, reason),
                (_, reason) => reasons.extend(reason),
            }
        }
        let motif = |matched: &Matched| if let Matched::Motif { motif, .. } = *matched { Some(motif) } else { None };
        let comment = |matched: &Matched| match matched {
            Matched::Pattern { text, found, .. } => {
                Some((found.ply, format!("pattern {}", pattern_in_words(text, *found))))
            }
            _ => None,
        };
        let asked = hit.matched.iter().filter_map(motif).collect();
        let pattern_comments = hit.matched.iter().filter_map(comment).collect();
        let telling = reasons.iter().find(|reason| Some(&reason.text) != shared_by_all.as_ref());
        let pictured = telling.or(reasons.first()).map(|reason| reason.here.key);
        Report { score: hit.score, pictured, reasons, asked, pattern_comments, is_picked: hit.is_picked, ..report }
    }

    /// For something that holds in the position after a ply.
    fn at(&self, what: &str, ply: Ply, reference_ply: Option<Ply>) -> Reason {
        let text = match ply {
            Ply(0) => format!("{what}: at the start"),
            _ => format!("{what}: after {}", self.features().replay.numbered_san(ply)),
        };
        Reason { there: reference_ply.map(Place::at), ..Reason::new(text, Place::at(ply)) }
    }

    fn resemblance_in_words(&self, resemblance: &Resemblance) -> Vec<Reason> {
        match resemblance {
            Resemblance::Clues(like) => like.wanted.reasons(&self.analysis),
            Resemblance::SamePosition { ply, reference_ply } => vec![self.at("same position", *ply, *reference_ply)],
            Resemblance::SimilarPosition { ply, reference_ply, reference, colours_reversed } => {
                let own = self.features().replay.board(ply.index());
                vec![self.at(&likeness::position::words(reference, own, *colours_reversed), *ply, *reference_ply)]
            }
        }
    }

    fn match_in_words(&self, matched: &Matched) -> Option<Reason> {
        match *matched {
            Matched::Pattern { ref text, found, squares } => {
                Some(Reason { squares, ..self.at(&pattern_in_words(text, found), found.ply, None) })
            }
            Matched::Next { ply } => {
                Some(Reason::new(format!("goes on with {}", self.features().replay.numbered_san(ply)), Place::at(ply)))
            }
            Matched::Plan { plan, ply } => Some(Reason::new(
                format!("{}: {}", plan.title(), self.features().replay.numbered_san(ply)),
                Place::at(ply),
            )),
            Matched::Sacrifice { ply } => {
                let sacrifice = self.features().sacrifices.iter().find(|sacrifice| sacrifice.ply == ply)?;
                let text = format!("{} {}", self.features().replay.numbered_san(ply), sacrifice.words());
                let offered = self.features().replay.board(ply.index()).by_piece(sacrifice.role.of(sacrifice.side));
                Some(Reason { squares: offered & sacrifice.square, ..Reason::new(text, Place::at(ply)) })
            }
            Matched::Ending(wanted) => {
                let meant = self.features().endings.iter().filter(|ending| wanted.covers(ending.kind));
                let &Ending { kind, span } = meant.max_by_key(|ending| ending.span.plies())?;
                Some(self.at(kind.words(), Ply::at(span.first), None))
            }
            Matched::Material { ply } => {
                Some(self.at(&self.features().replay.steps[ply.index()].material.signature(), ply, None))
            }
            Matched::Motif { motif, sides } => {
                let winner = self.features().replay.finish.result.winner();
                let meant = self.ideas().list.iter().filter(|idea| idea.motif == motif && sides[idea.side]);
                let clearest = meant.rev().max_by_key(|idea| (winner == Some(idea.side), idea.clarity))?;
                Some(Reason::new(self.idea_in_words(clearest), Place::of_idea(clearest)))
            }
        }
    }
}
