use crate::support::*;

#[test]
fn a_profile_agrees_with_the_players_games() {
    let desk = Desk::with(CLASSICS);
    let profiles = desk.json("players Fischer Morphy");
    let (fischer, games) = (&profiles[0], desk.json("query --player Fischer --limit 0"));
    let own = |game: &serde_json::Value| {
        let is_own = |it: &&serde_json::Value| {
            it["kind"] != "pawn" && game[it["side"].as_str().unwrap()] == "Fischer, Robert James"
        };
        game["sacrifices"].as_array().unwrap().iter().filter(is_own).count()
    };
    assert_eq!(
        (&fischer["name"], &fischer["games"], &fischer["score"]),
        (&"Fischer, Robert James".into(), &5.into(), &100.0.into())
    );
    assert_eq!(fischer["sacrifices"], games.iter().map(own).sum::<usize>());
    assert_eq!((&fischer["as_black"]["games"], &fischer["archive"]["games"]), (&2.into(), &classics().len().into()));
    assert_eq!(fischer["spectacular_games"][0]["id"], desk.json("query --player Fischer --sort beauty")[0]["id"]);
    assert_eq!(desk.column("players Fischer --year 1963", "games"), ["2"]);
    assert_eq!(desk.column("players Kasparov --result loss", "games"), ["1"]);
    let text = desk.run("players Fischer Morphy").ok().out;
    assert!(text.lines().next().unwrap().split("  ").filter(|cell| !cell.is_empty()).count() == 3, "{text}");
    assert_eq!(desk.run("players Fisher").status, 1);
}

#[test]
fn rankings_keep_to_their_floor_and_order() {
    let desk = Desk::with(CLASSICS);
    let ranking = desk.json("players --sort sacrifices --min-games 3");
    assert!(ranking.len() > 5 && ranking.iter().all(|player| player["games"].as_u64() >= Some(3)));
    assert!(ranking.is_sorted_by_key(|player| -player["sacrifices_per_100_games"].as_f64().unwrap()));
    let similar = desk.json("players --similar Morphy --min-games 3");
    assert!(
        similar.len() == ranking.len() - 1
            && similar.is_sorted_by_key(|player| -player["similarity"].as_f64().unwrap())
    );
    assert!(desk.run("players --format csv").ok().out.lines().count() > 2);
}

#[test]
fn a_short_ranking_is_the_head_of_the_whole_one() {
    let desk = Desk::with(CLASSICS);
    let keys = "games score draws sacrifices sharpness tension middlegame-tension moves endgames beauty";
    for order in keys.split(' ').flat_map(|key| [key.to_owned(), format!("{key} --reverse")]) {
        let ranking = |limit| desk.json(&format!("players --min-games 1 --sort {order} --limit {limit}"));
        assert_eq!(ranking(3), ranking(0)[..3], "{order}");
    }
}

fn game(white: &str, black: &str, year: u32, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{year}\"]\n\n{moves}\n\n")
}

#[test]
fn a_bare_name_is_its_best_known_namesake_unless_the_filters_say_otherwise() {
    let games = [
        game("Holm, Eva", "Otter, Otto", 2001, "1. e4 1-0"),
        game("Holm, Eva", "Otter, Otto", 2002, "1. d4 1-0"),
        game("Holm, Eva", "Holm, Ida", 2003, "1. c4 0-1"),
        game("Holm Berg, Carl", "Otter, Anna", 1925, "1. b3 1-0"),
    ];
    let desk = Desk::with(&games.concat());
    let best_known = desk.run("query --count --player Holm").ok();
    assert!(
        best_known.out.trim() == "3" && best_known.err.contains("mean \"Holm, Eva\"; it also fits"),
        "{}",
        best_known.err
    );
    assert_eq!(desk.column("query --white Holm --black Otter --year 1925", "white"), ["Holm Berg, Carl"]);
    assert_eq!(desk.column("query --player Holm --player Holm", "black"), ["Holm, Ida"]);
    assert_eq!(desk.column("players Holm --year 1925", "name"), ["Holm Berg, Carl"]);
    assert_eq!((desk.count("--player Holm*"), desk.count("--player Holm --year 1800")), (4, 0));
}

