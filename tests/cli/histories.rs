//! Random histories of files that are written, changed, renamed, indexed, removed and merged, with runs that are
//! interrupted, against a plain model.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::Write,
    time::{Duration, Instant},
};

use fastrand::Rng;
use flate2::{Compression, write::GzEncoder};

use crate::support::*;

/// Many games share each of these, and differ only in their opponents.
const LINES: [&str; 2] = ["1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0", "1. d4 f5 2. Bg5 h6 3. Bh4 g5 4. e3 1-0"];
const PLIES: u64 = 7;
const OPPONENTS: [&str; 6] = ["Novak, Jan", "Novak, Jana", "Ольхин, Иван", "Кедров, Олег", "Wang, Yu", "Wang, Yue"];
const HISTORIES: u64 = 8;
const STEPS: usize = 16;

/// An opponent and a day. Another day is a correction within one file, and another game in another.
type Copy = (usize, u8);

#[derive(Default)]
struct File {
    /// The last is its name now.
    names: Vec<String>,
    /// The day of each opponent's game that it holds.
    content: BTreeMap<usize, u8>,
    /// For each opponent, the day that was indexed last.
    shown: BTreeMap<usize, u8>,
    stored: BTreeSet<Copy>,
    /// Read by a run that was interrupted, or not.
    perhaps_stored: BTreeSet<Copy>,
    /// Opponents, since another day would be a correction of the removed game.
    removed: BTreeSet<usize>,
    /// Removed, if they were stored. The file is not to hold them again, since the model cannot tell.
    avoided: BTreeSet<usize>,
}

impl File {
    fn name(&self) -> &str {
        &self.names[self.names.len() - 1]
    }

    fn text(&self) -> String {
        let game = |(&opponent, day): (&usize, &u8)| {
            let tags = format!("[Event \"Club\"]\n[Date \"2020.01.{day:02}\"]\n[White \"Alder\"]\n[Result \"1-0\"]");
            format!("{tags}\n[Black \"{}\"]\n\n{}\n\n", OPPONENTS[opponent], LINES[opponent / 4])
        };
        format!("% {}\n{}", self.names[0], self.content.iter().map(game).collect::<String>())
    }

    fn copies(&self) -> Vec<Copy> {
        self.content
            .iter()
            .map(|(&opponent, &day)| (opponent, day))
            .filter(|it| !self.removed.contains(&it.0))
            .collect()
    }

    fn note_clean_run(&mut self) {
        self.shown.extend(self.copies());
        self.stored.extend(self.copies());
    }

    fn correct_or_add(&mut self, rng: &mut Rng) {
        for _ in 0..rng.usize(1..4) {
            let copy = (rng.usize(..OPPONENTS.len()), rng.u8(1..5));
            self.content.extend((!self.avoided.contains(&copy.0)).then_some(copy));
        }
    }
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

struct History {
    desk: Desk,
    rng: Rng,
    files: Vec<File>,
    /// What the last clean run took.
    time: Duration,
    log: Vec<String>,
}

impl History {
    fn run(&mut self, command: String) -> Outcome {
        let started = Instant::now();
        let outcome = self.desk.run(&command);
        self.time = started.elapsed();
        self.log.push(format!("{command}: {}{}", outcome.out, outcome.err));
        outcome
    }

    fn index(&mut self, place: usize) {
        let file = &mut self.files[place];
        self.desk.write(file.name(), file.text());
        file.note_clean_run();
        self.log.push(format!("{:?}", file.content));
        self.run(format!("index {}", self.files[place].name())).ok();
    }

    fn add_file(&mut self) -> usize {
        let mut file = File { names: vec![format!("file{}.pgn", self.log.len())], ..File::default() };
        file.correct_or_add(&mut self.rng);
        self.files.push(file);
        self.files.len() - 1
    }

    fn merge(&mut self) {
        let place = self.add_file();
        let file = &mut self.files[place];
        let name = file.name().to_owned();
        self.desk.write(&name, file.text());
        file.note_clean_run();
        self.run(format!("index {name} --index of-{name}")).ok();
        self.run(format!("merge of-{name}")).ok();
    }

    /// A run on a file's new content that does not come to its end, in one of four ways.
    fn interrupt(&mut self, place: usize) {
        let file = &mut self.files[place];
        let (name, text) = (file.name().to_owned(), file.text());
        file.perhaps_stored.extend(file.copies());
        let way = self.rng.u8(..4);
        self.log.push(format!("interrupted in way {way}: {:?}", file.content));
        match way {
            0 if file.removed.is_empty() => {
                self.desk.write(&name, &text.as_bytes()[..self.rng.usize(..text.len())]);
                self.run(format!("index {name}"));
                return;
            }
            // A kill after the last commit, before the notes on it are written.
            1 => {
                self.desk.write(&name, text);
                let notes = ["index/sources.json", "index/files.json", "index/versions.bin"];
                let before = notes.map(|file| fs::read(self.desk.path(file)).unwrap_or_default());
                self.run(format!("index {name}")).ok();
                notes.iter().zip(before).for_each(|(file, bytes)| self.desk.write(file, bytes));
            }
            2 => {
                self.desk.write(&name, text);
                let mut child = self.desk.command(&format!("index {name}")).spawn().unwrap();
                std::thread::sleep(self.time.mul_f64(self.rng.f64()));
                child.kill().unwrap();
                child.wait().unwrap();
            }
            _ => {
                let packed = gzipped(&text);
                self.desk.write(&name, &packed[..packed.len() - 6]);
                assert_eq!(self.run(format!("index {name}")).status, 2);
            }
        }
        if self.rng.bool() {
            self.files[place].correct_or_add(&mut self.rng);
        }
    }

