use std::fs;

use super::{
    stand_in::{MAY, Mishap},
    *,
};

fn play(stand_in: &StandIn, start: u64, pgn: String) {
    stand_in.site().lichess.get_mut("alder77").unwrap().push(LichessGame { start, pgn });
}

/// Al-der has these games on Chess.com, by their months.
fn put_months(stand_in: &StandIn, months: &[(&str, std::ops::Range<usize>)]) {
    let player = "/pub/player/al-der/games";
    let urls: Vec<_> = months.iter().map(|(month, _)| format!("{}{player}/{month}", stand_in.url)).collect();
    let files = &mut stand_in.site().files;
    files.insert(format!("{player}/archives"), serde_json::json!({ "archives": urls }).to_string().into());
    for (month, numbers) in months {
        files.insert(format!("{player}/{month}/pgn"), games(numbers.clone(), "Al-der"));
    }
}

#[test]
fn an_update_asks_lichess_only_for_what_is_new_and_misses_no_game_of_the_same_second() {
    let (desk, stand_in) = (Desk::new(), lichess_with(5));
    let first = stand_in.fetch(&desk, "lichess Alder77").ok();
    assert!(first.out.starts_with("lichess alder77: 5 games seen: 5 indexed") && first.err.contains("terms"));
    let request = stand_in.requests().remove(0);
    assert_eq!(["clocks", "evals", "since"].map(|name| request.parameter(name)), [Some("true"), Some("true"), None]);
    let pgn = desk.run("query --format pgn --limit 1").out;
    assert!(pgn.contains("[%clk 0:02:59]") && pgn.contains("[%eval 0.2"), "{pgn}");

    play(&stand_in, 1336, game(5, "Alder77"));
    play(&stand_in, 9000, game(6, "Alder77"));
    let update = stand_in.fetch(&desk, "--format json").ok();
    assert_eq!((&update.lines()[0]["seen"], update.err.as_str()), (&2.into(), ""));
    assert_eq!(stand_in.requests()[0].parameter("since"), Some((MAY + 1000).to_string().as_str()));
    assert_holds(&desk, 0..7);

    desk.run(&format!("remove {}", desk.column("query --black rival6", "id")[0])).ok();
    assert_eq!(stand_in.fetch(&desk, "").ok().out, "lichess alder77: no new games\n");
    assert_holds(&desk, 0..6);
    stand_in.fetch(&desk, "lichess alder77 --afresh").ok();
    assert_holds(&desk, 0..7);
}

#[test]
fn a_long_game_comes_when_it_ends_though_later_ones_came_first() {
    let (desk, stand_in) = (Desk::new(), lichess_with(2));
    let unfinished = game(2, "Alder77").replace("[Result \"1-0\"]", "[Result \"*\"]\n[Termination \"Unterminated\"]");
    play(&stand_in, 5500, unfinished.split(" 1... ").next().unwrap().to_owned() + " *");
    play(&stand_in, 60_000, game(3, "Alder77"));
    stand_in.fetch(&desk, "lichess alder77").ok();
    stand_in.fetch(&desk, "").ok();
    assert_holds(&desk, [0, 1, 3]);

    stand_in.site().lichess.get_mut("alder77").unwrap()[2].pgn = game(2, "Alder77");
    stand_in.fail([Mishap::BreakOff(100)]);
    stand_in.fetch(&desk, "").ok();
    assert_holds(&desk, 0..4);
    stand_in.requests();
    stand_in.fetch(&desk, "").ok();
    assert_eq!(stand_in.requests().len(), 1);
}

#[test]
fn a_stream_that_breaks_off_anywhere_goes_on_with_no_gap() {
    let (desk, stand_in) = (Desk::new(), lichess_with(20));
    let mut rng = fastrand::Rng::with_seed(28);
    stand_in.fail((0..4).map(|turn| [Mishap::BreakOff, Mishap::EndEarly][turn % 2](rng.usize(1200..1400))));
    stand_in.fail([Mishap::Answer(502, String::new()), Mishap::EndEarly(30)]);
    stand_in.fetch(&desk, "lichess alder77").fails_with("goes on from where it stopped");
    let so_far = desk.count("") as usize;
    assert!((4..20).contains(&so_far), "{so_far}");
    assert_holds(&desk, 0..so_far);
    stand_in.fetch(&desk, "").ok();
    assert_holds(&desk, 0..20);
}

