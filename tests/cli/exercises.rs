use serde_json::Value;
use shakmaty::{CastlingMode, Chess, Position, fen::Fen, uci::UciMove};

use crate::support::*;

/// Nc7+ wins the queen, and nothing else wins.
const FORK: &str = "q3k3/pp3ppp/8/1N6/8/8/PP3PPP/2R3K1 w - - 0 30";

fn text<'a>(value: &'a Value, field: &str) -> &'a str {
    value[field].as_str().unwrap()
}

fn position(fen: &str) -> Chess {
    fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
}

fn play(position: Chess, uci: &str) -> Chess {
    let played = uci.parse::<UciMove>().unwrap().to_move(&position).unwrap();
    position.play(played).unwrap()
}

fn set_up(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves} 1-0\n\n")
}

fn solutions(pgn: &str, flags: &str) -> Vec<String> {
    Desk::with(pgn).column(format!("exercises {flags}").trim(), "san")
}

#[test]
fn an_exercise_is_a_position_of_its_game_and_ends_on_the_solvers_move() {
    let desk = Desk::with(CLASSICS);
    let exercises = desk.json("exercises --limit 0");
    assert!(exercises.len() >= 10, "{}", exercises.len());
    for exercise in &exercises {
        let game = desk.json(&format!("query --id {}", text(exercise, "id"))).remove(0);
        let played: Vec<_> = text(&game, "moves").split(' ').collect();
        let (before, after) = played.split_at(exercise["ply"].as_u64().unwrap() as usize - 1);
        let start = position(text(exercise, "fen"));
        assert_eq!(start, before.iter().copied().fold(Chess::default(), play));
        let solution: Vec<_> = text(exercise, "solution").split(' ').collect();
        assert_eq!((solution[0], solution.len() % 2), (after[0], 1));
        let end = solution.into_iter().fold(start, play);
        assert_eq!(end.is_checkmate(), exercise["motifs"].as_array().unwrap().contains(&"checkmate".into()));
    }
    assert_eq!(desk.json("exercises --offset 2 --limit 3"), exercises[2..5]);
    assert_eq!(desk.json("exercises --limit 0 --threads 1"), exercises);
    assert_eq!(desk.run("exercises --count").out.trim(), exercises.len().to_string());
}

#[test]
fn exercises_are_of_what_was_asked_for() {
    let desk = Desk::with(CLASSICS);
    for (flags, field, value) in [
        ("--motif deflection", "motifs", "deflection"),
        ("--motif back-rank-mate", "motifs", "back-rank-mate"),
        ("--motif uncastled-king", "motifs", "uncastled-king"),
        ("queen sacrifice", "sacrifices", "queen"),
        ("--motif deflection --side black", "side", "black"),
        ("--sacrificed-by black", "side", "black"),
    ] {
        let found = desk.column(&format!("exercises --limit 0 {flags}"), field);
        assert!(!found.is_empty() && found.iter().all(|own| own.contains(value)), "{flags}: {found:?}");
    }
    assert_eq!(solutions(OPERA, "--sacrifice queen"), ["16.Qb8+! Nxb8 17.Rd8#"]);
}

#[test]
fn a_tactic_counts_only_where_nothing_else_wins() {
    let fork = "30. Nc7+ Kf8 31. Nxa8";
    assert_eq!(solutions(&set_up(FORK, fork), ""), ["30.Nc7+! Kf8 31.Nxa8"]);
    let with_a_queen_more = FORK.replace("2R3K1", "2RQ2K1");
    assert!(solutions(&set_up(&with_a_queen_more, fork), "--motif fork").is_empty());
}

#[test]
fn taking_a_loose_piece_is_no_exercise_even_with_a_fork() {
    let pgn = set_up(&FORK.replace("pp3ppp", "ppr2ppp"), "30. Nxc7+ Kf8 31. Nxa8");
    assert_eq!(Desk::with(&pgn).count("--motif fork"), 1);
    assert!(solutions(&pgn, "").is_empty());
}

