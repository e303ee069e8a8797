//! Filters on a game's tags and ratings, and how flags and words go together.

use crate::support::Desk;

const GAMES: &str = r#"
[White "Alder"] [Black "Birch"] [WhiteElo "2000"] [BlackElo "2350"] [Round "1.2"] [TimeControl "180+2"] [Termination "Time forfeit"]
1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Bg5 e6 1-0

[White "Cedar"] [Black "Alder"] [WhiteElo "1900"] [BlackElo "2000"] [Round "10"] [WhiteTitle "BOT"] [Termination "Normal"]
1. f3 e5 2. g4 Qh4# 0-1

[White "Elm"] [Black "Birch"] [WhiteElo "2400"] [BlackElo "2350"] [Round "1.1"]
1. e4 e6 2. Nf3 Nf6 3. Ng1 Ng8 4. Nf3 Nf6 5. Ng1 Ng8 1/2-1/2

[White "Fir"] [Black "Gum"] [Round "?"] [Termination "Fir won by resignation"]
1. e4 e5 2. Nf3 d6 3. Ng5 Qxg5 4. Nc3 Qd8 5. Bc4 Be7 6. d3 h6 7. O-O a6 8. a3 Nc6 9. Be3 Bg5 1-0
"#;

#[test]
fn each_filter_keeps_just_its_games() {
    let desk = Desk::with(&GAMES.replace("] [", "]\n[").replace("]\n1.", "]\n\n1."));
    for (flags, whites) in [
        ("--round 1", "Alder Elm"),
        ("--round 1.2", "Alder"),
        ("game 10", "Cedar"),
        ("--termination time", "Alder"),
        ("--termination normal", "Cedar Elm Fir"),
        ("--termination checkmate,repetition", "Cedar Elm"),
        ("--termination resignation", "Fir"),
        ("--no-bots", "Alder Elm Fir"),
        ("--player Alder --opponent-elo 2300-", "Alder"),
        ("--player Birch --player-elo 2300-2400 --opponent-elo -2100", "Alder"),
        ("--opponent-elo 2300", "Alder Elm"),
        ("--result decisive --player-elo -1950", ""),
        ("--white-elo -1950", "Cedar"),
        ("Alder wins against 2300+", "Alder"),
        ("--min-upset 350", "Alder"),
        ("--min-upset 351", ""),
        ("--min-comeback 3", "Fir"),
        ("--opening-moves 1.e4,c5", "Alder"),
        ("--played 6.Bg5", "Alder"),
        ("--played 1-10.Bg5", "Alder Fir"),
        ("--no-pattern O-O", "Alder Cedar Elm"),
        // Words never widen a flag.
        ("--speed blitz no blitz", "Alder"),
        ("--opening Sicilian french", "Alder"),
    ] {
        let run = desk.run(&format!("query {flags} --format json"));
        let mut found: Vec<_> = run.lines().iter().map(|game| game["white"].as_str().unwrap().to_owned()).collect();
        found.sort();
        assert_eq!(found.join(" "), whites, "{flags}");
    }
    let measures = |white: &str| desk.json(&format!("query --white {white}"))[0]["measures"].to_string();
    assert_eq!(measures("Alder"), r#"{"comeback":0.0,"upset":350.0}"#);
    assert_eq!(measures("Fir"), r#"{"comeback":3.0,"upset":null}"#);
}

#[test]
fn a_famous_game_is_found_by_its_name_and_can_be_the_reference() {
    let desk = Desk::with(crate::support::CLASSICS);
    assert_eq!(desk.column("query opera game", "white"), ["Morphy, Paul"]);
    assert_eq!(desk.column("query games like the opera game", "id"), desk.column("query --like ymdkjfdd2v", "id"));
    desk.run("query pearl of Zandvoort").fails_with("Euwe – Alekhine, 1935");
}
