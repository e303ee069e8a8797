use std::io::Write;

use serde_json::json;

use crate::support::*;

fn zstd(text: &str) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(27).unwrap();
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn archives_are_known_by_content_and_folders_are_walked() {
    let (desk, games) = (Desk::new(), classics());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    gzip.write_all(games[0].as_bytes()).unwrap();
    bzip.write_all(games[1].as_bytes()).unwrap();
    for (name, text) in [("a.pgn", games[2].as_str()), ("readme.txt", "Thanks for downloading"), ("b/c.PGN", &games[3])]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let skippable_frame = vec![0x50, 0x2A, 0x4D, 0x18, 0, 0, 0, 0];
    desk.write("in/one.pgn", gzip.finish().unwrap());
    desk.write("in/two.zst", bzip.finish().unwrap());
    desk.write("in/deep/three.gz", zip.finish().unwrap().into_inner());
    desk.write("in/deep/four", [skippable_frame, zstd(&games[4]), zstd(&games[5])].concat());
    desk.write("in/notes.txt", "Not chess");
    let added = desk.feed("index in - --format json --strict", zstd(&games[6])).ok();
    assert_eq!(
        (added.lines(), added.err),
        (
            vec![json!({"seen": 7, "indexed": 7, "duplicates": 0, "skipped": 0, "truncated": 0, "filtered": 0,
        "removed_earlier": 0, "corrected": 0, "set_aside": 0})],
            String::new()
        )
    );
    assert_eq!(
        desk.json("index in")[0],
        json!({"seen": 6, "indexed": 0, "duplicates": 6, "skipped": 0, "truncated": 0, "filtered": 0,
        "removed_earlier": 0, "corrected": 0, "set_aside": 0})
    );
}

#[test]
fn a_bad_game_costs_only_itself_and_is_reported() {
    let desk = Desk::new();
    let bad = "[White \"A\"]\n[Black \"B\"]\n\n1. e4 e5 2. Ke3 *\n\n[Variant \"Atomic\"]\n\n1. e4 *\n\n[White \"C\"]\n\n*\n\n";
    desk.write("mixed.pgn", format!("{bad}{OPERA}"));
    let added = desk.run("index mixed.pgn --format json --rejects bad.pgn").ok();
    assert_eq!(
        added.lines(),
        [json!({"seen": 4, "indexed": 2, "duplicates": 0, "skipped": 2, "truncated": 1, "filtered": 0,
        "removed_earlier": 0, "corrected": 0, "set_aside": 0})]
    );
    assert!(added.err.contains("mixed.pgn:4: A - B: truncated: illegal move 2.Ke3"), "{}", added.err);
    let rejects = std::fs::read_to_string(desk.path("bad.pgn")).unwrap();
    assert!(rejects.contains("2. Ke3") && rejects.contains("Atomic") && !rejects.contains("Morphy"));
    assert_eq!(desk.column("query --white A", "truncated"), ["true"]);
    desk.run("index mixed.pgn --strict").fails_with("illegal move");
    desk.run("index mixed.pgn --rejects mixed.pgn").fails_with("part of the input");
    desk.run("index --rejects mixed.pgn bad.pgn").fails_with("left untouched");
    assert_eq!(
        desk.feed("analyze - --format json", desk.run("query --white A --format pgn").out).lines()[0]["truncated"],
        true
    );
}

#[test]
fn a_file_that_is_not_pgn_is_named_for_what_it_is() {
    let (desk, packed) = (Desk::new(), zstd(&random_games(1, 2000)));
    desk.write("page.pgn", "<!DOCTYPE html><html>1. e4</html>");
    desk.write("binary.pgn", (0..=255).cycle().take(4000).collect::<Vec<u8>>());
    desk.write("cut.zst", &packed[..packed.len() * 3 / 4]);
    desk.run("index page.pgn").fails_with("page.pgn: this is not PGN but an HTML page");
    desk.run("index binary.pgn").fails_with("a binary file");
    desk.run("index missing.pgn").fails_with("missing.pgn");
    desk.run("index cut.zst").fails_with("cut off");
    assert!(desk.count("") > 1000);
}

#[test]
fn copies_are_one_game_with_the_fuller_tags_in_any_order() {
    let moves = OPERA.split("\n\n").nth(1).unwrap();
    let (short, draw) = (
        format!("[White \"Morphy,P\"]\n[Date \"1858-11-02\"]\n[Board \"1\"]\n\n{moves}\n"),
        "1. d4 d5 2. c4 c6 1/2-1/2\n",
    );
    let draws = format!("[White \"Aa\"]\n[Black \"Bb\"]\n\n{draw}\n[White \"Cc\"]\n[Black \"Dd\"]\n\n{draw}");
    let contents = [[OPERA, &short, &draws], [&draws, &short, OPERA]].map(|texts| {
        let desk = Desk::new();
        texts.iter().for_each(|text| _ = desk.feed("index -", text).ok());
        assert_eq!(desk.column("query", "white")[0], "Morphy, Paul");
        assert_eq!((desk.count(""), desk.column("query", "date")[0].as_str()), (3, "1858.11.02"));
        let ids = desk.column("query --result draw", "id");
        assert!(ids[0] != ids[1] && ids[0][..11] == ids[1][..11]);
        desk.run(&format!("remove {}", &ids[0][..10])).fails_with(&ids[1]);
        desk.contents("index")
    });
    assert_eq!(contents[0], contents[1]);
}

