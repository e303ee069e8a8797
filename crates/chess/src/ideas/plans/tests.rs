use shakmaty::{Color, Square};

use crate::{
    features::Features,
    game::{Game, Tag},
    ideas::{Idea, Ideas, Motif, Motif::*},
    testing::{classic, game, random_line, twin},
};

/// A game in which nothing moves for twenty moves.
fn standing(board: &str, result: &str) -> Game {
    game(&format!("[FEN \"{board} w - - 0 30\"]\n[Result \"{result}\"]\n\n{} {result}", "-- ".repeat(40)))
}

fn ideas(game: &Game) -> Vec<Idea> {
    Ideas::of(&Features::of(game)).list
}

fn find(game: &Game, motif: Motif, side: Color) -> Option<Idea> {
    ideas(game).into_iter().find(|idea| idea.motif == motif && idea.side == side)
}

fn told(game: &Game, motif: Motif, side: Color) -> String {
    find(game, motif, side).map_or_else(|| format!("no {motif:?}"), |idea| super::sentence(&idea, &Features::of(game)))
}

#[test]
fn what_stands_on_the_board_is_named_for_the_side_that_has_it() {
    for (board, motif, sentence) in [
        (
            "r1bq1rk1/pp3ppp/2n1pn2/8/3P4/2N2N2/PP3PPP/R1BQ1RK1",
            IsolatedQueenPawn,
            "isolated queen's pawn: White's pawn on d4",
        ),
        (
            "r1bq1rk1/pp3ppp/2n1pn2/8/2PP4/2N2N2/P4PPP/R1BQ1RK1",
            HangingPawns,
            "hanging pawns: White's pawns on c4 and d4",
        ),
        (
            "r1bq1rk1/pp3ppp/2p2n2/3p4/1P1P4/2N1P3/P4PPP/R1BQ1RK1",
            MinorityAttack,
            "White's minority attack brings the b-pawn to b4, against the pawn on c6",
        ),
        (
            "r1bq1rk1/p4ppp/1p2pn2/2P5/1P6/P1N5/5PPP/R1BQ1RK1",
            QueensideMajority,
            "White's queenside majority advances to b4 and c5",
        ),
        (
            "r1bq1rk1/ppp2pp1/5n1p/4PP2/6P1/2N5/PP5P/R1BQ1RK1",
            KingsideMajority,
            "White's kingside majority advances to e5, f5 and g4",
        ),
        (
            "r1bq1rk1/pp3ppp/1n6/3PP3/8/2N5/P4PPP/R1BQ1RK1",
            PawnRoller,
            "White's pawns roll forward abreast, on d5 and e5",
        ),
        (
            "r2q1rk1/pp2nppp/4p3/3p4/3P4/4PN2/PPR2PPP/2RQ2K1",
            OpenFile,
            "White's heavy pieces hold the open c-file for 20 moves",
        ),
        (
            "r4rk1/ppR2ppp/4p3/8/8/4P3/PP3PPP/5RK1",
            RookOnSeventh,
            "White's rook takes the seventh rank on c7 and holds it for 20 moves",
        ),
        ("3r1rk1/pp2bppp/3p4/4p3/4P3/4B3/PPPR1PPP/3R2K1", WeakPawn, "White besieges the backward pawn on d6"),
        ("r2q1rk1/pp3ppp/4p3/8/8/4P3/PP3PPP/R2Q1RK1", HeavyPieces, "White plays with heavy pieces alone for 20 moves"),
        (
            "r2q1rk1/pp2bppp/3p4/3Np3/4P3/8/PPP2PPP/R2Q1RK1",
            KnightOutpost,
            "White's knight holds the outpost on d5 for 20 moves",
        ),
        (
            "r2q1rk1/pp2bppp/3p4/3Bp3/4P3/8/PPP2PPP/R2Q1RK1",
            BishopOutpost,
            "White's bishop holds the outpost on d5 for 20 moves",
        ),
        ("r2q1rk1/pp2bppp/8/3p4/3N4/8/PP3PPP/R2Q1RK1", Blockade, "White's knight on d4 blockades the pawn on d5"),
        (
            "r2q1rk1/1p1b1p1p/p3pBpQ/3p4/3P4/8/PPP2PPP/R4RK1",
            ColourComplex,
            "White moves in on the dark squares, at f6 and h6",
        ),
        ("r4rk1/pp2nppp/2n1p3/8/8/4P3/PB2BPPP/R4RK1", BishopPair, "White has the two bishops for 20 moves"),
        ("r5k1/pp1b1ppp/4p3/3pP3/3N1P2/8/PPP3PP/R5K1", GoodKnight, "White's knight on d4 outdoes the bad bishop on d7"),
        (
            "r5k1/pp2nppp/8/8/8/4B3/PP3PPP/R5K1",
            StrongBishop,
            "White's bishop outdoes the knight, with pawns on both wings",
        ),
        (
            "r2q1rk1/pp2bppp/8/8/8/3B4/PP3PPP/R2Q1RK1",
            OppositeBishopsAttack,
            "White attacks with the light-squared bishop, which Black's bishop cannot oppose",
        ),
        (
            "r2q1rk1/pp1n1ppp/4p3/8/8/1P2P3/PB3PPP/R2Q1RK1",
            LongDiagonal,
            "White's bishop on b2 commands the long diagonal",
        ),
        (
            "r1bq1rk1/ppp1nppp/3p4/3P4/2P1PP2/2N5/PP4PP/R1BQ1RK1",
            SpaceAdvantage,
            "White keeps more space for 20 moves, starting with the pawns on c4, d5, e4 and f4",
        ),
        (
            "r4rk1/ppp2p1b/6p1/6Pp/7P/2N5/PPP2P2/R4RK1",
            BuriedPiece,
            "White keeps the bishop on h7 out of play for 20 moves",
        ),
        (
            "r1bq1rk1/pp3ppp/4p3/4N2Q/8/3B3R/PP3PPP/6K1",
            KingAttack,
            "White's pieces on d3, e5, h3 and h5 gather against the king on g8",
        ),
        ("r1bqk2r/pp2bppp/2n5/8/2B5/2N2Q2/PP3PPP/R3R1K1", UncastledKing, "White attacks the king that is caught on e8"),
        (
            "r1bq1rk1/pp3p1p/4pp2/7Q/8/3B4/PP3PPP/R4RK1",
            BrokenShelter,
            "White attacks the king on g8, which has lost its g-pawn",
        ),
        (
            "rnbqkb1r/pppp1ppp/8/8/2B5/2N2N2/PP3PPP/R2Q1RK1",
            LeadInDevelopment,
            "White is ahead in development, with Black's pieces still on b8, c8, e8 and f8",
        ),
        (
            "r2q1rk1/1p2bppp/p3p3/P1NpP3/3P4/8/5PPP/1RRQ2K1",
            QueensidePlay,
            "White presses on the queenside from a5, b1, c1 and c5",
        ),
        ("r2q1rk1/pp3ppp/3P4/8/8/8/PP3PPP/R2Q1RK1", PassedPawn, "White's passed d-pawn advances from d6"),
        (
            "r5k1/pp3ppp/8/3Pp3/4P3/8/PP4PP/R5K1",
            ProtectedPassedPawn,
            "White keeps a protected passed pawn on d5 for 20 moves",
        ),
        ("r5k1/5ppp/1P6/P7/8/8/5PPP/R5K1", ConnectedPassedPawns, "White has connected passed pawns on a5 and b6"),
        (
            "8/4kppp/8/P7/8/8/4KPPP/8",
            OutsidePassedPawn,
            "White's outside passed pawn on a5 draws the defence from the other wing",
        ),
        ("6k1/pp3ppp/3K4/8/8/8/PP3PPP/8", ActiveKing, "White's king walks in as far as d6"),
        ("r5k1/5ppp/8/P7/8/8/5PPP/R5K1", RookBehindPassedPawn, "White's rook stands behind the passed pawn on a5"),
        ("r7/6k1/8/2P5/2K5/8/8/4R3", KingCutOff, "White's rook on e1 cuts the king on g7 off from the pawn"),
        (
            "2K5/2P2k2/8/8/8/8/1r6/4R3",
            LucenaPosition,
            "White reaches the Lucena position, with the king in front of the pawn on c7",
        ),
        ("7k/P7/8/8/8/8/7p/K7", PawnRace, "White's pawn on a7 races the pawn on h2"),
    ] {
        let game = standing(board, "1-0");
        assert_eq!(told(&game, motif, Color::White), sentence);
        assert_eq!(find(&game, motif, Color::Black), None);
        assert!(find(&twin(&game), motif, Color::Black).is_some(), "{motif:?}");
    }
}

