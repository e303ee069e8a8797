//! Checks each motif against its rows in `data/motif-examples.txt`.

use strum::VariantArray;

use super::Motif;
use crate::{
    features::Features,
    game::{Game, Tag},
    ideas::{Idea, Ideas},
    testing::golden_games,
};

struct MotifExample {
    motif: Motif,
    players: &'static str,
    /// Each as "white 12.Bxh7+". A near miss has none.
    occurrences: Vec<&'static str>,
}

impl MotifExample {
    fn parse(line: &'static str) -> MotifExample {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        let [motif, players, occurrences] = cells[..] else { panic!("not three cells: {line}") };
        let occurrences = if occurrences.starts_with("none:") { Vec::new() } else { occurrences.split(", ").collect() };
        MotifExample { motif: motif.parse().expect(line), players, occurrences }
    }

    fn is_from(&self, game: &Game) -> bool {
        let (white, black) = self.players.split_once(" - ").unwrap_or((self.players, ""));
        let begins = |tag, name| game.tags.get(tag).unwrap_or_default().starts_with(name);
        begins(Tag::White, white) && begins(Tag::Black, black)
    }
}

fn examples() -> Vec<MotifExample> {
    let lines = include_str!("../../../data/motif-examples.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(MotifExample::parse).collect()
}

#[test]
fn every_motif_has_an_example() {
    let shown = examples().into_iter().filter(|example| !example.occurrences.is_empty());
    let shown: Vec<_> = shown.map(|example| example.motif).collect();
    let missing: Vec<_> = Motif::VARIANTS.iter().filter(|motif| !shown.contains(motif)).collect();
    assert!(missing.is_empty(), "add {missing:?} to data/motif-examples.txt, with a game in data/motif-games.pgn");
}

#[test]
fn each_motif_is_found_where_its_examples_say_and_nowhere_else_in_their_games() {
    let games = golden_games();
    for example in examples() {
        let MotifExample { motif, players, occurrences } = &example;
        let named: Vec<_> = games.iter().filter(|game| example.is_from(game)).collect();
        let [game] = named[..] else { panic!("{} golden games are called {players}", named.len()) };
        let features = Features::of(game);
        let describe = |idea: &Idea| format!("{} {}", idea.side, features.replay.numbered_san(idea.ply));
        let ideas = Ideas::of(&features).list;
        let found: Vec<_> = ideas.iter().filter(|idea| idea.motif == *motif).map(describe).collect();
        assert_eq!(&found, occurrences, "{motif:?} in {players}");
    }
}