#[test]
fn a_file_that_grew_or_changed_is_noticed() {
    let (desk, games) = (Desk::new(), classics());
    for (text, new) in
        [(games[0].clone(), 1), (games[..3].concat(), 2), (games[..3].concat().replace("Be7#", "Bc7+"), 1)]
    {
        desk.write("games.pgn", text);
        assert_eq!(desk.json("index games.pgn")[0]["indexed"], new);
    }
}

#[test]
fn a_game_that_was_still_being_written_gives_way_to_its_whole_self() {
    let desk = Desk::with(&OPERA[..OPERA.find("15.").unwrap()]);
    desk.write("games.pgn", OPERA);
    desk.run("index games.pgn").ok();
    assert_eq!(desk.column("query", "plies"), ["33"]);
}

#[test]
fn an_id_outlives_fuller_tags() {
    let draw = |white: &str| format!("[White \"{white}\"]\n\n1. d4 d5 1/2-1/2\n\n");
    let desk = Desk::with(&(draw("Tal,M") + &draw("Keres")));
    let id = desk.column("query --white Tal", "id").remove(0);
    desk.feed("index -", draw("Tal, Mikhail")).ok();
    assert_eq!(desk.column(&format!("show {id}"), "white"), ["Tal, Mikhail"]);
}

#[test]
fn only_an_empty_folder_or_our_own_is_written_to() {
    let desk = Desk::new();
    desk.write("opera.pgn", OPERA);
    desk.write("theirs/thesis.txt", "precious");
    desk.write("index/README.md", "");
    desk.write("index/.gitignore", "");
    desk.run("query").fails_with("make one with `pgnlike index");
    desk.run("index opera.pgn").ok();
    for command in ["index opera.pgn", "upgrade", "merge index", "remove --source opera.pgn", "query"] {
        desk.run(&format!("{command} --index theirs")).fails_with("not a pgnlike index");
    }
    assert_eq!(desk.files("theirs").len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_larger_than_the_memory_limit_is_refused_alone() {
    let desk = Desk::new();
    let filler = zstd(&"x".repeat(16 << 20));
    desk.write(
        "huge.zst",
        [zstd("[White \"Huge\"]\n\n1. e4 {"), filler.repeat(100), zstd(&format!("}} *\n\n{OPERA}"))].concat(),
    );
    let added = desk.limited("-v 1500000", "index huge.zst --threads 2 --format json").ok();
    assert!(added.err.contains("longer than the limit"), "{}", added.err);
    assert_eq!(
        added.lines(),
        [json!({"seen": 2, "indexed": 1, "duplicates": 0, "skipped": 1, "truncated": 0, "filtered": 0,
        "removed_earlier": 0, "corrected": 0, "set_aside": 0})]
    );
}

#[test]
fn a_guessed_encoding_is_told_and_a_named_one_is_used() {
    let desk = Desk::new();
    desk.write("czech.pgn", b"[White \"Dvo\xf8\xe1k, Ji\xf8\xed\"]\n[Black \"Kowalski, Micha\xb3\"]\n\n1. e4 *\n");
    let guess = "guessed the encoding windows-1250 for czech.pgn";
    assert!(desk.run("index czech.pgn").ok().out.contains(guess));
    assert!(desk.run("analyze czech.pgn").ok().err.contains(guess));
    assert_eq!(desk.column("query", "white"), ["Dvořák, Jiří"]);
    let named = desk.run("index czech.pgn --encoding latin1 --index named").ok();
    assert!(!named.out.contains("guessed"));
    assert_eq!(desk.column("query --index named", "white"), ["Dvoøák, Jiøí"]);
    desk.run("index czech.pgn --encoding klingon").fails_with("such as windows-1250");
}

#[test]
fn utf16_that_is_appended_to_a_file_is_named_with_its_line() {
    let desk = Desk::new();
    let wide = "\u{feff}[White \"B\"]\r\n\r\n1. d4 *\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    desk.write("joined.pgn", b"[White \"A\"]\n\n1. e4 *\n".iter().copied().chain(wide).collect::<Vec<_>>());
    desk.run("index joined.pgn").fails_with("joined.pgn:4: UTF-16 starts here");
    assert_eq!(desk.column("query", "white"), ["A"]);
}

#[test]
fn wildcards_are_expanded_without_a_shell() {
    let desk = Desk::new();
    for (seed, name) in (0..).zip(["a.pgn", "b.pgn", "cc.pgn", "d.txt", "._a.pgn"]) {
        desk.write(&format!("my games [2020]/{name}"), random_games(seed, 1));
    }
    assert_eq!(desk.json("index my_games_[2020]/?.pgn")[0]["seen"], 2);
    assert_eq!(desk.json("index my*/*.pgn")[0]["seen"], 3);
    assert_eq!(desk.json("remove --source my*/c*")[0]["removed"], 1);
    desk.run("index *.zip").fails_with("*.zip");
}

#[test]
fn aliases_are_decoded_as_games_are() {
    let desk = Desk::with("[White \"Müller, Jörg\"]\n\n1. e4 *\n\n[White \"Miller, Jörg\"]\n\n1. d4 *\n");
    let wide: Vec<u8> = "\u{feff}Müller = Miller\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for aliases in [&wide[..], b"# J\xf6rg\rM\xfcller = Miller\r"] {
        desk.write("aliases", aliases);
        assert_eq!(desk.count("--aliases aliases --player Müller"), 2);
    }
}

#[test]
fn xz_and_deflate64_are_read_and_so_are_members_under_a_dot() {
    let desk = Desk::new();
    desk.write("in/game.pgn.xz", include_bytes!("../archives/game.pgn.xz"));
    desk.write("in/deflate64.zip", include_bytes!("../archives/deflate64.zip"));
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    zip.start_file("./games/opera.pgn", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(OPERA.as_bytes()).unwrap();
    desk.write("in/dot.zip", zip.finish().unwrap().into_inner());
    for file in ["game.pgn.xz", "deflate64.zip", "dot.zip"] {
        assert_ne!(desk.run(&format!("analyze in/{file} --strict --format json")).ok().lines().len(), 0, "{file}");
    }
    assert_eq!(desk.json("index in")[0]["seen"], 3);
}

#[test]
fn a_file_that_may_hold_games_is_named_if_it_is_not_read() {
    let desk = Desk::new();
    desk.write("in/opera.pgn", OPERA);
    desk.write("in/more.pgn.lz4", [b"\x04\x22\x4d\x18", OPERA.as_bytes()].concat());
    desk.write("in/base.cbh", [0, 0, 44]);
    let told = desk.run("index in").ok().err;
    assert!(told.contains("more.pgn.lz4: not read, as it is an lz4 archive"), "{told}");
    assert!(told.contains("base.cbh: not read, as it is a chess database") && told.lines().count() == 2, "{told}");
    desk.run("index in --strict").fails_with("not read");
    desk.run("index in/more.pgn.lz4").fails_with("not PGN but an lz4 archive");
}

#[test]
#[cfg(unix)]
fn folders_that_all_link_to_each_other_are_read_once_each() {
    const FOLDERS: usize = 30;
    let desk = Desk::new();
    for folder in 0..FOLDERS {
        desk.write(&format!("in/{folder}/game.pgn"), random_games(folder as u64, 1));
        for other in 0..FOLDERS {
            std::os::unix::fs::symlink(format!("../{other}"), desk.path(&format!("in/{folder}/to-{other}"))).unwrap();
        }
    }
    assert_eq!(desk.json("index in/0")[0]["seen"], FOLDERS);
}

#[test]
#[cfg(target_os = "linux")]
fn a_flood_of_brackets_takes_little_memory() {
    let desk = Desk::new();
    desk.write("flood.zst", zstd(&format!("[White \"A\"]\n\n1. e4 {}\n\n{OPERA}", "[".repeat(15 << 20))));
    let added = desk.limited("-d 400000", "index flood.zst --threads 2 --format json").ok();
    assert_eq!(
        added.lines(),
        [json!({"seen": 2, "indexed": 1, "duplicates": 0, "skipped": 1, "truncated": 0, "filtered": 0,
        "removed_earlier": 0, "corrected": 0, "set_aside": 0})]
    );
}

#[test]
fn a_fen_is_searched_for_as_it_is_read_in_a_tag() {
    let desk = Desk::with("[FEN \"3r2k1/8/8/8/8/8/8/3RKB2 w - - 0 1\"]\n\n1. Rxd8+ *\n");
    for (fields, count) in [("w KQkq - 0 1", "1"), ("w_-_-_0_1", "1"), ("b_-_-_0_1", "0")] {
        let fen = format!("3r2k1/8/8/8/8/8/8/3RKB2_{fields}");
        let found = finish(desk.command("query --count --exact --fen").arg(fen), b"");
        assert_eq!(found.out.trim(), count, "{fields}: {}", found.err);
    }
}
