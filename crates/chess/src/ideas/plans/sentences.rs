//! Plans and structures in a player's words. A sentence is shown at its idea's first move and must be true there,
//! though the idea's squares may be those of a later position.

use shakmaty::{Bitboard, Color, Piece, Role, Square};

use super::{Weakness, play::route, view::colours_of};
use crate::{
    features::{
        Features, Replay, Stretch,
        regions::{Wing, ranks, seen_by},
        role_name,
    },
    ideas::{Idea, Motif},
};

/// "c4, d5 and e4"
fn listed(squares: Bitboard) -> String {
    let mut names: Vec<_> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort_unstable();
    match &names[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// "pawn on d4", "pawns on c4 and d4"
fn pawns_on(squares: Bitboard) -> String {
    format!("{} on {}", if squares.more_than_one() { "pawns" } else { "pawn" }, listed(squares))
}

fn first(squares: Bitboard) -> Square {
    squares.first().unwrap_or(Square::A1)
}

fn name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

/// The kind of piece on a square. An idea is dated by its side's move, which can be a ply later than the position that shows it.
fn piece_on(replay: &Replay, idea: &Idea, square: Square) -> &'static str {
    let ply = idea.ply.index();
    let boards = [ply, ply - 1, (ply + 1).min(replay.plies())].map(|ply| replay.board(ply));
    boards.iter().find_map(|board| board.role_at(square)).map_or("piece", role_name)
}

/// "d2-f1-g3-f5"
fn path(replay: &Replay, idea: &Idea) -> String {
    let span = Stretch { first: idea.ply.index(), last: idea.last_ply.index() };
    let start = replay.steps[span.first].from.to_string();
    route(replay, span).fold(start, |path, ply| format!("{path}-{}", replay.steps[ply].to))
}

/// "king on g8", or "king that comes to g8" if it is not yet there at the idea's move.
fn placed(replay: &Replay, idea: &Idea, piece: Piece, squares: Bitboard) -> String {
    let (plural, verb) = if squares.more_than_one() { ("s", "come") } else { ("", "comes") };
    let noun = format!("{}{plural}", role_name(piece.role));
    match squares.is_subset(replay.board(idea.ply.index()).by_piece(piece)) {
        true => format!("{noun} on {}", listed(squares)),
        false => format!("{noun} that {verb} to {}", listed(squares)),
    }
}

fn shade(square: Square) -> &'static str {
    if square.is_dark() { "dark" } else { "light" }
}

fn sacrificed(features: &Features, idea: &Idea) -> String {
    let Some(sacrifice) = features.sacrifices.iter().find(|sacrifice| sacrifice.ply == idea.ply) else {
        return idea.motif.words().into();
    };
    let got = sacrifice.lost.words(!idea.side);
    let given = sacrifice.lost.words(idea.side);
    let trade = if got.is_empty() { format!("a {}", role_name(sacrifice.role)) } else { format!("{given} for {got}") };
    let gain = idea.targets.first().map_or_else(|| "lasting play".into(), |square| format!("a hold on {square}"));
    format!("{} gives {trade} on {}, and gets {gain}", features.replay.san(idea.ply.index()), sacrifice.square)
}

