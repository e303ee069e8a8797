//! An exercise with all that is said about it, and its forms: JSON, CSV, a table, a `chapter` and a `sheet`.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

mod chapter;
mod sheet;

use serde::Serialize;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position, fen::Fen, san::SanPlus};

pub(crate) use self::sheet::sheet;
use super::{Align, Paint, ReferenceName, Report, aligned, csv_line, report::side_name, table::cut};
use crate::{
    exercises::{Ending, Exercise, Subject, Theme},
    features::{Replay, role_name, sacrifice::Kind},
    game::{Ply, Tag, Tags, Turn},
    ideas::Motif,
};

/// One ply of a solution.
#[derive(Serialize)]
struct Step {
    /// After the move.
    fen: String,
    /// "17...Be6"
    #[serde(rename = "move")]
    numbered_san: String,
    uci: String,
    from: String,
    to: String,
    #[serde(skip)]
    san: String,
    /// The sacrifices and tactics that the move makes.
    #[serde(skip)]
    remark: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct ExerciseReport {
    pub id: String,
    pub ply: Ply,
    side: &'static str,
    pub fen: String,
    /// "White to play and win"
    task: String,
    /// In UCI, with spaces.
    pub solution: String,
    /// "16.Qb8+! Nxb8 17.Rd8#"
    san: String,
    pub motifs: Vec<Motif>,
    sacrifices: Vec<Kind>,
    /// Both of those in words.
    themes: String,
    /// Why the solution works, and where the game left it.
    text: String,
    /// The players, the event and the year.
    source: String,
    white: String,
    black: String,
    event: String,
    date: String,
    positions: Vec<Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<ReferenceName>,
    #[serde(skip)]
    pub solver: Color,
    #[serde(skip)]
    /// What is said after the last move.
    closing: Vec<String>,
    #[serde(skip)]
    tags: Tags,
    #[serde(skip)]
    mode: CastlingMode,
}

fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// In the order of the moves, with the mate last and then the setting.
fn motifs(exercise: &Exercise) -> Vec<Motif> {
    let mates = matches!(exercise.ending, Ending::ForcedMate | Ending::Mate);
    let tactics = exercise.themes.iter().filter_map(Theme::motif).filter(|&motif| motif != Motif::Checkmate);
    distinct(tactics.chain(mates.then_some(Motif::Checkmate)).chain(exercise.setting.iter().copied()))
}

/// A knight fork is a fork too, and a mate shows in the moves, so neither needs words of its own.
fn is_told(motif: Motif) -> bool {
    !matches!(motif, Motif::KnightFork | Motif::Checkmate)
}

/// What a move does, as the rest of a sentence that begins with it: "deflects the knight from d7 for Rd8#".
fn deed(report: &Report, theme: &Theme, san: &str) -> Option<String> {
    match &theme.subject {
        Subject::Sacrifice(sacrifice) if sacrifice.is_put_there(&report.features.replay) => {
            Some(format!("offers the {}", sacrifice.given()))
        }
        Subject::Sacrifice(sacrifice) => {
            Some(format!("leaves the {} on {} to be taken", role_name(sacrifice.role), sacrifice.square))
        }
        Subject::Tactic(idea) if is_told(idea.motif) => {
            let sentence = report.sentence(idea);
            // The solution has the moves that the loser avoided.
            let told = sentence.split(" (if ").next()?;
            Some(told.strip_prefix(san)?.trim_start().into())
        }
        Subject::Tactic(_) => None,
    }
}

/// One sentence for all that a move does.
fn remark(san: &str, mut deeds: Vec<String>) -> Option<String> {
    // Some tactics say themselves what is given, and what for.
    if deeds.iter().any(|deed| deed.starts_with("gives the")) {
        deeds.retain(|deed| !deed.starts_with("offers the"));
    }
    Some(match deeds.split_last()? {
        (only, []) => format!("{san} {only}."),
        (last, others) => format!("{san} {}, and {last}.", others.join(", ")),
    })
}

fn steps(report: &Report, exercise: &Exercise) -> Vec<Step> {
    let mode = report.game.line.castling_mode();
    let mut position = exercise.position.clone();
    let mut steps = Vec::new();
    for (ply, &played) in (exercise.ply..).zip(&exercise.solution) {
        let number = format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
        let san = SanPlus::from_move_and_play_unchecked(&mut position, played).to_string();
        let uci = played.to_uci(mode).to_string();
        let themes = exercise.themes.iter().filter(|theme| theme.ply == ply);
        let deeds = themes.filter_map(|theme| deed(report, theme, &san)).collect();
        steps.push(Step {
            fen: fen(&position),
            numbered_san: number + &san,
            from: uci[..2].into(),
            to: uci[2..4].into(),
            uci,
            remark: remark(&san, deeds),
            san,
        });
    }
    steps
}

/// "16...Qb1+! 17.Nxb1 Rd1#"
fn moves_in_words(steps: &[Step]) -> String {
    let word = |(place, step): (usize, &Step)| match place {
        0 if steps.len() > 1 => format!("{}!", step.numbered_san),
        1.. if step.numbered_san.contains("...") => step.san.clone(),
        _ => step.numbered_san.clone(),
    };
    steps.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// Where the game and the solution part, if they do.
fn in_the_game(replay: &Replay, exercise: &Exercise) -> Option<String> {
    let was_played = |ply: usize, own| replay.steps.get(ply).is_some_and(|step| step.turn() == Turn::Move(own));
    let (ply, _) = (exercise.ply..).zip(&exercise.solution).find(|&(ply, &own)| !was_played(ply, own))?;
    Some(match ply <= replay.plies() {
        true => format!("The game went {}.", replay.numbered_san(Ply::at(ply))),
        false => format!("The game ended after {}.", replay.numbered_san(Ply::at(replay.plies()))),
    })
}

fn source(report: &Report) -> String {
    let tags = &report.game.tags;
    let event = tags.known(Tag::Event).unwrap_or("");
    let year = tags.date().year().map(|year| year.to_string()).filter(|year| !event.contains(year));
    let has_players = tags.known(Tag::White).or(tags.known(Tag::Black)).is_some();
    let players = if has_players { report.game.players() } else { String::new() };
    let occasion = format!("{event} {}", year.unwrap_or_default());
    [players.as_str(), occasion.trim()].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

impl ExerciseReport {
    const CSV_COLUMNS: [&str; 14] = [
        "id",
        "ply",
        "side",
        "fen",
        "task",
        "solution",
        "san",
        "motifs",
        "sacrifices",
        "text",
        "white",
        "black",
        "event",
        "date",
    ];

    pub fn new(report: &Report, exercise: &Exercise) -> ExerciseReport {
        let solver = exercise.side();
        let colour = solver.fold_wb("White", "Black");
        let steps = steps(report, exercise);
        let motifs = motifs(exercise);
        let sacrifices = || exercise.themes.iter().filter_map(Theme::sacrifice);
        let named = motifs.iter().filter(|&&motif| is_told(motif)).map(|motif| motif.words().to_owned());
        let themes = distinct(sacrifices().map(|sacrifice| sacrifice.title()).chain(named));
        let verdict = (exercise.ending == Ending::Attack).then(|| format!("{colour} then has a won position."));
        let closing: Vec<_> = verdict.into_iter().chain(in_the_game(&report.features.replay, exercise)).collect();
        let sentences = steps.iter().flat_map(|step| &step.remark).chain(&closing);
        ExerciseReport {
            id: report.id.to_string(),
            ply: Ply::at(exercise.ply),
            side: side_name(solver),
            fen: fen(&exercise.position),
            task: match exercise.ending {
                Ending::ForcedMate => format!("{colour} mates in {}", steps.len().div_ceil(2)),
                _ => format!("{colour} to play and win"),
            },
            solution: steps.iter().map(|step| step.uci.as_str()).collect::<Vec<_>>().join(" "),
            san: moves_in_words(&steps),
            motifs,
            sacrifices: distinct(sacrifices().map(|sacrifice| sacrifice.kind)),
            themes: if themes.is_empty() { Motif::Checkmate.words().into() } else { themes.join(", ") },
            text: sentences.map(String::as_str).collect::<Vec<_>>().join(" "),
            source: source(report),
            white: report.tag(Tag::White).into(),
            black: report.tag(Tag::Black).into(),
            event: report.tag(Tag::Event).into(),
            date: report.game.tags.date().to_string(),
            positions: steps,
            reference: report.reference.as_deref().cloned(),
            solver,
            closing,
            tags: report.game.tags.clone(),
            mode: report.game.line.castling_mode(),
        }
    }

    /// Two exercises that share either are the same to a solver: the men and the side to move, and the numbered moves.
    /// The moves tell of copies of a game that differ in a detail, and a single move says too little.
    pub fn marks(&self) -> Vec<String> {
        let diagram = self.fen.split(' ').take(2).collect::<Vec<_>>().join(" ");
        std::iter::once(diagram).chain((self.positions.len() > 1).then(|| self.san.clone())).collect()
    }

    fn csv_cells(&self) -> [String; ExerciseReport::CSV_COLUMNS.len()] {
        [
            self.id.clone(),
            self.ply.to_string(),
            self.side.into(),
            self.fen.clone(),
            self.task.clone(),
            self.solution.clone(),
            self.san.clone(),
            self.motifs.iter().map(|&motif| <&str>::from(motif)).collect::<Vec<_>>().join("; "),
            self.sacrifices.iter().map(|kind| kind.name()).collect::<Vec<_>>().join("; "),
            self.text.clone(),
            self.white.clone(),
            self.black.clone(),
            self.event.clone(),
            self.date.clone(),
        ]
    }
}

pub(crate) fn csv(exercises: &[ExerciseReport]) -> String {
    let rows = exercises.iter().map(|exercise| csv_line(exercise.csv_cells()));
    csv_line(ExerciseReport::CSV_COLUMNS) + &rows.collect::<String>()
}

pub(crate) fn chapters(exercises: &[ExerciseReport]) -> String {
    (1..).zip(exercises).map(|(number, exercise)| exercise.chapter(number)).collect()
}

/// A row for each exercise, with its solution and its position under it.
pub(crate) fn table(exercises: &[ExerciseReport], paint: Paint) -> String {
    let Some(indent) = exercises.iter().map(|exercise| exercise.id.len() + 2).max() else { return String::new() };
    let cells = |exercise: &ExerciseReport| {
        let year = exercise.tags.date().year().map_or("?".into(), |year| year.to_string());
        let ExerciseReport { id, white, black, task, themes, .. } = exercise;
        vec![id.clone(), cut(white, 22), cut(black, 22), year, task.clone(), themes.clone()]
    };
    let heading = ["id", "white", "black", "year", "task", "themes"].map(String::from).to_vec();
    let rows: Vec<_> = std::iter::once(heading).chain(exercises.iter().map(cells)).collect();
    let details = |it: &ExerciseReport| format!("{0:indent$}{1}\n{0:indent$}{2}\n", "", it.san, paint.dim(&it.fen));
    let below = std::iter::once(String::new()).chain(exercises.iter().map(details));
    aligned(&rows, |_| Align::Left, paint).lines().zip(below).map(|(row, below)| format!("{row}\n{below}")).collect()
}
