//! The library, as a program that depends on it sees it.

use std::{fs, path::PathBuf, time::Duration};

use pgnlike::{
    Added, Analyzer, Aspect, ChosenGames, CsvRecord, Deadline, Detail, Error, Examiner, Exercise, Found, Hit, Idea,
    Index, IngestOptions, Outcome, Parameters, PlayersAnswer, PlayersQuery, Query, Reporter, ReviewQuery, Reviewer,
    Sacrifice, SacrificeKind, Side, Sort, Source, Warnings, Watcher, Whose, csv_records,
};
use serde_json::{Value, json};
use tempfile::TempDir;

const OPERA: &str = include_str!("../samples/opera.pgn");
/// The second game cannot be read.
const CLUB: &str = r#"
[White "Adler, Ann"]
[Black "Zweig, Zoe"]
[Date "2021.03.04"]
[Round "3"]
[TimeControl "180+2"]
[Termination "Normal"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0

[White "Lost, Lou"]
[Black "Zweig, Zoe"]
[Result "1-0"]

1. Ke5 1-0

[White "Brandt, Bo"]
[Black "Adler, Ann"]
[Date "2022.01.01"]
[Round "?"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1
"#;

struct Club {
    folder: TempDir,
    index: Index,
    added: Added,
}

impl Club {
    fn new() -> Club {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("club.pgn"), CLUB).unwrap();
        let mut index = Index::create(folder.path().join("index")).unwrap();
        let added = index.add_files([folder.path().join("club.pgn")]).unwrap();
        Club { folder, index, added }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn hits(&self, query: Query) -> Vec<Hit> {
        self.index.search(&query).unwrap().hits
    }
}

/// The bindings have types, so that a change to a field stops this from compiling.
#[test]
fn a_search_gives_the_documented_fields() -> Result<(), Error> {
    let club = Club::new();
    assert_eq!((club.added.summary.indexed, club.added.summary.skipped, club.added.problems.len()), (2, 1, 1));
    let query = Query::new().like_pgn(OPERA)?.by(Aspect::Tactics).player("Adler").result(Outcome::PlayerWins);
    let query = query.sacrifice(SacrificeKind::Queen).sacrificed_by(Whose::Player).years(2000..=2021).sort(Sort::Elo);
    let Found { mut hits, notes, .. } = club.index.search(&query)?;
    assert_eq!((hits.len(), notes), (1, Vec::<String>::new()));

    let Hit { white, white_elo, year, result, opening, sacrifices, ideas, sharpness, score, why, ply, pgn, .. } =
        hits.remove(0);
    let tags: (String, Option<u16>, Option<u16>, String) = (white, white_elo, year, result);
    assert_eq!(tags, ("Adler, Ann".into(), None, Some(2021), "1-0".into()));
    let (opening, sharpness, score, ply): (Option<String>, f32, Option<f32>, Option<u16>) =
        (opening, sharpness, score, ply);
    assert!(opening.unwrap().starts_with("Philidor") && sharpness > 0.0 && score.is_some() && ply.is_some());
    assert!(!why.is_empty() && pgn.contains("5. Nxe5"));
    let Sacrifice { side, kind, ply, ref san, estimated_score, .. } = sacrifices[0];
    assert_eq!((side, kind, ply, &san[..], estimated_score), (Side::White, SacrificeKind::Queen, 9u16, "Nxe5", 100f32));
    assert!(ideas.iter().any(|Idea { motif, side, last_ply, .. }| {
        (motif.as_str(), *side, *last_ply) == ("checkmate", Side::White, 13u16)
    }));
    Ok(())
}

#[test]
fn hits_and_exercises_serialise_to_their_json() {
    let club = Club::new();
    let hits = club.hits(Query::new());
    assert!(hits.iter().all(|hit| serde_json::to_string(hit).unwrap() == hit.json));
    assert!(hits[0].json.ends_with(r#""round":null,"time_control":null,"termination":null}"#));
    assert!(hits[1].json.ends_with(r#""round":"3","time_control":"180+2","termination":"Normal"}"#));

    let exercises = club.index.exercises(&Query::new().white("Adler").motif("checkmate").unwrap()).unwrap().exercises;
    let Exercise { side, solution, pgn, json, .. } = &exercises[0];
    assert_eq!((*side, solution.last().unwrap().as_str()), (Side::White, "c3d5"));
    assert!(pgn.contains("[ChapterName \"1. ") && json.contains("e8e7 c3d5\""));
    assert_eq!(&serde_json::to_string(&exercises[0]).unwrap(), json);
}

#[test]
fn a_game_is_the_same_from_an_index_and_from_its_file() -> Result<(), Error> {
    let club = Club::new();
    let sources = [Source::File(club.path("club.pgn"))];
    let read = Analyzer::default().list(&sources, &mut Reporter::new(&Warnings::default(), 0))?;
    let found = club.index.list(&Query::parse(["--reverse"])?)?.found;
    let forever = Deadline::default();
    for (mut stored, replayed) in found.rows(forever)?.into_iter().zip(read.rows(forever)?) {
        assert_eq!(stored.game.line, replayed.game.line);
        stored.game = replayed.game;
        assert_eq!(stored, replayed);
    }
    for listing in [&read, &found] {
        let numbers: Vec<_> = listing.places(forever)?.into_iter().map(|place| place.unwrap().number).collect();
        assert_eq!(numbers, [1, 3]);
    }

    let analysed = read.report(1).hit(Detail::Analysis);
    let shown = club.index.show(analysed.id.parse().unwrap(), |reports| Ok(reports[0].hit(Detail::Analysis)))?;
    assert_eq!(shown.json, analysed.json);
    assert_eq!(analysed.curves.unwrap().mistakes.turning_points[0].san, "g4");
    Ok(())
}

/// Each column of the CSV must be a plain value of the JSON. Gives the JSON.
fn with_columns_checked(record: &impl CsvRecord) -> Value {
    let json = serde_json::to_value(record).unwrap();
    for column in record.columns() {
        let value = json.pointer(&format!("/{}", column.replace('.', "/")));
        assert!(value.is_some_and(|value| !value.is_object() && !value.is_array()), "{column}");
    }
    json
}

#[test]
fn positions_and_players_can_be_studied() -> Result<(), Error> {
    let Club { index, .. } = &Club::new();
    let explored = index.explore(&Query::parse(["--moves", "1. e4"])?)?.found;
    assert_eq!(with_columns_checked(&explored.moves[0])["san"], "e5");

    let players = |arguments: &[&str]| {
        let query = PlayersQuery::of_arguments(&arguments.iter().map(|&it| it.into()).collect::<Vec<_>>())?;
        index.players(&query, Deadline::default(), &mut Vec::new())
    };
    let PlayersAnswer::Profiles(profiles) = players(&["Adler"])? else { panic!("not a profile") };
    assert_eq!(with_columns_checked(&profiles[0])["wins"], 2);
    let PlayersAnswer::Ranking(ranking) = players(&["--min-games", "2"])? else { panic!("not a ranking") };
    assert_eq!(with_columns_checked(&ranking.standings[0])["name"], "Adler, Ann");

    let mut query = ReviewQuery::default();
    query.words.push("Brandt".into());
    let examiner = Examiner::Until(Deadline::default());
    let review = Reviewer { own: index, strong: index, examiner, deadline: Deadline::default() }.review(&query)?.found;
    assert_eq!(with_columns_checked(&review.habits[0])["examples"][0]["played"], "g2g4");
    assert_eq!(with_columns_checked(&index.stats()?)["games"], 2);
    Ok(())
}

#[test]
fn an_index_can_be_enriched_and_kept() -> Result<(), Error> {
    let club = Club::new();
    let (own, merged) = ([club.path("index")], [club.path("merged")]);
    let watcher = &Warnings::default();
    let chosen = ChosenGames::Found { query: &Query::new().white("Brandt"), share: None, heard: &|_| {} };
    let tally = pgnlike::keep_mistakes(&own, &chosen, watcher)?;
    assert_eq!(with_columns_checked(&tally), json!({"matched": 1, "measured": 1, "already_measured": 0, "failed": 0}));

    let summary = pgnlike::merge(&merged[0], &own, watcher)?;
    let heading = "duplicates,indexed,seen,skipped,truncated,filtered,set_aside,corrected,removed_earlier\n";
    assert_eq!(csv_records(&[summary]).collect::<Vec<_>>(), [heading, "0,2,2,0,0,0,0,0,0\n"]);
    let id = club.hits(Query::new().white("Adler"))[0].id.parse().unwrap();
    assert_eq!(with_columns_checked(&pgnlike::remove(&merged, &[id], &[], watcher)?)["removed"], 1);
    assert_eq!((pgnlike::upgrade(&merged, watcher)?, pgnlike::check(&merged, watcher)?), (1, 1));
    assert_eq!(pgnlike::keep_mistakes(&merged, &chosen, watcher)?.already_measured, 1);
    Ok(())
}

#[test]
fn a_deadline_ends_a_search_and_an_addition() {
    struct Impatient(Deadline);

    impl Watcher for Impatient {
        fn warn(&self, _: &str) {}

        fn deadline(&self) -> Deadline {
            self.0
        }
    }

    let mut club = Club::new();
    let past = Deadline::after(Duration::ZERO);
    assert!(matches!(club.index.search(&Query::new().deadline(past)), Err(Error::TimedOut)));
    let sources = [Source::Text("opera".into(), OPERA.into())];
    let watcher = Impatient(past);
    let added = pgnlike::add(&club.path("index"), &sources, IngestOptions::default(), &mut Reporter::new(&watcher, 0));
    assert!(matches!(added, Err(Error::TimedOut)));
    assert_eq!((club.index.add_pgn(OPERA).unwrap().summary.indexed, club.index.games()), (1, 3));
}
