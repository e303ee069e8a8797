use super::*;
use crate::{
    game::{Edition, Game, Ply, SourceId, Suffix, Tag},
    testing::{classic, game},
};

const DRAW: &str = "1. d4 d5 2. c4 c6 3. cxd5 cxd5";

/// Tags as `White=Alder; Round=1`, on top of the same players' and a draw.
fn with_tags(moves: &Game, tags: &str) -> Game {
    let mut pairs: Vec<_> = tags.split("; ").filter_map(|pair| pair.split_once('=')).collect();
    for usual in [("White", "Alder, Ann"), ("Black", "Birch, Bo"), ("Result", "1/2-1/2")] {
        pairs.extend(pairs.iter().all(|(name, _)| *name != usual.0).then_some(usual));
    }
    let mut copy = Game { tags: Default::default(), ..moves.clone() };
    pairs.iter().for_each(|(name, value)| copy.tags.push(name, value));
    copy
}

fn short(tags: &str) -> Game {
    with_tags(&game(&format!("{DRAW} *")), tags)
}

/// Of 87 plies.
fn long(tags: &str) -> Game {
    with_tags(&classic("Kasparov", "Topalov"), tags)
}

fn games(copies: &[Game]) -> Vec<Game> {
    let mut games = regroup(copies.to_vec(), |_| {});
    games.sort_by(|a, b| a.tags.cmp(&b.tags));
    games
}

#[test]
fn any_real_contradiction_parts_games_of_any_length() {
    for (a, b) in [
        ("Result=1-0", "Result=0-1"),
        ("Date=2020.01.15", "Date=2020.01.16"),
        ("Date=2020.01.01; Round=1", "Date=2020.01.02; Round=1"),
        ("Date=2020.01.??", "Date=2020.03.??"),
        ("Date=2019", "Date=2020"),
        ("Round=1", "Round=7"),
        ("Event=E; Round=1.1", "Event=E; Round=1.3"),
        ("Event=Cup; Round=1", "Event=The Cup; Round=2"),
        ("Event=Wijk", "Event=Prague"),
        ("Event=Wijk; Site=Wijk", "Event=Prague; Site=Prague"),
        ("Event=Spring Open; Site=Town; Date=2020.01.15", "Event=Autumn Open; Site=Town; Date=2020.01.15"),
        ("Event=Test A; Round=1", "Event=Test B; Round=1"),
        ("Event=TCEC Season 19", "Event=TCEC Season 20"),
        ("Event=World Cup; Site=Paris FRA", "Event=World Cup; Site=Lyon FRA"),
        ("Site=https://lichess.org/aaaaaaaa", "Site=https://lichess.org/bbbbbbbb"),
        ("Link=https://www.chess.com/game/live/1", "Link=https://www.chess.com/game/live/2"),
        ("FICSGamesDBGameNo=1", "FICSGamesDBGameNo=2"),
        ("GameId=EbMnI5Zn", "GameId=q7ZvsdUF"),
        ("UTCTime=10:00:00", "UTCTime=12:00:00"),
        ("EndTime=9:33:08 PST", "EndTime=9:41:50 PST"),
        ("GameStartTime=2021-04-24T08:31:05.392 UTC", "GameStartTime=2021-04-24T09:31:05.392 UTC"),
        ("White=Pike 15; Round=1", "White=Pike 15.1; Round=1"),
        ("White=Polgar, Judit", "White=Polgar, Sofia"),
        ("Black=Jones", "Black=Miller"),
        ("Black=Wang, Yu; Round=1", "Black=Wang, Yue; Round=1"),
        ("Black=Novak, Jan; Round=1", "Black=Novak, Jana; Round=1"),
        ("Black=Zhang, Wei; Round=1", "Black=Zheng, Wei; Round=1"),
        ("Black=王伟; Event=Simul", "Black=王薇; Event=The Simul"),
        ("BlackFideId=1111; Event=Simul", "BlackFideId=2222; Event=The Simul"),
        ("TimeControl=40/7200", "TimeControl=180+2"),
        ("TimeStart=2026.03.20 19:00:10", "TimeStart=2026.03.20 20:00:10"),
    ] {
        assert_eq!(games(&[short(a), short(b)]).len(), 2, "{a} and {b}");
        let parted = games(&[long(a), long(b)]);
        assert_eq!(parted.len(), 2, "{a} and {b}, long");
        assert!(!Suffix::all_of(&parted[0]).contains(&Suffix::of(&parted[1])), "{a} and {b} share an id");
    }
}

