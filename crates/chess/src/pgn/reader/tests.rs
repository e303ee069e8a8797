use shakmaty::CastlingMode;

use super::*;
use crate::{
    pgn::{MAX_NESTING, MAX_TOKENS},
    testing::{CLASSICS, entries, game, games},
};

mod notes;

/// Each game's moves in UCI, with "!" after one that is truncated, and "-" for one that is skipped.
fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    let spell = |game: Game| {
        let mut cursor = game.line.cursor();
        let moves: Vec<_> =
            std::iter::from_fn(|| cursor.advance()).map(|played| played.turn().uci(CastlingMode::Standard)).collect();
        moves.join(" ") + if game.truncated { "!" } else { "" }
    };
    let entries = entries(text.as_ref(), ReadOptions::default()).into_iter().filter(Entry::is_game);
    entries.map(|entry| entry.game.map_or("-".into(), spell)).collect()
}

fn complaint(text: &str) -> String {
    let problem = entries(text.as_bytes(), ReadOptions::default()).into_iter().find_map(|entry| entry.problem);
    problem.unwrap().describe("f.pgn")
}

fn agree(text: &[u8]) -> bool {
    readers_agree(&Chunk { text: String::from_utf8_lossy(text).into(), first_line: 1, oversized: false })
}

const ITALIAN: &str = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1";

#[test]
fn moves_in_any_spelling_are_the_same_moves() {
    for moves in [
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0-0",
        "1. e4 e5 2. Cf3 Cc6 3. Fc4 Fc5 4. O–O",
        "1. e4 e5 2. Cf3 Cc6 3. Ac4 Ac5 4. o-o",
        "1. e4 e5 2. Pf3 Pc6 3. Lc4 Lc5 4. OO",
        "1. e4 e5 2. Кf3 Кc6 3. Сc4 Сc5 4. 0-0",
        "1. e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. O-O",
        "1. E4 E5 2. nf3 nc6 3. bc4 bc5 4. O-O",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-c4 Bf8-c5 4. O-O",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "1.e4, e5 2.Nf3+- 2…Nc6± 3.\u{a0}Bc4\u{a0}Bc5!? $1 4.O-O",
        "1. e4 e5\n\n2. Nf3 (2. f4\n\nexf4) Nc6 ; or d6\n3. Bc4 { a { b } d3 } Bc5\n% d4\n4. O-O",
    ] {
        assert_eq!(read(format!("[White \"A\"]\n\n{moves} 1-0\n")), [ITALIAN], "{moves}");
    }
}

#[test]
fn captures_promotions_and_null_moves_in_any_spelling() {
    for capture in ["exd6", "exd6 e.p.", "exd6e.p.", "exd6ep", "e:d6", "ed", "ed6"] {
        assert_eq!(
            read(format!("1. e4 a6 2. e5 d5 3. {capture} a5 *")),
            ["e2e4 a7a6 e4e5 d7d5 e5d6 a6a5"],
            "{capture}"
        );
    }
    for promotion in ["e8=N", "e8N", "e8/N", "e8(N)", "e8=n", "e7e8n"] {
        assert_eq!(
            read(format!("[FEN \"8/4P3/8/8/8/k7/7p/K7 w - -\"]\n\n1. {promotion} Kb3 *")),
            ["e7e8n a3b3"],
            "{promotion}"
        );
    }
    for pass in ["--", "Z0", "0000"] {
        assert_eq!(read(format!("[White \"A\"]\n\n1. e4 {pass} 2. d4 *")), ["e2e4 0000 d2d4"], "{pass}");
    }
    assert_eq!(read("[White \"A\"]\n\n1. e4 e5 2. Re2 Re7 3. Cf3 *"), ["e2e4 e7e5 e1e2 e8e7 g1f3"]);
}

