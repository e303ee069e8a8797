//! An exercise with all that is said about it, and its forms: JSON, CSV, a `chapter` and a `sheet`.
//! `task` has what is said differently for each kind of exercise.
//!
//! Stability: scripts read these fields, so they can be added to but not changed.

mod chapter;
mod sheet;
mod task;

use serde::{Serialize, Serializer};
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position, fen::Fen, san::SanPlus};

use self::task::Task;
pub use self::{chapter::MOST_CHAPTERS, sheet::exercises_html};
use super::{
    ReferenceName, Report, csv_line, json_text,
    report::{as_side, side_name},
};
use crate::{
    features::{role_name, sacrifice::Kind},
    game::{Ply, Tag, Tags, Turn},
    ideas::Motif,
    studies::exercises::{Origin, Puzzle, Theme, ThemeSubject},
};

/// One ply of a solution.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolutionStep {
    /// After the move.
    pub fen: String,
    /// "17...Be6"
    #[serde(rename = "move")]
    pub numbered_san: String,
    pub uci: String,
    pub from: String,
    pub to: String,
    /// Other moves that do as well, in UCI.
    pub alternatives: Vec<String>,
    /// "17..."
    #[serde(skip)]
    number: String,
    #[serde(skip)]
    san: String,
    #[serde(skip)]
    alternative_sans: Vec<String>,
    /// The sacrifices and tactics that the move makes.
    #[serde(skip)]
    remark: Option<String>,
}

/// A position to solve. It serialises to the object that `pgnlike exercises --format json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exercise {
    /// The id of its game.
    pub id: String,
    /// The half-move of the game that solves it, counted from 1.
    pub ply: u16,
    /// Who is to move.
    #[serde(serialize_with = "as_side")]
    pub side: Color,
    pub fen: String,
    /// "White to play and win"
    pub task: String,
    /// The moves of both sides in UCI. The first and the last are the solver's.
    #[serde(serialize_with = "with_spaces")]
    pub solution: Vec<String>,
    /// "16.Qb8+! Nxb8 17.Rd8#"
    pub san: String,
    /// The names of the motifs that the solution shows.
    pub motifs: Vec<String>,
    pub sacrifices: Vec<Kind>,
    /// Both of those in words.
    pub themes: String,
    /// Why the solution works, and where the game left it.
    pub text: String,
    /// The players, the event and the year.
    pub source: String,
    pub white: String,
    pub black: String,
    pub event: String,
    pub date: String,
    pub positions: Vec<SolutionStep>,
    /// "win", "key-moment" or "mistake"
    pub kind: &'static str,
    /// The game's own move, in UCI.
    pub played: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reference: Option<ReferenceName>,
    /// The exercise as a chapter in PGN.
    #[serde(skip)]
    pub pgn: String,
    /// This value, serialised.
    #[serde(skip)]
    pub json: String,
    /// What is said after the last move.
    #[serde(skip)]
    closing: Vec<String>,
    #[serde(skip)]
    tags: Tags,
    #[serde(skip)]
    mode: CastlingMode,
}

