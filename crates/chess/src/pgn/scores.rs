//! An engine's evaluation, in the forms in which chess programs write one into a comment.

use shakmaty::Color;

use crate::game::{Eval, Ply, Score};

/// Programs that have only numbers write a mate as one of these in centipawns, less the plies to it.
const CHESSBASE_MATE: i32 = 32_767;
const PROFILE_MATE: i32 = 30_000;
/// No mate in those forms is further off.
const MOST_PLIES_TO_MATE: i32 = 767;
/// XBoard adds the moves to the mate to this.
const XBOARD_MATE: i32 = 100_000;
/// Whole numbers that stay below this throughout a game are pawns.
const MOST_WHOLE_PAWNS: f64 = 20.0;

#[derive(Clone, Copy, PartialEq)]
enum ScoreNotation {
    /// `[%eval 0.31]`, `[%eval #-3]`, or ChessBase's `[%eval 20,18]`
    Command,
    /// TCEC's `wv=0.40`
    Field,
    /// `+1.25/14`, of cutechess, XBoard and Fritz
    DepthAfter,
    /// Scid's `18:+0.35`
    DepthBefore,
    /// Scid's `+0.35`, and nothing else in the comment
    Alone,
}

/// `+1.25`, `-2,10`, `35`, `#-3` or `-M5`
#[derive(Clone, Copy)]
struct Number {
    size: f64,
    has_plus: bool,
    has_minus: bool,
    is_mate: bool,
    decimals: Option<usize>,
}

impl Number {
    fn read(text: &str) -> Option<Number> {
        let digits = text.trim_start_matches(['+', '-', '#', 'M']);
        let signs = &text[..text.len() - digits.len()];
        if !digits.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b',')) {
            return None;
        }
        let number = Number {
            size: digits.parse().or_else(|_| digits.replace(',', ".").parse()).ok()?,
            has_plus: signs.contains('+'),
            has_minus: signs.contains('-'),
            is_mate: signs.contains(['#', 'M']),
            decimals: digits.split_once(['.', ',']).map(|(_, decimals)| decimals.len()),
        };
        // Nothing says who has mated in `#0`.
        let is_blank_mate = number.is_mate && number.size == 0.0 && !number.has_sign();
        (!is_blank_mate).then_some(number)
    }

    fn has_sign(self) -> bool {
        self.has_plus || self.has_minus
    }

    /// `+0.35`, `0.00` or `M5`, which no match score or time of day looks like.
    fn is_plainly_a_score(self) -> bool {
        self.is_mate || (self.decimals == Some(2) && (self.has_sign() || self.size == 0.0))
    }
}

/// An evaluation as it was written. What it means can depend on the game's others.
#[derive(Clone, Copy)]
pub(super) struct Written {
    form: ScoreNotation,
    number: Number,
    depth: Option<u8>,
}

impl Written {
    /// The argument of `[%eval]`.
    pub fn of_command(argument: &str) -> Option<Written> {
        let (number, depth) = match argument.split_once(',') {
            Some((number, depth)) => (number, Some(depth.trim().parse().ok()?)),
            None => (argument, None),
        };
        Some(Written { form: ScoreNotation::Command, number: Number::read(number)?, depth })
    }

    /// In a comment that follows a move.
    pub fn find(comment: &str) -> Option<Written> {
        let comment = comment.trim();
        (Written::in_field(comment).or_else(|| Written::with_depth_after(comment)))
            .or_else(|| Written::with_depth_before(comment))
            .or_else(|| Written::alone(comment))
    }

    fn in_field(comment: &str) -> Option<Written> {
        let field = |name| comment.split([' ', ',', '\n', '\r']).find_map(|word| word.strip_prefix(name));
        let number = Number::read(comment.contains("v=").then(|| field("wv=").or_else(|| field("ev=")))??)?;
        Some(Written { form: ScoreNotation::Field, number, depth: field("d=").and_then(|depth| depth.parse().ok()) })
    }

    fn with_depth_after(comment: &str) -> Option<Written> {
        let (number, rest) = comment.split_once('/')?;
        let number = Number::read(number)?;
        let after_depth = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let depth = &rest[..rest.len() - after_depth.len()];
        // "2.5/3" is a player's points, and so is "+2.5/3 so far".
        let is_like_a_score = number.decimals.is_some_and(|decimals| decimals == 2 || number.has_sign());
        let is_prose = after_depth.trim_start().starts_with(char::is_alphabetic);
        let is_score = !depth.is_empty() && (number.is_plainly_a_score() || (is_like_a_score && !is_prose));
        is_score.then(|| Written { form: ScoreNotation::DepthAfter, number, depth: depth.parse().ok() })
    }

    /// Scid puts the engine's name or an earlier comment before it, and nothing after.
    fn with_depth_before(comment: &str) -> Option<Written> {
        let mut words = comment.split_whitespace();
        [words.next(), words.next_back()].into_iter().flatten().find_map(|word| {
            let (depth, number) = word.split_once(':')?;
            let number = Number::read(number).filter(|number| number.is_plainly_a_score())?;
            Some(Written { form: ScoreNotation::DepthBefore, number, depth: Some(depth.parse().ok()?) })
        })
    }

    fn alone(comment: &str) -> Option<Written> {
        let number = Number::read(comment).filter(|number| number.is_plainly_a_score() && !number.is_mate)?;
        Some(Written { form: ScoreNotation::Alone, number, depth: None })
    }

