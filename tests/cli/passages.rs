use serde_json::Value;

use crate::{like::classic, support::*};

fn desk() -> Desk {
    let desk = Desk::with(CLASSICS);
    desk.write("bauer.pgn", classic("Lasker, Emanuel", "Bauer"));
    desk
}

#[test]
fn a_game_is_shown_by_its_key_moments() {
    let desk = desk();
    let game = &desk.json("analyze bauer.pgn --no-mistakes")[0];
    let first = &game["key_moments"][0];
    assert_eq!((&first["ply"], &first["side"]), (&29.into(), &"white".into()));
    assert_eq!(first["title"], "15.Bxh7+, the double bishop sacrifice");
    assert!(first["motifs"].as_array().unwrap().contains(&"double-bishop-sacrifice".into()));

    let pgn = desk.run("query --white Lasker --black Bauer --format pgn").ok().out.replace('\n', " ");
    let after_the_move = pgn.split("15. Bxh7+ ").nth(1).unwrap().split("Kxh7").next().unwrap();
    assert_eq!(after_the_move, format!("{{ key moment: {} }} 15... ", first["text"].as_str().unwrap()));
}

#[test]
fn a_passage_is_the_same_by_flag_or_words_and_finds_the_hits_own() {
    let desk = desk();
    for (flags, words) in
        [("--move 15-20", "moves 15-20"), ("--move 14b-19", "from move 14b to 19"), ("--moment 1", "key moment")]
    {
        let hits = desk.json(&format!("query --like bauer.pgn {flags}"));
        assert_eq!(hits, desk.json(&format!("query --like bauer.pgn {words}")), "{words}");
        assert_eq!(hits[0]["black"], "Tarrasch, Siegbert");
        let reason = &hits[0]["moments"][0];
        assert_eq!((&reason["key_ply"], &reason["reference_key_ply"]), (&38.into(), &29.into()), "{flags}");
        let has_a_passage = |hit: &Value| {
            let [first, last, plies] = ["ply", "last_ply", "plies"].map(|field| hit[field].as_u64().unwrap());
            1 <= first && first <= last && last <= plies
        };
        assert!(hits.iter().all(has_a_passage));
    }
}

#[test]
fn a_passage_that_cannot_be_had_is_refused_with_its_cause() {
    let desk = desk();
    for (flags, cause) in [
        ("--like bauer.pgn --move 90-95", "it begins with 1.f4 and ends with 38."),
        ("--like bauer.pgn --move 20-15", "cannot end before it begins"),
        ("--like bauer.pgn --moment 9", "the reference has only"),
        ("--like bauer.pgn --moment 1 --by tactics", "takes no --fen, --exact, --by or --weights"),
        ("--move 15-20", "needs one reference game"),
    ] {
        let refused = desk.run(&format!("query {flags}"));
        assert!(refused.status == 2 && refused.err.contains(cause), "{flags}: {}", refused.err);
    }
}

#[test]
fn the_first_ten_hits_show_the_main_moments_whatever_the_limit_or_threads() {
    let desk = Desk::with(CLASSICS);
    desk.write("capablanca.pgn", classic("Botvinnik", "Capablanca"));
    let hits = desk.json("query --like capablanca.pgn");
    let stories =
        hits.iter().flat_map(|hit| hit["moments"].as_array().unwrap()).map(|reason| &reason["story"]["moment"]);
    assert!([1, 2].iter().all(|&moment| stories.clone().any(|story| story == moment)));
    assert!(hits.is_sorted_by_key(|hit| -hit["score"].as_f64().unwrap()));
    assert_eq!(hits[..], desk.json("query --like capablanca.pgn --limit 0 --threads 1")[..10]);
}
