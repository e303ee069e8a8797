//! A web address, which people give where a game is wanted.

use std::fmt;

const SITES_WITHOUT_A_SCHEME: [&str; 5] = ["www.", "lichess.org/", "chess.com/", "chessgames.com/", "chessbase.com/"];
const FILE_ENDINGS: [&str; 6] = [".pgn", ".zip", ".zst", ".gz", ".bz2", ".xz"];

/// What a web address leads to. It prints as what to do instead, since no link is ever opened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// A game, a study or a broadcast on Lichess.
    Lichess,
    /// A game on Chess.com.
    ChessCom,
    /// A player's page on either.
    Account,
    /// A file of games.
    Download,
    /// Any other page.
    Other,
}

impl Link {
    /// The first link among the words of a text.
    pub fn in_text(text: &str) -> Option<Link> {
        text.split_whitespace().find_map(Link::of_word)
    }

    fn of_word(word: &str) -> Option<Link> {
        let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_ascii_lowercase();
        let after_scheme = word.strip_prefix("https://").or(word.strip_prefix("http://"));
        let is_a_site = SITES_WITHOUT_A_SCHEME.iter().any(|site| word.starts_with(site));
        let address = after_scheme.or(is_a_site.then_some(&word))?.split(['?', '#']).next()?;
        let (host, path) = address.split_once('/').unwrap_or((address, ""));
        Some(match host.strip_prefix("www.").unwrap_or(host) {
            _ if FILE_ENDINGS.iter().any(|ending| path.ends_with(ending)) => Link::Download,
            "lichess.org" if path.starts_with("@/") => Link::Account,
            "chess.com" if path.starts_with("member/") => Link::Account,
            "lichess.org" if !path.is_empty() => Link::Lichess,
            "chess.com" if path.contains("game") => Link::ChessCom,
            _ => Link::Other,
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, instead) = match self {
            Link::Lichess => {
                ("Lichess", "copy or download the game's PGN under \"Share & export\" there, and use that")
            }
            Link::ChessCom => ("a game on Chess.com", "copy or download its PGN under \"Share\" there, and use that"),
            Link::Account => ("a player's page", "fetch that account's games by its name"),
            Link::Download => ("a file", "download the file, and use that"),
            Link::Other => ("a web page", "copy or download the game's PGN there, and use that"),
        };
        write!(f, "that is a link to {what}, and links are not opened; {instead}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_known_however_it_is_copied() {
        for (address, link) in [
            ("lichess.org/q7ZvsdUF", Link::Lichess),
            ("lichess.org/q7ZvsdUF/black#31", Link::Lichess),
            ("lichess.org/study/XtFCFYlM/GCUTf2Jk", Link::Lichess),
            ("lichess.org/@/alder77", Link::Account),
            ("www.chess.com/member/alder77", Link::Account),
            ("www.chess.com/game/live/12345?move=3", Link::ChessCom),
            ("chess.com/analysis/game/daily/12345", Link::ChessCom),
            ("www.chessgames.com/perl/chessgame?gid=1233404", Link::Other),
            ("www.example.test/zips/week1600.zip", Link::Download),
        ] {
            for scheme in ["", "http://", "HTTPS://"] {
                for (before, after) in [("", ""), ("look at ", "."), ("<", ">"), ("games like \"", "\"\n")] {
                    let text = format!("{before}{scheme}{address}{after}");
                    assert_eq!(Link::in_text(&text), Some(link), "{text}");
                }
            }
        }
    }

    #[test]
    fn a_sites_name_is_no_link() {
        for text in ["chess.com", "lichess.org blitz", "Chess.com Speed Championship", "1/2-1/2", "games/www.pgn", ""] {
            assert_eq!(Link::in_text(text), None, "{text}");
        }
    }
}
