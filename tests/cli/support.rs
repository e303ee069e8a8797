//! A folder to run the binary in, and games to give it.

use std::{
    fmt::Write as _,
    fs,
    io::Write as _,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;
use shakmaty::{Chess, Position, san::SanPlus};

pub const CLASSICS: &str = include_str!("../../samples/classics.pgn");
pub const OPERA: &str = include_str!("../../samples/opera.pgn");

pub fn classics() -> Vec<String> {
    CLASSICS.split("[Event ").skip(1).map(|game| format!("[Event {game}")).collect()
}

/// Distinct games of random moves, by 20 players over 50 years.
pub fn random_games(seed: u64, count: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut text = String::new();
    for _ in 0..count {
        let white = rng.u8(..10);
        let black = rng.u8(10..20);
        let result = ["1-0", "0-1", "1/2-1/2"][rng.usize(..3)];
        let year = rng.u32(1950..2000);
        let ratings = [rng.u32(2000..2800), rng.u32(2000..2800)];
        _ = write!(
            text,
            "[White \"p{white}\"]\n[Black \"p{black}\"]\n[Date \"{year}.??.??\"]\n[Result \"{result}\"]\n"
        );
        _ = write!(text, "[WhiteElo \"{}\"]\n[BlackElo \"{}\"]\n\n", ratings[0], ratings[1]);
        let mut position = Chess::default();
        for ply in 0..rng.usize(12..60) {
            let Some(chosen) = rng.choice(position.legal_moves()) else { break };
            let number = if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() };
            _ = write!(text, "{number}{} ", SanPlus::from_move_and_play_unchecked(&mut position, chosen));
        }
        _ = write!(text, "{result}\n\n");
    }
    text
}

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Outcome {
    #[track_caller]
    pub fn ok(self) -> Outcome {
        assert_eq!(self.status, 0, "{}", self.err);
        self
    }

    #[track_caller]
    pub fn fails_with(&self, words: &str) {
        assert!(self.status == 2 && self.err.contains(words), "status {}: {}", self.status, self.err);
    }

    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A binary for another processor is started through the emulator that `PGNLIKE_TEST_RUNNER` names.
fn pgnlike() -> Command {
    let binary = env!("CARGO_BIN_EXE_pgnlike");
    let Some(runner) = std::env::var_os("PGNLIKE_TEST_RUNNER") else { return Command::new(binary) };
    let mut command = Command::new(runner);
    command.arg(binary);
    command
}

pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    /// With these games in `games.pgn` and in the default index.
    pub fn with(pgn: &str) -> Desk {
        let desk = Desk::new();
        desk.write("games.pgn", pgn);
        desk.write("opera.pgn", OPERA);
        desk.run("index games.pgn").ok();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// Arguments are parted by spaces, and `_` stands for a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = pgnlike();
        command.args(arguments.split(' ').map(|argument| argument.replace('_', " "))).current_dir(self.0.path());
        command
            .env_remove("PGNLIKE_INDEX")
            .env_remove("PGNLIKE_ENGINE")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        finish(&mut self.command(arguments), input.as_ref())
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.feed(arguments, "")
    }

    /// Runs the binary under a shell's `ulimit`.
    #[cfg(unix)]
    pub fn limited(&self, limit: &str, arguments: &str) -> Outcome {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_pgnlike")]).current_dir(self.0.path());
        finish(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), b"")
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        let outcome = self.run(&format!("{arguments} --format json"));
        assert!(outcome.status < 2, "{arguments}: {}", outcome.err);
        outcome.lines()
    }

    /// One field of each object that a command prints.
    #[track_caller]
    pub fn column(&self, arguments: &str, field: &str) -> Vec<String> {
        self.json(arguments)
            .iter()
            .map(|line| line[field].as_str().map_or(line[field].to_string(), String::from))
            .collect()
    }

    #[track_caller]
    pub fn count(&self, flags: &str) -> u64 {
        let outcome = self.run(format!("query --count {flags}").trim());
        outcome.out.trim().parse().expect(&outcome.err)
    }

    /// Every game of an index, in full and in a fixed order.
    #[track_caller]
    pub fn contents(&self, index: &str) -> String {
        self.run(&format!("query --limit 0 --format json --index {index}")).ok().out
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let mut files: Vec<_> = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
        files.sort();
        files
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_vec();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { status: output.status.code().unwrap_or(-1), out: text(output.stdout), err: text(output.stderr) }
}

pub fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}

#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "gave up waiting");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[cfg(unix)]
pub fn signal(name: &str, process: impl ToString) -> bool {
    Command::new("sh")
        .args(["-c", &format!("kill -{name} {}", process.to_string())])
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}
