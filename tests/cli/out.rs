use std::fs;

use crate::support::*;

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

#[test]
fn a_file_gets_what_would_be_printed_in_the_format_of_its_ending() {
    let desk = Desk::with(OPERA);
    let show = format!("show {} --no-annotations", desk.column("query", "id")[0]);
    for (command, file, format) in [
        ("query", "found.PGN", "pgn"),
        ("query", "found.txt", "table"),
        ("query --count", "found.txt", "table"),
        ("query --year 1700", "none.csv", "csv"),
        (&show, "shown.json", "json"),
        ("analyze opera.pgn --no-mistakes", "features.jsonl", "json"),
        ("explore", "moves.csv", "csv"),
        ("exercises", "sheet.html", "html"),
        ("review Morphy --openings", "review.json", "json"),
        ("players Morphy", "profile.txt", "table"),
        ("players --min-games 1", "ranking.csv", "csv"),
        ("stats", "stats.json", "json"),
        ("completions powershell", "pgnlike.ps1", "table"),
    ] {
        let printed = desk.run(&format!("{command} --format {format}"));
        let written = desk.run(&format!("{command} --out {file}"));
        assert_eq!((written.status, written.out.as_str()), (printed.status, ""), "{command}: {}", written.err);
        assert!(!printed.out.is_empty() && read(&desk, file) == printed.out, "{command}");
    }
    desk.run("--format json query -o chosen.csv").ok();
    assert!(read(&desk, "chosen.csv").starts_with('{'));
    assert_eq!(desk.run("query --count --out -").ok().out, "1\n");
}

#[test]
fn no_input_and_nothing_of_an_index_is_written_over() {
    let desk = Desk::with(OPERA);
    desk.write("in/a.pgn", OPERA);
    for (command, cause) in [
        ("analyze opera.pgn --out ./opera.pgn", "is part of the input"),
        ("query --like opera.pgn --out in/../opera.pgn", "is part of the input"),
        ("review o*.pgn --out opera.pgn", "is part of the input"),
        ("query --from in --out in/a.pgn", "is part of the input"),
        ("query --out games.pgn", "the index was made from"),
        ("query --out index/meta.json", "an index's folder"),
        ("analyze opera.pgn --index other --out index/new.json", "an index's folder"),
    ] {
        desk.run(command).fails_with(cause);
    }
    assert_eq!(["opera.pgn", "games.pgn", "in/a.pgn"].map(|file| read(&desk, file)), [OPERA; 3]);
    desk.run("check").ok();
}

#[test]
fn a_run_that_fails_leaves_the_earlier_file_and_nothing_else() {
    let desk = Desk::with(OPERA);
    desk.write("out/earlier.csv", "earlier");
    desk.run("show 0000000000 --out out/earlier.csv").fails_with("no game has the id");
    desk.run("analyze opera.pgn gone.pgn --no-mistakes --out out/earlier.csv").fails_with("was left as it was");
    desk.run("query --out gone/new.csv").fails_with("new.csv");
    desk.run("query --out out").fails_with("out");
    assert_eq!((desk.files("out").len(), read(&desk, "out/earlier.csv").as_str()), (1, "earlier"));
}

#[test]
fn colours_never_go_into_a_file() {
    let desk = Desk::with(OPERA);
    let forced = |command| finish(desk.command(command).env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR"), b"").ok();
    assert!(forced("query").out.starts_with("\x1b[1m"));
    forced("query --out table.txt");
    assert!(!read(&desk, "table.txt").contains('\x1b'));
}

#[test]
#[cfg(unix)]
fn links_pipes_and_permissions_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = Desk::with(OPERA);
    desk.write("private.txt", "");
    fs::set_permissions(desk.path("private.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("private.txt", desk.path("link.txt")).unwrap();
    desk.run("query --count --out link.txt").ok();
    assert!(desk.path("link.txt").is_symlink() && read(&desk, "private.txt") == "1\n");
    assert_eq!(desk.path("private.txt").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(desk.run("query --count --out /dev/fd/1").ok().out, "1\n");
}

#[test]
fn a_file_is_replaced_only_by_results_that_are_what_its_name_says() {
    let desk = Desk::with(OPERA);
    desk.write("r.csv", "earlier");
    for filter in ["--year 1700", "--result *"] {
        let nothing = desk.run(&format!("query {filter} --out r.csv"));
        assert!(nothing.status == 1 && nothing.err.contains("was left as it was"), "{}", nothing.err);
        assert_eq!(read(&desk, "r.csv"), "earlier");
    }
    for (command, file, cause) in [
        ("query", "a.pgn.zst", "does not pack"),
        ("query --format pgn", "a.ZIP", "does not pack"),
        ("query --count", "a.pgn", "no PGN"),
        ("players Morphy", "a.pgn", "prints no games"),
        ("stats", "a.pgn", "prints no games"),
        ("completions bash", "a.csv", "a script"),
    ] {
        desk.run(&format!("{command} --out {file}")).fails_with(cause);
        assert!(!desk.path(file).exists());
    }
}
