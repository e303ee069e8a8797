//! What a line that was missed or allowed would have won, and by which motifs.

use shakmaty::{Chess, Color, Move, Position};

use crate::{
    features::{Features, Replay, exchange},
    game::{Finish, GameResult, LineBuilder, Turn, after},
    ideas::{Group, Ideas, Motif, Motifs},
};

/// A gain that takes longer than this is not what the mistake was about.
const LONGEST_GAIN: usize = 9;
/// A motif that comes later in the line than this is not its point.
const LATEST_MOTIF: usize = 5;
/// What a capture must win outright, in pawns, for the piece to have been hanging.
const HANGING: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Winnings {
    /// In pawns.
    Material(i32),
    Mate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain {
    pub prize: Winnings,
    /// The plies of the line that it takes.
    pub plies: usize,
    /// The line's first move simply takes a piece.
    pub is_hanging_piece: bool,
    /// The tactics in it, which may be none.
    pub motifs: Motifs,
}

/// Whether the side to move, if it passed, would be mated or lose so many pawns' worth to a capture or a promotion.
fn is_threatened(position: &Chess, pawns: i32) -> bool {
    let Ok(passed) = position.clone().swap_turn() else { return true };
    let is_threat = |next: Move| {
        next.is_promotion() || exchange::outcome(&passed, next) >= pawns || after(&passed, next).is_checkmate()
    };
    passed.legal_moves().into_iter().any(is_threat)
}

/// A line of play, set up as a puzzle is: first the move that gave the chance, if there is one, and then the solver's.
pub(super) struct PuzzleLine<'a> {
    pub start: &'a Chess,
    pub lead_in: Option<Turn>,
    pub line: &'a [Move],
}

impl PuzzleLine<'_> {
    fn solver(&self) -> Color {
        self.start.turn() ^ self.lead_in.is_some()
    }

    /// The ply of the replay after which the solver begins.
    fn offset(&self) -> usize {
        self.lead_in.is_some().into()
    }

    /// As a game that the solver has won after so many plies of the line.
    fn replay(&self, plies: usize) -> Replay {
        let mut line = LineBuilder::new(self.start.clone());
        let turns = self.lead_in.into_iter().chain(self.line[..plies].iter().copied().map(Turn::Move));
        turns.for_each(|turn| line.push(turn));
        let result = self.solver().fold_wb(GameResult::WhiteWins, GameResult::BlackWins);
        Replay::new(&line.finish(), Finish { result, off_the_board: false })
    }

    /// A side's lead in pawns at the end of the line.
    pub fn final_lead(&self, side: Color) -> i32 {
        self.replay(self.line.len()).lead(usize::MAX, side)
    }

    /// `usual_lead` is what the solver would be ahead by without this chance. `None` if the line wins nothing.
    pub fn gain(&self, usual_lead: i32) -> Option<Gain> {
        let whole = self.replay(self.line.len());
        let lead_after = |plies: usize| whole.lead(self.offset() + plies, self.solver());
        let first = *self.line.first()?;
        let takes_outright =
            first.is_capture() && exchange::outcome(&whole.positions()[self.offset()], first) >= HANGING;
        let (prize, plies) = if whole.mate == Some(self.solver()) {
            (Winnings::Mate, self.line.len())
        } else {
            let end = self.plies_before_a_free_sacrifice(&whole);
            let final_lead = lead_after(self.line.len());
            // What is won at each of the solver's moves, and is never given back.
            let kept = |plies: usize| (plies..=end).map(lead_after).fold(final_lead, i32::min) - usual_lead;
            let own_moves = (1..=end.min(LONGEST_GAIN)).step_by(2);
            let most = own_moves.clone().map(kept).max().filter(|&most| most > 0)?;
            // The line is told as far as its main gain.
            let plies = own_moves.into_iter().find(|&plies| 2 * kept(plies) > most)?;
            // A piece that is simply taken is the point, whatever more is won later.
            let is_simply_taken = takes_outright && kept(1) >= HANGING;
            (Winnings::Material(kept(plies)), if is_simply_taken { 1 } else { plies })
        };
        let is_hanging_piece =
            takes_outright && plies == 1 && prize != Winnings::Mate && prize >= Winnings::Material(HANGING);
        let motifs = if is_hanging_piece { Motifs::default() } else { self.motifs(plies, prize) };
        Some(Gain { prize, plies, is_hanging_piece, motifs })
    }

    /// How far the line goes before the defender gives up material of its own accord, after a quiet move.
    fn plies_before_a_free_sacrifice(&self, whole: &Replay) -> usize {
        let is_free_sacrifice = |&place: &usize| {
            let position = &whole.positions()[self.offset() + place];
            let (previous, offer, answer) = (self.line[place - 1], self.line[place], self.line[place + 1]);
            let is_quiet = !previous.is_capture() && !previous.is_promotion() && !position.is_check();
            let loss = -exchange::outcome(position, offer);
            is_quiet && loss > 0 && answer.to() == offer.to() && !is_threatened(position, loss.min(HANGING))
        };
        (1..self.line.len().saturating_sub(1)).step_by(2).find(is_free_sacrifice).unwrap_or(self.line.len())
    }

    fn motifs(&self, plies: usize, prize: Winnings) -> Motifs {
        let features = Features::of_replay(self.replay(plies), None);
        let ideas = Ideas::of(&features).list;
        let own = ideas.into_iter().filter(|idea| idea.side == self.solver() && idea.motif.group() == Group::Tactic);
        // A line that stops at a gain is read as resigned, to a mate that may be only a threat.
        let needs_mate = |motif: Motif| matches!(motif, Motif::Checkmate | Motif::SelfBlock) || motif.is_mate_pattern();
        let is_the_point = |motif, ply: usize| {
            if needs_mate(motif) { prize == Winnings::Mate } else { ply <= self.offset() + LATEST_MOTIF }
        };
        own.filter(|idea| is_the_point(idea.motif, idea.ply.index())).map(|idea| idea.motif).collect()
    }
}
