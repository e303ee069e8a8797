use super::*;

/// Alder77 wins game 0 and loses game 1 on Lichess. Al-der wins 2 on Chess.com, earlier that day. Birch plays game 3.
fn desk_with_two_accounts() -> Desk {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let lost = game(1, "Alder77").replace("1-0", "0-1");
    let played = vec![LichessGame { start: 7000, pgn: game(0, "Alder77") }, LichessGame { start: 9000, pgn: lost }];
    stand_in.site().lichess.insert("alder77".into(), played);
    stand_in.site().lichess.insert("birch".into(), vec![LichessGame { start: 60_000, pgn: game(3, "Birch") }]);
    let month = format!("[UTCDate \"2024.05.01\"]\n[UTCTime \"00:00:01\"]\n{}", game(2, "Al-der"));
    stand_in.site().files.extend([
        ("/pub/player/al-der/games/archives".into(), br#"{"archives": ["/games/2024/05"]}"#.into()),
        ("/pub/player/al-der/games/2024/05/pgn".into(), month.into()),
    ]);
    for account in ["lichess alder77", "lichess birch", "chesscom al-der --me"] {
        stand_in.fetch(&desk, account).ok();
    }
    desk
}

#[test]
fn me_is_every_own_account_in_words_flags_and_reviews() {
    let desk = desk_with_two_accounts();
    for (query, rivals) in [
        ("me", "0 1 2"),
        ("my games", "0 1 2"),
        ("show me my own wins", "0 2"),
        ("games where I lost", "1"),
        ("my games where I won as white", "0 2"),
        ("rival2 against me", "2"),
        ("--player me --result loss", "1"),
        ("show me Birch", "3"),
        ("I want Birch wins", "3"),
        ("my last game", "1"),
        ("my most recent win", "0"),
    ] {
        let mut found = desk.column(&format!("query {query}"), "black");
        found.sort();
        assert_eq!(found.join(" ").replace("rival", ""), rivals, "{query}");
    }
    let last = desk.column("query --black rival1", "id").remove(0);
    let by_words = desk.run("query games like my last one");
    assert_eq!(by_words.err.lines().next(), Some(format!("read as: --like {last}").as_str()));
    assert_eq!(by_words.out, desk.run(&format!("query --like {last}")).out);

    for (name, games) in [("", 3), (" me", 3), (" my games", 3), (" my last game", 1), (" Birch", 1)] {
        assert_eq!(desk.json(&format!("review{name} --openings"))[0]["games"], games, "{name}");
    }
    desk.write("more.pgn", games(4..6, "Alder77"));
    assert_eq!(desk.json("review more.pgn --openings")[0]["games"], 2);
    assert_eq!(desk.json("players me")[0]["games"], 3);
}

#[test]
fn without_a_fetch_me_is_refused_until_a_name_is_given() {
    let desk = Desk::with(OPERA);
    for command in ["query my games", "query games like my last one", "query --player me", "review me"] {
        desk.run(command).fails_with("me.txt");
    }
    assert_eq!(desk.count("show me games"), 1);
    desk.write("index/me.txt", "\u{feff}Morphy, Paul\r\n");
    assert_eq!(desk.count("my wins"), 1);
}

#[test]
fn a_stranger_on_another_site_is_neither_me_nor_the_contact_whatever_the_name() {
    let (desk, stand_in) = (Desk::new(), lichess_with(1));
    let me = || std::fs::read_to_string(desk.path("index/me.txt")).unwrap();
    let contact = || stand_in.requests().pop().unwrap().headers["user-agent"].split_once(": ").unwrap().1.to_owned();
    for name in ["hikaru", "alder77"] {
        stand_in.site().files.insert(format!("/pub/player/{name}/games/archives"), br#"{"archives": []}"#.into());
    }
    stand_in.fetch(&desk, "lichess alder77").ok();
    assert!(stand_in.fetch(&desk, "chesscom hikaru").ok().err.contains("--me changes that"));
    assert_eq!([me(), contact()], ["alder77\n", "none given)"]);
    stand_in.fetch(&desk, "chesscom alder77").ok();
    assert_eq!(contact(), "alder77)");
    for arguments in ["chesscom alder77 --not-me", ""] {
        stand_in.fetch(&desk, arguments).ok();
        assert_eq!([me(), contact()], ["alder77\n", "none given)"]);
    }
    stand_in.fetch(&desk, "lichess alder77 --forget").ok();
    assert_eq!(me(), "");
}
