//! What the command says of itself: its help, and the list of motifs.

use crate::support::*;

fn printed(desk: &Desk, arguments: &str, columns: Option<usize>) -> String {
    let mut command = desk.command(arguments);
    match columns {
        Some(columns) => command.env("COLUMNS", columns.to_string()),
        None => command.env_remove("COLUMNS"),
    };
    finish(&mut command, b"").ok().out
}

/// The lines under a heading, up to the next blank one.
fn paragraph<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    help.lines().skip_while(|line| !line.starts_with(heading)).skip(1).take_while(|line| !line.is_empty()).collect()
}

#[test]
fn every_help_wraps_and_breaks_no_example() {
    let desk = Desk::new();
    let overview = printed(&desk, "--help", Some(1000));
    let commands = paragraph(&overview, "Commands:").into_iter().filter_map(|line| line.split_whitespace().next());
    let mut commands: Vec<_> = commands.filter(|&name| name != "help").map(|name| format!("{name} ")).collect();
    assert!(commands.contains(&"query ".into()));
    commands.push(String::new());
    for arguments in commands.iter().flat_map(|command| ["-h", "--help"].map(|flag| format!("{command}{flag}"))) {
        let unwrapped = printed(&desk, &arguments, Some(1000));
        for (columns, width) in [(Some(80), 80), (None, 100)] {
            let help = printed(&desk, &arguments, columns);
            assert_eq!(help.lines().find(|line| line.chars().count() > width), None, "{arguments}");
            assert_eq!(paragraph(&help, "Example"), paragraph(&unwrapped, "Example"), "{arguments}");
            assert!(!help.contains("maroczy-bind"), "{arguments} lists the motifs");
        }
    }
}

#[test]
fn motifs_are_listed_under_headings_with_no_index() {
    let desk = Desk::new();
    let text = desk.run("motifs").ok().out;
    let mates = paragraph(&text, "Mates");
    assert!(mates.contains(&"  boden-mate      Two bishops mate on crossing diagonals"), "{mates:?}");
    let motifs = desk.json("motifs");
    assert_eq!(motifs.len(), text.lines().filter(|line| line.starts_with("  ")).count());
    let boden = serde_json::json!({
        "value": "boden-mate",
        "words": "Boden's mate",
        "group": "tactic",
        "section": "Mates",
        "explanation": "Two bishops mate on crossing diagonals",
    });
    assert!(motifs.contains(&boden));
    let csv = desk.run("motifs --format csv").ok().out;
    assert!(csv.starts_with("value,words,group,section,explanation\n"));
    assert!(csv.contains("\nboden-mate,Boden's mate,tactic,Mates,Two bishops mate on crossing diagonals\n"));
}

#[test]
fn an_unknown_motif_gets_the_near_ones_and_the_command_that_lists_all() {
    let desk = Desk::new();
    for (flag, near) in [
        ("--motif deflektion", "(did you mean \"deflection\""),
        ("--no-motif color-complex", "(did you mean \"colour-complex\""),
        ("--motif GREEK_GIFT", "(did you mean \"greek-gift\""),
        ("--motif outpost", "(did you mean \"knight-outpost\" or \"bishop-outpost\"?)"),
        ("--motif seventh-rook", "(did you mean \"rook-on-seventh\""),
        ("--motif xyzzy", "'xyzzy' for --motif: no motif"),
    ] {
        let outcome = desk.run(&format!("query {flag}"));
        outcome.fails_with(near);
        outcome.fails_with("`pgnlike motifs` lists them");
    }
}
