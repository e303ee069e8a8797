//! Takes the clocks and evaluations out of the comments of a game's main line.

use std::borrow::Cow;

use shakmaty::Color;

use super::{
    scores::{self, Written},
    text::{as_text, at_most},
};
use crate::game::{Clock, Eval, Ply, fill_gaps};

/// No `[%clk]` or `[%eval]` is longer.
const LONGEST_COMMAND: usize = 48;

fn digits(text: &[u8]) -> Option<u32> {
    let add = |sum: u32, &digit: &u8| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
    text.iter().try_fold(0, add).filter(|_| !text.is_empty())
}

/// `1:30:00` or `0:00:07.4`
fn clock(text: &[u8]) -> Option<Clock> {
    let (hours, rest) = text.split_at(text.iter().position(|&byte| byte == b':')?);
    let &[b':', m, mm, b':', s, ss, ref fraction @ ..] = rest else { return None };
    let thousandths = match fraction {
        [] => 0,
        [b'.', decimals @ ..] if decimals.len() <= 3 => digits(decimals)? * 10u32.pow(3 - decimals.len() as u32),
        _ => return None,
    };
    let within_hour = (digits(&[m, mm])? * 60 + digits(&[s, ss])?) * 1000 + thousandths;
    Some(Clock { milliseconds: digits(hours)?.checked_mul(3_600_000)?.checked_add(within_hour)? })
}

fn push_first<T>(values: &mut Vec<(Ply, T)>, ply: Ply, value: T) -> Option<()> {
    values.last().is_none_or(|(last, _)| *last != ply).then(|| values.push((ply, value)))
}

/// What the comments have given so far.
#[derive(Default)]
pub struct Numbers {
    pub clocks: Vec<(Ply, Clock)>,
    /// Of `[%eval]`.
    commands: Vec<(Ply, Written)>,
    /// In other forms, which stay in their comments.
    scores: Vec<(Ply, Written)>,
    /// Of `[%evp]`.
    profile: Vec<(Ply, Eval)>,
}

