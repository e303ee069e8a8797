//! Mistakes in reports and exports, and keeping them in the index.

use serde_json::json;

use crate::support::Desk;

const HUNG_QUEEN: &str = "[White \"Ann\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nc3 Nf6 5. Nf3 Bc5 1-0\n\n";
const SCHOLARS_MATE: &str = "[White \"Bob\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn export(desk: &Desk, arguments: &str) -> String {
    desk.run(&format!("{arguments} --format pgn")).ok().out.replace('\n', " ")
}

#[test]
fn analyze_names_a_mistake_with_its_cause_unless_told_not_to() {
    let desk = Desk::with(HUNG_QUEEN);
    let game = &desk.json("analyze games.pgn")[0];
    let mistake = &game["mistakes"][0];
    assert_eq!(game["turning_points"], game["mistakes"]);
    assert_eq!([&mistake["side"], &mistake["san"], &mistake["source"]], ["black", "Qh4", "estimate"]);
    assert_eq!(mistake["motifs"], json!(["hanging-piece"]));
    assert_eq!([&mistake["before"], &mistake["after"]], [3, 4].map(|ply| &game["position_evaluation"][ply]));
    assert!(mistake["text"].as_str().unwrap().contains("it leaves the queen on h4 to 3.Nxh4; better is 2..."));

    let unsearched = &desk.json("analyze games.pgn --no-mistakes")[0];
    assert_eq!((unsearched.get("mistakes"), &unsearched["turning_points"]), (None, &json!([])));
}

#[test]
fn an_export_marks_a_mistake_once_and_gives_the_better_line() {
    let desk = Desk::with(HUNG_QUEEN);
    let marked = export(&desk, "analyze games.pgn");
    assert!(
        marked.contains("Qh4 $4 { turning point: Qh4 loses (estimate) }") && marked.contains("( 2... "),
        "{marked}"
    );
    desk.write("marked.pgn", desk.run("analyze games.pgn --format pgn").ok().out);
    assert_eq!(export(&desk, "analyze marked.pgn --strict"), marked);
}

#[test]
fn a_query_gives_the_mistakes_that_are_kept_and_searches_for_none() {
    let desk = Desk::with(&[HUNG_QUEEN, SCHOLARS_MATE].concat());
    assert!(!export(&desk, "query").contains('$'));
    let tally = |flags: &str| {
        let tally = &desk.json(&format!("enrich --mistakes {flags}"))[0];
        ["measured", "already_measured"].map(|count| tally[count].as_u64().unwrap())
    };
    assert_eq!(tally("--white Ann"), [1, 0]);
    assert_eq!(export(&desk, "query").matches("$4").count(), 1);
    assert_eq!(tally(""), [1, 1]);

    // They outlast another copy of the game, an upgrade and a merge.
    desk.write("again.pgn", HUNG_QUEEN);
    for command in ["index again.pgn", "upgrade", "merge --index merged index"] {
        desk.run(command).ok();
    }
    assert_eq!(tally("--index merged"), [0, 2]);
    assert_eq!(export(&desk, "query --index merged").matches("$4").count(), 2);
}

#[test]
fn a_query_marks_a_blunder_that_the_files_scores_show() {
    let desk = Desk::with("1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Nf3 {[%eval 0.3]} Qh4 {[%eval 8.5]} 1-0");
    assert!(export(&desk, "query").contains("{ turning point: Qh4 loses (file) }"));
    assert_eq!(desk.json("analyze games.pgn")[0]["evaluation_source"], "file");
}

#[test]
fn once_mistakes_are_kept_a_sacrifice_counts_for_less_where_a_plain_move_won_too() {
    let smothered_mate = "1. Qg8+ Rxg8 2. Nf7# 1-0\n\n";
    let game = |name: &str, fen: &str| format!("[White \"{name}\"]\n[FEN \"{fen} w - -\"]\n\n{smothered_mate}");
    let needed = game("Needed", "r6k/pp4pp/7N/3Q4/8/7P/r4PPK/q7");
    let needless = game("Needless", "r6k/pp4pp/7N/3Q4/8/q6P/1P3PP1/6K1");
    let desk = Desk::with(&(needed + &needless));
    let beauty = |name: &str| desk.json(&format!("query --white {name}"))[0]["beauty"].as_f64().unwrap();
    let before = ["Needed", "Needless"].map(beauty);
    desk.run("enrich --mistakes").ok();
    assert!(beauty("Needed") >= before[0] && beauty("Needless") < before[1] / 2.0, "{before:?}");
    assert_eq!(desk.column("query --sort beauty", "white"), ["Needed", "Needless"]);
}
