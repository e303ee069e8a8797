use crate::support::*;

const NOTED: &str = "[Annotator \"X\"]\n\n1. e4! {[%clk 1:30:00] best} (1. d4) e5 {[%eval #-9,20]} *\n";
const WHOLE: &str = "1. e4 $1 { [%clk 1:30:00] } { best } ( 1. d4 ) 1... e5 { [%eval #-9,20] } *";
const LESS: &str = "1. e4 e5 { [%eval #-9,20] } *";

fn movetext(desk: &Desk, command: &str) -> String {
    let pgn = desk.run(&format!("{command} --format pgn")).ok().out;
    pgn.split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn every_command_keeps_notes_unless_they_are_refused() {
    let desk = Desk::with(NOTED);
    let show = format!("show {}", desk.column("query", "id")[0]);
    for command in ["query", "query --from games.pgn", "analyze games.pgn", &show] {
        assert_eq!(movetext(&desk, command), WHOLE, "{command}");
        assert_eq!(movetext(&desk, &format!("{command} --no-annotations")), LESS, "{command}");
    }
}

#[test]
fn a_file_that_was_indexed_without_its_notes_gains_them_and_then_keeps_them() {
    let desk = Desk::new();
    desk.write("games.pgn", NOTED);
    for (flag, expected) in [(" --no-annotations", LESS), (" --keep-annotations", WHOLE), (" --no-annotations", WHOLE)]
    {
        desk.run(&format!("index games.pgn{flag}")).ok();
        assert_eq!((movetext(&desk, "query"), desk.count("")), (expected.into(), 1), "{flag}");
    }
}
