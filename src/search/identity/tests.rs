use std::{sync::Mutex, time::Duration};

use super::*;
use crate::{error::Error, testing::store};

/// Some games of one White, each written as `name|year|rating|FIDE id|games`; all but the name can be left out.
fn index(entries: &[&str]) -> Store {
    let mut pgn = String::new();
    for (place, entry) in entries.iter().enumerate() {
        let field = |number| entry.split('|').nth(number).unwrap_or("");
        for round in 0..field(4).parse().unwrap_or(1) {
            pgn += &format!(
                "[White \"{}\"]\n[Black \"r{place}x{round}\"]\n[Date \"{}\"]\n[WhiteElo \"{}\"]\n[WhiteFideId \"{}\"]\n\n1. e4 *\n\n",
                field(0),
                field(1),
                field(2),
                field(3)
            );
        }
    }
    store(&pgn)
}

fn names(store: &Store) -> Names<'_> {
    Names::new(store, Aliases::default(), Deadline::default())
}

fn shown(names: &Names, person: &Person) -> String {
    let games: usize = person.game_lists(names.store()).unwrap().iter().map(|list| list.docs.len()).sum();
    format!("{} {games}", person.name(names.store()).unwrap())
}

fn meant(names: &Names, text: &str) -> Option<String> {
    names.find(text, Breadth::BestKnown).unwrap().first().map(|person| shown(names, person))
}

fn everyone(names: &Names) -> Vec<Person> {
    let people = Mutex::new(Vec::new());
    names.everyone(1, |person| Ok(Some(person)), |batch| people.lock().unwrap().extend(batch)).unwrap();
    people.into_inner().unwrap()
}

/// Without the opponents.
fn whites(names: &Names) -> Vec<String> {
    let mut all: Vec<_> = everyone(names).iter().map(|person| shown(names, person)).collect();
    all.retain(|name| !(name.starts_with('r') && name.contains('x')));
    all.sort();
    all
}

fn people_of(entries: &[&str]) -> Vec<String> {
    whites(&names(&index(entries)))
}

#[test]
fn stray_tags_neither_split_nor_rename_a_player() {
    let entries = [
        "Holm,V|2020|2750||40",
        "Holm, Viktor|2016|2770||20",
        "Viktor Holm|2018",
        "Holm,Vilma|2020|1900",
        "Holm,V / FRITZ7|2002",
        "Holm,Viktor:Otter,Otto|2019",
    ];
    assert_eq!(
        people_of(&entries),
        ["Holm, Viktor 61", "Holm,V / FRITZ7 1", "Holm,Viktor:Otter,Otto 1", "Holm,Vilma 1"]
    );
}

#[test]
fn a_stray_tag_takes_neither_the_games_nor_the_name_of_a_player() {
    let player = ["Holm,AR|2017|2640|9000001|3", "Holm,AR|2012|2600||30", "Holm, A.R. Sven|2020|2620||3"];
    for stray in ["1993|2295", "1993", "2015|2100", "2015", ""] {
        let stray = format!("Holm, Ada|{stray}");
        let people = people_of(&[&player[..], &[&stray]].concat());
        assert!(people[0].starts_with("Holm, A.R. Sven 3"), "{stray}: {people:?}");
    }
    assert_eq!(people_of(&["Holm,A|2010|2600||20", "Holm, Ada|1993"]), ["Holm, Ada 1", "Holm,A 20"]);
}

#[test]
fn an_initial_or_a_lone_surname_of_another_era_is_another_player() {
    let entries = ["Holm, Gawain|2018|2650||3", "Holm,G|2020|2660||20", "G Holm|1896"];
    assert_eq!(people_of(&entries), ["Holm, Gawain 23", "Holm,G (from 1896) 1"]);
    assert_eq!(people_of(&["Holm, Pat|1989|||3", "Holm|1989", "Holm|1896"]), ["Holm 2", "Holm, Pat 3"]);
}

