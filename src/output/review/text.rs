//! A review for a terminal.

use std::fmt::Write;

use shakmaty::Chess;

use super::{DepartureJson, HabitJson, Review, lessons::LessonJson};
use crate::{
    output::{Paint, counted, mistakes::numbered_line},
    review::Habit,
    text::plain,
};

const INDENT: &str = "   ";

fn habit_text(number: usize, habit: &HabitJson, paint: Paint) -> String {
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
    for LessonJson { game, text: point, like, .. } in &habit.lessons {
        let own = paint.dim(&format!("[like {}]", like.id));
        _ = writeln!(text, "{INDENT}{}  {}: {point} {own}", paint.dim(&game.id), game.title());
    }
    text
}

fn departure_text(departure: &DepartureJson, paint: Paint) -> String {
    let DepartureJson { model, branch, usual, usual_percent, .. } = departure;
    let line = numbered_line(&Chess::default(), &[&branch.moves[..], &[branch.played]].concat(), "");
    let usual: Vec<_> = usual.iter().zip(usual_percent).map(|(san, share)| format!("{san} {share:.0}%")).collect();
    let name = departure.opening.map_or(String::new(), |name| format!(" ({name})"));
    format!(
        "{INDENT}{}{name}\n{INDENT}{INDENT}as {}: {}; usual in {}: {}\n{INDENT}{INDENT}{}  {}, {}\n",
        paint.marked(&line),
        branch.side.fold_wb("White", "Black"),
        departure.tally(),
        counted(departure.strong_games as usize, "strong game"),
        usual.join(", "),
        paint.dim(&model.id),
        model.title(),
        model.result,
    )
}

impl Review {
    pub fn text(&self, paint: Paint) -> String {
        if self.games == 0 {
            return String::new();
        }
        let player = plain(&self.player);
        let mut text = format!("{}: {}", paint.bold(&player), counted(self.games, "game"));
        if let Some(score) = self.score {
            _ = write!(text, ", score {score:.1}%");
        }
        text.push('\n');
        if self.has_habits && self.habits.is_empty() {
            text.push_str("\nNo mistake was found while a game was still open.\n");
        }
        text.extend((1..).zip(&self.habits).map(|(number, habit)| habit_text(number, habit, paint)));
        for (who, departures) in
            [(format!("{player} leaves"), &self.openings), ("opponents leave".into(), &self.surprises)]
        {
            if !departures.is_empty() {
                _ = writeln!(text, "\n{}", paint.bold(&format!("Where {who} strong players' practice")));
                text.extend(departures.iter().map(|departure| departure_text(departure, paint)));
            }
        }
        text
    }
}