#[test]
fn a_level_position_has_no_plans() {
    assert_eq!(ideas(&standing("r1bq1rk1/pp3ppp/2n1pn2/8/8/2N1PN2/PP3PPP/R1BQ1RK1", "1-0")), []);
}

#[test]
fn a_plan_is_clearest_where_it_won_and_says_little_with_a_queen_more() {
    let clarity = |board, result| find(&standing(board, result), KnightOutpost, Color::White).unwrap().clarity;
    let level = "r2q1rk1/pp2bppp/3p4/3Np3/4P3/8/PPP2PPP/R2Q1RK1";
    assert!(clarity(level, "1-0") > clarity(level, "1/2-1/2"));
    assert!(clarity(level, "1/2-1/2") > clarity(level, "0-1"));
    let queen_up = standing("r4rk1/pp2bppp/3p4/3Np3/4P3/8/PPP2PPP/R2Q1RK1", "1-0");
    assert_eq!(find(&queen_up, KnightOutpost, Color::White), None);
}

#[test]
fn a_draw_that_is_held_belongs_to_the_defender() {
    for (board, motif, sentence) in [
        (
            "8/8/8/8/3kp3/R7/7r/4K3",
            PhilidorPosition,
            "White holds Philidor's position, with the rook on a3 against the pawn on e4",
        ),
        (
            "8/8/8/8/4k3/4b2p/8/7K",
            WrongBishop,
            "White draws against the pawn on h3, whose bishop is of the wrong colour",
        ),
        ("8/8/2q3k1/6p1/8/5R1P/5PP1/6K1", Fortress, "White holds a fortress around the king on g1 for 20 moves"),
    ] {
        assert_eq!(told(&standing(board, "1/2-1/2"), motif, Color::White), sentence);
        assert_eq!(find(&standing(board, "0-1"), motif, Color::White), None);
    }
}

