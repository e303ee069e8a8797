//! Clues of a passage's moves: what each does, and how it bears on the others. No square is named, so the same idea
//! gives the same clues on either wing.

use shakmaty::{Bitboard, Board, Color, Role, Square, attacks};

use crate::{
    analysis::Analysis,
    features::{
        Pawns, exchange,
        regions::{Wing, ranks, seen_by},
        role_code,
    },
    game::{Turn, attackers, attacks_from},
    ideas::{Group, tactics::HalfMove},
    likeness::{
        family::Family,
        tally::{Occurrence, Tally, pack},
    },
    moments::{Passage, Purpose},
};

/// The key move and the plies after it that make the shape.
const PLIES: usize = 7;
/// A move is related to this many plies before it.
const REACH: usize = 4;

/// How a move bears on an earlier one.
#[derive(Clone, Copy)]
enum Relation {
    SamePiece,
    TakesIt,
    AttacksIt,
    /// The move goes to or through the square that the earlier one left, or gives check through it.
    IntoItsSquare,
    ThroughItsSquare,
    ChecksThroughItsSquare,
    /// The earlier move took away a guard of the square that this one goes to.
    GuardDrawnAway,
    GuardTaken,
    GuardCutOff,
}

/// One thing about the key move.
#[derive(Clone, Copy)]
enum Trait {
    Piece,
    Victim,
    Stake,
    DistanceToKing,
    Rank,
    Takers,
    Attacks,
    Uncovers,
    CutsALine,
    VictimGuarded,
    TakerGuards,
    PinnedEnemy,
    PassedPawn,
    Material,
}

/// The moves from the key on. Where the loser declined the offer or resigned, they are those that he avoided.
fn line(game: &Analysis, passage: Passage) -> Vec<HalfMove> {
    let replay = &game.features.replay;
    let last = passage.span.last.min(passage.key + PLIES - 1);
    let own = game.ideas().combinations.iter().filter(|line| line.side == passage.side && line.is_played_out());
    let sequel = own.filter(|line| line.last_played == passage.key || line.last_played == replay.plies());
    let sequel = sequel.filter(|line| line.last_played <= last).min_by_key(|line| line.last_played);
    let played = passage.key..=sequel.map_or(last, |line| line.last_played);
    let avoided = sequel.into_iter().flat_map(|line| line.moves.iter().filter(|it| it.ply > line.last_played));
    played.map(|ply| HalfMove::of_game(replay, ply)).chain(avoided.cloned()).take(PLIES).collect()
}

fn guards(board: &Board, square: Square, side: Color) -> Bitboard {
    attackers(board, square, side, board.occupied())
}

fn sliders(board: &Board, side: Color) -> Bitboard {
    board.by_color(side) & board.sliders()
}

/// A bit for each kind of piece on these squares.
fn roles(board: &Board, squares: Bitboard) -> u8 {
    Role::ALL.into_iter().filter(|&role| board.by_role(role).intersects(squares)).map(|role| 1 << role as u8).sum()
}

fn relations(earlier: &HalfMove, later: &HalfMove, side: Color) -> impl Iterator<Item = Relation> {
    let is_same_side = earlier.side == later.side;
    let is_own = later.side == side;
    let passes = |from: Square, to: Square| attacks::between(from, to).contains(earlier.from);
    let old_guards =
        if is_own && later.to != earlier.to { guards(&earlier.before, later.to, !side) } else { Bitboard::EMPTY };
    let is_cut_off = |guard: Square| attacks::between(guard, later.to).contains(earlier.to);
    let is_drawn_away = old_guards.contains(earlier.from) && !earlier.attacks().contains(later.to);
    let king = later.enemy_king().square;
    let holding = [
        (Relation::SamePiece, is_same_side && later.from == earlier.to),
        (Relation::TakesIt, !is_same_side && later.takes(earlier.to)),
        (Relation::AttacksIt, is_own && !is_same_side && later.attacks().contains(earlier.to)),
        (Relation::IntoItsSquare, later.to == earlier.from),
        (Relation::ThroughItsSquare, is_own && passes(later.from, later.to)),
        (
            Relation::ChecksThroughItsSquare,
            is_own && later.check && later.checkers().into_iter().any(|it| passes(it, king)),
        ),
        (Relation::GuardDrawnAway, is_drawn_away),
        (Relation::GuardTaken, earlier.capture.is_some() && old_guards.contains(earlier.to)),
        (Relation::GuardCutOff, old_guards.into_iter().any(is_cut_off)),
    ];
    holding.into_iter().filter(|&(_, holds)| holds).map(|(relation, _)| relation)
}

/// A move without its squares.
fn kind_of(half_move: &HalfMove) -> u8 {
    let traits = [half_move.capture.is_some(), half_move.check, half_move.promotes];
    traits.into_iter().fold(half_move.role as u8, |code, holds| code << 1 | u8::from(holds))
}

/// The squares that a side's bishops, rooks and queens reach on one board and not on another.
fn newly_reached(old: &Board, new: &Board, through: Square, side: Color) -> Bitboard {
    let behind = guards(new, through, side) & sliders(new, side) & sliders(old, side);
    behind.into_iter().fold(Bitboard::EMPTY, |all, piece| all | (attacks_from(new, piece) & !attacks_from(old, piece)))
}

/// Whether an enemy piece is worth guarding: it is beside its king, or stands attacked.
fn duties(board: &Board, squares: Bitboard, side: Color, king: Square) -> u8 {
    let is_attacked = |square: Square| guards(board, square, side).any();
    let near_king = (squares & attacks::king_attacks(king)).into_iter().any(is_attacked);
    let pieces = (squares & board.by_color(!side) & !board.pawns() & !board.kings()).into_iter().any(is_attacked);
    u8::from(near_king) | u8::from(pieces) << 1
}

