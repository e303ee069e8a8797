use super::*;
use crate::{
    features::Features,
    game::Game,
    testing::{CLASSICS, classic, features, game, games, twin},
};

/// The sacrifices above a pawn, as "17...Be6 queen". The colour-reversed twin must have the same.
fn found(game: &Game) -> Vec<String> {
    let [own, reversed] = [game, &twin(game)].map(Features::of);
    let facts = |features: &Features, side: Color| {
        features.sacrifices.iter().map(|it| (it.ply, it.kind, it.outcome, it.side == side)).collect::<Vec<_>>()
    };
    assert_eq!(facts(&own, Color::White), facts(&reversed, Color::Black), "{}", game.players());
    let pieces = own.sacrifices.iter().filter(|sacrifice| sacrifice.kind != Kind::Pawn);
    pieces.map(|sacrifice| format!("{} {}", own.replay.numbered_san(sacrifice.ply), sacrifice.kind.name())).collect()
}

fn sacrifice(game: &Game, san: &str) -> Sacrifice {
    let Features { replay, sacrifices, .. } = Features::of(game);
    let wanted = sacrifices.into_iter().find(|sacrifice| replay.numbered_san(sacrifice.ply) == san);
    wanted.unwrap_or_else(|| panic!("no {san} in {:?}", found(game)))
}

macro_rules! not_sacrifices {
    ($($name:ident: $pgn:expr,)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(found(&game($pgn)), [""; 0]);
        }
    )*};
}

not_sacrifices! {
    an_even_trade: "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O f6 6. d4 exd4 1-0",
    a_recapture_after_an_in_between_move: "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Bc5 5. Nxc6 Qf6 6. Qd2 dxc6 7. Nc3 Be6 0-1",
    a_piece_that_is_back_within_four_plies: "1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 4. Bc4 Nxe4 5. Nxe4 d5 6. Bd3 dxe4 7. Bxe4 Bd6 0-1",
    a_blunder: "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nf3 Nf6 5. Nc3 Bc5 6. Bc4 d6 1-0",
    a_trapped_piece: "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 d6 5. d4 b5 6. Bb3 Nxd4 7. Nxd4 exd4 8. Qxd4 c5 9. Qd5 Be6 \
        10. Qc6+ Bd7 11. Qd5 c4 12. Bxc4 bxc4 13. Qxc4 Nf6 14. Nc3 Be7 15. O-O O-O 0-1",
    a_throw_by_a_lost_side: "1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nf3 Nf6 5. Nc3 Bc5 6. Bc4 Bxf2+ 7. Kxf2 Ng4+ 8. Kg1 d6 9. h3 Nf6 10. d3 1-0",
    a_rook_given_for_a_promoting_pawn: "[FEN \"6k1/1P3pp1/7p/8/8/7P/1r3PP1/2R3K1 w - - 0 1\"]\n\n\
        1. Rc8+ Kh7 2. b8=Q Rxb8 3. Rxb8 g6 4. Rb7 Kg7 5. g3 h5 1/2-1/2",
    a_deficit_in_the_starting_position: "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1\"]\n\n\
        1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0",
    a_trade_in_an_unequal_position: "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1\"]\n\n\
        1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 5. O-O f6 6. d4 exd4 1-0",
    a_game_that_stops_in_mid_trade: "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 1/2-1/2",
    a_resignation_in_mid_trade: "1. e4 e5 2. d3 d6 3. d4 Nf6 4. dxe5 dxe5 5. Qxd8+ 1-0",
}

#[test]
fn a_queen_left_hanging_is_offered_by_the_quiet_move() {
    let queen = sacrifice(&classic("Byrne, Donald", "Fischer"), "17...Be6");
    assert_eq!(
        (queen.kind, queen.side, queen.taken, queen.square),
        (Kind::Queen, Color::Black, Some(Ply(35)), Square::B6)
    );
    assert_eq!((queen.outcome, queen.phase), (SacrificeOutcome::Regained, Phase::Middlegame));
}

#[test]
fn an_exchange_taken_later_by_a_player_who_drew() {
    let exchange = sacrifice(&classic("Reshevsky", "Petrosian"), "25...Re6");
    assert_eq!((exchange.kind, exchange.taken), (Kind::Exchange, Some(Ply(53))));
    assert_eq!([Color::Black, Color::White].map(|side| exchange.lost.words(side)), ["rook", "bishop"]);
}

#[test]
fn several_in_a_row_that_end_in_mate() {
    let opera = classic("Morphy", "Duke");
    // The exchange that 13.Rxd7 gives is back two moves later.
    assert_eq!(found(&opera), ["10.Nxb5 piece", "16.Qb8+ queen"]);
    assert_eq!(sacrifice(&opera, "16.Qb8+").outcome, SacrificeOutcome::Mate);
}

