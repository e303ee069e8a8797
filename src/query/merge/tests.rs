use strum::VariantArray;

use super::*;
use crate::query::{Query, as_flags, chips, url_pairs};

/// Several values of each filter, as its flag takes them.
const SAMPLES: &str = "player=Tal player=Keres white=Tal black=O'Kelly player-elo=2300- player-elo=-2200 opponent-elo=1800-2400 \
    white-elo=2500+ black-elo=0 no-bots=true event=world_ch round=10 round=10.2 year=1960 year=1950-1970 year=-1900 year=1990s \
    date=1960-03 date=1965-03-04.. speed=blitz speed=rapid,blitz result=win result=draw result=decisive result=0-1 \
    termination=normal termination=time,checkmate opening=sicilian opening=najdorf opening==French_Defense no-opening=sicilian \
    eco=B90-B99 eco=C opening-moves=1._e4_c5_2.nf3 opening-moves=d2d4 endgame=rook endgame=any no-endgame=any material=KRBvKR \
    material=RBvR material=QvRR motif=fork no-motif=fork pattern=Nd5_for_12 side=winner side=player sacrifice=queen sacrifice=bxh7 \
    sacrifice=xh7 sacrifice=knight no-sacrifice=queen sacrificed-by=loser sound=true verdict=unsound outcome=mate phase=endgame \
    measured=true famous=any famous=the_opera_game played=6.Bg5 played=6...e5 played=1-10.h4 no-pattern=Nd5_for_12";

fn condition(name: &str, value: &str) -> Condition {
    let mut filters = Filters::default();
    filters.set(name, &value.replace('_', " ")).unwrap();
    filters.iter().next().unwrap().clone()
}

fn samples() -> Vec<Condition> {
    let written = SAMPLES.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let bounds = Measure::VARIANTS.iter().flat_map(|&measure| {
        [2.0, 30.0]
            .into_iter()
            .flat_map(move |bound| [Condition::AtLeast(measure, bound), Condition::AtMost(measure, bound)])
    });
    written.map(|(name, value)| condition(name, value)).chain(bounds).collect()
}

fn conditions(flags: &str) -> Vec<Condition> {
    Query::parse(flags.split_whitespace()).unwrap().conditions()
}

fn merged(given: &str, added: &str, precedence: Precedence) -> (String, Vec<Note>) {
    let mut notes = Vec::new();
    (as_flags(&merge(conditions(given), conditions(added), &[], precedence, &mut notes)), notes)
}

#[test]
fn every_filter_reads_back_from_its_flag_and_has_a_chip() {
    let samples = samples();
    for row in Filters::all().iter().filter(|row| row.is_in_urls) {
        assert!(samples.iter().any(|sample| sample.name() == row.name), "no sample of --{}", row.name);
    }
    for sample in samples {
        let pairs = url_pairs([&sample]);
        assert_eq!(Filters::of_url(&pairs, Vec::new()).unwrap().iter().as_slice(), std::slice::from_ref(&sample));
        let chips = chips(&pairs);
        assert_eq!(chips.len(), pairs.len(), "{sample}");
        assert!(chips.iter().all(|chip| !chip.label.is_empty() && !chip.label.contains("--")), "{chips:?}");
    }
}

#[test]
fn words_never_widen_a_flag() {
    for (flags, words, both, is_noted) in [
        ("--opening Sicilian", "--opening french", "--opening Sicilian", true),
        ("--opening Sicilian", "--opening najdorf", "--opening najdorf", false),
        ("--opening najdorf", "--opening sicilian", "--opening najdorf", false),
        ("--opening french", "--opening exchange", "--opening \"french exchange\"", false),
        ("--speed blitz", "--speed bullet,rapid,classical,correspondence", "--speed blitz", true),
        ("--speed blitz,rapid", "--speed bullet,rapid,classical,correspondence", "--speed rapid", false),
        ("--result 1-0", "--player Tal --result loss", "--result 1-0 --player Tal --black Tal", false),
        ("--black Tal --result 1-0", "--result loss", "--black Tal --result 1-0", false),
        ("--white Tal --result 1-0", "--result loss", "--white Tal --result 1-0", true),
        ("--round 10", "--round 10.2", "--round 10.2", false),
        ("--round 10.2", "--round 10", "--round 10.2", false),
        ("--round 10.1", "--round 10.2", "--round 10.1", true),
        ("--sacrificed-by either", "--sacrificed-by white", "--sacrificed-by white", false),
        ("--year 1960-1970", "--year 1966-", "--year 1966-1970", false),
        ("--year 1960", "--date 1970-03", "--year 1960", true),
        ("--min-elo 2600", "--min-elo 2400", "--min-elo 2600", false),
        ("--min-elo 2600", "--max-elo 2200", "--min-elo 2600", true),
        ("--motif fork", "--no-motif fork --motif pin", "--motif fork --motif pin", true),
        ("--sort date", "--sort moves --reverse", "--sort date", true),
        ("--reverse", "--sort moves", "--reverse --sort moves", false),
        ("--termination normal", "--termination checkmate,time", "--termination checkmate", false),
    ] {
        let (merged, notes) = merged(flags, words, Precedence::Given);
        assert_eq!((merged.as_str(), !notes.is_empty()), (both, is_noted), "{flags} with {words}");
    }
}