#[test]
fn sources_may_spell_and_number_in_their_own_ways() {
    for (a, b) in [
        ("Event=44th Olympiad 2022; Date=2022.08.03; Round=6.5", "Event=Olympiad-44; Date=2022.08.03; Round=6.1"),
        ("Event=DSB-05.Kongress; Site=Frankfurt", "Event=5. DSB Kongress; Site=Frankfurt GER"),
        ("Event=Berlin m; Site=Berlin", "Event=Match; Site=Berlin GER"),
        ("Event=Corus A; Site=Wijk aan Zee NED", "Event=Wijk aan Zee; Site=Wijk aan Zee"),
        (
            "Event=65th ch-RUS HL; Date=2012.06.21; Round=6",
            "Event=65th Russian Championship Higher League; Date=2012.06.16; Round=6",
        ),
        ("Event=London; Round=2", "Event=London knockout; Round=3.2"),
        ("Site=Saint Louis USA; Round=9.4", "Site=St Louis; Round=09"),
        ("White=Kortschnoj, Viktor; Result=*", "White=Korchnoi,V"),
        ("EndTime=9:33:08 PST", "EndTime=17:33:08 GMT+0000"),
        ("Site=https://lichess.org/aaaaaaaa", "Site=http://lichess.org/aaaaaaaa/black"),
        ("TimeControl=15+10", "TimeControl=900+10"),
        ("GameId=1041234567890123", "GameId=2201234567890123"),
        ("WhiteElo=2700; Date=2020.??.??", "WhiteElo=2712; Date=2020.01.15"),
        ("Date=2020.01.15", "White=?; Black=?"),
    ] {
        assert_eq!(games(&[short(a), short(b)]).len(), 1, "{a} and {b}");
    }
}

#[test]
fn two_sources_may_give_the_event_of_a_long_game_other_names() {
    let copies = ["Event=World-ch; Site=Singapore; Round=5", "Event=WCh 2024; Site=Singapore SIN; Round=5"];
    assert_eq!((games(&copies.map(long)).len(), games(&copies.map(short)).len()), (1, 2));
    let rounds = ["Site=Oslo; Date=2024.12.18; Round=5", "Site=Oslo NOR; Date=2024.12.18; Round=6"];
    assert_eq!(games(&rounds.map(long)).len(), 2);
}

#[test]
fn only_a_long_game_proves_that_doubtful_names_and_events_are_one() {
    for copies in [
        ["Black=Holm, Marko", "Black=Holm, Mirko"],
        ["TimeControl=900+10", "TimeControl=600+10"],
        ["Black=joe99", "Black=jo99"],
        ["Event=Norway Chess; Date=2024.05.27", "Event=Norway Chess Armageddon; Date=2024.05.27"],
    ] {
        assert_eq!((games(&copies.map(long)).len(), games(&copies.map(short)).len()), (1, 2), "{copies:?}");
    }
}

