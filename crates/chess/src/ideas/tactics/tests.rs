use crate::{
    features::{Features, Replay},
    game::{Finish, GameResult},
    ideas::{Group, Ideas, Motif},
    testing::{classic, features, random_line},
};

fn game(fen: &str, moves: &str, result: &str) -> Features {
    features(&format!("[FEN \"{fen} - - 0 1\"]\n[Result \"{result}\"]\n\n{moves} {result}"))
}

fn sentences(game: &Features, motif: Motif) -> Vec<String> {
    let ideas = Ideas::of(game);
    ideas.list.iter().filter(|idea| idea.motif == motif).map(|idea| ideas.sentence(idea, game)).collect()
}

fn tactics(game: &Features) -> Vec<Motif> {
    Ideas::of(game).motifs().iter().filter(|motif| motif.group() == Group::Tactic).collect()
}

/// Each case is a position, the moves with which White wins it, and the motif's sentence.
#[track_caller]
fn assert_named(motif: Motif, cases: &[[&str; 3]]) {
    for [fen, moves, expected] in cases {
        assert_eq!(sentences(&game(fen, moves, "1-0"), motif), [*expected], "{fen}");
    }
}

#[test]
fn forks_are_named_whoever_makes_them() {
    let by_knight = ["r3k3/7p/8/3N4/8/8/7P/4K3 w", "Nc7+ Kd7 Nxa8", "Nc7+ forks the king and the rook on a8"];
    let by_pawn = ["6k1/7p/2r1n3/8/3PP3/8/7P/4RBK1 w", "d5 Rd6 dxe6", "d5 forks the rook on c6 and the knight on e6"];
    let by_king = ["6k1/7p/8/2n1n3/8/2K5/P6P/8 w", "Kd4 Nc6+ Kxc5", "Kd4 forks the knight on e5 and the knight on c5"];
    assert_named(Motif::Fork, &[by_knight, by_pawn, by_king]);
    assert_named(Motif::KnightFork, &[by_knight]);
}

#[test]
fn uncovered_attacks_are_named() {
    assert_named(
        Motif::DiscoveredAttack,
        &[[
            "3q2k1/5pp1/8/8/8/3B4/5PP1/3R2K1 w",
            "Bh7+ Kxh7 Rxd8",
            "Bh7+ uncovers an attack by the rook on d1 on the queen on d8",
        ]],
    );
    assert_named(
        Motif::DoubleCheck,
        &[["r2qkb1r/pp1p1ppp/8/8/4N3/8/PPP2PPP/4R1K1 w", "Nf6#", "Nf6# is a double check, with the rook on e1"]],
    );
}

#[test]
fn pins_are_named_where_they_are_used() {
    assert_named(
        Motif::Pin,
        &[
            ["4k3/7p/8/4q3/8/8/5K1P/R7 w", "Re1 Qxe1+ Kxe1", "Re1 pins the queen on e5 to the king"],
            [
                "4k3/7p/3p4/4n3/8/8/5P1P/4R1K1 w",
                "f4 Kd7 fxe5",
                "f4 attacks the knight on e5, which the rook on e1 pins to the king",
            ],
            [
                "6k1/5p2/6n1/8/8/1B4Q1/8/6K1 w",
                "Qxg6+",
                "Qxg6+ relies on the bishop on b3, which pins the pawn on f7 to the king",
            ],
        ],
    );
    let idle_pin = features("1. e4 e5 2. Nf3 d6 3. Nc3 Nc6 4. Bb5 Bd7 5. Bxc6 Bxc6 6. d3 Nf6 1/2-1/2");
    assert_eq!(tactics(&idle_pin), []);
}

#[test]
fn skewers_and_x_rays_are_named() {
    assert_named(
        Motif::Skewer,
        &[["8/7p/8/8/3k2q1/8/7P/R6K w", "Ra4+ Ke5 Rxg4", "Ra4+ skewers the king and the queen on g4 behind it"]],
    );
    assert_named(
        Motif::XRay,
        &[[
            "6k1/5ppp/q7/3r4/7Q/8/5PPP/3R2K1 w",
            "Qd8+ Rxd8 Rxd8#",
            "Qd8+ is backed up by the rook on d1, right through the rook on d5",
        ]],
    );
}

#[test]
fn ways_to_undo_a_defence_are_named() {
    assert_named(
        Motif::Deflection,
        &[["3qk3/5p2/8/8/2B5/8/5PPP/3Q2K1 w", "Bxf7+ Kxf7 Qxd8", "Bxf7+ deflects the king from e8 for Qxd8"]],
    );
    assert_named(
        Motif::Decoy,
        &[["3q2k1/6p1/8/6N1/8/8/6P1/6KR w", "Rh8+ Kxh8 Nf7+ Kg8 Nxd8", "Rh8+ lures the king to h8 for Nf7+"]],
    );
    assert_named(
        Motif::RemovingTheDefender,
        &[[
            "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 w",
            "Bxf6 gxf6 Rxd5",
            "Bxf6 removes the knight on f6, which guarded the bishop on d5",
        ]],
    );
    assert_named(
        Motif::Interference,
        &[[
            "3r2k1/5pp1/7p/2P5/3n1B2/8/5PPP/3R2K1 w",
            "Bd6 Kh7 Rxd4",
            "Bd6 cuts the rook on d8 off from the knight on d4",
        ]],
    );
}

