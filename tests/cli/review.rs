use serde_json::{Value, json};

use crate::{serve::Server, support::*};

/// Nc7+ would win the queen.
const FORK: &str = "q3k3/pp3ppp/8/1N6/8/8/PP3PPP/2R3K1 w - - 0 30";

fn game(white: &str, black: &str, tags: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n{tags}\n{moves}\n\n")
}

/// Ann leaves three pieces, one of them in her last seconds. She misses a fork, and loses a level game on time.
fn anns_games() -> String {
    let rated = "[WhiteElo \"1400\"]\n[BlackElo \"1400\"]\n";
    let on_time = format!("{rated}[Termination \"Time forfeit\"]\n");
    let short_of_time = "1. d4 { [%clk 0:03:00] } e5 2. Bg5 { [%clk 0:00:04] } Qxg5 0-1";
    [
        game("bob", "ann", rated, "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0"),
        game("cy", "ann", rated, "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 1-0"),
        game("ann", "bob", rated, short_of_time),
        game("ann", "bob", &format!("{rated}[FEN \"{FORK}\"]\n"), "30. h3 Qd5 31. Nc3 Qd2 1/2-1/2"),
        game("ann", "cy", &on_time, "1. e4 a6 2. d4 e6 0-1"),
    ]
    .concat()
}

