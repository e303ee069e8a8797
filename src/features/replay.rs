//! Every position of a game, with the moves between them and the running count of material.

use std::ops::Range;

use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square};

use super::{Material, value};
use crate::game::{Finish, Line, Ply, Turn};

/// One ply, laid flat. Castling is a move of the king; a null move goes nowhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub turn: Turn,
    pub side: Color,
    pub role: Role,
    pub from: Square,
    pub to: Square,
    pub capture: Option<Role>,
    pub promotion: Option<Role>,
    pub check: bool,
    /// After the move.
    pub material: Material,
    /// White's lead after the move, in pawns: with all men, and with pieces only.
    lead: i16,
    piece_lead: i16,
}

impl Step {
    #[inline(always)]
    pub fn captured(&self) -> i32 {
        self.capture.map_or(0, value)
    }

    pub fn takes_piece(&self) -> bool {
        self.captured() > 1
    }
}

/// The positions after the plies from `first` to `last`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub first: usize,
    pub last: usize,
}

impl Stretch {
    pub fn plies(self) -> usize {
        self.last + 1 - self.first
    }
}

/// Both lists are indexed by ply. Step 0 is a null move that leads to the starting position.
pub(crate) struct Replay {
    pub positions: Vec<Chess>,
    pub steps: Vec<Step>,
    pub finish: Finish,
    /// The side that gave mate.
    pub mate: Option<Color>,
    /// The stretches between pawn moves and captures of pawns.
    pub pawn_stretches: Vec<Stretch>,
    /// The stretches between changes of the pieces on the board, pawns aside.
    pub piece_stretches: Vec<Stretch>,
}

impl Replay {
    pub fn new(line: &Line, finish: Finish) -> Replay {
        replay(line, finish)
    }

