//! The comments that we add to a game's moves.

use std::collections::BTreeSet;

use super::Report;
use crate::{
    features::Sacrifice,
    game::Ply,
    ideas::{Group, Idea},
    moments::KeyMoment,
};

/// A fainter idea would only clutter a game's text.
const CLEAR_ENOUGH: u8 = 8;

pub(super) struct Comment {
    pub ply: Ply,
    pub text: String,
    /// A move whose own annotations say this has the comment already, from an earlier export.
    pub gist: String,
}

fn on_sacrifice(sacrifice: &Sacrifice) -> Comment {
    Comment {
        ply: sacrifice.ply,
        text: sacrifice.words(),
        gist: format!("{} on {}", sacrifice.title(), sacrifice.square),
    }
}

impl Report {
    fn on_moment(&self, moment: &KeyMoment) -> Comment {
        let sentence = moment.sentence(self.features(), self.ideas());
        let sacrifice = self.features().sacrifice_at(moment.passage.key);
        let verdict = sacrifice.and_then(|sacrifice| sacrifice.verdict);
        let verdict = verdict.map_or(String::new(), |verdict| format!("; {}", <&str>::from(verdict)));
        Comment { ply: moment.ply(), text: format!("key moment: {sentence}{verdict}"), gist: sentence }
    }

    fn on_idea(&self, idea: &Idea) -> Comment {
        let name = idea.motif.words();
        let sentence = self.sentence(idea);
        let is_named = sentence.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let text = if is_named { sentence.clone() } else { format!("{name}: {sentence}") };
        Comment { ply: idea.ply, text, gist: sentence }
    }

    /// In order of ply. A move gets one: on its key moment, or else on its sacrifice, or else on its clearest idea.
    /// What the query asked for is told of besides.
    pub(super) fn comments(&self) -> Vec<Comment> {
        let mut comments: Vec<_> = self.moments().list.iter().map(|moment| self.on_moment(moment)).collect();
        let mut clear: Vec<_> = self.ideas().list.iter().filter(|idea| idea.clarity >= CLEAR_ENOUGH).collect();
        clear.retain(|idea| !self.asked.contains(idea.motif));
        clear.sort_by_key(|idea| std::cmp::Reverse((idea.motif.group() == Group::Tactic, idea.clarity)));
        let asked = self.ideas().list.iter().filter(|idea| self.asked.contains(idea.motif));
        let mut told: BTreeSet<Ply> = comments.iter().map(|comment| comment.ply).collect();
        comments.extend(self.features().sacrifices.iter().filter(|it| told.insert(it.ply)).map(on_sacrifice));
        comments.extend(asked.clone().map(|idea| self.on_idea(idea)));
        told.extend(asked.map(|idea| idea.ply));
        comments.extend(clear.into_iter().filter(|idea| told.insert(idea.ply)).map(|idea| self.on_idea(idea)));
        let patterns = self.pattern_comments.iter().cloned();
        comments.extend(patterns.map(|(ply, text)| Comment { ply, gist: text.clone(), text }));
        comments.sort_by_key(|comment| comment.ply);
        comments
    }
}
