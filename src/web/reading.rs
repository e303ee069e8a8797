//! Tells what some typed or pasted text is: a position, games, a game's id, words or names.

use serde::Serialize;
use shakmaty::{EnPassantMode, fen::Fen};

use super::{advice::Remarks, line::read_position, params::Params};
use crate::{
    Deadline, Error, Index, Result, Source,
    chess::{Entry, Game, GameId, Link, ReadOptions, Replay, Tag, is_meant_as_board},
    pgn_as_read,
    query::{Changes, Condition, Note},
    read_text,
};

/// A longer text is not about the link that it has in it.
const LONGEST_WITH_A_LINK: usize = 500;
const MOST_PLIES_OF_AN_OPENING: usize = 24;
const FEN_TAG: &str = "[FEN \"";
/// The tags that a game needs to be named and replayed.
const KEPT_TAGS: [(Tag, &str); 8] = [
    (Tag::Event, "Event"),
    (Tag::Date, "Date"),
    (Tag::White, "White"),
    (Tag::Black, "Black"),
    (Tag::Result, "Result"),
    (Tag::WhiteElo, "WhiteElo"),
    (Tag::BlackElo, "BlackElo"),
    (Tag::Termination, "Termination"),
];

#[derive(Serialize)]
struct ListedGame {
    white: String,
    black: String,
    event: String,
    date: String,
    result: &'static str,
    fen: Option<String>,
    /// In SAN, with spaces.
    moves: String,
    /// Without comments, so that it fits in an address.
    pgn: String,
    /// With all its tags and notes.
    whole_pgn: String,
    /// What was wrong with it.
    problem: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum TextKind {
    Position { fen: String },
    Games { games: Vec<ListedGame>, unreadable: usize },
    Id { id: String },
    Words { filters: Vec<(String, String)>, changes: Changes },
    Names { names: Vec<String> },
    Other,
}

#[derive(Serialize)]
pub(super) struct ReadResponse {
    #[serde(flatten)]
    meaning: TextKind,
    #[serde(flatten)]
    remarks: Remarks,
}

fn bare_pgn(game: &Game, moves: &str) -> String {
    let own = KEPT_TAGS.iter().filter_map(|&(tag, name)| Some((name, game.tags.get(tag)?)));
    let variant = game.line.castling_mode().is_chess960().then_some(("Variant", "Chess960"));
    let start = game.line.fen().map(|fen| ("FEN", fen));
    let line =
        |(name, value): (&str, &str)| format!("[{name} \"{}\"]\n", value.replace('\\', "\\\\").replace('"', "\\\""));
    let tags: String = own.chain(variant).chain(start).map(line).collect();
    // The reader takes a single move for a game only if a tag stands before it.
    let tags = if tags.is_empty() { "[Event \"?\"]\n".into() } else { tags };
    format!("{tags}\n{moves} {}", game.tags.result().text())
}

fn listed(entry: &Entry) -> Option<ListedGame> {
    let game = entry.game.as_ref()?;
    let replay = Replay::new(&game.line, game.finish());
    let moves = (1..=replay.plies()).map(|ply| replay.san(ply)).collect::<Vec<_>>().join(" ");
    let tag = |tag| game.tags.get(tag).unwrap_or("?").to_owned();
    Some(ListedGame {
        white: tag(Tag::White),
        black: tag(Tag::Black),
        event: tag(Tag::Event),
        date: game.tags.date().to_string(),
        result: game.tags.result().text(),
        fen: game.line.fen().map(Into::into),
        pgn: bare_pgn(game, &moves),
        whole_pgn: pgn_as_read(game, &replay),
        moves,
        problem: entry.problem.as_ref().map(|problem| problem.cause.clone()),
    })
}

fn games(source: &Source, text: &str, deadline: Deadline) -> Result<Option<TextKind>> {
    let mut entries: Vec<_> =
        read_text(source, ReadOptions::default()).map(|entry| deadline.check().and(entry)).collect::<Result<_>>()?;
    entries.retain(Entry::is_game);
    let mut games = Vec::new();
    for entry in &entries {
        deadline.check()?;
        games.extend(listed(entry));
    }
    if !games.is_empty() {
        return Ok(Some(TextKind::Games { unreadable: entries.len() - games.len(), games }));
    }
    match entries.iter().find_map(|entry| entry.problem.as_ref()) {
        // With a FEN among its tags it still gives a position.
        Some(problem) if text.contains("\"]") && !text.contains(FEN_TAG) => {
            Err(Error::query(format!("that PGN cannot be read: {}", problem.cause)))
        }
        _ => Ok(None),
    }
}

fn fen_in_line(line: &str) -> Option<String> {
    fn without_address(word: &str) -> &str {
        let is_of_a_board = |c: char| c.is_ascii_digit() || "pnbrqkPNBRQK/".contains(c);
        let is_of_an_address = |part: &&str| word.contains("://") && (*part == "/" || !part.chars().all(is_of_a_board));
        &word[word.split_inclusive('/').take_while(is_of_an_address).map(str::len).sum()..]
    }
    let line = line.trim_matches(['"', '\'', '`']);
    let words = line.split(|c: char| c.is_whitespace() || "_=\"".contains(c));
    let board = words.map(without_address).find(|word| is_meant_as_board(word))?;
    Some(line[line.find(board)?..].into())
}

/// A FEN may stand in its tag, after a label, in quotes, or in a web address.
fn fen_in(text: &str) -> Option<String> {
    if let Some((_, rest)) = text.split_once(FEN_TAG) {
        return rest.split('"').next().map(Into::into);
    }
    if Link::in_text(text).is_none() {
        return text.lines().find_map(fen_in_line);
    }
    let parts = text.split(['?', '#', '\n']).flat_map(|part| form_urlencoded::parse(part.as_bytes()));
    parts.flat_map(|(name, value)| [name, value]).find_map(|part| fen_in_line(&part))
}

fn chess(index: &Index, source: &Source, text: &str, deadline: Deadline) -> Result<Option<TextKind>> {
    if let Some(games) = games(source, text, deadline)? {
        return Ok(Some(games));
    }
    if let Some(fen) = fen_in(text) {
        let position = Fen::from_position(&read_position(&fen)?, EnPassantMode::Legal).to_string();
        // A field that was left out is not asked for in a search, so it stays out.
        let fields = fen.split([' ', '_']).filter(|field| !field.is_empty()).count();
        return Ok(Some(TextKind::Position { fen: position.split(' ').take(fields).collect::<Vec<_>>().join(" ") }));
    }
    if let Some(link) = Link::in_text(text).filter(|_| text.len() <= LONGEST_WITH_A_LINK) {
        return Err(Error::query(link));
    }
    Ok(text.parse().ok().filter(|&id: &GameId| index.has(id)).map(|id| TextKind::Id { id: id.to_string() }))
}

/// A few moves are more likely to be an opening, with or without words after them, than a game to compare with.
fn is_an_opening(games: &[ListedGame]) -> bool {
    matches!(games, [game] if game.moves.split(' ').count() <= MOST_PLIES_OF_AN_OPENING && !game.moves.ends_with('#'))
}

/// The other parameters are filters, to which the words can refer: "as black" is said of the player that they name.
pub(super) fn read(index: &Index, mut params: Params, deadline: Deadline) -> Result<ReadResponse> {
    let otherwise = params.take("as").pop();
    let bytes = params.sent_text()?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let source = Source::Text(params.take("file").pop().unwrap_or("the text".into()), bytes);
    let mut notes = Vec::new();
    let read_words = |params: Params, notes: &mut Vec<Note>| {
        let mut query = params.query()?.deadline(deadline);
        let before = query.conditions();
        let said = index.add_words(&mut query, &text, notes)?;
        let flags = said.iter().flat_map(Condition::parts).map(|part| part.flag());
        let filters = flags.map(|(name, value)| (name, value.unwrap_or_default())).collect();
        Ok::<_, Error>(TextKind::Words { filters, changes: Changes::between(&before, &query.conditions()) })
    };
    let meaning = match (chess(index, &source, text.trim(), deadline)?, otherwise.as_deref()) {
        (Some(TextKind::Games { games, unreadable }), Some("words")) if is_an_opening(&games) => {
            read_words(params, &mut notes).unwrap_or(TextKind::Games { games, unreadable })
        }
        (Some(meaning), _) => meaning,
        (None, Some("chess")) => TextKind::Other,
        (None, Some("names")) => TextKind::Names { names: index.listed_names(&text, deadline)? },
        (None, Some("words") | None) => read_words(params, &mut notes)?,
        (None, Some(_)) => return Err(Error::query("`as` is words, names or chess")),
    };
    Ok(ReadResponse { meaning, remarks: Remarks::of(&notes) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fen_is_found_in_what_people_copy() {
        let fen = "8/8/4k3/8/8/4K3/4P3/8 w";
        for text in [
            fen.into(),
            format!("FEN: {fen}"),
            format!("\"{fen}\""),
            format!("https://a.test/editor/{fen}"),
            format!("https://a.test/editor/{}?color=white", fen.replace(' ', "%20")),
            format!("https://a.test/analysis?fen={}&flip=true", fen.replace('/', "%2F").replace(' ', "+")),
        ] {
            assert_eq!(fen_in(&text).as_deref(), Some(fen), "{text}");
        }
        for text in ["draws 1/2-1/2 on 4/3/2024", "https://a.test/game/live/12345", "see /usr/share/doc/chess/8"] {
            assert_eq!(fen_in(text), None, "{text}");
        }
    }
}
