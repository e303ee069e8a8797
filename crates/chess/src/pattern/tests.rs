use shakmaty::{ByColor, Color};

use super::*;
use crate::{
    derived::Deriver,
    features::Replay,
    game::{Finish, Game, GameResult, Line},
    testing::{CLASSICS, game, games, random_line, twin},
};

const BOTH: ByColor<bool> = ByColor { white: true, black: true };

fn marks(game: &Game) -> Marks {
    Deriver::default()
        .derive(std::slice::from_ref(game), |_, derived| Marks {
            sacrifices: derived.sacrifices.into(),
            ideas: derived.ideas.into(),
        })
        .remove(0)
}

/// The side and the ply of the first match.
fn found(pattern: &str, game: &Game) -> Option<(Color, u16)> {
    let found = Matcher::new(&pattern.parse().unwrap()).first_match(game.line.bytes(), &marks(game), BOTH)?;
    Some((found.side, found.ply.0))
}

#[test]
fn each_kind_of_term_holds_where_a_player_would_say() {
    use Color::*;
    let opera = game(include_str!("../../../../samples/opera.pgn"));
    for (pattern, expected) in [
        ("K", Some((White, 0))),
        ("Pe4 pe5", Some((White, 2))),
        ("Pd3", Some((Black, 4))),
        ("B--g5", Some((Black, 6))),
        ("[QR]d7", Some((White, 25))),
        ("Ra-h8", Some((White, 33))),
        ("_b1 _c1 _d1", Some((White, 17))),
        ("#Q == 0", Some((White, 32))),
        ("#Q>=2", None),
        ("#Bdark == 0", Some((Black, 9))),
        ("lead <= -10", Some((White, 32))),
        ("B attacks k", Some((White, 21))),
        ("k attackedby Q", Some((White, 31))),
        ("check", Some((White, 21))),
        ("Rd8#", Some((White, 33))),
        ("Qxb", Some((White, 9))),
        ("Nxb5", Some((White, 19))),
        ("Pxn", Some((Black, 20))),
        ("O-O-O", Some((White, 23))),
        ("o-o-o", Some((Black, 23))),
        ("O-O", None),
        ("Qd1--f3--b3--b8", Some((White, 31))),
        ("Qd1--b3", None),
        ("Bf1--c4xb5xd7+", Some((White, 29))),
        ("Qb3 for 18", Some((White, 30))),
        ("Qb3 for 19", None),
        ("Q--b8 then mate within 2", Some((White, 33))),
        ("Q--b8 then mate within 1", None),
        ("mate then mate", None),
        ("not Pe2 Pd2 or Kc1", Some((White, 1))),
        ("O-O-O then sacrifice queen b8", Some((White, 31))),
        ("enemy sacrifice queen", Some((Black, 31))),
    ] {
        assert_eq!(found(pattern, &opera), expected, "{pattern}");
    }
}

#[test]
fn a_path_is_one_pieces_and_ends_when_he_is_taken() {
    let two_knights = game("1. Nf3 d5 2. Nc3 d4 3. Ne4 a6 4. Nfg5 a5 5. Ng3 *");
    assert_eq!(found("Nc3--e4--g3", &two_knights), Some((Color::White, 9)));
    assert_eq!(found("Nc3--e4--g5", &two_knights), None);
    let retaken = game("1. Nf3 e6 2. Nc3 Nf6 3. Nd5 Nxd5 4. Nd4 Nc3 *");
    assert_eq!(found("Nc3--d5--c3", &retaken), None);
}

#[test]
fn words_bind_in_the_stated_order() {
    let condition = |text: &str| text.parse::<Pattern>().unwrap().condition;
    assert_eq!(
        condition("not Q for 3 R or B then N within 2 then K"),
        condition("(((((not Q) for 3) and R) or B) then N within 2) then K")
    );
    assert_eq!(condition("N—f5 THEN P[c4, e4]"), condition("N--f5 then P[e4,c4]"));
}

