use std::fs;

use crate::support::*;

fn sharded() -> Desk {
    let games = random_games(15, 700);
    let desk = Desk::with(&format!("{CLASSICS}\n{games}{}", games.replace("[Result", "[Site \"Here\"]\n[Result")));
    let seen = (1..=3).map(|shard| {
        desk.json(&format!("index games.pgn --shard {shard}/3 --index shards/{shard}"))[0]["seen"].as_u64().unwrap()
    });
    assert_eq!(seen.sum::<u64>(), 1400 + classics().len() as u64);
    desk
}

#[test]
fn any_layout_and_any_number_of_threads_give_the_same_answers() {
    let desk = sharded();
    desk.run("merge --index merged shards/1 shards shards/3").ok();
    for part in desk.run("query --limit 0 --format pgn").out.split("[Event ").skip(1).collect::<Vec<_>>().chunks(70) {
        desk.feed("index - --index piecemeal", format!("[Event {}", part.join("[Event "))).ok();
    }
    let searches = [
        "query --like opera.pgn",
        "query --like opera.pgn --by structure --year 1970-",
        "query --like opera.pgn --move 9",
        "query --count --min-elo 2400",
        "query --sort moves --limit 40",
        "players p1",
        "players --min-games 50",
    ];
    for search in searches {
        let whole = desk.run(&format!("{search} --format json")).ok().out;
        for index in
            ["shards", "shards/1 --index shards/2 --index shards/3", "merged --threads 1", "piecemeal --threads 5"]
        {
            assert_eq!(
                desk.run(&format!("{search} --format json --index {index}")).ok().out,
                whole,
                "{search} on {index}"
            );
        }
    }
}

#[test]
fn a_missing_or_damaged_shard_is_named() {
    let desk = sharded();
    desk.run("query --index shards/1 --index shards/9").fails_with("shards/9");
    desk.run("index opera.pgn --index shards").fails_with("left untouched");
    fs::remove_file(
        desk.files("shards/3").iter().find(|file| file.extension().is_some_and(|ending| ending == "lines")).unwrap(),
    )
    .unwrap();
    desk.run("query --count --index shards").fails_with("shards/3");
    fs::remove_dir_all(desk.path("shards/2")).unwrap();
    desk.run("query --count --index shards").fails_with("shard 2/3 is missing");
}

#[test]
fn indexes_that_overlap_answer_as_one_index_of_their_games() {
    let desk = Desk::new();
    let shared = random_games(16, 60) + CLASSICS;
    let beginning = |game: &String| game.split("11.").next().unwrap().replace("[Result", "[Outcome") + "*\n\n";
    let timed = |game: String| game.replace("[White ", "[UTCTime \"14:00:00\"]\n[White ");
    let long = classics().into_iter().find(|game| game.contains("Topalov")).unwrap().replace("Topalov", "Other");
    desk.write("a.pgn", shared.clone() + &random_games(17, 30) + &timed(long.clone()));
    desk.write(
        "b.pgn",
        shared.replace("[Result", "[Board \"1\"]\n[Result") + &random_games(18, 30) + &timed(beginning(&long)),
    );
    for command in ["index a.pgn --index a", "index b.pgn --index b", "index a.pgn b.pgn"] {
        desk.run(command).ok();
    }
    copy_folder(&desk.path("a"), &desk.path("backup"));
    let id = desk.column("query --white p1", "id").remove(0);
    let show = format!("show {id}");
    for search in ["query --limit 0", "query --count", "query --like a.pgn --game 70", "explore", "players p1", &show] {
        let whole = desk.run(&format!("{search} --format json")).ok().out;
        for indexes in ["a --index b", "b --index backup --index a"] {
            assert_eq!(desk.run(&format!("{search} --format json --index {indexes}")).ok().out, whole, "{search}");
        }
    }
    assert_eq!(desk.json("stats --index a --index b")[0]["set_aside"], 1);

    let shared_id = desk.column("query --white Morphy", "id").remove(0);
    desk.run(&format!("remove {shared_id} --index a --index b")).ok();
    assert_eq!(desk.count("--index a --index b"), desk.count("") - 1);
}

#[test]
fn merge_keeps_the_aliases_of_every_index() {
    let desk = Desk::with(OPERA);
    desk.write("index/aliases.txt", "Pride = Morphy, Paul");
    desk.write("merged/aliases.txt", "Sorrow = Morphy, Paul");
    desk.run("merge index --index merged").ok();
    desk.run("merge index --index merged").ok();
    assert_eq!(["Pride", "Sorrow"].map(|name| desk.count(&format!("--player {name} --index merged"))), [1, 1]);
    assert_eq!(fs::read_to_string(desk.path("merged/aliases.txt")).unwrap().lines().count(), 2);
}