#[test]
fn two_fide_ids_on_one_day_or_a_servers_id_make_one_game_whatever_the_event_is_called() {
    let count = |plies: usize, shared: &str, copies: [&str; 2]| {
        let moves = game(&format!("{} *", first_plies(plies)));
        games(&copies.map(|tags| with_tags(&moves, &format!("{tags}; {shared}")))).len()
    };
    let meeting = "WhiteFideId=1111; BlackFideId=2222; Date=2025.01.02";
    let events = ["Event=Island Congress; Site=Harbour", "Event=132nd ch-GBR; Site=Port; White=Elm,A"];
    assert_eq!(
        [count(32, meeting, events), count(12, meeting, events), count(32, "Date=2025.01.02", events)],
        [1, 2, 2]
    );
    assert_eq!(count(32, meeting, ["Event=Cup; Round=1", "Event=Cup; Round=2"]), 2);
    assert_eq!(count(32, meeting, ["Event=Cup Rapid", "Event=Cup Blitz"]), 2);
    let link = "Link=https://lichess.org/abcd1234";
    assert_eq!([count(12, link, ["Event=Rated game", "Event=Arena"]), count(12, link, events)], [1, 2]);
}

#[test]
fn a_vague_copy_joins_one_game_and_ties_none_together() {
    let copies = ["Black=Jones", "Black=Miller", "Black=NN", "White=?; Black=?"].map(short);
    let names: Vec<_> = games(&copies).iter().map(Game::players).collect();
    assert_eq!(names.len(), 2);
    assert!(names.contains(&"Alder, Ann - Jones".into()) && names.contains(&"Alder, Ann - Miller".into()));

    let copies = ["Event=Wijk; Date=2020.01.15", "Event=Prague; Date=2020.02.20", "Date=2020"].map(long);
    let occasion = |game: &Game| format!("{} {}", game.tags.get(Tag::Event).unwrap(), game.tags.date());
    assert_eq!(games(&copies).iter().map(occasion).collect::<Vec<_>>(), ["Prague 2020.02.20", "Wijk 2020.01.15"]);
}

fn random_copy(rng: &mut fastrand::Rng, moves: &Game) -> Game {
    let choices: [(&str, &[&str]); 8] = [
        ("White", &["Polgar", "Polgar, Judit", "Polgar,J", "Polgar, Sofia", "?"]),
        ("Black", &["Kortschnoj, Viktor", "Korchnoi,V", "NN"]),
        ("Event", &["Olympiad-44", "44th Olympiad", "Corus", "?"]),
        ("Date", &["2020.01.15", "2020.01.16", "2020.??.??", "2021.??.??", "?"]),
        ("Round", &["1", "1.2", "2", "?"]),
        ("Result", &["1-0", "1-0", "0-1", "*"]),
        ("EndTime", &["9:33:08", "9:41:50", "?", "?", "?"]),
        ("WhiteElo", &["2700", "2712"]),
    ];
    let tags = choices.map(|(name, values)| format!("{name}={}", values[rng.usize(..values.len())]));
    let mut copy = Game { source: SourceId(rng.u64(..3)), ..with_tags(moves, &tags.join("; ")) };
    if rng.u8(..4) == 0 {
        copy.extras_mut().annotations.push((Ply(1), format!(" {{ note {} }}", rng.u8(..3))));
    }
    copy
}

#[test]
fn the_same_games_remain_in_any_order_and_none_contradicts_itself() {
    let mut rng = fastrand::Rng::with_seed(6);
    let lines = [short(""), long("")];
    // The last round is large enough to be a crowd.
    for count in (2..30).chain([130]) {
        let moves = &lines[count % 2];
        let mut copies: Vec<Game> = (0..count).map(|_| random_copy(&mut rng, moves)).collect();
        let at_once = games(&copies);
        copies.extend_from_within(..2);
        rng.shuffle(&mut copies);
        let in_batches = copies.chunks(rng.usize(1..4) + count / 4);
        assert_eq!(in_batches.fold(Vec::new(), |kept, batch| games(&[&kept, batch].concat())), at_once);

        let length = claims::Length::of(moves.line.plies());
        let members: Vec<Vec<Game>> = at_once.into_iter().map(Game::into_copies).collect();
        assert!(copies.iter().all(|copy| members.iter().flatten().any(|member| member == copy)));
        for members in members {
            let claims: Vec<_> = members.iter().map(|member| claims::Claims::of(&member.tags)).collect();
            assert!(claims.iter().all(|a| claims.iter().all(|b| !a.contradict(b, length))));
        }
    }
}

