//! Reads what an engine says.

use shakmaty::{Color, uci::UciMove};

use crate::game::{Limit, Score};

/// An `info` line that scores one of the lines searched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Info {
    pub depth: u32,
    /// From 1 for the best.
    pub line: usize,
    /// How many the whole search had taken, or 0 if the engine does not say.
    nodes: u64,
    /// From White's side. `None` for a mere bound.
    pub score: Option<Score>,
    /// In how many moves the side to move mates; negative if it is mated.
    pub mate_in: Option<i32>,
    pub first_move: Option<UciMove>,
}

/// Takes the fields in any order and passes over those it does not know.
pub(crate) fn parse_info(text: &str, to_move: Color) -> Option<Info> {
    let mut words = text.split_whitespace();
    words.next().filter(|&word| word == "info")?;
    let mut info = Info { depth: 0, line: 1, nodes: 0, score: None, mate_in: None, first_move: None };
    let mut is_bound = false;
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "depth" => info.depth = words.next()?.parse().ok()?,
            "multipv" => info.line = words.next()?.parse().ok()?,
            "nodes" => info.nodes = words.next()?.parse().unwrap_or(0),
            "cp" => info.score = Some(Score::centipawns(words.next()?.parse().ok()?).seen_by(to_move)),
            "mate" => {
                let moves: i64 = words.next()?.parse().ok()?;
                info.score = Some(Score::mate_by(if moves > 0 { to_move } else { !to_move }));
                info.mate_in = moves.try_into().ok();
            }
            "lowerbound" | "upperbound" => is_bound = true,
            "pv" => info.first_move = words.next().and_then(|word| word.parse().ok()),
            _ => {}
        }
    }
    let score = info.score?;
    Some(Info { score: (!is_bound).then_some(score), ..info })
}

/// The most lines that the engine offers to search at once, if this line declares its MultiPV option.
pub(crate) fn parse_multipv_option(text: &str) -> Option<usize> {
    let mut words = text.split_whitespace();
    let is_it = ["option", "name", "MultiPV", "type"]
        .iter()
        .all(|due| words.next().is_some_and(|word| word.eq_ignore_ascii_case(due)));
    let most = words.skip_while(|&word| word != "max").nth(1).and_then(|most| most.parse().ok());
    is_it.then_some(most.unwrap_or(usize::MAX))
}

/// Keeps the deepest set of lines that is complete and exact.
pub(crate) struct MultiPv {
    limit: Limit,
    depth: u32,
    current: Vec<Option<Info>>,
    pub complete: Vec<Info>,
}

impl MultiPv {
    pub fn new(count: usize, limit: Limit) -> MultiPv {
        MultiPv { limit, depth: 0, current: vec![None; count], complete: Vec::new() }
    }

    /// An engine that runs out of nodes reports the depth that it was in, with some scores left from the one before.
    fn was_cut_short(&self, info: Info) -> bool {
        matches!(self.limit, Limit::Nodes(most) if info.nodes >= most)
    }

    pub fn hear(&mut self, info: Info) {
        // Some engines speak only when they stop, so that report counts where there is no other.
        if !(1..=self.current.len()).contains(&info.line) || (self.was_cut_short(info) && !self.complete.is_empty()) {
            return;
        }
        if info.depth != self.depth {
            self.depth = info.depth;
            self.current.fill(None);
        }
        self.current[info.line - 1] = info.score.map(|_| info);
        if self.current.iter().all(Option::is_some) {
            let set = self.current.iter_mut().filter_map(Option::take).collect();
            if self.complete.first().is_none_or(|deepest| deepest.depth <= info.depth) {
                self.complete = set;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Score::*;

    fn scores(count: usize, to_move: Color, output: &str) -> Vec<Score> {
        let mut lines = MultiPv::new(count, Limit::Nodes(3000));
        output.lines().filter_map(|line| parse_info(line, to_move)).for_each(|info| lines.hear(info));
        lines.complete.iter().filter_map(|info| info.score).collect()
    }

    #[test]
    fn whatever_an_engine_says_the_lines_kept_are_none_or_all_exact_and_of_one_depth() {
        let mut rng = fastrand::Rng::with_seed(4);
        let noise =
            ["", "", "", "lowerbound", "score", "mate 0", "multipv 0", "depth -1", "cp 99999999999", "pv", "string"];
        let mut complete_sets = 0;
        for _ in 0..300 {
            let mut heard = MultiPv::new(3, Limit::Nodes(3000));
            for number in 0..rng.u32(..30) {
                let place = if rng.u8(..8) == 0 { rng.u32(..5) } else { number % 3 + 1 };
                let mut noise = || noise[rng.usize(..noise.len())];
                let line =
                    format!("info depth {} {} multipv {place} score cp {number} {}", number / 3, noise(), noise());
                parse_info(&line, Color::Black).into_iter().for_each(|info| heard.hear(info));
            }
            let kept = &heard.complete;
            assert!(kept.is_empty() || kept.iter().map(|info| info.line).eq(1..=3));
            assert!(kept.iter().all(|info| info.score.is_some() && info.depth == kept[0].depth));
            complete_sets += usize::from(!kept.is_empty());
        }
        assert!(complete_sets > 50);
    }

    #[test]
    fn scores_are_turned_to_whites_side() {
        let output = "info depth 1 multipv 1 score mate 3 pv a7a6\ninfo depth 1 multipv 2 score cp 20\ninfo depth 1 multipv 3 score mate -2";
        assert_eq!(scores(3, Color::Black, output), [BlackMates, Centipawns(-20), WhiteMates]);
    }

    #[test]
    fn bounds_and_unfinished_depths_do_not_count() {
        let output = "info depth 7 multipv 2 score cp 1\ninfo depth 7 multipv 1 score cp 2\n\
            info depth 8 multipv 1 score mate 10 lowerbound\ninfo depth 8 multipv 2 score cp 3\n\
            info depth 9 multipv 1 score cp 5\ninfo depth 8 multipv 2 score cp 4";
        assert_eq!(scores(2, Color::White, output), [Centipawns(2), Centipawns(1)]);
    }

    #[test]
    fn a_depth_that_ran_out_of_nodes_counts_only_where_there_is_no_other() {
        let whole = "info depth 5 multipv 1 score cp 105 nodes 2223\ninfo depth 5 multipv 2 score cp 30 nodes 2223\n";
        let cut = "info depth 6 multipv 1 score cp 105 nodes 3000\ninfo depth 6 multipv 2 score cp 45 nodes 3000\n";
        assert_eq!(scores(2, Color::White, &[whole, cut].concat()), [Centipawns(105), Centipawns(30)]);
        assert_eq!(scores(2, Color::White, cut), [Centipawns(105), Centipawns(45)]);
    }

    #[test]
    fn the_multipv_option_gives_its_most() {
        assert_eq!(parse_multipv_option("option name MultiPV type spin default 1 min 1 max 4"), Some(4));
        assert_eq!(parse_multipv_option("option name Hash type spin default 1 min 1 max 4"), None);
    }

    #[test]
    fn unknown_fields_and_any_order_are_fine() {
        let output = "info knps 12 score cp 15 depth 3 wdl 1 2 3 pv zz99 e7e5\ninfo string depth 9 score cp 999\ninfo depth 4 currmove e2e4";
        assert_eq!(scores(1, Color::White, output), [Centipawns(15)]);
    }
}
