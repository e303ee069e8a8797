//! Eight clients on loopback, asking what the page asks, as fast as they are answered.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use crate::{
    Result,
    measure::{megabytes, percentile, pgnlike},
    references::Reference,
};

const CLIENTS: usize = 8;
const SPAN: Duration = Duration::from_secs(60);

/// Each request's seconds, and how many failed.
fn client(address: &str, requests: &[(String, String)], first: usize) -> (Vec<f64>, usize) {
    let started = Instant::now();
    let mut times = Vec::new();
    let mut errors = 0;
    for (route, body) in requests.iter().cycle().skip(first).take_while(|_| started.elapsed() < SPAN) {
        let asked = Instant::now();
        let mut answer = Vec::new();
        let request = format!(
            "POST /api/v1/{route} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        let sent = TcpStream::connect(address)
            .and_then(|mut stream| stream.write_all(request.as_bytes()).and_then(|()| stream.read_to_end(&mut answer)));
        errors += usize::from(sent.is_err() || !answer.starts_with(b"HTTP/1.1 200"));
        times.push(asked.elapsed().as_secs_f64());
    }
    (times, errors)
}

pub fn run(index: &Path, references: &[Reference]) -> Result<()> {
    let words = [
        "queen+sacrifice+wins",
        "sharp+Sicilian+white+wins+2400%2B",
        "Carlsen+rook+endgame+as+black",
        "KID+1990s+draws",
    ];
    let mut requests = Vec::new();
    for (number, Reference { file, fen, .. }) in references.iter().enumerate() {
        let pgn = std::fs::read_to_string(file)?;
        let searching = format!("search?facets=true&q={}", words[number % words.len()]);
        let last = if number % 4 == 0 {
            ("players?name=Carlsen".into(), String::new())
        } else {
            ("similar?facets=true".into(), fen.clone())
        };
        requests.extend([
            ("similar?facets=true".into(), pgn.clone()),
            ("game".into(), pgn),
            (searching, String::new()),
            last,
        ]);
    }
    let mut server =
        pgnlike(index, "serve").args(["--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut line = String::new();
    BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut line)?;
    let address = line.trim().trim_start_matches("http://").trim_end_matches('/');
    let requests = &requests;
    let (results, memory): (Vec<_>, Vec<_>) = std::thread::scope(|scope| {
        let clients: Vec<_> =
            (0..CLIENTS).map(|number| scope.spawn(move || client(address, requests, number * 19))).collect();
        let sample = |_| {
            std::thread::sleep(SPAN / 6);
            format!("{:.0}", megabytes(server.id(), "RssAnon").unwrap_or(0.0))
        };
        let memory = (0..6).map(sample).collect();
        (clients.into_iter().filter_map(|client| client.join().ok()).collect(), memory)
    });
    server.kill()?;
    server.wait()?;
    let (mut times, errors): (Vec<_>, usize) =
        (results.iter().flat_map(|result| result.0.clone()).collect(), results.iter().map(|result| result.1).sum());
    let [median, slow] = [0.5, 0.95].map(|share| 1e3 * percentile(&mut times, share));
    println!(
        "serve, {CLIENTS} clients: {} requests, {errors} errors, median {median:.0} ms, 95th percentile {slow:.0} ms",
        times.len()
    );
    println!("  heap every 10 s: {} MB", memory.join(", "));
    Ok(())
}
