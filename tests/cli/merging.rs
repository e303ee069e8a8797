//! Words on top of flags, or of the page's filters.

use pgnlike::{Index, Query};

use crate::support::*;

#[test]
fn a_score_and_a_players_result_both_hold() {
    let desk = Desk::with(OPERA);
    desk.feed("index -", "[White \"Anderssen\"]\n[Black \"Morphy\"]\n[Result \"1-0\"]\n\n1. a3 e5 1-0").ok();
    assert_eq!(desk.column("query --result 1-0 Anderssen wins", "black"), ["Morphy"]);
    assert_eq!(desk.count("--result 1-0 Anderssen loses"), 0);
}

#[test]
fn words_that_only_rule_out_loosen_no_filter() {
    let desk = Desk::with(OPERA);
    let index = Index::open(desk.path("index")).unwrap();
    for (set, typed, both) in [
        ("--speed rapid", "no blitz", "--speed rapid"),
        ("--speed rapid", "no blitz no bullet", "--speed rapid"),
        ("--speed rapid", "blitz or rapid", "--speed blitz --speed rapid"),
        ("--result 1-0", "no draws", "--result 1-0"),
    ] {
        let mut query = Query::parse(set.split(' ')).unwrap();
        index.add_words(&mut query, typed, &mut Vec::new()).unwrap();
        assert_eq!(Vec::from_iter(query.conditions().iter().map(ToString::to_string)), [both], "{typed}");
    }
}
