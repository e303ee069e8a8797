//! `fetch`, against stand-ins alone.

mod accounts;
mod archives;
mod manners;
mod me;
pub mod stand_in;

use self::stand_in::{LichessGame, StandIn};
use crate::support::*;

/// One of 64 short games that all differ, with clocks and an evaluation. White's rating rises with its number.
pub fn game(number: usize, player: &str) -> String {
    let [first, second] = [number % 8, number / 8].map(|file| char::from(b'a' + file as u8));
    format!(
        "[Event \"Rated blitz game\"]\n[Site \"https://lichess.org/game{number:04}\"]\n[White \"{player}\"]\n\
        [Black \"rival{number}\"]\n[Result \"1-0\"]\n[WhiteElo \"{}\"]\n[BlackElo \"3000\"]\n\n\
        1. {first}3 {{ [%eval 0.1] [%clk 0:03:00] }} 1... {second}6 {{ [%eval 0.2] [%clk 0:02:59] }} 1-0",
        2000 + number
    )
}

fn games(numbers: std::ops::Range<usize>, player: &str) -> Vec<u8> {
    numbers.map(|number| game(number, player) + "\n\n").collect::<String>().into()
}

/// Alder77 has played so many games on Lichess, three in each second.
pub fn lichess_with(count: usize) -> StandIn {
    let stand_in = StandIn::start();
    let played = (0..count).map(|number| LichessGame { start: number as u64 * 334, pgn: game(number, "Alder77") });
    stand_in.site().lichess.insert("alder77".into(), played.collect());
    stand_in
}

/// Asserts that the index has the games with these numbers, each whole, and nothing else.
#[track_caller]
fn assert_holds(desk: &Desk, numbers: impl IntoIterator<Item = usize>) {
    let hits = desk.json("query --limit 0");
    assert!(hits.iter().all(|hit| hit["plies"] == 2 && hit["result"] == "1-0"), "{hits:?}");
    let mut found: Vec<usize> = hits.iter().map(|hit| hit["black"].as_str().unwrap()[5..].parse().unwrap()).collect();
    found.sort_unstable();
    assert_eq!((found, desk.count("--set-aside")), (Vec::from_iter(numbers), 0));
}
