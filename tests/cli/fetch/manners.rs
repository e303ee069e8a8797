use std::{
    fs,
    io::Read,
    net::{TcpListener, TcpStream},
    time::{Duration, Instant},
};

use super::{stand_in::Mishap, *};

const TOKEN: &str = "lip_0123456789secret";

fn with_token(stand_in: &StandIn, desk: &Desk, arguments: &str) -> Outcome {
    let outcome =
        finish(stand_in.command(desk, &format!("fetch {arguments}")).env("PGNLIKE_LICHESS_TOKEN", TOKEN), b"");
    assert!(!outcome.out.contains(TOKEN) && !outcome.err.contains(TOKEN), "{}", outcome.err);
    outcome
}

#[test]
fn a_token_goes_to_lichess_alone_and_is_neither_stored_nor_printed() {
    let (desk, stand_in, other_host) = (Desk::new(), lichess_with(1), lichess_with(2));
    let tokens = |stand_in: &StandIn| -> Vec<_> {
        stand_in.requests().into_iter().map(|mut request| request.headers.remove("authorization")).collect()
    };
    let location = format!("Location: {}/api/games/user/alder77?sort=dateAsc\r\n", other_host.url);
    stand_in.fail([Mishap::Answer(401, String::new()), Mishap::Answer(301, location)]);
    with_token(&stand_in, &desk, "lichess alder77").fails_with("PGNLIKE_LICHESS_TOKEN");
    with_token(&stand_in, &desk, "lichess alder77").ok();
    assert_holds(&desk, 0..2);
    assert_eq!(tokens(&stand_in), vec![Some(format!("Bearer {TOKEN}")); 2]);
    assert_eq!(tokens(&other_host), [None]);

    for source in ["chesscom alder77", "twic 1600", "lichess-month 2024-05"] {
        assert_eq!((with_token(&stand_in, &desk, source).status, tokens(&stand_in)), (2, vec![None]));
    }
    for file in desk.files("index") {
        assert!(!String::from_utf8_lossy(&fs::read(file).unwrap()).contains(TOKEN));
    }
}

#[test]
fn a_mirror_on_this_machine_is_not_reached_through_a_proxy() {
    let (desk, stand_in, proxy) = (Desk::new(), lichess_with(1), StandIn::start());
    let mut command = stand_in.command(&desk, "fetch lichess alder77");
    finish(command.env("ALL_PROXY", &proxy.url).env_remove("NO_PROXY").env_remove("no_proxy"), b"").ok();
    assert_eq!((stand_in.requests().len(), proxy.requests().len()), (1, 0));
}

#[test]
fn https_begins_with_a_handshake_and_never_falls_back_to_plain_text() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = stand_in.command(&desk, "fetch lichess alder77 --pause 0");
    command.env("PGNLIKE_LICHESS_URL", format!("https://{}", listener.local_addr().unwrap()));
    let first_byte = |stream: std::io::Result<TcpStream>| {
        let mut byte = [0];
        stream.unwrap().read_exact(&mut byte).map(|()| byte[0]).unwrap()
    };
    let server = std::thread::spawn(move || Vec::from_iter(listener.incoming().take(3).map(first_byte)));
    finish(&mut command, b"").fails_with("the connection failed");
    // The type of a TLS record that holds a handshake.
    assert_eq!(server.join().unwrap(), [22; 3]);
}

#[test]
fn a_429_is_waited_out_for_as_long_as_the_server_says() {
    let (desk, stand_in) = (Desk::new(), lichess_with(1));
    stand_in.fail([Mishap::Answer(429, "Retry-After: 2\r\n".into())]);
    let started = Instant::now();
    assert!(stand_in.fetch(&desk, "lichess alder77").ok().err.contains("waiting 2 s"));
    assert!(started.elapsed() >= Duration::from_secs(2));
    assert_eq!((stand_in.requests().len(), desk.count("")), (2, 1));

    stand_in.fail([Mishap::Answer(429, String::new())]);
    let outcome = finish(&mut stand_in.command(&desk, "fetch --pause 1"), b"").ok();
    assert!(outcome.err.contains("waiting 1 s"), "{}", outcome.err);
    stand_in.fail((0..9).map(|_| Mishap::Answer(429, String::new())));
    stand_in.fetch(&desk, "").fails_with("try again later");
}

