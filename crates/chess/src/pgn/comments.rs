//! The comments of a game's main line, and what the last of them says of how it ended.

use super::text::as_text;
use crate::game::Ply;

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
pub(super) struct MainLineComment<'a> {
    /// The move that it follows.
    pub ply: Ply,
    pub text: &'a [u8],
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
