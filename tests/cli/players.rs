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