    pub fn plies(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn full_moves(&self) -> usize {
        self.plies().div_ceil(2)
    }

    #[inline(always)]
    pub fn board(&self, ply: usize) -> &Board {
        self.positions[ply].board()
    }

    #[inline(always)]
    pub fn pawns(&self, ply: usize, side: Color) -> Bitboard {
        self.board(ply).by_piece(Role::Pawn.of(side))
    }

    #[inline(always)]
    pub fn king(&self, ply: usize, side: Color) -> Square {
        self.board(ply).king_of(side).unwrap_or(Square::A1)
    }

    /// A side's lead in pawns after a ply. Past the end of the game it stays as it was.
    #[inline(always)]
    pub fn lead(&self, ply: usize, side: Color) -> i32 {
        side.fold_wb(1, -1) * i32::from(self.steps[ply.min(self.plies())].lead)
    }

    #[inline(always)]
    pub fn piece_lead(&self, ply: usize, side: Color) -> i32 {
        side.fold_wb(1, -1) * i32::from(self.steps[ply.min(self.plies())].piece_lead)
    }

    /// The ply at which the captures that follow `ply` without a break are over.
    #[inline(always)]
    pub fn settled(&self, ply: usize) -> usize {
        let ply = ply.min(self.plies());
        ply + self.steps[ply + 1..].iter().take_while(|step| step.capture.is_some()).count()
    }

    /// The steps of those plies that the game has.
    pub fn span(&self, plies: Range<usize>) -> &[Step] {
        let end = plies.end.min(self.steps.len());
        &self.steps[plies.start.min(end)..end]
    }

    /// The winner by mate or resignation.
    pub fn winner(&self) -> Option<Color> {
        self.mate.or(self.finish.earned().winner())
    }

    pub fn move_number(&self, ply: usize) -> u32 {
        self.positions[ply.saturating_sub(1)].fullmoves().get()
    }

    pub fn san(&self, ply: usize) -> String {
        self.steps[ply].turn.san(&self.positions[ply.saturating_sub(1)])
    }

    /// "17...Be6"
    pub fn numbered_san(&self, ply: Ply) -> String {
        let ply = ply.index();
        format!("{}{}{}", self.move_number(ply), self.steps[ply].side.fold_wb(".", "..."), self.san(ply))
    }

    /// How often the settled balance of material changed.
    pub fn swings(&self) -> usize {
        let quiet =
            (0..=self.plies()).filter(|&ply| self.span(ply + 1..ply + 2).iter().all(|next| next.capture.is_none()));
        let leads: Vec<_> = quiet.map(|ply| self.steps[ply].lead).collect();
        leads.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }

    pub fn castling(&self, side: Color) -> Option<shakmaty::CastlingSide> {
        self.steps.iter().find_map(|step| match step.turn {
            Turn::Move(m) if step.side == side => m.castling_side(),
            _ => None,
        })
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn replay(line: &Line, finish: Finish) -> Replay {
    let mut cursor = line.cursor();
    let (side, material) = (!cursor.position.turn(), Material::of(cursor.position.board()));
    let piece_lead = (material.pieces(Color::White) - material.pieces(Color::Black)) as i16;
    let pawn_lead = material.count(Color::White, Role::Pawn) - material.count(Color::Black, Role::Pawn);
    let nowhere = cursor.position.board().king_of(side).unwrap_or(Square::A1);
    let mut step = Step {
        turn: Turn::Pass,
        side,
        role: Role::King,
        from: nowhere,
        to: nowhere,
        capture: None,
        promotion: None,
        check: cursor.position.is_check(),
        material,
        lead: piece_lead + pawn_lead as i16,
        piece_lead,
    };
    let room = line.bytes().len() + 1;
    let (mut positions, mut steps) = (Vec::with_capacity(room), Vec::with_capacity(room));
    let start = Stretch { first: 0, last: 0 };
    let (mut pawn_stretches, mut piece_stretches) = (Vec::with_capacity(64), Vec::with_capacity(32));
    let (mut pawn_stretch, mut piece_stretch) = (start, start);
    loop {
        positions.push(cursor.position.clone());
        steps.push(step);
        let Some(turn) = cursor.advance() else { break };
        let (side, ply) = (!step.side, steps.len());
        (step.turn, step.side, step.check) = (turn, side, cursor.position.is_check());
        let king = cursor.position.board().king_of(side).unwrap_or(Square::A1);
        (step.role, step.from, step.to, step.capture, step.promotion) = match turn {
            Turn::Move(m) => (
                m.role(),
                m.from().unwrap_or(king),
                if m.is_castle() { king } else { m.to() },
                m.capture(),
                m.promotion(),
            ),
            Turn::Pass => (Role::King, king, king, None, None),
        };
        let sign = side.fold_wb(1, -1);
        if let Some(victim) = step.capture {
            step.material.0 = step.material.0.wrapping_sub(Material::unit(!side, victim));
            step.lead += sign * value(victim) as i16;
            step.piece_lead += sign * i16::from(victim != Role::Pawn) * value(victim) as i16;
        }
        if let Some(role) = step.promotion {
            step.material.0 =
                step.material.0.wrapping_add(Material::unit(side, role) - Material::unit(side, Role::Pawn));
            step.lead += sign * (value(role) - 1) as i16;
            step.piece_lead += sign * value(role) as i16;
        }
        if step.role == Role::Pawn || step.capture == Some(Role::Pawn) {
            pawn_stretches.push(pawn_stretch);
            pawn_stretch.first = ply;
        }
        if step.takes_piece() || step.promotion.is_some() {
            piece_stretches.push(piece_stretch);
            piece_stretch.first = ply;
        }
        (pawn_stretch.last, piece_stretch.last) = (ply, ply);
    }
    pawn_stretches.push(pawn_stretch);
    piece_stretches.push(piece_stretch);
    let mate = (step.check && cursor.position.is_checkmate()).then_some(step.side);
    Replay { positions, steps, finish, mate, pawn_stretches, piece_stretches }
}