#[test]
fn an_id_in_a_few_games_keeps_an_initial_from_a_namesake() {
    let entries = ["Holm,Sven|2024|2490|9000001|3", "Holm,S|2024|2570||20", "Holm,S|2016|2650|9000002"];
    assert_eq!(people_of(&entries), ["Holm,S 21", "Holm,Sven 3"]);
}

#[test]
fn a_spelling_that_fills_the_years_between_two_others_joins_them() {
    let [early, late] = ["Holm, Mark|1999|2500||30", "Holm, Mark L|2025|||2"];
    assert_eq!(people_of(&[early, late]).len(), 2);
    assert_eq!(people_of(&[early, late, "Holm,M|2022|2490||3"]), ["Holm, Mark 35"]);
}

#[test]
fn a_player_comes_back_only_at_much_the_same_rating() {
    assert_eq!(people_of(&["Holm, James|1984|2500||30", "Holm,J|2014|2420"]).len(), 1);
    assert_eq!(people_of(&["Holm, James|1984|2500||30", "Holm,J|2014|2000"]).len(), 2);
}

#[test]
fn transliterations_and_initials_that_are_run_on_are_one_player() {
    assert_eq!(people_of(&["Kobalia, Mikhail|2002|2600||6", "Kobalija, Mihail|1999|2570||5"]), ["Kobalia, Mikhail 11"]);
    assert_eq!(people_of(&["Kobalia, Mikhail|2002|2600||6", "Kobalija, Mihail|1999|1900||5"]).len(), 2);
    assert_eq!(people_of(&["Holm, Sune Berg|1999", "Holm,SuB|2001|||3"]), ["Holm, Sune Berg 4"]);
}

#[test]
fn before_ratings_the_same_years_join_a_short_name_but_not_father_and_son() {
    let in_three_years = |names: [&str; 2], first: u32| {
        let entries = names.map(|name| (first..first + 3).map(move |year| format!("{name}|{year}")));
        let entries: Vec<_> = entries.into_iter().flatten().collect();
        people_of(&entries.iter().map(String::as_str).collect::<Vec<_>>()).len()
    };
    assert_eq!(in_three_years(["Holm, Salo", "Holm, Salomon"], 1930), 1);
    assert_eq!(in_three_years(["Holm, Chris", "Holm, Christine"], 2010), 2);
    assert_eq!(in_three_years(["Holm, Milan Sr", "Holm, Milan Jr"], 1930), 2);
}

#[test]
fn a_second_surname_does_not_join_those_who_have_it_first() {
    assert_eq!(people_of(&["Jose Luis Fernandez Garcia|1985", "Garcia Padron, Jose|1985"]).len(), 2);
}

#[test]
fn a_famous_player_is_not_given_up_for_an_obscure_one() {
    let store = index(&["Holm, Gary||||200", "Holm, Edward||||10", "Holm, Sven||||9"]);
    let names = names(&store);
    let peers: Vec<_> = names.peers("Holm").unwrap().iter().map(|person| shown(&names, person)).collect();
    assert_eq!(peers, ["Holm, Gary 200", "Holm, Edward 10"]);
}

#[test]
fn a_comma_parts_two_surnames_but_not_a_surname_and_a_given_name() {
    let entries = ["Holm, Emanuel||||12", "Holm, Edward", "Henry Edward Bird||||9", "Otter, Otto||||9", "Holm, Otter"];
    let store = index(&entries);
    assert_eq!(names(&store).listed("Holm, Edward").unwrap(), ["Holm, Edward"]);
    assert_eq!(names(&store).listed("Holm, Otter").unwrap(), ["Holm", "Otter"]);
}

#[test]
fn names_that_only_look_alike_stay_apart() {
    let entries =
        ["Zhou, Yu", "Zhou, Yue", "Xu, Lan", "Xue, Lan", "Zhou, Hao", "Zhou, Haoyu", "Holm, Jan", "Holm, Jana"];
    let handles = ["amber-fox", "AmberFox", "joe99", "jo99", "-Zed-", "Zed", "Pike 15", "Pike 15.1"];
    let store = index(&[entries, handles].concat());
    for name in entries.into_iter().chain(handles) {
        assert_eq!(meant(&names(&store), &name.to_uppercase()), Some(format!("{name} 1")));
    }
    assert_eq!(people_of(&["AmberFox", "AmberFox", "amberfox"]), ["AmberFox 3"]);
}

