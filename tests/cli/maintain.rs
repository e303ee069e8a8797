use std::fs;

use crate::support::*;

/// A command that asks for more memory is ended by a signal.
#[cfg(target_os = "linux")]
fn within_a_gigabyte(desk: &Desk, command: &str) -> Outcome {
    desk.limited("-v 1000000", &format!("{command} --threads 2"))
}

#[cfg(not(target_os = "linux"))]
fn within_a_gigabyte(desk: &Desk, command: &str) -> Outcome {
    desk.run(command)
}

#[test]
fn a_damaged_length_takes_no_memory() {
    let desk = Desk::with(CLASSICS);
    let records =
        desk.files("index").into_iter().find(|file| file.extension().is_some_and(|it| it == "store")).unwrap();
    let mut bytes = fs::read(&records).unwrap();
    bytes[..4].fill(0xff);
    fs::write(&records, bytes).unwrap();
    for command in ["query", "index games.pgn opera.pgn", "upgrade"] {
        within_a_gigabyte(&desk, command).fails_with("damaged");
    }
}

#[test]
fn check_finds_damage_in_any_file_and_no_command_panics_on_it() {
    let (desk, mut rng) = (Desk::with(CLASSICS), fastrand::Rng::with_seed(9));
    desk.run(&format!("remove {}", desk.column("query", "id")[0])).ok();
    desk.run("check").ok();
    for file in desk.files("index").iter().filter(|file| fs::metadata(file).unwrap().len() > 0) {
        let (name, sound) = (file.file_name().unwrap().to_str().unwrap(), fs::read(file).unwrap());
        let mut flipped = sound.clone();
        flipped
            .iter_mut()
            .take(sound.len() * 3 / 4)
            .skip(rng.usize(..4))
            .step_by(5)
            .for_each(|byte| *byte ^= rng.u8(1..));
        for damaged in [Some(flipped), Some(sound[..sound.len() / 2].to_vec()), None] {
            _ = fs::remove_dir_all(desk.path("copy"));
            copy_folder(&desk.path("index"), &desk.path("copy"));
            let path = desk.path("copy").join(name);
            damaged.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
            // The ledger, the catalog, the memo of versions and tantivy's list of files to clean up can all be lost.
            if !["sources.json", "files.json", "versions.bin", ".managed.json"].contains(&name) {
                desk.run("check --index copy").fails_with("damaged");
            }
            for command in [
                "query --like opera.pgn --player Morphy",
                "query --sacrifice rook --format pgn",
                "players Morphy",
                "index games.pgn",
                "upgrade",
            ] {
                let outcome = within_a_gigabyte(&desk, &format!("{command} --index copy"));
                assert!(
                    (0..=2).contains(&outcome.status) && !outcome.err.contains("internal error"),
                    "{name}: {command}: {}",
                    outcome.err
                );
            }
        }
    }
}

#[test]
fn a_flipped_bit_in_a_stored_game_gives_the_right_answer_or_none() {
    let (desk, mut rng) = (Desk::with(&classics()[..3].join("\n")), fastrand::Rng::with_seed(5));
    let holds_games = |file: &std::path::PathBuf| file.extension().is_some_and(|it| it == "store" || it == "lines");
    for file in desk.files("index").into_iter().filter(holds_games) {
        let sound = fs::read(&file).unwrap();
        let mut refusals = 0;
        for command in ["query --format pgn", "query --pattern Ra-h1-8 --count"] {
            fs::write(&file, &sound).unwrap();
            let right = desk.run(command).ok().out;
            for _ in 0..12 {
                let mut bytes = sound.clone();
                // tantivy's footer is left alone, since any reader notices damage there.
                bytes[rng.usize(..sound.len() - 120)] ^= 1 << rng.u8(..8);
                fs::write(&file, bytes).unwrap();
                let outcome = desk.run(command);
                if outcome.status == 0 {
                    assert_eq!(outcome.out, right, "{command}");
                } else {
                    outcome.fails_with("is damaged");
                    refusals += 1;
                }
            }
        }
        fs::write(&file, sound).unwrap();
        assert!(refusals > 0, "{}", file.display());
    }
}

#[test]
fn a_changed_commit_is_damage() {
    let desk = Desk::with(CLASSICS);
    desk.run(&format!("remove {}", desk.column("query", "id")[0])).ok();
    let commit = fs::read_to_string(desk.path("index/meta.json")).unwrap();
    desk.write("index/meta.json", commit.replace('\n', "\r\n"));
    desk.run("check").ok();
    desk.write("index/meta.json", commit.replace("\"num_deleted_docs\": 1", "\"num_deleted_docs\": 0"));
    for command in ["check", "query", "upgrade"] {
        desk.run(command).fails_with("meta.json");
    }
}

