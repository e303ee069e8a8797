//! A plan: one thing that a side did in the moves after a position.

use shakmaty::{Bitboard, CastlingSide, Chess, Color, File, Position, Role, Square, attacks::pawn_attacks};

use crate::{
    derived::SacrificeMark,
    features::sacrifice::Kind,
    game::{Cursor, Played, Ply, Turn, exchange::value},
};

/// How many plies after the position count.
pub(crate) const HORIZON: u16 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Deed {
    /// A pawn moves, and takes nothing.
    Push {
        to: Square,
    },
    /// A piece does.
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
    /// A pawn takes a pawn, and is taken.
    PawnTrade {
        from: File,
        on: Square,
    },
    /// A knight or a bishop takes one of the two, and is taken.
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
pub(crate) struct Plan {
    pub side: Color,
    pub deed: Deed,
}

/// A plan in one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occurrence {
    pub plan: Plan,
    pub ply: Ply,
    /// For a push: the pawn came up against an enemy pawn that it could take.
    pub is_break: bool,
    /// For a push: the same pawn had been pushed to its last square since the position.
    pub is_second_push: bool,
}

impl Plan {
    /// For a fixed order among equals.
    pub fn sort_key(self) -> impl Ord {
        (self.side.is_black(), self.deed)
    }

    /// The same for the other colour, on a board that is turned over.
    pub fn mirrored(self) -> Plan {
        let flip = Square::flip_vertical;
        let deed = match self.deed {
            Deed::Push { to } => Deed::Push { to: flip(to) },
            Deed::Post { role, to } => Deed::Post { role, to: flip(to) },
            Deed::Route { role, from, via, to } => Deed::Route { role, from: flip(from), via: flip(via), to: flip(to) },
            Deed::PawnTrade { from, on } => Deed::PawnTrade { from, on: flip(on) },
            Deed::MinorTrade { role, on } => Deed::MinorTrade { role, on: flip(on) },
            Deed::Sacrifice { role, on, captures } => Deed::Sacrifice { role, on: flip(on), captures },
            Deed::HeavyTrade { .. } | Deed::Castling { .. } => self.deed,
        };
        Plan { side: !self.side, deed }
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
        match self.deed {
            Deed::Push { to } => has_pawn_behind(to.file(), to),
            Deed::PawnTrade { from, on } => has_pawn_behind(from, on),
            Deed::Post { role, to } => can_come(role, to) && !own(role).contains(to),
            Deed::Route { role, from, .. } => own(role).contains(from),
            Deed::MinorTrade { role, on } | Deed::Sacrifice { role, on, .. } => can_come(role, on),
            Deed::HeavyTrade { role } => own(role).any() && position.board().by_piece(role.of(!self.side)).any(),
            Deed::Castling { is_long } => position.castles().has(self.side, CastlingSide::from_queen_side(is_long)),
        }
    }
}

#[derive(Clone, Copy)]
struct Step {
    played: Played,
    side: Color,
    faces_enemy_pawn: bool,
}

fn next_step(cursor: &mut Cursor) -> Option<Step> {
    let side = cursor.position.turn;
    let played = cursor.advance()?;
    let enemy_pawns = cursor.position.by_role(Role::Pawn) & cursor.position.by_color(!side);
    Some(Step { played, side, faces_enemy_pawn: pawn_attacks(side, played.to).intersects(enemy_pawns) })
}

/// For a capture that begins an even trade.
fn trade(played: Played, before: Option<&Step>, after: Option<&Step>) -> Option<Deed> {
    let Played { role, from, to: on, capture, .. } = played;
    let takes_there =
        |step: Option<&Step>| step.is_some_and(|step| step.played.capture.is_some() && step.played.to == on);
    let is_trade = value(capture?) == value(role) && !takes_there(before) && takes_there(after);
    is_trade.then(|| match role {
        Role::Pawn => Deed::PawnTrade { from: from.file(), on },
        Role::Knight | Role::Bishop => Deed::MinorTrade { role, on },
        _ => Deed::HeavyTrade { role },
    })
}

