use std::io::{Cursor, Write};

use super::{stand_in::Mishap, *};

const MONTH: &str = "/standard/lichess_db_standard_rated_2024-05.pgn.zst";

/// Issue 1600 + n has game n.
fn publish(stand_in: &StandIn, numbers: impl IntoIterator<Item = usize>, has_list: bool) {
    let files = &mut stand_in.site().files;
    for number in numbers {
        let issue = 1600 + number;
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(format!("twic{issue}.pgn"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(game(number, "Master").as_bytes()).unwrap();
        files.insert(format!("/zips/twic{issue}g.zip"), zip.finish().unwrap().into_inner());
        if has_list {
            let row = format!("<tr><td><a href=\"https://theweekinchess.com/zips/twic{issue}g.zip\">PGN</a>");
            files.entry("/twic".into()).or_default().extend(row.bytes());
        }
    }
}

/// As pzstd packs it: frames that end anywhere in a game, each after a skippable one with its length.
fn packed(text: &[u8]) -> Vec<u8> {
    let frame = |text: &[u8]| {
        let frame = zstd::encode_all(text, 1).unwrap();
        [&[0x50, 0x2A, 0x4D, 0x18, 4, 0, 0, 0], &(frame.len() as u32).to_le_bytes()[..], &frame].concat()
    };
    text.chunks(700).flat_map(frame).collect()
}

#[test]
fn twic_gives_its_recent_issues_and_then_only_new_ones() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    publish(&stand_in, 0..10, true);
    stand_in.fail([Mishap::None, Mishap::EndEarly(100)]);
    assert!(stand_in.fetch(&desk, "twic").ok().err.contains("personal use"));
    assert_holds(&desk, 2..10);
    stand_in.requests();

    publish(&stand_in, [10], true);
    stand_in.fetch(&desk, "").ok();
    assert_eq!(stand_in.targets(), ["/twic", "/zips/twic1610g.zip"]);
    assert_eq!(stand_in.fetch(&desk, "twic 1601-1603").ok().err, "");
    assert_eq!(stand_in.targets(), ["/zips/twic1601g.zip"]);
    assert_holds(&desk, 1..11);

    desk.write("twic/old.pgn", game(0, "Master"));
    desk.run("index twic").ok();
    desk.run("remove twic").ok();
    assert_holds(&desk, 1..11);
    desk.run("remove twic:all").ok();
    assert_holds(&desk, []);
    stand_in.fetch(&desk, "twic 1601").ok();
    assert_holds(&desk, [1]);
}

#[test]
fn twic_without_its_list_goes_on_until_an_issue_is_missing() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    publish(&stand_in, [0, 1, 3], false);
    stand_in.fetch(&desk, "twic 1600-").ok();
    assert_holds(&desk, 0..2);
    stand_in.fetch(&desk, "twic 1600-1603").fails_with("no issue 1602");
    assert_holds(&desk, [0, 1, 3]);
    stand_in.requests();
    stand_in.fetch(&desk, "twic 1-900").fails_with("no issue 1");
    assert_eq!(stand_in.requests().len(), 3);
}

#[test]
fn a_month_goes_on_from_the_frame_where_it_broke_off_with_the_same_filters() {
    for last_try in [Mishap::None, Mishap::IgnoreRange] {
        let (desk, stand_in) = (Desk::new(), StandIn::start());
        stand_in.site().files.insert(MONTH.into(), packed(&games(0..30, "Someone")));
        stand_in.fail([
            Mishap::BreakOff(900),
            Mishap::BreakOff(700),
            Mishap::BreakOff(5),
            Mishap::BreakOff(5),
            last_try,
        ]);
        let broken = stand_in.fetch(&desk, "lichess-month 2024-05 --min-elo 2004 --format json");
        assert!(broken.status == 2 && broken.err.contains("CC0"), "{}", broken.err);
        let seen = broken.lines()[0]["seen"].as_u64().unwrap();
        assert_holds(&desk, 4..seen as usize);
        stand_in.requests();

        assert_eq!(stand_in.fetch(&desk, "--format json").ok().lines()[0]["seen"], 30 - seen);
        assert!(stand_in.requests()[0].headers["range"].len() > "bytes=99-".len());
        assert_holds(&desk, 4..30);
        stand_in.fetch(&desk, "").ok();
        assert!(stand_in.requests().is_empty());
        stand_in.fetch(&desk, "lichess-month 2024-05 --min-elo 2002").ok();
        assert_holds(&desk, 2..30);
    }
}

#[test]
fn a_month_that_was_replaced_is_read_from_its_start() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    stand_in.fetch(&desk, "lichess-month 2024-05").fails_with("has not published 2024-05");
    stand_in.site().files.insert(MONTH.into(), packed(&games(5..20, "Someone")));
    stand_in.fail([Mishap::BreakOff(900), Mishap::Answer(400, String::new())]);
    stand_in.fetch(&desk, "lichess-month 2024-05").fails_with("400");
    stand_in.site().files.insert(MONTH.into(), packed(&games(0..20, "Someone")));
    stand_in.fetch(&desk, "").ok();
    assert_holds(&desk, 0..20);
}

#[test]
fn twic_goes_past_issues_that_are_missing_before_a_listed_one() {
    let (desk, stand_in) = (Desk::new(), StandIn::start());
    publish(&stand_in, [0, 1, 5], true);
    assert!(stand_in.fetch(&desk, "twic 1590-").ok().err.contains("13 issues"));
    assert_holds(&desk, [0, 1, 5]);
    stand_in.requests();
    publish(&stand_in, [3], true);
    stand_in.fetch(&desk, "").ok();
    assert_eq!(stand_in.targets(), ["/twic", "/zips/twic1603g.zip"]);
}