#[test]
fn every_row_of_a_ranking_agrees_with_its_profile_and_its_games() {
    let desk = Desk::with(CLASSICS);
    for row in desk.json("players --min-games 3 --limit 5") {
        let name = row["name"].as_str().unwrap().replace(' ', "_");
        let profile = &desk.json(&format!("players {name}"))[0];
        row.as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&profile[field], value, "{name}: {field}"));
        assert_eq!(row["games"], desk.count(&format!("--player {name}")));
    }
}

#[test]
fn a_filter_on_the_player_leaves_the_archive_whole() {
    let desk = Desk::with(CLASSICS);
    let archive = |flags: &str| desk.json(&format!("players Fischer {flags}"))[0]["archive"].clone();
    let whole = archive("--year 1900-");
    assert_eq!(whole["games"], desk.count("--year 1900-"));
    for flags in ["--white Fischer", "--player Spassky", "--result win", "--player Fischer --sacrificed-by player"] {
        assert_eq!(archive(&format!("--year 1900- {flags}")), whole, "{flags}");
    }
}

#[test]
fn a_profile_scores_openings_against_the_ratings_and_counts_tactics_by_side() {
    let mut pgn = String::new();
    for round in 0..120 {
        let moves = match (round % 3, round % 12) {
            (0, 0) => "1. e4 e6 1-0",
            (0, _) => "1. e4 e6 0-1",
            (_, 1) => "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0",
            (_, 2) => "1. e4 c5 0-1",
            _ => "1. e4 c5 1-0",
        };
        pgn +=
            &format!("[WhiteElo \"1700\"]\n[BlackElo \"1500\"]\n{}", game("me", &format!("you{round}"), 2020, moves));
    }
    let desk = Desk::with(&pgn);
    let preparation = &desk.json("players me")[0]["preparation"];
    let french = preparation["white"].as_array().unwrap().iter().find(|row| row["name"] == "French Defense").unwrap();
    assert_eq!(
        [&french["games"], &french["score"], &french["expected_score"]],
        [&serde_json::json!(40), &25.0.into(), &76.0.into()]
    );
    let mates = &preparation["tactics"][0];
    assert_eq!((&mates["motif"], &mates["made"], &mates["fell_to"]), (&"checkmate".into(), &10.into(), &0.into()));
    let weakness = "French Defense, as White: scores 25.0% in 40 games, where 66.7% would be usual";
    assert_eq!(preparation["weaknesses"][0]["text"], weakness);
    assert!(desk.run("players me").ok().out.contains(weakness));
    let too_few = &desk.json("players you1")[0]["preparation"];
    assert_eq!((&too_few["tactics"][0]["fell_to"], &too_few["weaknesses"]), (&1.into(), &serde_json::json!([])));
}

#[test]
fn the_first_releases_csv_columns_keep_their_places() {
    let csv = Desk::with(&classics()[0]).run("players --format csv").ok().out;
    let heading = csv.lines().next().unwrap();
    assert!(heading.starts_with(
        "beauty,draw_percent,draws,endgame_percent,first_year,games,last_year,losses,measured,moves,name,"
    ));
    assert!(heading.ends_with(",tension,wins,expected_score,middlegame_tension,rated_games,rated_score"), "{heading}");
}

#[test]
fn a_game_against_oneself_counts_once() {
    let desk =
        Desk::with(&(game("Pike 15", "Pike 15", 2020, "1. e4 0-1") + &game("Pike 14", "Pike 15", 2020, "1. d4 0-1")));
    assert_eq!((desk.count("--player Pike_15"), desk.count("--black Pike_15")), (2, 2));
    assert_eq!(desk.column("players Pike_15", "games"), ["2"]);
    assert_eq!(desk.column("players Pike_15 --result win", "games"), ["2"]);
}

#[test]
fn with_no_player_in_the_filters_the_side_is_that_of_whoever_is_studied() {
    let desk = Desk::with(CLASSICS);
    for flags in ["--pattern Rxp --side player", "--pattern Bxn --side opponent", "--sacrificed-by player"] {
        let games = desk.count(&format!("--player Fischer {flags}")).to_string();
        assert_eq!(desk.column(&format!("players Fischer {flags}"), "games"), [games], "{flags}");
    }
}

