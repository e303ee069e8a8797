//! `open`, which never starts a browser here.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command},
};

use serde_json::{Value, json};

use crate::{
    fetch::{
        game, lichess_with,
        stand_in::{Mishap, StandIn},
    },
    serve::Server,
    support::*,
};

struct Opened {
    child: Child,
    host: String,
    secret: String,
}

impl Opened {
    fn start(desk: &Desk, stand_in: &StandIn) -> Opened {
        Opened::by(stand_in.command(desk, "open --port 0"), desk)
    }

    fn by(mut command: Command, desk: &Desk) -> Opened {
        command.env("PGNLIKE_NO_BROWSER", "1").env("HOME", desk.path("home")).env("USERPROFILE", desk.path("home"));
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (host, secret) = line.trim().trim_start_matches("http://").split_once("/#secret=").unwrap();
        Opened { host: host.into(), secret: secret.into(), child }
    }

    fn begin(&self, request: &str, headers: &str, length: usize) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{request} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n", self.host);
        write!(stream, "{head}{headers}Content-Length: {length}\r\n\r\n").unwrap();
        stream
    }

    fn ask(&self, request: &str, headers: &str, body: &[u8]) -> (u16, Value) {
        let mut stream = self.begin(request, headers, body.len());
        stream.write_all(body).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    fn authorization(&self) -> String {
        format!("Authorization: Bearer {}\r\n", self.secret)
    }

    fn post(&self, route: &str, body: impl AsRef<[u8]>) {
        let (status, answer) = self.ask(&format!("POST /api/v1/jobs/{route}"), &self.authorization(), body.as_ref());
        assert_eq!(status, 200, "{answer}");
    }

    fn list(&self) -> Value {
        self.ask("GET /api/v1/jobs", &self.authorization(), b"").1
    }

    /// Once there are so many jobs, and all have ended.
    fn after(&self, jobs: usize) -> Value {
        let has_ended = |job: &Value| job["stage"] != "waiting" && job["stage"] != "running";
        wait_until(|| self.list()["jobs"].as_array().is_some_and(|all| all.len() == jobs && all.iter().all(has_ended)));
        self.list()
    }
}

impl Drop for Opened {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn only_the_page_that_was_opened_can_write() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let opened = Opened::start(&desk, &stand_in);
    assert!(opened.host.starts_with("127.0.0.1:") && opened.secret != Opened::start(&desk, &stand_in).secret);
    let with_secret = |header: &str| format!("{}{header}\r\n", opened.authorization());
    for headers in [
        String::new(),
        "Authorization: Bearer \r\n".into(),
        format!("Authorization: Bearer {}\r\n", "0".repeat(32)),
        with_secret("Origin: http://other.test"),
        with_secret("Origin: http://127.0.0.1:9\r\nSec-Fetch-Site: none"),
        with_secret("Sec-Fetch-Site: same-site"),
    ] {
        for request in ["POST /api/v1/jobs/samples", "POST /api/v1/jobs/fetch?source=twic", "GET /api/v1/jobs"] {
            assert_eq!(opened.ask(request, &headers, b"").0, 403, "{request} {headers}");
        }
    }
    assert_eq!(opened.ask("GET /api/v1/jobs/samples", &opened.authorization(), b"").0, 405);
    assert_eq!((&opened.list()["jobs"], stand_in.requests().len()), (&json!([]), 0));
    assert_eq!(opened.ask("GET /api/v1/search", "", b"").1["total"], 0);

    let own_origin = with_secret(&format!("Origin: http://{}", opened.host));
    assert_eq!(opened.ask("POST /api/v1/jobs/samples", &own_origin, b"").0, 200);
    assert_eq!(opened.after(1)["games"], classics().len());
    assert_eq!(Server::start(&desk, "").ask("POST /api/v1/jobs/samples", "localhost", "").0, 404);
}

#[test]
fn dropped_files_of_any_size_are_added_and_bad_ones_are_named() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let opened = Opened::start(&desk, &stand_in);
    let padding = " ".repeat(1 << 20);
    opened.post("file?name=games.pgn", (0..3).map(|number| game(number, "A") + "\n\n" + &padding).collect::<String>());
    opened.post("file?name=games.pgn", zstd::encode_all(game(3, "A").as_bytes(), 1).unwrap());
    opened.post("file?name=..%2F..%2Fout.pgn", game(4, "A") + "\n\n[White \"B\"]\n\n1. e5 *");
    opened.post("file?name=book.pdf", "%PDF-1.7");
    let mut cut_off = opened.begin("POST /api/v1/jobs/file?name=half.pgn", &opened.authorization(), 9999);
    cut_off.write_all(game(5, "A").as_bytes()).unwrap();
    wait_until(|| opened.list()["jobs"][4].is_object());
    drop(cut_off);

    let list = opened.after(5);
    let jobs = list["jobs"].as_array().unwrap();
    assert_eq!(Vec::from_iter(jobs.iter().map(|job| &job["stage"])), ["done", "done", "done", "failed", "failed"]);
    assert_eq!((&list["games"], &jobs[0]["summary"]["indexed"]), (&json!(5), &json!(3)));
    assert!(jobs[2]["problems"][0].as_str().unwrap().starts_with("../../out.pgn:1"), "{list}");
    assert!(jobs[3]["status"].as_str().unwrap().starts_with("book.pdf: this is not PGN"), "{list}");
    assert!(desk.files("index/dropped").is_empty() && !desk.path("out.pgn").exists());
}

