//! Every fourth position of a game, for finding what stood on the board for a while.

use shakmaty::{Bitboard, Color};

use super::{
    course::Course,
    view::{View, when},
};
use crate::{
    features::{Ending, Stretch},
    ideas::{Idea, Motif},
};

/// The plies from one view to the next.
const STRIDE: usize = 4;
/// Each view has a bit in a word. They reach past move 130.
const MOST_VIEWS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
pub(super) enum SurveyPhase {
    Middlegame,
    Ending,
    Any,
}

/// The views of one side, from the end of the opening until material decided the game.
pub(super) struct Survey<'a> {
    pub course: Course<'a>,
    pub side: Color,
    views: Vec<View>,
    /// How many of the views are of the middlegame.
    middlegame_views: usize,
    /// The first view of an ending, and the first ply.
    ending_view: usize,
    ending_ply: usize,
}

/// The longest run of views in which a plan shows.
pub(super) struct Spell<'a, Shows> {
    pub views: &'a [View],
    /// The squares on which it shows in the first view.
    pub squares: u64,
    shows: Shows,
    is_steady: bool,
    earliest_ply: usize,
}

impl<Shows: Fn(&View) -> u64> Spell<'_, Shows> {
    pub fn first(&self) -> &View {
        &self.views[0]
    }

    pub fn last(&self) -> &View {
        &self.views[self.views.len() - 1]
    }

    pub fn any(&self, holds: impl Fn(&View) -> bool) -> bool {
        self.views.iter().fold(false, |any, view| any | holds(view))
    }

    /// A point of merit for every `views` views, up to `most`.
    pub fn length_merit(&self, views: usize, most: usize) -> usize {
        (self.views.len() / views).min(most)
    }
}

/// A bit for each view in which a plan shows or, for a steady one, in which it shows where it did before.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn showing<Shows: Fn(&View) -> u64>(views: &[View], is_steady: bool, shows: &Shows) -> u64 {
    let mut bits = 0;
    let mut before = 0;
    for (index, view) in views.iter().enumerate() {
        let squares = shows(view);
        bits |= u64::from(squares & (before | when(!is_steady, !0)) != 0) << index;
        before = squares;
    }
    bits
}

/// The longest run of set bits: its first bit and its length. Of equal runs it takes the first.
fn longest_run(mut bits: u64) -> (usize, usize) {
    let mut length = 1;
    while bits & bits >> 1 != 0 {
        bits &= bits >> 1;
        length += 1;
    }
    (bits.trailing_zeros() as usize, length)
}

impl<'a> Survey<'a> {
    /// As White sees the game.
    pub fn new(course: Course<'a>, endings: &[Ending]) -> Survey<'a> {
        let replay = course.replay;
        let first = course.play.middlegame.map_or(0, |middlegame| middlegame.first);
        let last = course.play.decided.max(first);
        // The views are counted back from the last, so that the position in which the game was decided is one.
        let plies = (first + (last - first) % STRIDE..=last).step_by(STRIDE).take(MOST_VIEWS);
        let view = |ply: usize| {
            let is_capture = |ply: usize| replay.steps.get(ply).is_some_and(|step| step.capture.is_some());
            View::of(replay, ply + usize::from(is_capture(ply) & is_capture(ply + 1)), Color::White)
        };
        let views: Vec<View> = plies.map(view).collect();
        let middlegame_last = course.play.middlegame.map(|middlegame| middlegame.last);
        let ending_ply = endings.first().map_or(usize::MAX, |ending| ending.span.first);
        Survey {
            course,
            side: Color::White,
            middlegame_views: views.partition_point(|view| Some(view.ply) <= middlegame_last),
            ending_view: views.partition_point(|view| view.ply < ending_ply),
            ending_ply,
            views,
        }
    }

    pub fn turn_to(&mut self, side: Color) {
        if side != self.side {
            self.views.iter_mut().for_each(|view| *view = view.turned());
            self.side = side;
        }
    }

    pub fn has_won(&self) -> bool {
        self.course.has_won(self.side)
    }

    pub fn has_lost(&self) -> bool {
        self.course.has_won(!self.side)
    }

    pub fn views(&self, phase: SurveyPhase) -> &[View] {
        match phase {
            SurveyPhase::Middlegame => &self.views[..self.middlegame_views],
            SurveyPhase::Ending => &self.views[self.ending_view..],
            SurveyPhase::Any => &self.views,
        }
    }

    /// The views from the start of a spell until `more` views after its end.
    pub fn following<Shows>(&self, spell: &Spell<Shows>, more: usize) -> &[View] {
        let first = self.views.partition_point(|view| view.ply < spell.views[0].ply);
        &self.views[first..(first + spell.views.len() + more).min(self.views.len())]
    }

    fn longest<Shows: Fn(&View) -> u64>(
        &self,
        phase: SurveyPhase,
        least_views: usize,
        is_steady: bool,
        shows: Shows,
    ) -> Option<Spell<'_, Shows>> {
        let views = self.views(phase);
        let bits = showing(views, is_steady, &shows);
        let extra_view = usize::from(is_steady);
        if (1..least_views - extra_view).fold(bits, |runs, shift| runs & bits >> shift) == 0 {
            return None;
        }
        let (start, length) = longest_run(bits);
        let views = &views[start - extra_view..start + length];
        let squares = shows(&views[0]) & shows(&views[extra_view]);
        let earliest_ply = if matches!(phase, SurveyPhase::Ending) { self.ending_ply } else { 0 };
        Some(Spell { views, squares, shows, is_steady, earliest_ply })
    }

    /// `shows` gives the squares on which a view shows the plan, which may change from view to view.
    pub fn spell<Shows: Fn(&View) -> u64>(
        &self,
        phase: SurveyPhase,
        least_views: usize,
        shows: Shows,
    ) -> Option<Spell<'_, Shows>> {
        self.longest(phase, least_views, false, shows)
    }

    /// For a plan that must keep to its squares, for two views at least.
    pub fn steady_spell<Shows: Fn(&View) -> u64>(
        &self,
        phase: SurveyPhase,
        least_views: usize,
        shows: Shows,
    ) -> Option<Spell<'_, Shows>> {
        self.longest(phase, least_views, true, shows)
    }

    /// The squares of a view, on the real board.
    pub fn on_the_board(&self, squares: u64) -> Bitboard {
        Bitboard(self.side.fold_wb(squares, squares.swap_bytes()))
    }

    /// The idea of a spell, from the move with which it began. The pieces on the spell's squares are its pieces or its targets.
    pub fn idea<Shows: Fn(&View) -> u64>(&self, motif: Motif, spell: &Spell<Shows>, merit: usize) -> Idea {
        let replay = self.course.replay;
        let wanted = if spell.is_steady { spell.squares } else { !0 };
        let mut first = spell.first().ply;
        let mut squares = spell.squares;
        while first > spell.earliest_ply {
            let earlier = (spell.shows)(&View::of(replay, first - 1, self.side)) & wanted;
            if earlier == 0 {
                break;
            }
            first -= 1;
            squares = earlier;
        }
        let squares = self.on_the_board(squares);
        let board = replay.board(first);
        let idea = self.course.idea(motif, self.side, Stretch { first, last: spell.last().ply }, merit);
        idea.by(squares & board.by_color(self.side)).against(squares & board.by_color(!self.side))
    }
}
