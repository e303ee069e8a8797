use std::{io::Read, process::Command};

use serde_json::Value;

use crate::support::*;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(f64::NAN)
}

fn pieces(game: &Value) -> Vec<&Value> {
    game["sacrifices"].as_array().unwrap().iter().filter(|sacrifice| sacrifice["kind"] != "pawn").collect()
}

fn has(game: &Value, field: &str, words: &str) -> bool {
    game[field].to_string().contains(words)
}

#[test]
fn each_filter_keeps_just_the_games_whose_json_says_so() {
    let desk = Desk::with(&format!("{CLASSICS}\n{}", random_games(2, 150)));
    let all = desk.json("query --limit 0");
    let year = |game: &Value| game["date"].as_str().unwrap()[..4].parse::<u32>().unwrap();
    let winner = |game: &Value| {
        if game["result"] == "1-0" {
            "white"
        } else if game["result"] == "0-1" {
            "black"
        } else {
            ""
        }
    };
    let sharpness = number(&all[7]["sharpness"]);
    type Case<'a> = (&'a str, &'a dyn Fn(&Value) -> bool);
    let cases: [Case; 30] = [
        ("--min-sacrifices 2", &|game| pieces(game).len() >= 2),
        ("--max-sacrifices 0", &|game| pieces(game).is_empty()),
        ("--sacrifice queen", &|game| has(game, "sacrifices", "\"kind\":\"queen\"")),
        ("--sacrifice pawn", &|game| has(game, "sacrifices", "\"kind\":\"pawn\"")),
        ("--sacrifice rook --min-sacrifices 2", &|game| {
            has(game, "sacrifices", "\"kind\":\"rook\"") && pieces(game).len() >= 2
        }),
        ("--sacrifice Bxh7", &|game| pieces(game).iter().any(|it| has(it, "san", "Bxh7") || has(it, "san", "Bxh2"))),
        ("--sacrificed-by black", &|game| pieces(game).iter().any(|it| it["side"] == "black")),
        ("--sacrificed-by winner", &|game| pieces(game).iter().any(|it| it["side"] == winner(game))),
        ("--player Fischer --sacrificed-by player", &|game| {
            pieces(game).iter().any(|it| has(game, it["side"].as_str().unwrap(), "Fischer"))
        }),
        ("--player Kasparov --result win", &|game| has(game, winner(game), "Kasparov")),
        ("--white Morphy", &|game| has(game, "white", "Morphy")),
        ("--player Spassky --player Fischer", &|game| has(game, "white", "Fischer") && has(game, "black", "Spassky")),
        ("--event world_champ", &|game| has(game, "event", "World Champ")),
        ("--opening sicilian", &|game| has(game, "opening", "\"Sicilian")),
        ("--eco C30-C59", &|game| ("C30"..="C59").contains(&game["eco"].as_str().unwrap_or(""))),
        ("--result 1/2-1/2", &|game| game["result"] == "1/2-1/2"),
        ("--year 1958-1963", &|game| (1958..=1963).contains(&year(game))),
        ("--date 1956-10..1972-07-23", &|game| {
            ("1956.10".."1972.07.24").contains(&game["date"].as_str().unwrap())
                && !["1956.??.??", "1972.??.??"].map(Value::from).contains(&game["date"])
        }),
        ("--sacrifice h7", &|game| {
            has(game, "sacrifices", "\"square\":\"h7\"") || has(game, "sacrifices", "\"square\":\"h2\"")
        }),
        ("--sacrifice Pb4", &|game| {
            let is_it = |it: &Value| it["piece"] == "pawn" && it["square"] == "b4";
            game["sacrifices"].as_array().unwrap().iter().any(is_it)
        }),
        ("--outcome mate", &|game| pieces(game).iter().any(|it| it["outcome"] == "mate")),
        ("--phase opening", &|game| pieces(game).iter().any(|it| it["phase"] == "opening")),
        ("--min-elo 2300 --max-elo 2700", &|game| {
            ["white_elo", "black_elo"].iter().all(|elo| (2300.0..=2700.0).contains(&number(&game[elo])))
        }),
        ("--min-moves 17 --max-moves 19", &|game| (33.0..=38.0).contains(&number(&game["plies"]))),
        (&format!("--min-sharpness {sharpness} --max-sharpness {sharpness}"), &|game| {
            number(&game["sharpness"]) == sharpness
        }),
        ("--min-tension 8", &|game| number(&game["tension"]) >= 8.0),
        ("--min-middlegame-tension 5", &|game| number(&game["middlegame_tension"]) >= 5.0),
        ("--max-middlegame-tension 5", &|game| number(&game["middlegame_tension"]) <= 5.0),
        ("--endgame any", &|game| !game["endgame"].is_null()),
        ("--motif king-hunt", &|game| has(game, "motifs", "king-hunt")),
    ];
    for (flags, keeps) in cases {
        let mut expected: Vec<_> =
            all.iter().filter(|game| keeps(game)).map(|game| game["id"].as_str().unwrap()).collect();
        let mut found = desk.column(&format!("query --limit 0 {flags}"), "id");
        expected.sort();
        found.sort();
        assert!(!found.is_empty() && found.len() < all.len() && found == expected, "{flags}: {found:?} {expected:?}");
        assert_eq!(desk.count(flags), found.len() as u64, "{flags}");
    }
}

