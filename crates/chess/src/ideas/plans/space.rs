//! Plans that leave the opponent short of room.

use shakmaty::{
    Bitboard, File,
    Square::{A5, H5},
};

use super::{
    course::bonus,
    survey::{Survey, SurveyPhase},
    view::{View, count, when},
};
use crate::{
    features::{
        Stretch, beside,
        regions::{FileRange, ranks, squares},
        safe_squares,
    },
    ideas::{Idea, Motif},
};

/// Pieces that have yet to be developed have no squares either.
const FIRST_PLY_OF_A_SQUEEZE: usize = 34;
const FIRST_PLY_OF_A_BURIAL: usize = 28;
/// The safe squares that all the pieces of a squeezed side have between them.
const MOST_ROOM: usize = 8;
/// The ground that is taken in the opening may soon be given back.
const FIRST_PLY_OF_SPACE: usize = 14;

/// A point for each pawn on the fourth rank and two for each beyond it, doubled on the four middle files.
fn ground(pawns: u64) -> usize {
    let points = |pawns: u64| count(pawns & ranks(4, 7)) + count(pawns & ranks(5, 7));
    points(pawns) + points(pawns & FileRange::WIDE_CENTRE.squares())
}

fn ground_lead(view: &View) -> usize {
    ground(view.us.pawns & !view.us.passed).saturating_sub(ground(view.them.pawns.swap_bytes()))
}

fn space_advantage(survey: &Survey) -> Option<Idea> {
    let first_ply = survey.course.after_opening(FIRST_PLY_OF_SPACE);
    let spell = survey.spell(SurveyPhase::Middlegame, 6, |view| {
        // Space tells while there are pieces to be cramped.
        let is_crowded = (count(view.them.pieces()) >= 4) & (count(view.them.pawns) >= 6);
        when(is_crowded & (view.ply >= first_ply) & (ground_lead(view) >= 4), view.us.pawns & ranks(4, 7))
    })?;
    let widest = spell.views.iter().max_by_key(|view| ground_lead(view))?;
    let merit = spell.length_merit(3, 4) + ((ground_lead(widest) - 4) / 2).min(4) - 1;
    Some(survey.idea(Motif::SpaceAdvantage, &spell, merit).by(survey.on_the_board(widest.us.pawns & ranks(4, 7))))
}

/// Their pieces are kept on their own three ranks or on the rim, with few safe squares, while ours have far more.
fn squeeze(survey: &Survey) -> Option<Idea> {
    let first_ply = survey.course.after_opening(FIRST_PLY_OF_A_SQUEEZE);
    let room = |view: &View, side| safe_squares(survey.course.replay.board(view.ply), side);
    let spell = survey.spell(SurveyPhase::Any, 4, |view| {
        let pieces = view.them.pieces();
        let is_at_home =
            (pieces & ranks(1, 5) & !squares([A5, H5]) == 0) & (count(pieces) >= 4) & (count(view.them.pawns) >= 5);
        let is_cramped = || {
            let theirs = room(view, !survey.side);
            theirs <= MOST_ROOM && 9 * theirs <= 5 * room(view, survey.side)
        };
        when(is_at_home && view.ply >= first_ply && is_cramped(), pieces)
    })?;
    let tightest = spell.views.iter().map(|view| room(view, !survey.side)).min()?;
    let merit = spell.length_merit(2, 5) - 1 + (MOST_ROOM - tightest) / 2;
    Some(survey.idea(Motif::Squeeze, &spell, merit))
}

/// The game is given up after a quiet move, with many pieces and hardly a safe square for them.
fn paralysis(survey: &Survey) -> Option<Idea> {
    let replay = survey.course.replay;
    let side = survey.side;
    let end = replay.plies();
    let last = &replay.steps[end];
    let is_quiet = end >= FIRST_PLY_OF_A_BURIAL + 2 && last.side == side && !last.check && last.capture.is_none();
    let board = replay.board(end);
    let is_paralysed = is_quiet && last.material.pieces(!side) >= 18 && safe_squares(board, !side) <= 3;
    let pieces = board.by_color(!side) & !board.pawns() & !board.kings();
    is_paralysed
        .then(|| survey.course.idea(Motif::Paralysis, side, Stretch { first: end, last: end }, 7).against(pieces))
}

/// A bishop, or a knight on the rim, whose every way forward is blocked by its own pawns or guarded by ours.
fn buried_piece(survey: &Survey) -> Option<Idea> {
    let rim = Bitboard::from_file(File::A).0 | Bitboard::from_file(File::H).0 | ranks(8, 8);
    let first_ply = survey.course.after_opening(FIRST_PLY_OF_A_BURIAL);
    let spell = survey.steady_spell(SurveyPhase::Any, 7, |view| {
        let free = !(view.them.pawns | view.pawns().guarded());
        let two_aside = (free & !FileRange::new(File::G, File::H).squares()) << 2
            | (free & !FileRange::new(File::A, File::B).squares()) >> 2;
        let bishops = view.them.bishops & !(beside(free) << 8) & ranks(6, 8);
        let knights = view.them.knights & rim & !(beside(free) << 16 | two_aside << 8);
        when(view.ply >= first_ply, bishops | knights)
    })?;
    let lasts_to_the_end = spell.last().ply + 4 >= survey.course.play.decided;
    Some(survey.idea(Motif::BuriedPiece, &spell, spell.length_merit(2, 7) - 2 + bonus(2, lasts_to_the_end)))
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    if !survey.has_lost() {
        ideas.extend(space_advantage(survey));
    }
    if survey.has_won() {
        let squeeze = squeeze(survey);
        let paralysis = paralysis(survey);
        // Paralysis is the end of a squeeze, however quickly it came.
        ideas.extend(match (squeeze, paralysis) {
            (Some(squeeze), Some(end)) => Some(squeeze.until(end.ply.index()).clear(end.clarity.into())),
            (None, Some(end)) => Some(Idea { motif: Motif::Squeeze, ..end }),
            (squeeze, None) => squeeze,
        });
        ideas.extend(paralysis);
        ideas.extend(buried_piece(survey));
    }
}
