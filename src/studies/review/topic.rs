//! What a lesson on a fault must show, and where a strong game shows it. Likeness only finds the candidates.

use shakmaty::{Color, Move, Role, Square};

use super::{Fault, Habit};
use crate::{
    analysis::Analysis,
    features::{EndingKind, Replay, Stretch, evaluation::Advantage, exchange},
    game::{GameResult, Turn, attackers},
    ideas::{Idea, Motif},
    mistakes::Gain,
};

/// In pawns: more than a pawn is at stake.
const A_PIECE: i32 = 2;
/// Strong players seldom play on against more.
const GREATEST_LEAD: i32 = 3;
/// How many plies from the likest position the same danger, or the same move, may come.
const NEAR_FOR_A_DANGER: usize = 8;
const NEAR_FOR_A_MOVE: usize = 3;
/// The plies that it takes to learn something of how a position is played.
const SHORTEST_DEMONSTRATION: usize = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) enum LessonTopic {
    /// The winner carries out the tactic that was missed or allowed.
    Tactic(Motif),
    /// The winner makes the same move that wins material, which has no name.
    Gain { first: Move, plies: usize },
    /// The same piece is attacked on the same square, and is saved.
    Rescue { piece: Role, square: Square, attacker: Role },
    /// The better move is played in a like position.
    Move(Move),
    /// A like position, with the same lead in material, is won or held.
    Technique { ending: Option<EndingKind>, lead: i32, must_win: bool },
}

/// A line that is played on from a position of the player's game.
pub(super) struct FollowUp {
    /// The plies of the game before it.
    pub after_ply: usize,
    pub moves: Vec<Move>,
}

/// What to look for.
pub(super) struct Quest {
    pub topic: LessonTopic,
    /// Whose part, in the player's game, the strong player takes.
    pub side: Color,
    /// With no moves, the position itself is looked for.
    pub sequel: FollowUp,
}

impl Quest {
    fn of_gain(motif: Option<Motif>, side: Color, after_ply: usize, line: &[Move], gain: Gain) -> Quest {
        let topic = motif.map_or(LessonTopic::Gain { first: line[0], plies: gain.plies }, LessonTopic::Tactic);
        Quest { topic, side, sequel: FollowUp { after_ply, moves: line[..gain.plies].to_vec() } }
    }

    pub fn of(fault: &Fault, replay: &Replay) -> Quest {
        let side = fault.reviewed_game.side;
        let before = fault.ply.index() - usize::from(fault.mistake.is_some());
        let board = replay.board(before);
        let at_position = |topic| Quest { topic, side, sequel: FollowUp { after_ply: before, moves: Vec::new() } };
        let lead = replay.lead(before, side);
        let technique = LessonTopic::Technique {
            ending: EndingKind::of(board, replay.steps[before].material),
            lead,
            must_win: Advantage::of(fault.score) == Advantage::Won,
        };
        let Some(mistake) = &fault.mistake else { return at_position(technique) };
        let motif_of = |habit| if let Habit::Allows(motif) | Habit::Misses(motif) = habit { motif } else { None };
        let habit = Habit::on_the_board(replay, mistake);
        match (habit, mistake.allowed, mistake.missed) {
            (Habit::Allows(_), Some(gain), _) => {
                Quest::of_gain(motif_of(habit), !side, before + 1, &mistake.refutation, gain)
            }
            // A strong player's recapture teaches something only in much the same position.
            (Habit::MissesHangingPiece, ..) if replay.steps[before].capture.is_some() => {
                at_position(LessonTopic::Move(mistake.better[0]))
            }
            (Habit::Misses(_) | Habit::MissesHangingPiece, _, Some(gain)) => {
                Quest::of_gain(motif_of(habit), side, before, &mistake.better, gain)
            }
            (Habit::Ending(_), ..) => at_position(technique),
            (Habit::LetsWinSlip, ..) if lead >= A_PIECE => at_position(technique),
            (Habit::HangsPiece, ..) => {
                let capture = mistake.refutation[0];
                let square = capture.to();
                let was_attacked =
                    board.color_at(square) == Some(side) && exchange::threat(board, square, !side) >= A_PIECE;
                let rescue = |piece| LessonTopic::Rescue { piece, square, attacker: capture.role() };
                at_position(
                    capture.capture().filter(|_| was_attacked).map_or(LessonTopic::Move(mistake.better[0]), rescue),
                )
            }
            _ => at_position(LessonTopic::Move(mistake.better[0])),
        }
    }

    /// A move, or a middlegame with no clear lead, says little unless the positions are much alike.
    pub fn needs_close_likeness(&self) -> bool {
        matches!(self.topic, LessonTopic::Move(_) | LessonTopic::Technique { ending: None, lead: ..A_PIECE, .. })
    }

    /// Less is tried first. Close likeness is commonest early in a game.
    pub fn doubt(&self) -> usize {
        match self.topic {
            LessonTopic::Technique { lead, .. } if lead.abs() > GREATEST_LEAD => usize::MAX,
            _ if self.needs_close_likeness() => 1 + self.sequel.after_ply,
            _ => 0,
        }
    }
}

/// A strong game, and the side in it that is to show how.
pub(super) struct ModelGame<'a> {
    pub analysis: &'a Analysis,
    pub side: Color,
    /// Where it is most like the player's position, if that was looked for.
    pub likest: usize,
}