#[test]
fn a_solution_goes_on_where_the_loser_resigned() {
    let found = Desk::with(&OPERA.replace("Nxb8 17. Rd8# ", "")).json("exercises --motif deflection");
    assert_eq!(found[0]["solution"], "b3b8 d7b8 d1d8");
    assert!(text(&found[0], "text").ends_with("The game ended after 16.Qb8+."), "{}", found[0]);
}

#[test]
fn a_mate_in_one_must_be_asked_for_and_comes_once() {
    let mate = set_up("6k1/5ppp/8/8/8/1q6/5PPP/4R1K1 w - - 0 30", "30. Re8#");
    let games = format!("[White \"Ann\"]\n{mate}[White \"Bob\"]\n{mate}");
    assert_eq!(Desk::with(&games).count("--motif checkmate"), 2);
    assert!(solutions(&games, "").is_empty());
    assert_eq!(solutions(&games, "--motif checkmate"), ["30.Re8#"]);
}

#[test]
fn copies_of_a_game_that_differ_in_a_detail_give_one_exercise() {
    let games = [FORK.into(), FORK.replace("PP3PPP", "P4PPP")].map(|fen| set_up(&fen, "30. Nc7+ Kf8 31. Nxa8"));
    assert_eq!([&games[1], &games.concat()].map(|pgn| solutions(pgn, "").len()), [1, 1]);
}

#[test]
fn the_chapters_read_back_as_the_exercises() {
    let desk = Desk::with(CLASSICS);
    let study = desk.run("exercises --format pgn").ok().out;
    let chapters = desk.feed("analyze - --strict --format json", &study).ok().lines();
    let exercises = desk.json("exercises");
    assert_eq!(chapters.len(), exercises.len());
    for (chapter, exercise) in chapters.iter().zip(&exercises) {
        let solution: Vec<_> = text(exercise, "solution").split(' ').collect();
        let has_second_mate = exercise["positions"][solution.len() - 1]["alternatives"] != serde_json::json!([]);
        let played = solution[..solution.len() - if has_second_mate { 2 } else { 0 }].join(" ");
        assert_eq!([text(chapter, "fen"), text(chapter, "moves")], [text(exercise, "fen"), &played]);
    }
    assert!(study.contains(&format!("[ChapterName \"1. {}\"]", text(&exercises[0], "task"))));
}