#[test]
fn a_dropped_file_waits_for_another_writer_and_outlasts_a_kill() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let opened = Opened::start(&desk, &stand_in);
    let lock = fs::File::create(desk.path("index/.pgnlike.lock")).unwrap();
    lock.lock().unwrap();
    opened.post("file?name=opera.pgn", OPERA);
    wait_until(|| opened.list()["jobs"][0]["status"].as_str().unwrap().contains("another pgnlike"));
    drop((opened, lock));
    assert_eq!(Opened::start(&desk, &stand_in).after(1)["games"], 1);
}

#[test]
fn a_fetch_shows_its_progress_and_can_be_stopped_and_brought_up_to_date() {
    let (desk, stand_in) = (Desk::new(), lichess_with(6));
    let opened = Opened::start(&desk, &stand_in);
    assert_eq!(opened.ask("POST /api/v1/jobs/fetch?source=lichess&what=..", &opened.authorization(), b"").0, 400);
    stand_in.fail([Mishap::Stall(1000)]);
    opened.post("fetch?source=lichess&what=Alder77&me=true", "");
    wait_until(|| opened.list()["jobs"][0]["status"] == "3 games, up to 2024.05.01");
    opened.post("stop?id=0", "");
    let list = opened.after(1);
    assert_eq!((&list["jobs"][0]["stage"], &list["games"]), (&json!("stopped"), &json!(3)));
    assert_eq!((&list["me"], &list["fetches"]), (&json!(["alder77"]), &json!(["alder77 on Lichess"])));
    opened.post("fetch", "");
    assert_eq!(opened.after(2)["games"], 6);
}

#[test]
fn with_no_arguments_the_index_is_at_home_unless_there_is_one_here() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let double_click = || {
        let typed = stand_in.command(&desk, "open");
        let mut command = Command::new(typed.get_program());
        command.envs(typed.get_envs().filter_map(|(name, value)| Some((name, value?)))).env_remove("PGNLIKE_INDEX");
        command.current_dir(desk.path("")).stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null());
        Opened::by(command, &desk)
    };
    let is_at_home = |opened: Opened| {
        std::path::Path::new(opened.list()["folder"].as_str().unwrap()).ends_with("home/pgnlike/index")
    };
    assert!(is_at_home(double_click()) && is_at_home(Opened::start(&desk, &stand_in)) && !desk.path("index").exists());
    desk.feed("index -", OPERA).ok();
    assert_eq!(double_click().list()["games"], 1);
}

#[test]
fn an_empty_or_missing_index_here_does_not_hide_the_one_at_home() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    desk.feed("index - --index home/pgnlike/index", OPERA).ok();
    let query =
        || finish(desk.command("query").env("HOME", desk.path("home")).env("USERPROFILE", desk.path("home")), b"");
    let at_home = desk.path("home").join("pgnlike").join("index").display().to_string();
    query().fails_with(&at_home);
    drop(Opened::by(stand_in.command(&desk, "open --port 0 --index index"), &desk));
    assert!(query().err.contains(&at_home));
    assert_eq!(Opened::start(&desk, &stand_in).list()["games"], 1);
}

#[test]
fn a_second_open_leaves_the_files_of_the_first_alone() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let first = Opened::start(&desk, &stand_in);
    let lock = fs::File::create(desk.path("index/.pgnlike.lock")).unwrap();
    lock.lock().unwrap();
    first.post("file?name=waiting.pgn", game(0, "A"));
    let mut arriving = first.begin("POST /api/v1/jobs/file?name=opera.pgn", &first.authorization(), OPERA.len());
    wait_until(|| fs::read_dir(desk.path("index/dropped")).unwrap().count() == 2);
    assert_eq!(Opened::start(&desk, &stand_in).list()["jobs"], json!([]));
    arriving.write_all(OPERA.as_bytes()).unwrap();
    drop(lock);
    assert_eq!(first.after(2)["games"], 2);
}

#[test]
fn a_dropped_file_is_removed_by_its_name_and_replaces_no_other_of_that_name() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let opened = Opened::start(&desk, &stand_in);
    for (number, name) in ["club.pgn", "club.pgn", "other.pgn"].into_iter().enumerate() {
        opened.post(&format!("file?name={name}"), game(number, "A"));
        assert_eq!(opened.after(number + 1)["games"], number + 1);
    }
    desk.write("club.pgn", OPERA);
    desk.run("index club.pgn").ok();
    assert_eq!(desk.run("remove club.pgn").ok().out, "1 games removed\n");
    desk.run("remove club.pgn").ok();
    assert_eq!(desk.column("query", "black"), ["rival2"]);
}
