use crate::support::*;

#[test]
fn a_hit_gives_the_ply_and_says_so_in_its_pgn() {
    let desk = Desk::with(CLASSICS);
    let search = "query --pattern Q--b8_then_mate_within_2 --white Morphy";
    assert_eq!(desk.column(search, "ply"), ["33"]);
    let pgn = desk.run(&format!("{search} --format pgn")).ok().out.replace('\n', " ");
    assert!(pgn.contains("king on e8 } { pattern Q--b8 then mate within 2, for White } 1-0"), "{pgn}");
}

#[test]
fn a_pattern_is_for_the_side_that_is_asked_for() {
    let desk = Desk::with(CLASSICS);
    let count = |side: &str| desk.count(&format!("--pattern Bxh7_then_Bxg7_within_6 --side {side}"));
    assert!(count("white") > 0 && count("black") > 0);
    assert_eq!(count("white") + count("black"), count("either"));
    assert_eq!(count("winner") + count("loser"), count("either"));
    assert_eq!(desk.count("--pattern O-O-O --side player --white Morphy"), 1);
    assert_eq!(desk.count("--pattern O-O-O --side opponent --white Morphy"), 0);
}

#[test]
fn sacrifices_and_motifs_in_a_pattern_find_what_their_filters_find() {
    let desk = Desk::with(CLASSICS);
    for (pattern, filter) in [("sacrifice_queen", "--sacrifice queen"), ("king-hunt", "--motif king-hunt")] {
        assert!(desk.count(filter) > 0);
        assert_eq!(desk.count(&format!("--pattern {pattern}")), desk.count(filter));
    }
    desk.run("query --pattern Nd5_thne_Bxh7").fails_with("Nd5 >>>thne");
}

#[test]
fn a_count_that_is_only_a_cap_says_so() {
    let desk = Desk::with(&random_games(3, 110));
    let count = |flags: &str| desk.run(&format!("query --count --moves e4{flags}")).ok();
    assert!(!count("").err.contains("closest"));
    assert!(count(" --sort date").err.contains("the closest 100"));
}

/// Each row of the manual's tables that has a pattern gives the number of sample games that it finds.
#[test]
fn the_manuals_patterns_find_what_it_says() {
    let desk = Desk::with(CLASSICS);
    let questions = include_str!("../../docs/reference/patterns.md").split("## Twenty questions").nth(1).unwrap();
    let rows = questions.lines().skip_while(|line| !line.starts_with("| ---")).skip(1);
    let mut tried = 0;
    for row in rows.take_while(|line| line.starts_with('|')) {
        let [_, _, pattern, side, games, _] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let mut command = desk.command(&format!("query --count --side {side} --pattern"));
        assert_eq!(finish(command.arg(pattern.trim_matches('`')), b"").out.trim(), games, "{row}");
        tried += 1;
    }
    assert_eq!(tried, 20);
}