#[test]
fn the_sheet_keeps_its_answers_for_the_end_and_tags_as_text() {
    let desk = Desk::with(&format!("[White \"<script>}}\x1b\"]\n{}", set_up(FORK, "30. Nc7+ Kf8 31. Nxa8")));
    let sheet = desk.run("exercises --format html").ok().out;
    let (questions, answers) = sheet.split_once("<h2>Answers").unwrap();
    assert!(questions.contains("&lt;script&gt;") && !sheet.contains("<script"));
    assert!(
        answers.contains("Nc7+")
            && answers.contains("fork")
            && !questions.contains("Nc7")
            && !questions.contains("fork")
    );
    // The knight on b5.
    assert!(questions.contains(r##"<use href="#n" class="white" x="100" y="300"/>"##));
    for format in ["table", "json", "csv", "pgn", "html"] {
        assert!(!desk.run(&format!("exercises --format {format}")).ok().out.contains('\x1b'), "{format}");
    }
    desk.run("query --format html").fails_with("only `exercises`");
}

#[test]
fn games_with_no_exercise_are_told_from_no_games() {
    let desk = Desk::with("1. e4 e5 2. Nf3 1-0");
    for (command, words) in [("exercises", "no exercises in 1 game"), ("exercises --result 0-1", "no games found")] {
        let outcome = desk.run(command);
        assert!(outcome.status == 1 && outcome.out.is_empty() && outcome.err.contains(words), "{}", outcome.err);
    }
}

#[test]
fn ids_give_their_games_in_the_order_given() {
    let desk = Desk::with(CLASSICS);
    let mut ids = desk.column("query --limit 12", "id");
    ids.rotate_left(5);
    for command in
        [format!("show {}", ids.join(" ")), format!("query {}", ids.join(" ")), format!("query --id {}", ids.join(","))]
    {
        assert_eq!(desk.column(&command, "id"), ids, "{command}");
    }
    let lesson = ids.join(" ");
    let won_by_white = desk.column("query --result 1-0 --limit 0", "id");
    ids.retain(|id| won_by_white.contains(id));
    assert_eq!(desk.column(&format!("query {lesson} --result 1-0"), "id"), ids);
    assert_eq!(desk.count(&format!("{lesson} {lesson}")), 12);
    for command in ["show", "query", "exercises"] {
        desk.run(&format!("{command} {lesson} 0123456789")).fails_with("no game has the id 0123456789");
    }
}

#[test]
fn a_name_that_is_spelled_like_an_id_is_still_a_name() {
    assert_eq!(Desk::with("[White \"Branderberg\"]\n[Black \"Hartenberg\"]\n\n1. e4 *").count("Hartenberg"), 1);
}

#[test]
fn a_lesson_has_comments_at_its_turning_points() {
    let desk = Desk::with("1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nc3 Nf6 5. Nf3 Bc5 1-0");
    let lesson = desk.run(&format!("query {} --format pgn", desk.column("query", "id")[0])).ok().out;
    assert!(lesson.replace('\n', " ").contains("{ turning point: Qh4 loses (estimate) }"), "{lesson}");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_proves_the_classics() {
    let found = Desk::with(CLASSICS).column("exercises --engine --white Anderssen", "san");
    assert!(found.iter().any(|san| san.contains("Qxd7+") && san.ends_with("Bxe7#")), "{found:?}");
}

#[test]
fn an_underpromotion_makes_an_exercise_only_where_a_queen_would_not_do() {
    let desk = Desk::new();
    for (fen, moves, count) in [
        ("r5k1/3P1ppp/8/8/8/7P/1q3PP1/4R1K1", "1. Re8+ Rxe8 2. dxe8=R#", "0"),
        ("8/1q1P1k1p/6p1/8/8/7P/5PPK/8", "1. d8=N+ Ke7 2. Nxb7", "1"),
    ] {
        desk.write("game.pgn", format!("[FEN \"{fen} w - - 0 1\"]\n\n{moves} 1-0"));
        assert_eq!(desk.run("exercises --from game.pgn --motif underpromotion --count").out.trim(), count, "{moves}");
    }
}

/// Ann leaves her queen to be taken as Black, and misses a fork as White. Bob leaves a knight.
fn club_games() -> String {
    let ann_white = "[White \"ann\"]\n[Black \"bob\"]\n";
    format!(
        "[White \"bob\"]\n[Black \"ann\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 1-0\n\n\
        {ann_white}[FEN \"{FORK}\"]\n\n30. h3 Qd5 31. Nc3 Qd2 0-1\n\n\
        {ann_white}\n1. e4 Nf6 2. Nc3 Ng4 3. Qxg4 d5 4. Qf3 1-0\n\n"
    )
}

#[test]
fn mistakes_are_set_with_the_player_who_made_them_to_move() {
    let desk = Desk::with(&club_games());
    let mut found = desk.json("exercises --mistakes --player ann");
    found.sort_by_key(|exercise| exercise["ply"].as_u64());
    let [missed, hung] = &found[..] else { panic!("{found:?}") };
    assert_eq!([text(missed, "fen"), text(missed, "task")], [FORK, "White to play and win"]);
    assert!(text(missed, "solution").starts_with("b5c7 ") && text(missed, "solution").ends_with(" c7a8"));
    assert_eq!([text(hung, "task"), text(hung, "played")], ["Black to play and hold, where 2...Qh4 lost", "d8h4"]);
    assert_eq!(position(text(hung, "fen")), ["e2e4", "e7e5", "g1f3"].into_iter().fold(Chess::default(), play));
    let alternatives = hung["positions"][0]["alternatives"].as_array().unwrap();
    assert!(!alternatives.is_empty() && !alternatives.contains(&"d8h4".into()));

    assert_eq!(desk.column("exercises --mistakes --player bob", "played"), ["f6g4"]);
    assert_eq!(desk.column("exercises --habit missed-fork --player ann", "played"), ["h2h3"]);
    assert_eq!(desk.run("exercises --mistakes --count").out.trim(), "3");
    desk.run("exercises --habit dawdling").fails_with("allowed-hanging-piece");
}

#[test]
fn no_chapter_can_give_its_importer_the_defenders_side() {
    let desk = Desk::with(&format!("{}{OPERA}", club_games()));
    for flags in ["--mistakes --player ann", "--mistakes --player bob", "--player Morphy"] {
        let study = desk.run(&format!("exercises {flags} --format pgn")).ok().out;
        for chapter in desk.feed("analyze - --no-mistakes --strict --format json", &study).ok().lines() {
            let defender = text(&chapter, position(text(&chapter, "fen")).turn().fold_wb("black", "white"));
            assert!(!["ann", "bob"].contains(&defender), "{study}");
            assert_eq!((text(&chapter, "result"), chapter["plies"].as_u64().unwrap() % 2), ("*", 1));
        }
        assert!(study.contains("[Source \"") && (study.contains("ann - bob") || study.contains("Morphy")));
    }
}

#[test]
fn a_chapter_stops_short_of_a_second_mate() {
    // A rook mates as well as a queen.
    let fen = "3r2k1/3P1ppp/8/8/8/8/q4PPP/4R1K1 w - - 0 30";
    let desk = Desk::with(&set_up(fen, "30. Re8+ Rxe8 31. dxe8=Q#"));
    let exercise = &desk.json("exercises --motif checkmate")[0];
    assert_eq!(exercise["positions"][2]["alternatives"], serde_json::json!(["d7e8r"]));
    let study = desk.run("exercises --motif checkmate --format pgn").ok().out;
    assert_eq!(desk.feed("analyze - --no-mistakes --format json", &study).lines()[0]["moves"], "e1e8");
    assert!(study.replace('\n', " ").contains("The whole solution is 30.Re8+! Rxe8 31.dxe8=Q#."), "{study}");
}

#[test]
fn a_named_game_gives_its_key_move_though_no_search_proves_it() {
    let game = classics().into_iter().find(|game| game.contains("Botvinnik") && game.contains("Capablanca")).unwrap();
    let desk = Desk::with(&game);
    let found = desk.json(&format!("exercises {}", desk.column("query", "id")[0]));
    let key = found.iter().find(|exercise| exercise["ply"] == 59).unwrap();
    assert_eq!([&key["san"], &key["kind"], &key["task"]], ["30.Ba3", "key-moment", "White to play: find the move"]);
    assert!(text(key, "text").contains("The game went on 30...Qxa3 31.Nh5+"), "{key}");
    assert!(!desk.column("exercises", "kind").contains(&"key-moment".into()));
}

#[test]
fn a_sacrifice_that_won_for_reasons_past_the_search_is_no_mistake() {
    let moves = "47. Kg1 Bh3 48. gxh3 Kf5 49. Kf2 Ke4 50. Bxf6 d4 51. Be7 Kd3 52. Bc5 Kc4 53. Be7 Kb3 0-1";
    let desk = Desk::with(&format!("[FEN \"8/8/4kpp1/3p1b2/p6P/2B5/6PK/8 w - - 0 47\"]\n\n{moves}"));
    let game = &desk.json(&format!("show {}", desk.column("query", "id")[0]))[0];
    assert!(game["mistakes"].as_array().unwrap().iter().all(|mistake| mistake["san"] != "Bh3"), "{game}");
}