#[test]
fn opposite_castling_goes_by_how_the_kings_castled() {
    let opening = "1. e4 e6 2. d4 d5 3. Nc3 Nf6 4. Bg5 Be7 5. Qd2 O-O";
    let rest = "-- ".repeat(30);
    let long = game(&format!("{opening} 6. O-O-O {rest} *"));
    assert_eq!(find(&long, OppositeCastling, Color::White).map(|idea| idea.ply.0), Some(11));
    let walked = game(&format!(
        "{opening} 6. Nf3 -- 7. Bd3 -- 8. O-O -- 9. Rfb1 -- 10. Kf1 -- 11. Ke1 -- 12. Kd1 -- 13. Kc1 {rest} *"
    ));
    assert!(ideas(&walked).iter().all(|idea| idea.motif != OppositeCastling));
    assert_eq!(told(&walked, KingWalk, Color::White), "White's king walks to the other wing by g1-f1-e1-d1-c1");
}

#[test]
fn famous_games_have_the_plans_that_they_are_known_for() {
    for (white, black, motif, side, sentence) in [
        (
            "Reshevsky",
            "Petrosian",
            PositionalExchangeSacrifice,
            Color::Black,
            "Re6 gives rook for bishop on e6, and gets a hold on d5",
        ),
        ("Reshevsky", "Petrosian", Blockade, Color::Black, "Black's knight on d5 blockades the pawn on d4"),
        (
            "Nezhmetdinov",
            "Chernikov",
            PositionalSacrifice,
            Color::White,
            "Qxf6 gives queen for bishop and knight on f6, and gets a hold on d4",
        ),
        (
            "Saemisch",
            "Nimzowitsch",
            Paralysis,
            Color::Black,
            "h6 leaves White's pieces on b1, d2, e1, e3, g1 and g2 with hardly a safe move",
        ),
        (
            "Lasker, Emanuel",
            "Capablanca",
            Squeeze,
            Color::White,
            "White squeezes Black, whose pieces on b7, c8, d7 and e8 have few safe squares",
        ),
        (
            "Lasker, Emanuel",
            "Capablanca",
            BishopForKnight,
            Color::White,
            "Bxc6 gives bishop for knight to double Black's c-pawns",
        ),
        (
            "Lasker, Emanuel",
            "Capablanca",
            QueenlessMiddlegame,
            Color::White,
            "the queens come off on d4, and White plays a middlegame without them",
        ),
        ("Steinitz", "von Bardeleben", CentralBreak, Color::White, "d5 opens the centre against the pawn on c6"),
        ("Botvinnik", "Vidmar", PawnBreak, Color::White, "White breaks with f5 against the pawn on e6"),
        (
            "Botvinnik",
            "Capablanca",
            PositionalPawnSacrifice,
            Color::White,
            "e4 gives a pawn on a4, and gets lasting play",
        ),
        ("Botvinnik", "Capablanca", KnightManoeuvre, Color::Black, "Black's knight goes a6-b8-c6-a5-b3"),
        ("Maroczy", "Tartakower", RookLift, Color::Black, "Black lifts a rook by f8-f6-h6 against the king on g1"),
        (
            "Capablanca",
            "Tartakower",
            QueenTrade,
            Color::White,
            "White trades queens on e8 with Qxe8+, for the better ending",
        ),
        ("Fischer", "Spassky", BothWings, Color::White, "White opens a second front on the kingside with Rxf5"),
        ("Karpov", "Korchnoi", PawnStorm, Color::White, "White's pawns storm the king on g8, reaching g5 and h5"),
        ("Karpov", "Korchnoi", RookPawnMarch, Color::White, "White's h-pawn runs to h5 against the king on g8"),
        ("Karpov", "Korchnoi", FianchettoTrade, Color::White, "White trades off the king's fianchettoed bishop on h6"),
        ("Karpov", "Kasparov", KnightOutpost, Color::Black, "Black's knight holds the outpost on d3 for 17 moves"),
        (
            "Karpov",
            "Kasparov",
            Squeeze,
            Color::Black,
            "Black squeezes White, whose pieces on b1, c3, d1, d2, f1, f3 and h4 have few safe squares",
        ),
        ("Fischer", "Larsen", PositionalExchangeSacrifice, Color::White, "no PositionalExchangeSacrifice"),
        ("Fischer", "Larsen", Counterattack, Color::White, "no Counterattack"),
        ("Nimzowitsch", "Tarrasch", UncastledKing, Color::Black, "no UncastledKing"),
    ] {
        assert_eq!(told(&classic(white, black), motif, side), sentence);
    }
}