#[test]
fn pages_of_a_sorted_search_join_up() {
    let desk = Desk::with(CLASSICS);
    for key in ["sharpness", "tension", "middlegame-tension", "beauty"] {
        let field = key.replace('-', "_");
        assert!(
            desk.json(&format!("query --sort {key} --limit 0")).is_sorted_by_key(|game| -number(&game[&field])),
            "{key}"
        );
    }
    assert!(desk.column("query --sort date --reverse --limit 0", "date").is_sorted());
    for search in ["--sort moves", "--like opera.pgn", "--like opera.pgn --sort date"] {
        let pages: Vec<_> = (0..8)
            .flat_map(|page| desk.column(&format!("query {search} --limit 7 --offset {}", 7 * page), "id"))
            .collect();
        assert_eq!(pages, desk.column(&format!("query {search} --limit 0"), "id"), "{search}");
        assert_eq!(desk.count(search), pages.len() as u64);
    }
}

#[test]
fn a_table_that_goes_by_a_measure_says_what_the_measures_mean() {
    let desk = Desk::with(OPERA);
    assert!(desk.run("query --sort middlegame-tension").ok().err.contains("mean tension of moves 10 to 30"));
    assert!(desk.run("query --min-sharpness 1").ok().err.contains("centipawns"));
    assert_eq!(desk.run("query --sort tension --format csv").ok().err, "");
}

#[test]
fn a_player_is_found_under_every_spelling_and_namesakes_stay_apart() {
    let names = [
        ("Carlsen, Magnus", 2010),
        ("Carlsen,M", 2011),
        ("Magnus Carlsen", 2012),
        ("Hübner, Robert", 1980),
        ("Huebner,R", 1981),
        ("Tal, Mihail", 1960),
        ("Tal Shaked", 1997),
        ("Petrosian, Tigran V", 1960),
        ("Petrosian,T", 1962),
        ("Petrosian, Tigran L", 2005),
        ("Petrosian,T", 2006),
        ("Kortschnoj, Viktor", 1978),
        ("Korchnoi,V", 1979),
    ];
    let game = |(name, year)| format!("[White \"{name}\"]\n[Black \"x{year}\"]\n[Date \"{year}\"]\n\n1. e4 *\n\n");
    let desk = Desk::with(&names.map(game).concat());
    for (name, games) in [
        ("Magnus_Carlsen", 3),
        ("Carlsen,_Magnus", 3),
        ("Carlsen,M", 3),
        ("Huebner", 2),
        ("hübner", 2),
        ("Tal", 1),
        ("Shaked", 1),
        ("Magnus", 3),
        ("Petrosian", 2),
        ("Petrosian*", 4),
        ("Korchnoi", 1),
    ] {
        assert_eq!(desk.count(&format!("--player {name}")), games, "{name}");
    }
    assert_eq!(desk.column("query --player Petrosian,_Tigran_V", "date"), ["1962.??.??", "1960.??.??"]);
    let missed = desk.run("query --player Carlson");
    assert!(
        missed.status == 1 && missed.err.contains("did you mean") && missed.err.contains("Carlsen"),
        "{}",
        missed.err
    );
    desk.write("index/aliases.txt", "# One piece\nKorchnoi = Kortschnoj\n");
    assert_eq!((desk.count("--player Korchnoi"), desk.count("--player Viktor_Kortschnoj")), (2, 2));
}

