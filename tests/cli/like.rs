use std::collections::{BTreeMap, BTreeSet};

use shakmaty::{Chess, EnPassantMode, Position, fen::Fen, uci::UciMove};

use crate::support::*;

pub fn classic(white: &str, black: &str) -> String {
    classics()
        .into_iter()
        .find(|game| game.contains(&format!("[White \"{white}")) && game.contains(&format!("[Black \"{black}")))
        .unwrap()
}

#[test]
fn a_double_bishop_sacrifice_finds_the_one_that_black_played() {
    let desk = Desk::with(CLASSICS);
    for aspect in ["", " --by tactics"] {
        let hits = desk
            .feed(&format!("query --like - --format json{aspect}"), classic("Lasker, Emanuel", "Bauer"))
            .ok()
            .lines();
        assert_eq!(hits[0]["black"], "Tarrasch, Siegbert");
        let why = hits[0]["why"].to_string();
        assert!(why.contains("give both bishops to strip the king: move 19 here, move 15 there"), "{why}");
        assert!(hits.is_sorted_by_key(|hit| -hit["score"].as_f64().unwrap()));
        assert!(
            hits.iter().all(|hit| (0.0..=1.0).contains(&hit["score"].as_f64().unwrap()) && hit["why"][0].is_string())
        );
    }
}

#[test]
fn a_reference_is_the_same_by_file_id_or_input_and_names_play_no_part() {
    let desk = Desk::with(CLASSICS);
    let (by_file, id) = (desk.run("query --like opera.pgn").ok().out, &desk.column("analyze opera.pgn", "id")[0]);
    assert_eq!(by_file, desk.run(&format!("query --like {id}")).ok().out);
    assert_eq!(by_file, desk.run("query --like games.pgn --game 5").ok().out);
    assert_eq!(
        by_file,
        desk.feed("query --like -", format!("[ECO \"A00\"]\n\n{}", OPERA.split("\n\n").nth(1).unwrap())).ok().out
    );
    assert!(!by_file.contains(id.as_str()));
    assert_eq!(
        desk.run("query --like opera.pgn --weights opening=2").out,
        desk.run("query --like opera.pgn --by opening").out
    );
    let lacking = desk.run("query --like opera.pgn --by endgame");
    assert!(lacking.status == 1 && lacking.err.contains("the reference has no endgame"));
}

#[test]
fn filters_come_before_the_cut() {
    let desk = Desk::with(&format!("{CLASSICS}\n{}", random_games(6, 600)));
    let all = desk.json("query --like opera.pgn --limit 0");
    let expected: Vec<_> =
        all.iter().filter(|hit| hit["white"] == "p3").take(10).map(|hit| hit["id"].as_str().unwrap()).collect();
    assert_eq!(
        (expected.len(), desk.column("query --like opera.pgn --white p3", "id")),
        (10, expected.iter().map(|id| id.to_string()).collect())
    );
}

#[test]
fn copies_of_the_reference_are_left_out_and_near_copies_pushed_down() {
    let (reference, twin) = (classic("Lasker, Emanuel", "Bauer"), classic("Nimzowitsch", "Tarrasch"));
    let shortened = |game: &str, from: &str, name: &str| {
        format!("[White \"{name}\"]\n\n{} *\n\n", &game[game.find("\n\n").unwrap()..game.find(from).unwrap()].trim())
    };
    let desk =
        Desk::with(&format!("{CLASSICS}\n{}{}", shortened(&reference, "37.", "Copy"), shortened(&twin, "32.", "Near")));
    let hits = desk.feed("query --like - --limit 0 --format json", reference).ok().lines();
    assert!(hits.iter().all(|hit| hit["white"] != "Copy"));
    let marked: Vec<_> = hits.iter().filter(|hit| hit["why"].to_string().contains("near-copy")).collect();
    assert!(
        marked.len() == 1 && marked[0]["score"].as_f64().unwrap() <= hits[0]["score"].as_f64().unwrap() / 2.0 + 0.001
    );
}

#[test]
fn a_copy_that_goes_on_past_the_resignation_is_left_out() {
    let game = classic("Steinitz", "von Bardeleben");
    let analysis =
        "Kg8 26. Rg7+ Kh8 27. Qh4+ Kxg7 28. Qh7+ Kf8 29. Qh8+ Ke7 30. Qg7+ Ke8 31. Qg8+ Ke7 32. Qf7+ Kd8 1-0";
    let longer = format!("{} {analysis}\n", game.trim_end().strip_suffix("1-0").unwrap());
    let desk = Desk::with(&format!("{OPERA}\n\n{longer}"));
    assert_eq!(desk.count("--min-moves 32"), 1);
    for (flags, is_found) in [("", false), (" --move 20", false), (" --move 20 --exact", true)] {
        assert_eq!(desk.feed(&format!("query --like -{flags}"), &game).out.contains("Steinitz"), is_found, "{flags}");
    }
}

