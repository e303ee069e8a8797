//! The quick pattern matcher against the plain one, on real games.

use shakmaty::ByColor;

use super::games_by_id;
use crate::{
    error::{Error, Result},
    game::Line,
    pattern::{Marks, Matcher, Pattern, plain, random},
    store::Store,
};

const GAMES_A_PATTERN: usize = 50;

pub(super) fn check(store: &Store, patterns: u32) -> Result<bool> {
    let games = games_by_id(store)?;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut marks = Marks::default();
    let mut matches = 0;
    let mut wrong = 0;
    for round in 0..patterns {
        let pattern: Pattern = random::pattern(&mut rng, round % 4).parse().map_err(Error::Query)?;
        let mut matcher = Matcher::new(&pattern);
        for &address in (0..GAMES_A_PATTERN).filter_map(|_| rng.choice(&games)) {
            let segment = store.segment(address);
            marks.set(segment.sacrifices()?.of(address.doc), segment.ideas()?.of(address.doc));
            let line = Line::from_bytes(store.line(address));
            let sides = ByColor { white: true, black: true };
            let expected = plain::first_match(&pattern, &line, &marks, sides);
            matches += usize::from(expected.is_some());
            if matcher.first_match(line.bytes(), &marks, sides) != expected {
                println!("differs on {}: {pattern}", store.id_of(&store.game(address)?)?);
                wrong += 1;
            }
        }
    }
    println!("{patterns} patterns on {GAMES_A_PATTERN} games each, with {matches} matches: {wrong} differ");
    Ok(wrong == 0)
}
