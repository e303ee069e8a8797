//! Reads the games that a query takes as its references.

use std::path::Path;

use shakmaty::{Chess, EnPassantMode, fen::Fen};

use crate::{
    error::{Error, Result},
    game::{Link, is_meant_as_board},
    index::{
        source::{Source, read_text},
        store::Store,
    },
    pgn::{Entry, ReadOptions},
    query::{GameChoice, Note, Reference},
};

/// From one file. Each is a search of its own, or adds its clues to every comparison.
const MOST_GAMES: usize = 1000;
/// A message does not count a file's games beyond this.
const MOST_COUNTED: usize = 10_000;

fn holds_no_game(name: &str) -> Error {
    Error::query_with_flags(
        format!("{name} holds no game"),
        "a reference is a game in PGN, and a position goes with --fen",
    )
}

fn only_entry(name: &str, mut entries: impl Iterator<Item = Result<Entry>>) -> Result<Entry> {
    let first = entries.next().ok_or_else(|| holds_no_game(name))??;
    if entries.next().transpose()?.is_none() {
        return Ok(first);
    }
    let count = 2 + entries.take(MOST_COUNTED - 2).count();
    let count = if count == MOST_COUNTED { "thousands of".into() } else { count.to_string() };
    Err(Error::query_with_flags(
        format!("{name} holds {count} games"),
        "choose with --game N or --game all (`pgnlike analyze` lists them)",
    ))
}

fn chosen_entries(
    name: &str,
    entries: impl Iterator<Item = Result<Entry>>,
    choice: &GameChoice,
) -> Result<Vec<(u32, Entry)>> {
    let mut chosen = Vec::new();
    let mut count = 0;
    for (number, entry) in (1..=choice.last().unwrap_or(u32::MAX)).zip(entries) {
        let entry = entry?;
        count = number;
        chosen.extend(choice.includes(number).then_some((number, entry)));
        if chosen.len() > MOST_GAMES {
            return Err(Error::query(format!("at most {MOST_GAMES} games of {name} can be references; choose fewer")));
        }
    }
    match count {
        0 => Err(holds_no_game(name)),
        _ if choice.last().is_some_and(|last| last > count) => {
            Err(Error::query_with_flags(format!("{name} holds only {count} games"), "choose among them with --game N"))
        }
        _ => Ok(chosen),
    }
}

/// The chosen games of a source, or else its only one. `notes` hears what was wrong with them.
pub fn read_references(source: &Source, choice: Option<&GameChoice>, notes: &mut Vec<Note>) -> Result<Vec<Reference>> {
    let name = source.name();
    let entries = read_text(source, ReadOptions::default()).filter(|entry| entry.as_ref().map_or(true, Entry::is_game));
    let chosen = match choice {
        Some(choice) => chosen_entries(&name, entries, choice)?,
        None => vec![(1, only_entry(&name, entries)?)],
    };
    let mut references = Vec::new();
    let mut problems = Vec::new();
    for (number, entry) in chosen {
        problems.extend(entry.problem.map(|problem| problem.describe(&name)));
        references.extend(entry.game.map(|game| Reference { game, number: choice.map(|_| number) }));
    }
    // One unreadable game among many is only worth a note.
    if references.is_empty() {
        return Err(Error::query(problems.into_iter().next().unwrap_or_default()));
    }
    notes.extend(problems.into_iter().map(Note::FaultyReference));
    Ok(references)
}

/// The position after some moves from the usual start. There may be none.
pub(super) fn fen_after(moves: &str) -> Result<String> {
    let mut position = Chess::default();
    if !moves.trim().is_empty() {
        // The reader takes text for a game only if it has a tag or begins with a move number.
        let source = Source::Text("the moves".into(), format!("[Event \"?\"] {moves} *").into());
        let entry = read_text(&source, ReadOptions::default()).next().transpose()?;
        let (game, problem) = entry.map_or((None, None), |entry| (entry.game, entry.problem));
        let cause = problem.map_or("there is no move in them".into(), |problem| problem.cause.to_string());
        let game = game.filter(|game| !game.truncated);
        let game = game.ok_or_else(|| Error::query(format!("the moves cannot be played: {cause}")))?;
        let mut cursor = game.line.cursor();
        position = game.line.start();
        std::iter::from_fn(|| cursor.advance()).for_each(|played| played.turn().play(&mut position));
    }
    Ok(Fen::from_position(&position, EnPassantMode::Legal).to_string())
}

/// The games that one `--like` names: those of a file or of standard input, or the one with an id.
pub(super) fn load(
    store: &Store,
    like: &str,
    choice: Option<&GameChoice>,
    notes: &mut Vec<Note>,
) -> Result<Vec<Reference>> {
    match like.parse() {
        _ if like == "-" => read_references(&Source::Stdin, choice, notes),
        _ if Path::new(like).exists() => read_references(&Source::File(like.into()), choice, notes),
        Ok(id) => Ok(vec![Reference { game: store.first_game(id)?, number: None }]),
        Err(_) if let Some(link) = Link::in_text(like) => Err(Error::query(link)),
        Err(_) if like.split_whitespace().any(is_meant_as_board) => {
            Err(Error::query_with_flags("that is a position, and not a game", "give it with --fen"))
        }
        Err(_) => Err(Error::query(format!(
            "`{like}` is neither a file nor a game id; --like takes a PGN file, an id from `pgnlike query`, or - for standard input"
        ))),
    }
}