#[test]
fn a_sentence_is_true_at_the_move_that_it_is_shown_at() {
    let short_timman = game(
        "e4 Nf6 e5 Nd5 d4 d6 Nf3 g6 Bc4 Nb6 Bb3 Bg7 Qe2 Nc6 O-O O-O h3 a5 a4 dxe5 dxe5 Nd4 Nxd4 Qxd4 Re1 e6 Nd2 Nd5 \
         Nf3 Qc5 Qe4 Qb4 Bc4 Nb6 b3 Nxc4 bxc4 Re8 Rd1 Qc5 Qh4 b6 Be3 Qc6 Bh6 Bh8 Rd8 Bb7 Rad1 Bg7 R8d7 Rf8 Bxg7 Kxg7 \
         R1d4 Rae8 Qf6+ Kg8 h4 h5 Kh2 Rc8 Kg3 Rce8 Kf4 Bc8 Kg5 1-0",
    );
    for (motif, sentence) in [
        (SpaceAdvantage, "White keeps more space for 27 moves, starting with the pawns on d4 and e5"),
        (
            BadBishop,
            "White plays against the bishop on b7, which shares its colour with Black's pawns on e6, f7, g6 and h7",
        ),
        (GoodKnight, "White's knight on f3 outdoes the bad bishop on b7"),
    ] {
        assert_eq!(told(&short_timman, motif, Color::White), sentence);
    }
    assert_eq!(
        told(&classic("Nimzowitsch", "Tarrasch"), OppositeBishopsAttack, Color::Black),
        "Black attacks with the light-squared bishop, which White's bishop cannot oppose"
    );
}