#[test]
fn a_mistake_is_shown_at_its_place_with_what_would_fit() {
    for (text, told) in [
        ("", "at column 1 (>>>): expected pieces"),
        ("Nd5 thne Bxh7", "at column 5 (Nd5 >>>thne Bxh7): expected pieces"),
        ("Nd5 thne Bxh7", "did you mean \"then\"?"),
        ("Nd9", "(N>>>d9): expected squares"),
        ("Nf1-g3", "(Nf1>>>-g3): expected squares such as d5, a-h7 or light, a move such as --f5"),
        ("#Q 2", "(#Q >>>2): expected ==,"),
        ("lead >= x", "expected a whole number"),
        ("Nd5 for 0", "expected a number of plies"),
        ("(Nd5", "((Nd5>>>): expected )"),
        ("Nd5)", "no ( comes before"),
        ("Nd5 within 2", "`within` follows `then`"),
        ("e4", "write Pe4 for a pawn there, or P--e4"),
        ("exd5", "as in Pe1-8xd5"),
        ("N attacks", "expected pieces or squares"),
        ("Nd5 then", "(Nd5 then>>>): expected pieces"),
        (&"(".repeat(17), "at most 16 deep"),
        (&"N ".repeat(251), "at most 500 characters"),
    ] {
        let message = text.parse::<Pattern>().unwrap_err();
        assert!(message.contains(told), "{text}: {message}");
    }
}

#[test]
fn mangled_patterns_give_a_pattern_or_a_message() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..2000 {
        let mut text: Vec<char> = random::pattern(&mut rng, 1).chars().collect();
        let place = rng.usize(..text.len());
        text[place] = rng.choice(['(', ')', '[', '#', '+', '-', 'x', 'é', '≤', ' ', '\n']).unwrap();
        let text = String::from_iter(text);
        assert!(text.parse::<Pattern>().err().is_none_or(|message| message.contains(">>>")), "{text}");
    }
}

#[test]
fn the_quick_matcher_agrees_with_the_plain_one() {
    let mut lines: Vec<(Line, Marks)> = games(CLASSICS).iter().map(|game| (game.line.clone(), marks(game))).collect();
    for seed in 0..28 {
        lines.push((random_line(seed), Marks::default()));
    }
    let mut rng = fastrand::Rng::with_seed(18);
    let mut late_matches = 0;
    for round in 0..600 {
        let pattern: Pattern = random::pattern(&mut rng, round % 3).parse().unwrap();
        let mut matcher = Matcher::new(&pattern);
        for _ in 0..4 {
            let (line, marks) = &lines[rng.usize(..lines.len())];
            let sides = ByColor::new_with(|_| rng.u8(..4) > 0);
            let expected = plain::first_match(&pattern, line, marks, sides);
            assert_eq!(matcher.first_match(line.bytes(), marks, sides), expected, "{pattern}");
            late_matches += usize::from(expected.is_some_and(|found| found.ply.0 > 32));
        }
    }
    assert!(late_matches > 100, "{late_matches}");
}

fn signature(line: &Line) -> GameSignature {
    GameSignature::of(&Replay::new(line, Finish { result: GameResult::Unknown, off_the_board: false }))
}

#[test]
fn no_signature_rules_out_a_side_for_which_the_plain_matcher_finds_a_match() {
    let classics = games(CLASSICS).into_iter().map(|game| game.line);
    let lines: Vec<_> = classics.chain((0..60).map(random_line)).map(|line| (signature(&line), line)).collect();
    let mut rng = fastrand::Rng::with_seed(30);
    let mut ruled_out = 0;
    for round in 0..1500 {
        let pattern: Pattern = random::pattern(&mut rng, round % 3).parse().unwrap();
        for _ in 0..4 {
            let (signature, line) = &lines[rng.usize(..lines.len())];
            let sides = pattern.possible_sides(signature).map(|is_possible| !is_possible);
            assert_eq!(plain::first_match(&pattern, line, &Marks::default(), sides), None, "{pattern}");
            ruled_out += usize::from(sides.white);
        }
    }
    assert!(ruled_out > 1000, "{ruled_out}");
}