#[test]
fn gains_of_time_and_traps_are_named() {
    assert_named(
        Motif::Clearance,
        &[[
            "5kr1/5pp1/7p/4N3/8/8/4QPPP/4R1K1 w",
            "Ng6+ fxg6 Qe8#",
            "Ng6+ clears the way for the queen on e2 to reach e8",
        ]],
    );
    assert_named(
        Motif::Zwischenzug,
        &[[
            "3r2k1/5pp1/7p/3q4/8/8/3Q1PPP/3RR1K1 b",
            "Qxd2 Re8+ Kh7 Rxd2",
            "Re8+ comes in between, before the queen on d2 is taken",
        ]],
    );
    assert_named(
        Motif::TrappedPiece,
        &[["6k1/5ppp/8/8/8/1P6/b1P2PPP/2K5 w", "Kb2 Bxb3 cxb3", "Kb2 traps the bishop on a2"]],
    );
}

#[test]
fn mates_are_named_by_their_pattern() {
    for (fen, mate, motif) in [
        ("6k1/5ppp/8/8/8/8/8/R5K1 w", "Ra8#", Motif::BackRankMate),
        ("6rk/6pp/8/4N3/8/8/8/6K1 w", "Nf7#", Motif::SmotheredMate),
        ("8/4N1pk/8/8/8/R7/8/6K1 w", "Rh3#", Motif::AnastasiaMate),
        ("7k/R7/5N2/8/8/8/8/6K1 w", "Rh7#", Motif::ArabianMate),
        ("2kr4/3n4/8/8/5B2/8/4B3/6K1 w", "Ba6#", Motif::BodenMate),
        ("8/5p2/5kp1/8/3P4/8/7Q/6K1 w", "Qe5#", Motif::DovetailMate),
        ("R7/4kp2/5N2/4P3/8/8/8/6K1 w", "Re8#", Motif::HookMate),
    ] {
        let mut named = tactics(&game(fen, mate, "1-0"));
        named.retain(|&found| found != Motif::Checkmate);
        assert_eq!(named, [motif], "{fen}");
    }
    assert_eq!(tactics(&game("6k1/8/6K1/8/8/8/8/R7 w", "Ra8#", "1-0")), [Motif::Checkmate]);
}

#[test]
fn the_finish_that_was_resigned_to_is_played_out() {
    let fork = "r3k3/7p/8/3N4/8/8/7P/4K3 w";
    assert_eq!(sentences(&game(fork, "Nc7+", "1-0"), Motif::Fork).len(), 1);
    assert_eq!(sentences(&game(fork, "Nc7+", "*"), Motif::Fork).len(), 1, "an exercise needs no result");
    assert_eq!(tactics(&game(fork, "Nc7+", "1/2-1/2")), []);
    assert_named(
        Motif::SmotheredMate,
        &[["5r1k/6pp/7N/8/8/1Q6/8/6K1 w", "Qg8+", "Qg8+ plays for smothered mate (if Rxg8 Nf7#)"]],
    );
    assert_named(
        Motif::BackRankMate,
        &[["6k1/5ppp/8/8/8/8/6PP/6KR w", "Kf2 Kh8 Re1", "Re1 threatens back-rank mate by Re8#"]],
    );
}

#[test]
fn an_offer_that_was_not_taken_shows_its_point() {
    let bernstein = Features::of(&classic("Bernstein", "Capablanca"));
    assert_eq!(sentences(&bernstein, Motif::BackRankMate), ["Qb2 plays for back-rank mate (if Qxb2 Rd1#)"]);
    assert_eq!(sentences(&bernstein, Motif::Deflection), ["Qb2 deflects the queen from e2 for Rd1# (if Qxb2 Rd1#)"]);
    let opera = Features::of(&classic("Morphy", "Duke"));
    assert!(sentences(&opera, Motif::Deflection).contains(&"Qb8+ deflects the knight from d7 for Rd8#".into()));
}

#[test]
fn a_piece_that_is_only_won_back_is_no_combination() {
    let fork_trick =
        features("1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 4. Bc4 Nxe4 5. Nxe4 d5 6. d3 dxc4 7. dxc4 Be7 8. O-O O-O *");
    assert_eq!(tactics(&fork_trick), []);
}

