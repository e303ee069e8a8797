//! Reads a TimeControl tag, in the standard's form and in those that servers and organisers write.

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
/// Games are compared by the time that they give for this many moves.
const MOVES: f64 = 40.0;
/// From here on, a time without a unit is in seconds: nobody plays 180 minutes and writes it so.
const LEAST_PLAIN_SECONDS: f64 = 180.0;
/// More seconds than this after a colon are the next period.
const MOST_INCREMENT: f64 = 60.0;

/// The first period of a time control.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimeControl {
    /// As written, in `unit`.
    base: f64,
    /// In seconds. `None` where it may be a second, as the standard has it, or a minute, as people write it.
    unit: Option<f64>,
    /// The moves that must be made in that time.
    moves: f64,
    /// Seconds of increment or delay for each move.
    increment: f64,
    has_later_periods: bool,
}

/// A number, with the word or sign of a unit that follows it.
#[derive(Clone, Copy)]
struct TimeAmount {
    number: f64,
    unit: Option<f64>,
}

fn unit_of(word: &str) -> Option<f64> {
    match word {
        "s" | "sec" | "secs" | "second" | "seconds" | "sek" | "\"" | "''" | "″" => Some(1.0),
        "m" | "mn" | "min" | "mins" | "minute" | "minutes" | "'" | "′" | "’" => Some(MINUTE),
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(HOUR),
        "day" | "days" => Some(DAY),
        _ => None,
    }
}

/// What is left to read, in small letters.
struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let text = self.0.trim_start();
        let (taken, rest) = text.split_at(text.find(|c| !fits(c)).unwrap_or(text.len()));
        self.0 = rest;
        taken
    }

    /// Passes over the first of the signs that comes next, if any does.
    fn skip(&mut self, signs: &[&str]) -> bool {
        let rest = signs.iter().find_map(|sign| self.0.trim_start().strip_prefix(sign));
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn number(&mut self) -> Option<f64> {
        self.take_while(|c| c.is_ascii_digit() || c == '.').parse().ok()
    }

    fn amount(&mut self) -> Option<TimeAmount> {
        let number = self.number()?;
        let mut after = Text(self.0);
        let unit = unit_of(after.take_while(|c| c.is_alphabetic() || "'\"′″’".contains(c)));
        if unit.is_some() {
            self.0 = after.0;
        }
        Some(TimeAmount { number, unit })
    }

    /// `1:30:00`, as a clock shows it.
    fn clock_face(&mut self) -> Option<TimeAmount> {
        let mut after = Text(self.0);
        let parts: Vec<_> = after.take_while(|c| c.is_ascii_digit() || c == ':').split(':').collect();
        let [hours, minutes, seconds] = parts[..] else { return None };
        let number = |part: &str| part.parse::<f64>().ok().filter(|_| part.len() <= 2);
        let total = number(hours)? * HOUR + number(minutes)? * MINUTE + number(seconds)?;
        *self = after;
        Some(TimeAmount { number: total, unit: Some(1.0) })
    }

    /// `+30`, `|5`, `;d5`, `inc 30`, or `+30` at the end of a sentence about the periods.
    fn increment(&mut self) -> f64 {
        let mut after = Text(self.0);
        after.skip(&[";", ","]);
        if after.skip(&["+", "|", "inc", "delay", "d/", "d"]) {
            *self = after;
        } else {
            let Some((_, last)) = self.0.rsplit_once('+').filter(|_| !self.0.starts_with(':')) else { return 0.0 };
            self.0 = last;
        }
        // A longer time after a plus is the next period, as in "90 min + 30 min + 30 sec".
        match self.amount() {
            Some(TimeAmount { number, unit: None | Some(1.0) }) => number,
            Some(_) => self.increment(),
            None => 0.0,
        }
    }
}

impl TimeControl {
    pub fn read(tag: &str) -> Option<TimeControl> {
        // No time control is longer, and the reading of one calls itself for each period.
        let lower = tag.get(..tag.floor_char_boundary(200))?.to_ascii_lowercase();
        // Anywhere else a `d` marks a delay.
        let days = lower.strip_suffix('d').filter(|number| number.parse::<u8>().is_ok());
        let lower = days.map(|days| format!("{days} days")).unwrap_or(lower);
        let mut text = Text(&lower);
        // The standard's sandclock, and "G/30" for a game in 30 minutes.
        text.skip(&["*"]);
        let is_game_in = text.skip(&["game in", "game/", "g/", "g", "sd/"]);
        let first = if lower.contains(':') { text.clock_face().or_else(|| text.amount()) } else { text.amount() }?;
        let (mut time, moves) = if text.skip(&["moves in", "move in", "moves/", "in ", "/", "per", "for"]) {
            match text.amount() {
                // "3 days per move"
                None => (first, if text.skip(&["move"]) { 1.0 } else { MOVES }),
                // The standard has "40/7200", and others "7200/40" or "2h/40".
                Some(second)
                    if first.unit.is_some() || (second.unit.is_none() && first.number > second.number.max(60.0)) =>
                {
                    (first, second.number)
                }
                Some(second) => (second, first.number),
            }
        } else {
            (first, if first.unit == Some(DAY) { 1.0 } else { MOVES })
        };
        // Chess.com's "5|5" is in minutes too.
        if is_game_in || lower.contains('|') {
            time.unit.get_or_insert(MINUTE);
        }
        if time.number >= LEAST_PLAIN_SECONDS {
            time.unit.get_or_insert(1.0);
        }
        // Banksia writes `0/300:0.1`: the moves or 0 for all of them, seconds, and an increment.
        let after_colon = text.0.strip_prefix(':').and_then(|number| number.parse::<f64>().ok());
        let is_in_seconds = moves == 0.0 || time.unit == Some(1.0);
        let banksias = after_colon.filter(|&number| number < 1.0 || (is_in_seconds && number <= MOST_INCREMENT));
        if moves == 0.0 || banksias.is_some() {
            time.unit.get_or_insert(1.0);
        }
        let increment = banksias.unwrap_or_else(|| text.increment());
        let moves = if moves == 0.0 { MOVES } else { moves.max(1.0) };
        let has_later_periods = text.skip(&[":", ",", ";"]);
        let control = TimeControl { base: time.number, unit: time.unit, moves, increment, has_later_periods };
        (control.base + increment > 0.0).then_some(control)
    }

    fn seconds_with(self, unit: f64) -> f64 {
        MOVES * (self.base * self.unit.unwrap_or(unit) / self.moves + self.increment)
    }

    /// The seconds for 40 moves, if a time without a unit is in seconds.
    pub fn as_seconds(self) -> f64 {
        self.seconds_with(1.0)
    }

    /// The seconds for 40 moves, if a time without a unit is in minutes.
    pub fn as_minutes(self) -> f64 {
        self.seconds_with(MINUTE)
    }

    /// Whether people would play this in minutes sooner than in seconds. Only engines play with parts of a second.
    pub fn looks_like_minutes(self) -> bool {
        let is_whole = self.base.fract() == 0.0 && self.increment.fract() == 0.0;
        let is_for_one_move = self.moves == 1.0;
        is_whole && !is_for_one_move && (self.base < 30.0 || self.increment >= 10.0 || self.has_later_periods)
    }
}

/// Whether two tags give other times in any reading of them. One that cannot be read fits all.
pub fn time_controls_differ(a: &str, b: &str) -> bool {
    let readings = |tag| TimeControl::read(tag).map(|it| [it.as_seconds(), it.as_minutes()].map(f64::round));
    readings(a).zip(readings(b)).is_some_and(|(own, theirs)| !own.iter().any(|time| theirs.contains(time)))
}
