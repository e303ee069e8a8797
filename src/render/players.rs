//! Profiles and rankings as tables.

use super::{Align, Paint, aligned, measures};
use crate::{
    NamedGame, PlayerFigures, PlayerRanking, Profile, ProfileFinding, RankedPlayer, SacrificeKind, TacticCount,
    TopicKind, TopicScore,
    chess::Outcome,
    text::{grouped, plain},
};

/// A longer ranking is printed as several tables, to save memory.
const LONGEST_TABLE: usize = 50_000;
const EXPECTED: &str =
    "Expected is the score that the ratings predict, and +/- the score less that; both count only the rated games.";
const USUAL: &str = "A strength or weakness must stand out once the ratings, the player's form and the archive's results are allowed for.";

fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.1}%"))
}

fn surplus(score: Option<f64>, expected: Option<f64>) -> String {
    score.zip(expected).map_or("-".into(), |(score, expected)| format!("{:+.1}", score - expected))
}

/// A tilde unless an engine measured every game.
fn estimate_mark(figures: &PlayerFigures) -> &'static str {
    if figures.measured < figures.games { "~" } else { "" }
}

fn estimated(value: f64, figures: &PlayerFigures) -> String {
    format!("{}{value:.1}", estimate_mark(figures))
}

fn middlegame_tension(figures: &PlayerFigures) -> String {
    figures.middlegame_tension.map_or("-".into(), |value| format!("{}{value:.2}", estimate_mark(figures)))
}

/// The first columns hold words, and the rest numbers.
fn table(rows: &[Vec<String>], columns_of_words: usize, paint: Paint) -> String {
    aligned(rows, |column| if column < columns_of_words { Align::Left } else { Align::Right }, paint)
}

fn heading(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.into()).collect()
}

fn legend(sentences: &[&str], paint: Paint) -> String {
    sentences.iter().fold("\n".into(), |text, sentence| text + &paint.dim(sentence) + "\n")
}

fn side_by_side(profiles: &[Profile], archive: &PlayerFigures, paint: Paint) -> String {
    let names: Vec<_> = profiles.iter().map(|profile| profile.name.as_str()).collect();
    let columns: Vec<_> = profiles.iter().map(|profile| &profile.figures).chain([archive]).collect();
    let mut rows = vec![heading(&[&[""], &names[..], &["archive"]].concat())];
    let mut row = |title: &str, cell: &dyn Fn(&PlayerFigures) -> String| {
        rows.push([title.to_owned()].into_iter().chain(columns.iter().map(|figures| cell(figures))).collect());
    };
    row("Games", &|figures| grouped(figures.games.into()));
    row("Years", &|figures| {
        figures.first_year.zip(figures.last_year).map_or("-".into(), |(first, last)| format!("{first}-{last}"))
    });
    row("Score", &|figures| percent(figures.score));
    row("Rated games", &|figures| grouped(figures.rated_games.into()));
    row("  score", &|figures| percent(figures.rated_score));
    row("  expected", &|figures| percent(figures.expected_score));
    row("Draws", &|figures| percent(Some(figures.draw_percent)));
    row("Moves a game", &|figures| format!("{:.1}", figures.moves));
    row("Reach an endgame", &|figures| percent(Some(figures.endgame_percent)));
    row("Middlegame tension", &middlegame_tension);
    row("Sharpness", &|figures| estimated(figures.sharpness, figures));
    row("Tension", &|figures| estimated(figures.tension, figures));
    row("Sacrifices per 100 games (count)", &|figures| {
        format!("{:.1} ({})", figures.sacrifices_per_100_games, grouped(figures.sacrifices.into()))
    });
    for kind in SacrificeKind::ALL {
        row(
            &format!("  {}{}, and score", kind.name(), if kind == SacrificeKind::Pawn { " (apart)" } else { "" }),
            &|figures| {
                let of_kind = &figures.sacrifice_kinds[kind.name()];
                format!(
                    "{:.1} ({}) {:>6}",
                    of_kind.per_100_games,
                    grouped(of_kind.count.into()),
                    percent(of_kind.score)
                )
            },
        );
    }
    row("How they ended", &|_| String::new());
    for outcome in Outcome::ALL.map(Outcome::name) {
        row(&format!("  {outcome}"), &|figures| {
            let share = 100.0 * f64::from(figures.sacrifice_outcomes[outcome]) / f64::from(figures.sacrifices);
            percent((figures.sacrifices > 0).then_some(share))
        });
    }
    table(&rows, 1, paint)
}

fn kind_title(kind: TopicKind) -> &'static str {
    match kind {
        TopicKind::Opening => "Openings",
        TopicKind::Structure => "Structures",
        TopicKind::Plan => "Plans",
        TopicKind::Ending => "Endings",
        TopicKind::Tactic => "Tactics",
    }
}

