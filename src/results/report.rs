//! A game with all that is said about it.

use std::{
    fmt::{self, Write},
    sync::{Arc, OnceLock},
};

use serde::{Serialize, Serializer};
use shakmaty::Color;

use crate::{
    analysis::Analysis,
    deadline::Deadline,
    error::Result,
    features::{Features, KnownSacrifice, evaluation::Evaluation},
    game::{Examination, Game, GameId, Ply, Tag},
    ideas::{Idea, Ideas, Motifs},
    likeness::Reason,
    mistakes::{Mistake, examine, examine_while},
    moments::Moments,
};

/// A game with all that can be said of it. What takes long is worked out when it is first asked for.
///
/// [`Report::hit`] gives all its features, and [`Report::pgn`] and [`Report::csv_cells`] its other forms.
pub struct Report {
    pub id: GameId,
    pub game: Game,
    pub analysis: Analysis,
    /// From 0 to 1, where the game was compared with a reference.
    pub score: Option<f32>,
    pub reasons: Vec<Reason>,
    /// With `--each`, the reference that the game is a hit for.
    pub reference: Option<Arc<ReferenceName>>,
    /// The move of the reason that its diagram shows.
    pub(crate) pictured: Option<Ply>,
    /// The motifs that the query asked for.
    pub(crate) asked: Motifs,
    /// Where each pattern of the query matched, with a comment that says so.
    pub(crate) pattern_comments: Vec<(Ply, String)>,
    /// It was asked for by itself, as for a lesson, and so is worth a search for its mistakes.
    pub(crate) is_picked: bool,
    /// Found when they are first asked for, since it takes a search of every position.
    pub(crate) evaluation: OnceLock<Evaluation>,
    pub(crate) examination: OnceLock<Examination>,
    pub(crate) mistakes: OnceLock<Vec<Mistake>>,
}

/// One of several references that are searched for in turn.
#[derive(Clone, Debug, Serialize)]
pub struct ReferenceName {
    /// Its place in its file, or else among the references, from 1.
    pub number: u32,
    pub id: String,
    pub white: String,
    pub black: String,
}

impl ReferenceName {
    pub(crate) fn new(number: u32, game: &Game) -> ReferenceName {
        let name = |tag| game.tags.get(tag).unwrap_or("?").to_owned();
        let id = GameId::from(game.line.id()).to_string();
        ReferenceName { number, id, white: name(Tag::White), black: name(Tag::Black) }
    }
}

impl fmt::Display for ReferenceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}: {} - {}", self.number, self.white, self.black)
    }
}

/// How much to say of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Its features, and why it was found.
    Hit,
    /// With values along the game.
    Analysis,
    /// With the moves and diagrams too.
    Whole,
}

pub(crate) fn tenths(value: f32) -> f64 {
    f64::from((value * 10.0).round()) / 10.0
}

pub(super) fn thousandths(value: f32) -> f64 {
    f64::from((value * 1000.0).round()) / 1000.0
}

pub(super) fn side_name(side: Color) -> &'static str {
    side.fold_wb("white", "black")
}

pub(super) fn in_tenths<S: Serializer>(value: &f32, out: S) -> Result<S::Ok, S::Error> {
    tenths(*value).serialize(out)
}

pub(super) fn in_thousandths<S: Serializer>(value: &f32, out: S) -> Result<S::Ok, S::Error> {
    thousandths(*value).serialize(out)
}

pub(super) fn as_side<S: Serializer>(side: &Color, out: S) -> Result<S::Ok, S::Error> {
    side_name(*side).serialize(out)
}

impl Report {
    /// For a game that is in no index. Its mistakes are searched for when they are first needed.
    pub fn of_game(game: Game) -> Report {
        Report { is_picked: true, ..Report::new(game.line.id().into(), game) }
    }

    pub(crate) fn new(id: GameId, game: Game) -> Report {
        Report::knowing(id, game, None)
    }

    /// The same report, made with less work where the index knows the sacrifices.
    pub(super) fn knowing(id: GameId, game: Game, sacrifices: Option<&[KnownSacrifice]>) -> Report {
        let analysis = Analysis::new(Features::knowing(&game, sacrifices));
        Report {
            id,
            game,
            analysis,
            score: None,
            reasons: Vec::new(),
            reference: None,
            pictured: None,
            asked: Motifs::default(),
            pattern_comments: Vec::new(),
            is_picked: false,
            evaluation: OnceLock::new(),
            examination: OnceLock::new(),
            mistakes: OnceLock::new(),
        }
    }

    pub fn features(&self) -> &Features {
        &self.analysis.features
    }

    pub fn ideas(&self) -> &Ideas {
        self.analysis.ideas()
    }

    pub fn moments(&self) -> &Moments {
        self.analysis.moments()
    }

    pub fn evaluation(&self) -> &Evaluation {
        let Features { replay, sacrifices, .. } = self.features();
        self.evaluation.get_or_init(|| match self.examination() {
            Some(examination) => Evaluation::examined(replay, examination, self.game.extras()),
            None => Evaluation::of(replay, sacrifices, self.game.extras()),
        })
    }

    /// The one that the index keeps, or else a fresh one if the game was picked.
    pub(super) fn examination(&self) -> Option<&Examination> {
        let fresh = || self.examination.get_or_init(|| examine(&self.game, self.features()));
        self.game.examination().or_else(|| self.is_picked.then(fresh))
    }

    /// Does the search for mistakes now, if one is due, so that it can be stopped.
    pub fn examine_by(&self, deadline: Deadline) -> Result<()> {
        if self.is_picked && self.game.examination().is_none() {
            _ = self.examination.set(examine_while(&self.game, self.features(), || deadline.check())?);
        }
        deadline.check()
    }

    pub fn mistakes(&self) -> &[Mistake] {
        self.mistakes.get_or_init(|| match self.examination() {
            Some(examination) => Mistake::all(examination, &self.features().replay),
            None => Mistake::by_given_scores(&self.game, &self.features().replay),
        })
    }

    pub fn sentence(&self, idea: &Idea) -> String {
        self.ideas().sentence(idea, self.features())
    }

    /// With its name and its move, as a reason gives it.
    pub fn idea_in_words(&self, idea: &Idea) -> String {
        let first_move = self.features().replay.numbered_san(idea.ply);
        format!("{} at {first_move}: {}", idea.motif.words(), self.sentence(idea))
    }

    pub fn tag(&self, tag: Tag) -> &str {
        self.game.tags.get(tag).unwrap_or("?")
    }

    pub fn why(&self) -> impl Iterator<Item = &str> {
        self.reasons.iter().map(|reason| reason.text.as_str())
    }

    pub(super) fn uci(&self) -> String {
        let mode = self.game.line.castling_mode();
        let mut moves = String::new();
        for step in &self.features().replay.steps[1..] {
            _ = write!(moves, "{}{}", if moves.is_empty() { "" } else { " " }, step.turn().uci(mode));
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        results::json_line,
        testing::{CLASSICS, store},
    };

    #[test]
    fn the_indexs_marks_change_nothing_in_a_report() {
        let store = store(CLASSICS);
        for address in store.addresses() {
            let game = store.game(address).unwrap();
            let id = game.line.id().into();
            let sacrifices = store.segment(address).known_sacrifices(address.doc).unwrap().unwrap();
            let quick = Report::knowing(id, game.clone(), Some(&sacrifices));
            let plain = Report::new(id, game);
            assert_eq!(quick.pgn(), plain.pgn());
            assert_eq!(json_line(&quick.json(Detail::Hit)), json_line(&plain.json(Detail::Hit)));
        }
    }
}
