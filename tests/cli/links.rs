//! What the explorer counts is what a search lists, and a hit points at what was asked for.

use serde_json::Value;

use crate::support::*;

fn text(value: &Value) -> String {
    value.as_str().unwrap().replace(' ', "_")
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The move of a hit's first reason, in UCI.
fn move_shown(hit: &Value) -> &str {
    let ply = hit["moments"][0]["key_ply"].as_u64().unwrap() as usize;
    hit["moves"].as_str().unwrap().split(' ').nth(ply - 1).unwrap()
}

/// The same three moves in any of 36 orders, and then one of two plans.
fn transposing_games() -> String {
    let orders = |[a, b, c]: [&'static str; 3]| [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
    let mut pgn = String::new();
    for (place, white) in orders(["d4", "c4", "Nf3"]).into_iter().enumerate() {
        for black in orders(["Nf6", "g6", "d6"]) {
            let opening: Vec<_> = white.iter().zip(black).map(|(white, black)| format!("{white} {black}")).collect();
            let rest = if place < 2 { "Nc3 Nfd7 e4 Bg7 Be2 Nf6 1-0" } else { "Nc3 Bg7 e4 O-O Be2 e5 0-1" };
            pgn += &format!("[White \"w{place}\"]\n\n{} {rest}\n\n", opening.join(" "));
        }
    }
    pgn
}

#[test]
fn every_move_and_plan_has_just_the_games_that_a_search_for_it_lists() {
    let desk = Desk::with(&format!("{CLASSICS}\n{}", transposing_games()));
    let mut kinds = Vec::new();
    for position in [
        "--moves=",
        "--moves=e4 --result white",
        "--moves=c4_Nf6",
        "--moves=d4_Nf6_c4_g6_Nf3_d6",
        "--moves=Nf3_d5_g3_c5_d3_Nf6",
        "--moves=e4_e5_Nf3_Nc6_Bc4_Bc5 --motif pin --side black",
        "--like opera.pgn --move 9",
    ] {
        let found = desk.json(&format!("explore {position}")).remove(0);
        for played in items(&found["moves"]) {
            let search = format!("{position} --exact --next {}", text(&played["san"]));
            assert_eq!(desk.count(&search), played["games"], "{search}");
        }
        let kind = text(&found["plans_from"]["kind"]);
        let exact = if kind == "position" { " --exact" } else { "" };
        assert!(!items(&found["plans"]).is_empty(), "{position}");
        for plan in items(&found["plans"]) {
            let search = format!("{position}{exact} --plan {}", text(&plan["plan"]));
            assert_eq!(desk.count(&search), plan["games"], "{search}");
            if kind == "position" {
                let model = desk.json(&format!("query {search} --id {}", text(&plan["model"]["id"]))).remove(0);
                assert_eq!(model["ply"], plan["model"]["ply"], "{search}");
            }
        }
        kinds.push(kind);
    }
    assert!(["position", "pawns", "similar"].iter().all(|kind| kinds.iter().any(|own| own == kind)), "{kinds:?}");
}

#[test]
fn a_plan_is_not_found_before_its_position_and_a_move_not_by_a_transposition() {
    let desk = Desk::with(&transposing_games());
    let position = "--moves d4_Nf6_c4_g6_Nf3_d6 --exact";
    assert_eq!(desk.count(position), 36);
    let hits = desk.json(&format!("query {position} --plan ...Nf6 --limit 0"));
    assert_eq!(hits.len(), 12);
    for hit in &hits {
        assert_eq!((move_shown(hit), &hit["why"][0]), ("d7f6", &"Black's plan, knight to f6: 6...Nf6".into()));
    }
    assert_eq!(desk.count("--moves c4_Nf6_d4 --exact"), 4);
    let hits = desk.json("query --moves c4_Nf6 --exact --next d4");
    assert_eq!(hits.iter().map(move_shown).collect::<Vec<_>>(), ["d2d4"; 2]);

    // With the colours reversed, the same pawns have White's plan.
    let reversed = "rnbqkb1r/pp2pppp/5n2/2pp4/8/3P1NP1/PPP1PP1P/RNBQKB1R_b_KQkq_-";
    let hits = desk.json(&format!("query --fen {reversed} --plan Nf3 --limit 0"));
    assert_eq!(hits.iter().map(move_shown).collect::<Vec<_>>(), ["d7f6"; 12]);

    desk.run("query --plan b4").fails_with("needs the position");
    desk.run("query --moves e4 --next e5").fails_with("--exact");
    desk.run("query --moves e4 --exact --next e4").fails_with("e4 cannot be played");
    desk.run("query --moves e4 --exact --plan attack").fails_with("write a plan as");
}

#[test]
fn no_plans_follow_the_end_of_a_game() {
    let desk = Desk::with(CLASSICS);
    for position in ["--moves f3_e5_g4_Qh4", "--fen 7k/5Q2/6K1/8/8/8/8/8_b", "--fen 7k/8/6K1/8/8/8/8/8_b"] {
        assert_eq!(desk.json(&format!("explore {position}"))[0]["plans"], Value::Array(Vec::new()));
    }
}

#[test]
fn a_hit_points_at_the_sacrifices_that_were_asked_for() {
    let desk = Desk::with(CLASSICS);
    for (flags, wanted) in [
        ("--sacrifice pawn", &[("kind", "pawn")][..]),
        ("--sacrifice exchange", &[("kind", "exchange")]),
        ("--sacrifice pawn --sacrifice queen", &[("kind", "pawn"), ("kind", "queen")]),
        ("--sacrifice rook --sacrifice rook", &[("kind", "rook"), ("kind", "rook")]),
        ("--sacrifice knight", &[("piece", "knight")]),
        ("--sacrificed-by black --min-sacrifices 2", &[("side", "black"), ("side", "black")]),
        ("--outcome regained", &[("outcome", "regained")]),
        ("--phase opening", &[("phase", "opening")]),
    ] {
        let hits = desk.json(&format!("query {flags} --limit 5"));
        assert!(!hits.is_empty(), "{flags}");
        for hit in hits {
            let mut plies: Vec<_> = items(&hit["moments"]).iter().map(|reason| &reason["key_ply"]).collect();
            plies.dedup();
            assert_eq!(plies.len(), wanted.len(), "{flags}");
            for (ply, (field, value)) in plies.into_iter().zip(wanted) {
                let sacrifice = items(&hit["sacrifices"]).iter().find(|it| it["ply"] == *ply).unwrap();
                assert_eq!(sacrifice[field], *value, "{flags}");
            }
        }
    }
}

#[test]
fn a_hit_points_at_the_ending_that_was_asked_for() {
    let desk = Desk::with(
        "[FEN \"1n1rk3/p7/8/8/8/8/P7/1N1RK3 w\"]\n\n\
        Nc3 Nc6 a3 a6 a4 a5 Rxd8+ Kxd8 Kd2 Kd7 Ke3 Ke7 Kf3 Kf7 Nb5 Nd4+ Nxd4 Ke7 Ke4 Kd6 Kf5 Kd5 Ne6 Kd6 1-0",
    );
    for (kind, reason) in [
        ("rook-and-minor", "rook and minor piece ending: at the start"),
        ("knight", "knight ending: after 4...Kxd8"),
        ("minor", "knight ending: after 4...Kxd8"),
    ] {
        assert_eq!(desk.json(&format!("query --endgame {kind}"))[0]["why"], Value::from([reason]));
    }
}

#[test]
fn a_patterns_hit_names_its_pieces_on_the_squares_of_the_side_that_had_it() {
    let desk = Desk::with(CLASSICS);
    let hit = desk.json("query --black Tarrasch --pattern Kg1_kg8_Bxh7+").remove(0);
    assert_eq!(hit["why"][0], "Kg8 kg1 Bxh2+, for Black: after 19...Bxh2+");
    assert_eq!(hit["moments"][0]["squares"], Value::from(["g1", "h2", "g8"]));
}
