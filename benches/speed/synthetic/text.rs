//! Writes a synthetic game as Lichess does: its tags, a clock after every move, and in some games an evaluation too.

use std::fmt::Write;

use fastrand::Rng;
use shakmaty::san::SanPlus;

use crate::floor::Model;

/// A month has about 100 million games.
const GAMES_A_SECOND: u32 = 38;
const PLAYERS: f64 = 2_500_000.0;
const ANALYSED_SHARE: f64 = 0.07;
const TOURNAMENT_SHARE: f64 = 0.1;
const GAMES_BETWEEN_TOURNAMENTS: u32 = 2000;
const FORFEITED_SHARE: f64 = 0.3;

#[derive(Clone, Copy)]
struct Clock {
    speed: &'static str,
    seconds: u32,
    increment: u32,
}

/// The commonest stand more than once.
const CLOCKS: [Clock; 10] = [
    Clock { speed: "Bullet", seconds: 60, increment: 0 },
    Clock { speed: "Bullet", seconds: 60, increment: 0 },
    Clock { speed: "Bullet", seconds: 120, increment: 1 },
    Clock { speed: "Blitz", seconds: 180, increment: 0 },
    Clock { speed: "Blitz", seconds: 180, increment: 0 },
    Clock { speed: "Blitz", seconds: 180, increment: 2 },
    Clock { speed: "Blitz", seconds: 300, increment: 0 },
    Clock { speed: "Blitz", seconds: 300, increment: 3 },
    Clock { speed: "Rapid", seconds: 600, increment: 0 },
    Clock { speed: "Classical", seconds: 1800, increment: 0 },
];

/// The lower a player's number, the more games they have.
pub fn handle(player: u32) -> String {
    let mut rng = Rng::with_seed(player.into());
    let mut handle = String::new();
    for _ in 0..rng.usize(3..6) {
        handle.extend(
            ["bcdfghklmnprstvz", "aeiou"].map(|letters| letters.as_bytes()[rng.usize(..letters.len())] as char),
        );
    }
    match rng.u8(..4) {
        0 => handle,
        1 => format!("{handle}_{}", rng.u8(..100)),
        2 => format!("{handle}{}", rng.u16(1950..2015)),
        _ => handle[..1].to_uppercase() + &handle[1..],
    }
}

fn rating(player: u32, rng: &mut Rng) -> u32 {
    let mut own_rng = Rng::with_seed(!u64::from(player));
    500 + (0..3).map(|_| own_rng.u32(..750)).sum::<u32>() + rng.u32(..60)
}

fn link(mut rng: Rng) -> String {
    (0..8).map(|_| rng.alphanumeric()).collect()
}

fn write_tags(number: u32, model: &Model, clock: Clock, rng: &mut Rng, out: &mut String) {
    let second = number / GAMES_A_SECOND;
    let date = format!("2025.01.{:02}", 1 + second / 86_400 % 31);
    let [white, black] = [(); 2].map(|()| (rng.f64().powi(2) * PLAYERS) as u32);
    let tournament = u64::from(number / GAMES_BETWEEN_TOURNAMENTS + rng.u32(..20));
    let kind = match rng.f64() < TOURNAMENT_SHARE {
        true => format!("tournament https://lichess.org/tournament/{}", link(Rng::with_seed(tournament))),
        false => "game".into(),
    };
    let gain = rng.i8(-9..10);
    let tags = [
        ("Event", format!("Rated {} {kind}", clock.speed)),
        ("Site", format!("https://lichess.org/{}", link(rng.fork()))),
        ("Date", date.clone()),
        ("Round", "-".into()),
        ("White", handle(white)),
        ("Black", handle(black)),
        ("Result", model.tag("Result").into()),
        ("UTCDate", date),
        ("UTCTime", format!("{:02}:{:02}:{:02}", second / 3600 % 24, second / 60 % 60, second % 60)),
        ("WhiteElo", rating(white, rng).to_string()),
        ("BlackElo", rating(black, rng).to_string()),
        ("WhiteRatingDiff", format!("{gain:+}")),
        ("BlackRatingDiff", format!("{:+}", -gain)),
        ("ECO", model.tag("ECO").into()),
        ("Opening", format!("Synthetic Opening: Variation {}", model.tag("ECO"))),
        ("TimeControl", format!("{}+{}", clock.seconds, clock.increment)),
        ("Termination", if rng.f64() < FORFEITED_SHARE { "Time forfeit" } else { "Normal" }.into()),
    ];
    tags.iter().for_each(|(name, value)| out.extend(["[", name, " \"", value, "\"]\n"]));
}

pub fn write_game(number: u32, model: &Model, moves: &[SanPlus], rng: &mut Rng, out: &mut String) {
    let clock = CLOCKS[rng.usize(..CLOCKS.len())];
    write_tags(number, model, clock, rng, out);
    out.push('\n');
    let mut seconds_left = [clock.seconds; 2];
    let mut pawns = (rng.f64() < ANALYSED_SHARE).then_some(0.2);
    for (ply, played) in moves.iter().enumerate() {
        _ = write!(out, "{}{} {played} {{ ", ply / 2 + 1, if ply % 2 == 0 { "." } else { "..." });
        if let Some(pawns) = &mut pawns {
            *pawns += rng.f64() - 0.5;
            _ = write!(out, "[%eval {pawns:.2}] ");
        }
        let left = &mut seconds_left[ply % 2];
        *left = *left + clock.increment - rng.u32(..=*left / 12);
        _ = write!(out, "[%clk 0:{:02}:{:02}] }} ", *left / 60, *left % 60);
    }
    out.extend([model.tag("Result"), "\n\n"]);
}
