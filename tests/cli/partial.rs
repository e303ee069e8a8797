//! Indexing only part of a file: `--min-elo`, `--speed` and `--year`.

use serde_json::json;

use crate::support::*;

/// Bullet, blitz and rapid in turn, and then the classics, which have neither ratings nor a time control.
fn desk() -> Desk {
    let random = random_games(3, 300);
    let clocks = ["60+0", "180+2", "600+0"].into_iter().cycle();
    let timed = |(game, clock)| format!("[TimeControl \"{clock}\"]\n[White {game}");
    let desk = Desk::new();
    desk.write("games.pgn", random.split("[White ").skip(1).zip(clocks).map(timed).collect::<String>() + CLASSICS);
    desk
}

#[test]
fn a_filter_takes_the_games_that_the_querys_filter_finds() {
    let desk = desk();
    let seen = desk.json("index games.pgn")[0]["seen"].as_u64().unwrap();
    for (number, filters) in [
        "--min-elo 2400",
        "--speed blitz",
        "--speed blitz,rapid",
        "--speed Bullet --speed classical",
        "--year 1970s",
        "--year -1960",
        "--min-elo 2200 --speed rapid --year 1960-1990",
    ]
    .into_iter()
    .enumerate()
    {
        let ids = desk.column(&format!("query --limit 0 {filters}"), "id");
        let left_out = seen - ids.len() as u64;
        assert!(!ids.is_empty() && left_out > 0, "{filters}");
        assert_eq!(
            desk.json(&format!("index games.pgn --strict --index part{number} {filters}")),
            [
                json!({"seen": seen, "indexed": ids.len(), "duplicates": 0, "skipped": left_out, "truncated": 0, "filtered": left_out,
                    "removed_earlier": 0, "corrected": 0, "set_aside": 0})
            ]
        );
        assert_eq!(desk.column(&format!("query --limit 0 --index part{number}"), "id"), ids);
    }
}

#[test]
fn the_moves_of_a_game_that_is_left_out_are_not_read() {
    let desk = Desk::new();
    let games = "[Date \"1990\"]\n\n1. e4 Ke3 1-0\n\n[Date \"2020\"]\n\n1. e5 1-0\n\n[Date \"2021\"]\n\n1. d4 0-1\n";
    let outcome = desk.feed("index - --year 2020-", games).ok();
    assert_eq!(outcome.out, "3 games seen: 1 indexed, 0 duplicates, 2 skipped (1 filtered out); 0 truncated\n");
    assert!(outcome.err.contains(":7: ") && !outcome.err.contains("Ke3"), "{}", outcome.err);
}

#[test]
fn a_filter_that_takes_nothing_says_so() {
    let desk = Desk::new();
    assert!(desk.feed("index - --min-elo 0", CLASSICS).ok().err.contains("no game passed the filters"));
    assert_eq!(desk.feed("index - --year 1858", CLASSICS).ok().err, "");
}

#[test]
fn a_wider_filter_adds_the_rest_and_a_narrower_one_takes_nothing_away() {
    let desk = desk();
    let first = desk.json("index games.pgn --speed blitz").remove(0);
    let again = desk.json("index games.pgn --speed blitz").remove(0);
    assert_eq!([&again["duplicates"], &again["filtered"]], [&first["indexed"], &first["filtered"]]);
    assert_eq!(desk.json("index games.pgn")[0]["indexed"], first["filtered"]);

    desk.run("index games.pgn --index whole").ok();
    desk.run("index games.pgn --min-elo 2700").ok();
    assert_eq!(desk.contents("index"), desk.contents("whole"));
    assert_eq!(desk.json("remove --source games.pgn")[0]["removed"], first["seen"]);
}

#[test]
fn a_game_that_is_left_out_is_not_taken_for_corrected_by_another_with_its_moves() {
    let game =
        |white, date| format!("[White \"{white}\"]\n[Black \"Bo\"]\n[Date \"{date}\"]\n\n1. e4 e5 2. Nf3 1-0\n\n");
    let desk = Desk::with(&game("Adler, Ann", "1990.01.01"));
    desk.write("games.pgn", game("Adler, Ann", "1990.01.01") + &game("Zweig, Zoe", "2020.01.01"));
    desk.run("index games.pgn --year 2020").ok();
    assert_eq!(desk.column("query", "white"), ["Zweig, Zoe", "Adler, Ann"]);
}

#[test]
fn shards_count_each_game_that_is_left_out_once() {
    let desk = desk();
    let filtered = |flags: &str| desk.json(&format!("index games.pgn --speed rapid {flags}"))[0]["filtered"].as_u64();
    let in_shards = [1, 2].map(|shard| filtered(&format!("--shard {shard}/2 --index shards/{shard}")));
    assert_eq!(in_shards.into_iter().sum::<Option<u64>>(), filtered("--index whole"));
}