#[test]
fn a_sacrifice_by_a_player_who_later_lost() {
    let mut lost = classic("Lasker, Emanuel", "Bauer");
    lost.tags.set(crate::game::Tag::Result, "0-1");
    assert!(found(&lost).contains(&"17.Bxg7 piece".into()), "{:?}", found(&lost));
}

#[test]
fn a_trade_is_not_blamed_for_the_sacrifice_within_it_and_simplifying_is_none() {
    assert_eq!(found(&classic("Lasker, Emanuel", "Bauer")), ["15.Bxh7+ piece", "17.Bxg7 piece"]);
}

#[test]
fn a_sacrifice_by_a_side_that_gave_odds() {
    let odds = "[FEN \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1\"]\n\n\
        1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0";
    assert_eq!(found(&game(odds)), ["5.Nxe5 queen"]);
}

#[test]
fn a_last_move_that_made_the_opponent_resign() {
    let queen = sacrifice(&classic("Levitsky", "Marshall"), "23...Qg3");
    assert_eq!((queen.kind, queen.taken, queen.outcome), (Kind::Queen, None, SacrificeOutcome::Resignation));
}

#[test]
fn a_sacrifice_for_perpetual_check() {
    let drawn = "1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Nf6 5. Nc3 Bb4 6. Nxc6 bxc6 7. Bd3 O-O 8. O-O d5 9. exd5 cxd5 10. Bg5 Be6 \
        11. Qf3 Be7 12. Rfe1 h6 13. Bxh6 gxh6 14. Rxe6 fxe6 15. Qg3+ Kh8 16. Qg6 Qe8 17. Qxh6+ Kg8 18. Qg5+ Kh8 19. Qh6+ 1/2-1/2";
    assert_eq!(sacrifice(&game(drawn), "14.Rxe6").outcome, SacrificeOutcome::Perpetual);
}

#[test]
fn a_declined_offer_is_listed_apart() {
    let Features { replay, sacrifices, .. } = Features::of(&classic("Byrne, Donald", "Fischer"));
    assert!(
        declined_offers(&replay, &sacrifices).iter().any(|offer| replay.numbered_san(Ply::at(offer.ply)) == "11...Na4")
    );
    assert!(sacrifices.iter().all(|sacrifice| sacrifice.ply != Ply(22)));
}

#[test]
fn a_gambit_is_a_pawn_sacrifice_and_the_queens_gambit_is_not() {
    assert_eq!(sacrifice(&classic("Anderssen", "Dufresne"), "4.b4").kind, Kind::Pawn);
    assert!(
        features("1. d4 d5 2. c4 dxc4 3. e3 e6 4. Bxc4 Nf6 5. Nf3 c5 6. O-O a6 7. Qe2 b5 1-0").sacrifices.is_empty()
    );
}

#[test]
fn evaluations_in_every_style_give_a_verdict() {
    for (before, after, verdict) in [
        ("[%eval 0.5]", "[%eval #2]", Verdict::Sound),
        ("[%eval 0.5]", "[%eval -0.9]", Verdict::Speculative),
        ("-0.50/20 1.2s", "-6.00/21 0.8s", Verdict::Unsound),
        ("d=20, wv=0.50, n=1", "d=20, wv=0.45, n=1", Verdict::Sound),
    ] {
        let pgn = format!(
            "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 {{{before}}} 5. Nxe5 {{{after}}} Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"
        );
        assert_eq!(sacrifice(&game(&pgn), "5.Nxe5").verdict, Some(verdict), "{after}");
    }
}

#[test]
fn every_classic_reads_alike_in_both_colours() {
    let with_sacrifices = games(CLASSICS).iter().filter(|game| !found(game).is_empty()).count();
    assert!(with_sacrifices >= 35, "{with_sacrifices}");
}

