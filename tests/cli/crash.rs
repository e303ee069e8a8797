use std::{
    io::Write,
    process::{Child, ChildStdin},
    time::Instant,
};

use crate::support::*;

#[test]
fn after_kills_at_random_moments_the_same_command_ends_with_the_same_games() {
    let desk = Desk::new();
    let mut rng = fastrand::Rng::with_seed(10);
    // The second file has fuller tags for half of the first, so that stored games are rewritten too.
    desk.write("a.pgn", random_games(11, 600));
    desk.write("b.pgn", random_games(11, 300).replace("[Result", "[Site \"Here\"]\n[Result") + &random_games(12, 600));
    let started = Instant::now();
    desk.run("index a.pgn b.pgn --index whole").ok();
    let time = started.elapsed();
    let whole = desk.contents("whole");
    let mut kills = 0;
    for round in 0.. {
        let index = format!("killed{round}");
        for command in ["index a.pgn", "index a.pgn b.pgn", "upgrade"] {
            for _ in 0..3 {
                let mut child = desk.command(&format!("{command} --index {index}")).spawn().unwrap();
                std::thread::sleep(time.mul_f64(rng.f64()));
                child.kill().unwrap();
                kills += usize::from(!child.wait().unwrap().success());
                let checked = desk.run(&format!("check --index {index}"));
                assert!(checked.status == 0 || checked.err.contains("no index in"), "{}", checked.err);
            }
            desk.run(&format!("{command} --index {index}")).ok();
        }
        assert!(desk.contents(&index) == whole);
        if kills >= 50 {
            break;
        }
    }
}

#[test]
fn a_finished_file_is_not_read_again() {
    let desk = Desk::new();
    desk.write("a.pgn", "[White \"A\"]\n\n1. e4 e5 2. Ke3 *\n");
    assert!(desk.run("index a.pgn").ok().err.contains("illegal move"));
    let again = desk.run("index a.pgn --format json").ok();
    assert_eq!((again.err.as_str(), &again.lines()[0]["duplicates"]), ("", &1.into()));
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_last_commit() {
    let desk = Desk::with(CLASSICS);
    let before = desk.contents("index");
    desk.write("more.pgn", random_games(13, 2000));
    desk.limited("-f 40", "index more.pgn").fails_with("stands at its last commit");
    desk.run("check").ok();
    assert_eq!(desk.contents("index"), before);
    assert_eq!(desk.json("index more.pgn")[0]["indexed"], 2000);
}

/// A writer that is still waiting for more games.
fn busy_writer(desk: &Desk) -> (Child, ChildStdin) {
    let mut writer = desk.command("index - --format json").spawn().unwrap();
    let mut input = writer.stdin.take().unwrap();
    // A pipe holds little, so the writer has read most of this when the write returns.
    input.write_all(random_games(14, 6000).as_bytes()).unwrap();
    (writer, input)
}

#[test]
fn while_one_writes_another_is_refused_and_queries_work_and_a_kill_frees_the_lock() {
    let desk = Desk::with(CLASSICS);
    let (mut writer, _input) = busy_writer(&desk);
    desk.run("index opera.pgn").fails_with("another pgnlike is writing");
    assert!(desk.count("") >= classics().len() as u64);
    writer.kill().unwrap();
    writer.wait().unwrap();
    desk.run("index opera.pgn").ok();
}

#[test]
#[cfg(unix)]
fn ctrl_c_commits_what_was_read() {
    let desk = Desk::with(CLASSICS);
    let (mut writer, _input) = busy_writer(&desk);
    assert!(signal("INT", writer.id()));
    wait_until(|| writer.try_wait().unwrap().is_some());
    let output = writer.wait_with_output().unwrap();
    let indexed = serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["indexed"].as_u64().unwrap();
    assert!(output.status.code() == Some(2) && indexed > 0);
    assert_eq!(desk.count(""), classics().len() as u64 + indexed);
}