#[test]
fn double_surnames_and_particles_are_joined_and_found_by_their_usual_part() {
    let store = index(&[
        "Soto Marin, Pablo",
        "Pablo Soto Marin",
        "Soto, Pablo",
        "Van Dalen, Piet||||2",
        "Dalen, Piet van",
        "Piet van Dalen",
        "Ana Ruiz Vega",
    ]);
    let names = names(&store);
    for text in ["Soto", "Pablo Soto", "Soto Marin", "Marin", "Soto Marin, P", "Pablo"] {
        assert!(meant(&names, text).unwrap().ends_with(" 3"), "{text}");
    }
    for text in ["Dalen", "van Dalen", "Piet van Dalen"] {
        assert_eq!(meant(&names, text).unwrap(), "Van Dalen, Piet 4");
    }
    assert_eq!(meant(&names, "Ruiz").unwrap(), "Ana Ruiz Vega 1");
}

#[test]
fn a_vague_name_does_not_join_two_people() {
    assert_eq!(people_of(&["Soto Marin, Pablo", "Soto Ruiz, Pablo", "Soto, Pablo"]).len(), 3);
}

#[test]
fn fide_ids_join_and_part() {
    assert_eq!(people_of(&["Holm, Eva|||9000001|2", "Otter, Eva|||9000001"]), ["Holm, Eva 3"]);
    let store = index(&["Holm, Eva|||9000001|2", "Holm, Eva|||9000002"]);
    let names = names(&store);
    assert_eq!(whites(&names), ["Holm, Eva (FIDE 9000001) 2", "Holm, Eva (FIDE 9000002) 1"]);
    for text in ["Holm, Eva (FIDE 9000002)", "9000002"] {
        assert_eq!(meant(&names, text).unwrap(), "Holm, Eva (FIDE 9000002) 1");
    }
}

#[test]
fn a_shared_initial_goes_by_years_and_ratings() {
    let by_years = ["Holm, Tor V|1960|||9", "Holm, Tor L|2010|||3", "Holm,T|1962|||2", "Holm,T|2012"];
    assert_eq!(people_of(&by_years), ["Holm, Tor L 4", "Holm, Tor V 11"]);
    let by_ratings = ["Holm, Tor|2010|2600||9", "Holm, Tina|2010|1800", "Holm,T|2011|1850"];
    assert_eq!(people_of(&by_ratings), ["Holm, Tina 2", "Holm, Tor 9"]);
}

#[test]
fn initials_go_to_who_has_a_name_for_each() {
    assert_eq!(people_of(&["Holm, Sven||||3", "Holm, Siri Lena", "Holm,SL"]), ["Holm, Siri Lena 2", "Holm, Sven 3"]);
    assert_eq!(people_of(&["Holm, Ada", "Holm,AR||||40"]), ["Holm, Ada 1", "Holm,AR 40"]);
}

#[test]
fn cut_names_join_across_transliterations() {
    assert_eq!(people_of(&["Holm, Joel", "Holm,Joe"]), ["Holm, Joel 2"]);
    assert_eq!(people_of(&["Lahno,Kateri|2012|2550", "Lagno,Kateryna|2013|2540"]), ["Lagno,Kateryna 2"]);
}

#[test]
fn a_lone_surname_joins_a_contemporary_but_a_handle_does_not() {
    assert_eq!(people_of(&["Holm, Tor|1860|||3", "Holm|1861"]), ["Holm, Tor 4"]);
    let store = index(&["Holm, Tor|2020|2600||3", "Holm|2020|1500"]);
    assert_eq!(meant(&names(&store), "Holm").unwrap(), "Holm, Tor 3");
    assert_eq!(meant(&names(&store), "=holm").unwrap(), "Holm 1");
}