#[test]
fn on_the_page_the_latest_words_win() {
    for (set, typed, both) in [
        ("--opening Sicilian --year 1960", "--opening french", "--year 1960 --opening french"),
        ("--min-elo 2600", "--min-elo 2400", "--min-elo 2400"),
        ("--player Tal --result win", "--result 0-1", "--player Tal --result win --black Tal"),
        ("--white Tal --result win", "--result 0-1", "--white Tal --result 0-1"),
        ("--sacrifice rook", "--sacrifice rook --sacrifice rook", "--sacrifice rook --sacrifice rook"),
        ("--max-sacrifices 0", "--sacrifice queen", "--sacrifice queen"),
        ("--sort moves --reverse", "--sort moves", "--sort moves"),
        ("--move 30-34", "--moment 2", "--moment 2"),
    ] {
        assert_eq!(merged(set, typed, Precedence::Added), (both.into(), Vec::new()), "{set} and then {typed}");
    }
}

#[test]
fn a_merge_keeps_the_winner_and_leaves_no_contradiction() {
    let samples = samples();
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..400 {
        let [given, added] = [(); 2].map(|()| rng.choice(&samples).unwrap().clone());
        assert_eq!(contradict(&given, &added), contradict(&added, &given), "{given} and {added}");
        for (precedence, winner) in [(Precedence::Given, &given), (Precedence::Added, &added)] {
            let both: Filters =
                merge(vec![given.clone()], vec![added.clone()], &[], precedence, &mut Vec::new()).into_iter().collect();
            assert_eq!(both.contradiction(), None, "{given} and {added}");
            let implies_winner = |own: &Condition| intersection(own, winner) == Some(Some(own.clone()));
            assert!(both.iter().any(implies_winner), "{given} and {added} give {both:?}");
        }
    }
}

#[test]
fn filters_that_contradict_each_other_are_both_named() {
    for flags in [
        ["--motif fork", "--no-motif fork"],
        ["--sacrifice queen", "--max-sacrifices 0"],
        ["--opening najdorf", "--no-opening sicilian"],
        ["--opening french", "--eco B90"],
        ["--year 1960", "--date 1970-03"],
        ["--endgame rook", "--no-endgame any"],
        ["--result draw", "--sacrificed-by winner"],
        ["--max-elo 2000", "--opponent-elo 2300-"],
    ] {
        let error = Query::parse(flags.join(" ").split(' ')).unwrap().filters.contradiction().unwrap();
        assert!(flags.iter().all(|flag| error.to_string().contains(flag)), "{error}");
        assert!(!error.without_flags().contains("--"), "{}", error.without_flags());
    }
    for flags in [
        "--opening sicilian --no-opening najdorf",
        "--endgame any --no-endgame rook",
        "--result draw --no-motif fork --side winner",
    ] {
        assert_eq!(Query::parse(flags.split(' ')).unwrap().filters.contradiction(), None, "{flags}");
    }
}

#[test]
fn a_win_stays_the_same_persons_when_a_chip_is_removed() {
    let pairs = url_pairs(&conditions("--player Tal --player Botvinnik --result win --sacrificed-by player"));
    let chips = chips(&pairs);
    let labels: Vec<_> = chips.iter().map(|chip| chip.label.as_str()).collect();
    assert_eq!(labels, ["Tal", "Against Botvinnik", "Tal wins", "Sacrificed by Tal"]);
    let removal = |place: usize| serde_json::to_string(&chips[place].removal).unwrap();
    assert_eq!(removal(0), r#"{"player":["Botvinnik"],"result":["loss"],"sacrificed-by":["opponent"]}"#);
    assert_eq!(removal(1), r#"{"player":["Tal"]}"#);
}

#[test]
fn a_url_can_name_no_file_and_a_mistake_has_suggestions() {
    let refusal = |name: &str, value: &str| match Query::of_url(&[(name.into(), value.into())], Vec::new()) {
        Err(crate::Error::Query(error)) => error,
        other => panic!("{other:?}"),
    };
    for name in ["aliases", "like", "each"] {
        assert!(matches!(refusal(name, "true"), QueryError::UnknownParameter(_)), "{name}");
    }
    assert_eq!(refusal("min_eol", "2400").suggestions()[0].with, "min-elo");
    assert_eq!(refusal("motif", "frok").suggestions()[0].with, "fork");
    assert!(refusal("year", "60").without_flags().starts_with("invalid value '60' for year: write years in full"));
}