#[test]
fn silence_ends_a_try() {
    let (desk, stand_in) = (Desk::new(), lichess_with(6));
    stand_in.fail([Mishap::Stall(1000)]);
    assert!(stand_in.fetch(&desk, "lichess alder77 --timeout 1").ok().err.contains("stayed silent"));
    assert_holds(&desk, 0..6);
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_games_so_far_and_a_kill_leaves_no_gap() {
    for name in ["INT", "KILL"] {
        let (desk, stand_in) = (Desk::new(), lichess_with(6));
        stand_in.fail([Mishap::Stall(1000)]);
        let mut child = stand_in.command(&desk, "fetch lichess alder77 --timeout 600").spawn().unwrap();
        wait_until(|| desk.path("index/fetched.json").exists());
        std::thread::sleep(std::time::Duration::from_secs(1));
        assert!(signal(name, child.id()));
        if child.wait().unwrap().code() == Some(2) {
            assert_holds(&desk, 0..3);
        }
        // Even a fetch that was killed before its first commit is remembered.
        stand_in.fetch(&desk, "").ok();
        assert_holds(&desk, 0..6);
    }
}

#[test]
fn chesscom_is_asked_again_only_for_the_months_that_can_grow() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let months_asked = || -> Vec<String> {
        let month = |target: &String| Some(target.strip_suffix("/pgn")?.rsplit_once("games/")?.1.to_owned());
        stand_in.targets().iter().filter_map(month).collect()
    };
    put_months(&stand_in, &[("2023/12", 0..3), ("2024/01", 3..5)]);
    stand_in.fail([Mishap::None, Mishap::None, Mishap::EndEarly(400)]);
    stand_in.fetch(&desk, "chesscom Al-der").ok();
    assert_holds(&desk, 0..5);
    stand_in.requests();

    assert_eq!(stand_in.fetch(&desk, "").ok().out, "chesscom al-der: no new games\n");
    assert!(stand_in.site().requests[1].headers.contains_key("if-none-match"));
    assert_eq!(months_asked(), ["2024/01"]);

    put_months(&stand_in, &[("2023/12", 0..3), ("2024/01", 3..6), ("2024/03", 6..8)]);
    assert_eq!(stand_in.fetch(&desk, "--format json").ok().lines()[0]["seen"], 3);
    assert_eq!(months_asked(), ["2024/03", "2024/01"]);
    stand_in.fetch(&desk, "").ok();
    assert_eq!(months_asked(), ["2024/03"]);
    assert_holds(&desk, 0..8);
}

#[test]
fn a_month_that_chesscom_does_not_send_keeps_no_other_out() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let months = [("2023/11", 0..2), ("2023/12", 2..4), ("2024/01", 4..6)];
    put_months(&stand_in, &months);
    stand_in.site().files.remove("/pub/player/al-der/games/2023/12/pgn");
    stand_in.fetch(&desk, "chesscom al-der").fails_with("2023-12");
    assert_holds(&desk, [0, 1, 4, 5]);
    put_months(&stand_in, &months);
    stand_in.fetch(&desk, "").ok();
    assert_holds(&desk, 0..6);
}

#[test]
fn the_first_account_is_me_and_one_that_fails_holds_up_no_other() {
    let (desk, stand_in) = (Desk::new(), lichess_with(2));
    let me = || fs::read_to_string(desk.path("index/me.txt")).unwrap();
    stand_in.site().lichess.insert("birch".into(), vec![LichessGame { start: 0, pgn: game(2, "Birch") }]);
    put_months(&stand_in, &[("2024/01", 3..4)]);
    stand_in.fetch(&desk, "lichess alder7").fails_with("no account named alder7");
    stand_in.fetch(&desk, "").fails_with("nothing has been fetched");
    for account in ["lichess alder77", "lichess birch", "chesscom al-der"] {
        stand_in.fetch(&desk, account).ok();
    }
    assert_eq!(me(), "alder77\n");
    stand_in.fetch(&desk, "chesscom al-der --me").ok();
    stand_in.fetch(&desk, "lichess birch --me").ok();
    stand_in.fetch(&desk, "lichess alder77 --not-me").ok();

    put_months(&stand_in, &[("2024/01", 3..5)]);
    stand_in.fail([Mishap::Answer(404, String::new())]);
    stand_in.fetch(&desk, "").fails_with("lichess alder77: ");
    assert_eq!(me(), "al-der\nbirch\n");
    assert_holds(&desk, 0..5);

    desk.run("remove lichess:birch").ok();
    stand_in.fetch(&desk, "lichess alder77 --forget").ok();
    assert_eq!(
        (stand_in.fetch(&desk, "").ok().out.as_str(), me().as_str()),
        ("chesscom al-der: no new games\n", "al-der\n")
    );
    assert_holds(&desk, [0, 1, 3, 4]);

    desk.run("merge --index all index").ok();
    assert_eq!(stand_in.fetch(&desk, "--index all").ok().out, "chesscom al-der: no new games\n");
    assert_eq!(fs::read_to_string(desk.path("all/me.txt")).unwrap(), me());
}
