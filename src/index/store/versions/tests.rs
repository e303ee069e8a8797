use std::collections::BTreeMap;

use crate::testing;

/// The plies of the games that a search finds among some versions of one long game.
fn shown(versions: &[(&str, String)]) -> Vec<usize> {
    let pgn = |(given, moves): &(&str, String)| {
        let mut tags: BTreeMap<_, _> = [("White", "Alder, Ann"), ("Black", "Birch, Bo"), ("Result", "1/2-1/2")].into();
        tags.extend(given.split("; ").filter_map(|pair| pair.split_once('=')));
        let header: String = tags.iter().map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        format!("{header}\n{moves} {}\n\n", tags["Result"])
    };
    let store = testing::store(&versions.iter().map(pgn).collect::<String>());
    assert_eq!(store.addresses().count(), versions.len());
    let living = store.addresses().filter(|&address| store.segment(address).is_alive(address.doc));
    let mut plies: Vec<_> = living.map(|address| store.game(address).unwrap().line.plies()).collect();
    plies.sort_unstable();
    plies
}

fn first_plies(plies: usize) -> String {
    let moves = "e4 d6 d4 Nf6 Nc3 g6 Be3 Bg7 Qd2 c6 f3 b5 Nge2 Nbd7 Bh6 Bxh6 Qxh6 Bb7 a3 e5 O-O-O Qe7 Kb1 a6 Nc1 O-O-O \
                 Nb3 exd4 Rxd4 c5 Rd1 Nb6 g3 Kb8 Na5 Ba8 Bh3 d5 Qf4+ Ka7 Rhe1 d4 Nd5 Nbxd5 exd5 Qd6 Rxd4 cxd4";
    moves.split_whitespace().take(plies).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_cut_off_copy_or_one_with_a_slip_is_set_aside() {
    let day = "Event=Club; Date=2020.01.15";
    let unfinished = "Event=Club; Date=2020.01.15; Result=*";
    let changed_round = |plies| first_plies(plies).replace("e4 d6 d4", "d4 d6 e4");
    assert_eq!(shown(&[(day, first_plies(48)), (unfinished, first_plies(3))]), [48]);
    assert_eq!(shown(&[(day, first_plies(30)), (day, changed_round(30))]), [30]);
    assert_eq!(shown(&[(day, first_plies(30)), (day, first_plies(30).replace("a3", "h3"))]), [30]);
    assert_eq!(shown(&[(day, first_plies(44)), ("White=Ann Alder; Date=2020", changed_round(48))]), [48]);
}

#[test]
fn games_that_only_begin_alike_are_all_shown() {
    let day = "Event=Club; Date=2020.01.15";
    let unfinished = "Event=Club; Date=2020.01.15; Result=*";
    for pair in [
        [(day, first_plies(10)), (day, first_plies(48))],
        [(day, first_plies(22) + " g4 h6"), (day, first_plies(48))],
        [(day, first_plies(24)), (day, first_plies(48))],
        [(day, first_plies(40) + " Qd2 h6"), (day, first_plies(48))],
        [("Event=Cup; Round=1", first_plies(22) + " g4 a5"), ("Event=Cup; Round=1", first_plies(48))],
        [(day, first_plies(44)), ("Event=Club Blitz; Date=2020.01.15", first_plies(48))],
        [(unfinished, first_plies(44)), (unfinished, first_plies(48))],
        [("Date=2020", first_plies(30)), ("Date=2020", first_plies(48))],
        [("Round=1", first_plies(44)), ("Round=2", first_plies(48))],
        [("EndTime=9:33:08", first_plies(44)), ("EndTime=9:41:50", first_plies(48))],
        [("Result=1-0", first_plies(44)), ("Result=0-1", first_plies(48))],
    ] {
        assert_eq!(shown(&pair).len(), 2, "{pair:?}");
    }
    let repeats = [("Round=1", first_plies(44)), ("Round=2", first_plies(44)), ("", first_plies(48))];
    assert_eq!(shown(&repeats), [44, 48]);
}
