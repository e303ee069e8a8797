//! A server on loopback that answers as the four services' documents say, and fails on request.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::Command,
    sync::{Arc, Mutex, MutexGuard},
};

use crate::support::{Desk, Outcome, finish};

/// 2024-05-01, 00:00:00 UTC.
pub const MAY: u64 = 1_714_521_600_000;

pub struct Request {
    pub target: String,
    pub headers: BTreeMap<String, String>,
}

impl Request {
    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.target.split(['?', '&']).skip(1).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }
}

pub enum Mishap {
    None,
    /// A status with its headers, each ending in a line break.
    Answer(u16, String),
    /// Closes the connection after so many bytes of a body whose length it gave.
    BreakOff(usize),
    /// The same with no length given, so that only the text shows the loss.
    EndEarly(usize),
    /// Stays silent after so many bytes, until the client leaves.
    Stall(usize),
    IgnoreRange,
}

pub struct LichessGame {
    /// In milliseconds after `MAY`, within that day.
    pub start: u64,
    /// Without the tags of its start.
    pub pgn: String,
}

#[derive(Default)]
pub struct Site {
    pub lichess: BTreeMap<String, Vec<LichessGame>>,
    pub files: BTreeMap<String, Vec<u8>>,
    /// One for each of the next requests.
    pub mishaps: VecDeque<Mishap>,
    pub requests: Vec<Request>,
}

impl Site {
    fn stream(&self, request: &Request, name: &str) -> Option<Vec<u8>> {
        let time = |name| request.parameter(name).map(|time| time.parse::<u64>().unwrap());
        let span = time("since").unwrap_or(0)..time("until").unwrap_or(u64::MAX);
        let is_asked_for = |game: &&LichessGame| {
            span.contains(&(MAY + game.start))
                && (request.parameter("ongoing") == Some("true") || !game.pgn.ends_with('*'))
        };
        let mut games: Vec<_> = self.lichess.get(name)?.iter().filter(is_asked_for).collect();
        games.sort_by_key(|game| game.start);
        if request.parameter("sort") != Some("dateAsc") {
            games.reverse();
        }
        let text = |game: &LichessGame| {
            let seconds = game.start / 1000;
            let time = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
            format!("[UTCDate \"2024.05.01\"]\n[UTCTime \"{time}\"]\n{}\n\n\n", game.pgn)
        };
        Some(games.into_iter().map(text).collect::<String>().into())
    }

    /// The status, the headers and the body.
    fn answer(&self, request: &Request, heeds_range: bool) -> (u16, String, Vec<u8>) {
        let path = request.target.split('?').next().unwrap();
        let body = match path.strip_prefix("/api/games/user/") {
            Some(name) => self.stream(request, name),
            None => self.files.get(path).cloned(),
        };
        let Some(body) = body else { return (404, String::new(), b"<html>\x1b[31m no".into()) };
        let etag = format!("\"{}\"", xxhash_rust::xxh3::xxh3_64(&body));
        if request.headers.get("if-none-match") == Some(&etag) {
            return (304, String::new(), Vec::new());
        }
        let Some(range) = request.headers.get("range").filter(|_| heeds_range) else {
            return (200, format!("ETag: {etag}\r\n"), body);
        };
        let first: usize = range.trim_start_matches("bytes=").trim_end_matches('-').parse().unwrap();
        let headers = format!("ETag: {etag}\r\nContent-Range: bytes {first}-{}/{}\r\n", body.len() - 1, body.len());
        if first < body.len() { (206, headers, body[first..].into()) } else { (416, String::new(), Vec::new()) }
    }
}

fn converse(mut stream: TcpStream, shared: &Mutex<Site>) {
    let mut lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let Some(first) = lines.next() else { return };
    let header = |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()));
    let request =
        Request { target: first.split(' ').nth(1).unwrap().into(), headers: lines.filter_map(header).collect() };

    let mut site = shared.lock().unwrap();
    let mishap = site.mishaps.pop_front().unwrap_or(Mishap::None);
    let (status, mut headers, mut body) = match &mishap {
        Mishap::Answer(status, headers) => (*status, headers.clone(), format!("{:?}", request.headers).into()),
        _ => site.answer(&request, !matches!(mishap, Mishap::IgnoreRange)),
    };
    site.requests.push(request);
    drop(site);

    if !matches!(mishap, Mishap::EndEarly(_)) {
        headers += &format!("Content-Length: {}\r\n", body.len());
    }
    if let Mishap::BreakOff(length) | Mishap::EndEarly(length) | Mishap::Stall(length) = mishap {
        body.truncate(length);
    }
    _ = write!(stream, "HTTP/1.1 {status} -\r\nConnection: close\r\n{headers}\r\n")
        .and_then(|()| stream.write_all(&body));
    if matches!(mishap, Mishap::Stall(_)) {
        _ = stream.read(&mut [0]);
    }
}

pub struct StandIn {
    pub url: String,
    site: Arc<Mutex<Site>>,
}

impl StandIn {
    pub fn start() -> StandIn {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stand_in = StandIn { url: format!("http://{}", listener.local_addr().unwrap()), site: Arc::default() };
        let site = stand_in.site.clone();
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| converse(stream, &site)));
        stand_in
    }

    pub fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    pub fn fail(&self, mishaps: impl IntoIterator<Item = Mishap>) {
        self.site().mishaps.extend(mishaps);
    }

    /// Those since the last call.
    pub fn requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.site().requests)
    }

    pub fn targets(&self) -> Vec<String> {
        self.requests().into_iter().map(|request| request.target).collect()
    }

    /// A command for which this is all four services.
    pub fn command(&self, desk: &Desk, arguments: &str) -> Command {
        let mut command = desk.command(arguments);
        for service in ["LICHESS", "CHESSCOM", "TWIC", "LICHESS_DATABASE"] {
            command.env(format!("PGNLIKE_{service}_URL"), &self.url);
        }
        command.env_remove("PGNLIKE_CONTACT").env_remove("PGNLIKE_LICHESS_TOKEN");
        command
    }

    /// Runs `fetch`, with pauses that take no time.
    pub fn fetch(&self, desk: &Desk, arguments: &str) -> Outcome {
        finish(&mut self.command(desk, format!("fetch --pause 0 {arguments}").trim()), b"")
    }
}
