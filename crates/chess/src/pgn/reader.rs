//! Reads the games of one chunk, and accounts for whatever in it is not a whole game.

use std::{borrow::Cow, ops::Range};

use shakmaty::{Chess, Position};

use super::{
    MAX_GAME_BYTES, MAX_PLIES, annotations, bare,
    boundary::starts_tag,
    careful::{self, MainLine},
    comments::{self, MainLineComment},
    entry::{Entry, Flaw, Harm, Problem},
    header::{self, Header},
    numbers::Numbers,
    plain_tags,
    quick::Quick,
    start::starting_position,
    text::{as_text, count_lines, excerpt, skip_blanks},
    tokens::{self, Movetext},
    untagged::{self, Untagged},
    wanted::{self, WantedGames},
};
use crate::game::{Game, GameResult, Line, Ply, SourceId, Tag, Tags};

const USUAL_GAME_BYTES: usize = 600;
/// A name in a message is cut to this many characters.
const LONGEST_NAME: usize = 60;

/// Whole games, which any thread can read without the text around them.
pub struct Chunk {
    pub text: String,
    pub first_line: u64,
    /// The text is just the start of a game that was too long to keep.
    pub oversized: bool,
}

#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    /// Leave out comments, glyphs, variations and clocks. Evaluations are always kept.
    pub no_annotations: bool,
    pub wanted: WantedGames<'a>,
    pub switched_off: SwitchedOff,
}

/// The short ways that are not to be taken, so that they can be tested and timed against the careful one.
#[derive(Clone, Copy, Default)]
pub struct SwitchedOff {
    pub plain_tags: bool,
    pub bare: bool,
    pub quick: bool,
    pub plain_end: bool,
}

#[cfg(any(test, feature = "testing"))]
impl SwitchedOff {
    pub const ALL: SwitchedOff = SwitchedOff { plain_tags: true, bare: true, quick: true, plain_end: true };
}

struct Reader<'a> {
    text: &'a [u8],
    options: ReadOptions<'a>,
    /// Those of the game in hand.
    tags: Tags,
    /// The comments among them, and any that come before a file's first game.
    preface: String,
    quick: Quick<'a>,
    /// Lines are counted only up to each problem: this is the last such place, and `line` its line.
    counted_to: usize,
    line: u64,
    entries: Vec<Entry>,
}

pub fn read_chunk(chunk: &Chunk, options: ReadOptions) -> Vec<Entry> {
    let text = chunk.text.as_bytes();
    let mut reader = Reader {
        text,
        options,
        tags: Tags::default(),
        preface: String::new(),
        quick: Quick::new(),
        counted_to: 0,
        line: chunk.first_line,
        entries: Vec::with_capacity(text.len() / USUAL_GAME_BYTES),
    };
    let mut at = skip_blanks(text, 0);
    if chunk.oversized {
        header::read(text, at, &mut reader.tags);
        let cause = format!("the game is longer than the limit of {} MiB", MAX_GAME_BYTES >> 20);
        reader.skip(at..text.len(), Flaw::new(at, cause));
        return reader.entries;
    }
    while at < text.len() {
        reader.tags.clear();
        let end = if starts_tag(&text[at..]) { reader.tagged_game(at) } else { reader.untagged_text(at) };
        reader.hand_over_preface();
        at = skip_blanks(text, end.max(at + 1));
    }
    reader.entries
}

