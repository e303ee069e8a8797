//! A plan: one thing that a side did in the moves after a position.

mod notation;
#[cfg(test)]
mod tests;

use shakmaty::{Bitboard, CastlingSide, Chess, Color, File, Position, Role, Square};

use crate::{
    derived::SacrificeMark,
    features::sacrifice::Kind,
    game::{Cursor, Played, Ply, Turn},
    ideas::plans::play::{Break, Trade},
};

/// How many plies after the position count.
const HORIZON: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// A pawn moves, and takes nothing.
    Push {
        to: Square,
    },
    /// Such a push that is a [`Break`].
    Break {
        to: Square,
    },
    /// A piece moves, and takes nothing.
    Post {
        role: Role,
        to: Square,
    },
    /// One piece does so twice running.
    Route {
        role: Role,
        from: Square,
        via: Square,
        to: Square,
    },
    /// A pawn begins a [`Trade`] of pawns or of minor pieces.
    PawnTrade {
        from: File,
        on: Square,
    },
    /// A piece begins a trade of minor pieces.
    MinorTrade {
        role: Role,
        on: Square,
    },
    /// Of rooks or of queens, wherever it happens.
    HeavyTrade {
        role: Role,
    },
    Castling {
        is_long: bool,
    },
    Sacrifice {
        role: Role,
        on: Square,
        captures: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    pub side: Color,
    pub action: Action,
}

/// A plan in one game.
#[derive(Clone, Copy, Debug)]
pub struct PlanOccurrence {
    pub plan: Plan,
    pub ply: Ply,
    /// For a push or a break: the same pawn had been pushed to its last square since the position.
    pub is_second_push: bool,
}

impl Plan {
    /// For a fixed order among equals.
    pub fn sort_key(self) -> impl Ord {
        (self.side.is_black(), self.action)
    }

    /// The same for the other colour, on a board that is turned over.
    pub fn mirrored(self) -> Plan {
        let flip = Square::flip_vertical;
        let action = match self.action {
            Action::Push { to } => Action::Push { to: flip(to) },
            Action::Break { to } => Action::Break { to: flip(to) },
            Action::Post { role, to } => Action::Post { role, to: flip(to) },
            Action::Route { role, from, via, to } => {
                Action::Route { role, from: flip(from), via: flip(via), to: flip(to) }
            }
            Action::PawnTrade { from, on } => Action::PawnTrade { from, on: flip(on) },
            Action::MinorTrade { role, on } => Action::MinorTrade { role, on: flip(on) },
            Action::Sacrifice { role, on, captures } => Action::Sacrifice { role, on: flip(on), captures },
            Action::HeavyTrade { .. } | Action::Castling { .. } => self.action,
        };
        Plan { side: !self.side, action }
    }

    /// Whether the position has the pieces for it. A plan from a merely similar position may not suit this one.
    pub fn suits(self, position: &Chess) -> bool {
        let own = |role: Role| position.board().by_piece(role.of(self.side));
        let can_come = |role: Role, to: Square| {
            let same_colour = if to.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES };
            own(role).intersects(if role == Role::Bishop { same_colour } else { Bitboard::FULL })
        };
        let has_pawn_behind = |file: File, square: Square| {
            let rank = |square: Square| self.side.relative_rank(square.rank());
            (own(Role::Pawn) & file).into_iter().any(|pawn| rank(pawn) < rank(square))
        };
        match self.action {
            Action::Push { to } | Action::Break { to } => has_pawn_behind(to.file(), to),
            Action::PawnTrade { from, on } => has_pawn_behind(from, on),
            Action::Post { role, to } => can_come(role, to) && !own(role).contains(to),
            Action::Route { role, from, .. } => own(role).contains(from),
            Action::MinorTrade { role, on } | Action::Sacrifice { role, on, .. } => can_come(role, on),
            Action::HeavyTrade { role } => own(role).any() && position.board().by_piece(role.of(!self.side)).any(),
            Action::Castling { is_long } => position.castles().has(self.side, CastlingSide::from_queen_side(is_long)),
        }
    }

    /// The move with which a game first carried it out, within twelve moves of `start`.
    pub fn first_ply(self, line: &[u8], sacrifices: impl Iterator<Item = SacrificeMark>, start: Ply) -> Option<Ply> {
        let mut first = None;
        for_each_plan(line, sacrifices, start, |it| first = first.or((it.plan == self).then_some(it.ply)));
        first
    }
}

