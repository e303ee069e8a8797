//! A bishop, rook or queen that works through an enemy piece: the pin, the skewer and the x-ray.

use shakmaty::{Bitboard, Board, Color, Role, attacks};

use crate::{
    features::exchange,
    game::moves_of,
    ideas::{
        Motif,
        tactics::{
            Combination, HalfMove, PlacedPiece, Tactic,
            pieces::{bearing_on, piece_behind},
        },
    },
};

/// A piece that cannot leave a line without exposing its king or queen to a lesser piece.
#[derive(Clone, Copy)]
struct Pin {
    pinner: PlacedPiece,
    pinned: PlacedPiece,
    shielded: PlacedPiece,
}

impl Pin {
    fn all(board: &Board, attacker: Color) -> impl Iterator<Item = Pin> {
        let defenders = board.by_color(!attacker);
        PlacedPiece::all_on(board, defenders & (board.kings() | board.queens())).flat_map(move |shielded| {
            let lines = |role| moves_of(role, shielded.square, Bitboard::EMPTY);
            let aimed = lines(Role::Rook) & board.rooks_and_queens() | lines(Role::Bishop) & board.bishops_and_queens();
            PlacedPiece::all_on(board, aimed & board.by_color(attacker)).filter_map(move |pinner| {
                let between = (attacks::between(pinner.square, shielded.square) & board.occupied()).single_square()?;
                let pinned = PlacedPiece::on(board, between).filter(|_| defenders.contains(between))?;
                (shielded.worth() > pinner.worth().max(pinned.worth())).then_some(Pin { pinner, pinned, shielded })
            })
        })
    }

    fn line(self) -> Bitboard {
        attacks::ray(self.pinner.square, self.shielded.square)
    }

    fn is_absolute(self) -> bool {
        self.shielded.role == Role::King
    }

    /// The pinned piece would like to take something, and may not. A pin to the queen can be broken, so
    /// it counts only for a piece that has just been put in the pinned piece's way with impunity.
    fn forbids_capture(self, line: &Combination, played: &HalfMove) -> bool {
        let board = &played.after;
        let forbidden = self.pinned.attacks(!played.side, board.occupied()) & !self.line();
        let wants = |piece: PlacedPiece| piece.role != Role::King && self.pinned.threatens(board, piece);
        if self.is_absolute() {
            PlacedPiece::all_on(board, forbidden & board.by_color(played.side)).any(wants)
        } else {
            forbidden.contains(played.to) && wants(played.piece()) && !played.check && !line.is_taken(played)
        }
    }

    /// The move mates, and the pinned piece would have stepped in the way.
    fn forbids_block(self, line: &Combination, played: &HalfMove) -> bool {
        let path = attacks::between(played.to, self.shielded.square);
        self.is_absolute()
            && self.pinned.role != Role::Pawn
            && line.is_mate(played)
            && self.pinned.attacks(!played.side, played.after.occupied()).intersects(path & !self.line())
    }

    /// The move threatens to win a pinned piece. Gives the capture, or the move itself where the piece is
    /// pinned to the king and the defender loses something else.
    fn wins_piece<'a>(self, line: &'a Combination, played: &'a HalfMove) -> Option<&'a HalfMove> {
        let square = self.pinned.square;
        let is_new_threat = played.attacks().contains(square)
            || !bearing_on(&played.before, square, played.side).contains(self.pinner.square);
        if self.pinned.role == Role::Pawn || !is_new_threat || exchange::gain(&played.after, square, played.side) < 2 {
            return None;
        }
        let can_take_pinner = self.pinned.attacks(!played.side, played.after.occupied()).contains(self.pinner.square);
        if can_take_pinner && self.pinned.worth() <= self.pinner.worth() {
            return None;
        }
        let capture = line.capture_of(square, played).filter(|capture| self.line().contains(capture.to));
        capture.or(self.is_absolute().then_some(played))
    }
}

/// A pin counts only where it is put to use: the pinned piece is won, or may not make a capture that it needs.
pub(super) fn pin(line: &Combination, played: &HalfMove) -> Option<Tactic> {
    Pin::all(&played.after, played.side).find_map(|pin| {
        let point = pin
            .wins_piece(line, played)
            .or_else(|| (pin.forbids_capture(line, played) || pin.forbids_block(line, played)).then_some(played))?;
        Some(Tactic::new(Motif::Pin, played, point, pin.pinned).by(pin.pinner).and(pin.shielded))
    })
}

/// A piece is attacked and steps aside, and a lesser one that stood behind it is taken.
pub(super) fn skewer(line: &Combination, attacking: &HalfMove) -> Option<Tactic> {
    let (reply, next) = line.sequel(attacking)?;
    let front = reply.piece_before();
    let is_driven_off = attacking.piece().is_slider() && attacking.attacks().contains(front.square);
    if !is_driven_off || next.from != attacking.to {
        return None;
    }
    let behind = piece_behind(&attacking.after, attacking.to, front.square)?;
    let is_won = next.takes(behind.square) && attacking.piece().threatens(&next.before, behind);
    (is_won && front.worth() > behind.worth()).then(|| Tactic::new(Motif::Skewer, attacking, next, front).and(behind))
}

/// A piece seems to be put en prise, but a piece guards it through the very enemy that takes it.
pub(super) fn x_ray(line: &Combination, offering: &HalfMove) -> Option<Tactic> {
    let (reply, next) = line.sequel(offering)?;
    let is_through_taker = reply.takes(offering.to)
        && next.takes(offering.to)
        && reply.role != Role::King
        && attacks::between(next.from, next.to).contains(reply.from);
    is_through_taker.then(|| {
        Tactic::new(Motif::XRay, offering, next, reply.piece_before()).by(next.piece_before()).and(offering.piece())
    })
}

/// Two pieces on one line, one of them the queen. The front one strikes next to the king, and is safe there only
/// because of the other.
pub(super) fn battery(line: &Combination, striking: &HalfMove) -> Option<Tactic> {
    let king = striking.enemy_king();
    if !striking.check || !striking.piece_before().is_slider() || striking.to.distance(king.square) > 1 {
        return None;
    }
    let guards = bearing_on(&striking.after, striking.to, line.side);
    let rear = PlacedPiece::on(&striking.after, guards.single_square()?)?;
    let is_behind = attacks::between(rear.square, striking.to).contains(striking.from);
    let has_queen = rear.role == Role::Queen || striking.role == Role::Queen;
    (is_behind && has_queen && !line.is_taken(striking))
        .then(|| Tactic::new(Motif::Battery, striking, striking, king).by(striking.piece_before()).and(rear))
}