/// Calls `visit` with each plan of the `horizon` plies after `start`, as often as it occurs.
pub(crate) fn for_each_plan(
    line: &[u8],
    sacrifices: impl Iterator<Item = SacrificeMark>,
    start: Ply,
    horizon: u16,
    mut visit: impl FnMut(Occurrence),
) {
    let mut cursor = Cursor::new(line);
    let last_before = (0..start.0).map_while(|_| next_step(&mut cursor)).last();
    // One more, to see whether the last capture was answered.
    let steps: Vec<Step> = (0..=horizon).map_while(|_| next_step(&mut cursor)).collect();
    for (place, &Step { played, side, faces_enemy_pawn }) in steps.iter().enumerate().take(horizon.into()) {
        let Played { role, from, to, .. } = played;
        let arrival = steps[..place].iter().rfind(|step| step.played.to == from);
        let quiet_arrival = arrival.map(|step| step.played).filter(|it| it.capture.is_none() && it.role == role);
        let ply = Ply::at(start.index() + place + 1);
        let mut note = |deed| {
            let plan = Plan { side, deed };
            visit(Occurrence { plan, ply, is_break: faces_enemy_pawn, is_second_push: quiet_arrival.is_some() });
        };
        let Turn::Move(whole_move) = played.turn() else { continue };
        if let Some(wing) = whole_move.castling_side() {
            note(Deed::Castling { is_long: wing.is_queen_side() });
        } else if played.capture.is_some() {
            let before = place.checked_sub(1).map_or(last_before.as_ref(), |place| steps.get(place));
            trade(played, before, steps.get(place + 1)).into_iter().for_each(note);
        } else if role == Role::Pawn {
            note(Deed::Push { to });
        } else {
            note(Deed::Post { role, to });
            let is_a_route =
                |first: &Played| first.from != to && (role != Role::King || first.from.distance(from) == 1);
            if let Some(first) = quiet_arrival.filter(is_a_route) {
                note(Deed::Route { role, from: first.from, via: from, to });
            }
        }
    }
    let is_within = |ply: Ply| ply > start && ply.0 - start.0 <= horizon;
    for mark in sacrifices.filter(|mark| mark.kind != Kind::Pawn && is_within(mark.ply)) {
        let deed = Deed::Sacrifice { role: mark.role, on: mark.square, captures: mark.captures };
        visit(Occurrence {
            plan: Plan { side: mark.side, deed },
            ply: mark.ply,
            is_break: false,
            is_second_push: false,
        });
    }
}

#[cfg(test)]
mod tests {
    use Square::*;

    use super::*;
    use crate::testing::game;

    #[test]
    fn a_games_plans_are_its_pushes_routes_trades_and_castling() {
        let line =
            game("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 g6 6. Be2 Nc6 7. O-O Nxd4 8. Qxd4 Nd7 *").line;
        let mut found = Vec::new();
        for_each_plan(line.bytes(), [].into_iter(), Ply(4), HORIZON, |it| found.push(it));
        let of = |side| found.iter().filter(move |it| it.plan.side == side).map(|it| it.plan.deed).collect::<Vec<_>>();
        let knight = Role::Knight;
        assert_eq!(
            of(Color::White),
            [
                Deed::Push { to: D4 },
                Deed::Post { role: knight, to: C3 },
                Deed::Post { role: Role::Bishop, to: E2 },
                Deed::Castling { is_long: false }
            ]
        );
        assert_eq!(
            of(Color::Black),
            [
                Deed::PawnTrade { from: File::C, on: D4 },
                Deed::Post { role: knight, to: F6 },
                Deed::Push { to: G6 },
                Deed::Post { role: knight, to: C6 },
                Deed::MinorTrade { role: knight, on: D4 },
                Deed::Post { role: knight, to: D7 },
                Deed::Route { role: knight, from: G8, via: F6, to: D7 }
            ]
        );
        assert!(found[0].is_break && found[0].ply == Ply(5));
        assert!(found.iter().all(|it| it.plan.mirrored().mirrored() == it.plan));
    }
}
