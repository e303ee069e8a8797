use super::*;
use crate::{
    features::Features,
    game::{EngineSearch, Finish, GameResult, Limit, Measurement, Score},
    ideas::Motif,
    testing::{classic, game, position, random_line},
};

fn mistakes_of(game: &Game) -> (Vec<Mistake>, Vec<String>) {
    let features = Features::of(game);
    let replay = &features.replay;
    let mistakes = Mistake::all(&examine(game, &features), replay);
    let moves = mistakes.iter().map(|mistake| replay.numbered_san(mistake.ply)).collect();
    (mistakes, moves)
}

fn legal(position: &Chess, uci: &str) -> Move {
    read_line(position, uci)[0]
}

#[test]
fn a_hung_queen_is_a_blunder_and_so_is_leaving_it() {
    let (mistakes, moves) = mistakes_of(&game("1. e4 e5 2. Nf3 Qh4 3. Nc3 Qd8 4. Bc4 Nc6 *"));
    assert_eq!(moves, ["2...Qh4", "3.Nc3"]);
    assert!(mistakes.iter().all(Mistake::is_blunder));
    assert!(mistakes[0].allowed.is_some_and(|gain| gain.is_hanging_piece) && mistakes[0].missed.is_none());
    assert!(mistakes[1].missed.is_some_and(|gain| gain.is_hanging_piece));
    assert_eq!(mistakes[1].better[0].to_string(), "Nf3xh4");
    assert_eq!(turning_points(&mistakes).len(), 2);
}

#[test]
fn a_fork_that_was_allowed_is_named() {
    let pgn = "[FEN \"r3k3/pp3ppp/8/1N6/8/8/PPP2PPP/6K1 b - -\"]\n\n1... h6 2. Nc7+ Kd7 3. Nxa8 Kc8 *";
    let (mistakes, moves) = mistakes_of(&game(pgn));
    assert_eq!(moves[0], "1...h6");
    assert!(mistakes[0].motifs().contains(Motif::KnightFork), "{mistakes:?}");
}

#[test]
fn a_mate_that_was_allowed_is_named() {
    let (mistakes, moves) = mistakes_of(&game("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"));
    assert_eq!(moves, ["3...Nf6"]);
    assert_eq!(mistakes[0].allowed.map(|gain| (gain.prize, gain.plies)), Some((Winnings::Mate, 1)));
}

#[test]
fn a_line_that_wins_material_is_not_named_for_a_mate_that_it_threatens() {
    let start = position("6k1/5ppp/8/8/8/8/1n3PPP/1R4K1 w - -");
    let gain = PuzzleLine { start: &start, lead_in: None, line: &read_line(&start, "h2h3 b2d1 b1d1") }.gain(2).unwrap();
    assert_eq!((gain.prize, gain.motifs), (Winnings::Material(3), Motifs::default()));
}

/// The last move of a game as a mistake, with its lines in UCI.
fn last_move_with(moves: &str, better: &str, refutation: &str) -> Mistake {
    let replay = Features::of(&game(&format!("{moves} *"))).replay;
    let ply = Ply::at(replay.plies());
    let known =
        KnownMistake { ply, source: ScoreSource::Estimate, better: better.into(), refutation: refutation.into() };
    Mistake::read(&known, &replay, |_| Some(0)).unwrap()
}

#[test]
fn a_piece_that_is_simply_taken_was_hanging_whatever_follows() {
    let queen = last_move_with(
        "e4 d5 Nf3 Nf6 exd5 Nc6 dxc6 bxc6 Nc3 e5 Bc4 Bd6 O-O O-O d3 Bg4 Bg5 Be7 h3 Bxf3 Qxf3 Ne8 Bxe7 Qxe7 Qxc6 Nd6 \
         Nd5 Qe8 Nxc7",
        "c6c7 d6f5 c7a5",
        "e8c6 c7a8 d6c4 d3c4 f8a8",
    );
    let bishop = last_move_with(
        "e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 d6 Nc3 Nf6 Bb5 Bd7 O-O e5 Nxc6 bxc6 Ba4 Be7 Bb3 O-O Be3 Be6 Ne2 d5 exd5 Nxd5 \
         Bxd5 Bxd5 Nc3 Bb4 Nxd5 cxd5 Qg4 f5",
        "d5d4 e3c1 f7f5",
        "g4b4 f5f4 e3d2 f4f3 b4g4 f3g2 f1e1 f8f2 g1f2",
    );
    for mistake in [queen, bishop] {
        assert!(mistake.allowed.is_some_and(|gain| gain.is_hanging_piece && gain.plies == 1), "{mistake:?}");
    }
}