#[test]
fn a_write_never_gives_damage_a_fresh_checksum() {
    let desk = Desk::with(CLASSICS);
    let id = &desk.column("query", "id")[0];
    let moves = desk.files("index").into_iter().find(|file| file.extension().is_some_and(|it| it == "lines")).unwrap();
    let mut bytes = fs::read(&moves).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&moves, bytes).unwrap();
    // The same games from another file are stored again, with both their sources.
    desk.write("again.pgn", CLASSICS);
    for command in ["index again.pgn", &format!("remove {id}"), "upgrade", "check"] {
        desk.run(command).fails_with("damaged");
    }
}

#[test]
fn a_ledger_from_another_state_of_the_index_is_not_believed() {
    let desk = Desk::with(CLASSICS);
    let ledger = fs::read(desk.path("index/sources.json")).unwrap();
    desk.run("remove games.pgn").ok();
    desk.run("index opera.pgn --index other").ok();
    for index in ["index", "other"] {
        desk.write(&format!("{index}/sources.json"), &ledger);
        desk.run(&format!("index games.pgn --index {index}")).ok();
        assert_eq!(desk.count(&format!("--index {index}")), classics().len() as u64);
    }
}

#[test]
#[cfg(unix)]
fn upgrade_takes_more_shards_than_can_be_open_at_once() {
    let desk = Desk::with(OPERA);
    (0..40).for_each(|shard| copy_folder(&desk.path("index"), &desk.path(&format!("shards/{shard}"))));
    assert!(desk.limited("-n 32", "upgrade --index shards --threads 2").ok().out.starts_with("40 games"));
}

#[test]
fn upgrade_rebuilds_what_is_derived_without_the_pgn() {
    let desk = Desk::with(CLASSICS);
    let before = (desk.contents("index"), desk.run("query --like opera.pgn").ok().out);
    fs::remove_file(desk.path("games.pgn")).unwrap();
    fs::write(
        desk.files("index").iter().find(|file| file.extension().is_some_and(|ending| ending == "clues")).unwrap(),
        "lost",
    )
    .unwrap();
    desk.run("query --like opera.pgn").fails_with("damaged");
    desk.run("upgrade").ok();
    desk.run("check").ok();
    assert_eq!((desk.contents("index"), desk.run("query --like opera.pgn").ok().out), before);
}

#[test]
fn whoever_may_read_one_file_of_an_index_may_read_all() {
    let desk = Desk::with(CLASSICS);
    let permissions = |name: &str| fs::metadata(desk.path("index").join(name)).unwrap().permissions();
    for command in ["index games.pgn", "upgrade", "remove games.pgn"] {
        desk.run(command).ok();
        assert!(["meta.json", ".managed.json"].iter().all(|list| permissions(list) == permissions("pgnlike.json")));
    }
}

#[test]
fn a_newer_index_is_refused_untouched() {
    let desk = Desk::with(OPERA);
    desk.write("index/pgnlike.json", "{\"format\": 99}");
    let snapshot = || desk.files("index").into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect::<Vec<_>>();
    let before = snapshot();
    for command in ["query", "index games.pgn", "upgrade", "check", "stats", "remove --source games.pgn"] {
        desk.run(command).fails_with("newer than this program");
    }
    assert!(snapshot() == before);
}

#[test]
fn remove_takes_games_by_id_or_file_and_spares_those_held_elsewhere() {
    let (desk, total) = (Desk::with(CLASSICS), classics().len() as u64);
    desk.run("index opera.pgn").ok();
    let id = &desk.column("query", "id")[0];
    desk.run(&format!("remove {id} 0123456789")).fails_with("no game has the id");
    desk.run(&format!("remove {id}")).ok();
    assert_eq!(desk.count(""), total - 1);
    fs::rename(desk.path("games.pgn"), desk.path("moved.pgn")).unwrap();
    desk.run("remove games.pgn").ok();
    assert_eq!(desk.column("query", "white"), ["Morphy, Paul"]);
    desk.run("index moved.pgn").ok();
    assert_eq!(desk.json("stats")[0]["games"], total);
}

#[test]
fn the_columns_of_stats_keep_the_places_that_release_1_gave_them() {
    let heading = "bytes,first_year,format,games,last_year,measured,segments,shards,with_sacrifices,";
    let csv = Desk::with(CLASSICS).run("stats --format csv").ok().out;
    assert!(csv.starts_with(heading), "{csv}");
}
