mod bench;

use std::time::Duration;

use strum::VariantArray;

use self::bench::{essence, flags, meanings, read, read_with};
use super::{
    meaning::Meaning,
    phrases::{patterns, vocabulary},
};
use crate::{
    deadline::Deadline,
    error::Error,
    features::{
        EndingKind, Opening,
        sacrifice::{Kind, Phase, SacrificeOutcome, Verdict},
    },
    game::{GameResult, Speed},
    ideas::Motif,
    query::{Measure, Precedence, Query, SortKey, openings},
};

const PHRASINGS: &str = include_str!("phrasings.txt");
const STYLES: [&str; 3] = ["SHARP", "QUIET", "MINIATURE"];

/// What is wrong with the reading of some words, if anything. `right` is as in the files of phrasings.
fn fault(words: &str, right: &str) -> Option<String> {
    let reading = match read(words) {
        Ok(reading) => reading,
        Err(error) => return (right != "refused").then(|| format!("refused: {words} => {error}")),
    };
    let in_flags = |written: String, style: &str| written.replace(style, &read(&style.to_lowercase()).unwrap().shown);
    let written = STYLES.into_iter().filter(|style| right.contains(style)).fold(right.replace(" noted", ""), in_flags);
    let is_noted = !reading.notes.is_empty();
    let is_right = right != "refused" && essence(&reading.query) == essence(&flags(&written));
    match (is_right, is_noted) {
        (true, false) if right.ends_with(" noted") => Some(format!("no note: {words}")),
        (true, _) => None,
        (false, true) => Some(format!("misread with a note: {words} => {}", reading.shown)),
        (false, false) => Some(format!("misread in silence: {words} => {}", reading.shown)),
    }
}

#[track_caller]
fn assert_all_right<W: AsRef<str>, R: AsRef<str>>(cases: impl IntoIterator<Item = (W, R)>) {
    let faults: Vec<_> = cases.into_iter().filter_map(|(words, right)| fault(words.as_ref(), right.as_ref())).collect();
    assert!(faults.is_empty(), "{} are wrong:\n{}", faults.len(), faults.join("\n"));
}

fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| line.split_once(" => ").unwrap())
}

#[test]
fn phrasings_as_people_type_them_are_read_rightly() {
    assert_eq!(cases(PHRASINGS).count(), 200);
    assert_all_right(cases(PHRASINGS));
}

#[test]
fn so_are_those_that_were_written_after_the_parser() {
    assert_all_right(cases(include_str!("later_phrasings.txt")));
}

#[test]
fn so_is_each_kind_of_phrase() {
    assert_all_right(cases(include_str!("kinds.txt")));
}