#[test]
fn a_line_does_not_win_what_is_given_up_freely() {
    let mistake = last_move_with(
        "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4 Qxd4 Qf6 e5 Qe6 Bc4 Qf5 O-O Qxc2 Nc3 Qf5 Bf4 c5 Qe3 Ne7 Bb5 Ng6 Bg5 Be7 \
         Bxe7 Nxe7 Rad1 O-O Qxc5 Nc6 Nd5 Qxe5 Rfe1 Qxb2 a4 a6 Bxc6 dxc6 Ne7+ Kh8 Nxc6 Rg8 Ne7 Rf8 Qh5",
        "e7g6 h7g6 c5f8 h8h7 d1d8",
        "c8e6 e1e6 f7e6",
    );
    assert_eq!((mistake.allowed, mistake.missed.map(|gain| gain.prize)), (None, Some(Winnings::Material(2))));

    let start = position("2k5/Bpp5/8/8/8/8/8/6K1 b - -");
    let trap = PuzzleLine { start: &start, lead_in: None, line: &read_line(&start, "b7b6 g1f2 c8b7 a7b6 c7b6") };
    assert_eq!(trap.gain(-1).map(|gain| gain.prize), Some(Winnings::Material(2)));
}

#[test]
fn what_the_played_move_also_took_was_not_missed() {
    let mistake = last_move_with(
        "e4 e5 Nf3 Nc6 d4 Bc5 dxc5 Nf6 Nc3 Qe7 Be3 O-O Bd3 Ng4 O-O d6 h3 h5 hxg4 hxg4 cxd6 cxd6 Nd2 Qh4 g3 Qh3 f4 g6 \
         Qe2 Qxg3+ Qg2 Qh4 fxe5 g3 Rf4 Qh7 Nf3 g5 Nxg5 Qg6 Nh3 Kg7 Raf1 Rh8 exd6 Bxh3 Qf3 Bxf1 Qxf1",
        "g1f1 c6e5 e3d4 f7f6 d4e5 f6e5",
        "h8h1 g1g2 h1f1 f4f1 g6d6",
    );
    assert!(mistake.missed.is_none() && mistake.allowed.is_some(), "{mistake:?}");
}

#[test]
fn a_move_in_a_lost_position_is_no_mistake() {
    assert_eq!(mistakes_of(&game("1. e4 e5 2. Nf3 Qh4 3. Nxh4 Ba3 4. Nxa3 g5 5. Nf3 1-0")).1, ["2...Qh4"]);
}

#[test]
fn the_moves_of_a_winning_attack_are_not_condemned() {
    let moves = mistakes_of(&classic("Morphy", "Duke")).1;
    assert!(moves.iter().all(|played| played.contains("...")), "{moves:?}");
}

#[test]
fn a_resignation_is_no_evidence_against_the_winner() {
    let short_timman = "[FEN \"2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w - - 0 32\"]\n\n\
        32. Kg3 Rce8 33. Kf4 Bc8 34. Kg5 1-0";
    let moves = mistakes_of(&game(short_timman)).1;
    assert!(moves.iter().all(|played| played.contains("...")), "{moves:?}");
}

#[test]
fn a_deep_sacrifice_is_blamed_only_where_the_game_bears_the_loss_out() {
    let is_blamed = |result: &str| {
        let topalov_shirov = format!(
            "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7 Bb5+ c6 Ba4 O-O Ne2 Nd7 O-O e5 f3 Qe7 Be3 Rd8 Qc2 Nb6 Bb3 Be6 \
             Rad1 Nc4 Bc1 b5 f4 exd4 Nxd4 Bg4 Rde1 Qc5 Kh1 a5 h3 Bd7 a4 bxa4 Ba2 Be8 e5 Nb6 f5 Nd5 Bd2 Nb4 Qxa4 Nxa2 \
             Qxa2 Bxe5 fxg6 hxg6 Bg5 Rd5 Re3 Qd6 Qe2 Bd7 c4 Bxd4 cxd5 Bxe3 Qxe3 Re8 Qc3 Qxd5 Bh6 Re5 Rf3 Qc5 Qa1 Bf5 \
             Re3 f6 Rxe5 Qxe5 Qa2+ Qd5 Qxd5+ cxd5 Bd2 a4 Bc3 Kf7 h4 Ke6 Kg1 Bh3 gxh3 Kf5 Kf2 Ke4 Bxf6 d4 Be7 Kd3 \
             Bc5 Kc4 Be7 Kb3 {result}"
        );
        mistakes_of(&game(&topalov_shirov)).1.contains(&"47...Bh3".to_string())
    };
    assert!(!is_blamed("0-1"));
    assert!(is_blamed("1/2-1/2"));

    let given_back = game("1. e4 e5 2. Bc4 Nc6 3. Bxf7+ Kxf7 4. Nf3 Qh4 5. Nxh4 Nf6 6. Nf3 d6 1-0");
    assert_eq!(mistakes_of(&given_back).1, ["3.Bxf7+", "4...Qh4"]);
}