/// Whether each short way reads the same games as the careful one. That one may stop at stray dots which a
/// short way has proved to hide no move, but none may read a move that another reads differently.
#[cfg(any(test, feature = "testing"))]
pub fn readers_agree(chunk: &Chunk) -> bool {
    let games = |switched_off| {
        let entries = read_chunk(chunk, ReadOptions { switched_off, ..ReadOptions::default() });
        entries.into_iter().filter(Entry::is_game).map(|entry| entry.game).collect::<Vec<_>>()
    };
    let agree = |pair: (&Option<Game>, &Option<Game>)| match pair {
        (Some(short), Some(careful)) if careful.truncated => short.line.bytes().starts_with(careful.line.bytes()),
        (short, careful) => short == careful || careful.is_none(),
    };
    let careful = games(SwitchedOff::ALL);
    // The quick reader meets a game without comments only when the bare one is off.
    let short_ways = [SwitchedOff::default(), SwitchedOff { bare: true, ..SwitchedOff::default() }];
    short_ways.map(games).iter().all(|short| short.len() == careful.len() && short.iter().zip(&careful).all(agree))
}

fn conflict(written: GameResult, tagged: GameResult) -> bool {
    written != tagged && ![written, tagged].contains(&GameResult::Unknown)
}

/// Puts the cause in a Termination tag where none is given, so that it outlasts the comment or result that showed it.
fn note_termination(tags: &mut Tags, cause: Option<&str>) {
    if let Some(cause) = cause
        && tags.known(Tag::Termination).is_none()
    {
        tags.set(Tag::Termination, cause);
    }
}

