//! The pawn structures that players name, and castling on opposite wings.

use shakmaty::{Color, File, Square::*};

use super::course::Course;
use crate::{
    features::{
        Pawns, Step, Stretch,
        regions::{Wing, file_set, squares},
    },
    ideas::{Idea, Motif},
};

/// What stands for less is a passing stage.
const FEWEST_PLIES: usize = 10;
/// A structure that comes back after longer than this has not stood all the while.
const LONGEST_GAP: usize = 10;

/// What one side's pawns must be like, on the board as the side that has the structure sees it.
#[derive(Clone, Copy)]
struct SidePawns {
    all_of: u64,
    /// One of these squares must have a pawn, and so must one of `and_one_of`.
    one_of: u64,
    and_one_of: u64,
    none_of: u64,
}

const ANY: SidePawns = SidePawns { all_of: 0, one_of: !0, and_one_of: !0, none_of: 0 };

const fn on<const N: usize>(list: [shakmaty::Square; N]) -> SidePawns {
    SidePawns { all_of: squares(list), ..ANY }
}

const fn file(file: File) -> u64 {
    shakmaty::Bitboard::from_file(file).0
}

const B: u64 = file(File::B);
const C: u64 = file(File::C);
const D: u64 = file(File::D);
const E: u64 = file(File::E);

impl SidePawns {
    const fn without(self, none_of: u64) -> SidePawns {
        SidePawns { none_of, ..self }
    }

    const fn with_one_of(self, one_of: u64) -> SidePawns {
        SidePawns { one_of, and_one_of: self.one_of, ..self }
    }

    fn fits(&self, pawns: u64) -> bool {
        pawns & (self.all_of | self.none_of) == self.all_of && pawns & self.one_of != 0 && pawns & self.and_one_of != 0
    }
}

struct Structure {
    motif: Motif,
    ours: SidePawns,
    theirs: SidePawns,
}

const STRUCTURES: [Structure; 20] = [
    Structure {
        motif: Motif::IsolatedQueenPawn,
        ours: on([D4]).without(C | E | D & !squares([D4])),
        theirs: ANY.without(D),
    },
    Structure { motif: Motif::HangingPawns, ours: on([C4, D4]).without(B | E), theirs: ANY.without(C | D) },
    Structure { motif: Motif::IsolatedPawnCouple, ours: on([C3, D4]).without(B | E), theirs: ANY.without(C | D) },
    Structure {
        motif: Motif::Carlsbad,
        ours: on([D4]).without(C).with_one_of(E),
        theirs: on([D5]).without(E).with_one_of(C),
    },
    Structure {
        motif: Motif::MaroczyBind,
        ours: on([C4, E4]).without(D),
        theirs: ANY.without(C | squares([E5])).with_one_of(squares([D6, D7])),
    },
    Structure { motif: Motif::Hedgehog, ours: on([A3, B3, D3, E3]).without(C), theirs: on([C5]).without(D) },
    Structure { motif: Motif::Stonewall, ours: on([D4, E3, F4]).with_one_of(squares([C2, C3])), theirs: ANY },
    Structure { motif: Motif::FrenchChain, ours: on([D4, E5]), theirs: on([D5, E6]) },
    Structure { motif: Motif::KingsIndianChain, ours: on([D5, E4]), theirs: on([D6, E5]) },
    Structure { motif: Motif::CzechBenoniChain, ours: on([D5, E4]), theirs: on([C5, D6, E5]) },
    Structure { motif: Motif::PanovChain, ours: on([C5, D4]), theirs: on([D5]).without(C) },
    Structure {
        motif: Motif::BenoniStructure,
        ours: on([D5]).without(C).with_one_of(E),
        theirs: on([C5, D6]).without(E),
    },
    Structure { motif: Motif::BoleslavskyHole, ours: on([D3, E4]).without(C), theirs: on([E5]).without(D) },
    Structure { motif: Motif::BoleslavskyWall, ours: on([C3, D3]).without(E), theirs: on([C5, E5]).without(D) },
    Structure {
        motif: Motif::ScheveningenCentre,
        ours: on([D3, E3]).without(C),
        theirs: on([E5]).without(D | squares([C5])),
    },
    Structure {
        motif: Motif::DragonStructure,
        ours: on([D3, E2, G3]).without(C),
        theirs: on([E5]).without(D | squares([C5])),
    },
    Structure { motif: Motif::CaroSlavStructure, ours: on([C3, E3]).without(D), theirs: on([D5]) },
    Structure { motif: Motif::DoubledCPawns, ours: on([C3, C4]).without(B), theirs: ANY },
    Structure { motif: Motif::BotvinnikTriangle, ours: on([C4, D3, E4, G3]), theirs: ANY.without(squares([D4])) },
    Structure { motif: Motif::PawnCentre, ours: on([D4, E4]), theirs: ANY.without(squares([D5, E5])) },
];