#[test]
fn a_book_draw_is_no_win_to_let_slip() {
    let drawn = game("[FEN \"1k6/8/1KP5/8/8/8/8/8 w - -\"]\n\n1. c7+ Kc8 2. Kc6 1/2-1/2");
    let replay = Features::of(&drawn).replay;
    let Turn::Move(played) = replay.steps[1].turn() else { panic!() };
    let case = judge::PlayedMove { position: &replay.positions()[0], played, score: 0 };
    assert!(judge::Judge::for_game(100).judge(case).proof.is_none());
}

#[test]
fn a_perpetual_check_that_was_allowed_is_the_mistake() {
    let evans_reshevsky = "[FEN \"2Q5/5Rpk/8/1p2p1qp/1P2Pn2/4rPPP/7K/8 w - - 0 47\"]\n\n\
        47. h4 Re2+ 48. Kh1 Qxg3 49. Qg8+ Kxg8 50. Rxg7+ 1/2-1/2";
    assert_eq!(mistakes_of(&game(evans_reshevsky)).1, ["48...Qxg3"]);
}

#[test]
fn a_files_scores_decide_but_need_a_better_move() {
    let scored =
        |second: &str| game(&format!("1. e4 {{[%eval 0.3]}} e5 {{[%eval 0.3]}} 2. Nf3 {{[%eval 0.3]}} {second} *"));
    let hung = scored("Qh4 {[%eval 8.5]}");
    let (mistakes, moves) = mistakes_of(&hung);
    assert_eq!(moves, ["2...Qh4"]);
    assert_eq!((mistakes[0].source, mistakes[0].before, mistakes[0].after), (ScoreSource::File, -30, -850));
    assert_eq!(Mistake::by_given_scores(&hung, &Features::of(&hung).replay)[0].ply, Ply(4));
    assert!(mistakes_of(&scored("Nc6 {[%eval 8.5]}")).1.is_empty());
    assert!(mistakes_of(&scored("Qh4 {[%eval 0.3]}")).1.is_empty());
}

#[test]
fn an_engine_gives_the_better_move_and_outdates_an_examination() {
    let mut mated = game("1. f3 e5 2. g4 Qh4# 0-1");
    mated.offer_examination(&examine(&mated, &Features::of(&mated)));
    assert!(mated.examination().is_some());
    let scores = [Score::Centipawns(20), Score::Centipawns(-60), Score::Centipawns(-60), Score::BlackMates];
    let search = |ply: usize| EngineSearch {
        ply: Ply::at(ply),
        scores: scores.get(ply).copied().into_iter().collect(),
        best_target: Some(shakmaty::Square::C3.into()),
    };
    let searches = (0..5).map(search).collect();
    mated.offer_measurement(&Measurement {
        engine: "any".into(),
        limit: Limit::Depth(8),
        whole_game: true,
        searches,
        deeper: None,
    });
    assert!(mated.examination().is_none());
    let (mistakes, moves) = mistakes_of(&mated);
    assert_eq!(moves, ["2.g4"]);
    assert_eq!((mistakes[0].source, mistakes[0].better[0].to()), (ScoreSource::Engine, shakmaty::Square::C3));
}

#[test]
fn in_random_games_every_mistake_has_another_legal_move_and_is_found_again() {
    let mut found = 0;
    for line in (0..).map(random_line).filter(|line| (10..20).contains(&line.plies())).take(5) {
        let game = Game { line, ..game("1. e4 *") };
        let replay = Replay::new(&game.line, Finish { result: GameResult::Unknown, off_the_board: false });
        let features = Features::of_replay(replay, None);
        let replay = &features.replay;
        let examination = examine(&game, &features);
        let mistakes = Mistake::all(&examination, replay);
        assert_eq!(mistakes.len(), examination.mistakes.len());
        for mistake in &mistakes {
            assert_ne!(Turn::Move(mistake.better[0]), replay.steps[mistake.ply.index()].turn());
            assert!(mistake.cost() >= cost::LEAST_COST, "{mistake:?}");
        }
        found += mistakes.len();
        assert_eq!(examine(&game, &features), examination);
    }
    assert!(found > 0);
}

#[test]
fn only_a_move_that_wins_too_does_as_well() {
    let loose_queen = position("rnb1kbnr/pppp1ppp/8/8/3q4/2P2N2/PP2PPPP/RNBQKB1R w KQkq -");
    let mut rivals = Rivals::of(&loose_queen, legal(&loose_queen, "f3d4"));
    assert!(rivals.does_as_well(legal(&loose_queen, "c3d4")));
    assert!(!rivals.does_as_well(legal(&loose_queen, "g2g4")));
    let mut others = rivals.list(5);
    others.sort_by_key(|other| other.role());
    assert_eq!(others, ["c3d4", "d1d4"].map(|uci| legal(&loose_queen, uci)));
}