/// The kinds of enemy pieces that stand alone between one of a side's own and the enemy king or queen.
fn pinned(board: &Board, side: Color) -> u8 {
    let mut pinned = Bitboard::EMPTY;
    for behind in board.by_color(!side) & (board.kings() | board.queens()) {
        for slider in attackers(board, behind, side, Bitboard::EMPTY) & board.sliders() {
            let between = attacks::between(slider, behind) & board.occupied();
            pinned |= if between.more_than_one() { Bitboard::EMPTY } else { between & board.by_color(!side) };
        }
    }
    roles(board, pinned)
}

fn traits(key: &HalfMove, lead: i32, mut note: impl FnMut(Trait, u8)) {
    let HalfMove { side, before, after, .. } = key;
    let side = *side;
    let king = key.enemy_king().square;
    let takers = guards(after, key.to, !side);
    let cut_off = newly_reached(after, before, key.to, !side);
    let uncovered = newly_reached(before, after, key.from, side);
    let near_king = |squares: Bitboard| u8::from(squares.intersects(attacks::king_attacks(king)));
    let passed = Pawns::of(after, side).passed();
    note(Trait::Piece, key.role as u8);
    note(Trait::Victim, role_code(key.capture).min(3) << 1 | u8::from(key.check));
    note(Trait::Stake, (exchange::gain(after, key.to, !side) - key.gain()).clamp(-1, 4) as u8);
    note(Trait::DistanceToKing, (key.to.distance(king).min(4) as u8) << 1 | u8::from(key.capture == Some(Role::Pawn)));
    note(Trait::Rank, seen_by(side, key.to) / 8);
    note(Trait::Takers, roles(after, takers));
    note(Trait::Attacks, roles(after, key.attacks() & after.by_color(!side) & !after.pawns()));
    note(Trait::Uncovers, roles(after, uncovered & after.by_color(!side)) | near_king(uncovered));
    note(Trait::CutsALine, duties(after, cut_off, side, king));
    note(Trait::VictimGuarded, duties(after, attacks_from(before, key.to), side, king));
    let guarded = (takers & !after.kings()).into_iter().map(|taker| attacks_from(after, taker).without(key.to));
    note(Trait::TakerGuards, guarded.fold(0, |all, squares| all | duties(after, squares, side, king)));
    note(Trait::PinnedEnemy, pinned(after, side));
    note(
        Trait::PassedPawn,
        [ranks(5, 7), ranks(6, 7), ranks(7, 7)].iter().filter(|&&far| passed & far != 0).count() as u8,
    );
    note(Trait::Material, (lead / 2).clamp(-2, 1) as u8);
}

fn purpose(game: &Analysis, passage: Passage, key: &HalfMove, tally: &mut Tally) {
    let replay = &game.features.replay;
    let occurrence = Occurrence::with_strength(passage.key, passage.side, 1.0);
    // Whether the mate was played out is the loser's choice.
    let purpose = match Purpose::of(replay, game.ideas(), passage) {
        Purpose::Attack => Purpose::Mate as u8,
        purpose => purpose as u8,
    };
    let given = role_code(key.is_en_prise().then_some(key.role));
    let [own_king, enemy_king] = [passage.side, !passage.side].map(|side| Wing::of(replay.king(passage.key, side)));
    let kings = [(enemy_king == Wing::Centre).into(), own_king.is_opposite(enemy_king).into()];
    let has_queens = key.before.queens().more_than_one();
    tally.note(occurrence, Family::Purpose, purpose.into());
    tally.note(occurrence, Family::PurposeOfOffer, pack([purpose, given]));
    tally.note(occurrence, Family::PurposeAtKing, pack([purpose, kings[0], kings[1], has_queens.into()]));
}

pub(super) fn gather(game: &Analysis, passage: Passage, tally: &mut Tally) {
    let Passage { side, key, .. } = passage;
    let mut line = line(game, passage);
    line.retain(|half_move| half_move.turn != Turn::Pass || half_move.ply == key);
    let place = |half_move: &HalfMove| (half_move.ply - key) as u8;
    let at =
        |half_move: &HalfMove| Occurrence::with_strength(key, side, 1.0 / (1.0 + 0.15 * f32::from(place(half_move))));
    let first = &line[0];
    purpose(game, passage, first, tally);
    tally.note(at(first), Family::KeyMove, pack([kind_of(first), first.is_en_prise().into()]));
    traits(first, game.features.replay.lead(key - 1, side), |which, value| {
        tally.note(at(first), Family::KeyTrait, pack([which as u8, value]));
    });
    for idea in game.ideas().at(key).iter().filter(|idea| idea.motif.group() == Group::Tactic) {
        tally.note(at(first), Family::KeyMotif, idea.motif as u64);
    }
    for (index, later) in line.iter().enumerate().skip(1) {
        tally.note(at(later), Family::NextMove, pack([place(later), kind_of(later)]));
        for earlier in &line[index.saturating_sub(REACH)..index] {
            if later.side == side && earlier.ply + 2 == later.ply {
                tally.note(at(earlier), Family::MovePair, pack([kind_of(earlier), kind_of(later)]));
            }
            for relation in relations(earlier, later, side).map(|relation| relation as u8) {
                let is_key = place(earlier) <= 1;
                let pieces =
                    [relation, earlier.role as u8, later.role as u8, (later.side == side).into(), is_key.into()];
                tally.note(at(earlier), Family::Relation, pack([relation, place(earlier), place(later)]));
                tally.note(at(earlier), Family::RelationOfPieces, pack(pieces));
            }
        }
    }
}
