//! Plans that come to a head in one move.

use super::*;

fn told_after(fen: &str, moves: &str, result: &str, motif: Motif) -> Vec<String> {
    let features = Features::of(&game(&format!("[FEN \"{fen} - - 0 30\"]\n[Result \"{result}\"]\n\n{moves} {result}")));
    let ideas = Ideas::of(&features);
    ideas.list.iter().filter(|idea| idea.motif == motif).map(|idea| ideas.sentence(idea, &features)).collect()
}

#[test]
fn zugzwang_needs_every_move_to_give_ground() {
    let expected = "g3 leaves Black in zugzwang: nothing is threatened, but every move gives ground";
    assert_eq!(told_after("8/6k1/8/3p2Pp/3P3K/8/6P1/8 b", "Kg6 g3", "1-0", Zugzwang), [expected]);
    // Black has a pawn move to spare.
    assert_eq!(told_after("8/p5k1/8/3p2Pp/P2P3K/8/6P1/8 b", "Kg6 g3", "1-0", Zugzwang), [""; 0]);
}

#[test]
fn alekhines_gun_ends_in_zugzwang() {
    let fen = "1r3k2/p1rqn1p1/Ppn1p2p/1B1pPp2/1P1P1P2/2R1QN2/2R3PP/6K1 w";
    let moves = "Qc1 Rbc8 Ba4 b5 Bxb5 Ke8 Ba4 Kd8 h4 h5 Kh2 g6 g3";
    let gun = "White loads Alekhine's gun on the c-file, with the queen behind both rooks";
    assert_eq!(told_after(fen, moves, "1-0", TripledHeavyPieces), [gun]);
    assert_eq!(told_after(fen, moves, "1-0", Zugzwang).len(), 1);
}

#[test]
fn heavy_pieces_are_tripled_only_with_nothing_between_them() {
    let tripled = |board| told(&standing(board, "1-0"), TripledHeavyPieces, Color::White);
    assert_eq!(tripled("r1bq1rk1/pp3ppp/4p3/8/8/3Q4/PP1R1PPP/2BR2K1"), "White triples queen and rooks on the d-file");
    assert_eq!(tripled("r1bq1rk1/pp3ppp/4p3/8/3Q4/3B4/PP1R1PPP/3R2K1"), "no TripledHeavyPieces");
}

#[test]
fn a_strong_knight_is_given_for_a_poor_bishop_to_let_the_rooks_in() {
    let fen = "r1b2k2/4rppp/p4n2/2Np4/1P6/3B4/P4PPP/R3R1K1 w";
    let moves = "f3 Rea7 Re5 Bd7 Nxd7+ Rxd7 Rc1 Rd6 Rc7 Nd7 Re2 g6 Kf2 h5 f4 h4 Kf3 f5 Ke3 d4+ Kd2 Nb6 Ree7";
    let expected = "Nxd7+ gives up the strong knight on c5 for another advantage: rook on the seventh rank";
    assert_eq!(told_after(fen, moves, "1-0", Transformation), [expected]);
    assert_eq!(told_after(fen, moves, "0-1", Transformation), [""; 0]);
}