#[test]
fn aliases_join_surnames_and_handles() {
    let store = index(&["Holm, Tor||||3", "Holm, Eva||||2", "Kholm,T", "Kholm,E", "fox7"]);
    let mut aliases = Aliases::default();
    aliases.read("aliases.txt", "Holm = Kholm\nfox7 = Holm, Eva = Evie").unwrap();
    let names = Names::new(&store, aliases, Deadline::default());
    assert_eq!(whites(&names), ["Holm, Eva 4", "Holm, Tor 4"]);
    assert_eq!(meant(&names, "Evie").unwrap(), "Holm, Eva 4");
    assert!(Aliases::default().read("a.txt", "\nHolm").unwrap_err().to_string().contains("a.txt:2"));
}

#[test]
fn words_name_a_player_only_if_all_of_them_do() {
    let store = index(&["Holm,M||||30", "Otter, Magnus||||40", "Fox,O"]);
    let names = names(&store);
    let games = |text| names.renown(text).unwrap().map(|standing| (standing.games, standing.is_given_name));
    assert_eq!(
        [games("Maria Holm"), games("otter"), games("Magnus")],
        [Some((30, false)), Some((40, false)), Some((40, true))]
    );
    assert_eq!([games("Holm mates"), games("Magnus Otter wins"), games("Otter Fox")], [None; 3]);
    assert_eq!(names.near("Magnus Oter").unwrap(), ["Otter, Magnus"]);
}

#[test]
fn a_name_has_a_limit_and_obeys_the_deadline() {
    let store = index(&["Holm, Tor"]);
    assert!(names(&store).find(&"a ".repeat(200), Breadth::BestKnown).unwrap_err().to_string().contains("at most 200"));
    let late = Names::new(&store, Aliases::default(), Deadline::after(Duration::ZERO));
    std::thread::sleep(Duration::from_millis(1));
    assert!(matches!(late.find("Holm", Breadth::BestKnown), Err(Error::TimedOut)));
}

#[test]
fn every_game_has_one_player_who_is_the_same_from_wherever_one_starts() {
    let surnames =
        ["Soto", "Soto Marin", "Marin", "van Dalen", "Dalen", "Janowski", "Janowsky", "Wang", "Pablo", "Yang"];
    let given = ["Pablo", "P", "Pa", "Piet", "Pablo Luis", "Soto", "Yang", "Wang", "P2", "Pablo NED"];
    let mut rng = fastrand::Rng::with_seed(17);
    for _ in 0..10 {
        let entry = |_| {
            let surname = rng.choice(surnames).unwrap();
            let given = rng.choice(given).unwrap();
            let forms = [
                format!("{surname}, {given}"),
                format!("{surname},{given}"),
                format!("{given} {surname}"),
                surname.into(),
            ];
            let id = rng.u32(..40).checked_sub(36).map_or(0, |id| 9_000_000 + id);
            format!(
                "{}|{}|{}|{id}",
                rng.choice(forms).unwrap(),
                rng.choice([1900, 1990, 2000]).unwrap() + rng.u32(..10),
                rng.choice([0, 0, 2000, 2500]).unwrap()
            )
        };
        let entries: Vec<_> = (0..60).map(entry).collect();
        let store = index(&entries.iter().map(String::as_str).collect::<Vec<_>>());
        let people = everyone(&names(&store));
        let lists = people.iter().flat_map(|person| person.game_lists(&store).unwrap());
        let mut docs: Vec<_> = lists.filter(|list| list.side.is_white()).flat_map(|list| list.docs).collect();
        docs.sort_unstable();
        assert_eq!(docs, (0..60).collect::<Vec<_>>());
        let names_here = names(&store);
        for person in &people {
            let name = format!("={}", person.name(&store).unwrap());
            assert_eq!(names_here.find(&name, Breadth::Wide).unwrap(), std::slice::from_ref(person), "{name}");
        }
        for entry in &entries {
            let name = format!("={}", entry.split('|').next().unwrap());
            let found = names(&store).find(&name, Breadth::Wide).unwrap();
            assert!(!found.is_empty() && found.iter().all(|person| people.contains(person)), "{name}");
        }
    }
}