#[test]
fn copies_of_games_reveal_that_two_surnames_are_one() {
    let (shared, own) = (random_games(3, 100), random_games(4, 100));
    let signed = |games: &str, name: &str| games.replace("\"p1\"", &format!("\"{name}\""));
    let desk = Desk::with(
        &[signed(&shared, "Kortschnoj, Viktor"), signed(&shared, "Korchnoi,V"), signed(&own, "Kortschnoj, Viktor")]
            .concat(),
    );
    assert_eq!(desk.count("--player Korchnoi"), [shared, own].concat().matches("\"p1\"").count() as u64);
}

#[test]
fn a_garbled_tag_does_not_split_a_player() {
    let games = random_games(17, 1500).replace("\"p1\"", "\"Kasparov, Garry\"").replace("\"p2\"", "\"Kasparov, Gary\"");
    let desk = Desk::with(&format!("{games}[White \"Kasparov, Garry:Crumiller, Jon\"]\n\n1. e4 *\n"));
    assert_eq!(desk.json("players Kasparov")[0]["games"], games.matches("Kasparov").count());
}

#[test]
fn mistakes_are_told_with_what_to_do() {
    let desk = Desk::with(CLASSICS);
    for (arguments, words) in [
        ("query --like games.pgn", "choose with --game N"),
        ("query --like games.pgn --game 999", "holds only"),
        ("query --like nothing.pgn", "neither a file nor a game id"),
        ("show 0123456789", "no game has the id"),
        ("query --year 1990-1950", "the range is empty"),
        ("query --min-moves 30 --max-moves 20", "the range is empty"),
        ("query --fen 8/8", "is not a position"),
        ("query --exact", "needs a position"),
        ("query --like opera.pgn --move 40", "begins with 1.e4 and ends with 17.Rd8#"),
        ("query --sacrificed-by player", "--player"),
        ("query Fischer xyzzy", "did not understand \"xyzzy\""),
    ] {
        desk.run(arguments).fails_with(words);
    }
    assert_eq!(desk.run("query --year 1700").status, 1);
    assert!(
        desk.run("query --help").ok().out.contains("Examples:")
            && desk.run("completions bash").ok().out.contains("--min-sacrifices")
    );
}

#[test]
fn a_link_a_faulty_fen_and_a_file_that_is_no_pgn_are_told_what_they_are() {
    let desk = Desk::with("1. e4 e5 *");
    for command in ["query", "query --like", "explore --like", "analyze", "show", "index"] {
        desk.run(&format!("{command} https://lichess.org/q7ZvsdUF/black")).fails_with("a link to Lichess");
        desk.run(&format!("{command} www.chess.com/game/live/12345")).fails_with("download its PGN");
    }
    let board = "rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR";
    for command in ["query", "explore"] {
        desk.run(&format!("{command} --fen {board}"))
            .fails_with("the board needs 8 ranks, with slashes between them, and has 7");
        desk.run(&format!("{command} --like {board}")).fails_with("with --fen");
    }
    desk.run(&format!("query {board} w")).fails_with("with --fen");
    desk.write("diagram.png", b"\x89PNG\r\n");
    desk.write("book.pdf", "%PDF-1.4");
    for command in ["query --like", "analyze", "index"] {
        desk.run(&format!("{command} diagram.png"))
            .fails_with("diagram.png: this is not PGN but a picture; give the moves");
        desk.run(&format!("{command} book.pdf")).fails_with("a PDF document; copy the moves");
    }
}