impl Numbers {
    /// Takes a move's first `[%clk]` and first `[%eval]`, and gives what else the comment says.
    /// Comments must come in the order of the game.
    pub fn take<'a>(&mut self, ply: Ply, comment: &'a [u8]) -> Cow<'a, str> {
        let mut rest = Vec::new();
        let mut taken_to = 0;
        for start in (0..comment.len()).filter(|&at| comment[at] == b'[') {
            if let Some(length) = self.take_command(ply, &comment[start..]) {
                let before = &comment[taken_to..start];
                if !before.trim_ascii().is_empty() {
                    rest.extend([before, b" "].concat());
                }
                taken_to = start + length;
            }
        }
        let rest = match comment[taken_to..].trim_ascii() {
            // As nearly every comment in a server's archive is.
            [] if rest.is_empty() => return Cow::Borrowed(""),
            tail if rest.is_empty() => as_text(tail),
            tail => as_text(&[&rest, tail].concat()).into_owned().into(),
        };
        self.read_scores(ply, &rest);
        rest
    }

    /// Gives the length of the command that the text starts with, if it was taken.
    fn take_command(&mut self, ply: Ply, text: &[u8]) -> Option<usize> {
        let end = at_most(text, LONGEST_COMMAND).iter().position(|&byte| byte == b']')?;
        if let Some(argument) = text[..end].strip_prefix(b"[%clk") {
            push_first(&mut self.clocks, ply, clock(argument.trim_ascii())?)?;
        } else {
            let argument = str::from_utf8(text[..end].strip_prefix(b"[%eval")?.trim_ascii()).ok()?;
            push_first(&mut self.commands, ply, Written::of_command(argument)?)?;
        }
        Some(end + 1)
    }

    fn read_scores(&mut self, ply: Ply, comment: &str) {
        if let Some((argument, _)) = comment.split_once("[%evp").and_then(|(_, rest)| rest.split_once(']')) {
            self.profile.extend(scores::profile(argument).into_iter().flatten());
        }
        if ply.index() > 0 {
            self.scores.extend(Written::find(comment).map(|written| (ply, written)));
        }
    }

    /// One for each ply that has any, as far as `last`.
    pub fn evaluations(&self, first_mover: Color, last: Ply) -> Vec<(Ply, Eval)> {
        let mut evals = scores::evaluations(&self.commands, first_mover).collect();
        fill_gaps(&mut evals, scores::evaluations(&self.scores, first_mover));
        fill_gaps(&mut evals, self.profile.iter().copied().filter(|(ply, _)| *ply <= last));
        evals
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Score, pgn::evaluation_command};

    /// With one comment after each ply from Black's first move on: the arguments of their `[%eval]` in an export.
    fn evals(comments: &[&str]) -> String {
        let mut numbers = Numbers::default();
        (2..).zip(comments).for_each(|(ply, comment)| _ = numbers.take(Ply(ply), comment.as_bytes()));
        let commands = numbers.evaluations(Color::White, Ply(6)).into_iter().map(|(_, eval)| evaluation_command(eval));
        commands.collect::<String>().replace("[%eval", "").replace(']', "").trim().into()
    }

    #[test]
    fn evaluations_come_out_from_whites_side_with_their_depth_and_distance_to_mate() {
        for (comment, expected) in [
            ("[%clk 0:01:00] [%eval -0.31]", "-0.31"),
            ("[%eval #-3]", "#-3"),
            ("[%eval\n-M1]", "#-1"),
            ("[%eval 0.5,20]", "0.50,20"),
            ("[%eval 20,18]", "0.20,18"),
            ("[%eval -32760,30]", "#-4,30"),
            ("+1.25/14 0.5s", "-1.25,14"),
            ("+M5/20 0.1s", "#-2,20"),
            ("-1.20/9, Black loses on time", "1.20,9"),
            ("-2,10/8 4", "2.10,8"),
            ("+1000.03/21 1:02", "#-2,21"),
            ("-1000.03/21", "#3,21"),
            ("+327.61/21", "-327.67,21"),
            ("d=20, pv=Nf3, wv=0.40, R50=49", "0.40,20"),
            (" ev=-1.85, d=29", "-1.85,29"),
            ("d=9, wv=-M7,", "#-3,9"),
            ("18:+0.35", "0.35,18"),
            ("Stockfish 15: 22:-1.40", "-1.40,22"),
            ("12:M-3", "#-3,12"),
            ("+0.35", "0.35"),
            ("+1.25/14 [%eval 0.10]", "0.10"),
        ] {
            assert_eq!(evals(&[comment]), expected, "{comment}");
        }
    }

    #[test]
    fn points_times_and_other_numbers_in_prose_are_no_evaluations() {
        let points = ["1/2 was agreed", "2.5/3 so far", "2.5/3", "6,5/9", "+2.5/3 for me", "4.50/5 in the end", "+2/3"];
        let others = ["played at 18:30", "1:05.30", "-0.20", "1.00", "M25", "[%clk 0:01:00]", "[%eval #0]", "[%eval]"];
        for comment in points.into_iter().chain(others) {
            assert_eq!(evals(&[comment]), "", "{comment}");
        }
    }

    #[test]
    fn a_games_other_evaluations_tell_the_unit_and_the_side() {
        assert_eq!(evals(&["[%eval 3]", "[%eval 145]"]), "0.03 1.45");
        assert_eq!(evals(&["[%eval 3]", "[%eval -1]"]), "3.00 -1.00");
        assert_eq!(evals(&["[%eval 25]", "[%eval 24.5]"]), "25.00 24.50");
        assert_eq!(evals(&["-0.30/12", "+0.35/12", "0.00/9"]), "0.30,12 0.35,12 0.00,9");
        assert_eq!(evals(&["-0.30/12", "0.35/12", "0.20/9"]), "-0.30,12 0.35,12 0.20,9");
        assert_eq!(evals(&["-0.30", "+0.35"]), "-0.30 0.35");
    }

    #[test]
    fn chessbases_profile_gives_the_plies_that_have_no_evaluation_of_their_own() {
        let profile = "[%evp 1,7,25,\n32767,-40,29995,-29999,-30000,12]";
        assert_eq!(evals(&[profile, "[%eval 11,20]"]), "0.25 0.11,20 #3 #-1");
    }

    #[test]
    fn every_evaluation_and_clock_reads_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let depth = rng.bool().then(|| rng.u8(..));
            let eval = match rng.bool() {
                true => Eval { depth, ..Score::Centipawns(rng.i16(-30_000..=30_000)).into() },
                false => {
                    let score = Score::mate_by(Color::from_white(rng.bool()));
                    Eval { score, mate_in: rng.bool().then(|| rng.u16(1..)), depth }
                }
            };
            let clock = Clock { milliseconds: rng.u32(..) >> rng.u32(..32) };
            let mut numbers = Numbers::default();
            let comment = format!(" {} [%clk {clock}] ", evaluation_command(eval));
            assert_eq!(numbers.take(Ply(1), comment.as_bytes()), "");
            assert_eq!(numbers.evaluations(Color::White, Ply(1)), [(Ply(1), eval)]);
            assert_eq!(numbers.clocks, [(Ply(1), clock)]);
        }
    }

    #[test]
    fn what_is_not_taken_as_a_number_stays_in_the_comment() {
        for (comment, rest) in [
            ("good[%clk 0:01:00]move [%cal Ge2e4]", "good move [%cal Ge2e4]"),
            ("[%clk 0:01:00] [%clk 0:02:00]", "[%clk 0:02:00]"),
            ("[%eval 0.1][%eval 0.2]", "[%eval 0.2]"),
            ("[%clk 1:30] [%clk 9999:00:00] [%eval soon]", "[%clk 1:30] [%clk 9999:00:00] [%eval soon]"),
            ("+1.25/14 0.5s", "+1.25/14 0.5s"),
        ] {
            assert_eq!(Numbers::default().take(Ply(1), comment.as_bytes()), rest);
        }
    }
}