/// Games of one player against people who play once, with the colours taking turns.
fn career(name: &str, games: u32, year: u32, moves: impl Fn(u32) -> &'static str) -> String {
    let game = |round: u32| {
        let rival = format!("rival{year}x{round}");
        let [white, black] = if round.is_multiple_of(2) { [name, &rival] } else { [&rival, name] };
        game(white, black, year, moves(round))
    };
    (0..games).map(game).collect()
}

#[test]
fn a_famous_player_stays_that_player_and_a_stray_date_is_no_part_of_the_career() {
    let games = [("Holm, Gary", 200, 1990), ("Holm, Gary", 1, 1862), ("Holm, Sven", 2, 2023)];
    let desk = Desk::with(&games.map(|(name, games, year)| career(name, games, year, |_| "1. e4 1-0")).concat());
    let profile = &desk.json("players Holm")[0];
    assert_eq!(
        [&profile["games"], &profile["first_year"], &profile["stray_years"][0]],
        [&serde_json::json!(201), &1990.into(), &1862.into()]
    );
    let late = desk.run("players Holm --year 2023-");
    assert_eq!(late.out, "Holm, Gary has no games that pass these filters, of 201 in all (1990-1990)\n");
    assert_eq!((late.status, desk.count("--player Holm --year 2023-")), (1, 0));
    assert_eq!(desk.count("--player Holm --player rival2023x0"), 1);
}

#[test]
fn the_archive_has_the_colour_that_is_asked_for() {
    let desk = Desk::with(CLASSICS);
    for (colour, won, lost) in [("white", "1-0", "0-1"), ("black", "0-1", "1-0")] {
        let archive = &desk.json(&format!("players Fischer --colour {colour}"))[0]["archive"];
        let counts = ["", &format!("--result {won}"), &format!("--result {lost}")].map(|flags| desk.count(flags));
        assert_eq!([&archive["games"], &archive["wins"], &archive["losses"]], counts, "{colour}");
    }
}

#[test]
fn a_finding_that_holds_with_either_colour_is_told_once() {
    // The player loses every French, and wins all else.
    let moves = |round: u32| match (round % 8 < 2, round % 2) {
        (true, 0) => "1. e4 e6 0-1",
        (true, _) => "1. e4 e6 1-0",
        (false, 0) => "1. e4 c5 1-0",
        (false, _) => "1. e4 c5 0-1",
    };
    let desk = Desk::with(&(career("alder", 160, 2020, moves) + &career("birch", 3, 2021, |_| "1. d4 f5 1-0")));
    let weaknesses = &desk.json("players alder")[0]["preparation"]["weaknesses"];
    let text = "French Defense, with either colour: scores 0.0% in 40 games, where 75.0% would be usual";
    assert_eq!(weaknesses.as_array().unwrap().len(), 1);
    assert_eq!(
        [&weaknesses[0]["text"], &weaknesses[0]["losses"], &weaknesses[0]["points"]],
        [&serde_json::json!(text), &40.into(), &30.0.into()]
    );
    let few = desk.run("players birch").ok().out;
    assert!(few.lines().any(|line| line.split_whitespace().take(2).eq(["Score", "2/3"])), "{few}");
}

#[test]
fn a_file_gives_the_same_profiles_and_rankings_as_its_index() {
    let pgn =
        career("alder", 12, 2020, |round| ["1. e4 c5 1-0", "1. d4 f5 1/2-1/2", "1. c4 e5 0-1"][round as usize % 3]);
    let (indexed, bare) = (Desk::with(&pgn), Desk::new());
    bare.write("games.pgn", &pgn);
    for question in ["alder --colour black", "--min-games 1 --sort score", "--similar alder --min-games 1"] {
        let expected = indexed.json(&format!("players {question}"));
        assert!(!expected.is_empty());
        assert_eq!(bare.json(&format!("players {question} --from games.pgn")), expected, "{question}");
    }
    assert_eq!(bare.run("players --from missing.pgn").status, 2);
}
