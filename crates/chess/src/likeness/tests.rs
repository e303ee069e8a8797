use super::{game::Emphasis, *};
use crate::{
    analysis::Analysis,
    features::Stretch,
    game::Game,
    testing::{CLASSICS, classic, game, games, random_line, twin},
};

fn analysis(game: &Game) -> Analysis {
    Analysis::of(game)
}

fn exercise(fen: &str, moves: &str, result: &str) -> Game {
    game(&format!("[FEN \"{fen} - - 0 1\"]\n[Result \"{result}\"]\n\n{moves} {result}"))
}

fn by_tactics(reference: &Game, game: &Game) -> f32 {
    Wanted::games(vec![analysis(reference)], Some(Aspect::Tactics.alone())).judge(&analysis(game)).score
}

fn by_passage(reference: &Game, first: usize, last: usize) -> Wanted {
    let reference = analysis(reference);
    let passage = reference.moments().passage_within(&reference.features, reference.ideas(), Stretch { first, last });
    Wanted::passage(reference, passage)
}

#[test]
fn a_score_is_the_same_either_way_round_and_for_either_colour() {
    let weights = Weights::fitted();
    let vectors = |game: &Game| GameVectors::of(&analysis(game), weights);
    let games = games(CLASSICS);
    let all: Vec<_> = games.iter().map(vectors).collect();
    for shares in [None, Some(Aspect::Tactics.alone()), Some(Aspect::Structure.alone())] {
        let emphasis = Emphasis::new(shares, weights);
        let score = |one: &GameVectors, other: &GameVectors| one.compare(other, &emphasis, weights).score();
        for (game, own) in games.iter().zip(&all).step_by(5) {
            let reversed = vectors(&twin(game));
            assert!(own.mass(&emphasis) == 0.0 || (score(own, own) - 1.0).abs() < 1e-4);
            for other in &all {
                assert!((0.0..1.0001).contains(&score(own, other)));
                assert!((score(own, other) - score(other, own)).abs() < 1e-5);
                // Only the opening knows the colours.
                assert!(
                    shares.is_none() || (score(own, other) - score(&reversed, other)).abs() < 0.01,
                    "{}",
                    game.players()
                );
            }
        }
    }
}

#[test]
fn a_back_rank_trick_matches_on_the_other_wing_and_not_by_its_square() {
    let kingside = exercise("3r2k1/1q3ppp/8/8/8/2R4P/4QPP1/4R1K1 w", "Qe8+ Rxe8 Rxe8#", "1-0");
    let queenside = exercise("1k1r4/1pp1q3/p7/7r/8/8/PPP3Q1/1K2R3 b", "Qxe1#", "0-1");
    let same_square = exercise("3r2k1/1q3pp1/7p/8/8/2R4P/4QPP1/6K1 w", "Qe8+ Rxe8", "0-1");
    assert!(by_tactics(&kingside, &queenside) > by_tactics(&kingside, &same_square));
}

#[test]
fn a_mirrored_combination_is_most_of_the_way_alike() {
    let kingside = exercise("3q2k1/6p1/8/6N1/8/8/6P1/6KR w", "Rh8+ Kxh8 Nf7+ Kg8 Nxd8", "1-0");
    let queenside = exercise("rk6/1p6/8/8/1n6/8/1P6/1K2Q3 b", "Ra1+ Kxa1 Nc2+ Kb1 Nxe1", "0-1");
    assert!(by_tactics(&kingside, &queenside) >= 0.8);
    assert!(by_passage(&kingside, 1, 5).judge(&analysis(&queenside)).score >= 0.75);
}

#[test]
fn an_attack_that_won_is_more_like_another_than_like_one_that_failed() {
    let fen = "r1bq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w";
    let won = exercise(fen, "Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Re8 Qxf7+ Kh8 Qh5+", "1-0");
    let also_won = exercise(fen, "Bxh7+ Kxh7 Ng5+ Kg8 Qh5 Qxg5 Bxg5", "1-0");
    let failed = exercise(fen, "Bxh7+ Kxh7 Ng5+ Kg8 Qf3 Qe7 a3 Bxc3+ bxc3 f6", "0-1");
    assert!(by_tactics(&won, &also_won) > 2.0 * by_tactics(&won, &failed));
}

#[test]
fn a_sacrifice_that_saves_is_not_one_that_mates() {
    let saves = exercise("7k/8/8/8/8/1q6/6R1/K7 w", "Rg8+ Kxg8", "1/2-1/2");
    let also_saves = exercise("k7/2R5/1K6/8/8/8/7r/8 b", "Rb2+ Kc6 Rc2+ Kb6 Rb2+ Kc6 Rc2+", "1/2-1/2");
    let mates = exercise("5r1k/6pp/7N/8/8/8/Q7/K7 w", "Qg8+ Rxg8 Nf7#", "1-0");
    assert!(by_tactics(&saves, &also_saves) > by_tactics(&saves, &mates));
}

#[test]
fn a_hit_gives_its_own_passage_and_the_story_that_it_shares() {
    let hit = analysis(&classic("Nimzowitsch", "Tarrasch"));
    let reference = classic("Lasker, Emanuel", "Bauer");
    for wanted in [Wanted::games(vec![analysis(&reference)], None), by_passage(&reference, 27, 36)] {
        let reason = &wanted.reasons(&hit)[0];
        assert_eq!(hit.features.replay.numbered_san(reason.here.key), "19...Bxh2+");
        assert_eq!(reason.there.unwrap().key.0, 29);
    }
    let story = Wanted::games(vec![analysis(&reference)], None).reasons(&hit).remove(0).story.unwrap();
    assert_eq!((&story.title[..], story.moment), ("15.Bxh7+, the double bishop sacrifice", Some(1)));
}

#[test]
fn any_passage_of_any_game_finds_a_passage_within_another() {
    let mut rng = fastrand::Rng::with_seed(5);
    let random = |seed: u64| Game {
        line: random_line(seed),
        ..game(["1. e4 1-0", "1. e4 1/2-1/2", "1. e4 0-1"][seed as usize % 3])
    };
    let all: Vec<_> = (0..40).map(random).chain(games(CLASSICS)).filter(|game| game.line.plies() > 0).collect();
    for reference in &all {
        let first = rng.usize(1..=reference.line.plies());
        let wanted = by_passage(reference, first, (first + rng.usize(..20)).min(reference.line.plies()));
        let hit = analysis(&all[rng.usize(..all.len())]);
        for wanted in [wanted, Wanted::games(vec![analysis(reference)], None)] {
            assert!((0.0..1.0001).contains(&wanted.judge(&hit).score));
            for Reason { here, .. } in wanted.reasons(&hit) {
                assert!(
                    here.first <= here.key && here.key <= here.last && here.last.index() <= hit.features.replay.plies()
                );
            }
        }
    }
}
