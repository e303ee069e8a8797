//! The address of a game on the web. One game has many, so they are compared by the id in them.

const LICHESS_ID: usize = 8;
/// A player's own page of a game adds four letters to its id.
const LICHESS_PLAYER_ID: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum GameUrl {
    /// A game that was played on Lichess or Chess.com.
    Played { server: &'static str, id: String },
    /// A game that Lichess relayed from a tournament.
    Relayed { id: String },
    /// Any other page, which may be that of a whole event.
    Page { host: String, id: String },
}

fn on_lichess(path: &[&str]) -> Option<GameUrl> {
    match *path {
        ["broadcast", _event, _round, _round_id, id, ..] => Some(GameUrl::Relayed { id: id.into() }),
        ["broadcast" | "analysis" | "training", ..] => None,
        ["game", "export", id, ..] | ["embed", "game", id, ..] | ["embed", id, ..] | [id] | [id, "white" | "black"] => {
            let id = id.strip_suffix(".pgn").unwrap_or(id);
            let is_id = id.is_ascii() && [LICHESS_ID, LICHESS_PLAYER_ID].contains(&id.len());
            is_id.then(|| GameUrl::Played { server: "lichess", id: id[..LICHESS_ID].into() })
        }
        _ => None,
    }
}

/// As `game/live/123`, `live/game/123`, `analysis/game/live/123/review` and `livechess/game?id=123`.
fn on_chess_com(path: &[&str], named_id: Option<&str>) -> Option<GameUrl> {
    let is_number = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    let id = path.iter().copied().chain(named_id).find(is_number).filter(|_| path.contains(&"game"))?;
    Some(GameUrl::Played { server: "chess.com", id: id.into() })
}

impl GameUrl {
    /// `None` for a bare host, which names a server, and for a study or an analysis, which names one copy.
    pub fn read(text: &str) -> Option<GameUrl> {
        let (_, address) = text.trim().split_once("://")?;
        let address = address.split('#').next()?;
        let (address, query) = address.split_once('?').unwrap_or((address, ""));
        let mut parts = address.split('/').filter(|part| !part.is_empty());
        let host = parts.next()?.to_ascii_lowercase();
        let host = host.trim_start_matches("www.");
        let path: Vec<&str> = parts.collect();
        let mut parameters = query.split(['&', ';']).filter_map(|parameter| parameter.split_once('='));
        let named_id = parameters.find(|(name, _)| name.to_ascii_lowercase().ends_with("id")).map(|(_, id)| id);

        let page = || {
            let id = named_id.map_or_else(|| format!("{}?{query}", path.join("/")), Into::into);
            let is_of_a_copy = path.contains(&"study") || path.contains(&"analysis");
            (id != "?" && !is_of_a_copy).then(|| GameUrl::Page { host: host.into(), id })
        };
        match host {
            "lichess.org" => on_lichess(&path),
            "chess.com" => on_chess_com(&path, named_id),
            _ => None,
        }
        .or_else(|| page().filter(|_| path.first() != Some(&"broadcast")))
    }

    /// `None` where the addresses say nothing of each other, as when two sites publish one game.
    pub fn fits(&self, other: &GameUrl) -> Option<bool> {
        let are_comparable = match (self, other) {
            (GameUrl::Page { host, .. }, GameUrl::Page { host: theirs, .. }) => host == theirs,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        };
        are_comparable.then(|| self == other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_compared_by_the_id_in_them() {
        for (a, b, expected) in [
            ("www.chess.com/game/live/17", "www.chess.com/analysis/game/live/17?tab=analysis&move=9", Some(true)),
            ("www.chess.com/live/game/17", "chess.com/game/17?username=ann", Some(true)),
            ("www.chess.com/game/live/17", "www.chess.com/analysis/game/live/18/review", Some(false)),
            ("www.chess.com/game/live/17", "www.chess.com/analysis/library/x7Yz", None),
            ("www.chess.com/game/live/17", "lichess.org/abcd1234", Some(false)),
            ("lichess.org/abcd1234/black#12", "lichess.org/abcd1234wxyz", Some(true)),
            ("lichess.org/abcd1234", "lichess.org/game/export/abcd1234?evals=0", Some(true)),
            ("lichess.org/abcd1234", "lichess.org/study/aaaa1111/bbbb2222", None),
            (
                "lichess.org/broadcast/cup/r1/aaaa1111/bbbb2222",
                "lichess.org/broadcast/-/-/aaaa1111/bbbb2222",
                Some(true),
            ),
            (
                "lichess.org/broadcast/cup/r1/aaaa1111/bbbb2222",
                "lichess.org/broadcast/cup/r1/aaaa1111/cccc3333",
                Some(false),
            ),
            ("lichess.org/broadcast/cup/r1/aaaa1111/bbbb2222", "lichess.org/broadcast/cup/r1/aaaa1111", None),
            ("lichess.org/broadcast/cup/r1/aaaa1111/bbbb2222", "www.chess.com/events/cup/01/Alder-Birch", None),
            ("games.example/show?gid=5", "www.games.example/show?gid=5&page=2", Some(true)),
            ("games.example/show/5", "games.example/show/6", Some(false)),
            ("games.example/show/5", "games.example/", None),
        ] {
            let [own, theirs] = [a, b].map(|text| GameUrl::read(&format!("https://{text}")));
            assert_eq!(own.zip(theirs).and_then(|(own, theirs)| own.fits(&theirs)), expected, "{a} and {b}");
        }
    }
}