    fn change(&mut self, place: usize) {
        let file = &mut self.files[place];
        let share_kept = [0, 2, 3, 3][self.rng.usize(..4)];
        file.content.retain(|_, _| self.rng.u8(..3) < share_kept);
        file.correct_or_add(&mut self.rng);
        if self.rng.bool() {
            self.interrupt(place);
        }
        self.index(place);
    }

    fn rename(&mut self, place: usize) {
        let name = format!("renamed{}.pgn", self.log.len());
        fs::rename(self.desk.path(self.files[place].name()), self.desk.path(&name)).unwrap();
        self.files[place].names.push(name);
        if self.rng.bool() { self.index(place) } else { self.remove_file(place) }
    }

    fn remove_file(&mut self, place: usize) {
        let file = self.files.remove(place);
        if self.rng.bool() {
            fs::remove_file(self.desk.path(file.name())).unwrap();
        }
        self.run(format!("remove {}", file.names.join(" "))).ok();
    }

    /// A cut-off copy takes the place of the game that is removed, so this goes on until none is left.
    fn remove_opponent(&mut self, opponent: usize) {
        let is_his = |game: &serde_json::Value| game["black"] == OPPONENTS[opponent];
        while let Some(game) = self.desk.json("query --limit 0").into_iter().find(is_his) {
            self.run(format!("remove {}", game["id"].as_str().unwrap())).ok();
        }
        for file in &mut self.files {
            file.shown.remove(&opponent);
            let doubtful: Vec<Copy> = file.perhaps_stored.extract_if(.., |copy| copy.0 == opponent).collect();
            file.avoided.extend(doubtful.iter().map(|copy| copy.0));
            file.removed.extend(file.stored.extract_if(.., |copy| copy.0 == opponent).map(|copy| copy.0));
        }
    }

    fn found(&self, command: &str) -> Vec<Copy> {
        let copy = |game: &serde_json::Value| {
            let opponent = OPPONENTS.iter().position(|name| game["black"] == *name).unwrap();
            (opponent, game["date"].as_str().unwrap()[8..].parse().unwrap())
        };
        let games = self.desk.json(command);
        assert!(games.iter().all(|game| game["plies"] == PLIES), "{command}\n{}", self.log.join("\n"));
        let mut copies: Vec<Copy> = games.iter().map(copy).collect();
        copies.sort_unstable();
        copies
    }

    fn step(&mut self) {
        let place = self.rng.usize(..self.files.len().max(1));
        match self.rng.u8(..12) {
            choice if choice == 0 || self.files.is_empty() => {
                let place = self.add_file();
                self.index(place);
            }
            1 => self.merge(),
            2 | 3 => self.rename(place),
            4 => self.remove_file(place),
            5 => {
                let opponent = self.rng.usize(..OPPONENTS.len());
                self.remove_opponent(opponent);
                self.index(place);
            }
            _ => self.change(place),
        }
        let shown: BTreeSet<Copy> = self.files.iter().flat_map(|file| file.shown.clone()).collect();
        assert_eq!(self.found("query --limit 0"), Vec::from_iter(shown), "\n{}", self.log.join("\n"));
    }

    fn assert_every_copy_can_be_had(&self) {
        let ids = self.desk.column("query --limit 0", "id").join(",");
        let had =
            BTreeSet::from_iter(if ids.is_empty() { Vec::new() } else { self.found(&format!("show {ids} --copies")) });
        let sure: BTreeSet<Copy> = self.files.iter().flat_map(|file| file.stored.clone()).collect();
        let is_possible = |copy| self.files.iter().any(|file| file.perhaps_stored.contains(copy));
        assert!(sure.is_subset(&had) && had.difference(&sure).all(is_possible), "{had:?}\n{}", self.log.join("\n"));
    }
}

#[test]
fn any_history_ends_as_one_clean_run_would_and_every_copy_can_be_had() {
    for seed in 0..HISTORIES {
        let mut history = History {
            desk: Desk::new(),
            rng: Rng::with_seed(seed),
            files: Vec::new(),
            time: Duration::ZERO,
            log: Vec::new(),
        };
        (0..STEPS).for_each(|_| history.step());
        history.assert_every_copy_can_be_had();
        history.desk.run("check").ok();
    }
}