fn with_spaces<S: Serializer>(moves: &[String], out: S) -> Result<S::Ok, S::Error> {
    moves.join(" ").serialize(out)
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

/// A knight fork is a fork too, and a mate shows in the moves, so neither needs words of its own.
fn is_told(motif: Motif) -> bool {
    !matches!(motif, Motif::KnightFork | Motif::Checkmate)
}

/// What a move does, as the rest of a sentence that begins with it: "deflects the knight from d7 for Rd8#".
fn deed(report: &Report, theme: &Theme, san: &str) -> Option<String> {
    match &theme.subject {
        ThemeSubject::Sacrifice(sacrifice) if sacrifice.is_put_there(&report.features().replay) => {
            Some(format!("offers the {}", sacrifice.given()))
        }
        ThemeSubject::Sacrifice(sacrifice) => {
            Some(format!("leaves the {} on {} to be taken", role_name(sacrifice.role), sacrifice.square))
        }
        ThemeSubject::Tactic(idea) if is_told(idea.motif) => {
            let sentence = report.sentence(idea);
            // The solution has the moves that the loser avoided.
            let told = sentence.split(" (if ").next()?;
            Some(told.strip_prefix(san)?.trim_start().into())
        }
        ThemeSubject::Tactic(_) => None,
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

fn steps(report: &Report, exercise: &Puzzle) -> Vec<SolutionStep> {
    let mode = report.game.line.castling_mode();
    let mut position = exercise.position.clone();
    let mut steps = Vec::new();
    for ((ply, &played), others) in (exercise.ply..).zip(&exercise.solution).zip(&exercise.alternatives) {
        let number = format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
        let alternative_sans = others.iter().map(|&other| Turn::Move(other).san(&position)).collect();
        let san = SanPlus::from_move_and_play_unchecked(&mut position, played).to_string();
        let uci = played.to_uci(mode).to_string();
        // A key moment has a sentence of its own.
        let themes = exercise.themes.iter().filter(|theme| theme.ply == ply && matches!(exercise.origin, Origin::Win));
        let deeds = themes.filter_map(|theme| deed(report, theme, &san)).collect();
        steps.push(SolutionStep {
            fen: fen(&position),
            numbered_san: format!("{number}{san}"),
            from: uci[..2].into(),
            to: uci[2..4].into(),
            uci,
            alternatives: others.iter().map(|other| other.to_uci(mode).to_string()).collect(),
            alternative_sans,
            remark: remark(&san, deeds),
            number,
            san,
        });
    }
    steps
}

/// "16...Qb1+! 17.Nxb1 Rd1#"
fn moves_in_words(steps: &[SolutionStep]) -> String {
    let word = |(place, step): (usize, &SolutionStep)| match place {
        0 if steps.len() > 1 && step.alternatives.is_empty() => format!("{}!", step.numbered_san),
        1.. if step.numbered_san.contains("...") => step.san.clone(),
        _ => step.numbered_san.clone(),
    };
    steps.iter().enumerate().map(word).collect::<Vec<_>>().join(" ")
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

impl Exercise {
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

    /// Without its `pgn` and `json`, which `number` gives it.
    pub(crate) fn new(report: &Report, exercise: &Puzzle) -> Exercise {
        let steps = steps(report, exercise);
        let Task { question, motifs, themes, closing } = Task::of(report, exercise);
        let sacrifices = exercise.themes.iter().filter_map(Theme::sacrifice);
        let mode = report.game.line.castling_mode();
        let sentences = steps.iter().flat_map(|step| &step.remark).chain(&closing);
        Exercise {
            id: report.id.to_string(),
            ply: Ply::at(exercise.ply).0,
            side: exercise.side(),
            fen: fen(&exercise.position),
            task: question,
            solution: steps.iter().map(|step| step.uci.clone()).collect(),
            san: moves_in_words(&steps),
            motifs: motifs.into_iter().map(|motif| <&str>::from(motif).into()).collect(),
            sacrifices: distinct(sacrifices.map(|sacrifice| sacrifice.kind)),
            themes,
            text: sentences.map(String::as_str).collect::<Vec<_>>().join(" "),
            source: source(report),
            white: report.tag(Tag::White).into(),
            black: report.tag(Tag::Black).into(),
            event: report.tag(Tag::Event).into(),
            date: report.game.tags.date().to_string(),
            positions: steps,
            kind: match exercise.origin {
                Origin::Win => "win",
                Origin::KeyMoment(_) => "key-moment",
                Origin::Mistake(_) => "mistake",
            },
            played: report.features().replay.steps[exercise.ply].turn().uci(mode),
            reference: report.reference.as_deref().cloned(),
            pgn: String::new(),
            json: String::new(),
            closing,
            tags: report.game.tags.clone(),
            mode,
        }
    }

    /// That of its game.
    pub fn year(&self) -> Option<u32> {
        self.tags.date().year()
    }

    /// Two exercises that share either are the same to a solver: the pieces and the side to move, and the numbered moves.
    /// The moves tell of copies of a game that differ in a detail, and a single move says too little.
    pub(crate) fn marks(&self) -> Vec<String> {
        let diagram = self.fen.split(' ').take(2).collect::<Vec<_>>().join(" ");
        std::iter::once(diagram).chain((self.positions.len() > 1).then(|| self.san.clone())).collect()
    }

    fn csv_cells(&self) -> [String; Exercise::CSV_COLUMNS.len()] {
        [
            self.id.clone(),
            self.ply.to_string(),
            side_name(self.side).into(),
            self.fen.clone(),
            self.task.clone(),
            self.solution.join(" "),
            self.san.clone(),
            self.motifs.join("; "),
            self.sacrifices.iter().map(|kind| kind.name()).collect::<Vec<_>>().join("; "),
            self.text.clone(),
            self.white.clone(),
            self.black.clone(),
            self.event.clone(),
            self.date.clone(),
        ]
    }
}

/// Completes some exercises as the chapters of one study.
pub(crate) fn number(exercises: &mut [Exercise]) {
    for (number, exercise) in (1..).zip(exercises) {
        exercise.pgn = exercise.chapter(number);
        exercise.json = json_text(exercise);
    }
}

/// Exercises as CSV, with its heading.
pub fn exercises_csv(exercises: &[Exercise]) -> String {
    let rows = exercises.iter().map(|exercise| csv_line(exercise.csv_cells()));
    csv_line(Exercise::CSV_COLUMNS) + &rows.collect::<String>()
}

/// Exercises in PGN, as the chapters of a Lichess study.
pub fn exercises_pgn(exercises: &[Exercise]) -> String {
    (1..).zip(exercises).map(|(number, exercise)| exercise.chapter(number)).collect()
}
