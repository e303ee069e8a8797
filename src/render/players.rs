//! Profiles and rankings as tables.

use super::{Align, Paint, aligned, measures};
use crate::{
    NamedGame, PlayerFigures, PlayerRanking, Profile, ProfileFinding, RankedPlayer, SacrificeKind, TacticCount,
    TopicKind, TopicScore,
    chess::SacrificeOutcome,
    text::{grouped, plain},
};

/// A longer ranking is printed as several tables, to save memory.
const LONGEST_TABLE: usize = 50_000;
/// A percentage of fewer games would look surer than it is.
const FEWEST_FOR_A_PERCENTAGE: u32 = 10;
const EXPECTED: &str = "Rated games have both players' ratings. Expected is what those predict, and +/- the score in them \
    less that. Under 10 games, a score is given in points.";
const USUAL: &str = "A strength or weakness must stand out once the ratings, the player's form and the archive's results are allowed for.";

fn percent(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.1}%"))
}

/// In percent, or as "1.5/2" where the finished games are few.
fn score(score: Option<f64>, games: u32) -> String {
    match score {
        Some(score) if games < FEWEST_FOR_A_PERCENTAGE => {
            let half_points = (score * f64::from(games) / 50.0).round();
            format!("{}/{games}", half_points / 2.0)
        }
        _ => percent(score),
    }
}

fn overall_score(figures: &PlayerFigures) -> String {
    let PlayerFigures { games, wins, draws, losses, .. } = *figures;
    // In the archive with both colours, one game is a win and a loss.
    score(figures.score, if wins + draws + losses > games { wins + draws } else { wins + draws + losses })
}

/// The score in the rated games, what was expected, and the difference. Few games have only the first.
fn rated_scores(games: u32, scored: Option<f64>, expected: Option<f64>) -> [String; 3] {
    let expected = expected.filter(|_| games >= FEWEST_FOR_A_PERCENTAGE);
    let surplus = scored.zip(expected).map_or("-".into(), |(scored, expected)| format!("{:+.1}", scored - expected));
    [score(scored, games), percent(expected), surplus]
}

fn years(first: Option<u32>, last: Option<u32>) -> Option<String> {
    first.zip(last).map(|(first, last)| format!("{first}-{last}"))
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

fn side_by_side(profiles: &[&Profile], archive: &PlayerFigures, paint: Paint) -> String {
    let names: Vec<_> = profiles.iter().map(|profile| profile.name.as_str()).collect();
    let columns: Vec<_> = profiles.iter().map(|profile| &profile.figures).chain([archive]).collect();
    let mut rows = vec![heading(&[&[""], &names[..], &["archive"]].concat())];
    let mut row = |title: &str, cell: &dyn Fn(&PlayerFigures) -> String| {
        rows.push([title.to_owned()].into_iter().chain(columns.iter().map(|figures| cell(figures))).collect());
    };
    row("Games", &|figures| grouped(figures.games.into()));
    row("Years", &|figures| years(figures.first_year, figures.last_year).unwrap_or("-".into()));
    row("Score", &overall_score);
    row("Rated games", &|figures| grouped(figures.rated_games.into()));
    for (place, title) in ["  score", "  expected", "  +/-"].into_iter().enumerate() {
        row(title, &|it| rated_scores(it.rated_games, it.rated_score, it.expected_score)[place].clone());
    }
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
        let title =
            format!("  {}{}, and score", kind.name(), if kind == SacrificeKind::Pawn { " (apart)" } else { "" });
        row(&title, &|figures| {
            let own = &figures.sacrifice_kinds[kind.name()];
            format!("{:.1} ({}) {:>6}", own.per_100_games, grouped(own.count.into()), score(own.score, own.games))
        });
    }
    row("How they ended", &|_| String::new());
    for outcome in SacrificeOutcome::ALL.map(SacrificeOutcome::name) {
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
    let titles = [colour, &games, "games", "share", "archive", "score", "archive", "rated", "score", "expected", "+/-"];
    let mut rows = vec![heading(&titles)];
    for of_kind in scores.chunk_by(|a, b| a.topic.kind == b.topic.kind) {
        for (place, row) in of_kind.iter().take(most_rows).enumerate() {
            let cells = [
                if place == 0 { kind_title(row.topic.kind).into() } else { String::new() },
                row.topic.label(),
                grouped(row.games.into()),
                percent(Some(row.percent)),
                percent(Some(row.archive_percent)),
                score(row.score, row.wins + row.draws + row.losses),
                percent(row.archive_score),
                grouped(row.rated_games.into()),
            ];
            rows.push([&cells[..], &rated_scores(row.rated_games, row.rated_score, row.expected_score)].concat());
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
    let more = (findings.len() > most_rows).then(|| format!("and {} more (--limit 0)", findings.len() - most_rows));
    list(title, findings.iter().take(most_rows).map(|finding| finding.text.clone()).chain(none).chain(more))
}

fn named_games(title: &str, games: &[NamedGame]) -> String {
    let line = |game: &NamedGame| {
        format!("{:17}  {} - {}, {:.4}, {}", game.id, game.white, game.black, game.date, game.result)
    };
    list(title, games.iter().map(line))
}

fn identity(profile: &Profile, most_rows: usize) -> String {
    let others: Vec<_> =
        profile.spellings.iter().filter(|text| **text != profile.name).take(most_rows).cloned().collect();
    let strays = profile.stray_years.iter().map(u32::to_string).collect::<Vec<_>>().join(", ");
    let strays =
        (!strays.is_empty()).then(|| format!("{strays}: too far from the other games to count among the years"));
    list("Also written", (!others.is_empty()).then(|| others.join("; ")).into_iter())
        + &list("Stray dates", strays.into_iter())
}

fn no_games(profile: &Profile) -> String {
    let Profile { name, lifetime, .. } = profile;
    let years = years(lifetime.first_year, lifetime.last_year).map_or(String::new(), |years| format!(" ({years})"));
    format!(
        "{} has no games that pass these filters, of {} in all{years}\n",
        plain(name),
        grouped(lifetime.games.into())
    )
}

fn details(profile: &Profile, most_rows: usize, paint: Paint) -> String {
    let preparation = &profile.preparation;
    [
        format!("\n{}\n", paint.bold(&plain(&profile.name))),
        identity(profile, most_rows),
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
    let (profiles, empty): (Vec<_>, Vec<_>) = profiles.iter().partition(|profile| profile.figures.games > 0);
    let remarks: String = empty.into_iter().map(no_games).collect();
    let Some(first) = profiles.first() else { return remarks };
    let details: String = profiles.iter().map(|profile| details(profile, most_rows, paint)).collect();
    remarks
        + &side_by_side(&profiles, &first.archive, paint)
        + &details
        + &legend(&[EXPECTED, USUAL].into_iter().chain(measures::legend()).collect::<Vec<_>>(), paint)
}

fn ranking_row(name: &str, similarity: Option<String>, figures: &PlayerFigures) -> Vec<String> {
    let numbers = [
        grouped(figures.games.into()),
        overall_score(figures),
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
    let legend = (!ranking.standings.is_empty()).then(|| legend(&measures::legend().collect::<Vec<_>>(), paint));
    ranking.standings.chunks(LONGEST_TABLE).map(one_table).chain(legend)
}
