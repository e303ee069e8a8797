//! What was played from a position, as tables.

use std::fmt::Write;

use shakmaty::Color;

use super::{Align, Paint, aligned};
use crate::{ExampleGame, Explored, ExploredMove, ExploredPlan, ResultCounts, text::grouped};

fn percent(value: f64) -> String {
    format!("{value:.0}%")
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// The columns of `numbers` are set to the right.
fn table(heading: &[&str], rows: Vec<Vec<String>>, numbers: std::ops::Range<usize>, paint: Paint) -> String {
    let all: Vec<_> = [heading.iter().map(|&name| name.into()).collect()].into_iter().chain(rows).collect();
    aligned(&all, |column| if numbers.contains(&column) { Align::Right } else { Align::Left }, paint)
}

/// With no comma, any word may be the surname, so all of them stay.
fn surname(name: &str) -> &str {
    name.split_once(',').map_or(name, |(surname, _)| surname)
}

fn example(game: &ExampleGame) -> String {
    let year = game.year.map_or(String::new(), |year| format!(" {year}"));
    format!("{}  {} - {}{year}", game.id, surname(&game.white), surname(&game.black))
}

fn shares(results: &ResultCounts) -> [String; 3] {
    [results.white, results.draws, results.black].map(|games| percent(100.0 * games as f64 / results.games as f64))
}

fn move_row(played: &ExploredMove) -> Vec<String> {
    let mut row = vec![played.san.clone(), grouped(played.results.games)];
    row.extend(shares(&played.results));
    row.push(or_blank(played.mean_elo));
    row.push(or_blank(played.last_year));
    row.push(or_blank(played.middlegame_tension.map(|tension| format!("{tension:.1}"))));
    row.push(or_blank(played.examples.first().map(example)));
    row
}

fn plan_row(plan: &ExploredPlan) -> Vec<String> {
    let score = or_blank(plan.score.map(percent));
    vec![plan.text.clone(), percent(plan.share), score, plan.plan.clone(), example(&plan.model)]
}

pub(crate) fn explored_text(explored: &Explored, paint: Paint) -> String {
    let [white, draws, black] = shares(&explored.results);
    let mut text = match explored.results.games {
        0 => "No game reached this position.\n".into(),
        1 => "1 game reached this position.\n".into(),
        games => format!("{} games: White won {white}, {draws} were drawn, Black won {black}.\n", grouped(games)),
    };
    if !explored.moves.is_empty() {
        let heading = ["move", "games", "white", "draws", "black", "elo", "last", "tension", "best example"];
        _ = write!(text, "\n{}", table(&heading, explored.moves.iter().map(move_row).collect(), 1..8, paint));
        let legend = "Elo is the mover's. Tension says how sharp the middlegames became.";
        _ = writeln!(text, "{}", paint.dim(legend));
    }
    if !explored.plans.is_empty() {
        _ = writeln!(text, "\nPlans in the next 12 moves, from {}:", explored.plans_from.text);
    }
    for side in Color::ALL {
        let rows: Vec<_> =
            explored.plans.iter().filter(|plan| plan.side == side.fold_wb("white", "black")).map(plan_row).collect();
        if !rows.is_empty() {
            let heading = [side.fold_wb("White", "Black"), "played", "score", "--plan", "model game"];
            _ = write!(text, "\n{}", table(&heading, rows, 1..3, paint));
        }
    }
    if !explored.plans.is_empty() {
        let exact = if explored.plans_from.kind == "position" { ", --exact" } else { "" };
        let legend = format!("For a plan's games, give `query` the position{exact} and its --plan.");
        _ = writeln!(text, "{}", paint.dim(&legend));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::surname;

    #[test]
    fn a_surname_is_never_cut_off() {
        assert_eq!(surname("Akopian, Vladimir"), "Akopian");
        assert_eq!(surname("Vladimir Eduardovich Akopian"), "Vladimir Eduardovich Akopian");
    }
}