#[test]
fn the_user_agent_names_the_program_and_a_contact() {
    let (desk, stand_in) = (Desk::new(), lichess_with(1));
    let agent = || stand_in.requests()[0].headers["user-agent"].clone();
    stand_in.fetch(&desk, "lichess alder77").ok();
    assert_eq!(agent(), format!("pgnlike/{} (contact: alder77)", env!("CARGO_PKG_VERSION")));
    stand_in.fail([Mishap::Answer(403, String::new())]);
    stand_in.fetch(&desk, "twic").fails_with("PGNLIKE_CONTACT");
    assert!(!agent().contains("alder77"));
    finish(stand_in.command(&desk, "fetch").env("PGNLIKE_CONTACT", "ann@example.org"), b"").ok();
    assert!(agent().ends_with("(contact: ann@example.org)"));
}

#[test]
fn a_name_is_text_in_the_address_and_a_servers_text_is_harmless() {
    let (desk, stand_in) = (Desk::new(), lichess_with(0));
    stand_in.fetch(&desk, "chesscom ../a_b?c=é#%").fails_with("no account named ../a b?c=é#%");
    assert_eq!(stand_in.targets(), ["/pub/player/%2E%2E%2Fa%20b%3Fc%3D%C3%A9%23%25/games/archives"]);

    let pgn = game(0, "\x1b]0;title\x07").replace("[Result", "[Variant \"\x1b[2Jatomic\"]\n[Result");
    stand_in.site().lichess.insert("odd".into(), vec![LichessGame { start: 0, pgn }]);
    let told = stand_in.fetch(&desk, "lichess odd").ok().err;
    assert!(told.contains("atomic") && !told.contains(['\x1b', '\x07']), "{told}");
}

#[test]
fn a_page_in_the_place_of_games_is_a_failure_and_claims_nothing() {
    let (desk, stand_in) = (Desk::new(), lichess_with(2));
    stand_in.fail((0..3).map(|_| Mishap::Answer(200, String::new())));
    stand_in.fetch(&desk, "lichess alder77").fails_with("not PGN");
    assert!(!desk.path("index").exists());
    stand_in.fetch(&desk, "lichess alder77").ok();
    assert_holds(&desk, 0..2);
    desk.write("index/fetched.json", "{");
    stand_in.fetch(&desk, "").fails_with("fetched.json");
}

#[test]
fn a_service_that_wants_a_long_pause_is_not_asked_for_its_other_sources() {
    let (desk, stand_in) = (Desk::new(), lichess_with(1));
    stand_in.site().lichess.insert("birch".into(), Vec::new());
    stand_in.site().files.insert("/pub/player/elm/games/archives".into(), br#"{"archives": []}"#.into());
    for account in ["lichess alder77", "lichess birch", "chesscom elm"] {
        stand_in.fetch(&desk, account).ok();
    }
    for (refusals, headers) in [(1, "Retry-After: 7200\r\n"), (5, "")] {
        stand_in.requests();
        stand_in.fail((0..refusals).map(|_| Mishap::Answer(429, headers.into())));
        stand_in.fetch(&desk, "").fails_with("lichess birch: skipped");
        assert_eq!(stand_in.targets()[refusals..], ["/pub/player/elm/games/archives"]);
    }
}

#[test]
fn a_source_that_is_not_found_leaves_the_folder_as_it_was() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    stand_in.fetch(&desk, "lichess nobody").fails_with("no account named");
    assert!(!desk.path("index").exists());
    desk.write("index/README.md", "mine");
    stand_in.fetch(&desk, "chesscom nobody").fails_with("no account named");
    assert_eq!(desk.files("index"), [desk.path("index/README.md")]);
}