    fn is_whole_without_depth(self) -> bool {
        self.form == ScoreNotation::Command
            && !self.number.is_mate
            && self.number.decimals.is_none()
            && self.depth.is_none()
    }

    fn eval(self, mover: Color, habits: Habits) -> Eval {
        let Number { size, has_minus, is_mate, decimals, .. } = self.number;
        let seen_by =
            if self.form == ScoreNotation::DepthAfter && !habits.are_all_for_white { mover } else { Color::White };
        let leader = seen_by ^ has_minus;
        let mate = |moves: i32| mate_in(leader, moves, self.depth);
        if is_mate {
            // A match's programs count the plies, with the move that the comment follows.
            let is_in_plies = matches!(self.form, ScoreNotation::Field | ScoreNotation::DepthAfter);
            return mate(if is_in_plies { size as i32 / 2 } else { size as i32 });
        }
        let is_in_centipawns = self.form == ScoreNotation::Command
            && decimals.is_none()
            && (self.depth.is_some() || habits.has_whole_centipawns);
        match if is_in_centipawns { size } else { size * 100.0 }.round() as i32 {
            size @ XBOARD_MATE.. => mate(size - XBOARD_MATE - i32::from(leader == mover)),
            size if size >= CHESSBASE_MATE - MOST_PLIES_TO_MATE && is_in_centipawns => {
                mate((CHESSBASE_MATE - size + 1) / 2)
            }
            // Each engine has a number of its own for a mate.
            size if size >= CHESSBASE_MATE - MOST_PLIES_TO_MATE => mate(0),
            size => Eval { depth: self.depth, ..Score::centipawns(size.into()).seen_by(leader).into() },
        }
    }
}

fn mate_in(side: Color, moves: i32, depth: Option<u8>) -> Eval {
    Eval { score: Score::mate_by(side), mate_in: u16::try_from(moves).ok().filter(|&moves| moves > 0), depth }
}

/// What a game's evaluations show together of the program that wrote them.
#[derive(Clone, Copy)]
struct Habits {
    /// `[%eval 35]`, with none in the game that has a point.
    has_whole_centipawns: bool,
    /// Fritz writes `0.35/12` from White's side. Those who write from the mover's side give a lead its plus.
    are_all_for_white: bool,
    /// Without a `+0.35` among them, numbers that stand alone may be anything.
    has_scores_alone: bool,
}

impl Habits {
    fn of(all: &[(Ply, Written)]) -> Habits {
        let has = |form, test: fn(Number) -> bool| all.iter().any(|(_, one)| one.form == form && test(one.number));
        let is_large = |one: Written| one.is_whole_without_depth() && one.number.size >= MOST_WHOLE_PAWNS;
        Habits {
            has_whole_centipawns: all.iter().any(|&(_, one)| is_large(one))
                && !has(ScoreNotation::Command, |number| number.decimals.is_some()),
            are_all_for_white: has(ScoreNotation::DepthAfter, |number| {
                !number.has_sign() && !number.is_mate && number.size > 0.0
            }) && !has(ScoreNotation::DepthAfter, |number| number.has_plus),
            has_scores_alone: has(ScoreNotation::Alone, |number| number.has_plus),
        }
    }
}

/// What one game's evaluations mean, from White's side.
pub(super) fn evaluations(all: &[(Ply, Written)], first_mover: Color) -> impl Iterator<Item = (Ply, Eval)> {
    let habits = Habits::of(all);
    let scores = all.iter().filter(move |(_, written)| written.form != ScoreNotation::Alone || habits.has_scores_alone);
    scores.map(move |&(ply, written)| (ply, written.eval(first_mover ^ ply.index().is_multiple_of(2), habits)))
}

/// The argument of ChessBase's `[%evp]`: a first ply, a last one, and centipawns from White's side for each.
pub(super) fn profile(argument: &str) -> Option<Vec<(Ply, Eval)>> {
    let numbers: Vec<i16> = argument.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    let ([first, last], values) = numbers.split_first_chunk()?;
    let eval = |value: i16| match PROFILE_MATE - i32::from(value).abs() {
        // 32,767 stands for no evaluation, and a mate on the board is -30,000 whoever gave it.
        ..=0 => None,
        plies @ ..=MOST_PLIES_TO_MATE => Some(mate_in(Color::from_white(value > 0), (plies + 1) / 2, None)),
        _ => Some(Score::Centipawns(value).into()),
    };
    let plies = (u16::try_from(*first).ok()?..=u16::try_from(*last).ok()?).map(Ply);
    Some(plies.zip(values).filter_map(|(ply, &value)| Some((ply, eval(value)?))).collect())
}

/// `[%eval 0.31]`, `[%eval #-3]` or `[%eval 0.31,18]`. A mate at an unknown distance is written as a number.
pub fn evaluation_command(eval: Eval) -> String {
    let depth = eval.depth.map_or(String::new(), |depth| format!(",{depth}"));
    let centipawns = eval.score.value(CHESSBASE_MATE);
    match eval.mate_in {
        Some(moves) => format!("[%eval #{}{depth}]", centipawns.signum() * i32::from(moves)),
        None => format!("[%eval {:.2}{depth}]", f64::from(centipawns) / 100.0),
    }
}
