use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::Child,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::support::*;

pub struct Server(Child, String);

impl Server {
    pub fn start(desk: &Desk, flags: &str) -> Server {
        let mut child = desk.command(&format!("serve --port 0{flags}")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server(child, line.trim().trim_start_matches("http://").trim_end_matches('/').into())
    }

    /// The status, the headers and the body.
    pub fn ask(&self, request: &str, host: &str, body: &str) -> (u16, String, String) {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        let mut answer = Vec::new();
        _ = write!(
            stream,
            "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8(answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.into(), body.into())
    }

    pub fn json(&self, request: &str, body: &str) -> Value {
        let (status, _, body) = self.ask(request, &self.1, body);
        assert_eq!(status, 200, "{request}: {body}");
        serde_json::from_str(&body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[test]
#[cfg(unix)]
fn a_backup_that_takes_the_place_of_a_damaged_index_is_served_at_once() {
    let desk = Desk::with(OPERA);
    copy_folder(&desk.path("index"), &desk.path("backup"));
    let moves = desk.files("index").into_iter().find(|file| file.extension().is_some_and(|it| it == "lines")).unwrap();
    let mut bytes = std::fs::read(&moves).unwrap();
    bytes[9] ^= 1;
    std::fs::write(&moves, bytes).unwrap();
    let server = Server::start(&desk, "");
    assert_eq!(server.ask("GET /api/v1/search", "localhost", "").0, 500);
    std::fs::rename(desk.path("index"), desk.path("damaged")).unwrap();
    copy_folder(&desk.path("backup"), &desk.path("index"));
    assert_eq!(server.json("GET /api/v1/search", "")["hits"][0]["white"], "Morphy, Paul");
}

/// Windows deletes no file that a process has mapped.
#[test]
fn an_index_is_changed_and_rebuilt_while_it_is_served_and_is_tidied_afterwards() {
    let desk = Desk::with(OPERA);
    let server = Server::start(&desk, "");
    let served = || server.json("GET /api/v1/search?limit=1", "")["total"].as_u64().unwrap();
    assert_eq!(served(), 1);
    desk.write("more.pgn", random_games(17, 5));
    for (command, games) in [("index more.pgn", 6), ("upgrade", 6), ("remove games.pgn", 5), ("upgrade", 5)] {
        desk.run(command).ok();
        assert_eq!(served(), games, "{command}");
    }
    drop(server);
    desk.run("upgrade").ok();
    desk.run("check").ok();
    assert_eq!(desk.files("index").iter().filter(|file| file.extension().is_some_and(|it| it == "lines")).count(), 1);
}

#[test]
fn the_api_gives_what_the_command_gives() {
    let desk = Desk::with(CLASSICS);
    let server = Server::start(&desk, "");
    assert!(server.1.starts_with("127.0.0.1:"));
    let ids = |page: &Value| {
        page["hits"].as_array().unwrap().iter().map(|hit| hit["id"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let page = server.json("GET /api/v1/search?q=black+wins&min_sacrifices=1&facets=true&offset=2&limit=5", "");
    assert_eq!(ids(&page), desk.column("query black wins --min-sacrifices 1 --offset 2 --limit 5", "id"));
    assert_eq!(page["total"], desk.count("black wins --min-sacrifices 1"));
    for (facet, counts) in page["facets"].as_object().unwrap() {
        let value = counts[0]["value"].as_str().unwrap().replace(' ', "_");
        assert_eq!(
            counts[0]["games"],
            desk.count(&format!("black wins --min-sacrifices 1 --{facet} {value}")),
            "{facet}"
        );
    }
    let similar = server.json("POST /api/v1/similar?by=tactics", OPERA);
    assert_eq!(ids(&similar), desk.column("query --like opera.pgn --by tactics", "id"));
    let game = server.json(&format!("GET /api/v1/game/{}", ids(&similar)[0]), "");
    assert_eq!(game["positions"].as_array().unwrap().len() as u64, game["plies"].as_u64().unwrap() + 1);
    assert_eq!(server.json("GET /api/v1/players?name=Fischer", "")["players"][0], desk.json("players Fischer")[0]);
    assert_eq!(server.json("GET /api/v1/vocabulary", "")["motifs"], Value::from(desk.json("motifs")));
    assert_eq!(server.ask("GET /api/v1/search?format=csv", "localhost", "").2, desk.run("query --format csv").out);
}

#[test]
fn a_lesson_is_served_in_the_order_of_its_ids() {
    let desk = Desk::with(CLASSICS);
    let server = Server::start(&desk, "");
    let mut ids = desk.column("exercises --motif deflection --limit 3", "id");
    ids.dedup();
    ids.reverse();
    let lesson = format!("id={}", ids.join("&id="));
    let ask = |route: &str, format: &str| {
        server.ask(&format!("GET /api/v1/{route}?{lesson}&format={format}"), "localhost", "")
    };
    let found = server.json(&format!("GET /api/v1/exercises?{lesson}"), "");
    assert_eq!(found["exercises"][0]["id"], ids[0]);
    assert_eq!(found["exercises"], Value::from(desk.json(&format!("exercises {}", ids.join(" ")))));
    for (route, command, format) in
        [("exercises", "exercises", "pgn"), ("exercises", "exercises", "html"), ("search", "show", "pgn")]
    {
        assert_eq!(ask(route, format).2, desk.run(&format!("{command} {} --format {format}", ids.join(" "))).out);
    }
    assert!(
        ask("exercises", "html").1.contains("content-security-policy: default-src 'none'; style-src 'unsafe-inline';")
    );
    assert_eq!(ask("search", "html").0, 400);
    assert_eq!(server.ask("GET /api/v1/exercises?limit=101", "localhost", "").0, 400);
    assert_eq!(server.ask("GET /api/v1/exercises?id=0123456789", "localhost", "").0, 404);
    assert_eq!(Server::start(&desk, " --time-limit 0").ask("GET /api/v1/exercises", "localhost", "").0, 422);
}

#[test]
fn text_is_read_as_games_a_position_words_or_names() {
    let desk = Desk::with(CLASSICS);
    let server = Server::start(&desk, "");
    let games = server.json("POST /api/v1/read", CLASSICS);
    assert_eq!(games["games"].as_array().unwrap().len(), classics().len());
    let bare = server.json("POST /api/v1/read", OPERA)["games"][0]["pgn"].as_str().unwrap().to_owned();
    assert_eq!(server.json("POST /api/v1/game", &bare)["id"], server.json("POST /api/v1/game", OPERA)["id"]);
    assert_eq!(server.json("POST /api/v1/read", "8/8/4k3/8/8/4K3/4P3/8")["fen"], "8/8/4k3/8/8/4K3/4P3/8");
    let words = server.json("POST /api/v1/read?player=Fischer", "wins as black");
    assert_eq!(words["filters"], json!([["black", "Fischer"], ["result", "win"]]));
    let names = server.json("POST /api/v1/read?as=names", "Lasker, Edward, Tal vs Torre");
    assert_eq!(names["names"], json!(["Lasker, Edward", "Tal", "Torre"]));
}

#[test]
fn a_line_gives_its_positions_and_the_legal_moves() {
    let desk = Desk::with(OPERA);
    let server = Server::start(&desk, "");
    let line = server.json("GET /api/v1/line?moves=f3+e7e5+g4+Qh4&ply=0", "");
    assert_eq!((&line["positions"][4]["move"], line["legal"].as_array().unwrap().len()), (&json!("2...Qh4#"), 20));
    assert_eq!(server.json("GET /api/v1/line?moves=f3+e5+g4+Qh4", "")["legal"], json!([]));
    assert_eq!(server.ask("GET /api/v1/line?moves=e5", "localhost", "").0, 400);
}

#[test]
fn a_profiles_rows_count_what_the_filters_find() {
    let desk = Desk::new();
    // A knight ending is a minor-piece ending too, and the Queen's Gambit is not the Queen's Gambit Declined.
    let games = [
        "[FEN \"4k1n1/p7/8/8/8/8/P7/4K1N1 w - - 0 1\"]\n\n1. a3 a6 2. a4 a5 3. Kd2 Kd7 4. Kd3 Kd6",
        "\n1. d4 d5 2. c4",
        "\n1. d4 d5 2. c4 e6",
    ];
    desk.feed("index -", games.map(|game| format!("[White \"Pupil\"]\n{game} 1-0\n\n")).concat()).ok();
    let server = Server::start(&desk, "");
    let profile = server.json("GET /api/v1/players?name=Pupil&colour=white", "");
    let mut checked = Vec::new();
    for row in profile["players"][0]["preparation"]["white"].as_array().unwrap() {
        let value = row["value"].as_str().unwrap();
        let filter = match row["kind"].as_str().unwrap() {
            "opening" => format!("opening=%3D{}", value.replace(' ', "+")),
            "ending" => format!("endgame={value}"),
            _ => continue,
        };
        assert_eq!(server.json(&format!("GET /api/v1/search?{filter}"), "")["total"], row["games"], "{value}");
        checked.push(value);
    }
    assert_eq!(checked, ["Queen's Gambit", "Queen's Gambit Declined", "knight", "minor"]);
}

#[test]
fn a_players_wins_are_still_split_by_colour() {
    let desk = Desk::with(CLASSICS);
    let facets = &Server::start(&desk, "").json("GET /api/v1/search?q=Fischer+wins&facets=true", "")["facets"];
    assert_eq!(facets["result"], json!([{"value": "1-0", "games": 3}, {"value": "0-1", "games": 2}]));
    assert_eq!(facets["player_result"], json!([{"value": "win", "games": 5}]));
}

#[test]
fn a_crowded_id_and_an_endless_game_are_held_to_the_limits() {
    let desk = Desk::new();
    let game = |number| format!("[White \"w{number}\"]\n[Black \"b{number}\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n");
    desk.feed("index -", (0..120).map(game).collect::<String>()).ok();
    let id = desk.column("query", "id")[0][..10].to_owned();
    let server = Server::start(&desk, "");
    for name in ["id", "q"] {
        let page = server.json(&format!("GET /api/v1/search?{name}={id}"), "");
        assert_eq!((&page["total"], page["hits"].as_array().unwrap().len()), (&json!(120), 100), "{name}");
    }
    assert_eq!(server.json(&format!("GET /api/v1/game/{id}"), "")["plies"], 4);
    let endless = format!("[Event \"?\"]\n\n{} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(251));
    let (status, _, body) = server.ask("POST /api/v1/game", "localhost", &endless);
    assert!(status == 400 && body.contains("1000 plies"), "{body}");
    assert_eq!(Server::start(&desk, " --time-limit 0").ask("POST /api/v1/read", "localhost", OPERA).0, 422);
}

/// An index of one game whose mistakes take minutes to find, and its id.
fn desk_with_an_endless_game() -> (Desk, String) {
    let desk = Desk::with(&format!("[Event \"?\"]\n\n1. e4 e5 {} *", "Nf3 Nc6 Bc4 Bc5 Ng1 Nb8 Bf1 Bf8 ".repeat(4900)));
    let id = desk.column("query", "id").remove(0);
    (desk, id)
}

#[test]
fn a_very_long_stored_game_obeys_the_time_limit() {
    let (desk, id) = desk_with_an_endless_game();
    let server = Server::start(&desk, " --time-limit 100");
    for route in [format!("game/{id}"), format!("game/{id}?format=pgn"), format!("search?id={id}")] {
        assert_eq!(server.ask(&format!("GET /api/v1/{route}"), "localhost", "").0, 422, "{route}");
    }
}

#[test]
fn clients_that_have_left_hold_no_turns() {
    let (desk, id) = desk_with_an_endless_game();
    let server = Server::start(&desk, " --threads 1 --time-limit 20000");
    let request = || {
        let mut stream = TcpStream::connect(&server.1).unwrap();
        write!(stream, "GET /api/v1/game/{id} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        stream
    };
    // One thread has two turns. The server takes requests in order, so these two have them once it answers.
    let abandoned = [request(), request()];
    server.json("GET /api/v1/health", "");
    drop(abandoned);
    let started = Instant::now();
    server.json("GET /api/v1/vocabulary", "");
    assert!(started.elapsed() < Duration::from_secs(15));
}

#[test]
fn another_sites_page_may_link_to_the_page_but_not_use_the_api() {
    let desk = Desk::with(OPERA);
    let server = Server::start(&desk, " --allow-host chess.test");
    for (header, status) in [
        ("Sec-Fetch-Site: cross-site", 403),
        ("Sec-Fetch-Site: same-site", 403),
        ("Origin: http://other.test", 403),
        ("Origin: http://localhost:9", 403),
        ("Origin: null", 403),
        ("Sec-Fetch-Site: same-origin", 200),
        ("Sec-Fetch-Site: none", 200),
        ("Origin: http://localhost:8", 200),
        ("Origin: https://chess.test", 200),
    ] {
        let host_and_header = format!("localhost:8\r\n{header}");
        assert_eq!(server.ask("GET /api/v1/search", &host_and_header, "").0, status, "{header}");
        assert_eq!(server.ask("POST /api/v1/similar", &host_and_header, OPERA).0, status, "{header}");
        assert_eq!(server.ask("GET /?q=Tal", &host_and_header, "").0, 200, "{header}");
    }
}

#[test]
fn new_commits_show_without_a_restart() {
    let desk = Desk::with(OPERA);
    let server = Server::start(&desk, "");
    assert_eq!(server.json("GET /api/v1/health", "")["games"], 1);
    desk.feed("index -", CLASSICS).ok();
    assert_eq!(server.json("GET /api/v1/health", "")["games"], classics().len());
}

#[test]
fn requests_past_a_limit_or_for_a_file_are_refused() {
    let desk = Desk::with(CLASSICS);
    let server = Server::start(&desk, " --allow-host chess.test");
    for (request, status) in [
        ("GET /api/v1/search?like=opera.pgn", 400),
        ("GET /api/v1/search?from=games.pgn", 400),
        ("GET /api/v1/search?aliases=games.pgn", 400),
        ("GET /api/v1/search?q=--aliases=games.pgn", 400),
        ("GET /api/v1/search?limit=0", 400),
        ("GET /api/v1/search?limit=101", 400),
        ("GET /api/v1/search?offset=99999", 400),
        ("GET /api/v1/similar", 400),
        ("GET /api/v1/game/0123456789", 404),
        ("GET /../games.pgn", 404),
        ("GET /api/v1/game/%FF", 400),
        ("GET /api/v1/games", 404),
        ("DELETE /api/v1/game/0123456789", 405),
        ("PUT /api/v1/games", 405),
        ("POST /", 405),
    ] {
        let (got, _, body) = server.ask(request, "localhost", "");
        assert!(
            got == status && body.starts_with("{\"error\":") && !body.contains("games.pgn:"),
            "{request}: {got} {body}"
        );
    }
    assert_eq!(server.ask("POST /api/v1/similar", "localhost", &"x".repeat((1 << 20) + 1)).0, 413);
    for (host, status) in [("evil.test", 403), ("localhost.evil.test:80", 403), ("chess.test:8", 200), ("[::1]:8", 200)]
    {
        let (got, head, _) = server.ask("GET /", host, "");
        assert!(
            got == status && head.contains("content-security-policy: default-src 'none'; script-src 'self'"),
            "{host}"
        );
    }
    assert_eq!(Server::start(&desk, " --time-limit 0").ask("GET /api/v1/search", "localhost", "").0, 422);
}