#[test]
fn copies_find_their_games_in_a_crowd() {
    let rematch = |minute: usize| format!("Date=2020.01.15; EndTime={}:{}:30", minute / 60, minute % 60);
    let rematches = (0..150).flat_map(|minute| [rematch(minute), rematch(minute) + "; White=Alder,A; Event=Blitz"]);
    let others = ["Black=Okafor, Ngozi", "Black=Okafor,N; Date=1999", "White=?; Black=Okafor", "White=?; Black=?"];
    let copies: Vec<_> = rematches.chain(others.map(String::from)).map(|tags| short(&tags)).collect();
    assert_eq!(games(&copies).len(), 151);
}

#[test]
fn all_copies_annotations_are_kept_once() {
    let annotated = |notes: &[(u16, &str)]| {
        let mut copy = short("");
        copy.extras_mut().annotations = notes.iter().map(|&(ply, text)| (Ply(ply), text.to_owned())).collect();
        copy
    };
    let copies = [&[(1, " { a }"), (2, " $1")][..], &[(1, " $2 { bb }")], &[(1, " { a }")], &[(1, " { bb }")]];
    let expected = annotated(&[(1, " $2 { bb } { a }"), (2, " $1")]);
    assert_eq!(games(&copies.map(annotated))[0].extras().annotations, expected.extras().annotations);
}

/// The games that remain when one file has held each of these in turn.
fn after_editions(editions: &[&[&str]]) -> Vec<Game> {
    let read = |games, (edition, held): (u32, &&[&str])| {
        let held: Vec<Game> = held.iter().map(|tags| short(tags)).collect();
        regroup(games, |copies| {
            let is_gone = |copy: &&mut Game| held.iter().all(|other| other.tags != copy.tags);
            copies.iter_mut().filter(is_gone).for_each(|copy| copy.withdraw(Edition(edition)));
            for mut copy in held {
                copy.arrive(Edition(edition));
                copies.push(copy);
            }
        })
    };
    (0..).zip(editions).fold(Vec::new(), read)
}

#[test]
fn a_correction_takes_the_place_and_the_id_of_what_it_corrects_and_keeps_it() {
    for (old, new) in [
        ("Result=1-0", "Result=0-1"),
        ("WhiteElo=2750", "WhiteElo=2570"),
        ("WhiteElo=2750", "Board=1"),
        ("Round=1", "Round=2"),
        ("Date=2020.01.15", "Date=2020.01.16"),
        ("Event=Wijk; Date=2020.01.15", "Event=Prague; Date=2020.01.15"),
        ("Event=Parge Open", "Event=Prague Open"),
        ("Black=Brich, Bo", "Black=Birch, Bo"),
        ("Black=NN", "Black=Birch, Bo"),
        ("Round=1", "Round=1; White=Birch, Bo; Black=Alder, Ann"),
        ("WhiteFideId=11; BlackFideId=22", "White=Birch, Bo; Black=Alder, Ann; WhiteFideId=22; BlackFideId=11"),
        ("White=Dvoøák; Site=Plzeò", "White=Dvořák; Site=Plzeň"),
        ("White=Îëüõèí; Black=Êåäðîâ", "White=Ольхин; Black=Кедров"),
    ] {
        let [game] = &after_editions(&[&[old], &[new]])[..] else { panic!("{old} stays beside {new}") };
        assert_eq!(game.tags, short(new).tags);
        assert!(game.corrected_copies().map(|copy| &copy.tags).eq([&short(old).tags]));
        assert!(Suffix::all_of(game).contains(&Suffix::of(&short(old))));
        let undone = after_editions(&[&[old], &[new], &[old]]);
        let expected = if old.contains("NN") { new } else { old };
        assert!(undone.iter().map(|game| &game.tags).eq([&short(expected).tags]), "{old}");
    }
}