impl Reader<'_> {
    /// The methods that read something give the place where it ends.
    fn tagged_game(&mut self, start: usize) -> usize {
        let text = self.text;
        let Header { end: moves, remarks, refusal } = self.header(start);
        remarks.into_iter().for_each(|remark| self.preface.extend([" ", &as_text(&text[remark])]));
        if !self.options.wanted.include(&self.tags) {
            return self.unwanted_game(moves);
        }
        let has_castling = || careful::has_castling(text, &tokens::split(text, moves));
        match refusal.map_or_else(|| starting_position(&self.tags, has_castling), Err) {
            Ok(position) => self
                .bare_game(moves, &position)
                .or_else(|| self.quick_game(moves, &position))
                .unwrap_or_else(|| self.careful_game(start, moves, &position)),
            Err(cause) => self.skip(start..tokens::split(text, moves).end, Flaw::new(start, cause)),
        }
    }

    fn header(&mut self, start: usize) -> Header {
        if !self.options.switched_off.plain_tags
            && let Some(length) = plain_tags::read(&self.text[start..], &mut self.tags)
        {
            return Header { end: start + length, ..Header::default() };
        }
        header::read(self.text, start, &mut self.tags)
    }

    fn unwanted_game(&mut self, moves: usize) -> usize {
        self.entries.push(Entry::UNWANTED);
        let plain_end = (!self.options.switched_off.plain_end).then(|| wanted::plain_end(self.text, moves)).flatten();
        plain_end.unwrap_or_else(|| tokens::split(self.text, moves).end)
    }

    fn bare_game(&mut self, moves: usize, position: &Chess) -> Option<usize> {
        if self.options.switched_off.bare {
            return None;
        }
        let read = bare::read(self.text, moves, position).filter(|read| !conflict(read.result, self.tags.result()))?;
        let game = self.game(read.line, Some(read.result));
        self.entries.push(Entry { game: Some(game), problem: None });
        Some(read.end)
    }

    fn quick_game(&mut self, moves: usize, position: &Chess) -> Option<usize> {
        if self.options.switched_off.quick {
            return None;
        }
        let read = self.quick.read(&self.text[moves..], position)?;
        if conflict(read.result, self.tags.result()) {
            return None;
        }
        let mut game = self.game(read.line, Some(read.result));
        let texts = self.take_numbers(&mut game, &read.comments, read.plies, position);
        let comments = read.comments.iter().map(|comment| comment.ply).zip(texts);
        self.annotate(&mut game, |_| annotations::of_main_line(&read.glyphs, comments));
        self.entries.push(Entry { game: Some(game), problem: None });
        Some(moves + read.length)
    }

    fn careful_game(&mut self, start: usize, moves: usize, position: &Chess) -> usize {
        let text = self.text;
        let movetext = tokens::split(text, moves);
        let span = start..movetext.end;
        if let Some(limit) = movetext.past_limit {
            return self.skip(span, Flaw::new(start, limit));
        }
        let mut main = careful::read(text, &movetext, position, self.tags.get(Tag::Result));
        let plies = main.line.plies();
        if plies > MAX_PLIES {
            return self
                .skip(span, Flaw::new(start, format!("the game is longer than the limit of {MAX_PLIES} plies")));
        }
        if plies == 0 {
            return self.skip(span, main.cut.unwrap_or(Flaw::new(start, "the game has no moves")));
        }
        self.check_result(&movetext, &mut main);
        let mut game = self.game(main.line.finish(), movetext.result);
        game.truncated |= main.cut.is_some();
        let comments = self.take_numbers(&mut game, &movetext.main_comments(text, plies), plies, position);
        self.annotate(&mut game, |line| annotations::rewrite(text, &movetext.tokens, line, main.language, comments));
        let problem = match (main.cut, main.doubt) {
            (Some(Flaw { at, cause }), _) => {
                let cause = format!("{cause}; kept the {plies} plies before it");
                Some(self.problem(Harm::Truncated, span, Flaw { at, cause }))
            }
            (None, doubt) => doubt.map(|doubt| self.problem(Harm::Doubtful, span, doubt)),
        };
        self.entries.push(Entry { game: Some(game), problem });
        movetext.end
    }

    /// Gives the game the evaluations, clocks and cause of its end that its comments hold, and returns their other text.
    fn take_numbers<'c>(
        &self,
        game: &mut Game,
        comments: &[MainLineComment<'c>],
        plies: usize,
        start: &Chess,
    ) -> Vec<Cow<'c, str>> {
        let last = Ply::at(plies);
        let mut numbers = Numbers::default();
        let texts = comments.iter().map(|comment| numbers.take(comment.ply, comment.text)).collect();
        let evals = numbers.evaluations(start.turn(), last);
        if !evals.is_empty() {
            game.extras_mut().evals = evals;
        }
        if !numbers.clocks.is_empty() && !self.options.no_annotations {
            game.extras_mut().clocks = numbers.clocks;
        }
        let mut closing = comments.iter().rev().take_while(|comment| comment.ply == last);
        note_termination(&mut game.tags, closing.find_map(|comment| comments::termination(comment.text)));
        texts
    }

    fn annotate(&self, game: &mut Game, notes: impl FnOnce(&Line) -> Vec<(Ply, String)>) {
        let notes = if self.options.no_annotations { Vec::new() } else { notes(&game.line) };
        if !notes.is_empty() {
            game.extras_mut().annotations = notes;
        }
    }

    /// Compares the end of the moves with the Result tag.
    fn check_result(&self, movetext: &Movetext, main: &mut MainLine) {
        let tagged = self.tags.result();
        let stops_in_mid_line = movetext.end == self.text.len() && !self.text.ends_with(b"\n");
        match movetext.result {
            None if stops_in_mid_line && tagged != GameResult::Unknown && !main.line.position().is_game_over() => {
                let cause = "the input ends before the game's result, so it may be cut off";
                main.cut.get_or_insert(Flaw::new(movetext.end, cause));
            }
            Some(written) if conflict(written, tagged) => {
                let cause = format!(
                    "the moves end in {}, but the Result tag, which is kept, says {}",
                    written.text(),
                    tagged.text()
                );
                main.doubt.get_or_insert(Flaw::new(movetext.end, cause));
            }
            _ => {}
        }
    }

    /// The game in hand, with its result in the standard's spelling.
    fn game(&mut self, line: Line, written: Option<GameResult>) -> Game {
        let tagged = self.tags.get(Tag::Result);
        let result = tagged.and_then(GameResult::from_text).filter(|&tagged| tagged != GameResult::Unknown).or(written);
        if let Some(result) = result.filter(|result| Some(result.text()) != tagged) {
            // Crosstables write a win by default as +:-.
            let by_default = tagged.is_some_and(|tagged| tagged.contains('+'));
            self.tags.set(Tag::Result, result.text());
            note_termination(&mut self.tags, by_default.then_some(comments::ABANDONED));
        }
        Game {
            tags: self.tags.clone(),
            line,
            truncated: self.tags.get(Tag::Truncated).is_some(),
            source: SourceId(0),
            extras: None,
        }
    }

    fn untagged_text(&mut self, start: usize) -> usize {
        let text = &self.text[start..];
        if text.starts_with(b"{") {
            let length = untagged::remark_length(text);
            self.keep_remark(&text[1..length]);
            return start + length;
        }
        match untagged::judge(text) {
            Untagged::Game if !self.options.wanted.include(&self.tags) => {
                self.entries.push(Entry::UNWANTED);
                tokens::split(self.text, start).end
            }
            Untagged::Game => self.careful_game(start, start, &Chess::default()),
            Untagged::StrayMoves(length) => self.stray_moves(start..start + length),
            Untagged::Prose(length) => {
                if let [b';', remark @ ..] = &text[..length] {
                    self.keep_remark(remark);
                }
                start + length
            }
        }
    }

    /// A comment between games goes with the game before it.
    fn keep_remark(&mut self, remark: &[u8]) {
        if self.entries.is_empty() {
            self.preface.extend([" ", as_text(remark).trim_end_matches('}')]);
        }
        let Some(game) = self.entries.last_mut().and_then(|last| last.game.as_mut()) else { return };
        note_termination(&mut game.tags, comments::termination(remark));
        if !self.options.no_annotations {
            annotations::append_comment(game, as_text(remark).trim_end_matches('}'));
        }
    }

    /// To the game that has just been read, if there is one yet.
    fn hand_over_preface(&mut self) {
        let Some(last) = self.entries.last_mut().filter(|_| !self.preface.is_empty()) else { return };
        let preface = std::mem::take(&mut self.preface);
        if let Some(game) = last.game.as_mut().filter(|_| !self.options.no_annotations) {
            annotations::prepend_comment(game, &preface);
        }
    }

    /// Several such lines in a row make one problem.
    fn stray_moves(&mut self, span: Range<usize>) -> usize {
        let line = &self.text[span.clone()];
        let earlier = self.entries.last_mut().filter(|last| !last.is_game()).and_then(|last| last.problem.as_mut());
        if let Some(problem) = earlier {
            problem.text.push(b'\n');
            problem.text.extend(line);
        } else {
            let flaw = Flaw::new(span.start, format!("moves outside any game: `{}`", excerpt(line)));
            let problem = self.problem(Harm::Doubtful, span.clone(), flaw);
            self.entries.push(Entry { game: None, problem: Some(problem) });
        }
        span.end
    }

    fn skip(&mut self, span: Range<usize>, flaw: Flaw) -> usize {
        let problem = self.problem(Harm::Skipped, span.clone(), flaw);
        self.entries.push(Entry { game: None, problem: Some(problem) });
        span.end
    }

    fn problem(&mut self, harm: Harm, span: Range<usize>, flaw: Flaw) -> Box<Problem> {
        let at = flaw.at.max(self.counted_to);
        self.line += count_lines(&self.text[self.counted_to..at]);
        self.counted_to = at;
        let name = |tag| self.tags.known(tag).unwrap_or("?").chars().take(LONGEST_NAME).collect::<String>();
        let has_tags = self.tags.size() > 0;
        let players = if has_tags { format!("{} - {}", name(Tag::White), name(Tag::Black)) } else { String::new() };
        let text = self.text[span].trim_ascii().to_vec();
        Box::new(Problem { harm, line: self.line, players, cause: flaw.cause, text })
    }
}

#[cfg(test)]
mod tests;