/// Where a strong game shows a topic.
#[derive(Clone, Copy)]
pub(crate) struct Showing {
    pub span: Stretch,
    pub idea: Option<Idea>,
}

impl ModelGame<'_> {
    fn replay(&self) -> &Replay {
        &self.analysis.features.replay
    }

    /// Its side's moves within so many plies of the likest position, the nearest first.
    fn moves_near(&self, plies: usize) -> Vec<usize> {
        let near =
            (self.likest + 1).saturating_sub(plies).max(1)..=(self.likest + 1 + plies).min(self.replay().plies());
        let mut own: Vec<usize> = near.filter(|&ply| self.replay().steps[ply].side == self.side).collect();
        own.sort_by_key(|ply| ply.abs_diff(self.likest + 1));
        own
    }

    /// The material that its side has gained from before one ply to after another, once the captures are over.
    fn gain(&self, first: usize, last: usize) -> i32 {
        let replay = self.replay();
        replay.lead(replay.settled(last.min(replay.plies())), self.side) - replay.lead(first - 1, self.side)
    }

    fn is_amid_a_trade(&self, ply: usize) -> bool {
        self.replay().steps[ply - 1].capture.is_some()
    }

    fn rescues(&self, ply: usize, piece: Role, square: Square, attacker: Role) -> bool {
        let replay = self.replay();
        let is_in_danger = |ply: usize| {
            let board = replay.board(ply);
            board.piece_at(square) == Some(piece.of(self.side))
                && exchange::threat(board, square, !self.side) >= A_PIECE
        };
        let board = replay.board(ply - 1);
        (attackers(board, square, !self.side, board.occupied()) & board.by_role(attacker)).any()
            && is_in_danger(ply - 1)
            && !is_in_danger(ply)
            && !self.is_amid_a_trade(ply)
            && self.gain(ply, ply + 1) >= 0
    }

    /// The first of the checks that end in a mate, going back no further than the player's line is long. `None` if
    /// another kind of piece mates than in that line.
    fn start_of_mate(&self, mate: usize, line: &[Move]) -> Option<usize> {
        let steps = &self.replay().steps;
        let checks = (1..=mate).rev().step_by(2).take(line.len().div_ceil(2)).take_while(|&ply| steps[ply].check);
        checks.last().filter(|_| line.last().is_some_and(|last| last.role() == steps[mate].role))
    }

    pub fn shows(&self, quest: &Quest) -> Option<Showing> {
        let replay = self.replay();
        let has_won = replay.winner() == Some(self.side);
        if !has_won && replay.finish.earned() != GameResult::Draw {
            return None;
        }
        let is_reversed = self.side != quest.side;
        let as_here = |own: Move| if is_reversed { own.to_mirrored() } else { own };
        let moves =
            |first: usize, last: usize| Showing { span: Stretch { first, last: last.min(replay.plies()) }, idea: None };
        match quest.topic {
            LessonTopic::Tactic(motif) => {
                let is_it = |idea: &Idea| idea.side == self.side && idea.motif == motif;
                let idea = self.analysis.ideas().list.iter().copied().filter(is_it).max_by_key(|idea| idea.clarity)?;
                let is_mate = motif == Motif::Checkmate || motif.is_mate_pattern();
                let first =
                    if is_mate { self.start_of_mate(idea.ply.index(), &quest.sequel.moves)? } else { idea.ply.index() };
                Some(Showing { idea: Some(idea), ..moves(first, idea.last_ply.index()) })
            }
            LessonTopic::Gain { first, plies } => {
                let first = as_here(first);
                let is_it = |&ply: &usize| {
                    let step = &replay.steps[ply];
                    (step.side, step.role, step.to, step.capture)
                        == (self.side, first.role(), first.to(), first.capture())
                        && !self.is_amid_a_trade(ply)
                        && self.gain(ply, ply + plies) >= A_PIECE
                };
                (1..=replay.plies()).find(is_it).map(|ply| moves(ply, ply + plies - 1))
            }
            LessonTopic::Rescue { piece, square, attacker } => {
                let square = if is_reversed { square.flip_vertical() } else { square };
                let mut near = self.moves_near(NEAR_FOR_A_DANGER).into_iter();
                near.find(|&ply| self.rescues(ply, piece, square, attacker)).map(|ply| moves(ply, ply))
            }
            LessonTopic::Move(better) => {
                let mut near = self.moves_near(NEAR_FOR_A_MOVE).into_iter();
                near.find(|&ply| replay.steps[ply].turn() == Turn::Move(as_here(better))).map(|ply| moves(ply, ply))
            }
            LessonTopic::Technique { ending, lead, must_win } => {
                let ply = *self.moves_near(1).first()?;
                let is_alike = EndingKind::of(replay.board(ply - 1), replay.steps[ply - 1].material) == ending
                    && replay.lead(ply - 1, self.side) == lead
                    && self.gain(ply, ply + 1) == 0;
                let is_shown = ply + SHORTEST_DEMONSTRATION <= replay.plies() && (has_won || !must_win);
                (is_alike && is_shown).then(|| moves(ply, replay.plies()))
            }
        }
    }
}