#[test]
fn a_king_march_a_squeeze_and_a_declined_offer_are_reasons() {
    let desk = Desk::with(&format!("{CLASSICS}\n[White \"Walkover\"]\n\n1. e4 1-0\n"));
    assert_eq!(desk.column("query king march", "white"), ["Short, Nigel"]);
    assert_eq!(desk.column("query --motif paralysis", "white"), ["Saemisch, Friedrich"]);
    let finish = "[FEN \"r3qr1k/pp3pbp/2pn4/7Q/3pP3/2NB3P/PPP3P1/R4RK1 w - - 0 19\"]\n\n19. Rf6 Kg8 20. e5 1-0";
    let hit = &desk.feed("query --like - --by tactics --format json", finish).ok().lines()[0];
    assert_eq!(hit["why"][0], "19.Rf6 offers the rook, and decides the game: move 19 here, move 19 there");
}

#[test]
fn trades_are_no_blows_and_a_windmill_uncovers_one_piece_twice() {
    let desk = Desk::with(CLASSICS);
    assert_eq!(
        desk.column("query --motif windmill --sort date", "white"),
        ["Byrne, Donald", "Torre, Carlos", "Paulsen, Louis"]
    );
    let exchange =
        |rest: &str| format!("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. d4 exd4 6. Qxd4 Qxd4 7. Nxd4 {rest} *\n");
    desk.write("trade.pgn", exchange("Bd7 8. Be3 O-O-O 9. Nc3 Nf6 10. f3"));
    desk.run("index trade.pgn").ok();
    let found = desk.feed("query --like - --by tactics", exchange("Bd6"));
    assert!(found.err.contains("the reference has no tactics"), "{}", found.out);
}

#[test]
fn several_references_find_what_they_share() {
    let desk = Desk::with(CLASSICS);
    desk.write("a.pgn", classic("Fischer", "Larsen"));
    desk.write("b.pgn", classic("Nezhmetdinov", "Chernikov"));
    let hits = desk.json("query --like a.pgn --like b.pgn --by opening");
    assert_eq!((&hits[0]["white"], &hits[0]["eco"].as_str().unwrap()[..2]), (&"Karpov, Anatoly".into(), "B7"));
}

#[test]
fn exact_search_agrees_with_a_plain_replay() {
    let transposed = "[White \"A\"]\n\n1. Nf3 Nc6 2. Ng1 Nb8 3. Nf3 d6 4. e4 e5 *\n";
    let desk = Desk::with(&format!("{CLASSICS}\n{}{transposed}", random_games(7, 100)));
    let mut reached: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for game in desk.json("query --limit 0") {
        let mut position = Chess::default();
        for uci in game["moves"].as_str().unwrap().split(' ') {
            position.play_unchecked(uci.parse::<UciMove>().unwrap().to_move(&position).unwrap());
            let fen = Fen::from_position(&position, EnPassantMode::Legal).to_string();
            reached
                .entry(fen.split(' ').take(4).collect::<Vec<_>>().join("_"))
                .or_default()
                .insert(game["id"].as_str().unwrap().into());
        }
    }
    let (shared, lone): (Vec<_>, Vec<_>) = reached.iter().partition(|(_, games)| games.len() > 2);
    for (fen, games) in shared.iter().chain(lone.iter().step_by(150)) {
        assert_eq!(
            &BTreeSet::from_iter(desk.column(&format!("query --exact --limit 0 --fen {fen}"), "id")),
            *games,
            "{fen}"
        );
    }
    assert_eq!(desk.column("query --like opera.pgn --move 2b --exact --white A", "ply"), ["8"]);
}

#[test]
fn a_position_finds_its_nearest_and_material_finds_its_ending() {
    let desk = Desk::with(CLASSICS);
    let near = &desk.json("query --fen 4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PP3PPP/2KR4_w")[0];
    assert_eq!((&near["white"], &near["ply"]), (&"Morphy, Paul".into(), &30.into()));
    for material in ["KRvKR*", "KRPPPPPvKRPPPPP"] {
        assert_eq!(
            desk.column(&format!("query --material {material}"), "black"),
            ["Tartakower, Savielly"],
            "{material}"
        );
    }
    assert!(desk.column("query --material QvBN", "white").contains(&"Nezhmetdinov, Rashid".into()));
}
