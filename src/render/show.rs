//! One game told in full, for `show` and `analyze`.

use std::fmt::Write;

use super::{
    Paint,
    chart::{axis, bars, diagram, mean_bars},
};
use crate::{
    Detail, Report,
    chess::{
        MOST_MOMENTS, Ply, Replay, Sacrifice, ScoreSource, Sharpness, Tag, declined_offers, is_mate, role_name,
        winning_chances,
    },
    query::Measure,
    score_words,
    text::plain,
    wrap,
};

/// A line of a game's summary: its heading and its text.
type Fact = (&'static str, String);

fn facts(report: &Report, sharpness: &Sharpness) -> Vec<Fact> {
    let features = report.features();
    let replay = &features.replay;
    let mut facts = Vec::new();
    facts.extend(features.opening.map(|opening| ("Opening", format!("{} {}", opening.eco(), opening.name()))));
    let unread = if report.game.truncated { ", and the rest could not be read" } else { "" };
    facts.push(("Length", format!("{} moves{unread}", replay.full_moves())));
    facts.extend(moment_facts(report));
    facts.extend(features.sacrifices.iter().map(|sacrifice| ("Sacrifice", sacrifice_words(replay, sacrifice))));
    facts.extend(declined_offers(replay, &features.sacrifices).iter().map(|offer| {
        let san = replay.numbered_san(Ply::at(offer.ply));
        ("Declined", format!("{san} offers the {} on {}", role_name(offer.role), offer.square))
    }));
    facts.extend(report.ideas().list.iter().map(|idea| ("Idea", report.idea_in_words(idea))));
    facts.extend(features.main_ending().map(|ending| {
        ("Endgame", format!("{} from move {}", ending.kind.words(), replay.move_number(ending.span.first)))
    }));
    facts.extend(curves(report, sharpness));
    facts
}

fn sacrifice_words(replay: &Replay, sacrifice: &Sacrifice) -> String {
    let san = replay.numbered_san(sacrifice.ply);
    let side = sacrifice.side.fold_wb("White", "Black");
    let estimate = match sacrifice.score {
        score if is_mate(score) => "forces mate".into(),
        score => format!("about {} for {side}", score_words(score)),
    };
    format!("{san} {} (confidence {:.2}, {estimate})", sacrifice.words(), sacrifice.confidence)
}

/// The values along the game, and the moves at which they stand out.
fn curves(report: &Report, sharpness: &Sharpness) -> Vec<Fact> {
    let replay = &report.features().replay;
    let source = match &report.game.extras().measurement {
        Some(measurement) if sharpness.measured => format!("{}, {}", measurement.engine, measurement.limit),
        _ => "estimate".into(),
    };
    let curve = |values: &[f32], full: f32, whole: f32| format!("{} {whole:.1} ({source})", bars(replay, values, full));
    let evaluation = report.evaluation();
    let white_chances: Vec<_> = evaluation.scores.iter().copied().map(winning_chances).collect();
    let scorer = if evaluation.source == ScoreSource::File { "the file's evaluations" } else { &source };
    let mut facts = vec![
        ("Evaluation", format!("{} White's winning_chances ({scorer})", mean_bars(replay, &white_chances))),
        ("Sharpness", curve(&sharpness.position_sharpness, 600.0, sharpness.sharpness)),
        ("Tension", curve(&sharpness.position_tension, 20.0, sharpness.tension)),
        ("at move", axis(replay)),
        ("Middlegame", format!("tension {:.1} ({source})", sharpness.middlegame_tension)),
    ];
    let moments: Vec<_> = sharpness.critical_moments().iter().map(|ply| replay.numbered_san(Ply(ply.0 + 1))).collect();
    facts.extend((!moments.is_empty()).then(|| ("Critical", moments.join(", "))));
    let heading = |is_turning_point| if is_turning_point { "Turning" } else { "Mistake" };
    facts
        .extend(report.ranked_mistakes().map(|(mistake, is_great)| (heading(is_great), report.mistake_words(mistake))));
    facts
}

/// The key moments, the most important first, and then the end.
fn diagrams(report: &Report, paint: Paint) -> String {
    let replay = &report.features().replay;
    let mut text = String::new();
    let mut add = |ply: usize, caption: &str| {
        let heading = format!("After {}: {caption}", replay.numbered_san(Ply::at(ply)));
        _ = write!(text, "\n{}\n{}", paint.bold(&wrap(&heading, 79)), diagram(replay, ply, paint));
    };
    let moments = &report.moments().list;
    for moment in moments {
        add(moment.passage.key, &moment.subject_in_words(report.features(), report.ideas()));
    }
    if moments.iter().all(|moment| moment.passage.key != replay.plies()) {
        add(replay.plies(), "final position");
    }
    text
}

/// Each with the number that `--moment` takes.
fn moment_facts(report: &Report) -> impl Iterator<Item = Fact> {
    const HEADINGS: [&str; MOST_MOMENTS] = ["Moment 1", "Moment 2", "Moment 3", "Moment 4", "Moment 5"];
    HEADINGS.into_iter().zip(&report.moments().list).map(|(heading, moment)| {
        let span = moment.passage.span;
        let [first, last] = [span.first, span.last].map(|ply| report.features().replay.move_number(ply));
        (heading, format!("{} (moves {first}-{last})", moment.sentence(report.features(), report.ideas())))
    })
}

pub(super) fn describe(report: &Report, detail: Detail, paint: Paint) -> String {
    let tags = &report.game.tags;
    let sharpness = report.features().sharpness(report.game.extras());
    let player =
        |name, elo| format!("{}{}", report.tag(name), tags.elo(elo).map_or(String::new(), |elo| format!(" ({elo})")));
    let title = format!(
        "{} - {}  {}",
        player(Tag::White, Tag::WhiteElo),
        player(Tag::Black, Tag::BlackElo),
        tags.result().text()
    );
    let mut text = format!("{}  {}\n", paint.bold(&plain(&title)), paint.dim(&report.id.to_string()));
    let is_told = |name: &str| {
        [Tag::White, Tag::Black, Tag::WhiteElo, Tag::BlackElo, Tag::Result].iter().any(|tag| tag.name() == name)
    };
    let is_shown =
        |name: &str| if detail == Detail::Whole { !is_told(name) } else { ["Event", "Date"].contains(&name) };
    let shown = tags.iter().filter(|(name, value)| is_shown(name) && value.contains(char::is_alphanumeric));
    for (name, value) in shown.map(|(name, value)| (name, value.to_owned())).chain(facts(report, &sharpness)) {
        _ = writeln!(text, "{} {}", paint.dim(&format!("{:10}", plain(name))), plain(&value));
    }
    if detail == Detail::Whole {
        for sentence in Measure::estimated().map(Measure::meaning) {
            _ = write!(text, "\n{}", paint.dim(&wrap(sentence, 79)));
        }
        text.push('\n');
        _ = writeln!(text, "\n{}", wrap(&report.movetext(), 79));
        text.push_str(&diagrams(report, paint));
    }
    text + "\n"
}