/// A bit for each of `STRUCTURES` that our pawns make.
fn standing(pawns: Pawns) -> u32 {
    let has_pawn_on = |file: u64| file_set(pawns.theirs & file) != 0;
    let mut found = 0;
    for (index, structure) in STRUCTURES.iter().enumerate() {
        if !structure.ours.fits(pawns.ours) || !structure.theirs.fits(pawns.theirs) {
            continue;
        }
        let is_complete = match structure.motif {
            // In both, one of their central pawns has been traded.
            Motif::CaroSlavStructure => !(has_pawn_on(C) & has_pawn_on(E)),
            Motif::PawnCentre => !(has_pawn_on(D) & has_pawn_on(E)),
            _ => true,
        };
        found |= u32::from(is_complete) << index;
    }
    found
}

fn length_merit(plies: usize) -> usize {
    plies.saturating_sub(FEWEST_PLIES) / 4
}

fn structures_of(course: Course, side: Color, ideas: &mut Vec<Idea>) {
    #[derive(Clone, Copy)]
    struct Stood {
        span: Stretch,
        plies: usize,
    }
    let mut stood = [Stood { span: Stretch { first: 0, last: 0 }, plies: 0 }; STRUCTURES.len()];
    let mut lasting = 0u32;
    for skeleton in &course.play.skeletons {
        let mut found = standing(side.fold_wb(skeleton.pawns, skeleton.pawns.turned()));
        while found != 0 {
            let index = found.trailing_zeros() as usize;
            found &= found - 1;
            let so_far = &mut stood[index];
            if so_far.plies == 0 || skeleton.span.first > so_far.span.last + LONGEST_GAP {
                if so_far.plies >= FEWEST_PLIES {
                    continue;
                }
                *so_far = Stood { span: skeleton.span, plies: 0 };
            }
            so_far.span.last = skeleton.span.last;
            so_far.plies += skeleton.span.plies() + skeleton.lead_in;
            lasting |= u32::from(so_far.plies >= FEWEST_PLIES) << index;
        }
    }
    while lasting != 0 {
        let index = lasting.trailing_zeros() as usize;
        lasting &= lasting - 1;
        let Stood { span, plies } = stood[index];
        let Structure { motif, ours, theirs } = &STRUCTURES[index];
        let on_the_board = |pawns: u64| side.fold_wb(pawns, pawns.swap_bytes());
        let idea = course.idea(*motif, side, span, length_merit(plies.min(course.play.telling_plies(span))));
        ideas.push(idea.by(on_the_board(ours.all_of)).against(on_the_board(theirs.all_of)));
    }
}

/// Both sides castled, and their kings stayed apart with the queens on. It is the idea of the side that castled long.
fn opposite_castling(course: Course) -> Option<Idea> {
    let replay = course.replay;
    let are_apart = |ply: usize| {
        let [white, black] = [Color::White, Color::Black].map(|side| Wing::of(replay.king(ply, side)));
        white.is_opposite(black) & replay.board(ply).queens().more_than_one()
    };
    let mut apart = course.play.skeletons.iter().map(|skeleton| skeleton.span).filter(|span| are_apart(span.last));
    let first = apart.next()?;
    let last = apart.next_back().unwrap_or(first).last;
    let long = Color::from_white(Wing::of(replay.king(first.last, Color::White)) == Wing::Queenside);
    let castled = |side: Color, wing: Wing| {
        let is_castling = |step: &Step| step.side == side && step.is_castling();
        replay.steps.iter().position(is_castling).filter(|&ply| Wing::of(replay.king(ply, side)) == wing)
    };
    let castled_long = castled(long, Wing::Queenside)?;
    let both_castled = castled(!long, Wing::Kingside)?.max(castled_long);
    let plies = (last + 1).saturating_sub(both_castled);
    let idea = course.idea(Motif::OppositeCastling, long, Stretch { first: castled_long, last }, length_merit(plies));
    let kings = [long, !long].map(|side| replay.king(both_castled, side));
    (plies >= FEWEST_PLIES || last == replay.plies()).then(|| idea.by(kings[0]).against(kings[1]))
}

pub(super) fn find(course: Course, ideas: &mut Vec<Idea>) {
    structures_of(course, Color::White, ideas);
    structures_of(course, Color::Black, ideas);
    ideas.extend(opposite_castling(course));
}
