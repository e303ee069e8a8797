//! What is read comes out again, and what is written reads back.

use crate::{
    game::Game,
    pgn::{ReadOptions, SwitchedOff},
    results::Report,
    testing::{CLASSICS, entries, game, random_line},
};

fn export(text: &str, options: ReadOptions) -> String {
    let games = entries(text.as_bytes(), options).into_iter().map(|entry| entry.game.unwrap());
    games.map(|game| Report::new(game.line.id().into(), game).pgn()).collect()
}

fn movetext(exported: &str) -> String {
    exported.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn annotations_and_tags_survive_export() {
    let export = |text: &str| export(text, ReadOptions::default());
    let once =
        export("[Board \"a \\\"b\\\" \\\\\"]\n\n{Start} 1. e4! {best} (1. d4 d5 (1... Sf6) 2. c4) e5 $14 2. Sf3 1-0");
    assert!(once.contains("[Board \"a \\\"b\\\" \\\\\"]"), "{once}");
    assert_eq!(movetext(&once), "{ Start } 1. e4 $1 { best } ( 1. d4 d5 ( 1... Nf6 ) 2. c4 ) 1... e5 $14 2. Nf3 1-0");
    let classics = export(CLASSICS);
    assert_eq!((export(&once), export(&classics)), (once, classics));
}

#[test]
fn comments_before_among_and_after_the_tags_are_kept() {
    let text = "{A book}\n[White \"A\"] ; who\n% no comment\n[Black \"B\"]\n\n{Start} 1. e4 * ; over\n\n[White \"C\"]\n\n1. d4 *";
    let exported = export(text, ReadOptions::default());
    assert_eq!(movetext(&exported), "{ A book who } { Start } 1. e4 { over } *");
    assert!(exported.ends_with("\n\n1. d4 *\n\n"), "{exported}");
}

#[test]
fn without_annotations_only_evaluations_are_kept() {
    for variation in ["", "(1. d4)"] {
        let text = format!("[White \"A\"]\n\n1. e4! {{[%eval 0.3] [%clk 0:03:00] best}} {variation} e5 * {{over}}");
        let exported = export(&text, ReadOptions { no_annotations: true, ..ReadOptions::default() });
        assert_eq!(movetext(&exported), "1. e4 { [%eval 0.30] } 1... e5 *");
    }
}

#[test]
fn random_games_read_back_from_their_pgn_by_quick_and_careful_paths() {
    for seed in 0..200 {
        let written = Game { line: random_line(seed), ..game("1. e4 e5 *") };
        let mut report = Report::new(written.line.id().into(), written);
        report.analysis.features.sacrifices.clear();
        for switched_off in [SwitchedOff::default(), SwitchedOff::ALL] {
            let read =
                entries(report.pgn().as_bytes(), ReadOptions { switched_off, ..ReadOptions::default() }).remove(0);
            assert!(read.problem.is_none() && read.game.unwrap().line == report.game.line, "{}", report.pgn());
        }
    }
}
