use shakmaty::{ByColor, Square::*};

use super::*;
use crate::{
    derived::Deriver,
    features::{Replay, Stretch},
    game::{Finish, GameResult, Line},
    ideas::plans::play::{breaks, trades},
    pattern::{Marks, Matcher},
    testing::{CLASSICS, game, games, random_line},
};

fn occurrences(line: &Line, sacrifices: &[SacrificeMark], start: Ply) -> Vec<PlanOccurrence> {
    let mut found = Vec::new();
    for_each_plan(line.bytes(), sacrifices.iter().copied(), start, |it| found.push(it));
    found
}

#[test]
fn a_games_plans_are_its_pushes_routes_trades_and_castling() {
    let line = game("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 g6 6. Be2 Nc6 7. O-O Nxd4 8. Qxd4 Nd7 *").line;
    let found: Vec<_> = occurrences(&line, &[], Ply(4)).iter().map(|it| it.plan.to_string()).collect();
    assert_eq!(
        found.join(", "),
        "d4, break d4, trade ...cxd4, ...Nf6, Nc3, ...g6, Be2, ...Nc6, O-O, trade ...Nxd4, ...Nd7, ...Ng8-f6-d7"
    );
}

#[test]
fn a_plan_counts_only_after_the_position_and_within_the_horizon() {
    let shuffle = "Nc3 Nc6 Nb1 Nb8 ".repeat(5);
    let line = game(&format!("Nf3 Nf6 Ng1 Ng8 {shuffle} Nf3 Nf6 *")).line;
    let plan = Plan { side: Color::Black, action: Action::Post { role: Role::Knight, to: F6 } };
    let first = |start| plan.first_ply(line.bytes(), [].into_iter(), Ply(start)).map(|ply| ply.0);
    assert_eq!([0, 1, 2, 26, 99].map(first), [Some(2), Some(2), Some(26), None, None]);

    let line = game(&format!("Nf3 Nf6 Ng1 Ng8 {shuffle} Nc3 Nc6 Nf3 Nf6 *")).line;
    assert_eq!(plan.first_ply(line.bytes(), [].into_iter(), Ply(3)), None);
}

#[test]
fn breaks_and_trades_are_those_of_a_games_ideas_wherever_the_position_is() {
    let lines = games(CLASSICS).into_iter().map(|game| game.line).chain((0..40).map(random_line));
    let mut compared = 0;
    for line in lines {
        let replay = Replay::new(&line, Finish { result: GameResult::Unknown, off_the_board: false });
        let whole = Stretch { first: 0, last: replay.plies() };
        let breaks: Vec<_> = breaks(&replay, whole).iter().map(|found| found.ply).collect();
        let trades: Vec<_> = trades(&replay, whole).iter().map(|found| found.ply).collect();
        for start in (0..replay.plies()).step_by(7) {
            let found = occurrences(&line, &[], Ply::at(start));
            let plies_of = |is_meant: &dyn Fn(&PlanOccurrence) -> bool| -> Vec<_> {
                found.iter().filter(|it| is_meant(it)).map(|it| it.ply.index()).collect()
            };
            let window = start + 1..=start + usize::from(HORIZON);
            let within = |plies: &[usize]| plies.iter().copied().filter(|ply| window.contains(ply)).collect::<Vec<_>>();
            assert_eq!(plies_of(&|it| matches!(it.plan.action, Action::Break { .. })), within(&breaks));
            assert_eq!(plies_of(&|it| replay.steps[it.ply.index()].takes_piece()), within(&trades));
            compared += within(&trades).len().min(within(&breaks).len());
        }
    }
    assert!(compared > 100);
}

#[test]
fn every_plan_is_read_as_it_is_written_and_its_pattern_finds_it() {
    for game in games(CLASSICS).iter().step_by(3) {
        let sacrifices: Vec<_> =
            Deriver::default().derive(std::slice::from_ref(game), |_, derived| derived.sacrifices.into()).remove(0);
        let starts = (0..game.line.plies()).step_by(HORIZON.into()).map(Ply::at);
        let found: Vec<_> = starts.flat_map(|start| occurrences(&game.line, &sacrifices, start)).collect();
        let marks = Marks { sacrifices, ideas: Vec::new() };
        for PlanOccurrence { plan, ply, .. } in found {
            assert_eq!(plan.to_string().parse(), Ok(plan));
            assert_eq!(plan.mirrored().mirrored(), plan);
            let sides = ByColor::new_with(|side| side == plan.side);
            let first = Matcher::new(&plan.pattern().parse().unwrap()).first_match(game.line.bytes(), &marks, sides);
            assert!(first.is_some_and(|first| first.ply <= ply), "{plan}");
        }
    }
}

#[test]
fn what_is_no_plan_is_refused() {
    for text in ["", "...", "nf6", "Pe4", "e9", "Nf3-e1", "break", "break Nf6", "trade Bc4", "sacrifice é4", "x y z"] {
        assert!(text.parse::<Plan>().is_err(), "{text}");
    }
    assert_eq!(" sacrifice  …Rxc3+ ".parse::<Plan>().unwrap().to_string(), "sacrifice ...Rxc3");
}