#[test]
fn games_part_where_they_should_whatever_lies_between() {
    for between in [
        "\n",
        " ",
        "",
        "\r",
        "\r\n\r\n",
        "\n  ",
        "\n\u{feff}",
        "\n\x1a\n",
        "\n\0\0\n",
        "\n\nRound 2, where e4 won\n\n",
        "\n; e4\n",
        "\n{}\n",
    ] {
        let text = format!("[Event \"a\"]\n\n1. e4 e5 1-0{between}[White \"b\"]\n[Black \"c\"]\n\n1. d4 0-1\n");
        assert_eq!(read(&text), ["e2e4 e7e5", "d2d4"], "{between:?}");
        assert!(
            entries(text.as_bytes(), ReadOptions::default())
                .iter()
                .any(|entry| entry.game.as_ref().is_some_and(|game| game.players() == "b - c"))
        );
    }
    assert_eq!(read("1. e4 e5 1-0\n1. d4 d5 0-1\n"), ["e2e4 e7e5", "d2d4 d7d5"]);
    assert_eq!(read("[Event \"a\"]\n[White \"a\"]\n\n[Event \"b\"]\n\n1. d4 *"), ["-", "d2d4"]);
    assert_eq!(
        read("[Event \"a\"]\n\n1. e4 { open 1... e5 1-0\n\n[Event \"b\"]\n[Site \"b\"]\n\n1. d4 { shut } d5 *"),
        ["e2e4!", "d2d4 d7d5"]
    );
    assert_eq!(read("[Event \"a\"]\n\n1. e4 (1. d4 e5 2. c4 1-0\n\n[Event \"b\"]\n\n1. c4 *"), ["e2e4!", "c2c4"]);
}

#[test]
fn sloppy_tags_keep_their_values() {
    let long = "x".repeat(5000);
    let game = game(&format!(
        "[Event \"The \"Big\" Open\"]\n[Site \"C:\\\"]\n[WhiteElo 2400]\n; a remark\n[White  \"w\"]\n[Note \"{long}\"]\n\n1. e4 ½-½"
    ));
    let tags: Vec<_> = game.tags.iter().map(|(_, value)| value).collect();
    assert_eq!(tags, ["The \"Big\" Open", "C:\\", "2400", "w", &long, "1/2-1/2"]);
}

#[test]
fn a_line_of_prose_among_the_tags_does_not_part_them() {
    let pgn = "[White \"A\"]\nplayed on board 3\n[Black \"B\"]\n\n1. e4 *";
    assert_eq!([pgn, &pgn.replace('\n', "\r\n")].map(|pgn| game(pgn).players()), ["A - B", "A - B"]);
    assert_eq!(read("[White \"A\"]\nd4 d5\n[Event \"B\"]\n1. e4 *"), ["d2d4 d7d5", "e2e4"]);
    assert_eq!(read("[Event \"A\"]\nforfeit\n[Event \"B\"]\n1. e4 *"), ["-", "e2e4"]);
}

#[test]
fn no_break_spaces_throughout_change_nothing() {
    let pgn = "[White \"A B\"]\n[Board \"1\"]\n\n1. e4 e5 *";
    assert_eq!(game(&pgn.replace(' ', "\u{a0}")), game(pgn));
}

#[test]
fn chess960_is_read_under_any_name_and_other_variants_are_skipped() {
    for variant in [
        "",
        "[Variant \"Chess960\"]",
        "[Variant \"fischerandom\"]",
        "[Variant \"Freestyle\"]",
        "[Variant \"chess 960\"]",
    ] {
        let game =
            game(&format!("{variant}\n[FEN \"rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w KQkq - 0 1\"]\n\n1. O-O-O O-O *"));
        assert_eq!((game.line.plies(), game.line.castling_mode()), (2, CastlingMode::Chess960), "{variant}");
    }
    assert_eq!(read("[Variant \"Crazyhouse\"]\n\n1. e4 e5 *\n\n[Variant \"From Position\"]\n\n1. e4 *"), ["-", "e2e4"]);
}

#[test]
fn a_problem_names_its_file_line_players_and_cause() {
    let tags = "[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n\n";
    assert_eq!(
        complaint(&format!("{tags}1. e4 e5\n2. Ke3 Nc6 1-0\n")),
        "f.pgn:6: A - B: truncated: illegal move 2.Ke3; kept the 2 plies before it"
    );
    assert!(complaint(&format!("{tags}1. e4 e5 2. xyz abc 3. d4 d5 1-0\n")).contains("unreadable move 2.xyz"));
    assert!(complaint(&format!("{tags}1. e4 e5 3. d4 d5 1-0\n")).contains("moves may be missing"));
    assert!(complaint(&format!("{tags}1. e4 e5 2. Nf3")).contains("cut off"));
}