fn scores(colour: &str, games: u32, scores: &[TopicScore], most_rows: usize, paint: Paint) -> String {
    let games = format!("{} games", grouped(games.into()));
    let titles = [colour, &games, "games", "share", "archive", "score", "archive", "rated", "expected", "+/-"];
    let mut rows = vec![heading(&titles)];
    for of_kind in scores.chunk_by(|a, b| a.topic.kind == b.topic.kind) {
        for (place, score) in of_kind.iter().take(most_rows).enumerate() {
            rows.push(vec![
                if place == 0 { kind_title(score.topic.kind).into() } else { String::new() },
                score.topic.label(),
                grouped(score.games.into()),
                percent(Some(score.percent)),
                percent(Some(score.archive_percent)),
                percent(score.score),
                percent(score.archive_score),
                grouped(score.rated_games.into()),
                percent(score.expected_score),
                surplus(score.rated_score, score.expected_score),
            ]);
        }
    }
    if scores.is_empty() { String::new() } else { format!("\n{}", table(&rows, 2, paint)) }
}

fn tactics(counts: &[TacticCount], most_rows: usize, paint: Paint) -> String {
    let row = |count: &TacticCount| {
        vec![
            count.name.into(),
            format!("{:.1} ({})", count.made_per_100_games, grouped(count.made.into())),
            format!("{:.1} ({})", count.fell_to_per_100_games, grouped(count.fell_to.into())),
            format!("{:.1}", count.archive_per_100_games),
        ]
    };
    let mut rows = vec![heading(&["Tactics per 100 games (count)", "makes", "falls to", "archive"])];
    rows.extend(counts.iter().take(most_rows).map(row));
    if counts.is_empty() { String::new() } else { format!("\n{}", table(&rows, 1, paint)) }
}

/// The title stands before the first line.
fn list(title: &str, lines: impl Iterator<Item = String>) -> String {
    let titles = [title].into_iter().chain(std::iter::repeat(""));
    titles.zip(lines).map(|(title, line)| format!("{title:12} {}\n", plain(&line))).collect()
}

fn findings(title: &str, findings: &[ProfileFinding], most_rows: usize) -> String {
    let none = findings.is_empty().then(|| "none that these games bear out".to_owned());
    list(title, findings.iter().take(most_rows).map(|finding| finding.text.clone()).chain(none))
}

fn named_games(title: &str, games: &[NamedGame]) -> String {
    let line = |game: &NamedGame| {
        format!("{:17}  {} - {}, {:.4}, {}", game.id, game.white, game.black, game.date, game.result)
    };
    list(title, games.iter().map(line))
}

fn details(profile: &Profile, most_rows: usize, paint: Paint) -> String {
    let preparation = &profile.preparation;
    [
        format!("\n{}\n", paint.bold(&plain(&profile.name))),
        findings("Strengths", &preparation.strengths, most_rows),
        findings("Weaknesses", &preparation.weaknesses, most_rows),
        named_games("Typical", &profile.typical_games),
        named_games("Spectacular", &profile.spectacular_games),
        scores("As White", profile.as_white.games, &preparation.white, most_rows, paint),
        scores("As Black", profile.as_black.games, &preparation.black, most_rows, paint),
        tactics(&preparation.tactics, most_rows.saturating_mul(2), paint),
    ]
    .concat()
}

/// With `most_rows` of each kind of topic.
pub(crate) fn profiles_text(profiles: &[Profile], most_rows: usize, paint: Paint) -> String {
    let Some(first) = profiles.first() else { return String::new() };
    let details: String = profiles.iter().map(|profile| details(profile, most_rows, paint)).collect();
    side_by_side(profiles, &first.archive, paint)
        + &details
        + &legend(&[&[EXPECTED, USUAL], &measures::LEGEND[..]].concat(), paint)
}

fn ranking_row(name: &str, similarity: Option<String>, figures: &PlayerFigures) -> Vec<String> {
    let numbers = [
        grouped(figures.games.into()),
        percent(figures.score),
        percent(Some(figures.draw_percent)),
        format!("{:.1}", figures.sacrifices_per_100_games),
        middlegame_tension(figures),
        estimated(figures.sharpness, figures),
        estimated(figures.tension, figures),
        format!("{:.1}", figures.moves),
        percent(Some(figures.endgame_percent)),
        format!("{:.1}", figures.beauty),
    ];
    [name.to_owned()].into_iter().chain(similarity).chain(numbers).collect()
}

/// In pieces, to be printed one after another.
pub(crate) fn ranking_text(ranking: &PlayerRanking, paint: Paint) -> impl Iterator<Item = String> {
    const TITLES: [&str; 10] = [
        "games",
        "score",
        "draws",
        "sacrifices/100",
        "middlegame",
        "sharpness",
        "tension",
        "moves",
        "endgames",
        "beauty",
    ];
    let one_table = move |standings: &[RankedPlayer]| {
        let likeness = standings[0].similarity.map(|_| "likeness");
        let mut rows = vec![heading(&[&["player"], likeness.as_slice(), &TITLES].concat())];
        for standing in standings {
            let similarity = standing.similarity.map(|similarity| format!("{similarity:.2}"));
            rows.push(ranking_row(standing.name(), similarity, &standing.figures()));
        }
        rows.push(ranking_row("(archive)", likeness.map(|_| String::new()), &ranking.archive));
        table(&rows, 1, paint)
    };
    let legend = (!ranking.standings.is_empty()).then(|| legend(&measures::LEGEND, paint));
    ranking.standings.chunks(LONGEST_TABLE).map(one_table).chain(legend)
}