#[test]
fn a_queen_given_for_an_attack_that_takes_twenty_moves() {
    let kotov = game(
        "1. d4 Nf6 2. c4 d6 3. Nf3 Nbd7 4. Nc3 e5 5. e4 Be7 6. Be2 O-O 7. O-O c6 8. Qc2 Re8 9. Rd1 Bf8 10. Rb1 a5 11. d5 Nc5 \
        12. Be3 Qc7 13. h3 Bd7 14. Rbc1 g6 15. Nd2 Rab8 16. Nb3 Nxb3 17. Qxb3 c5 18. Kh2 Kh8 19. Qc2 Ng8 20. Bg4 Nh6 \
        21. Bxd7 Qxd7 22. Qd2 Ng8 23. g4 f5 24. f3 Be7 25. Rg1 Rf8 26. Rcf1 Rf7 27. gxf5 gxf5 28. Rg2 f4 29. Bf2 Rf6 \
        30. Ne2 Qxh3+ 31. Kxh3 Rh6+ 32. Kg4 Nf6+ 33. Kf5 Nd7 34. Rg5 Rf8+ 35. Kg4 Nf6+ 36. Kf5 Ng8+ 37. Kg4 Nf6+ \
        38. Kf5 Nxd5+ 39. Kg4 Nf6+ 40. Kf5 Ng8+ 41. Kg4 Nf6+ 42. Kf5 Ng8+ 43. Kg4 Bxg5 44. Kxg5 Rf7 45. Bh4 Rg6+ \
        46. Kh5 Rfg7 47. Bg5 Rxg5+ 48. Kh4 Nf6 49. Ng3 Rxg3 50. Qxd6 R3g6 51. Qb8+ Rg8 0-1",
    );
    assert_eq!(found(&kotov), ["30...Qxh3+ queen"]);
}

#[test]
fn the_weights_are_for_todays_evidence() {
    let Features { replay, .. } = Features::of(&classic("Reshevsky", "Petrosian"));
    let loss = &loss::lasting(&replay)[0];
    let rows = crate::weight_table::read::<f32>(include_str!("../../../data/sacrifice.weights")).unwrap();
    let inputs: Vec<_> = rows[1..=evidence::INPUTS].iter().map(|row| row.name).collect();
    assert_eq!(evidence::Evidence::names(LossInGame { replay: &replay, loss }), inputs);
}

#[test]
fn a_hung_piece_is_no_sacrifice_though_the_opponent_then_allows_mate() {
    let swindle = game(
        "1. d4 d5 2. c4 Nf6 3. Nc3 Bf5 4. Nf3 e6 5. e3 Bb4 6. Qa4+ Nc6 7. cxd5 Nxd5 8. Bd2 Nxc3 9. bxc3 Bd6 10. Bb5 O-O \
        11. Bxc6 bxc6 12. Qxc6 Bd3 13. Ne5 Bxe5 14. dxe5 a6 15. f4 Qh4+ 16. g3 Qg4 17. Qg2 c5 18. h3 Qf5 19. g4 Qg6 \
        20. Kf2 Be4 21. Qg3 Bxh1 22. Rxh1 Qe4 23. Re1 Rfd8 24. Re2 Rd3 25. h4 Rad8 26. Bc1 Rxc3 27. Bb2 Rc2 \
        28. Rxc2 Qxc2+ 29. Kf3 Qxb2 30. f5 exf5 31. gxf5 Re8 32. f6 Qxe5 33. Qxg7# 1-0",
    );
    assert_eq!(found(&swindle), [""; 0]);
}

#[test]
fn a_forced_mate_proves_a_sacrifice_and_a_helped_one_does_not() {
    let queen = sacrifice(&classic("Morphy", "Duke"), "16.Qb8+");
    assert_eq!((queen.confidence, queen.score), (0.99, crate::evaluator::MATE));
    assert_eq!(found(&game("1. e4 a5 2. Ba6 bxa6 3. d3 f6 4. Nc3 g5 5. Qh5# 1-0")), [""; 0]);
}

#[test]
fn a_last_move_that_is_a_blunder_is_no_sacrifice_whatever_the_result() {
    let blunder = game("1. e4 e5 2. Qh5 Nc6 3. Qxe5+ 1-0");
    assert_eq!(found(&blunder), [""; 0]);
    assert!(declined_offers(&Features::of(&blunder).replay, &[]).is_empty());
}

#[test]
fn the_last_stroke_of_an_attack_may_leave_another_piece_to_be_taken() {
    let Features { replay, sacrifices, .. } = Features::of(&classic("Rotlewi", "Rubinstein"));
    let labels: Vec<_> = sacrifices.iter().map(|sacrifice| sacrifice.label(&replay)).collect();
    assert_eq!(labels, ["22...Rxc3 (queen)", "23...Rd2", "25...Rh3 (bishop)"]);
}

#[test]
fn a_rook_whose_taker_falls_after_a_move_between_is_the_exchange() {
    let Features { replay, .. } = features(
        "[FEN \"r3r3/3q1p1k/b1pBp1pb/2P4p/6PP/1B2RQ2/P4P2/4R1K1 w - - 1 33\"]\n\n\
        33. gxh5 Bxe3 34. hxg6+ fxg6 35. Rxe3 e5 36. Bc2 Re6 37. h5 1-0",
    );
    let loss = &loss::lasting(&replay)[0];
    assert_eq!((loss.kind, loss.lost.words(Color::Black).as_str()), (Kind::Exchange, "bishop and pawn"));
}