#[test]
fn a_march_tells_what_comes_later_as_such() {
    let features = Features::of(&game("h4 e5 a4 Nf6 a5 Be7 a6 O-O 1-0"));
    let march = Idea::new(RookPawnMarch, Color::White, 1).until(7).by(Square::A6).against(Square::G8);
    assert_eq!(
        super::sentence(&march, &features),
        "White plays h4, and later the a-pawn runs to a6 against the king that comes to g8"
    );
}

#[test]
fn an_attack_that_is_beaten_off_is_the_defenders_idea() {
    let waiting = "-- ".repeat(12);
    let start = "[FEN \"r5k1/pp3ppp/3b3r/8/4n2q/4P3/PP3PPP/RNBQ1RK1 b - - 0 30\"]\n\n";
    let result = |result: &str| game(&format!("{start}{waiting} Qd8 -- {waiting} {result}"));
    assert_eq!(
        told(&result("1-0"), Counterattack, Color::White),
        "White beats off the attack on the king on g1, and wins"
    );
    assert_eq!(find(&result("0-1"), Counterattack, Color::White), None);
}

#[test]
fn pawn_endings_have_their_own_technique() {
    for (start, moves, motif, sentence) in [
        (
            "7k/ppp5/8/PPP5/8/8/8/7K",
            "b6 axb6 c6 bxc6 a6 b5 a7 b4",
            PawnBreakthrough,
            "b6 gives up a pawn so that another gets through",
        ),
        (
            "8/8/4k3/8/8/4K3/4P3/8",
            "Ke4 Kd6 Kf5 Ke7 Ke5 Kd7 Kf6 Ke8",
            Opposition,
            "Ke4 takes the opposition against the king on e6",
        ),
        (
            "3r2k1/5ppp/8/8/8/8/P4PPP/3R1K2",
            "Ke1 Kf8 Rd2 Ke7 Rxd8 Kxd8 Kd2 Kd7",
            TradingDown,
            "White trades down to a won ending, lastly on d8",
        ),
    ] {
        let game = game(&format!("[FEN \"{start} w - - 0 40\"]\n\n{moves} 1-0"));
        assert_eq!(told(&game, motif, Color::White), sentence);
    }
}

#[test]
fn the_plans_of_random_games_lie_within_them_and_can_be_told() {
    for seed in 0..300 {
        let mut game = Game { line: random_line(seed), ..game("1. e4 *") };
        game.tags.set(Tag::Result, ["1-0", "0-1", "1/2-1/2"][seed as usize % 3]);
        let features = Features::of(&game);
        for idea in Ideas::of(&features).list {
            assert!(idea.ply.0 >= 1 && idea.ply <= idea.last_ply, "{seed}: {idea:?}");
            assert!(idea.last_ply.index() <= features.replay.plies(), "{seed}: {idea:?}");
            assert!(!super::sentence(&idea, &features).is_empty());
        }
    }
}

mod turns;