struct SeenMove {
    played: Played,
    side: Color,
    is_break: bool,
    /// The one that it begins.
    trade: Option<Trade>,
}

/// A game's first moves. The last may begin a trade that is not seen.
fn first_moves(line: &[u8], plies: usize) -> Vec<SeenMove> {
    let mut cursor = Cursor::new(line);
    let mut moves: Vec<SeenMove> = Vec::with_capacity(plies);
    let mut last_trade = None;
    for plies_before in 0..plies {
        let side = cursor.position.turn;
        let Some(played) = cursor.advance() else { break };
        if let Some(before) = moves.last_mut() {
            before.trade = Trade::begun_by(plies_before, before.side, &before.played, &played, last_trade.as_ref());
            last_trade = before.trade;
        }
        let enemy_pawns = cursor.position.by_role(Role::Pawn) & cursor.position.by_color(!side);
        let is_break = Break::targets_of(&played, side, enemy_pawns).any();
        moves.push(SeenMove { played, side, is_break, trade: None });
    }
    moves
}

fn action_of_trade(trade: Trade, first: Played) -> Option<Action> {
    match (first.role, trade.taken) {
        (_, role @ (Role::Rook | Role::Queen)) => Some(Action::HeavyTrade { role }),
        (Role::Pawn, _) => Some(Action::PawnTrade { from: first.from.file(), on: trade.square }),
        (_, Role::Pawn) => None,
        (role, _) => Some(Action::MinorTrade { role, on: trade.square }),
    }
}

/// Calls `visit` with each plan of the twelve moves after `start`, as often as it occurs.
pub fn for_each_plan(
    line: &[u8],
    sacrifices: impl Iterator<Item = SacrificeMark>,
    start: Ply,
    mut visit: impl FnMut(PlanOccurrence),
) {
    // One more, to see whether the last capture was answered.
    let moves = first_moves(line, start.index() + usize::from(HORIZON) + 1);
    let moves = moves.get(start.index()..).unwrap_or_default();
    for (place, &SeenMove { played, side, is_break, trade }) in moves.iter().enumerate().take(HORIZON.into()) {
        let Played { role, from, to, .. } = played;
        let arrival = moves[..place].iter().map(|it| it.played).rfind(|earlier| earlier.to == from);
        let quiet_arrival = arrival.filter(|it| it.capture.is_none() && it.role == role);
        let ply = Ply::at(start.index() + place + 1);
        let mut note = |action| {
            visit(PlanOccurrence { plan: Plan { side, action }, ply, is_second_push: quiet_arrival.is_some() })
        };
        let Turn::Move(whole_move) = played.turn() else { continue };
        if let Some(wing) = whole_move.castling_side() {
            note(Action::Castling { is_long: wing.is_queen_side() });
        } else if played.capture.is_some() {
            trade.and_then(|trade| action_of_trade(trade, played)).into_iter().for_each(note);
        } else if role == Role::Pawn {
            note(Action::Push { to });
            if is_break {
                note(Action::Break { to });
            }
        } else {
            note(Action::Post { role, to });
            let is_a_route =
                |first: &Played| first.from != to && (role != Role::King || first.from.distance(from) == 1);
            if let Some(first) = quiet_arrival.filter(is_a_route) {
                note(Action::Route { role, from: first.from, via: from, to });
            }
        }
    }
    let is_within = |ply: Ply| ply > start && ply.0 - start.0 <= HORIZON;
    for mark in sacrifices.filter(|mark| mark.kind != Kind::Pawn && is_within(mark.ply)) {
        let action = Action::Sacrifice { role: mark.role, on: mark.square, captures: mark.captures };
        visit(PlanOccurrence { plan: Plan { side: mark.side, action }, ply: mark.ply, is_second_push: false });
    }
}