pub fn sentence(idea: &Idea, features: &Features) -> String {
    use Motif::*;
    let replay = &features.replay;
    let side = name(idea.side);
    let enemy = name(!idea.side);
    let san = replay.san(idea.ply.index());
    let pieces = listed(idea.pieces);
    let piece = first(idea.pieces);
    let targets = listed(idea.targets);
    let target = first(idea.targets);
    let moves = (idea.last_ply.index() - idea.ply.index()) / 2 + 1;
    let own = |role: Role| placed(replay, idea, role.of(idea.side), idea.pieces);
    let theirs = |role: Role| placed(replay, idea, role.of(!idea.side), idea.targets);
    let pawns = |side: Color| replay.pawns(idea.ply.index(), side);
    match idea.motif {
        OppositeCastling => format!("{side} castles long and {enemy} short"),

        PawnBreak => format!("{side} breaks with {san} against the {}", pawns_on(idea.targets)),
        CentralBreak => format!("{san} opens the centre against the {}", pawns_on(idea.targets)),
        MinorityAttack => {
            format!("{side}'s minority attack brings the b-pawn to {pieces}, against the {}", theirs(Role::Pawn))
        }
        QueensideMajority => format!("{side}'s queenside majority advances to {pieces}"),
        KingsideMajority => format!("{side}'s kingside majority advances to {pieces}"),
        PawnStorm | KingsideStorm => format!("{side}'s pawns storm the {}, reaching {pieces}", theirs(Role::King)),
        PawnRoller => format!("{side}'s pawns roll forward abreast, on {pieces}"),
        RookPawnMarch => {
            let run = format!("{}-pawn runs to {pieces} against the {}", piece.file(), theirs(Role::King));
            match replay.steps[idea.ply.index()].to.file() == piece.file() {
                true => format!("{side}'s {run}"),
                false => format!("{side} plays {san}, and later the {run}"),
            }
        }

        OpenFile => format!("{side}'s heavy pieces hold the open {}-file for {moves} moves", target.file()),
        TripledHeavyPieces => {
            let rearmost = idea.pieces.into_iter().min_by_key(|&square| seen_by(idea.side, square)).unwrap_or(piece);
            match piece_on(replay, idea, rearmost) == role_name(Role::Queen) {
                true => {
                    format!(
                        "{side} loads Alekhine's gun on the {}-file, with the queen behind both rooks",
                        piece.file()
                    )
                }
                false => format!("{side} triples queen and rooks on the {}-file", piece.file()),
            }
        }
        RookOnSeventh => format!("{side}'s rook takes the seventh rank on {piece} and holds it for {moves} moves"),
        HeavyPieces => format!("{side} plays with heavy pieces alone for {moves} moves"),
        WeakPawn => format!("{side} besieges the {} pawn on {targets}", Weakness::of(replay, idea).word()),
        KnightOutpost => format!("{side}'s knight holds the outpost on {piece} for {moves} moves"),
        BishopOutpost => format!("{side}'s bishop holds the outpost on {piece} for {moves} moves"),
        Blockade => {
            format!("{side}'s {} on {piece} blockades the {}", piece_on(replay, idea, piece), pawns_on(idea.targets))
        }
        ColourComplex => {
            format!("{side} moves in on the {} squares, at {pieces}", shade(piece))
        }

        BishopPair => format!("{side} has the two bishops for {moves} moves"),
        BadBishop => {
            let on_its_colour = pawns_on(pawns(!idea.side) & Bitboard(colours_of(idea.targets.0)));
            format!(
                "{side} plays against the bishop on {targets}, which shares its colour with {enemy}'s {on_its_colour}"
            )
        }
        GoodKnight => format!("{side}'s {} outdoes the bad bishop on {targets}", own(Role::Knight)),
        StrongBishop => format!("{side}'s bishop outdoes the knight, with pawns on both wings"),
        OppositeBishopsAttack => {
            format!("{side} attacks with the {}-squared bishop, which {enemy}'s bishop cannot oppose", shade(piece))
        }
        LongDiagonal => format!("{side}'s bishop on {piece} commands the long diagonal"),

        SpaceAdvantage => {
            let advanced = pawns(idea.side) & Bitboard(idea.side.fold_wb(ranks(4, 7), ranks(2, 5)));
            format!("{side} keeps more space for {moves} moves, starting with the {}", pawns_on(advanced))
        }
        Squeeze => format!("{side} squeezes {enemy}, whose pieces on {targets} have few safe squares"),
        Paralysis => format!("{san} leaves {enemy}'s pieces on {targets} with hardly a safe move"),
        Zugzwang => format!("{san} leaves {enemy} in zugzwang: nothing is threatened, but every move gives ground"),
        BuriedPiece => {
            format!("{side} keeps the {} on {target} out of play for {moves} moves", piece_on(replay, idea, target))
        }

        KingAttack => format!("{side}'s pieces on {pieces} gather against the {}", theirs(Role::King)),
        UncastledKing => format!("{side} attacks the king that is caught on {targets}"),
        BrokenShelter => format!("{side} attacks the king on {targets}, which has lost its g-pawn"),
        LeadInDevelopment => format!("{side} is ahead in development, with {enemy}'s pieces still on {targets}"),
        Counterattack => format!("{side} beats off the attack on the king on {pieces}, and wins"),
        QueensidePlay => format!("{side} presses on the queenside from {pieces}"),
        BothWings => format!("{side} opens a second front {} with {san}", Wing::of(target).place()),
        KnightManoeuvre => format!("{side}'s knight goes {}", path(replay, idea)),
        RookLift => format!("{side} lifts a rook by {} against the {}", path(replay, idea), theirs(Role::King)),
        KingWalk => format!("{side}'s king walks to the other wing by {}", path(replay, idea)),

        FianchettoTrade => format!("{side} trades off the king's fianchettoed bishop on {targets}"),
        BadBishopTrade => format!("{side} trades the bad bishop for {enemy}'s good one on {targets}"),
        BishopForKnight => format!("{san} gives bishop for knight to double {enemy}'s {}-pawns", target.file()),
        QueenlessMiddlegame => format!("the queens come off on {targets}, and {side} plays a middlegame without them"),
        QueenTrade => format!("{side} trades queens on {targets} with {san}, for the better ending"),
        TradingDown => format!("{side} trades down to a won ending, lastly on {targets}"),
        PositionalExchangeSacrifice | PositionalPawnSacrifice | PositionalSacrifice => sacrificed(features, idea),

        PassedPawn => format!("{side}'s passed {}-pawn advances from {piece}", piece.file()),
        ProtectedPassedPawn => format!("{side} keeps a protected passed pawn on {piece} for {moves} moves"),
        ConnectedPassedPawns => format!("{side} has connected passed pawns on {pieces}"),
        OutsidePassedPawn => format!("{side}'s outside passed pawn on {pieces} draws the defence from the other wing"),
        PawnRace => format!("{side}'s {} races the {}", pawns_on(piece.into()), pawns_on(idea.targets)),
        PawnBreakthrough => format!("{san} gives up a pawn so that another gets through"),

        ActiveKing => format!("{side}'s king walks in as far as {targets}"),
        RookBehindPassedPawn => {
            format!("{side}'s rook stands behind the passed pawn on {}", first(idea.pieces | idea.targets))
        }
        KingCutOff => format!("{side}'s rook on {pieces} cuts the king on {targets} off from the pawn"),
        LucenaPosition => format!("{side} reaches the Lucena position, with the king in front of the pawn on {pieces}"),
        PhilidorPosition => {
            format!("{side} holds Philidor's position, with the rook on {pieces} against the pawn on {targets}")
        }
        Opposition => format!("{san} takes the opposition against the king on {targets}"),
        Fortress => format!("{side} holds a fortress around the {} for {moves} moves", own(Role::King)),
        WrongBishop => {
            format!("{side} draws against the {}, whose bishop is of the wrong colour", pawns_on(idea.targets))
        }

        structure if idea.targets.is_empty() => format!("{}: {side}'s {}", structure.words(), pawns_on(idea.pieces)),
        structure => format!("{}: {side}'s {} against {targets}", structure.words(), pawns_on(idea.pieces)),
    }
}
