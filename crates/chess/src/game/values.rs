//! Ratings and results, which tags spell in many ways.

use shakmaty::Color;

/// Reads `2400`, `2400?` (provisional), `2400P12`, `2,400`, `2400.0` and `2400 (FIDE)`.
pub(super) fn rating(text: &str) -> Option<u16> {
    let text = text.trim_start_matches([' ', '(']);
    let value = match text.as_bytes() {
        [thousands @ b'1'..=b'4', b',' | b'.' | b' ' | b'\'', rest @ ..] if rest.len() == 3 => {
            u16::from(thousands - b'0') * 1000 + text[2..].parse::<u16>().ok()?
        }
        _ => {
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            let is_range = rest.starts_with(['-', '/']);
            // `240?` lacks a digit, while `850?` is provisional.
            let lacks_digits =
                rest.starts_with(['x', 'X']) || (rest.starts_with('?') && digits.len() < 4 && digits < "4");
            digits.parse().ok().filter(|_| !is_range && !lacks_digits)?
        }
    };
    (100..=4095).contains(&value).then_some(value)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    WhiteWins,
    BlackWins,
    Draw,
    Unknown,
}

impl GameResult {
    pub const ALL: [GameResult; 4] = [Self::WhiteWins, Self::BlackWins, Self::Draw, Self::Unknown];

    pub fn from_text(text: &str) -> Option<GameResult> {
        match text {
            "1-0" | "1:0" | "+:-" | "+--" => Some(Self::WhiteWins),
            "0-1" | "0:1" | "-:+" | "--+" => Some(Self::BlackWins),
            "1/2-1/2" | "1/2" | "1/2:1/2" | "0.5-0.5" | "0,5-0,5" | "0.5:0.5" | "=-=" => Some(Self::Draw),
            "*" => Some(Self::Unknown),
            _ if text.is_ascii() && !text.contains(' ') => None,
            _ => {
                let plain = text.replace(['–', '—', '−', '‑', '‐'], "-").replace('½', "1/2").replace(' ', "");
                plain.is_ascii().then(|| Self::from_text(&plain))?
            }
        }
    }

    /// The result that the text ends with, in the standard's spelling.
    pub fn ending(text: &[u8]) -> Option<GameResult> {
        Self::ALL.into_iter().find(|result| text.ends_with(result.text().as_bytes()))
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unknown => "*",
        }
    }

    /// With the colours swapped.
    pub fn reversed(self) -> GameResult {
        match self {
            GameResult::WhiteWins => GameResult::BlackWins,
            GameResult::BlackWins => GameResult::WhiteWins,
            _ => self,
        }
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            Self::WhiteWins => Some(Color::White),
            Self::BlackWins => Some(Color::Black),
            Self::Draw | Self::Unknown => None,
        }
    }
}

/// What a Termination tag gives as the cause, in lower case.
fn cause(termination: &str) -> String {
    let text = termination.to_ascii_lowercase();
    // Chess.com starts with the winner's name, which may hold any word.
    text.rsplit_once(" won ").map(|(_, cause)| cause.to_owned()).unwrap_or(text)
}

/// Whether a Termination tag says that the clock ended the game.
pub(super) fn is_on_time(termination: &str) -> bool {
    // Servers write the tag in the player's language, and end it with the cause.
    const ENDINGS: [&str; 7] = [" tiempo", " tempo", " temps", " zeit", " czas", " времени", "超时"];
    let cause = cause(termination);
    let is_english = !cause.contains("repetition") && ["time", "flag", "clock"].iter().any(|sign| cause.contains(sign));
    is_english || ENDINGS.iter().any(|ending| cause.ends_with(ending))
}

/// Whether it says that the clock, a forfeit or an accident did.
pub(super) fn is_off_the_board(termination: &str) -> bool {
    const SIGNS: [&str; 20] = [
        "forfeit",
        "default",
        "walkover",
        "no show",
        "no-show",
        "abandoned",
        "abandonment",
        "abort",
        "left",
        "connect",
        "stall",
        "crash",
        "illegal",
        "infraction",
        "violation",
        "disqualif",
        "cheat",
        "death",
        "emergency",
        "unterminated",
    ];
    if termination.eq_ignore_ascii_case("normal") {
        return false;
    }
    let cause = cause(termination);
    is_on_time(termination) || (!cause.contains("repetition") && SIGNS.iter().any(|sign| cause.contains(sign)))
}

/// How a game ended: all that its features take from outside the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub result: GameResult,
    /// Decided by the clock or a forfeit, or after the last move that could be read.
    pub off_the_board: bool,
}

impl Finish {
    /// The result, where it speaks for the final position.
    pub fn earned(self) -> GameResult {
        if self.off_the_board { GameResult::Unknown } else { self.result }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_are_read_or_left_unknown() {
        for text in ["2400", "2400?", "2,400", "2.400", "2400.0", "2400P12", " 2400 (FIDE)"] {
            assert_eq!(rating(text), Some(2400), "{text}");
        }
        for text in ["", "?", "-", "0", "-2400", "240?", "24xx", "2400-2500", "24000", "unrated"] {
            assert_eq!(rating(text), None, "{text}");
        }
    }

    #[test]
    fn forfeits_of_every_kind_are_off_the_board() {
        for text in [
            "Time forfeit",
            "time",
            "Ann won on time",
            "stalled connection",
            "illegal move",
            "Forfeit",
            "Ann ganó por tiempo",
        ] {
            assert!(is_off_the_board(text), "{text}");
        }
        for text in [
            "",
            "Normal",
            "adjudication",
            "timeless_flagger won by resignation",
            "three-time repetition",
            "Ann a gagné par abandon",
        ] {
            assert!(!is_off_the_board(text), "{text}");
        }
    }
}
