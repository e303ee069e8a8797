//! What programs write in comments: an engine's evaluation, and how the game ended.

use shakmaty::Color;

use super::text::as_text;
use crate::game::{Ply, Score};

/// Programs that have only numbers write a mate as 32,767 centipawns, less the plies to it.
const CHESSBASE_MATE: i32 = 32_767;
const LEAST_MATE: f64 = 32_000.0;
/// Whole numbers that stay below this throughout a game are pawns.
const MOST_WHOLE_PAWNS: f64 = 20.0;
/// A longer comment is prose, and not a server's note on the result.
const LONGEST_CLOSING: usize = 200;

/// The standard's values of the Termination tag.
pub(super) const ABANDONED: &str = "abandoned";
const TIME_FORFEIT: &str = "time forfeit";
const RULES_INFRACTION: &str = "rules infraction";

const CLOSINGS: [(&[&str], &str); 3] = [
    (&["forfeits on time", "time forfeit", "ran out of time"], TIME_FORFEIT),
    (&["by disconnection", "disconnects", "connection stalls", "left the game", "by forfeit", "by default"], ABANDONED),
    (&["makes an illegal move", "made an illegal move"], RULES_INFRACTION),
];

/// A comment on the main line.
#[derive(Clone, Copy)]
pub(super) struct Comment<'a> {
    /// How many plies came before it.
    pub ply: usize,
    pub text: &'a [u8],
}

/// An evaluation from White's side, as it was written.
#[derive(Clone, Copy)]
enum Written {
    Mate(Color),
    Pawns(f64),
    Centipawns(f64),
    /// `[%eval 35]`: the game's other evaluations must tell the unit.
    Whole(f64),
}

impl Written {
    /// Reads `0.31`, `-1.2`, `#-3` and `-M5` at the start of the text.
    fn in_pawns(text: &[u8]) -> Option<Written> {
        let value = str::from_utf8(value_at(text)).ok()?;
        if value.contains(['#', 'M']) {
            let has_moves = value.ends_with(|c: char| c.is_ascii_digit()) && value != "#0";
            return has_moves.then(|| Written::Mate(Color::from_white(!value.contains('-'))));
        }
        value.parse().ok().map(Written::Pawns)
    }

    /// The argument of `[%eval]`. Lichess writes pawns with a point, and ChessBase centipawns and a depth: `20,18`.
    fn of_command(text: &[u8]) -> Option<Written> {
        let value = value_at(text);
        Some(match Written::in_pawns(value)? {
            Written::Pawns(number) if !value.contains(&b'.') => {
                let has_depth = text[value.len()..].starts_with(b",");
                if has_depth { Written::Centipawns(number) } else { Written::Whole(number) }
            }
            other => other,
        })
    }

    /// cutechess writes `+1.25/14` from the mover's side.
    fn of_mover(comment: &[u8], mover: Color) -> Option<Written> {
        let comment = comment.trim_ascii_start();
        let slash = comment.iter().take(10).position(|&byte| byte == b'/')?;
        let has_score = comment[..slash].iter().any(|byte| matches!(byte, b'.' | b'M'));
        let has_depth = comment.get(slash + 1)?.is_ascii_digit();
        Some(match Written::in_pawns(comment).filter(|_| has_score && has_depth)? {
            Written::Mate(side) => Written::Mate(side ^ mover.is_black()),
            Written::Pawns(pawns) => Written::Pawns(mover.fold_wb(pawns, -pawns)),
            other => other,
        })
    }

    /// `mover` made the move that the comment follows, if it follows one.
    fn find(comment: &[u8], mover: Option<Color>) -> Option<Written> {
        // Nearly every comment in a server's archive is a clock and nothing else.
        if comment.starts_with(b" [%clk ") && comment.len() == " [%clk 0:00:00] ".len() {
            return None;
        }
        for at in memchr::memchr2_iter(b'%', b'=', comment) {
            if let Some(argument) = comment[at..].strip_prefix(b"%eval") {
                return Written::of_command(argument.trim_ascii_start());
            }
            // TCEC writes `wv=0.40` or `ev=0.40`.
            if let [.., b' ' | b',' | b'\n', b'w' | b'e', b'v'] | [b'w' | b'e', b'v'] = comment[..at] {
                return Written::in_pawns(&comment[at + 1..]).filter(|_| mover.is_some());
            }
        }
        Written::of_mover(comment, mover?)
    }

    fn score(self, whole_numbers_are_pawns: bool) -> Score {
        let centipawns = match self {
            Written::Mate(side) => return Score::mate_by(side),
            Written::Pawns(pawns) => pawns * 100.0,
            Written::Whole(pawns) if whole_numbers_are_pawns => pawns * 100.0,
            Written::Whole(centipawns) | Written::Centipawns(centipawns) => centipawns,
        };
        if centipawns.abs() >= LEAST_MATE {
            Score::mate_by(Color::from_white(centipawns > 0.0))
        } else {
            Score::centipawns(centipawns.round() as i64)
        }
    }
}

fn value_at(text: &[u8]) -> &[u8] {
    let length = text.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'#' | b'M')).count();
    &text[..length]
}