#[test]
fn corrections_follow_each_other_and_outlast_the_game_in_its_file() {
    let [a, b, c] = ["Round=1; Date=2020.01.15", "Round=2; Date=2020.01.15", "Round=2; Date=2020.01.16"];
    for editions in [&[&[a][..], &[b], &[c]][..], &[&[a], &[], &[b], &[c], &[]], &[&[c], &[b], &[a], &[b], &[c]]] {
        let [game] = &after_editions(editions)[..] else { panic!("{editions:?}") };
        assert_eq!((&game.tags, game.corrected_copies().count()), (&short(c).tags, 2));
    }
}

#[test]
fn a_game_that_release_1_made_of_two_gives_way_to_both() {
    let both =
        ["Event=Wijk; Site=Wijk; Date=2020.02.20; Round=9", "Event=Prague; Site=Prague; Date=2020.01.15; Round=1"];
    let games = after_editions(&[&["Event=Prague; Site=Prague; Date=2020.02.20; Round=9"], &both]);
    assert!(games.len() == 2 && !games.iter().any(Game::is_withdrawn));
}

#[test]
fn of_several_rounds_with_the_same_moves_none_corrects_another() {
    assert_eq!(after_editions(&[&["Round=1", "Round=2"], &["Round=3", "Round=4"]]).len(), 4);
    assert_eq!(after_editions(&[&["Round=1", "Round=2"], &["Round=1", "Round=3"]]).len(), 2);
}

#[test]
fn another_game_in_a_changed_file_corrects_nothing() {
    for editions in [
        &[&["Event=Wijk; Date=2020.01.15"][..], &["Event=Prague; Date=2020.02.20"]][..],
        &[&["Event=Wijk; Date=2020"], &["Event=Prague; Date=2020"]],
        &[&["EndTime=9:33:08"], &["EndTime=9:41:50"]],
        &[&["Black=Jones"], &["Black=Miller"]],
        &[&["Round=1"], &["Round=1; White=Jones; Black=Alder, Ann"]],
        &[&["Round=1"], &["Round=2; White=Birch, Bo; Black=Alder, Ann"]],
        &[&["EndTime=9:33:08"], &["EndTime=9:41:50; White=Birch, Bo; Black=Alder, Ann"]],
        &[&["Round=1", "Round=1; White=Birch, Bo; Black=Alder, Ann"], &["Round=1"]],
        &[&["Black=Novak, Jan"], &["Black=Novak, Jana"]],
        &[&["Black=Petrov, A"], &["Black=Petrova, A"]],
        &[&["BlackFideId=1111"], &["BlackFideId=2222"]],
        &[&["White=Ольхин, Иван"], &["White=Кедров, Олег"]],
        &[&["Black=王伟"], &["Black=王薇"]],
        &[&["Date=2023.05.01"], &["Date=2024.05.01"]],
        &[&["Date=2024.03.04"], &["Date=2024.09.17"]],
        &[&["TimeControl=40/7200"], &["TimeControl=180+2"]],
        &[&["Round=1", "Round=2"], &["Round=2"]],
        &[&["Round=1"], &["Round=1", "Round=2"], &["Round=1"], &["Round=2"]],
        &[&["Round=1; Result=1-0", "Round=2; Result=1-0"], &["Round=2; Result=0-1"]],
    ] {
        let games = after_editions(editions);
        assert_eq!((games.len(), games.iter().filter(|game| game.is_withdrawn()).count()), (2, 1), "{editions:?}");
    }
}

fn first_plies(plies: usize) -> String {
    let moves = "e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1 a6 Nc1 O-O-O \
                 Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7 Rhe1 d4 Nd5 Nbxd5 exd5 Qd6 Rxd4 cxd4";
    moves.split_whitespace().take(plies).collect::<Vec<_>>().join(" ")
}
