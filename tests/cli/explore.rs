use serde_json::Value;

use crate::support::*;

fn explore(desk: &Desk, flags: &str) -> Value {
    desk.json(format!("explore {flags}").trim()).remove(0)
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

/// Games between different players that share their moves up to the last.
fn games_of(count: usize, moves: &str, result: &str) -> String {
    let game = |number| format!("[White \"w{number}{result}\"]\n[Black \"b{number}{result}\"]\n\n{moves} {result}\n\n");
    (0..count).map(game).collect()
}

#[test]
fn transpositions_count_and_a_game_counts_once_by_its_first_visit() {
    let desk = Desk::with(
        "[WhiteElo \"2400\"]\n[Date \"1999.??.??\"]\n\n1. Nf3 d5 2. d4 Nf6 3. c4 1-0\n\n\
        [WhiteElo \"2600\"]\n[Date \"1960.??.??\"]\n\n1. d4 d5 2. Nf3 Nf6 3. c4 e6 0-1\n\n\
        [White \"A\"]\n\n1. d4 Nf6 2. Nf3 d5 3. Ng1 Ng8 4. Nf3 Nf6 5. c4 1/2-1/2\n\n\
        [White \"B\"]\n\n1. d4 d5 2. Nf3 Nf6 *\n",
    );
    let found = explore(&desk, "--moves 1._d4_d5_2._Nf3_Nf6");
    assert_eq!(["games", "white", "draws", "black"].map(|field| number(&found[field])), [4, 1, 1, 1]);
    let [c4, ng1] = &found["moves"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&c4["uci"], &ng1["san"]), (&"c2c4".into(), &"Ng1".into()));
    assert_eq!(["games", "mean_elo", "last_year"].map(|field| number(&c4[field])), [2, 2500, 1999]);
    assert_eq!(c4["examples"][0]["result"], "1-0");
}

fn moves_from(desk: &Desk, flags: &str) -> Vec<String> {
    let found = explore(desk, flags);
    found["moves"].as_array().unwrap().iter().map(|played| played["san"].as_str().unwrap().into()).collect()
}

#[test]
fn a_position_includes_a_legal_en_passant_capture() {
    let desk =
        Desk::with(&(games_of(1, "1. e4 e6 2. e5 d5 3. exd6", "1-0") + &games_of(1, "1. e4 d5 2. e5 e6 3. d4", "0-1")));
    assert_eq!(moves_from(&desk, "--moves e4_d5_e5_e6"), ["d4"]);
    assert_eq!(moves_from(&desk, "--moves e4_e6_e5_d5"), ["exd6"]);

    let board = "rnbqkbnr/ppp2ppp/4p3/3pP3/8/8/PPPP1PPP/RNBQKBNR";
    let found = ["_w_KQkq_d6", "_w_KQkq_-", ""].map(|rest| desk.count(&format!("--exact --fen {board}{rest}")));
    assert_eq!(found, [1, 1, 2]);
    assert_eq!(moves_from(&desk, &format!("--fen {board}")), ["d4"]);
    // No pawn can take on e3, so the square is no part of the position.
    for square in ["e3", "-"] {
        assert_eq!(
            desk.count(&format!("--exact --fen rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR_b_KQkq_{square}")),
            2
        );
    }
}

#[test]
fn a_position_includes_its_castling_rights_and_its_side_to_move() {
    let walk = "1. e4 e5 2. Nf3 Nf6 3. Ke2 Ke7 4. Ke1 Ke8 5. Bc4 Bc5";
    let castled = games_of(1, "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. O-O", "1-0");
    let a_tempo_down = games_of(1, "1. e4 e5 2. Nf3 Nf6 3. Be2 Bc5 4. Bc4 d6", "1/2-1/2");
    let desk = Desk::with(&(games_of(1, &format!("{walk} 6. d3"), "0-1") + &castled + &a_tempo_down));
    assert_eq!(moves_from(&desk, &format!("--moves {}", walk.replace(' ', "_"))), ["d3"]);

    let board = "rnbqk2r/pppp1ppp/5n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R";
    assert_eq!(
        ["_w_-", "_w_KQkq", "_w", ""].map(|rest| desk.count(&format!("--exact --fen {board}{rest}"))),
        [1, 1, 2, 3]
    );
    assert_eq!(moves_from(&desk, &format!("--fen {board}")), ["O-O"]);
}

#[test]
fn plans_are_what_is_particular_to_the_position_and_their_patterns_find_them() {
    let carlsbad = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. cxd5 exd5 5. Bg5 c6";
    let minority = games_of(18, &format!("{carlsbad} 6. Rb1 Be7 7. b4 Nbd7 8. b5 Nf8"), "1-0");
    let other = games_of(6, &format!("{carlsbad} 6. Rb1 Be7 7. b4 Nbd7 8. b5 h6"), "0-1");
    let desk = Desk::with(&format!("{CLASSICS}\n{minority}{other}"));
    let moves = format!("--moves {}", carlsbad.replace(' ', "_"));
    let found = explore(&desk, &moves);
    assert_eq!(found["plans_from"]["kind"], "position");
    let plans = found["plans"].as_array().unwrap();
    let plan = |text: &str| plans.iter().find(|plan| plan["text"] == text).unwrap_or_else(|| panic!("{found}"));
    assert_eq!(
        (number(&plan("the break b4-b5")["games"]), plan("the break b4-b5")["score"].as_f64()),
        (24, Some(75.0))
    );
    assert_eq!(plan("the manoeuvre ...Nb8-d7-f8")["pattern"], "Nb1--d2--f1");
    for plan in plans {
        let pattern =
            format!("--side {} --pattern {}", plan["side"].as_str().unwrap(), plan["pattern"].as_str().unwrap());
        assert_eq!(desk.count(&format!("{moves} --exact {pattern}")), number(&plan["games"]), "{plan}");
    }

    let unplayed = desk.run(&format!("explore {moves}_6._Qc2_Bd6"));
    assert_eq!(unplayed.status, 1);
    assert!(unplayed.out.contains("games with the same pawns, as no game reached"), "{}", unplayed.out);
    assert!(unplayed.out.contains("the break b4-b5"), "{}", unplayed.out);
}

#[test]
fn a_wrong_position_is_explained() {
    let desk = Desk::with(OPERA);
    desk.run("explore --moves 1._e4_e5_2._Ke3").fails_with("Ke3");
    desk.run("explore --moves hello").fails_with("the moves cannot be played");
    desk.run("explore --like opera.pgn").fails_with("--move 17");
}