fn masters_games() -> String {
    let rated = "[WhiteElo \"2600\"]\n[BlackElo \"2600\"]\n";
    [
        game("Alder, A", "Birch, B", rated, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 1-0"),
        game("Cedar, C", "Dam}son, D", rated, "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 0-1"),
        game("Elm, E", "Fir, F", rated, "1. Nf3 e5 2. e4 Nf6 3. Nxe5 d6 1/2-1/2"),
    ]
    .concat()
}

fn desk() -> Desk {
    let desk = Desk::with(&anns_games());
    desk.feed("index - --index masters", masters_games()).ok();
    desk
}

const BOTH: &str = "--index index --index masters";

fn habits(review: &Value) -> Vec<(&str, u64)> {
    let habits = review["habits"].as_array().unwrap().iter();
    habits.map(|habit| (habit["name"].as_str().unwrap(), habit["mistakes"].as_u64().unwrap())).collect()
}

#[test]
fn habits_are_the_players_own_and_ranked_by_their_cost() {
    let desk = desk();
    let review = &desk.json(&format!("review ann {BOTH}"))[0];
    assert_eq!([&review["player"], &review["games"], &review["score"]], [&json!("ann"), &json!(5), &json!(10.0)]);
    let mut found = habits(review);
    assert_eq!(found[0], ("allowed-hanging-piece", 2));
    found.sort_unstable();
    assert_eq!(found[1..], [("loss-on-time", 1), ("missed-fork", 1), ("time-trouble", 1)]);
    assert!(review["habits"].as_array().unwrap().is_sorted_by_key(|habit| -habit["points"].as_f64().unwrap()));
    let example = &review["habits"][0]["examples"][0];
    assert_eq!([&example["ply"], &example["played"]], [&json!(4), &json!("d8h4")]);
    assert_eq!(desk.column(&format!("show {}", example["id"].as_str().unwrap()), "black"), ["ann"]);

    assert!(desk.run("enrich --mistakes").ok().out.contains("0 measured"), "the mistakes were not kept");
    assert_eq!(habits(&desk.json("review ann --result draw")[0]), [("missed-fork", 1)]);
    assert_eq!(habits(&desk.json("review ann --colour black")[0]), [("allowed-hanging-piece", 2)]);
    assert_eq!(desk.run("review nobody").status, 1);
    desk.run("review").fails_with("name the player");
}

#[test]
fn nothing_counts_once_the_game_is_lost() {
    let moves = "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Ba3 4. Nxa3 1-0";
    let desk = Desk::with(&game("bob", "ann", "[Termination \"bob won on time\"]\n", moves));
    assert_eq!(habits(&desk.json("review ann")[0]), [("allowed-hanging-piece", 1)]);
}

#[test]
fn one_game_is_reviewed_for_its_loser_by_id_or_from_a_file() {
    let desk = desk();
    let id = &desk.column("query --white cy", "id")[0];
    desk.write("one.pgn", game("cy", "ann", "", "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 1-0"));
    for command in [format!("review {id}"), format!("review ann --id {id}"), "review one.pgn --index none".into()] {
        let review = &desk.json(&command)[0];
        assert_eq!((&review["player"], habits(review)), (&json!("ann"), vec![("allowed-hanging-piece", 1)]));
    }
    let winners = &desk.json("review one.pgn --colour white --index masters")[0];
    assert_eq!(
        [&winners["player"], &winners["habits"], &winners["strong_games"]],
        [&json!("cy"), &json!([]), &json!(3)]
    );
}

#[test]
fn openings_say_who_left_practice_and_what_is_usual() {
    let desk = desk();
    let review = &desk.json(&format!("review ann --openings {BOTH}"))[0];
    let [first, second] = &review["openings"].as_array().unwrap()[..] else { panic!("{review}") };
    for (field, value) in [
        ("moves", json!("1. e4 e5 2. Nf3")),
        ("played", json!("Qh4")),
        ("games", json!(2)),
        ("score", json!(0.0)),
        // One of the three came by another order of moves.
        ("strong_games", json!(3)),
        ("usual", json!(["Nc6", "Nf6"])),
    ] {
        assert_eq!(first[field], value, "{field}");
    }
    assert_eq!([&first["model"]["white"], &first["model"]["ply"]], [&json!("Cedar, C"), &json!(4)]);
    assert_eq!([&second["played"], &review["surprises"][0]["played"]], ["d4", "a6"]);
    assert!(desk.run("enrich --mistakes").ok().out.contains("5 measured"), "the openings took a search");
}

#[test]
fn neither_the_players_own_games_nor_weak_ones_are_practice() {
    let desk = Desk::with(&(anns_games() + &masters_games()));
    let strong_games = |flags: &str| desk.json(&format!("review --openings {flags}"))[0]["strong_games"].clone();
    assert_eq!([strong_games("ann"), strong_games("Elm"), strong_games("bob --strong-elo 1400")], [3, 2, 5]);
    assert!(desk.run("review ann --openings --strong-elo 2700").ok().err.contains("no games of others rated 2700"));
}

#[test]
fn the_tree_reads_back_with_the_players_move_as_its_main_line() {
    let desk = desk();
    let trees = desk.run(&format!("review ann --format pgn {BOTH}")).ok().out;
    let games = desk.feed("analyze - --strict --no-mistakes --format json", &trees).ok().lines();
    assert_eq!([&games[1]["event"], &games[1]["moves"]], ["ann as Black", "e2e4 e7e5 g1f3 d8h4"]);
    let text = trees.replace('\n', " ");
    assert!(text.contains("Qh4 { Leaves strong players' practice: 2 games, score 0%. }"), "{trees}");
    assert!(text.contains("( 2... Nc6 { Usual: 67% of 3 strong games. } 3. Bc4 Bc5 { Cedar - Damson, 0-1"), "{trees}");
}

#[test]
fn the_server_reviews_without_writing() {
    let desk = desk();
    let files = desk.files("index");
    let server = Server::start(&desk, &format!(" --time-limit 600000 {BOTH}"));
    let review = server.json("GET /api/v1/review?name=ann", "");
    assert_eq!(desk.files("index"), files);
    assert_eq!([&review["unexamined"], &review["command"]], [&json!(0), &Value::Null]);
    assert_eq!(review["habits"], desk.json(&format!("review ann {BOTH}"))[0]["habits"]);

    let sent = server.json("POST /api/v1/review", "1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0");
    assert_eq!((&sent["player"], habits(&sent)), (&json!("Black"), vec![("allowed-hanging-piece", 1)]));
    assert_eq!(server.json("GET /api/v1/exercises?habit=missed-fork&player=ann", "")["exercises"][0]["fen"], FORK);
    let compared = |tried: &str| {
        let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R+b+KQkq+-+1+2";
        server.json(&format!("GET /api/v1/compare?fen={fen}&good=b8c6&move={tried}"), "")["does_as_well"].clone()
    };
    assert_eq!([compared("Nf6"), compared("Qg5")], [true, false]);
    assert_eq!(server.ask("GET /api/v1/compare?good=e4&move=d4", "localhost", "").0, 400);
}

#[test]
fn a_lesson_has_the_same_tactic_or_danger_and_a_strong_player_who_did_not_lose() {
    let rated = |rating: u32| format!("[WhiteElo \"{rating}\"]\n[BlackElo \"{rating}\"]\n");
    let fork = |white: &str, rating: u32, pawns: &str, moves: &str| {
        game(white, "Yew, Y", &format!("{}[FEN \"{}\"]\n", rated(rating), FORK.replace("PP3PPP", pawns)), moves)
    };
    let spanish = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6";
    let desk = Desk::with(
        &[
            fork("ann", 1400, "PP3PPP", "30. h3 Qd5 31. Nc3 Qd2 1/2-1/2"),
            game("ann", "bob", &rated(1400), &format!("{spanish} 4. d3 axb5 0-1")),
            fork("Alder, A", 2600, "P4PPP", "30. Nc7+ Kf8 31. Nxa8 1-0"),
            fork("Birch, B", 2600, "1P3PPP", "30. Rc7 Qd5 31. Nc3 Qd2 1-0"),
            fork("weak", 1500, "PP3P1P", "30. Nc7+ Kf8 31. Nxa8 1-0"),
            game("Cedar, C", "Yew, Y", &rated(2600), &format!("{spanish} 4. Ba4 Nf6 5. O-O 1/2-1/2")),
            game("Elm, E", "Yew, Y", &rated(2600), &format!("{spanish} 4. Ba4 d6 5. c3 0-1")),
            game("Fir, F", "Yew, Y", &rated(2600), "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. d3 Bc5 1-0"),
        ]
        .concat(),
    );
    let review = &desk.json("review ann")[0];
    let lessons = |name: &str| {
        let habit = review["habits"].as_array().unwrap().iter().find(|habit| habit["name"] == name).unwrap();
        let lessons = habit["lessons"].as_array().unwrap().iter();
        Value::from_iter(lessons.map(|lesson| json!([lesson["white"], lesson["ply"], lesson["played"]])))
    };
    assert_eq!(lessons("missed-fork"), json!([["Alder, A", 1, "b5c7"]]));
    assert_eq!(lessons("allowed-hanging-piece"), json!([["Cedar, C", 7, "b5a4"]]));
}

#[test]
fn a_server_that_is_short_of_time_says_what_is_left_and_how_to_do_it() {
    let desk = Desk::with(&random_games(1, 600).replace("[White \"p", "[White \"ann\"]\n[Note \"p"));
    let review = Server::start(&desk, " --time-limit 3000").json("GET /api/v1/review?name=ann", "");
    assert!(review["unexamined"].as_u64().unwrap() > 0, "{review}");
    assert_eq!(review["command"], "pgnlike enrich --mistakes --player ann");
}
