//! Themes labelled by rules, so that likeness is fitted to more than a handful of ideas.
//! The rules are written apart from the clues, as a player would define each theme.

use shakmaty::{Bitboard, Board, Color, File, Role, Square};

use crate::{
    features::{Features, Material, Replay},
    likeness::Aspect,
};

/// Whether White has the theme, or Black with the board turned.
type Rule = fn(&Features, Color) -> bool;

fn seen(side: Color, square: Square) -> Square {
    side.fold_wb(square, square.flip_vertical())
}

fn lasts(replay: &Replay, side: Color, plies: usize, holds: impl Fn(&Board, Material) -> bool) -> bool {
    let holds = |ply: usize| {
        let mut board = replay.board(ply).clone();
        if side.is_black() {
            board.mirror();
        }
        holds(&board, replay.steps[ply].material.seen_by(side))
    };
    (0..=replay.plies()).step_by(2).filter(|&ply| holds(ply)).count() >= plies / 2
}

/// Each side's pawns that must stand, as "c4 e4", and its files that must be empty, as "d".
fn structure(game: &Features, side: Color, wanted: [(&str, &str); 2]) -> bool {
    let wanted = wanted.map(|(squares, empty)| {
        let files =
            empty.chars().filter_map(File::from_char).fold(Bitboard::EMPTY, |files, file| files | Bitboard::from(file));
        (squares.split(' ').filter_map(|square| square.parse::<Square>().ok()).collect::<Bitboard>(), files)
    });
    lasts(&game.replay, side, 16, |board, material| {
        let has = |(side, (squares, files)): (Color, (Bitboard, Bitboard))| {
            let pawns = board.by_piece(Role::Pawn.of(side));
            squares.is_subset(pawns) && !pawns.intersects(files) && material.pieces(side) > 13
        };
        [Color::White, Color::Black].into_iter().zip(wanted).all(has)
    })
}

fn ending(game: &Features, side: Color, pieces: [&str; 2], holds: fn(&Board) -> bool) -> bool {
    let men = [Color::White, Color::Black]
        .into_iter()
        .zip(pieces)
        .flat_map(|(side, men)| men.chars().filter_map(Role::from_char).map(move |role| Material::unit(side, role)));
    let wanted = Material(men.sum());
    let stands = |stretch: &crate::features::Stretch| {
        game.replay.steps[stretch.first].material.without_pawns().seen_by(side) == wanted
    };
    game.replay.piece_stretches.iter().any(stands)
        && lasts(&game.replay, side, 16, |board, material| material.without_pawns() == wanted && holds(board))
}

/// A piece takes on a square, is taken back at once, and the side is still behind four plies on.
fn takes(game: &Features, side: Color, role: Role, square: Square, victim: Option<Role>) -> bool {
    let replay = &game.replay;
    (1..replay.plies().min(70)).any(|ply| {
        let (step, reply) = (&replay.steps[ply], &replay.steps[ply + 1]);
        let is_it = step.side == side
            && step.role == role
            && step.to == seen(side, square)
            && step.capture == victim
            && reply.to == step.to;
        is_it
            && (1..=5).all(|later| replay.piece_lead(ply + later, side) < replay.piece_lead(ply - 1, side))
            && !replay.steps[ply - 1].takes_piece()
    })
}

fn king_hunt(game: &Features, side: Color) -> bool {
    let (replay, end) = (&game.replay, game.replay.plies());
    let checks =
        replay.span(end.saturating_sub(16)..end + 1).iter().filter(|step| step.side == side && step.check).count();
    let has_crossed =
        (end.saturating_sub(8)..=end).any(|ply| u8::from(seen(side, replay.king(ply, !side)).rank()) <= 3);
    replay.winner() == Some(side) && checks >= 4 && has_crossed && replay.steps[end].material.pieces(side) >= 14
}

fn mates_with(game: &Features, side: Color, role: Role) -> bool {
    let (replay, end) = (&game.replay, game.replay.plies());
    replay.mate == Some(side)
        && replay.checkers(end).intersects(replay.board(end).by_role(role))
        && replay.steps[end].material.pieces(side) > 13
}

