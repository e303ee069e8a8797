//! Plans of the heavy pieces: an open file, the seventh rank, and the siege of a weak pawn.

use shakmaty::{Bitboard, Role};

use super::{
    course::bonus,
    survey::{Survey, SurveyPhase},
    view::{Army, View, count, files_of, when},
};
use crate::{
    features::{
        Pawns, Replay, Step, below, beside, leaps,
        regions::{file_set, ranks},
    },
    game::attackers,
    ideas::{Idea, Motif},
};

/// One of the few open files is ours, and we double on it or enter by it.
fn open_file(survey: &Survey) -> Option<Idea> {
    let spell = survey.steady_spell(SurveyPhase::Any, 3, |view| {
        let open = view.free_files & !files_of(view.them.pawns);
        let doubled = files_of(view.us.heavies() & below(view.us.heavies()));
        let contested = files_of(view.them.rooks);
        let matters = (count(open) <= 2 * 8) & (view.them.heavies() != 0) & (count(view.them.pawns) >= 5);
        when(
            matters,
            open & files_of(view.us.rooks)
                & (!contested | doubled & !files_of(view.them.heavies() & below(view.them.heavies()))),
        )
    })?;
    let file = files_of(spell.squares & spell.squares.wrapping_neg());
    let most = spell.views.iter().map(|view| count(view.us.heavies() & file)).max()?;
    let enters = survey.following(&spell, 1).iter().any(|view| view.us.heavies() & file & ranks(6, 8) != 0);
    if most < 2 && !enters {
        return None;
    }
    let is_the_only_one = file_set(spell.first().us.pawns | spell.first().them.pawns).count_zeros() == 1;
    let merit = spell.length_merit(3, 2) + 2 * (most - 1) + bonus(2, enters) + bonus(1, is_the_only_one);
    Some(survey.idea(Motif::OpenFile, &spell, merit - 1).against(survey.on_the_board(file)))
}

/// Both rooks and the queen stand on a file that no pawn of ours blocks, with nothing between them.
fn tripled(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Middlegame, 1, |view| {
        let file = files_of(view.us.queens) & view.free_files;
        let pieces = view.us.heavies() & file;
        if count(pieces) != 3 || count(view.us.queens) != 1 {
            return 0;
        }
        let between = below(pieces) & below(pieces.swap_bytes()).swap_bytes();
        when(between & (view.us.minors() | view.us.king | view.them.pieces() | view.them.pawns) == 0, pieces)
    })?;
    let is_queen_last = spell.first().us.queens & below(spell.first().us.rooks) != 0
        && spell.first().us.rooks & below(spell.first().us.queens) == 0;
    Some(survey.idea(Motif::TripledHeavyPieces, &spell, 2 + spell.length_merit(1, 3) + bonus(2, is_queen_last)))
}

/// The seventh rank counts while there are pawns on it, or the king is behind it.
fn seventh_rank(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Any, 2, |view| {
        let has_prey = (view.them.pawns & ranks(7, 7) | view.them.king & ranks(8, 8) != 0) & (view.them.pawns != 0);
        when(has_prey, view.us.rooks & ranks(7, 7))
    })?;
    let is_doubled = spell.any(|view| count(view.us.heavies() & ranks(7, 7)) >= 2);
    let confines_the_king = spell.last().them.king & ranks(8, 8) != 0;
    let merit = spell.length_merit(2, 3) + bonus(4, is_doubled) + bonus(1, confines_the_king);
    (is_doubled || spell.views.len() >= 3).then(|| survey.idea(Motif::RookOnSeventh, &spell, merit))
}

/// Queens and rooks are left, and no minor pieces.
fn heavy_pieces(survey: &Survey) -> Option<Idea> {
    let spell = survey.spell(SurveyPhase::Any, 3, |view| {
        let is_heavy = |army: &Army| (army.minors() == 0) & (army.queens != 0) & (army.rooks != 0);
        when(is_heavy(&view.us) & is_heavy(&view.them), view.us.heavies())
    })?;
    Some(survey.idea(Motif::HeavyPieces, &spell, spell.length_merit(1, 8) - 2))
}

/// Why a besieged pawn is weak. The numbers are part of stored clues.
#[derive(Clone, Copy)]
pub enum Weakness {
    Doubled = 0,
    Isolated = 1,
    Hanging = 2,
    Backward = 3,
}

impl Weakness {
    /// Of the target of a siege, halfway through it.
    pub fn of(replay: &Replay, siege: &Idea) -> Weakness {
        let pawns = Pawns::of(replay.board(siege.ply.index().midpoint(siege.last_ply.index())), !siege.side);
        let pawn = siege.side.fold_wb(siege.targets.flip_vertical(), siege.targets).0;
        if count(pawns.ours & files_of(pawn)) > 1 {
            Weakness::Doubled
        } else if pawns.isolated() & pawn != 0 {
            Weakness::Isolated
        } else if beside(pawns.ours) & pawn != 0 {
            Weakness::Hanging
        } else {
            Weakness::Backward
        }
    }

    pub(super) fn word(self) -> &'static str {
        match self {
            Weakness::Doubled => "doubled",
            Weakness::Isolated => "isolated",
            Weakness::Hanging => "hanging",
            Weakness::Backward => "backward",
        }
    }
}

/// Their pawns that no pawn can defend: isolated, backward and hanging ones, and the front one of a doubled pair.
fn weak_pawns(view: &View) -> u64 {
    let theirs = view.them.pawns;
    // Side by side near home, either can still step forward and be guarded by the other.
    let sound = beside(theirs) & ranks(6, 7);
    theirs & view.holes & !sound & ranks(4, 7)
}

/// A weak pawn stands in the line of a rook or under a knight's attack, and more pieces join in.
fn siege(survey: &Survey) -> Option<Idea> {
    let spell = survey.steady_spell(SurveyPhase::Any, 3, |view| {
        let on_a_rooks_file = view.free_files & files_of(view.us.rooks);
        when(count(view.them.pawns) >= 4, weak_pawns(view) & (on_a_rooks_file | leaps(view.us.knights)))
    })?;
    let replay = survey.course.replay;
    let side = survey.side;
    let pressure = |square, view: &View| {
        let board = replay.board(view.ply);
        // A rook behind another adds to the pressure.
        let own_heavies = board.rooks_and_queens() & board.by_color(side);
        attackers(board, square, side, board.occupied() & !own_heavies).count()
    };
    let besieged = |square| spell.views.iter().map(|view| pressure(square, view).saturating_sub(1)).sum::<usize>();
    // Ties go by the file, which is the same for either colour.
    let pawns = survey.on_the_board(spell.squares).into_iter();
    let (weight, _, pawn) = pawns.map(|square| (besieged(square), square.file(), square)).max()?;
    let last = spell.last().ply;
    let is_taken = |step: &Step| step.side == side && step.to == pawn && step.capture == Some(Role::Pawn);
    let falls = replay.span(last..last + 8).iter().any(is_taken)
        && survey.course.lead(last + 8, side) > survey.course.lead(spell.first().ply, side);
    let merit = (weight / 2).min(5) + bonus(3, falls);
    (merit >= 2).then(|| survey.idea(Motif::WeakPawn, &spell, merit).against(Bitboard::from(pawn)))
}

pub(super) fn find(survey: &Survey, ideas: &mut Vec<Idea>) {
    ideas.extend(open_file(survey));
    ideas.extend(tripled(survey));
    ideas.extend(seventh_rank(survey));
    if !survey.has_lost() {
        ideas.extend(siege(survey));
        ideas.extend(heavy_pieces(survey));
    }
}
