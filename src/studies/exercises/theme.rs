//! What a game has to show in an exercise: a tactic or a sacrifice, with the moves that show it.

use shakmaty::{Color, Move};

use crate::{
    features::{Features, Replay, Sacrifice},
    game::Turn,
    ideas::{
        Group, Idea, Ideas, Motif,
        tactics::{NEEDLESS_UNDERPROMOTION, tactic_at},
    },
};

/// An exercise begins at most this many of the solver's moves before its theme.
const LONGEST_RUN_UP: usize = 3;
/// A hunt or a windmill can go on for long, and this many plies of it show enough.
const LONGEST_SHOWING: usize = 4;

#[derive(Clone, Debug)]
pub(crate) enum ThemeSubject {
    Tactic(Idea),
    Sacrifice(Sacrifice),
}

#[derive(Clone, Debug)]
pub(crate) struct Theme {
    pub subject: ThemeSubject,
    pub(super) side: Color,
    /// The move of the game that makes it.
    pub ply: usize,
    /// The move that shows its point, which may be one that the loser avoided.
    pub(super) last_ply: usize,
    /// From the game's first move, and on past the point for as long as the moves are known.
    line: Vec<Turn>,
}

fn played(replay: &Replay) -> impl Iterator<Item = Turn> {
    replay.steps[1..].iter().map(|step| step.turn())
}

/// Whether an idea is a tactic without which its side would not have won.
fn is_to_be_found(idea: &Idea) -> bool {
    match idea.motif {
        Motif::PerpetualCheck | Motif::Stalemate | Motif::StalemateTrick => false,
        Motif::Underpromotion => idea.clarity > NEEDLESS_UNDERPROMOTION,
        motif => motif.group() == Group::Tactic,
    }
}

/// In the order of their moves, with a sacrifice before the tactic that it makes.
pub(super) fn themes(features: &Features, ideas: &Ideas) -> Vec<Theme> {
    let replay = &features.replay;
    let sacrifices = features.sacrifices.iter().map(|sacrifice| Theme::of_sacrifice(replay, sacrifice));
    let tactics = ideas.list.iter().filter(|idea| is_to_be_found(idea));
    let mut themes: Vec<_> = sacrifices.chain(tactics.map(|idea| Theme::of_tactic(replay, ideas, idea))).collect();
    themes.sort_by_key(|theme| theme.ply);
    themes
}

impl Theme {
    fn of_sacrifice(replay: &Replay, sacrifice: &Sacrifice) -> Theme {
        let ply = sacrifice.ply.index();
        let subject = ThemeSubject::Sacrifice(sacrifice.clone());
        Theme { subject, side: sacrifice.side, ply, last_ply: ply, line: played(replay).collect() }
    }

    fn of_tactic(replay: &Replay, ideas: &Ideas, idea: &Idea) -> Theme {
        let ply = idea.ply.index();
        let mut line: Vec<Turn> = played(replay).collect();
        let mut last_ply = idea.last_ply.index().min(ply + LONGEST_SHOWING);
        if let Some((combination, tactic)) = tactic_at(&ideas.combinations, idea.motif, ply) {
            if combination.is_played_out() {
                let avoided = combination.moves.iter().filter(|half_move| half_move.ply > combination.last_played);
                line.truncate(combination.last_played);
                line.extend(avoided.map(|half_move| half_move.turn).take_while(|&turn| turn != Turn::Pass));
            }
            last_ply = tactic.last_ply.min(line.len());
        }
        Theme { subject: ThemeSubject::Tactic(*idea), side: idea.side, ply, last_ply, line }
    }

    pub fn motif(&self) -> Option<Motif> {
        if let ThemeSubject::Tactic(idea) = self.subject { Some(idea.motif) } else { None }
    }

    pub fn sacrifice(&self) -> Option<&Sacrifice> {
        if let ThemeSubject::Sacrifice(sacrifice) = &self.subject { Some(sacrifice) } else { None }
    }

    /// A sacrifice is as good a subject as the clearest tactic.
    pub(super) fn clarity(&self) -> u8 {
        if let ThemeSubject::Tactic(idea) = self.subject { idea.clarity } else { Idea::CLEAREST }
    }

    pub(super) fn move_at(&self, ply: usize) -> Option<Move> {
        if let Turn::Move(known) = *self.line.get(ply - 1)? { Some(known) } else { None }
    }

    /// The plies at which an exercise could begin, earliest first: its own, and the forcing moves that led up to it.
    pub(super) fn starts(&self, replay: &Replay) -> Vec<usize> {
        let is_forcing = |&ply: &usize| {
            let step = &replay.steps[ply];
            step.check || step.capture.is_some() || replay.steps[ply + 1].to == step.to
        };
        let run_up = (1..=self.ply).rev().step_by(2).skip(1).take(LONGEST_RUN_UP).take_while(is_forcing);
        let mut starts: Vec<_> = std::iter::once(self.ply).chain(run_up).collect();
        starts.retain(|&ply| replay.steps[ply].side == self.side);
        starts.reverse();
        starts
    }

    /// Whether a solution that begins at a ply of the game holds all its moves.
    pub(super) fn is_shown_by(&self, replay: &Replay, start: usize, solution: &[Move]) -> bool {
        let is_same = |ply: usize| solution.get(ply - start).is_some_and(|&own| self.move_at(ply) == Some(own));
        self.side == replay.steps[start].side && start <= self.ply && (start..=self.last_ply).all(is_same)
    }
}
