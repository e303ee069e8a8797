//! Key moves under the names that people give them, and the tactics that need little or no gain.

use super::*;

#[test]
fn a_sacrifice_is_named_after_a_point_that_comes_moves_later() {
    let botvinnik = Features::of(&classic("Botvinnik", "Capablanca"));
    assert_eq!(sentences(&botvinnik, Motif::Deflection), ["Ba3 deflects the queen from e7 for Qxf6+"]);
    assert_named(
        Motif::Clearance,
        &[[
            "r4rk1/ppq2ppp/8/8/4N3/1P1Q4/P1B2PPP/6K1 w",
            "Nf6+ gxf6 Qxh7#",
            "Nf6+ clears the way for the queen on d3 to reach h7",
        ]],
    );
}

#[test]
fn drawing_the_king_out_is_no_clearance() {
    let decoy = game("6rk/pp3p1p/5Pp1/6P1/5R1Q/8/q5PP/7K w", "Qxh7+ Kxh7 Rh4#", "1-0");
    assert_eq!(sentences(&decoy, Motif::Clearance), [""; 0]);
    assert_eq!(sentences(&decoy, Motif::Decoy).len(), 1);
}

#[test]
fn a_sacrifice_that_cuts_a_guards_line_is_an_interference() {
    let fen = "8/P7/4p2k/8/2P5/8/6b1/2KR4 w";
    assert_named(Motif::Interference, &[[fen, "Rd5", "Rd5 blocks the line of the bishop on g2"]]);
}

#[test]
fn a_piece_that_a_pawn_of_the_shelter_must_take_demolishes_it() {
    assert_named(
        Motif::Demolition,
        &[[
            "r4rk1/pp3ppp/1q3n2/8/8/2PB1R2/PP4PP/R2Q3K w",
            "Rxf6 gxf6 Qg4+ Kh8 Qf5",
            "Rxf6 gives the rook to break the shelter of the king on g8",
        ]],
    );
}

#[test]
fn a_piece_with_two_duties_is_overloaded() {
    assert_named(
        Motif::Overloading,
        &[[
            "3r2k1/5ppp/8/3n4/8/1B6/5PPP/4R1K1 w",
            "Bxd5 Rxd5 Re8#",
            "Bxd5 overloads the rook on d8, which must guard both d5 and e8",
        ]],
    );
    let lured = game("3qk3/5p2/8/8/2B5/8/5PPP/3Q2K1 w", "Bxf7+ Kxf7 Qxd8", "1-0");
    assert_eq!(sentences(&lured, Motif::Overloading), [""; 0]);
}

#[test]
fn a_piece_that_is_lost_anyway_is_a_desperado() {
    assert_named(
        Motif::Desperado,
        &[[
            "6k1/5ppp/b2p4/4N3/8/8/5PPP/R5K1 w",
            "Nxf7 Kxf7 Rxa6",
            "Nxf7 sells the knight, which was lost anyway, before Rxa6",
        ]],
    );
    let safe_knight = game("6k1/5ppp/b7/4N3/8/8/5PPP/R5K1 w", "Nxf7 Kxf7 Rxa6", "1-0");
    assert_eq!(sentences(&safe_knight, Motif::Desperado), [""; 0]);
}

#[test]
fn a_queen_that_a_bishop_backs_up_is_a_battery() {
    assert_named(
        Motif::Battery,
        &[[
            "5rk1/5ppp/8/8/8/3Q4/2B2PPP/6K1 w",
            "Qxh7#",
            "Qxh7# strikes with the battery of the queen on d3 and the bishop on c2 behind it",
        ]],
    );
    assert_eq!(sentences(&game("5rk1/5ppp/8/6N1/8/3Q4/5PPP/6K1 w", "Qxh7#", "1-0"), Motif::Battery), [""; 0]);
}

#[test]
fn a_stalemate_trick_need_not_be_played_out() {
    let fen = "7k/5Rp1/8/1p5p/1P3n1P/6q1/4r3/2Q4K w";
    let trick = |moves, result| sentences(&game(fen, moves, result), Motif::StalemateTrick);
    let whole = "Qc8+ Kh7 Qg8+ Kxg8 Rxg7+";
    assert_eq!(trick(whole, "1/2-1/2"), ["Qg8+ plays for stalemate: after Rxg7+, Kxg7 leaves the king on h1 no move"]);
    assert_eq!(trick("Qc8+ Kh7 Qg8+", "1/2-1/2"), ["Qg8+ plays for stalemate, with the king shut in on h1"]);
    assert_eq!(trick(whole, "0-1"), [""; 0]);
    let with_a_pawn_move = game("7k/5Rp1/8/1p5p/1P3n1P/6q1/P3r3/2Q4K w", whole, "1/2-1/2");
    assert_eq!(sentences(&with_a_pawn_move, Motif::StalemateTrick), [""; 0]);
}

#[test]
fn a_windmill_must_keep_turning() {
    assert_eq!(sentences(&Features::of(&classic("Torre", "Lasker")), Motif::Windmill).len(), 1);
    let fen = "3q1k2/p4p2/1p1r4/8/6QN/8/7P/5RK1 w";
    let knight_is_taken = game(fen, "Ng6+ Kg7 Ne5+ Rg6 Rxf7+ Kh8 Nxg6+ Kg8 Rf8+ Qxf8 Nxf8+ Kxf8", "1-0");
    assert_eq!(sentences(&knight_is_taken, Motif::Windmill), [""; 0]);
}

#[test]
fn an_attack_is_discovered_though_the_checking_piece_is_traded_first() {
    let opening = "1. e4 e6 2. d4 d5 3. e5 c5 4. c3 Nc6 5. Nf3 Qb6 6. Bd3 cxd4 7. cxd4 Nxd4 8. Nxd4 Qxd4";
    let french = features(&format!("{opening} 9. Bb5+ Bd7 10. Bxd7+ Kxd7 11. Qxd4 1-0"));
    let expected = "Bb5+ uncovers an attack by the queen on d1 on the queen on d4";
    assert_eq!(sentences(&french, Motif::DiscoveredAttack), [expected]);
}

#[test]
fn an_underpromotion_is_clear_only_where_a_queen_would_not_do() {
    for (fen, moves, is_needed) in [
        ("r5k1/3P1ppp/8/8/8/7P/1q3PP1/4R1K1 w", "Re8+ Rxe8 dxe8=R#", false),
        ("8/1P6/8/8/8/6k1/8/6K1 w", "b8=B+", false),
        ("8/1P6/8/8/8/7k/8/6K1 w", "b8=N", false),
        ("8/1q1P1k1p/6p1/8/8/7P/5PPK/8 w", "d8=N+ Ke7 Nxb7", true),
        ("8/5P1k/5K2/8/8/8/8/8 w", "f8=R", true),
        ("8/2P5/8/8/3r4/8/2K5/k7 w", "c8=R", true),
    ] {
        let ideas = Ideas::of(&game(fen, moves, "1-0")).list;
        let idea = ideas.iter().find(|idea| idea.motif == Motif::Underpromotion).unwrap();
        assert_eq!(idea.clarity > crate::ideas::tactics::NEEDLESS_UNDERPROMOTION, is_needed, "{fen}");
    }
}