const HAMPPE_STEINITZ: &str = "1. e4 e5 2. Nc3 Nf6 3. f4 d5 4. exd5 Nxd5 5. fxe5 Nxc3 6. bxc3 Qh4+ 7. Ke2 Bg4+ 8. Nf3 Nc6 \
    9. d4 O-O-O 10. Bd2 Bxf3+ 11. gxf3 Nxe5 12. dxe5 Bc5 13. Qe1 Qc4+ 14. Kd1 Qxc3 15. Rb1 Qxf3+ 16. Qe2 Rxd2+ 0-1";

#[test]
fn the_piece_that_is_missing_is_the_one_that_was_given() {
    let replay = features(HAMPPE_STEINITZ).replay;
    let loss = &loss::lasting(&replay)[0];
    assert_eq!((loss.role, loss.lost.words(Color::Black).as_str()), (Role::Knight, "knight"));
}

#[test]
fn a_gambit_does_not_force_a_later_resignation() {
    let gambit = game("1. e4 e5 2. d4 exd4 3. c3 dxc3 4. Nxc3 d6 5. Bc4 Nf6 6. Nf3 Be7 7. e5 1-0");
    assert_eq!(sacrifice(&gambit, "3.c3").outcome, SacrificeOutcome::Compensation);
}

#[test]
fn a_pawn_that_is_dropped_for_nothing_is_no_sacrifice() {
    let dropped = features(
        "1. e4 e5 2. Nf3 a6 3. Nxe5 Qe7 4. d4 d6 5. Nf3 Qd8 6. Nc3 Be7 7. Bd3 Nf6 8. O-O O-O 9. h3 Re8 10. Re1 0-1",
    );
    assert!(dropped.sacrifices.is_empty());
}

#[test]
fn every_offer_has_one_fate() {
    let fates = |pgn: &str| {
        let Features { replay, sacrifices, .. } = features(pgn);
        offers(&replay, &sacrifices).iter().map(|offer| (replay.san(offer.ply), offer.fate)).collect::<Vec<_>>()
    };
    let fork_trick = "1. e4 e5 2. Nf3 Nc6 3. Nc3 Nf6 4. Bc4 Nxe4 5. Nxe4 d5 6. Bd3 dxe4 7. Bxe4 Bd6 *";
    assert_eq!(fates(fork_trick), [("Nxe4".into(), Fate::WonBack)]);
    let rash = "1. e4 e5 2. Bc4 Nf6 3. Bxf7+ Kxf7 4. Nc3 Nc6 5. d3 d5 6. Nf3 h6 0-1";
    assert_eq!(fates(rash), [("Bxf7+".into(), Fate::Failed)]);
    assert_eq!(fates("1. e4 e5 2. Nf3 Qh4 3. Nxh4 Nc6 4. Nf3 Nf6 1-0"), []);
}

#[test]
fn a_piece_that_both_players_overlook_is_no_offer() {
    let Features { replay, sacrifices, .. } = features("1. e4 e5 2. Nf3 Qh4 3. Nc3 Qd8 4. Bc4 Nc6 *");
    assert!(declined_offers(&replay, &sacrifices).is_empty());
}

#[test]
fn the_clues_know_no_declined_offer_that_the_report_lacks() {
    for game in games(CLASSICS) {
        let Features { replay, sacrifices, .. } = Features::of(&game);
        let reported = declined_offers(&replay, &sacrifices);
        for offer in offers(&replay, &sacrifices).iter().filter(|offer| offer.fate == Fate::Declined) {
            assert!(reported.iter().any(|other| (other.ply, other.square) == (offer.ply, offer.square)), "{offer:?}");
        }
    }
}

fn losses(pgn: &str) -> Vec<(Kind, Square)> {
    loss::lasting(&features(pgn).replay).iter().map(|loss| (loss.kind, loss.square)).collect()
}

#[test]
fn a_piece_for_a_passed_pawn_counts_only_with_something_left_to_play_on_with() {
    let from = |fen: &str| losses(&format!("[FEN \"{fen}\"]\n\n1. h3 Rxc7 2. Rxc7 g6 3. Kh2 h5 4. Kg3 Kg7 *"));
    assert_eq!(from("6k1/r1P2ppp/8/8/8/8/r4PPP/2R2RK1 w - - 0 1"), [(Kind::Rook, Square::C7)]);
    assert_eq!(from("6k1/r1P2ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1"), []);
}