#[test]
fn a_signature_has_the_rare_moves_and_endings() {
    let rare = "[FEN \"4k3/1P6/8/3pP3/8/8/8/R3K3 w Q d6 0 9\"]\n\n9. exd6 Kf7 10. b8=N Kg6 11. Nd7 Kh5 12. O-O-O *";
    let stalemate = "[FEN \"7k/8/8/6Q1/8/8/8/K7 w - - 0 1\"]\n\n1. Qg6 1-0";
    for (pgn, text, holds) in [
        (rare, "Pxpd6", true),
        (rare, "P--b8--d7", true),
        (rare, "Nb8", true),
        (rare, "O-O-O Rd1", true),
        (rare, "#N == 1 not n", true),
        (rare, "O-O", false),
        (rare, "#N > 1", false),
        (rare, "#R <= #r", false),
        (rare, "mate", false),
        (stalemate, "stalemate", true),
    ] {
        let game = game(pgn);
        let sides = text.parse::<Pattern>().unwrap().possible_sides(&signature(&game.line));
        assert_eq!(sides.white, holds, "{text}");
        assert_eq!(found(text, &game).is_some_and(|(side, _)| side.is_white()), holds, "{text}");
    }
}

#[test]
fn the_matched_pieces_are_those_that_a_player_would_point_at() {
    let opera = game(include_str!("../../../../samples/opera.pgn"));
    let marks = marks(&opera);
    for (text, expected) in [
        ("Pe4 pe5 not Nf3", "e4 e5"),
        ("Pd3", "d6"),
        ("Bc4 #Q == 1", "f3 c4"),
        ("(Pe4 Pd4) or Qf3", "d4 e4"),
        ("Nf3 Qh5 or Pe4 pe5", "e4 e5"),
        ("B attacks k", "b5 e8"),
        ("sacrifice queen then mate within 2", "e8"),
        ("O-O-O then R--d8", "c1 d8"),
        ("Qf3 then Bxb5+", "b3 b5 e8"),
    ] {
        let pattern: Pattern = text.parse().unwrap();
        let found = Matcher::new(&pattern).first_match(opera.line.bytes(), &marks, BOTH).unwrap();
        let squares = pattern.matched_squares(opera.line.bytes(), &marks, found);
        assert_eq!(squares.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" "), expected, "{text}");
    }
}

#[test]
fn a_game_with_its_colours_reversed_has_the_same_pieces_matched() {
    let mut rng = fastrand::Rng::with_seed(9);
    let mut marked = 0;
    for game in games(CLASSICS).iter().step_by(4) {
        let both_ways = [(game.clone(), Color::White), (twin(game), Color::Black)];
        let both_ways = both_ways.map(|(game, side)| (marks(&game), game.line, side));
        for _ in 0..100 {
            let pattern: Pattern = random::pattern(&mut rng, 2).parse().unwrap();
            let [own, reversed] = both_ways.each_ref().map(|(marks, line, side)| {
                let sides = ByColor::new_with(|own| own == *side);
                let found = Matcher::new(&pattern).first_match(line.bytes(), marks, sides)?;
                Some(pattern.matched_squares(line.bytes(), marks, found))
            });
            assert_eq!(own, reversed.map(|squares| squares.flip_vertical()), "{pattern}");
            marked += usize::from(own.is_some_and(|squares| squares.any()));
        }
    }
    assert!(marked > 50);
}

#[test]
fn blacks_pattern_is_written_with_blacks_squares() {
    for (white, black) in [
        ("Bxh7+ then N--g5 within 4", "Bxh2+ then N--g4 within 4"),
        ("(Nd5 bdark) for 12 #Q == 1", "(Nd4 blight) for 12 #Q == 1"),
        ("Kf-h1-2 P[c4,e2-7] Nd2–f1", "Kf-h7-8 P[c5,e2-7] Nd7–f8"),
    ] {
        let pattern: Pattern = white.parse().unwrap();
        assert_eq!(Color::ALL.map(|side| pattern.text_for(side)), Color::ALL.map(|side| side.fold_wb(white, black)));
    }
}