#[test]
fn text_that_could_pass_for_another_game_does_not() {
    assert_eq!(read("1. d4 {a comment\nthat runs on} d5\n2. c4 e6 *"), ["d2d4 d7d5 c2c4 e7e6"]);
    assert_eq!(read("[White \"A\"]\n\n1. d4 d5 2. Pf3 Pf6 3. Lf4 Lf5 *"), ["d2d4 d7d5 g1f3 g8f6 c1f4 c8f5"]);
    assert_eq!(read("[White \"A\"]\n\n1. e4 e5; 2. Nf3 Nc6 1-0\n"), ["e2e4 e7e5!"]);
    assert_eq!(read("[White \"A\"]\n\n1. e4 c5 2. c3 0b6 3. d4 d6 *"), ["e2e4 c7c5 c2c3!"]);
    assert_eq!(read("1. P-K4 P-K4 2. N-KB3 N-QB3 1-0\n"), ["-"]);
    assert_eq!(
        read("[White \"A\"]\n\n1. e4 e50-1\n\n[White \"B\"]\n\n1. f3 e5 2. g4 Qh4#0-1"),
        ["e2e4 e7e5", "f2f3 e7e5 g2g4 d8h4"]
    );
    assert!(
        complaint("[White \"A\"]\n\n1. e4 e5 2. Nf3 {good Nc6 3. Bb5 a6 4. Ba4 {best} Nf6 1-0")
            .contains("may hide moves")
    );
    assert!(complaint("2. c4 e6\n").contains("moves outside any game"));
}