/// The first evaluation after each ply, from White's side.
pub(super) fn evaluations(comments: &[Comment], first_mover: Color) -> Vec<(Ply, Score)> {
    let read = |comment: &Comment| {
        let mover = (comment.ply > 0).then(|| first_mover ^ comment.ply.is_multiple_of(2));
        Some((Ply::at(comment.ply), Written::find(comment.text, mover)?))
    };
    let mut found: Vec<_> = comments.iter().filter_map(read).collect();
    found.dedup_by_key(|(ply, _)| *ply);
    let has_pawns = found.iter().any(|(_, written)| matches!(written, Written::Pawns(_)));
    let is_large = |written: Written| matches!(written, Written::Whole(number) if number.abs() >= MOST_WHOLE_PAWNS);
    let whole_numbers_are_pawns = has_pawns || !found.iter().any(|&(_, written)| is_large(written));
    found.iter().map(|&(ply, written)| (ply, written.score(whole_numbers_are_pawns))).collect()
}

/// The evaluation that a move's kept annotations give before any variation, unless its unit is in doubt.
pub(crate) fn first_evaluation(annotations: &str, mover: Option<Color>) -> Option<Score> {
    let comments = annotations.split_inclusive('}').map_while(|part| {
        let (before, comment) = part.split_once('{')?;
        (!before.contains('(')).then_some(comment)
    });
    match comments.filter_map(|comment| Written::find(comment.as_bytes(), mover)).next()? {
        Written::Whole(_) => None,
        written => Some(written.score(true)),
    }
}

/// `[%eval 0.31]`. A score does not say how far off a mate is, so a mate is written as a number too.
pub(crate) fn evaluation_command(score: Score) -> String {
    format!("[%eval {:.2}]", f64::from(score.value(CHESSBASE_MATE)) / 100.0)
}

/// The Termination tag for a last comment such as "White forfeits on time", if the game was not decided on the board.
pub(super) fn termination(comment: &[u8]) -> Option<&'static str> {
    if comment.len() > LONGEST_CLOSING || comment.trim_ascii().ends_with(b"]") {
        return None;
    }
    let words = as_text(comment).split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    let is_on_time = ["wins", "won", "loses", "lost"].iter().any(|verb| words.contains(&format!("{verb} on time")));
    if is_on_time {
        return Some(TIME_FORFEIT);
    }
    CLOSINGS.iter().find(|(phrases, _)| phrases.iter().any(|phrase| words.contains(phrase))).map(|&(_, cause)| cause)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Score::*;

    /// One comment after each ply, from Black's first move on.
    fn scores(texts: &[&str]) -> Vec<Score> {
        let comments: Vec<_> = (2..).zip(texts).map(|(ply, text)| Comment { ply, text: text.as_bytes() }).collect();
        evaluations(&comments, Color::White).into_iter().map(|(_, score)| score).collect()
    }

    #[test]
    fn evaluations_come_out_from_whites_side() {
        for (comment, expected) in [
            ("[%clk 0:01:00] [%eval -0.31]", Some(Centipawns(-31))),
            ("[%eval #-3]", Some(BlackMates)),
            ("[%eval 0.5,20]", Some(Centipawns(50))),
            ("+1.25/14 0.5s", Some(Centipawns(-125))),
            ("+M5/20 0.1s", Some(BlackMates)),
            ("d=20, pv=Nf3, wv=0.40, R50=49", Some(Centipawns(40))),
            (" ev=-1.85, d=29", Some(Centipawns(-185))),
            ("d=9, wv=-M7,", Some(BlackMates)),
            ("1/2 was agreed", None),
            ("[%clk 0:01:00]", None),
        ] {
            assert_eq!(scores(&[comment]).pop(), expected, "{comment}");
        }
    }

    #[test]
    fn whole_numbers_are_centipawns_with_a_depth_or_where_they_are_too_large_for_pawns() {
        assert_eq!(scores(&["[%eval 20,18]", "[%eval -3,18]"]), [Centipawns(20), Centipawns(-3)]);
        assert_eq!(scores(&["[%eval -32760,30]"]), [BlackMates]);
        assert_eq!(scores(&["[%eval 3]", "[%eval 145]"]), [Centipawns(3), Centipawns(145)]);
        assert_eq!(scores(&["[%eval 3]", "[%eval -1]"]), [Centipawns(300), Centipawns(-100)]);
        assert_eq!(scores(&["[%eval 25]", "[%eval 24.5]"]), [Centipawns(2500), Centipawns(2450)]);
    }

    #[test]
    fn every_score_reads_back_from_its_command() {
        let numbers = (-30_000..=30_000).step_by(37).map(Centipawns);
        for score in numbers.chain([Centipawns(30_000), WhiteMates, BlackMates]) {
            assert_eq!(scores(&[&evaluation_command(score)]), [score]);
        }
    }

    #[test]
    fn a_last_comment_tells_of_a_forfeit() {
        for (comment, cause) in [
            ("White forfeits on time", Some(TIME_FORFEIT)),
            ("-1.20/9 0.1s, Black loses\non time", Some(TIME_FORFEIT)),
            ("Black forfeits by disconnection", Some(ABANDONED)),
            ("White makes an illegal move: e1e3", Some(RULES_INFRACTION)),
            ("Black resigns", None),
            ("White forfeits the exchange, and was short on time", None),
        ] {
            assert_eq!(termination(comment.as_bytes()), cause, "{comment}");
        }
    }
}