/// Some words that fit a pattern.
fn sample_of(pattern: &str, rng: &mut fastrand::Rng) -> String {
    let mut word = |part: &str| {
        let choices: Vec<_> = part.trim_end_matches('?').split('|').collect();
        (!part.ends_with('?') || rng.bool()).then(|| choices[rng.usize(..choices.len())].to_owned())
    };
    pattern.split_whitespace().filter_map(&mut word).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_phrase_changes_the_search_or_is_named_unless_it_is_filler() {
    let plain = read("Tal").unwrap().shown;
    let mut rng = fastrand::Rng::with_seed(6);
    let mut passed_over = 0;
    for pattern in patterns() {
        let words = format!("Tal, {}", sample_of(pattern, &mut rng));
        if read(&words).is_ok_and(|reading| reading.shown == plain && reading.notes.is_empty()) {
            let is_grammar =
                |it: &Meaning| matches!(it, Meaning::Filler | Meaning::Link(_) | Meaning::LeadIn | Meaning::Noun(_));
            assert!(meanings(&words)[1..].iter().all(is_grammar), "{words}");
            passed_over += 1;
        }
    }
    assert!((1..60).contains(&passed_over), "{passed_over}");
}

#[test]
fn a_word_that_means_nothing_is_refused_by_name_wherever_it_stands() {
    let sentences: Vec<_> = cases(PHRASINGS).filter(|(_, right)| *right != "refused").map(|(words, _)| words).collect();
    let mut rng = fastrand::Rng::with_seed(7);
    for stray in ["😀", "♞", "§", "xyzzy", "weird", "gun", "zq9"].into_iter().cycle().take(70) {
        let mut words: Vec<_> = sentences[rng.usize(..sentences.len())].split(' ').collect();
        words.insert(rng.usize(..=words.len()), stray);
        let words = words.join(" ");
        let error = read(&words).err().unwrap_or_else(|| panic!("{words}")).to_string();
        assert!(error.contains(&format!("\"{stray}\"")), "{words}: {error}");
    }
}

#[test]
fn a_plan_belongs_to_the_side_that_the_sentence_gives_it() {
    assert_all_right([
        ("positional exchange sacrifice", "--motif positional-exchange-sacrifice"),
        (
            "Petrosian positional queen sac",
            "--player Petrosian --motif positional-sacrifice --sacrifice queen --side player --sacrificed-by player",
        ),
        ("Karpov against a bad bishop", "--player Karpov --motif bad-bishop --side player"),
        ("Karpov with a bad bishop", "--player Karpov --motif bad-bishop --side opponent"),
        ("Spassky gets squeezed by Karpov", "--player Spassky --player Karpov --motif squeeze --side opponent"),
        ("Kramnik queenless middlegames", "--player Kramnik --motif queenless-middlegame"),
        ("kingside attack by black", "--motif king-attack --side black"),
        ("Carlsen 1-0 Caruana", "--white Carlsen --black Caruana --result 1-0"),
        ("Tal castles queenside", "--player Tal --pattern O-O-O --side player"),
        ("black castles short", "--pattern O-O --side black"),
        ("Tal pins but falls to a fork", "refused"),
    ]);
}

#[test]
fn motifs_go_by_the_names_that_players_give_them() {
    assert_all_right(cases(
        "zugzwang => --motif zugzwang
Alekhine's gun => --motif tripled-heavy-pieces
overloaded piece => --motif overloading
desperado => --motif desperado
queen and bishop battery => --motif battery
stalemate tricks => --motif stalemate-trick
transformation of advantages => --motif transformation",
    ));
}

#[test]
fn the_phrases_of_release_1_keep_their_meaning() {
    assert_all_right(cases(include_str!("release_1.txt")));
}

fn names_of<T: VariantArray + Copy + Into<&'static str>>() -> impl Iterator<Item = &'static str> {
    T::VARIANTS.iter().map(|&value| value.into())
}

#[test]
fn every_motif_and_ending_can_be_said_as_it_is_printed() {
    for &motif in Motif::VARIANTS {
        let name: &str = motif.into();
        let right = format!("--motif {name}");
        assert_all_right([name, &name.replace('-', " "), motif.words()].map(|words| (words.to_owned(), &right)));
        assert_all_right([(format!("no {}", motif.words()), format!("--no-motif {name}"))]);
    }
    for &ending in EndingKind::VARIANTS {
        let name: &str = ending.into();
        assert_all_right(
            [format!("{name} endgame"), ending.words().into()].map(|words| (words, format!("--endgame {name}"))),
        );
    }
}

#[test]
fn a_lead_can_be_asked_for_in_every_ending() {
    for &ending in EndingKind::VARIANTS {
        let shown = read(&format!("{}, a pawn up", ending.words())).unwrap().shown;
        assert!(shown.contains("(lead >= 1 #"), "{shown}");
    }
}

#[test]
fn every_label_of_a_game_or_a_sacrifice_can_be_said() {
    assert_all_right(names_of::<Speed>().map(|name| (name, format!("--speed {name}"))));
    assert_all_right(GameResult::ALL.map(|result| (result.text(), format!("--result {}", result.text()))));
    assert_all_right(names_of::<Kind>().map(|name| (format!("{name} sacrifice"), format!("--sacrifice {name}"))));
    assert_all_right(names_of::<Phase>().map(|name| (format!("{name} sacrifice"), format!("--phase {name}"))));
    assert_all_right(
        names_of::<SacrificeOutcome>().map(|name| (format!("sacrifice outcome {name}"), format!("--outcome {name}"))),
    );
    for name in names_of::<Verdict>() {
        let right = if name == "sound" { "--sound".into() } else { format!("--verdict {name}") };
        assert_all_right([(format!("{name} sacrifice"), right)]);
    }
}

#[test]
fn every_order_can_be_said() {
    for key in SortKey::all() {
        let name = key.name();
        assert_all_right([(format!("sorted by {}", name.replace('-', " ")), format!("--sort {name}"))]);
    }
}

#[test]
fn all_these_filters_can_be_said() {
    let said = [
        "Tal wins with a sound queen sacrifice and a fork, no pawn sacrifice, no pin, 2 to 4 sacrifices",
        "a speculative endgame sacrifice that failed",
        "sharpness 100-400, tension 2-9, middlegame tension 1-5, measured",
        "white Tal black Keres at Linares, sicilian but not najdorf, B20-B99, 1990s, rated 2400-2800, 20-60 moves",
        "rook ending without a pawn ending, KRPvKR, blitz in March 2021, long castling",
        "round 5, termination time, no bots, beauty 1-9, upset 100-300, comeback 2-5",
        "1500 beats 2000, famous, 1.e4 c5, no castling",
        "white rated 2200+, black rated 2300+, sicilian 6.Bg5",
    ];
    let mut shown = String::new();
    for words in said {
        let reading = read(words).unwrap();
        assert_eq!(essence(&reading.query), essence(&flags(&reading.shown)), "{words}");
        shown += &format!("{} ", reading.shown);
    }
    let names = "player white black player-elo opponent-elo white-elo black-elo no-bots event famous round year date speed \
        result termination opening no-opening eco opening-moves played endgame no-endgame material motif no-motif pattern \
        no-pattern side sacrifice no-sacrifice sacrificed-by sound verdict outcome phase measured";
    let bounds = Measure::VARIANTS.iter().flat_map(|it| ["min", "max"].map(|bound| format!("{bound}-{}", it.name())));
    for name in names.split_whitespace().map(String::from).chain(bounds) {
        assert!(shown.contains(&format!("--{name} ")), "no words say --{name}");
    }
}

#[test]
fn openings_can_be_said_as_they_are_printed() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut family = "";
    for opening in Opening::all() {
        let starts_family =
            std::mem::replace(&mut family, opening.family()) != opening.family() && !opening.name().contains(':');
        if starts_family || rng.u8(..25) == 0 {
            let reading = read(opening.name()).unwrap_or_else(|error| panic!("{}: {error}", opening.name()));
            assert_eq!(reading.query.filters.openings(), [opening.name()], "{}", reading.shown);
            assert!(openings::named(opening.name()).contains(&opening), "{}", opening.name());
        }
    }
}

