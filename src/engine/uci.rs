//! Reads what an engine says during a search.

use shakmaty::{Color, uci::UciMove};

use crate::game::Score;

/// An `info` line that scores one of the lines searched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Info {
    depth: u32,
    /// From 1 for the best.
    line: usize,
    /// `None` for a mere bound.
    pub score: Option<Score>,
    pub first_move: Option<UciMove>,
}

/// Takes the fields in any order and passes over those it does not know.
pub(crate) fn parse_info(text: &str, to_move: Color) -> Option<Info> {
    let mut words = text.split_whitespace();
    words.next().filter(|&word| word == "info")?;
    let (mut info, mut is_bound) = (Info { depth: 0, line: 1, score: None, first_move: None }, false);
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "depth" => info.depth = words.next()?.parse().ok()?,
            "multipv" => info.line = words.next()?.parse().ok()?,
            "cp" => info.score = Some(Score::centipawns(words.next()?.parse().ok()?)),
            "mate" => info.score = Some(Score::mate_by(Color::from_white(words.next()?.parse::<i64>().ok()? > 0))),
            "lowerbound" | "upperbound" => is_bound = true,
            "pv" => info.first_move = words.next().and_then(|word| word.parse().ok()),
            _ => {}
        }
    }
    let score = info.score?.seen_by(to_move);
    Some(Info { score: (!is_bound).then_some(score), ..info })
}

/// Keeps the deepest set of lines that is complete and exact.
pub(crate) struct Lines {
    depth: u32,
    current: Vec<Option<Info>>,
    pub complete: Vec<Info>,
}

impl Lines {
    pub fn new(count: usize) -> Lines {
        Lines { depth: 0, current: vec![None; count], complete: Vec::new() }
    }

    pub fn hear(&mut self, info: Info) {
        if !(1..=self.current.len()).contains(&info.line) {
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
        let mut lines = Lines::new(count);
        output.lines().filter_map(|line| parse_info(line, to_move)).for_each(|info| lines.hear(info));
        lines.complete.iter().filter_map(|info| info.score).collect()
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
    fn unknown_fields_and_any_order_are_fine() {
        let output = "info knps 12 score cp 15 depth 3 wdl 1 2 3 pv zz99 e7e5\ninfo string depth 9 score cp 999\ninfo depth 4 currmove e2e4";
        assert_eq!(scores(1, Color::White, output), [Centipawns(15)]);
    }
}