#[test]
fn long_games_are_read_and_those_past_a_limit_are_skipped_alone() {
    let shuffle = |moves: usize| {
        format!("[White \"A\"]\n\n{} *\n\n[White \"B\"]\n\n1. e4 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(moves / 2))
    };
    assert_eq!(game(&shuffle(9000)).line.plies(), 18_000);
    assert_eq!(read(shuffle(MAX_PLIES)), ["-", "e2e4"]);
    let nested = |depth: usize| {
        format!(
            "[White \"A\"]\n\n1. e4 {}{} e5 *\n\n[White \"B\"]\n\n1. e4 *",
            "(1. d4 ".repeat(depth),
            ")".repeat(depth)
        )
    };
    assert_eq!(
        (read(nested(MAX_NESTING)), read(nested(MAX_NESTING + 1))),
        (vec!["e2e4 e7e5".into(), "e2e4".into()], vec!["-".into(), "e2e4".into()])
    );
    assert_eq!(
        read(format!("[Note \"{}\"]\n\n1. d4 *\n\n[White \"B\"]\n\n1. e4 *", "x".repeat(100_000))),
        ["-", "e2e4"]
    );
}

const SERVED: &str = "[White \"A\"]\n[Result \"0-1\"]\n\n1. e4 { [%eval 0.3] [%clk 0:03:00] } 1... e5 { [%eval 0.25] } \
    2. Nf3 $1 Nc6 3. Bc4 Nd4?! { d6 } 4. O-O Nxf3+ 5. Kh1?? { [%eval #-9] } 5... Qh4 6. d3 Qxh2# 0-1\n\n";

#[test]
fn two_results_that_differ_are_reported_on_every_path() {
    for moves in ["1. e4 e5", "1. e4 { best } e5", "1. e4 (1. d4) e5"] {
        let text = format!("[White \"A\"]\n[Result \"1-0\"]\n\n{moves} 0-1\n");
        assert!(complaint(&text).contains("end in 0-1, but the Result tag, which is kept, says 1-0"), "{moves}");
    }
}

#[test]
fn all_paths_agree_on_damaged_text() {
    let mut rng = fastrand::Rng::with_seed(3);
    let served = SERVED.repeat(2);
    for sample in [&CLASSICS.as_bytes()[..3000], served.as_bytes()].into_iter().cycle().take(4000) {
        let mut text = sample.to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text.splice(at..(at + rng.usize(..3)).min(text.len()), rng.choice(*b" \n.0-1xO#=+abeNQ{}()[]\"!?$\xff"));
        }
        assert!(agree(&text), "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn leaving_games_out_by_the_short_way_changes_no_other_game_in_damaged_text() {
    let mut rng = fastrand::Rng::with_seed(8);
    let sample = ["1990", "2020", "1990", "1990", "2020"].map(|year| format!("[Date \"{year}\"]\n{SERVED}")).concat();
    let wanted = WantedGames { years: Some(&(2020..=2020)), ..WantedGames::default() };
    for _ in 0..4000 {
        let mut text = sample.clone().into_bytes();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..text.len());
            text.splice(at..(at + rng.usize(..4)).min(text.len()), rng.choice(*b" \n\n.0-1*;{}()[]\""));
        }
        let games = |plain_end| {
            let switched_off = SwitchedOff { plain_end, ..SwitchedOff::default() };
            let entries = entries(&text, ReadOptions { wanted, switched_off, ..ReadOptions::default() });
            entries.into_iter().filter_map(|entry| entry.game).collect::<Vec<_>>()
        };
        assert_eq!(games(false), games(true), "{}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn games_after_one_that_is_left_out_are_all_seen_however_they_start() {
    let wanted = WantedGames { years: Some(&(2020..=2020)), ..WantedGames::default() };
    let are_wanted = |rest: &str| {
        let text = format!("[Date \"1990\"]\n1. e4 c5 1-0{rest}");
        let read = entries(text.as_bytes(), ReadOptions { wanted, ..ReadOptions::default() });
        read.iter().map(|entry| !entry.is_unwanted()).collect::<Vec<_>>()
    };
    for tag in ["\n [Date '2020']", " [Date 2020]", "\n[Date “2020”]", " [Date \"2020\"]"] {
        assert_eq!(are_wanted(&format!("{tag}\n1. d4 f5 0-1")), [false, true], "{tag}");
    }
    assert_eq!(are_wanted("\n1. d4 f5 0-1\n1. c4 e5 1-0\n"), [false; 3]);
}

#[test]
fn a_remark_after_a_game_that_is_left_out_goes_with_no_other() {
    let text = "[Date \"2020\"]\n\n1. e4 1-0\n\n[Date \"1990\"]\n\n1. d4 0-1\n\n{White forfeits on time}\n";
    let wanted = WantedGames { years: Some(&(2020..=2020)), ..WantedGames::default() };
    let read = entries(text.as_bytes(), ReadOptions { wanted, ..ReadOptions::default() });
    assert!(read.len() == 2 && read[1].is_unwanted());
    assert_eq!(read[0].game.as_ref().unwrap().tags.get(Tag::Termination), None);
}

#[test]
fn the_samples_are_forty_legal_games_or_more() {
    let classics = games(CLASSICS);
    assert!(classics.len() >= 40 && classics.iter().all(|game| game.line.is_legal() && !game.truncated));
    assert!(classics.contains(&game(include_str!("../../../../../samples/opera.pgn"))));
}

#[test]
fn an_unknown_piece_is_never_taken_for_a_pawn() {
    for piece in ["X", "Z", "?", "¤", "\u{fffd}", "\u{e028}", "N ", "♘ ", "? ", "x", "马"] {
        assert_eq!(read(format!("[White \"A\"]\n\n1. e4 e5 2. {piece}f3 d6 *")), ["e2e4 e7e5!"], "{piece}");
    }
    assert_eq!(read("[White \"A\"]\n\n1. ♙e4 -e5 2. ⌓f3 ¤Nc6 3. d4 N exd4 *"), ["e2e4 e7e5 f2f3 b8c6 d2d4 e5d4"]);
}

#[test]
fn a_capture_needs_no_file_where_only_one_pawn_can_make_it() {
    for capture in ["xd5", ":d5", "×d5", "Pxd5"] {
        assert_eq!(
            read(format!("[White \"A\"]\n\n1. e4 d5 2. {capture} Qxd5 *")),
            ["e2e4 d7d5 e4d5 d8d5"],
            "{capture}"
        );
    }
    assert!(complaint("[White \"A\"]\n\n1. e4 d5 2. c4 a6 3. xd5 *").contains("ambiguous move 3.xd5"));
}

#[test]
fn the_result_of_a_double_loss_is_no_castling() {
    let plies = |result: &str, end: &str| {
        game(&format!("[Result \"{result}\"]\n\n1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 {end}\n")).line.plies()
    };
    assert_eq!(plies("0-0", "0-0"), 6);
    assert_eq!(plies("*", "0:0"), 6);
    assert_eq!(plies("0-0", "4. d3 0-0"), 7);
    assert_eq!(plies("*", "4. O-O 0-0"), 7);
    assert_eq!(plies("0-0", "4. 0-0 0-0 0-0"), 8);
    assert_eq!(plies("*", "4. 0-0 0-0"), 8);
    assert_eq!(plies("0-0", "4. 0-0"), 7);
}

#[test]
fn careless_castling_rights_make_no_chess960_unless_the_game_castles() {
    let start = |moves: &str| {
        let line = game(&format!("[FEN \"r5k1/ppp2ppp/8/8/8/8/PPP2PPP/R5K1 w KQkq - 0 1\"]\n\n{moves} *")).line;
        (line.castling_mode(), line.start().castles().castling_rights().count())
    };
    assert_eq!(start("1. Rd1"), (CastlingMode::Standard, 0));
    assert_eq!(start("1. O-O-O").0, CastlingMode::Chess960);
}

#[test]
fn a_game_of_too_many_tokens_is_skipped_alone() {
    let text = format!("[White \"A\"]\n\n1. e4 {}\n\n[White \"B\"]\n\n1. d4 *", "[".repeat(MAX_TOKENS));
    assert_eq!(read(&text), ["-", "d2d4"]);
}