#[test]
fn words_go_with_the_players_that_flags_name() {
    for (given, words, right) in [
        ("--player Tal", "wins with a fork", "--player Tal --result win --motif fork --side player"),
        ("--player Tal", "Keres wins", "--player Tal --player Keres --result loss"),
        ("--black Tal", "beats Keres", "--black Tal --white Keres --result 0-1"),
        ("--year 1960", "Tal 1970", "--player Tal --year 1960"),
    ] {
        let reading = read_with(words, flags(given), Precedence::Given, Deadline::default()).unwrap();
        assert_eq!(essence(&reading.query), essence(&flags(right)), "{words}");
    }
}

#[test]
fn a_refusal_names_the_word_and_a_note_the_other_reading() {
    for (words, named) in [
        ("Carlsen xyzzy wins", "\"xyzzy\""),
        ("Bodvinikk", "\"Botvinnik, Mikhail\""),
        ("no Tal", "\"no Tal\""),
        ("37", "\"37\""),
        ("sicilian without", "\"without\""),
        ("Tal Keres Geller", "\"Geller\" would be a third"),
        ("failed minority attack", "\"failed\""),
        ("black", "\"black\""),
        ("game.pgn", "--like"),
    ] {
        let error = read(words).err().unwrap_or_else(|| panic!("{words}")).to_string();
        assert!(error.contains(named), "{error}");
    }
    for (words, offered) in [
        ("Taimanov wins", "--opening Taimanov"),
        ("Taimanov", "--player Taimanov"),
        ("Tal quen sacrifice", "\"queen\""),
        ("Magnus Carlson", "\"Carlsen\""),
        ("Tal hastings", "the event"),
        ("London 2018", "--event London"),
        ("1800-2000", "years 1800-2000"),
        ("Tal opposite castling pawn storm", "belongs to both"),
    ] {
        let notes = read(words).unwrap().notes;
        assert!(notes.iter().any(|note| note.to_string().contains(offered)), "{words}: {notes:?}");
    }
}

#[test]
fn words_obey_the_limits_of_length_and_time() {
    for words in ["Tal ".repeat(61), "a-".repeat(61), "x".repeat(2401), "?!".into()] {
        assert!(read(&words).err().unwrap().to_string().contains("from 1 to 60 words"));
    }
    let past = Deadline::after(Duration::ZERO);
    while past.check().is_ok() {}
    assert!(matches!(read_with("Tal sicilian", Query::default(), Precedence::Given, past), Err(Error::TimedOut)));
}

#[test]
fn random_words_give_an_error_or_the_flags_that_are_shown() {
    let odd =
        ["Tal", "Najdorf", "2400+", "1990s", "é", "-", "#", "1e9", "99999999999", "Bxh7", "2024-02-30", "9R", "12"];
    let known: Vec<_> = vocabulary().iter().copied().collect();
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..300 {
        let length = rng.usize(1..6);
        let mut word = || if rng.u8(..3) == 0 { odd[rng.usize(..odd.len())] } else { known[rng.usize(..known.len())] };
        let words = std::iter::repeat_with(&mut word).take(length).collect::<Vec<_>>().join(" ");
        if let Ok(reading) = read(&words) {
            let shown = reading.shown.replace("--year -", "--year=-");
            assert_eq!(essence(&reading.query), essence(&flags(&shown)), "{words}");
        }
    }
}
