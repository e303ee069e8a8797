//! Finds the whole games in text that is still arriving, so that one that is cut off never reaches the index.

use memchr::{memchr_iter, memrchr_iter};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Failure;
use crate::{
    game::GameResult,
    pgn::{MAX_GAME_BYTES, starts_game},
};

/// Holds back the last game until the next begins, or the text ends.
#[derive(Default)]
pub(super) struct WholeGames {
    held: Vec<u8>,
}

impl WholeGames {
    /// Gives the text of the games that are now known to be whole.
    pub fn push(&mut self, block: &[u8]) -> Result<Vec<u8>, Failure> {
        self.held.extend_from_slice(block);
        let mut lines = memrchr_iter(b'\n', &self.held).map(|at| at + 1);
        let cut = lines.find(|&at| starts_game(&self.held, at)).unwrap_or(0);
        let rest = self.held.split_off(cut);
        if rest.len() > MAX_GAME_BYTES {
            return Err(Failure::Refused("the answer is not PGN".into()));
        }
        Ok(std::mem::replace(&mut self.held, rest))
    }

    /// Gives the last game. A server may close the connection early without saying so, and only this shows it.
    pub fn finish(self) -> Result<Vec<u8>, Failure> {
        let text = self.held.trim_ascii();
        let last_line = text.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let ends_in_result = GameResult::ending(last_line).is_some() && !last_line.starts_with(b"[");
        let is_in_comment = text.iter().rfind(|byte| matches!(byte, b'{' | b'}')) == Some(&b'{');
        if text.is_empty() || (ends_in_result && !is_in_comment) { Ok(self.held) } else { Err(Failure::cut_off()) }
    }
}

/// The text of one game, as a server writes it.
#[derive(Clone, Copy)]
pub(super) struct GameText<'a>(pub &'a [u8]);

/// Tells whether a game's text was fetched before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct TextHash(u64);

impl<'a> GameText<'a> {
    pub fn all_in(text: &'a [u8]) -> impl Iterator<Item = GameText<'a>> {
        let cuts = memchr_iter(b'\n', text).map(|at| at + 1).filter(|&at| starts_game(text, at));
        let mut start = 0;
        let games = cuts.chain([text.len()]).map(move |end| text[std::mem::replace(&mut start, end)..end].trim_ascii());
        games.filter(|game| !game.is_empty()).map(GameText)
    }

    pub fn tag(self, name: &str) -> Option<&'a str> {
        let value = |line: &'a [u8]| {
            let quoted = line.strip_prefix(b"[")?.strip_prefix(name.as_bytes())?.strip_prefix(b" \"")?;
            str::from_utf8(quoted.trim_ascii_end().strip_suffix(b"\"]")?).ok()
        };
        self.0.split(|&byte| byte == b'\n').find_map(value)
    }

    pub fn hash(self) -> TextHash {
        TextHash(xxh3_64(self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAMES: [&str; 3] = [
        "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 { [%clk 0:03:00] as in 1-0 } e5\n2. Nf3 1-0",
        "[Event \"b\"]\r\n[Result \"*\"]\r\n\r\n *",
        "[Event \"c\"]\n[Result \"1/2-1/2\"]\n\n1. d4 d5 1/2-1/2",
    ];

    #[test]
    fn wherever_a_stream_breaks_off_only_whole_games_come_out() {
        let text = GAMES.join("\n\n\n");
        let mut rng = fastrand::Rng::with_seed(1);
        for end in 0..=text.len() {
            let mut games = WholeGames::default();
            let blocks = text.as_bytes()[..end].chunks(rng.usize(1..40));
            let mut whole: Vec<u8> = blocks.flat_map(|block| games.push(block).ok().unwrap()).collect();
            whole.extend(games.finish().unwrap_or_default());
            let found: Vec<_> = GameText::all_in(&whole).map(|game| str::from_utf8(game.0).unwrap()).collect();
            assert_eq!(found, GAMES[..found.len()], "{end}");
            assert!(end < text.len() || found.len() == GAMES.len());
        }
    }

    #[test]
    fn a_tag_is_found_by_its_whole_name() {
        let game = GameText(b"[UTCDateX \"1\"]\r\n[UTCDate \"2024.05.01\"]\r\n\r\n*");
        assert_eq!((game.tag("UTCDate"), game.tag("Date")), (Some("2024.05.01"), None));
    }
}
