use shakmaty::Color;

use super::*;
use crate::{
    features::{
        KnownSacrifice,
        sacrifice::{Kind, Opinion},
    },
    game::Game,
    testing::{CLASSICS, classic, game, games, random_line, twin},
};

fn analysed(game: &Game) -> (Features, Ideas, Moments) {
    let features = Features::of(game);
    let ideas = Ideas::of(&features);
    let moments = Moments::of(&features, &ideas);
    (features, ideas, moments)
}

fn titles(game: &Game) -> Vec<String> {
    let (features, ideas, moments) = analysed(game);
    moments.list.iter().map(|moment| moment.title(&features, &ideas)).collect()
}

#[test]
fn a_classic_opens_on_what_it_is_known_for() {
    for (white, black, title) in [
        ("Lasker, Emanuel", "Bauer", "15.Bxh7+, the double bishop sacrifice"),
        ("Nimzowitsch", "Tarrasch", "19...Bxh2+, the double bishop sacrifice"),
        ("Short", "Timman", "the king march"),
    ] {
        assert_eq!(titles(&classic(white, black))[0], title);
    }
    assert!(titles(&classic("Byrne, Donald", "Fischer"))[..2].iter().any(|title| title.starts_with("17...Be6")));
}

#[test]
fn opening_theory_is_no_combination() {
    let gambit = "1. d4 d5 2. c4 dxc4 3. Nf3 a6 4. g3 b5 5. Bg2 Bb7 6. O-O e6 7. Nc3 Nf6 8. Bg5 Be7 9. Qc2 O-O 1-0";
    let berlin = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O Nxe4 5. Re1 Nd6 6. Nxe5 Be7 7. Bf1 Nxe5 8. Rxe5 O-O 1-0";
    for text in [gambit, berlin] {
        let combinations = analysed(&game(text)).2.combinations;
        assert!(combinations.iter().all(|it| it.passage.key > 12), "{combinations:?}");
    }
    let legal = game("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0");
    assert!(titles(&legal)[0].starts_with("5.Nxe5"), "{:?}", titles(&legal));
}

#[test]
fn an_exercise_is_one_moment_from_the_solvers_first_move() {
    let puzzle = game("[FEN \"3r2k1/q4ppp/8/8/8/2R4P/4QPP1/4R1K1 b - - 0 1\"]\n\n1... Qb7 2. Qe8+ Rxe8 3. Rxe8# 1-0");
    let (features, ideas, moments) = analysed(&puzzle);
    let [only] = moments.list[..] else { panic!("{:?}", moments.list) };
    assert_eq!(only.passage, Passage { side: Color::White, key: 2, span: Stretch { first: 2, last: 4 } });
    assert!(only.motifs.contains(Motif::BackRankMate));
    assert_eq!(Purpose::of(&features.replay, &ideas, only.passage), Purpose::Mate);
}

#[test]
fn a_sacrifice_that_saves_has_another_purpose() {
    let save = game("[FEN \"7k/8/8/8/8/1q6/6R1/K7 w - - 0 1\"]\n\n1. Rg8+ Kxg8 1/2-1/2");
    let (features, ideas, moments) = analysed(&save);
    assert_eq!(Purpose::of(&features.replay, &ideas, moments.list[0].passage), Purpose::Draw);
}

#[test]
fn moments_lie_within_the_game_and_are_the_same_for_either_colour() {
    let random =
        (0..60).map(|seed| Game { line: random_line(seed), ..game(["1. e4 1-0", "1. e4 1/2-1/2"][seed as usize % 2]) });
    for game in games(CLASSICS).into_iter().chain(random) {
        let (features, ideas, moments) = analysed(&game);
        assert!(moments.list.len() <= MOST_MOMENTS && moments.list.is_sorted_by(|a, b| a.weight >= b.weight));
        for moment in &moments.list {
            let Passage { key, span, .. } = moment.passage;
            assert!(1 <= span.first && span.contains(key) && span.last <= features.replay.plies(), "{moment:?}");
            assert!(!moment.sentence(&features, &ideas).is_empty() && !moment.title(&features, &ideas).is_empty());
        }
    }
    for game in games(CLASSICS) {
        let spans =
            |game: &Game| analysed(game).2.list.iter().map(|it| (it.passage.key, it.passage.span)).collect::<Vec<_>>();
        assert_eq!(spans(&game), spans(&twin(&game)), "{}", game.players());
    }
}

#[test]
fn only_the_side_that_is_stalemated_has_saved_the_game() {
    let (features, ideas, _) = analysed(&game("[FEN \"7k/8/8/8/8/1q6/6R1/K7 w - - 0 1\"]\n\n1. Rg8+ Kxg8 1/2-1/2"));
    let blunder = Passage::new(&features.replay, 2, Stretch { first: 2, last: 2 });
    assert_eq!(Purpose::of(&features.replay, &ideas, blunder), Purpose::Material);
}

#[test]
fn a_short_game_at_odds_is_no_exercise() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1";
    let (_, _, moments) = analysed(&game(&format!("[FEN \"{fen}\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")));
    assert_eq!(moments.list[0].passage.key, 7);
}

#[test]
fn a_series_of_offers_is_one_combination_and_a_march_takes_in_its_steps() {
    let (_, _, moments) = analysed(&classic("Nimzowitsch", "Tarrasch"));
    assert_eq!(moments.combinations.iter().filter(|moment| (38..=42).contains(&moment.passage.key)).count(), 1);
    let (features, _, moments) = analysed(&classic("Short", "Timman"));
    assert_eq!(features.replay.numbered_san(Ply::at(moments.list[0].passage.span.first)), "31.Kh2");
}

#[test]
fn an_unsound_sacrifice_is_a_key_moment_of_the_game_that_it_lost() {
    let rash = game(
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. d3 Nf6 5. Nc3 d6 6. h3 h6 7. a3 O-O 8. Qd2 a6 9. b4 Bb6 10. O-O Bxh3 11. gxh3 Qd7 \
        12. Kg2 Nh5 13. Nd5 Ba7 14. Nh2 Kh8 15. Qd1 Nf6 16. Nxf6 gxf6 17. Qh5 Rg8+ 18. Kh1 1-0",
    );
    let (features, ideas, moments) = analysed(&rash);
    assert!(features.sacrifice_at(20).is_none());
    let sentence = moments.combinations[0].passage.sentence(&features, &ideas, Motifs::default());
    assert_eq!(sentence, "10...Bxh3 gives the bishop, and does not succeed");
}

#[test]
fn a_rook_that_goes_for_a_passed_pawn_is_no_plan_and_no_key_moment() {
    let shuffle = "Kh2 Kg7 Kg1 Kg8 ".repeat(4);
    let held = game(&format!(
        "[FEN \"6k1/r1P2ppp/8/8/8/8/r4PPP/2R2RK1 w - - 0 40\"]\n\n40. h3 Rxc7 41. Rxc7 g6 {shuffle} {shuffle} 1/2-1/2"
    ));
    let replay = Replay::new(&held.line, held.finish());
    let opinion = Opinion { confidence: 0.9, score: 0 };
    let features = Features::of_replay(replay, Some(&[KnownSacrifice { ply: Ply(2), kind: Kind::Rook, opinion }]));
    assert!(features.sacrifices[0].stops_a_pawn(&features.replay));
    let ideas = Ideas::of(&features);
    assert!(!ideas.motifs().contains(Motif::PositionalSacrifice));
    assert!(Moments::of(&features, &ideas).combinations.is_empty());
}
