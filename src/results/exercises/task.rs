//! What an exercise asks, and what is said of it once it is solved.

use super::{distinct, is_told};
use crate::{
    features::{Replay, Stretch, evaluation::Advantage},
    game::{Ply, Turn},
    ideas::Motif,
    mistakes::{Gain, Mistake, Winnings},
    moments::KeyMoment,
    results::{Report, mistakes::numbered_line},
    studies::exercises::{Origin, Payoff, Puzzle, Theme},
};

pub(super) struct Task {
    /// "White to play and win"
    pub question: String,
    pub motifs: Vec<Motif>,
    /// What to look for, in words that serve as a hint.
    pub themes: String,
    /// The sentences that follow the last move.
    pub closing: Vec<String>,
}

/// Where the game and the solution part, if they do.
fn in_the_game(replay: &Replay, exercise: &Puzzle) -> Option<String> {
    let was_played = |ply: usize, own| replay.steps.get(ply).is_some_and(|step| step.turn() == Turn::Move(own));
    let (ply, _) = (exercise.ply..).zip(&exercise.solution).find(|&(ply, &own)| !was_played(ply, own))?;
    Some(match ply <= replay.plies() {
        true => format!("The game went {}.", replay.numbered_san(Ply::at(ply))),
        false => format!("The game ended after {}.", replay.numbered_san(Ply::at(replay.plies()))),
    })
}

/// In the order of the moves, with the mate last and then the setting; and the same in words, after the sacrifices.
fn motifs_and_themes(exercise: &Puzzle) -> (Vec<Motif>, Vec<String>) {
    let mate = matches!(exercise.ending, Payoff::ForcedMate | Payoff::Mate).then_some(Motif::Checkmate);
    let tactics = exercise.themes.iter().filter_map(Theme::motif).filter(|&motif| motif != Motif::Checkmate);
    let motifs = distinct(tactics.chain(mate).chain(exercise.setting.iter().copied()));
    let sacrifices = exercise.themes.iter().filter_map(Theme::sacrifice).map(|sacrifice| sacrifice.title());
    let named = motifs.iter().filter(|&&motif| is_told(motif)).map(|motif| motif.words().to_owned());
    let themes = distinct(sacrifices.chain(named));
    (motifs, themes)
}

fn gain_words(gain: Gain) -> String {
    let named: Vec<_> = gain.motifs.iter().filter(|&motif| is_told(motif)).map(Motif::words).collect();
    match gain.prize {
        _ if !named.is_empty() => named.join(", "),
        _ if gain.is_hanging_piece => "hanging piece".into(),
        Winnings::Mate => Motif::Checkmate.words().into(),
        Winnings::Material(_) => "win of material".into(),
    }
}

impl Task {
    pub fn of(report: &Report, exercise: &Puzzle) -> Task {
        let colour = exercise.side().fold_wb("White", "Black");
        match &exercise.origin {
            Origin::Win => Task::of_win(report, exercise, colour),
            Origin::KeyMoment(moment) => Task::of_moment(report, exercise, colour, moment),
            Origin::Mistake(mistake) => Task::of_mistake(report, exercise, colour, mistake),
        }
    }

    fn of_win(report: &Report, exercise: &Puzzle, colour: &str) -> Task {
        let (motifs, themes) = motifs_and_themes(exercise);
        let verdict = (exercise.ending == Payoff::Attack).then(|| format!("{colour} then has a won position."));
        Task {
            question: match exercise.ending {
                Payoff::ForcedMate => format!("{colour} mates in {}", exercise.solution.len().div_ceil(2)),
                _ => format!("{colour} to play and win"),
            },
            motifs,
            themes: if themes.is_empty() { Motif::Checkmate.words().into() } else { themes.join(", ") },
            closing: verdict.into_iter().chain(in_the_game(&report.features().replay, exercise)).collect(),
        }
    }

    fn of_moment(report: &Report, exercise: &Puzzle, colour: &str, moment: &KeyMoment) -> Task {
        let (motifs, themes) = motifs_and_themes(exercise);
        let sequel = Stretch { first: exercise.ply + 1, last: moment.passage.span.last };
        let went_on =
            (sequel.first <= sequel.last).then(|| format!("The game went on {}.", report.moves_in_words(sequel)));
        let sentence = format!("{}.", moment.sentence(report.features(), report.ideas()));
        Task {
            question: format!("{colour} to play: find the move"),
            motifs,
            themes: themes.join(", "),
            closing: [sentence].into_iter().chain(went_on).collect(),
        }
    }

    /// A win that was missed speaks for itself. Elsewhere the solver must know which move to improve on.
    fn of_mistake(report: &Report, exercise: &Puzzle, colour: &str, mistake: &Mistake) -> Task {
        let played = report.features().replay.numbered_san(mistake.ply);
        let question = match (Advantage::of(mistake.before), Advantage::of(mistake.after)) {
            (Advantage::Won, _) if mistake.missed.is_some() => format!("{colour} to play and win"),
            (Advantage::Won, _) => format!("{colour} to play and keep the win, which {played} let slip"),
            (_, Advantage::Lost) => format!("{colour} to play and hold, where {played} lost"),
            _ => format!("{colour} to play and do better than {played}"),
        };
        let danger = mistake.allowed.map(|gain| format!("the opponent's chance ({})", gain_words(gain)));
        let others: Vec<_> =
            exercise.alternatives[0].iter().map(|&other| numbered_line(&exercise.position, &[other], "")).collect();
        let as_good = (!others.is_empty()).then(|| format!("As good as the solution: {}.", others.join(", ")));
        Task {
            question,
            motifs: mistake.motifs().iter().collect(),
            themes: mistake.missed.map(gain_words).or(danger).unwrap_or_default(),
            closing: [format!("In the game, {}.", report.mistake_words(mistake))].into_iter().chain(as_good).collect(),
        }
    }
}