fn pawns(board: &Board, side: Color) -> usize {
    board.by_piece(Role::Pawn.of(side)).count()
}

pub(super) const THEMES: [(&str, Aspect, Rule); 27] = [
    ("hanging-pawns", Aspect::Structure, |game, side| structure(game, side, [("c4 d4", "be"), ("", "cd")])),
    ("maroczy-bind", Aspect::Structure, |game, side| structure(game, side, [("c4 e4", "d"), ("d6", "c")])),
    ("french-chain", Aspect::Structure, |game, side| structure(game, side, [("d4 e5", ""), ("d5 e6", "")])),
    ("kings-indian-chain", Aspect::Structure, |game, side| structure(game, side, [("c4 d5 e4", ""), ("d6 e5", "")])),
    ("benoni", Aspect::Structure, |game, side| structure(game, side, [("d5 e4", "c"), ("c5 d6", "e")])),
    ("doubled-c-pawns", Aspect::Structure, |game, side| structure(game, side, [("c3 c4", "b"), ("", "")])),
    ("doubled-f-pawns", Aspect::Structure, |game, side| structure(game, side, [("", ""), ("f7 f6", "g")])),
    ("backward-d-pawn", Aspect::Structure, |game, side| structure(game, side, [("e4", "d"), ("d6 e5", "c")])),
    ("passed-d-pawn", Aspect::Structure, |game, side| structure(game, side, [("d6", ""), ("", "de")])),
    ("knight-takes-f7", Aspect::Tactics, |game, side| takes(game, side, Role::Knight, Square::F7, Some(Role::Pawn))),
    ("knight-takes-e6", Aspect::Tactics, |game, side| takes(game, side, Role::Knight, Square::E6, Some(Role::Pawn))),
    ("knight-to-d5", Aspect::Tactics, |game, side| takes(game, side, Role::Knight, Square::D5, None)),
    ("bishop-takes-b5", Aspect::Tactics, |game, side| takes(game, side, Role::Bishop, Square::B5, Some(Role::Pawn))),
    ("rook-takes-f6", Aspect::Tactics, |game, side| takes(game, side, Role::Rook, Square::F6, Some(Role::Knight))),
    ("rook-takes-g7", Aspect::Tactics, |game, side| takes(game, side, Role::Rook, Square::G7, Some(Role::Pawn))),
    ("king-hunt", Aspect::Tactics, king_hunt),
    ("knight-mates", Aspect::Tactics, |game, side| mates_with(game, side, Role::Knight)),
    ("rook-takes-h5", Aspect::Tactics, |game, side| takes(game, side, Role::Rook, Square::H5, Some(Role::Knight))),
    ("knight-to-f5", Aspect::Tactics, |game, side| takes(game, side, Role::Knight, Square::F5, None)),
    ("pawn-ending", Aspect::Endgame, |game, side| ending(game, side, ["", ""], |_| true)),
    ("knight-ending", Aspect::Endgame, |game, side| ending(game, side, ["N", "N"], |_| true)),
    ("bishop-v-knight", Aspect::Endgame, |game, side| ending(game, side, ["B", "N"], |_| true)),
    ("rook-v-bishop", Aspect::Endgame, |game, side| ending(game, side, ["R", "B"], |_| true)),
    ("queen-v-rook", Aspect::Endgame, |game, side| ending(game, side, ["Q", "R"], |_| true)),
    ("queen-v-two-rooks", Aspect::Endgame, |game, side| ending(game, side, ["Q", "RR"], |_| true)),
    ("double-rook-ending", Aspect::Endgame, |game, side| ending(game, side, ["RR", "RR"], |_| true)),
    ("rook-and-pawn-v-rook", Aspect::Endgame, |game, side| {
        ending(game, side, ["R", "R"], |board| pawns(board, Color::White) == 1 && pawns(board, Color::Black) == 0)
    }),
];