#[test]
fn a_tactic_that_decides_is_clearer_than_one_in_a_won_game() {
    let clarity = |fen| {
        let ideas = Ideas::of(&game(fen, "Nc7+ Kd7 Nxa8", "1-0")).list;
        ideas.iter().find(|idea| idea.motif == Motif::Fork).unwrap().clarity
    };
    assert!(clarity("r3k3/7p/8/3N4/8/8/7P/4K3 w") > clarity("r3k3/7p/8/3N4/8/8/7P/4K2Q w"));
}

#[test]
fn sacrifices_are_named_after_their_end() {
    assert_named(
        Motif::SelfBlock,
        &[["5r1k/6pp/7N/8/8/1Q6/8/6K1 w", "Qg8+ Rxg8 Nf7#", "Qg8+ draws the rook to g8, where it blocks its own king"]],
    );
    assert_named(
        Motif::PromotionCombination,
        &[["R7/P4k2/8/8/8/8/1r4PP/6K1 w", "Rf8+ Kxf8 a8=Q+", "Rf8+ gives the rook to let a pawn through for a8=Q+"]],
    );
}

#[test]
fn a_piece_for_the_kings_pawns_is_a_demolition() {
    let bauer = Features::of(&classic("Lasker", "Bauer"));
    let expected = "Bxh7+ gives the bishop to break the shelter of the king on g8";
    assert_eq!(sentences(&bauer, Motif::Demolition)[0], expected);
}

#[test]
fn a_fork_that_never_came_explains_the_offer_before_it() {
    let petrosian = Features::of(&classic("Petrosian", "Spassky"));
    let expected = "Qh8+ cannot be taken: after Kxh8, Nxf7+ forks the king and the queen on g5";
    assert_eq!(sentences(&petrosian, Motif::Fork), [expected]);
}

#[test]
fn a_long_king_hunt_keeps_the_decoy_that_began_it() {
    let thomas = Features::of(&classic("Lasker, Ed", "Thomas"));
    assert_eq!(sentences(&thomas, Motif::Decoy), ["Qxh7+ lures the king to h7 for Nxf6+"]);
    assert_eq!(sentences(&Features::of(&classic("Kasparov", "Topalov")), Motif::KingHunt).len(), 1);
}

#[test]
fn taking_what_was_sacrificed_is_no_combination() {
    // 8...Qe7 pins the knight that White means to give, and 12.Bxc6+ forks a rook that Black does not need.
    assert_eq!(sentences(&Features::of(&classic("Deep Blue", "Kasparov")), Motif::Pin), [""; 0]);
    assert_eq!(sentences(&Features::of(&classic("Rosanes", "Anderssen")), Motif::Fork), [""; 0]);
}

#[test]
fn a_check_on_the_way_to_mate_is_no_fork() {
    let mate = game("2Q2bnr/pp2qkpb/6p1/3pn3/3p1B1N/1N5P/PPP2P2/R3KB1R b", "Nf3+ Kd1 Qe1#", "0-1");
    assert_eq!(tactics(&mate), [Motif::Checkmate, Motif::DoubleCheck]);
}

#[test]
fn a_manoeuvre_is_no_clearance() {
    let fen = "6k1/1p3p1p/p5p1/5n2/4N3/5PP1/Pr2B2P/4R2K w";
    assert_eq!(sentences(&game(fen, "Bc4 Nd4 Re3", "1-0"), Motif::Clearance), [""; 0]);
}

#[test]
fn the_moves_that_were_to_follow_are_told_as_the_winners() {
    assert_named(
        Motif::Fork,
        &[["r3k3/7p/8/3N4/8/8/7P/4K3 w", "Nc7+ Kd7", "Nc7+ forks the king and the rook on a8, with Nxa8 to follow"]],
    );
}

#[test]
fn the_shortest_mate_is_played_out() {
    assert_named(
        Motif::SmotheredMate,
        &[["5rk1/5Npp/8/8/8/1Q6/8/6K1 w", "Nh6+", "Nh6+ plays for smothered mate (if Kh8 Qg8+ Rxg8 Nf7#)"]],
    );
}

#[test]
fn random_play_gives_ideas_that_lie_within_the_game() {
    for seed in 0..60 {
        let result = GameResult::ALL[seed as usize % 3];
        let game = Features::of_replay(Replay::new(&random_line(seed), Finish { result, off_the_board: false }), None);
        let ideas = Ideas::of(&game);
        for idea in ideas.list.iter().filter(|idea| idea.motif.group() == Group::Tactic) {
            assert!(idea.ply.0 >= 1 && idea.last_ply.index() <= game.replay.plies(), "{seed}: {idea:?}");
            assert!(!ideas.sentence(idea, &game).is_empty());
        }
    }
}

#[test]
fn the_point_of_a_sacrifice_may_come_a_move_later() {
    let rubinstein = Features::of(&classic("Rotlewi", "Rubinstein"));
    let expected = "Rxc3 removes the knight on c3, which guarded the bishop on e4";
    assert_eq!(sentences(&rubinstein, Motif::RemovingTheDefender), [expected]);
}

mod names;
