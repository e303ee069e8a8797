//! Comments, glyphs, variations, clocks and evaluations.

use super::*;
use crate::game::{Clock, Eval, Finish, Score};

#[test]
fn a_served_game_takes_the_quick_path_with_all_its_notes() {
    let moves = SERVED.split_once("\n\n").unwrap().1.as_bytes();
    assert!(Quick::new().read(moves, &Chess::default()).is_some() && agree(SERVED.as_bytes()));
    let game = game(SERVED);
    let extras = game.extras();
    assert_eq!(extras.clocks, [(Ply(1), Clock { milliseconds: 180_000 })]);
    assert_eq!(extras.eval(Ply(2)), Some(Score::Centipawns(25).into()));
    assert_eq!(extras.eval(Ply(9)), Some(Eval { mate_in: Some(9), ..Score::BlackMates.into() }));
    assert_eq!(
        extras.annotations,
        [(3, " $1"), (6, " $6 { d6 }"), (9, " $4")].map(|(ply, text)| (Ply(ply), text.into()))
    );
}

#[test]
fn odd_glyphs_come_out_the_same_on_every_path() {
    for moves in ["1. e4!!! e5", "1. e4 $999 e5", "$1 1. e4 e5", "1. e4 {a} $1 e5", "1. e4! $14$16 e5?!", "1. e4 $ e5"]
    {
        assert!(agree(format!("[White \"A\"]\n\n{moves} 1-0").as_bytes()), "{moves}");
    }
}

#[test]
fn a_square_bracket_that_is_never_closed_is_reported() {
    for (moves, expected) in [
        ("1. e4 e5 2. Bc4 [or Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", "e2e4 e7e5 f1c4!"),
        ("1. e4 e5 [2. Nf3 Nc6\nd4 d5 *", "e2e4 e7e5!"),
        ("1. e4 [or e5 {[%clk 0:01:00]} 2. d4 *", "e2e4!"),
        ("1. e4 e5 [White wins with 2. Nf3 1-0", "e2e4 e7e5!"),
        ("1. e4 [the best\ne5 *", "e2e4 e7e5"),
    ] {
        let text = format!("[White \"A\"]\n\n{moves}\n");
        assert_eq!(read(&text), [expected], "{moves}");
        assert!(
            complaint(&text).starts_with("f.pgn:3:") && complaint(&text).contains("bracket is never closed"),
            "{moves}"
        );
    }
}

#[test]
fn a_tag_that_is_never_closed_swallows_no_moves_in_silence() {
    for text in ["[Event \"Cup 1. e4 e5 2. Nf3 1-0", "[White \"A\"]\n\n[or 1. e4 e5\n2. Nf3 Nc6 1-0"] {
        let text = format!("{text}\n\n[White \"B\"]\n\n1. d4 *");
        assert_eq!(read(&text), ["-", "d2d4"], "{text}");
        assert!(complaint(&text).contains("is never closed"), "{text}");
    }
    assert_eq!(read("[Opening \"Open game, 1. e4 e5\n[White \"A\"]\n\n1. e4 e5 [White resigns] 0-1"), ["e2e4 e7e5"]);
}

#[test]
fn a_forfeit_is_known_by_a_last_comment_or_by_the_result() {
    for (result, moves, is_forfeit) in [
        ("1-0", "1. e4 e5 {Black forfeits on time} 1-0", true),
        ("1-0", "1. e4 (1. d4) e5 {Black forfeits by disconnection} 1-0", true),
        ("1-0", "1. e4 e5 1-0 {White wins on time}", true),
        ("+:-", "1. e4 e5 1-0", true),
        ("1-0", "1. e4 {the last game was lost on time} e5 {Black resigns} 1-0", false),
    ] {
        let finish = game(&format!("[Result \"{result}\"]\n\n{moves}\n")).finish();
        assert_eq!(finish, Finish { result: GameResult::WhiteWins, off_the_board: is_forfeit }, "{moves}");
    }
}