#[test]
fn words_show_their_flags_and_find_the_same_games() {
    let desk = Desk::with(CLASSICS);
    let words = desk.run("query Fischer queen sacrifice wins --like opera.pgn").ok();
    let flags = words.err.lines().next().unwrap().strip_prefix("read as: ").unwrap();
    assert!(words.out.contains("Byrne, Donald"));
    assert_eq!(words.out, desk.run(&format!("query {flags} --like opera.pgn")).ok().out);
}

#[test]
fn tags_stay_text_in_every_format() {
    let desk = Desk::with("[White \"=cmd|' /C calc'!A0\"]\n[Black \"a\x1b[2Jb\u{9b} \\\"q\\\" \\\\\"]\n\n1. e4 *\n");
    let id = &desk.column("query", "id")[0];
    for command in [
        "query",
        "query --format csv",
        "query --format pgn",
        "query --format json",
        "analyze games.pgn",
        "players",
        &format!("show {id}"),
    ] {
        assert!(!desk.run(command).ok().out.contains(['\x1b', '\u{9b}']), "{command}");
    }
    assert!(desk.run("query --format csv").out.contains(",'=cmd"));
    assert!(
        desk.feed("analyze - --format json", desk.run("query --format pgn").out).ok().lines()[0]["black"]
            .as_str()
            .unwrap()
            .ends_with("\"q\" \\")
    );
}

#[test]
fn show_marks_the_sacrifices_and_draws_the_key_moments() {
    let desk = Desk::with(OPERA);
    std::fs::remove_file(desk.path("games.pgn")).unwrap();
    let shown = desk.run(&format!("show {}", desk.column("query", "id")[0])).ok().out.replace('\n', " ");
    for words in [
        "C41 Philidor Defense",
        "16.Qb8+ queen sacrifice on b8; leads to mate",
        "16. Qb8+ { key moment: 16.Qb8+ gives the queen, deflects the knight from d7 for Rd8#, and ends in mate }",
        "After 16.Qb8+",
        "8  . Q . . k b . r",
        "Sharpness",
        "Tension",
        "Middlegame tension is the mean",
    ] {
        assert!(shown.contains(words), "{words}: {shown}");
    }
}

#[test]
fn from_and_analyze_need_no_index() {
    let desk = Desk::new();
    desk.write("games.pgn", format!("{OPERA}\n{CLASSICS}"));
    assert_eq!(desk.column("analyze games.pgn --no-mistakes", "id").len(), classics().len() + 1);
    assert_eq!(desk.feed("query --from games.pgn --like - --format json", OPERA).ok().lines().len(), 10);
    assert_eq!(desk.files("").len(), 1);
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let desk = Desk::with(&random_games(5, 1500));
    let mut child = desk.command("query --limit 0 --format pgn").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[ignore = "needs pgn-extract"]
fn pgn_extract_reads_the_export_without_complaint() {
    let desk = Desk::with(&format!("{CLASSICS}\n[FEN \"6k1/8/8/8/8/8/r7/1R4K1 b\"]\n\n1... Kh7 2. Tb7+ *\n"));
    desk.write("out.pgn", desk.run("query --limit 0 --format pgn").ok().out);
    let program = which::which("pgn-extract").unwrap_or("/usr/games/pgn-extract".into());
    let output = Command::new(program).arg("-s").arg(desk.path("out.pgn")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches("[Event ").count(), classics().len() + 1);
}
