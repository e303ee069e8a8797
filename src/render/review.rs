//! A review for a terminal.

use std::fmt::Write;

use super::Paint;
use crate::{
    Habit, ModelPlay, Review, ReviewedHabit, ReviewedOpening,
    text::{counted, plain},
};

const INDENT: &str = "   ";

fn habit_text(number: usize, habit: &ReviewedHabit, paint: Paint) -> String {
    let games = counted(habit.games, "game");
    let count = match habit.habit {
        Habit::LosesOnTime => games,
        _ => format!("{} in {games}", counted(habit.mistakes, "mistake")),
    };
    let heading = paint.bold(&format!("{number}. {}", habit.text));
    let mut text =
        format!("\n{heading}: {:.1} points, {count} {}\n", habit.points, paint.dim(&format!("[{}]", habit.name)));
    for example in &habit.examples {
        _ = writeln!(text, "{INDENT}{}  {}", paint.dim(&example.game.id), example.text);
    }
    if !habit.lessons.is_empty() {
        _ = writeln!(text, "{INDENT}Done right:");
    }
    for ModelPlay { game, text: point, like, .. } in &habit.lessons {
        let own = paint.dim(&format!("[like {}]", like.id));
        _ = writeln!(text, "{INDENT}{}  {}: {point} {own}", paint.dim(&game.id), game.title());
    }
    text
}

fn departure_text(departure: &ReviewedOpening, paint: Paint) -> String {
    let ReviewedOpening { model, usual, usual_percent, .. } = departure;
    let line = departure.line();
    let usual: Vec<_> = usual.iter().zip(usual_percent).map(|(san, share)| format!("{san} {share:.0}%")).collect();
    let name = departure.opening.map_or(String::new(), |name| format!(" ({name})"));
    format!(
        "{INDENT}{}{name}\n{INDENT}{INDENT}as {}: {}; usual in {}: {}\n{INDENT}{INDENT}{}  {}, {}\n",
        paint.marked(&line),
        if departure.colour == "white" { "White" } else { "Black" },
        departure.tally(),
        counted(departure.strong_games as usize, "strong game"),
        usual.join(", "),
        paint.dim(&model.id),
        model.title(),
        model.result,
    )
}

pub(crate) fn review_text(review: &Review, paint: Paint) -> String {
    if review.games == 0 {
        return String::new();
    }
    let player = plain(&review.player);
    let mut text = format!("{}: {}", paint.bold(&player), counted(review.games, "game"));
    if let Some(score) = review.score {
        _ = write!(text, ", score {score:.1}%");
    }
    text.push('\n');
    if review.has_habits && review.habits.is_empty() {
        text.push_str("\nNo mistake was found while a game was still open.\n");
    }
    text.extend((1..).zip(&review.habits).map(|(number, habit)| habit_text(number, habit, paint)));
    for (who, departures) in
        [(format!("{player} leaves"), &review.openings), ("opponents leave".into(), &review.surprises)]
    {
        if !departures.is_empty() {
            _ = writeln!(text, "\n{}", paint.bold(&format!("Where {who} strong players' practice")));
            text.extend(departures.iter().map(|departure| departure_text(departure, paint)));
        }
    }
    text
}
